//! Finds the bands around a board that may hold a line of writing.
//!
//! Only upright edges are used, so frames and underlines do not join what they surround. Each edge of a likely height
//! proposes its own top and foot as a line's, and gathers the edges beside it that fit between them.

use minefinder_pixels::{Image, Rect, channels};

/// The least change of colour, over two pixels, that makes an edge.
const CONTRAST: i32 = 40;
const MIN_HEIGHT: i32 = 6;
const TALL: i32 = 24;
/// Bounds the work on a busy picture: on each side, only this many tall edges and this many short ones, the nearest,
/// may start a line.
const MAX_SEEDS: usize = 1600;
const MAX_LINES: usize = 160;

/// The lines above, below, left and right of the board, each side's likeliest first.
pub fn lines(image: &Image, board: Rect) -> [Vec<Rect>; 4] {
    let margin = (board.width.max(board.height) * 3 / 5).max(150);
    let area = board.inset(-margin).intersection(image.bounds()).unwrap_or_default();
    let tallest = board.width.min(board.height) / 5 + 24;
    let edges = Edges::new(edges(image, area, board), tallest);
    let side = |edge: Rect| {
        let beyond = [board.y - edge.bottom(), edge.y - board.bottom(), board.x - edge.right(), edge.x - board.right()];
        beyond.iter().position(|&gap| gap >= 0)
    };
    [0, 1, 2, 3].map(|wanted| {
        let mut seeds = edges.0.clone();
        seeds.retain(|&seed| 2 * seed.height >= MIN_HEIGHT && side(seed) == Some(wanted));
        seeds.sort_by_cached_key(|&seed| distance(seed, board));
        // Tall edges have a share of their own, or the specks of a JPEG would crowd out a large display.
        let (tall, short): (Vec<Rect>, _) = seeds.into_iter().partition(|seed| seed.height >= TALL);
        let lines = [tall, short].map(|seeds| {
            let seeds = seeds.into_iter().take(MAX_SEEDS).flat_map(|seed| [Some(seed), edges.stacked(seed)]).flatten();
            edges.lines_through(seeds.filter(|seed| (MIN_HEIGHT..=tallest).contains(&seed.height)), board)
        });
        edges.likeliest_first(&lines.concat(), |line| remoteness(line, board, margin))
    })
}

/// How unlikely a place is for a counter, on the scale of [`Edges::likeness`].
fn remoteness(line: Rect, board: Rect, margin: i32) -> f32 {
    let is_aside = line.right() <= board.x || line.x >= board.right();
    let in_a_corner = is_aside && (line.bottom() <= board.y || line.y >= board.bottom());
    0.6 * (distance(line, board) as f32 / margin as f32).min(1.0).sqrt() + if in_a_corner { 0.25 } else { 0.0 }
}

/// The gap between two rectangles, across plus down.
pub fn distance(a: Rect, b: Rect) -> i32 {
    (a.x - b.right()).max(b.x - a.right()).max(0) + (a.y - b.bottom()).max(b.y - a.bottom()).max(0)
}

fn union(a: Rect, b: Rect) -> Rect {
    Rect::from_edges(a.x.min(b.x), a.y.min(b.y), a.right().max(b.right()), a.bottom().max(b.bottom()))
}

/// The bounds of edges, sorted by their tops.
struct Edges(Vec<Rect>);

impl Edges {
    fn new(mut edges: Vec<Rect>, tallest: i32) -> Self {
        edges.retain(|edge| (2..=tallest).contains(&edge.height));
        edges.sort_by_key(|edge| edge.y);
        Self(edges)
    }

    fn starting_between(&self, top: i32, bottom: i32) -> &[Rect] {
        &self.0[self.0.partition_point(|edge| edge.y < top)..self.0.partition_point(|edge| edge.y <= bottom)]
    }

    /// `upper` with an edge of its size just below it, as in a 5 or in two segments of a display.
    fn stacked(&self, upper: Rect) -> Option<Rect> {
        let (height, slack) = (upper.height, upper.height / 2);
        let below = self.starting_between(upper.bottom() - slack, upper.bottom() + slack).iter();
        let alike = below.filter(|edge| (edge.height - height).abs() <= slack && (edge.x - upper.x).abs() <= height);
        alike.min_by_key(|edge| (edge.x - upper.x).abs()).map(|&lower| union(upper, lower))
    }

    /// Orders lines by their likeness to writing, less their remoteness, so that frames and fences wait.
    fn likeliest_first(&self, lines: &[Rect], remoteness: impl Fn(Rect) -> f32) -> Vec<Rect> {
        let scored: Vec<(Rect, f32)> = lines.iter().map(|&line| (line, self.likeness(line))).collect();
        let mut ordered = scored.clone();
        ordered.sort_by_cached_key(|&(line, own)| {
            // The halves of a large display, and the small letters of a word, look more like writing than the whole.
            let is_part = |&&(part, other): &&(Rect, f32)| {
                let is_inside = line.inset(-line.height / 4).intersection(part) == Some(part);
                is_inside && part.height < line.height && 3 * part.height > line.height && other < 2.5 * own
            };
            let lent = scored.iter().filter(is_part).map(|(_, other)| other + 0.01).fold(own, f32::max);
            ((1000.0 * (remoteness(line) - lent)) as i32, -line.height)
        });
        ordered.into_iter().map(|(line, _)| line).collect()
    }

    /// How much `line` is like writing, from 0 to 1: its edges are tall, and few cross its top or foot.
    fn likeness(&self, line: Rect) -> f32 {
        let slack = (line.height + 1) / 3;
        let near = self.starting_between(line.y - 2 * line.height, line.bottom()).iter();
        let without_specks = near.filter(|edge| 7 * edge.height >= line.height);
        let (mut fitting, mut all) = (0, line.height / 2);
        for (edge, shared) in without_specks.filter_map(|edge| Some((edge, edge.intersection(line)?))) {
            let fits = edge.height - shared.height <= slack && 5 * shared.height >= 2 * line.height;
            fitting += i32::from(fits) * shared.height;
            all += edge.height.min(2 * line.height);
        }
        fitting as f32 / all as f32
    }

    /// The distinct lines of writing that the seeds are in.
    fn lines_through(&self, seeds: impl Iterator<Item = Rect>, board: Rect) -> Vec<Rect> {
        let (mut lines, mut tried) = (Vec::new(), Vec::new());
        for seed in seeds {
            let slack = (seed.height / 6).max(1);
            let repeats = |line: &Rect| {
                (line.y - seed.y).abs() <= slack
                    && (line.bottom() - seed.bottom()).abs() <= slack
                    && seed.height - line.height <= slack
                    && (line.x..line.right()).contains(&seed.center().x)
            };
            if lines.len() < MAX_LINES && !tried.iter().rev().any(repeats) {
                let (line, is_writing) = self.line_through(seed, board);
                tried.push(line);
                lines.extend(is_writing.then_some(line));
            }
        }
        lines
    }

    /// The line that `seed` is in, and whether it has edges enough to be writing.
    fn line_through(&self, seed: Rect, board: Rect) -> (Rect, bool) {
        let (height, slack) = (seed.height, (seed.height + 1) / 3);
        let band = self.starting_between(seed.y - slack, seed.bottom() - 1).iter().copied();
        let mut band: Vec<Rect> = band.filter(|edge| edge.bottom() <= seed.bottom() + slack).collect();
        band.sort_by_key(|edge| edge.x);
        let (mut line, mut members) = (seed, Vec::new());
        let (before, after) = band.split_at(band.partition_point(|edge| edge.x < seed.x));
        for side in [&mut before.iter().rev() as &mut dyn Iterator<Item = &Rect>, &mut after.iter()] {
            for &edge in side {
                // Past the board's side may be another panel, which a tall band would reach across a wide gap.
                let is_past = |rect: Rect| rect.right() < board.x - height || rect.x > board.right() + height;
                let widest_gap = if is_past(edge) && !is_past(seed) { height.max(16) } else { 2 * height };
                if distance(Rect { y: seed.y, ..edge }, line) > widest_gap || line.width > 40 * height {
                    break;
                }
                line = union(line, Rect { y: seed.y, height, ..edge });
                members.push(edge);
            }
        }
        let ink: i32 = members.iter().map(|edge| edge.height).sum();
        // Borders and bevels are straight and all of one height; writing has some edges that are neither.
        let has_shape = members.iter().any(|edge| edge.width > 2 || 4 * edge.height < 3 * height);
        (line, has_shape && 2 * ink >= 3 * height)
    }
}

/// A stretch of one row in which the colour rises, or falls.
#[derive(Clone, Copy)]
struct Run {
    left: i32,
    right: i32,
    sign: i8,
    edge: usize,
}

/// The bounds of each connected patch of rising or of falling colour in `area`, outside `board`.
fn edges(image: &Image, area: Rect, board: Rect) -> Vec<Rect> {
    let (mut bounds, mut parents) = (Vec::<Rect>::new(), Vec::<usize>::new());
    let (mut above, mut runs, mut signs) = (Vec::<Run>::new(), Vec::new(), Vec::new());
    for (y, row) in (area.y..).zip(image.rows(area)) {
        let column = |x: i32| (x - area.x).clamp(0, area.width) as usize;
        let skipped =
            if (board.y..board.bottom()).contains(&y) { column(board.x)..column(board.right()) } else { 0..0 };
        for (start, part) in [(0, &row[..skipped.start]), (skipped.end, &row[skipped.end..])] {
            signs.clear();
            signs.extend(part.iter().zip(part.iter().skip(2)).map(|(&left, &right)| slope(left, right)));
            let mut x = 0;
            while let Some(flat) = next_slope(&signs[x..]) {
                x += flat;
                let (left, sign) = (area.x + (start + x) as i32 + 1, signs[x]);
                let length = signs[x..].iter().take_while(|&&next| next == sign).count();
                runs.push(Run { left, right: left + length as i32, sign, edge: 0 });
                x += length;
            }
        }
        let mut first = 0;
        for run in &mut runs {
            let rect = Rect::from_edges(run.left, y, run.right, y + 1);
            first += above[first..].iter().take_while(|over| over.right < run.left).count();
            let touching = above[first..].iter().take_while(|over| over.left <= run.right);
            let mut joined = None;
            for over in touching.filter(|over| over.sign == run.sign) {
                let other = root(&mut parents, over.edge);
                let edge = *joined.get_or_insert(other);
                parents[other] = edge;
                bounds[edge] = union(union(bounds[edge], bounds[other]), rect);
            }
            run.edge = joined.unwrap_or_else(|| {
                parents.push(parents.len());
                bounds.push(rect);
                parents.len() - 1
            });
        }
        above.clear();
        above.append(&mut runs);
    }
    (0..bounds.len()).filter(|&edge| parents[edge] == edge).map(|edge| bounds[edge]).collect()
}

/// 1 or -1 if the channel that changes most rises or falls enough for an edge, else 0.
#[inline]
fn slope(left: u32, right: u32) -> i8 {
    let (left, right) = (channels(left), channels(right));
    let [red, green, blue] = [0, 1, 2].map(|i| i16::from(right[i]) - i16::from(left[i]));
    let (rise, fall) = (i32::from(red.max(green).max(blue)), -i32::from(red.min(green).min(blue)));
    i8::from(rise >= fall.max(CONTRAST)) - i8::from(fall > rise.max(CONTRAST - 1))
}

fn next_slope(signs: &[i8]) -> Option<usize> {
    let flat = 16 * signs.as_chunks::<16>().0.iter().take_while(|&&chunk| chunk == [0; 16]).count();
    Some(flat + signs[flat..].iter().position(|&sign| sign != 0)?)
}

fn root(parents: &mut [usize], mut edge: usize) -> usize {
    while parents[edge] != edge {
        parents[edge] = parents[parents[edge]];
        edge = parents[edge];
    }
    edge
}

//! What comes between a board and its picture: dialogs, pointers, pens and solvers' overlays.

use minefinder_board::Tile;
use tiny_skia::{PathBuilder, Rect};

use crate::draw::canvas::{disc, place, polygon, rounded};
use crate::draw::colour::Colour;
use crate::page::Page;
use crate::plan::{Edges, grown};

const ARROW: [(f32, f32); 7] =
    [(0.0, 0.0), (0.62, 0.62), (0.36, 0.64), (0.5, 0.95), (0.37, 1.0), (0.22, 0.68), (0.0, 0.86)];
const HAND: [(f32, f32); 9] = [
    (-0.08, 0.0),
    (0.08, 0.0),
    (0.09, 0.28),
    (0.52, 0.4),
    (0.52, 0.75),
    (0.42, 1.0),
    (0.0, 1.0),
    (-0.28, 0.5),
    (-0.08, 0.55),
];

/// Lays a dialog, a banner or a button over the part `seen` of a board, and returns what that hides.
pub fn cover(page: &mut Page, seen @ [left, top, right, bottom]: Edges, grounds: [Colour; 2]) -> Edges {
    let (width, height) = (right - left, bottom - top);
    let reach = if page.dice.chance(0.6) { 0.1 } else { 0.55 };
    let (x, y) =
        (left + width * (0.5 + page.dice.range(-reach, reach)), top + height * (0.5 + page.dice.range(-reach, reach)));
    if page.dice.chance(0.3) {
        let (veil, clip) =
            (*page.dice.pick(&[Colour::BLACK, Colour::BLACK, Colour::WHITE]), page.canvas.pixels(page.canvas.sight()));
        page.canvas.block(grown(seen, *page.dice.pick(&[0.0, 9.0])), clip, veil, page.dice.range(0.2, 0.65));
    }
    let colour = (0..9)
        .map(|_| Colour::ground(page.dice))
        .find(|colour| grounds.iter().all(|&ground| colour.distance(ground) > 25.0));
    let colour = colour.unwrap_or(Colour::WHITE);
    let (across, down) = (page.dice.range(1.0, width * 0.42 + 1.0), page.dice.range(0.5, height * 0.25 + 0.6));
    match page.dice.below(10) {
        0..2 => {
            let (radius, ink) = (page.dice.range(0.55, 1.0), colour.ink(page.dice));
            let [x, y] = page.anywhere(seen);
            page.canvas.fill(&disc((x, y), radius), colour);
            page.icon([x, y], radius * 0.9, ink);
            grown([x, y, x, y], radius * 0.85)
        }
        2 => {
            let (text, tall) = (page.words(2).to_uppercase(), page.dice.range(0.7, 1.6));
            page.label(&text, [x + 0.06, y + 0.06], tall, colour.opposite());
            page.label(&text, [x, y], tall, colour)
        }
        kind => {
            let across = if kind == 3 { width * 2.0 } else { across };
            let edges = [x - across, y - down, x + across, y + down];
            if page.dice.chance(0.3) {
                page.canvas.block(grown(edges, 0.15), page.canvas.pixels(page.canvas.sight()), Colour::BLACK, 0.25);
            }
            page.panel(edges, colour, 0.5);
            page.paragraph(edges, colour);
            if down > 3.0 * page.em {
                page.toolbar([edges[0] + 0.3, edges[3] - 3.0 * page.em, edges[2], edges[3] - 0.5 * page.em], colour);
            }
            edges
        }
    }
}

/// Marks a board as a player or a solver does. `cells` has the top left of each cell in sight, and its tile.
pub fn scribble(page: &mut Page, cells: &[([f32; 2], Tile)]) {
    let hidden: Vec<[f32; 2]> = cells.iter().filter(|cell| cell.1 == Tile::Hidden).map(|cell| cell.0).collect();
    let is_by_a_clue = |[x, y]: [f32; 2]| {
        cells.iter().any(|&([u, v], tile)| tile.number().is_some() && (u - x).abs().max((v - y).abs()) < 1.5)
    };
    let frontier: Vec<[f32; 2]> = hidden.iter().copied().filter(|&at| is_by_a_clue(at)).collect();
    let targets = if frontier.is_empty() { &hidden } else { &frontier };
    let smooth = std::mem::replace(&mut page.canvas.smooth, true);
    let clip = page.canvas.pixels(page.canvas.sight());
    for _ in 0..1 + page.dice.below(2) {
        let pens = [Colour::red(page.dice), Colour::red(page.dice), Colour::pure(page.dice), Colour::any(page.dice)];
        let (pen, nib) = (*page.dice.pick(&pens), page.dice.scale(0.04, 0.18).max(page.canvas.pixel()));
        let [x, y] = page.dice.pick(cells).0.map(|start| start + page.dice.range(0.1, 0.9));
        let kind = page.dice.below(if targets.is_empty() { 10 } else { 20 });
        let count = if kind < 10 { 0 } else { 1 + page.dice.below(targets.len().min(if kind < 17 { 5 } else { 40 })) };
        let chosen: Vec<[f32; 2]> = (0..count).map(|_| *page.dice.pick(targets)).collect();
        let (size, opacity, style) = (page.dice.range(0.0, 1.0), page.dice.range(0.15, 0.8), page.dice.below(3));
        let Page { canvas, dice, .. } = page;
        match kind {
            0..4 => {
                let (shape, colour) = (
                    polygon(if dice.chance(0.7) { &ARROW } else { &HAND }),
                    *dice.pick(&[Colour::WHITE, Colour::WHITE, Colour::BLACK]),
                );
                canvas.within(place(x, y, dice.scale(0.3, 1.3)), |canvas| {
                    canvas.fill(&shape, colour);
                    canvas.stroke(&shape, canvas.pixel().max(0.05), colour.opposite());
                });
            }
            4..6 => {
                let (across, down) = (dice.range(0.6, 2.5), dice.range(0.6, 2.0));
                let ring = Rect::from_ltrb(x - across, y - down, x + across, y + down);
                let ring = ring.and_then(|ring| {
                    if style == 0 { Some(PathBuilder::from_rect(ring)) } else { PathBuilder::from_oval(ring) }
                });
                ring.into_iter().for_each(|ring| canvas.stroke(&ring, nib, pen));
            }
            6..8 => {
                let mut stroke = PathBuilder::new();
                stroke.move_to(x, y);
                for _ in 0..=style {
                    stroke.quad_to(
                        x + dice.jitter(3.0),
                        y + dice.jitter(3.0),
                        x + dice.range(-3.0, 3.0),
                        y + dice.range(-3.0, 3.0),
                    );
                }
                stroke.finish().into_iter().for_each(|stroke| canvas.stroke(&stroke, nib, pen));
            }
            8 => canvas.stroke(
                &rounded(x.floor() + 0.05, y.floor() + 0.05, x.floor() + 0.95, y.floor() + 0.95, 0.0),
                nib * 0.7,
                pen,
            ),
            9 => canvas.block(
                [
                    x.floor(),
                    y.floor(),
                    x.floor() + dice.scale(1.0, 4.0).floor(),
                    y.floor() + dice.scale(1.0, 3.0).floor(),
                ],
                clip,
                pen,
                opacity / 2.0,
            ),
            _ => {}
        }
        for [left, top] in chosen {
            let (x, y) = (left + 0.5 + page.dice.jitter(0.15), top + 0.5 + page.dice.jitter(0.15));
            let square = [left, top, left + 1.0, top + 1.0];
            match kind {
                10..12 => {
                    page.canvas.fill(&disc((x, y), 0.1 + 0.24 * size), if style == 0 { Colour::BLACK } else { pen })
                }
                12 => {
                    let text = *page.dice.pick(&["1", "2", "3", "A", "B", "x", "X", "o", "S", "M", "v"]);
                    page.label(text, [x, y], 0.4 + 0.3 * size, pen);
                }
                13 => page.canvas.stroke(
                    &if style == 0 {
                        disc((x, y), 0.3 + 0.2 * size)
                    } else {
                        rounded(left, top, left + 1.0, top + 1.0, 0.0)
                    },
                    nib * 0.7,
                    pen,
                ),
                // The cell under the pointer.
                14..16 => {
                    page.canvas.block(
                        grown(square, -0.05 * size),
                        clip,
                        [Colour::WHITE, Colour::BLACK, pen][style],
                        opacity / 2.0,
                    );
                    break;
                }
                16..19 => {
                    let tint =
                        if style == 0 { pen } else { Colour::of(*page.dice.pick(&[0x00ff00, 0xff0000, 0xffc000])) };
                    page.canvas.block(grown(square, -0.15 * size), clip, tint, opacity * 0.9);
                }
                _ => {
                    let odds = [
                        format!("{}", 10 + page.dice.below(90)),
                        format!("{}%", page.dice.below(60)),
                        format!(".{}", 10 + page.dice.below(90)),
                    ];
                    page.label(&odds[style], [left + 0.5, top + 0.5], 0.25 + 0.12 * size, pen.shade(-size));
                }
            }
        }
    }
    page.canvas.smooth = smooth;
}

//! The game's own area in its window, and how that looked when the game began.

use minefinder_pixels::{Image, Point, Rect};

use crate::browser;
use crate::shapes::{brightness, colour, distance, points, share};

/// How far above its board a game keeps its counters and its face: in cells, but within these many pixels.
const HEADER_CELLS: f32 = 5.0;
const HEADER: [i32; 2] = [80, 200];
/// The width of the frame on the other sides.
const FRAME: i32 = 24;
/// Colours this far apart have changed, and neighbours this far apart are an edge.
const CHANGE: u32 = 12;
const EDGE: i32 = 60;
/// A darker colour cannot be seen to be dimmed.
const DARK: i32 = 48;
const LEAST_LANDMARKS: usize = 40;

/// The board, with its frame, counters and buttons. The bot aims nothing outside it, unless the user tells it to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub board: Rect,
    pub pitch: i32,
    /// All of it. In a browser it lies within the page.
    pub whole: Rect,
}

impl Area {
    pub fn new(frame: &Image, board: Rect, pitch: f32, is_browser: bool) -> Self {
        let header = ((HEADER_CELLS * pitch) as i32).clamp(HEADER[0], HEADER[1]);
        let top = (board.y - header).max(if is_browser { browser::page_top(frame, board) } else { 0 });
        let whole = Rect::from_edges(board.x - FRAME, top, board.right() + FRAME, board.bottom() + FRAME);
        Self { board, pitch: pitch as i32, whole: whole.intersection(frame.bounds()).unwrap_or_default() }
    }

    /// The part that is straight above the board.
    pub fn header(self) -> Rect {
        let above = Rect::from_edges(self.board.x, self.whole.y, self.board.right(), self.board.y);
        above.intersection(self.whole).unwrap_or_default()
    }
}

/// The window as it was when a game began.
pub(crate) struct Start {
    pub area: Area,
    pub frame: Image,
    /// The board as it was at the last turn: some of its points, with their colours.
    samples: Vec<(Point, u32)>,
    /// All of the board, as it was before the last clicks were first tried.
    unclicked: Image,
}

impl Start {
    pub fn new(area: Area, frame: Image) -> Self {
        Self { area, frame, samples: Vec::new(), unclicked: Image::default() }
    }

    /// Notes the board as it is before a turn.
    pub fn sample(&mut self, frame: &Image, is_retry: bool) {
        if !is_retry {
            self.unclicked = frame.crop(self.area.board);
        }
        // An odd step meets every part of a cell: its face, its edge and the gap beside it.
        let step = (self.area.board.width.max(self.area.board.height) / 24) | 1;
        self.samples = points(self.area.board, step).map(|at| (at, colour(frame, at.x, at.y))).collect();
    }

    fn around(&self, step: i32) -> impl Iterator<Item = Point> {
        points(self.area.whole, step).filter(|&at| !self.area.board.inset(-2).contains(at))
    }

    /// Whether the game has dimmed or blurred its window: the board and its frame have all changed at once.
    pub fn is_veiled_in(&self, frame: &Image) -> bool {
        let changed = |samples: &mut dyn Iterator<Item = (Point, u32)>| {
            let telling = samples.filter(|&(_, was)| brightness(was) > DARK);
            share(telling.map(|(at, was)| distance(was, colour(frame, at.x, at.y)) > CHANGE))
        };
        let Some(board) = changed(&mut self.samples.iter().copied()).filter(|&part| part > 0.8) else { return false };
        let mut around = self.around(7).map(|at| (at, colour(&self.frame, at.x, at.y)));
        changed(&mut around).map_or(board > 0.98, |part| part > 0.7)
    }

    /// Whether the edges around the board are still there, however dimly, so that this is the same page.
    pub fn is_same_page_in(&self, frame: &Image) -> bool {
        let slope = |frame: &Image, at: Point, (dx, dy): (i32, i32)| {
            brightness(colour(frame, at.x + dx, at.y + dy)) - brightness(colour(frame, at.x, at.y))
        };
        let places = self.around(1).flat_map(|at| [(at, (1, 0)), (at, (0, 1))]);
        let is_kept: Vec<bool> = places
            .filter_map(|(at, way)| {
                let was = Some(slope(&self.frame, at, way)).filter(|was| was.abs() > EDGE)?;
                Some(slope(frame, at, way) * was.signum() > was.abs() / 8)
            })
            .collect();
        is_kept.len() >= LEAST_LANDMARKS && share(is_kept.into_iter()).is_some_and(|part| part > 0.5)
    }

    /// Whether the middle of the cell in `rect` has changed since the last clicks.
    pub fn has_changed_in(&self, frame: &Image, rect: Rect) -> bool {
        let [left, top] = [self.area.board.x, self.area.board.y].map(|start| start.max(0));
        let was = |at: Point| colour(&self.unclicked, at.x - left, at.y - top);
        let differs = |at: Point| distance(was(at), colour(frame, at.x, at.y)) > 2 * CHANGE;
        share(points(rect.inset(rect.height / 5), 1).map(differs)).is_some_and(|part| part > 0.03)
    }

    /// The part of the pixels of `rect`, less those of `hole`, that have changed.
    pub fn change_in(&self, frame: &Image, rect: Rect, hole: Rect) -> f32 {
        let differs = |at: Point| distance(colour(&self.frame, at.x, at.y), colour(frame, at.x, at.y)) > 4 * CHANGE;
        share(points(rect, 1).filter(|&at| !hole.contains(at)).map(differs)).unwrap_or(0.0)
    }
}

#[cfg(test)]
mod tests {
    use minefinder_board::{Cell, Game, Level, Move, Rules};
    use minefinder_paint::Scene;

    use super::*;

    #[test]
    fn a_veil_is_told_from_play_and_from_another_page() {
        let (scene, mut frame) = (Scene::new(Level::BEGINNER.size(), 2), Image::default());
        let mut game = Game::new(Level::BEGINNER, Rules::Modern, 1);
        scene.draw(&mut frame, &game, 0, None);
        let mut start = Start::new(Area::new(&frame, scene.board_rect(), 32.0, false), frame.clone());
        start.sample(&frame, false);
        let looks = |frame: &Image| (start.is_veiled_in(frame), start.is_same_page_in(frame));

        game.play(Move::Open(Cell::new(4, 4)));
        scene.draw(&mut frame, &game, 7, None);
        assert_eq!(looks(&frame), (false, true));
        points(frame.bounds(), 1).for_each(|at| frame.blend(at.x, at.y, 0, 0.6));
        assert_eq!(looks(&frame), (true, true));
        frame.fill(frame.bounds(), 0xffffff);
        assert!(!looks(&frame).1);
    }
}

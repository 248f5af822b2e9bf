//! Finds the face button, which starts a new game, and weighs the evidence that it is one.

use minefinder_pixels::{Image, Rect, channels};

use crate::area::{Area, Start};
use crate::shapes::{blobs, colour, distance};

/// Neighbouring pixels that differ by this much are an edge.
const EDGE: u32 = 48;
const LEAST_SIDE: i32 = 9;
/// The width of the rim that tells a face that has changed from one that something has been drawn over.
const RIM: i32 = 8;

/// A round or square thing centred above the board, within the game's own area.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub rect: Rect,
    pub is_yellow: bool,
}

impl Face {
    /// The yellow one that is nearest to the board, or else the nearest of any colour.
    pub fn find(frame: &Image, area: Area) -> Option<Self> {
        let pitch = area.pitch.max(16);
        let fits = |shape: &Rect| {
            let (short, long) = (shape.width.min(shape.height), shape.width.max(shape.height));
            short >= LEAST_SIDE
                && long <= 4 * pitch
                && 2 * long <= 3 * short
                && (shape.center().x - area.board.center().x).abs() <= pitch
        };
        let nearest = |belongs: &dyn Fn(i32, i32) -> bool| {
            blobs(area.header(), belongs).filter(fits).max_by_key(|shape| shape.bottom())
        };
        let is_yellow = |x, y| {
            let [red, green, blue] = channels(colour(frame, x, y)).map(i32::from);
            red > 190 && green > 150 && green - blue > 80
        };
        let is_edge = |x, y| {
            [(x + 1, y), (x, y + 1)].iter().any(|&(a, b)| distance(colour(frame, x, y), colour(frame, a, b)) > EDGE)
        };
        let yellow = nearest(&is_yellow).map(|rect| Self { rect, is_yellow: true });
        yellow.or_else(|| nearest(&is_edge).map(|rect| Self { rect, is_yellow: false }))
    }

    /// Whether it is still in sight in `frame`, with nothing drawn over it since the `start`.
    pub fn is_clear_in(self, frame: &Image, start: &Start) -> bool {
        start.change_in(frame, self.rect.inset(-RIM), self.rect) < 0.3
    }

    /// Whether it has changed its expression since the `start`, as a face does when its game ends.
    pub fn has_changed_in(self, frame: &Image, start: &Start) -> bool {
        self.is_clear_in(frame, start) && start.change_in(frame, self.rect, Rect::default()) > 0.03
    }
}

#[cfg(test)]
mod tests {
    use minefinder_board::{Game, Level, Move, Rules};
    use minefinder_paint::Scene;
    use minefinder_pixels::rgb;

    use super::*;

    #[test]
    fn the_face_is_found_at_any_scale_in_colour_or_grey() {
        for ((_, level), scale) in Level::NAMED.into_iter().zip([3, 2, 1]) {
            let (scene, mut frame) = (Scene::new(level.size(), scale), Image::default());
            scene.draw(&mut frame, &Game::new(level, Rules::Classic, 1), 0, None);
            for is_yellow in [true, false] {
                let area = Area::new(&frame, scene.board_rect(), 16.0 * scale as f32, false);
                let face = Face::find(&frame, area).unwrap();
                assert!(scene.face_rect().contains(face.rect.center()) && face.is_yellow == is_yellow, "{level}");
                for pixel in frame.pixels_mut() {
                    let green = channels(*pixel)[1];
                    *pixel = rgb(green, green, green);
                }
            }
        }
    }

    #[test]
    fn a_face_changes_when_its_game_ends_but_not_under_a_banner() {
        let (scene, mut frame) = (Scene::new(Level::BEGINNER.size(), 1), Image::default());
        let mut game = Game::new(Level::BEGINNER, Rules::Classic, 1);
        scene.draw(&mut frame, &game, 0, None);
        let start = Start::new(Area::new(&frame, scene.board_rect(), 16.0, false), frame.clone());
        let face = Face::find(&frame, start.area).unwrap();
        assert!(!face.has_changed_in(&frame, &start));
        for cell in Level::BEGINNER.size().cells() {
            game.play(Move::Open(cell));
        }
        scene.draw(&mut frame, &game, 0, None);
        assert!(face.has_changed_in(&frame, &start));
        frame.fill(start.area.header(), 0x203050);
        assert!(!face.has_changed_in(&frame, &start));
    }

    #[test]
    fn a_yellow_icon_in_a_browsers_tabs_is_no_face() {
        let (mut frame, board) = (Image::new(800, 400, 0xffffff), Rect::new(300, 100, 200, 200));
        frame.fill(Rect::new(0, 0, 800, 80), 0xd0e0ff);
        frame.fill(Rect::new(392, 30, 16, 16), 0xffd000);
        let find = |is_browser| Face::find(&frame, Area::new(&frame, board, 20.0, is_browser));
        assert!(find(false).is_some() && find(true).is_none());
    }
}

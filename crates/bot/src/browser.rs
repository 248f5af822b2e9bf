//! What is a browser's own in its window: its toolbar and its prompts.

use minefinder_desktop::{Key, KeyCode, Window};
use minefinder_pixels::{Image, Rect};

use crate::shapes::{colour, distance, share};

pub(crate) const RELOAD: Key = Key::plain(KeyCode::Function(5));

/// Parts of the window classes of browsers, on X11 and on Windows.
const CLASSES: &str = "chrom|firefox|navigator|mozillawindowclass|librewolf|waterfox|floorp|brave|vivaldi|opera|\
    microsoft-edge|yandex|epiphany|falkon|midori|qutebrowser|browser";

/// The tabs and the toolbar take at least the first of these many pixels, and at most the second.
const TOOLBAR: [i32; 2] = [30, 260];
/// Colours this far apart are not one surface.
const FAINT: u32 = 3;
/// How far a prompt reaches up into the toolbar, at most.
const OVERLAP: i32 = 14;
const LEAST_PROMPT: (i32, i32) = (260, 70);

pub(crate) fn is_browser(window: &Window) -> bool {
    let class = window.class.to_lowercase();
    class == "zen" || CLASSES.split('|').any(|part| class.contains(part))
}

/// Whether a line runs under row `y`, in all of these columns.
fn is_line(frame: &Image, y: i32, columns: impl Iterator<Item = i32>) -> bool {
    share(columns.map(|x| distance(colour(frame, x, y), colour(frame, x, y + 1)) > FAINT)).is_some_and(|it| it > 0.9)
}

fn columns(frame: &Image) -> impl Iterator<Item = i32> + use<> {
    let width = frame.width() as i32;
    (12..width - 12).step_by((width as usize / 48).max(1))
}

/// A row that is the page's, as is all from there down to `board`: the one under the last line across the window.
pub(crate) fn page_top(frame: &Image, board: Rect) -> i32 {
    let line = (TOOLBAR[0]..board.y.min(TOOLBAR[1])).rev().find(|&y| is_line(frame, y, columns(frame)));
    // With no line there is no telling the toolbar from the page.
    line.map_or(board.y.min(TOOLBAR[1]), |y| y + 1)
}

/// The tabs, which move while a page loads.
pub(crate) fn tabs(frame: &Image) -> Image {
    frame.crop(Rect { height: TOOLBAR[0], ..frame.bounds() })
}

/// Where an `alert`, a `confirm` or the question before a reload is. A browser hangs it from the middle of its
/// toolbar, a few pixels over the edge, so that no page can forge it.
pub(crate) fn prompt(frame: &Image) -> Option<Rect> {
    let (width, middle) = (frame.width() as i32, frame.width() as i32 / 2);
    (TOOLBAR[0]..TOOLBAR[1].min(frame.height() as i32)).find_map(|y| {
        let paper = colour(frame, middle, y);
        let is_paper = |x, y| frame.get(x, y).is_some_and(|colour| distance(colour, paper) <= 1);
        let top = (y - OVERLAP..y).rev().find(|&y| !is_paper(middle, y))?;
        if !(y..=y + OVERLAP).all(|y| is_paper(middle, y)) {
            return None;
        }
        let left = (0..middle).rev().find(|&x| !is_paper(x, y + OVERLAP))?;
        let right = (middle..width).find(|&x| !is_paper(x, y + OVERLAP))?;
        let bottom = (y + OVERLAP..).find(|&y| !is_paper(left + 6, y) || !is_paper(right - 6, y))?;
        let beside = columns(frame).filter(|&x| x < left - OVERLAP || x > right + OVERLAP);
        let fits = (left + right - width).abs() <= 6 && right - left >= LEAST_PROMPT.0 && bottom - y >= LEAST_PROMPT.1;
        (fits && is_line(frame, y, beside)).then(|| Rect::from_edges(left, top, right, bottom).inset(-OVERLAP))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A window whose toolbar ends at row 86, with a white box that begins at row `top`.
    fn window_with_box(top: i32) -> Image {
        let mut frame = Image::new(1280, 600, 0x666666);
        frame.fill(Rect::new(0, 0, 1280, 87), 0xffffff);
        frame.fill(Rect::new(415, top, 450, 150), 0xd0d0d0);
        frame.fill(Rect::new(416, top + 1, 448, 148), 0xffffff);
        frame
    }

    #[test]
    fn only_a_box_that_overlaps_the_toolbar_is_a_prompt() {
        assert!(prompt(&window_with_box(83)).is_some_and(|found| found.inset(OVERLAP).width == 449));
        assert_eq!([87, 100, 300].map(|top| prompt(&window_with_box(top))), [None; 3]);
    }

    #[test]
    fn the_page_begins_under_the_toolbar() {
        assert_eq!(page_top(&window_with_box(300), Rect::new(500, 140, 200, 200)), 87);
    }
}

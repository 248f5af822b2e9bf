//! The sides on which a board goes on out of sight. Each such side ends in a row or column of unseen cells.

use minefinder_board::{BoardError, Cell, Position, Size, Tile};

use super::source::Subject;

/// One value of `--cut`.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Cut {
    Left,
    Top,
    Right,
    Bottom,
    All,
    None,
}

/// A yes or no for the left, top, right and bottom.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Sides(pub [bool; 4]);

impl Sides {
    pub fn named(cuts: &[Cut]) -> Self {
        Self(
            [Cut::Left, Cut::Top, Cut::Right, Cut::Bottom].map(|side| cuts.contains(&side) || cuts.contains(&Cut::All)),
        )
    }

    pub fn cut_in(position: &Position) -> Self {
        let size = position.size();
        let is_seen = |side| position.iter().any(|(cell, tile)| tile != Tile::Unseen && Self::of(size, cell).0[side]);
        Self([0, 1, 2, 3].map(|side| !is_seen(side)))
    }

    /// The sides that `cell` lies on.
    fn of(size: Size, cell: Cell) -> Self {
        let (x, y) = (usize::from(cell.x), usize::from(cell.y));
        Self([x == 0, y == 0, x + 1 == size.width(), y + 1 == size.height()])
    }

    pub fn hold(self, size: Size, cell: Cell) -> bool {
        self.0.iter().zip(Self::of(size, cell).0).any(|(&chosen, lies_on)| chosen && lies_on)
    }

    pub fn any(self) -> bool {
        self.0.contains(&true)
    }

    /// As `--cut` takes them.
    pub fn names(self) -> String {
        let names = ["left", "top", "right", "bottom"].into_iter().zip(self.0);
        names.filter_map(|(name, chosen)| chosen.then_some(name)).collect::<Vec<_>>().join(",")
    }
}

/// Adds and removes unseen rows and columns until just the `wanted` sides are cut.
pub fn apply(subject: &mut Subject, wanted: Sides) -> Result<(), BoardError> {
    let (old, had) = (&subject.position, Sides::cut_in(&subject.position));
    let [left, top, right, bottom] = [0, 1, 2, 3].map(|side| i16::from(wanted.0[side]) - i16::from(had.0[side]));
    let grown = |side: usize, by: i16| side.saturating_add_signed(by.into());
    let size = Size::new(grown(old.size().width(), left + right), grown(old.size().height(), top + bottom))?;
    let shifted = |cell: Cell, x, y| Cell::new(cell.x.wrapping_add_signed(x), cell.y.wrapping_add_signed(y));
    let origins =
        || size.cells().map(|cell| Some(shifted(cell, -left, -top)).filter(|&cell| old.size().contains(cell)));
    if let Some(photo) = &mut subject.photo {
        let rect = |origin: Option<Cell>| origin.map(|cell| photo.rects[old.size().index(cell)]).unwrap_or_default();
        photo.rects = origins().map(rect).collect();
        photo.doubtful.iter_mut().for_each(|cell| *cell = shifted(*cell, left, top));
        photo.unframed = Sides::default();
    }
    let tiles = origins().map(|origin| origin.map_or(Tile::Unseen, |cell| old[cell])).collect();
    subject.position = Position::from_tiles(size, old.mines(), tiles)?;
    Ok(())
}

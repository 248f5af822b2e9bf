//! MBF: a byte each of width and height, two of mine total, then a byte each of x and y per mine.

use minefinder_board::{Cell, Layout, Size};

use crate::FormatError;

/// Reads an MBF or ABF file.
pub fn read_mbf(bytes: &[u8]) -> Result<Layout, FormatError> {
    let &[width, height, high, low, ref mines @ ..] = bytes else {
        return Err(FormatError::Mbf(format!("it has {} bytes, and its header alone takes 4", bytes.len())));
    };
    let total = usize::from(u16::from_be_bytes([high, low]));
    if mines.len() != 2 * total {
        return Err(FormatError::Mbf(format!("{total} mines take {} bytes, not {}", 4 + 2 * total, bytes.len())));
    }
    let cells = mines.as_chunks().0.iter().map(|&[x, y]| Cell::new(x.into(), y.into()));
    Ok(Layout::new(Size::new(width.into(), height.into())?, cells)?)
}

/// The MBF file of a layout, whose sides must each fit in a byte.
pub fn write_mbf(layout: &Layout) -> Result<Vec<u8>, FormatError> {
    let size = layout.size();
    let (Ok(width), Ok(height)) = (u8::try_from(size.width()), u8::try_from(size.height())) else {
        return Err(FormatError::MbfSize(size));
    };
    let mut bytes = vec![width, height];
    bytes.extend((layout.level().mines() as u16).to_be_bytes());
    bytes.extend(layout.mines().flat_map(|mine| [mine.x as u8, mine.y as u8]));
    Ok(bytes)
}

/// Whether the bytes hold control characters that text does not, as nearly every MBF file does.
pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    bytes.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace())
}

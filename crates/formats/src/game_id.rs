//! Game IDs of Mines, from Simon Tatham's puzzle collection: `WxH[nM]:[x,y,][m|u]HEX`.

use minefinder_board::{Cell, Layout, Size};
use sha1_smol::Sha1;

use crate::{Board, FormatError};

/// Reads a game ID, or a link to the web version that ends in one.
///
/// ```
/// let board = minefinder_formats::parse_game_id("9x9:4,4,mb071b49fbd1cb6a0d5868")?;
/// assert_eq!(board.layout.level().to_string(), "9x9x10");
/// # Ok::<(), minefinder_formats::FormatError>(())
/// ```
pub fn parse_game_id(id: &str) -> Result<Board, FormatError> {
    let id = after_address(id.trim()).replace("%3A", ":").replace("%2C", ",").replace("%23", "#");
    let Some((parameters, description)) = id.split_once(':') else {
        return Err(if id.contains('#') { FormatError::Seed } else { damaged("it has no colon") });
    };
    let size = size(parameters)?;
    let description = description.to_ascii_lowercase();
    if description.starts_with('r') {
        return Err(FormatError::Seed);
    }
    let (start, bitmap) = match description.split(',').collect::<Vec<_>>()[..] {
        [bitmap] => (None, bitmap),
        [x, y, bitmap] => {
            let start = x.parse().ok().zip(y.parse().ok()).map(|(x, y)| Cell::new(x, y));
            let start = start.filter(|&cell| size.contains(cell));
            (Some(start.ok_or_else(|| damaged(format!("its first cell is not on a {size} board")))?), bitmap)
        }
        _ => return Err(damaged("after the colon should come x,y, and the mines")),
    };
    let layout = layout(size, bitmap)?;
    match start {
        Some(start) if layout.is_mine(start) => Err(damaged(format!("its first cell, {start}, is a mine"))),
        _ => Ok(Board { layout, start }),
    }
}

/// The first word of `text` that has the shape of a game ID.
pub(crate) fn find(text: &str) -> Option<&str> {
    text.split_whitespace().find(|word| {
        after_address(word).split_once([':', '#', '%']).is_some_and(|(parameters, description)| {
            parameters.starts_with(|c: char| c.is_ascii_digit())
                && parameters.chars().all(|c| c.is_ascii_digit() || "xnaXY".contains(c))
                && (parameters.contains(['x', 'n']) || description.contains([',', 'm', 'u']))
                && description.starts_with(|c: char| c.is_ascii_alphanumeric())
        })
    })
}

fn after_address(id: &str) -> &str {
    id.split_once(".html#").map_or(id, |(_, id)| id)
}

fn damaged(reason: impl Into<String>) -> FormatError {
    FormatError::GameId(reason.into())
}

/// The size in `W[xH]...`. What follows it only steers Tatham's generator.
fn size(parameters: &str) -> Result<Size, FormatError> {
    fn number(text: &str) -> Result<(usize, &str), FormatError> {
        let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        Ok((digits.parse().map_err(|_| damaged("it should start with a size, such as 9x9"))?, rest))
    }
    let (width, rest) = number(parameters)?;
    let height = rest.strip_prefix('x').map_or(Ok((width, "")), number)?.0;
    Ok(Size::new(width, height)?)
}

fn layout(size: Size, bitmap: &str) -> Result<Layout, FormatError> {
    let hex = bitmap.strip_prefix(['m', 'u']).unwrap_or(bitmap);
    let digits = hex.chars().map(|c| c.to_digit(16).ok_or_else(|| damaged(format!("{c:?} is not a hex digit"))));
    let digits = digits.collect::<Result<Vec<_>, _>>()?;
    let wanted = size.area().div_ceil(4);
    if digits.len() != wanted {
        return Err(damaged(format!("a {size} board takes {wanted} hex digits, not {}", digits.len())));
    }
    let mut bytes: Vec<u8> = digits.chunks(2).map(|pair| (pair[0] << 4 | pair.get(1).unwrap_or(&0)) as u8).collect();
    if bitmap.starts_with('m') {
        unmask(&mut bytes, size.area());
    }
    let mines = (0..size.area()).filter(|index| bytes[index / 8] & (0x80 >> (index % 8)) != 0);
    Ok(Layout::new(size, mines.map(|index| size.cell(index)))?)
}

/// Undoes the two Feistel rounds that keep a player from reading the mines off the ID.
fn unmask(bytes: &mut [u8], bits: usize) {
    let padding = bytes.len() * 8 - bits;
    let (first, second) = bytes.split_at_mut(bytes.len() / 2);
    xor_with_hash(second, first);
    if let Some(last) = second.last_mut() {
        *last &= 0xff << padding;
    }
    xor_with_hash(first, second);
}

fn xor_with_hash(target: &mut [u8], seed: &[u8]) {
    let seeded = Sha1::from(seed);
    for (counter, block) in target.chunks_mut(20).enumerate() {
        let mut hash = seeded.clone();
        hash.update(counter.to_string().as_bytes());
        block.iter_mut().zip(hash.digest().bytes()).for_each(|(byte, mask)| *byte ^= mask);
    }
}

//! Where a position comes from: a file, standard input, the argument itself or the clipboard.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use minefinder_board::{Cell, Position, Tile, printable};
use minefinder_formats::{FormatError, MAX_TEXT_BYTES, Options, parse_position};
use minefinder_pixels::{Image, Rect, rgb};
use minefinder_vision::{ReadError, Reading, Side, Warning, read_all};

use super::Args;
use super::cut::Sides;
use crate::picture;

/// A position as it was given.
pub struct Subject {
    pub position: Position,
    /// What the user should know about how it was read.
    pub notes: Vec<String>,
    pub photo: Option<Photo>,
}

/// The picture that a position was read from.
pub struct Photo {
    pub image: Image,
    /// Where each cell is, in reading order.
    pub rects: Vec<Rect>,
    /// Where the whole board is.
    pub bounds: Rect,
    /// The cells that may be misread.
    pub doubtful: Vec<Cell>,
    /// The sides on which the picture does not show whether the board ends.
    pub unframed: Sides,
}

pub fn file(path: &Path, args: &Args) -> anyhow::Result<Subject> {
    if path == Path::new("-") {
        return stream(io::stdin().lock(), args).context("standard input");
    }
    let name = || printable(&path.to_string_lossy().chars().take(200).collect::<String>());
    match File::open(path) {
        Ok(file) => stream(file, args),
        Err(_) if path.to_str().is_some_and(is_position) => text(path.as_os_str().as_encoded_bytes(), args),
        Err(error) => Err(error.into()),
    }
    .with_context(name)
}

/// Whether an argument that names no file is a link, a game ID or a one-line position.
fn is_position(argument: &str) -> bool {
    let head = argument.split(['/', ':', '#', '\n']).next().filter(|&head| head != argument);
    let starts_with_size =
        head.is_some_and(|head| head.starts_with(|c: char| c.is_ascii_digit()) && head.contains('x'));
    starts_with_size || argument.contains("://") || argument.starts_with('?')
}

fn stream(mut input: impl Read, args: &Args) -> anyhow::Result<Subject> {
    let mut head = Vec::new();
    input.by_ref().take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut head)?;
    if minefinder_picture::is_picture(&head) {
        return self::picture(picture::read_from(head.chain(input))?, args);
    }
    text(&head, args).map_err(|error| match (error.downcast_ref(), minefinder_picture::decode(&head)) {
        (Some(FormatError::NotText), Err(undecodable)) => anyhow!(undecodable).context("not text"),
        _ => error,
    })
}

pub fn clipboard(args: &Args) -> anyhow::Result<Subject> {
    let mut clipboard = arboard::Clipboard::new().context("cannot open the clipboard")?;
    if let Ok(copied) = clipboard.get_image() {
        let pixels = copied.bytes.as_chunks().0.iter().map(|&[red, green, blue, _]| rgb(red, green, blue));
        let image = Image::from_pixels(copied.width, copied.height, pixels.collect());
        return picture(image.context("the picture is damaged")?, args).context("the picture on the clipboard");
    }
    if let Ok([copied]) = clipboard.get().file_list().as_deref() {
        return file(copied, args);
    }
    let pasted = clipboard.get_text().map_err(|_| anyhow!("the clipboard holds neither a picture nor text"))?;
    text(pasted.as_bytes(), args).context("the text on the clipboard")
}

pub fn picture(image: Image, args: &Args) -> anyhow::Result<Subject> {
    let boards = read_all(&image);
    ensure!(!boards.is_empty(), ReadError::NoBoard);
    let (count, number) = (boards.len(), args.board.map_or(1, NonZeroUsize::get));
    let reading = boards.into_iter().nth(number - 1);
    let reading = reading.with_context(|| format!("there is no board {number}: the picture has {count}"))?;
    let mut subject = from_reading(image, reading);
    if count > 1 && args.board.is_none() {
        subject.notes.push(format!("This is the largest of {count} boards in the picture (--board picks another)."));
    }
    Ok(subject)
}

pub fn from_reading(image: Image, reading: Reading) -> Subject {
    let Reading { position, grid, doubtful, warnings, .. } = reading;
    let (mut notes, mut unframed) = (Vec::new(), Sides::default());
    for warning in warnings {
        match warning {
            Warning::Unframed(sides) => {
                unframed = Sides([Side::Left, Side::Top, Side::Right, Side::Bottom].map(|side| sides.contains(&side)));
            }
            // The study words these itself, once it knows which sides are cut.
            Warning::Cut(_) | Warning::Doubtful(_) | Warning::Impossible | Warning::UnclearCounter => {}
            other => notes.push(format!("In the picture, {other}.")),
        }
    }
    let rects = position.size().cells().map(|cell| grid.cell_rect(cell)).collect();
    Subject { position, notes, photo: Some(Photo { image, rects, bounds: grid.bounds(), doubtful, unframed }) }
}

fn text(bytes: &[u8], args: &Args) -> anyhow::Result<Subject> {
    let mut options = Options::default();
    options.hidden = args.hidden.clone().unwrap_or_default();
    options.zero = args.zero.clone().unwrap_or_default();
    let parsed = parse_position(bytes, &options).map_err(|error| match error {
        FormatError::Ambiguous(symbol) => anyhow!("{error}: say which with --hidden {symbol:?} or --zero {symbol:?}"),
        _ => error.into(),
    })?;
    let meaning = |&(symbol, tile): &(char, Tile)| {
        let symbol = if symbol == ' ' { "a blank".to_owned() } else { format!("{symbol:?}") };
        format!("{symbol} as {}", if tile == Tile::Hidden { "a hidden cell" } else { "a 0" })
    };
    let meanings: Vec<String> = parsed.assumed.iter().map(meaning).collect();
    let note = format!("Read {} (--hidden and --zero say otherwise).", meanings.join(" and "));
    let notes = if meanings.is_empty() { Vec::new() } else { vec![note] };
    Ok(Subject { position: parsed.position, notes, photo: None })
}

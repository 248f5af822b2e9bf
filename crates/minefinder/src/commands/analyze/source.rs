//! Where a position comes from: a file, a saved game, standard input, the argument itself or the clipboard.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, anyhow, bail};
use minefinder_analysis::Subject;
use minefinder_board::printable;
use minefinder_formats::{FormatError, MAX_TEXT_BYTES, Options};
use minefinder_pixels::Image;
use minefinder_play::{Saved, Unreadable, decode};
use minefinder_store::Store;

use super::Args;
use crate::picture;

const EMPTY_CLIPBOARD: &str = "the clipboard holds neither a picture nor text";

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

pub fn saved(args: &Args) -> anyhow::Result<Subject> {
    file(Store::of_user().saves().first().context("there is no unfinished game: `minefinder play` saves one")?, args)
}

/// What the player sees in a game that `play` saved. Its mines are left out.
fn saved_game(mut bytes: Vec<u8>, rest: impl Read) -> anyhow::Result<Subject> {
    rest.take(minefinder_store::LARGEST_FILE).read_to_end(&mut bytes)?;
    match decode::<Saved>(&bytes) {
        Ok(saved) => Ok(Subject::new(saved.round.position().clone())),
        Err(Unreadable::Newer(version)) => bail!("this is from a newer MineFinder (format {version})"),
        Err(Unreadable::Damaged(error)) => bail!("this is no saved game, or a damaged one: {error}"),
    }
}

/// Whether an argument that names no file is a link, a game ID or a one-line position.
pub fn is_position(argument: &str) -> bool {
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
    if minefinder_play::is_stored(&head) {
        return saved_game(head, input);
    }
    text(&head, args).map_err(|error| match (error.downcast_ref(), minefinder_picture::decode(&head)) {
        (Some(FormatError::NotText), Err(undecodable)) => anyhow!(undecodable).context("not text"),
        _ => error,
    })
}

pub fn clipboard(args: &Args) -> anyhow::Result<Subject> {
    #[cfg(all(unix, not(target_os = "macos")))]
    if std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty()) {
        match wayland_clipboard(args) {
            // XWayland may still have it.
            Err(error) if error.is::<minefinder_desktop::DesktopError>() && arboard::Clipboard::new().is_ok() => {}
            pasted => return pasted,
        }
    }
    let mut clipboard = arboard::Clipboard::new().context("cannot open the clipboard")?;
    if let Ok(copied) = clipboard.get_image() {
        let image = minefinder_picture::from_rgba(copied.width, copied.height, &copied.bytes);
        return picture(image.context("the picture is damaged")?, args).context("the picture on the clipboard");
    }
    if let Ok([copied]) = clipboard.get().file_list().as_deref() {
        return file(copied, args);
    }
    let pasted = clipboard.get_text().map_err(|_| anyhow!(EMPTY_CLIPBOARD))?;
    text(pasted.as_bytes(), args).context("the text on the clipboard")
}

#[cfg(all(unix, not(target_os = "macos")))]
fn wayland_clipboard(args: &Args) -> anyhow::Result<Subject> {
    use std::os::unix::ffi::OsStrExt;
    const TYPES: [&str; 8] = [
        "image/png",
        "image/jpeg",
        "image/webp",
        "image/bmp",
        "image/gif",
        "text/uri-list",
        "text/plain;charset=utf-8",
        "text/plain",
    ];
    let pasted = minefinder_desktop::paste_on_wayland(&TYPES, minefinder_picture::MAX_BYTES as usize + 1);
    let (kind, bytes) = pasted.context("cannot open the clipboard")?.context(EMPTY_CLIPBOARD)?;
    if kind.starts_with("image/") {
        return picture::read_from(&bytes[..]).and_then(|it| picture(it, args)).context("the picture on the clipboard");
    }
    match bytes.trim_ascii().strip_prefix(b"file://").filter(|uri| kind == "text/uri-list" && !uri.contains(&b'\n')) {
        Some(uri) => {
            file(std::ffi::OsStr::from_bytes(&Vec::from_iter(percent_encoding::percent_decode(uri))).as_ref(), args)
        }
        None => text(&bytes, args).context("the text on the clipboard"),
    }
}

pub fn picture(image: Image, args: &Args) -> anyhow::Result<Subject> {
    Ok(Subject::from_picture(image, args.board.map(NonZeroUsize::get))?)
}

fn text(bytes: &[u8], args: &Args) -> anyhow::Result<Subject> {
    let mut options = Options::default();
    options.hidden = args.hidden.clone().unwrap_or_default();
    options.zero = args.zero.clone().unwrap_or_default();
    Subject::from_text(bytes, &options).map_err(|error| match error {
        FormatError::Ambiguous(symbol) => anyhow!("{error}: say which with --hidden {symbol:?} or --zero {symbol:?}"),
        _ => error.into(),
    })
}

//! The colour that a line of an XPM's palette gives.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub const TRANSPARENT: [u8; 4] = [0; 4];

/// What a value is meant for, the best first: colour, grey, four greys, monochrome, and a symbolic name.
const VISUALS: [&str; 5] = ["c", "g", "g4", "m", "s"];

/// The names of X11 and CSS, in small letters, without spaces and with `gray` for `grey`. Where the two differ, X11's.
static NAMED: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    include_str!("colours.txt").split_ascii_whitespace().filter_map(|entry| entry.split_once('=')).collect()
});

/// From text such as `m white c light blue`.
pub fn of(values: &str) -> Option<[u8; 4]> {
    let words: Vec<&str> = values.split_ascii_whitespace().collect();
    let start = VISUALS.iter().find_map(|visual| words.iter().position(|word| word == visual))?;
    let (first, rest) = words[start + 1..].split_first()?;
    if let Some(digits) = first.strip_prefix('#') {
        return Some(hexadecimal(digits));
    }
    let name: String =
        [first].into_iter().chain(rest.iter().take_while(|word| !VISUALS.contains(word))).copied().collect();
    Some(match name.to_ascii_lowercase().replace("grey", "gray").as_str() {
        "none" | "transparent" => TRANSPARENT,
        // MiniLibX draws a name that it does not know in black.
        name => hexadecimal(NAMED.get(name).unwrap_or(&"000000")),
    })
}

fn hexadecimal(text: &str) -> [u8; 4] {
    let digits: Vec<u32> = text.chars().map_while(|c| c.to_digit(16)).collect();
    let colour = match digits.len() {
        3 | 9 | 12 => {
            let channels = digits.chunks(digits.len() / 3);
            channels.fold(0, |colour, channel| colour << 8 | channel[0] << 4 | channel[1.min(channel.len() - 1)])
        }
        _ => digits.iter().fold(0, |colour, digit| colour << 4 | digit),
    };
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue, u8::MAX]
}

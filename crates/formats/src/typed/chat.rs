//! What chats put in place of a cell: an emoji's name, or a spoiler.

/// Longer than any emoji's name, with the markup of a server's own emoji.
const LONGEST_CELL: usize = 64;

/// The text with a character for each such cell.
pub(super) fn spelled_out(text: &str) -> String {
    // A table's empty cell makes two bars too, but then others stand alone.
    let has_spoilers = text.lines().all(|line| line.matches("||").count() * 2 == line.matches('|').count());
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let spoiler = |open, close| between(rest, open, close).map(|(_, rest)| ('H', rest));
        let named = |open, close| {
            let (name, rest) = between(rest, open, close)?;
            Some((emoji(name.split(':').next()?)?, rest))
        };
        let cell = match first {
            '|' if has_spoilers => spoiler("||", "||"),
            '>' => spoiler(">!", "!<"),
            ':' => named(":", ":"),
            '<' => named("<:", ">"),
            _ => None,
        };
        let (symbol, after) = cell.unwrap_or((first, &rest[first.len_utf8()..]));
        plain.push(symbol);
        rest = after;
    }
    plain
}

/// What stands between `open`, at the start of the text, and the next `close` on its line; and all that follows.
fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<(&'a str, &'a str)> {
    let inside = text.strip_prefix(open)?;
    let mut places = inside.char_indices().take(LONGEST_CELL).take_while(|&(_, c)| c != '\n');
    let (end, _) = places.find(|&(at, _)| inside[at..].starts_with(close))?;
    (end > 0).then(|| (&inside[..end], &inside[end + close.len()..]))
}

/// The emoji of a shortcode that Discord, Slack or GitHub knows, if it can be a cell.
fn emoji(name: &str) -> Option<char> {
    const DIGITS: [&str; 9] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    let name = name.to_ascii_lowercase();
    if let Some(digit) = DIGITS.iter().position(|&digit| digit == name) {
        return char::from_digit(digit as u32, 10);
    }
    Some(match name.replace("large_", "").as_str() {
        "triangular_flag_on_post" | "triangular_flag" | "flag" | "checkered_flag" | "golf" => '🚩',
        "flag_white" | "flag_black" | "white_flag" | "black_flag" | "waving_white_flag" | "waving_black_flag" => '🚩',
        "bomb" | "mine" => '💣',
        "boom" | "collision" => '💥',
        "x" => '❌',
        "question" | "grey_question" | "gray_question" | "hash" => 'H',
        "black_square" | "black_medium_square" | "black_medium_small_square" | "black_small_square" => '⬛',
        "white_square" | "white_medium_square" | "white_medium_small_square" | "white_small_square" => '⬜',
        "red_square" => '🟥',
        "orange_square" => '🟧',
        "yellow_square" => '🟨',
        "green_square" => '🟩',
        "blue_square" => '🟦',
        "purple_square" => '🟪',
        "brown_square" => '🟫',
        "black_square_button" => '🔲',
        "white_square_button" => '🔳',
        "stop_button" | "black_square_for_stop" => '⏹',
        "black_circle" => '⚫',
        "white_circle" => '⚪',
        "blue_circle" => '🔵',
        _ => return None,
    })
}

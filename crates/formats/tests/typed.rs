//! Positions as people type, save and paste them.

use minefinder_board::{Cell, Game, Level, Move, Position, Rng, Rules, Size, Status, Tile};
use minefinder_formats::{FormatError, MAX_TEXT_BYTES, Options, parse_position};

/// The position in the one-line form, or the error's message.
fn read(text: impl AsRef<[u8]>) -> String {
    read_with(text, &Options::default())
}

fn read_with(text: impl AsRef<[u8]>, options: &Options) -> String {
    match parse_position(text.as_ref(), options) {
        Ok(parsed) => parsed.position.to_string().trim_end().replace('\n', "/"),
        Err(error) => error.to_string(),
    }
}

/// A game with an opening and some more safe cells opened, and perhaps flags.
fn midgame(level: Level, seed: u64) -> Position {
    let (mut rng, size) = (Rng::new(seed), level.size());
    let mut game = Game::new(level, Rules::Modern, seed);
    game.play(Move::Open(size.cell(rng.below(size.area()))));
    let layout = game.layout().unwrap().clone();
    for _ in 0..rng.below(12) {
        let cell = size.cell(rng.below(size.area()));
        let mut next = game.clone();
        next.play(if layout.is_mine(cell) { Move::Flag(cell) } else { Move::Open(cell) });
        if next.status() == Status::Playing {
            game = next;
        }
    }
    game.position().clone()
}

fn spell(position: &Position, hidden: &str, zero: &str, separator: &str) -> String {
    let cell = |symbol: char| match symbol {
        'H' => hidden.to_owned(),
        '0' => zero.to_owned(),
        _ => symbol.to_string(),
    };
    position.rows().map(|row| row.chars().map(cell).collect::<Vec<_>>().join(separator) + "\n").collect()
}

type Habit = (&'static str, fn(&str) -> Vec<u8>);

fn each_line(text: &str, change: impl Fn(&str) -> String) -> Vec<u8> {
    text.lines().map(|line| change(line) + "\n").collect::<String>().into()
}

const HABITS: [Habit; 16] = [
    ("as it is", |text| text.into()),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("no last line end", |text| text.trim_end_matches('\n').into()),
    ("BOM", |text| format!("\u{feff}{text}").into()),
    ("UTF-16 LE", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ("UTF-16 BE, no BOM", |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
    ("lower case", |text| text.to_lowercase().into()),
    ("upper case", |text| text.to_uppercase().into()),
    ("blank lines around", |text| format!("\n\n{text}\n\n").into()),
    ("title and note", |text| format!("Game 12, from 2024\n{text}What now?\n").into()),
    ("Markdown title", |text| format!("Stuck\n-----\n\n{text}\nHmm...\n").into()),
    ("code fence", |text| format!("Help!\n\n```text\n{text}```\nThanks\n").into()),
    ("indented", |text| each_line(text, |line| format!("    {line}"))),
    ("quoted", |text| each_line(text, |line| format!("> {line}"))),
    ("space at line ends", |text| each_line(text, |line| format!("{line} "))),
];

#[test]
fn every_spelling_and_habit_gives_the_clean_position() {
    let spellings = [("H", "0"), (".", "0"), ("#", "0"), (".", " "), ("#", " "), ("#", "."), ("H", "-"), ("-", "0")];
    let mut failures = Vec::new();
    for seed in 0..24 {
        let position = midgame(Level::NAMED[seed % 3].1, seed as u64);
        for (hidden, zero) in spellings {
            for separator in ["", " ", ",", "; ", "\t"] {
                let header = if seed % 2 == 0 { String::new() } else { format!("{}\n", position.size()) };
                let text = header + &spell(&position, hidden, zero, separator);
                for (habit, apply) in HABITS {
                    let parsed = parse_position(&apply(&text), &Options::default());
                    if !parsed.as_ref().is_ok_and(|parsed| parsed.position.rows().eq(position.rows())) {
                        failures.push(format!("{habit}:\n{text}gave {}", read(apply(&text))));
                    }
                }
            }
        }
    }
    assert!(failures.is_empty(), "{} failures, such as\n{}", failures.len(), failures[failures.len() / 2]);
}

#[test]
fn position_text_reads_back_whatever_its_tiles() {
    let symbols: Vec<char> = "012345678HF?*X~".chars().collect();
    let mut rng = Rng::new(1);
    for _ in 0..3000 {
        let size = Size::new(1 + rng.below(6), 1 + rng.below(6)).unwrap();
        let tiles = size.cells().map(|_| Tile::from_symbol(symbols[rng.below(symbols.len())]).unwrap()).collect();
        let position = Position::from_tiles(size, Some(rng.below(9)).filter(|&mines| mines > 0), tiles).unwrap();
        let text = position.to_string();
        assert_eq!(read(&text), text.trim_end().replace('\n', "/"));
    }
}

#[test]
fn other_ways_to_write_a_grid() {
    for text in [
        "HHH/121",
        "HHH\n\n121",
        "\tHHH\n\t121",
        "HHH\n    121",
        "xxx\n121",
        "2024-01-15\nHHH\n121",
        "sep=;\n\"H\";\"H\";\"H\";\n\"1\";\"2\";\"1\";\n;;;\n",
        "H,H,H\n1.0,2.0,1.0",
        ",,\n1,2,1",
        "[['H', 'H', 'H'],\n [1, 2, 1]]",
        "| H | H | H |\n|---|---|---|\n| 1 | 2 | 1 |",
        "+---+\n|###|\n|121|\n+---+",
        "  0 1 2\n0 . . .\n1 1 2 1",
        "🟦🟦🟦\n1️⃣2️⃣1️⃣",
        "ＨＨＨ\n１２１",
        "□□□\n➀❷𝟏",
        "Mines here?\n│H│H│H│\n│1│2│1│",
        ":white_large_square: :white_large_square: :white_large_square:\n:one: :two: <:one:12345>",
        "||:bomb:|| ||:two:|| ||`*`||\n:one: :two: :one:",
        ">!💣!< >!2!< >!💣!<\n1 2 1",
        "  a b c\n1 . . .\n2 1 2 1",
        ",0,1,2\n0,H,H,H\n1,1,2,1",
        "| |A|B|C|\n|-|-|-|-|\n|1|H|H|H|\n|2|1|2|1|",
        "ABC\nHHH\n121",
        "board = [[-1, None, -1], [1, 2, 1]];",
        "[[-1 -1 -1]\n [ 1  2  1]]",
        "{\n  {'M', 'E', 'M'},\n  {'1', '2', '1'},\n}",
        "rows = [\"HHH\", \"121\"]",
        "['H', 'H', 'H']\n['1', '2', '1']",
        "2 3\nHHH\n121",
        "The 2 needs 2 mines, I think\nHHH\n121",
        "From a 9x9 with 3 mines:\nHHH\n121",
        "Expert, 99 mines\nHHH\n121",
    ] {
        assert_eq!(read(text), "3x2/HHH/121", "{text:?}");
    }
    assert_eq!(read(b"Caf\xe9 game\nHHH\n121"), "3x2/HHH/121");
    assert_eq!(read("3x2x2,,\nH,H,H\n1,2,1"), "3x2x2/HHH/121");
    assert_eq!(read("1X1\nH*H"), "3x2/1X1/H*H");
}

#[test]
fn axes_come_off_in_every_style() {
    type Style = fn(usize, usize) -> String;
    let labels: [Style; 7] = [
        |y, _| format!("{y:>2} "),
        |y, _| format!("{:<3}", y + 1),
        |y, _| format!("{} ", y + 1),
        |y, height| format!("{:>2} | ", height - y),
        |y, _| format!("{}: ", char::from(b'A' + y as u8)),
        |y, _| format!("{:02}) ", y + 1),
        |_, _| String::new(),
    ];
    let heads: [Style; 4] = [
        |_, _| String::new(),
        |x, _| format!(" {}", x + 1),
        |x, _| (x % 10).to_string(),
        |x, _| format!(" {}{}", ["", "a"][x / 26], char::from(b'a' + (x % 26) as u8)),
    ];
    for seed in 0..3 {
        let position = midgame(Level::NAMED[seed % 3].1, seed as u64);
        let size = position.size();
        for (label, head) in labels.iter().flat_map(|label| heads.iter().map(move |head| (label, head))) {
            for (hidden, zero, separator) in [("H", "0", ""), ("#", ".", " "), ("H", "0", " | ")] {
                let top: String = (0..size.width()).map(|x| head(x, 0)).collect();
                let rows = spell(&position, hidden, zero, separator);
                let rows = rows.lines().enumerate().map(|(y, row)| label(y, size.height()) + row + "\n");
                let text = format!("  {top}\n{}", rows.collect::<String>());
                for (habit, apply) in HABITS {
                    let expected = format!("{size}/{}", position.rows().collect::<Vec<_>>().join("/"));
                    assert_eq!(read(apply(&text)), expected, "{habit}:\n{text}");
                }
            }
        }
    }
    assert_eq!(
        read("   1 2 3\n   -----\n1| H H H |1\n2| H H H |2\n3| 1 2 1 |3\n   -----\n   1 2 3"),
        "3x3/HHH/HHH/121"
    );
    assert_eq!(read("1 H\n2 H\n3 H\n2 H\n1 H"), "2x5/1H/2H/3H/2H/1H");
    assert_eq!(read("H H H\n1 2 3"), "3x2/HHH/123");
}

#[test]
fn the_rules_say_which_of_two_shapes_is_hidden() {
    let shapes = ["🟦", "⬜", "🟩", "🟫", "⬛", "■", "□", "🔲", ":blue_square:", "⚪"];
    for seed in 0..6 {
        let position = midgame(Level::NAMED[seed % 3].1, seed as u64);
        for (hidden, zero) in shapes.iter().flat_map(|hidden| shapes[1..8].iter().map(move |zero| (hidden, zero))) {
            let parsed = parse_position(spell(&position, hidden, zero, "").as_bytes(), &Options::default());
            assert!(hidden == zero || parsed.unwrap().position.rows().eq(position.rows()), "{hidden} and {zero}");
        }
    }
}

#[test]
fn a_total_may_stand_in_a_title_or_by_itself() {
    for title in [
        "2",
        "3x2, 2 mines",
        "3x2/2",
        "Custom 3x2x2",
        "## Stuck! (2 bombs)",
        "**Mines:** 2",
        "Flags: 1 Mines: 2 Time: 31",
        "2 rows, 3 columns, 2 mines in total",
        "Mines left: 1",
        "1 mine remaining",
        "💣: 2",
    ] {
        assert_eq!(read(format!("{title}\nFHH\n121")), "3x2x2/FHH/121", "{title}");
    }
    assert_eq!(read("2 4 2\nHHHH\n1211"), "4x2x2/HHHH/1211");
    assert_eq!(read("FHH\n121\nThere are 2 mines."), "3x2x2/FHH/121");
    assert_eq!(read("11\n.1\n11  \n111\n..1"), "3x5/110/H10/110/111/HH1");
}

#[test]
fn metasweepers_files() {
    let file =
        |body: &str| format!("# MINESWEEPER-BOARD v0.1\n# Render: ascii\nrows: 2\ncolumns: 3\nmines: 2\n\n{body}");
    assert_eq!(read(file("[real]\n*2*\n121\n\n[view]\nFU?\n121")), "3x2x2/FH?/121");
    assert_eq!(read(file("[real]\n*2*\n121")), "3x2x2/HHH/HHH");
    assert_eq!(minefinder_formats::parse_board(file("[real]\n*2*\n121").as_bytes()).unwrap().layout.mines().count(), 2);
    for view in ["[view]\n@#X\n121", "[view]\n💣❌💥\n1️⃣2️⃣1️⃣"] {
        assert_eq!(read(file(view)), "3x2x2/*X*/121");
        assert_eq!(parse_position(file(view).as_bytes(), &Options::default()).unwrap().exploded, Some(Cell::new(2, 0)));
    }
    assert!(read(file("[real]\n*2*\n121\n[view]\nUUU")).ends_with("[view] has 1 of its 2 rows"));
    assert!(read(file("[view]\nUZU\n121")).ends_with("line 8, column 2: 'Z' is not a cell"));
}

#[test]
fn hills_files() {
    assert_eq!(read("4x2x3\r\nhmM?\r\n1232\r\nMSG:a note\r\n"), "4x2x3/HHF?/1232");
    assert_eq!(read("3x2x2\nIHO\n121\n\nGame created by a solver\nhttps://example.org/solver\n"), "3x2x2/HHF/121");
}

#[test]
fn zeros_that_an_editor_trimmed_come_back() {
    assert_eq!(read("..1\n221\n\n111\n..1 "), "3x5/HH1/221/000/111/HH1");
    assert_eq!(read("4x3x1\n.1\n11\n"), "4x3x1/H100/1100/0000");
    assert_eq!(read(".1 1.\n11 11\n111\n..1"), "5x4/H101H/11011/11100/HH100");
}

#[test]
fn a_character_that_the_rules_cannot_place_is_an_error_until_an_option_does() {
    assert_eq!(parse_position(b"-1.", &Options::default()), Err(FormatError::Ambiguous('-')));
    let mut options = Options::default();
    options.zero.push('-');
    assert_eq!(read_with("-1.", &options), "3x1/01H");
    options.hidden.push('u');
    assert_eq!(read_with("-1U", &options), "3x1/01H");
    let assumed = parse_position(b"#1.\n11.", &Options::default()).unwrap().assumed;
    assert_eq!(assumed, [('.', Tile::Open(0))]);
}

#[test]
fn a_mistyped_number_is_not_excused_by_hiding_the_zeros() {
    let position = parse_position(b"  1.\n  4.\n111.\n....", &Options::default()).unwrap().position;
    assert_eq!(position[Cell::new(0, 0)], Tile::Open(0));
}

#[test]
fn errors_name_the_place() {
    for (text, message) in [
        ("", "it is empty"),
        ("just some words", "no line is a row of cells"),
        ("HHHH\n12Z1\nHHHH", "line 2, column 3: 'Z' is not a cell"),
        ("HHHH\n1211\nHH9H", "line 3, column 3: '9' is not a cell"),
        ("HZHH\n1211", "line 1, column 2: 'Z' is not a cell"),
        ("H,H,H\n1,12,1", "line 2, cell 2: \"12\" is not a cell"),
        ("HHHH\n121\nHHHH", "line 2: this row has 3 cells, but the board is 4 wide"),
        ("HHH\n1210\nHHH", "line 2: this row has 4 cells, but the board is 3 wide"),
        ("4x2x1\nHHH\n121", "line 2: this row has 3 cells, but the board is 4 wide"),
        ("3x3x2\nHHH\n121", "the first line promises 3 rows, but there are 2"),
        ("3x1x2\nHHH\n121", "the first line promises 1 rows, but there are 2"),
        ("3x2xten\nHHH\n121", "line 1: \"3x2xten\" is not a size"),
        ("3x2x-1\nHHH\n121", "line 1: \"3x2x-1\" is not a size"),
        ("HH\n11\nand then\nHH\n22", "there is a board at line 1 and another at line 4"),
        ("1 mine\nHH\n11\n2 mines", "line 1 gives one mine total and line 4 another"),
        ("3\nHHH\nHHH\n121", "line 1: 3 could be the board's side or its mine total"),
        ("257x1\nH", "a board is from 1x1 to 256x256 cells, not 257x1"),
        ("\u{1}\u{2}\0\0\0", "it is neither text nor"),
    ] {
        assert!(read(text).starts_with(message), "{text:?} gave {}", read(text));
    }
}

#[test]
fn limits_hold_from_both_sides() {
    let grid = |width: usize, height: usize| ("H".repeat(width) + "\n").repeat(height);
    assert!(read(grid(256, 256)).starts_with("256x256/"));
    assert!(read(grid(257, 2)).ends_with("not 257x2"));
    assert!(read(grid(2, 257)).ends_with("not 2x257"));
    assert!(read(grid(1, 500_000)).ends_with("not 1x500000"));
    let padded = |length: usize| format!("H1{}", "\n".repeat(length - 2));
    assert_eq!(read(padded(MAX_TEXT_BYTES)), "2x1/H1");
    assert_eq!(read(padded(MAX_TEXT_BYTES + 1)), "the text is over the limit of 2 MiB");
}

#[test]
#[ignore = "needs the shared folder"]
fn shared_positions_of_another_solver() {
    let folder = std::path::Path::new(&std::env::var_os("MINEFINDER_SHARED").unwrap()).join("data/positions");
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let texts: Vec<_> = files.filter(|path| path.extension().unwrap() == "txt").map(std::fs::read_to_string).collect();
    assert!(!texts.is_empty());
    for text in texts.into_iter().map(Result::unwrap) {
        let clean = read(text.replace('.', "H").replace(' ', "0"));
        for (habit, apply) in HABITS {
            assert_eq!(read(apply(&text)), clean, "{habit}");
        }
        assert_eq!(read(each_line(&text, |line| line.trim_end().to_owned())), clean);
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn shared_typed_positions() {
    let folder = std::path::Path::new(&std::env::var_os("MINEFINDER_SHARED").unwrap()).join("data/typed");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 10);
    for case in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let text = std::fs::read_to_string(folder.join(case[0])).unwrap();
        for (habit, apply) in &HABITS[..6] {
            let position = parse_position(&apply(&text), &Options::default()).expect(case[0]).position;
            let rows = position.rows().collect::<Vec<_>>().join("/");
            assert_eq!((rows.as_str(), position.mines()), (case[1], case[2].parse().ok()), "{}, {habit}", case[0]);
        }
    }
}

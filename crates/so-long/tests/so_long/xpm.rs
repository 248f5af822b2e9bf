//! XPM files as students' tools write them.

use so_long::xpm::{Error, decode};

const PLAIN: &str =
    "/* XPM */\nstatic char *t[] = {\n\"2 2 2 1\",\n\"  c None\",\n\". c #FF0000\",\n\". \",\n\" .\"\n};\n";
const RED: [u8; 4] = [255, 0, 0, 255];
const CLEAR: [u8; 4] = [0; 4];

#[test]
fn whatever_stands_around_the_strings_gives_the_same_picture() {
    let expected = [RED, CLEAR, CLEAR, RED].concat();
    for text in [
        PLAIN.to_owned(),
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', ""),
        PLAIN.replace("/* XPM */\n", ""),
        PLAIN.replace("*t[]", "*1-my tile(é).png[]"),
        PLAIN.replace("{\n", "{\n/* a \"quoted\" word */ // and \"another\n"),
        PLAIN.replace(",\n", "\n").replace("};", ""),
        PLAIN.replace("2 2 2 1", " 2\t2 2 1 0 0 XPMEXT "),
        PLAIN.replace('.', "\\"),
        PLAIN.replace("\". \"", "\".\"").replace("\" .\"", "\"?.. \""),
        format!("\u{feff}{PLAIN}"),
        r#""2 2 2 3" "/*  c none" "//é c red" "//é/* " "/* //é""#.replace('é', "x"),
    ] {
        let picture = decode(text.as_bytes()).unwrap_or_else(|error| panic!("{error}: {text}"));
        assert_eq!((picture.width, picture.height, &picture.rgba), (2, 2, &expected), "{text}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{PLAIN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(decode(&utf16).unwrap().rgba, expected);
}

#[test]
fn colours_are_read_in_every_notation() {
    for (value, colour) in [
        ("c #12aB56", 0x12ab56),
        ("c #1a5", 0x11aa55),
        ("c #1200ab005600", 0x12ab56),
        ("c #FF12ab56", 0x12ab56),
        ("c lime", 0x00ff00),
        ("c green", 0x00ff00),
        ("c Light  Sea Green", 0x20b2aa),
        ("c grey50", 0x7f7f7f),
        ("c DarkSlateGray4", 0x528b8b),
        ("c nameless", 0),
        ("g #777777", 0x777777),
        ("m white", 0xffffff),
        ("s edge m black c dark blue g white", 0x00008b_u32),
    ] {
        let picture = decode(format!("\"1 1 1 1\" \"c\t{value}\" \"c\"").as_bytes()).unwrap();
        assert_eq!(picture.rgba, (colour << 8 | 0xff).to_be_bytes(), "{value}");
    }
}

#[test]
fn a_broken_file_is_told_where() {
    for (from, to, error) in [
        ("2 2 2 1", "2 2 2", Error::Header),
        ("2 2 2 1", "2 2 2 0", Error::Header),
        ("2 2 2 1", "4097 2 2 1", Error::Size { width: 4097, height: 2 }),
        ("2 2 2 1", "2 2 999999999 1", Error::Colour { number: 3, count: 999_999_999 }),
        ("c #FF0000", "c", Error::Colour { number: 2, count: 2 }),
        ("2 2 2 1", "2 3 2 1", Error::Rows { found: 2, height: 3 }),
    ] {
        assert_eq!(decode(PLAIN.replace(from, to).as_bytes()), Err(error));
    }
}

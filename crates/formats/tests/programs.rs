//! The links, files and IDs of other programs.

use minefinder_board::{Cell, Layout, Level, Rng, Rules, Size};
use minefinder_formats::{FormatError, Options, parse_board, parse_game_id, parse_position, read_mbf, write_mbf};

fn position(text: &str) -> String {
    match parse_position(text.as_bytes(), &Options::default()) {
        Ok(parsed) => parsed.position.to_string().trim_end().replace('\n', "/"),
        Err(error) => error.to_string(),
    }
}

#[test]
fn position_links() {
    // 6x2x3, then six hidden cells, one 1, one 2 and four 1s.
    assert_eq!(position("https://example.org/index.html?analysis=agacaaadXlso"), "6x2x3/HHHHHH/121111");
    // A flag and an unflagged mine were taken off the numbers; the last flag was not.
    assert_eq!(position("See [this](https://example.org/?x=1&analysis=adacaaac2SOd)."), "3x2x2/FHH/121");
    assert_eq!(position("?analysis=acabaaab9l"), "2x1x1/F1");
    // A run of 81 takes two digits.
    assert_eq!(position("?analysis=ajajaaakZS"), format!("9x9x10{}", "/HHHHHHHHH".repeat(9)));
}

#[test]
fn damaged_links() {
    assert!(position("?analysis=agacaaadXls").ends_with("it ends after 8 of the 12 cells of a 6x2 board"));
    assert!(position("?analysis=aga").ends_with("it ends before its size does"));
    assert!(position(&format!("?analysis=agacaaad{}", "Z".repeat(99))).ends_with("more cells than a 6x2 board"));
    assert!(position("?analysis=99acaaadX").ends_with("not 3843x2"));
    assert!(position("?b=1&m=0").ends_with("a 9x9 board takes 17 digits after m=, not 1"));
}

#[test]
fn board_links() {
    let board = parse_board(b"https://example.org/?b=43&m=g18").unwrap();
    assert_eq!(board.layout.mines().collect::<Vec<_>>(), [Cell::new(0, 0), Cell::new(1, 2), Cell::new(3, 2)]);
    assert_eq!(position("https://example.org/?b=43&m=g18"), "4x3x3/HHHH/HHHH/HHHH");
}

#[test]
fn mbf_bytes() {
    let layout = Layout::new(Size::new(200, 3).unwrap(), [Cell::new(199, 0), Cell::new(1, 2)]).unwrap();
    let bytes = [200, 3, 0, 2, 199, 0, 1, 2];
    assert_eq!(write_mbf(&layout).unwrap(), bytes);
    assert_eq!(parse_board(&bytes).unwrap().layout, layout);
    let error = |bytes: &[u8]| parse_board(bytes).unwrap_err().to_string();
    assert_eq!(error(&bytes[..7]), "the MBF file is damaged: 2 mines take 8 bytes, not 7");
    assert_eq!(error(&[2, 2, 0, 1, 2, 0]), "the cell (2, 0) is off the 2x2 board");
    assert_eq!(error(&[2, 2, 0, 2, 1, 0, 1, 0]), "the mine at (1, 0) is listed twice");
    assert_eq!(parse_board(b"hello"), Err(FormatError::NoBoard));
}

#[test]
fn mbf_holds_sides_up_to_255() {
    let deal =
        |level: &str| Layout::deal(level.parse::<Level>().unwrap(), Rules::Classic, Cell::new(0, 0), &mut Rng::new(1));
    let largest = deal("255x255x65000");
    assert_eq!(read_mbf(&write_mbf(&largest).unwrap()).unwrap(), largest);
    assert_eq!(write_mbf(&deal("256x2x1")).unwrap_err().to_string(), "MBF holds boards up to 255x255, not 256x2");
}

#[test]
fn masked_game_ids_match_their_plain_form() {
    for (masked, plain, mines) in [
        ("mb071b49fbd1cb6a0d5868", "004000007c00010022080", 10),
        ("me0691ca8a278f3c371688", "u079ab43e8381604a83d58", 35),
    ] {
        let board = parse_game_id(&format!("9x9:{masked}")).unwrap();
        assert_eq!(board, parse_game_id(&format!("9n{mines}:{plain}")).unwrap());
        assert_eq!(board.layout.level().mines(), mines);
    }
}

#[test]
fn a_game_id_starts_with_its_first_cell_open() {
    let board = parse_board(b"https://example.org/mines.html#4x2n1:3,0,80\n").unwrap();
    assert_eq!(board.start, Some(Cell::new(3, 0)));
    assert_eq!(position("4x2:3,0,80"), "4x2x1/H100/H100");
}

#[test]
fn unusable_game_ids() {
    assert_eq!(parse_board(b"9x9n10#12345"), Err(FormatError::Seed));
    assert_eq!(parse_board(b"9x9:r10,u,0123"), Err(FormatError::Seed));
    for (id, ending) in [
        ("4x2:0,0,80", "its first cell, (0, 0), is a mine"),
        ("4x2:4,0,80", "its first cell is not on a 4x2 board"),
        ("4x2:3,0,800", "a 4x2 board takes 2 hex digits, not 3"),
        ("4x2:3,0,8z", "'z' is not a hex digit"),
        ("999x2:0", "not 999x2"),
    ] {
        assert!(parse_game_id(id).unwrap_err().to_string().ends_with(ending), "{id}");
    }
}

#[test]
fn an_id_that_mines_generated_has_its_total_and_opens_an_area() {
    // Each half of its bitmap is longer than one hash.
    let id = "30x16:7,3,m6593c60056b4e94f833b6d3e3b10751478b693622183a18edcc409137c4aec79c2089038803a728c73323160784\
              66eca20529afca00c59dbe6680616";
    let board = parse_game_id(id).unwrap();
    assert_eq!((board.layout.level(), board.layout.number(Cell::new(7, 3))), (Level::EXPERT, 0));
}

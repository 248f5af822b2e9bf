use std::path::Path;
use std::time::Duration;

use crossterm::event::{KeyCode, MouseButton, MouseEventKind};
use minefinder_board::{Size, Status, Tile};
use ratatui::style::Color;
use tempfile::TempDir;

use super::*;
use crate::board_view::Mark;
use crate::screen::{Input, Program};
use crate::testing::{PLAIN, RICH, Rig, assert_snapshot};

const SECOND: Duration = Duration::from_secs(1);

fn seeded(level: &str, seed: u64) -> Options {
    Options { level: Some(level.parse().unwrap()), rules: Some(Rules::Modern), seed: Some(seed), ..Options::default() }
}

fn open_in(folder: &TempDir, options: Options) -> Rig<App> {
    Rig::new(App::new(options, PLAIN, Store::at(folder.path()), Instant::now()), 80, 24)
}

fn open(options: Options) -> (Rig<App>, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (open_in(&folder, options), folder)
}

/// A 5x3 board, open but for the cells round two mines at the top left.
fn small() -> (Rig<App>, TempDir) {
    let layout = Layout::new(Size::new(5, 3).unwrap(), [Cell::new(1, 0), Cell::new(0, 2)]).unwrap();
    open(Options { board: Some((layout, Some(Cell::new(4, 1)))), ..Options::default() })
}

impl Rig<App> {
    fn tile(&self, x: u16, y: u16) -> Tile {
        self.program.round.position()[Cell::new(x, y)]
    }

    fn go_to(&mut self, cell: Cell) -> &mut Self {
        let from = self.program.cursor;
        let steps = |key: &str, to: u16, from: u16| key.repeat(to.saturating_sub(from).into());
        let keys = [("l", cell.x, from.x), ("h", from.x, cell.x), ("j", cell.y, from.y), ("k", from.y, cell.y)];
        self.keys(&keys.map(|(key, to, from)| steps(key, to, from)).concat())
    }

    fn place_of(&self, x: u16, y: u16) -> (u16, u16) {
        let shows = |place: &ratatui::layout::Position| {
            self.program.viewport.cell_at(place.x, place.y) == Some(Cell::new(x, y))
        };
        self.buffer.area.positions().find(shows).unwrap().into()
    }

    fn layout(&self) -> Layout {
        self.program.round.game().layout().unwrap().clone()
    }

    /// Opens every safe cell, taking a second for each.
    fn win(&mut self) -> &mut Self {
        let layout = self.layout();
        for cell in layout.size().cells().filter(|&cell| !layout.is_mine(cell)) {
            if self.tile(cell.x, cell.y).is_closed() {
                self.pass(SECOND).go_to(cell).keys(" ");
            }
        }
        self
    }

    fn lose(&mut self) -> &mut Self {
        let mine = self.layout().mines().find(|mine| self.tile(mine.x, mine.y) != Tile::Flag).unwrap();
        self.go_to(mine).keys(" ")
    }

    fn played_and_won(&mut self) -> (u64, u64) {
        let records = self.program.keeper.records();
        records.levels.iter().fold((0, 0), |(played, won), each| (played + each.played, won + each.won))
    }

    fn quit(self) -> Vec<String> {
        self.program.close(self.now)
    }
}

#[test]
fn screens() {
    let (mut rig, _folder) = open(seeded("beginner", 5));
    assert_snapshot("new", &rig.text());
    assert_snapshot("hint", &rig.keys(" ").pass(3 * SECOND).keys("i").wait_for("A is ").text());
    assert_snapshot("odds", &rig.keys("\u{1b}o").wait_for("Odds of").text());
    assert_snapshot("lost", &rig.keys("o").go_to(Cell::new(0, 0)).keys("f").lose().wait_for("yours").text());
    assert_snapshot("help", &rig.keys("?").text());
    assert_snapshot("levels", &rig.keys("?v").text());
    assert_snapshot("won", &rig.keys("b ").win().text());
    let ended = rig.program.keeper.records().levels[0].best[0].date();
    assert_snapshot("best-times", &rig.keys("b").text().replace(&ended, "YYYY-MM-DD"));
    rig.program.theme = RICH;
    assert_snapshot("small-terminal", &rig.keys("b3 ").resize(20, 10).text());
}

#[test]
fn every_screen_survives_every_size() {
    for level in ["1x1x0", "beginner", "256x256x9000"] {
        let (mut rig, _folder) = open(seeded(level, 1));
        for keys in ["", " ", "o", "?", "?b", "bv", "9x\n", "\u{1b}p", "p"] {
            rig.keys(keys).draw_at_every_size();
        }
        rig.keys("i").wait_for(if level == "1x1x0" { "won" } else { ": the " }).draw_at_every_size();
    }
}

#[test]
fn ascii_is_ascii_and_no_colour_has_none() {
    let (mut rig, _folder) = open(seeded("60x40x500", 2));
    rig.keys(" \tfo").wait_for("of a mine");
    for _ in 0..2 {
        assert!(rig.text().is_ascii());
        assert!(rig.buffer.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
        rig.lose().wait_for("yours");
    }
}

#[test]
fn three_sets_of_keys_move_and_stop_at_the_edge() {
    let (mut rig, _folder) = open(seeded("beginner", 1));
    assert_eq!(rig.keys("hhkj").program.cursor, Cell::new(2, 4));
    assert_eq!(rig.keys("dwwasd").program.cursor, Cell::new(3, 3));
    assert_eq!(rig.input(Input::Key(KeyCode::Down)).input(Input::Leap(KeyCode::Left)).program.cursor, Cell::new(0, 4));
    assert_eq!(rig.keys("JJl").input(Input::Key(KeyCode::End)).program.cursor, Cell::new(8, 8));
}

#[test]
fn flags_question_marks_and_chords() {
    let (mut rig, folder) = small();
    rig.go_to(Cell::new(1, 0));
    assert_eq!(
        ["f", " ", "f", "mf", "f", "f", "f"].map(|keys| rig.keys(keys).tile(1, 0).symbol()),
        ['F', 'F', 'H', 'F', '?', 'H', 'F']
    );
    assert_eq!(rig.go_to(Cell::new(2, 1)).keys("c").tile(1, 1), Tile::Open(2));
    assert_eq!(open_in(&folder, seeded("beginner", 1)).keys("ff").tile(4, 4), Tile::Question);
}

#[test]
fn the_mouse_opens_flags_and_chords() {
    for chord in [&[MouseButton::Left][..], &[MouseButton::Middle], &[MouseButton::Left, MouseButton::Right]] {
        let (mut rig, _folder) = small();
        let (mine, number) = (rig.place_of(1, 0), rig.place_of(2, 1));
        rig.mouse(MouseEventKind::Down(MouseButton::Left), mine).mouse(MouseEventKind::Up(MouseButton::Left), (0, 0));
        assert_eq!(rig.tile(1, 0), Tile::Hidden);
        assert_eq!(rig.click(MouseButton::Right, (mine.0 + 1, mine.1)).tile(1, 0), Tile::Flag);
        let presses = chord.iter().map(|&button| MouseEventKind::Down(button));
        presses
            .chain(chord.iter().map(|&button| MouseEventKind::Up(button)))
            .for_each(|kind| _ = rig.mouse(kind, number));
        assert_eq!(rig.tile(1, 1), Tile::Open(2));
        assert_eq!(rig.click(MouseButton::Left, rig.place_of(0, 2)).program.round.game().status(), Status::Lost);
        assert_eq!(rig.click_on("X(").program.round.game().status(), Status::Playing);
        assert!(rig.click_on("quit").program.finished());
    }
}

#[test]
fn a_large_board_scrolls_by_keys_and_wheel() {
    let (mut rig, _folder) = open(seeded("256x256x9000", 1));
    for corner in [Cell::new(0, 0), Cell::new(255, 255)] {
        let place = rig.go_to(corner).place_of(corner.x, corner.y);
        assert_eq!(rig.find(".<"), place);
        assert!(rig.text().contains(&corner.to_string()));
    }
    (0..20).for_each(|_| _ = rig.mouse(MouseEventKind::ScrollUp, (40, 10)));
    assert_eq!(rig.click(MouseButton::Right, rig.place_of(250, 190)).tile(250, 190), Tile::Flag);
}

#[test]
fn scrolling_over_closed_cells_redraws_next_to_nothing() {
    let (mut rig, _folder) = open(seeded("256x256x9000", 1));
    rig.program.theme = RICH;
    let (before, corner) = (rig.keys(&"l".repeat(40)).buffer.clone(), rig.program.viewport.cell_at(40, 10));
    assert!(before.diff(&rig.keys("l").buffer).len() < 10);
    assert_ne!(rig.program.viewport.cell_at(40, 10), corner);
}

#[test]
fn the_clock_runs_from_the_first_click_except_in_a_pause() {
    let (mut rig, _folder) = open(seeded("expert", 1));
    assert_eq!(rig.program.update(rig.now), None);
    assert!(rig.pass(9 * SECOND).keys(" ").pass(7 * SECOND).text().contains(" 007 "));
    let paused = rig.keys("p").pass(60 * SECOND).text();
    assert!(paused.contains("Paused") && !paused.contains(". ."));
    assert_eq!(rig.program.update(rig.now), None);
    assert!(rig.keys("p").pass(SECOND).text().contains(" 008 "));
    assert!(rig.lose().pass(5 * SECOND).text().contains(" 008 "));
}

#[test]
fn losing_the_focus_pauses_and_the_click_that_brings_it_back_opens_nothing() {
    let (mut rig, _folder) = open(seeded("expert", 1));
    rig.program.lose_focus(rig.now);
    let (before, corner) = (rig.keys(" ").pass(7 * SECOND).program.round.position().clone(), rig.place_of(0, 0));
    rig.program.lose_focus(rig.now);
    assert!(rig.pass(60 * SECOND).text().contains("Paused"));
    assert!(rig.click(MouseButton::Left, corner).text().contains(" 007 "));
    assert_eq!(rig.program.round.position(), &before);
}

#[test]
fn a_number_flags_its_neighbours_only_if_they_must_all_be_mines() {
    let (mut rig, _folder) = small();
    assert_eq!(rig.go_to(Cell::new(1, 1)).keys("f").program.round.position().count(Tile::Flag), 0);
    assert_eq!(rig.go_to(Cell::new(2, 0)).keys("ff").tile(1, 0), Tile::Flag);
    assert_eq!(rig.program.round.clicks, 1);
}

#[test]
fn a_finished_game_is_reviewed_and_exported() {
    let (mut rig, folder) = open(seeded("beginner", 5));
    let exported = |extension: &str| {
        let files = std::fs::read_dir(folder.path().join("exports")).unwrap().map(|entry| entry.unwrap().path());
        std::fs::read(files.filter(|path| path.extension().unwrap() == extension).max().unwrap()).unwrap()
    };
    assert!(rig.keys(" g").text().contains("once it is over"));
    assert!(rig.keys("e").text().contains("The position is in"));
    assert_eq!(exported("txt"), rig.program.round.position().to_string().as_bytes());

    assert!(rig.pass(SECOND).lose().text().contains("1 guess. Seed 5, first click (4, 4)."));
    assert!(rig.keys("g").wait_for("1 needless guess").keys("1").text().contains("It hit a mine."));
    assert!(rig.keys("qe").text().contains("The replay is in") && !rig.program.finished());
    assert_eq!(minefinder_review::Replay::read(&exported("evf"), "-").ok(), rig.program.round.replay());
}

#[test]
fn efficient_hints_alone_win_in_fewer_clicks_than_the_3bv() {
    let (mut rig, _folder) = open(Options { no_guess: true, ..seeded("expert", 2) });
    rig.keys(" ");
    while !rig.program.round.is_over() {
        rig.keys("y").wait_for("For the fewest clicks");
        let is_mine = rig.program.assistant.marks[&rig.program.cursor] == Mark::Mined;
        rig.keys(if is_mine { "f" } else { " " });
    }
    assert!(rig.program.round.score(0).unwrap().efficiency() > 100.0);
}

#[test]
fn only_unaided_games_on_new_boards_count() {
    let (mut rig, _folder) = open(seeded("beginner", 5));
    assert!(rig.keys(" ").win().text().contains("best time!"));
    assert!(rig.keys("r ").win().text().contains("known board"));
    for (help, answer) in [("i", ": the "), ("o", "of a mine"), ("x", "opened a safe cell")] {
        assert!(rig.keys("n ").keys(help).wait_for(answer).win().text().contains("Assisted"), "{help}");
    }
    assert_eq!(rig.played_and_won(), (1, 1));
    assert!(rig.keys("n ").lose().keys("u").win().text().contains("Assisted"));
    assert_eq!(rig.played_and_won(), (2, 1));
}

#[test]
fn a_long_game_is_given_up_only_on_the_second_press() {
    let (mut rig, _folder) = open(seeded("expert", 1));
    assert!(rig.keys(" ").pass(60 * SECOND).keys("nhn").program.round.is_underway());
    assert!(!rig.keys("n").program.round.is_underway());
    assert_eq!(rig.played_and_won(), (1, 0));
}

#[test]
fn the_solver_finishes_a_no_guess_board_despite_a_wrong_flag() {
    let (mut rig, _folder) = open(Options { no_guess: true, ..seeded("expert", 4) });
    let layout = rig.keys(" ").layout();
    let safe = layout.size().cells().find(|&cell| !layout.is_mine(cell) && rig.tile(cell.x, cell.y).is_closed());
    rig.go_to(safe.unwrap()).keys("fz");
    while !rig.program.round.is_over() {
        rig.pass(SECOND);
    }
    assert!(rig.text().contains("You won"));
}

#[test]
fn hints_alone_win_a_no_guess_board_without_a_flag() {
    let (mut rig, _folder) = open(Options { no_guess: true, ..seeded("intermediate", 2) });
    rig.keys(" ");
    for _ in 0..2000 {
        rig.keys("i");
        while rig.program.assistant.is_thinking() {
            rig.pass(Duration::ZERO);
        }
        if rig.program.assistant.marks.get(&rig.program.cursor) == Some(&Mark::Safe)
            && rig.keys(" ").program.round.is_over()
        {
            break;
        }
    }
    assert!(rig.text().contains("You won"), "{}", rig.text());
}

#[test]
fn an_impossible_no_guess_board_is_refused() {
    let (mut rig, _folder) = open(Options { no_guess: true, ..seeded("9x9x75", 1) });
    assert!(rig.go_to(Cell::new(4, 4)).keys(" ").text().contains("No board was dealt"));
    assert!(rig.program.round.game().layout().is_none());
    assert!(rig.keys("v9x9x79\n").text().contains("Not possible"));
}

#[test]
fn a_custom_level_is_typed_and_remembered() {
    let (mut rig, folder) = open(Options::default());
    assert!(rig.keys("v20x12x45 \n").text().contains("20x12x45, no-guess"));
    assert!(open_in(&folder, Options::default()).text().contains("20x12x45, no-guess"));
}

#[test]
fn an_unfinished_game_is_resumed_exactly_and_once() {
    let (mut rig, folder) = open(seeded("expert", 3));
    // The flag holds back part of the opening, and is then lifted.
    rig.keys("lfh lfm\tff\tf").pass(42 * SECOND);
    let (position, cursor, layout) = (rig.program.round.position().clone(), rig.program.cursor, rig.layout());
    assert!(rig.quit()[0].contains("saved"));

    let others = [seeded("expert", 4), seeded("beginner", 3), Options { fresh: true, ..Options::default() }];
    for options in others.into_iter().chain([Options { no_guess: true, ..Options::default() }]) {
        assert!(!open_in(&folder, options).text().contains("Resumed"));
    }
    let mut rig = open_in(&folder, Options::default());
    assert_eq!((rig.program.round.position(), rig.program.cursor, rig.layout()), (&position, cursor, layout));
    assert!(rig.pass(SECOND).text().contains(" 043 "));
    assert!(!open_in(&folder, Options::default()).text().contains("Resumed"));
    rig.lose();
    rig.quit();
    assert!(!open_in(&folder, Options::default()).text().contains("Resumed"));
}

/// The samples were written by the first release, and must never be changed.
#[test]
fn the_files_of_version_1_still_open() {
    let (samples, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/1"), tempfile::tempdir().unwrap());
    std::fs::create_dir(folder.path().join("unfinished")).unwrap();
    for name in ["settings.json", "records.json", "unfinished/1.json"] {
        std::fs::copy(samples.join(name), folder.path().join(name)).unwrap();
    }
    let mut rig = open_in(&folder, Options::default());
    assert_snapshot("version-1-game", &rig.text());
    assert_snapshot("version-1-records", &rig.keys("b").text());
    assert!(rig.keys("b").win().text().contains("You won"));
    let mut fresh = open_in(&folder, Options::default());
    assert!(fresh.text().contains("12x8x14, no-guess"));
    assert_eq!(fresh.keys("ff").tile(6, 4), Tile::Question);
}

#[test]
fn a_save_that_does_not_fit_its_mines_is_set_aside() {
    for (from, to) in
        [("\"rows\":[\"H", "\"rows\":[\"8"), ("\"cursor\":[", "\"cursor\":[9"), ("30x16x99", "9x9x10"), ("}", "")]
    {
        let (mut rig, folder) = open(seeded("expert", 3));
        rig.keys(" ");
        rig.quit();
        let files = std::fs::read_dir(folder.path().join("unfinished")).unwrap().map(|entry| entry.unwrap().path());
        let path = files.filter(|path| path.extension().unwrap() == "json").last().unwrap();
        let damaged = std::fs::read_to_string(&path).unwrap().replace(from, to);
        std::fs::write(&path, &damaged).unwrap();
        let rig = open_in(&folder, Options::default());
        assert!(rig.text().contains("damaged") && !rig.program.round.is_underway(), "{to}");
        assert_eq!(std::fs::read_to_string(path.with_extension("damaged-1")).unwrap(), damaged);
    }
}

#[test]
fn plays_on_when_nothing_can_be_stored() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut rig = Rig::new(App::new(seeded("beginner", 5), PLAIN, Store::at(file.path()), Instant::now()), 80, 24);
    let screen = rig.keys(" ").win().text();
    assert!(screen.contains("You won") && screen.contains("Nothing can be saved"), "{screen}");
    rig.keys("n ");
    let told = rig.quit();
    assert!(told.len() == 2 && told.iter().all(|line| line.starts_with("Nothing can be saved")), "{told:?}");
}

#[test]
fn random_input_never_panics() {
    let mut rng = minefinder_board::Rng::new(1);
    let keys: Vec<char> = "hjklHJKL    ffcmiooxzunr123vpb?\t\n\u{1b}9".chars().collect();
    let buttons = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];
    let (mut rig, _folder) = open(seeded("7x5x6", 1));
    for _ in 0..3000 {
        let place = (rng.below(40) as u16, rng.below(20) as u16);
        match rng.below(12) {
            0 => rig.resize(place.0 + 1, place.1 + 1),
            1 => rig.click(buttons[rng.below(3)], place),
            2 => rig.mouse(MouseEventKind::ScrollDown, place).pass(SECOND / 10),
            _ => rig.keys(&keys[rng.below(keys.len())].to_string()),
        };
        assert!(rig.program.round.position().size().contains(rig.program.cursor));
    }
}

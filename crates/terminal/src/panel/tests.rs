use std::collections::HashSet;

use minefinder_board::Cell;

use super::*;
use crate::testing::{PLAIN, Rig, assert_snapshot};

/// Wins a game, loses one, guesses in a third, and waits to be stopped.
struct Scripted;

impl Player for Scripted {
    fn find_window(&self) -> Result<String, String> {
        Ok("지뢰 찾기\u{1b}[2J".to_owned())
    }

    fn play(&self, level: Option<Level>, stop: &AtomicBool, feed: &Feed) -> Result<(), String> {
        if level == Some(Level::EXPERT) {
            return Err("this game has no expert level".to_owned());
        }
        feed.found("WineMine");
        feed.finished(Outcome::Won, Duration::from_millis(250));
        feed.finished(Outcome::Lost, Duration::from_millis(120));
        feed.finished(Outcome::Abandoned, Duration::from_millis(900));
        feed.started("9x4x4\nHHHHHHHHH\n11111HHHH\n00001HHHH\n00001HHHH".parse().unwrap());
        feed.decided(Cell::new(7, 2), &[Cell::new(1, 0)], Some(0.125));
        while !stop.load(Ordering::SeqCst) {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }
}

fn rig() -> Rig<Panel> {
    let mut rig = Rig::new(Panel::new(Some(Arc::new(Scripted)), None, PLAIN), 80, 18);
    rig.wait_for(r"\u{1b}[2J");
    rig
}

#[test]
fn starts_shows_and_stops() {
    let mut rig = rig();
    assert_snapshot("panel-stopped", &rig.text());
    assert_snapshot("panel-playing", &rig.click_on("Start").wait_for("Guessing").pass(ROLL).text());
    rig.draw_at_every_size();
    rig.keys("2").wait_for("Stop the bot before").click_on("Stop ]").wait_for("Stopped.");
    rig.click_on("expert").keys("\n").wait_for("Stopped: this game has no expert level");
    assert!(rig.text().contains("No board seen yet"), "the bot might take the last board for its game");
}

#[test]
fn the_die_rolls_after_a_guess_and_comes_to_rest() {
    let mut rig = rig();
    let looks = |rig: &mut Rig<Panel>| (0..20).map(|_| rig.pass(FRAME).text()).collect::<HashSet<_>>().len();
    assert_eq!(looks(&mut rig), 1);
    rig.program.feed.decided(Cell::new(0, 0), &[], Some(0.5));
    assert!(looks(&mut rig) > 3);
    assert_eq!(looks(&mut rig), 1);
    rig.program.feed.decided(Cell::new(0, 0), &[], None);
    assert_eq!(looks(&mut rig), 1);
}

#[test]
fn the_log_is_bounded_and_scrolls() {
    let mut rig = rig();
    (0..1000).for_each(|line| rig.program.feed.log(&format!("line {line}")));
    assert!(rig.pass(FRAME).text().contains("line 999"));
    assert!(rig.keys(&"k".repeat(300)).text().contains(&format!("line {}", 1000 - feed::LOG_LINES)));
    assert_eq!(rig.program.notes.log.len(), feed::LOG_LINES);
}

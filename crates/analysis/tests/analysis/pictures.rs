//! From a picture's bytes to the report.

use minefinder_analysis::{Loss, Options, Report, Subject, analyze};
use minefinder_board::{Cell, Game, Level, Move, Rules, Status};
use minefinder_paint::Scene;
use minefinder_pixels::Image;

#[test]
fn a_picture_of_a_lost_game_gets_the_verdict_of_the_game_itself() {
    for seed in 0..3 {
        let mut game = Game::new(Level::INTERMEDIATE, Rules::Modern, seed);
        game.play(Move::Open(Cell::new(8, 8)));
        let (before, mine) = (game.position().clone(), game.layout().unwrap().mines().nth(7).unwrap());
        game.play(Move::Open(mine));
        let mut frame = Image::default();
        Scene::new(game.level().size(), 2).draw(&mut frame, &game, 7, None);

        let subject = Subject::from_bytes(&minefinder_picture::encode_png(&frame).unwrap()).unwrap();
        let report = analyze(&subject, &Options::default()).unwrap().report().unwrap();
        let (expected, seen) = (Loss::judge(&before, mine).unwrap(), report.before_loss.as_ref().unwrap());
        assert_eq!((report.status, report.loss), (Status::Lost, Some(expected.verdict)));
        assert_eq!((seen.exploded, &seen.safe), (Some(mine), &expected.before.safe));
        let copy: Report = serde_json::from_str(&serde_json::to_string(&report).unwrap()).unwrap();
        assert_eq!((copy.rows, copy.proofs), (report.rows, report.proofs));
    }
}

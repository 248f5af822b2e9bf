use minefinder_board::{Game, Level, Position};
use minefinder_paint::Scene;
use minefinder_pixels::Image;
use minefinder_scenes::verdict::Verdict;
use minefinder_scenes::{Dice, course};
use minefinder_vision::read;

/// Our own game's window, which the networks never saw.
pub fn classic(game: &Game, scale: i32) -> Image {
    let mut image = Image::default();
    Scene::new(game.level().size(), scale).draw(&mut image, game, 57, None);
    image
}

/// A game about half way through.
pub fn played(level: Level, seed: u64) -> Game {
    let mut games = course(level, &mut Dice::new(seed));
    games.swap_remove(games.len() / 2)
}

pub fn verdict(image: &Image, truth: &Position) -> Verdict {
    read(image).map_or(Verdict::NO_BOARD, |reading| Verdict::new(&reading.position, &reading.doubtful, truth))
}

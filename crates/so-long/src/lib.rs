//! Checks the 42 school's so_long maps, proves their shortest routes and plays them.
//!
//! ```
//! use so_long::{Game, Rules, Search, State};
//!
//! let map = so_long::check(b"111111\n1CP0E1\n111111\n", Rules::default()).map.expect("a valid map");
//! let route = Search::new(&map).run();
//! assert_eq!((route.path().as_str(), route.is_optimal()), ("LRRR", true));
//!
//! let mut game = Game::new(map);
//! for &step in &route.steps {
//!     game.step(step);
//! }
//! assert_eq!(game.state(), State::Won);
//! ```

mod check;
mod game;
mod generate;
mod map;
mod patrol;
mod route;
pub mod xpm;

pub use check::{Fault, Kind, MAX_CELLS, Place, Report, check, check_file, check_reader};
pub use game::{Game, State};
pub use generate::{TERRAINS, Terrain, generate};
pub use map::{Cell, Direction, Map, Rules, Tile};
pub use route::{Progress, Route, Search};

//! so_long's maps. A map is either valid or has a fault, and the route of a small valid one must win.
#![no_main]

use std::time::Duration;

use so_long::{Direction, Game, Rules, Search, State, check};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut lenient = Rules::default();
    (lenient.exit_passable, lenient.bonus) = (true, true);
    let [report, other] = [Rules::default(), lenient].map(|rules| check(bytes, rules));
    assert!([&report, &other].iter().all(|report| report.map.is_some() == report.errors.is_empty()));

    let Some(map) = report.map.filter(|map| map.collectibles() <= 12) else { return };
    let path = Search::new(&map).time_limit(Duration::from_millis(20)).run().path();
    let mut game = Game::new(map);
    for letter in path.chars() {
        assert!(game.step(Direction::ALL.into_iter().find(|step| step.letter() == letter).unwrap()));
    }
    assert_eq!(game.state(), State::Won);
});

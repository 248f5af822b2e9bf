//! Routes against brute force, and against lengths known by other means.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use so_long::{Game, Map, Route, Rules, Search, State};

use crate::{brute, rules, valid};
use so_long::{TERRAINS, Terrain, generate};

pub fn assert_wins(map: &Map, route: &Route) {
    let mut game = Game::new(map.without_patrols());
    assert!(route.steps.iter().all(|&step| game.step(step)), "a move is blocked");
    assert_eq!(game.state(), State::Won);
    assert!(route.lower_bound <= route.steps.len());
}

/// Also checks that no report on the way claims more than is true.
fn assert_shortest(text: &str, exit_passable: bool, shortest: usize) {
    let map = valid(text, rules(|rules| rules.exit_passable = exit_passable));
    let route = Search::new(&map)
        .on_progress(|now| assert!((now.lower_bound..=now.moves).contains(&shortest), "{now:?} for\n{text}"))
        .run();
    assert_eq!((route.steps.len(), route.lower_bound), (shortest, shortest), "passable: {exit_passable}\n{text}");
    assert!(brute::wins(text, &route.path(), exit_passable), "{} on\n{text}", route.path());
    assert_wins(&map, &route);
}

fn agree_with_brute_force(seeds: std::ops::Range<u64>, collectibles: std::ops::RangeInclusive<usize>) {
    for seed in seeds {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let size = (random.random_range(5..=17), random.random_range(5..=11));
        let text = generate(TERRAINS[seed as usize % 4], size, random.random_range(collectibles.clone()), seed);
        let exit_passable = random.random();
        assert_shortest(&text, exit_passable, brute::shortest(&text, exit_passable).unwrap());
    }
}

#[test]
fn few_collectibles_agree_with_brute_force() {
    agree_with_brute_force(0..1500, 1..=9);
}

#[test]
fn more_collectibles_agree_with_brute_force() {
    agree_with_brute_force(2000..2120, 11..=14);
}

#[test]
#[ignore = "takes minutes"]
fn many_more_maps_agree_with_brute_force() {
    agree_with_brute_force(10_000..40_000, 1..=10);
    agree_with_brute_force(50_000..53_000, 11..=16);
}

#[test]
fn the_best_way_on_from_the_middle_of_a_route_is_its_rest() {
    for (seed, exit_passable) in (0..16).zip([false, true, true].into_iter().cycle()) {
        let text = generate(TERRAINS[seed as usize % 4], (13, 9), 14, seed);
        let map = valid(&text, rules(|rules| rules.exit_passable = exit_passable));
        let steps = Search::new(&map).run().steps;
        let mut game = Game::new(map);
        for (done, &step) in steps.iter().enumerate() {
            let rest = Search::new(game.map()).run();
            assert_eq!(rest.steps.len(), steps.len() - done, "after {done} moves on\n{text}");
            assert_wins(game.map(), &rest);
            game.step(step);
        }
    }
}

/// A search takes another course on the transposed map, so a faulty bound would show as two different "optima".
#[test]
fn a_map_and_its_transpose_have_the_same_optimum() {
    for seed in 0..16 {
        let text = generate(TERRAINS[seed as usize % 4], (33, 19), 40 + 3 * seed as usize, seed);
        let column = |x: usize| text.lines().map(move |row| &row[x..=x]).chain(["\n"]);
        let shortest = Search::new(&valid(&text, Rules::default())).run().steps.len();
        assert_shortest(&(0..33).flat_map(column).collect::<String>(), false, shortest);
    }
}

/// These lengths were proven by OR-Tools CP-SAT (benches/cp_sat.py).
#[test]
fn middling_maps_agree_with_another_solver() {
    for (terrain, shortest) in TERRAINS.into_iter().zip([406, 493, 762, 464]) {
        assert_shortest(&generate(terrain, (61, 31), 100, 1), false, shortest);
    }
}

#[test]
fn a_full_room_takes_a_move_for_each_cell_and_one_more_if_the_colours_demand_it() {
    for (width, height, spare) in [(9, 7, 0), (10, 7, 0), (10, 8, 1), (30, 20, 1)] {
        let mut cells = vec![b'C'; width * height];
        (cells[0], cells[width * height - 1]) = (b'P', b'E');
        let wall = "1".repeat(width + 2);
        let rows: String = cells.chunks(width).map(|row| format!("1{}1\n", String::from_utf8_lossy(row))).collect();
        assert_shortest(&format!("{wall}\n{rows}{wall}\n"), false, width * height - 1 + spare);
    }
}

#[test]
fn no_time_at_all_still_gives_a_route() {
    for (terrain, exit_passable) in TERRAINS.into_iter().flat_map(|terrain| [(terrain, false), (terrain, true)]) {
        let text = generate(terrain, (201, 101), 5000, 1);
        let map = valid(&text, rules(|rules| rules.exit_passable = exit_passable));
        let route = Search::new(&map).time_limit(Duration::ZERO).run();
        assert!(brute::wins(&text, &route.path(), exit_passable));
        assert!(route.lower_bound > 5000 && !route.is_optimal());
    }
}

#[test]
fn a_search_stopped_at_any_point_gives_a_route_and_a_true_bound() {
    let map = valid(&generate(Terrain::Cave, (41, 25), 90, 3), Rules::default());
    let mut reports = 0;
    let shortest = Search::new(&map).on_progress(|_| reports += 1).run().steps.len();
    assert!(reports > 2);
    for last in 1..reports {
        let (stop, mut seen) = (AtomicBool::new(false), 0);
        let stop_at_last = |_| {
            seen += 1;
            stop.store(seen >= last, Ordering::Relaxed);
        };
        let route = Search::new(&map).stop_on(&stop).on_progress(stop_at_last).run();
        assert_wins(&map, &route);
        assert!((route.lower_bound..=route.steps.len()).contains(&shortest));
    }
}

#[test]
fn a_long_corridor_needs_no_deep_stack() {
    let wall = "1".repeat(200_004);
    let map = valid(&format!("{wall}\n1{}PE1\n{wall}\n", "C0".repeat(100_000)), Rules::default());
    let route = Search::new(&map).run();
    assert_eq!((route.steps.len(), route.is_optimal()), (400_001, true));
}

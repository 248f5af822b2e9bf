//! `cargo bench -p so-long -- [--limit SECONDS] [--write DIR] [MAP.ber | FILTER]...`
//!
//! Times the check and the route search on the given files, or on the generated maps whose names hold a filter.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::Parser;
use so_long::{Rules, Search};

/// Sides and collectibles: sparse, middling and full, from small to large.
const SIZES: [((usize, usize), usize); 11] = [
    ((61, 31), 100),
    ((81, 41), 200),
    ((25, 17), 999),
    ((41, 21), 300),
    ((101, 61), 450),
    ((41, 31), 9999),
    ((141, 101), 1000),
    ((301, 201), 5000),
    ((101, 101), 5000),
    ((100, 10_000), 5000),
    ((3999, 3999), 100),
];

#[derive(Parser)]
struct Args {
    #[arg(long, default_value_t = 10.0)]
    limit: f64,
    /// Maps of each kind and size
    #[arg(long, default_value_t = 1)]
    count: u64,
    #[arg(long, default_value_t = 1)]
    first_seed: u64,
    /// Saves the generated maps here instead of searching them
    #[arg(long)]
    write: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long)]
    bench: bool,
    maps: Vec<String>,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let mut named = Vec::new();
    for path in args.maps.iter().filter(|name| name.ends_with(".ber")) {
        named.push((path.rsplit('/').next().unwrap_or(path).to_owned(), std::fs::read_to_string(path)?));
    }
    for (size, collectibles) in SIZES {
        for terrain in so_long::TERRAINS {
            for seed in args.first_seed..args.first_seed + args.count {
                let name = format!("{terrain:?}-{}x{}-{seed}.ber", size.0, size.1).to_lowercase();
                if args.maps.is_empty() || args.maps.iter().any(|filter| name.contains(filter)) {
                    named.push((name, so_long::generate(terrain, size, collectibles, seed)));
                }
            }
        }
    }

    println!("map\tcollectibles\tmoves\tbound\tgap_percent\tcheck_ms\troute_seconds");
    for (name, text) in named {
        if let Some(folder) = &args.write {
            std::fs::write(folder.join(name), text)?;
            continue;
        }
        let started = Instant::now();
        let map =
            so_long::check(text.as_bytes(), Rules::default()).map.with_context(|| format!("{name} is invalid"))?;
        let checked = started.elapsed();
        let route = Search::new(&map).time_limit(Duration::from_secs_f64(args.limit)).run();
        let seconds = (started.elapsed() - checked).as_secs_f64();
        let (moves, bound) = (route.steps.len(), route.lower_bound);
        let gap = 100.0 * (moves - bound) as f64 / bound as f64;
        let check = 1e3 * checked.as_secs_f64();
        println!("{name}\t{}\t{moves}\t{bound}\t{gap:.2}\t{check:.2}\t{seconds:.4}", map.collectibles());
    }
    Ok(())
}

//! Students' and testers' maps, and lengths proven by OR-Tools CP-SAT, from the folder at `$MINEFINDER_SHARED`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use so_long::{Rules, Search, check_file};

use crate::route::assert_wins;

fn data(name: &str) -> PathBuf {
    let beside_checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    std::env::var_os("MINEFINDER_SHARED").map_or_else(beside_checkout, PathBuf::from).join("data").join(name)
}

/// Each map in a table, with its row by the columns' names.
fn table(name: &str) -> Vec<(PathBuf, HashMap<String, String>)> {
    let path = data(name);
    let text = std::fs::read_to_string(&path).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let names = lines.next().unwrap();
    let rows = lines.map(|line| names.clone().zip(line).collect::<HashMap<_, _>>());
    let maps: Vec<_> = rows.map(|row| (path.with_file_name(&row["map"]), row)).collect();
    assert!(maps.len() > 10);
    maps
}

#[test]
#[ignore = "needs the outside test data"]
fn every_verdict_matches() {
    for (path, row) in table("ber/expected.tsv") {
        let report = check_file(&path, Rules::default());
        assert_eq!(report.errors.first().map_or("none", |fault| fault.kind.name()), row["fault"], "{path:?}");
    }
}

#[test]
#[ignore = "needs the outside test data"]
fn every_valid_map_is_proven_at_its_listed_length() {
    for (path, row) in table("ber/expected.tsv").into_iter().chain(table("routes/shortest.tsv")) {
        let Some(map) = check_file(&path, Rules::default()).map else { continue };
        let route = Search::new(&map).run();
        assert_wins(&map, &route);
        assert!(route.is_optimal());
        assert!(row["shortest"].is_empty() || row["shortest"] == route.steps.len().to_string(), "{path:?}");
    }
}

#[test]
#[ignore = "needs the outside test data"]
fn every_xpm_loads() {
    for name in ["crlf", "grey-key", "hyphen-name", "no-magic"] {
        let picture = so_long::xpm::decode(&std::fs::read(data(&format!("xpm/{name}.xpm"))).unwrap()).unwrap();
        let drawn: String = picture.rgba.chunks(4).map(|pixel| if pixel[3] == 0 { ' ' } else { '.' }).collect();
        assert_eq!((&*drawn, picture.rgba[0]), ("..  ..    ..  ..", 255), "{name}");
    }
}

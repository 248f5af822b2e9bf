use std::path::PathBuf;

use minefinder_board::Position;
use minefinder_solver::Solver;

/// Checks every position of a file that has an answer, and returns how many had.
fn check_file(name: &str) -> usize {
    let folder = PathBuf::from(std::env::var_os("MINEFINDER_SHARED").expect("MINEFINDER_SHARED names the folder"));
    let (mut solver, mut checked) = (Solver::default(), 0);
    for line in std::fs::read_to_string(folder.join("data").join(name)).unwrap().lines() {
        let record: serde_json::Value = serde_json::from_str(line).unwrap();
        let rows: Vec<String> = serde_json::from_value(record["rows"].clone()).unwrap();
        let position = Position::from_rows(&rows, record["mines"].as_u64().map(|mines| mines as usize)).unwrap();
        let analysis = solver.analyze(&position).unwrap();
        let found = analysis.probabilities.rows().concat();
        let sum: f64 = found.iter().flatten().sum();
        assert!((sum / position.mines().unwrap() as f64 - 1.0).abs() < 0.01, "{}: {sum} mines", record["name"]);
        let expected: Option<Vec<Vec<Option<f64>>>> = serde_json::from_value(record["p"].clone()).unwrap();
        let Some(expected) = expected else { continue };
        assert!(analysis.exact, "{}", record["name"]);
        for (found, expected) in found.iter().zip(expected.concat()) {
            assert!((found.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs() < 1e-6, "{}", record["name"]);
        }
        checked += 1;
    }
    checked
}

#[test]
#[ignore = "needs the shared folder"]
fn shared_probabilities_agree_with_three_other_solvers() {
    assert!(check_file("probabilities.jsonl") >= 206);
}

#[test]
#[ignore = "needs the shared folder"]
fn shared_wide_frontiers_are_exact() {
    assert!(check_file("wide-frontiers.jsonl") >= 6);
}

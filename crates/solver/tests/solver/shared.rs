use minefinder_solver::Solver;

use minefinder_testing::records::{self, Record};

/// Checks every position of a file that has an answer, and returns how many had.
fn check_file(file: &str) -> usize {
    let (mut solver, mut checked) = (Solver::default(), 0);
    for Record { name, position, answer } in records::read(file) {
        let analysis = solver.analyze(&position).unwrap();
        let found = analysis.probabilities.rows().concat();
        let sum: f64 = found.iter().flatten().sum();
        assert!((sum / position.mines().unwrap() as f64 - 1.0).abs() < 0.01, "{name}: {sum} mines");
        let Some(answer) = answer else { continue };
        assert!(analysis.exact, "{name}");
        for (found, expected) in found.iter().zip(answer) {
            assert!((found.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs() < 1e-6, "{name}");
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

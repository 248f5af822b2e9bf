//! Help, man pages and completions cover every command.

use assert_cmd::cargo::cargo_bin_cmd;

fn output(args: &[&str]) -> String {
    String::from_utf8(cargo_bin_cmd!("minefinder").args(args).assert().success().get_output().stdout.clone()).unwrap()
}

fn commands() -> Vec<String> {
    let help = output(&["--help"]);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !["", "help"].contains(name)).map(String::from).collect();
    assert!(names.len() >= 8, "{help}");
    names
}

#[test]
fn every_help_has_an_example_of_its_own_command() {
    for command in commands() {
        let help = output(&[&command, "--help"]);
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("minefinder {command}")), "{help}");
    }
}

#[test]
fn every_command_has_a_man_page_and_completes() {
    let folder = tempfile::tempdir().unwrap();
    output(&["manual", folder.path().to_str().unwrap()]);
    let script = output(&["completions", "fish"]);
    for command in commands() {
        assert!(folder.path().join(format!("minefinder-{command}.1")).is_file(), "{command}");
        assert!(script.contains(&format!("-a \"{command}\"")), "{command}");
    }
}

//! The program as scripts and users drive it, short of opening a window.

use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::brute;
use so_long::{Terrain, generate};

const GOOD: &str = "111111\n1CP0E1\n111111\n";
const BEHIND_EXIT: &str = "11111\n1PEC1\n11111\n";

/// A scratch folder in which the program runs, with no display.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_so_long"));
        command.args(args).current_dir(self.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, args: &[&str]) -> (i32, String, String) {
        parts(self.command(args).output().unwrap())
    }
}

/// The exit status, standard output and standard error.
pub fn parts(output: Output) -> (i32, String, String) {
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_bad_map_gives_the_same_error_from_every_command() {
    let folder = Folder::with(&[("a.ber", BEHIND_EXIT)]);
    let expected = "\
Error
a.ber:2:4: error: this collectible cannot be reached: the exit is in the way, and is a wall until every C is taken
    2 | 1PEC1
      |    ^
a.ber: note: the map is valid with --exit-passable, which lets paths cross the exit
";
    for args in [&["a.ber"][..], &["check", "a.ber"], &["route", "a.ber"], &["route", "a.ber", "--json"]] {
        assert_eq!(folder.run(args), (1, String::new(), expected.into()), "{args:?}");
    }
    assert_eq!(folder.run(&["check", "--exit-passable", "a.ber"]).0, 0);
}

#[test]
fn a_wrong_name_or_path_is_explained() {
    let folder = Folder::with(&[(".ber", GOOD), ("a.ber.txt", GOOD)]);
    std::fs::create_dir(folder.path().join("folder.ber")).unwrap();
    let reason = |name: &str| std::fs::read(folder.path().join(name)).unwrap_err().to_string();
    let cases = [(".ber", "wrong name".into()), ("a.ber.txt", "wrong name".into())];
    for (name, expected) in cases.into_iter().chain(["missing.ber", "folder.ber"].map(|name| (name, reason(name)))) {
        let (status, _, error) = folder.run(&["check", name]);
        assert!(status == 1 && error.starts_with("Error\n") && error.contains(&expected), "{error}");
    }
}

#[test]
fn many_maps_get_a_line_each_and_error_comes_first() {
    let folder = Folder::with(&[("a.ber", &format!("\n{GOOD}")), ("b.ber", BEHIND_EXIT)]);
    let (status, out, error) = folder.run(&["check", "a.ber", "b.ber"]);
    assert_eq!((status, &*out), (1, "a.ber: valid, 6x3, 1 collectible\nb.ber: invalid, 1 error\n"));
    assert!(error.starts_with("Error\na.ber:1:1: warning"), "{error}");

    let out = folder.run(&["check", "--json", "a.ber", "b.ber"]).1;
    let lines: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!([&lines[0]["valid"], &lines[1]["valid"], &lines[1]["valid_if_exit_passable"]], [true, false, true]);
    assert_eq!([&lines[1]["errors"][0]["line"], &lines[1]["errors"][0]["column"]], [2, 4]);
}

#[test]
fn a_route_is_printed_drawn_and_saved() {
    let folder = Folder::with(&[("a.ber", GOOD), ("a.png", "an older file")]);
    let drawn = "███████████\n█ C─P───E █\n███████████\nLRRR\n4 moves, optimal\n";
    assert_eq!(folder.run(&["route", "a.ber", "--png", "a.png"]), (0, drawn.into(), String::new()));
    assert_eq!(image::image_dimensions(folder.path().join("a.png")).unwrap(), (6 * 32, 3 * 32));

    let map = std::fs::File::open(folder.path().join("a.ber")).unwrap();
    let out = folder.command(&["route", "-", "--json"]).stdin(map).output().unwrap().stdout;
    let expected = json!({"moves": 4, "lower_bound": 4, "optimal": true, "path": "LRRR"});
    assert_eq!(serde_json::from_slice::<Value>(&out).unwrap(), expected);
}

#[test]
fn the_picture_takes_the_students_textures() {
    let folder = Folder::with(&[("a.ber", GOOD)]);
    let tiles = [("wall", "gray50"), ("floor", "white"), ("coin", "gold"), ("exit", "red"), ("player", "lime")];
    for (name, colour) in tiles {
        std::fs::write(folder.path().join(format!("{name}.xpm")), format!("\"1 1 1 1\" \". c {colour}\" \".\""))
            .unwrap();
    }
    assert_eq!(folder.run(&["route", "a.ber", "--png", "a.png", "--textures", "."]).0, 0);
    let picture = image::open(folder.path().join("a.png")).unwrap().into_rgb8();
    let row = [0, 1, 2, 3, 4].map(|x| picture.get_pixel(32 * x + 1, 33).0);
    assert_eq!(row, [[127; 3], [255, 215, 0], [0, 255, 0], [255; 3], [255, 0, 0]]);
    assert_eq!(folder.run(&["route", "a.ber", "--textures", "."]).0, 2);
}

#[test]
fn the_picture_is_never_written_over_its_map() {
    let folder = Folder::with(&[("a.ber", GOOD)]);
    let (status, _, error) = folder.run(&["route", "a.ber", "--png", "./a.ber"]);
    assert!(status == 1 && error.starts_with("Error\n--png would overwrite"), "{error}");
    assert_eq!(std::fs::read_to_string(folder.path().join("a.ber")).unwrap(), GOOD);
}

#[cfg(unix)]
#[test]
fn a_read_only_picture_is_not_replaced() {
    use std::fs::{self, File, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let folder = Folder::with(&[("a.ber", GOOD), ("a.png", "an older file")]);
    let path = folder.path().join("a.png");
    fs::set_permissions(&path, Permissions::from_mode(0o444)).unwrap();
    // Permissions do not bind root, who writes into the same file.
    let (is_writable, inode) = (File::options().write(true).open(&path).is_ok(), path.metadata().unwrap().ino());
    assert_eq!(folder.run(&["route", "a.ber", "--png", "a.png"]).0 == 0, is_writable);
    assert_eq!(path.metadata().unwrap().ino(), inode);
}

fn assert_unproven_win(map: &str, out: &str) {
    let line: Value = serde_json::from_str(out).unwrap();
    assert!(line["optimal"] == false && line["lower_bound"].as_u64() < line["moves"].as_u64());
    assert!(brute::wins(map, line["path"].as_str().unwrap(), false));
}

#[test]
fn the_time_limit_gives_the_best_so_far() {
    let map = generate(Terrain::Cave, (201, 101), 3000, 1);
    let (status, out, _) = Folder::with(&[("a.ber", &map)]).run(&["route", "a.ber", "--json", "--time-limit", "0.1"]);
    assert_eq!(status, 0);
    assert_unproven_win(&map, &out);
}

#[cfg(unix)]
#[test]
fn an_interrupt_gives_the_best_so_far() {
    use std::io::Read;

    let map = generate(Terrain::Cave, (201, 101), 3000, 1).replacen('0', "X", 1);
    let folder = Folder::with(&[("a.ber", &map)]);
    let mut child = folder.command(&["route", "a.ber", "--json", "--bonus", "--time-limit", "600"]).spawn().unwrap();
    // The note on patrols shows that the search is about to start.
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let (status, out, _) = parts(child.wait_with_output().unwrap());
    assert_eq!(status, 130);
    assert_unproven_win(&map, &out);
}

#[test]
fn wrong_usage_has_status_2_and_every_help_an_example() {
    let folder = Folder::with(&[]);
    for args in [&[][..], &["check"], &["a.ber", "b.ber"], &["route", "a.ber", "--time-limit", "nan"]] {
        let (status, _, error) = folder.run(args);
        assert!(status == 2 && error.starts_with("Error\n"), "{args:?}: {error}");
    }
    for command in [&[][..], &["check"], &["route"], &["test"], &["completions"], &["manual"]] {
        let (status, out, _) = folder.run(&[command, &["--help"]].concat());
        assert!(status == 0 && out.contains("\nExample"), "{out}");
    }
}

#[test]
fn man_pages_and_completions_are_written() {
    let folder = Folder::with(&[]);
    assert!(folder.run(&["completions", "bash"]).1.contains("--exit-passable"));
    assert_eq!(folder.run(&["manual", "man"]).0, 0);
    assert!(std::fs::read_to_string(folder.path().join("man/so_long-route.1")).unwrap().contains("time\\-limit"));
}

#[test]
fn the_maps_that_ship_are_valid() {
    let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps");
    for (folder, flag, least) in [(maps.join("bonus"), &["--bonus"][..], 1), (maps, &[], 5)] {
        let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
        let (status, out, error) =
            parts(Folder::with(&[]).command(&["check"]).args(flag).args(files).output().unwrap());
        assert!(status == 0 && out.lines().count() >= least, "{out}{error}");
    }
}

#[test]
fn missing_and_broken_textures_are_named() {
    let huge = "/* XPM */\nstatic char *t[] = {\n\"60000 60000 1 1\",\n\". c #000000\",\n";
    let folder = Folder::with(&[("a.ber", GOOD), ("wall.xpm", "no picture"), ("floor.xpm", huge)]);
    let (status, _, error) = folder.run(&["a.ber", "--textures", "."]);
    assert_eq!((status, error.matches("broken texture").count(), error.matches("missing texture").count()), (1, 2, 3));
    assert!(["wall.xpm", "floor.xpm", "60000x60000", "player.xpm"].iter().all(|name| error.contains(name)), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn playing_without_a_display_says_so() {
    let (status, _, error) = Folder::with(&[("a.ber", GOOD)]).run(&["a.ber"]);
    assert!(status == 1 && error.starts_with("Error\ncannot open a window: there is no display"), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_or_a_full_disk_gets_a_message() {
    let folder = Folder::with(&[("a.ber", GOOD)]);
    for args in [&["check", "a.ber"][..], &["route", "a.ber"], &["completions", "zsh"], &["--help"]] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        // Another test's child can hold a pipe's far end for a moment, but cannot undo a shutdown.
        let (closed, _) = std::os::unix::net::UnixStream::pair().unwrap();
        closed.shutdown(std::net::Shutdown::Write).unwrap();
        for (sink, reason) in
            [(Stdio::from(full), "No space"), (std::os::fd::OwnedFd::from(closed).into(), "Broken pipe")]
        {
            let (status, _, error) = parts(folder.command(args).stdout(sink).output().unwrap());
            assert!(status == 1 && error.contains("cannot write") && error.contains(reason), "{args:?}: {error}");
        }
    }
    let (status, out, error) = folder.run(&["route", "a.ber", "--png", "missing/a.png"]);
    assert!(status == 1 && out.contains("LRRR") && error.contains("cannot write missing/a.png"), "{error}");
}

#[cfg(unix)]
#[test]
fn control_characters_never_come_out_raw() {
    let name = "a\x1b]0;x\x07\u{9b}\u{202e}.ber";
    let folder = Folder::with(&[(name, "111\x1b]0;x\x07\n1\u{9b}PCE1\n"), ("a.ber", GOOD)]);
    let uses = [
        &["check", name, "a.ber"][..],
        &["check", "--json", name],
        &["route", "a.ber", name],
        &["route", "a.ber", "--png", &format!("{name}/a.png")],
        &["a.ber", "--textures", name],
    ];
    for args in uses {
        // Without colours, escape sequences would be stripped and prove nothing.
        let (_, out, error) = parts(folder.command(args).env("CLICOLOR_FORCE", "1").output().unwrap());
        let all = out + &error;
        assert!(
            all.contains("]0;x") && !all.contains("\x1b]") && !all.contains(['\x07', '\u{9b}', '\u{202e}']),
            "{all:?}"
        );
    }
}

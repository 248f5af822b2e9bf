//! Each limit from both sides under caps on memory and time, and a hostile machine: closed pipes, full disks, no
//! place to write, and file names with control characters.

use std::fs;
use std::io;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

use crate::pty::{Pty, minefinder};

const MINEFINDER: &str = env!("CARGO_BIN_EXE_minefinder");
/// Far less than the inputs that are refused would take.
const SMALL_MB: usize = 64;
const POSITION: &str = "6x2x3/HHHHHH/121111";
const REQUEST: &str = r#"{"mines": 3, "rows": ["HHHHHH", "121111"]}"#;

/// A folder to run shell commands in, where `minefinder` is the program under caps on its memory and CPU time.
struct Cage(TempDir);

impl Cage {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::write(self.0.path().join(name), bytes).unwrap();
        self
    }

    fn command(&self, megabytes: usize, line: &str) -> Command {
        let caps = format!("ulimit -d {}; ulimit -t 30", megabytes * 1024);
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("minefinder() ({caps}; exec \"$0\" \"$@\"); {line}"), MINEFINDER]);
        shell.current_dir(&self.0).env("HOME", self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        shell.stdin(Stdio::null());
        shell
    }

    #[track_caller]
    fn accepts(&self, megabytes: usize, line: &str) -> String {
        let output = self.command(megabytes, line).output().unwrap();
        assert!(output.status.success(), "{line}: {} {}", output.status, errors(&output));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    #[track_caller]
    fn refuses(&self, line: &str, naming: &str) {
        let output = self.command(SMALL_MB, line).output().unwrap();
        let is_clear = matches!(output.status.code(), Some(1 | 2)) && errors(&output).contains(naming);
        assert!(is_clear && output.stdout.is_empty(), "{line}: {} {}", output.status, errors(&output));
    }
}

fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn rows(width: usize, height: usize) -> Vec<String> {
    (0..height).map(|y| if y == 0 { format!("1{}", "H".repeat(width - 1)) } else { "H".repeat(width) }).collect()
}

#[test]
fn a_position_is_at_most_256_cells_a_side() {
    let request = |width, height| serde_json::json!({"mines": 9000, "rows": rows(width, height)}).to_string();
    let cage = Cage::new().with("largest", rows(256, 256).join("\n")).with("request", request(256, 256));
    assert!(cage.accepts(256, "minefinder analyze largest --mines 9000 --json").starts_with(r#"{"exact":true"#));
    assert!(cage.accepts(256, "minefinder engine < request").starts_with(r#"{"open""#));
    cage.refuses("minefinder analyze largest --cut left", "256x256");
    for (width, height) in [(257, 256), (256, 257)] {
        let cage = Cage::new().with("over", rows(width, height).join("\n")).with("request", request(width, height));
        cage.refuses("minefinder analyze over", "256x256");
        assert!(cage.accepts(SMALL_MB, "minefinder engine < request").contains("256x256"));
    }
    cage.refuses("minefinder analyze 99999999x99999999x1/H", "256x256");
}

#[test]
fn a_level_is_at_most_256_cells_a_side_and_has_a_safe_cell() {
    let cage = Cage::new();
    assert!(cage.accepts(SMALL_MB, "minefinder generate --json --level 256x256x65535").contains(r#""width":256"#));
    assert!(cage.accepts(256, "minefinder bench --json --games 1 --threads 1 --level 256x256x99").contains("wins"));
    for command in ["generate", "bench", "play", "bot", "demo"] {
        cage.refuses(&format!("minefinder {command} --level 257x256x10"), "256x256");
        cage.refuses(&format!("minefinder {command} --level 256x257x10"), "256x256");
        cage.refuses(&format!("minefinder {command} --level 256x256x65536"), "at most 65535 mines");
    }
}

/// A black BMP of one bit a pixel, with its pixels or only its header.
fn bmp(width: u32, height: u32, whole: bool) -> Vec<u8> {
    let fields = [0, 0, 62, 40, width, height, 1 << 16 | 1, 0, 0, 0, 0, 2, 0, 0, 0xff_ffff];
    let mut bytes: Vec<u8> = b"BM".iter().copied().chain(fields.into_iter().flat_map(u32::to_le_bytes)).collect();
    bytes.resize(bytes.len() + if whole { (width.div_ceil(32) * 4 * height) as usize } else { 0 }, 0);
    bytes
}

/// A PNG of a few dozen bytes that claims a size.
fn png(width: u32, height: u32) -> Vec<u8> {
    let crc_step = |crc: u32, &byte: &u8| (0..8).fold(crc ^ u32::from(byte), |c, _| (c >> 1) ^ ((c & 1) * 0xedb8_8320));
    let chunk = |body: &[u8]| {
        let (length, crc) = (body.len() as u32 - 4, !body.iter().fold(!0, crc_step));
        [&length.to_be_bytes(), body, &crc.to_be_bytes()].concat()
    };
    let header = [&b"IHDR"[..], &width.to_be_bytes(), &height.to_be_bytes(), &[8, 6, 0, 0, 0]].concat();
    [b"\x89PNG\r\n\x1a\n".to_vec(), chunk(&header), chunk(b"IDAT\x78\x01"), chunk(b"IEND")].concat()
}

#[test]
fn a_picture_has_at_most_64_million_pixels() {
    let cage = Cage::new().with("largest.bmp", bmp(8000, 8000, true));
    let output = cage.command(1024, "minefinder read largest.bmp").output().unwrap();
    assert!(errors(&output).contains("no board found"), "{} {}", output.status, errors(&output));

    let gif = b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\xff\xff\xff\xff\0\x02\x01\x44\0;".to_vec();
    for claim in [bmp(8001, 8000, false), png(8000, 8001), png(1_000_000, 1_000_000), png(1, 2_000_000_000), gif] {
        let cage = Cage::new().with("claim", claim);
        for command in ["read claim", "analyze claim", "read - < claim", "analyze - < claim"] {
            cage.refuses(&format!("minefinder {command}"), "limit of 64 million pixels");
        }
    }
}

#[test]
fn an_endless_input_is_refused() {
    let cage = Cage::new();
    for endless in ["cat /dev/zero", "tr '\\0' H < /dev/zero", "yes HHHH", "yes ''"] {
        cage.refuses(&format!("{endless} | minefinder analyze -"), "limit of 2 MiB");
        cage.refuses(&format!("{endless} | minefinder read -"), "not a PNG");
    }
    cage.refuses("minefinder analyze /dev/zero", "limit of 2 MiB");
    cage.refuses("minefinder play /dev/zero", "limit");
}

#[test]
fn the_engine_outlives_a_line_larger_than_its_memory() {
    let line = format!("{{ head -c 100000000 /dev/zero; echo; echo '{REQUEST}'; }} | minefinder engine");
    let replies = Cage::new().accepts(SMALL_MB, &line);
    let replies: Vec<&str> = replies.lines().collect();
    assert!(
        matches!(replies[..], [first, second] if first.contains("at most") && second.contains("open")),
        "{replies:?}"
    );
}

fn commands_that_print() -> (Cage, Vec<String>) {
    let cage = Cage::new().with("request", REQUEST);
    crate::analyze::pictures::Shot::new(1).save(&cage.0.path().join("shot.png"));
    let commands = [
        &format!("analyze {POSITION}"),
        &format!("analyze {POSITION} --json"),
        "read shot.png",
        "engine < request",
        "--help",
        "generate",
        "generate --mbf -",
        "bench --level beginner --games 5 --threads 1",
        "demo --level beginner --seed 1 --json",
    ];
    (cage, commands.map(|command| format!("minefinder {command}")).into())
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let (cage, commands) = commands_that_print();
    for command in commands {
        let closed = || io::pipe().unwrap().1;
        let output = cage.command(256, &command).stdout(closed()).output().unwrap();
        assert!(output.status.success() && !errors(&output).contains("pipe"), "{command}: {}", errors(&output));
        let status = cage.command(256, &command).stdout(closed()).stderr(closed()).status().unwrap();
        assert!(matches!(status.code(), Some(0 | 1)), "{command} with standard error closed too: {status}");
    }
}

#[test]
fn a_closed_standard_error_loses_no_result() {
    let (cage, _) = commands_that_print();
    for line in ["minefinder generate --seed 1 --count 2", "minefinder read shot.png --mines 1"] {
        let heard = cage.command(256, line).output().unwrap();
        let unheard = cage.command(256, line).stderr(io::pipe().unwrap().1).output().unwrap();
        assert!(!heard.stderr.is_empty(), "{line} has nothing to tell");
        assert_eq!((heard.status, heard.stdout), (unheard.status, unheard.stdout), "{line}");
    }
}

#[test]
fn a_full_disk_is_an_error() {
    let (cage, commands) = commands_that_print();
    let to_file = ["analyze shot.png --png", "read shot.png --debug", "generate --mbf"];
    let to_file = to_file.map(|command| format!("minefinder {command} /dev/full"));
    for line in commands.iter().map(|command| format!("{command} > /dev/full")).chain(to_file) {
        let output = cage.command(256, &line).output().unwrap();
        assert!(output.status.code() == Some(1) && errors(&output).contains("No space"), "{line}: {}", errors(&output));
    }
}

#[test]
fn a_full_disk_keeps_the_last_save() {
    let data = TempDir::new().unwrap();
    let files = || {
        let folders = fs::read_dir(&data).unwrap().flatten().filter_map(|entry| fs::read_dir(entry.path()).ok());
        let saves = folders.flatten().flatten().map(|entry| entry.path());
        let saves = saves.filter(|path| path.extension().is_some_and(|extension| extension == "json"));
        saves.map(|path| fs::read(path).unwrap()).collect::<Vec<_>>()
    };
    let mut first = Pty::start(minefinder("play --level expert --seed 1", data.path()));
    assert_eq!(first.wait_for("99").send(" q").finish(), 0);
    let saved = files();
    assert_eq!(saved.len(), 1);

    // No file may grow, which is a full disk to the program.
    let mut command = minefinder("", data.path());
    let line = "trap '' XFSZ; ulimit -f 0; exec \"$0\" play --level expert";
    *command.get_argv_mut() = ["sh", "-c", line, MINEFINDER].map(Into::into).into();
    let mut second = Pty::start(command);
    second.wait_for("99").send("\x1b[A\x1b[A\x1b[A\x1b[A\x1b[Afq").finish();
    assert!(String::from_utf8_lossy(&second.written).contains("File too large"), "{}", second.text());
    assert_eq!(files(), saved);
}

#[test]
fn a_home_that_cannot_be_written_stops_nothing_and_is_reported() {
    // Permissions do not bind root, but nobody can make a folder in a file.
    let (cage, commands) = commands_that_print();
    let home = cage.0.path().join("request");
    for command in commands {
        cage.accepts(256, &format!("unset XDG_DATA_HOME XDG_CONFIG_HOME; export HOME=$PWD/request; {command}"));
    }
    let mut command = minefinder("play --level expert --seed 1", cage.0.path());
    command.env("MINEFINDER_DATA_DIR", home.join("minefinder"));
    let mut game = Pty::start(command);
    game.wait_for("99").send(" q").finish();
    assert!(String::from_utf8_lossy(&game.written).contains("Not a directory"), "{}", game.text());
}

#[test]
fn control_characters_in_names_never_reach_the_terminal() {
    const NAME: &str = "a\x1b[2J\x07\r\nforged\u{9b}\u{202e}b";
    let cage = Cage::new().with(&format!("{NAME}.txt"), "H9Z\x1b[2J").with("request", REQUEST);
    fs::create_dir(cage.0.path().join("profiles")).unwrap();
    let cage = cage.with(&format!("profiles/{NAME}.toml"), "no profile");
    crate::analyze::pictures::Shot::new(1).save(&cage.0.path().join("shot.png"));
    for command in [
        r#"analyze "$NAME""#,
        r#"analyze "$NAME.txt""#,
        r#"analyze shot.png --png "$NAME/out.png""#,
        r#"analyze shot.png --mines "$NAME""#,
        r#"read "$NAME""#,
        r#"read "$NAME.txt""#,
        r#"read shot.png --debug "$NAME/out.png""#,
        r#"read shot.png "$NAME""#,
        r#"play "$NAME.txt""#,
        r#"generate --mbf "$NAME/out.mbf""#,
        r#"generate --level "$NAME""#,
        r#"bench --merge "$NAME""#,
        r#"manual "request/$NAME""#,
        "windows",
    ] {
        let mut shell = cage.command(256, &format!("minefinder {command}"));
        let output = shell.env("NAME", NAME).env("MINEFINDER_CONFIG_DIR", cage.0.path()).output().unwrap();
        let message = errors(&output);
        let is_raw = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
        assert!(matches!(output.status.code(), Some(1 | 2)) && message.contains("forged"), "{command}: {message:?}");
        assert!(!message.contains(is_raw) && !message.contains("\nforged"), "{command}: {message:?}");
    }
}

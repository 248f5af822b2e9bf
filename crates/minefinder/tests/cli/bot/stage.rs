//! A private X display with a real game on it, for the live tests and the live benchmark.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::Value;
use tempfile::TempDir;

pub const MINEFINDER: &str = env!("CARGO_BIN_EXE_minefinder");
/// Long enough for Wine to make its prefix on a busy machine.
const PATIENCE: Duration = Duration::from_secs(180);

/// A process that ends with this value.
pub struct Running(pub Child);

impl Running {
    pub fn signal(&self, name: &str) {
        Command::new("kill").args([format!("-{name}"), self.0.id().to_string()]).status().unwrap();
    }

    /// Waits for its end; returns its exit status and what it wrote to standard error.
    pub fn finish(&mut self) -> (Option<i32>, String) {
        until("the program ends", || self.0.try_wait().unwrap().is_some());
        let mut errors = String::new();
        self.0.stderr.take().map(|mut pipe| pipe.read_to_string(&mut errors));
        (self.0.wait().unwrap().code(), errors)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            // Unlike KILL, it lets Xvfb and Chromium tidy up.
            self.signal("TERM");
            self.signal("CONT");
            let _ = self.0.wait();
        }
    }
}

#[track_caller]
pub fn until(what: &str, mut happened: impl FnMut() -> bool) {
    let began = Instant::now();
    while !happened() {
        assert!(began.elapsed() < PATIENCE, "timed out waiting until {what}");
        thread::sleep(Duration::from_millis(50));
    }
}

pub fn lines(output: &Output) -> Vec<Value> {
    output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
}

pub struct Stage {
    pub game: Option<Running>,
    /// The game's X window.
    pub window: String,
    name: String,
    manager: Option<Running>,
    pub server: Option<Running>,
    pub display: String,
    home: TempDir,
    /// Wine's prefix takes long to make, so it is kept, and used by one stage at a time.
    wine: Option<(PathBuf, File)>,
}

impl Stage {
    pub fn new(openbox: bool) -> Self {
        Self::with_server(openbox, &["-screen", "0", "1280x900x24"])
    }

    pub fn with_server(openbox: bool, options: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        // With the machine's own X fonts, xbomb's digits would differ from one machine to the next.
        server.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fp", "built-ins"]).args(options);
        let mut server = Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("a display").unwrap();
        let mut stage = Self {
            game: None,
            window: String::new(),
            name: String::new(),
            manager: None,
            server: Some(server),
            display: format!(":{number}"),
            home: TempDir::new().unwrap(),
            wine: None,
        };
        if openbox {
            stage.manager = Some(Running(
                stage.command("openbox").stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("openbox"),
            ));
            until("Openbox is up", || stage.command("xdotool").arg("get_desktop").output().unwrap().status.success());
        }
        stage
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        let home = self.wine.as_ref().map_or(self.home.path(), |(home, _)| home);
        command.env("DISPLAY", &self.display).env("HOME", home).env("MINEFINDER_CONFIG_DIR", self.home.path());
        command.env_remove("WAYLAND_DISPLAY").stdin(Stdio::null());
        command
    }

    fn script(&self, name: &str) -> Command {
        self.command(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scripts/games").join(name))
    }

    /// Starts `game`, with `settings` for scripts/games/launch, and waits until its board is drawn.
    pub fn launch(&mut self, game: &str, level: &str, settings: &[(&str, &str)]) {
        self.start(game, level, settings);
        until(&format!("{game} shows a board"), || {
            assert!(self.game.as_mut().unwrap().0.try_wait().unwrap().is_none(), "{game} did not start");
            let found = self.windows().into_iter().find(|window| window["board"].is_string());
            found.map(|window| self.window = window["id"].to_string()).is_some()
        });
    }

    /// Opens scripts/games/habits.html with these habits, under Openbox.
    pub fn with_page(habits: &str) -> Self {
        let mut stage = Self::new(true);
        stage.start("habits", "beginner", &[("GAME_HABITS", habits), ("GAME_WINDOW", "760x620")]);
        until("the page is drawn", || !stage.page_said("ready").is_empty());
        stage.window = stage.windows()[0]["id"].to_string();
        stage
    }

    /// What that page has told its console, where it begins with one of these words, which bars separate.
    pub fn page_said(&self, words: &str) -> Vec<String> {
        let log = fs::read_to_string(self.home.path().join(".minesweeper-games/habits/log")).unwrap_or_default();
        let sayings = log.lines().filter_map(|line| Some(line.split_once("\"page: ")?.1.split_once("\", source")?.0));
        sayings.filter(|saying| words.split('|').any(|word| saying.starts_with(word))).map(String::from).collect()
    }

    fn start(&mut self, game: &str, level: &str, settings: &[(&str, &str)]) {
        if game == "winemine" && self.wine.is_none() {
            let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine-home");
            fs::create_dir_all(&home).unwrap();
            let lock = File::create(home.join("lock")).unwrap();
            lock.lock().unwrap();
            self.wine = Some((home, lock));
        }
        let mut command = if game == "minefinder" { self.command(MINEFINDER) } else { self.script("launch") };
        match game {
            "minefinder" => command.args(["play", "--window", "--level", level]),
            _ => command.args([game, level]).envs(settings.iter().copied()),
        };
        self.game = Some(Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()));
        self.name = game.to_owned();
        // Without the pointer in it, gnome-mines hides its board.
        self.xdotool("mousemove 5 5");
    }

    pub fn windows(&self) -> Vec<Value> {
        lines(&self.command(MINEFINDER).args(["windows", "--json"]).output().unwrap())
    }

    /// Runs xdotool, with `GAME` standing for the game's window.
    pub fn xdotool(&self, words: &str) -> String {
        let output = self.command("xdotool").args(words.replace("GAME", &self.window).split(' ')).output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    pub fn start_bot(&self, flags: &[&str]) -> Running {
        let mut bot = self.command(MINEFINDER);
        Running(bot.args(["bot", "--json"]).args(flags).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    /// The game's own word on whether it has been won.
    pub fn is_won(&self) -> bool {
        (0..25).any(|attempt| {
            thread::sleep(Duration::from_millis(if attempt == 0 { 0 } else { 200 }));
            self.script("won").arg(&self.name).status().unwrap().success()
        })
    }

    /// Opens a window that notes every click and key.
    pub fn trap(&self, geometry: &str) -> Trap {
        let log = tempfile::NamedTempFile::new().unwrap();
        let mut xev = self.command("stdbuf");
        xev.args(["-oL", "xev", "-event", "button", "-event", "keyboard", "-name", "trap", "-geometry", geometry]);
        let process = Running(xev.stdout(log.reopen().unwrap()).spawn().expect("xev"));
        let mut window = String::new();
        until("the trap opens", || {
            window = self.xdotool("search --onlyvisible --name ^trap$");
            !window.is_empty()
        });
        Trap { window, log, _process: process }
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.game = None;
        if let Some((home, _)) = &self.wine {
            for flag in ["-k", "-w"] {
                let prefix = home.join(".minesweeper-games/wineprefix");
                let _ = self.command("wineserver").arg(flag).env("WINEPREFIX", prefix).status();
            }
        }
    }
}

pub struct Trap {
    pub window: String,
    log: tempfile::NamedTempFile,
    _process: Running,
}

impl Trap {
    pub fn clicks(&self) -> usize {
        fs::read_to_string(self.log.path()).unwrap().matches("ButtonPress").count()
    }

    pub fn keys(&self) -> usize {
        fs::read_to_string(self.log.path()).unwrap().matches("KeyPress").count()
    }
}

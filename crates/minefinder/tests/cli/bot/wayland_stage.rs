//! A private Wayland desktop with gnome-mines on it, for the live tests and the live benchmark.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tempfile::NamedTempFile;

use super::stage::{MINEFINDER, Running, until};

fn script(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scripts/wayland").join(name)
}

pub struct WaylandStage {
    game: Option<Running>,
    environment: Vec<(String, String)>,
    is_gnome: bool,
    _desktop: Running,
}

impl WaylandStage {
    /// Starts `sway` or `gnome`, with `settings` for its script.
    pub fn new(name: &str, settings: &[(&str, &str)]) -> Self {
        let mut command = Command::new(script(&format!("{name}-desktop")));
        // It lasts as long as its input is open.
        command.args(["sh", "-c", r"env -0; printf '\0'; exec cat"]).envs(settings.iter().copied());
        let mut desktop = Running(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let entries = BufReader::new(desktop.0.stdout.take().unwrap()).split(0).map(Result::unwrap);
        let pair = |entry: Vec<u8>| String::from_utf8_lossy(&entry).split_once('=').map(|(a, b)| (a.into(), b.into()));
        let environment: Vec<_> = entries.map_while(pair).collect();
        assert!(!environment.is_empty(), "{name} did not start");
        Self { game: None, environment, is_gnome: name == "gnome", _desktop: desktop }
    }

    fn folder(&self, variable: &str) -> PathBuf {
        self.environment.iter().find(|(name, _)| name == variable).unwrap().1.clone().into()
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.environment.clone()).env_remove("MINEFINDER_CONFIG_DIR").stdin(Stdio::null());
        command
    }

    /// Starts gnome-mines as a native window of this size, and waits until it is on the screen.
    pub fn launch(&mut self, level: &str, [width, height]: [u32; 2]) {
        for (key, value) in [("window-width", width), ("window-height", height)] {
            self.command("gsettings").args(["set", "org.gnome.Mines", key, &value.to_string()]).status().unwrap();
        }
        let flag = match level {
            "beginner" => "--small",
            "intermediate" => "--medium",
            _ => "--big",
        };
        self.game = Some(Running(self.command("gnome-mines").arg(flag).stderr(Stdio::null()).spawn().unwrap()));
        let mut probe = self.command(if self.is_gnome { "gdbus" } else { "swaymsg" });
        match self.is_gnome {
            true => probe.args("introspect -e -d org.gnome.Mines -o /org/gnome/Mines/window".split(' ')),
            false => probe.args(["-t", "get_tree"]),
        };
        let sign = if self.is_gnome { "node 1" } else { "gnome-mines" };
        until("the game opens", || String::from_utf8_lossy(&probe.output().unwrap().stdout).contains(sign));
    }

    /// Gives this answer to the next request for consent, on a desktop that asks.
    pub fn answer(&self, answer: &str) -> Option<Running> {
        self.is_gnome.then(|| Running(self.command(script("answer-consent")).arg(answer).spawn().unwrap()))
    }

    pub fn run(&self, words: &str) -> Output {
        self.command(MINEFINDER).args(words.split(' ')).output().unwrap()
    }

    pub fn start_bot(&self, flags: &[&str]) -> Running {
        let mut bot = self.command(MINEFINDER);
        Running(bot.args(["bot", "--json"]).args(flags).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    /// The wins in the game's own score files. One whose dialog is still open is not there yet.
    pub fn scores(&self) -> usize {
        let files = fs::read_dir(self.folder("XDG_DATA_HOME").join("gnome-mines/scores")).into_iter().flatten();
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap().lines().count()).sum()
    }

    pub fn traps(&self) -> Traps {
        let log = NamedTempFile::new().unwrap();
        let mut command = self.command(script("trap"));
        Traps { program: Running(command.stdin(Stdio::piped()).stdout(log.reopen().unwrap()).spawn().unwrap()), log }
    }
}

/// Windows that open over the board, and note every click and key.
pub struct Traps {
    program: Running,
    log: NamedTempFile,
}

impl Traps {
    /// Opens one, and waits until it has closed. On sway, a `shy` one does not take the keyboard.
    pub fn spring(&mut self, [width, height]: [usize; 2], milliseconds: usize, shy: bool) {
        let (closed, title) = (self.count("closed"), if shy { "shy trap" } else { "trap" });
        writeln!(self.program.0.stdin.as_ref().unwrap(), "{width} {height} {milliseconds} {title}").unwrap();
        until("the trap closes", || self.count("closed") > closed);
    }

    pub fn count(&self, word: &str) -> usize {
        fs::read_to_string(self.log.path()).unwrap().lines().filter(|line| *line == word).count()
    }
}

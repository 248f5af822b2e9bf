//! A program in a real pseudo-terminal, and the screen that a terminal would show for it.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Long enough for a busy machine; only a failure waits it out.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    child: Box<dyn Child + Send + Sync>,
    settings_at_start: String,
    parser: vt100::Parser,
    /// All that the program has written.
    pub written: Vec<u8>,
}

/// `minefinder` with no display, in colour and UTF-8, keeping its files in `data`.
pub fn command(minefinder: &str, arguments: &str, data: &Path) -> CommandBuilder {
    let mut command = CommandBuilder::new(minefinder);
    command.args(arguments.split_whitespace());
    command.cwd(data);
    ["DISPLAY", "WAYLAND_DISPLAY", "NO_COLOR"].iter().for_each(|name| command.env_remove(name));
    command.env("MINEFINDER_DATA_DIR", data);
    command.env("TERM", "xterm-256color");
    command.env("LC_ALL", "C.UTF-8");
    command
}

impl Pty {
    pub fn start(command: CommandBuilder) -> Self {
        Self::start_sized(command, 80, 24)
    }

    pub fn start_sized(command: CommandBuilder, cols: u16, rows: u16) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let settings_at_start = format!("{:?}", pair.master.get_termios().unwrap());
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::sync_channel(0));
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while reader.read(&mut bytes).is_ok_and(|count| count > 0 && sender.send(bytes[..count].to_vec()).is_ok()) {
            }
        });
        let (keyboard, parser) = (pair.master.take_writer().unwrap(), vt100::Parser::new(rows, cols, 0));
        Self { master: pair.master, keyboard, output, child, settings_at_start, parser, written: Vec::new() }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.screen().rows(0, u16::MAX).map(|row| row + "\n").collect()
    }

    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.process_id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    /// Resizes, and blanks the screen so that only a fresh drawing shows.
    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.process(b"\x1b[2J");
        self.parser.screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Takes in the next piece of output.
    pub fn read(&mut self, patience: Duration) -> Result<(), RecvTimeoutError> {
        let bytes = self.output.recv_timeout(patience)?;
        self.parser.process(&bytes);
        self.written.extend(bytes);
        Ok(())
    }

    pub fn wait_until(&mut self, what: &str, done: impl Fn(&Self) -> bool) -> &mut Self {
        let began = Instant::now();
        while !done(self) {
            let read = self.read(PATIENCE.saturating_sub(began.elapsed()));
            assert!(
                read.is_ok() && began.elapsed() < PATIENCE,
                "waited for {what:?} in vain ({read:?}):\n{}",
                self.text()
            );
        }
        self
    }

    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |pty| pty.text().contains(text))
    }

    /// Whether the terminal is as a shell would want it back.
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && self.master.get_termios().is_none_or(|settings| format!("{settings:?}") == self.settings_at_start)
    }

    /// Waits for the program to end, checks that it restored the terminal, and returns its exit status.
    pub fn finish(&mut self) -> u32 {
        let end = std::iter::repeat_with(|| self.read(PATIENCE)).find_map(Result::err);
        assert_eq!(end, Some(RecvTimeoutError::Disconnected), "it did not end:\n{}", self.text());
        assert!(self.is_restored());
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

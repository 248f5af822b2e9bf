//! Runs one case.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Context;
use x11rb::protocol::xproto::Window;

use super::cases::{Case, Expected};
use super::display::{Client, Display};
use super::files::Files;
use super::finding::Finding;
use super::process::{Event, Process};
use super::program::Program;
use super::{leaks, play, start};

/// What all runs share.
pub struct Setup {
    pub program: Program,
    pub files: Files,
    pub display: Option<Display>,
    /// Whether the program's windows can be seen, so that a game must open one.
    pub sees_windows: bool,
    pub time_limit: Duration,
    pub leaks: bool,
    /// The move count may be in the window.
    pub bonus: bool,
}

pub struct Outcome {
    pub finding: Finding,
    pub printed: String,
    pub command: String,
    /// valgrind's record of a fault.
    pub memory: Option<String>,
}

/// A case's program while it runs.
pub struct Trial<'a> {
    pub setup: &'a Setup,
    pub process: Process,
    pub time_limit: Duration,
    earlier_clients: Vec<Client>,
}

impl Setup {
    pub fn run(&self, case: &Case) -> anyhow::Result<Outcome> {
        let arguments = self.files.arguments(case).context("cannot write a map")?;
        // A game that we stop has no chance to free anything.
        let log =
            (self.leaks && case.expected != Expected::Game).then(|| self.files.path(&format!("{}.log", case.name)));
        let tool = log.as_deref().map_or_else(Vec::new, |log| leaks::valgrind(Some(log)));
        let launch = || self.launch(&tool, &arguments);
        let (mut finding, trial) = match case.expected {
            Expected::Play(script) => play::judge(script, case.map().unwrap_or_default(), launch)?,
            expected => {
                let mut trial = launch()?;
                (start::judge(expected, &mut trial)?, trial)
            }
        };
        let tool = log.as_ref().map_or_else(Vec::new, |_| leaks::valgrind(None));
        let log =
            log.filter(|_| trial.process.has_ended).map(std::fs::read).transpose().context("valgrind wrote no log")?;
        let memory = log.and_then(|log| leaks::weigh(&String::from_utf8_lossy(&log), &mut finding));
        let command = self.program.command_line(&tool, &arguments);
        Ok(Outcome { finding, printed: trial.process.printed(), command, memory })
    }

    pub fn launch(&self, tool: &[OsString], arguments: &[OsString]) -> anyhow::Result<Trial<'_>> {
        let mut command = self.program.command(tool, arguments);
        if let Some(display) = &self.display {
            // A window on Wayland could not be seen.
            command.env("DISPLAY", &display.name).env_remove("WAYLAND_DISPLAY").env("XDG_SESSION_TYPE", "x11");
        }
        let earlier_clients = self.display.as_ref().map(|display| display.clients().context("the display was lost"));
        let earlier_clients = earlier_clients.transpose()?.unwrap_or_default();
        let process = Process::start(command).context("cannot start the program")?;
        let time_limit = self.time_limit.saturating_mul(if tool.is_empty() { 1 } else { leaks::SLOWDOWN });
        Ok(Trial { setup: self, process, time_limit, earlier_clients })
    }
}

impl Trial<'_> {
    pub fn window(&self) -> Option<(&Display, Window)> {
        let display = self.setup.display.as_ref()?;
        Some((display, display.window_of(&self.process.family, &self.earlier_clients)?))
    }

    pub fn wait_for_window(&mut self) -> anyhow::Result<Event> {
        let (display, earlier) = (self.setup.display.as_ref(), &self.earlier_clients);
        let shows =
            |process: &Process| display.and_then(|display| display.window_of(&process.family, earlier)).is_some();
        self.process.wait_until(self.time_limit, shows)
    }
}

impl From<Finding> for Outcome {
    fn from(finding: Finding) -> Outcome {
        Outcome { finding, printed: String::new(), command: String::new(), memory: None }
    }
}

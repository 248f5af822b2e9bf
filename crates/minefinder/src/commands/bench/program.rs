//! Someone else's engine, run as a process that can be trusted with nothing: not to answer, to read, or to end.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail};
use minefinder_arena::Answer;
use minefinder_board::{Cell, Position, Rules, printable};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::commands::engine::Whole;
use crate::interrupt::{self, Interrupted};

/// Room for every cell of the largest board, with its probability.
const LONGEST_REPLY: u64 = 4 << 20;
/// How often a wait looks up from waiting.
const TICK: Duration = Duration::from_millis(10);
/// How long an engine has to end by itself once its input has.
const GRACE: Duration = Duration::from_secs(1);

pub struct Program {
    child: Child,
    /// Dropping this closes the engine's input.
    requests: Option<Sender<String>>,
    replies: Receiver<Vec<u8>>,
    timeout: Duration,
}

#[derive(Deserialize)]
struct Reply {
    open: Vec<[Whole<u16>; 2]>,
    guess: bool,
}

impl Program {
    pub fn start(command: &str, timeout: Duration) -> anyhow::Result<Self> {
        let child = shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.context("cannot start the engine")?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((requests, to_send), (received, replies)) = (mpsc::channel(), mpsc::channel());
        let program = Self { child, requests: Some(requests), replies, timeout };
        // Either pipe may block for ever, so a thread of its own waits on them.
        let relay = thread::Builder::new().spawn(move || relay(&to_send, input, output, &received));
        relay.context("cannot start a thread for the engine")?;
        Ok(program)
    }

    /// The engine's move. An error's message follows the words "the engine".
    pub fn ask(&mut self, position: &Position, rules: Rules) -> anyhow::Result<Answer> {
        let rows: Vec<String> = position.rows().collect();
        let line = self.exchange(format!("{}\n", json!({"mines": position.mines(), "rules": rules, "rows": rows})))?;
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        let reply: Reply = serde_json::from_slice(line).map_err(|error| {
            let shown = printable(&String::from_utf8_lossy(line).trim().chars().take(200).collect::<String>());
            match serde_json::from_slice::<Value>(line) {
                Ok(reply) if reply.get("error").is_some() => anyhow!("refused a legal position: {shown}"),
                _ => anyhow!(r#"answered `{shown}`, not a move such as {{"open": [[4, 2]], "guess": true}}: {error}"#),
            }
        })?;
        Ok(Answer::new(reply.open.into_iter().map(|[x, y]| Cell::new(x.0, y.0)).collect(), reply.guess))
    }

    fn exchange(&mut self, request: String) -> anyhow::Result<Vec<u8>> {
        // If the relay has ended, the wait below finds that out.
        let _ = self.requests.as_ref().map(|requests| requests.send(request));
        let start = Instant::now();
        while !interrupt::catch().load(Ordering::Relaxed) {
            match self.replies.recv_timeout(TICK) {
                Ok(line) if line.len() as u64 > LONGEST_REPLY => {
                    bail!("answered with a line of over {} MiB", LONGEST_REPLY >> 20)
                }
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => match self.ending() {
                    Some(status) => bail!("ended with no reply ({status})"),
                    None => bail!("closed its output with no reply"),
                },
                Err(RecvTimeoutError::Timeout) if start.elapsed() >= self.timeout => bail!(
                    "gave no reply in {} s: end each reply with a newline and flush it, or raise --timeout",
                    self.timeout.as_secs_f64()
                ),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        bail!(Interrupted(String::new()))
    }

    /// Closes the engine's input, and says how it ended if it soon does.
    fn ending(&mut self) -> Option<ExitStatus> {
        self.requests = None;
        let start = Instant::now();
        loop {
            match self.child.try_wait().ok()? {
                None if start.elapsed() < GRACE => thread::sleep(TICK),
                status => return status,
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if self.ending().is_none() {
            kill_with_children(&self.child);
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}

/// Passes on each request and brings back a line, until either side stops.
fn relay(requests: &Receiver<String>, mut input: ChildStdin, output: ChildStdout, replies: &Sender<Vec<u8>>) {
    let mut output = BufReader::new(output);
    for request in requests {
        // An engine that has stopped reading may still have said why.
        let _: io::Result<()> = input.write_all(request.as_bytes());
        let mut line = Vec::new();
        let read = output.by_ref().take(LONGEST_REPLY + 1).read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) || replies.send(line).is_err() {
            return;
        }
    }
    // Its last words must not break its pipe.
    drop(input);
    let _ = io::copy(&mut output, &mut io::sink());
}

/// In a process group of its own, Ctrl-C does not reach the engine, and all that it starts can be ended with it.
#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", command]).process_group(0);
    shell
}

#[cfg(unix)]
fn kill_with_children(child: &Child) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{command}\"")).creation_flags(CREATE_NEW_PROCESS_GROUP);
    shell
}

#[cfg(windows)]
fn kill_with_children(child: &Child) {
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output();
}

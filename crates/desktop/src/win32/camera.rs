//! Captures windows on a thread of its own, because PrintWindow blocks for as long as a game hangs.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{mem, ptr, thread};

use minefinder_pixels::{Image, Rect};

use super::canvas::Canvas;
use super::dpi::Scaling;
use super::handle::Handle;
use crate::DesktopError;

const PATIENCE: Duration = Duration::from_secs(1);
/// Captures that a hung window may leave blocked before we stop starting more.
const MOST_STUCK: usize = 8;

/// Where pixels come from, the best first. Each gives a blank picture for some programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Source {
    /// The window's own drawing, whatever covers it.
    Print,
    /// The window's device context.
    Window,
    /// The screen.
    Screen,
}

/// How a window was last captured.
#[derive(Clone, Copy)]
pub struct Shot {
    pub window: Handle,
    pub source: Source,
    /// The window's client area at the time.
    pub client: Rect,
    /// The picture's bounds, which differ from that if it came from a stretched window on the screen.
    pub frame: Rect,
}

type Job = (Handle, Option<Shot>, Image);
type Reply = (Result<Shot, DesktopError>, Image);

struct Worker {
    jobs: Sender<Job>,
    replies: Receiver<Reply>,
}

#[derive(Default)]
pub struct Camera {
    worker: Option<Worker>,
    stuck: Vec<(Handle, Worker)>,
}

impl Camera {
    /// Captures `window`, starting with the source that served for its `last` capture.
    pub fn capture(&mut self, window: Handle, last: Option<Shot>, frame: &mut Image) -> Result<Shot, DesktopError> {
        self.stuck.retain(|(_, worker)| worker.replies.try_recv().is_err());
        if self.stuck.len() == MOST_STUCK || self.stuck.iter().any(|(hung, _)| *hung == window) {
            return Err(DesktopError::Hung);
        }
        let worker = self.worker.take().unwrap_or_else(Worker::start);
        // A worker that has died shows in the reply.
        let _ = worker.jobs.send((window, last, mem::replace(frame, Image::new(0, 0, 0))));
        match worker.replies.recv_timeout(PATIENCE) {
            Ok((shot, image)) => {
                *frame = image;
                self.worker = Some(worker);
                shot
            }
            Err(RecvTimeoutError::Timeout) => {
                self.stuck.push((window, worker));
                Err(DesktopError::Hung)
            }
            Err(RecvTimeoutError::Disconnected) => Err(cannot_capture()),
        }
    }
}

impl Worker {
    fn start() -> Self {
        let ((jobs, inbox), (outbox, replies)) = (mpsc::channel::<Job>(), mpsc::channel());
        thread::spawn(move || {
            let mut canvas = None;
            for (window, last, mut frame) in inbox {
                let _ = outbox.send((shoot(window, last, &mut canvas, &mut frame), frame));
            }
        });
        Self { jobs, replies }
    }
}

fn shoot(
    window: Handle,
    last: Option<Shot>,
    kept: &mut Option<Canvas>,
    frame: &mut Image,
) -> Result<Shot, DesktopError> {
    let client = window.client()?;
    let first = last.filter(|last| last.client == client).map_or(Source::Print, |last| last.source);
    // The screen may have served only because the window had not drawn yet, so it is never the first choice.
    let first = if first == Source::Screen { Source::Window } else { first };
    let mut outcome = Err(cannot_capture());
    for source in [Source::Print, Source::Window, Source::Screen].into_iter().filter(|&source| source >= first) {
        let (area, _scaling) = match source {
            Source::Screen => (window.client_on_screen()?, Scaling::physical()),
            _ => (client, Scaling::of(window)),
        };
        if area.is_empty() {
            return Err(DesktopError::Minimised);
        }
        *kept = kept.take().filter(|canvas| canvas.fits(area)).or_else(|| Canvas::new(area));
        let canvas = kept.as_mut().ok_or_else(cannot_capture)?;
        let drawn = match source {
            Source::Print => canvas.print(window.raw()),
            Source::Window => canvas.copy(window.raw(), area),
            Source::Screen => canvas.copy(ptr::null_mut(), area),
        };
        if drawn {
            canvas.read(frame);
            let blank = frame.pixels().iter().all(|&colour| colour == frame.pixels()[0]);
            // A window that is blank by every source has not drawn yet, which says nothing against the first.
            outcome = Ok(Shot { window, source: if blank { first } else { source }, client, frame: frame.bounds() });
            if !blank {
                break;
            }
        }
    }
    outcome.or_else(|error| window.check_usable().and(Err(error)))
}

fn cannot_capture() -> DesktopError {
    DesktopError::Failed("Windows does not let the game's window be captured; is the screen locked?".into())
}

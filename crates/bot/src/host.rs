//! Everything outside the bot: the desktop, the stop flag and the listener.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use minefinder_desktop::{Desktop, DesktopError, Takeover};

use crate::error::Result;
use crate::{BotError, Event};

/// No wait is longer than this without a look at whether to stop.
pub(crate) const GLANCE: Duration = ms(20);

pub(crate) const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

pub(crate) struct Host<'a> {
    pub desktop: &'a mut dyn Desktop,
    pub stop: &'a AtomicBool,
    pub listener: &'a mut dyn FnMut(&Event),
    /// The user has been asked for a click, and may move the mouse.
    pub lends_mouse: bool,
}

impl Host<'_> {
    pub fn now(&self) -> Instant {
        self.desktop.now()
    }

    pub fn since(&self, then: Instant) -> Duration {
        self.now().saturating_duration_since(then)
    }

    pub fn check_flag(&self) -> Result<()> {
        if self.stop.load(Ordering::Relaxed) { Err(BotError::Stopped) } else { Ok(()) }
    }

    /// Fails if the caller or the user wants us to stop.
    pub fn check(&mut self) -> Result<()> {
        self.check_flag()?;
        match self.desktop.check_user() {
            Err(DesktopError::Takeover(Takeover::Mouse)) if self.lends_mouse => Ok(()),
            checked => Ok(checked?),
        }
    }

    pub fn pause(&mut self, duration: Duration) -> Result<()> {
        let began = self.now();
        while let Some(left) = duration.checked_sub(self.since(began)).filter(|left| !left.is_zero()) {
            self.check()?;
            self.desktop.sleep(left.min(GLANCE));
        }
        Ok(())
    }

    pub fn report(&mut self, event: Event) {
        (self.listener)(&event);
    }

    pub fn notice(&mut self, text: impl Into<String>) {
        self.report(Event::Notice(text.into()));
    }
}

//! A search in the background.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use so_long::{Map, Route, Search};

/// Dropping it stops the search.
pub struct Adviser {
    answers: Receiver<Route>,
    stop: Arc<AtomicBool>,
}

impl Adviser {
    /// Searches for each of `seconds` in turn until a route is proven, so that a first answer comes soon.
    pub fn ask(map: Map, seconds: &'static [u64]) -> Adviser {
        let (sender, answers) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let stopped = Arc::clone(&stop);
        std::thread::spawn(move || {
            for &limit in seconds {
                let route = Search::new(&map).time_limit(Duration::from_secs(limit)).stop_on(&stopped).run();
                let is_final = route.is_optimal();
                if sender.send(route).is_err() || is_final {
                    break;
                }
            }
        });
        Adviser { answers, stop }
    }

    /// An answer that has come since the last call.
    pub fn answer(&self) -> Option<Route> {
        self.answers.try_recv().ok()
    }
}

impl Drop for Adviser {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

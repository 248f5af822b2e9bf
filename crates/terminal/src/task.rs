use std::thread::{self, JoinHandle};
use std::time::Duration;

/// How soon to look again at a task that is still running.
pub(crate) const POLL: Duration = Duration::from_millis(4);

/// Work on another thread, so that keys are answered meanwhile. Dropping it lets the work end unheard.
pub(crate) struct Task<T>(Option<JoinHandle<T>>);

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        // As much stack as the main thread has, which is what the solver is tested with.
        Self(Some(thread::Builder::new().stack_size(8 << 20).spawn(work).expect("a thread can be started")))
    }

    /// Whether there is a result to come or to collect.
    pub fn is_pending(&self) -> bool {
        self.0.is_some()
    }

    /// The result, if it is ready.
    pub fn poll(&mut self) -> Option<T> {
        if self.0.as_ref()?.is_finished() { self.wait() } else { None }
    }

    /// The result, if any is pending, however long it takes. A panic in the work goes on here.
    pub fn wait(&mut self) -> Option<T> {
        Some(self.0.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

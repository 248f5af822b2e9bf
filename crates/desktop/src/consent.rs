/// What a connection is for. Some desktops ask the user to allow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    /// Looking only.
    View,
    /// Looking, clicking and typing.
    Control,
}

/// The caller's part when a desktop asks the user for [`Access`]. That of `()` is to wait and keep nothing.
pub trait Consent {
    /// Shows a sentence that tells the user how to answer the desktop's dialog.
    fn explain(&mut self, _sentence: &str) {}

    /// Whether to stop waiting for the answer. It is asked several times a second.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// The token that was last given to [`keep_token`](Self::keep_token) for this access, in any run.
    fn token(&mut self, _access: Access) -> Option<String> {
        None
    }

    /// Keeps the token with which the desktop will grant this access once more without asking.
    fn keep_token(&mut self, _access: Access, _token: &str) {}
}

impl Consent for () {}

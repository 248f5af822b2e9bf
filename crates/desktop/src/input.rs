use std::fmt;

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// The primary button, whichever side the user has put it on.
    Left,
    /// The wheel.
    Middle,
    /// The secondary button.
    Right,
}

/// How clicks and keys reach a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// As window messages, which leaves the user's mouse free. Only Windows has them, and some games ignore them.
    Messages,
    /// Through the real pointer and keyboard.
    Pointer,
}

/// How the user asked for the mouse and keyboard back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Takeover {
    /// By pressing Escape.
    Escape,
    /// By moving the mouse.
    Mouse,
    /// By ending the sharing of the screen, in the desktop's own controls.
    Sharing,
}

impl fmt::Display for Takeover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Escape => "Escape was pressed",
            Self::Mouse => "the mouse was moved",
            Self::Sharing => "the screen is no longer shared",
        })
    }
}

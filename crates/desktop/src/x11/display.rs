//! Opens the display that a name such as `:0`, `host:1` or `/path/to/socket` stands for.

use std::os::unix::net::UnixStream;
use std::path::Path;

use x11rb::errors::ConnectError;
use x11rb::reexports::x11rb_protocol::parse_display::parse_display;
use x11rb::reexports::x11rb_protocol::xauth::get_auth;
use x11rb::rust_connection::{DefaultStream, RustConnection};

/// The connection, and the number of its screen.
pub(super) fn open(name: &str) -> Result<(RustConnection, usize), ConnectError> {
    if !names_a_path(name) {
        return RustConnection::connect(Some(name));
    }
    // Given a path, x11rb 0.13 would connect to display 0.
    let parsed = parse_display(Some(name))?;
    let socket = Path::new(&parsed.host);
    let (stream, (family, address)) = DefaultStream::from_unix_stream(UnixStream::connect(socket)?)?;
    let number = socket.file_name().and_then(|file| file.to_str()?.strip_prefix('X')?.parse().ok());
    let (method, secret) = number.and_then(|number| get_auth(family, &address, number).ok()?).unwrap_or_default();
    let screen = parsed.screen.into();
    Ok((RustConnection::connect_to_stream_with_auth_info(stream, screen, method, secret)?, screen))
}

/// Whether the server is on this machine, so that the connection can carry shared memory.
pub(super) fn is_local(name: &str) -> bool {
    name.starts_with(':') || names_a_path(name)
}

fn names_a_path(name: &str) -> bool {
    name.starts_with('/') || name.starts_with("unix:")
}

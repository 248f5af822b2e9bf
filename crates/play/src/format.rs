//! What is kept between games, as JSON with a version.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Something that is stored.
pub trait Format: Serialize + DeserializeOwned {
    /// It rises whenever an older program would misread the contents.
    const VERSION: u32;
}

/// Why stored bytes are of no use.
#[derive(Debug)]
pub enum Unreadable {
    /// They are of this version, which is a later one.
    Newer(u32),
    /// They are of no version at all.
    Damaged(serde_json::Error),
}

/// One line of JSON.
pub fn encode<T: Format>(contents: &T) -> String {
    #[derive(Serialize)]
    struct Versioned<'a, T> {
        version: u32,
        #[serde(flatten)]
        contents: &'a T,
    }

    serde_json::to_string(&Versioned { version: T::VERSION, contents }).expect("every format is a JSON object") + "\n"
}

/// Whether `bytes` begin as what [`encode`] writes, in any version.
pub fn is_stored(bytes: &[u8]) -> bool {
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    json.strip_prefix(b"{").is_some_and(|fields| fields.trim_ascii_start().starts_with(b"\"version\""))
}

/// Reads what [`encode`] wrote, in this version or an earlier one.
pub fn decode<T: Format>(bytes: &[u8]) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }

    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    match serde_json::from_slice(json) {
        Ok(Header { version }) if version > T::VERSION => Err(Unreadable::Newer(version)),
        header => header.and_then(|_| serde_json::from_slice(json)).map_err(Unreadable::Damaged),
    }
}

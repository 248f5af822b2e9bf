//! Files that the player asks for: the position in hand, and a finished game's replay.

use std::fs;
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use minefinder_board::printable;
use minefinder_play::Round;

use crate::folder::{Store, StoreError, failed_on};

const FOLDER: &str = "exports";

impl Store {
    /// Writes the position as text and, once the game is over, the game as EVF. Returns what to tell the player.
    pub fn export(&self, round: &Round) -> String {
        let told = self.write_exports(round).unwrap_or_else(|error| error.to_string());
        printable(&told)
    }

    fn write_exports(&self, round: &Round) -> Result<String, StoreError> {
        let folder = self.path(FOLDER)?;
        fs::create_dir_all(&folder).map_err(failed_on(&folder))?;
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let is_free = |text: &PathBuf| !text.exists() && !text.with_extension("evf").exists();
        let text = (now..).map(|number| folder.join(format!("{number}.txt"))).find(is_free).expect("some name is free");
        let write = |path: &PathBuf, bytes: &[u8]| minefinder_files::write(path, bytes).map_err(failed_on(path));
        write(&text, round.position().to_string().as_bytes())?;
        Ok(match round.replay().map(|replay| replay.to_evf()) {
            None => format!("The position is in {}", text.display()),
            Some(Err(error)) => format!("{error}. The position is in {}", text.display()),
            Some(Ok(evf)) => {
                let replay = text.with_extension("evf");
                write(&replay, &evf)?;
                format!("The replay is in {} and the position beside it, as .txt", replay.display())
            }
        })
    }
}

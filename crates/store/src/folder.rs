//! The data folder, and how a file in it is read, locked and replaced.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use minefinder_play::{Format, Unreadable, decode, encode};

/// Several times the largest file that the game writes.
pub const LARGEST_FILE: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("This system has no data folder, so nothing is kept: set MINEFINDER_DATA_DIR.")]
    NoFolder,
    #[error("Cannot use {}: {source}.", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("Nothing can be saved in {}: {source}.", folder.display())]
    Unwritable { folder: PathBuf, source: io::Error },
    #[error("{} is from a newer MineFinder (format {version}) and is left as it is.", path.display())]
    Newer { path: PathBuf, version: u32 },
    #[error("A damaged file ({reason}) was set aside as {}.", aside.display())]
    SetAside { reason: String, aside: PathBuf },
}

pub(crate) fn failed_on(path: &Path) -> impl Fn(io::Error) -> StoreError {
    move |source| StoreError::Io { path: path.to_owned(), source }
}

/// Names the folder, not the file: saves have a new name each, and one cause should make one warning.
fn unwritable(path: &Path) -> impl Fn(io::Error) -> StoreError {
    move |source| StoreError::Unwritable { folder: folder_of(path).to_owned(), source }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

/// The data folder. The default is none, which keeps nothing.
#[derive(Clone, Debug, Default)]
pub struct Store(Option<PathBuf>);

impl Store {
    /// `MINEFINDER_DATA_DIR`, or else `minefinder` in the platform's data folder.
    pub fn of_user() -> Self {
        let chosen = std::env::var_os("MINEFINDER_DATA_DIR").filter(|folder| !folder.is_empty());
        Self(chosen.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("minefinder"))))
    }

    /// Any other folder.
    pub fn at(folder: &Path) -> Self {
        Self(Some(folder.to_owned()))
    }

    pub(crate) fn path(&self, name: &str) -> Result<PathBuf, StoreError> {
        self.0.as_ref().map(|folder| folder.join(name)).ok_or(StoreError::NoFolder)
    }

    /// Changes a file under its lock, so that two games at once lose nothing. A damaged file counts as empty, and is
    /// reported to `warn`.
    pub(crate) fn update<T: Format + Default, R>(
        &self,
        name: &str,
        warn: &mut impl FnMut(StoreError),
        change: impl FnOnce(&mut T) -> R,
    ) -> Result<R, StoreError> {
        let (path, _lock) = self.lock(name)?;
        let mut contents = read_or_default(&path, warn)?;
        let outcome = change(&mut contents);
        write(&path, &contents).map(|()| outcome)
    }

    /// Reads a file that [`Store::update`] keeps.
    pub(crate) fn load<T: Format + Default>(&self, name: &str, warn: &mut impl FnMut(StoreError)) -> T {
        let mut load = || {
            let path = self.path(name)?;
            if !path.exists() {
                return Ok(T::default());
            }
            let _lock = match self.lock(name) {
                // A read-only folder gives no lock, and needs none.
                Err(StoreError::Unwritable { .. }) => None,
                lock => Some(lock?),
            };
            read_or_default(&path, warn)
        };
        load().unwrap_or_else(|error| {
            warn(error);
            T::default()
        })
    }

    fn lock(&self, name: &str) -> Result<(PathBuf, File), StoreError> {
        let path = self.path(name)?;
        // A holder needs milliseconds; one that was stopped halfway must not freeze this game for good.
        for _ in 0..2500 {
            if let Some(lock) = try_lock(&path)? {
                return Ok((path, lock));
            }
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        Err(failed_on(&path)(io::Error::other("another game keeps it locked")))
    }
}

/// Reads a file, if there is one. A damaged one is renamed, so that nothing is written over it.
pub(crate) fn read<T: Format>(path: &Path) -> Result<Option<T>, StoreError> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        read => read.map_err(failed_on(path))?,
    };
    decode(&bytes).map(Some).map_err(|problem| match problem {
        Unreadable::Newer(version) => StoreError::Newer { path: path.to_owned(), version },
        Unreadable::Damaged(error) => set_aside(path, &error.to_string()),
    })
}

/// Renames a damaged file to a name that is free, and returns what to tell the player.
fn set_aside(path: &Path, reason: &str) -> StoreError {
    let mut names = (1u32..).map(|number| path.with_extension(format!("damaged-{number}")));
    let aside = names.find(|name| !name.exists()).expect("some name is free");
    match fs::rename(path, &aside) {
        Ok(()) => StoreError::SetAside { reason: reason.chars().take(120).collect(), aside },
        Err(error) => failed_on(path)(error),
    }
}

/// Replaces a file, so that a crash leaves either the old one or the new. The caller holds its lock.
pub(crate) fn write<T: Format>(path: &Path, contents: &T) -> Result<(), StoreError> {
    minefinder_files::write_durably(path, encode(contents).as_bytes()).map_err(unwritable(path))
}

/// Takes the lock that guards `path`, unless another game holds it. The lock is a file of its own because `path` gets
/// replaced; the system frees it when the returned file is closed or the process dies.
pub(crate) fn try_lock(path: &Path) -> Result<Option<File>, StoreError> {
    let lock = || -> io::Result<Option<File>> {
        fs::create_dir_all(folder_of(path))?;
        let file = File::options().create(true).truncate(false).write(true).open(path.with_extension("lock"))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(fs::TryLockError::WouldBlock) => Ok(None),
            Err(fs::TryLockError::Error(error)) => Err(error),
        }
    };
    lock().map_err(unwritable(path))
}

fn read_or_default<T: Format + Default>(path: &Path, warn: &mut impl FnMut(StoreError)) -> Result<T, StoreError> {
    match read(path) {
        Err(error @ StoreError::SetAside { .. }) => {
            warn(error);
            Ok(T::default())
        }
        contents => contents.map(Option::unwrap_or_default),
    }
}

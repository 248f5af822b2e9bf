//! Writes files so that a failure, such as a full disk, leaves the old one whole.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::path::Path;

/// Replaces the file at `path`, or the one that it links to, in one step. A pipe or a device is simply written to.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, false)
}

/// As [`write()`], and waits for the disk, so that a power cut too leaves either the old file or the new.
pub fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, true)
}

/// Whether both name one file that exists, so that writing the second would destroy the first.
pub fn is_same_file(input: &Path, output: &Path) -> bool {
    input.canonicalize().is_ok_and(|input| output.canonicalize().is_ok_and(|output| input == output))
}

fn replace(path: &Path, bytes: &[u8], durably: bool) -> io::Result<()> {
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old: Option<Permissions> = match path.symlink_metadata() {
        Ok(old) if old.is_file() && !old.permissions().readonly() => Some(old.permissions()),
        // A rename would take the place of a pipe, a device or a read-only file.
        Ok(_) => return fs::write(path, bytes),
        Err(_) => None,
    };
    // Opened as any new file is, since a temporary one would be private to its owner.
    let mut draft =
        tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |name| fs::File::create_new(name))?;
    draft.as_file_mut().write_all(bytes)?;
    old.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
    if durably {
        draft.as_file().sync_all()?;
    }
    Ok(draft.into_temp_path().persist(path)?)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_link_and_permissions_outlast_the_write_and_no_draft_does() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link, plain] = ["file", "link", "plain"].map(|name| folder.path().join(name));
        let mode = |path: &Path| path.metadata().unwrap().permissions().mode();
        write(&file, b"old").unwrap();
        fs::write(&plain, b"").unwrap();
        assert_eq!(mode(&file), mode(&plain));

        fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        write_durably(&link, b"new").unwrap();
        assert_eq!((fs::read(&file).unwrap(), mode(&file) & 0o777), (b"new".to_vec(), 0o640));
        assert!(link.is_symlink() && is_same_file(&file, &link) && !is_same_file(&file, &plain));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}

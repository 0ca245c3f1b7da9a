//! Replacing a file, all or nothing.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::Error;

/// The extension of a file that is not yet in its place.
pub const STAGED_EXTENSION: &str = "typetight-tmp";

/// The new content of a file, on disk beside it. Dropping it leaves the file as it was.
pub struct Staged {
    path: PathBuf,
    target: PathBuf,
}

impl Staged {
    /// It gets the permissions of the file that it is to replace.
    pub fn write(target: &Path, bytes: &[u8]) -> io::Result<Self> {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let count = COUNT.fetch_add(1, Ordering::Relaxed);
        let path =
            target.with_file_name(format!(".{}-{count}.{STAGED_EXTENSION}", std::process::id()));
        let mut file = fs::File::create_new(&path)?;
        let staged = Self { path, target: target.into() };
        if let Ok(old) = fs::metadata(target) {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_all().map(|()| staged)
    }

    pub fn commit(self) -> io::Result<()> {
        fs::rename(&self.path, &self.target)
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// A link stays a link.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let written = match fs::metadata(&target) {
        Ok(old) if old.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        // A device or a pipe cannot be replaced.
        Ok(old) if !old.is_file() => fs::write(&target, bytes),
        _ => Staged::write(&target, bytes).and_then(Staged::commit),
    };
    written.map_err(|cause| Error::io("write the file", &cause).with_path(path))
}

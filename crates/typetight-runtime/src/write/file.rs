//! Replacing a file, all or nothing.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::Error;

/// A link stays a link, and the file keeps its permissions.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let name =
        format!(".typetight-{}-{}.tmp", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
    let staged: PathBuf = target.with_file_name(name);
    let written = match fs::metadata(&target) {
        Ok(old) if old.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        // A device or a pipe cannot be replaced.
        Ok(old) if !old.is_file() => fs::write(&target, bytes),
        old => fs::File::create_new(&staged).and_then(|mut file| {
            let moved = old
                .map_or(Ok(()), |old| file.set_permissions(old.permissions()))
                .and_then(|()| file.write_all(bytes))
                .and_then(|()| file.sync_all())
                .and_then(|()| fs::rename(&staged, &target));
            moved.inspect_err(|_| _ = fs::remove_file(&staged))
        }),
    };
    written.map_err(|cause| Error::io("write the file", &cause).with_path(path))
}

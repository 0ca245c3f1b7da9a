//! Changing a file through its typed value, and nothing else in it.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use super::Document;
use super::reading::read_text_as;
use crate::edit::save;
use crate::error::Error;
use crate::source::{self, File};

/// A document and the JSON or YAML file that it came from. See [`Document::edit`].
///
/// It dereferences to the document.
#[derive(Clone)]
pub struct Edit<T> {
    value: T,
    path: PathBuf,
    /// The file as it was read, or last saved.
    bytes: Vec<u8>,
}

impl<T: Document> Edit<T> {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let open = || {
            let bytes = source::read_bytes(source::open(path)?)?;
            let value = read_text_as(&source::decode_text(&bytes)?.text, File::is_yaml(path))?;
            Ok(Self { value, path: path.into(), bytes })
        };
        open().map_err(|error: Error| error.with_path(path))
    }

    /// Writes what has changed, all or nothing. Comments, key order, layout and encoding stay.
    ///
    /// It fails and leaves the file alone if the value is invalid, if someone else has changed the
    /// file, or if the new text would not read back as the value, as after a change to a YAML
    /// alias.
    pub fn save(&mut self) -> Result<(), Error> {
        let saved = self
            .value
            .validate()
            .and_then(|()| save(&self.path, &self.bytes, self.value.as_json()));
        saved.map(|bytes| self.bytes = bytes).map_err(|error| error.with_path(&self.path))
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The document, without saving it.
    pub fn into_inner(self) -> T {
        self.value
    }
}

/// It leaves out the bytes of the file, which may hold a password.
impl<T: fmt::Debug> fmt::Debug for Edit<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Edit")
            .field("value", &self.value)
            .field("path", &self.path)
            .finish_non_exhaustive()
    }
}

impl<T> Deref for Edit<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Edit<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

//! Changing a file through its typed value, and nothing else in it.

mod align;
mod block;
mod flow;
mod patch;

use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use crate::document::{Document, read_text_as};
use crate::error::{Error, ErrorKind, Violation};
use crate::source::{self, File, Tree};
use crate::view::{AsJson, Json, equal};
use crate::write;

/// A document and the JSON or YAML file that it came from. See [`Document::edit`].
///
/// It dereferences to the document.
#[derive(Debug, Clone)]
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
            let value = read_text_as(&source::decode_text(&bytes)?, File::is_yaml(path))?;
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

fn save(path: &Path, original: &[u8], value: Json<'_>) -> Result<Vec<u8>, Error> {
    let is_yaml = File::is_yaml(path);
    let old = source::decode_text(original)?;
    let tree = Tree::parse(&old, is_yaml)?;
    let wanted = write::compact(value);
    let wanted = Tree::from_json(&wanted)?;
    let new = patch::patched(&old, &tree, &wanted, is_yaml).and_then(|new| {
        let back = Tree::parse(&new, is_yaml).ok();
        let difference = back.map_or(Some(String::new()), |back| first_difference(&back, &wanted));
        difference.map_or(Ok(new), |pointer| {
            Err(refusal(
                pointer,
                "the new text would read back differently here, as it does where an alias repeats \
                 a changed value",
            ))
        })
    });
    let new = new.map_err(|error| tree.locate(error, Some(&old), is_yaml))?;
    if source::read_bytes(source::open(path)?)? != original {
        return Err(refusal(String::new(), "the file has changed since it was read"));
    }
    let bytes = source::encode_like(&new, original, &old);
    if new != old {
        write::file::replace(path, &bytes)?;
    }
    Ok(bytes)
}

fn first_difference(left: &Tree<'_>, right: &Tree<'_>) -> Option<String> {
    if equal(left.as_json(), right.as_json()) {
        return None;
    }
    let members = left.members().iter().filter_map(|member| {
        Some((member.key.to_string(), &member.value, right.get(&member.key)?))
    });
    let items = left
        .items()
        .iter()
        .zip(right.items())
        .enumerate()
        .map(|(index, (left, right))| (index.to_string(), left, right));
    let mut pointer = String::new();
    if let Some((token, rest)) = members
        .chain(items)
        .find_map(|(token, left, right)| Some((token, first_difference(left, right)?)))
    {
        crate::text::push_token(&mut pointer, &token);
        pointer += &rest;
    }
    Some(pointer)
}

fn refusal(pointer: String, cause: &str) -> Error {
    let violation = Violation::new(pointer, "edit", format!("cannot save in place: {cause}"));
    Error::of(
        ErrorKind::Edit,
        violation.with_help(Some("the file is untouched; `to_path` writes it anew".into())),
    )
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

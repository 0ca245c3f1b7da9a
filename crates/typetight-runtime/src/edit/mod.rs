//! Rewriting only those parts of a file's text whose values have changed.

mod align;
mod block;
mod flow;
mod patch;

use std::path::Path;

use crate::error::{Error, ErrorKind, Violation};
use crate::source::{self, File, Tree};
use crate::view::{AsJson, Json, equal};
use crate::write;

/// Returns what the file holds now.
pub(crate) fn save(path: &Path, original: &[u8], value: Json<'_>) -> Result<Vec<u8>, Error> {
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

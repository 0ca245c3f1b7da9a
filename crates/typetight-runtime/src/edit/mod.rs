//! Rewriting only those parts of a file's text whose values have changed.

mod align;
mod block;
mod digits;
mod flow;
mod lines;
mod patch;

use std::path::Path;

use self::patch::Patch;
use crate::error::{Error, ErrorKind, Violation};
use crate::source::{self, Decoded, File, Tree};
use crate::view::{AsJson, Json, equal};
use crate::write;

/// Returns what the file holds now.
pub(crate) fn save(path: &Path, original: &[u8], value: Json<'_>) -> Result<Vec<u8>, Error> {
    let is_yaml = File::is_yaml(path);
    let Decoded { text: old, encoding } = source::decode_text(original)?;
    let tree = Tree::parse(&old, is_yaml)?;
    let json = write::compact(value);
    let wanted = Tree::from_json(&json)?;
    // A block scalar would swallow a comment that is indented below it.
    let new = rewritten(&Patch::new(&old, is_yaml, true), &tree, &wanted)
        .or_else(|_| rewritten(&Patch::new(&old, is_yaml, false), &tree, &wanted))
        .and_then(|patched| digits::restore(patched, is_yaml, &wanted, &json));
    let new = new.map_err(|error| tree.locate(error, Some(&old), is_yaml))?;
    if source::read_bytes(source::open(path)?)? != original {
        return Err(refusal(String::new(), "the file has changed since it was read"));
    }
    let bytes = encoding.encode(&new);
    if new != old {
        write::file::replace(path, &bytes)?;
    }
    Ok(bytes)
}

/// The new text, once it is known to read back as `wanted`.
fn rewritten<'t>(
    patch: &Patch<'t>,
    old: &'t Tree<'t>,
    wanted: &'t Tree<'t>,
) -> Result<String, Error> {
    let new = patch.apply(old, wanted)?;
    let cause = "the new text would read back differently here, as it does where an alias repeats \
                 a value that was changed or removed";
    let back = Tree::parse(&new, patch.is_yaml).map_err(|_| refusal(String::new(), cause))?;
    if let Some(pointer) = first_difference(&back, wanted) {
        return Err(refusal(pointer, cause));
    }
    // Readers disagree on the last line break of a block scalar that the end of the file cuts off.
    let last_line = new.rsplit('\n').next().unwrap_or_default();
    let last_text = last_scalar(&back).as_str().and_then(|text| text.strip_suffix('\n'));
    let is_cut_off = !patch.lines.0.ends_with(last_line)
        && last_text.is_some_and(|text| text.ends_with(last_line.trim_start()));
    drop(back);
    Ok(if is_cut_off { new + patch.newline } else { new })
}

fn last_scalar<'t>(tree: &'t Tree<'t>) -> &'t Tree<'t> {
    let members = tree.members().iter().map(|member| &member.value);
    let last = members.chain(tree.items()).max_by_key(|value| value.span.start);
    last.map_or(tree, last_scalar)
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

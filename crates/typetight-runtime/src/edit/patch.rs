//! The smallest changes that turn the text of one value into that of another.

use std::ops::Range;

use super::align::{self, Alignment, Entry};
use super::refusal;
use crate::error::Error;
use crate::source::{Content, Tree};
use crate::text::Path;
use crate::view::{AsJson, equal};
use crate::write;

pub(super) struct Patch<'t> {
    pub text: &'t str,
    pub is_yaml: bool,
    edits: Vec<(Range<usize>, String)>,
}

pub(super) fn patched<'t>(
    text: &'t str,
    old: &'t Tree<'t>,
    new: &'t Tree<'t>,
    is_yaml: bool,
) -> Result<String, Error> {
    let mut patch = Patch { text, is_yaml, edits: Vec::new() };
    if !patch.within(old, new, &Path::Root)? {
        let whole = if is_yaml {
            write::yaml::write(new.as_json()).trim_end().into()
        } else {
            patch.flow_text(new, Some(""))
        };
        patch.replace(old.span.start..old.span.end, whole);
    }
    let line_ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    patch.edits.sort_by_key(|(range, _)| (range.start, range.end));
    let mut result = String::new();
    let mut done = 0;
    for (range, new) in patch.edits {
        result.extend([
            text.get(done..range.start).unwrap_or_default(),
            &new.replace('\n', line_ending),
        ]);
        done = done.max(range.end);
    }
    Ok(result + &text[done..])
}

impl<'t> Patch<'t> {
    pub fn replace(&mut self, range: Range<usize>, text: String) {
        self.edits.push((range, text));
    }

    pub fn spelling(&self, tree: &Tree<'_>) -> &'t str {
        self.text.get(tree.span.start..tree.span.end).unwrap_or_default()
    }

    /// What stands before an offset on its line.
    pub fn line_before(&self, offset: usize) -> &'t str {
        self.text[..offset].rsplit('\n').next().unwrap_or_default()
    }

    /// Edits the parts of a value. It returns `false` if the value has to be replaced as a whole.
    pub fn within(
        &mut self,
        old: &'t Tree<'t>,
        new: &'t Tree<'t>,
        path: &Path<'_>,
    ) -> Result<bool, Error> {
        if equal(old.as_json(), new.as_json()) {
            return Ok(true);
        }
        let aliased = |path: &Path<'_>| refusal(path.pointer(), "the value is an alias of another");
        if self.is_yaml
            && self.spelling(old).starts_with('*')
            && !matches!(&old.content, Content::String(text) if text.starts_with('*'))
        {
            return Err(aliased(path));
        }
        let Alignment { fates, appended } = match (&old.content, &new.content) {
            (Content::Array(_), Content::Array(_)) => {
                align::items(align::entries(old), align::entries(new))
            }
            (Content::Object(_), Content::Object(_)) => {
                align::members(align::entries(old), align::entries(new))
            }
            _ => return Ok(false),
        };
        // What `<<` brings in stands elsewhere.
        let (fates, merged): (Vec<_>, Vec<_>) = fates
            .into_iter()
            .partition(|fate| fate.old.key.is_none() || fate.old.start >= old.span.start);
        if let Some(fate) = merged.iter().find(|fate| {
            fate.new.is_none_or(|new| !equal(new.value.as_json(), fate.old.value.as_json()))
        }) {
            return Err(aliased(&Path::Key(path, fate.old.key.unwrap_or_default())));
        }
        if fates.iter().all(|fate| fate.new.is_none()) {
            return Ok(false);
        }
        let is_flow =
            self.spelling(old).starts_with(['[', '{']) && self.spelling(old).ends_with([']', '}']);
        for (index, fate) in fates.iter().enumerate() {
            let Entry { key, value, .. } = fate.old;
            let path = key.map_or(Path::Index(path, index), |key| Path::Key(path, key));
            match fate.new {
                Some(new) if self.within(value, new.value, &path)? => {}
                Some(new) if is_flow => self.replace_in_flow(old, fate.old, new),
                Some(new) => self.replace_in_block(fate.old, new),
                None => {}
            }
        }
        let alignment = Alignment { fates, appended };
        if is_flow {
            self.rearrange_flow(old, &alignment)
        } else {
            self.rearrange_block(old, &alignment)
        }
        Ok(true)
    }
}

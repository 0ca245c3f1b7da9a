//! The text of a changed value, made from the text of the old one.

use std::collections::HashMap;

use super::align::{self, Entry, Slot};
use super::lines::Lines;
use super::refusal;
use crate::error::Error;
use crate::source::{Content, Tree};
use crate::text::Path;
use crate::view::{AsJson, equal};
use crate::write;

/// A file's text, and its habits that new text follows.
pub(super) struct Patch<'t> {
    pub lines: Lines<'t>,
    pub is_yaml: bool,
    pub newline: &'static str,
    /// One level of indentation, unless all is on one line.
    pub indent: Option<&'t str>,
    /// What follows a colon or a comma.
    pub space: &'static str,
    /// Whether new text of several lines may be a block scalar.
    pub writes_literals: bool,
}

/// New text for a stretch of the old.
pub(super) struct Splice {
    pub start: usize,
    pub end: usize,
    pub text: String,
}

/// The entries that an array or an object spells out itself, and those that it is to have.
pub(super) struct Alignment<'t> {
    pub old: Vec<Entry<'t>>,
    pub slots: Vec<Slot<'t>>,
}

impl<'t> Patch<'t> {
    pub fn new(text: &'t str, is_yaml: bool, writes_literals: bool) -> Self {
        let mut margins = (text.lines())
            .map(|line| &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]);
        let is_tight = text.split_once("\":").is_some_and(|(_, rest)| !rest.starts_with(' '));
        Self {
            lines: Lines(text),
            is_yaml,
            newline: if text.contains("\r\n") { "\r\n" } else { "\n" },
            indent: (text.trim_end().contains('\n'))
                .then(|| margins.find(|margin| !margin.is_empty()).unwrap_or("  ")),
            space: if is_tight && !is_yaml { "" } else { " " },
            writes_literals,
        }
    }

    pub fn apply(&self, old: &'t Tree<'t>, new: &'t Tree<'t>) -> Result<String, Error> {
        let text = self.lines.0;
        if equal(old.as_json(), new.as_json()) {
            return Ok(text.into());
        }
        let splice = match self.align(old, new, &Path::Root)? {
            Some(alignment) if self.lines.is_block(old) => {
                self.block(old, self.document_start(), &alignment, &Path::Root)?
            }
            Some(alignment) => self.flow(old, &alignment, &Path::Root)?,
            None => {
                let text = if self.is_yaml && !self.lines.is_bracketed(old) {
                    write::yaml::write(new.as_json()).trim_end().replace('\n', self.newline)
                } else {
                    self.flow_text(new, Some(""))
                };
                Splice { start: old.span.start, end: old.span.end, text }
            }
        };
        Ok(self.spliced(0, text.len(), &splice))
    }

    pub fn spliced(&self, start: usize, end: usize, splice: &Splice) -> String {
        let [before, after] =
            [self.lines.between(start, splice.start), self.lines.between(splice.end, end)];
        [before, &splice.text, after].concat()
    }

    /// `None` if nothing of the old text is of use.
    pub fn align(
        &self,
        old: &'t Tree<'t>,
        new: &'t Tree<'t>,
        path: &Path<'_>,
    ) -> Result<Option<Alignment<'t>>, Error> {
        let is_alias = |tree: &Tree<'_>| self.is_yaml && self.lines.is_alias(tree);
        if is_alias(old) {
            return Err(refusal(path.pointer(), "the value is an alias of another"));
        }
        let (mut own, mut wanted) = (align::entries(old), align::entries(new));
        let slots = match (&old.content, &new.content) {
            _ if own.is_empty() || wanted.is_empty() => return Ok(None),
            (Content::Array(_), Content::Array(_)) => align::items(&own, wanted, is_alias),
            (Content::Object(_), Content::Object(_)) => {
                let merged = own.split_off(own_members(old));
                let mut is_inherited = vec![false; wanted.len()];
                let places: HashMap<_, usize> = wanted.iter().map(Entry::name).zip(0..).collect();
                for entry in merged {
                    let Some(&place) = places.get(&entry.name()) else {
                        let pointer = Path::Key(path, entry.name().unwrap_or_default()).pointer();
                        return Err(refusal(pointer, "`<<` brings the value in from elsewhere"));
                    };
                    // With another value it becomes a member of its own, which wins over `<<`.
                    is_inherited[place] =
                        equal(entry.value.as_json(), wanted[place].value.as_json());
                }
                let mut is_inherited = is_inherited.into_iter();
                wanted.retain(|_| is_inherited.next() == Some(false));
                align::members(&own, wanted)
            }
            _ => return Ok(None),
        };
        Ok(Some(Alignment { old: own, slots }))
    }

    /// Past directives and the `---`.
    fn document_start(&self) -> usize {
        let mut offset = 0;
        loop {
            let next = self.lines.skip_trivia(offset);
            match self.lines.after(next) {
                rest if rest.starts_with('%') => offset = self.lines.end(next),
                rest if rest.starts_with("---") => return next + "---".len(),
                _ => return offset,
            }
        }
    }
}

/// How many members an object spells out. Those that `<<` brings in follow, and stand elsewhere.
pub(super) fn own_members(object: &Tree<'_>) -> usize {
    let mut end = object.span.start;
    let members = object.members().iter();
    members
        .take_while(|member| {
            member.key_span.start >= std::mem::replace(&mut end, member.key_span.end)
        })
        .count()
}

pub(super) fn path_to<'p>(path: &'p Path<'p>, entry: Entry<'p>, index: usize) -> Path<'p> {
    entry.name().map_or(Path::Index(path, index), |key| Path::Key(path, key))
}

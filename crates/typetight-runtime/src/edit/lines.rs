//! Finding lines, comments and markers in a file's text, which the parsed tree does not record.

use crate::source::{Content, Tree};

const BREAKS: [char; 2] = ['\r', '\n'];

/// The text of the file.
#[derive(Clone, Copy)]
pub(super) struct Lines<'t>(pub &'t str);

impl<'t> Lines<'t> {
    /// Nothing, if a layout that was not foreseen puts the offsets out of order. The text that is
    /// then written does not read back, and is refused.
    pub fn between(self, start: usize, end: usize) -> &'t str {
        self.0.get(start..end).unwrap_or_default()
    }

    pub fn after(self, offset: usize) -> &'t str {
        self.between(offset, self.0.len())
    }

    pub fn spelling(self, tree: &Tree<'_>) -> &'t str {
        self.between(tree.span.start, tree.span.end)
    }

    pub fn start(self, offset: usize) -> usize {
        self.between(0, offset).rfind(BREAKS).map_or(0, |found| found + 1)
    }

    /// Where the line's break begins.
    pub fn end(self, offset: usize) -> usize {
        self.after(offset).find(BREAKS).map_or(self.0.len(), |found| offset + found)
    }

    /// What stands before an offset on its line.
    pub fn before(self, offset: usize) -> &'t str {
        self.between(self.start(offset), offset)
    }

    /// The end of the line above.
    pub fn previous_end(self, offset: usize) -> Option<usize> {
        let above = self.between(0, self.start(offset));
        above.strip_suffix("\r\n").or_else(|| above.strip_suffix(BREAKS)).map(str::len)
    }

    /// The start of the line below.
    pub fn next_start(self, offset: usize) -> Option<usize> {
        let end = self.end(offset);
        let length = if self.after(end).starts_with("\r\n") { 2 } else { 1 };
        Some(end + length).filter(|&start| start < self.0.len())
    }

    /// The indentation of a line that holds only a comment.
    pub fn comment_column(self, offset: usize) -> Option<usize> {
        let line = self.between(self.start(offset), self.end(offset));
        let comment = line.trim_ascii_start();
        comment.starts_with('#').then_some(line.len() - comment.len())
    }

    /// The next offset that is not in white space or a comment.
    pub fn skip_trivia(self, mut offset: usize) -> usize {
        loop {
            let rest = self.after(offset).trim_ascii_start();
            offset = self.0.len() - rest.len();
            if !rest.starts_with('#') {
                return offset;
            }
            offset = self.end(offset);
        }
    }

    /// The end of the anchor and the tag that follow an offset, or that offset.
    pub fn skip_properties(self, mut offset: usize) -> usize {
        loop {
            let next = self.skip_trivia(offset);
            let rest = self.after(next);
            let is_on_same_line = self.end(offset) > next;
            if !is_on_same_line || !rest.starts_with(['&', '!']) {
                return offset;
            }
            offset = next + rest.find(char::is_whitespace).unwrap_or(rest.len());
        }
    }

    pub fn is_alias(self, tree: &Tree<'_>) -> bool {
        let is_text = tree.as_str().is_some_and(|text| text.starts_with('*'));
        self.spelling(tree).starts_with('*') && !is_text
    }

    pub fn is_bracketed(self, tree: &Tree<'_>) -> bool {
        let spelling = self.spelling(tree);
        let starts_inside = |first: &Tree<'_>| first.span.start > tree.span.start;
        is_container(tree)
            && spelling.starts_with(['[', '{'])
            && spelling.ends_with([']', '}'])
            && tree.items().first().is_none_or(starts_inside)
    }

    /// Whether it is an array or an object whose entries have lines of their own.
    pub fn is_block(self, tree: &Tree<'_>) -> bool {
        is_container(tree) && !self.is_bracketed(tree) && !self.is_alias(tree)
    }
}

pub(super) fn is_container(tree: &Tree<'_>) -> bool {
    matches!(tree.content, Content::Array(_) | Content::Object(_))
}

//! The line of source text that a violation stands on.

use unicode_width::UnicodeWidthStr;

use crate::Position;
use crate::source::Span;
use crate::text::printable;

/// How many characters are kept before the mark, in it and after it. Minified JSON is one line.
const CONTEXT: usize = 40;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub position: Position,
    before: String,
    marked: String,
    after: String,
}

impl Position {
    /// The position of a byte offset in `text`.
    #[doc(hidden)]
    pub fn of(text: &str, offset: usize) -> Self {
        let before = &text[..boundary(text, offset)];
        let line_ending = line_ending(text);
        let line = before.bytes().filter(|&byte| byte == line_ending as u8).count() + 1;
        Self { line, column: before[line_start(before, line_ending)..].chars().count() + 1 }
    }
}

impl Excerpt {
    pub fn new(text: &str, span: Span) -> Self {
        let (before, rest) = text.split_at(boundary(text, span.start));
        let before = &before[line_start(before, line_ending(text))..];
        let cut = before
            .char_indices()
            .rev()
            .nth(CONTEXT)
            .map(|(offset, first)| offset + first.len_utf8());
        let (marked, after) = rest.split_at(boundary(rest, span.end.saturating_sub(span.start)));
        let (marked, whole) = head(marked);
        Self {
            position: Position::of(text, span.start),
            before: cut.map_or_else(|| shown(before), |cut| format!("…{}", shown(&before[cut..]))),
            marked,
            after: if whole { head(after).0 } else { String::new() },
        }
    }

    pub fn render(&self, label: Option<&str>) -> String {
        let Self { position, before, marked, after } = self;
        let number = position.line.to_string();
        let gutter = " ".repeat(number.len());
        let marks = format!("{}{}", " ".repeat(before.width()), "^".repeat(marked.width().max(1)));
        let source = format!("{number} | {before}{marked}{after}");
        let label = format!("{gutter} | {marks} {}", label.unwrap_or_default());
        format!("{gutter} |\n{}\n{}", source.trim_end(), label.trim_end())
    }
}

/// The start of the first line of `text`, and whether that is all of `text`.
fn head(text: &str) -> (String, bool) {
    let mut characters = text.char_indices().enumerate();
    match characters
        .find(|&(count, (_, character))| count == CONTEXT || matches!(character, '\n' | '\r'))
    {
        None => (shown(text), true),
        Some((_, (end, '\n' | '\r'))) => (shown(&text[..end]), false),
        Some((_, (end, _))) => (shown(&text[..end]) + "…", false),
    }
}

fn shown(text: &str) -> String {
    printable(&text.replace('\t', "    "))
}

/// A lone CR ends lines only in a text that has no LF.
fn line_ending(text: &str) -> char {
    if text.contains('\n') { '\n' } else { '\r' }
}

fn line_start(before: &str, line_ending: char) -> usize {
    before.rfind(line_ending).map_or(0, |offset| offset + 1)
}

fn boundary(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rfind(|&offset| text.is_char_boundary(offset)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_line_up_under_wide_characters() {
        let text = "a: 1\r\n名前: bad # x\r\n";
        let start = text.find("bad").unwrap();
        let excerpt = Excerpt::new(text, Span { start, end: start + 3 });
        assert_eq!(excerpt.position, Position { line: 2, column: 5 });
        assert_eq!(excerpt.render(Some("here")), "  |\n2 | 名前: bad # x\n  |       ^^^ here");
    }

    #[test]
    fn a_long_line_is_cut_on_both_sides() {
        let text = format!("{}X{}", "a".repeat(500), "b".repeat(500));
        let rendered = Excerpt::new(&text, Span { start: 500, end: 501 }).render(None);
        assert!(rendered.contains(&format!("1 | …{}X{}…\n", "a".repeat(40), "b".repeat(40))));
    }
}

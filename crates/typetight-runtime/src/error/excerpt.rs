//! The line of source text that a violation stands on.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::text::{Locator, Position, Span, char_boundary, printable};

/// How many characters are kept before the mark, in it and after it. Minified JSON is one line.
const CONTEXT: usize = 40;

/// Enough bytes for more than that many characters.
const CONTEXT_BYTES: usize = 4 * (CONTEXT + 2);

/// It is cut to size when it is rendered, which most never are.
#[derive(Debug, Clone, Eq)]
pub(crate) struct Excerpt {
    pub position: Position,
    /// The text around the mark.
    window: String,
    /// Where that starts in the document.
    offset: usize,
    mark: Span,
    line_ending: char,
}

/// The window holds more than is shown, such as other lines and their endings.
impl PartialEq for Excerpt {
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position && self.render(None) == other.render(None)
    }
}

impl Excerpt {
    pub fn new(locator: &mut Locator<'_>, span: Span) -> Self {
        let boundary = |offset: usize| char_boundary(locator.text, offset);
        let start = boundary(span.start);
        let end = boundary(span.end.clamp(start, start + CONTEXT_BYTES));
        let first = boundary(start.saturating_sub(CONTEXT_BYTES));
        Self {
            window: locator.text[first..boundary(end + CONTEXT_BYTES)].to_owned(),
            offset: first,
            mark: Span { start: start - first, end: end - first },
            line_ending: locator.line_ending,
            position: locator.advance_to(span.start),
        }
    }

    /// Hides these parts of the document, which are in order and apart. Each character keeps its
    /// length, so the mark stays.
    pub fn mask(&mut self, spans: &[Range<usize>]) {
        let end = self.offset + self.window.len();
        let later = &spans[spans.partition_point(|span| span.end <= self.offset)..];
        let near = &later[..later.partition_point(|span| span.start < end)];
        let masked = |(index, character): (usize, char)| {
            let is_secret = near.iter().any(|span| span.contains(&(self.offset + index)));
            if is_secret && !matches!(character, '\n' | '\r') {
                ['*', '·', '•', '𝅘'][character.len_utf8() - 1]
            } else {
                character
            }
        };
        self.window = self.window.char_indices().map(masked).collect();
    }

    pub fn render(&self, label: Option<&str>) -> String {
        let Self { position, window, mark, line_ending, .. } = self;
        let before = tail(&window[..mark.start], *line_ending);
        let (marked, is_whole) = head(&window[mark.start..mark.end]);
        let after = if is_whole { head(&window[mark.end..]).0 } else { String::new() };
        let number = position.line.to_string();
        let gutter = " ".repeat(number.len());
        let marks = format!("{}{}", " ".repeat(before.width()), "^".repeat(marked.width().max(1)));
        let source = format!("{number} | {before}{marked}{after}");
        let label = format!("{gutter} | {marks} {}", label.unwrap_or_default());
        format!("{gutter} |\n{}\n{}", source.trim_end(), label.trim_end())
    }
}

/// The end of the last line of `text`.
fn tail(text: &str, line_ending: char) -> String {
    let mut characters = text.char_indices().rev().enumerate();
    match characters.find(|&(count, (_, last))| count == CONTEXT || last == line_ending) {
        None => shown(text),
        Some((_, (offset, last))) => {
            let ellipsis = if last == line_ending { "" } else { "…" };
            format!("{ellipsis}{}", shown(&text[offset + last.len_utf8()..]))
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_line_up_under_wide_characters() {
        let text = "a: 1\r\n名前: bad # x\r\n";
        let start = text.find("bad").unwrap();
        let excerpt = Excerpt::new(&mut Locator::new(text), Span { start, end: start + 3 });
        assert_eq!(excerpt.position, Position { line: 2, column: 5 });
        assert_eq!(excerpt.render(Some("here")), "  |\n2 | 名前: bad # x\n  |       ^^^ here");
    }

    #[test]
    fn only_what_is_shown_is_compared() {
        let marking_first = |text| Excerpt::new(&mut Locator::new(text), Span { start: 0, end: 1 });
        assert_eq!(marking_first("a b\r\nc"), marking_first("a b\nd"));
        assert_ne!(marking_first("a b"), marking_first("a c"));
    }

    #[test]
    fn a_long_line_is_cut_on_both_sides() {
        for filler in ["a", "😀"] {
            let side = filler.repeat(500);
            let text = format!("{side}X{side}");
            let marking = |end| {
                Excerpt::new(&mut Locator::new(&text), Span { start: side.len(), end }).render(None)
            };
            let kept = filler.repeat(40);
            assert!(marking(side.len() + 1).contains(&format!("1 | …{kept}X{kept}…\n")));
            assert!(marking(text.len()).contains(&format!("1 | …{kept}X{}…\n", filler.repeat(39))));
        }
    }
}

//! The line of source text that a violation stands on.

use unicode_width::UnicodeWidthStr;

use crate::text::{Locator, Position, Span, char_boundary, printable};

/// How many characters are kept before the mark, in it and after it. Minified JSON is one line.
const CONTEXT: usize = 40;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub position: Position,
    before: String,
    marked: String,
    after: String,
}

impl Excerpt {
    pub fn new(locator: &mut Locator<'_>, span: Span) -> Self {
        let (before, rest) = locator.text.split_at(char_boundary(locator.text, span.start));
        let mut earlier = before.char_indices().rev().enumerate();
        let stop =
            earlier.find(|&(count, (_, last))| count == CONTEXT || last == locator.line_ending);
        let before = stop.map_or_else(
            || shown(before),
            |(_, (offset, last))| {
                let ellipsis = if last == locator.line_ending { "" } else { "…" };
                format!("{ellipsis}{}", shown(&before[offset + last.len_utf8()..]))
            },
        );
        let length = span.end.saturating_sub(span.start);
        let (marked, after) = rest.split_at(char_boundary(rest, length));
        let (marked, whole) = head(marked);
        Self {
            position: locator.advance_to(span.start),
            before,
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
    if text.contains('\t') { printable(&text.replace('\t', "    ")) } else { printable(text) }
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
    fn a_long_line_is_cut_on_both_sides() {
        let text = format!("{}X{}", "a".repeat(500), "b".repeat(500));
        let rendered =
            Excerpt::new(&mut Locator::new(&text), Span { start: 500, end: 501 }).render(None);
        assert!(rendered.contains(&format!("1 | …{}X{}…\n", "a".repeat(40), "b".repeat(40))));
    }
}

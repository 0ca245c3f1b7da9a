//! Lines and columns.

/// A place in a text. Both numbers start at 1, and columns count characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

/// A range of bytes in a text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// The byte after the last.
    pub end: usize,
}

/// Finds the positions of ascending offsets in one pass over a text.
pub(crate) struct Locator<'a> {
    pub text: &'a str,
    pub line_ending: char,
    offset: usize,
    position: Position,
}

/// Positions at even distances in a text, from which any other is near, even in one long line.
pub struct Landmarks {
    line_ending: char,
    marks: Vec<(usize, Position)>,
}

impl Landmarks {
    const DISTANCE: usize = 1024;

    pub fn new(text: &str) -> Self {
        let mut locator = Locator::new(text);
        let mark = |offset| (char_boundary(text, offset), locator.advance_to(offset));
        let marks = (0..=text.len()).step_by(Self::DISTANCE).map(mark).collect();
        Self { line_ending: locator.line_ending, marks }
    }

    pub fn position(&self, text: &str, wanted: usize) -> Position {
        let (offset, position) = self.marks[wanted.min(text.len()) / Self::DISTANCE];
        Locator { text, line_ending: self.line_ending, offset, position }.advance_to(wanted)
    }
}

impl Position {
    /// The position of a byte offset in `text`.
    #[doc(hidden)]
    pub fn of(text: &str, offset: usize) -> Self {
        Locator::new(text).advance_to(offset)
    }
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        // A lone CR ends lines only in a text that has no LF.
        let line_ending = if text.contains('\n') { '\n' } else { '\r' };
        Self { text, line_ending, offset: 0, position: Position { line: 1, column: 1 } }
    }

    pub fn advance_to(&mut self, offset: usize) -> Position {
        let offset = char_boundary(self.text, offset).max(self.offset);
        let mut passed = &self.text[self.offset..offset];
        if let Some(last) = passed.rfind(self.line_ending) {
            let endings = passed.bytes().filter(|&byte| byte == self.line_ending as u8).count();
            self.position = Position { line: self.position.line + endings, column: 1 };
            passed = &passed[last + 1..];
        }
        self.position.column += passed.chars().count();
        self.offset = offset;
        self.position
    }
}

/// The start of the character that holds the offset.
pub(crate) fn char_boundary(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rfind(|&offset| text.is_char_boundary(offset)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn landmarks_give_the_same_positions() {
        for text in ["名前é".repeat(400), "aé\n名前\r\n".repeat(300), "é\r".repeat(700)] {
            let landmarks = Landmarks::new(&text);
            for offset in 0..text.len() + 2 {
                assert_eq!(landmarks.position(&text, offset), Position::of(&text, offset));
            }
        }
    }

    #[test]
    fn one_pass_finds_what_a_pass_for_each_offset_does() {
        let text = "aé\n\n名前: b\r\nc";
        let mut locator = Locator::new(text);
        for offset in 0..=text.len() {
            assert_eq!(locator.advance_to(offset), Position::of(text, offset));
        }
        assert_eq!(Position::of(text, text.find('b').unwrap()), Position { line: 3, column: 5 });
    }
}

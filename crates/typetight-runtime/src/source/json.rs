//! Parsing JSON into a [`Tree`], with syntax errors that name their likely cause.

use super::tree::{drop_equal_repeats, repeated_key};
use super::{Content, Grammar, Member, Tree};
use super::{empty_input, syntax_error};
use crate::error::{Error, ErrorKind, Violation};
use crate::limits::MAX_DEPTH;
use crate::read::{Reader, Refused};
use crate::text::{Path, Span, quoted};
use crate::view::Kind;

impl<'a> Tree<'a> {
    pub fn from_json(text: &'a str) -> Result<Self, Error> {
        Self::from_json_in(text, Grammar::default()).map(|(tree, _)| tree)
    }

    /// Also tells whether [`check_integers`](Self::check_integers) has anything to find.
    pub(crate) fn from_json_in(text: &'a str, grammar: Grammar) -> Result<(Self, bool), Error> {
        let mut parser = Parser {
            text,
            grammar,
            reader: Reader::new(text),
            items: Vec::new(),
            members: Vec::with_capacity(32),
            has_rounded: false,
        };
        if parser.reader.at_end() {
            return Err(empty_input(text));
        }
        let tree = parser.value(&Path::Root, 0)?;
        match parser.reader.at_end() {
            true => Ok((tree, parser.has_rounded)),
            false if matches!(parser.reader.peek(), b'{' | b'[') => Err(parser.error(
                "expected one JSON document, but a second one follows",
                Some("keep one document to a file"),
            )),
            false => Err(parser.unexpected("the end of the document")),
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    grammar: Grammar,
    reader: Reader<'a>,
    /// The entries of the containers that are open. Each then gets just the room that it needs.
    items: Vec<Tree<'a>>,
    members: Vec<Member<'a>>,
    has_rounded: bool,
}

impl<'a> Parser<'a> {
    #[inline(always)]
    fn value(&mut self, path: &Path<'_>, depth: usize) -> Result<Tree<'a>, Error> {
        let start = self.reader.at;
        let Some(text) = self.reader.plain(b"\"") else { return self.any_value(path, depth) };
        Ok(Tree {
            span: Span { start, end: self.reader.at },
            content: Content::String(text.into()),
        })
    }

    fn any_value(&mut self, path: &Path<'_>, depth: usize) -> Result<Tree<'a>, Error> {
        let kind = self.reader.kind().map_err(|Refused| self.unexpected("a value"))?;
        let start = self.reader.at;
        let content = match kind {
            Kind::Array | Kind::Object if depth == MAX_DEPTH => {
                let span = Span { start, end: start + 1 };
                return Err(Error::located(
                    ErrorKind::Limit,
                    Violation::too_deep(path.pointer()),
                    self.text,
                    span,
                ));
            }
            Kind::Array => Content::Array(self.entries(
                b']',
                |parser| &mut parser.items,
                |parser, index| parser.value(&Path::Index(path, index), depth + 1),
            )?),
            Kind::Object => self.object(path, depth)?,
            Kind::String => {
                Content::String(self.reader.string().map_err(|Refused| self.bad_string())?)
            }
            Kind::Number => {
                let number =
                    self.reader.rounded_number().map_err(|Refused| self.bad_number(start))?;
                self.has_rounded |= number.1.is_ne();
                Content::of_number(number)
            }
            Kind::Boolean => {
                Content::Bool(self.reader.boolean().map_err(|Refused| self.unexpected("a value"))?)
            }
            Kind::Null => self
                .reader
                .null()
                .map(|()| Content::Null)
                .map_err(|Refused| self.unexpected("a value"))?,
        };
        Ok(Tree { span: Span { start, end: self.reader.at }, content })
    }

    fn object(&mut self, path: &Path<'_>, depth: usize) -> Result<Content<'a>, Error> {
        let mut members = self.entries(
            b'}',
            |parser| &mut parser.members,
            |parser, _| {
                if parser.reader.peek() != b'"' {
                    return Err(parser.unexpected("a key in double quotes"));
                }
                let start = parser.reader.at;
                let key = match parser.reader.plain(b"\"") {
                    Some(key) => key.into(),
                    None => parser.reader.string().map_err(|Refused| parser.bad_string())?,
                };
                let key_span = Span { start, end: parser.reader.at };
                if !parser.reader.eat(b':') {
                    return Err(parser.unexpected("a colon"));
                }
                let value = parser.value(&Path::Key(path, &key), depth + 1)?;
                Ok(Member { key, key_span, value })
            },
        )?;
        if self.grammar.takes_equal_repeats {
            drop_equal_repeats(&mut members);
        }
        match repeated_key(&members) {
            None => Ok(Content::Object(members)),
            Some(Member { key, key_span, .. }) => {
                let violation = Violation::duplicate_key(Path::Key(path, key).pointer(), key);
                Err(Error::located(ErrorKind::Invalid, violation, self.text, *key_span))
            }
        }
    }

    /// The entries between the bracket at the reader and `close`.
    fn entries<T>(
        &mut self,
        close: u8,
        open: impl Fn(&mut Self) -> &mut Vec<T>,
        mut entry: impl FnMut(&mut Self, usize) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.reader.at += 1;
        if self.reader.eat(close) {
            return Ok(Vec::new());
        }
        let first = open(self).len();
        loop {
            let index = open(self).len() - first;
            let found = entry(self, index)?;
            open(self).push(found);
            if self.reader.eat(close) {
                return Ok(take_from(open(self), first));
            }
            let comma = self.reader.at;
            if !self.reader.eat(b',') {
                return Err(self.unexpected(&format!("a comma or `{}`", char::from(close))));
            }
            if self.reader.peek() == close {
                return Err(syntax_error(
                    self.text,
                    comma,
                    "JSON does not allow a trailing comma",
                    Some("remove it"),
                ));
            }
        }
    }

    fn rest(&self) -> &'a str {
        self.text.get(self.reader.at..).unwrap_or_default()
    }

    fn error(&self, message: impl Into<String>, help: Option<&str>) -> Error {
        syntax_error(self.text, self.reader.at, message, help)
    }

    fn unexpected(&self, expected: &str) -> Error {
        let rest = self.rest();
        let Some(first) = rest.chars().next() else {
            return self.error(
                format!("expected {expected}, but the input ends"),
                Some("it may have been cut short"),
            );
        };
        if rest.starts_with("//") || rest.starts_with("/*") || first == '#' {
            return self.error("JSON does not allow comments", Some("remove the comment"));
        }
        let word =
            rest.split(|character: char| !character.is_alphanumeric()).next().unwrap_or_default();
        let help = match (first, word) {
            ('\'', _) => Some("JSON has no single quotes; use double quotes"),
            ('“' | '”' | '‘' | '’' | '„', _) => {
                Some("replace typographic quotes with plain double quotes")
            }
            ('`', _) => Some("remove the Markdown code fence"),
            (_, "True" | "False" | "None" | "TRUE" | "FALSE" | "NULL" | "undefined") => {
                Some("JSON spells these true, false and null")
            }
            (_, "NaN" | "Infinity") => Some("JSON has only finite numbers"),
            _ if self.reader.at == 0
                && rest.lines().next().is_some_and(|line| line.contains(':')) =>
            {
                Some("if this is YAML, read it as YAML; a file needs the extension .yaml")
            }
            _ => None,
        };
        let found = match word {
            "" if !first.is_ascii_graphic() => format!("the character U+{:04X}", u32::from(first)),
            "" => quoted(first.encode_utf8(&mut [0; 4])),
            word => quoted(word),
        };
        self.error(format!("expected {expected}, found {found}"), help)
    }

    fn bad_string(&self) -> Error {
        match self.rest().as_bytes() {
            [] => self.unexpected("a closing quote"),
            [b'\\', b'u', ..] => self.error(
                "a \\u escape needs four hex digits, and a surrogate needs its partner",
                None,
            ),
            [b'\\', ..] => {
                self.error("unknown escape in a string", Some("write a backslash as \\\\"))
            }
            [b'\n' | b'\r', ..] => self
                .error("a string cannot hold a line break", Some("close the string, or write \\n")),
            _ => self.error(
                "a string cannot hold a control character",
                Some("write it as an escape, such as \\t"),
            ),
        }
    }

    fn bad_number(&self, start: usize) -> Error {
        match self.reader.at == start {
            true => self.error("the number is too large for a 64-bit float", None),
            false if self.rest().starts_with(|next: char| next.is_ascii_digit()) => {
                self.error("a number cannot have a leading zero", None)
            }
            false if self.text[start..].starts_with("---") => syntax_error(
                self.text,
                start,
                "expected a value, found \"---\"",
                Some("if this is YAML, read it as YAML; a file needs the extension .yaml"),
            ),
            false => self.unexpected("a digit"),
        }
    }
}

/// A copy of a long run would double the memory that it takes.
fn take_from<T>(open: &mut Vec<T>, first: usize) -> Vec<T> {
    const LONG: usize = 1_000;
    if open.len() - first <= LONG.max(first) {
        return open.split_off(first);
    }
    let earlier = open.drain(..first).collect();
    let mut entries = std::mem::replace(open, earlier);
    entries.shrink_to_fit();
    entries
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_name_their_cause_and_place() {
        let deep = "[".repeat(129);
        let cases = [
            (" \n", "line 1, column 1: expected a document, but the input is empty"),
            ("{\n  // note\n}", "line 2, column 3: JSON does not allow comments"),
            ("[1,\n]", "line 1, column 3: JSON does not allow a trailing comma"),
            (
                "{'a': 1}",
                "column 2: expected a key in double quotes, found \"'\"; JSON has no single quotes",
            ),
            ("{\"a\": True}", "JSON spells these true"),
            ("{\"a\": [1", "the input ends"),
            ("{}\n{}", "line 2, column 1: expected one JSON document"),
            ("[\"C:\\dir\"]", "column 5: unknown escape"),
            ("[01]", "leading zero"),
            ("[1e999]", "too large"),
            ("id: x", "if this is YAML"),
            ("{\"a\": {\"b\": 1, \"b\": 2}}", "column 16: /a/b: duplicate key \"b\""),
            (&deep, "deeper than the limit of 128"),
        ];
        for (text, expected) in cases {
            let message = Tree::from_json(text).unwrap_err().to_string();
            assert!(message.contains(expected), "{text:?} gave {message}");
        }
        assert!(Tree::from_json(&format!("{}{}", "[".repeat(128), "]".repeat(128))).is_ok());
    }
}

use std::fmt;
use std::sync::Arc;

use super::Excerpt;
use crate::limits::MAX_DEPTH;
use crate::text::{Position, printable, quoted};

/// One fault in a document. `Display` gives a sentence on what was expected and found.
#[derive(Clone, PartialEq, Eq)]
pub struct Violation {
    pointer: String,
    keyword: &'static str,
    message: String,
    help: Option<String>,
    schema_file: String,
    schema_pointer: String,
    /// Whether a limit kept the keyword from reaching a verdict.
    pub(crate) gave_up: bool,
    /// Whether its rule applies only under a condition.
    pub(crate) is_conditional: bool,
    pub(crate) subject: Subject,
    /// The values of the document that it quotes, other than after "found".
    quotes: Vec<Quote>,
    /// The required property that its object lacks.
    pub(crate) missing: Option<Box<str>>,
    pub(crate) excerpt: Option<Excerpt>,
    /// The text of a part around it, and how much shorter that part's pointer is than its own.
    left_out: Option<(usize, Arc<str>)>,
}

/// A part of a document that [`Tolerant`](crate::Tolerant) left out of its value.
#[derive(Clone, Copy)]
pub struct LeftOut<'v> {
    /// Its JSON Pointer in the document.
    pub pointer: &'v str,
    /// Its JSON text.
    pub json: &'v str,
}

/// A value as it is shown, and the word before it, as `is` in `"kind" is "cat"`.
#[derive(Clone, PartialEq, Eq)]
struct Quote {
    after: &'static str,
    shown: String,
}

/// What a violation is about, which decides what its excerpt marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Value,
    /// A value that would do if it were a string, as it would be in YAML with quotes around it.
    NonString,
    Key,
    /// The key of a property that a closed object does not declare.
    UnknownKey,
}

impl Violation {
    /// A violation at the JSON Pointer `pointer`.
    pub fn new(
        pointer: impl Into<String>,
        keyword: &'static str,
        message: impl Into<String>,
    ) -> Self {
        Self {
            pointer: pointer.into(),
            keyword,
            message: message.into(),
            help: None,
            schema_file: String::new(),
            schema_pointer: String::new(),
            gave_up: false,
            is_conditional: false,
            subject: Subject::Value,
            quotes: Vec::new(),
            missing: None,
            excerpt: None,
            left_out: None,
        }
    }

    /// The JSON Pointer of the offending value. For a missing property, that is its object.
    pub fn pointer(&self) -> &str {
        &self.pointer
    }

    /// The schema keyword that refuses the value, or `false` for the schema `false`.
    ///
    /// A fault that no schema causes has `syntax`, `duplicateKey`, `limit` or `io`.
    pub fn keyword(&self) -> &str {
        self.keyword
    }

    /// The JSON Pointer of that keyword in [`schema_file`](Self::schema_file), or an empty string.
    pub fn schema_pointer(&self) -> &str {
        &self.schema_pointer
    }

    /// The name of the schema file that holds the keyword, or an empty string.
    pub fn schema_file(&self) -> &str {
        &self.schema_file
    }

    /// What was expected and what was found.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// A likely fix, such as the key that was probably meant.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// Where the fault is, for a document that was read from text.
    pub fn position(&self) -> Option<Position> {
        self.excerpt.as_ref().map(|excerpt| excerpt.position)
    }

    /// What a tolerant reading left out for it: the offending value, or a part that holds it.
    pub fn left_out(&self) -> Option<LeftOut<'_>> {
        let (below, json) = self.left_out.as_ref()?;
        Some(LeftOut { pointer: &self.pointer[..self.pointer.len() - below], json })
    }

    pub(crate) fn leave_out(&mut self, below: usize, json: Arc<str>) {
        self.left_out = Some((below, json));
    }

    pub(crate) fn moved_to(self, pointer: String) -> Self {
        Self { pointer, ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_help(mut self, help: Option<String>) -> Self {
        self.help = help;
        self
    }

    pub(crate) fn set_help(&mut self, help: String) {
        self.help = Some(help);
    }

    /// Leaves only what was expected.
    pub(crate) fn omit_value(&mut self) {
        self.message.truncate(self.message.find(", found ").unwrap_or(self.message.len()));
        if matches!(self.subject, Subject::Value | Subject::NonString) {
            (self.subject, self.help) = (Subject::Value, None);
        }
    }

    /// Notes that the message or the help shows a value after this word.
    pub(crate) fn note_quote(&mut self, after: &'static str, shown: String) {
        self.quotes.push(Quote { after, shown });
    }

    pub(crate) fn omit_quotes(&mut self, is_secret: impl Fn(&str) -> bool) {
        for Quote { after, shown } in self.quotes.extract_if(.., |quote| is_secret(&quote.shown)) {
            for text in self.help.iter_mut().chain([&mut self.message]) {
                *text =
                    text.replace(&format!("{after} {shown}"), &format!("{after} a secret value"));
            }
        }
    }

    /// Marks it as the failure to reach a verdict.
    #[doc(hidden)]
    #[must_use]
    pub fn undecided(self) -> Self {
        Self { gave_up: true, ..self }
    }

    #[doc(hidden)]
    pub fn is_undecided(&self) -> bool {
        self.gave_up
    }

    pub(crate) fn missing(mut self, key: &str) -> Self {
        self.missing = Some(key.into());
        self
    }

    pub(crate) fn about(mut self, subject: Subject) -> Self {
        self.subject = subject;
        self
    }

    #[doc(hidden)]
    #[must_use]
    pub fn in_schema(mut self, file: &str, pointer: String) -> Self {
        self.schema_file = file.to_owned();
        self.schema_pointer = pointer;
        self
    }

    /// The same, in a document that holds this one at a pointer.
    #[doc(hidden)]
    #[must_use]
    pub fn within(mut self, pointer: &str) -> Self {
        self.pointer.insert_str(0, pointer);
        self
    }

    #[doc(hidden)]
    pub fn unknown_property<'k>(
        pointer: String,
        key: &str,
        known: impl Iterator<Item = &'k str>,
    ) -> Self {
        let help = crate::text::closest(key, known)
            .map(|meant| format!("did you mean {}?", quoted(meant)));
        Self::new(pointer, "additionalProperties", format!("unknown property {}", quoted(key)))
            .with_help(help)
            .about(Subject::UnknownKey)
    }

    pub(crate) fn duplicate_key(pointer: String, key: &str) -> Self {
        Self::new(pointer, "duplicateKey", format!("duplicate key {}", quoted(key)))
            .about(Subject::Key)
    }

    pub(crate) fn too_deep(pointer: String) -> Self {
        Self::new(
            pointer,
            "limit",
            format!("arrays and objects nest deeper than the limit of {MAX_DEPTH}"),
        )
    }

    /// `file:line:column`, as far as they are known.
    pub(super) fn place(&self, file: Option<&str>) -> Option<String> {
        match (file, self.position()) {
            (Some(file), Some(Position { line, column })) => {
                Some(format!("{file}:{line}:{column}"))
            }
            (None, Some(Position { line, column })) => {
                Some(format!("line {line}, column {column}"))
            }
            (file, None) => file.map(str::to_owned),
        }
    }

    /// The pointer for a message. Keys come from the document, so they may be long or hostile.
    pub(super) fn shown_pointer(&self) -> Option<String> {
        const LONGEST: usize = 200;
        let mut shown: String = self.pointer.chars().take(LONGEST).collect();
        if shown.len() < self.pointer.len() {
            shown.push('…');
        }
        (!shown.is_empty()).then(|| printable(&shown))
    }

    pub(super) fn report(&self, file: Option<&str>) -> String {
        let gutter =
            " ".repeat(self.position().map_or(1, |position| position.line.to_string().len()));
        let label = self.shown_pointer().map(|pointer| format!("at {pointer}"));
        let mut lines = vec![format!("error: {}", printable(&self.message))];
        lines.extend(self.place(file).map(|place| format!("{gutter}--> {place}")));
        match &self.excerpt {
            Some(excerpt) => lines.push(excerpt.render(label.as_deref())),
            None => lines.extend(label.map(|label| format!("{gutter} = {label}"))),
        }
        lines.extend(self.help.iter().map(|help| format!("{gutter} = help: {help}")));
        if !self.schema_file.is_empty() {
            let rule = printable(&format!("{}#{}", self.schema_file, self.schema_pointer));
            lines.push(format!("{gutter} = rule: {rule}"));
        }
        lines.join("\n") + "\n"
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&printable(&self.message))?;
        self.help.as_ref().map_or(Ok(()), |help| write!(formatter, "; {help}"))
    }
}

impl fmt::Debug for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Violation")
            .field("pointer", &self.pointer)
            .field("keyword", &self.keyword)
            .field("schema_pointer", &self.schema_pointer)
            .field("message", &self.to_string())
            .finish_non_exhaustive()
    }
}

use std::fmt;
use std::path::{Path, PathBuf};

use crate::excerpt::Excerpt;
use crate::schema::Schema;
use crate::text::{printable, quoted};
use crate::{MAX_DEPTH, MAX_VIOLATIONS};

/// Why a document was refused: every [`Violation`] that was found, up to [`MAX_VIOLATIONS`].
///
/// `Display` gives a line for each violation, and [`report`](Self::report) adds source excerpts.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    violations: Vec<Violation>,
    truncated: bool,
    path: Option<PathBuf>,
}

/// What kind of fault an [`Error`] reports.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The document is well formed, and is not a value of the type.
    Invalid,
    /// The input is not one JSON or YAML document.
    Syntax,
    /// The input is too large or nests too deeply.
    Limit,
    /// The file could not be read.
    Io,
}

/// One fault in a document. `Display` gives a sentence on what was expected and found.
#[derive(Clone, PartialEq, Eq)]
pub struct Violation {
    pointer: String,
    keyword: &'static str,
    message: String,
    help: Option<String>,
    schema_file: &'static str,
    schema_pointer: String,
    pub(crate) subject: Subject,
    pub(crate) excerpt: Option<Excerpt>,
}

/// What a violation is about, which decides what its excerpt marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Value,
    /// A value that would do if it were a string, as it would be in YAML with quotes around it.
    NonString,
    Key,
}

/// A place in a text. Both numbers start at 1, and columns count characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl Error {
    /// An error of the kind [`ErrorKind::Invalid`], or `Ok` if there are no violations.
    pub fn check(mut violations: Vec<Violation>) -> Result<(), Self> {
        if violations.is_empty() {
            return Ok(());
        }
        let truncated = violations.len() > MAX_VIOLATIONS;
        violations.truncate(MAX_VIOLATIONS);
        Err(Self(Box::new(Details { kind: ErrorKind::Invalid, violations, truncated, path: None })))
    }

    /// What kind of fault this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The faults, of which there is at least one.
    pub fn violations(&self) -> &[Violation] {
        &self.0.violations
    }

    /// Whether the document has more faults than are listed.
    pub fn is_truncated(&self) -> bool {
        self.0.truncated
    }

    /// The file that the document came from.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// Names the file that the document came from, for messages.
    #[must_use]
    pub fn with_path(mut self, path: impl Into<PathBuf>) -> Self {
        self.0.path = Some(path.into());
        self
    }

    /// Every violation with its place and an excerpt of the source, in the manner of rustc.
    ///
    /// ```text
    /// error: expected at most 2, found 3
    ///  --> harness.yaml:9:16
    ///   |
    /// 9 |   temperature: 3
    ///   |                ^ at /limits/temperature
    ///   = rule: harness.schema.json#/properties/limits/properties/temperature/maximum
    /// ```
    pub fn report(&self) -> String {
        let file = self.file();
        let mut parts: Vec<String> =
            self.violations().iter().map(|violation| violation.report(file.as_deref())).collect();
        parts.extend(self.truncation_note().map(|note| format!("note: {note}\n")));
        parts.join("\n")
    }

    pub(crate) fn of(kind: ErrorKind, violation: Violation) -> Self {
        Self(Box::new(Details { kind, violations: vec![violation], truncated: false, path: None }))
    }

    pub(crate) fn invalid(
        pointer: impl Into<String>,
        keyword: &'static str,
        message: impl Into<String>,
    ) -> Self {
        Violation::new(pointer, keyword, message).into()
    }

    pub(crate) fn violations_mut(&mut self) -> &mut [Violation] {
        &mut self.0.violations
    }

    fn file(&self) -> Option<String> {
        self.path().map(|path| printable(&path.display().to_string()))
    }

    fn truncation_note(&self) -> Option<String> {
        self.is_truncated()
            .then(|| format!("only the first {MAX_VIOLATIONS} violations are listed"))
    }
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
            schema_file: "",
            schema_pointer: String::new(),
            subject: Subject::Value,
            excerpt: None,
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
        self.schema_file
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

    pub(crate) fn with_help(mut self, help: Option<String>) -> Self {
        self.help = help;
        self
    }

    pub(crate) fn set_help(&mut self, help: String) {
        self.help = Some(help);
    }

    pub(crate) fn about(mut self, subject: Subject) -> Self {
        self.subject = subject;
        self
    }

    pub(crate) fn in_schema(mut self, schema: &Schema, pointer: String) -> Self {
        self.schema_file = schema.source.file;
        self.schema_pointer = pointer;
        self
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
    fn place(&self, file: Option<&str>) -> Option<String> {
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
    fn shown_pointer(&self) -> Option<String> {
        const LONGEST: usize = 200;
        let mut shown: String = self.pointer.chars().take(LONGEST).collect();
        if shown.len() < self.pointer.len() {
            shown.push('…');
        }
        (!shown.is_empty()).then(|| printable(&shown))
    }

    fn report(&self, file: Option<&str>) -> String {
        let gutter =
            " ".repeat(self.position().map_or(1, |position| position.line.to_string().len()));
        let label = self.shown_pointer().map(|pointer| format!("at {pointer}"));
        let mut lines = vec![format!("error: {}", self.message)];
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

impl From<Violation> for Error {
    fn from(violation: Violation) -> Self {
        Self::of(ErrorKind::Invalid, violation)
    }
}

/// Lets `?` pass over conversions that cannot fail.
impl From<std::convert::Infallible> for Error {
    fn from(never: std::convert::Infallible) -> Self {
        match never {}
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file();
        let lines = self.violations().iter().map(|violation| {
            let parts = [
                violation.place(file.as_deref()),
                violation.shown_pointer(),
                Some(violation.to_string()),
            ];
            parts.into_iter().flatten().collect::<Vec<_>>().join(": ")
        });
        formatter.write_str(&lines.chain(self.truncation_note()).collect::<Vec<_>>().join("\n"))
    }
}

/// The same as `Display`, because `main` and `unwrap` show this form to people.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)?;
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

//! What is wrong with a document, and where.

mod excerpt;
mod serialize;
mod violation;

use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) use excerpt::Excerpt;
pub(crate) use violation::Subject;
pub use violation::{LeftOut, Violation};

use crate::limits::MAX_VIOLATIONS;
use crate::text::{Locator, Span, printable};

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
    io_kind: Option<std::io::ErrorKind>,
    /// For a value that is in no document: what it was to become.
    target: Option<String>,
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
    /// The file could not be read or written. [`Error::io_kind`] tells why.
    Io,
    /// The type refuses what its schema accepts, which is a bug in Typetight or in hand-written
    /// rules.
    Disagreement,
    /// A change cannot be saved in place, and the file was left alone.
    Edit,
}

impl Error {
    /// An error of the kind [`ErrorKind::Invalid`], or `Ok` if there are no violations.
    pub fn check(mut violations: Vec<Violation>) -> Result<(), Self> {
        if violations.is_empty() {
            return Ok(());
        }
        let truncated = violations.len() > MAX_VIOLATIONS;
        violations.truncate(MAX_VIOLATIONS);
        Err(Self(Box::new(Details {
            kind: ErrorKind::Invalid,
            violations,
            truncated,
            path: None,
            io_kind: None,
            target: None,
        })))
    }

    /// What kind of fault this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Why reading or writing failed, for an error of the kind [`ErrorKind::Io`].
    ///
    /// ```
    /// # fn is_absent(error: &typetight_runtime::Error) -> bool {
    /// error.io_kind() == Some(std::io::ErrorKind::NotFound)
    /// # }
    /// ```
    pub fn io_kind(&self) -> Option<std::io::ErrorKind> {
        self.0.io_kind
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
        self.0.target = None;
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

    /// For a document that starts after this many lines of a stream.
    #[doc(hidden)]
    #[must_use]
    pub fn after_lines(mut self, count: usize) -> Self {
        let excerpts =
            self.0.violations.iter_mut().filter_map(|violation| violation.excerpt.as_mut());
        excerpts.for_each(|excerpt| excerpt.position.line += count);
        self
    }

    pub(crate) fn of(kind: ErrorKind, violation: Violation) -> Self {
        Self(Box::new(Details {
            kind,
            violations: vec![violation],
            truncated: false,
            path: None,
            io_kind: None,
            target: None,
        }))
    }

    #[doc(hidden)]
    pub fn io(action: &str, cause: &std::io::Error) -> Self {
        let mut error =
            Self::of(ErrorKind::Io, Violation::new("", "io", format!("cannot {action}: {cause}")));
        error.0.io_kind = Some(cause.kind());
        error
    }

    pub(crate) fn invalid(
        pointer: impl Into<String>,
        keyword: &'static str,
        message: impl Into<String>,
    ) -> Self {
        Violation::new(pointer, keyword, message).into()
    }

    /// An error about a span of `text`.
    pub(crate) fn located(
        kind: ErrorKind,
        mut violation: Violation,
        text: &str,
        span: Span,
    ) -> Self {
        violation.excerpt = Some(Excerpt::new(&mut Locator::new(text), span));
        Self::of(kind, violation)
    }

    pub(crate) fn of_type(mut self, target: String) -> Self {
        let is_whole = self.violations().iter().all(|violation| violation.pointer().is_empty());
        self.0.target = is_whole.then(|| printable(&target));
        self
    }

    pub(crate) fn violations_mut(&mut self) -> &mut Vec<Violation> {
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
                self.0.target.clone().or_else(|| violation.place(file.as_deref())),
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

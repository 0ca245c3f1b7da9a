use std::fmt;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use typetight_runtime::__private::printable;
use typetight_runtime::Position;

/// Every [`Problem`] that stopped a run.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Vec<Problem>);

/// Something wrong with an input, where it is, and what to do about it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    place: Box<Place>,
    message: String,
    remedy: Option<String>,
    /// Lines that show it, such as a difference.
    lines: Vec<String>,
    /// What it has in common with warnings whose messages differ.
    kind: Option<&'static str>,
    io_kind: Option<std::io::ErrorKind>,
}

/// A place in a schema or configuration file.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Place {
    /// The file.
    pub file: PathBuf,
    /// The line and column.
    pub position: Option<Position>,
    /// The JSON Pointer.
    pub pointer: Option<String>,
}

impl Error {
    /// The problems, in order of file and line. There is at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }

    /// Why a file could not be read or written, for the first problem of that kind.
    pub fn io_kind(&self) -> Option<std::io::ErrorKind> {
        self.0.iter().find_map(Problem::io_kind)
    }

    #[doc(hidden)]
    pub fn check(mut problems: Vec<Problem>) -> Result<(), Self> {
        problems.sort();
        problems.dedup();
        if problems.is_empty() { Ok(()) } else { Err(Self(problems)) }
    }

    #[doc(hidden)]
    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self.0.dedup();
        self
    }
}

impl Problem {
    /// Where the problem is.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn remedy(&self) -> Option<&str> {
        self.remedy.as_deref()
    }

    /// Why a file could not be read or written, if that is the problem.
    pub fn io_kind(&self) -> Option<std::io::ErrorKind> {
        self.io_kind
    }

    #[doc(hidden)]
    pub fn new(place: impl Into<Place>, message: impl AsRef<str>) -> Self {
        Self {
            place: Box::new(place.into()),
            message: printable(message.as_ref()),
            remedy: None,
            lines: Vec::new(),
            kind: None,
            io_kind: None,
        }
    }

    #[doc(hidden)]
    pub fn with_remedy(self, remedy: impl AsRef<str>) -> Self {
        Self { remedy: Some(printable(remedy.as_ref())), ..self }
    }

    #[doc(hidden)]
    pub fn of_kind(self, kind: &'static str) -> Self {
        Self { kind: Some(kind), ..self }
    }

    #[doc(hidden)]
    pub fn is_of_kind(&self, kind: &str) -> bool {
        self.kind == Some(kind)
    }

    /// One warning for each kind and file, which names the first few other places.
    #[doc(hidden)]
    pub fn folded(warnings: Vec<Self>) -> Vec<Self> {
        Self::folded_by(warnings, |warning| Some(warning.place.file.clone()))
    }

    /// One warning for each kind, whatever its file.
    #[doc(hidden)]
    pub fn folded_across_files(warnings: Vec<Self>) -> Vec<Self> {
        Self::folded_by(warnings, |_| None)
    }

    fn folded_by(mut warnings: Vec<Self>, file: fn(&Self) -> Option<PathBuf>) -> Vec<Self> {
        const SHOWN: usize = 5;
        warnings.sort();
        warnings.dedup();
        let mut kinds: IndexMap<(Option<PathBuf>, String), Vec<Self>> = IndexMap::new();
        for warning in warnings {
            let kind = warning.kind.unwrap_or(&warning.message).to_owned();
            kinds.entry((file(&warning), kind)).or_default().push(warning);
        }
        let fold = |mut all: Vec<Self>| {
            let mut first = all.remove(0);
            first
                .lines
                .extend(all.iter().take(SHOWN).map(|other| format!("also at {}", other.place)));
            if !all.is_empty() {
                first.message += &format!(" (and {} more like it)", all.len());
            }
            first
        };
        kinds.into_values().map(fold).collect()
    }

    #[doc(hidden)]
    pub fn with_lines(self, lines: &[String]) -> Self {
        Self { lines: lines.iter().map(|line| printable(line)).collect(), ..self }
    }

    #[doc(hidden)]
    pub fn io(path: &Path, action: &str, cause: &std::io::Error) -> Self {
        Self { io_kind: Some(cause.kind()), ..Self::new(path, format!("cannot {action}: {cause}")) }
    }

    /// A file that is not readable JSON, YAML or text.
    #[doc(hidden)]
    pub fn unreadable(path: &Path, error: &typetight_runtime::Error) -> Self {
        let violation = &error.violations()[0];
        let pointer = Some(violation.pointer().to_owned()).filter(|pointer| !pointer.is_empty());
        let place = Place { file: path.into(), position: violation.position(), pointer };
        Self {
            remedy: violation.help().map(str::to_owned),
            io_kind: error.io_kind(),
            ..Self::new(place, violation.message())
        }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl From<&Path> for Place {
    fn from(file: &Path) -> Self {
        Self { file: file.into(), position: None, pointer: None }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&printable(&self.file.display().to_string()))?;
        if let Some(Position { line, column }) = self.position {
            write!(formatter, ":{line}:{column}")?;
        }
        self.pointer
            .as_ref()
            .map_or(Ok(()), |pointer| write!(formatter, " (#{})", printable(pointer)))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}\n  --> {}", self.message, self.place)?;
        // The bar keeps a CI runner from taking a line for a command.
        self.lines.iter().try_for_each(|line| write!(formatter, "\n  | {line}"))?;
        self.remedy.as_ref().map_or(Ok(()), |remedy| write!(formatter, "\n  = help: {remedy}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let problems: Vec<String> =
            self.0.iter().map(|problem| format!("error: {problem}")).collect();
        formatter.write_str(&problems.join("\n\n"))
    }
}

/// The same as `Display`, because a build script's `main` shows this form to people.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for Error {}

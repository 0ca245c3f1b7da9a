//! What `validate` prints.

use std::fmt;
use std::path::{Path, PathBuf};

use serde_json::json;
use typetight_runtime::__private::{is_unprintable, printable};
use typetight_runtime::{Error as Refusal, ErrorKind};

use crate::Place;
use crate::cli::Format;
use crate::diff::{annotation, top_level};

#[derive(Default)]
pub struct Tally {
    pub valid: usize,
    pub invalid: usize,
    /// Of the valid ones, those which say that they have no schema.
    pub without_schema: usize,
    pub unread: Vec<PathBuf>,
}

impl Tally {
    pub fn count(&mut self, file: &Path, error: Option<&Refusal>) {
        match error.map(Refusal::kind) {
            None => self.valid += 1,
            Some(ErrorKind::Io) => self.unread.push(file.into()),
            Some(_) => self.invalid += 1,
        }
    }

    pub fn add(&mut self, Self { valid, invalid, without_schema, unread }: Self) {
        self.without_schema += without_schema;
        self.valid += valid;
        self.invalid += invalid;
        self.unread.extend(unread);
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { invalid, without_schema, .. } = self;
        let total = self.valid + invalid;
        let valid = self.valid - without_schema;
        write!(
            formatter,
            "{total} document{}: {valid} valid, {invalid} invalid",
            if total == 1 { "" } else { "s" }
        )?;
        if *without_schema > 0 {
            write!(formatter, ", {without_schema} without a schema")?;
        }
        Ok(())
    }
}

pub struct Report {
    format: Format,
    /// The root of the repository, from which an annotation names its file.
    repository: Option<PathBuf>,
}

impl Report {
    pub fn new(format: Format) -> Self {
        let repository = if format == Format::Github { top_level(Path::new(".")) } else { None };
        Self { format, repository }
    }

    pub fn write(&self, text: &mut String, file: &Path, index: usize, error: Option<&Refusal>) {
        let violations = error.map_or(&[][..], Refusal::violations);
        match self.format {
            Format::Text => text.extend(error.map(|error| error.report() + "\n")),
            Format::Json => {
                let file = json!(file.to_string_lossy());
                let violations = serde_json::to_string(violations).unwrap_or_default();
                let line = format!(
                    r#"{{"file":{file},"index":{index},"valid":{},"violations":{violations}}}"#,
                    error.is_none()
                );
                // These stand only in strings, where JSON has the same escapes.
                let is_tame = !line.contains(is_unprintable) && !line.contains("##[");
                text.extend([if is_tame { line } else { printable(&line) }.as_str(), "\n"]);
            }
            Format::Github => {
                for violation in violations {
                    let mut place = Place::from(file);
                    place.position = violation.position();
                    let at = if violation.pointer().is_empty() {
                        String::new()
                    } else {
                        format!("{}: ", violation.pointer())
                    };
                    *text += &annotation(
                        self.repository.as_deref(),
                        "error",
                        Some(&place),
                        violation.keyword(),
                        &[format!("{at}{violation}")],
                    );
                    text.push('\n');
                }
            }
        }
    }
}

use std::path::{Path, PathBuf};

use super::ReadingFlags;
use crate::{Direction, Settings};

/// The arguments that name one schema, and say how it is read.
#[derive(clap::Args)]
pub struct Subschema {
    /// The schema file, and after # the JSON Pointer or the name of a definition in it
    #[arg(value_name = "SCHEMA[#POINTER]", value_hint = clap::ValueHint::FilePath)]
    schema: String,
    /// Read the schema as this typetight.toml says; flags win over it [default: the one beside or
    /// above the schema]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Demand the required writeOnly properties of a request, or the readOnly ones of a response
    /// [default: by the place of the schema]
    #[arg(long, value_name = "request|response")]
    direction: Option<Direction>,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Subschema {
    /// The argument as it was given, for a command that takes it for something else.
    pub fn argument(&self) -> PathBuf {
        self.schema.clone().into()
    }

    /// The file, and the subschema in it.
    pub fn place(&self) -> (&Path, &str) {
        let splits = self
            .schema
            .match_indices('#')
            .map(|(at, _)| (&self.schema[..at], &self.schema[at + 1..]));
        // A file may have a # in its name.
        let found = [(self.schema.as_str(), "")]
            .into_iter()
            .chain(splits)
            .find(|(file, _)| Path::new(file).is_file());
        let (file, at) = found.or(self.schema.split_once('#')).unwrap_or((&self.schema, ""));
        (Path::new(file), at)
    }

    pub fn settings(&self) -> Settings {
        let mut settings = self.reading.settings();
        if let Some(direction) = self.direction {
            settings = settings.direction(direction);
        }
        if let Some(config) = &self.config {
            settings = settings.config(config);
        }
        settings
    }
}

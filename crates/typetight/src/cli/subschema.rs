use std::path::{Path, PathBuf};

use typetight_schema::load::absolute;

use super::ReadingFlags;
use crate::{Direction, Settings};

/// The arguments that name one schema, and say how it is read.
#[derive(clap::Args)]
pub struct Subschema {
    /// The schema file, and after # the JSON Pointer or the name of a definition in it
    #[arg(value_name = "SCHEMA[#POINTER]", value_hint = clap::ValueHint::FilePath)]
    schema: String,
    /// Read the schema as this typetight.toml says; flags win over it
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

    /// `config` applies without `--config`, to the schemas in its folder.
    pub fn settings(&self, config: Option<PathBuf>) -> Settings {
        let holds_schema = |config: &PathBuf| {
            config
                .parent()
                .is_some_and(|folder| absolute(self.place().0).starts_with(absolute(folder)))
        };
        self.config.clone().or(config.filter(holds_schema)).into_iter().fold(
            self.direction.into_iter().fold(self.reading.settings(), Settings::direction),
            Settings::config,
        )
    }
}

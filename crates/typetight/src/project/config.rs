//! The format of `typetight.toml`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;
use typetight_runtime::Position;

use crate::load::{Files, normalize};
use crate::{Draft, Formats, Options, Place, Problem};

pub(crate) const FILE_NAME: &str = "typetight.toml";

/// A configuration file and its content.
#[derive(Default)]
pub(crate) struct Config {
    pub path: PathBuf,
    text: String,
    pub content: Content,
}

pub(crate) type Text = Spanned<String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Content {
    draft: Draft,
    formats: Formats,
    map: IndexMap<String, PathBuf>,
    pub derives: Vec<Text>,
    pub attributes: Vec<Text>,
    #[serde(rename = "crate")]
    pub package: Package,
    pub schemas: IndexMap<Text, Schema>,
}

/// The generated crate.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Package {
    pub name: Option<Text>,
    path: Option<PathBuf>,
    pub version: Option<String>,
    pub description: Option<String>,
    pub license: Option<String>,
    pub repository: Option<String>,
    pub documentation: Option<String>,
    /// The dependency on `typetight-runtime`, as `Cargo.toml` spells it.
    pub runtime: Option<toml::Value>,
    pub dependencies: toml::Table,
}

/// The settings for one schema file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Schema {
    pub names: IndexMap<Text, Text>,
    pub fields: IndexMap<Text, Text>,
    pub variants: IndexMap<Text, Text>,
    pub types: IndexMap<Text, Type>,
    pub rules: IndexMap<Text, Rule>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Type {
    pub derives: Vec<Text>,
    pub attributes: Vec<Text>,
    pub replace: Option<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rule {
    pub at: Text,
    pub fingerprint: Option<String>,
}

impl Config {
    pub fn read(files: &dyn Files, path: &Path) -> Result<Self, Problem> {
        let mut config =
            Self { path: path.into(), text: files.read_text(path)?, content: Content::default() };
        config.content = toml::from_str(&config.text).map_err(|error| {
            Problem::new(config.place(error.span().unwrap_or_default()), error.message().trim())
                .with_remedy("correct or remove it")
        })?;
        Ok(config)
    }

    /// The configuration in a folder, or the defaults if there is none.
    pub fn find(files: &dyn Files, folder: &Path) -> Result<Self, Problem> {
        let path = folder.join(FILE_NAME);
        if files.is_file(&path) {
            Self::read(files, &path)
        } else {
            Ok(Self { path, ..Self::default() })
        }
    }

    /// The folder with the schemas.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The folder of the generated crate.
    pub fn output(&self) -> PathBuf {
        normalize(
            &self
                .folder()
                .join(self.content.package.path.as_deref().unwrap_or(Path::new("../generated"))),
        )
    }

    pub fn options(&self) -> Options {
        let Content { draft, formats, map, .. } = &self.content;
        let options = Options::new().draft(*draft).formats(*formats);
        map.iter().fold(options, |options, (prefix, folder)| {
            options.map(prefix, normalize(&self.folder().join(folder)))
        })
    }

    pub fn place(&self, span: Range<usize>) -> Place {
        Place {
            file: self.path.clone(),
            position: Some(Position::of(&self.text, span.start)),
            pointer: None,
        }
    }
}

//! What a migration adds to `typetight.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};
use typetight_schema::load::{Disk, Files};
use typetight_schema::{Formats, Problem};

use crate::output::Change;
use crate::settings::{Settings, StoredEdition};

#[derive(Clone, Default)]
pub struct Additions {
    pub annotates_integers: bool,
    pub drops_conventions: bool,
    /// By file and pointer.
    pub names: BTreeMap<(String, String), String>,
}

impl Additions {
    pub fn apply(&self, mut settings: Settings) -> Settings {
        if self.annotates_integers {
            settings = settings.integer_formats(Formats::Annotate);
        }
        if self.drops_conventions {
            settings = settings.api_conventions(false);
        }
        for ((file, pointer), name) in &self.names {
            let names = &mut settings.schemas.entry(file.as_str().into()).or_default().names;
            names.insert(pointer.as_str().into(), name.as_str().into());
        }
        settings
    }

    /// The settings that keep verdicts, as the file spells them.
    pub fn lines(&self) -> Vec<&'static str> {
        let mut lines = Vec::new();
        if self.annotates_integers {
            lines.push("integer-formats = \"annotate\"");
        }
        if self.drops_conventions {
            lines.push("api-conventions = false");
        }
        lines
    }

    /// The edit of the file, which keeps its comments and its layout.
    pub fn change(&self, path: &Path) -> Result<Option<Change>, Problem> {
        let old = if path.is_file() { Disk.read_text(path)? } else { String::new() };
        let old = old.replace("\r\n", "\n");
        let unreadable = |error: toml_edit::TomlError| Problem::new(path, error.message().trim());
        let mut document: DocumentMut = old.parse().map_err(unreadable)?;

        if let Some(edition) = document.get_mut("edition").and_then(Item::as_value_mut)
            && edition.as_integer() != Some(StoredEdition::CURRENT.into())
        {
            let decor = edition.decor().clone();
            *edition = Value::from(i64::from(StoredEdition::CURRENT));
            *edition.decor_mut() = decor;
        }
        for ((file, pointer), name) in &self.names {
            let names = ["schemas", file, "names"]
                .into_iter()
                .try_fold(document.as_table_mut() as &mut dyn TableLike, table_under);
            names
                .ok_or_else(|| Problem::new(path, "expected tables under `schemas`"))?
                .insert(pointer, toml_edit::value(name));
        }
        let mut new = document.to_string();
        if !self.lines().is_empty() {
            new = with_lines(&new, &self.lines());
        }
        if new == old {
            return Ok(None);
        }
        Change::to(path.into(), &new)
    }
}

fn table_under<'t>(table: &'t mut dyn TableLike, key: &str) -> Option<&'t mut dyn TableLike> {
    let mut empty = Table::new();
    empty.set_implicit(true);
    table.entry(key).or_insert(Item::Table(empty)).as_table_like_mut()
}

/// Keys that are in no table have to come first. A comment at the top that stands apart stays there.
fn with_lines(text: &str, lines: &[&str]) -> String {
    let is_heading = |heading: &str| heading.lines().all(|line| line.starts_with('#'));
    let end = text.find("\n\n").filter(|&end| is_heading(&text[..end])).map_or(0, |end| end + 2);
    let (heading, rest) = text.split_at(end);
    let gap = if rest.is_empty() { "" } else { "\n" };
    format!(
        "{heading}# For the documents that were stored with earlier types.\n{}\n{gap}{rest}",
        lines.join("\n")
    )
}

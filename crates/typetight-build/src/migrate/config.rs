//! What a migration adds to `typetight.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};
use typetight_schema::Problem;
use typetight_schema::load::{Disk, Files};

use crate::output::Change;
use crate::settings::{Settings, StoredEdition};

#[derive(Clone, Default)]
pub struct Additions {
    /// Those that keep the verdicts of an earlier release.
    pub for_documents: Vec<&'static str>,
    /// Those that keep the shapes of serde types, apart from `plain`.
    pub for_code: Vec<String>,
    /// The kinds of limit that get no type.
    pub plain: Vec<&'static str>,
    /// By file and pointer.
    pub names: BTreeMap<(String, String), String>,
}

impl Additions {
    pub fn apply(&self, mut settings: Settings) -> Settings {
        settings.merge(toml::from_str(&self.lines().join("\n")).unwrap_or_default());
        for ((file, pointer), name) in &self.names {
            let names = &mut settings.schemas.entry(file.as_str().into()).or_default().names;
            names.insert(pointer.as_str().into(), name.as_str().into());
        }
        settings
    }

    /// All but the names, as the file spells them.
    pub fn lines(&self) -> Vec<String> {
        let for_documents = self.for_documents.iter().map(|&line| line.to_owned());
        let plain = (!self.plain.is_empty()).then(|| format!("plain = {:?}", self.plain));
        for_documents.chain(self.for_code.iter().cloned()).chain(plain).collect()
    }

    /// What the lines are for.
    pub fn purpose(&self) -> &'static str {
        if self.for_documents.is_empty() {
            "so that code for the earlier types compiles"
        } else {
            "so that stored documents read as before"
        }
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
        let mut lines = self.lines();
        if !self.plain.is_empty()
            && let Some(stated) = document.get_mut("plain")
        {
            let mut plain = stated.as_array().cloned().unwrap_or_default();
            plain.extend(self.plain.iter().copied());
            *stated = toml_edit::value(plain);
            lines.pop();
        }
        let mut new = document.to_string();
        if !lines.is_empty() {
            new = with_lines(&new, &lines, self.purpose());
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
fn with_lines(text: &str, lines: &[String], purpose: &str) -> String {
    let is_heading = |heading: &str| heading.lines().all(|line| line.starts_with('#'));
    let end = text.find("\n\n").filter(|&end| is_heading(&text[..end])).map_or(0, |end| end + 2);
    let (heading, rest) = text.split_at(end);
    let gap = if rest.is_empty() { "" } else { "\n" };
    format!("{heading}# From `typetight migrate`, {purpose}.\n{}\n{gap}{rest}", lines.join("\n"))
}

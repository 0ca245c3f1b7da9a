//! Finding each document's schema by what the document says.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::json;
use typetight_build::__private::Input;
use typetight_runtime::__private::source::Tree;
use typetight_schema::load::{Disk, normalize};

use super::{Validator, jsonc, toml};
use crate::{Error, Problem, Settings};

/// A validator for each reference that has been met.
pub(crate) struct References {
    settings: Settings,
    has_strict_fields: bool,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    by_reference: HashMap<(PathBuf, String), Found>,
    /// By file and pointer, so that the documents of all folders share one.
    by_target: HashMap<(PathBuf, String), Found>,
}

type Found = Result<Arc<Validator>, Arc<Error>>;

/// What a modeline names to say that a document has no schema.
pub(crate) const NO_SCHEMA: &str = "none";

/// A modeline wins over `$schema`, as it does in an editor.
pub(crate) fn reference(text: &str) -> Option<String> {
    modeline(text.lines()).or_else(|| {
        let json = jsonc::to_json(text).unwrap_or_default();
        let tree = Tree::from_json(&json)
            .or_else(|_| toml::parse(text))
            .or_else(|_| Tree::from_yaml(text));
        Some(tree.ok()?.get("$schema")?.as_str()?.to_owned())
    })
}

/// The schema that a comment above all content names, as the editors of YAML and TOML read it.
pub(crate) fn modeline(lines: impl Iterator<Item = impl AsRef<str>>) -> Option<String> {
    for line in lines {
        let line = line.as_ref().trim();
        let line = line.strip_prefix("---").unwrap_or(line).trim_start();
        match line.strip_prefix('#').map(named_in) {
            Some(Some(reference)) => return Some(reference.to_owned()),
            None if !line.is_empty() && !line.starts_with('%') => break,
            _ => {}
        }
    }
    None
}

fn named_in(comment: &str) -> Option<&str> {
    let comment = comment.trim_start();
    let rest = match comment.strip_prefix("yaml-language-server") {
        Some(settings) => settings.split_once("$schema")?.1.strip_prefix(['=', ':'])?,
        None => ["$schema:", "$schema=", ":schema "]
            .iter()
            .find_map(|start| comment.strip_prefix(start))?,
    };
    rest.split_whitespace().next()
}

impl References {
    pub fn new(settings: Settings, has_strict_fields: bool) -> Self {
        Self { settings, has_strict_fields, known: Mutex::default() }
    }

    /// It is resolved as a `$ref` beside the document would be.
    pub fn validator(&self, document: &Path, reference: String) -> Found {
        let from = normalize(document.parent().unwrap_or(Path::new(""))).join("$schema");
        let known = &mut *self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let find = |(from, reference): &(PathBuf, String)| {
            let referring =
                self.settings.clone().document(from.to_string_lossy(), json!({"$ref": reference}));
            // A file is read as if it had been named on the command line, which a CRD needs.
            let Some(target) = Input::Schema(from).target(&Disk, &referring) else {
                return self.load(from, "", &referring);
            };
            let load = |(file, pointer): &(PathBuf, String)| {
                self.load(file, &pointer.replace('%', "%25"), &self.settings)
            };
            known.by_target.entry(target).or_insert_with_key(load).clone()
        };
        known.by_reference.entry((from, reference)).or_insert_with_key(find).clone()
    }

    fn load(&self, file: &Path, at: &str, settings: &Settings) -> Found {
        let validator = Validator::new(file, at, settings)?;
        Ok(Arc::new(Validator { has_strict_fields: self.has_strict_fields, ..validator }))
    }

    /// Those of each schema that has been met.
    pub fn warnings(&self) -> Vec<Problem> {
        let known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let all = known.by_target.values().flatten().flat_map(|own| own.warnings());
        Vec::from_iter(BTreeSet::from_iter(all.cloned()))
    }
}

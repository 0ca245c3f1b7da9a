//! Finding each document's schema by what the document says.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::json;
use typetight_build::__private::Input;
use typetight_runtime::__private::source::Tree;
use typetight_schema::load::{Disk, normalize};

use super::{Validator, toml, without_comments};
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

/// The comments by which the editors of YAML and of TOML are told the schema.
const MODELINES: [&str; 2] = ["yaml-language-server:", ":schema "];

/// A modeline wins over `$schema`, as it does in an editor.
pub(crate) fn reference(text: &str) -> Option<String> {
    let text = text.trim_start_matches('\u{feff}');
    let comments = text.lines().filter_map(|line| line.trim_start().strip_prefix('#'));
    let modeline = comments.map(str::trim_start).find_map(|comment| {
        let rest = MODELINES.iter().find_map(|start| comment.strip_prefix(start))?;
        let rest = if comment.starts_with(':') { rest } else { rest.split_once("$schema=")?.1 };
        rest.split_whitespace().next()
    });
    let stated = |tree: Tree<'_>| tree.get("$schema")?.as_str().map(str::to_owned);
    modeline.map(str::to_owned).or_else(|| {
        let plain = without_comments(text);
        stated(
            Tree::from_json(&plain)
                .or_else(|_| toml::parse(text))
                .or_else(|_| Tree::from_yaml(text))
                .ok()?,
        )
    })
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

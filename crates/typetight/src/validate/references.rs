//! Finding each document's schema by what the document says.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::json;
use typetight_runtime::__private::source::Tree;
use typetight_schema::load::normalize;

use super::{Validator, toml, without_comments};
use crate::{Error, Settings};

/// A validator for each reference that has been met.
pub(crate) struct References {
    settings: Settings,
    known: Mutex<HashMap<(PathBuf, String), Found>>,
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
    pub fn new(settings: Settings) -> Self {
        Self { settings, known: Mutex::default() }
    }

    /// It is resolved as a `$ref` beside the document would be.
    pub fn validator(&self, document: &Path, reference: String) -> Found {
        let folder = normalize(document.parent().unwrap_or(Path::new("")));
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let load = |(folder, reference): &(PathBuf, String)| {
            let path = folder.join("$schema");
            let settings =
                self.settings.clone().document(path.to_string_lossy(), json!({"$ref": reference}));
            Validator::new(path, "", &settings).map(Arc::new).map_err(Arc::new)
        };
        known.entry((folder, reference)).or_insert_with_key(load).clone()
    }
}

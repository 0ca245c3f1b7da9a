//! Types that another generated crate or module already has.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use typetight_runtime::__private::Types;

use crate::emit::module_names;
use crate::ir::{Import, TypeId};
use crate::load::{Document, Files, absolute};
use crate::model::{Model, NodeId};
use crate::pipeline::{Input, Lowered};
use crate::{Error, Problem, Settings};

/// How many crates may import from one another in a row.
const MAX_CHAIN: usize = 8;

#[derive(Default)]
pub struct Imports {
    /// What the other side generated, and the path of its crate or module.
    sources: Vec<(Lowered, String)>,
    /// The source and the type there, for the values of some JSON types that a node accepts.
    types: HashMap<(NodeId, Types), (usize, TypeId)>,
}

impl Imports {
    /// It works out the names on the other side by running the same pipeline.
    pub fn find(
        files: &dyn Files,
        settings: &Settings,
        model: &Model,
        chain: usize,
    ) -> Result<Self, Error> {
        let mut imports = Self::default();
        if settings.imports.is_empty() {
            return Ok(imports);
        }
        let ours: HashMap<_, NodeId> = (0..model.nodes.len())
            .rev()
            .map(|node| (identity(model, NodeId(node)), NodeId(node)))
            .collect();
        for (source, path) in &settings.imports {
            if chain == MAX_CHAIN {
                let problem = Problem::new(
                    settings.place(path, source),
                    "imports lead back to where they started",
                );
                return Err(problem.with_remedy("remove one of them").into());
            }
            let lowered = match source.extension().is_some_and(|extension| extension == "toml") {
                true => Lowered::imported(
                    files,
                    Input::Folder(source.parent().unwrap_or(Path::new(""))),
                    &Settings::new().config(source),
                    chain + 1,
                ),
                false => Lowered::imported(
                    files,
                    Input::Schema(source),
                    &settings.for_import(),
                    chain + 1,
                ),
            }?;
            for (id, definition) in lowered.program.types.iter().enumerate() {
                if let [theirs] = definition.nodes[..]
                    && let Some(&node) = ours.get(&identity(&lowered.model, theirs))
                {
                    imports
                        .types
                        .entry((node, definition.types))
                        .or_insert((imports.sources.len(), TypeId(id)));
                }
            }
            imports.sources.push((lowered, path.value.clone()));
        }
        Ok(imports)
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        self.sources.iter().flat_map(|(lowered, _)| lowered.inputs()).collect()
    }

    /// The other side's type. It is an error if that accepts other values than ours would.
    pub fn get(
        &self,
        model: &Model,
        node: NodeId,
        types: Types,
    ) -> Option<Result<Import, Problem>> {
        let &(source, id) = self.types.get(&(node, types))?;
        let (Lowered { model: other, program, choices, .. }, prefix) = &self.sources[source];
        let definition = &program[id];
        let fingerprint =
            |model: &Model, node: NodeId| model.fingerprint(&Vec::from_iter(model.atoms(node)));
        if fingerprint(model, node) != fingerprint(other, definition.nodes[0]) {
            let problem = Problem::new(
                model.place(node),
                format!(
                    "{} of {prefix} accepts other values than this subschema does here",
                    definition.name
                ),
            );
            return Some(Err(problem
                .with_remedy("give both sides the same file, edition, `draft` and `formats`")));
        }
        let module = match choices.single_module {
            true => String::new(),
            false => format!("::{}", module_names(other)[program.document_of(id, other).0]),
        };
        Some(Ok(Import {
            path: format!("{prefix}{module}::{}", definition.name),
            name: definition.name.clone(),
            traits: definition.traits,
        }))
    }
}

/// A copy of a file is the same file if it has an `$id`.
fn identity(model: &Model, node: NodeId) -> (String, &str) {
    let file = |document: &Document| {
        document.id().map_or_else(|| absolute(&document.path).display().to_string(), str::to_owned)
    };
    (file(&model[model[node].document]), &model[node].pointer)
}

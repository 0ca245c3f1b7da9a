//! Types that another generated crate or module already has.

use std::collections::HashMap;

use typetight_runtime::__private::Types;
use typetight_schema::Problem;
use typetight_schema::load::{Document, absolute};
use typetight_schema::model::{Model, NodeId};

use crate::ir::{Import, Program, TypeId};

#[derive(Default)]
pub struct Imports {
    sources: Vec<Imported>,
    /// The source and the type there, for the values of some JSON types that a node accepts.
    types: HashMap<(NodeId, Types), (usize, TypeId)>,
}

/// What another crate or module generated.
pub struct Imported {
    pub model: Model,
    pub program: Program,
    /// Its Rust path.
    pub path: String,
    pub is_crate: bool,
}

impl Imports {
    pub fn new(model: &Model, sources: Vec<Imported>) -> Self {
        if sources.is_empty() {
            return Self::default();
        }
        let ours: HashMap<_, NodeId> = (0..model.nodes.len())
            .rev()
            .map(|node| (identity(model, NodeId(node)), NodeId(node)))
            .collect();
        let mut types = HashMap::new();
        for (index, source) in sources.iter().enumerate() {
            for (id, definition) in source.program.types.iter().enumerate() {
                if let [theirs] = definition.nodes[..]
                    && let Some(&node) = ours.get(&identity(&source.model, theirs))
                {
                    types.entry((node, definition.types)).or_insert((index, TypeId(id)));
                }
            }
        }
        Self { sources, types }
    }

    pub fn has(&self, node: NodeId, types: Types) -> bool {
        self.types.contains_key(&(node, types))
    }

    /// The other side's type. It is an error if that accepts other values than ours would.
    pub fn get(
        &self,
        model: &Model,
        node: NodeId,
        types: Types,
    ) -> Option<Result<Import, Problem>> {
        let &(source, id) = self.types.get(&(node, types))?;
        let Imported { model: other, program, path: prefix, is_crate } = &self.sources[source];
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
            return Some(Err(
                problem.with_remedy("give both sides the same file, `draft` and `formats`")
            ));
        }
        let module = &program.module_names[program.document_of(id, other).0];
        let module = if *is_crate { format!("::{module}") } else { String::new() };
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

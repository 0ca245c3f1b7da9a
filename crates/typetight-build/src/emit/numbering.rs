//! Which types and subschemas go into each module, and the row of each subschema in its table.

use std::collections::{BTreeMap, HashMap};

use typetight_schema::graph;
use typetight_schema::load::DocumentId;
use typetight_schema::model::{Model, NodeId};

use crate::ir::{Program, TypeId};

pub(super) struct Numbering {
    /// By document, or under `None` if there is one module for all.
    pub modules: BTreeMap<Option<DocumentId>, Content>,
    /// The row of each subschema in the table of its own module.
    pub rows: HashMap<NodeId, usize>,
}

#[derive(Default)]
pub(super) struct Content {
    pub types: Vec<TypeId>,
    pub imports: Vec<TypeId>,
    pub aliases: Vec<usize>,
    pub nodes: Vec<NodeId>,
}

impl Numbering {
    pub fn new(model: &Model, program: &Program, single_module: bool) -> Self {
        let module_of = |node: NodeId| (!single_module).then(|| model[node].document);
        let mut modules: BTreeMap<Option<DocumentId>, Content> = BTreeMap::new();
        if single_module {
            modules.entry(None).or_default();
        }
        for (id, definition) in program.types.iter().enumerate() {
            let Content { types, imports, .. } =
                modules.entry(module_of(definition.anchor)).or_default();
            if definition.custom.import.is_some() { imports } else { types }.push(TypeId(id));
        }
        for (index, alias) in program.aliases.iter().enumerate() {
            modules.entry(module_of(alias.node)).or_default().aliases.push(index);
        }
        let used = program.types.iter().flat_map(|definition| {
            let rules = definition.custom.claims.iter().map(|claim| claim.rule);
            let checks = definition.checks.iter().copied().chain(rules).map(|check| check.node);
            definition.nodes.iter().copied().chain(checks)
        });
        let reached = graph::reachable(&model.edges(), used.map(|node| node.0));
        for node in (0..reached.len()).filter(|&node| reached[node]).map(NodeId) {
            modules.entry(module_of(node)).or_default().nodes.push(node);
        }

        let mut rows = HashMap::new();
        for Content { types, imports, aliases, nodes } in modules.values_mut() {
            // Alphabetical after the roots, so that an edit to one type moves no other.
            types.sort_by_cached_key(|&id| {
                (
                    !program.root_names.iter().flatten().any(|root| *root == program[id].name),
                    &program[id].name,
                )
            });
            imports.sort_by_key(|&id| &program[id].name);
            aliases.sort_by_key(|&index| &program.aliases[index].name);
            nodes.sort_by_key(|&node| {
                (model[node].document, &model[node].pointer, model[node].scope)
            });
            rows.extend(nodes.iter().copied().zip(0..));
        }
        Self { modules, rows }
    }
}

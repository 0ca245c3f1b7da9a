//! What goes into each module, and in which order.
//!
//! All follows the places in the schema. What an edit adds to one definition then stays with that
//! definition, and never meets what another edit adds to the next.

use std::collections::BTreeMap;

use typetight_runtime::__private::tokens;
use typetight_schema::graph;
use typetight_schema::load::DocumentId;
use typetight_schema::model::{Model, NodeId};

use crate::ir::{Program, TypeId};

/// A document, or `None` if there is one module for all.
pub(super) type ModuleId = Option<DocumentId>;

#[derive(Default)]
pub(super) struct Content {
    pub items: Vec<Item>,
    /// The subschemas of its table.
    pub nodes: Vec<NodeId>,
}

#[derive(Clone, Copy)]
pub(super) enum Item {
    Type(TypeId),
    /// A type of another crate.
    Import(TypeId),
    /// With its index.
    Alias(usize),
}

pub(super) fn of(model: &Model, program: &Program, is_single: bool) -> BTreeMap<ModuleId, Content> {
    let module_of = |node: NodeId| (!is_single).then(|| model[node].document);
    let mut modules: BTreeMap<ModuleId, Content> = BTreeMap::new();
    if is_single {
        modules.entry(None).or_default();
    }

    let types = program.types.iter().zip((0..).map(TypeId)).map(|(own, id)| {
        let item = if own.custom.import.is_some() { Item::Import(id) } else { Item::Type(id) };
        (item, own.origin.node, &own.name)
    });
    let aliases = program.aliases.iter().zip(0..);
    let aliases = aliases.map(|(alias, index)| (Item::Alias(index), alias.node, &alias.name));
    let mut items = Vec::from_iter(types.chain(aliases));
    items.sort_by_cached_key(|&(_, node, name)| {
        let is_root = program.root_names.iter().flatten().any(|root| root == name);
        (!is_root, position(model, node), name)
    });
    for (item, node, _) in items {
        modules.entry(module_of(node)).or_default().items.push(item);
    }

    let used = program.types.iter().flat_map(|definition| {
        let rules = definition.custom.claims.iter().map(|claim| claim.rule);
        let checks = definition.checks.iter().copied().chain(rules).map(|check| check.node);
        definition.nodes.iter().copied().chain(checks)
    });
    let reached = graph::reachable(&model.edges(), used.map(|node| node.0));
    let mut nodes = Vec::from_iter((0..reached.len()).filter(|&node| reached[node]).map(NodeId));
    nodes.sort_by_cached_key(|&node| position(model, node));
    for node in nodes {
        modules.entry(module_of(node)).or_default().nodes.push(node);
    }
    modules
}

/// It sorts by file, and within one a subschema just before all that it holds.
pub(super) fn position(model: &Model, node: NodeId) -> impl Ord + use<'_> {
    let document = model[node].document;
    let is_first = model.roots.first().is_some_and(|root| root.document == document);
    let by_number = |token: String| (token.parse::<usize>().ok(), token);
    let path = Vec::from_iter(tokens(&model[node].pointer).map(by_number));
    (!is_first, &model[document].name, document, path)
}

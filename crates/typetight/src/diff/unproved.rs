//! Changes that the model does not hold, so that no proof about the model covers them.

use std::collections::{HashMap, HashSet};

use typetight_runtime::__private::source::Content;
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

use crate::Place;
use crate::cluster::RULE_KEYWORD;

/// Only integers of this size are rounded.
const LARGE: f64 = i64::MAX as f64;

pub(super) fn has_unmodelled_part(model: &Model, node: NodeId) -> bool {
    !model[node].annotations.unenforced.is_empty()
        || model.atoms(node).any(|atom| large_bound(model, atom).is_some())
}

/// The reason and the place of each such change that may refuse what the writer accepts.
pub(super) fn unproved(
    model: &Model,
    writer: NodeId,
    reader: NodeId,
) -> Vec<(&'static str, Place)> {
    let mut doubts = Vec::new();
    for node in nodes_with_new_rules(model, writer, reader) {
        let place =
            model[model[node].document].place(&format!("{}/{RULE_KEYWORD}", model[node].pointer));
        doubts.push((
            "a CEL rule is new or has changed, and no resource was found that breaks it",
            place,
        ));
    }
    for atom in respelled_bounds(model, writer, reader) {
        doubts.push(("a bound has changed by less than 64 bits can tell", model.atom_place(atom)));
    }
    doubts
}

pub(super) fn reachable(model: &Model, node: NodeId) -> Vec<NodeId> {
    let atoms = model.closure(vec![node], Keyword::children);
    let mut nodes: Vec<NodeId> = atoms.iter().map(|atom| atom.node).collect();
    nodes.dedup();
    nodes
}

/// What pairs a subschema with its other version.
fn place(model: &Model, root: NodeId, node: NodeId) -> &str {
    model[node].pointer.strip_prefix(&model[root].pointer).unwrap_or(&model[node].pointer)
}

/// The subschemas of the reader with a CEL rule that the writer lacks there. A rule on a property
/// that the writer does not have meets no value.
pub(super) fn nodes_with_new_rules(model: &Model, writer: NodeId, reader: NodeId) -> Vec<NodeId> {
    let mut known: HashMap<&str, HashSet<&String>> = HashMap::new();
    for node in reachable(model, writer) {
        known
            .entry(place(model, writer, node))
            .or_default()
            .extend(&model[node].annotations.unenforced);
    }
    let mut nodes = reachable(model, reader);
    nodes.retain(|&node| {
        let rules = &model[node].annotations.unenforced;
        match known.get(place(model, reader, node)) {
            Some(known) => rules.iter().any(|rule| !known.contains(rule)),
            None => !rules.is_empty() && model[node].annotations.default.is_some(),
        }
    });
    nodes
}

fn large_bound(model: &Model, atom: Atom) -> Option<f64> {
    let (Keyword::Minimum(bound) | Keyword::Maximum(bound)) = &model[atom] else { return None };
    Some(bound.limit.as_f64()).filter(|limit| limit.abs() >= LARGE)
}

/// The bounds that differ between the versions, and are rounded to the same number in both.
fn respelled_bounds(model: &Model, writer: NodeId, reader: NodeId) -> Vec<Atom> {
    let digits = |atom: Atom| {
        let file = &model[model[atom.node].document].file;
        let (tree, _) = file.tree.find(&model.atom_pointer(atom))?;
        matches!(tree.content, Content::Rounded(..))
            .then(|| file.text.get(tree.span.start..tree.span.end))
    };
    let bounds = |root: NodeId| {
        let atoms = model.closure(vec![root], Keyword::children).into_iter();
        atoms.filter_map(move |atom| {
            Some(((place(model, root, atom.node), large_bound(model, atom)?.to_bits()), atom))
        })
    };
    let known: HashMap<_, _> = bounds(writer).collect();
    let respelled = bounds(reader)
        .filter(|(key, atom)| known.get(key).is_some_and(|&old| digits(old) != digits(*atom)));
    respelled.map(|(_, atom)| atom).collect()
}

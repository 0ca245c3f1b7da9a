//! Changes that the model does not hold, so that no proof about the model covers them.

use std::collections::HashMap;

use typetight_runtime::__private::source::Content;
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

use crate::solve::Doubt;

pub(super) fn unproved(model: &Model, writer: NodeId, reader: NodeId) -> Option<Doubt> {
    let doubt = |reason| move |atom| Doubt { reason, atom: Some(atom), is_of_size: false };
    added_rule(model, writer, reader)
        .map(doubt("a CEL rule is new or has changed, and no resource was found that breaks it"))
        .or_else(|| {
            respelled_bound(model, writer, reader)
                .map(doubt("a bound has changed by less than 64 bits can tell"))
        })
}

pub(super) fn reachable(model: &Model, node: NodeId) -> Vec<NodeId> {
    let atoms = model.closure(vec![node], Keyword::children);
    let mut nodes: Vec<NodeId> = atoms.iter().map(|atom| atom.node).collect();
    nodes.dedup();
    nodes
}

/// What pairs a subschema with its other version.
fn place(model: &Model, root: NodeId, node: NodeId) -> Option<&str> {
    model[node].pointer.strip_prefix(&model[root].pointer)
}

pub(super) fn has_new_rule(model: &Model, old: NodeId, new: NodeId) -> bool {
    added_rule(model, old, new).is_some()
}

/// A subschema of the reader with a rule that nothing enforces, and that the writer lacks there.
fn added_rule(model: &Model, writer: NodeId, reader: NodeId) -> Option<Atom> {
    let rules = |root: NodeId| {
        reachable(model, root).into_iter().flat_map(move |node| {
            let rules = model[node].annotations.unenforced.iter();
            rules.map(move |rule| ((place(model, root, node), rule), node))
        })
    };
    let known: HashMap<_, _> = rules(writer).collect();
    rules(reader)
        .find(|(rule, _)| !known.contains_key(rule))
        .map(|(_, node)| Atom { node, index: 0 })
}

/// A bound that differs between the versions, and is rounded to the same number in both.
fn respelled_bound(model: &Model, writer: NodeId, reader: NodeId) -> Option<Atom> {
    /// Only integers of this size are rounded.
    const LARGE: f64 = i64::MAX as f64;
    let bounds = |root: NodeId| {
        model.closure(vec![root], Keyword::children).into_iter().filter_map(move |atom| {
            let (Keyword::Minimum(bound) | Keyword::Maximum(bound)) = &model[atom] else {
                return None;
            };
            let limit = Some(bound.limit.as_f64()).filter(|limit| limit.abs() >= LARGE)?;
            let file = &model[model[atom.node].document].file;
            let rounded = (file.tree.find(&model.atom_pointer(atom)))
                .filter(|(tree, _)| matches!(tree.content, Content::Rounded(..)))
                .and_then(|(tree, _)| file.text.get(tree.span.start..tree.span.end));
            Some(((place(model, root, atom.node), limit.to_bits()), (rounded, atom)))
        })
    };
    let known: HashMap<_, _> = bounds(writer).collect();
    let mut bounds = bounds(reader);
    bounds.find(|(key, own)| known.get(key).is_some_and(|old| old.0 != own.0)).map(|own| own.1.1)
}

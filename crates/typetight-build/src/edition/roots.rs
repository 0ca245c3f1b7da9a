//! Which subschema gives a file its type.

use typetight_schema::model::{NodeId, Root};

use crate::lower::Lowerer;

pub(super) fn whole_file(lowerer: &mut Lowerer<'_>, root: &Root) -> Option<NodeId> {
    if root.has_type { Some(root.node) } else { unless_bare(lowerer, root) }
}

/// A file with only definitions has none. A name that the user gives it may pick a definition.
pub(super) fn unless_bare(lowerer: &mut Lowerer<'_>, root: &Root) -> Option<NodeId> {
    let model = lowerer.model;
    let own = root.has_type.then_some(root.node);
    let is_bare = !root.definitions.is_empty() && model.accepts_anything(root.node);
    if !is_bare && model[root.document].collection.is_none() {
        return own;
    }
    let Some(name) = lowerer.choices.type_name(model, root.node) else {
        return own.filter(|_| !is_bare);
    };
    root.definitions.iter().copied().find(|&node| lowerer.origin_at(node).name == name).or(own)
}

//! A file with only definitions has no type of its own.

use crate::lower::Lowerer;
use crate::model::{NodeId, Root};

impl Lowerer<'_> {
    /// The subschema whose type is the root. A name that the user gives it may pick a definition.
    pub(in crate::lower) fn root_node(&mut self, root: &Root) -> Option<NodeId> {
        let model = self.model;
        let own = root.has_type.then_some(root.node);
        let is_bare = !root.definitions.is_empty() && model.accepts_anything(root.node);
        if !is_bare && model[root.document].collection.is_none() {
            return own;
        }
        let Some(name) = self.choices.type_name(model, root.node) else {
            return own.filter(|_| !is_bare);
        };
        root.definitions.iter().copied().find(|&node| self.origin_at(node).name == name).or(own)
    }
}

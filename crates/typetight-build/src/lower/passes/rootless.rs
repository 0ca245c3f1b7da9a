//! A file with only definitions has no type of its own.

use crate::lower::Lowerer;
use crate::model::{NodeId, Root};

impl Lowerer<'_> {
    /// The subschema whose type is the root. A name that the user gives it may pick a definition.
    pub(in crate::lower) fn root_node(&mut self, root: &Root) -> Option<NodeId> {
        if root.definitions.is_empty() || !self.model.accepts_anything(root.node) {
            return Some(root.node);
        }
        let name = self.choices.type_name(self.model, root.node)?;
        let namesake =
            root.definitions.iter().copied().find(|&node| self.origin_at(node).name == name);
        namesake.or(Some(root.node))
    }
}

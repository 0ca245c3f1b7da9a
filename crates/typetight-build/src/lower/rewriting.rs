//! What the rewrites ask of the lowered types, and do to them.

use typetight_schema::graph;

use crate::identifiers::Rank;
use crate::ir::{Shape, TypeId, Union};
use crate::lower::{Entry, Lowerer};

impl Lowerer<'_> {
    pub fn bottom_up(&self) -> Vec<TypeId> {
        graph::components(&self.program.edges()).into_iter().flatten().map(TypeId).collect()
    }

    /// Whether neither the schema nor the user gave the type a name of its own.
    pub fn is_inline(&self, id: TypeId) -> bool {
        self.origins[id.0].rank > Rank::Definition
    }

    /// Whether the type can be taken apart, as nothing else knows of it.
    pub fn is_absorbable(&self, id: TypeId) -> bool {
        self.is_inline(id) && self.program[id].custom.replacement.is_none()
    }

    pub fn union(&self, id: TypeId) -> Option<&Union> {
        if let Shape::Union(union) = &self.program[id].shape { Some(union) } else { None }
    }

    /// Where no value fits two variants, "exactly one" needs no check.
    pub fn set_union(&mut self, id: TypeId, union: Union) {
        let definition = &mut self.program.types[id.0];
        if union.is_dispatched() {
            definition
                .checks
                .retain(|check| check.atom().is_none() || check.atom() != union.source);
        }
        definition.shape = Shape::Union(union);
    }

    pub fn renumber(&mut self, entries: &mut [Entry], new: impl Fn(TypeId) -> TypeId) {
        self.program.renumber(&new);
        entries.iter_mut().for_each(|entry| entry.ty.renumber(&new));
    }

    pub fn drop_unused(&mut self, entries: &mut [Entry]) {
        let named = entries.iter().flat_map(|entry| entry.ty.type_ids()).map(|id| id.0);
        let is_used = graph::reachable(&self.program.edges(), named);
        let ids = self.program.retain(&is_used);
        let mut flags = is_used.iter();
        self.origins.retain(|_| flags.next() == Some(&true));
        entries.iter_mut().for_each(|entry| entry.ty.renumber(&|id| ids[id.0]));
    }
}

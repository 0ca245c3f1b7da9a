//! Where lowering starts: at the roots and their definitions.

use typetight_runtime::__private::Types;
use typetight_schema::model::{NodeId, kinds};

use super::{Goal, Lowerer, Origin, Task};
use crate::ir::{Shape, Ty, TypeId};

/// A root or a definition, and its type.
pub struct Entry {
    pub origin: Origin,
    pub ty: Ty,
    /// Its index among the roots, if it is one.
    pub root: Option<usize>,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Definition,
    /// It only asks for an alias, where the name is free.
    OptionalAlias,
    /// What one [place](crate::ir::Alias::place) calls a shared type.
    Place(usize),
}

impl Entry {
    /// One more name for a shared type, which it gets only if nothing else wants it.
    pub fn optional_alias(origin: Origin, id: TypeId) -> Self {
        Self { origin, ty: Ty::Named(id), root: None, purpose: Purpose::OptionalAlias }
    }
}

impl Lowerer<'_> {
    pub(super) fn entries(&mut self) -> Vec<Entry> {
        let model = self.model;
        if self.recipe.lowers_bases_first {
            self.lower_in_turn();
        }
        let mut entries = Vec::new();
        for (index, root) in model.roots.iter().enumerate() {
            let node = (self.recipe.root)(self, root);
            let definitions =
                root.definitions.iter().filter(|&&definition| Some(definition) != node);
            let Some(node) = node else {
                entries.extend(definitions.map(|&definition| self.entry(definition, None)));
                continue;
            };
            let mut entry = self.entry(node, Some(index));
            entry.origin.rank = entry.origin.rank.min(self.origin_at(root.node).rank);
            // A document needs a type of its own crate, to carry the impls and the schema's `$id`.
            let is_own = |id| self.program.document_of(id, model) == root.document;
            if !matches!(entry.ty, Ty::Named(id) if is_own(id)) {
                let goal = Goal::of(vec![node]);
                let task = Task {
                    goal,
                    types: model[node].types.possible,
                    origin: entry.origin.clone(),
                    atoms: Vec::new(),
                };
                entry.ty = Ty::Named(self.add(&task, Shape::Wrapper(entry.ty.clone())));
            }
            entries.push(entry);
            entries.extend(definitions.map(|&definition| self.entry(definition, None)));
        }
        entries
    }

    /// A cycle needs a type of its own where it is entered. A union has one anyway unless it is an
    /// `Option`, so it goes first.
    fn lower_in_turn(&mut self) {
        let model = self.model;
        let mut nodes = Vec::new();
        for root in &model.roots {
            nodes.extend((self.recipe.root)(self, root).iter().chain(&root.definitions));
        }
        let is_union = |node: NodeId| {
            let types = model[node].types.possible;
            let has_branches = model.atoms(node).any(|atom| model[atom].branches().is_some());
            !types.contains(Types::NULL) && (has_branches || kinds(types).count() > 1)
        };
        let mut origins = Vec::from_iter(nodes.into_iter().map(|node| self.origin_at(node)));
        origins.sort_by_cached_key(|own| (!is_union(own.anchor), self.turn(&[own.anchor], own)));
        origins.iter().for_each(|origin| _ = self.lower_all(vec![origin.anchor], origin));
    }

    fn entry(&mut self, node: NodeId, root: Option<usize>) -> Entry {
        let origin = self.origin_at(node);
        Entry {
            ty: self.lower_all(vec![node], &origin),
            origin,
            root,
            purpose: Purpose::Definition,
        }
    }
}

//! Taking types out of a program.

use std::collections::HashSet;

use typetight_schema::graph;
use typetight_schema::model::Model;

use super::{Program, Ty, TypeDef, TypeId};

impl Program {
    /// From each type to those that it mentions.
    pub fn edges(&self) -> Vec<Vec<usize>> {
        let mentioned = |definition: &TypeDef| {
            definition.mentions().flat_map(Ty::type_ids).map(|id| id.0).collect()
        };
        self.types.iter().map(mentioned).collect()
    }

    pub fn renumber(&mut self, new: &impl Fn(TypeId) -> TypeId) {
        let targets = self.aliases.iter_mut().map(|alias| &mut alias.target);
        for ty in self.types.iter_mut().flat_map(TypeDef::mentions_mut).chain(targets) {
            ty.renumber(new);
        }
    }

    /// Drops the other types, and their aliases. Returns the new id of each type that is kept.
    pub fn retain(&mut self, is_kept: &[bool]) -> Vec<TypeId> {
        let counts = is_kept.iter().scan(0, |count, &is_kept| {
            Some(std::mem::replace(count, *count + usize::from(is_kept)))
        });
        let ids = Vec::from_iter(counts.map(TypeId));
        let mut flags = is_kept.iter();
        self.types.retain(|_| flags.next() == Some(&true));
        self.aliases.retain(|alias| alias.target.type_ids().all(|id| is_kept[id.0]));
        self.renumber(&|id| ids[id.0]);
        ids
    }

    /// Leaves what the model's roots and definitions need, now that it has fewer of them.
    pub fn keep_entries(&mut self, model: &Model) {
        let is_used = model.used();
        let wanted = HashSet::<_>::from_iter(model.entries());
        self.definition_names.retain(|(node, _)| wanted.contains(node));
        for (name, root) in self.root_names.iter_mut().zip(&model.roots) {
            let is_wanted =
                |name: &String| self.definition_names.iter().any(|(_, kept)| kept == name);
            name.take_if(|name| !root.has_type && !is_wanted(name));
        }
        self.aliases.retain(|alias| is_used[alias.node.0]);
        let is_kept = graph::reachable(&self.edges(), self.entry_types(model));
        self.retain(&is_kept);
    }

    /// The indices of the types of the model's roots and definitions.
    pub fn entry_types(&self, model: &Model) -> Vec<usize> {
        let wanted = HashSet::<_>::from_iter(model.entries());
        let names = self.definition_names.iter().map(|(_, name)| name);
        let names = HashSet::<_>::from_iter(names.chain(self.root_names.iter().flatten()));
        let named = (0..self.types.len()).filter(|&id| {
            let TypeDef { name, origin, .. } = &self.types[id];
            let is_directed = model[origin.node].annotations.copy_of.is_some();
            names.contains(name) || (is_directed && wanted.contains(&origin.node))
        });
        let aliased = self.aliases.iter().filter(|alias| names.contains(&alias.name));
        let aliased = aliased.flat_map(|alias| alias.target.type_ids()).map(|id| id.0);
        named.chain(aliased).collect()
    }
}

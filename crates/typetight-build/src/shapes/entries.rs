//! Where lowering starts: at the roots and their definitions.

use typetight_schema::model::{NodeId, Root};

use super::Shaper;
use super::goals::Goal;
use crate::ir::{Entry, Shape, Ty, TypeId};

impl Shaper<'_> {
    pub(super) fn lower_entries(&mut self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (index, root) in self.model.roots.iter().enumerate() {
            let root_node = self.root_node(root);
            if let Some(node) = root_node {
                entries.push(Entry { node, ty: Ty::Never, root: Some(index) });
            }
            for &node in root.definitions.iter().filter(|&&node| Some(node) != root_node) {
                entries.push(Entry { node, ty: Ty::Never, root: None });
            }
        }
        let mut in_turn = Vec::from_iter(&mut entries);
        in_turn.sort_by_cached_key(|entry| {
            self.turn(&[entry.node], &self.outline.origin(entry.node), TypeId(0))
        });
        for entry in in_turn {
            entry.ty = if self.model.is_binary_body(entry.node) {
                Ty::Vec(Box::new(Ty::Narrow { bits: 8, is_signed: false }))
            } else {
                self.lower_all(vec![entry.node], &self.outline.origin(entry.node))
            };
        }
        for entry in &mut entries {
            self.give_root_its_type(entry);
        }
        entries
    }

    /// A file with only definitions has no type, unless the user picks one of them as its root.
    fn root_node(&self, root: &Root) -> Option<NodeId> {
        if let Some(&definition) = self.choices.root_definitions.get(&root.node) {
            return Some(definition);
        }
        let is_named = self.choices.type_name(self.model, root.node).is_some();
        (root.has_type && (is_named || !root.has_only_definitions(self.model))).then_some(root.node)
    }

    /// A document needs a type of its own module, to carry the impls and the schema's `$id`.
    fn give_root_its_type(&mut self, entry: &mut Entry) {
        let model = self.model;
        let Some(root) = entry.root else { return };
        if let Ty::Named(id) = entry.ty
            && self.program.document_of(id, model) == model.roots[root].document
        {
            return;
        }
        let goal = Goal::of(vec![entry.node]).with_types(model[entry.node].types.possible);
        let wrapper = Shape::Wrapper(entry.ty.clone());
        entry.ty = Ty::Named(self.add(&goal, &self.outline.origin(entry.node), wrapper));
    }
}

//! Who keeps a locked name when the places that shared it are no longer identical.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Naming;
use crate::ir::{Ty, TypeId};
use crate::lock::Role;

impl Naming<'_, '_> {
    /// A definition keeps its name. Otherwise it stays with the type that has changed the least, so
    /// that it goes on meaning what it did.
    pub(super) fn settle_contests(&mut self) {
        let mut rivals: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, group) in self.groups.iter().enumerate() {
            if let Some(name) = &group.locked {
                let node = self.draft.program[group.places[0]].origin.node;
                let module = self.outline.choices.module_of(self.outline.model, node);
                rivals.entry((module, name.clone())).or_default().push(index);
            }
        }
        rivals.retain(|_, groups| groups.len() > 1);
        if rivals.is_empty() {
            return;
        }
        let novelties = self.count_novelties();
        for mut indices in rivals.into_values() {
            indices.sort_by_key(|&index| {
                let places = &self.groups[index].places;
                let first = places[0];
                let is_owner = self.old_lock.get(&self.keys.types[first.0], &Role::Type).is_some();
                (
                    self.draft.program[first].is_inline,
                    novelties[&first],
                    Reverse(places.len()),
                    !is_owner,
                )
            });
            for &loser in &indices[1..] {
                self.groups[loser].locked = None;
            }
        }
    }

    /// For each type that is kept: how many of its members, and of those of its inline parts, the
    /// lock does not know.
    fn count_novelties(&mut self) -> HashMap<TypeId, usize> {
        let mut novelties = HashMap::new();
        for group in &self.groups {
            let definition = &self.draft.program[group.places[0]];
            let place = self.listed_at(group);
            let roles = self.keys.members(&place, definition);
            let mut count =
                roles.iter().filter(|role| self.old_lock.get(&place, role).is_none()).count();
            for held in definition.mentions().flat_map(Ty::type_ids).map(|held| self.kept[held.0]) {
                if self.draft.program[held].is_inline {
                    count = count.saturating_add(novelties.get(&held).copied().unwrap_or(0));
                }
            }
            novelties.insert(group.places[0], count);
        }
        novelties
    }
}

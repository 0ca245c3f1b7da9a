//! A lock with the names of code that exists. It reads that code, so no old naming rule is kept.

mod old_code;
mod old_items;
#[cfg(feature = "migrate")]
mod old_module;
mod old_types;
mod pairing;
#[cfg(feature = "migrate")]
mod places;
#[cfg_attr(not(feature = "migrate"), allow(dead_code))]
mod serde_attributes;
#[cfg(feature = "migrate")]
mod serde_items;
mod variants;

use std::collections::BTreeMap;

pub use old_code::OldCode;
pub use old_items::{ItemKind, OldItem, OldMember};
pub use old_types::OldType;
use pairing::{Pair, Pairing};

use crate::ir::{Draft, TypeId};
use crate::lock::{Keys, Lock, Role, file_key};
use crate::outline::Outline;
use crate::words::Wishes;

pub fn lock(code: &OldCode, outline: &Outline<'_>, draft: &Draft, wishes: &Wishes) -> Lock {
    let empty = Lock::default();
    let mut keys = Keys::new(outline, draft, &empty);
    let pairing = Pairing::of(code, outline, draft, wishes);
    let mut lock = Lock::default();

    let mut places_by_item: BTreeMap<usize, Vec<(TypeId, &Pair)>> = BTreeMap::new();
    for (&id, pair) in &pairing.types {
        places_by_item.entry(pair.item).or_default().push((id, pair));
    }
    for (item, mut places) in places_by_item {
        let item = &code.items[item];
        // The first one declares the type, so its members should be in the order that they had.
        places.sort_by_cached_key(|&(id, pair)| {
            let definition = &draft.program[id];
            let is_in_order = pair.members.iter().flatten().is_sorted();
            let is_its_place = item.is_at(outline.model, definition.origin.node);
            (
                definition.is_inline,
                !is_its_place,
                !is_in_order,
                wishes.types[id.0].path.depth(),
                keys.types[id.0].clone(),
            )
        });
        for (index, (id, pair)) in places.into_iter().enumerate() {
            let place = keys.types[id.0].clone();
            if let Some(description) = wishes.types[id.0].description_in(&item.name) {
                lock.adopt(&place, &Role::Described(description.to_owned()), &item.name);
                continue;
            }
            if index > 0 {
                lock.adopt(&place, &Role::Shared, &item.name);
                continue;
            }
            lock.adopt(&place, &Role::Type, &item.name);
            for (role, member) in keys.members(&place, &draft.program[id]).iter().zip(&pair.members)
            {
                if let Some(member) = member {
                    lock.adopt(&place, role, &item.members[*member].name);
                }
            }
        }
    }
    for (&id, &alias) in &pairing.aliases {
        lock.adopt(&keys.types[id.0], &Role::Alias, &code.items[alias].name);
    }
    for (&item, &id) in &pairing.further {
        let name = &code.items[item].name;
        lock.adopt(&keys.types[id.0], &Role::Also(name.clone()), name);
    }
    for (&entry, &item) in &pairing.entry_aliases {
        lock.adopt(&keys.entries[entry], &Role::Type, &code.items[item].name);
    }
    for (module, file) in &code.modules {
        lock.adopt(&file_key(file), &Role::Module, module);
    }
    lock
}

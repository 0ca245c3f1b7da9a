//! The final names of all modules, types and members, and the lock that keeps them.
//!
//! What the user has chosen wins, then the lock, then what a place wishes for.

mod across_files;
mod builders;
mod contests;
mod customs;
mod members;
mod modules;
mod requests;
mod types;

pub use modules::module_names;
use typetight_schema::{Problem, graph};

use crate::ir::{Draft, Program, Ty, TypeId};
use crate::lock::{Keys, Lock};
use crate::outline::Outline;
use crate::share::{Group, Shared};
use crate::words::Wishes;

pub struct Named {
    pub program: Program,
    /// A line for each name that was given.
    pub lock: Lock,
    pub problems: Vec<Problem>,
}

struct Naming<'a, 'k> {
    outline: &'a Outline<'a>,
    wishes: &'a Wishes,
    keys: &'a mut Keys<'k>,
    old_lock: &'a Lock,
    new_lock: Lock,
    draft: Draft,
    /// Those that an entry needs.
    groups: Vec<Group>,
    /// For each type, the one that is kept in its place.
    kept: Vec<TypeId>,
}

pub fn name(
    outline: &Outline<'_>,
    shared: Shared,
    wishes: &Wishes,
    keys: &mut Keys<'_>,
    lock: &Lock,
) -> Named {
    let Shared { draft, mut groups } = shared;
    let mut kept = Vec::from_iter((0..draft.program.types.len()).map(TypeId));
    for group in &groups {
        for place in &group.places {
            kept[place.0] = group.places[0];
        }
    }
    let mut is_used = used_types(&draft, &kept);
    groups.retain(|group| is_used[group.places[0].0]);

    let mut naming = Naming {
        outline,
        wishes,
        keys,
        old_lock: lock,
        new_lock: Lock::default(),
        draft,
        groups,
        kept,
    };
    naming.name_modules();
    naming.settle_contests();
    naming.name_types();
    naming.name_members();
    naming.draft.program.renumber(&|id| naming.kept[id.0]);
    naming.apply_customs();
    naming.name_builders();
    for id in naming.unite_across_files() {
        is_used[id.0] = false;
    }

    let Naming { draft: Draft { mut program, problems, .. }, new_lock, .. } = naming;
    program.retain(&is_used);
    Named { program, lock: new_lock, problems }
}

/// Which types are left once each has given way to the one that is kept.
fn used_types(draft: &Draft, kept: &[TypeId]) -> Vec<bool> {
    let mut edges = draft.program.edges();
    for held in edges.iter_mut().flatten() {
        *held = kept[*held].0;
    }
    let wanted = draft.entries.iter().map(|entry| &entry.ty).flat_map(Ty::type_ids);
    graph::reachable(&edges, wanted.map(|id| kept[id.0].0))
}

impl Naming<'_, '_> {
    /// The place at which the old lock lists the members and the builder of a group's type.
    fn listed_at(&self, group: &Group) -> String {
        let place = &self.keys.types[group.places[0].0];
        let owner = group.locked.as_ref().and_then(|name| self.old_lock.owner(place, name));
        owner.unwrap_or(place).to_owned()
    }
}

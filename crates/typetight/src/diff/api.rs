//! The changes to the generated Rust API.

use std::collections::{BTreeMap, BTreeSet};

use typetight_build::__private::Lowered;
use typetight_build::__private::compare::{Item, member, surface};
use typetight_schema::model::NodeId;

use super::{ApiChange, ApiChangeKind, Bump};
use crate::Place;

struct Differ<'a> {
    old: &'a Lowered,
    new: &'a Lowered,
    changes: Vec<ApiChange>,
}

pub(super) fn changes(old: &Lowered, new: &Lowered, pairs: &[(usize, usize)]) -> Vec<ApiChange> {
    let file =
        |side: &Lowered, root: usize| side.model[side.model.roots[root].document].name.clone();
    let renamed_files: BTreeMap<String, String> =
        pairs.iter().map(|&(before, after)| (file(old, before), file(new, after))).collect();
    let mut differ = Differ { old, new, changes: Vec::new() };
    differ.compare(&surface(old, &renamed_files), &surface(new, &BTreeMap::new()), None);
    differ.changes.sort_by(|a, b| a.item.cmp(&b.item));
    differ.changes
}

impl Differ<'_> {
    fn compare(&mut self, old: &[Item], new: &[Item], owner: Option<&Item>) {
        let mut unmatched: BTreeMap<&str, &Item> =
            new.iter().map(|item| (item.name.as_str(), item)).collect();
        // A newcomer may take a member's name, and programs then compile with another meaning.
        let present = BTreeSet::from_iter(new.iter().map(|item| &item.identity));
        let mut namesake = |before: &Item| {
            let is_other = unmatched.get(before.name.as_str())?.identity != before.identity;
            let is_taken = owner.is_some() && is_other && present.contains(&before.identity);
            (!is_taken).then(|| unmatched.remove(before.name.as_str()))?
        };
        let paired = Vec::from_iter(old.iter().map(|before| (before, namesake(before))));
        for (before, after) in paired {
            let renamed =
                || unmatched.values().copied().find(|after| after.identity == before.identity);
            let Some(after) = after.or_else(renamed) else {
                let place = self.counterpart(before.node);
                self.push(
                    owner,
                    before,
                    ApiChangeKind::Removed,
                    (Some(&before.signature), None),
                    place,
                );
                continue;
            };
            unmatched.remove(after.name.as_str());
            self.compare_item(owner, before, after);
        }
        for added in unmatched.into_values() {
            self.push(
                owner,
                added,
                ApiChangeKind::Added,
                (None, Some(&added.signature)),
                Some(self.new.model.place(added.node)),
            );
        }
    }

    fn compare_item(&mut self, owner: Option<&Item>, before: &Item, after: &Item) {
        let mut note = |kind: ApiChangeKind, old: &String, new: &String| {
            if old != new {
                self.push(
                    owner,
                    after,
                    kind,
                    (Some(old), Some(new)),
                    Some(self.new.model.place(after.node)),
                );
            }
        };
        note(ApiChangeKind::Renamed, &before.name, &after.name);
        note(ApiChangeKind::Retyped, &before.signature, &after.signature);
        if before.signature != after.signature {
            return;
        }
        let spell = |item: &Item| {
            format!("derive({})", Vec::from_iter(item.derives.iter().cloned()).join(", "))
        };
        if !before.derives.is_subset(&after.derives) {
            note(ApiChangeKind::Retyped, &spell(before), &spell(after));
        }
        let kind = if after.is_open && !before.is_open && owner.is_none() {
            ApiChangeKind::Retyped
        } else {
            ApiChangeKind::Changed
        };
        note(kind, &before.behaviour, &after.behaviour);
        // `Ord` and `ALL` follow the order.
        let order = |item: &Item, other: &Item| {
            let shared: BTreeSet<&String> =
                other.members.iter().map(|member| &member.name).collect();
            let names = item.members.iter().filter(|member| shared.contains(&member.name));
            format!(
                "order {}",
                Vec::from_iter(names.map(|member| member.name.trim_start_matches([':', '.'])))
                    .join(", ")
            )
        };
        note(ApiChangeKind::Changed, &order(before, after), &order(after, before));
        let spell = |item: &Item| format!("new({})", item.constructor.join(", "));
        note(ApiChangeKind::Retyped, &spell(before), &spell(after));
        let name = owner.map_or("", |owner| &owner.name).to_owned() + &after.name;
        self.compare(
            &before.members,
            &after.members,
            Some(&Item {
                is_open: after.is_open,
                ..member(name, String::new(), String::new(), after.node)
            }),
        );
    }

    fn push(
        &mut self,
        owner: Option<&Item>,
        item: &Item,
        kind: ApiChangeKind,
        (old, new): (Option<&String>, Option<&String>),
        place: Option<Place>,
    ) {
        // A struct literal or a `match` lists every member, so a new one breaks it.
        let only_grows =
            kind == ApiChangeKind::Added && owner.is_none_or(|owner| owner.is_open && item.is_open);
        let path =
            owner.map_or_else(|| item.name.clone(), |owner| format!("{}{}", owner.name, item.name));
        let bump =
            if only_grows || kind == ApiChangeKind::Changed { Bump::Minor } else { Bump::Major };
        self.changes.push(ApiChange {
            item: path,
            kind,
            old: old.cloned(),
            new: new.cloned(),
            bump,
            place,
        });
    }

    /// Where an old node would stand in the new version.
    fn counterpart(&self, node: NodeId) -> Option<Place> {
        let old = &self.old.model;
        let node = &self.old.model[node];
        self.new
            .model
            .documents
            .iter()
            .find(|document| document.name == old[node.document].name)
            .map(|document| document.place(&node.pointer))
    }
}

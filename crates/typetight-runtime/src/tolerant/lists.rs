//! Telling which item of a list is which, after a program has changed the list.

use std::collections::{HashMap, HashSet};
use std::hash::RandomState;
use std::sync::{Arc, LazyLock};

use super::gaps::Gap;
use crate::view::{Json, hash};

/// Members that say which item an object is.
const IDENTIFYING_KEYS: [&str; 3] = ["id", "name", "key"];

/// A list as it was read. Of the items that were kept, it holds only digests.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct List {
    kept: Vec<(Likeness, Option<Gap>)>,
    /// The text of each item that was left out, after how many of those that were kept.
    left_out: Vec<(usize, Arc<str>)>,
}

/// What is written at one position.
pub(super) enum Slot<'l> {
    LeftOut(&'l str),
    /// The item that has this index now.
    Item(usize, Option<&'l Gap>),
}

#[derive(Clone, PartialEq, Eq)]
struct Likeness {
    whole: u64,
    identity: Option<u64>,
    /// Of each member or item.
    parts: Vec<u64>,
}

impl Likeness {
    fn of(item: Json<'_>) -> Self {
        static STATE: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        item.resolved(|item| {
            let keyed =
                |(key, value)| hash(&STATE, Json::String(key)).rotate_left(1) ^ hash(&STATE, value);
            let members = item.members().into_iter().map(keyed);
            Self {
                whole: hash(&STATE, item),
                identity: IDENTIFYING_KEYS
                    .iter()
                    .find_map(|&key| Some(keyed((key, item.get(key)?)))),
                parts: members
                    .chain(item.items().into_iter().map(|part| hash(&STATE, part)))
                    .collect(),
            }
        })
    }

    /// Whether `other`, which stands in its place, is this item after a change.
    fn resembles(&self, other: &Self) -> bool {
        let parts = HashSet::<_>::from_iter(&other.parts);
        self.parts.len() <= 1 || self.parts.iter().any(|part| parts.contains(part))
    }
}

impl List {
    pub fn keep(&mut self, item: Json<'_>, gap: Option<Gap>) {
        self.kept.push((Likeness::of(item), gap));
    }

    pub fn leave_out(&mut self, text: Arc<str>) {
        self.left_out.push((self.kept.len(), text));
    }

    pub fn has_gaps(&self) -> bool {
        !self.left_out.is_empty() || self.kept.iter().any(|(_, gap)| gap.is_some())
    }

    /// What to write for the items that the list has now. `None` if a place is in doubt.
    pub fn align(&self, items: &[Json<'_>]) -> Option<Vec<Slot<'_>>> {
        let items = Vec::from_iter(items.iter().map(|&item| Likeness::of(item)));
        let origins = self.origins_in_place(&items).or_else(|| self.origins_after_moves(&items))?;
        let known = Vec::from_iter(origins.iter().flatten());
        let has_landmarks = known.is_sorted() && (self.kept.is_empty() || !known.is_empty());
        if !self.left_out.is_empty() && !has_landmarks {
            return None;
        }
        // A new item follows what was left out, unless an item that came before that follows too.
        let mut next_origins = vec![usize::MAX; origins.len() + 1];
        for (index, origin) in origins.iter().enumerate().rev() {
            next_origins[index] = origin.unwrap_or(next_origins[index + 1]);
        }
        let mut left_out = self.left_out.iter().peekable();
        let mut slots = Vec::new();
        for (index, origin) in origins.iter().enumerate() {
            let is_due = origin.is_some() || next_origins[index] == usize::MAX;
            while let Some((_, text)) =
                left_out.next_if(|(after, _)| is_due && *after <= next_origins[index])
            {
                slots.push(Slot::LeftOut(text));
            }
            slots.push(Slot::Item(index, origin.and_then(|origin| self.kept[origin].1.as_ref())));
        }
        slots.extend(left_out.map(|(_, text)| Slot::LeftOut(text)));
        Some(slots)
    }

    /// Each item's old index, if items were only changed where they stand, or added at the end.
    fn origins_in_place(&self, items: &[Likeness]) -> Option<Vec<Option<usize>>> {
        if items.len() < self.kept.len() {
            return None;
        }
        let is_changed = |&index: &usize| {
            self.kept.get(index).is_none_or(|(old, _)| old.whole != items[index].whole)
        };
        let changed = Vec::from_iter((0..items.len()).filter(is_changed));
        let marks = |item: &Likeness| [Some(item.whole), item.identity].into_iter().flatten();
        let places: HashMap<u64, usize> = changed
            .iter()
            .flat_map(|&index| marks(&items[index]).map(move |mark| (mark, index)))
            .collect();
        for &index in &changed {
            let Some((old, gap)) = self.kept.get(index) else { break };
            let has_moved =
                marks(old).any(|mark| places.get(&mark).is_some_and(|&place| place != index));
            if has_moved || (gap.is_some() && !old.resembles(&items[index])) {
                return None;
            }
        }
        Some((0..items.len()).map(|index| (index < self.kept.len()).then_some(index)).collect())
    }

    /// Each item's old index, by its whole value or else by its identity.
    fn origins_after_moves(&self, items: &[Likeness]) -> Option<Vec<Option<usize>>> {
        let mut origins = vec![None; items.len()];
        let mut is_taken = vec![false; self.kept.len()];
        let marks: [fn(&Likeness) -> Option<u64>; 2] =
            [|item| Some(item.whole), |item| item.identity];
        for mark in marks {
            let mut groups = HashMap::<u64, [Vec<usize>; 2]>::new();
            let old = self
                .kept
                .iter()
                .map(|(old, _)| old)
                .enumerate()
                .filter(|(index, _)| !is_taken[*index]);
            let new = items.iter().enumerate().filter(|(index, _)| origins[*index].is_none());
            for (side, (index, item)) in
                old.map(|entry| (0, entry)).chain(new.map(|entry| (1, entry)))
            {
                if let Some(mark) = mark(item) {
                    groups.entry(mark).or_default()[side].push(index);
                }
            }
            for [old, new] in
                groups.into_values().filter(|[old, new]| !old.is_empty() && !new.is_empty())
            {
                let differs = |&index: &usize| self.kept[index].1 != self.kept[old[0]].1;
                if old.iter().any(differs) {
                    return None;
                }
                for (&from, &to) in old.iter().zip(&new) {
                    origins[to] = Some(from);
                    is_taken[from] = true;
                }
            }
        }
        // An item that is gone takes its gaps along, unless it may be among the unknown ones.
        let may_be_there = |old: &Likeness| {
            let mut unknown = items.iter().zip(&origins).filter(|(_, origin)| origin.is_none());
            unknown.any(|(item, _)| old.identity.is_none() || old.resembles(item))
        };
        let mut gone = self.kept.iter().zip(is_taken).filter(|(_, is_taken)| !is_taken);
        if gone.any(|((old, gap), _)| gap.is_some() && may_be_there(old)) {
            return None;
        }
        Some(origins)
    }
}

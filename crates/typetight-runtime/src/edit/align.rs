//! Which entries of an array or an object have stayed, gone or come.

use std::collections::HashMap;
use std::hash::RandomState;

use crate::source::Tree;
use crate::view::{AsJson, hash};

/// An item, or a member with its key.
#[derive(Clone, Copy)]
pub(super) struct Entry<'t> {
    pub key: Option<&'t str>,
    pub value: &'t Tree<'t>,
    /// Where its key or its value begins.
    pub start: usize,
}

/// What becomes of an old entry.
pub(super) struct Fate<'t> {
    pub old: Entry<'t>,
    /// `None` if it goes.
    pub new: Option<Entry<'t>>,
    /// New entries that go before it. Only one that stays has any.
    pub inserted: Vec<Entry<'t>>,
}

pub(super) struct Alignment<'t> {
    pub fates: Vec<Fate<'t>>,
    pub appended: Vec<Entry<'t>>,
}

pub(super) fn entries<'t>(tree: &'t Tree<'t>) -> Vec<Entry<'t>> {
    let items =
        tree.items().iter().map(|value| Entry { key: None, value, start: value.span.start });
    let members = tree.members().iter().map(|own| Entry {
        key: Some(&own.key),
        value: &own.value,
        start: own.key_span.start,
    });
    items.chain(members).collect()
}

pub(super) fn members<'t>(old: Vec<Entry<'t>>, mut new: Vec<Entry<'t>>) -> Alignment<'t> {
    let mut unmatched: HashMap<_, Entry<'t>> =
        new.iter().map(|entry| (entry.key, *entry)).collect();
    let fates = old
        .into_iter()
        .map(|old| Fate { old, new: unmatched.remove(&old.key), inserted: Vec::new() })
        .collect();
    new.retain(|entry| unmatched.contains_key(&entry.key));
    Alignment { fates, appended: new }
}

/// An item that is still to come on the other side is kept for that. Any other changes in place.
pub(super) fn items<'t>(old: Vec<Entry<'t>>, new: Vec<Entry<'t>>) -> Alignment<'t> {
    let key = RandomState::new();
    let hashes = |entries: &[Entry<'_>]| {
        Vec::from_iter(entries.iter().map(|entry| hash(&key, entry.value.as_json())))
    };
    let old_hashes = hashes(&old);
    let new_hashes = hashes(&new);
    let last_in_old: HashMap<u64, usize> = old_hashes.iter().copied().zip(0..).collect();
    let last_in_new: HashMap<u64, usize> = new_hashes.iter().copied().zip(0..).collect();
    let mut fates = Vec::new();
    let mut inserted = Vec::new();
    let mut next = 0;
    for (index, &entry) in old.iter().enumerate() {
        let is_to_come =
            |at: usize| last_in_old.get(&new_hashes[at]).is_some_and(|&last| last > index);
        let differs =
            |at: usize| new_hashes.get(at).is_some_and(|&other| other != old_hashes[index]);
        let surplus = |at: usize| (new.len() - at) as isize - (old.len() - index) as isize;
        while differs(next)
            && surplus(next) > 0
            && last_in_new.get(&old_hashes[index]).is_some_and(|&last| last > next)
        {
            inserted.push(new[next]);
            next += 1;
        }
        if next == new.len() || (differs(next) && surplus(next) < 0 && is_to_come(next)) {
            fates.push(Fate { old: entry, new: None, inserted: Vec::new() });
        } else {
            fates.push(Fate {
                old: entry,
                new: Some(new[next]),
                inserted: std::mem::take(&mut inserted),
            });
            next += 1;
        }
    }
    Alignment { fates, appended: new[next..].to_vec() }
}

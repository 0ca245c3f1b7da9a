//! Which old entry of an array or an object each new entry was.

use std::collections::{HashMap, VecDeque};
use std::hash::RandomState;

use crate::source::{Content, Tree};
use crate::text::Span;
use crate::view::{AsJson, equal, hash};

/// Members that say which item an object is. Without one, its first scalar does.
const IDENTIFYING_KEYS: [&str; 3] = ["name", "id", "key"];
/// How many old items a changed one is compared with, which keeps long lists linear.
const NEIGHBOURS: usize = 16;

/// An item, or a member with its key.
#[derive(Clone, Copy)]
pub(super) struct Entry<'t> {
    pub key: Option<(&'t str, Span)>,
    pub value: &'t Tree<'t>,
}

impl<'t> Entry<'t> {
    pub fn name(&self) -> Option<&'t str> {
        self.key.map(|(name, _)| name)
    }
}

/// A new entry, and the index of the old one whose text it takes over.
pub(super) struct Slot<'t> {
    pub old: Option<usize>,
    pub new: Entry<'t>,
}

pub(super) fn entries<'t>(tree: &'t Tree<'t>) -> Vec<Entry<'t>> {
    let items = tree.items().iter().map(|value| Entry { key: None, value });
    let members = (tree.members().iter())
        .map(|member| Entry { key: Some((&member.key, member.key_span)), value: &member.value });
    items.chain(members).collect()
}

/// Members keep the order of the file, and new ones follow. One that only has a new key is the same
/// member, if it is large enough to tell.
pub(super) fn members<'t>(old: &[Entry<'t>], new: Vec<Entry<'t>>) -> Vec<Slot<'t>> {
    let mut pairs = Pairs::new(old.len(), new.len());
    pairs.by_key(|index| Some(old[index].name()), |index| [new[index].name()]);
    let state = RandomState::new();
    let contents = |entry: Entry<'_>| {
        (entry.value.as_json().count() > 0).then(|| hash(&state, entry.value.as_json()))
    };
    pairs.by_key(|index| contents(old[index]), |index| contents(new[index]));
    let mut slots = pairs.into_slots(new);
    slots.sort_by_key(|slot| slot.old.unwrap_or(usize::MAX));
    slots
}

/// Items are paired by their whole value, then by their identity, and last by their neighbours.
pub(super) fn items<'t>(
    old: &[Entry<'t>],
    new: Vec<Entry<'t>>,
    is_alias: impl Fn(&Tree<'_>) -> bool,
) -> Vec<Slot<'t>> {
    let state = RandomState::new();
    let digest = |tree: &Tree<'_>| hash(&state, tree.as_json());
    let digests = |entries: &[Entry<'_>]| Vec::from_iter(entries.iter().map(|it| digest(it.value)));
    let mut pairs = Pairs::of_equal(&digests(old), &digests(&new));
    // An alias has no text in which to make a change.
    let editable = |index: usize| Some(old[index].value).filter(|value| !is_alias(value));
    pairs.by_key(
        |index| identity(editable(index)?).map(|(key, value)| (key, digest(value))),
        |index| (new[index].value.members().iter()).map(|own| (&*own.key, digest(&own.value))),
    );
    pairs.by_place(|from, to, is_only_choice| {
        editable(from).is_some_and(|old| resembles(old, new[to].value, is_only_choice))
    });
    pairs.into_slots(new)
}

fn identity<'t>(item: &'t Tree<'t>) -> Option<(&'t str, &'t Tree<'t>)> {
    let scalars = item.members().iter().filter(|member| member.value.as_json().count() == 0);
    let rank = |key: &str| IDENTIFYING_KEYS.iter().position(|&own| own == key);
    let member = scalars.min_by_key(|member| rank(&member.key).unwrap_or(usize::MAX))?;
    Some((&member.key, &member.value))
}

/// Whether `new` is `old` after a change. Less is asked where it stands in exactly its place.
fn resembles(old: &Tree<'_>, new: &Tree<'_>, is_only_choice: bool) -> bool {
    let (old_entries, new_entries) = (entries(old), entries(new));
    let old_values: HashMap<_, _> =
        old.members().iter().map(|member| (&member.key, &member.value)).collect();
    let shared = (new.members().iter())
        .filter_map(|member| Some((*old_values.get(&member.key)?, &member.value)))
        .chain(old.items().iter().zip(new.items()));
    let kept = shared.clone().filter(|(old, new)| equal(old.as_json(), new.as_json())).count();
    let size = old_entries.len().max(new_entries.len());
    let are_lists = matches!((&old.content, &new.content), (Content::Array(_), Content::Array(_)));
    2 * kept > size || (is_only_choice && (kept > 0 || are_lists || shared.count() == size))
}

struct Pairs {
    /// For each new entry.
    origins: Vec<Option<usize>>,
    /// For each old entry.
    is_taken: Vec<bool>,
}

impl Pairs {
    fn new(old: usize, new: usize) -> Self {
        Self { origins: vec![None; new], is_taken: vec![false; old] }
    }

    fn link(&mut self, from: usize, to: usize) {
        self.origins[to] = Some(from);
        self.is_taken[from] = true;
    }

    /// Heckel's method: values that occur once on each side are sure, and their neighbours tell
    /// apart the values that repeat.
    fn of_equal(old: &[u64], new: &[u64]) -> Self {
        let mut pairs = Self::new(old.len(), new.len());
        let mut counts: HashMap<u64, [usize; 2]> = HashMap::new();
        for (side, digests) in [old, new].into_iter().enumerate() {
            digests.iter().for_each(|&digest| counts.entry(digest).or_default()[side] += 1);
        }
        let if_unique = |digest: u64| (counts[&digest] == [1, 1]).then_some(digest);
        pairs.by_key(|index| if_unique(old[index]), |index| if_unique(new[index]));
        let link_if_equal = |pairs: &mut Self, from: Option<usize>, to: usize| {
            let is_free = |&from: &usize| old.get(from) == Some(&new[to]) && !pairs.is_taken[from];
            if let (None, Some(from)) = (pairs.origins[to], from.filter(is_free)) {
                pairs.link(from, to);
            }
        };
        for to in 0..new.len() {
            let from = pairs.after_previous(to);
            link_if_equal(&mut pairs, from, to);
        }
        for to in (0..new.len()).rev() {
            let next = pairs.origins.get(to + 1).copied().unwrap_or(Some(old.len()));
            link_if_equal(&mut pairs, next.and_then(|next| next.checked_sub(1)), to);
        }
        pairs.by_key(|index| Some(old[index]), |index| [new[index]]);
        pairs
    }

    /// The old index that follows the origin of the previous new entry.
    fn after_previous(&self, to: usize) -> Option<usize> {
        to.checked_sub(1).map_or(Some(0), |previous| Some(self.origins[previous]? + 1))
    }

    /// Gives each new entry the first free old one whose key is among its keys.
    fn by_key<K: Eq + std::hash::Hash, Keys: IntoIterator<Item = K>>(
        &mut self,
        old_key: impl Fn(usize) -> Option<K>,
        new_keys: impl Fn(usize) -> Keys,
    ) {
        let mut free: HashMap<K, VecDeque<usize>> = HashMap::new();
        for from in (0..self.is_taken.len()).filter(|&from| !self.is_taken[from]) {
            if let Some(key) = old_key(from) {
                free.entry(key).or_default().push_back(from);
            }
        }
        for to in 0..self.origins.len() {
            if self.origins[to].is_some() {
                continue;
            }
            let mut keys = new_keys(to).into_iter();
            if let Some(from) = keys.find_map(|key| free.get_mut(&key)?.pop_front()) {
                self.link(from, to);
            }
        }
    }

    /// Pairs what is left within each stretch that follows the same entry on both sides.
    fn by_place(&mut self, resembles: impl Fn(usize, usize, bool) -> bool) {
        let mut start = 0;
        while start < self.origins.len() {
            let count = self.origins[start..].iter().take_while(|from| from.is_none()).count();
            if let Some(first) = self.after_previous(start).filter(|_| count > 0) {
                let free = self.is_taken[first..].iter().take_while(|taken| !**taken).count();
                let mut next = first;
                for (offset, to) in (start..start + count).enumerate() {
                    let from = if free == count {
                        Some(first + offset).filter(|&from| resembles(from, to, true))
                    } else {
                        (next..first + free).take(NEIGHBOURS).find(|&at| resembles(at, to, false))
                    };
                    if let Some(from) = from {
                        self.link(from, to);
                        next = from + 1;
                    }
                }
            }
            start += count + 1;
        }
    }

    fn into_slots(self, new: Vec<Entry<'_>>) -> Vec<Slot<'_>> {
        self.origins.into_iter().zip(new).map(|(old, new)| Slot { old, new }).collect()
    }
}

//! Which item of the old code stood for which place.
//!
//! The items for roots and definitions are found by the place that their docs name. From there, old
//! and new types are walked side by side.

use std::cmp::Ordering;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use typetight_schema::model::{Model, NodeId};

use super::variants::pair_variants;
use super::{ItemKind, OldCode, OldItem, OldType};
use crate::ir::{Draft, Record, Shape, Ty, TypeId};
use crate::outline::Outline;
use crate::words::Wishes;

/// The most aliases and newtypes that are looked through in a row. It ends the search in a cycle.
const MAX_HOPS: usize = 16;

/// All numbers are indices of old items.
#[derive(Default)]
pub struct Pairing {
    pub types: BTreeMap<TypeId, Pair>,
    /// What a place called the type that it shared.
    pub aliases: BTreeMap<TypeId, usize>,
    /// By the index of an entry that has no type of its own.
    pub entry_aliases: BTreeMap<usize, usize>,
    /// By item, the type that stands for it and that has the name of another. typify declares the type
    /// of an inherited property once for each heir.
    pub further: BTreeMap<usize, TypeId>,
}

pub struct Pair {
    pub item: usize,
    /// For each member of the new type, the index of the old one.
    pub members: Vec<Option<usize>>,
}

struct Walk<'a> {
    code: &'a OldCode,
    model: &'a Model,
    draft: &'a Draft,
    wishes: &'a Wishes,
    pairing: Pairing,
    /// The items that have found a place.
    used: HashSet<usize>,
    /// The types whose members are yet to be paired.
    pending: VecDeque<TypeId>,
    /// The items by the file and the pointer that their docs name.
    by_place: HashMap<(&'a str, &'a str), Vec<usize>>,
}

impl Pairing {
    pub fn of(code: &OldCode, outline: &Outline<'_>, draft: &Draft, wishes: &Wishes) -> Self {
        let mut by_place: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, item) in code.items.iter().enumerate() {
            if let Some((file, pointer)) = &item.place {
                by_place.entry((file.as_str(), pointer.as_str())).or_default().push(index);
            }
        }
        let mut walk = Walk {
            code,
            model: outline.model,
            draft,
            wishes,
            pairing: Self::default(),
            used: HashSet::new(),
            pending: VecDeque::new(),
            by_place,
        };
        walk.pair_entries();
        walk.pair_members();
        walk.pair_unreached();
        walk.pair_unspelled_aliases();
        walk.pairing.further.retain(|item, _| !walk.used.contains(item));
        walk.pairing
    }
}

impl Walk<'_> {
    fn unused_items_at(&self, node: NodeId) -> Vec<usize> {
        let node = &self.model[node];
        let items =
            self.by_place.get(&(self.model[node.document].name.as_str(), node.pointer.as_str()));
        items.into_iter().flatten().copied().filter(|item| !self.used.contains(item)).collect()
    }

    /// The parts of a definition may name its place too. Its own item is the one that has the name
    /// which it wishes for, or else the one with the shortest name.
    fn pair_entries(&mut self) {
        let code = self.code;
        let mut found = BTreeMap::new();
        for must_have_name in [true, false] {
            for (index, entry) in self.draft.entries.iter().enumerate() {
                let wish = &self.wishes.entries[index].place_names()[0];
                let items = self.unused_items_at(entry.node).into_iter();
                let items = items.filter(|&item| !code.items[item].is_part());
                let items = items.filter(|&item| !must_have_name || code.items[item].name == *wish);
                if let Some(item) = items.min_by_key(|&item| code.items[item].name.len())
                    && !found.contains_key(&index)
                {
                    self.used.insert(item);
                    found.insert(index, item);
                }
            }
        }
        let mut aliased = Vec::new();
        for (index, item) in found {
            let entry = &self.draft.entries[index];
            let wish = &self.wishes.entries[index].place_names()[0];
            match entry.ty.solid().filter(|id| self.wishes.types[id.0].names[0] == *wish) {
                Some(id) if code.items[item].kind != ItemKind::Alias => self.pair(item, id),
                _ => {
                    self.pairing.entry_aliases.insert(index, item);
                    aliased.push((item, &entry.ty));
                }
            }
        }
        for (item, ty) in aliased {
            if let Some(content) = code.items[item].content() {
                self.pair_uses(content, ty);
            }
        }
    }

    fn pair(&mut self, item: usize, id: TypeId) {
        if let Entry::Vacant(entry) = self.pairing.types.entry(id) {
            entry.insert(Pair { item, members: Vec::new() });
            self.used.insert(item);
            self.pending.push_back(id);
        } else if self.code.is_derived {
            self.pairing.further.entry(item).or_insert(id);
        }
    }

    fn pair_members(&mut self) {
        let (code, program) = (self.code, &self.draft.program);
        while let Some(id) = self.pending.pop_front() {
            let item = &code.items[self.pairing.types[&id].item];
            let shape = &program[id].shape;
            let members = match (shape, item.kind) {
                (Shape::Record(record), ItemKind::Struct) => pair_fields(record, item),
                (Shape::Listed(_) | Shape::Union(_), ItemKind::Enum) => {
                    pair_variants(code, self.model, item, shape, &self.wishes.types[id.0].members)
                }
                (
                    Shape::Tuple(_) | Shape::Checked { .. } | Shape::Wrapper(_),
                    ItemKind::Newtype,
                ) => (0..item.members.len()).map(Some).collect(),
                _ => Vec::new(),
            };
            for (ty, member) in declared_types(shape).iter().zip(&members) {
                if let Some(old) = member.and_then(|member| item.members[member].ty.as_ref()) {
                    self.pair_uses(old, ty);
                }
            }
            self.pairing.types.entry(id).and_modify(|pair| pair.members = members);
        }
    }

    /// Pairs the generated types within two types that stand for the same values.
    fn pair_uses(&mut self, old: &OldType, new: &Ty) {
        let code = self.code;
        let mut old = old.clone();
        let mut new = new;
        let mut alias = None;
        for _ in 0..MAX_HOPS {
            let new_keys = new
                .layers()
                .filter_map(|layer| if let Ty::Map(key, _) = layer { Some(*key) } else { None });
            for (old_key, new_key) in old.keys.iter().zip(new_keys) {
                if let (Some(item), Some(id)) = (code.find(old_key), new_key) {
                    self.pair(item, id);
                }
            }
            let (Some(index), Some(id)) = (code.find(&old.leaf), new.named()) else { return };
            let item = &code.items[index];
            let depth = new
                .layers()
                .filter(|layer| matches!(layer, Ty::Vec(_) | Ty::Array(..) | Ty::Map(..)))
                .count();
            match (old.depth.cmp(&depth), item.content(), &self.draft.program[id].shape) {
                (order, Some(content), _) if order.is_lt() || item.kind == ItemKind::Alias => {
                    if item.kind == ItemKind::Alias
                        && !self.used.contains(&index)
                        && content.depth == 0
                    {
                        alias = Some(index);
                    }
                    let keys = [old.keys, content.keys.clone()].concat();
                    old = OldType { depth: old.depth + content.depth, keys, ..content.clone() };
                }
                (Ordering::Greater, _, Shape::Checked { inner, .. } | Shape::Wrapper(inner)) => {
                    old.depth -= depth;
                    let maps = new.layers().filter(|layer| matches!(layer, Ty::Map(..))).count();
                    old.keys.drain(..maps.min(old.keys.len()));
                    new = inner;
                }
                (Ordering::Equal, ..) => {
                    self.pair(index, id);
                    if let Some(alias) = alias {
                        self.pair_alias(alias, id);
                    }
                    return;
                }
                _ => return,
            }
        }
    }

    fn pair_alias(&mut self, alias: usize, id: TypeId) {
        self.used.insert(alias);
        self.pairing.aliases.insert(id, alias);
    }

    /// A type that no old member led to, as none does where the user has replaced it, goes by its
    /// place or by its name.
    fn pair_unreached(&mut self) {
        let code = self.code;
        let declared =
            || (0..code.items.len()).filter(|&item| code.items[item].kind != ItemKind::Alias);
        let by_name =
            HashMap::<_, _>::from_iter(declared().map(|item| (&code.items[item].name, item)));
        for (index, definition) in self.draft.program.types.iter().enumerate() {
            if self.pairing.types.contains_key(&TypeId(index)) {
                continue;
            }
            let mut names = self.wishes.types[index].names.iter();
            let named = names.find_map(|name| {
                by_name.get(name).copied().filter(|item| !self.used.contains(item))
            });
            let mut placed = self.unused_items_at(definition.origin.node);
            placed.retain(|&item| {
                code.items[item].kind != ItemKind::Alias && definition.origin.parts.is_empty()
            });
            if let Some(item) =
                named.or(placed.into_iter().min_by_key(|&item| code.items[item].name.len()))
            {
                self.pair(item, TypeId(index));
                self.pair_members();
            }
        }
    }

    /// An alias that no field is spelled with goes to a place of its type, at best one that would be
    /// called so.
    fn pair_unspelled_aliases(&mut self) {
        let code = self.code;
        let mut places: HashMap<usize, Vec<TypeId>> = HashMap::new();
        for (&id, pair) in &self.pairing.types {
            places.entry(pair.item).or_default().push(id);
        }
        for must_have_name in [true, false] {
            for (index, alias) in code.items.iter().enumerate() {
                let target = alias
                    .content()
                    .filter(|target| alias.kind == ItemKind::Alias && target.depth == 0);
                let Some(places) = target.and_then(|target| places.get(&code.find(&target.leaf)?))
                else {
                    continue;
                };
                let fits = |id: &&TypeId| {
                    !self.pairing.aliases.contains_key(id)
                        && (!must_have_name || self.wishes.types[id.0].names.contains(&alias.name))
                };
                if let Some(&id) = places.iter().find(fits)
                    && !self.used.contains(&index)
                {
                    self.pair_alias(index, id);
                }
            }
        }
    }
}

/// The types of the members as Rust declares them, where a struct's map is a field too.
fn declared_types(shape: &Shape) -> Vec<Ty> {
    let Shape::Record(record) = shape else {
        return shape.members().into_iter().cloned().collect();
    };
    let maps = record.maps.iter().map(|map| Ty::Map(None, map.value.clone().into()));
    record.fields.iter().map(|field| field.ty.clone()).chain(maps).collect()
}

/// Fields and constants go by their keys, and maps by their order.
fn pair_fields(record: &Record, item: &OldItem) -> Vec<Option<usize>> {
    let mut by_key = HashMap::new();
    let mut maps = Vec::new();
    for (index, member) in item.members.iter().enumerate() {
        match &member.text {
            Some(key) => _ = by_key.insert((key.as_str(), member.ty.is_some()), index),
            None if member.ty.as_ref().is_some_and(|ty| ty.depth > 0) => maps.push(index),
            None => {}
        }
    }
    let mut members = Vec::from_iter(
        record.fields.iter().map(|field| by_key.get(&(field.key.as_str(), true)).copied()),
    );
    if maps.len() != record.maps.len() {
        maps.clear();
    }
    members.extend((0..record.maps.len()).map(|index| maps.get(index).copied()));
    members
        .extend(record.fixed.iter().map(|fixed| by_key.get(&(fixed.key.as_str(), false)).copied()));
    members
}

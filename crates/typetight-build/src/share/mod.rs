//! Which places have one type.
//!
//! Identical inline types are one where a name is true of them all: what the type is, or the word
//! that the schema has for each. Places that have different names in the lock stay apart, and a new
//! place joins others only if that changes nothing for them.

mod annotations;
mod signature;

use std::collections::HashSet;

use indexmap::IndexMap;
use signature::Signer;
pub use signature::spell_guard;
use typetight_schema::graph;
use typetight_schema::load::Standard;
use typetight_schema::model::NodeId;

use crate::ir::{Draft, Program, TypeId};
use crate::lock::{Keys, Lock, Role};
use crate::outline::{Outline, Standing};
use crate::words::{TypeWishes, Wishes};

pub struct Shared {
    /// It still has the type of each place, and these still hold one another.
    pub draft: Draft,
    /// Each type is in one, and a group comes after those that its types hold inline.
    pub groups: Vec<Group>,
}

/// The places that have one type.
pub struct Group {
    /// The type of the first is the one that is kept.
    pub places: Vec<TypeId>,
    /// The name that they have in the lock.
    pub locked: Option<String>,
    /// How many places it stands for. The versions of a CRD count as one.
    pub weight: usize,
}

struct Sharer<'a> {
    outline: &'a Outline<'a>,
    program: &'a Program,
    wishes: &'a [TypeWishes],
    keys: &'a Keys<'a>,
    lock: &'a Lock,
}

pub fn share(
    outline: &Outline<'_>,
    mut draft: Draft,
    wishes: &Wishes,
    keys: &Keys<'_>,
    lock: &Lock,
) -> Shared {
    let program = &draft.program;
    let sharer = Sharer { outline, program, wishes: &wishes.types, keys, lock };
    let mut signer = Signer::new(outline, program, &wishes.types);
    let mut groups = Vec::new();
    for level in levels(program) {
        let mut classes: IndexMap<_, Vec<TypeId>> = IndexMap::new();
        for id in level {
            classes.entry(signer.sign(id)).or_default().push(id);
        }
        for group in classes.into_values().flat_map(|class| sharer.divide(class)) {
            signer.unite(&group.places);
            groups.push(group);
        }
    }
    for group in &groups {
        annotations::keep_common(&mut draft.program, &wishes.types, group);
    }
    Shared { draft, groups }
}

/// The types by how deeply inline types nest in them. Identical ones are on one level, and what they
/// hold is shared by the time that is reached.
fn levels(program: &Program) -> Vec<Vec<TypeId>> {
    let mut edges = program.edges();
    for held in &mut edges {
        held.retain(|&held| program.types[held].is_inline);
    }
    let mut heights = vec![0; edges.len()];
    let mut levels: Vec<Vec<TypeId>> = Vec::new();
    for id in graph::components(&edges).into_iter().flatten() {
        heights[id] = edges[id].iter().map(|&held| heights[held] + 1).max().unwrap_or(0);
        levels.resize(levels.len().max(heights[id] + 1), Vec::new());
        levels[heights[id]].push(TypeId(id));
    }
    levels
}

impl Sharer<'_> {
    /// Divides identical types into groups.
    fn divide(&self, mut class: Vec<TypeId>) -> Vec<Group> {
        class.sort_by_cached_key(|&id| self.precedence(id));
        let mut groups = Groups::default();
        let (locked, new): (Vec<TypeId>, Vec<TypeId>) =
            class.into_iter().partition(|&id| self.locked_name(id).is_some());
        for id in locked {
            self.add_locked(&mut groups, id);
        }
        for index in 0..groups.list.len() {
            self.open_to_newcomers(&mut groups, index);
        }
        for id in new {
            self.add_new(&mut groups, id);
        }
        for group in &mut groups.list {
            group.places.sort_by_cached_key(|&id| self.precedence(id));
            group.weight = self.weigh(&group.places);
        }
        groups.list
    }

    /// Of the places of a group, the least keeps its type: a definition, or else the one that has it
    /// in the lock. The order of properties does not count.
    fn precedence(&self, id: TypeId) -> impl Ord {
        let definition = &self.program[id];
        let path = &self.wishes[id.0].path;
        let is_owner = self.lock.get(&self.keys.types[id.0], &Role::Type).is_some();
        let address =
            format!("{} {}", self.outline.model.address(definition.origin.node), path.full_name());
        (definition.is_inline, !is_owner, path.depth(), path.full_name().len(), address)
    }

    /// The name of a place in the lock, unless the user has given it another.
    fn locked_name(&self, id: TypeId) -> Option<&str> {
        let wishes = &self.wishes[id.0];
        if self.outline.standing(&self.program[id].origin) == Standing::Chosen {
            return None;
        }
        self.lock.type_at(&self.keys.types[id.0], wishes.described_as())
    }

    fn add_locked(&self, groups: &mut Groups, id: TypeId) {
        let name = self.locked_name(id).unwrap_or_default();
        match groups.by_locked_name.get(name) {
            Some(&index) if self.program[id].is_inline => groups.list[index].places.push(id),
            _ => {
                groups.by_locked_name.insert(name.to_owned(), groups.list.len());
                groups.list.push(Group {
                    places: vec![id],
                    locked: Some(name.to_owned()),
                    weight: 1,
                });
            }
        }
    }

    /// Notes under which word new places may join a group of the lock. A type that is named after
    /// its one place takes none, but for that same place in another version of a CRD.
    fn open_to_newcomers(&self, groups: &mut Groups, index: usize) {
        let Group { places, locked, .. } = &groups.list[index];
        let Some(name) = locked.clone() else { return };
        let first = places[0];
        let wishes = &self.wishes[first.0];
        let is_described = wishes.description_in(&name).is_some();
        let word = if !self.program[first].is_inline {
            Some(name)
        } else if is_described || self.weigh(places) > 1 {
            self.word(first).filter(|word| is_described || name.ends_with(word))
        } else {
            None
        };
        for &place in places {
            if let Some(path) = self.place_in_any_version(place) {
                groups.by_crd_place.insert(path, index);
            }
        }
        if let Some(word) = word {
            groups.by_word.entry(word).or_insert(index);
        }
    }

    fn add_new(&self, groups: &mut Groups, id: TypeId) {
        if !self.program[id].is_inline {
            return self.add_new_definition(groups, id);
        }
        let word = self.word(id);
        let in_other_version =
            self.place_in_any_version(id).and_then(|path| groups.by_crd_place.get(&path));
        if let Some(&index) = in_other_version.or_else(|| groups.by_word.get(word.as_ref()?)) {
            return groups.list[index].places.push(id);
        }
        groups.start(id, word);
    }

    /// A definition takes over the inline type that has its name, if no program can tell.
    fn add_new_definition(&self, groups: &mut Groups, id: TypeId) {
        let name = &self.wishes[id.0].names[0];
        let members =
            |id: TypeId| self.wishes[id.0].members.iter().map(|member| member.request.favourite());
        if let Some(&index) = groups.by_locked_name.get(name) {
            let places = &mut groups.list[index].places;
            if self.program[places[0]].is_inline && members(places[0]).eq(members(id)) {
                groups.by_word.insert(name.clone(), index);
                return places.push(id);
            }
        }
        groups.start(id, Some(name.clone()));
    }

    /// What an inline type is called wherever it stands.
    fn word(&self, id: TypeId) -> Option<String> {
        let TypeWishes { description, path, .. } = &self.wishes[id.0];
        match description {
            Some(description) => Some(description.names[0].clone()),
            None => path.words().into_iter().next(),
        }
    }

    fn weigh(&self, places: &[TypeId]) -> usize {
        let mut seen = HashSet::new();
        places
            .iter()
            .filter(|&&id| self.place_in_any_version(id).is_none_or(|path| seen.insert(path)))
            .count()
    }

    /// For an inline type of a CRD: its kind, and its place within the schema of a version.
    fn place_in_any_version(&self, id: TypeId) -> Option<String> {
        let model = self.outline.model;
        let definition = &self.program[id];
        let version: NodeId = self.outline.outermost(definition.origin.node);
        if model[model[version].document].collection != Some(Standard::Kubernetes)
            || !definition.is_inline
        {
            return None;
        }
        let key = model[version].annotations.key.as_ref()?;
        let (group, rest) = key.split_once('/')?;
        let (_, kind) = rest.split_once('/')?;
        let (_, within) = self.keys.types[id.0].split_once(key.as_str())?;
        Some(format!("{group} {kind} {within}"))
    }
}

/// The groups among some identical types.
#[derive(Default)]
struct Groups {
    list: Vec<Group>,
    by_locked_name: IndexMap<String, usize>,
    /// Those that a new place with this word joins.
    by_word: IndexMap<String, usize>,
    by_crd_place: IndexMap<String, usize>,
}

impl Groups {
    fn start(&mut self, id: TypeId, word: Option<String>) {
        if let Some(word) = word {
            self.by_word.entry(word).or_insert(self.list.len());
        }
        self.list.push(Group { places: vec![id], locked: None, weight: 1 });
    }
}

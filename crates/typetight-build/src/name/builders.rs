//! The names of builders. One takes no name from a type, unless the lock has it.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use typetight_schema::load::DocumentId;

use super::Naming;
use crate::identifiers::{Case, Request, allocate};
use crate::ir::{Shape, TypeId};
use crate::lock::Role;
use crate::share::Group;

/// With one parameter, `new` is as clear as a builder. The macro recurses once for each.
const PARAMETERS: RangeInclusive<usize> = 2..=64;

type NamesByModule = BTreeMap<Option<DocumentId>, HashSet<String>>;

impl Naming<'_, '_> {
    pub(super) fn locked_builders(&self) -> NamesByModule {
        let mut names = NamesByModule::new();
        for group in &self.groups {
            if let Some(name) = self.locked_builder(group) {
                names
                    .entry(self.module_of_type(group.places[0]))
                    .or_default()
                    .insert(name.to_owned());
            }
        }
        names
    }

    fn locked_builder(&self, group: &Group) -> Option<&str> {
        self.old_lock.get(&self.listed_at(group), &Role::Builder)
    }

    pub(super) fn name_builders(&mut self) {
        let program = &self.draft.program;
        let mut taken = NamesByModule::new();
        let mut requests: BTreeMap<_, (Vec<TypeId>, Vec<Request<()>>)> = BTreeMap::new();
        for alias in &program.aliases {
            let module = self.outline.choices.module_of(self.outline.model, alias.node);
            taken.entry(module).or_default().insert(alias.name.clone());
        }
        for group in &self.groups {
            let id = group.places[0];
            let name = &program[id].name;
            taken.entry(self.module_of_type(id)).or_default().insert(name.clone());
            if let Shape::Record(record) = &program[id].shape
                && PARAMETERS.contains(&program.parameters(record).count())
            {
                let wishes = vec![format!("{name}Builder"), format!("{name}Builder_")];
                let mut request = Request::new(Case::Pascal, wishes, (), name.clone());
                // The builder follows its type to a new name.
                request.locked = self
                    .locked_builder(group)
                    .filter(|builder| builder.starts_with(&request.wishes[0]))
                    .map(str::to_owned);
                let (ids, of_module) = requests.entry(self.module_of_type(id)).or_default();
                ids.push(id);
                of_module.push(request);
            }
        }
        for (module, (ids, requests)) in requests {
            for (id, name) in
                ids.into_iter().zip(allocate(&requests, taken.remove(&module).unwrap_or_default()))
            {
                self.new_lock.insert(&self.keys.types[id.0], &Role::Builder, &name);
                if let Shape::Record(record) = &mut self.draft.program.types[id.0].shape {
                    record.builder = Some(name);
                }
            }
        }
    }

    fn module_of_type(&self, id: TypeId) -> Option<DocumentId> {
        self.outline.choices.module_of(self.outline.model, self.draft.program[id].origin.node)
    }
}

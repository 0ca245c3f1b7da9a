//! The names of types and of aliases, which share one namespace in each module.

use std::collections::{BTreeMap, HashMap, HashSet};

use indexmap::IndexMap;
use typetight_schema::Problem;
use typetight_schema::load::DocumentId;
use typetight_schema::model::NodeId;

use super::Naming;
use super::requests::Claim;
use crate::identifiers::{RESERVED_TYPES, Request, allocate};
use crate::ir::{Alias, FieldAlias, Shape, Ty, TypeId};
use crate::lock::Role;
use crate::share::Group;

/// What asks for a name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Applicant {
    /// The type that is kept for a group.
    Type(TypeId),
    /// The alias for the entry at this index, whose type is not named after it.
    Entry(usize),
    /// The alias by which one place calls the type that it shares.
    Place(TypeId),
    /// One of the further names that the lock has for the type of a place.
    Also(TypeId, usize),
}

#[derive(Default)]
struct Applications {
    requests: IndexMap<Applicant, Request<Claim>>,
    /// For each entry, what has its name.
    entries: Vec<Applicant>,
}

type Names = HashMap<Applicant, String>;

impl Naming<'_, '_> {
    pub(super) fn name_types(&mut self) {
        let mut applications = Applications::default();
        for group in &self.groups {
            applications
                .requests
                .insert(Applicant::Type(group.places[0]), self.request_for_group(group));
        }
        self.apply_for_entries(&mut applications);
        self.apply_for_places(&mut applications);
        self.apply_for_further_names(&mut applications);
        let names = self.allocate_by_module(&applications);
        self.report_ungranted_type_names(&applications, &names);

        for (&applicant, request) in &applications.requests {
            let name = &names[&applicant];
            match applicant {
                Applicant::Type(id) => self.draft.program.types[id.0].name.clone_from(name),
                Applicant::Entry(index) => self.add_entry_alias(index, name, request),
                Applicant::Place(id) => self.add_place_alias(id, name, request, &Role::Alias),
                Applicant::Also(id, _) => {
                    self.add_place_alias(id, name, request, &Role::Also(name.clone()))
                }
            }
        }
        for group in std::mem::take(&mut self.groups) {
            self.lock_group(&group, &applications.requests[&Applicant::Type(group.places[0])]);
            self.groups.push(group);
        }
        self.spell_fields_with_aliases(&names);

        let program = &mut self.draft.program;
        program.root_names = vec![None; self.outline.model.roots.len()];
        for (entry, applicant) in self.draft.entries.iter().zip(&applications.entries) {
            program.definition_names.push((entry.node, names[applicant].clone()));
            if let Some(root) = entry.root {
                program.root_names[root] = Some(names[applicant].clone());
            }
        }
    }

    /// An entry needs an alias unless its type wants the same name.
    fn apply_for_entries(&self, applications: &mut Applications) {
        for (index, entry) in self.draft.entries.iter().enumerate() {
            let mut request = self.request_for_entry(index);
            let place = &self.keys.entries[index];
            request.locked = self.old_lock.get(place, &Role::Type).map(str::to_owned);
            if let Some(id) = entry.ty.solid().map(|id| self.kept[id.0])
                && let Some(of_type) = applications.requests.get_mut(&Applicant::Type(id))
                && self.module_of(Applicant::Type(id)) == self.module_of(Applicant::Entry(index))
                && of_type.favourite() == request.favourite()
                && (request.locked.is_none()
                    || self.keys.types[id.0] == *place
                    || request.locked == of_type.locked)
            {
                of_type.claim = of_type.claim.min(request.claim);
                of_type.chosen = of_type.chosen.take().or(request.chosen);
                applications.entries.push(Applicant::Type(id));
                continue;
            }
            if request.chosen.is_some() {
                request.locked = None;
            }
            applications.requests.insert(Applicant::Entry(index), request);
            applications.entries.push(Applicant::Entry(index));
        }
    }

    /// A place keeps the alias that it has in the lock. One that is new to the lock asks for an alias
    /// if a field would be spelled with it.
    fn apply_for_places(&self, applications: &mut Applications) {
        let in_fields = HashSet::<TypeId>::from_iter(
            self.fields_that_may_use_aliases().map(|(_, _, place)| place),
        );
        for group in &self.groups {
            let of_group = Applicant::Type(group.places[0]);
            for &place in &group.places {
                let key = &self.keys.types[place.0];
                let locked = self.old_lock.get(key, &Role::Alias).map(str::to_owned);
                let of_type = &mut applications.requests[&of_group];
                if locked.is_some()
                    && of_type.locked.is_none()
                    && group.weight == 1
                    && place == group.places[0]
                {
                    // The place no longer shares its type, which takes the name of the alias.
                    of_type.locked = locked;
                    continue;
                }
                let is_new =
                    self.old_lock.type_at(key, self.wishes.types[place.0].described_as()).is_none()
                        || group.locked.is_none();
                if locked.is_none()
                    && !(is_new && in_fields.contains(&place) && self.deserves_aliases(group))
                {
                    continue;
                }
                let request = Request { locked, chosen: None, ..self.request_for_place(place) };
                if request.locked.is_none() && request.favourite() == of_type.favourite() {
                    of_type.claim = of_type.claim.min(request.claim);
                } else {
                    applications.requests.insert(Applicant::Place(place), request);
                }
            }
        }
    }

    fn apply_for_further_names(&self, applications: &mut Applications) {
        for &place in self.groups.iter().flat_map(|group| &group.places) {
            for (index, name) in
                self.old_lock.further_names(&self.keys.types[place.0]).into_iter().enumerate()
            {
                let request =
                    Request { locked: Some(name), chosen: None, ..self.request_for_place(place) };
                applications.requests.insert(Applicant::Also(place, index), request);
            }
        }
    }

    /// `Uuid` and `StringOrNumber` tell the reader of a field what an alias would hide.
    fn deserves_aliases(&self, group: &Group) -> bool {
        let first = group.places[0];
        let is_union = matches!(self.draft.program[first].shape, Shape::Union(_));
        let description = self.wishes.types[first.0].description.as_ref();
        self.is_named_for_all(group)
            && !description.is_some_and(|description| description.is_format || is_union)
    }

    /// Each struct that stands for one place, with the index of a field and the place of its type.
    fn fields_that_may_use_aliases(&self) -> impl Iterator<Item = (TypeId, usize, TypeId)> {
        let holders = self.groups.iter().map(|group| group.places[0]);
        holders.filter(|&holder| !self.draft.program[holder].is_shared).flat_map(|holder| {
            let fields = match &self.draft.program[holder].shape {
                Shape::Record(record) => &record.fields[..],
                _ => &[],
            };
            fields
                .iter()
                .enumerate()
                .filter_map(move |(index, field)| Some((holder, index, field.ty.named()?)))
        })
    }

    fn allocate_by_module(&self, applications: &Applications) -> Names {
        let mut modules: BTreeMap<Option<DocumentId>, Vec<Applicant>> = BTreeMap::new();
        for &applicant in applications.requests.keys() {
            modules.entry(self.module_of(applicant)).or_default().push(applicant);
        }
        let mut builders = self.locked_builders();
        let mut names = Names::new();
        for (module, applicants) in modules {
            let requests = Vec::from_iter(
                applicants.iter().map(|applicant| applications.requests[applicant].clone()),
            );
            let mut taken = builders.remove(&module).unwrap_or_default();
            for chosen in requests.iter().filter_map(|request| request.chosen.as_ref()) {
                taken.remove(chosen);
            }
            taken.extend(RESERVED_TYPES.map(String::from));
            names.extend(applicants.into_iter().zip(allocate(&requests, taken)));
        }
        names
    }

    fn report_ungranted_type_names(&mut self, applications: &Applications, names: &Names) {
        let model = self.outline.model;
        let mut granted = HashSet::new();
        for (&applicant, request) in &applications.requests {
            if request.chosen.as_ref() == Some(&names[&applicant]) {
                granted.insert((model[self.node_of(applicant)].document, &names[&applicant]));
            }
        }
        for ((document, _), chosen) in &self.outline.choices.type_names {
            if !granted.contains(&(*document, &chosen.name)) {
                let problem = Problem::new(
                    chosen.place.clone(),
                    format!("no type could be named {}", chosen.name),
                );
                self.draft.problems.push(problem.with_remedy(
                    "point at a subschema that has a type of its own; a reference has the type of its target",
                ));
            }
        }
    }

    fn add_entry_alias(&mut self, index: usize, name: &str, request: &Request<Claim>) {
        let entry = &self.draft.entries[index];
        let alias = Alias {
            name: name.to_owned(),
            node: entry.node,
            target: entry.ty.clone(),
            is_inline: false,
        };
        self.draft.program.aliases.push(alias);
        if request.chosen.as_deref() != Some(name) {
            self.new_lock.insert(&self.keys.entries[index], &Role::Type, name);
        }
    }

    fn add_place_alias(
        &mut self,
        place: TypeId,
        name: &str,
        request: &Request<Claim>,
        role: &Role,
    ) {
        if request.locked.is_none() && !self.says_more(place, name) {
            return;
        }
        let node = self.draft.program[place].origin.node;
        self.draft.program.aliases.push(Alias {
            name: name.to_owned(),
            node,
            target: Ty::Named(place),
            is_inline: true,
        });
        self.new_lock.insert(&self.keys.types[place.0], role, name);
    }

    /// An alias such as `DoorState` says no more than `State` does in a `Door`.
    fn says_more(&self, place: TypeId, alias: &str) -> bool {
        !alias.ends_with(&self.draft.program[self.kept[place.0]].name)
    }

    fn spell_fields_with_aliases(&mut self, names: &Names) {
        let deserving = self.groups.iter().filter(|group| self.deserves_aliases(group));
        let deserving = HashSet::<TypeId>::from_iter(deserving.map(|group| group.places[0]));
        for (holder, index, place) in Vec::from_iter(self.fields_that_may_use_aliases()) {
            let document = self.draft.program.document_of(place, self.outline.model);
            if let Some(alias) = names.get(&Applicant::Place(place))
                && deserving.contains(&self.kept[place.0])
                && self.says_more(place, alias)
                && let Shape::Record(record) = &mut self.draft.program.types[holder.0].shape
            {
                record.fields[index].alias = Some(FieldAlias { document, name: alias.clone() });
            }
        }
    }

    /// A chosen name has no line: the settings keep it.
    fn lock_group(&mut self, group: &Group, request: &Request<Claim>) {
        let first = group.places[0];
        let name = &self.draft.program[first].name;
        for &place in &group.places {
            let role = match self.wishes.types[place.0].description_in(name) {
                Some(description) if self.draft.program[first].is_inline => {
                    Role::Described(description.to_owned())
                }
                _ if place != first => Role::Shared,
                _ if request.chosen.as_ref() == Some(name) => continue,
                _ => Role::Type,
            };
            self.new_lock.insert(&self.keys.types[place.0], &role, name);
        }
    }

    fn node_of(&self, applicant: Applicant) -> NodeId {
        match applicant {
            Applicant::Type(id) | Applicant::Place(id) | Applicant::Also(id, _) => {
                self.draft.program[id].origin.node
            }
            Applicant::Entry(index) => self.draft.entries[index].node,
        }
    }

    fn module_of(&self, applicant: Applicant) -> Option<DocumentId> {
        self.outline.choices.module_of(self.outline.model, self.node_of(applicant))
    }
}

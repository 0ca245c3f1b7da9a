//! The names of fields, constants and variants.

use std::collections::{HashMap, HashSet};

use typetight_schema::Problem;

use super::Naming;
use crate::choices::{Address, Chosen};
use crate::identifiers::allocate;
use crate::ir::{SLIPS, Shape};

impl Naming<'_, '_> {
    pub(super) fn name_members(&mut self) {
        let mut denied = HashSet::new();
        for group in &self.groups {
            let id = group.places[0];
            let members = &self.wishes.types[id.0].members;
            let definition = &self.draft.program[id];
            let listed_at = self.listed_at(group);
            let mut requests = Vec::from_iter(members.iter().map(|member| member.request.clone()));
            for (request, role) in
                requests.iter_mut().zip(self.keys.members(&listed_at, definition))
            {
                request.locked = self.old_lock.get(&listed_at, &role).map(str::to_owned);
            }
            let names = allocate(&requests, reserved_names(&definition.shape));

            let place = self.keys.types[id.0].clone();
            let roles = self.keys.members(&place, definition);
            let is_listed = self.wishes.types[id.0].description_in(&definition.name).is_none();
            for ((member, name), role) in members.iter().zip(&names).zip(roles) {
                if member.request.chosen.as_ref() == Some(name) {
                    continue;
                }
                denied.extend(&member.chosen_at);
                if is_listed {
                    self.new_lock.insert(&place, &role, name);
                }
            }
            for (slot, name) in
                self.draft.program.types[id.0].shape.member_names().into_iter().zip(names)
            {
                *slot = name;
            }
        }
        self.report_ungranted_member_names(&denied);
    }

    fn report_ungranted_member_names(&mut self, denied: &HashSet<&Address>) {
        let model = self.outline.model;
        let choices = self.outline.choices;
        let members = self.wishes.types.iter().flat_map(|wishes| &wishes.members);
        let mut matched =
            HashSet::<Address>::from_iter(members.flat_map(|member| member.chosen_at.clone()));
        // What is folded into another variant or into a constant has nothing left to name.
        let mut folded = HashSet::new();
        if !choices.variant_names.is_empty() {
            for &node in &self.draft.folded {
                folded.insert((model[node].document, model[node].pointer.clone()));
                for atom in model.atoms(node) {
                    let pointer = model.atom_pointer(atom);
                    let count = model[atom].values().map_or(0, <[_]>::len);
                    let values = (0..count).map(|index| format!("{pointer}/{index}"));
                    folded.extend(
                        values
                            .chain((count > 0).then(|| pointer.clone()))
                            .map(|pointer| (model[node].document, pointer)),
                    );
                }
            }
        }
        let problems = &mut self.draft.problems;
        let mut report = |names: &HashMap<Address, Chosen>,
                          matched: &HashSet<Address>,
                          noun: &str,
                          target: &str| {
            for (address, chosen) in names {
                if denied.contains(address) || !matched.contains(address) {
                    let problem = Problem::new(
                        chosen.place.clone(),
                        format!("no {noun} could be named {}", chosen.name),
                    );
                    problems.push(problem.with_remedy(format!(
                        "point at {target}, with a name that no other {noun} has"
                    )));
                }
            }
        };
        report(&choices.field_names, &matched, "field", "a subschema under \"properties\"");
        matched.extend(folded);
        report(
            &choices.variant_names,
            &matched,
            "variant",
            "a value of an \"enum\" or a branch of a union",
        );
    }
}

/// The names that the generator gives members of its own.
fn reserved_names(shape: &Shape) -> HashSet<String> {
    match shape {
        Shape::Listed(_) => ["ALL", "VALUES"].map(String::from).into(),
        Shape::Record(record) if record.is_resource => [SLIPS.to_owned()].into(),
        _ => HashSet::new(),
    }
}

//! Schemas that list their values: `enum`, `const`, and unions of those.

use std::collections::HashSet;

use serde_json::Value;
use typetight_runtime::__private::{AsJson, Types, equal};
use typetight_schema::model::{Atom, Keyword, Model, canonical};

use super::{Goal, Lowerer, Task};
use crate::identifiers::{self, Case, Rank, Request, value_words};
use crate::ir::{Listed, Shape, Ty};

/// A value, and the keyword and position at which it is listed.
pub type Listing<'m> = (&'m Value, Atom, usize);

pub fn listed_values(lowerer: &mut Lowerer<'_>, task: &Task) -> Option<Ty> {
    let model = lowerer.model;
    let (source, mut listings) = listings(model, &task.atoms, &mut 0)?;
    // Every keyword is decided here, value by value, so none is left to check.
    let is_implied = |atom: &&Atom| {
        **atom == source && !matches!(model[source], Keyword::OneOf(_) | Keyword::AnyOf(_))
    };
    let others: Vec<Atom> = task.atoms.iter().filter(|atom| !is_implied(atom)).copied().collect();
    let mut seen = HashSet::new();
    let mut undecided = Vec::new();
    listings.retain(|(value, ..)| {
        let mut verdicts = others.iter().map(|&atom| {
            model.atom_accepts(atom, value).unwrap_or_else(|| {
                undecided.push(atom);
                true
            })
        });
        task.types.overlaps(Types::of(value.as_json()))
            && seen.insert(canonical(value))
            && verdicts.all(|accepted| accepted)
    });
    if !undecided.is_empty() {
        return None;
    }
    let values: Vec<&Value> = listings.iter().map(|listing| listing.0).collect();
    Some(match values[..] {
        [] => Ty::Never,
        [Value::Bool(_), Value::Bool(_)] => Ty::Bool,
        _ if task.types.contains(Types::NULL) => lowerer
            .lower(
                Goal { types: task.types.without(Types::NULL), ..task.goal.clone() },
                &task.origin,
            )
            .nullable(),
        _ => {
            let variants = lowerer.variants(task, source, &listings);
            lowerer.define(Task { atoms: Vec::new(), ..task.clone() }, Shape::Listed(variants))
        }
    })
}

impl Lowerer<'_> {
    fn variants(&self, task: &Task, source: Atom, listings: &[Listing<'_>]) -> Vec<Listed> {
        let model = self.model;
        let address = |&(_, atom, index): &Listing<'_>| match model[atom] {
            Keyword::Enum(_) => {
                (model[atom.node].document, format!("{}/{index}", model.atom_pointer(atom)))
            }
            _ => (model[atom.node].document, model.atom_pointer(atom)),
        };
        let request = |listing: &Listing<'_>| {
            let (document, pointer) = address(listing);
            let (naming, text) = (&self.recipe.naming, value_words(listing.0));
            let words = (naming.words)(&text);
            let chosen = self.choices.variant_name(document, &pointer);
            let mut request = Request::for_text(&words, Case::Pascal, chosen);
            if request.rank != Rank::Chosen {
                if naming.tells_by_case {
                    request.tell_by_case(&text, &words, Case::Pascal);
                }
                let mut stated = naming.value_names.iter();
                let stated =
                    stated.find_map(|name| name(&self.namer, source, listing.1, listing.2));
                let inherited =
                    || self.recipe.value_names.iter().find_map(|name| name(self, task, listing.0));
                request.candidates.splice(..0, stated.or_else(inherited));
            }
            Request { identity: canonical(listing.0), ..request }
        };
        let names = identifiers::assign(
            &listings.iter().map(request).collect::<Vec<_>>(),
            Case::Pascal,
            &["ALL", "VALUES"],
        );
        let default =
            task.goal.nodes.iter().find_map(|&node| model[node].annotations.default.as_ref());
        let variant = |(listing, name): (&Listing<'_>, String)| {
            let &(value, atom, _) = listing;
            let (document, pointer) = address(listing);
            self.choices.grant(document, &pointer, &name);
            let is_own_branch =
                atom != source && model[atom].values().is_some_and(|values| values.len() == 1);
            Listed {
                name,
                // A whole number is written as an integer, so that `2` never comes back as `2.0`.
                value: serde_json::from_str(&canonical(value)).unwrap_or_else(|_| value.clone()),
                description: model[atom.node]
                    .annotations
                    .text()
                    .filter(|_| is_own_branch)
                    .map(str::to_owned),
                is_default: listings.len() == 1
                    || default.is_some_and(|default| equal(default.as_json(), value.as_json())),
            }
        };
        listings.iter().zip(names).map(variant).collect()
    }
}

/// A keyword that accepts only listed values, and those. `visits` bounds the search of unions.
pub fn listings<'m>(
    model: &'m Model,
    atoms: &[Atom],
    visits: &mut usize,
) -> Option<(Atom, Vec<Listing<'m>>)> {
    const MAX_VISITS: usize = 5_000;
    *visits += 1;
    let direct = atoms.iter().find_map(|&atom| match &model[atom] {
        Keyword::False | Keyword::Type(Types::NULL) => Some((atom, vec![(&Value::Null, atom, 0)])),
        keyword => Some((
            atom,
            keyword
                .values()?
                .iter()
                .enumerate()
                .map(|(index, value)| (value, atom, index))
                .collect(),
        )),
    });
    direct.or_else(|| {
        atoms.iter().find_map(|&atom| {
            let branches = model[atom].branches().filter(|_| *visits < MAX_VISITS)?;
            let lists = branches
                .iter()
                .map(|&branch| Some(listings(model, &model.flatten(&[branch]), visits)?.1));
            Some((atom, lists.collect::<Option<Vec<_>>>()?.concat()))
        })
    })
}

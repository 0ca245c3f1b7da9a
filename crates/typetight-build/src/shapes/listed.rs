//! Schemas that list their values: `enum`, `const`, and unions of those.

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use typetight_runtime::__private::{AsJson, Types, equal};
use typetight_schema::model::{Atom, Keyword, Model, NodeId, canonical};

use super::Shaper;
use super::goals::Task;
use super::sketches::Sketch;
use crate::ir::{Listed, Mention, Ty};

/// The most unions that one search for listed values goes into.
const MAX_VISITS: usize = 5_000;

/// A value, and where it is listed.
#[derive(Clone, Copy)]
struct Listing<'m> {
    value: &'m Value,
    mention: Mention,
}

impl<'m> Shaper<'m> {
    /// Every keyword is decided here, value by value, so none is left to check.
    pub(super) fn sketch_listed(&mut self, task: &Task) -> Option<Sketch> {
        let model = self.model;
        let goal = &task.goal;
        let mut seen = HashSet::new();
        let mut accepted = Vec::new();
        for listing in listings(model, &task.atoms, &mut 0)? {
            self.folded.insert(listing.mention.keyword.node);
            if goal.types.overlaps(Types::of(listing.value.as_json()))
                && seen.insert(canonical(listing.value))
                && is_accepted(model, &task.atoms, listing)?
            {
                accepted.push(listing);
            }
        }
        Some(match Vec::from_iter(accepted.iter().map(|listing| listing.value))[..] {
            [] => Sketch::Builtin(Ty::Never),
            [Value::Bool(_), Value::Bool(_)] => Sketch::Builtin(Ty::Bool),
            _ if goal.types.contains(Types::NULL) => {
                Sketch::Optional(goal.with_types(goal.solid()))
            }
            _ => Sketch::Listed(self.listed_variants(task, &accepted)),
        })
    }

    fn listed_variants(&self, task: &Task, accepted: &[Listing<'_>]) -> Vec<Listed> {
        let model = self.model;
        let default =
            task.goal.nodes.iter().find_map(|&node| model[node].annotations.default.as_ref());
        // An `enum` may pick among values that another keyword has titles for.
        let mut elsewhere: HashMap<String, Vec<Mention>> = HashMap::new();
        for &atom in task.atoms.iter().filter(|&&atom| atom != accepted[0].mention.source) {
            for Listing { value, mention } in listings(model, &[atom], &mut 0).unwrap_or_default() {
                elsewhere.entry(canonical(value)).or_default().push(mention);
            }
        }
        let mut variants = Vec::new();
        for &Listing { value, mention } in accepted {
            let Mention { source, keyword, .. } = mention;
            let spelling = canonical(value);
            let has_branch = keyword != source
                && model[keyword].values().is_some_and(|values| values.len() == 1);
            let annotations = &model[keyword.node].annotations;
            let listed = annotations.value_descriptions.get(mention.index).map(String::as_str);
            let description = listed.or(annotations.text().filter(|_| has_branch));
            variants.push(Listed {
                name: String::new(),
                // A whole number is written as an integer, so that `2` never comes back as `2.0`.
                value: serde_json::from_str(&spelling).unwrap_or_else(|_| value.clone()),
                mentions: [vec![mention], elsewhere.remove(&spelling).unwrap_or_default()].concat(),
                description: description.filter(|text| !text.is_empty()).map(str::to_owned),
                deprecation: annotations.deprecation.clone().filter(|_| has_branch),
                is_default: accepted.len() == 1
                    || default.is_some_and(|default| equal(default.as_json(), value.as_json())),
            });
        }
        variants
    }
}

/// `None` where a limit of the evaluator leaves it open.
fn is_accepted(model: &Model, atoms: &[Atom], listing: Listing<'_>) -> Option<bool> {
    for &atom in atoms.iter().filter(|&&atom| atom != listing.mention.keyword) {
        if !model.atom_accepts(atom, listing.value)? {
            return Some(false);
        }
    }
    Some(true)
}

/// Values among which all that the nodes accept must be.
pub(super) fn listed_by<'m>(model: &'m Model, nodes: &[NodeId]) -> Option<Vec<&'m Value>> {
    let listings = listings(model, &model.flatten(nodes), &mut 0)?;
    Some(listings.into_iter().map(|listing| listing.value).collect())
}

/// The same, without the values that one of the nodes surely refuses.
pub(super) fn allowed_by<'m>(model: &'m Model, nodes: &[NodeId]) -> Option<Vec<&'m Value>> {
    let mut values = listed_by(model, nodes)?;
    values.retain(|value| nodes.iter().all(|&node| model.accepts(node, value) != Some(false)));
    Some(values)
}

/// The values of the first keyword that accepts only listed ones.
fn listings<'m>(model: &'m Model, atoms: &[Atom], visits: &mut usize) -> Option<Vec<Listing<'m>>> {
    *visits += 1;
    for &keyword in atoms {
        let values = match &model[keyword] {
            Keyword::False | Keyword::Type(Types::NULL) => Some(&[Value::Null][..]),
            other => other.values(),
        };
        if let Some(values) = values {
            let mention = |index| Mention { source: keyword, keyword, index };
            let listing = |(index, value)| Listing { value, mention: mention(index) };
            return Some(values.iter().enumerate().map(listing).collect());
        }
    }
    atoms.iter().find_map(|&union| listings_of_union(model, union, visits))
}

fn listings_of_union<'m>(
    model: &'m Model,
    union: Atom,
    visits: &mut usize,
) -> Option<Vec<Listing<'m>>> {
    if *visits >= MAX_VISITS {
        return None;
    }
    let mut all = Vec::new();
    for &branch in model[union].branches()? {
        all.extend(listings(model, &model.flatten(&[branch]), visits)?);
    }
    for listing in &mut all {
        listing.mention.source = union;
    }
    Some(all)
}

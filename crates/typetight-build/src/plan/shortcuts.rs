//! What spares a union attempts at its variants, and the evaluator its "exactly one".
//!
//! None of it changes a verdict or a choice.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Absent, Atom, Keyword, Model, NodeId, Prover};

use crate::ir::{Form, Overlaps, Program, Selector, Shape, Shortcuts, TypeDef, Union, Variant};

/// The keywords that the proofs for one union may look at.
const BUDGET: usize = 30_000;

/// A selector's masks have a bit for each variant.
const MAX_VARIANTS: usize = 64;

/// The most keys that are tried as the selector, or as deciding for one variant.
const MAX_KEYS: usize = 6;

pub(super) fn find(program: &mut Program, model: &Model) {
    // Merging can copy one union many times, so the number of unions that are examined is capped.
    let mut shares = 200 + model.nodes.len() / 10;
    for definition in &mut program.types {
        let Shape::Union(union) = &definition.shape else { continue };
        if let Some(condition) = definition.side_condition(model) {
            let has_two_objects = union.candidates(Types::OBJECT).len() == 2;
            let selector = has_two_objects.then(|| side_selector(model, condition)).flatten();
            definition.shortcuts = Shortcuts { selector, is_exclusive: true, overlaps: None };
            continue;
        }
        let Some(source) = union.source.filter(|_| shares > 0 && !union.is_dispatched()) else {
            continue;
        };
        shares -= 1;
        let mut finder = Finder {
            model,
            prover: Prover::new(model, BUDGET),
            key_prover: Prover::new(model, BUDGET),
            source,
            types: definition.types,
            context: context(model, definition),
        };
        let is_one_of = matches!(model[source], Keyword::OneOf(_));
        let selector = finder.selector(union);
        let is_checked = is_one_of
            && definition.checks == [source.into()]
            && !union.variants.iter().any(|variant| matches!(variant.form, Form::Selected(..)));
        let overlaps = is_checked
            .then(|| union.variants.iter().map(|variant| finder.overlaps(variant)).collect());
        definition.shortcuts = Shortcuts { selector, is_exclusive: is_checked, overlaps };
    }
}

/// The keywords around a union that each of its variants enforces.
fn context(model: &Model, definition: &TypeDef) -> Vec<Atom> {
    let mut atoms = model.flatten(&definition.nodes);
    atoms.retain(|&atom| {
        matches!(model[atom], Keyword::Required(_) | Keyword::MinItems(_) | Keyword::MaxItems(_))
    });
    atoms
}

/// A property whose absence or value sends an object to the `else`, which is the second variant.
fn side_selector(model: &Model, condition: NodeId) -> Option<Selector> {
    const BOTH: u64 = 0b11;
    const ELSE: u64 = 0b10;
    let keys = model.flatten(&[condition]).into_iter().flat_map(|atom| match &model[atom] {
        Keyword::Properties(properties) => Vec::from_iter(properties.keys()),
        Keyword::Required(keys) => Vec::from_iter(keys),
        _ => Vec::new(),
    });
    keys.take(MAX_KEYS).find_map(|key| {
        let values = model.tag_values(&[condition], key);
        let values = values.filter(|all| !all.is_empty() && all.iter().copied().all(is_plain));
        let is_required = model.requires(&[condition], key);
        (is_required || values.is_some()).then(|| Selector {
            key: key.clone(),
            otherwise: if values.is_some() { ELSE } else { BOTH },
            arms: Vec::from_iter(
                values.map(|all| {
                    (BOTH, IndexSet::<_>::from_iter(all).into_iter().cloned().collect())
                }),
            ),
            if_absent: if is_required { ELSE } else { BOTH },
        })
    })
}

/// Whether a selector can name the value.
fn is_plain(value: &Value) -> bool {
    value.is_string() || value.is_boolean() || value.is_i64()
}

fn lists_values(model: &Model, node: NodeId) -> bool {
    model.flatten(&[node]).iter().any(|&atom| model[atom].values().is_some())
}

struct Finder<'m> {
    model: &'m Model,
    prover: Prover<'m>,
    /// With a budget of its own, so that the search for deciding keys starves no other proof.
    key_prover: Prover<'m>,
    source: Atom,
    types: Types,
    context: Vec<Atom>,
}

impl<'m> Finder<'m> {
    fn branches(&self) -> &'m [NodeId] {
        self.model[self.source].branches().unwrap_or_default()
    }

    /// A variant that came from an inner union has a branch of that one.
    fn branch(&self, variant: &Variant) -> Option<NodeId> {
        variant.branch.filter(|branch| self.branches().contains(branch))
    }

    /// The `properties` that a branch may apply to its own value.
    fn declarations(&self, branch: NodeId) -> impl Iterator<Item = &'m (String, NodeId)> + use<'m> {
        let model = self.model;
        model.closure(vec![branch], Keyword::in_place).into_iter().flat_map(|atom| {
            if let Keyword::Properties(all) = &model[atom] { all.as_slice() } else { &[] }
        })
    }

    fn overlaps(&mut self, variant: &Variant) -> Overlaps {
        let model = self.model;
        if let Form::Constant(value) = &variant.form {
            let branches = (model.atom_accepts(self.source, value) == Some(true)).then(Vec::new);
            return Overlaps { branches, ..Overlaps::default() };
        }
        let Some(own) = self.branch(variant) else { return Overlaps::default() };
        let atoms = [&self.context[..], &model.flatten(&[own])].concat();
        let required =
            model.closure(vec![own], Keyword::in_place).into_iter().chain(self.context.clone());
        let required = required.flat_map(|atom| model.required_keys(atom));
        let declared: HashSet<&str> = self
            .declarations(own)
            .map(|entry| &entry.0)
            .chain(required)
            .map(String::as_str)
            .collect();
        let mut branches = Vec::new();
        let mut absent = Absent { declared: &declared, picked: IndexSet::new() };
        for &other in self.branches().iter().filter(|&&other| other != own) {
            let types = self.types.and(model[own].types.possible).and(model[other].types.possible);
            let both = || [&atoms[..], &model.flatten(&[other])].concat();
            if types != Types::NONE && !self.prover.is_empty(&both(), types, Some(&mut absent)) {
                branches.push(other);
            }
        }
        let keys: Vec<String> = absent.picked.into_iter().map(str::to_owned).collect();
        let deciding_keys =
            if branches.is_empty() { Vec::new() } else { self.deciding_keys(own, &atoms) };
        // A long list would cost more to compile than it saves.
        match branches.len() + keys.len() <= 16 {
            true => Overlaps { deciding_keys, keys, branches: Some(branches) },
            false => Overlaps { deciding_keys, ..Overlaps::default() },
        }
    }

    /// Optional properties of a branch that no other branch takes with the same value, such as a
    /// tag that may be left out.
    fn deciding_keys(&mut self, own: NodeId, atoms: &[Atom]) -> Vec<String> {
        let model = self.model;
        let may_overlap = |other: &&NodeId| {
            **other != own && model[**other].types.possible.contains(Types::OBJECT)
        };
        let others = Vec::from_iter(self.branches().iter().filter(may_overlap));
        let mut properties = Vec::from_iter(self.declarations(own));
        properties.sort_by_cached_key(|entry| !lists_values(model, entry.1));
        let keys: IndexSet<&String> = properties.into_iter().map(|entry| &entry.0).collect();
        let is_deciding = |key: &&String| {
            others.iter().all(|&&other| {
                self.key_prover.rules_out(&[atoms, &model.flatten(&[other])].concat(), key)
            })
        };
        keys.into_iter().take(MAX_KEYS).filter(is_deciding).cloned().collect()
    }

    /// The property whose value leaves the fewest variants to try.
    fn selector(&mut self, union: &Union) -> Option<Selector> {
        let objects = union.candidates(Types::OBJECT);
        if union.tag.is_some() || !(2..=MAX_VARIANTS).contains(&objects.len()) {
            return None;
        }
        let branches: Vec<NodeId> = objects
            .iter()
            .map(|&index| self.branch(&union.variants[index]))
            .collect::<Option<_>>()?;
        let mut listings: IndexMap<&str, usize> = IndexMap::new();
        for (key, node) in branches.iter().flat_map(|&branch| self.declarations(branch)) {
            if lists_values(self.model, *node) {
                *listings.entry(key).or_default() += 1;
            }
        }
        listings.sort_by(|_, left, _, right| right.cmp(left));
        let selectors =
            listings.keys().take(MAX_KEYS).filter_map(|key| self.selector_on(key, &branches));
        let left = |selector: &Selector| {
            let total: u32 = selector.arms.iter().map(|(mask, _)| mask.count_ones()).sum();
            (total as usize * 16 / selector.arms.len(), selector.if_absent.count_ones())
        };
        selectors.filter(|selector| left(selector).0 < branches.len() * 16).min_by_key(left)
    }

    fn selector_on(&mut self, key: &str, branches: &[NodeId]) -> Option<Selector> {
        let model = self.model;
        let listings: Vec<Option<Vec<&Value>>> =
            branches.iter().map(|&branch| model.tag_values(&[branch], key)).collect();
        let mask = |has: &mut dyn FnMut(usize) -> bool| {
            (0..branches.len())
                .filter(|&index| has(index))
                .fold(0u64, |mask, index| mask | 1 << index)
        };
        let declared = branches
            .iter()
            .flat_map(|&branch| self.declarations(branch))
            .filter(|entry| entry.0 == key);
        let declared = declared
            .flat_map(|entry| model.flatten(&[entry.1]))
            .flat_map(|atom| model[atom].values().unwrap_or_default());
        let listed = listings.iter().flatten().flatten().copied();
        let values: IndexSet<&Value> =
            listed.chain(declared).filter(|value| is_plain(value)).collect();

        let atoms: HashMap<NodeId, Vec<Atom>> =
            branches.iter().map(|&branch| (branch, model.flatten(&[branch]))).collect();
        let mut arms: IndexMap<u64, Vec<Value>> = IndexMap::new();
        for value in values {
            let possible =
                mask(&mut |index| self.prover.may_have(&atoms[&branches[index]], key, value));
            arms.entry(possible).or_default().push(value.clone());
        }
        let is_demanded = self.context.iter().any(|&atom| model.lists_as_required(atom, key));
        let requiring = mask(&mut |index| is_demanded || model.requires(&[branches[index]], key));
        (!arms.is_empty()).then(|| Selector {
            key: key.to_owned(),
            arms: arms.into_iter().collect(),
            otherwise: mask(&mut |index| {
                listings[index]
                    .as_ref()
                    .is_none_or(|values| !values.iter().all(|value| is_plain(value)))
            }),
            if_absent: mask(&mut |_| true) & !requiring,
        })
    }
}

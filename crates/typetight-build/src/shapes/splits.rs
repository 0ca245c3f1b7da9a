//! Which property of an object decides its conditions, and whether that makes it a union.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;
use typetight_schema::model::{Atom, Keyword, Model, NodeId, alternatives};

use super::deduction::{Deduction, Supposed, is_conditional};
use super::listed::listed_by;

/// Each variant repeats the common fields, so a tag with more values than this leaves a struct.
const MAX_VALUES: usize = 1_000;

/// The objects of one subschema, split by the value of a required property.
pub struct Split {
    pub key: String,
    /// Every value that the schema lists or tests.
    pub known: Vec<Value>,
    /// The values by the subschemas that then apply. `None` is any other value.
    pub groups: IndexMap<Vec<NodeId>, Vec<Option<Value>>>,
    /// The conditions that every case decides.
    pub settled: Vec<Atom>,
}

impl Split {
    /// The one that decides the most.
    pub fn best(model: &Model, node: NodeId) -> Option<Self> {
        let atoms = model.flatten(&[node]);
        let conditions =
            Vec::from_iter(atoms.iter().copied().filter(|&atom| is_conditional(model, atom)));
        // A union on its own is an enum of its branches.
        if conditions.is_empty() || is_one_union(model, &conditions) {
            return None;
        }
        let tested = tested_properties(model, &conditions);
        let base = Deduction::new(model, &atoms, None);
        let mut splits = Vec::new();
        for key in BTreeSet::from_iter(
            tested.iter().map(|&(key, _)| key).filter(|key| base.is_required(key)),
        ) {
            let tests = Vec::from_iter(
                tested.iter().filter(|(other, _)| *other == key).map(|&(_, test)| test),
            );
            if let Some(split) = Self::by(model, &atoms, key, &tests) {
                splits.push((split, tests.len()));
            }
        }
        let best = splits
            .into_iter()
            .min_by_key(|(split, tests)| Reverse((split.settled.len(), split.known.len(), *tests)));
        best.map(|(split, _)| split)
    }

    /// `tests` are what the conditions demand of the property.
    fn by(model: &Model, atoms: &[Atom], key: &str, tests: &[NodeId]) -> Option<Self> {
        let mut base = Deduction::new(model, atoms, None);
        let declared = base.values(key);
        let is_open = declared.is_none();
        let known =
            declared.unwrap_or_else(|| mentioned_values(model, base.declarations(key), tests));
        let known = Vec::from_iter(IndexSet::<&Value>::from_iter(known).into_iter().cloned());
        if known.len() > MAX_VALUES
            || !known.iter().all(|value| value.is_string() || value.is_i64())
        {
            return None;
        }

        let mut split =
            Self { key: key.into(), known, groups: IndexMap::new(), settled: atoms.to_vec() };
        let mut other_tags = BTreeSet::new();
        for value in split.known.iter().map(Some).chain(is_open.then_some(None)) {
            let supposed = value.map_or(Supposed::IsNoneOf(&split.known), Supposed::Is);
            let mut deduction = Deduction::new(model, atoms, Some((key, supposed)));
            let deduced = deduction.run(&|_| true);
            if deduced.is_impossible {
                continue;
            }
            split.settled.retain(|atom| deduced.settled.contains(atom));
            for (other, _) in model.declared(&model.flatten(&deduced.consequences)) {
                if other != key
                    && deduction.is_required(other)
                    && let Some([only]) = deduction.values(other).as_deref()
                {
                    other_tags.insert((other, only.to_string()));
                }
            }
            split.groups.entry(deduced.consequences).or_default().push(value.cloned());
        }
        if split.groups.len() <= 1
            || split.settled.is_empty()
            || is_one_union(model, &split.settled)
        {
            return None;
        }
        let other_keys = BTreeSet::from_iter(other_tags.iter().map(|(key, _)| key));
        let is_union = other_tags.len() > other_keys.len()
            || split.settled.iter().any(|&atom| model[atom].branches().is_some())
            || split.differs_in_structure(model, atoms);
        is_union.then_some(split)
    }

    /// Whether the cases deserve a variant each. A rule or two on common fields leave a struct.
    fn differs_in_structure(&self, model: &Model, around: &[Atom]) -> bool {
        let mut values = 0;
        let mut demanding_values = 0;
        let mut demanding_groups = 0;
        for (consequences, group) in &self.groups {
            let atoms = model.flatten(consequences);
            let mut declared = model.declared(&atoms).into_iter();
            if declared
                .any(|(key, node)| key != self.key && adds_structure(model, around, key, node))
            {
                return true;
            }
            values += group.len();
            if atoms.iter().any(|&atom| matches!(model[atom], Keyword::Required(_))) {
                demanding_values += group.len();
                demanding_groups += 1;
            }
        }
        demanding_groups > 1 && demanding_values * 2 > values
    }
}

fn is_one_union(model: &Model, atoms: &[Atom]) -> bool {
    matches!(*atoms, [only] if model[only].branches().is_some())
}

/// The values of an open tag: those that a branch of its declaration lists, and those that are tested.
fn mentioned_values<'m>(
    model: &'m Model,
    declarations: Vec<NodeId>,
    tests: &[NodeId],
) -> Vec<&'m Value> {
    let listed = model
        .closure(declarations, alternatives)
        .into_iter()
        .filter_map(|atom| model[atom].values());
    let tested = tests.iter().filter_map(|&test| listed_by(model, &[test]));
    listed.flatten().chain(tested.flatten()).collect()
}

/// Whether `node` gives a property a type or members that the keywords `around` it do not.
fn adds_structure(model: &Model, around: &[Atom], key: &str, node: NodeId) -> bool {
    // The keys that the subschemas declare, with `None` for the items of a list.
    let members_of = |nodes: Vec<NodeId>| {
        let atoms = model.closure(nodes, Keyword::in_place);
        let has_items = atoms.iter().any(|&atom| matches!(model[atom], Keyword::Items(_)));
        let keys = model.declared(&atoms).into_iter().map(|(key, _)| Some(key));
        BTreeSet::from_iter(keys.chain(has_items.then_some(None)))
    };
    let declared =
        Vec::from_iter(around.iter().flat_map(|&atom| model.property_schemas(atom, key)));
    let is_typed = declared.iter().any(|&declaration| !model.accepts_anything(declaration));
    model.is_selective(node)
        && (!is_typed || !members_of(vec![node]).is_subset(&members_of(declared)))
}

/// Each property that the conditions and the branches look at, with what they demand of it.
fn tested_properties<'m>(model: &'m Model, conditions: &[Atom]) -> Vec<(&'m str, NodeId)> {
    let nested = model.conditional_closure(conditions);
    let tested = conditions.iter().chain(&nested).flat_map(|&atom| match &model[atom] {
        Keyword::If { condition, .. } => vec![*condition],
        keyword => keyword.branches().unwrap_or_default().to_vec(),
    });
    model.declared(&model.closure(tested.collect(), Keyword::in_place))
}

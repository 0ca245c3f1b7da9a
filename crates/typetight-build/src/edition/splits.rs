//! An object whose conditions follow from one property is one enum, with a flat struct for each
//! value of that.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, Model, NodeId, WorkingCopy, alternatives};

use super::cases::differ_in_structure;
use super::deduction::{Deduction, Supposed, is_conditional, listed_by};
use crate::identifiers::Case;
use crate::ir::{Shape, Ty, Union};
use crate::lower::{Additions, Cases, Goal, Lowerer, Task, name_variants};
use crate::names::whole_words;

/// Each variant repeats the common fields, so a tag with more values than this leaves a struct.
const MAX_VALUES: usize = 128;
/// More values than this with the same consequences share one variant.
const MAX_REPEATS: usize = 12;

pub(super) fn add(model: &mut WorkingCopy, nodes: &[NodeId], additions: &mut Additions) {
    for &node in nodes {
        let may_have_conditions = (model.atoms(node))
            .any(|atom| is_conditional(model, atom) || model[atom].conjuncts().is_some());
        if may_have_conditions
            && model[node].types.possible.contains(Types::OBJECT)
            && model.essence(node) == node
            && let Some(split) = Split::best(model, node)
        {
            additions.cases.insert(node, split.add_to(model, node));
        }
    }
}

struct Split {
    key: String,
    /// Every value that the schema lists or tests.
    known: Vec<Value>,
    /// The values by the subschemas that then apply. `None` is any other value.
    groups: IndexMap<Vec<NodeId>, Vec<Option<Value>>>,
    /// The conditions that every case decides.
    settled: Vec<Atom>,
}

impl Split {
    fn best(model: &Model, node: NodeId) -> Option<Self> {
        let atoms = model.flatten(&[node]);
        let conditions =
            Vec::from_iter(atoms.iter().copied().filter(|&own| is_conditional(model, own)));
        // A union on its own is an enum of its branches.
        if conditions.len() < 2 && conditions.iter().all(|&own| model[own].branches().is_some()) {
            return None;
        }
        let tests = tests(model, &conditions);
        let base = Deduction::new(model, &atoms, None);
        let keys = BTreeSet::from_iter(
            tests.iter().map(|test| test.0).filter(|key| base.is_required(key)),
        );
        let splits = keys.into_iter().filter_map(|key| {
            let own = Vec::from_iter(tests.iter().filter(|test| test.0 == key).map(|test| test.1));
            Some((Self::on(model, &atoms, key, &own)?, own.len()))
        });
        let best = splits
            .min_by_key(|(split, tests)| Reverse((split.settled.len(), split.known.len(), *tests)));
        best.map(|(split, _)| split)
    }

    fn on(model: &Model, atoms: &[Atom], key: &str, tests: &[NodeId]) -> Option<Self> {
        let declared = Deduction::new(model, atoms, None).values(key);
        let is_open = declared.is_none();
        // An open enum lists its known values in a branch.
        let declarations = Deduction::new(model, atoms, None).declarations(key);
        let known = model
            .closure(declarations, alternatives)
            .into_iter()
            .filter_map(|own| model[own].values());
        let tested = tests.iter().filter_map(|&test| listed_by(model, &[test])).flatten();
        let tested = || known.flatten().chain(tested).collect();
        let known: IndexSet<&Value> = declared.map_or_else(tested, IndexSet::from_iter);
        let known = Vec::from_iter(known.into_iter().cloned());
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
            for atom in model.flatten(&deduced.consequences) {
                let Keyword::Properties(properties) = &model[atom] else { continue };
                for other in properties.keys().filter(|&other| other != key) {
                    if let Some([only]) = deduction.values(other).as_deref()
                        && deduction.is_required(other)
                    {
                        other_tags.insert((other, only.to_string()));
                    }
                }
            }
            split.groups.entry(deduced.consequences).or_default().push(value.cloned());
        }
        let other_keys = BTreeSet::from_iter(other_tags.iter().map(|(key, _)| key));
        let sizes =
            Vec::from_iter(split.groups.iter().map(|(nodes, values)| (&nodes[..], values.len())));
        let is_union = other_tags.len() > other_keys.len()
            || split.settled.iter().any(|&atom| model[atom].branches().is_some())
            || differ_in_structure(model, atoms, key, &sizes);
        let is_only_a_union =
            matches!(split.settled[..], [only] if model[only].branches().is_some());
        (is_union && sizes.len() > 1 && !split.settled.is_empty() && !is_only_a_union)
            .then_some(split)
    }

    /// Each branch only demands its values. Lowering deduces the rest from that.
    fn add_to(self, model: &mut WorkingCopy, holder: NodeId) -> Cases {
        let pascal = |text: String| Case::Pascal.identifier(&whole_words(&text));
        let label = |value: &Value| {
            pascal(value.as_str().map_or_else(|| format!("{} {value}", self.key), str::to_owned))
        };
        let mut cases = Vec::new();
        for (consequences, values) in &self.groups {
            let listed = Vec::from_iter(values.iter().flatten().cloned());
            if listed.len() > MAX_REPEATS {
                let name = if consequences.is_empty() {
                    "Others".into()
                } else {
                    label(&listed[0]) + "Like"
                };
                cases.push((name, Some(listed)));
            } else {
                cases.extend(listed.into_iter().map(|value| (label(&value), Some(vec![value]))));
            }
            cases.extend(values.contains(&None).then(|| ("Other".into(), None)));
        }
        let position = |values: &[Value]| self.known.iter().position(|known| *known == values[0]);
        cases.sort_by_key(|(_, values)| values.as_deref().and_then(position).unwrap_or(usize::MAX));
        let branches = cases.into_iter().map(|(name, values)| {
            let purpose = format!(
                "case {}",
                values.as_ref().map_or("other".into(), |own| own[0].to_string())
            );
            let keyword = values.map_or_else(
                || {
                    let known = vec![Keyword::Enum(self.known.clone().into())];
                    Keyword::Not(model.imply(holder, "properties", "known", known))
                },
                |values| Keyword::Enum(values.into()),
            );
            let tag =
                model.imply(holder, "properties", &format!("tag of {purpose}"), vec![keyword]);
            let properties = Keyword::Properties(vec![(self.key.clone(), tag)].into());
            (name, model.imply(holder, "properties", &purpose, vec![properties]))
        });
        Cases { branches: branches.collect(), settled: self.settled }
    }
}

/// Each property that the conditions and the branches look at, with what they demand of it.
fn tests<'m>(model: &'m Model, conditions: &[Atom]) -> Vec<(&'m str, NodeId)> {
    let nested = model.conditional_closure(conditions);
    let tested = conditions.iter().chain(&nested).flat_map(|&atom| match &model[atom] {
        Keyword::If { condition, .. } => vec![*condition],
        keyword => keyword.branches().unwrap_or_default().to_vec(),
    });
    let atoms = model.closure(tested.collect(), Keyword::in_place).into_iter();
    let declared = atoms.filter_map(|atom| match &model[atom] {
        Keyword::Properties(properties) => Some(properties.iter()),
        _ => None,
    });
    declared.flatten().map(|(key, node)| (key.as_str(), *node)).collect()
}

pub(super) fn union_of_cases(lowerer: &mut Lowerer<'_>, task: &Task) -> Option<Ty> {
    let model = lowerer.model;
    let nodes = &task.goal.nodes;
    let is_open = |cases: &&Cases| {
        cases.settled.iter().any(|atom| task.atoms.contains(atom))
            && !cases.branches.iter().any(|(_, branch)| nodes.contains(branch))
    };
    let cases = nodes.iter().filter_map(|node| lowerer.additions.cases.get(node)).find(is_open)?;
    // A case is not split again: its variant would be an enum of enums.
    let is_in_case = nodes.iter().any(|node| {
        lowerer
            .additions
            .cases
            .get(node)
            .is_some_and(|own| own.branches.iter().any(|case| nodes.contains(&case.1)))
    });
    let is_claimed = nodes.iter().any(|node| lowerer.choices.claims.contains_key(node));
    if task.types != Types::OBJECT || is_claimed || is_in_case {
        return None;
    }
    let unions = task.atoms.iter().copied().filter(|&atom| model[atom].branches().is_some());
    let frozen = Vec::from_iter(unions);
    let (mut variants, mut goals) = (Vec::new(), Vec::new());
    for (name, branch) in &cases.branches {
        let mut goal = Goal { frozen: frozen.clone(), ..task.goal.clone() };
        goal.nodes.push(*branch);
        let variant = lowerer.variant(name.clone(), &goal, &task.origin.part(name), None);
        if variant.ty != Ty::Never {
            variants.push((variant, model.table.subschemas[branch.0].label.clone()));
            goals.push(goal);
        }
    }
    if variants.is_empty() {
        return Some(Ty::Never);
    }
    let union =
        Union { tag: lowerer.find_tag(&goals), variants: name_variants(variants), source: None };
    let ty = lowerer.define(Task { atoms: Vec::new(), ..task.clone() }, Shape::Union(union));
    lowerer.program.types[ty.solid()?.0].properties = properties(lowerer, task);
    Some(ty)
}

/// Those that the object itself declares, each with its type if that lists its values.
fn properties(lowerer: &mut Lowerer<'_>, task: &Task) -> Vec<(String, Option<Ty>)> {
    let model = lowerer.model;
    let declared = task.atoms.iter().filter_map(|&atom| match &model[atom] {
        Keyword::Properties(properties) => Some(properties.keys()),
        _ => None,
    });
    let deduction = Deduction::new(model, &task.atoms, None);
    let with_type = |key: &String| {
        let nodes = deduction.declarations(key);
        let origin = task.origin.part(&lowerer.namer.pascal(key));
        let ty = listed_by(model, &nodes).map(|_| lowerer.lower_all(nodes, &origin));
        (key.clone(), ty.filter(|ty| matches!(ty, Ty::Named(_))))
    };
    IndexSet::<_>::from_iter(declared.flatten()).into_iter().map(with_type).collect()
}

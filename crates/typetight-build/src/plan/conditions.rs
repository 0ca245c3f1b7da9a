//! Turning the checks of a struct into tests on its fields, which are far quicker than evaluating
//! the table on its JSON view.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

use crate::ir::{Check, Condition, Form, Known, Program, Record, Shape, Ty, ValueTest, Variant};

/// The most keywords and tests that the checks of a struct unfold into. The rest is left to the
/// table.
const BUDGET: usize = 1_000;
/// With more checks than this, a struct's tests would take long to compile.
const MAX_CHECKS: usize = 200;
/// The most variants that one test names.
const MAX_VARIANTS: usize = 200;
/// From this many keys on, one pass over a map is quicker than looking each up.
const MANY_LOOKUPS: usize = 3;

pub(super) fn compile(program: &mut Program, model: &Model) {
    let mut fingerprints = HashMap::new();
    for id in 0..program.types.len() {
        let definition = &program.types[id];
        let Shape::Record(record) = &definition.shape else { continue };
        if definition.checks.is_empty() || definition.checks.len() > MAX_CHECKS {
            continue;
        }
        let fields =
            record.fields.iter().enumerate().map(|(index, field)| (field.key.as_str(), index));
        let mut compiler = Compiler {
            model,
            program,
            record,
            fields: fields.collect(),
            budget: BUDGET,
            fingerprints: &mut fingerprints,
        };
        let condition = all(definition.checks.iter().map(|&check| compiler.check(check)).collect());
        program.types[id].condition = Some(with_one_pass(condition));
    }
}

/// The first map mostly has none of the keys that are looked up in it, and then few tests are left.
fn with_one_pass(condition: Condition) -> Condition {
    let mut keys = BTreeSet::new();
    let left = without_entries(&condition, &mut keys);
    if keys.len() < MANY_LOOKUPS {
        return condition;
    }
    choose(Condition::HasAnyEntry(0, keys.into_iter().collect()), condition, left)
}

/// What is left of a condition if the first map lacks all the `keys` that it looks up there.
fn without_entries(condition: &Condition, keys: &mut BTreeSet<String>) -> Condition {
    let mut reduce = |part: &Condition| without_entries(part, keys);
    match condition {
        Condition::Not(inner) => not(reduce(inner)),
        Condition::All(parts) => all(parts.iter().map(reduce).collect()),
        Condition::Any(parts) => any(parts.iter().map(reduce).collect()),
        Condition::ExactlyOne(parts) => Condition::ExactlyOne(parts.iter().map(reduce).collect()),
        Condition::If(parts) => {
            let [condition, then, otherwise] = parts.each_ref().map(reduce);
            choose(condition, then, otherwise)
        }
        Condition::HasEntry(0, key) | Condition::Entry(0, key, _) => {
            keys.insert(key.clone());
            Condition::Always(matches!(condition, Condition::Entry(..)))
        }
        other => other.clone(),
    }
}

struct Compiler<'a> {
    model: &'a Model,
    program: &'a Program,
    record: &'a Record,
    fields: HashMap<&'a str, usize>,
    budget: usize,
    fingerprints: &'a mut HashMap<NodeId, String>,
}

impl Compiler<'_> {
    fn check(&mut self, check: Check) -> Condition {
        let compiled = match check.atom() {
            Some(atom) => self.by_pattern(atom).or_else(|| self.keyword(atom)),
            None => self.node(check.node),
        };
        compiled.unwrap_or(Condition::Evaluated(check))
    }

    fn node(&mut self, node: NodeId) -> Option<Condition> {
        let compiled = self.each(self.model.atoms(node), Self::keyword).map(all);
        compiled.or(Some(Condition::Evaluated(Check { node, keyword: None })))
    }

    /// The maps of a struct enforce its own patterns, but for a key that matches two of them.
    fn by_pattern(&self, atom: Atom) -> Option<Condition> {
        const MAX_PATTERNS: usize = 12;
        let patterns =
            Vec::from_iter(self.model.pattern_properties(atom.node).iter().map(|entry| entry.0));
        let own = Vec::from_iter(self.record.maps.iter().map_while(|map| map.pattern));
        if !(2..=MAX_PATTERNS).contains(&patterns.len()) || !patterns.starts_with(&own) {
            return None;
        }
        match self.model[atom] {
            Keyword::AdditionalProperties(_) => Some(Condition::Always(true)),
            Keyword::PatternProperties(_) => {
                let apart = (0..own.len().min(patterns.len() - 1))
                    .map(|map| Condition::NoKeyMatches(map, patterns[map + 1..].to_vec()));
                Some(any(vec![all(apart.collect()), Condition::Evaluated(atom.into())]))
            }
            _ => None,
        }
    }

    /// `additionalProperties: false`, where each key that the node declares has a field.
    fn closed(&mut self, node: NodeId) -> Option<Condition> {
        let model = self.model;
        let declared = model.table.subschemas[node.0].properties()?;
        let record = self.record;
        let has_place =
            |key: &String| self.fields.contains_key(key.as_str()) || self.fixed(key).is_some();
        if !model.pattern_properties(node).is_empty() || !declared.keys().all(has_place) {
            return None;
        }
        let keys = record
            .fields
            .iter()
            .map(|field| &field.key)
            .chain(record.fixed.iter().map(|fixed| &fixed.key));
        let others = Vec::from_iter(keys.filter(|key| !declared.contains_key(key)));
        self.budget = self.budget.checked_sub(others.len())?;
        let absent = others.into_iter().map(|key| not(self.has(key)));
        Some(all(absent.chain((0..record.maps.len()).map(Condition::NoEntries)).collect()))
    }

    fn is_same(&mut self, nodes: [NodeId; 2]) -> bool {
        let model = self.model;
        let [left, right] = nodes.map(|node| model.essence(node));
        let mut fingerprint = |node: NodeId| {
            self.fingerprints
                .entry(node)
                .or_insert_with(|| model.fingerprint(&Vec::from_iter(model.atoms(node))))
                .clone()
        };
        let names = |node: NodeId| Vec::from_iter(model.atoms(node).map(|atom| model[atom].name()));
        left == right || (names(left) == names(right) && fingerprint(left) == fingerprint(right))
    }

    fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut compile: impl FnMut(&mut Self, T) -> Option<Condition>,
    ) -> Option<Vec<Condition>> {
        let one = |item| {
            self.budget = self.budget.checked_sub(1)?;
            compile(self, item)
        };
        items.into_iter().map(one).collect()
    }

    fn keyword(&mut self, atom: Atom) -> Option<Condition> {
        let keyword = &self.model[atom];
        let accepted = self.model.types_of(keyword);
        if accepted.sure.contains(Types::OBJECT) || !accepted.possible.contains(Types::OBJECT) {
            return Some(Condition::Always(accepted.sure.contains(Types::OBJECT)));
        }
        let has_all = |this: &mut Self, keys: &[String]| {
            this.each(keys, |this, key| Some(this.has(key))).map(all)
        };
        Some(match keyword {
            Keyword::Ref(_) | Keyword::AllOf(_) => all(self.each(keyword.children(), Self::node)?),
            Keyword::AnyOf(branches) => any(self.each(branches.iter().copied(), Self::node)?),
            Keyword::OneOf(branches) => {
                Condition::ExactlyOne(self.each(branches.iter().copied(), Self::node)?)
            }
            Keyword::Not(forbidden) => not(self.node(*forbidden)?),
            Keyword::If { condition, then, otherwise } => {
                let [then, otherwise] =
                    [then, otherwise].map(|branch| self.each(*branch, Self::node).map(all));
                choose(self.node(*condition)?, then?, otherwise?)
            }
            Keyword::Required(keys) => has_all(self, keys)?,
            Keyword::Properties(properties) => {
                all(self.each(properties.iter(), |this, (key, node)| this.property(key, *node))?)
            }
            Keyword::DependentRequired { keys, .. } => all(self
                .each(keys, |this, (key, needs)| {
                    Some(any(vec![not(this.has(key)), has_all(this, needs)?]))
                })?),
            Keyword::DependentSchemas(dependents) => all(self
                .each(dependents, |this, (key, node)| {
                    Some(any(vec![not(this.has(key)), this.node(*node)?]))
                })?),
            Keyword::AdditionalProperties(rest)
                if self.model[*rest].types.possible == Types::NONE =>
            {
                self.closed(atom.node).unwrap_or(Condition::Evaluated(atom.into()))
            }
            Keyword::MinProperties(limit) => self.at_least(*limit)?,
            Keyword::MaxProperties(limit) => not(self.at_least(limit.checked_add(1)?)?),
            // `unevaluatedProperties` cannot be tested alone, so the whole subschema is evaluated.
            Keyword::UnevaluatedProperties(_) => return None,
            _ => Condition::Evaluated(atom.into()),
        })
    }

    fn at_least(&mut self, count: u64) -> Option<Condition> {
        let Record { fields, fixed, .. } = self.record;
        self.budget = self.budget.checked_sub(fields.len())?;
        let sure = fields.iter().filter(|field| field.required).count() + fixed.len();
        Some(match count.saturating_sub(sure as u64) {
            0 => Condition::Always(true),
            more => Condition::AtLeast(more),
        })
    }

    fn has(&self, key: &str) -> Condition {
        match self.fields.get(key) {
            Some(&index) => {
                let spilled =
                    self.record.fields[index].spills.then(|| Condition::HasEntry(0, key.into()));
                let set = self.field(index, false, true, ValueTest::Always(true));
                any([set].into_iter().chain(spilled).collect())
            }
            None if self.fixed(key).is_some() => Condition::Always(true),
            None => any((0..self.record.maps.len())
                .map(|map| Condition::HasEntry(map, key.into()))
                .collect()),
        }
    }

    /// `None` where a user's type holds the value.
    fn property(&mut self, key: &str, node: NodeId) -> Option<Condition> {
        let model = self.model;
        if model.accepts_anything(node) {
            return Some(Condition::Always(true));
        }
        if let Some(value) = self.fixed(key) {
            return model.accepts(node, value).map(Condition::Always);
        }
        let Some(&index) = self.fields.get(key) else {
            let maps = self.record.maps.iter().enumerate();
            let entries = maps.map(|(index, map)| {
                (!self.program.is_replaced(&map.value))
                    .then(|| Condition::Entry(index, key.into(), node))
            });
            return entries.collect::<Option<_>>().map(all);
        };
        let ty = Some(&self.record.fields[index].ty).filter(|ty| !self.program.is_replaced(ty))?;
        let ty = if let Ty::Nullable(inner) = ty { inner } else { ty };
        let enforced = &self.record.fields[index].enforced;
        let test = self.value_test(ty, node).unwrap_or_else(|| self.implied(enforced, ty, node));
        let spilled =
            self.record.fields[index].spills.then(|| Condition::Entry(0, key.into(), node));
        let typed = self.field(index, true, model.accepts(node, &Value::Null)?, test);
        Some(all([typed].into_iter().chain(spilled).collect()))
    }

    /// A value that was read by the same subschema need not be evaluated, nor one whose variant
    /// tells the outcome.
    fn implied(&mut self, enforced: &[NodeId], ty: &Ty, node: NodeId) -> ValueTest {
        let is_enforced = enforced.iter().any(|&own| self.is_same([own, node]));
        let known = match ty {
            Ty::Loose(_) if is_enforced => vec![(Known::Typed(None), true)],
            _ if is_enforced => return ValueTest::Always(true),
            Ty::Loose(inner) => self.typed_outcomes(inner, node),
            Ty::Boxed(inner) => self.variant_outcomes(inner, node),
            _ => self.variant_outcomes(ty, node),
        };
        ValueTest::Evaluated(node, known)
    }

    fn typed_outcomes(&self, ty: &Ty, node: NodeId) -> Vec<(Known, bool)> {
        match self.value_test(ty, node) {
            Some(ValueTest::Always(outcome)) => vec![(Known::Typed(None), outcome)],
            Some(ValueTest::Variants(accepted)) => {
                let accepted = accepted.into_iter().map(|index| (Known::Typed(Some(index)), true));
                accepted.chain([(Known::Typed(None), false)]).collect()
            }
            _ => Vec::new(),
        }
    }

    fn variant_outcomes(&mut self, ty: &Ty, node: NodeId) -> Vec<(Known, bool)> {
        let program = self.program;
        let Ty::Named(id) = ty else { return Vec::new() };
        let Shape::Union(union) = &program[*id].shape else { return Vec::new() };
        let outcome = |(index, variant): (usize, &Variant)| {
            let outcome = match &variant.form {
                Form::Constant(value) => self.model.accepts(node, value)?,
                Form::Plain if variant.branch.is_some_and(|own| self.is_same([own, node])) => true,
                Form::Plain => match self.value_test(&variant.ty, node)? {
                    ValueTest::Always(outcome) => outcome,
                    _ => return None,
                },
                _ => return None,
            };
            Some((Known::Variant(index), outcome))
        };
        union.variants.iter().enumerate().take(MAX_VARIANTS).filter_map(outcome).collect()
    }

    /// A test that needs no evaluator.
    fn value_test(&self, ty: &Ty, node: NodeId) -> Option<ValueTest> {
        let accepted = self.model[node].types;
        let types = match ty {
            Ty::Named(id) => self.program[*id].types,
            Ty::Bool => Types::BOOLEAN,
            Ty::String => Types::STRING,
            Ty::Vec(_) | Ty::Array(..) => Types::ARRAY,
            Ty::Map(..) => Types::OBJECT,
            _ if ty.range().is_some() => Types::INTEGER,
            _ => Types::ALL,
        };
        if accepted.sure.contains(types) || !accepted.possible.overlaps(types) {
            return Some(ValueTest::Always(accepted.sure.contains(types)));
        }
        let Ty::Named(id) = ty else { return None };
        let Shape::Listed(values) = &self.program[*id].shape else { return None };
        if values.len() > MAX_VARIANTS {
            return None;
        }
        let verdicts = values.iter().map(|listed| self.model.accepts(node, &listed.value));
        let verdicts: Vec<bool> = verdicts.collect::<Option<_>>()?;
        let accepted: Vec<usize> = (0..values.len()).filter(|&index| verdicts[index]).collect();
        let is_uniform = accepted.is_empty() || accepted.len() == values.len();
        Some(if is_uniform {
            ValueTest::Always(!accepted.is_empty())
        } else {
            ValueTest::Variants(accepted)
        })
    }

    fn field(
        &self,
        index: usize,
        if_absent: bool,
        if_null: bool,
        if_value: ValueTest,
    ) -> Condition {
        let field = &self.record.fields[index];
        let is_nullable = matches!(field.ty, Ty::Nullable(_));
        match if_value {
            ValueTest::Always(outcome)
                if (field.required || if_absent == outcome)
                    && (!is_nullable || if_null == outcome) =>
            {
                Condition::Always(outcome)
            }
            _ => Condition::Field { index, if_absent, if_null, if_value },
        }
    }

    fn fixed(&self, key: &str) -> Option<&Value> {
        self.record.fixed.iter().find(|fixed| fixed.key == key).map(|fixed| &fixed.value)
    }
}

fn all(parts: Vec<Condition>) -> Condition {
    let flat = parts
        .into_iter()
        .flat_map(|part| if let Condition::All(inner) = part { inner } else { vec![part] });
    combine(flat.collect(), true, Condition::All)
}

fn any(parts: Vec<Condition>) -> Condition {
    combine(parts, false, Condition::Any)
}

fn combine(
    mut parts: Vec<Condition>,
    neutral: bool,
    join: fn(Vec<Condition>) -> Condition,
) -> Condition {
    parts.retain(|part| *part != Condition::Always(neutral));
    match parts.len() {
        _ if parts.contains(&Condition::Always(!neutral)) => Condition::Always(!neutral),
        0 => Condition::Always(neutral),
        1 => parts.remove(0),
        _ => join(parts),
    }
}

fn not(condition: Condition) -> Condition {
    match condition {
        Condition::Always(outcome) => Condition::Always(!outcome),
        Condition::Not(inner) => *inner,
        _ => Condition::Not(condition.into()),
    }
}

fn choose(condition: Condition, then: Condition, otherwise: Condition) -> Condition {
    match (condition, then, otherwise) {
        (Condition::Always(true), chosen, _) | (Condition::Always(false), _, chosen) => chosen,
        (condition, then, Condition::Always(true)) => any(vec![not(condition), then]),
        (condition, Condition::Always(true), otherwise) => any(vec![condition, otherwise]),
        (condition, then, otherwise) => Condition::If([condition, then, otherwise].into()),
    }
}

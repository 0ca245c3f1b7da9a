//! Turning keywords into tests on the fields of one struct.

use std::collections::HashMap;

use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

use super::logic::{all, any, choose, exactly_one, leaves, not, with_one_pass};
use crate::ir::{Check, Condition, Program, Record, Ty, ValueTest};

/// The most keywords and tests that the checks of a struct unfold into. The rest is left to the
/// table.
const BUDGET: usize = 1_000;
/// The same for all the structs within a type, and for one of them.
const INNER_BUDGET: usize = 10_000;
const INNER_SHARE: usize = 200;
/// Most of those keywords need no test. More tests than this would take long to compile.
const INNER_TESTS: usize = 600;

/// What lasts from one struct to the next.
pub(super) struct Context<'a> {
    pub model: &'a Model,
    pub program: &'a Program,
    pub fingerprints: HashMap<NodeId, String>,
    inner_budget: usize,
    inner_tests: usize,
}

struct Compiler<'c, 'a> {
    context: &'c mut Context<'a>,
    model: &'a Model,
    record: &'a Record,
    fields: HashMap<&'a str, usize>,
    budget: usize,
}

impl<'a> Context<'a> {
    pub fn new(model: &'a Model, program: &'a Program) -> Self {
        Self { model, program, fingerprints: HashMap::new(), inner_budget: 0, inner_tests: 0 }
    }

    pub fn begin_type(&mut self) {
        self.inner_budget = INNER_BUDGET;
        self.inner_tests = INNER_TESTS;
    }

    pub fn of_struct(&mut self, record: &'a Record, checks: &[Check]) -> Condition {
        let mut compiler = self.compiler(record, BUDGET);
        let compile = |&check: &Check| {
            let by_pattern = check.atom().and_then(|atom| compiler.by_pattern(atom));
            by_pattern.unwrap_or_else(|| compiler.check(check))
        };
        let condition = all(checks.iter().map(compile).collect());
        with_one_pass(condition.clone(), condition)
    }

    /// A check of a struct that a type holds, if most values can pass it without an evaluation.
    pub fn within(&mut self, ty: &Ty, check: Check) -> Option<Condition> {
        let record = self.program.struct_in(ty)?;
        self.inner_budget = self.inner_budget.checked_sub(INNER_SHARE)?;
        let mut compiler = self.compiler(record, INNER_SHARE);
        let condition = compiler.check(check);
        self.inner_budget += compiler.budget;
        if leaves(&condition).iter().any(|test| matches!(test, Condition::Evaluated(_))) {
            return None;
        }
        let condition = with_one_pass(condition, Condition::Evaluated(check));
        self.inner_tests = self.inner_tests.checked_sub(leaves(&condition).len())?;
        Some(condition)
    }

    /// Whether the struct that a type holds has one of the keys.
    pub fn has_any(&mut self, ty: &Ty, keys: &[String]) -> Option<Condition> {
        let compiler = self.compiler(self.program.struct_in(ty)?, 0);
        let condition = any(keys.iter().map(|key| compiler.has(key)).collect());
        let condition = with_one_pass(condition, Condition::Always(true));
        self.inner_tests = self.inner_tests.checked_sub(leaves(&condition).len())?;
        Some(condition)
    }

    fn compiler(&mut self, record: &'a Record, budget: usize) -> Compiler<'_, 'a> {
        let keys = record.fields.iter().map(|field| field.key.as_str());
        Compiler {
            model: self.model,
            context: self,
            record,
            fields: keys.zip(0..).collect(),
            budget,
        }
    }
}

impl Compiler<'_, '_> {
    fn check(&mut self, check: Check) -> Condition {
        let compiled = match check.atom() {
            Some(atom) => self.keyword(atom),
            None => self.node(check.node),
        };
        compiled.unwrap_or(Condition::Evaluated(check))
    }

    fn node(&mut self, node: NodeId) -> Option<Condition> {
        let compiled = self.each(self.model.atoms(node), Self::keyword).map(all);
        compiled.or(Some(Condition::Evaluated(node.into())))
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

    /// `additionalProperties: false`, where no pattern declares a key.
    fn closed(&mut self, node: NodeId) -> Option<Condition> {
        let model = self.model;
        let declared = model.table.subschemas[node.0].properties()?;
        let record = self.record;
        if !model.pattern_properties(node).is_empty() {
            return None;
        }
        let may_be_entry = |key: &&String| match self.fields.get(key.as_str()) {
            Some(&index) => record.fields[index].spills,
            None => self.fixed(key).is_none(),
        };
        let entries = Vec::from_iter(declared.keys().filter(may_be_entry).cloned());
        let keys = record
            .fields
            .iter()
            .map(|field| &field.key)
            .chain(record.fixed.iter().map(|fixed| &fixed.key));
        let others = Vec::from_iter(keys.filter(|key| !declared.contains_key(key)));
        self.budget = self.budget.checked_sub(others.len() + entries.len())?;
        let absent = others.into_iter().map(|key| not(self.has(key)));
        let maps = (0..record.maps.len()).map(|map| Condition::OnlyEntries(map, entries.clone()));
        Some(all(absent.chain(maps).collect()))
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
                exactly_one(self.each(branches.iter().copied(), Self::node)?)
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
                (!self.context.program.is_replaced(&map.value))
                    .then(|| Condition::Entry(index, key.into(), node))
            });
            return entries.collect::<Option<_>>().map(all);
        };
        let ty = Some(&self.record.fields[index].ty)
            .filter(|ty| !self.context.program.is_replaced(ty))?;
        let ty = if let Ty::Nullable(inner) = ty { inner } else { ty };
        let enforced = &self.record.fields[index].enforced;
        let test = self.context.test(enforced, ty, node);
        let spilled =
            self.record.fields[index].spills.then(|| Condition::Entry(0, key.into(), node));
        let typed = self.field(index, true, model.accepts(node, &Value::Null)?, test);
        Some(all([typed].into_iter().chain(spilled).collect()))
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

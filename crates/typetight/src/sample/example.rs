//! Documents that a person could start from.
//!
//! The search gives the plainest valid value. Each part of it is then traded for an example or a
//! default, and parts are added, as long as the value around them stays valid.

use indexmap::IndexSet;
use serde_json::Value;
use typetight_runtime::__private::source::{Content, Member, Span, Tree};
use typetight_runtime::__private::{AsJson, Json, Types};
use typetight_schema::model::{Atom, Keyword, Model, NodeId};
use typetight_schema::with_room;

use super::{BUDGET, Sampler};
use crate::solve::{Answer, Formula, Solver};

/// After this many values, a full document gets no more optional parts.
const MAX_VALUES: usize = 20_000;
const MAX_DEPTH: usize = 24;

struct Author<'s> {
    sampler: &'s mut Sampler,
    /// The subschemas of the values that hold the one at hand.
    around: Vec<NodeId>,
    values: usize,
}

impl Sampler {
    /// A valid document with only what is required, from `examples` and `default`s where it can.
    pub fn smallest(&mut self) -> Option<Value> {
        self.example(None, false)
    }

    /// The same with every property that can be added. Recursion is followed once.
    pub fn full(&mut self) -> Option<Value> {
        self.example(None, true)
    }

    /// A random document that is sure to be valid, and with `is_full` has every property it can.
    pub(crate) fn varied(&mut self, is_full: bool) -> Option<Value> {
        let root = self.root;
        let found = with_room(|| {
            (0..20).find_map(|_| {
                self.valid().filter(|value| self.model.accepts(root, value) == Some(true))
            })
        })?;
        if is_full { self.example(Some(found), true) } else { with_room(|| self.admitted(found)) }
    }

    fn example(&mut self, start: Option<Value>, is_full: bool) -> Option<Value> {
        let root = [self.root];
        let mut author = Author { sampler: self, around: Vec::new(), values: 0 };
        let document = with_room(|| match start {
            Some(start) => Some(author.complete(start, &root, None, is_full, true)),
            None => author.value(&root, None, is_full),
        })?;
        with_room(|| self.admitted(document))
    }

    /// The document with its keys in the order of the schema.
    #[doc(hidden)]
    pub fn ordered(&self, document: &Value) -> Tree<'static> {
        ordered(&self.model, &[self.root], document)
    }
}

impl Author<'_> {
    fn model(&self) -> &Model {
        &self.sampler.model
    }

    fn fits(&self, nodes: &[NodeId], value: &Value) -> bool {
        nodes.iter().all(|&node| self.model().accepts(node, value) == Some(true))
    }

    /// `hint` is what the example of a value around this one has here.
    fn value(&mut self, nodes: &[NodeId], hint: Option<&Value>, is_full: bool) -> Option<Value> {
        let stated = self.stated(nodes, hint);
        let is_object = stated.as_ref().is_some_and(Value::is_object);
        let start = stated
            .clone()
            .filter(|_| !is_object)
            .or_else(|| self.plainest(nodes))
            .or(stated.clone())?;
        Some(self.complete(start, nodes, stated.as_ref(), is_full, stated.is_some() && !is_object))
    }

    fn stated(&self, nodes: &[NodeId], hint: Option<&Value>) -> Option<Value> {
        let model = self.model();
        let branches = model
            .flatten(nodes)
            .into_iter()
            .filter_map(|atom| model[atom].branches())
            .flatten()
            .copied();
        let parts = model.conjuncts(&Vec::from_iter(nodes.iter().copied().chain(branches)));
        let own = parts
            .iter()
            .map(|&part| &model[part].annotations)
            .flat_map(|own| own.examples.iter().chain(&own.default));
        hint.into_iter()
            .chain(own)
            .find(|value| !value.is_null() && self.fits(nodes, value))
            .cloned()
    }

    /// Of the types that the schema has something to say about, and `null` only as a last resort.
    fn plainest(&mut self, nodes: &[NodeId]) -> Option<Value> {
        let Sampler { model, facts, limit, .. } = &mut *self.sampler;
        let atoms = model.closure(nodes.to_vec(), Keyword::in_place);
        let mut types = [
            Types::STRING,
            Types::INTEGER,
            Types::FRACTION,
            Types::BOOLEAN,
            Types::OBJECT,
            Types::ARRAY,
            Types::NULL,
        ];
        let is_demanded = nodes.iter().any(|&node| model[node].types.possible != Types::ALL);
        types.sort_by_key(|&types| {
            !is_demanded
                && !atoms.iter().any(|&atom| {
                    model[atom].concerns() != Types::ALL && model[atom].concerns().overlaps(types)
                })
        });
        let formulas = Vec::from_iter(nodes.iter().map(|&node| Formula::Node(node, true)));
        let solve = |types| {
            let answer =
                Solver::new(model, facts, 10 * BUDGET, None).solve_for(types, formulas.clone());
            if let Answer::Unknown(doubt) = answer
                && doubt.is_of_size
            {
                *limit = Some(doubt);
            }
            answer.example()
        };
        let found: Vec<Value> = types.into_iter().filter_map(solve).take(2).collect();
        found.into_iter().find(|value| self.fits(nodes, value))
    }

    /// Improves the parts of a valid value, unless they are settled, and adds those that it lacks.
    fn complete(
        &mut self,
        mut value: Value,
        nodes: &[NodeId],
        hint: Option<&Value>,
        is_full: bool,
        is_settled: bool,
    ) -> Value {
        self.values += 1;
        let own: Vec<NodeId> = nodes.iter().map(|&node| self.model().essence(node)).collect();
        let is_full = is_full
            && self.values < MAX_VALUES
            && !own.iter().any(|node| self.around.contains(node));
        if self.around.len() > MAX_DEPTH || self.values > 2 * MAX_VALUES {
            return value;
        }
        let depth = self.around.len();
        self.around.extend(own.first());
        let atoms = self.model().applied(nodes, &value);
        let present: Vec<String> =
            value.as_object().into_iter().flat_map(|members| members.keys().cloned()).collect();
        let better = present.into_iter().filter_map(|key| {
            let own = property_schemas(self.model(), &atoms, &key);
            let better = match is_settled {
                true => self.complete(value[&key].clone(), &own, None, is_full, true),
                false => self.value(&own, hint.and_then(|hint| hint.get(&key)), is_full)?,
            };
            Some((key, better))
        });
        let better = Vec::from_iter(better);
        self.set_members(&mut value, nodes, &better);
        if let Some(count) = value.as_array().map(Vec::len) {
            for index in 0..count.max(usize::from(is_full)).min(16) {
                let own = Vec::from_iter(
                    atoms.iter().filter_map(|&atom| self.model().item_schema(atom, index)),
                );
                let better = match value.get(index) {
                    Some(item) if is_settled => {
                        Some(self.complete(item.clone(), &own, None, is_full, true))
                    }
                    _ => self.value(&own, None, is_full),
                };
                self.attempt(&mut value, nodes, |value| {
                    if let (Some(items), Some(better)) = (value.as_array_mut(), better) {
                        items.splice(index..count.min(index + 1), [better]);
                    }
                });
            }
        }
        if is_full && value.is_object() {
            self.add_properties(&mut value, nodes, hint);
        }
        self.around.truncate(depth);
        value
    }

    fn add_properties(&mut self, value: &mut Value, nodes: &[NodeId], hint: Option<&Value>) {
        let atoms = self.model().applied(nodes, value);
        let absent = declared(self.model(), &atoms)
            .into_iter()
            .filter(|key| value.get(key).is_none())
            .map(str::to_owned);
        let absent: Vec<String> = absent.collect();
        let members = absent.into_iter().filter_map(|key| {
            let own = property_schemas(self.model(), &atoms, &key);
            Some((key.clone(), self.value(&own, hint.and_then(|hint| hint.get(&key)), true)?))
        });
        let members: Vec<(String, Value)> = members.collect();
        // One that needs a later one fits the second time.
        if !self.set_members(value, nodes, &members) {
            self.set_members(value, nodes, &members);
        }
    }

    /// Sets as many as fit, and tells whether all did. Each attempt checks the whole value, so they
    /// are tried together, and else by halves.
    fn set_members(
        &self,
        value: &mut Value,
        nodes: &[NodeId],
        members: &[(String, Value)],
    ) -> bool {
        let set =
            |value: &mut Value| members.iter().for_each(|(key, own)| value[key] = own.clone());
        let fit = members.is_empty() || self.attempt(value, nodes, set);
        if !fit && members.len() > 1 {
            for half in members.chunks(members.len().div_ceil(2)) {
                self.set_members(value, nodes, half);
            }
        }
        fit
    }

    fn attempt(
        &self,
        value: &mut Value,
        nodes: &[NodeId],
        change: impl FnOnce(&mut Value),
    ) -> bool {
        let mut changed = value.clone();
        change(&mut changed);
        (changed == *value || self.fits(nodes, &changed)).then(|| *value = changed).is_some()
    }
}

fn property_schemas(model: &Model, atoms: &[Atom], key: &str) -> Vec<NodeId> {
    atoms.iter().flat_map(|&atom| model.property_schemas(atom, key)).collect()
}

fn declared<'m>(model: &'m Model, atoms: &[Atom]) -> IndexSet<&'m str> {
    let properties = atoms.iter().filter_map(|&atom| {
        if let Keyword::Properties(all) = &model[atom] { Some(all.keys()) } else { None }
    });
    properties.flatten().map(String::as_str).collect()
}

fn ordered(model: &Model, nodes: &[NodeId], value: &Value) -> Tree<'static> {
    let atoms = model.applied(nodes, value);
    let content = match (value, value.as_json()) {
        (Value::Array(items), _) => {
            let schemas = |index| {
                Vec::from_iter(atoms.iter().filter_map(|&atom| model.item_schema(atom, index)))
            };
            Content::Array(
                items
                    .iter()
                    .enumerate()
                    .map(|(index, item)| ordered(model, &schemas(index), item))
                    .collect(),
            )
        }
        (Value::Object(members), _) => {
            let mut keys = declared(model, &atoms);
            keys.extend(members.keys().map(String::as_str));
            let member = |key: &str| {
                Some(Member {
                    key: key.to_owned().into(),
                    key_span: Span::default(),
                    value: ordered(model, &property_schemas(model, &atoms, key), members.get(key)?),
                })
            };
            Content::Object(keys.into_iter().filter_map(member).collect())
        }
        (Value::String(text), _) => Content::String(text.clone().into()),
        (Value::Bool(flag), _) => Content::Bool(*flag),
        (_, Json::Number(number)) => Content::Number(number),
        _ => Content::Null,
    };
    Tree { span: Span::default(), content }
}

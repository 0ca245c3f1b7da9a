//! Documents for tests, built from a schema by the search that `diff` uses.

mod example;
mod resources;
mod typed;

use std::path::Path;

use fastrand::Rng;
use serde_json::{Value, json};
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

use crate::cluster::Gate;
use crate::solve::{Doubt, Facts, Formula, Solver};
use crate::{Error, Problem, Settings, validate};

const BUDGET: usize = 20_000;

/// Builds varied valid documents for a schema, and near misses of them. A seed fixes the sequence.
///
/// ```no_run
/// use typetight::{Sampler, Settings};
///
/// let mut sampler = Sampler::new("order.schema.json", &Settings::new(), 7)?;
/// let valid = sampler.valid().expect("the schema accepts something");
/// let probably_invalid = sampler.mutate(&valid);
/// # Ok::<(), typetight::Error>(())
/// ```
pub struct Sampler {
    model: Model,
    root: NodeId,
    /// In a CRD, what the documents for people must pass.
    gate: Option<Gate>,
    facts: Facts,
    random: Rng,
    /// The last limit of size that kept a plain value from being built.
    limit: Option<Doubt>,
}

impl Sampler {
    /// A sampler for the schema at `path`.
    pub fn new(path: impl AsRef<Path>, settings: &Settings, seed: u64) -> Result<Self, Error> {
        let model = validate::read(path.as_ref(), settings)?;
        let root = model.roots[0].node;
        Ok(Self::of(model, root, seed))
    }

    /// A sampler for a subschema. `at` is its JSON Pointer, the name of a definition, or empty.
    pub fn at(
        path: impl AsRef<Path>,
        at: &str,
        settings: &Settings,
        seed: u64,
    ) -> Result<Self, Error> {
        let model = validate::load(path.as_ref(), at, settings)?;
        let root = &model.roots[0];
        if let Some(kind) =
            root.definitions.first().and_then(|&own| model.resource(own)).filter(|_| !root.has_type)
        {
            let problem = Problem::new(path.as_ref(), "this file holds several CRDs");
            return Err(problem
                .with_remedy(format!("name one after the file, such as #{}", kind.kind))
                .into());
        }
        let root = root.node;
        Ok(Self::of(model, root, seed))
    }

    pub(crate) fn of(model: Model, root: NodeId, seed: u64) -> Self {
        let gate = typetight_schema::with_room(|| Gate::of(&model, root));
        Self {
            facts: Facts::of(&model),
            model,
            root,
            gate,
            random: Rng::with_seed(seed),
            limit: None,
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn passed_limit(&self) -> Option<Problem> {
        let Doubt { atom, reason, .. } = self.limit?;
        let place =
            atom.map_or_else(|| self.model.place(self.root), |atom| self.model.place(atom.node));
        Some(
            Problem::new(place, reason)
                .with_remedy("ask for a part of the schema, or lower its minimum in a --patch"),
        )
    }

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    pub(crate) fn into_model(self) -> Model {
        self.model
    }
    /// Turns to the definition at a JSON Pointer, if there is one.
    #[doc(hidden)]
    pub fn select(&mut self, pointer: &str) -> bool {
        let found = self.model.entries().find(|&node| self.model[node].pointer == pointer);
        found.map(|node| (self.root, self.gate) = (node, Gate::of(&self.model, node))).is_some()
    }

    /// A document that the schema accepts, often with values at their bounds.
    ///
    /// It is `None` if there is none, or if the search finds none within its budget. Under an
    /// `unevaluated*` keyword that depends on conditions, the document may turn out invalid.
    pub fn valid(&mut self) -> Option<Value> {
        self.solve(vec![Formula::Node(self.root, true)])
    }

    /// The document with one small change, which usually makes it just invalid.
    pub fn mutate(&mut self, document: &Value) -> Value {
        let mut mutant = document.clone();
        let mut countdown = self.random.usize(..weight(document));
        self.mutate_within(&mut mutant, vec![self.root], &mut countdown);
        mutant
    }

    fn solve(&mut self, formulas: Vec<Formula<'static>>) -> Option<Value> {
        Solver::new(&self.model, &mut self.facts, BUDGET, Some(self.random.fork()))
            .solve(formulas)
            .example()
    }

    /// Walks to the value that the countdown ends on, with the subschemas that may apply to it.
    fn mutate_within(&mut self, value: &mut Value, nodes: Vec<NodeId>, countdown: &mut usize) {
        let model = &self.model;
        let atoms = model.closure(nodes.clone(), Keyword::in_place);
        let Some(rest) = countdown.checked_sub(own_weight(value)) else {
            return self.change(value, &nodes, &atoms);
        };
        *countdown = rest;
        let mut holds_target = |child: &Value| {
            countdown.checked_sub(weight(child)).map(|rest| *countdown = rest).is_none()
        };
        let target = match value {
            Value::Object(members) => {
                members.iter_mut().find(|(_, member)| holds_target(member)).map(|(key, member)| {
                    (
                        member,
                        atoms.iter().flat_map(|&atom| model.property_schemas(atom, key)).collect(),
                    )
                })
            }
            Value::Array(items) => items
                .iter_mut()
                .enumerate()
                .find(|(_, item)| holds_target(item))
                .map(|(index, item)| {
                    (
                        item,
                        atoms.iter().filter_map(|&atom| model.item_schema(atom, index)).collect(),
                    )
                }),
            _ => None,
        };
        if let Some((child, nodes)) = target {
            self.mutate_within(child, nodes, countdown);
        }
    }

    fn change(&mut self, value: &mut Value, nodes: &[NodeId], atoms: &[Atom]) {
        let changed = match self.random.u8(..8) {
            0 => None,
            1 | 2 => self.breaking_one(nodes, atoms),
            3 => self
                .random
                .choice(nodes)
                .and_then(|&node| self.solve(vec![Formula::Node(node, true)])),
            _ => self.nudged(value, atoms),
        };
        let junk = [
            json!(null),
            json!(true),
            json!(0),
            json!(-1),
            json!(1.5),
            json!(""),
            json!("x"),
            json!([]),
            json!({}),
            json!([value]),
        ];
        *value = changed.unwrap_or_else(|| junk[self.random.usize(..junk.len())].clone());
    }

    /// A value that breaks one keyword, and if it can, none beside it.
    fn breaking_one(&mut self, nodes: &[NodeId], atoms: &[Atom]) -> Option<Value> {
        let broken = *self.random.choice(atoms)?;
        let kept =
            self.model.flatten(&[nodes[0], broken.node]).into_iter().filter(|&atom| atom != broken);
        let formulas = kept
            .map(|atom| Formula::Keyword(atom, true))
            .chain([Formula::Keyword(broken, false)])
            .collect();
        self.solve(formulas).or_else(|| self.solve(vec![Formula::Keyword(broken, false)]))
    }

    /// A small edit that keeps the type.
    fn nudged(&mut self, value: &Value, atoms: &[Atom]) -> Option<Value> {
        let mut value = value.clone();
        let way = self.random.usize(..4);
        match &mut value {
            Value::Null => return None,
            Value::Bool(flag) => *flag = !*flag,
            Value::Number(number) => {
                // Past 2^53 a float step is lost, or leaves the 64 bits that integers have.
                let number = number.as_f64().filter(|number| number.abs() < 1e15)?;
                return Some((number + [0.0, 1.0, -1.0, 0.5][way]).into());
            }
            Value::String(text) if way == 0 => _ = text.pop(),
            Value::String(text) if way == 1 => *text = text.to_uppercase(),
            Value::String(text) => {
                text.push(self.random.choice(['a', '0', '\n', ' ', 'é', '٣', '😀'])?)
            }
            Value::Array(items) if way < 2 => _ = items.pop(),
            Value::Array(items) => items.push(self.random.choice(items.iter())?.clone()),
            Value::Object(members) if way < 2 => {
                _ = members.remove(&self.random.choice(members.keys())?.clone())
            }
            Value::Object(members) => {
                let declared = atoms.iter().filter_map(|&atom| {
                    if let Keyword::Properties(declared) = &self.model[atom] {
                        Some(declared.iter())
                    } else {
                        None
                    }
                });
                let absent: Vec<&(String, NodeId)> =
                    declared.flatten().filter(|(key, _)| !members.contains_key(key)).collect();
                match self
                    .random
                    .choice(absent)
                    .map(|(key, node)| (key.clone(), *node))
                    .filter(|_| way == 2)
                {
                    Some((key, node)) => {
                        members.insert(key, self.solve(vec![Formula::Node(node, true)])?)
                    }
                    None => members.insert("unknown".into(), 1.into()),
                };
            }
        }
        Some(value)
    }
}

/// How likely a value is to be the one that changes. An object can go wrong in a way for each key.
fn own_weight(value: &Value) -> usize {
    1 + value.as_object().map_or(0, |members| members.len() / 2)
}

fn weight(value: &Value) -> usize {
    let children = value
        .as_array()
        .into_iter()
        .flatten()
        .chain(value.as_object().into_iter().flat_map(|members| members.values()));
    own_weight(value) + children.map(weight).sum::<usize>()
}

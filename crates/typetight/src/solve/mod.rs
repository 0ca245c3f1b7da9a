//! Finding a value that some subschemas accept and others refuse, or proving that there is none.
//!
//! `diff` asks it for a document that one version accepts and the other refuses. With a seed, it
//! builds varied documents for tests.
//!
//! For each JSON type, the search builds a value from the conditions that are certain, tests it
//! against the open choices (`anyOf`, `if`, or which keyword refuses), and splits only on one that
//! the value fails. `Impossible` is a proof: wherever a step is not exhaustive, it gives `Unknown`.

mod arrays;
mod automata;
mod facts;
mod formula;
mod numbers;
mod objects;
mod search;
mod strings;
mod variations;
mod writer;

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use serde_json::Value;
use typetight_schema::model::{Atom, Model, NodeId, canonical};

pub(crate) use facts::Facts;
pub(crate) use formula::Formula;
pub(crate) use writer::Writer;

/// How deeply an example may nest.
const MAX_DEPTH: usize = 100;
/// How much memory an example may take.
const MAX_BYTES: usize = 16 << 20;

/// How much of an example may be copied for the price of a step.
const BYTES_PER_STEP: usize = 512;
/// Below this depth, and after this many steps, a random value is finished as plainly as possible.
const RANDOM_DEPTH: usize = 6;
const RANDOM_STEPS: usize = 2_000;
/// After this many items or keys, the rest of a random value may resemble one another.
const RANDOM_MEMBERS: usize = 12;

#[derive(Clone)]
pub(crate) enum Answer {
    Example(Value),
    Impossible,
    Unknown(Doubt),
}

/// Where the search had to give up.
#[derive(Clone, Copy)]
pub(crate) struct Doubt {
    pub atom: Option<Atom>,
    pub reason: &'static str,
    /// Whether an example would pass a limit of size.
    pub is_of_size: bool,
}

/// A value for a property or an item.
#[derive(Clone, Default, PartialEq)]
struct Query {
    accepted_by: Vec<NodeId>,
    refused_by: Vec<NodeId>,
    other_than: Vec<Value>,
    writer: Option<Writer>,
}

/// A query by the classes of its nodes, so that equal questions about different places meet.
type Key = (BTreeSet<usize>, BTreeSet<usize>, Vec<String>, Option<Writer>);

pub(crate) struct Solver<'m> {
    model: &'m Model,
    facts: &'m mut Facts,
    /// The queries under way, and whether each was met again within itself.
    open: HashMap<Key, bool>,
    /// The queries found impossible so far, in order.
    refuted: Vec<Key>,
    doubts: HashMap<Key, Doubt>,
    /// How often every option of the choice that a keyword gives has been ruled out.
    conflicts: HashMap<Atom, usize>,
    random: Option<Rng>,
    depth: usize,
    steps: usize,
    budget: usize,
}

impl Answer {
    pub fn unknown(atom: Option<Atom>, reason: &'static str) -> Self {
        Self::Unknown(Doubt { atom, reason, is_of_size: false })
    }

    fn too_large(atom: Option<Atom>, reason: &'static str) -> Self {
        Self::Unknown(Doubt { atom, reason, is_of_size: true })
    }

    /// The first example among the answers. Without one, any doubt spoils the proof.
    pub fn first(answers: impl IntoIterator<Item = Self>) -> Self {
        let mut result = Self::Impossible;
        for answer in answers {
            match (&answer, &result) {
                (Self::Example(_), _) => return answer,
                (Self::Unknown(_), Self::Impossible) => result = answer,
                _ => {}
            }
        }
        result
    }

    pub fn example(self) -> Option<Value> {
        if let Self::Example(value) = self { Some(value) } else { None }
    }
}

impl<'m> Solver<'m> {
    /// The search takes at most `budget` steps, so its answer depends on no clock.
    pub fn new(model: &'m Model, facts: &'m mut Facts, budget: usize, random: Option<Rng>) -> Self {
        Self {
            model,
            facts,
            open: HashMap::new(),
            refuted: Vec::new(),
            doubts: HashMap::new(),
            conflicts: HashMap::new(),
            random,
            depth: 0,
            steps: 0,
            budget,
        }
    }

    /// Counts steps, and says whether the budget allows them.
    fn spend(&mut self, steps: usize) -> bool {
        self.steps = self.steps.saturating_add(steps);
        self.steps <= self.budget
    }

    fn out_of_steps(atom: Option<Atom>) -> Answer {
        Answer::unknown(atom, "the search ran out of steps")
    }

    /// The source of chance, while the value is still meant to vary.
    fn random(&mut self) -> Option<&mut Rng> {
        self.random.as_mut().filter(|_| self.depth <= RANDOM_DEPTH && self.steps <= RANDOM_STEPS)
    }

    /// Whether the member at `index` may be a mere variation of an earlier one.
    fn may_resemble(&mut self, index: usize) -> bool {
        index >= RANDOM_MEMBERS || self.random().is_none()
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.random().is_some_and(|random| random.f64() < probability)
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        self.random().into_iter().for_each(|random| random.shuffle(items));
    }

    fn child(&mut self, query: &Query) -> Answer {
        self.depth += 1;
        let answer = match self.depth {
            MAX_DEPTH => {
                Answer::too_large(None, "an example would nest deeper than the limit of 100")
            }
            _ => self.remembered(query),
        };
        self.depth -= 1;
        // Sizes multiply as arrays nest, even where each part is found at once.
        match &answer {
            Answer::Example(example) if !self.spend(size(example) / BYTES_PER_STEP) => {
                Self::out_of_steps(None)
            }
            _ => answer,
        }
    }

    fn remembered(&mut self, query: &Query) -> Answer {
        let classes = |nodes: &[NodeId]| {
            nodes.iter().map(|node| self.facts.classes[node.0]).collect::<BTreeSet<_>>()
        };
        let key: Key = (
            classes(&query.accepted_by),
            classes(&query.refused_by),
            query.other_than.iter().map(canonical).collect(),
            query.writer.clone(),
        );
        let varies = self.random().is_some();
        match (self.facts.settled.get(&key), self.doubts.get(&key)) {
            _ if !key.0.is_disjoint(&key.1) => return Answer::Impossible,
            (Some(None), _) => return Answer::Impossible,
            _ if varies => return self.solve(query.formulas()),
            (Some(Some(example)), _) => return Answer::Example(example.clone()),
            (_, Some(doubt)) => return Answer::Unknown(*doubt),
            (None, None) => {}
        }
        // Documents are finite, so the smallest answer to a query holds no other answer to it.
        if let Some(met_again) = self.open.get_mut(&key) {
            *met_again = true;
            return Answer::Impossible;
        }
        self.open.insert(key.clone(), false);
        let mark = self.refuted.len();
        let answer = self.solve(query.formulas());
        if self.open.remove(&key) == Some(true) && !matches!(answer, Answer::Impossible) {
            // These may rest on the assumption that this query has no answer.
            self.refuted.drain(mark..).for_each(|key| _ = self.facts.settled.remove(&key));
        }
        match &answer {
            Answer::Example(example) => _ = self.facts.settled.insert(key, Some(example.clone())),
            Answer::Unknown(doubt) => _ = self.doubts.insert(key, *doubt),
            Answer::Impossible => {
                self.facts.settled.insert(key.clone(), None);
                self.refuted.push(key);
            }
        }
        answer
    }
}

/// Roughly the bytes that the value takes in memory.
fn size(value: &Value) -> usize {
    // Not `size_of`, which depends on serde_json's features, as the verdicts then would.
    const NODE: usize = 32;
    NODE + match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(size).sum(),
        Value::Object(members) => {
            members.iter().map(|(key, member)| key.len() + size(member)).sum()
        }
        _ => 0,
    }
}

impl Query {
    fn formulas<'m>(&self) -> Vec<Formula<'m>> {
        let mut formulas =
            Vec::from_iter(self.accepted_by.iter().map(|&node| Formula::Node(node, true)));
        formulas.extend(self.refused_by.iter().map(|&node| Formula::Node(node, false)));
        if !self.other_than.is_empty() {
            formulas.push(Formula::OtherThan(self.other_than.clone().into()));
        }
        formulas.extend(self.writer.clone().map(Formula::WrittenBy));
        formulas
    }

    /// Whether the value is sure to answer the query.
    fn suits(&self, model: &Model, value: &Value) -> bool {
        self.formulas().iter().all(|formula| formula.holds_for(model, value) == Some(true))
    }

    fn add(&mut self, other: &Self) {
        self.accepted_by.extend(&other.accepted_by);
        self.refused_by.extend(&other.refused_by);
    }
}

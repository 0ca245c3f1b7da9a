//! Test cases for a schema: a document for each thing that it allows, and for each that it forbids.
//!
//! Each case comes from a [variation](variations) of the schema that differs in one keyword. The
//! search is asked for a document on which the two disagree.

mod positions;
mod variations;

use std::path::Path;

use fastrand::Rng;
use indexmap::IndexMap;
use serde_json::{Value, json};
use typetight_schema::model::{Model, NodeId, canonical};
use typetight_schema::with_room;

use self::positions::{Branches, Positions};
use self::variations::{Variation, variations};
use crate::judge::Judge;
use crate::solve::{Answer, Facts, Formula, Solver};
use crate::{Error, Place, Problem, Settings, validate};

/// The steps that the search for one case may take at one position.
const BUDGET: usize = 20_000;
/// The same for a search that is told which branches to take.
const GUIDED_BUDGET: usize = 5_000;
/// After so many searches that found nothing, the others get a tenth of that. A schema on which they
/// are all stuck would otherwise take minutes.
const PATIENCE: usize = 30;

/// Documents that test whether a program agrees with a schema. They are the same on every run.
///
/// There is a valid one for each property, variant and enum value. For each assertion there is a
/// small one whose verdict changes if that alone is removed.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Cases {
    /// The schema, with all that it refers to.
    pub schema: Value,
    /// The documents, each with the verdict of the `jsonschema` crate.
    pub cases: Vec<Case>,
    /// The assertions that no case shows.
    pub gaps: Vec<Gap>,
    name: String,
}

/// One document.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Case {
    /// What it shows, and where that stands in the schema.
    pub description: String,
    /// The document.
    pub data: Value,
    /// Whether the schema accepts it.
    pub is_valid: bool,
    /// The assertions without which it would have the other verdict.
    pub assertions: Vec<Place>,
}

/// An assertion for which no case was found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Gap {
    /// Where it stands.
    pub place: Place,
    /// Why there is none.
    pub reason: &'static str,
}

struct Search<'m> {
    model: &'m mut Model,
    facts: Facts,
    root: NodeId,
    positions: Positions,
    stuck_searches: usize,
}

impl Cases {
    /// The cases for a schema. `at` is the JSON Pointer of a subschema, the name of a definition, or
    /// empty for the whole file.
    pub fn new(path: impl AsRef<Path>, at: &str, settings: &Settings) -> Result<Self, Error> {
        let (mut model, settings) =
            validate::read_with_settings(path.as_ref(), &settings.clone().for_subschema(at))?;
        let root = &model.roots[0];
        if !root.has_type {
            let problem = Problem::new(path.as_ref(), "this file holds several schemas");
            return Err(problem.with_remedy("name one after the file, such as #Order").into());
        }
        let root = root.node;
        let mut judge = Judge::of(&model, &settings);
        Ok(Self::of(&mut model, root, &mut judge)?)
    }

    pub(crate) fn of(model: &mut Model, root: NodeId, judge: &mut Judge) -> Result<Self, Problem> {
        with_room(|| {
            judge.prepare(model, root);
            if judge.accepts(root, &Value::Null).is_none() {
                let message =
                    "the jsonschema crate cannot read this schema, so nothing can label its cases";
                return Err(Problem::new(model.place(root), message));
            }
            let schema = judge.schema(model, root);
            let name = model.address(root).trim_end_matches('#').to_owned();
            let positions = Positions::of(model, root);
            let (mut cases, gaps) =
                Search { facts: Facts::of(model), model, root, positions, stuck_searches: 0 }.run();
            for case in &mut cases {
                case.is_valid = judge.accepts(root, &case.data) == Some(true);
            }
            Ok(Self { schema, cases, gaps, name })
        })
    }

    /// How many assertions the cases show.
    pub fn assertions(&self) -> usize {
        self.cases.iter().map(|case| case.assertions.len()).sum()
    }

    /// A file in the format of the official JSON Schema Test Suite.
    pub fn to_json(&self) -> Value {
        let test = |case: &Case| json!({"description": case.description, "data": case.data, "valid": case.is_valid});
        let tests = Value::from_iter(self.cases.iter().map(test));
        json!([{"description": self.name, "schema": self.schema, "tests": tests}])
    }
}

impl Search<'_> {
    fn run(mut self) -> (Vec<Case>, Vec<Gap>) {
        let mut cases: IndexMap<String, Case> = IndexMap::new();
        let mut gaps = Vec::new();
        let mut add = |data: Value, description: String, assertion: Option<Place>| {
            let case = Case { description, data, is_valid: false, assertions: Vec::new() };
            cases.entry(canonical(&case.data)).or_insert(case).assertions.extend(assertion);
        };
        if let Answer::Example(data) = self.solve(&[Formula::Node(self.root, true)]) {
            add(data, "has only what is required".into(), None);
        }
        for node in self.positions.nodes() {
            for variation in variations(self.model, node) {
                let answer = self.disagreement(node, &variation);
                let assertion = variation.assertion.map(|atom| self.model.atom_place(atom));
                match (answer, assertion) {
                    (Answer::Example(data), assertion) => {
                        add(data, variation.description, assertion)
                    }
                    (Answer::Impossible, Some(place)) => {
                        gaps.push(Gap {
                            place,
                            reason: "other keywords give each document the same verdict",
                        });
                    }
                    (Answer::Unknown(doubt), Some(place)) => {
                        gaps.push(Gap { place, reason: doubt.reason })
                    }
                    (_, None) => {}
                }
            }
        }
        (cases.into_values().collect(), gaps)
    }

    /// A document that only the schema accepts, or only its variation.
    fn disagreement(&mut self, node: NodeId, variation: &Variation) -> Answer {
        let count = self.model.nodes.len();
        let mut result = Answer::Impossible;
        for position in self.positions.of_node(node) {
            result = Answer::first([result, self.disagreement_at(position, node, variation)]);
            self.model.drop_variations(count);
            self.facts.drop_nodes(count);
            if matches!(result, Answer::Example(_)) {
                break;
            }
        }
        result
    }

    fn disagreement_at(&mut self, position: usize, node: NodeId, variation: &Variation) -> Answer {
        let keywords = variation.keywords(self.model, node);
        let is_weaker = variation.assertion.is_some();
        let looser = if is_weaker { keywords.clone() } else { self.model.keywords(node).to_vec() };
        let varied = self.positions.vary(self.model, position, node, keywords, Branches::All);
        let guide = self.positions.vary(self.model, position, node, looser, Branches::Leading);
        self.facts.add_nodes(self.model);

        let valid = [Formula::Node(self.root, true), Formula::Node(varied, false)];
        let invalid = [Formula::Node(varied, true), Formula::Node(self.root, false)];
        // Under `not`, `if` or `oneOf`, to remove an assertion can make the schema refuse more.
        let questions = if is_weaker { vec![invalid, valid] } else { vec![valid] };
        // On its own, the search gets lost among the ways to fail the other branches of a large union.
        let guided = questions.iter().find_map(|question| {
            let formulas = [&[Formula::Node(guide, true)], &question[..]].concat();
            self.attempt(&formulas, GUIDED_BUDGET, None).example()
        });
        match guided {
            Some(example) => Answer::Example(example),
            None => Answer::first(questions.iter().map(|question| self.solve(question))),
        }
    }

    /// The plainest value, or a varied one where the search for that is stuck.
    fn solve(&mut self, formulas: &[Formula<'static>]) -> Answer {
        if self.stuck_searches >= PATIENCE {
            return self.attempt(formulas, BUDGET / 10, None);
        }
        let plain = self.attempt(formulas, BUDGET, None);
        if !matches!(plain, Answer::Unknown(_)) {
            return plain;
        }
        let varied =
            (0..8).map(|seed| self.attempt(formulas, BUDGET / 10, Some(Rng::with_seed(seed))));
        let answer = Answer::first([plain].into_iter().chain(varied));
        self.stuck_searches += usize::from(matches!(answer, Answer::Unknown(_)));
        answer
    }

    fn attempt(
        &mut self,
        formulas: &[Formula<'static>],
        budget: usize,
        random: Option<Rng>,
    ) -> Answer {
        let answer =
            Solver::new(self.model, &mut self.facts, budget, random).solve(formulas.to_vec());
        let fits = |value| {
            formulas.iter().all(|formula| formula.holds_for(self.model, value) == Some(true))
        };
        match &answer {
            Answer::Example(value) if !fits(value) => {
                Answer::unknown(None, "no example was found, and none was ruled out")
            }
            _ => answer,
        }
    }
}

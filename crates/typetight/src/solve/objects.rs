//! Objects. Keys that no keyword names differ only in which patterns they match, so one key for
//! each combination of patterns stands for all.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value};
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Evaluated, Keyword, Model, NodeId, PatternId};

use super::search::Case;
use super::variations::spellings;
use super::writer::{Declarations, Keys};
use super::{Answer, Formula, Query, Solver};

/// With more patterns than this, their combinations are not all tried.
const MAX_PATTERNS: usize = 7;
const MAX_PROPERTIES: u64 = 2_000;

/// A keyword, and for `unevaluatedProperties` what it is sure to leave alone.
type Applicator<'m> = (Atom, Option<Evaluated<'m>>);

struct Plan<'m> {
    holding: Vec<Applicator<'m>>,
    /// Keywords that some key, whichever, must break.
    broken: Vec<Applicator<'m>>,
    /// The `propertyNames` that hold.
    key_schemas: Vec<NodeId>,
    named: IndexSet<&'m str>,
    absent: IndexSet<&'m str>,
    patterns: IndexSet<PatternId>,
    sizes: (u64, u64),
    /// What the writer declares, if it writes nothing else.
    declared: Option<(Declarations, Keys<'m>)>,
}

/// The keys that must be there, each with the subschemas that must refuse its value.
type Present = IndexMap<String, Vec<NodeId>>;

impl<'m> Solver<'m> {
    pub(super) fn object(&mut self, case: &Case<'m>, sizes: (u64, u64)) -> Answer {
        let model = self.model;
        let mut plan = Plan {
            holding: Vec::new(),
            broken: Vec::new(),
            key_schemas: Vec::new(),
            named: IndexSet::new(),
            absent: IndexSet::new(),
            patterns: IndexSet::new(),
            sizes,
            declared: None,
        };
        let mut present = Present::new();
        for literal in &case.literals {
            match *literal {
                Formula::Has(key, false) => _ = plan.absent.insert(key),
                Formula::Has(key, true) => _ = present.entry(key.to_owned()).or_default(),
                Formula::BadProperty(key, node) => {
                    present.entry(key.to_owned()).or_default().push(node)
                }
                Formula::Keyword(atom, holds) => plan.add(model, atom, holds),
                _ => {}
            }
        }
        if present.keys().any(|key| plan.absent.contains(key.as_str())) {
            return Answer::Impossible;
        }
        if let Some(writer) = &case.writer {
            let declarations = writer.declarations(model, Types::OBJECT);
            let keys = declarations.keys(model);
            if present.keys().any(|key| !keys.allow(model, key, true)) {
                return Answer::Impossible;
            }
            plan.named.extend(&keys.names);
            plan.patterns.extend(&keys.patterns);
            plan.declared = Some((declarations, keys));
        }
        match self.break_keywords(case, &plan, 0, present) {
            // One key may have to break several keywords at once, which the stand-ins can miss.
            Answer::Impossible if plan.broken.len() > 1 && sizes.1 != u64::MAX => {
                case.doubt(model, "too few properties are allowed to be sure")
            }
            answer => answer,
        }
    }

    /// Tries each key that could break the keyword at `next`.
    fn break_keywords(
        &mut self,
        case: &Case<'m>,
        plan: &Plan<'m>,
        next: usize,
        present: Present,
    ) -> Answer {
        let model = self.model;
        let Some((atom, evaluated)) = plan.broken.get(next) else {
            return self.fill_object(case, plan, &present);
        };
        let key_schema =
            if let Keyword::PropertyNames(schema) = model[*atom] { Some(schema) } else { None };
        let with_key = |this: &mut Self, key: &str| {
            let ways: Vec<Option<NodeId>> = match key_schema {
                _ if plan.absent.contains(key) => Vec::new(),
                Some(schema) => Vec::from_iter(
                    (model.accepts(schema, &key.into()) != Some(true)).then_some(None),
                ),
                None => model
                    .static_property_schemas(*atom, evaluated.as_ref(), key)
                    .into_iter()
                    .map(Some)
                    .collect(),
            };
            Answer::first(ways.into_iter().map(|refusing| {
                let mut present = present.clone();
                present.entry(key.to_owned()).or_default().extend(refusing);
                if this.spend(1) {
                    this.break_keywords(case, plan, next + 1, present)
                } else {
                    Self::out_of_steps(Some(*atom))
                }
            }))
        };
        let known: IndexSet<&str> =
            present.keys().map(String::as_str).chain(plan.named.iter().copied()).collect();
        let named = Answer::first(known.iter().map(|key| with_key(self, key)));
        let fresh = plan.combinations().map(|combination| {
            match self.fresh_key(plan, combination, &known, key_schema) {
                Answer::Example(Value::String(key)) => with_key(self, &key),
                other => other,
            }
        });
        Answer::first([named].into_iter().chain(fresh).chain(plan.untried(case, model)))
    }

    /// A key that matches just the patterns in `combination`, and that nothing names.
    fn fresh_key(
        &mut self,
        plan: &Plan<'m>,
        combination: usize,
        taken: &IndexSet<&str>,
        refused_by: Option<NodeId>,
    ) -> Answer {
        let matches = plan.patterns.iter().enumerate().map(|(bit, &pattern)| {
            Formula::Matches(
                pattern,
                combination.checked_shr(bit as u32).is_some_and(|rest| rest & 1 == 1),
            )
        });
        let schemas = plan
            .key_schemas
            .iter()
            .map(|&schema| Formula::Node(schema, true))
            .chain(refused_by.map(|schema| Formula::Node(schema, false)));
        let mut others: Vec<Value> =
            taken.iter().chain(&plan.absent).map(|&key| key.into()).collect();
        let formulas: Vec<Formula<'m>> = matches.chain(schemas).collect();
        let other_than = |others: &[Value]| {
            [formulas.clone(), vec![Formula::OtherThan(others.to_vec().into())]].concat()
        };
        // The empty key would make a puzzling example, so it is the last resort.
        let last_resort = other_than(&others);
        others.push("".into());
        let readable = Value::from("other");
        let is_met = |formula: &Formula<'m>| formula.holds_for(self.model, &readable) == Some(true);
        if self.random.is_none() && last_resort.iter().all(is_met) {
            return Answer::Example(readable);
        }
        Answer::first(
            [other_than(&others), last_resort]
                .into_iter()
                .map(|formulas| self.solve_for(Types::STRING, formulas)),
        )
    }

    /// One more fresh key: if it can be, a variation of the `first` one for this combination.
    fn next_key(
        &mut self,
        plan: &Plan<'m>,
        combination: usize,
        members: &Map<String, Value>,
        first: Option<&str>,
    ) -> Answer {
        let model = self.model;
        if let Some(first) = first.filter(|_| self.may_resemble(members.len())) {
            let is_alike =
                |key: &String| {
                    !members.contains_key(key)
                        && !plan.named.contains(key.as_str())
                        && !plan.absent.contains(key.as_str())
                        && plan.patterns.iter().all(|&pattern| {
                            model[pattern].search(key) == model[pattern].search(first)
                        })
                        && plan.key_schemas.iter().all(|&schema| {
                            model.accepts(schema, &key.as_str().into()) == Some(true)
                        })
                };
            if let Some(key) = spellings(first, members.len()).find(is_alike) {
                return Answer::Example(key.into());
            }
        }
        self.spend(members.len());
        let taken = members.keys().map(String::as_str).chain(plan.named.iter().copied()).collect();
        self.fresh_key(plan, combination, &taken, None)
    }

    fn property(&mut self, plan: &Plan<'m>, key: &str, refused_by: &[NodeId]) -> Answer {
        let model = self.model;
        if plan.key_schemas.iter().any(|&schema| model.accepts(schema, &key.into()) == Some(false))
        {
            return Answer::Impossible;
        }
        let mut writer = None;
        if let Some((declarations, keys)) = &plan.declared {
            if !keys.allow(model, key, plan.named.contains(key)) {
                return Answer::Impossible;
            }
            writer = declarations.of_property(model, key);
        }
        let accepted_by = plan
            .holding
            .iter()
            .flat_map(|(atom, evaluated)| {
                model.static_property_schemas(*atom, evaluated.as_ref(), key)
            })
            .collect();
        self.child(&Query {
            accepted_by,
            refused_by: refused_by.to_vec(),
            other_than: Vec::new(),
            writer,
        })
    }

    fn fill_object(&mut self, case: &Case<'m>, plan: &Plan<'m>, present: &Present) -> Answer {
        let (min, max) = plan.sizes;
        if present.len() as u64 > max {
            return Answer::Impossible;
        }
        // The values that must be refused are the likeliest to be impossible, so they go first.
        let mut needed: Vec<(&String, &Vec<NodeId>)> = present.iter().collect();
        needed.sort_by_key(|(_, refused_by)| refused_by.is_empty());
        let mut members = Map::new();
        let mut doubt = None;
        for (key, refused_by) in needed {
            match self.property(plan, key, refused_by) {
                Answer::Example(value) => _ = members.insert(key.clone(), value),
                Answer::Impossible => return Answer::Impossible,
                unknown => _ = doubt.get_or_insert(unknown),
            }
        }
        if let Some(unknown) = doubt {
            return unknown;
        }

        let share = self.random().map_or(0.0, |random| [0.0, 0.3, 0.6, 1.0][random.usize(..4)]);
        let mut failures = Vec::new();
        for &key in plan
            .named
            .iter()
            .filter(|&&key| !present.contains_key(key) && !plan.absent.contains(key))
        {
            if (members.len() as u64) < min || ((members.len() as u64) < max && self.chance(share))
            {
                match self.property(plan, key, &[]) {
                    Answer::Example(value) => _ = members.insert(key.to_owned(), value),
                    failure => failures.push(failure),
                }
            }
        }
        let mut combinations: Vec<usize> = plan.combinations().collect();
        // Keys that a pattern describes show more of the schema than those that match none.
        combinations.sort_by_key(|combination| combination.count_ones().wrapping_sub(1));
        self.shuffle(&mut combinations);
        let need = max.min(min.max(
            members.len() as u64
                + u64::from(self.chance(share))
                + u64::from(self.chance(share / 2.0)),
        ));
        for combination in combinations {
            let mut first_key = None;
            while (members.len() as u64) < need.min(MAX_PROPERTIES) {
                let member = match self.next_key(plan, combination, &members, first_key.as_deref())
                {
                    Answer::Example(Value::String(key)) => {
                        first_key.get_or_insert_with(|| key.clone());
                        (self.property(plan, &key, &[]), key)
                    }
                    failure => (failure, String::new()),
                };
                match member {
                    (Answer::Example(value), key) => _ = members.insert(key, value),
                    (failure, _) => {
                        failures.push(failure);
                        break;
                    }
                }
            }
        }
        match members.len() as u64 {
            count if count >= min => Answer::Example(members.into()),
            MAX_PROPERTIES.. => case.too_large(
                self.model,
                "an example would have more properties than the limit of 2,000",
            ),
            _ => Answer::first(failures.into_iter().chain(plan.untried(case, self.model))),
        }
    }
}

impl<'m> Plan<'m> {
    fn add(&mut self, model: &'m Model, atom: Atom, holds: bool) {
        let evaluated = match &model[atom] {
            Keyword::PropertyNames(schema) if holds => return self.key_schemas.push(*schema),
            // Where the keys that it covers depend on the value, letting it pass everything, or
            // breaking it with any key that it might cover, keeps a proof sound.
            Keyword::UnevaluatedProperties(_) if holds => model.evaluated(atom),
            Keyword::UnevaluatedProperties(_) => Some(model.always_evaluated(atom)),
            Keyword::Properties(_)
            | Keyword::PatternProperties(_)
            | Keyword::AdditionalProperties(_)
            | Keyword::PropertyNames(_) => None,
            _ => return,
        };
        self.named.extend(
            model
                .properties(atom.node)
                .into_iter()
                .flat_map(|named| named.keys())
                .map(String::as_str),
        );
        self.patterns.extend(model.pattern_properties(atom.node).iter().map(|entry| entry.0));
        if let Some(evaluated) = &evaluated {
            self.named.extend(&evaluated.names);
            self.patterns.extend(&evaluated.patterns);
        }
        if holds { &mut self.holding } else { &mut self.broken }.push((atom, evaluated));
    }

    /// Sets of patterns, as bits. If there are too many, only those of at most one pattern.
    fn combinations(&self) -> Box<dyn Iterator<Item = usize>> {
        match self.patterns.len() {
            count @ ..=MAX_PATTERNS => Box::new(0..1 << count),
            count => Box::new(
                [0].into_iter().chain((0..count.min(usize::BITS as usize)).map(|bit| 1 << bit)),
            ),
        }
    }

    fn untried(&self, case: &Case<'m>, model: &Model) -> Option<Answer> {
        (self.patterns.len() > MAX_PATTERNS)
            .then(|| case.doubt(model, "there are too many patterns for keys"))
    }
}

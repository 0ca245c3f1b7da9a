//! Splitting on choices until a value fits or every way is closed.

use std::collections::HashMap;

use serde_json::Value;
use typetight_runtime::__private::{AsJson, Types};
use typetight_schema::model::{Atom, Keyword, Model};

use super::formula::all_of;
use super::{Answer, Formula, Solver};

/// Plain types first, so that examples are small.
const TYPES: [Types; 7] = [
    Types::STRING,
    Types::INTEGER,
    Types::FRACTION,
    Types::BOOLEAN,
    Types::NULL,
    Types::OBJECT,
    Types::ARRAY,
];
/// The most choices that may be made about one value, one within another.
const MAX_CHOICES: usize = 400;

/// What is known of a value of one type.
#[derive(Clone)]
pub(super) struct Case<'m> {
    pub types: Types,
    /// Conditions that need no more breaking down.
    pub literals: Vec<Formula<'m>>,
    /// Disjunctions that are not decided yet.
    choices: Vec<Formula<'m>>,
    /// Whether each class of node (`true`) or of keyword must hold.
    assumed: HashMap<(bool, usize), bool>,
    depth: usize,
}

impl<'m> Case<'m> {
    /// The keywords that must hold, or those that must fail.
    pub fn keywords(
        &self,
        model: &'m Model,
        wanted: bool,
    ) -> impl Iterator<Item = (Atom, &'m Keyword)> + Clone {
        self.literals.iter().filter_map(move |literal| match *literal {
            Formula::Keyword(atom, holds) if holds == wanted => Some((atom, &model[atom])),
            _ => None,
        })
    }

    pub fn excluded(&self) -> impl Iterator<Item = &Value> {
        self.literals.iter().flat_map(|literal| {
            if let Formula::OtherThan(values) = literal { &values[..] } else { &[] }
        })
    }

    /// The least and the greatest length, count of items or count of properties.
    pub fn size_range(&self, model: &'m Model) -> (u64, u64) {
        use Keyword::*;
        let mut range = (0, u64::MAX);
        for holds in [true, false] {
            for (_, keyword) in self.keywords(model, holds) {
                match (keyword, holds) {
                    (&(MinLength(min) | MinItems(min) | MinProperties(min)), true) => {
                        range.0 = range.0.max(min)
                    }
                    (&(MaxLength(max) | MaxItems(max) | MaxProperties(max)), true) => {
                        range.1 = range.1.min(max)
                    }
                    (&(MinLength(min) | MinItems(min) | MinProperties(min)), false) => {
                        range.1 = range.1.min(min.saturating_sub(1))
                    }
                    (&(MaxLength(max) | MaxItems(max) | MaxProperties(max)), false) => {
                        range.0 = range.0.max(max.saturating_add(1))
                    }
                    _ => {}
                }
            }
        }
        range
    }

    pub fn admits(&self, model: &Model, value: &Value) -> bool {
        self.types.admit(value)
            && self.literals.iter().all(|literal| literal.holds_for(model, value) != Some(false))
    }

    /// Gives up, pointing at the last keyword that took part.
    pub fn doubt(&self, model: &Model, reason: &'static str) -> Answer {
        Answer::unknown(self.last_keyword(model), reason)
    }

    pub fn too_large(&self, model: &Model, reason: &'static str) -> Answer {
        Answer::too_large(self.last_keyword(model), reason)
    }

    fn last_keyword(&self, model: &Model) -> Option<Atom> {
        self.literals.iter().rev().find_map(|literal| literal.atom(model))
    }
}

impl<'m> Solver<'m> {
    /// A value that meets all the formulas.
    pub fn solve(&mut self, formulas: Vec<Formula<'m>>) -> Answer {
        let mut types = TYPES;
        self.shuffle(&mut types);
        if self.chance(0.7) {
            // Where a schema describes objects without demanding one, objects are the point.
            types.sort_by_key(|&types| !self.is_described(&formulas, types));
        }
        Answer::first(types.into_iter().map(|types| self.solve_for(types, formulas.clone())))
    }

    fn is_described(&self, formulas: &[Formula<'_>], types: Types) -> bool {
        formulas.iter().any(|formula| match formula {
            Formula::Node(node, true) => !self.model[*node].types.sure.contains(types),
            _ => false,
        })
    }

    pub fn solve_for(&mut self, types: Types, formulas: Vec<Formula<'m>>) -> Answer {
        let case = Case {
            types,
            literals: Vec::new(),
            choices: Vec::new(),
            assumed: HashMap::new(),
            depth: 0,
        };
        self.explore(case, Formula::All(formulas))
    }

    fn explore(&mut self, mut case: Case<'m>, formula: Formula<'m>) -> Answer {
        let model = self.model;
        if !self.spend(1) || case.depth > MAX_CHOICES {
            return Self::out_of_steps(formula.atom(model));
        }
        if !self.assume(&mut case, formula) {
            return Answer::Impossible;
        }
        if let Some(values) = listed_values(model, &case) {
            return self.pick(&case, values);
        }
        let open = match !case.choices.is_empty() && self.chance(0.8) {
            true => 0,
            false => match self.build(&case) {
                Answer::Impossible => return Answer::Impossible,
                Answer::Example(value) => match self.failed_choice(&case, &value) {
                    Some(failed) => failed,
                    None => return Answer::Example(value),
                },
                unknown if case.choices.is_empty() => return unknown,
                // A later choice of branch may still make the undecided part irrelevant.
                Answer::Unknown(_) => 0,
            },
        };
        let Formula::Any(mut options) = case.choices.remove(open) else {
            return Answer::Impossible;
        };
        self.shuffle(&mut options);
        case.depth += 1;
        Answer::first(options.into_iter().map(|option| self.explore(case.clone(), option)))
    }

    /// Of the choices that the value fails, the one to split on. Which keyword refuses comes
    /// first, because most of its options close at once.
    fn failed_choice(&mut self, case: &Case<'m>, value: &Value) -> Option<usize> {
        self.spend(case.choices.len() / 8);
        let failed = case
            .choices
            .iter()
            .enumerate()
            .filter(|(_, choice)| choice.holds_for(self.model, value) != Some(true));
        let is_refusal = |choice: &Formula<'_>| {
            let Formula::Any(options) = choice else { return false };
            options.iter().all(|option| {
                matches!(option, Formula::Keyword(_, false) | Formula::BadProperty(..))
            })
        };
        failed.min_by_key(|(_, choice)| !is_refusal(choice)).map(|(index, _)| index)
    }

    /// Adds a formula to the case. `false` if that is a plain contradiction.
    fn assume(&mut self, case: &mut Case<'m>, formula: Formula<'m>) -> bool {
        let model = self.model;
        if let Some(decided) = self.decided(case, &formula) {
            return decided;
        }
        match formula {
            Formula::All(parts) => return parts.into_iter().all(|part| self.assume(case, part)),
            Formula::Any(mut options) => {
                let verdicts: Vec<Option<bool>> =
                    options.iter().map(|option| self.decided(case, option)).collect();
                let mut open = verdicts.iter().map(Option::is_none);
                options.retain(|_| open.next() == Some(true));
                match options.len() {
                    _ if verdicts.contains(&Some(true)) => {}
                    0 => return false,
                    1 => return self.assume(case, options.remove(0)),
                    _ => case.choices.push(Formula::Any(options)),
                }
            }
            Formula::Node(node, holds) => {
                let keywords =
                    model.atoms(node).map(|atom| Formula::Keyword(atom, holds)).collect();
                let is_consistent = self.assume(
                    case,
                    if holds { Formula::All(keywords) } else { Formula::Any(keywords) },
                );
                // A `$ref` shares the class of its target, so the class is marked as done only
                // after the reference is followed.
                return is_consistent
                    && *case.assumed.entry((true, self.facts.classes[node.0])).or_insert(holds)
                        == holds;
            }
            Formula::Keyword(atom, holds) => {
                // A `$ref` to a `$ref` shares its class too, so it is followed without marking
                // that.
                if !matches!(model[atom], Keyword::Ref(_)) {
                    case.assumed.insert((false, self.keyword_class(atom)), holds);
                }
                match Formula::expand(model, atom, holds) {
                    Some(simpler) => return self.assume(case, simpler),
                    None => case.literals.push(formula),
                }
            }
            Formula::Only(union, chosen) => {
                let branches = model[union].branches().unwrap_or_default().iter().enumerate();
                let parts = branches.map(|(index, &branch)| Formula::Node(branch, index == chosen));
                return self.assume(case, Formula::All(parts.collect()));
            }
            literal => case.literals.push(literal),
        }
        true
    }

    /// Whether the type of the value, or what is assumed already, settles the formula.
    fn decided(&mut self, case: &Case<'m>, formula: &Formula<'m>) -> Option<bool> {
        let (accepted, class, holds) = match *formula {
            Formula::Node(node, holds) => {
                (self.model[node].types, (true, self.facts.classes[node.0]), holds)
            }
            Formula::Keyword(atom, holds) => {
                (self.model.types_of(&self.model[atom]), (false, self.keyword_class(atom)), holds)
            }
            Formula::Only(union, chosen) => {
                let branch = self.model[union].branches()?[chosen];
                return self.decided(case, &Formula::Node(branch, true)).filter(|holds| !holds);
            }
            Formula::All(ref parts) => {
                return all_of(parts.iter().map(|part| self.decided(case, part)));
            }
            _ => return None,
        };
        let by_type = (accepted.sure.contains(case.types).then_some(true))
            .or((!accepted.possible.contains(case.types)).then_some(false));
        by_type.or(case.assumed.get(&class).copied()).map(|actual| actual == holds)
    }

    /// Keywords of one class accept the same values. Some depend on the keywords beside them.
    fn keyword_class(&mut self, atom: Atom) -> usize {
        let model = self.model;
        let facts = &mut *self.facts;
        *facts.keyword_classes.entry(atom).or_insert_with(|| {
            let context = match model[atom] {
                Keyword::AdditionalProperties(_) => {
                    let mut names: Vec<&String> = model
                        .properties(atom.node)
                        .into_iter()
                        .flat_map(|named| named.keys())
                        .collect();
                    names.sort();
                    let patterns: Vec<&String> = model
                        .pattern_properties(atom.node)
                        .iter()
                        .map(|entry| &model[entry.0].source)
                        .collect();
                    format!("{names:?}{patterns:?}")
                }
                Keyword::Items(_) => model.prefix_items(atom.node).len().to_string(),
                Keyword::UnevaluatedItems(_) | Keyword::UnevaluatedProperties(_) => {
                    facts.classes[atom.node.0].to_string()
                }
                _ => String::new(),
            };
            let spelling = model.spell(atom, &mut |node| facts.classes[node.0]) + &context;
            let fresh = facts.spellings.len();
            *facts.spellings.entry(spelling).or_insert(fresh)
        })
    }

    /// With finitely many candidates, testing each one decides everything.
    fn pick(&mut self, case: &Case<'m>, values: &[Value]) -> Answer {
        let mut values: Vec<&Value> =
            values.iter().filter(|value| case.types.overlaps(Types::of(value.as_json()))).collect();
        self.shuffle(&mut values);
        self.spend(values.len() / 16);
        let fits = |value: &&Value| {
            case.literals
                .iter()
                .chain(&case.choices)
                .all(|formula| formula.holds_for(self.model, value) != Some(false))
        };
        values
            .into_iter()
            .find(fits)
            .map_or(Answer::Impossible, |value| Answer::Example(value.clone()))
    }

    /// A value that meets the literals.
    fn build(&mut self, case: &Case<'m>) -> Answer {
        let model = self.model;
        let mut sizes = case.size_range(model);
        if sizes.0 > sizes.1 {
            return Answer::Impossible;
        }
        // The builders leave out a few rare conditions, such as `maxContains` or being other than
        // some object. Their value is therefore tested, and a larger one tried if it fails.
        for attempt in 0..4 {
            let answer = match case.types {
                Types::STRING => return self.string(case, sizes),
                Types::OBJECT => self.object(case, sizes),
                Types::ARRAY => self.array(case, sizes),
                _ => return self.number(case),
            };
            match answer {
                Answer::Example(value) if case.admits(model, &value) => {
                    return Answer::Example(value);
                }
                Answer::Example(_) if self.random().is_some() => {}
                Answer::Example(_) if sizes.0 < sizes.1 => sizes.0 += 1,
                other if attempt == 0 && !matches!(other, Answer::Example(_)) => return other,
                _ => break,
            }
        }
        case.doubt(model, "no example was found, and none was ruled out")
    }
}

fn listed_values<'m>(model: &'m Model, case: &Case<'m>) -> Option<&'m [Value]> {
    static PLAIN: [Value; 3] = [Value::Null, Value::Bool(false), Value::Bool(true)];
    match case.types {
        Types::NULL | Types::BOOLEAN => Some(&PLAIN),
        _ => case
            .keywords(model, true)
            .filter_map(|(_, keyword)| keyword.values())
            .min_by_key(|values| values.len()),
    }
}

//! Splitting on choices until a value fits or every way is closed.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde_json::Value;
use typetight_runtime::__private::{AsJson, Types};
use typetight_schema::model::{Atom, Keyword, Model};

use super::formula::all_of;
use super::{Answer, Formula, Solver, Writer};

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

/// From this many unmet choices on, their first options are tried all at once.
const MANY_CHOICES: usize = 8;

/// What is known of a value of one type.
#[derive(Clone)]
pub(super) struct Case<'m> {
    pub types: Types,
    /// Conditions that need no more breaking down.
    pub literals: Vec<Formula<'m>>,
    /// Disjunctions that are not decided yet.
    choices: Vec<Choice<'m>>,
    /// Whether the first options of all choices have been tried at once.
    has_guessed: bool,
    pub writer: Option<Writer>,
    /// Whether the object must have each of these keys, or must lack it.
    keys: HashMap<&'m str, bool>,
    /// Whether each class of node (`true`) or of keyword must hold.
    assumed: HashMap<(bool, usize), bool>,
    depth: usize,
}

#[derive(Clone)]
struct Choice<'m> {
    options: Vec<Formula<'m>>,
    /// The keyword that gives it.
    source: Option<Atom>,
}

/// Why a choice is made before others, so that independent rules are not tried in every combination.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Urgency {
    /// Most options of a refusal close at once.
    is_refusal: bool,
    /// How many cases it has closed.
    conflicts: usize,
    /// Whether it differs between two versions.
    is_changed: bool,
}

impl Choice<'_> {
    fn holds_for(&self, model: &Model, value: &Value) -> Option<bool> {
        let fails = |option: &Formula<'_>| option.holds_for(model, value).map(|holds| !holds);
        all_of(self.options.iter().map(fails)).map(|all_fail| !all_fail)
    }

    /// Whether it is the choice of what refuses the value.
    fn is_refusal(&self) -> bool {
        use Formula::{BadItem, BadProperty, Has, Keyword, Node};
        self.options.iter().all(|option| {
            matches!(
                option,
                Keyword(_, false) | Node(_, false) | Has(_, false) | BadProperty(..) | BadItem(..)
            )
        })
    }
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
            has_guessed: false,
            writer: None,
            keys: HashMap::new(),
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
        if !self.assume(&mut case, formula, None) {
            return Answer::Impossible;
        }
        if let Some(values) = listed_values(model, &case) {
            return self.pick(&case, values);
        }
        if !case.choices.is_empty() && self.chance(0.8) {
            return self.split(case, 0);
        }
        let value = match self.build(&case) {
            Answer::Impossible => return Answer::Impossible,
            Answer::Example(value) => value,
            // A later choice of branch may still make the undecided part irrelevant.
            Answer::Unknown(_) if !case.choices.is_empty() => return self.split(case, 0),
            unknown @ Answer::Unknown(_) => return self.split_writer(&case).unwrap_or(unknown),
        };
        self.spend(case.choices.len() / 8);
        let is_unmet = |index: &usize| case.choices[*index].holds_for(model, &value) != Some(true);
        let unmet = Vec::from_iter((0..case.choices.len()).filter(is_unmet));
        if unmet.is_empty() {
            if case.writer.as_ref().is_some_and(|writer| !writer.writes(model, &value))
                && let Some(answer) = self.split_writer(&case)
            {
                return answer;
            }
            return Answer::Example(value);
        }
        // A value that breaks a rule of the writer is refused by the reader too, so that choice may
        // only seem to be met.
        let is_candidate = |index: &usize| {
            let urgency = self.urgency(&case.choices[*index]);
            unmet.binary_search(index).is_ok()
                || urgency.conflicts > 0
                || (urgency.is_refusal && urgency.is_changed)
        };
        let candidates = (0..case.choices.len()).filter(is_candidate);
        let index = candidates
            .min_by_key(|&index| Reverse(self.urgency(&case.choices[index])))
            .unwrap_or(unmet[0]);
        if unmet.len() >= MANY_CHOICES && !case.has_guessed && !case.choices[index].is_refusal() {
            case.has_guessed = true;
            if let Some(example) = self.guess(case.clone(), &unmet) {
                return Answer::Example(example);
            }
        }
        self.split(case, index)
    }

    fn urgency(&self, choice: &Choice<'m>) -> Urgency {
        let conflicts = choice.source.and_then(|source| self.conflicts.get(&source));
        Urgency {
            is_refusal: choice.is_refusal(),
            conflicts: conflicts.copied().unwrap_or(0),
            is_changed: choice.source.is_some_and(|source| self.facts.is_unique(source.node)),
        }
    }

    /// Tries each option of one choice.
    fn split(&mut self, mut case: Case<'m>, index: usize) -> Answer {
        let Choice { mut options, source } = case.choices.remove(index);
        self.shuffle(&mut options);
        case.depth += 1;
        // Most options of a refusal are closed at a glance, and need no copy of the case.
        options.retain(|option| !self.is_ruled_out(&case, option));
        let answer =
            Answer::first(options.into_iter().map(|option| self.explore(case.clone(), option)));
        if let (Answer::Impossible, Some(source)) = (&answer, source) {
            *self.conflicts.entry(source).or_default() += 1;
        }
        answer
    }

    /// Whether a property would have to be refused by the like of a subschema that accepts it.
    fn is_ruled_out(&self, case: &Case<'m>, option: &Formula<'m>) -> bool {
        let &Formula::BadProperty(key, refusing) = option else { return false };
        case.keywords(self.model, true).any(|(_, keyword)| {
            matches!(keyword, Keyword::Properties(properties)
                if properties.get(key).is_some_and(|&node| self.facts.are_alike(node, refusing)))
        })
    }

    /// Takes the first option of each of these choices, which meets independent rules in one step.
    fn guess(&mut self, mut case: Case<'m>, choices: &[usize]) -> Option<Value> {
        let firsts =
            choices.iter().rev().map(|&index| case.choices.remove(index).options.swap_remove(0));
        let firsts = Formula::All(firsts.collect());
        case.depth += 1;
        self.explore(case, firsts).example()
    }

    /// Tries each branch of a union that the writer may follow. `None` if it has no open union.
    fn split_writer(&mut self, case: &Case<'m>) -> Option<Answer> {
        let model = self.model;
        let writer = case.writer.as_ref()?;
        let union = *writer.declarations(model, case.types).unions.first()?;
        Some(Answer::first(model[union].branches()?.iter().map(|&branch| {
            let mut writer = writer.clone();
            writer.nodes.push(branch);
            let case = Case { writer: Some(writer), depth: case.depth + 1, ..case.clone() };
            self.explore(case, Formula::Node(branch, true))
        })))
    }

    /// Adds a formula to the case. `false` if that is a plain contradiction. `source` is the
    /// keyword that the formula is a part of.
    fn assume(&mut self, case: &mut Case<'m>, formula: Formula<'m>, source: Option<Atom>) -> bool {
        let model = self.model;
        if let Some(decided) = self.decided(case, &formula) {
            return decided;
        }
        match formula {
            Formula::All(parts) => {
                return parts.into_iter().all(|part| self.assume(case, part, source));
            }
            Formula::Any(mut options) => {
                let verdicts: Vec<Option<bool>> =
                    options.iter().map(|option| self.decided(case, option)).collect();
                let mut open = verdicts.iter().map(Option::is_none);
                options.retain(|_| open.next() == Some(true));
                match options.len() {
                    _ if verdicts.contains(&Some(true)) => {}
                    0 => return false,
                    1 => return self.assume(case, options.remove(0), source),
                    _ => case.choices.push(Choice { options, source }),
                }
            }
            Formula::Node(node, holds) => {
                let keywords =
                    model.atoms(node).map(|atom| Formula::Keyword(atom, holds)).collect();
                let is_consistent = self.assume(
                    case,
                    if holds { Formula::All(keywords) } else { Formula::Any(keywords) },
                    model.atoms(node).next(),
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
                    case.assumed.insert((false, self.facts.keyword_class(self.model, atom)), holds);
                }
                match Formula::expand(model, atom, holds) {
                    Some(simpler) => return self.assume(case, simpler, Some(atom)),
                    None => case.literals.push(formula),
                }
            }
            Formula::Only(union, chosen) => {
                let branches = model[union].branches().unwrap_or_default().iter().enumerate();
                let parts = branches.map(|(index, &branch)| Formula::Node(branch, index == chosen));
                return self.assume(case, Formula::All(parts.collect()), source);
            }
            Formula::WrittenBy(writer) => case.writer = Some(writer),
            Formula::Has(key, holds) => {
                case.keys.insert(key, holds);
                case.literals.push(formula);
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
            Formula::Keyword(atom, holds) => (
                self.model.types_of(&self.model[atom]),
                (false, self.facts.keyword_class(self.model, atom)),
                holds,
            ),
            Formula::Only(union, chosen) => {
                let branch = self.model[union].branches()?[chosen];
                return self.decided(case, &Formula::Node(branch, true)).filter(|holds| !holds);
            }
            Formula::Has(key, holds) => return case.keys.get(key).map(|&has| has == holds),
            Formula::All(ref parts) => {
                return all_of(parts.iter().map(|part| self.decided(case, part)));
            }
            _ => return None,
        };
        let by_type = (accepted.sure.contains(case.types).then_some(true))
            .or((!accepted.possible.contains(case.types)).then_some(false));
        by_type.or(case.assumed.get(&class).copied()).map(|actual| actual == holds)
    }

    /// With finitely many candidates, testing each one decides everything.
    fn pick(&mut self, case: &Case<'m>, values: &[Value]) -> Answer {
        let mut values: Vec<&Value> =
            values.iter().filter(|value| case.types.overlaps(Types::of(value.as_json()))).collect();
        self.shuffle(&mut values);
        self.spend(values.len() / 16);
        let fits = |value: &&Value| {
            case.literals.iter().all(|literal| literal.holds_for(self.model, value) != Some(false))
                && case
                    .choices
                    .iter()
                    .all(|choice| choice.holds_for(self.model, value) != Some(false))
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

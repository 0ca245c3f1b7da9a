//! Deciding an object's conditions from what its other keywords say of its properties.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

use super::Shaper;
use super::goals::Task;
use super::listed::listed_by;
use super::sketches::Sketch;
use crate::ir::Ty;

/// How many subschemas one deduction looks at. What is left then stays a check.
const BUDGET: usize = 20_000;

/// What is supposed of one property.
#[derive(Clone, Copy)]
pub(super) enum Supposed<'v> {
    Is(&'v Value),
    IsNoneOf(&'v [Value]),
}

#[derive(Default)]
pub(super) struct Deduced {
    /// The `if`s and the unions that are decided.
    pub settled: Vec<Atom>,
    /// The sides and the branches that apply for that.
    pub consequences: Vec<NodeId>,
    pub is_impossible: bool,
}

/// What is known of an `if` or a union.
enum Outcome {
    Open,
    /// This side or branch applies. An `if` may lack the side.
    Applies(Option<NodeId>),
    NoBranch,
}

pub(super) struct Deduction<'m> {
    model: &'m Model,
    /// The keywords that are known to hold.
    atoms: IndexSet<Atom>,
    supposed: Option<(&'m str, Supposed<'m>)>,
    required: HashSet<&'m str>,
    values: HashMap<&'m str, Option<Vec<&'m Value>>>,
    budget: usize,
}

impl Shaper<'_> {
    /// An object whose keywords decide some of its conditions has their consequences in their place.
    pub(super) fn sketch_deduced(&self, task: &Task) -> Option<Sketch> {
        let model = self.model;
        let has_conditions = task.atoms.iter().any(|&atom| is_conditional(model, atom));
        if task.goal.types != Types::OBJECT || !has_conditions {
            return None;
        }
        let is_open = |atom: Atom| !task.goal.settled.contains(&atom);
        let deduced = Deduction::new(model, &task.atoms, None).run(&is_open);
        // A definition that nothing fits keeps its struct, and gets a warning.
        if deduced.is_impossible && task.goal.nodes.len() > 1 {
            return Some(Sketch::Builtin(Ty::Never));
        }
        if deduced.settled.is_empty() {
            return None;
        }
        let mut goal = task.goal.clone();
        goal.settled.extend(deduced.settled);
        goal.nodes.extend(deduced.consequences);
        Some(Sketch::Same(goal))
    }
}

pub(super) fn is_conditional(model: &Model, atom: Atom) -> bool {
    matches!(model[atom], Keyword::If { .. })
        || model[atom].branches().is_some_and(|all| all.len() > 1)
}

impl<'m> Deduction<'m> {
    pub fn new(
        model: &'m Model,
        atoms: &[Atom],
        supposed: Option<(&'m str, Supposed<'m>)>,
    ) -> Self {
        let mut deduction = Self {
            model,
            atoms: IndexSet::new(),
            supposed,
            required: HashSet::new(),
            values: HashMap::new(),
            budget: BUDGET,
        };
        deduction.learn(atoms);
        deduction
    }

    fn learn(&mut self, atoms: &[Atom]) {
        self.atoms.extend(atoms);
        self.values.clear();
        let model = self.model;
        self.required.extend(required_by(model, atoms));
        for &atom in atoms {
            if let Keyword::If { then: Some(then), otherwise: Some(otherwise), .. } = model[atom] {
                let [then, otherwise] =
                    [then, otherwise].map(|side| required_by(model, &model.flatten(&[side])));
                self.required.extend(then.intersection(&otherwise));
            }
        }
    }

    /// Each consequence may decide more, so it goes on until nothing changes.
    pub fn run(&mut self, is_open: &dyn Fn(Atom) -> bool) -> Deduced {
        let model = self.model;
        let mut deduced = Deduced::default();
        let mut settled = HashSet::new();
        loop {
            let open = self.atoms.iter().copied();
            let open = open.filter(|&atom| is_conditional(model, atom) && is_open(atom));
            let open = Vec::from_iter(open.filter(|atom| !settled.contains(atom)));
            let known = deduced.consequences.len();
            for atom in open {
                match self.outcome(atom) {
                    Outcome::Open => {}
                    Outcome::NoBranch => deduced.is_impossible = true,
                    Outcome::Applies(consequence) => {
                        settled.insert(atom);
                        deduced.settled.push(atom);
                        deduced.consequences.extend(consequence);
                    }
                }
            }
            if deduced.consequences.len() == known {
                break;
            }
            self.learn(&model.flatten(&deduced.consequences[known..]));
        }
        let required = Vec::from_iter(self.required.iter().copied());
        deduced.is_impossible |= required.into_iter().any(|key| self.is_forbidden(key))
            || deduced
                .consequences
                .iter()
                .any(|&node| !model[node].types.possible.contains(Types::OBJECT));
        deduced
    }

    fn outcome(&mut self, atom: Atom) -> Outcome {
        if let Keyword::If { condition, then, otherwise } = self.model[atom] {
            return match self.holds(condition) {
                Some(true) => Outcome::Applies(then),
                Some(false) => Outcome::Applies(otherwise),
                None => Outcome::Open,
            };
        }
        let branches = self.model[atom].branches().unwrap_or_default().iter().copied();
        let mut live = branches.filter(|&branch| self.holds(branch) != Some(false));
        match (live.next(), live.next()) {
            (None, _) => Outcome::NoBranch,
            (only, None) => Outcome::Applies(only),
            _ => Outcome::Open,
        }
    }

    pub fn is_required(&self, key: &str) -> bool {
        self.required.contains(key)
    }

    pub fn declarations(&self, key: &str) -> Vec<NodeId> {
        self.atoms.iter().flat_map(|&atom| self.model.property_schemas(atom, key)).collect()
    }

    /// Values among which that of the property must be.
    pub fn values(&mut self, key: &'m str) -> Option<Vec<&'m Value>> {
        if let Some(known) = self.values.get(key) {
            return known.clone();
        }
        let model = self.model;
        let nodes = self.declarations(key);
        let listed = match self.supposed {
            Some((supposed, Supposed::Is(value))) if supposed == key => Some(vec![value]),
            _ if nodes.iter().any(|&node| model[node].types.possible == Types::NONE) => {
                Some(Vec::new())
            }
            _ => listed_by(model, &nodes),
        };
        let values = listed.map(|mut values| {
            values.retain(|value| self.may_be(key, &nodes, value));
            values
        });
        self.values.insert(key, values.clone());
        values
    }

    fn may_be(&self, key: &str, declarations: &[NodeId], value: &Value) -> bool {
        let is_excluded = matches!(self.supposed,
            Some((supposed, Supposed::IsNoneOf(known))) if supposed == key && known.contains(value));
        !is_excluded
            && declarations.iter().all(|&node| self.model.accepts(node, value) != Some(false))
    }

    fn is_forbidden(&mut self, key: &'m str) -> bool {
        self.values(key).is_some_and(|values| values.is_empty())
    }

    fn is_present(&mut self, key: &'m str) -> Option<bool> {
        if self.is_required(key) {
            return Some(true);
        }
        self.is_forbidden(key).then_some(false)
    }

    /// The verdict of a subschema on every such object, if they all get the same.
    fn holds(&mut self, node: NodeId) -> Option<bool> {
        self.budget = self.budget.checked_sub(1)?;
        all(self.model.atoms(node).map(|atom| self.keyword_holds(atom)))
    }

    fn keyword_holds(&mut self, atom: Atom) -> Option<bool> {
        let keyword = &self.model[atom];
        let accepted = self.model.types_of(keyword);
        if accepted.sure.contains(Types::OBJECT) || !accepted.possible.contains(Types::OBJECT) {
            return Some(accepted.sure.contains(Types::OBJECT));
        }
        match keyword {
            Keyword::Required(keys) => all(keys.iter().map(|key| self.is_present(key))),
            Keyword::Properties(properties) => {
                all(properties.iter().map(|(key, test)| self.property_holds(key, *test)))
            }
            Keyword::Ref(_) | Keyword::AllOf(_) => {
                all(keyword.children().into_iter().map(|part| self.holds(part)))
            }
            Keyword::AnyOf(branches) => {
                all(branches.iter().map(|&branch| self.holds(branch).map(|holds| !holds)))
                    .map(|none| !none)
            }
            Keyword::OneOf(branches) => {
                let verdicts = branches.iter().map(|&branch| self.holds(branch).map(usize::from));
                verdicts.sum::<Option<usize>>().map(|count| count == 1)
            }
            Keyword::Not(refused) => self.holds(*refused).map(|holds| !holds),
            _ => None,
        }
    }

    fn property_holds(&mut self, key: &'m str, test: NodeId) -> Option<bool> {
        let model = self.model;
        let verdict = match self.values(key) {
            _ if model.accepts_anything(test) => true,
            Some(values) => {
                let mut verdicts = values.into_iter().map(|value| model.accepts(test, value));
                let first = verdicts.next().unwrap_or(Some(true))?;
                verdicts.all(|verdict| verdict == Some(first)).then_some(first)?
            }
            None if !self.is_required(key) => return None,
            None => {
                let declarations = self.declarations(key);
                let mut passing = listed_by(model, &[test])?.into_iter();
                (!passing.any(|value| self.may_be(key, &declarations, value))).then_some(false)?
            }
        };
        // A property that is absent passes any test.
        (verdict || self.is_required(key)).then_some(verdict)
    }
}

fn required_by<'m>(model: &'m Model, atoms: &[Atom]) -> HashSet<&'m str> {
    atoms.iter().flat_map(|&atom| model.required_keys(atom)).map(String::as_str).collect()
}

fn all(verdicts: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut outcome = Some(true);
    for verdict in verdicts {
        match verdict {
            Some(false) => return verdict,
            Some(true) => {}
            None => outcome = None,
        }
    }
    outcome
}

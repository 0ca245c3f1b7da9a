//! Which subschemas apply to which keys of an object, and objects that are plain maps.

use std::collections::HashMap;

use indexmap::IndexSet;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Evaluated, Keyword, Model, NodeId, PatternId};

use super::Shaper;
use super::goals::{Goal, Task};
use super::sketches::Sketch;
use crate::ir::{Guard, Origin, Part, Shape, Ty, TypeId};

/// The keywords of several subschemas that give the properties of one object their types.
pub(super) struct Applicators<'m> {
    model: &'m Model,
    /// An `unevaluatedProperties` comes with what it leaves alone.
    atoms: Vec<(Atom, Option<Evaluated<'m>>)>,
    /// The positions of the `properties` that declare each key, and of all other keywords.
    declaring: HashMap<&'m str, Vec<usize>>,
    others: Vec<usize>,
    pub patterns: IndexSet<PatternId>,
}

impl<'m> Applicators<'m> {
    /// Takes those keywords from the task that the types of the properties will enforce in full.
    pub fn take(model: &'m Model, task: &mut Task) -> Self {
        let atoms = task.take(model, |atom, keyword| match keyword {
            Keyword::Properties(_)
            | Keyword::PatternProperties(_)
            | Keyword::AdditionalProperties(_) => Some((atom, None)),
            Keyword::UnevaluatedProperties(_) => Some((atom, Some(model.evaluated(atom)?))),
            _ => None,
        });
        let mut declaring: HashMap<&str, Vec<usize>> = HashMap::new();
        let mut others = Vec::new();
        for (position, (atom, _)) in atoms.iter().enumerate() {
            match &model[*atom] {
                Keyword::Properties(properties) => {
                    for key in properties.keys() {
                        declaring.entry(key).or_default().push(position);
                    }
                }
                _ => others.push(position),
            }
        }
        let mut applicators = Self { model, atoms, declaring, others, patterns: IndexSet::new() };
        applicators.patterns = applicators
            .atoms
            .iter()
            .flat_map(|applicator| applicators.patterns_of(applicator))
            .collect();
        if applicators.patterns.len() > 1 {
            // A key may match several patterns, but lands in one map, which has one type.
            let by_pattern = applicators
                .atoms
                .iter()
                .filter(|applicator| !applicators.patterns_of(applicator).is_empty());
            task.atoms.extend(by_pattern.map(|applicator| applicator.0));
        }
        applicators
    }

    /// The patterns that decide whether the keyword applies to a key.
    fn patterns_of(&self, (atom, evaluated): &(Atom, Option<Evaluated<'_>>)) -> Vec<PatternId> {
        match (&self.model[*atom], evaluated) {
            (Keyword::Properties(_), _) => Vec::new(),
            (_, Some(evaluated)) => evaluated.patterns.iter().copied().collect(),
            _ => self.model.pattern_properties(atom.node).iter().map(|pattern| pattern.0).collect(),
        }
    }

    pub fn declared_keys(&self) -> impl Iterator<Item = &'m str> {
        let declarations = self.atoms.iter().filter_map(|(atom, _)| match &self.model[*atom] {
            Keyword::Properties(properties) => Some(properties.keys().map(String::as_str)),
            _ => None,
        });
        declarations.flatten()
    }

    /// The subschemas for a key that gets a field.
    pub fn for_key(&self, key: &str) -> Vec<NodeId> {
        let mut positions =
            [self.declaring.get(key).map_or(&[][..], Vec::as_slice), &self.others].concat();
        positions.sort_unstable();
        positions
            .into_iter()
            .map(|position| &self.atoms[position])
            .flat_map(|(atom, evaluated)| {
                self.model.static_property_schemas(*atom, evaluated.as_ref(), key)
            })
            .collect()
    }

    /// The subschemas that surely apply to any other key that matches `pattern`, or no pattern.
    pub fn for_others(&self, pattern: Option<PatternId>) -> Vec<NodeId> {
        let schemas = self.atoms.iter().filter_map(|applicator| {
            match (&self.model[applicator.0], &applicator.1) {
                (Keyword::PatternProperties(patterns), _) => {
                    patterns.iter().find(|known| Some(known.0) == pattern).map(|known| known.1)
                }
                (_, Some(Evaluated { everything: true, .. })) => None,
                (Keyword::AdditionalProperties(rest) | Keyword::UnevaluatedProperties(rest), _) => {
                    (pattern.is_none() || self.patterns_of(applicator).is_empty()).then_some(*rest)
                }
                _ => None,
            }
        });
        schemas.collect()
    }
}

impl Shaper<'_> {
    /// An object is a map if it names no key, and all its values have one type.
    pub(super) fn sketch_object(&self, task: &Task) -> Sketch {
        let model = self.model;
        if self.names_keys(&task.atoms) {
            return Sketch::Record;
        }
        let applicators = Applicators::take(model, &mut task.clone());
        let others = applicators.for_others(None);
        let is_closed = others.iter().any(|&node| model[node].types.possible == Types::NONE);
        match (&Vec::from_iter(applicators.patterns)[..], is_closed) {
            ([], false) => Sketch::Map(None),
            (&[only], true) => Sketch::Map(Some(only)),
            _ => Sketch::Record,
        }
    }

    pub(super) fn lower_map(
        &mut self,
        mut task: Task,
        origin: &Origin,
        pattern: Option<PatternId>,
    ) -> Ty {
        let applicators = Applicators::take(self.model, &mut task);
        let value = self.lower_all(applicators.for_others(pattern), &origin.then(Part::MapValue));
        let mut guards = task.take(self.model, |_, keyword| match *keyword {
            Keyword::MinProperties(limit) => Some(Guard::MinCount(limit)),
            Keyword::MaxProperties(limit) => Some(Guard::MaxCount(limit)),
            _ => None,
        });
        let key = self.lower_keys(&mut task, origin, pattern);
        if let (Some(pattern), None) = (pattern, key) {
            guards.push(Guard::KeysMatch(pattern));
        }
        self.checked(&task, origin, Ty::Map(key, Box::new(value)), guards)
    }

    /// A type that enforces `pattern` and each `propertyNames`, which it then takes from the task.
    fn lower_keys(
        &mut self,
        task: &mut Task,
        origin: &Origin,
        pattern: Option<PatternId>,
    ) -> Option<TypeId> {
        let mut rest = task.clone();
        let mut nodes = rest.take(self.model, |_, keyword| match keyword {
            Keyword::PropertyNames(names) => Some(*names),
            _ => None,
        });
        if let Some(pattern) = pattern {
            let atoms = self.model.flatten(&task.goal.nodes);
            nodes.push(
                atoms.iter().find_map(|atom| self.additions.keys_matching(atom.node, pattern))?,
            );
        }
        let goal = Goal::of(nodes).with_types(Types::STRING);
        let Ty::Named(id) = self.lower(goal, &origin.then(Part::MapKey)) else { return None };
        if !matches!(
            self.program[id].shape,
            Shape::Listed(_) | Shape::Checked { inner: Ty::String, .. }
        ) {
            return None;
        }
        *task = rest;
        Some(id)
    }

    /// Whether the keywords call for fields.
    pub(super) fn names_keys(&self, atoms: &[Atom]) -> bool {
        let declares = |&atom: &Atom| self.model.declares_properties(atom);
        atoms.iter().any(|atom| declares(atom) || matches!(self.model[*atom], Keyword::Required(_)))
            || self.model.conditional_closure(atoms).iter().any(declares)
    }
}

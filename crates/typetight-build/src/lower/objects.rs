//! Which subschemas apply to which keys of an object, and objects that are plain maps.

use std::collections::HashMap;

use indexmap::IndexSet;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Evaluated, Keyword, Model, NodeId, PatternId};

use super::{Lowerer, Task};
use crate::ir::{Guard, Ty};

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
                Keyword::Properties(properties) => properties
                    .keys()
                    .for_each(|key| declaring.entry(key).or_default().push(position)),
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

impl Lowerer<'_> {
    pub(super) fn object(&mut self, task: Task) -> Ty {
        let model = self.model;
        let mut rest = task.clone();
        let applicators = Applicators::take(model, &mut rest);
        let is_closed = applicators
            .for_others(None)
            .iter()
            .any(|&node| model[node].types.possible == Types::NONE);
        let pattern = match (
            applicators.patterns.as_slice().first(),
            applicators.patterns.len(),
            is_closed,
        ) {
            (None, _, false) => None,
            (Some(&only), 1, true) => Some(only),
            _ => return self.defer(task),
        };
        if self.names_keys(&task.atoms) {
            return self.defer(task);
        }
        let value = self.lower_all(applicators.for_others(pattern), &task.origin.part("Value"));
        let mut guards = rest.take(model, |_, keyword| match *keyword {
            Keyword::MinProperties(limit) => Some(Guard::MinCount(limit)),
            Keyword::MaxProperties(limit) => Some(Guard::MaxCount(limit)),
            _ => None,
        });
        let key = self.recipe.map_keys.iter().find_map(|offer| offer(self, &mut rest, pattern));
        guards.extend(pattern.filter(|_| key.is_none()).map(Guard::KeysMatch));
        self.checked(rest, Ty::Map(key, Box::new(value)), guards)
    }

    /// Whether the keywords call for fields.
    pub(super) fn names_keys(&self, atoms: &[Atom]) -> bool {
        let declares = |atom: &Atom| matches!(&self.model[*atom], Keyword::Properties(properties) if !properties.is_empty());
        atoms.iter().any(|atom| declares(atom) || matches!(self.model[*atom], Keyword::Required(_)))
            || self.model.conditional_closure(atoms).iter().any(declares)
    }
}

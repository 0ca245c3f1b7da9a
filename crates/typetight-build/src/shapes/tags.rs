//! The property that tells the objects of a union apart, and variants that stand for its value.

use std::collections::HashSet;

use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, Model, NodeId, Role};

use super::Shaper;
use super::goals::Goal;
use super::listed::allowed_by;
use super::unions::{Candidate, Candidates};
use crate::ir::{Choice, Form};

pub struct UnionTag {
    pub key: String,
    /// The strings of each goal.
    values: Vec<Vec<String>>,
}

impl Shaper<'_> {
    /// The candidates that have values, with their tag if they have one. Each comes with the goal
    /// for its whole value.
    pub(super) fn tell_apart_by_tag(&mut self, mut choices: Vec<(Candidate, Goal)>) -> Candidates {
        choices.retain(|(candidate, _)| {
            !candidate.goal.as_ref().is_some_and(|goal| self.is_never(goal))
        });
        let (mut list, goals): (Vec<Candidate>, Vec<Goal>) = choices.into_iter().unzip();
        let Some(UnionTag { key, values }) = self.find_tag(&goals) else {
            return Candidates::of(list);
        };
        for (candidate, tags) in list.iter_mut().zip(values) {
            candidate.variant.tags = tags;
        }
        Candidates { tag: Some(key), ..Candidates::of(list) }
    }

    /// A property that each object requires, with strings that no other goal allows.
    pub(super) fn find_tag(&self, goals: &[Goal]) -> Option<UnionTag> {
        let model = self.model;
        let mut objects = goals.iter().filter(|goal| goal.types.contains(Types::OBJECT));
        let first = objects.next()?;
        let is_selected = |&node: &NodeId| matches!(model[node].annotations.role, Role::Selects(_));
        let is_lone_child = goals.len() == 1 && first.nodes.iter().any(is_selected);
        if objects.next().is_none() && !is_lone_child {
            return None;
        }
        let keywords = Vec::from_iter(goals.iter().map(|goal| model.flatten(&goal.nodes)));
        let mut keys =
            model.flatten(&first.nodes).into_iter().flat_map(|atom| model.required_keys(atom));
        keys.find_map(|key| {
            let values = goals
                .iter()
                .zip(&keywords)
                .map(|(goal, atoms)| tag_values(model, goal, atoms, key));
            let values: Vec<Vec<String>> = values.collect::<Option<_>>()?;
            let mut seen = HashSet::new();
            let are_distinct = values.iter().flatten().all(|value| seen.insert(value));
            are_distinct.then(|| UnionTag { key: key.clone(), values })
        })
    }

    /// A candidate that holds a definition's own type, if the goal only adds a tag to that.
    /// Otherwise it holds the whole goal. `key` is that of the union's tag.
    pub(super) fn tagged_candidate(
        &mut self,
        choice: Choice,
        goal: &Goal,
        key: Option<&str>,
    ) -> Candidate {
        let mut candidate = Candidate::holding(choice, goal.clone());
        if goal.types == Types::OBJECT
            && let Some((form, definition)) =
                self.tagged(goal, key).or_else(|| self.selected(goal, key?))
        {
            candidate.variant.form = form;
            candidate.goal = Some(Goal::of(vec![definition]).with_types(Types::OBJECT));
        }
        candidate
    }

    /// For a goal that adds a tag to an open definition which says nothing of that property.
    fn tagged(&mut self, goal: &Goal, key: Option<&str>) -> Option<(Form, NodeId)> {
        let model = self.model;
        let demands = |nodes: &[NodeId]| {
            let mut atoms = model.flatten(nodes);
            atoms
                .retain(|atom| !goal.settled.contains(atom) && !accepts_every_object(model, *atom));
            atoms
        };
        let atoms = demands(&goal.nodes);
        let sole_keys = atoms.iter().filter_map(|&atom| match &model[atom] {
            Keyword::Properties(properties) if properties.len() == 1 => {
                Some(properties[0].0.as_str())
            }
            _ => None,
        });
        let keys = key.map_or_else(|| Vec::from_iter(sole_keys), |key| vec![key]);
        let (key, text) =
            keys.into_iter().find_map(|key| Some((key, sole_text(model, &atoms, key)?)))?;

        let (tag, content): (Vec<Atom>, Vec<Atom>) =
            atoms.iter().partition(|&&atom| is_only_about(model, atom, key));
        // A goal with nothing but its tag gets a struct, which can gain fields.
        if content.is_empty()
            || !content.iter().all(|&atom| ignores(model, atom, key))
            || !tag.iter().any(|&atom| matches!(model[atom], Keyword::Required(_)))
        {
            return None;
        }
        let definition = model.conjuncts(&goal.nodes).into_iter().find(|&node| {
            self.outline.is_definition(node)
                && demands(&[node]) == content
                && model.flatten(&[node]).iter().all(|atom| !goal.settled.contains(atom))
        })?;
        if self.is_replaced(definition) {
            return None;
        }
        self.program
            .typed_properties
            .extend(tag.iter().flat_map(|&atom| model.property_schemas(atom, key)));
        Some((Form::Tagged(key.to_owned(), text), definition))
    }

    /// For a branch that only says which tags select a definition.
    fn selected(&self, goal: &Goal, key: &str) -> Option<(Form, NodeId)> {
        let [branch] = goal.nodes[..] else { return None };
        let Role::Selects(definition) = self.model[branch].annotations.role else { return None };
        if self.is_replaced(definition) {
            return None;
        }
        let tags = self.model.tag_values(&[branch], key)?.into_iter();
        let tags = tags.map(|tag| tag.as_str().map(str::to_owned)).collect::<Option<_>>()?;
        Some((Form::Selected(key.to_owned(), tags), definition))
    }

    /// A variant cannot add a tag to a user's type, nor read one from it.
    fn is_replaced(&self, definition: NodeId) -> bool {
        self.model[definition].annotations.foreign.is_some()
            || self.choices.replaced.contains(&definition)
    }
}

/// The strings that a goal with these keywords allows under a key that it requires.
fn tag_values(model: &Model, goal: &Goal, atoms: &[Atom], key: &str) -> Option<Vec<String>> {
    if !goal.types.contains(Types::OBJECT) {
        return Some(Vec::new());
    }
    if !atoms.iter().any(|&atom| model.lists_as_required(atom, key)) {
        return None;
    }
    if let Some(&branch) = goal.nodes.last()
        && model[branch].annotations.role == Role::OtherTag
    {
        return model.properties(branch)?.contains_key(key).then(Vec::new);
    }
    let nodes = Vec::from_iter(atoms.iter().flat_map(|&atom| model.property_schemas(atom, key)));
    allowed_by(model, &nodes)?.into_iter().map(|value| value.as_str().map(str::to_owned)).collect()
}

/// The one string that the keywords allow under `key`.
fn sole_text(model: &Model, atoms: &[Atom], key: &str) -> Option<String> {
    let nodes = Vec::from_iter(atoms.iter().flat_map(|&atom| model.property_schemas(atom, key)));
    let [only] = allowed_by(model, &nodes)?[..] else { return None };
    if nodes.iter().any(|&node| model.accepts(node, only).is_none()) {
        return None;
    }
    only.as_str().map(str::to_owned)
}

pub(super) fn accepts_every_object(model: &Model, atom: Atom) -> bool {
    match &model[atom] {
        Keyword::AdditionalProperties(rest) => model.accepts_anything(*rest),
        Keyword::Properties(properties) => properties.is_empty(),
        keyword => model.types_of(keyword).sure.contains(Types::OBJECT),
    }
}

fn is_only_about(model: &Model, atom: Atom, key: &str) -> bool {
    match &model[atom] {
        Keyword::Properties(properties) => properties.keys().all(|declared| declared == key),
        Keyword::Required(keys) => keys.iter().all(|required| required == key),
        _ => false,
    }
}

/// Whether the keyword's verdict is the same with and without the property.
fn ignores(model: &Model, atom: Atom, key: &str) -> bool {
    match &model[atom] {
        Keyword::Properties(properties) => !properties.contains_key(key),
        Keyword::Required(keys) => keys.iter().all(|required| required != key),
        _ => false,
    }
}

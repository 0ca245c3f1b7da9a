//! Sets of values that need a type.

use indexmap::IndexSet;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, Model, NodeId, Role};

use super::Shaper;
use super::tags::accepts_every_object;
use crate::ir::{Choice, Origin, Part, Ty};

/// The values of these `types` that all of these `nodes` accept.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Goal {
    pub nodes: Vec<NodeId>,
    pub types: Types,
    /// Unions and `if`s that are decided. `nodes` includes what follows from them.
    pub settled: Vec<Atom>,
    /// Unions that stay checks, because splitting on them too would multiply the variants.
    pub frozen: Vec<Atom>,
}

/// A goal on its way to a shape.
#[derive(Clone)]
pub struct Task {
    pub goal: Goal,
    /// The keywords that nothing enforces yet.
    pub atoms: Vec<Atom>,
}

impl Goal {
    pub fn of(nodes: Vec<NodeId>) -> Self {
        Self { nodes, types: Types::ALL, settled: Vec::new(), frozen: Vec::new() }
    }

    pub fn with_types(&self, types: Types) -> Self {
        Self { types, ..self.clone() }
    }

    /// Its types apart from `null`.
    pub fn solid(&self) -> Types {
        self.types.without(Types::NULL)
    }

    /// The subschema that it stands for, if nothing else applies.
    pub fn sole_node(&self) -> Option<NodeId> {
        match (&self.nodes[..], &self.settled[..]) {
            (&[node], []) => Some(node),
            _ => None,
        }
    }

    /// The same, if it has all values of that subschema, or all but `null`.
    pub fn whole_node(&self, model: &Model) -> Option<NodeId> {
        self.sole_node()
            .filter(|&node| self.types.or(Types::NULL).contains(model[node].types.possible))
    }

    /// The type of a simplified goal that has no value, or every value.
    pub fn trivial_type(&self) -> Option<Ty> {
        match (self.types, &self.nodes[..]) {
            (Types::NONE, _) => Some(Ty::Never),
            (Types::ALL, []) => Some(Ty::Any),
            _ => None,
        }
    }
}

impl Task {
    /// Removes the keywords for which `read` has an answer, and returns the answers.
    pub fn take<'m, T>(
        &mut self,
        model: &'m Model,
        mut read: impl FnMut(Atom, &'m Keyword) -> Option<T>,
    ) -> Vec<T> {
        let mut taken = Vec::new();
        for atom in std::mem::take(&mut self.atoms) {
            match read(atom, &model[atom]) {
                Some(answer) => taken.push(answer),
                None => self.atoms.push(atom),
            }
        }
        taken
    }

    /// Its `anyOf`s and `oneOf`s.
    pub fn unions(&self, model: &Model) -> Vec<Atom> {
        self.atoms.iter().copied().filter(|&atom| model[atom].branches().is_some()).collect()
    }
}

impl Shaper<'_> {
    /// One spelling for each set of values, so that they share a type.
    pub(super) fn simplify(&self, mut goal: Goal) -> Goal {
        let model = self.model;
        let stand_in = |node: NodeId| self.choices.shared.get(&node).copied().unwrap_or(node);
        let is_solid_merge =
            goal.nodes.len() > 1 && goal.settled.is_empty() && !goal.types.contains(Types::NULL);
        let essence = |node: NodeId| {
            let node = stand_in(model.essence(stand_in(node)));
            let solid = solid_branch(model, node).filter(|_| is_solid_merge);
            solid.map_or(node, |branch| stand_in(model.essence(branch)))
        };
        let nodes: IndexSet<NodeId> = goal.nodes.iter().copied().map(essence).collect();
        for &node in &nodes {
            goal.types = goal.types.and(model[node].types.possible);
        }
        let says_more = |&node: &NodeId| {
            !model[node].types.sure.contains(goal.types)
                || model[node].annotations.foreign.is_some()
        };
        goal.nodes = nodes.iter().copied().filter(says_more).collect();
        let is_open_object = |&node: &NodeId| {
            goal.types == Types::OBJECT
                && model[node].annotations.foreign.is_none()
                && model.atoms(node).all(|atom| accepts_every_object(model, atom))
        };
        if !goal.nodes.iter().all(is_open_object) {
            goal.nodes =
                Vec::from_iter(goal.nodes.iter().copied().filter(|node| !is_open_object(node)));
        }
        if goal.nodes.is_empty() {
            // Each node only restates `types`. One stays, so that the type gets its place and docs.
            goal.nodes.extend(nodes.iter().rfind(|&&node| !model.accepts_anything(node)));
        }
        goal
    }

    /// The goal with all its keywords that can refuse one of its values.
    pub(super) fn task(&self, goal: &Goal) -> Task {
        let model = self.model;
        let mut atoms = model.flatten(&goal.nodes);
        atoms.retain(|atom| {
            !goal.settled.contains(atom) && !model.types_of(&model[*atom]).sure.contains(goal.types)
        });
        Task { goal: goal.clone(), atoms }
    }

    /// The type of one subschema has its origin there. Any other has the one that it is given.
    pub(super) fn origin_of(&self, goal: &Goal, given: &Origin) -> Origin {
        let Some(node) = goal.sole_node() else {
            if goal.nodes.len() > 1 && given.parts.last().is_some_and(Part::is_member) {
                return given.then(Part::Merge(goal.nodes.clone()));
            }
            return given.clone();
        };
        let origin = self.outline.origin(node);
        if goal.whole_node(self.model).is_some() || self.is_only_use(node, given) {
            return origin;
        }
        origin.then(Part::Variant(Choice::Kind(goal.solid())))
    }

    /// Whether a subschema is used where it stands, so that no type has its other values. The
    /// subschema under `propertyNames` only ever meets strings, for one.
    fn is_only_use(&self, node: NodeId, given: &Origin) -> bool {
        match given.parts.last() {
            None => given.node == node,
            Some(Part::MapKey) => {
                self.outline.holder(node).is_some_and(|holder| holder.keyword.node == given.node)
            }
            Some(&Part::Variant(Choice::Branch { keyword, position })) => {
                self.outline.alternative(keyword, position) == node
            }
            Some(_) => false,
        }
    }
}

/// The `T` of a subschema that says no more than "`T` or `null`".
fn solid_branch(model: &Model, node: NodeId) -> Option<NodeId> {
    let [union] = model.keywords(node) else { return None };
    let solid =
        union.branches()?.iter().filter(|&&branch| model[branch].types.possible != Types::NULL);
    match Vec::from_iter(solid)[..] {
        [&only]
            if model[node].annotations.foreign.is_none()
                && model[only].annotations.role == Role::Plain =>
        {
            Some(only)
        }
        _ => None,
    }
}

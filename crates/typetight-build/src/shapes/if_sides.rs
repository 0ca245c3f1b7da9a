//! An `if` that the type of a value decides gives way to its side, and one that only chooses
//! between two structures is an enum of them.

use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

use super::Shaper;
use super::goals::{Goal, Task};
use super::sketches::Sketch;
use super::unions::{Candidate, Candidates};
use crate::ir::{Choice, Form};

/// The `then` or the `else` of an `if`.
struct Side {
    node: NodeId,
    is_then: bool,
    /// The types of value that can end up here.
    types: Types,
}

impl Shaper<'_> {
    pub(super) fn sketch_decided_ifs(&self, task: &Task) -> Option<Sketch> {
        let model = self.model;
        let solid = task.goal.solid();
        let mut goal = task.goal.with_types(solid);
        let mut sides = Vec::new();
        for &atom in &task.atoms {
            let Keyword::If { condition, then, otherwise } = model[atom] else { continue };
            let tested = model[condition].types;
            if tested.sure.contains(solid) {
                sides.extend(then);
            } else if !tested.possible.overlaps(solid) {
                sides.extend(otherwise);
            } else {
                continue;
            }
            goal.settled.push(atom);
        }
        if goal.settled == task.goal.settled {
            return None;
        }
        match (&task.atoms[..], &sides[..]) {
            // A definition keeps its type.
            ([_], &[side]) if model.essence(side) != side => {
                goal = Goal::of(sides).with_types(solid)
            }
            _ => goal.nodes.extend(sides),
        }
        Some(if solid == task.goal.types { Sketch::Same(goal) } else { Sketch::Optional(goal) })
    }

    /// An `if` with nothing beside it is a union of its two sides.
    pub(super) fn sketch_lone_if(&mut self, task: &Task) -> Option<Sketch> {
        let model = self.model;
        let [keyword] = task.atoms[..] else { return None };
        let Keyword::If { condition, then, otherwise } = model[keyword] else { return None };
        let solid = task.goal.solid();
        let tested = model[condition].types;
        let side = |node: NodeId, is_then: bool, types: Types| Side {
            node,
            is_then,
            types: types.and(solid).and(model[node].types.possible),
        };
        let sides = [
            side(then?, true, tested.possible),
            side(otherwise?, false, solid.without(tested.sure)),
        ];
        let undecided = solid.and(tested.possible).without(tested.sure);
        let needs_check = undecided != Types::NONE;
        if sides.iter().any(|side| side.types == Types::NONE || model.accepts_anything(side.node))
            || (needs_check
                && (undecided != Types::OBJECT
                    || !sides.iter().all(|side| side.is_structure(model))))
        {
            return None;
        }

        let mut list = Vec::new();
        for (position, Side { node, is_then, types }) in sides.into_iter().enumerate() {
            self.folded.insert(node);
            // A definition keeps its type. An inline one also gets fields for what was tested.
            let has_tested = needs_check && is_then && model.essence(node) == node;
            let goal = Goal::of(if has_tested { vec![condition, node] } else { vec![node] })
                .with_types(types);
            if self.is_never(&goal) {
                continue;
            }
            let mut candidate = Candidate::holding(Choice::Branch { keyword, position }, goal);
            candidate.variant.description = model[node].annotations.text().map(str::to_owned);
            if needs_check {
                candidate.variant.form = Form::Side(is_then);
            }
            list.push(candidate);
        }
        if task.goal.types.contains(Types::NULL) {
            list.push(Candidate::null());
        }
        Some(
            Candidates { check: needs_check.then_some(keyword), ..Candidates::of(list) }
                .into_sketch(),
        )
    }

    /// An object whose `then` and `else` give one property different types is one of two structs. A
    /// field could not tell which of them applies.
    pub(super) fn sketch_disagreeing_sides(&mut self, task: &Task) -> Option<Sketch> {
        // Only the outermost: each further one would double the structs.
        if task.goal.types != Types::OBJECT || !task.goal.settled.is_empty() {
            return None;
        }
        let disagrees = |&atom: &Atom| sides_disagree(self.model, &task.goal.nodes, atom);
        let keyword = task.atoms.iter().copied().find(disagrees)?;
        let mut list = Vec::new();
        for (side, is_then) in self.outline.alternatives(keyword).into_iter().zip([true, false]) {
            let mut goal = task.goal.clone();
            goal.nodes.push(side);
            goal.settled.push(keyword);
            if !self.is_never(&goal) {
                let mut candidate = Candidate::holding(Choice::Side { keyword, is_then }, goal);
                candidate.variant.form = Form::Side(is_then);
                list.push(candidate);
            }
        }
        Some(Candidates { check: Some(keyword), ..Candidates::of(list) }.into_sketch())
    }
}

impl Side {
    /// Whether it says what an object holds. A chain of `else if`s would nest an enum for each.
    fn is_structure(&self, model: &Model) -> bool {
        let declares = |&atom: &Atom| {
            matches!(
                model[atom],
                Keyword::Properties(_)
                    | Keyword::PatternProperties(_)
                    | Keyword::AdditionalProperties(_)
            )
        };
        let is_chain =
            model.keywords(self.node).iter().any(|keyword| matches!(keyword, Keyword::If { .. }));
        !is_chain
            && (!self.types.contains(Types::OBJECT)
                || model.closure(vec![self.node], Keyword::in_place).iter().any(declares))
    }
}

/// Whether the sides of an `if` give different types to a property that has none `around` it.
fn sides_disagree(model: &Model, around: &[NodeId], keyword: Atom) -> bool {
    let Keyword::If { then: Some(then), otherwise: Some(otherwise), .. } = model[keyword] else {
        return false;
    };
    let types_of = |nodes: &[NodeId], key: &str| {
        let declared =
            model.flatten(nodes).into_iter().flat_map(|atom| model.property_schemas(atom, key));
        let typed = declared.filter(|&node| model.is_selective(node));
        Vec::from_iter(typed.map(|node| model.fingerprint(&model.flatten(&[node]))))
    };
    model.declared(&model.flatten(&[then])).into_iter().any(|(key, _)| {
        if !types_of(around, key).is_empty() {
            return false;
        }
        let if_met = types_of(&[then], key);
        let if_not = types_of(&[otherwise], key);
        !if_met.is_empty() && !if_not.is_empty() && if_met != if_not
    })
}

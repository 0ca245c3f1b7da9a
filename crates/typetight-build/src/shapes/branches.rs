//! Which `anyOf` or `oneOf` becomes an enum, and its candidates.

use std::collections::HashSet;

use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, NodeId, Role, kinds};

use super::Shaper;
use super::goals::{Goal, Task};
use super::sketches::Sketch;
use super::unions::{Candidate, Candidates};
use crate::ir::{Choice, Form};

/// The most unions that are merged into the keywords around them, one within another.
const MAX_SETTLED: usize = 3;

impl Shaper<'_> {
    /// An enum for the first union whose branches differ in shape. Any other stays a check.
    pub(super) fn sketch_branches(&mut self, task: &Task) -> Option<Sketch> {
        let model = self.model;
        if task.goal.settled.len() >= MAX_SETTLED {
            return None;
        }
        let source = task
            .unions(model)
            .into_iter()
            .find(|&union| !task.goal.frozen.contains(&union) && self.deserves_enum(task, union))?;
        self.folded.extend(self.outline.alternatives(source));
        let live = self.live_branches(source, &task.goal);
        let has_null = task.goal.types.contains(Types::NULL);

        // One branch needs no enum, unless a discriminator says that more may be added.
        if let [(_, only)] = live[..]
            && model[only].annotations.role == Role::Plain
        {
            let goal = self.branch_goal(task, source, only);
            let lacks_null = has_null && !goal.types.contains(Types::NULL);
            return Some(if lacks_null { Sketch::Optional(goal) } else { Sketch::Same(goal) });
        }

        let goals =
            Vec::from_iter(live.iter().map(|&(_, branch)| self.branch_goal(task, source, branch)));
        let tag_key = self.find_tag(&goals).map(|tag| tag.key);
        let mut choices = Vec::new();
        for ((position, branch), goal) in live.into_iter().zip(goals) {
            let choice = Choice::Branch { keyword: source, position };
            let mut candidate = match self.choices.type_name(model, branch) {
                Some(_) => Candidate::holding(choice, goal.clone()),
                None => self.tagged_candidate(choice, &goal, tag_key.as_deref()),
            };
            candidate.variant.description = model[branch].annotations.text().map(str::to_owned);
            candidate.variant.deprecation.clone_from(&model[branch].annotations.deprecation);
            candidate.variant.branch = Some(branch);
            choices.push((candidate, goal));
        }
        let mut candidates = Candidates { source: Some(source), ..self.tell_apart_by_tag(choices) };
        if has_null {
            candidates.list.push(Candidate::null());
        }
        let is_selected =
            |candidate: &Candidate| matches!(candidate.variant.form, Form::Selected(..));
        if candidates.tag.is_none() && candidates.list.iter().any(is_selected) {
            // Nothing else would read the tag.
            candidates.check = Some(source);
        }
        Some(candidates.into_sketch())
    }

    /// The branches that take one of the goal's values other than `null`, each with its position.
    pub(super) fn live_branches(&self, union: Atom, goal: &Goal) -> Vec<(usize, NodeId)> {
        let branches = self.outline.alternatives(union).into_iter().enumerate();
        branches
            .filter(|&(_, branch)| self.model[branch].types.possible.overlaps(goal.solid()))
            .collect()
    }

    /// The values of the task that take one branch.
    fn branch_goal(&self, task: &Task, source: Atom, branch: NodeId) -> Goal {
        let mut goal = Goal::of(vec![branch]);
        if task.atoms.len() > 1 {
            goal = task.goal.clone();
            goal.nodes.push(branch);
            goal.settled.push(source);
            goal.frozen = task.unions(self.model);
            goal.frozen.retain(|&union| union != source);
        }
        goal.types = task.goal.types.and(self.model[branch].types.possible);
        // The union has its own variant for `null`. A branch of several JSON types keeps `null`, so
        // that it can use the enum that it has elsewhere.
        if kinds(goal.solid()).count() == 1 {
            goal.types = goal.solid();
        }
        goal
    }

    /// Whether the branches of a union bring structure, rather than conditions on what is there.
    fn deserves_enum(&self, task: &Task, union: Atom) -> bool {
        let model = self.model;
        let solid = task.goal.solid();
        let live = Vec::from_iter(
            self.live_branches(union, &task.goal).into_iter().map(|(_, branch)| branch),
        );
        let stands_alone = task.atoms.len() == 1;
        let is_scalar = !solid.overlaps(Types::OBJECT.or(Types::ARRAY));
        let with_branch = |&branch: &NodeId| {
            Goal::of([&task.goal.nodes[..], &[branch]].concat()).with_types(solid)
        };

        live.len() <= 1
            || live.iter().any(|&branch| !model[branch].types.possible.contains(solid))
            || ((is_scalar || stands_alone) && model.has_constant_branch(live.clone()))
            || self.find_tag(&Vec::from_iter(live.iter().map(with_branch))).is_some()
            || (stands_alone && live.iter().any(|&branch| model.essence(branch) != branch))
            || self.gives_members_types(task, union)
    }

    /// Whether a branch says what a property or an item is, where the keywords around it do not.
    fn gives_members_types(&self, task: &Task, union: Atom) -> bool {
        let model = self.model;
        let declared = model.declared(&task.atoms).into_iter();
        let typed_around: HashSet<&str> = declared
            .filter(|&(_, node)| !model.accepts_anything(node))
            .map(|(key, _)| key)
            .collect();
        let has_items_around = task
            .atoms
            .iter()
            .any(|&atom| matches!(model[atom], Keyword::Items(_) | Keyword::PrefixItems(_)));
        let has_typed_child = |keyword: &Keyword| {
            keyword.children().into_iter().any(|child| model.is_selective(child))
        };

        let keywords = model.conditional_closure(&[union]).into_iter().map(|atom| &model[atom]);
        keywords.filter(|keyword| keyword.concerns().overlaps(task.goal.solid())).any(|keyword| {
            match keyword {
                Keyword::Properties(properties) => properties.iter().any(|(key, node)| {
                    model.is_selective(*node) && !typed_around.contains(key.as_str())
                }),
                Keyword::PatternProperties(_) | Keyword::AdditionalProperties(_) => {
                    has_typed_child(keyword)
                }
                Keyword::Items(_) | Keyword::PrefixItems(_) => {
                    !has_items_around && has_typed_child(keyword)
                }
                _ => false,
            }
        })
    }
}

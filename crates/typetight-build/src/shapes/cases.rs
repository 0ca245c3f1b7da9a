//! An object whose conditions follow from one property is one enum, with a flat struct for each
//! value of that.

use indexmap::IndexSet;
use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, NodeId, WorkingCopy};

use super::Shaper;
use super::deduction::{Deduction, is_conditional};
use super::goals::{Goal, Task};
use super::listed::listed_by;
use super::sketches::Sketch;
use super::splits::Split;
use super::unions::Candidates;
use crate::ir::{Case, CaseTags, Choice, Origin, Tag, Ty};

/// The union that conditions on one tag spell.
pub struct Cases {
    /// The conditions that the tag decides.
    settled: Vec<Atom>,
    /// Each case, and a subschema that only demands its tags. Lowering deduces the rest from that.
    branches: Vec<(Case, NodeId)>,
}

impl Cases {
    /// Adds a subschema for each case of the object at `holder`, if it has cases.
    pub fn add_to(model: &mut WorkingCopy, holder: NodeId) -> Option<Self> {
        let may_have_conditions = model
            .atoms(holder)
            .any(|atom| is_conditional(model, atom) || model[atom].conjuncts().is_some());
        if !may_have_conditions
            || !model[holder].types.possible.contains(Types::OBJECT)
            || model.essence(holder) != holder
        {
            return None;
        }
        let split = Split::best(model, holder)?;
        let mut branches = Vec::new();
        for (tags, values) in cases_of(&split) {
            let purpose =
                format!("case {}", values.first().map_or("other".into(), Value::to_string));
            let demand = if values.is_empty() {
                let known = vec![Keyword::Enum(split.known.clone().into())];
                Keyword::Not(model.imply(holder, "properties", "known", known))
            } else {
                Keyword::Enum(values.into())
            };
            let tag = model.imply(holder, "properties", &format!("tag of {purpose}"), vec![demand]);
            let properties = Keyword::Properties(vec![(split.key.clone(), tag)].into());
            let branch = model.imply(holder, "properties", &purpose, vec![properties]);
            branches.push((Case { key: split.key.clone(), tags }, branch));
        }
        Some(Self { settled: split.settled, branches })
    }

    fn has_branch_among(&self, nodes: &[NodeId]) -> bool {
        self.branches.iter().any(|(_, branch)| nodes.contains(branch))
    }
}

/// The cases in the order of the schema, each with the values that it lists.
fn cases_of(split: &Split) -> Vec<(CaseTags, Vec<Value>)> {
    let tag = |value: &Value| match value.as_i64() {
        Some(integer) => Tag::Integer(integer),
        None => Tag::Text(value.as_str().unwrap_or_default().to_owned()),
    };
    let mut cases = Vec::new();
    let mut is_open = false;
    for value in split.groups.values().flatten() {
        match value {
            Some(value) => cases.push((CaseTags::One(tag(value)), vec![value.clone()])),
            None => is_open = true,
        }
    }
    cases.sort_by_key(|(_, values)| split.known.iter().position(|known| *known == values[0]));
    if is_open {
        cases.push((CaseTags::Unlisted, Vec::new()));
    }
    cases
}

impl Shaper<'_> {
    pub(super) fn sketch_cases(&mut self, task: &Task) -> Option<Sketch> {
        let nodes = &task.goal.nodes;
        let additions = self.additions;
        let mut all_cases = nodes.iter().filter_map(|node| additions.cases.get(node));
        // A case is not split again: its variant would be an enum of enums.
        let is_in_case = all_cases.clone().any(|cases| cases.has_branch_among(nodes));
        if task.goal.types != Types::OBJECT || is_in_case {
            return None;
        }
        let cases =
            all_cases.find(|cases| cases.settled.iter().any(|atom| task.atoms.contains(atom)))?;
        let mut choices = Vec::new();
        for (case, branch) in &cases.branches {
            let mut goal = Goal { frozen: task.unions(self.model), ..task.goal.clone() };
            goal.nodes.push(*branch);
            choices.push((self.tagged_candidate(Choice::Case(case.clone()), &goal, None), goal));
        }
        Some(Candidates { are_cases: true, ..self.tell_apart_by_tag(choices) }.into_sketch())
    }

    /// The properties that the object itself declares, each with its enum if it lists its values.
    pub(super) fn lower_common_properties(
        &mut self,
        goal: &Goal,
        origin: &Origin,
    ) -> Vec<(String, Option<Ty>)> {
        let model = self.model;
        let atoms = self.task(goal).atoms;
        let deduction = Deduction::new(model, &atoms, None);
        let mut properties = Vec::new();
        for key in
            IndexSet::<&str>::from_iter(model.declared(&atoms).into_iter().map(|(key, _)| key))
        {
            let nodes = deduction.declarations(key);
            let ty = listed_by(model, &nodes).map(|_| self.lower_all(nodes, &origin.property(key)));
            properties.push((key.to_owned(), ty.filter(|ty| matches!(ty, Ty::Named(_)))));
        }
        properties
    }
}

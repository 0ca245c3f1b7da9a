//! A map whose keys are listed or checked is keyed by their type.

use std::collections::HashMap;

use typetight_runtime::__private::Types;

use crate::ir::{Shape, Ty, TypeId};
use crate::lower::{Goal, Lowerer, Task};
use crate::model::{Keyword, Model, NodeId, PatternId};

/// A subschema for the keys that match each lone pattern.
pub(super) fn add(model: &mut Model, nodes: &[NodeId]) -> HashMap<(NodeId, PatternId), NodeId> {
    let mut keys = HashMap::new();
    for &node in nodes {
        if let &[(pattern, _)] = model.pattern_properties(node) {
            let pointer = format!("{}/patternProperties", model[node].pointer);
            let keywords = vec![Keyword::Type(Types::STRING), Keyword::Pattern(pattern)];
            keys.insert((node, pattern), model.invent(node, pointer, keywords));
        }
    }
    keys
}

impl Lowerer<'_> {
    /// A type that enforces `pattern` and each `propertyNames`, which it then takes from the task.
    pub(in crate::lower) fn key_type(
        &mut self,
        task: &mut Task,
        pattern: Option<PatternId>,
    ) -> Option<TypeId> {
        let model = self.model;
        let mut rest = task.clone();
        let mut nodes = rest.take(model, |_, keyword| {
            if let Keyword::PropertyNames(names) = keyword { Some(*names) } else { None }
        });
        if let Some(pattern) = pattern {
            let holders = model.flatten(&task.goal.nodes);
            nodes.push(
                *holders.iter().find_map(|atom| self.additions.keys.get(&(atom.node, pattern)))?,
            );
        }
        let goal = Goal { types: Types::STRING, ..Goal::of(nodes) };
        let Ty::Named(id) = self.lower(goal, &task.origin.part("Key")) else { return None };
        let is_text = matches!(
            self.program[id].shape,
            Shape::Listed(_) | Shape::Checked { inner: Ty::String, .. }
        );
        is_text.then(|| {
            *task = rest;
            id
        })
    }
}

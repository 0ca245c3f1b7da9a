//! A map whose keys are listed or checked is keyed by their type.

use typetight_runtime::__private::Types;
use typetight_schema::model::{Keyword, NodeId, PatternId, WorkingCopy};

use crate::ir::{Shape, Ty, TypeId};
use crate::lower::{Additions, Goal, Lowerer, Task};

/// A subschema for the keys that match each lone pattern.
pub(super) fn add(model: &mut WorkingCopy, nodes: &[NodeId], additions: &mut Additions) {
    for &node in nodes {
        if let &[(pattern, _)] = model.pattern_properties(node) {
            let keywords = vec![Keyword::Type(Types::STRING), Keyword::Pattern(pattern)];
            additions
                .keys
                .insert((node, pattern), model.imply(node, "patternProperties", "keys", keywords));
        }
    }
}

/// A type that enforces `pattern` and each `propertyNames`, which it then takes from the task.
pub(super) fn key_type(
    lowerer: &mut Lowerer<'_>,
    task: &mut Task,
    pattern: Option<PatternId>,
) -> Option<TypeId> {
    let model = lowerer.model;
    let mut rest = task.clone();
    let mut nodes = rest.take(model, |_, keyword| {
        if let Keyword::PropertyNames(names) = keyword { Some(*names) } else { None }
    });
    if let Some(pattern) = pattern {
        let holders = model.flatten(&task.goal.nodes);
        nodes.push(
            *holders.iter().find_map(|atom| lowerer.additions.keys.get(&(atom.node, pattern)))?,
        );
    }
    let goal = Goal { types: Types::STRING, ..Goal::of(nodes) };
    let Ty::Named(id) = lowerer.lower(goal, &task.origin.part("Key")) else { return None };
    let is_text = matches!(
        lowerer.program[id].shape,
        Shape::Listed(_) | Shape::Checked { inner: Ty::String, .. }
    );
    is_text.then(|| {
        *task = rest;
        id
    })
}

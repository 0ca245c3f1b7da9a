//! A closed schema that extends others, as .NET's generators write a class with a base class.
//!
//! They put `additionalProperties: false` on each class. In JSON Schema the child then refuses the
//! properties of its parent, and the parent those of its child. What is meant is the properties of
//! both and no others, which is `unevaluatedProperties: false` on the child.

use std::collections::HashMap;

use super::{Atom, Keyword, Model, NodeId};

pub(super) fn close_over_parents(model: &mut Model, nodes: &[NodeId]) {
    let children =
        Vec::from_iter(nodes.iter().copied().filter(|&node| is_closed_child(model, node)));
    let mut opener = Opener { model, opened: HashMap::new() };
    // A child may be a parent too, so none changes until all are worked out.
    let changes =
        Vec::from_iter(children.into_iter().map(|child| (child, opener.open_keywords(child))));
    for (child, mut keywords) in changes {
        let nothing = model.imply(child, "additionalProperties", "", vec![Keyword::False]);
        keywords.push(Keyword::UnevaluatedProperties(nothing));
        *model.keywords_mut(child) = keywords;
    }
}

/// Whether it closes itself, and some part refuses a property that another declares.
fn is_closed_child(model: &Model, node: NodeId) -> bool {
    if !model.keywords(node).iter().any(|keyword| matches!(keyword, Keyword::AllOf(_))) {
        return false;
    }
    let atoms = model.flatten(&[node]);
    let closers = Vec::from_iter(atoms.iter().copied().filter(|&atom| closes(model, &model[atom])));
    let refuses_declared = |&closer: &Atom| {
        model
            .declared(&atoms)
            .iter()
            .any(|(key, _)| !model.property_schemas(closer, key).is_empty())
    };
    closers.iter().any(|closer| model.is_written_within(closer.node, node))
        && closers.iter().any(refuses_declared)
}

fn closes(model: &Model, keyword: &Keyword) -> bool {
    matches!(keyword, Keyword::AdditionalProperties(rest) if matches!(model.keywords(*rest), [Keyword::False]))
}

struct Opener<'m> {
    model: &'m mut Model,
    /// The copy of each closed part that takes any other property.
    opened: HashMap<NodeId, NodeId>,
}

impl Opener<'_> {
    fn open_keywords(&mut self, node: NodeId) -> Vec<Keyword> {
        let mut keywords = self.model.keywords(node).to_vec();
        keywords.retain(|keyword| !closes(self.model, keyword));
        for keyword in &mut keywords {
            match keyword {
                Keyword::Ref(target) => *target = self.open(*target),
                Keyword::AllOf(parts) => {
                    for part in parts {
                        *part = self.open(*part);
                    }
                }
                _ => {}
            }
        }
        keywords
    }

    fn open(&mut self, node: NodeId) -> NodeId {
        if let Some(&copy) = self.opened.get(&node) {
            return copy;
        }
        let model = &mut *self.model;
        if !model.flatten(&[node]).iter().any(|&atom| closes(model, &model[atom])) {
            return node;
        }
        let copy = model.copy(node, "open");
        self.opened.insert(node, copy);
        *self.model.keywords_mut(copy) = self.open_keywords(node);
        copy
    }
}

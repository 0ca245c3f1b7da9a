//! Subschemas that are the same but for annotations and order.

use std::collections::HashMap;

use super::{Atom, Keyword, Model, NodeId};

/// Numbers subschemas as they are asked for. References are alike only if they have one target,
/// which keeps the work linear.
pub struct Twins<'m> {
    model: &'m Model,
    classes: HashMap<NodeId, usize>,
    spellings: HashMap<String, usize>,
}

impl<'m> Twins<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self { model, classes: HashMap::new(), spellings: HashMap::new() }
    }

    pub fn of_node(&mut self, node: NodeId) -> usize {
        if let Some(&class) = self.classes.get(&node) {
            return class;
        }
        let mut keywords: Vec<String> =
            self.model.atoms(node).map(|atom| self.spell(atom)).collect();
        keywords.sort();
        let class = self.number(format!("{keywords:?}"));
        self.classes.insert(node, class);
        class
    }

    /// A keyword that depends on those beside it is alike only where they are too.
    pub fn of_keyword(&mut self, atom: Atom) -> usize {
        let is_dependent = matches!(
            self.model[atom],
            Keyword::AdditionalProperties(_)
                | Keyword::Items(_)
                | Keyword::UnevaluatedItems(_)
                | Keyword::UnevaluatedProperties(_)
        );
        let context = is_dependent.then(|| self.of_node(atom.node));
        let spelling = self.spell(atom);
        self.number(format!("{context:?} {spelling}"))
    }

    fn spell(&mut self, atom: Atom) -> String {
        let model = self.model;
        let is_reference = matches!(model[atom], Keyword::Ref(_));
        model.spell(atom, &mut |child| if is_reference { child.0 } else { self.of_node(child) })
    }

    fn number(&mut self, spelling: String) -> usize {
        let fresh = self.spellings.len();
        *self.spellings.entry(spelling).or_insert(fresh)
    }
}

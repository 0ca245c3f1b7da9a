//! Finding the subschemas that accept the same values, recursive ones too.

use std::hash::Hash;

use indexmap::IndexSet;

use super::{Keyword, Model, NodeId};

/// The subschemas of one keyword.
struct Operands {
    nodes: Vec<NodeId>,
    is_unordered: bool,
}

impl Model {
    /// A class for each node. Nodes of one class accept the same values.
    pub fn classes(&self) -> Vec<usize> {
        let nodes = (0..self.nodes.len()).map(|node| self.sole_target(NodeId(node)));
        let (spellings, operands): (Vec<_>, Vec<_>) = nodes.map(|node| self.split(node)).unzip();
        let (mut classes, mut count) = numbered(spellings.into_iter());
        // Each round splits the nodes whose subschemas were split in the round before.
        loop {
            let signature = |(&own, operands): (&usize, &Vec<Operands>)| {
                let mut signature = vec![own];
                for Operands { nodes, is_unordered } in operands {
                    let start = signature.len();
                    signature.extend(nodes.iter().map(|node| classes[node.0]));
                    if *is_unordered {
                        signature[start..].sort_unstable();
                    }
                }
                signature
            };
            let (finer, finer_count) = numbered(classes.iter().zip(&operands).map(signature));
            if finer_count == count {
                return finer;
            }
            classes = finer;
            count = finer_count;
        }
    }

    /// The keywords of a node as text without their subschemas, and those subschemas.
    fn split(&self, node: NodeId) -> (String, Vec<Operands>) {
        let mut atoms = Vec::from_iter(self.atoms(node));
        atoms.sort_by_key(|&atom| self[atom].name());
        let mut spelling = String::new();
        let mut operands = Vec::new();
        for atom in atoms {
            let mut nodes = Vec::new();
            spelling += &self.spell(atom, &mut |child| {
                nodes.push(child);
                0
            });
            let is_unordered =
                matches!(self[atom], Keyword::AllOf(_) | Keyword::AnyOf(_) | Keyword::OneOf(_));
            operands.extend((!nodes.is_empty()).then_some(Operands { nodes, is_unordered }));
        }
        (spelling, operands)
    }

    /// What a node that is nothing but a reference refers to.
    fn sole_target(&self, node: NodeId) -> NodeId {
        const LONGEST: usize = 256;
        let step = |node: &NodeId| match *self.keywords(*node) {
            [Keyword::Ref(target)] => Some(target),
            _ => None,
        };
        std::iter::successors(Some(node), step).take(LONGEST).last().unwrap_or(node)
    }
}

/// A number for each item, which equal ones share, and how many numbers there are.
fn numbered<T: Hash + Eq>(items: impl Iterator<Item = T>) -> (Vec<usize>, usize) {
    let mut known = IndexSet::new();
    let numbers = items.map(|item| known.insert_full(item).0).collect();
    (numbers, known.len())
}

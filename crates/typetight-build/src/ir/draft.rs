//! The types before they are shared and named.

use std::collections::HashSet;

use typetight_schema::model::NodeId;
use typetight_schema::{Problem, graph};

use super::{Program, Ty};

/// A type for each place. All names in it are empty.
pub struct Draft {
    pub program: Program,
    pub entries: Vec<Entry>,
    /// The branches and the lists of values that are part of a type, and have no variant there.
    pub folded: HashSet<NodeId>,
    pub problems: Vec<Problem>,
}

/// A root or a definition, and its type.
pub struct Entry {
    pub node: NodeId,
    pub ty: Ty,
    /// Its index among the roots, if it is one.
    pub root: Option<usize>,
}

impl Draft {
    /// Drops the types that no entry needs.
    pub fn drop_unused(&mut self) {
        let wanted = self.entries.iter().flat_map(|entry| entry.ty.type_ids()).map(|id| id.0);
        let is_used = graph::reachable(&self.program.edges(), wanted);
        let new_ids = self.program.retain(&is_used);
        for entry in &mut self.entries {
            entry.ty.renumber(&|id| new_ids[id.0]);
        }
    }
}

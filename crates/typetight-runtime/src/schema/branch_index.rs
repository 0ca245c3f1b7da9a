//! Finding the branches of a long union that could accept a value, without trying each.

use std::hash::RandomState;

use super::{Keyword, NodeId, Schema};
use crate::view::{AsJson, Json, hash};

pub(crate) struct BranchIndex {
    key: RandomState,
    /// The hash of each value that a branch lists, and the branch's position, sorted.
    listed: Vec<(u64, usize)>,
    /// The branches that list no values.
    others: Vec<usize>,
}

impl BranchIndex {
    pub fn new(schema: Schema<'_>, branches: &[NodeId]) -> Self {
        let mut index = Self { key: RandomState::new(), listed: Vec::new(), others: Vec::new() };
        for (position, &branch) in branches.iter().enumerate() {
            match schema.child(branch).listed_values() {
                Some(values) => index.listed.extend(
                    values.iter().map(|value| (hash(&index.key, value.as_json()), position)),
                ),
                None => index.others.push(position),
            }
        }
        index.listed.sort_unstable();
        index.listed.dedup();
        index
    }

    /// Their positions, in order.
    pub fn candidates(&self, json: Json<'_>) -> Vec<usize> {
        let mut candidates = self.others.clone();
        if !self.listed.is_empty() {
            let wanted = hash(&self.key, json);
            let from = self.listed.partition_point(|entry| entry.0 < wanted);
            let listing = self.listed[from..].iter().take_while(|entry| entry.0 == wanted);
            candidates.extend(listing.map(|entry| entry.1));
            candidates.sort();
        }
        candidates
    }
}

impl<'t> Schema<'t> {
    /// The values of its `const` or `enum`, or those of the subschema that it refers to.
    pub(crate) fn listed_values(self) -> Option<&'t [serde_json::Value]> {
        self.keywords().iter().find_map(|keyword| match keyword {
            Keyword::Ref(target) => self.child(*target).listed_values(),
            other => other.values(),
        })
    }

    /// The positions of the branches of its `anyOf` or `oneOf` that could accept the value.
    pub(crate) fn candidates(
        self,
        union: &Keyword,
        json: Json<'_>,
    ) -> impl Iterator<Item = usize> + use<> {
        const FEW: usize = 16;
        let branches = union.branches().unwrap_or_default();
        let indexed = (branches.len() > FEW).then(|| {
            let index = &self.subschema().indices[usize::from(matches!(union, Keyword::OneOf(_)))];
            index.get_or_init(|| Box::new(BranchIndex::new(self, branches))).candidates(json)
        });
        let unindexed = if indexed.is_some() { 0 } else { branches.len() };
        (0..unindexed).chain(indexed.into_iter().flatten())
    }
}

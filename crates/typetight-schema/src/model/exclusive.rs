//! Keeping a `oneOf` exclusive for known values, once its enums are open.
//!
//! Branches that only listed values told apart may both fit a new value, so the union becomes an
//! `anyOf`. A document that fitted two branches before must stay invalid, so the union also gets a
//! check on copies of its branches as they were.

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use typetight_runtime::__private::Types;

use super::{Atom, Keyword, Model, NodeId, Prover, canonical};

/// How many keywords the proof may look at that the branches of one union never overlap.
const BUDGET: usize = 50_000;

/// Copies of subschemas from before their enums were opened.
pub(super) struct ClosedCopies<'a> {
    /// Whether each subschema holds an enum that is to be opened.
    pub is_affected: &'a [bool],
    pub copies: HashMap<NodeId, NodeId>,
}

impl ClosedCopies<'_> {
    /// A keyword that refuses what fits two of these branches as they are now.
    pub fn forbid_overlap(
        &mut self,
        model: &mut Model,
        holder: NodeId,
        branches: &[NodeId],
    ) -> Keyword {
        let closed = Vec::from_iter(branches.iter().map(|&branch| self.copy(model, branch)));
        let one = model.imply(holder, "oneOf", "one", vec![Keyword::OneOf(closed.clone())]);
        let several = vec![Keyword::AnyOf(closed), Keyword::Not(one)];
        let several = model.imply(holder, "oneOf", "several", several);
        Keyword::AllOf(vec![model.imply(holder, "oneOf", "", vec![Keyword::Not(several)])])
    }

    fn copy(&mut self, model: &mut Model, start: NodeId) -> NodeId {
        let mut made = Vec::new();
        let mut pending = vec![start];
        while let Some(node) = pending.pop() {
            if self.is_affected[node.0] && !self.copies.contains_key(&node) {
                self.copies.insert(node, model.copy(node, "closed"));
                made.push(node);
                pending.extend(model.keywords(node).iter().flat_map(Keyword::children));
            }
        }
        let copy_of = |node| self.copies.get(&node).copied().unwrap_or(node);
        for node in made {
            let mut keywords = model.keywords(node).to_vec();
            for keyword in &mut keywords {
                keyword.renumber(copy_of, |pattern| pattern);
            }
            *model.keywords_mut(copy_of(node)) = keywords;
        }
        copy_of(start)
    }
}

/// Whether a value may fit two branches. `tags` are those of each branch, if the union has any.
pub(super) fn may_overlap(model: &Model, union: Atom, tags: Option<&[Vec<Value>]>) -> bool {
    let mut types = model[union.node].types.possible;
    if tags.is_some_and(|tags| are_distinct(tags.iter().map(|tags| &tags[..]))) {
        types = types.without(Types::OBJECT);
    }
    let branches = model[union].branches().unwrap_or_default().iter();
    let branches = branches.filter(|&&branch| model[branch].types.possible.overlaps(types));
    let branches = Vec::from_iter(branches.map(|&branch| model.flatten(&[branch])));
    let listed = |atoms: &Vec<Atom>| atoms.iter().find_map(|&atom| model[atom].values());
    if branches.iter().map(listed).collect::<Option<Vec<_>>>().is_some_and(are_distinct) {
        return false;
    }
    let mut around = model.flatten(&[union.node]);
    around.retain(|&atom| model[atom].branches().is_none());
    let mut prover = Prover::new(model, BUDGET);
    for (index, first) in branches.iter().enumerate() {
        for second in &branches[..index] {
            if !prover.is_empty(&[&around[..], first, second].concat(), types, None) {
                return true;
            }
        }
    }
    false
}

fn are_distinct<'v>(lists: impl IntoIterator<Item = &'v [Value]>) -> bool {
    let mut seen = HashSet::new();
    lists.into_iter().flatten().all(|value| seen.insert(canonical(value)))
}

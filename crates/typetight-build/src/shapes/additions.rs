//! Subschemas for the types that no place in a file stands for.

use std::collections::HashMap;

use typetight_runtime::__private::Types;
use typetight_schema::model::{
    Atom, Keyword, Model, NodeId, PatternId, WorkingCopy, alternatives, kinds,
};

use super::cases::Cases;

#[derive(Default)]
pub struct Additions {
    /// By the subschema with the conditions.
    pub(super) cases: HashMap<NodeId, Cases>,
    /// The strings that match the lone pattern of a `patternProperties`, by the node that has it.
    keys: HashMap<(NodeId, PatternId), NodeId>,
}

impl Additions {
    /// Nothing that it adds changes what a subschema of the model accepts.
    pub fn add_to(model: Model) -> (Model, Self) {
        let used = model.used_nodes();
        let mut model = WorkingCopy::new(model);
        let mut additions = Self::default();
        model.understate(deserves_variants);
        for &node in &used {
            if let Some(cases) = Cases::add_to(&mut model, node) {
                additions.cases.insert(node, cases);
            }
        }
        for &node in &used {
            if let &[(pattern, _)] = model.pattern_properties(node) {
                let keywords = vec![Keyword::Type(Types::STRING), Keyword::Pattern(pattern)];
                let keys = model.imply(node, "patternProperties", "keys", keywords);
                additions.keys.insert((node, pattern), keys);
            }
        }
        (model.finish(), additions)
    }

    /// Each subschema for keys, with the one that has their pattern.
    pub fn key_holders(&self) -> impl Iterator<Item = (NodeId, NodeId)> {
        self.keys.iter().map(|(&(holder, _), &keys)| (keys, holder))
    }

    pub(super) fn keys_matching(&self, holder: NodeId, pattern: PatternId) -> Option<NodeId> {
        self.keys.get(&(holder, pattern)).copied()
    }
}

/// Whether the branches of a union are of several types, or name values or properties. Such a union
/// counts even if it refuses nothing: "this string or any string" is more than a `String`.
fn deserves_variants(model: &Model, keyword: &Keyword) -> bool {
    let solid = |branch: NodeId| model[branch].types.possible.without(Types::NULL);
    let branches = keyword.branches().unwrap_or_default().iter().copied();
    let live = Vec::from_iter(branches.filter(|&branch| solid(branch) != Types::NONE));
    if live.len() <= 1 {
        return false;
    }
    let types = live.iter().fold(Types::NONE, |types, &branch| types.or(solid(branch)));
    let are_typed = live.iter().all(|&branch| model[branch].types.possible != Types::ALL);
    let names_something =
        |atom: Atom| model.declares_properties(atom) || model.names_constants(atom);
    (are_typed && kinds(types).count() > 1)
        || model.closure(live, alternatives).into_iter().any(names_something)
}

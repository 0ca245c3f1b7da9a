//! The verdicts on documents.

use std::collections::{HashMap, HashSet};

use typetight_schema::model::{Model, NodeId, Root};

use super::comparer::{Comparer, Direction};
use super::operations::Covered;
use super::unproved::{reachable, unproved};
use super::{SchemaDiff, Verdict};

pub(super) fn compare(
    mut comparer: Comparer,
    pairs: &[(usize, usize)],
    covered: &Covered,
) -> Vec<SchemaDiff> {
    let old_roots = comparer.model.roots.partition_point(|root| root.node.0 < comparer.old_nodes);
    let mut schemas = Vec::new();
    let mut definitions = Vec::new();
    for &(before, after) in pairs {
        let [old, new] = [before, old_roots + after].map(|index| comparer.model.roots[index].node);
        let roots = [before, old_roots + after];
        if roots.iter().any(|&index| !comparer.model.roots[index].is_one_schema(&comparer.model)) {
            schemas.extend(comparer.collection(roots, covered));
            continue;
        }
        let schema = comparer.diff(old, new);
        definitions.extend(comparer.definitions(roots, &schema));
        schemas.push(schema);
    }
    [schemas, definitions].concat()
}

/// What a definition is known by in every version of its file.
pub(super) fn key(model: &Model, node: NodeId) -> &str {
    model[node].annotations.key.as_deref().unwrap_or(&model[node].pointer)
}

pub(super) fn name(model: &Model, node: NodeId) -> String {
    let key = key(model, node);
    format!("{}{}{key}", model[model[node].document].stem(), if key.is_empty() { "" } else { "#" })
}

fn paired(model: &Model, old: &Root, new: &Root) -> Vec<(NodeId, NodeId)> {
    let earlier: HashMap<&str, NodeId> =
        old.definitions.iter().map(|&node| (key(model, node), node)).collect();
    new.definitions
        .iter()
        .filter_map(|&node| Some((*earlier.get(key(model, node))?, node)))
        .collect()
}

impl Comparer {
    fn diff(&mut self, old: NodeId, new: NodeId) -> SchemaDiff {
        let backward = self.verdict(Direction { writer: old, reader: new, new });
        SchemaDiff {
            name: name(&self.model, new),
            backward: self.upgrade(old, new, backward),
            forward: self.verdict(Direction { writer: new, reader: old, new }),
        }
    }

    /// The definitions that have changed, or else one verdict for the file.
    fn collection(&mut self, roots: [usize; 2], covered: &Covered) -> Vec<SchemaDiff> {
        let model = &self.model;
        let [old, new] = roots.map(|index| &model.roots[index]);
        let unchanged = SchemaDiff {
            name: name(model, new.node),
            backward: Verdict::Compatible,
            forward: Verdict::Compatible,
        };
        let mut pairs = paired(model, old, new);
        pairs.retain(|&(old, _)| !covered.has(model, old));
        pairs.retain(|&(old, new)| {
            model.is_in_crd(old)
                || unproved(model, old, new).or(unproved(model, new, old)).is_some()
                || !self.facts.are_alike(old, new)
        });
        let mut diffs = Vec::new();
        for (old, new) in pairs {
            let diff = self.diff(old, new);
            let is_same = self.facts.are_alike(old, new)
                && [&diff.backward, &diff.forward] == [&Verdict::Compatible; 2];
            diffs.extend((!is_same).then_some(diff));
        }
        if diffs.is_empty() && !covered.has_changes(&unchanged.name) {
            vec![unchanged]
        } else {
            diffs
        }
    }

    /// Each definition has a type of its own, so one that changed counts even if no document of the
    /// whole schema shows it.
    fn definitions(&mut self, roots: [usize; 2], whole: &SchemaDiff) -> Vec<SchemaDiff> {
        let model = &self.model;
        let [old, new] = roots.map(|index| &model.roots[index]);
        let used: HashSet<NodeId> = reachable(&self.model, old.node)
            .into_iter()
            .chain(reachable(&self.model, new.node))
            .collect();
        let pairs = paired(model, old, new).into_iter();
        let is_told = |old, new| used.contains(&old) && used.contains(&new);
        let changed: Vec<_> = pairs
            .filter(|&(old, new)| !self.facts.are_alike(old, new))
            .filter(|&(old, new)| !is_told(old, new) || whole.backward == Verdict::Compatible)
            .collect();
        let diffs = changed.into_iter().map(|(old, new)| (self.diff(old, new), is_told(old, new)));
        diffs
            .filter(|(diff, is_told)| !is_told || diff.backward.name() == "breaking")
            .map(|(diff, _)| diff)
            .collect()
    }
}

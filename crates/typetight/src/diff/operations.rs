//! Comparing API descriptions by operation.
//!
//! Backward means that clients of the old description keep working: each of their requests is still
//! accepted, and each response is one that they accept.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use typetight_schema::graph;
use typetight_schema::load::Operation;
use typetight_schema::model::{Model, NodeId};

use super::comparer::Comparer;
use super::messages::{Exchange, Findings};
use super::{SchemaDiff, Verdict};
use crate::Direction;

/// What the operations say of a change.
#[derive(Default)]
pub(super) struct Covered {
    pub schemas: Vec<SchemaDiff>,
    pub added: Vec<String>,
    pub not_compared: Vec<String>,
    /// The addresses of the subschemas that operations use, in either version.
    used: HashSet<String>,
    changed_files: HashSet<String>,
}

impl Covered {
    /// Whether the verdicts on operations speak for this definition.
    pub fn has(&self, model: &Model, node: NodeId) -> bool {
        let is_component =
            model[node].annotations.key.as_ref().is_none_or(|key| key.starts_with('/'));
        let is_of_operation = !is_component && model.resource(node).is_none();
        is_of_operation || self.used.contains(&model.address(node))
    }

    pub fn has_changes(&self, file: &str) -> bool {
        self.changed_files.contains(file)
    }
}

/// An operation in both versions, or in one.
struct Pair {
    file: String,
    name: String,
    versions: [Option<Operation<NodeId>>; 2],
    /// Backward and forward.
    findings: [Findings; 2],
}

/// `pairs` has the indices of the roots that are versions of one another, in the joined model.
pub(super) fn compare(mut comparer: Comparer, pairs: &[[usize; 2]]) -> Covered {
    let model = &comparer.model;
    let schemas = model.roots.iter().flat_map(|root| root.operation_schemas());
    let reached = graph::reachable(&model.edges(), schemas.map(|node| node.0));
    let used =
        (0..reached.len()).filter(|&node| reached[node]).map(|node| model.address(NodeId(node)));
    let mut covered = Covered { used: used.collect(), ..Covered::default() };
    let mut operations = Vec::from_iter(pairs.iter().flat_map(|&roots| paired(model, roots)));
    for (is_new, direction) in [false, true]
        .into_iter()
        .flat_map(|is_new| [Direction::Request, Direction::Response].map(|own| (is_new, own)))
    {
        comparer.as_written(is_new, direction, |comparer| {
            let mut verdicts = HashMap::new();
            for Pair { versions, findings, .. } in &mut operations {
                let [writer, reader] =
                    [is_new, !is_new].map(|is_new| versions[usize::from(is_new)].as_ref());
                let Some(writer) = writer else { continue };
                // Backward, the old version writes what the client sends.
                let is_reply =
                    (direction == Direction::Response) != writer.is_outgoing && reader.is_some();
                let findings = &mut findings[usize::from(is_new != is_reply)];
                Exchange { comparer, verdicts: &mut verdicts, findings, writer, is_new, is_reply }
                    .compare(reader, direction);
            }
        });
    }
    for Pair { file, name, versions, findings } in operations {
        if let [Some(old), Some(new)] = &versions {
            let keys =
                HashSet::<_>::from_iter(old.untyped.iter().chain(&new.untyped).map(|own| own.0));
            let stated = |operation: &Operation<NodeId>, key| {
                operation.untyped.iter().find(|own| own.0 == key).map(|own| own.1.clone())
            };
            let mut changed = Vec::from_iter(
                keys.into_iter().filter(|&key| stated(old, key) != stated(new, key)),
            );
            changed.sort_unstable();
            covered
                .not_compared
                .extend(changed.into_iter().map(|key| format!("the {key} of {name}")));
        }
        let [backward, forward] = findings.map(Findings::verdict);
        if versions[0].is_none() {
            covered.added.push(name);
        } else if backward != Verdict::Compatible || forward != Verdict::Compatible {
            covered.changed_files.insert(file);
            covered.schemas.push(SchemaDiff { name, backward, forward });
        }
    }
    covered
}

/// By method and path, whatever the parameters in that are called.
fn paired(model: &Model, roots: [usize; 2]) -> Vec<Pair> {
    let file = model[model.roots[roots[1]].document].stem();
    let mut pairs: IndexMap<_, Pair> = IndexMap::new();
    for (side, root) in roots.into_iter().enumerate() {
        for operation in model.roots[root].operations.iter().filter(|own| !own.is_callback) {
            let template = Vec::from_iter(operation.path.split(['{', '}']).step_by(2)).join("{}");
            let mut key = (operation.is_outgoing, operation.method.clone(), template);
            // Two paths that differ only in such names are paired by those.
            if pairs.get(&key).is_some_and(|pair| pair.versions[side].is_some()) {
                key.2.clone_from(&operation.path);
            }
            let name = format!("{file} {} {}", operation.method, operation.path);
            let blank = || Pair {
                file: file.into(),
                name: String::new(),
                versions: [None, None],
                findings: Default::default(),
            };
            let pair = pairs.entry(key).or_insert_with(blank);
            (pair.name, pair.versions[side]) = (name, Some(operation.clone()));
        }
    }
    pairs.into_values().collect()
}

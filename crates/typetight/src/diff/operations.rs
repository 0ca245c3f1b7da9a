//! Comparing API descriptions by operation.
//!
//! Backward means that clients of the old description keep working: each of their requests is still
//! accepted, and each response is one that they accept.

use std::collections::HashSet;

use indexmap::IndexMap;
use typetight_schema::graph;
use typetight_schema::load::Operation;
use typetight_schema::model::{Model, NodeId, Root};

use super::comparer::Comparer;
use super::exchange::Exchange;
use super::findings::{Standing, Subject};
use crate::Direction;

/// An operation in both versions, or in one.
#[derive(Default)]
struct Pair {
    name: String,
    versions: [Option<Operation<NodeId>>; 2],
}

/// The addresses of the subschemas that operations use, in either version.
pub(super) fn used_addresses(model: &Model) -> HashSet<String> {
    let schemas = model.roots.iter().flat_map(Root::operation_schemas);
    let reached = graph::reachable(&model.edges(), schemas.map(|node| node.0));
    (0..reached.len())
        .filter(|&node| reached[node])
        .map(|node| model.address(NodeId(node)))
        .collect()
}

/// `roots` are the versions of each file, by their indices in the joined model.
pub(super) fn compare(comparer: &mut Comparer, roots: &[[Option<usize>; 2]]) -> Vec<Subject> {
    let both = roots.iter().filter_map(|&[old, new]| Some([old?, new?]));
    let pairs = Vec::from_iter(both.flat_map(|roots| paired(&comparer.model, roots)));
    let mut subjects = Vec::from_iter(pairs.iter().map(subject));
    for is_new in [false, true] {
        for direction in [Direction::Request, Direction::Response] {
            for is_outgoing in [false, true] {
                let mut exchanges = Vec::new();
                for (pair, subject) in pairs.iter().zip(&mut subjects) {
                    let reader = pair.versions[usize::from(!is_new)].as_ref();
                    let Some(writer) = &pair.versions[usize::from(is_new)] else { continue };
                    if writer.is_outgoing == is_outgoing {
                        let mut exchange = Exchange::new(writer, reader, is_new, direction);
                        exchange.compare(comparer);
                        exchanges.push((exchange, subject));
                    }
                }
                let questions = exchanges.iter().flat_map(|(exchange, _)| exchange.questions());
                let answers = comparer.answer(&Vec::from_iter(questions));
                for (exchange, subject) in exchanges {
                    // Backward, the old version writes what the client sends.
                    let is_forward = is_new != exchange.is_reply;
                    subject.findings[usize::from(is_forward)]
                        .extend(exchange.finish(comparer, &answers));
                }
            }
        }
    }
    subjects
}

fn subject(pair: &Pair) -> Subject {
    let versions = || pair.versions.iter().flatten();
    Subject {
        name: pair.name.clone(),
        nodes: versions().flat_map(Operation::schemas).copied().collect(),
        parts: versions().flat_map(|operation| operation.parts.clone()).collect(),
        findings: Default::default(),
        standing: if pair.versions[0].is_some() { Standing::Compared } else { Standing::Added },
    }
}

/// By method and path, whatever the parameters in that are called.
fn paired(model: &Model, roots: [usize; 2]) -> Vec<Pair> {
    let file = model[model.roots[roots[1]].document].stem();
    let template = |path: &str| Vec::from_iter(path.split(['{', '}']).step_by(2)).join("{}");
    let mut pairs: IndexMap<_, Pair> = IndexMap::new();
    for (side, root) in roots.into_iter().enumerate() {
        for operation in &model.roots[root].operations {
            let Operation { method, path, caller, is_outgoing, .. } = operation;
            let mut key = (*is_outgoing, method, caller.as_deref().map(template), template(path));
            // Two paths that differ only in such names are paired by those. So are the expressions
            // that stand for the URLs of callbacks.
            if caller.is_some() || pairs.get(&key).is_some_and(|pair| pair.versions[side].is_some())
            {
                key.3.clone_from(path);
            }
            let pair = pairs.entry(key).or_default();
            pair.name = match caller {
                Some(caller) => format!("{file} {caller}: {method} {path}"),
                None => format!("{file} {method} {path}"),
            };
            pair.versions[side] = Some(operation.clone());
        }
    }
    pairs.into_values().collect()
}

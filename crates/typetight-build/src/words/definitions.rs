//! The names of definitions whose keys have a package, as `io.k8s.api.apps.v1.Deployment` has.

use std::collections::{BTreeMap, HashMap, HashSet};

use typetight_runtime::__private::tokens;
use typetight_schema::model::{Keyword, Model, NodeId, Role};
use typetight_schema::words::split_package;

use super::namer::identifier;
use crate::identifiers::Case;

/// The name of a definition, and the words that stand before it in its pointer and its key.
struct Qualified {
    name: String,
    package: Vec<String>,
}

/// The name of each definition, with as much of its package as tells it from its namesakes.
pub fn unqualified_names(model: &Model) -> HashMap<NodeId, String> {
    let keywords = model.table.subschemas.iter().flat_map(|subschema| &subschema.keywords);
    let holding = keywords.filter(|keyword| !matches!(keyword, Keyword::Ref(_)));
    let held = HashSet::<NodeId>::from_iter(holding.flat_map(Keyword::children));

    let mut namesakes: BTreeMap<_, Vec<(NodeId, Vec<String>)>> = BTreeMap::new();
    for node in (0..model.nodes.len()).map(NodeId).filter(|node| !held.contains(node)) {
        if let Some(Qualified { name, package }) = qualified_name(model, node) {
            namesakes.entry((model[node].document, name)).or_default().push((node, package));
        }
    }
    let mut names = HashMap::new();
    for ((_, name), group) in &namesakes {
        for (node, package) in group {
            let others = group.iter().map(|(_, other)| other).filter(|other| *other != package);
            names.insert(*node, tell_apart(name, package, others.collect()));
        }
    }
    names
}

fn qualified_name(model: &Model, node: NodeId) -> Option<Qualified> {
    let annotations = &model[node].annotations;
    // Bodies and the versions of a CRD have names of their own.
    let is_keyed = annotations.key.as_ref().is_none_or(|key| key.starts_with('/'));
    let is_in_file = model.table.subschemas[node.0].label.is_empty()
        || (annotations.role == Role::Base && annotations.copy_of.is_none());
    let mut package = Vec::from_iter(tokens(&model[node].pointer));
    let key = package.pop()?;
    if !is_keyed || !is_in_file || key.parse::<usize>().is_ok() {
        return None;
    }
    let key = key.rsplit('/').find(|part| !part.is_empty()).unwrap_or(&key);
    let (dotted, name) = split_package(key).unwrap_or(("", key));
    package.retain(|token| {
        !matches!(&**token, "$defs" | "definitions" | "components" | "schemas" | "properties")
    });
    package.extend(dotted.split_terminator('.').map(str::to_owned));
    Some(Qualified { name: identifier(name), package })
}

/// The name, after each word of its package that rules out some of the `others`.
fn tell_apart(name: &str, package: &[String], mut others: Vec<&Vec<String>>) -> String {
    let mut words = vec![name];
    for (depth, word) in package.iter().rev().enumerate() {
        let count = others.len();
        others.retain(|other| other.iter().rev().nth(depth) == Some(word));
        if others.len() < count {
            words.insert(0, word);
        }
    }
    if words.len() == 1 { name.to_owned() } else { Case::Pascal.identifier(&words.join(" ")) }
}

//! Which of the schemas in the files get types.

use std::collections::HashSet;
use std::path::Path;

use typetight_runtime::__private::source::Tree;
use typetight_runtime::__private::{closest, quoted, tokens};

use super::{Model, NodeId, Root};
use crate::load::Dialect;
use crate::words::{proper_name, split_package};
use crate::{Direction, Problem};

/// The kind of the warnings that a schema checks nothing, and is hardly meant to.
pub const ACCEPTS_ANYTHING: &str = "accepts anything";

/// Leaves only the roots and definitions with these names, if there are any names. The id of an
/// operation stands for all that a call needs.
///
/// `AccountRequest` is `Account` as it is sent. Until the model `is_directed`, the one stands in for
/// the other.
pub fn keep_only(model: &mut Model, wanted: &[String], is_directed: bool) -> Vec<Problem> {
    let Some(first) = model.roots.first().filter(|_| !wanted.is_empty()) else { return Vec::new() };
    let mut named = Vec::from_iter(
        model
            .entries()
            .flat_map(|node| model.spellings(node).into_iter().map(move |name| (name, node))),
    );
    for call in &model.calls.all {
        // A body that is just a component has that one's definition.
        let definitions = call.definitions.iter().flat_map(|&node| {
            [node]
                .into_iter()
                .chain(model[node].annotations.name.is_none().then(|| model.essence(node)))
        });
        named.extend(definitions.chain([call.description]).map(|node| (call.id.clone(), node)));
    }
    let mut known = Vec::from_iter(named.iter().map(|(name, _)| name.clone()));
    let directed =
        Vec::from_iter(wanted.iter().filter(|name| !known.contains(name)).filter_map(|name| {
            Some((name.clone(), directed_definition(model, &named, name, is_directed)?))
        }));
    known.extend(directed.iter().map(|(name, _)| name.clone()));
    let is_wanted = |(name, _): &&(String, NodeId)| wanted.contains(name);
    let kept = HashSet::<NodeId>::from_iter(
        named.iter().chain(&directed).filter(is_wanted).map(|&(_, node)| node),
    );
    let unknown = |name: &String| {
        let remedy = closest(name, known.iter().map(String::as_str)).map_or_else(
            || "name a definition, a component, an operation or a schema file".into(),
            |meant| format!("did you mean {}?", quoted(meant)),
        );
        let file: &Path = &model[first.document].path;
        Problem::new(file, format!("no definition is called {}", quoted(name))).with_remedy(remedy)
    };
    let problems = wanted.iter().filter(|name| !known.contains(name)).map(unknown).collect();
    for mut root in std::mem::take(&mut model.roots) {
        root.definitions.retain(|node| kept.contains(node));
        let copies = directed
            .iter()
            .map(|&(_, node)| node)
            .filter(|&node| is_directed && model[node].document == root.document);
        root.definitions.extend(copies);
        if !root.has_type || !kept.contains(&root.node) {
            root.node = model.add(root.document, String::new(), 0);
            root.has_type = false;
        }
        model.roots.push(root);
    }
    model.calls.all.retain(|call| wanted.contains(&call.id));
    problems
}

fn directed_definition(
    model: &Model,
    named: &[(String, NodeId)],
    name: &str,
    is_directed: bool,
) -> Option<NodeId> {
    [Direction::Request, Direction::Response].into_iter().find_map(|direction| {
        let stem = name.strip_suffix(direction.noun())?;
        let &(_, original) = named.iter().find(|(known, _)| known == stem)?;
        if !is_directed {
            return Some(original);
        }
        (0..model.nodes.len())
            .map(NodeId)
            .find(|&node| model[node].annotations.copy_of == Some((original, direction)))
    })
}

/// Makes the definition with this name the root, or without a name keeps the file's own.
pub(super) fn keep_one(model: &mut Model, entry: &str) -> Vec<Problem> {
    let is_name = !entry.is_empty() && !entry.starts_with('/');
    let mut problems =
        if is_name { keep_only(model, &[entry.to_owned()], true) } else { Vec::new() };
    let Some(mut root) = model.roots.pop() else { return problems };
    match root.definitions.first() {
        Some(&definition) if is_name => root.node = definition,
        // Each document says which of several CRDs it is of.
        Some(&first) if !root.has_type && model.is_in_crd(first) => {
            model.roots.push(root);
            return problems;
        }
        first if !root.has_type && !is_name => {
            let (message, remedy) = match first {
                Some(&node) => (
                    "this file holds several schemas, and is none itself",
                    format!("name one after the file, such as #{}", model[node].pointer),
                ),
                None => (
                    "this file holds no schema",
                    "a CRD has them under `openAPIV3Schema`, and a description under `components`"
                        .into(),
                ),
            };
            let path = model[root.document].path.as_path();
            problems.push(Problem::new(path, message).with_remedy(remedy));
        }
        Some(&first) if entry.is_empty() && model.keywords(root.node).is_empty() => {
            let message = "this schema has only definitions, so it accepts any document";
            let remedy = format!("name one after the file, such as #{}", model[first].pointer);
            let path = model[root.document].path.as_path();
            model
                .warnings
                .push(Problem::new(path, message).with_remedy(remedy).of_kind(ACCEPTS_ANYTHING));
        }
        _ => {}
    }
    // The other versions of a CRD stay, for the documents that name one.
    if !entry.is_empty() || !model.is_in_crd(root.node) {
        root.definitions.clear();
    }
    model.roots.push(Root { has_type: true, ..root });
    problems
}

impl Model {
    /// What a user may call a root or a definition: as its file does, or as Rust does.
    pub fn spellings(&self, node: NodeId) -> Vec<String> {
        let own = &self[node];
        let file = self[own.document].stem().rsplit('/').next().map(str::to_owned);
        let is_keyed = own.annotations.key.as_ref().is_none_or(|key| key.starts_with('/'));
        let keys: Vec<String> = match tokens(&own.pointer).last() {
            None => file.into_iter().chain(own.annotations.title.clone()).collect(),
            key => Vec::from_iter(key.filter(|_| is_keyed)),
        };
        let unqualified = keys.iter().filter_map(|key| split_package(key)).map(|(_, name)| name);
        let names = keys.iter().map(String::as_str).chain(unqualified).map(proper_name);
        let names = names.chain(own.annotations.name.clone());
        names.chain(keys.clone()).collect()
    }
}

/// A warning for each root that is plainly no schema, and each file that holds none.
pub(super) fn strangers(model: &Model) -> Vec<Problem> {
    const ANNOTATIONS: [&str; 5] = ["title", "description", "default", "examples", "deprecated"];
    let warning = |root: &Root| {
        let document = &model[root.document];
        let pointer = &model[root.node].pointer;
        let is_part = !pointer.is_empty() && model[root.node].document == root.document;
        let tree = document.file.tree.find(if is_part { pointer } else { "" })?.0;
        let keys = || tree.members().iter().map(|member| &*member.key);
        // A document names its schema by `$schema` too.
        let has_keyword = keys().any(|key| {
            (key.starts_with('$') && key != "$schema")
                || Dialect::all_keywords().any(|known| known == key)
        });
        let names_draft = tree
            .get("$schema")
            .and_then(Tree::as_str)
            .is_some_and(|uri| uri.contains("json-schema.org/"));
        let has_keyword = names_draft || has_keyword;
        let has_data = keys().any(|key| !key.starts_with("x-") && !ANNOTATIONS.contains(&key));
        let is_empty = || {
            model
                .nodes
                .iter()
                .filter(|node| node.document == root.document)
                .all(|node| node.pointer.is_empty())
        };
        let message = match document.collection {
            _ if is_part && has_data && !has_keyword => {
                let message = "this has no schema keyword, so it accepts anything";
                let remedy = "point to a schema; that of a body ends in /schema";
                return Some(
                    Problem::new(document.place(pointer), message)
                        .with_remedy(remedy)
                        .of_kind(ACCEPTS_ANYTHING),
                );
            }
            _ if is_part => return None,
            Some(_)
                if root.definitions.is_empty()
                    && model[root.node].document == root.document
                    && is_empty() =>
            {
                "this file holds no schema, so it gives no types"
            }
            None if tree.get("asyncapi").is_some() => {
                "this is an AsyncAPI description and no schema, so its type accepts anything"
            }
            None if has_data && !has_keyword => {
                "this file has no schema keyword and looks like data, so its type accepts anything"
            }
            _ => return None,
        };
        Some(
            Problem::new(document.path.as_path(), message)
                .with_remedy("give a JSON Schema, an OpenAPI description or a CRD")
                .of_kind(ACCEPTS_ANYTHING),
        )
    };
    model.roots.iter().filter_map(warning).collect()
}

//! The schemas in CustomResourceDefinitions.

use std::path::Path;

use typetight_runtime::__private::source::{Content, File, Grammar, Tree};

use super::{Listed, Site};
use crate::words::{pascal, proper_name};

fn is_crd(tree: &Tree<'_>) -> bool {
    tree.get("kind").and_then(Tree::as_str) == Some("CustomResourceDefinition")
}

/// Whether it is a CRD, or a stream or a `List` with one.
pub(super) fn has_crd(tree: &Tree<'_>) -> bool {
    let list = tree.get("kind").and(tree.get("items")).unwrap_or(tree);
    is_crd(tree) || list.items().iter().any(is_crd)
}

/// Several YAML documents as one array, if there is a CRD among them. Its scalars mean what they
/// do to the server.
pub(super) fn stream(path: &Path, text: &str) -> Option<Tree<'static>> {
    if !File::is_yaml(path) || !text.contains("CustomResourceDefinition") {
        return None;
    }
    let mut documents: Vec<Tree<'_>> =
        Tree::from_yaml_stream(text, Grammar { is_yaml_1_1: true, ..Grammar::SCHEMA })
            .collect::<Result<_, _>>()
            .ok()?;
    let tree = match documents.len() {
        1 => documents.pop()?,
        _ => Tree { span: documents.first()?.span, content: Content::Array(documents) },
    };
    has_crd(&tree).then(|| tree.into_owned())
}

/// The stored version of each CRD under the name of its kind, and the other served ones.
pub(super) fn versions<'a>(root: &Site<'a>) -> Vec<Listed<'a>> {
    let mut crds = root.get("items").unwrap_or(root.clone()).items();
    crds.push(root.clone());
    crds.retain(|crd| is_crd(crd.tree));
    let specs = crds.iter().filter_map(|crd| crd.get("spec"));
    specs.flat_map(|spec| versions_of(&spec, crds.len() == 1)).collect()
}

fn versions_of<'a>(spec: &Site<'a>, is_alone: bool) -> Vec<Listed<'a>> {
    let kind = spec.get("names").and_then(|names| names.text("kind")).unwrap_or("Resource");
    let group = spec.text("group").unwrap_or_default();
    let flag = |version: &Site<'_>, key: &str| {
        matches!(version.tree.get(key), Some(Tree { content: Content::Bool(true), .. }))
    };
    // In `v1beta1` one schema may serve all versions, and a lone version may have no entry.
    let versions = spec.get("versions").map_or_else(|| vec![spec.clone()], |all| all.items());
    let listed = versions.iter().filter_map(|version| {
        let is_stored = versions.len() == 1 || flag(version, "storage");
        let holder = version.get("schema").or_else(|| spec.get("validation"))?;
        let name = version.text("name").or(spec.text("version")).unwrap_or_default();
        let suffix = if is_stored { String::new() } else { pascal(name) };
        (is_stored || flag(version, "served")).then_some(Listed {
            site: holder.get("openAPIV3Schema")?,
            name: proper_name(kind) + &suffix,
            key: format!("{group}/{name}/{kind}"),
            is_root: is_stored && is_alone,
            is_body: false,
            direction: None,
            referring_at: None,
        })
    });
    listed.collect()
}

//! The part of a file that the model uses.

use std::collections::HashSet;

use typetight_runtime::__private::source::{Content, Tree};
use typetight_runtime::__private::{AsJson, pretty, push_token};

use super::{Model, NodeId};
use crate::load::DocumentId;

/// What says how a file or a resource is to be read.
const IDENTITY: [&str; 8] =
    ["$schema", "$id", "id", "openapi", "swagger", "jsonSchemaDialect", "apiVersion", "kind"];

#[derive(Default)]
struct Used<'m> {
    subschemas: HashSet<&'m str>,
    /// The pointers of those, and of all that holds one.
    paths: HashSet<&'m str>,
}

impl Model {
    /// A file as JSON text, with only the subschemas among `nodes`. Each keeps its pointer.
    pub fn extract(&self, document: DocumentId, nodes: &[NodeId]) -> String {
        let is_placeholder = |node: NodeId| {
            self.roots.iter().any(|root| root.node == node && !root.is_one_schema(self))
        };
        let mut used = Used::default();
        for &node in
            nodes.iter().filter(|&&node| self[node].document == document && !is_placeholder(node))
        {
            let pointer = self[node].pointer.as_str();
            used.subschemas.insert(pointer);
            used.paths.insert(pointer);
            used.paths.extend(pointer.match_indices('/').map(|(end, _)| &pointer[..end]));
        }
        let mut tree = self[document].file.tree.clone();
        used.prune(&mut tree, "", false);
        pretty(tree.as_json()) + "\n"
    }
}

impl Used<'_> {
    fn prune(&self, tree: &mut Tree<'_>, pointer: &str, is_in_subschema: bool) {
        let is_subschema = self.subschemas.contains(pointer);
        let is_whole = is_in_subschema || is_subschema;
        let keep = |token: &str, child: &mut Tree<'_>| {
            let mut pointer = pointer.to_owned();
            push_token(&mut pointer, token);
            let holds_definitions = is_subschema && matches!(token, "$defs" | "definitions");
            let is_kept = is_whole && !holds_definitions;
            let is_on_path = self.paths.contains(pointer.as_str());
            if is_on_path {
                self.prune(child, &pointer, is_kept);
            }
            is_on_path || is_kept || (IDENTITY.contains(&token) && child.members().is_empty())
        };
        match &mut tree.content {
            Content::Object(members) => {
                members.retain_mut(|member| keep(&member.key, &mut member.value))
            }
            Content::Array(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    if !keep(&index.to_string(), item) {
                        item.content = Content::Object(Vec::new());
                    }
                }
            }
            _ => {}
        }
    }
}

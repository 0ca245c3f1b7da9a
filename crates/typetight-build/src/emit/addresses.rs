//! What generated code calls each subschema. No edit elsewhere changes an address.

use std::collections::{HashMap, HashSet};

use typetight_runtime::__private::{keyword_names, with_label};
use typetight_schema::load::DocumentId;
use typetight_schema::model::{Atom, Model, NodeId};

pub(super) struct Addresses<'m> {
    model: &'m Model,
    /// A name for each document that no other has.
    files: Vec<String>,
    /// For the nodes that need one.
    labels: HashMap<NodeId, String>,
}

impl<'m> Addresses<'m> {
    pub fn new(model: &'m Model, nodes: impl Iterator<Item = NodeId>) -> Self {
        let mut taken = HashSet::new();
        let files = model
            .documents
            .iter()
            .map(|document| distinct(&document.name, |name| taken.insert(name.to_owned())));
        let files = files.collect();

        let mut taken = HashSet::new();
        let labels = nodes.map(|node| {
            let own = &model[node];
            let scope =
                if own.scope == 0 { String::new() } else { format!("scope {:x}", own.scope) };
            let label = format!("{} {scope}", model.table.subschemas[node.0].label);
            let take = |label: &str| taken.insert((own.document, &own.pointer, label.to_owned()));
            (node, distinct(label.trim(), take))
        });
        Self { model, files, labels: labels.filter(|(_, label)| !label.is_empty()).collect() }
    }

    pub fn file(&self, document: DocumentId) -> &str {
        &self.files[document.0]
    }

    /// `home` is the first file of the table in which the address is looked up.
    pub fn node(&self, node: NodeId, home: DocumentId) -> String {
        self.labelled(node, self.labels.get(&node).map_or("", String::as_str), home)
    }

    pub fn atom(&self, atom: Atom, home: DocumentId) -> String {
        let name = keyword_names(self.model.keywords(atom.node)).nth(atom.index);
        format!("{}/{}", self.node(atom.node, home), name.unwrap_or_default())
    }

    /// The address of something else at the place of `node`.
    pub fn labelled(&self, node: NodeId, label: &str, home: DocumentId) -> String {
        let document = self.model[node].document;
        let file = if document == home { "" } else { self.file(document) };
        with_label(&format!("{file}#{}", self.model[node].pointer), label)
    }
}

/// The name, or the first variation of it that can be taken.
fn distinct(name: &str, mut take: impl FnMut(&str) -> bool) -> String {
    let copies = (2..).map(|count| format!("{name} copy {count}").trim_start().to_owned());
    [name.to_owned()].into_iter().chain(copies).find(|name| take(name)).unwrap_or_default()
}

//! Files that are no schema themselves but hold some: OpenAPI descriptions and Kubernetes CRDs.

use std::collections::HashSet;

use typetight_runtime::__private::source::Tree;

use super::{DocumentId, Loader, Operation, Site, Standard, kubernetes, openapi};
use crate::Direction;

/// A schema in a collection that gets a type.
pub struct Listed<'a> {
    pub site: Site<'a>,
    pub name: String,
    /// What it is known by from one version of the file to the next.
    pub key: String,
    /// Whether it stands for the whole file.
    pub is_root: bool,
    /// Whether it is the whole body of a request or a response.
    pub is_body: bool,
    /// For a body: which way it travels.
    pub direction: Option<Direction>,
    /// If another name has the schema already: the pointer of the place that refers to it.
    pub referring_at: Option<String>,
}

pub(super) fn standard(tree: &Tree<'_>) -> Option<Standard> {
    openapi::standard(tree).or_else(|| kubernetes::has_crd(tree).then_some(Standard::Kubernetes))
}

impl<'a> Loader<'a> {
    /// The schemas of a collection, and its operations.
    pub fn listed(&mut self, root: &Site<'a>) -> (Vec<Listed<'a>>, Vec<Operation<Site<'a>>>) {
        match self.documents[root.document.0].collection {
            Some(Standard::Kubernetes) => (kubernetes::versions(root), Vec::new()),
            Some(_) => {
                let operations = self.operations(root);
                (self.components_and_bodies(root, &operations), operations)
            }
            None => (Vec::new(), Vec::new()),
        }
    }

    /// A description may be split into files that name no dialect. In a folder they are open
    /// before anything refers to them, so they get the description's standard here.
    pub fn spread_standards(&mut self) {
        let documents = (0..self.documents.len()).map(DocumentId);
        let mut pending: Vec<DocumentId> =
            documents.filter(|id| self.documents[id.0].collection.is_some()).collect();
        let mut seen: HashSet<DocumentId> = pending.iter().copied().collect();
        while let Some(root) = pending.pop().and_then(|document| self.site(document, "")) {
            let standard = self.resources[root.resource].dialect.standard;
            let mut addresses = Vec::new();
            referred_files(root.tree, &mut addresses);
            for address in addresses {
                let Some(resource) = self.find_resource(&root, address) else { continue };
                let document = self.resources[resource].document;
                if self.documents[document.0].file.tree.get("$schema").is_none()
                    && seen.insert(document)
                {
                    self.resources[resource].dialect = standard.into();
                    pending.push(document);
                }
            }
        }
    }
}

fn referred_files<'t>(tree: &'t Tree<'_>, addresses: &mut Vec<&'t str>) {
    let reference = tree.get("$ref").and_then(Tree::as_str);
    addresses.extend(
        reference.and_then(|text| text.split('#').next()).filter(|address| !address.is_empty()),
    );
    let children = tree.items().iter().chain(tree.members().iter().map(|member| &member.value));
    children.for_each(|child| referred_files(child, addresses));
}

impl<'a> Site<'a> {
    pub fn get(&self, key: &str) -> Option<Self> {
        self.tree.get(key).map(|tree| self.child(key, tree))
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.tree.get(key)?.as_str()
    }

    pub fn members(&self) -> Vec<(&'a str, Self)> {
        let members = self.tree.members().iter();
        members.map(|member| (&*member.key, self.child(&member.key, &member.value))).collect()
    }

    pub fn items(&self) -> Vec<Self> {
        let items = self.tree.items().iter().enumerate();
        items.map(|(index, item)| self.child(&index.to_string(), item)).collect()
    }
}

//! Walking a document once, to learn its subschemas, `$id`s and anchors.

use typetight_runtime::__private::source::{Content, Tree};
use typetight_runtime::__private::{push_token, quoted};

use super::dialect::Holds;
use super::{Loader, Site, Standard, files, resolve};
use crate::{Draft, Problem};

impl<'a> Loader<'a> {
    /// Identifiers count only where the draft says that a subschema stands, so not on demand.
    pub(super) fn index(&mut self, mut site: Site<'a>, with_identifiers: bool) {
        // A metaschema may refer to the document that is being indexed.
        self.sites.insert((site.document, site.pointer.clone()), site.clone());
        if with_identifiers {
            site.resource = self.identify(&site);
            self.add_anchors(&site);
            self.sites.insert((site.document, site.pointer.clone()), site.clone());
        }
        let dialect = self.resources[site.resource].dialect;
        for member in site.tree.members() {
            let holder = site.child(&member.key, &member.value);
            let children: Vec<Site<'a>> = match (dialect.holds(&member.key), &member.value.content)
            {
                (Some(Holds::Map), Content::Object(entries)) => {
                    entries.iter().map(|entry| holder.child(&entry.key, &entry.value)).collect()
                }
                (Some(Holds::Schemas), Content::Array(items)) => items
                    .iter()
                    .enumerate()
                    .map(|(index, item)| holder.child(&index.to_string(), item))
                    .collect(),
                (Some(Holds::Schemas), _) => vec![holder],
                _ => continue,
            };
            for child in children {
                if with_identifiers
                    || !self.sites.contains_key(&(child.document, child.pointer.clone()))
                {
                    self.index(child, with_identifiers);
                }
            }
        }
    }

    /// The resource that the site belongs to, which is a new one if it has an `$id`.
    fn identify(&mut self, site: &Site<'a>) -> usize {
        let is_root = site.pointer.is_empty();
        let mut dialect = self.resources[site.resource].dialect;
        if is_root || (dialect.draft >= Draft::Draft2019_09 && site.tree.get("$id").is_some()) {
            dialect = self.dialect(site, dialect);
        }
        if is_root {
            self.resources[site.resource].dialect = dialect;
        }
        let keyword = if dialect.draft == Draft::Draft4 { "id" } else { "$id" };
        // Many draft 7 files have `$id` beside a `$ref` at their root, and mean it.
        let is_void = dialect.ref_stands_alone() && site.tree.get("$ref").is_some() && !is_root;
        let Some(id) = site.tree.get(keyword).and_then(Tree::as_str).filter(|_| !is_void) else {
            return site.resource;
        };
        let (address, anchor) = id.split_once('#').unwrap_or((id, ""));
        let resource = match resolve::join(&self.resources[site.resource].uri, address) {
            Some(uri) if uri == self.resources[site.resource].uri => site.resource,
            Some(uri) if is_root => {
                self.by_uri.entry(uri.clone()).or_insert(site.resource);
                self.resources[site.resource].uri = uri;
                site.resource
            }
            Some(uri) => self.add_resource(uri, site.document, site.pointer.clone(), dialect),
            // OpenAPI 3.0 has no `$id`. One that a generator has left need be no URI.
            None if dialect.standard == Standard::OpenApi30 => site.resource,
            None => {
                let place = self.place(site.document, &format!("{}/{keyword}", site.pointer));
                self.problems.push(
                    Problem::new(place, format!("{} is not a URI", quoted(id)))
                        .with_remedy("correct or remove it"),
                );
                site.resource
            }
        };
        if !anchor.is_empty() {
            self.resources[resource].anchors.insert(files::decoded(anchor), site.pointer.clone());
        }
        resource
    }

    fn add_anchors(&mut self, site: &Site<'a>) {
        let resource = &mut self.resources[site.resource];
        let draft = resource.dialect.draft;
        let name = |keyword: &str, since: Draft| {
            site.tree.get(keyword).and_then(Tree::as_str).filter(|_| draft >= since)
        };
        let is_recursive = draft == Draft::Draft2019_09
            && site.pointer == resource.pointer
            && matches!(
                site.tree.get("$recursiveAnchor"),
                Some(Tree { content: Content::Bool(true), .. })
            );
        let dynamic = name("$dynamicAnchor", Draft::Draft2020_12).or(is_recursive.then_some(""));
        for anchor in name("$anchor", Draft::Draft2019_09).into_iter().chain(dynamic) {
            resource.anchors.insert(anchor.to_owned(), site.pointer.clone());
        }
        resource.dynamic_anchors.extend(dynamic.map(str::to_owned));
    }
}

impl<'a> Site<'a> {
    pub fn child(&self, token: &str, tree: &'a Tree<'static>) -> Self {
        let mut pointer = self.pointer.clone();
        push_token(&mut pointer, token);
        Self { pointer, tree, ..*self }
    }
}

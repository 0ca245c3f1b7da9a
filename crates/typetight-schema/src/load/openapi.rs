//! The schemas in an OpenAPI or Swagger description.

use std::collections::{HashMap, HashSet};

use typetight_runtime::__private::source::{Content, Tree};
use typetight_runtime::__private::{AsJson, equal};

use super::operation_reader::Reader;
use super::{DocumentId, Listed, Loader, Media, Message, Operation, Site, Standard};
use crate::Direction;
use crate::words::{pascal, proper_name};

pub(super) fn standard(tree: &Tree<'_>) -> Option<Standard> {
    // YAML takes `3.0` without quotes for a number.
    let version = |key: &str| match &tree.get(key)?.content {
        Content::String(text) => Some(text.to_string()),
        Content::Number(number) => Some(format!("{:.1}", number.as_f64())),
        _ => None,
    };
    match version("openapi").or_else(|| version("swagger"))? {
        old if old.starts_with(['1', '2']) || old.starts_with("3.0") => Some(Standard::OpenApi30),
        new => new.starts_with('3').then_some(Standard::OpenApi31),
    }
}

/// The components that are schemas, and each schema of a body, a parameter or a header.
pub(super) fn outermost_schemas<'a>(root: &Site<'a>) -> Vec<Site<'a>> {
    let mut schemas = Vec::new();
    let mut pending = vec![root.clone()];
    while let Some(site) = pending.pop() {
        let is_section = matches!(&*site.pointer, "/components/schemas" | "/definitions");
        for (key, member) in site.members() {
            if is_section || matches!(key, "schema" | "itemSchema") {
                schemas.push(member);
            } else if !matches!(key, "example" | "examples") && !key.starts_with("x-") {
                pending.push(member);
            }
        }
        pending.extend(site.items());
    }
    // The first of two schemas with one `$id` keeps it, and that should be a component.
    schemas.sort_by_key(|site| !site.pointer.starts_with("/components/schemas/"));

    schemas
}

impl<'a> Loader<'a> {
    /// The members of one kind of component. Swagger keeps them at the top.
    fn section(&mut self, root: &Site<'a>, name: &str) -> Vec<(&'a str, Site<'a>)> {
        let holder = root.get("components").map_or(root.clone(), |holder| self.unbundled(holder));
        holder.get(name).map(|section| self.unbundled(section).members()).unwrap_or_default()
    }

    /// Bundlers let any object be a `$ref` to a file.
    fn unbundled(&mut self, site: Site<'a>) -> Site<'a> {
        let Some(reference) = site.text("$ref") else { return site };
        // An object that stays is taken for a schema, and its reference is reported then.
        self.resolve(&site, reference).unwrap_or(site)
    }

    /// The components of a description that are schemas, by name.
    pub fn components(&mut self, document: DocumentId) -> Vec<(&'a str, Site<'a>)> {
        let Some(root) = self.site(document, "") else { return Vec::new() };
        [self.section(&root, "schemas"), self.section(&root, "definitions")].concat()
    }

    /// Where a discriminator in this file finds the names of schemas: in the entry document first.
    pub fn naming_documents(&self, document: DocumentId) -> Vec<DocumentId> {
        let entry = self.documents.iter().position(|document| document.collection.is_some());
        match entry {
            Some(entry) if self.documents[document.0].collection.is_none() => {
                vec![DocumentId(entry), document]
            }
            _ => vec![document],
        }
    }

    pub fn component_named(&mut self, document: DocumentId, name: &str) -> Option<Site<'a>> {
        if name.contains(['/', '#']) {
            return None;
        }
        self.naming_documents(document).into_iter().find_map(|document| {
            let root = self.site(document, "")?;
            self.resolve(&root, &format!("#/components/schemas/{name}")).ok()
        })
    }
}

struct Bodies<'l, 'a> {
    loader: &'l mut Loader<'a>,
    listed: Vec<Listed<'a>>,
    /// The index of each component in that list, by its name.
    components: HashMap<String, usize>,
    /// The schemas that have been looked at.
    seen: HashSet<*const Tree<'static>>,
    /// Those of the bodies.
    names: HashSet<String>,
}

impl<'a> Loader<'a> {
    pub(super) fn components_and_bodies(
        &mut self,
        root: &Site<'a>,
        operations: &[Operation<Site<'a>>],
    ) -> Vec<Listed<'a>> {
        let component = |(key, site): (&str, Site<'a>)| Listed {
            name: proper_name(key),
            key: format!("/components/schemas/{key}"),
            site,
            is_root: false,
            is_body: false,
            direction: None,
            referring_at: None,
        };
        let listed: Vec<Listed<'a>> =
            self.components(root.document).into_iter().map(component).collect();
        let components = listed.iter().map(|component| component.name.clone()).zip(0..).collect();
        let mut bodies = Bodies {
            loader: self,
            listed,
            components,
            seen: HashSet::new(),
            names: HashSet::new(),
        };
        for (kind, direction) in [
            ("requestBodies", Direction::Request),
            ("parameters", Direction::Request),
            ("responses", Direction::Response),
        ] {
            for (key, body) in bodies.loader.section(root, kind) {
                if kind != "parameters" || body.text("in") == Some("body") {
                    let (name, suffix) = (proper_name(key), direction.noun());
                    let message = Reader::new(bodies.loader, root).read_message(&body, &[""]);
                    bodies.add(
                        &message,
                        &format!("{}{suffix}", name.trim_end_matches(suffix)),
                        Some(direction),
                    );
                }
            }
        }
        for operation in operations {
            let name = proper_name(&operation.id);
            if let Some(request) = &operation.request {
                bodies.add(
                    request,
                    &format!("{name}Request"),
                    operation.direction(Direction::Request),
                );
            }
            let statuses = operation.responses.iter().map(|(status, _)| status);
            let success = statuses.filter(|status| status.starts_with('2')).min();
            for (status, response) in &operation.responses {
                let suffix = if Some(status) == success { String::new() } else { pascal(status) };
                bodies.add(
                    response,
                    &format!("{name}Response{suffix}"),
                    operation.direction(Direction::Response),
                );
            }
        }
        bodies.listed
    }
}

impl<'a> Bodies<'_, 'a> {
    /// JSON gets the plain name, and another media type a name of its own if its schema differs.
    fn add(&mut self, message: &Message<Site<'a>>, name: &str, direction: Option<Direction>) {
        let mut contents = Vec::from_iter(&message.contents);
        contents.sort_by_key(|Media { kind, .. }| {
            (
                !kind.contains("json"),
                *kind != "application/json",
                !kind.contains("form"),
                kind.clone(),
            )
        });
        let mut earlier: Vec<&Tree<'_>> = Vec::new();
        for Media { kind, schema, item, .. } in contents {
            let schemas = [(schema, ""), (item, "Item")];
            for (schema, part) in
                schemas.into_iter().filter_map(|(own, part)| Some((own.as_ref()?, part)))
            {
                let is_new =
                    earlier.iter().all(|other| !equal(other.as_json(), schema.tree.as_json()));
                let suffix = match earlier.is_empty() || !part.is_empty() {
                    true => part.into(),
                    false => pascal(kind.rsplit(['/', '-']).next().unwrap_or(kind)),
                };
                earlier.push(schema.tree);
                let name = format!("{name}{suffix}");
                if !is_new {
                    continue;
                }
                let is_named = !self.seen.insert(schema.tree);
                if self.needs_name(schema, &name) {
                    let name =
                        if self.components.contains_key(&name) { name + "Body" } else { name };
                    if !self.names.insert(name.clone()) && is_named {
                        continue;
                    }
                    let site = schema.clone();
                    self.listed.push(Listed {
                        referring_at: is_named.then(|| message.entry.pointer.clone()),
                        site,
                        key: name.clone(),
                        name,
                        is_root: false,
                        is_body: true,
                        direction,
                    });
                } else if let Some(&component) = self.components.get(&name) {
                    self.listed[component].is_body = true;
                }
            }
        }
    }

    /// A body that is only a component has that one's type. It is named too, since
    /// its direction may give it another, unless the component has that very name.
    fn needs_name(&mut self, schema: &Site<'a>, name: &str) -> bool {
        let Some(reference) = schema.text("$ref") else { return true };
        let dialect = self.loader.resources[schema.resource].dialect;
        let is_annotation =
            |key: &str| matches!(key, "$ref" | "description" | "title" | "example" | "examples");
        let mut keys = schema.tree.members().iter().map(|member| &*member.key);
        let has_more =
            !dialect.ref_stands_alone() && keys.any(|key| !is_annotation(key) && dialect.has(key));
        let component = self.loader.resolve(schema, reference).ok().and_then(|target| {
            let (holder, key) = target.pointer.rsplit_once('/')?;
            let is_listed = target.document == schema.document
                && matches!(holder, "/components/schemas" | "/definitions");
            is_listed.then(|| proper_name(key))
        });
        has_more || component.is_none_or(|component| component != name)
    }
}

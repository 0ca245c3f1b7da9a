//! The schemas in an OpenAPI or Swagger description.

use std::collections::HashSet;

use typetight_runtime::__private::source::{Content, Tree};
use typetight_runtime::__private::{AsJson, equal};

use super::{Listed, Loader, Site, Standard};
use crate::Problem;
use crate::words::{pascal, proper_name};

const METHODS: [&str; 9] =
    ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];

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

/// The members of one kind of component. Swagger keeps them at the top.
fn section<'a>(root: &Site<'a>, name: &str) -> Vec<(&'a str, Site<'a>)> {
    let holder = root.get("components").unwrap_or(root.clone());
    holder.get(name).map(|section| section.members()).unwrap_or_default()
}

fn named_components<'a>(root: &Site<'a>) -> Vec<(&'a str, Site<'a>)> {
    [section(root, "schemas"), section(root, "definitions")].concat()
}

pub fn components<'a>(root: &Site<'a>) -> Vec<Site<'a>> {
    named_components(root).into_iter().map(|(_, site)| site).collect()
}

struct Bodies<'l, 'a> {
    loader: &'l mut Loader<'a>,
    listed: Vec<Listed<'a>>,
    names: HashSet<String>,
    /// The bodies and path items that have been looked at.
    seen: HashSet<*const Tree<'static>>,
}

impl<'a> Loader<'a> {
    pub(super) fn components_and_bodies(&mut self, root: &Site<'a>) -> Vec<Listed<'a>> {
        let component = |(key, site): (&str, Site<'a>)| Listed {
            name: proper_name(key),
            key: format!("/components/schemas/{key}"),
            site,
            is_root: false,
        };
        let listed: Vec<Listed<'a>> = named_components(root).into_iter().map(component).collect();
        let names = listed.iter().map(|own| own.name.clone()).collect();
        let mut bodies = Bodies { loader: self, listed, names, seen: HashSet::new() };
        for (kind, suffix) in
            [("requestBodies", "Request"), ("parameters", "Request"), ("responses", "Response")]
        {
            for (key, body) in section(root, kind) {
                let name = proper_name(key);
                if kind != "parameters" || body.text("in") == Some("body") {
                    bodies.body(body, &format!("{}{suffix}", name.trim_end_matches(suffix)));
                }
            }
        }
        for holder in ["paths", "webhooks"].into_iter().filter_map(|key| root.get(key)) {
            bodies.path_items(&holder);
        }
        bodies.listed
    }
}

impl<'a> Bodies<'_, 'a> {
    /// What an object refers to, or itself. `None` if that has been looked at.
    fn fresh(&mut self, mut site: Site<'a>) -> Option<Site<'a>> {
        while self.seen.insert(site.tree) {
            let Some(reference) = site.text("$ref") else { return Some(site) };
            let place = self.loader.place(site.document, &format!("{}/$ref", site.pointer));
            let target = self.loader.resolve(&site, reference);
            site = target
                .map_err(|dangling| {
                    self.loader
                        .problems
                        .push(Problem::new(place, dangling.message).with_remedy(dangling.remedy))
                })
                .ok()?;
        }
        None
    }

    fn path_items(&mut self, holder: &Site<'a>) {
        for (path, item) in holder.members().into_iter().filter(|(path, _)| !path.starts_with("x-"))
        {
            let operations = self.fresh(item).map(|item| item.members()).unwrap_or_default();
            for (method, operation) in
                operations.into_iter().filter(|(key, _)| METHODS.contains(key))
            {
                let id = operation
                    .text("operationId")
                    .map_or_else(|| format!("{method} {path}"), str::to_owned);
                self.operation(&operation, &proper_name(&id));
            }
        }
    }

    fn operation(&mut self, operation: &Site<'a>, name: &str) {
        let parameters = operation.get("parameters").map(|all| all.items()).unwrap_or_default();
        let in_body = parameters.into_iter().find(|parameter| parameter.text("in") == Some("body"));
        if let Some(body) = operation.get("requestBody").or(in_body) {
            self.body(body, &format!("{name}Request"));
        }
        let responses = operation.get("responses").map(|all| all.members()).unwrap_or_default();
        let success = responses
            .iter()
            .map(|response| response.0)
            .filter(|status| status.starts_with('2'))
            .min();
        for (status, response) in
            responses.into_iter().filter(|(status, _)| !status.starts_with("x-"))
        {
            let suffix = if Some(status) == success { String::new() } else { pascal(status) };
            self.body(response, &format!("{name}Response{suffix}"));
        }
        for (_, callback) in operation.get("callbacks").map(|all| all.members()).unwrap_or_default()
        {
            if let Some(callback) = self.fresh(callback) {
                self.path_items(&callback);
            }
        }
    }

    /// JSON gets the plain name, and another media type a name of its own if its schema differs.
    fn body(&mut self, body: Site<'a>, name: &str) {
        let Some(body) = self.fresh(body) else { return };
        let mut media =
            body.get("content").map_or_else(|| vec![("", body.clone())], |all| all.members());
        media.sort_by_key(|(kind, _)| !kind.contains("json"));
        let mut earlier: Vec<&Tree<'_>> = Vec::new();
        for (kind, schema) in
            media.into_iter().filter_map(|(kind, own)| Some((kind, own.get("schema")?)))
        {
            let is_new = earlier.iter().all(|other| !equal(other.as_json(), schema.tree.as_json()));
            let suffix = if earlier.is_empty() {
                String::new()
            } else {
                pascal(kind.rsplit(['/', '-']).next().unwrap_or(kind))
            };
            earlier.push(schema.tree);
            if is_new && schema.tree.get("$ref").is_none() {
                let name = format!("{name}{suffix}");
                let name = if self.names.contains(&name) { name + "Body" } else { name };
                self.listed.push(Listed { site: schema, key: name.clone(), name, is_root: false });
            }
        }
    }
}

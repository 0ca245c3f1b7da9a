//! The operations of an OpenAPI or Swagger description, with every reference among its objects
//! followed.

use std::collections::HashSet;

use serde_json::Value;
use typetight_runtime::__private::source::{Content, Tree};

use super::{Loader, Site};
use crate::{Direction, Place, Problem};

const METHODS: [&str; 9] =
    ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];
/// What an operation may say that has no schema, and that a client can depend on.
const UNTYPED: [&str; 3] = ["security", "servers", "callbacks"];

/// `S` is a schema.
#[derive(Clone)]
pub struct Operation<S> {
    /// In capitals.
    pub method: String,
    pub path: String,
    /// Its `operationId`, or else its method and path.
    pub id: String,
    pub place: Place,
    /// Whether the API makes this call, as it does for a webhook or a callback.
    pub is_outgoing: bool,
    pub is_callback: bool,
    pub parameters: Vec<Parameter<S>>,
    pub request: Option<Message<S>>,
    /// By status.
    pub responses: Vec<(String, Message<S>)>,
    pub untyped: Vec<(&'static str, Value)>,
}

#[derive(Clone)]
pub struct Parameter<S> {
    /// For a header, in small letters.
    pub name: String,
    /// Its `in`.
    pub location: String,
    pub is_required: bool,
    pub description: Option<String>,
    /// How it is written: `style`, `explode` and the like.
    pub style: String,
    pub schema: Option<S>,
    /// For one that other operations can have too, its name among them.
    pub shared_as: Option<String>,
    pub place: Place,
}

#[derive(Clone)]
pub struct Message<S> {
    pub is_required: bool,
    pub headers: Vec<Parameter<S>>,
    pub contents: Vec<Media<S>>,
    /// Whether it is a component.
    pub is_shared: bool,
    pub place: Place,
}

#[derive(Clone)]
pub struct Media<S> {
    pub kind: String,
    pub schema: Option<S>,
    /// For a stream, the schema of each item.
    pub item: Option<S>,
}

impl<S> Operation<S> {
    /// What the description says of requests and responses is said of those that the API gets and gives.
    pub fn direction(&self, of_part: Direction) -> Option<Direction> {
        (!self.is_outgoing).then_some(of_part)
    }

    pub fn map<N>(self, convert: &mut impl FnMut(S, Direction) -> N) -> Operation<N> {
        let parameters = |all: Vec<Parameter<S>>, convert: &mut dyn FnMut(S) -> N| {
            let one = |Parameter {
                           name,
                           location,
                           is_required,
                           description,
                           style,
                           schema,
                           shared_as,
                           place,
                       }| {
                let schema = Option::map(schema, &mut *convert);
                Parameter {
                    name,
                    location,
                    is_required,
                    description,
                    style,
                    schema,
                    shared_as,
                    place,
                }
            };
            all.into_iter().map(one).collect()
        };
        let message = |own: Message<S>, convert: &mut dyn FnMut(S) -> N| {
            let Message { is_required, headers, contents, is_shared, place } = own;
            let headers = parameters(headers, convert);
            let media = |Media::<S> { kind, schema, item }| Media {
                kind,
                schema: schema.map(&mut *convert),
                item: item.map(&mut *convert),
            };
            Message {
                is_required,
                headers,
                contents: contents.into_iter().map(media).collect(),
                is_shared,
                place,
            }
        };
        let Self { method, path, id, place, is_outgoing, is_callback, untyped, .. } = self;
        let mut sent = |schema| convert(schema, Direction::Request);
        let (parameters, request) = (
            parameters(self.parameters, &mut sent),
            self.request.map(|own| message(own, &mut sent)),
        );
        let mut answered = |schema| convert(schema, Direction::Response);
        let responses = self
            .responses
            .into_iter()
            .map(|(status, own)| (status, message(own, &mut answered)))
            .collect();
        Operation {
            method,
            path,
            id,
            place,
            is_outgoing,
            is_callback,
            parameters,
            request,
            responses,
            untyped,
        }
    }
}

struct Reader<'l, 'a> {
    loader: &'l mut Loader<'a>,
    root: Site<'a>,
    operations: Vec<Operation<Site<'a>>>,
    /// The callbacks that have been read, since one may lead to itself.
    seen: HashSet<*const Tree<'static>>,
}

impl<'a> Loader<'a> {
    pub(super) fn operations(&mut self, root: &Site<'a>) -> Vec<Operation<Site<'a>>> {
        let mut reader = Reader {
            loader: self,
            root: root.clone(),
            operations: Vec::new(),
            seen: HashSet::new(),
        };
        for (key, is_outgoing) in [("paths", false), ("webhooks", true)] {
            root.get(key)
                .into_iter()
                .for_each(|holder| reader.path_items(&holder, is_outgoing, false));
        }
        reader.operations
    }

    /// An object, and what it refers to in turn. A reference that leads nowhere is reported.
    pub(super) fn chain(&mut self, site: Site<'a>) -> Vec<Site<'a>> {
        let mut chain = vec![site];
        while let Some((from, reference)) =
            chain.last().and_then(|last| Some((last, last.text("$ref")?)))
        {
            match self.resolve(from, reference) {
                Ok(target) if chain.iter().any(|own| std::ptr::eq(own.tree, target.tree)) => break,
                Ok(target) => chain.push(target),
                Err(dangling) => {
                    let place = self.place(from.document, &format!("{}/$ref", from.pointer));
                    let problem =
                        Problem::new(place, dangling.message).with_remedy(dangling.remedy);
                    self.problems.extend((!self.problems.contains(&problem)).then_some(problem));
                    break;
                }
            }
        }
        chain
    }

    fn target(&mut self, site: Site<'a>) -> Site<'a> {
        self.chain(site.clone()).pop().unwrap_or(site)
    }

    /// A request body or a response. `kinds` are its media types in Swagger, which has one schema.
    pub(super) fn message(&mut self, site: Site<'a>, kinds: &[&str]) -> Message<Site<'a>> {
        let is_shared = site.text("$ref").is_some();
        let site = self.target(site);
        let in_swagger = site.get("schema").into_iter().flat_map(|schema| {
            kinds.iter().map(move |&kind| Media {
                kind: kind.into(),
                schema: Some(schema.clone()),
                item: None,
            })
        });
        let mut contents = Vec::from_iter(in_swagger);
        for (kind, media) in members(&site, "content") {
            let media = self.target(media);
            contents.push(Media {
                kind: kind.into(),
                schema: media.get("schema"),
                item: media.get("itemSchema"),
            });
        }
        let headers = members(&site, "headers").into_iter();
        let headers = headers.map(|(name, header)| self.parameter(header, Some(name))).collect();
        let place = self.place(site.document, &site.pointer);
        Message { is_required: is_set(&site, "required"), headers, contents, is_shared, place }
    }

    /// `header` is the name of a response's header.
    fn parameter(&mut self, site: Site<'a>, header: Option<&str>) -> Parameter<Site<'a>> {
        let key = site.text("$ref").and_then(|reference| reference.rsplit('/').next());
        let site = self.target(site);
        let location = site.text("in").unwrap_or("header");
        let name = header.or(site.text("name")).unwrap_or_default();
        let in_content = || members(&site, "content").first()?.1.get("schema");
        // In Swagger, a parameter is its own schema.
        let schema = site
            .get("schema")
            .or_else(in_content)
            .or_else(|| site.get("type").map(|_| site.clone()));
        let usual = if matches!(location, "query" | "cookie") { "form" } else { "simple" };
        let style = site.text("style").or(site.text("collectionFormat")).unwrap_or(usual);
        let explodes = site.get("explode").map_or(style == "form", |_| is_set(&site, "explode"));
        Parameter {
            name: if location == "header" { name.to_lowercase() } else { name.into() },
            location: location.into(),
            is_required: location == "path" || is_set(&site, "required"),
            description: site.text("description").map(str::to_owned),
            style: format!("{style}{}", if explodes { ", exploded" } else { "" }),
            schema,
            shared_as: key.map(str::to_owned),
            place: self.place(site.document, &site.pointer),
        }
    }
}

impl<'a> Reader<'_, 'a> {
    fn path_items(&mut self, holder: &Site<'a>, is_outgoing: bool, is_callback: bool) {
        for (path, item) in holder.members().into_iter().filter(|(path, _)| !path.starts_with("x-"))
        {
            // An item may have operations beside its reference.
            let items = self.loader.chain(item);
            let shared = Vec::from_iter(
                items.iter().filter_map(|item| item.get("parameters")).flat_map(|all| all.items()),
            );
            for item in items {
                let usual = item.members().into_iter().filter(|(key, _)| METHODS.contains(key));
                for (method, site) in usual.chain(members(&item, "additionalOperations")) {
                    let operation = self.operation(&site, method, path, &shared);
                    self.operations.push(Operation { is_outgoing, is_callback, ..operation });
                    for (_, callback) in members(&site, "callbacks") {
                        let callback = self.loader.target(callback);
                        if self.seen.insert(callback.tree) {
                            self.path_items(&callback, !is_outgoing, true);
                        }
                    }
                }
            }
        }
    }

    fn operation(
        &mut self,
        site: &Site<'a>,
        method: &str,
        path: &str,
        shared: &[Site<'a>],
    ) -> Operation<Site<'a>> {
        let inherited = |key: &str| site.get(key).or_else(|| self.root.get(key));
        let kinds = |key: &str| {
            let listed = inherited(key)
                .map(|all| all.tree.items().iter().filter_map(Tree::as_str).collect());
            listed.filter(|kinds: &Vec<&str>| !kinds.is_empty()).unwrap_or(vec!["application/json"])
        };
        let (consumes, produces) = (kinds("consumes"), kinds("produces"));
        let untyped = UNTYPED
            .into_iter()
            .filter_map(|key| Some((key, inherited(key)?.tree.to_value())))
            .collect();
        let mut request = site.get("requestBody").map(|body| self.loader.message(body, &[]));
        let mut parameters: Vec<Parameter<Site<'a>>> = Vec::new();
        let own = site.get("parameters").map(|all| all.items()).unwrap_or_default();
        let count = own.len();
        // Its own win over those of its path.
        for (index, site) in own.into_iter().chain(shared.iter().cloned()).enumerate() {
            let mut parameter = self.loader.parameter(site.clone(), None);
            let is_same = |own: &Parameter<_>| {
                (&own.name, &own.location) == (&parameter.name, &parameter.location)
            };
            if parameter.location == "body" {
                request = request.or_else(|| Some(self.loader.message(site, &consumes)));
            } else if !parameters.iter().any(is_same) {
                let of_path = (index >= count).then(|| format!("{path} {}", parameter.name));
                parameter.shared_as = parameter.shared_as.or(of_path);
                parameters.push(parameter);
            }
        }
        let responses =
            members(site, "responses").into_iter().filter(|(status, _)| !status.starts_with("x-"));
        Operation {
            method: method.to_uppercase(),
            path: path.into(),
            id: site.text("operationId").map_or_else(|| format!("{method} {path}"), str::to_owned),
            place: self.loader.place(site.document, &site.pointer),
            is_outgoing: false,
            is_callback: false,
            parameters,
            request,
            responses: responses
                .map(|(status, own)| (status.into(), self.loader.message(own, &produces)))
                .collect(),
            untyped,
        }
    }
}

fn members<'a>(site: &Site<'a>, key: &str) -> Vec<(&'a str, Site<'a>)> {
    site.get(key).map(|all| all.members()).unwrap_or_default()
}

fn is_set(site: &Site<'_>, key: &str) -> bool {
    matches!(site.tree.get(key), Some(Tree { content: Content::Bool(true), .. }))
}

//! Reading the operations of a description.

use std::collections::HashSet;

use typetight_runtime::__private::Style;
use typetight_runtime::__private::source::{Content, Tree};

use super::{Encoding, Loader, Media, Message, Operation, Parameter, Part, PartKind, Site};
use crate::Problem;

const METHODS: [&str; 9] =
    ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];

pub(super) struct Reader<'l, 'a> {
    pub loader: &'l mut Loader<'a>,
    pub root: Site<'a>,
    operations: Vec<Operation<Site<'a>>>,
    /// Those of the operation that is being read.
    parts: Vec<Part>,
    /// The callbacks that have been read, since one may lead to itself.
    seen: HashSet<*const Tree<'static>>,
}

impl<'a> Loader<'a> {
    pub(super) fn operations(&mut self, root: &Site<'a>) -> Vec<Operation<Site<'a>>> {
        let mut reader = Reader::new(self, root);
        for (key, is_outgoing) in [("paths", false), ("webhooks", true)] {
            if let Some(holder) = root.get(key) {
                reader.read_path_items(&holder, is_outgoing, None);
            }
        }
        reader.operations
    }

    /// An object, and what it refers to in turn. A reference that leads nowhere is reported.
    fn chain(&mut self, site: Site<'a>) -> Vec<Site<'a>> {
        let mut chain = vec![site];
        while let Some(from) = chain.last()
            && let Some(reference) = from.text("$ref")
        {
            match self.resolve(from, reference) {
                Ok(target) if chain.iter().any(|link| std::ptr::eq(link.tree, target.tree)) => {
                    break;
                }
                Ok(target) => chain.push(target),
                Err(dangling) => {
                    let place = self.place(from.document, &format!("{}/$ref", from.pointer));
                    let problem =
                        Problem::new(place, dangling.message).with_remedy(dangling.remedy);
                    if !self.problems.contains(&problem) {
                        self.problems.push(problem);
                    }
                    break;
                }
            }
        }
        chain
    }
}

impl<'l, 'a> Reader<'l, 'a> {
    pub fn new(loader: &'l mut Loader<'a>, root: &Site<'a>) -> Self {
        Self {
            loader,
            root: root.clone(),
            operations: Vec::new(),
            parts: Vec::new(),
            seen: HashSet::new(),
        }
    }

    /// Notes that the operation is read from this object.
    pub fn note(&mut self, site: &Site<'a>, kind: PartKind) -> Part {
        let file = self.loader.documents[site.document.0].path.clone();
        let part = Part { file, pointer: site.pointer.clone(), kind };
        self.parts.push(part.clone());
        part
    }

    /// The object at the end of any references.
    pub fn follow(&mut self, site: &Site<'a>, kind: PartKind) -> Site<'a> {
        let mut chain = self.loader.chain(site.clone());
        for link in &chain {
            self.note(link, kind);
        }
        chain.pop().unwrap_or(site.clone())
    }

    fn read_path_items(&mut self, holder: &Site<'a>, is_outgoing: bool, caller: Option<&str>) {
        for (path, item) in holder.members() {
            if path.starts_with("x-") {
                continue;
            }
            // An item may have operations beside its reference.
            let items = self.loader.chain(item);
            for item in &items {
                let usual = item.members().into_iter().filter(|(key, _)| METHODS.contains(key));
                for (method, site) in usual.chain(members(item, "additionalOperations")) {
                    let operation = self.read_operation(&site, method, path, &items);
                    let caller = caller.map(str::to_owned);
                    self.operations.push(Operation { is_outgoing, caller, ..operation });
                    self.read_callbacks(
                        &site,
                        &format!("{} {path}", method.to_uppercase()),
                        !is_outgoing,
                    );
                }
            }
        }
    }

    fn read_callbacks(&mut self, site: &Site<'a>, operation: &str, is_outgoing: bool) {
        for (name, callback) in members(site, "callbacks") {
            if let Some(callback) = self.loader.chain(callback).pop()
                && self.seen.insert(callback.tree)
            {
                self.read_path_items(&callback, is_outgoing, Some(&format!("{operation} {name}")));
            }
        }
    }

    /// `items` are its path item, and what that refers to.
    fn read_operation(
        &mut self,
        site: &Site<'a>,
        method: &str,
        path: &str,
        items: &[Site<'a>],
    ) -> Operation<Site<'a>> {
        for item in items {
            self.note(item, PartKind::PathItem);
        }
        self.note(site, PartKind::Operation);
        let consumes = self.read_kinds(site, "consumes");
        let produces = self.read_kinds(site, "produces");
        let mut request = site.get("requestBody").map(|body| self.read_message(&body, &[]));

        let listed =
            |holder: &Site<'a>| holder.get("parameters").map(|all| all.items()).unwrap_or_default();
        let of_operation = listed(site);
        let count = of_operation.len();
        let mut parameters: Vec<Parameter<Site<'a>>> = Vec::new();
        // Those of the operation win over those of its path.
        for (index, entry) in
            of_operation.into_iter().chain(items.iter().flat_map(listed)).enumerate()
        {
            let mut parameter = self.read_parameter(&entry, None);
            let is_same = |other: &Parameter<_>| {
                other.name == parameter.name && other.location == parameter.location
            };
            if parameter.location == "body" {
                request = request.or_else(|| Some(self.read_message(&entry, &consumes)));
            } else if !parameters.iter().any(is_same) {
                if index >= count && parameter.shared_as.is_none() {
                    parameter.shared_as = Some(format!("{path} {}", parameter.name));
                }
                parameters.push(parameter);
            }
        }

        let mut responses = Vec::new();
        for (status, response) in members(site, "responses") {
            if !status.starts_with("x-") {
                responses.push((status.into(), self.read_message(&response, &produces)));
            }
        }
        let mut form_kinds = Vec::new();
        if parameters.iter().any(|parameter| parameter.location == "formData") {
            form_kinds.extend(
                consumes.iter().filter(|kind| kind.contains("form")).map(|&kind| kind.to_owned()),
            );
        }
        Operation {
            method: method.to_uppercase(),
            path: path.into(),
            id: site.text("operationId").map_or_else(|| format!("{method} {path}"), str::to_owned),
            place: self.loader.place(site.document, &site.pointer),
            is_outgoing: false,
            caller: None,
            parameters,
            request,
            form_kinds,
            responses,
            access: self.read_access(site, items),
            parts: std::mem::take(&mut self.parts),
        }
    }

    /// Swagger's `consumes` or `produces`.
    fn read_kinds(&mut self, operation: &Site<'a>, key: &str) -> Vec<&'a str> {
        let mut kinds = Vec::new();
        if let Some(listed) = operation.get(key).or_else(|| self.root.get(key)) {
            self.note(&listed, PartKind::MediaKinds);
            kinds.extend(listed.tree.items().iter().filter_map(Tree::as_str));
        }
        if kinds.is_empty() { vec!["application/json"] } else { kinds }
    }

    /// A request body or a response. `kinds` are its media types in Swagger, which has one schema.
    pub fn read_message(&mut self, listed: &Site<'a>, kinds: &[&str]) -> Message<Site<'a>> {
        let entry = self.note(listed, PartKind::Message);
        let site = self.follow(listed, PartKind::Message);
        let mut contents = Vec::new();
        if let Some(schema) = site.get("schema") {
            for &kind in kinds {
                contents.push(Media {
                    kind: kind.into(),
                    schema: Some(schema.clone()),
                    item: None,
                    encodings: Vec::new(),
                    entry: entry.clone(),
                });
            }
        }
        contents.extend(self.read_contents(&site));
        let headers = members(&site, "headers").into_iter();
        Message {
            is_required: is_set(&site, "required"),
            headers: headers
                .map(|(name, header)| self.read_parameter(&header, Some(name)))
                .collect(),
            contents,
            is_shared: listed.text("$ref").is_some(),
            place: self.loader.place(site.document, &site.pointer),
            entry,
        }
    }

    fn read_contents(&mut self, holder: &Site<'a>) -> Vec<Media<Site<'a>>> {
        let mut contents = Vec::new();
        for (kind, listed) in members(holder, "content") {
            let entry = self.note(&listed, PartKind::Media);
            let media = self.follow(&listed, PartKind::Media);
            let mut encodings = Vec::new();
            for (key, encoding) in members(&media, "encoding") {
                self.note(&encoding, PartKind::Encoding);
                let is_json =
                    encoding.text("contentType").is_some_and(|kind| kind.contains("json"));
                let has_style = encoding.get("style").or(encoding.get("explode")).is_some();
                encodings.push(Encoding {
                    key: key.into(),
                    style: if is_json && !has_style {
                        Style::Json
                    } else {
                        style(&encoding, "query")
                    },
                    demands: ["contentType", "headers", "allowReserved"]
                        .into_iter()
                        .filter_map(|key| Some((key, encoding.tree.get(key)?.to_value())))
                        .collect(),
                    place: self.loader.place(encoding.document, &encoding.pointer),
                });
            }
            let schema = media.get("schema");
            contents.push(Media {
                kind: kind.into(),
                schema,
                item: media.get("itemSchema"),
                encodings,
                entry,
            });
        }
        contents
    }

    /// `header` is the name of a response's header.
    fn read_parameter(&mut self, listed: &Site<'a>, header: Option<&str>) -> Parameter<Site<'a>> {
        let entry = self.note(listed, PartKind::Parameter);
        let site = self.follow(listed, PartKind::Parameter);
        let location = site.text("in").unwrap_or("header");
        let name = header.or(site.text("name")).unwrap_or_default();
        let content = self.read_contents(&site).into_iter().next();
        let style = match &content {
            Some(media) if media.essence().contains("json") => Style::Json,
            Some(media) if media.is_form() => Style::Exploded,
            _ => style(&site, location),
        };
        // In Swagger, a parameter is its own schema.
        let in_swagger = || site.get("type").map(|_| site.clone());
        Parameter {
            name: match location {
                "header" => name.to_lowercase(),
                // It is the whole query, so its name is not sent.
                "querystring" => String::new(),
                _ => name.into(),
            },
            location: location.into(),
            is_required: location == "path" || is_set(&site, "required"),
            description: site.text("description").map(str::to_owned),
            style,
            allowances: ["allowReserved", "allowEmptyValue"]
                .into_iter()
                .filter(|key| is_set(&site, key))
                .collect(),
            schema: site.get("schema").or_else(|| content?.schema).or_else(in_swagger),
            shared_as: listed
                .text("$ref")
                .and_then(|reference| reference.rsplit('/').next())
                .map(str::to_owned),
            place: self.loader.place(site.document, &site.pointer),
            entry,
        }
    }
}

/// What `style` and `explode` say, or in Swagger `collectionFormat`.
fn style(site: &Site<'_>, location: &str) -> Style {
    let is_pair = matches!(location, "query" | "cookie" | "formData");
    let usual = match (site.get("type"), is_pair) {
        (Some(_), _) => "csv",
        (None, true) => "form",
        (None, false) => "simple",
    };
    let name = site.text("style").or(site.text("collectionFormat")).unwrap_or(usual);
    let explodes = match site.get("explode") {
        Some(_) => is_set(site, "explode"),
        None => matches!(name, "form" | "cookie" | "multi"),
    };
    match name {
        "deepObject" => Style::DeepObject,
        "label" => Style::Label { explodes },
        "matrix" => Style::Matrix { explodes },
        _ if is_pair && explodes => Style::Exploded,
        "spaceDelimited" | "ssv" => Style::Delimited(' '),
        "pipeDelimited" | "pipes" => Style::Delimited('|'),
        "tsv" => Style::Delimited('\t'),
        _ if is_pair => Style::Delimited(','),
        _ => Style::Simple { explodes },
    }
}

pub(super) fn members<'a>(site: &Site<'a>, key: &str) -> Vec<(&'a str, Site<'a>)> {
    site.get(key).map(|all| all.members()).unwrap_or_default()
}

fn is_set(site: &Site<'_>, key: &str) -> bool {
    matches!(site.tree.get(key), Some(Tree { content: Content::Bool(true), .. }))
}

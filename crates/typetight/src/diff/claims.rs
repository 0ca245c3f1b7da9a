//! Which comparison speaks for each difference. One that none does is undecided.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Bound;
use std::path::Path;

use typetight_runtime::__private::tokens;
use typetight_schema::load::{Dialect, DocumentId, PartKind, Standard};
use typetight_schema::model::{ACCEPTS_ANYTHING, Model, NodeId};

use super::comparer::Comparer;
use super::differences::{Difference, End};
use super::findings::{Subject, is_within};

/// What is no keyword of JSON Schema's vocabularies for assertions, and can change a verdict.
const MEANINGFUL: [&str; 18] = [
    "$schema",
    "$id",
    "id",
    "$anchor",
    "$dynamicAnchor",
    "$recursiveAnchor",
    "$vocabulary",
    "nullable",
    "x-nullable",
    "discriminator",
    "x-discriminator-value",
    "x-ms-discriminator-value",
    "x-ms-enum",
    "x-extensible-enum",
    "readOnly",
    "writeOnly",
    "jsonSchemaDialect",
    "$self",
];

/// What any object of a description may say for people and tools.
const NOTES: [&str; 12] = [
    "description",
    "summary",
    "title",
    "example",
    "examples",
    "externalDocs",
    "tags",
    "deprecated",
    "operationId",
    "links",
    "info",
    "bearerFormat",
];

/// The later one wins, where the two versions of a place disagree.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Annotation,
    /// It is in a part of a file that nothing refers to.
    Unused,
    /// The findings on what it reaches are all that it can break.
    Compared,
    /// With the reason why nothing compares it.
    Unclaimed(&'static str),
}

pub(super) struct Claim {
    pub role: Role,
    /// In each version, the subschemas of which it changes a keyword. Some are copies of the first.
    pub holders: [Vec<NodeId>; 2],
    /// The way from those to the difference.
    pub path: Vec<String>,
    /// The subschemas that it adds, removes or replaces.
    pub subschemas: Vec<NodeId>,
    /// The indices of the subjects that it reaches.
    pub subjects: BTreeSet<usize>,
}

/// What stands at each pointer of a file.
struct Index<'a, T>(BTreeMap<&'a str, Vec<T>>);

struct Claimer<'a> {
    comparer: &'a Comparer,
    nodes: HashMap<DocumentId, Index<'a, NodeId>>,
    /// With the index of the operation.
    parts: HashMap<&'a Path, Index<'a, (PartKind, usize)>>,
    subjects: HashMap<NodeId, Vec<usize>>,
}

pub(super) fn claims(
    comparer: &Comparer,
    differences: &[Difference],
    subjects: &[Subject],
) -> Vec<Claim> {
    let model = &comparer.model;
    let mut claimer = Claimer {
        comparer,
        nodes: HashMap::new(),
        parts: HashMap::new(),
        subjects: HashMap::new(),
    };
    for node in (0..model.nodes.len()).map(NodeId) {
        let document = model[node].document;
        let is_no_schema = model[node].pointer.is_empty()
            && (model[document].collection.is_some() || is_stranger(model, document));
        if !is_no_schema && !model.is_implied(node) {
            claimer
                .nodes
                .entry(document)
                .or_insert_with(Index::new)
                .add(&model[node].pointer, node);
        }
    }
    for (index, subject) in subjects.iter().enumerate() {
        for part in &subject.parts {
            claimer
                .parts
                .entry(&part.file)
                .or_insert_with(Index::new)
                .add(&part.pointer, (part.kind, index));
        }
        for &node in &subject.nodes {
            claimer.subjects.entry(node).or_default().push(index);
        }
    }
    differences.iter().map(|difference| claimer.claim(difference)).collect()
}

/// Whether the file is plainly no schema, such as an AsyncAPI description.
fn is_stranger(model: &Model, document: DocumentId) -> bool {
    let mut warnings = model.warnings.iter();
    warnings.any(|warning| {
        warning.is_of_kind(ACCEPTS_ANYTHING) && warning.place().file == model[document].path
    })
}

impl Claimer<'_> {
    fn claim(&self, difference: &Difference) -> Claim {
        let model = &self.comparer.model;
        let mut claim = Claim {
            role: Role::Annotation,
            holders: Default::default(),
            path: Vec::new(),
            subschemas: Vec::new(),
            subjects: BTreeSet::new(),
        };
        let mut around = BTreeSet::new();
        for (side, end) in difference.ends.iter().enumerate() {
            let Some(end) = end else { continue };
            let nodes = self.nodes.get(&end.document);
            let parts = self.parts.get(&*model[end.document].path);
            let holder = nodes.and_then(|nodes| nodes.around(&end.pointer));
            let part = parts.and_then(|parts| parts.around(&end.pointer));
            if let Some((rest, holders)) = holder {
                claim.holders[side] = holders.to_vec();
                claim.path = tokens(rest).collect();
            }
            // Of the objects around it, only the innermost is what the edit changes.
            let part = part.filter(|(rest, _)| {
                holder.is_none_or(|(of_schema, _)| rest.len() <= of_schema.len())
            });
            around.extend(part.iter().flat_map(|(_, parts)| *parts).map(|(_, subject)| *subject));
            if !end.exists {
                continue;
            }
            let inner_nodes = nodes.map(|nodes| nodes.within(&end.pointer)).unwrap_or_default();
            let inner_parts = parts.map(|parts| parts.within(&end.pointer)).unwrap_or_default();
            let by_schema =
                holder.map(|(rest, _)| keyword_role(rest, model[end.document].collection));
            let by_part = part.map(|(rest, parts)| member_role(rest, parts[0].0));
            let role = match (by_schema, by_part) {
                _ if !inner_nodes.is_empty() || !inner_parts.is_empty() => Role::Compared,
                // In Swagger, a parameter is its own schema.
                (Some(role), Some(Role::Unclaimed(_)) | None) => role,
                (role, Some(other)) => other.max(role.unwrap_or(other)),
                (None, None) => outer_role(model, end, nodes.is_some() || parts.is_some()),
            };
            claim.role = claim.role.max(role);
            claim.subschemas.extend(inner_nodes);
            claim.subjects.extend(inner_parts.into_iter().map(|(_, subject)| subject));
        }
        // A file that comes or goes is listed as such, whatever it holds.
        if difference.ends.iter().any(Option::is_none) {
            claim.role = Role::Compared;
        }
        if claim.role == Role::Annotation {
            return claim;
        }
        if claim.subjects.is_empty() {
            claim.subjects = around;
        }
        let mut nodes = claim.subschemas.clone();
        // A definition is no part of the schema that holds it.
        if !claim.path.first().is_some_and(|keyword| is_store(keyword)) {
            nodes.extend(claim.holders.iter().flatten());
        }
        for node in self.comparer.dependents(&nodes) {
            claim.subjects.extend(self.subjects.get(&node).into_iter().flatten());
        }
        claim
    }
}

fn is_store(keyword: &str) -> bool {
    matches!(keyword, "$defs" | "definitions")
}

fn is_note(key: &str) -> bool {
    NOTES.contains(&key) || key.starts_with("x-")
}

/// `rest` is the pointer from a subschema to the difference.
fn keyword_role(rest: &str, collection: Option<Standard>) -> Role {
    let path = Vec::from_iter(tokens(rest));
    match Vec::from_iter(path.iter().map(String::as_str))[..] {
        [keyword, ..] if is_store(keyword) => Role::Unused,
        ["xml", ..] => {
            Role::Unclaimed("it changes how the value is written as XML, which is not compared")
        }
        [
            "x-kubernetes-validations",
            _,
            "message" | "messageExpression" | "reason" | "fieldPath",
        ] => Role::Annotation,
        ["default", ..] if collection == Some(Standard::Kubernetes) => Role::Compared,
        [keyword, ..] if keyword.starts_with("x-kubernetes-") || MEANINGFUL.contains(&keyword) => {
            Role::Compared
        }
        [keyword, ..] if Dialect::all_keywords().any(|known| known == keyword) => Role::Compared,
        _ => Role::Annotation,
    }
}

/// `rest` is the pointer from an object of a description to the difference.
fn member_role(rest: &str, kind: PartKind) -> Role {
    let compared: &[&str] = match kind {
        PartKind::PathItem => &["$ref", "parameters", "servers"],
        PartKind::Operation => &[
            "parameters",
            "requestBody",
            "responses",
            "callbacks",
            "security",
            "servers",
            "schemes",
            "consumes",
            "produces",
        ],
        PartKind::Parameter => &[
            "$ref",
            "name",
            "in",
            "required",
            "content",
            "style",
            "explode",
            "collectionFormat",
            "allowReserved",
            "allowEmptyValue",
        ],
        PartKind::Message => &["$ref", "name", "in", "required", "content", "headers"],
        PartKind::Media => &["$ref", "encoding"],
        PartKind::Encoding => &["style", "explode", "contentType", "headers", "allowReserved"],
        PartKind::Servers | PartKind::Security | PartKind::MediaKinds => {
            let is_note = tokens(rest).last().is_some_and(|key| is_note(&key));
            return if is_note { Role::Annotation } else { Role::Compared };
        }
    };
    match tokens(rest).next().as_deref() {
        Some(key) if is_note(key) => Role::Annotation,
        Some(key) if compared.contains(&key) => Role::Compared,
        _ => Role::Unclaimed("no comparison knows this member of an API description"),
    }
}

/// The role of a difference outside every subschema and operation.
fn outer_role(model: &Model, end: &End, is_file_used: bool) -> Role {
    let document = &model[end.document];
    let path = Vec::from_iter(tokens(&end.pointer));
    let path = Vec::from_iter(path.iter().map(String::as_str));
    match (document.collection, &path[..]) {
        (Some(Standard::Kubernetes), _) => crd_role(&path),
        (Some(_), [key, ..]) if is_note(key) => Role::Annotation,
        (Some(_), [key, ..])
            if matches!(*key, "openapi" | "swagger") || MEANINGFUL.contains(key) =>
        {
            Role::Compared
        }
        (
            Some(_),
            [
                "paths"
                | "webhooks"
                | "components"
                | "definitions"
                | "parameters"
                | "responses"
                | "servers"
                | "security"
                | "securityDefinitions"
                | "host"
                | "basePath"
                | "schemes"
                | "consumes"
                | "produces",
                ..,
            ],
        ) => Role::Unused,
        (Some(_), _) => Role::Unclaimed("no comparison knows this member of an API description"),
        (None, _) if is_file_used => Role::Unused,
        (None, ["info", ..]) => Role::Annotation,
        (None, _) if document.file.tree.get("asyncapi").is_some() => {
            Role::Unclaimed("AsyncAPI descriptions are not compared")
        }
        (None, _) => {
            Role::Unclaimed("this file is no schema, API description or CRD, so it is not compared")
        }
    }
}

fn crd_role(path: &[&str]) -> Role {
    match path {
        // A file may hold a stream of CRDs, or a `List`.
        [first, rest @ ..] if *first == "items" || first.parse::<usize>().is_ok() => crd_role(rest),
        ["metadata" | "status", ..]
        | ["spec", "names", "shortNames" | "categories" | "singular" | "listKind", ..]
        | [
            "spec",
            "versions",
            _,
            "additionalPrinterColumns" | "deprecated" | "deprecationWarning",
            ..,
        ] => Role::Annotation,
        ["spec", "group" | "scope"]
        | ["spec", "names", "kind"]
        | ["spec", "versions", _, "name" | "served" | "storage"] => Role::Compared,
        ["spec", "versions", _] | ["spec", "versions", _, "schema", ..] => Role::Unused,
        _ => Role::Unclaimed("what this does to a cluster is not compared"),
    }
}

impl<'a, T: Copy> Index<'a, T> {
    fn new() -> Self {
        Self(BTreeMap::new())
    }

    fn add(&mut self, pointer: &'a str, item: T) {
        self.0.entry(pointer).or_default().push(item);
    }

    /// What stands at the pointer or below it.
    fn within(&self, pointer: &str) -> Vec<T> {
        let from = (Bound::Included(pointer), Bound::Unbounded);
        let entries =
            self.0.range::<str, _>(from).take_while(|(inner, _)| inner.starts_with(pointer));
        entries
            .filter(|(inner, _)| is_within(inner, pointer))
            .flat_map(|(_, items)| items)
            .copied()
            .collect()
    }

    /// What stands nearest above the pointer, and the rest of the way from there.
    fn around<'p>(&self, pointer: &'p str) -> Option<(&'p str, &[T])> {
        let mut splits = pointer.rmatch_indices('/').map(|(end, _)| pointer.split_at(end));
        splits.find_map(|(outer, rest)| Some((rest, &self.0.get(outer)?[..])))
    }
}

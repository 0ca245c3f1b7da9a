//! Writing into a CRD what the API server takes for granted, so that its schemas say it.

use serde_json::{Value, json};
use typetight_runtime::__private::source::{Content, Member, Span, Tree};

use crate::reading::Cluster;

/// The `format` that the `metadata` of a resource gets, if a type of the user's is to stand for it.
pub const METADATA_FORMAT: &str = "kubernetes-metadata";

const OBJECT_META: &str = include_str!("object-meta.json");
const LABEL: &str = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
const WORD: &str = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";

/// `pointer` is that of a version's schema, and `key` is its group, version and kind.
pub(super) fn complete(file: &mut Tree<'static>, pointer: &str, key: &str, mode: Cluster) {
    let root = pointer.split('/').skip(1).try_fold(file, |tree, token| match &tree.content {
        Content::Array(_) => items(tree).get_mut(token.parse::<usize>().ok()?),
        _ => member(tree, token),
    });
    let (Some(root), Some((api_version, kind))) = (root, key.rsplit_once('/')) else { return };
    let fixed = |value: &str| json!({"type": "string", "enum": [value]});
    let identity = json!({"properties": {"apiVersion": fixed(api_version), "kind": fixed(kind)}});
    if mode != Cluster::Kube {
        add_resource_fields(root);
    }
    merge(root, parsed(&identity));
    merge(root, parsed(&json!({"required": ["apiVersion", "kind"]})));
    let demands = match mode {
        Cluster::Kube => Some(json!({"type": "object", "format": METADATA_FORMAT})),
        Cluster::Admission | Cluster::Upgrade => Some(metadata_rules()),
        Cluster::Types => None,
    };
    if let Some(demands) = demands {
        merge(root, parsed(&json!({"properties": {"metadata": demands}})));
    }
    if matches!(mode, Cluster::Kube | Cluster::Admission) {
        merge(root, parsed(&json!({"required": ["metadata"]})));
    }
    visit(root, mode);
}

/// What the server demands of a new resource's names.
fn metadata_rules() -> Value {
    let domain = format!(r"{LABEL}(\.{LABEL})*");
    let qualified =
        json!({"pattern": format!("^({domain}/)?{WORD}$"), "example": "example.com/name"});
    json!({
        "if": {"required": ["generateName"]},
        "else": {"required": ["name"]},
        "allOf": [{"properties": {
            "name": {"pattern": format!("^{domain}$"), "maxLength": 253, "example": "example"},
            "generateName": {"pattern": format!("^{domain}-*$"), "maxLength": 253},
            "namespace": {"pattern": format!("^({LABEL})?$"), "maxLength": 63, "example": "default"},
            "labels": {
                "propertyNames": qualified,
                "additionalProperties": {"pattern": format!("^({WORD})?$")},
            },
            "annotations": {"propertyNames": {"pattern": format!("^((?i:{domain})/)?{WORD}$")}},
            "finalizers": {"items": qualified},
        }}],
    })
}

fn add_resource_fields(schema: &mut Tree<'static>) {
    let text = json!({"type": "string"});
    let fields = json!({"properties": {"apiVersion": text, "kind": text, "metadata": {}}});
    merge(schema, parsed(&fields));
    let metadata = member(schema, "properties").and_then(|all| member(all, "metadata"));
    if let (Some(metadata), Ok(fields)) = (metadata, Tree::from_json(OBJECT_META)) {
        merge(metadata, fields);
    }
}

/// Goes through the subschemas that give a resource its structure.
fn visit(schema: &mut Tree<'static>, mode: Cluster) {
    let is_set = |schema: &Tree<'_>, key| schema.get(key).map(Tree::to_value) == Some(true.into());
    if is_set(schema, "x-kubernetes-embedded-resource") {
        add_resource_fields(schema);
    }
    // The server fills in defaults before it looks for what is required.
    let properties = schema.get("properties").map_or(&[][..], Tree::members).iter();
    let filled = properties.filter(|own| own.value.get("default").is_some());
    let filled = Vec::from_iter(filled.map(|own| own.key.clone()));
    if let Some(Tree { content: Content::Array(keys), .. }) = member(schema, "required") {
        keys.retain(|key| filled.iter().all(|own| key.as_str() != Some(own)));
    }
    let [is_object, is_integer] =
        ["object", "integer"].map(|name| schema.get("type").and_then(Tree::as_str) == Some(name));
    // Anything wider is a float to the server.
    if is_integer || (mode == Cluster::Admission && is_set(schema, "x-kubernetes-int-or-string")) {
        merge(schema, parsed(&json!({"format": "int64"})));
    }
    if mode == Cluster::Upgrade
        && is_object
        && !is_set(schema, "x-kubernetes-preserve-unknown-fields")
    {
        merge(schema, parsed(&json!({"additionalProperties": false})));
    }
    for Member { key, value, .. } in members(schema) {
        match &**key {
            "properties" => members(value).iter_mut().for_each(|own| visit(&mut own.value, mode)),
            "items" | "additionalProperties" => visit(value, mode),
            _ => {}
        }
    }
}

fn parsed(value: &Value) -> Tree<'static> {
    let nothing = Tree { span: Span::default(), content: Content::Null };
    Tree::from_json(&value.to_string()).map_or(nothing, Tree::into_owned)
}

/// Adds the members and the items that the tree lacks. They stand where it does in the file.
fn merge(tree: &mut Tree<'static>, addition: Tree<'static>) {
    let span = tree.span;
    match (&mut tree.content, addition.content) {
        (Content::Object(members), Content::Object(added)) => {
            for Member { key, mut value, .. } in added {
                place(&mut value, span);
                match members.iter_mut().find(|own| own.key == key) {
                    Some(own) => merge(&mut own.value, value),
                    None => members.push(Member { key, key_span: span, value }),
                }
            }
        }
        (Content::Array(items), Content::Array(mut added)) => {
            added.retain(|item| items.iter().all(|own| own.to_value() != item.to_value()));
            items.extend(added);
        }
        _ => {}
    }
}

fn place(tree: &mut Tree<'static>, span: Span) {
    tree.span = span;
    items(tree).iter_mut().for_each(|item| place(item, span));
    for own in members(tree) {
        own.key_span = span;
        place(&mut own.value, span);
    }
}

fn items<'t>(tree: &'t mut Tree<'static>) -> &'t mut [Tree<'static>] {
    if let Content::Array(items) = &mut tree.content { items } else { &mut [] }
}

fn members<'t>(tree: &'t mut Tree<'static>) -> &'t mut [Member<'static>] {
    if let Content::Object(members) = &mut tree.content { members } else { &mut [] }
}

fn member<'t>(tree: &'t mut Tree<'static>, key: &str) -> Option<&'t mut Tree<'static>> {
    members(tree).iter_mut().find(|own| own.key == key).map(|own| &mut own.value)
}

//! Mending a schema with an RFC 6902 file as it is loaded.

use std::path::Path;

use serde_json::Value;
use typetight_runtime::__private::source::{Content, Member, Tree};
use typetight_runtime::__private::{AsJson, Json, equal};
use typetight_runtime::MAX_DEPTH;

use super::Files;
use crate::Problem;

/// A patch may copy or move this many bytes, and twenty times the schema's size besides.
const COPY_ALLOWANCE: usize = 2_000_000;

pub(super) fn apply(
    files: &dyn Files,
    patch: &Path,
    tree: &mut Tree<'static>,
) -> Result<(), Problem> {
    let file = files.read(patch)?;
    let problem = |at: &Tree<'_>, message: String| {
        let mut place = crate::Place::from(patch);
        place.position = Some(typetight_runtime::Position::of(&file.text, at.span.start));
        Problem::new(place, message)
    };
    if !matches!(file.tree.content, Content::Array(_)) {
        let problem = problem(&file.tree, "a patch is a list of operations".into());
        return Err(
            problem.with_remedy(r#"write it as [{"op": "replace", "path": "/…", "value": …}]"#)
        );
    }
    let mut value = tree.to_value();
    let mut allowance = COPY_ALLOWANCE + 20 * measure(&value).size;
    for item in file.tree.items() {
        let operation = serde_json::from_value(item.to_value()).map_err(|cause| {
            problem(item, format!("this is no operation of RFC 6902: {cause}")).with_remedy(
                "give it an \"op\", a \"path\", and a \"value\" or a \"from\" if it needs one",
            )
        })?;
        if let Some(message) = check_growth(&value, item, &mut allowance) {
            return Err(problem(item, message)
                .with_remedy("refer to a subschema with \"$ref\", and do not copy it"));
        }
        json_patch::patch(&mut value, &[operation]).map_err(
            |json_patch::PatchError { path, kind, .. }| {
                problem(item, format!("this operation does not apply to {path}: {kind}"))
                    .with_remedy(
                        "if the schema has been mended, remove the operation, and else correct it",
                    )
            },
        )?;
    }
    // A value of the patch keeps the order of its keys too.
    let added = Vec::from_iter(file.tree.items().iter().filter_map(|item| item.get("value")));
    *tree = grafted(tree, value, &added);
    Ok(())
}

/// The limit that an operation would pass, if any. It takes what it copies out of the allowance.
fn check_growth(schema: &Value, operation: &Tree<'_>, allowance: &mut usize) -> Option<String> {
    let text = |key| operation.get(key).and_then(Tree::as_str);
    let placed = match text("from") {
        Some(from) => measure(schema.pointer(from)?),
        None => Extent { size: 0, ..measure(&operation.get("value")?.to_value()) },
    };
    if text("path")?.matches('/').count() + placed.depth > MAX_DEPTH {
        return Some(format!("the patched schema would nest deeper than the limit of {MAX_DEPTH}"));
    }
    let Some(left) = allowance.checked_sub(placed.size) else {
        return Some(
            "the patch copies more than the limit of 2 MB and 20 times the schema's size".into(),
        );
    };
    *allowance = left;
    None
}

struct Extent {
    /// About its length as JSON.
    size: usize,
    depth: usize,
}

fn measure(value: &Value) -> Extent {
    const VALUE_SIZE: usize = 8;
    let mut extent = Extent {
        size: VALUE_SIZE + value.as_str().map_or(0, str::len),
        depth: usize::from(value.is_array() || value.is_object()),
    };
    let items = value.as_array().into_iter().flatten().map(|item| (0, item));
    let members = value.as_object().into_iter().flatten().map(|(key, member)| (key.len(), member));
    for (key_size, part) in items.chain(members) {
        let Extent { size, depth } = measure(part);
        extent.size += key_size + size;
        extent.depth = extent.depth.max(depth + 1);
    }
    extent
}

/// The value as a tree, with the order and the places that the old one has of it.
fn grafted(old: &Tree<'_>, value: Value, added: &[&Tree<'_>]) -> Tree<'static> {
    let span = old.span;
    if equal(old.as_json(), value.as_json()) {
        return old.clone().into_owned();
    }
    let blank = &Tree { span, content: Content::Null };
    let content = match value {
        Value::Array(items) => {
            let item =
                |(index, item)| grafted(old.items().get(index).unwrap_or(blank), item, added);
            Content::Array(items.into_iter().enumerate().map(item).collect())
        }
        Value::Object(mut members) => {
            let has_keys = |tree: &&&Tree<'_>| {
                tree.members().len() == members.len()
                    && tree.members().iter().all(|own| members.contains_key(&*own.key))
            };
            let known =
                old.members().iter().map(|own| (own.key.to_string(), own.key_span, &own.value));
            let stated = added.iter().find(has_keys).into_iter().flat_map(|tree| tree.members());
            let new = stated.map(|own| own.key.to_string()).chain(members.keys().cloned());
            let keys = Vec::from_iter(known.chain(new.map(|key| (key, span, blank))));
            let member = |(key, key_span, old): (String, _, &Tree<'_>)| {
                Some(Member {
                    value: grafted(old, members.remove(&key)?, added),
                    key: key.into(),
                    key_span,
                })
            };
            Content::Object(keys.into_iter().filter_map(member).collect())
        }
        Value::String(text) => Content::String(text.into()),
        scalar => match scalar.as_json() {
            Json::Bool(flag) => Content::Bool(flag),
            Json::Number(number) => Content::Number(number),
            _ => Content::Null,
        },
    };
    Tree { span, content }
}

//! Mending a schema with an RFC 6902 file as it is loaded.

use std::path::Path;

use typetight_runtime::__private::source::Tree;

use super::Files;
use crate::Problem;

#[cfg(not(feature = "patch"))]
pub(super) fn apply(_: &dyn Files, patch: &Path, _: &mut Tree<'static>) -> Result<(), Problem> {
    Err(Problem::new(patch, "this build cannot apply a patch")
        .with_remedy("turn on the feature `patch` of typetight-build or typetight-macro"))
}

#[cfg(feature = "patch")]
pub(super) fn apply(
    files: &dyn Files,
    patch: &Path,
    tree: &mut Tree<'static>,
) -> Result<(), Problem> {
    use typetight_runtime::__private::source::Content;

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
    for item in file.tree.items() {
        let operation = serde_json::from_value(item.to_value()).map_err(|cause| {
            problem(item, format!("this is no operation of RFC 6902: {cause}")).with_remedy(
                "give it an \"op\", a \"path\", and a \"value\" or a \"from\" if it needs one",
            )
        })?;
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

/// The value as a tree, with the order and the places that the old one has of it.
#[cfg(feature = "patch")]
fn grafted(old: &Tree<'_>, value: serde_json::Value, added: &[&Tree<'_>]) -> Tree<'static> {
    use serde_json::Value;
    use typetight_runtime::__private::source::{Content, Member};
    use typetight_runtime::__private::{AsJson, Json, equal};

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

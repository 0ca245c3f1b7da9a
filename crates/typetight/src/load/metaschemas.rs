//! The metaschemas: built in as targets of references, and as the judge of every schema.

use std::sync::OnceLock;

use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind;
use referencing::meta;
use serde_json::Value;
use typetight_runtime::__private::source::{File, Tree};
use typetight_runtime::__private::{AsJson, closest, quoted};

use super::{Document, Loader, Site};
use crate::{Draft, Problem};

impl<'a> Loader<'a> {
    pub(super) fn built_in(&mut self, uri: &str) -> Option<Site<'a>> {
        let name = uri
            .strip_prefix("http://")
            .or(uri.strip_prefix("https://"))?
            .strip_prefix("json-schema.org/")?;
        let schema = match name {
            "draft-04/schema" => &meta::DRAFT4,
            "draft-06/schema" => &meta::DRAFT6,
            "draft-07/schema" => &meta::DRAFT7,
            "draft/2019-09/schema" => &meta::DRAFT201909,
            "draft/2019-09/meta/applicator" => &meta::DRAFT201909_APPLICATOR,
            "draft/2019-09/meta/content" => &meta::DRAFT201909_CONTENT,
            "draft/2019-09/meta/core" => &meta::DRAFT201909_CORE,
            "draft/2019-09/meta/format" => &meta::DRAFT201909_FORMAT,
            "draft/2019-09/meta/meta-data" => &meta::DRAFT201909_META_DATA,
            "draft/2019-09/meta/validation" => &meta::DRAFT201909_VALIDATION,
            "draft/2020-12/schema" => &meta::DRAFT202012,
            "draft/2020-12/meta/applicator" => &meta::DRAFT202012_APPLICATOR,
            "draft/2020-12/meta/content" => &meta::DRAFT202012_CONTENT,
            "draft/2020-12/meta/core" => &meta::DRAFT202012_CORE,
            "draft/2020-12/meta/format-annotation" => &meta::DRAFT202012_FORMAT_ANNOTATION,
            "draft/2020-12/meta/format-assertion" => &meta::DRAFT202012_FORMAT_ASSERTION,
            "draft/2020-12/meta/meta-data" => &meta::DRAFT202012_META_DATA,
            "draft/2020-12/meta/unevaluated" => &meta::DRAFT202012_UNEVALUATED,
            "draft/2020-12/meta/validation" => &meta::DRAFT202012_VALIDATION,
            _ => return None,
        };
        // Sorted, so that the output does not depend on serde_json's `preserve_order`.
        let mut schema = Value::clone(schema);
        schema.sort_all_objects();
        let text = format!("{schema:#}\n");
        let tree = Tree::from_json(&text).ok()?.into_owned();
        let name = format!("json-schema-{}.json", name.replace('/', "-"));
        let file = File { text, tree };
        let document = Document {
            path: name.clone().into(),
            name,
            uri: uri.to_owned(),
            is_built_in: true,
            file,
            line_starts: OnceLock::new(),
        };
        Some(self.add(document, self.options.draft.into()))
    }

    pub(super) fn check_against_metaschema(&mut self, root: &Site<'a>) {
        let draft = self.resources[root.resource].dialect.draft;
        let validator = match draft {
            Draft::Draft4 => jsonschema::draft4::meta::validator(),
            Draft::Draft6 => jsonschema::draft6::meta::validator(),
            Draft::Draft7 => jsonschema::draft7::meta::validator(),
            Draft::Draft2019_09 => jsonschema::draft201909::meta::validator(),
            Draft::Draft2020_12 => jsonschema::draft202012::meta::validator(),
        };
        let mut schema = root.tree.to_value();
        blank_references(&mut schema);
        if validator.is_valid(&schema) {
            return;
        }
        for error in validator.iter_errors(&schema) {
            let error = most_telling(&error);
            let pointer = error.instance_path().to_string();
            let message = format!(
                "invalid schema: {}",
                error.masked_with(error.instance().as_json().describe())
            );
            let remedy = match (usual_remedy(&pointer, error), root.tree.get("$schema")) {
                (Some(remedy), _) => remedy,
                (None, Some(_)) => format!("correct it to follow draft {}", draft.name()),
                (None, None) => format!(
                    "correct it to follow draft {}, or name another draft in \"$schema\"",
                    draft.name()
                ),
            };
            self.problems.push(
                Problem::new(self.place(root.document, &pointer), message).with_remedy(remedy),
            );
        }
    }
}

/// Advice for the slips that people make most.
fn usual_remedy(pointer: &str, error: &ValidationError<'_>) -> Option<String> {
    let keyword = pointer.rsplit('/').find(|token| token.parse::<usize>().is_err())?;
    Some(match (keyword, error.instance().as_ref(), error.kind()) {
        ("type", Value::Null, _) => "write \"null\" in quotes".into(),
        ("type", Value::String(found), ValidationErrorKind::Enum { options }) => {
            let names = || options.as_array().into_iter().flatten().filter_map(Value::as_str);
            match closest(found, names())
                .or_else(|| names().find(|name| found.len() > 2 && name.starts_with(found)))
            {
                Some(meant) => format!("did you mean {}?", quoted(meant)),
                None => format!("the types are {}", names().collect::<Vec<_>>().join(", ")),
            }
        }
        ("$ref", Value::Null, _) => {
            "in YAML, quote the reference, because # starts a comment".into()
        }
        ("required", Value::Bool(_), _) => {
            "list the property's name under \"required\" of its object".into()
        }
        ("items", Value::Array(_), ValidationErrorKind::Type { .. }) => {
            "use \"prefixItems\" for a tuple, or name an earlier draft in \"$schema\"".into()
        }
        _ => return None,
    })
}

/// Generators write `#/definitions/List<T>`, which is no URI but has one meaning. So a reference is
/// judged by whether it leads anywhere, not by the metaschema.
fn blank_references(schema: &mut Value) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(blank_references),
        Value::Object(members) => {
            for (key, member) in members {
                match member {
                    Value::String(reference) if key == "$ref" => reference.clear(),
                    member => blank_references(member),
                }
            }
        }
        _ => {}
    }
}

/// "Not valid under any alternative" says little, so this digs for the fault that lies deepest.
fn most_telling<'e>(error: &'e ValidationError<'e>) -> &'e ValidationError<'e> {
    let ValidationErrorKind::AnyOf { context } = error.kind() else { return error };
    let rank = |error: &&ValidationError<'_>| {
        (
            error.instance_path().as_str().len(),
            !matches!(error.kind(), ValidationErrorKind::Type { .. }),
        )
    };
    context.iter().flatten().rev().map(most_telling).max_by_key(rank).unwrap_or(error)
}

//! The metaschemas: built in as targets of references, and as the judge of every schema.

use std::sync::OnceLock;

use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind;
use referencing::meta;
use serde_json::Value;
use typetight_runtime::__private::AsJson;
use typetight_runtime::__private::source::{File, Tree};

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
            let remedy = match root.tree.get("$schema") {
                Some(_) => format!("correct it to follow draft {}", draft.name()),
                None => format!(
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

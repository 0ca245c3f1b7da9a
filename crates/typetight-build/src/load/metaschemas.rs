//! The metaschemas, which are built in.

use std::sync::OnceLock;

use referencing::meta;
use serde_json::Value;
use typetight_runtime::__private::source::{File, Tree};

use super::{Document, Loader, Site};

impl<'a> Loader<'a> {
    pub fn built_in(&mut self, uri: &str) -> Option<Site<'a>> {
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
            collection: None,
            file,
            line_starts: OnceLock::new(),
        };
        Some(self.add(document, self.options.draft.into()))
    }
}

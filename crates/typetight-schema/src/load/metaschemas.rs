//! The metaschemas, which are built in.

use std::sync::OnceLock;

use typetight_runtime::__private::source::{File, Tree};

use super::{Document, Loader, Site};

macro_rules! by_path {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../../metaschemas/", $path, ".json")))),*]
    };
}

const METASCHEMAS: &[(&str, &str)] = by_path![
    "draft-04/schema",
    "draft-06/schema",
    "draft-07/schema",
    "draft/2019-09/schema",
    "draft/2019-09/meta/applicator",
    "draft/2019-09/meta/content",
    "draft/2019-09/meta/core",
    "draft/2019-09/meta/format",
    "draft/2019-09/meta/meta-data",
    "draft/2019-09/meta/validation",
    "draft/2020-12/schema",
    "draft/2020-12/meta/applicator",
    "draft/2020-12/meta/content",
    "draft/2020-12/meta/core",
    "draft/2020-12/meta/format-annotation",
    "draft/2020-12/meta/format-assertion",
    "draft/2020-12/meta/meta-data",
    "draft/2020-12/meta/unevaluated",
    "draft/2020-12/meta/validation",
];

impl<'a> Loader<'a> {
    pub fn built_in(&mut self, uri: &str) -> Option<Site<'a>> {
        let name = uri
            .strip_prefix("http://")
            .or(uri.strip_prefix("https://"))?
            .strip_prefix("json-schema.org/")?;
        let (_, text) = METASCHEMAS.iter().find(|(path, _)| *path == name)?;
        // Git may have checked the file out with other line endings.
        let text = text.replace("\r\n", "\n");
        let tree = Tree::from_json(&text).ok()?.into_owned();
        let name = format!("json-schema-{}.json", name.replace('/', "-"));
        let file = File { text, tree };
        let document = Document {
            path: name.clone().into(),
            name,
            uri: uri.to_owned(),
            is_built_in: true,
            patch: None,
            before_completion: None,
            collection: None,
            file,
            landmarks: OnceLock::new(),
        };
        Some(self.add(document, self.options.draft.into()))
    }
}

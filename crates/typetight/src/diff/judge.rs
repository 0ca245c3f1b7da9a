use std::collections::HashMap;

use serde_json::{Value, json};
use typetight_build::__private::Lowered;
use typetight_build::__private::load::Reading;

use crate::{Draft, Formats};

/// The `jsonschema` crate, with one version's files. It shares no logic with the search.
#[derive(Clone)]
pub(super) struct Judge {
    schemas: std::sync::Arc<HashMap<String, Value>>,
    options: Reading,
}

impl Judge {
    pub fn of(side: &Lowered) -> Self {
        let schemas = side
            .model
            .uris
            .iter()
            .map(|(uri, document)| (uri.clone(), side.model[*document].file.tree.to_value()));
        Self {
            schemas: schemas.collect::<HashMap<_, _>>().into(),
            options: side.settings.reading(),
        }
    }

    /// For the subschema at a pointer in the document with this URI.
    pub fn validator(&self, uri: &str, pointer: &str) -> Option<jsonschema::Validator> {
        let document = self.schemas.get(uri)?;
        let draft = match self.options.draft {
            Draft::Draft4 => jsonschema::Draft::Draft4,
            Draft::Draft6 => jsonschema::Draft::Draft6,
            Draft::Draft7 => jsonschema::Draft::Draft7,
            Draft::Draft2019_09 => jsonschema::Draft::Draft201909,
            _ => jsonschema::Draft::Draft202012,
        };
        let options = jsonschema::options()
            .with_retriever(self.clone())
            .should_validate_formats(self.options.formats == Formats::Assert);
        let options =
            if document.get("$schema").is_some() { options } else { options.with_draft(draft) };
        if pointer.is_empty() {
            return options.with_base_uri(uri).build(document).ok();
        }
        let fragment: String = pointer
            .bytes()
            .map(|byte| if byte == b'/' { "/".into() } else { format!("%{byte:02X}") })
            .collect();
        let mut reference = json!({"$ref": format!("{uri}#{fragment}")});
        if let Some(dialect) = document.get("$schema") {
            reference["$schema"] = dialect.clone();
        }
        options.build(&reference).ok()
    }
}

impl jsonschema::Retrieve for Judge {
    fn retrieve(
        &self,
        uri: &jsonschema::Uri<String>,
    ) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        self.schemas
            .get(uri.as_str())
            .cloned()
            .ok_or_else(|| "the schema is not among the files".into())
    }
}

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Map, Value, json};
use typetight_build::__private::reading;
use typetight_runtime::__private::ExportTarget;
use typetight_schema::Reading;
use typetight_schema::model::{Model, NodeId};

use crate::{Draft, Formats, Settings};

/// A subschema, and the indexes of those that it refers to.
type Exported = (Value, Vec<usize>);

/// The `jsonschema` crate, with one version's files. It shares no logic with the search.
#[derive(Clone)]
pub(super) struct Judge {
    schemas: Arc<HashMap<String, Value>>,
    options: Reading,
    /// Every subschema as plain JSON Schema, by index, if the files say more than that can.
    exported: Option<Arc<[Exported]>>,
}

impl Judge {
    pub fn of(model: &Model, settings: &Settings) -> Self {
        let schemas = model
            .uris
            .iter()
            .map(|(uri, document)| (uri.clone(), model[*document].file.tree.to_value()));
        Self {
            schemas: schemas.collect::<HashMap<_, _>>().into(),
            options: reading(settings),
            exported: model.is_respelled.then(|| export(model).into()),
        }
    }

    /// For the subschema with this index, which stands at a pointer in the document with this URI.
    pub fn validator(
        &self,
        index: usize,
        uri: &str,
        pointer: &str,
    ) -> Option<jsonschema::Validator> {
        if let Some(all) = &self.exported {
            let mut definitions = Map::new();
            let mut pending = vec![index];
            while let Some(next) = pending.pop() {
                if definitions.insert(next.to_string(), all[next].0.clone()).is_none() {
                    pending.extend(&all[next].1);
                }
            }
            let schema = json!({"$ref": format!("#/$defs/{index}"), "$defs": definitions});
            return jsonschema::options().should_validate_formats(true).build(&schema).ok();
        }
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

/// Each subschema, and the indices of those that it refers to.
fn export(model: &Model) -> Vec<(Value, Vec<usize>)> {
    let one = |index: usize| {
        let mut object = Map::new();
        let mut children = Vec::new();
        model.table.schema(NodeId(index)).export(
            ExportTarget::Current,
            &mut object,
            &mut |child, _| {
                children.push(child.id.0);
                json!({"$ref": format!("#/$defs/{}", child.id.0)})
            },
        );
        (object.into(), children)
    };
    (0..model.nodes.len()).map(one).collect()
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

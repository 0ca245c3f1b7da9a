//! A second opinion on each example.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::map::Entry;
use serde_json::{Map, Value, json};
use typetight_build::__private::reading;
use typetight_runtime::__private::ExportTarget;
use typetight_schema::Reading;
use typetight_schema::model::{Model, NodeId};

use crate::{Draft, Formats, Settings};

/// A subschema as plain JSON Schema, and those that it refers to.
type Exported = (Value, Vec<NodeId>);

/// The `jsonschema` crate, with the files of a model. It shares no logic with the search.
pub(crate) struct Judge {
    /// `None` if the files say more than plain JSON Schema can, so that the model stands for them.
    files: Option<Files>,
    options: Reading,
    exported: HashMap<NodeId, Exported>,
    /// `None` for a subschema that the crate cannot build.
    validators: HashMap<NodeId, Option<jsonschema::Validator>>,
}

/// The schemas by their URIs.
#[derive(Clone)]
struct Files(Arc<HashMap<String, Value>>);

impl Judge {
    pub fn of(model: &Model, settings: &Settings) -> Self {
        let schemas = model
            .uris
            .iter()
            .map(|(uri, document)| (uri.clone(), model[*document].file.tree.to_value()));
        Self {
            files: (!model.is_respelled).then(|| Files(Arc::new(schemas.collect()))),
            options: reading(settings),
            exported: HashMap::new(),
            validators: HashMap::new(),
        }
    }

    /// Builds the validator for a subschema, unless that has been done.
    pub fn prepare(&mut self, model: &Model, node: NodeId) {
        if self.validators.contains_key(&node) {
            return;
        }
        let validator = match &self.files {
            Some(files) if !model.is_implied(node) => {
                self.read_from_files(files, &model[model[node].document].uri, &model[node].pointer)
            }
            _ => jsonschema::options()
                .should_validate_formats(true)
                .build(&self.bundle(model, node))
                .ok(),
        };
        self.validators.insert(node, validator);
    }

    /// `None` if there is no validator for the subschema.
    pub fn accepts(&self, node: NodeId, value: &Value) -> Option<bool> {
        Some(self.validators.get(&node)?.as_ref()?.is_valid(value))
    }

    pub fn forget_validators(&mut self) {
        self.validators.clear();
    }

    /// The schema that it judges by: the file as it is where that stands alone, and else a bundle.
    pub fn schema(&mut self, model: &Model, node: NodeId) -> Value {
        let mut files = model.documents.iter().filter(|document| !document.is_built_in);
        let is_alone =
            self.files.is_some() && model[node].pointer.is_empty() && files.nth(1).is_none();
        let schema = model[model[node].document].file.tree.to_value();
        // A reader takes a schema that names no draft for one of the latest.
        let is_draft_known =
            schema.get("$schema").is_some() || self.options.draft == Draft::default();
        if is_alone && is_draft_known { schema } else { self.bundle(model, node) }
    }

    /// One JSON Schema that says all that a subschema does, with no reference to a file.
    fn bundle(&mut self, model: &Model, root: NodeId) -> Value {
        let mut definitions = Map::new();
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            if let Entry::Vacant(slot) = definitions.entry(node.0.to_string()) {
                let (schema, children) =
                    self.exported.entry(node).or_insert_with(|| export(model, node));
                slot.insert(schema.clone());
                pending.extend(&*children);
            }
        }
        let mut schema = reference(root);
        schema["$defs"] = definitions.into();
        schema
    }

    fn read_from_files(
        &self,
        files: &Files,
        uri: &str,
        pointer: &str,
    ) -> Option<jsonschema::Validator> {
        let document = files.0.get(uri)?;
        let draft = match self.options.draft {
            Draft::Draft4 => jsonschema::Draft::Draft4,
            Draft::Draft6 => jsonschema::Draft::Draft6,
            Draft::Draft7 => jsonschema::Draft::Draft7,
            Draft::Draft2019_09 => jsonschema::Draft::Draft201909,
            _ => jsonschema::Draft::Draft202012,
        };
        let options = jsonschema::options()
            .with_retriever(files.clone())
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

fn reference(node: NodeId) -> Value {
    json!({"$ref": format!("#/$defs/{}", node.0)})
}

fn export(model: &Model, node: NodeId) -> Exported {
    let mut object = Map::new();
    let mut children = Vec::new();
    model.table.schema(node).export(ExportTarget::Current, &mut object, &mut |child, _| {
        children.push(child.id);
        reference(child.id)
    });
    (object.into(), children)
}

impl jsonschema::Retrieve for Files {
    fn retrieve(
        &self,
        uri: &jsonschema::Uri<String>,
    ) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        self.0.get(uri.as_str()).cloned().ok_or_else(|| "the schema is not among the files".into())
    }
}

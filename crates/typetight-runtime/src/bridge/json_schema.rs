//! A type's schema for schemars.
//!
//! The source text cannot be nested in another schema as it is: its references would point into
//! the wrong document, and its draft may be older. So the assertions are written out from the
//! table, with the annotations of the source, in keywords that the generator's dialect has.

use std::collections::BTreeMap;

use schemars::SchemaGenerator;
use serde_json::{Map, Value, json};

use crate::schema::{ExportTarget, Schema, SchemaRef, Sources, Subschema};

const ANNOTATIONS: [&str; 7] =
    ["title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly"];
/// Past this many copies, references stay, since inlining shared ones can double at each step.
const MAX_INLINED: usize = 10_000;

pub fn json_schema(
    schema: SchemaRef,
    texts: &'static Sources,
    generator: &mut SchemaGenerator,
) -> schemars::Schema {
    let settings = generator.settings();
    let dialect = match settings.meta_schema.as_deref().unwrap_or_default() {
        // kube-derive clears the metaschema of the settings for OpenAPI.
        "" if settings.definitions_path.contains("components/schemas") => ExportTarget::OpenApi30,
        uri if uri.contains("/oas/3.0") => ExportTarget::OpenApi30,
        uri if uri.contains("/draft-0") => ExportTarget::Draft7,
        _ => ExportTarget::Current,
    };
    let mut exporter = Exporter {
        generator,
        dialect,
        texts,
        sources: BTreeMap::new(),
        pending: Vec::new(),
        open: Vec::new(),
        inlined: 0,
    };
    let root = exporter.schema(schema.get());
    while let Some((name, target)) = exporter.pending.pop() {
        let definition = exporter.schema(target);
        exporter.generator.definitions_mut().insert(name, definition);
    }
    root.try_into().expect("a schema is an object or a boolean")
}

struct Exporter<'g> {
    generator: &'g mut SchemaGenerator,
    dialect: ExportTarget,
    texts: &'static Sources,
    /// Each file's content, and a digest of its text.
    sources: BTreeMap<&'static str, (Value, u32)>,
    /// Definitions that are referred to and not yet written.
    pending: Vec<(String, Schema<'static>)>,
    /// The subschemas that are being written, which cannot be inlined into themselves.
    open: Vec<*const Subschema>,
    inlined: usize,
}

impl Exporter<'_> {
    fn schema(&mut self, schema: Schema<'static>) -> Value {
        if schema.is_false() {
            return false.into();
        }
        let original = self.source(schema).0.pointer(schema.pointer());
        let annotations = ANNOTATIONS
            .iter()
            .filter_map(|&name| Some((name.to_owned(), original?.get(name)?.clone())));
        let mut object: Map<String, Value> = annotations.collect();
        self.open.push(schema.subschema());
        schema.export(self.dialect, &mut object, &mut |child, is_target| {
            if is_target { self.reference(child) } else { self.schema(child) }
        });
        self.open.pop();
        object.into()
    }

    fn reference(&mut self, target: Schema<'static>) -> Value {
        let settings = self.generator.settings();
        if settings.inline_subschemas
            && self.inlined < MAX_INLINED
            && !self.open.contains(&std::ptr::from_ref(target.subschema()))
        {
            self.inlined += 1;
            return json!({"allOf": [self.schema(target)]});
        }
        let folder =
            settings.definitions_path.trim_start_matches('#').trim_end_matches('/').to_owned();
        let name = self.definition_name(target);
        if !self.generator.definitions().contains_key(&name) {
            self.generator.definitions_mut().insert(name.clone(), true.into());
            self.pending.push((name.clone(), target));
        }
        json!({"$ref": format!("#{folder}/{name}")})
    }

    /// A name that no other subschema and no Rust type has, and that needs no escaping in a URI.
    fn definition_name(&mut self, schema: Schema<'static>) -> String {
        let pointer = schema.pointer();
        // The label tells apart the copies in which `$dynamicRef` resolves differently.
        let digest =
            digest(self.source(schema).1, &format!("{pointer} {}", schema.subschema().label));
        let last = pointer
            .rsplit('/')
            .next()
            .filter(|last| !last.is_empty())
            .unwrap_or(&schema.file().name);
        format!(
            "{}-{digest:08x}",
            last.replace(|character: char| !character.is_ascii_alphanumeric(), "_")
        )
    }

    fn source(&mut self, schema: Schema<'static>) -> &(Value, u32) {
        let name = &schema.file().name;
        self.sources.entry(name).or_insert_with(|| {
            let text = self.texts.text(name);
            (serde_json::from_str(text).unwrap_or_default(), digest(0x811c_9dc5, text))
        })
    }
}

/// FNV-1a, going on from `start`.
fn digest(start: u32, text: &str) -> u32 {
    text.bytes().fold(start, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

//! A type's schema for schemars.
//!
//! The source text cannot be nested in another schema as it is: its references would point into
//! the wrong document, and its draft may be older. So the assertions are written out from the
//! table in 2020-12, with the annotations of the source.

use std::collections::BTreeMap;

use schemars::SchemaGenerator;
use serde_json::{Map, Value, json};

use crate::json::{AsJson, Constant};
use crate::schema::{Keyword, Schema, Source};

const ANNOTATIONS: [&str; 7] =
    ["title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly"];

pub fn json_schema(schema: &'static Schema, generator: &mut SchemaGenerator) -> schemars::Schema {
    let mut exporter = Exporter { generator, sources: BTreeMap::new(), pending: Vec::new() };
    let root = exporter.schema(schema);
    while let Some((name, target)) = exporter.pending.pop() {
        let definition = exporter.schema(target);
        exporter.generator.definitions_mut().insert(name, definition);
    }
    root.try_into().expect("a schema is an object or a boolean")
}

struct Exporter<'g> {
    generator: &'g mut SchemaGenerator,
    sources: BTreeMap<*const Source, Value>,
    /// Definitions that are referred to and not yet written.
    pending: Vec<(String, &'static Schema)>,
}

impl Exporter<'_> {
    fn schema(&mut self, schema: &'static Schema) -> Value {
        if schema.is_false() {
            return false.into();
        }
        let source = (self.sources.entry(schema.source))
            .or_insert_with(|| serde_json::from_str(schema.source.text).unwrap_or_default());
        let original = source.pointer(schema.pointer);
        let annotations = ANNOTATIONS
            .iter()
            .filter_map(|&name| Some((name.to_owned(), original?.get(name)?.clone())));
        let mut object: Map<String, Value> = annotations.collect();
        for keyword in schema.keywords {
            let name = if let Keyword::Dependencies(_) = keyword {
                "dependentRequired"
            } else {
                keyword.name()
            };
            let value = self.keyword(keyword, &mut object);
            match object.contains_key(name) {
                false => _ = object.insert(name.to_owned(), value),
                // `$ref` beside `$dynamicRef`: both are `$ref` here.
                true => {
                    object = Map::from_iter([
                        ("allOf".to_owned(), json!([object])),
                        (name.to_owned(), value),
                    ])
                }
            }
        }
        object.into()
    }

    /// The keyword's value. Keywords that go with it are added to `object`.
    fn keyword(&mut self, keyword: &'static Keyword, object: &mut Map<String, Value>) -> Value {
        use Keyword::*;
        let constant = |constant: &Constant| super::to_value(constant.as_json());
        match *keyword {
            False | UniqueItems => true.into(),
            Type(types) => match types.names()[..] {
                [name] => name.into(),
                ref names => names.into(),
            },
            Const(value) => constant(&value),
            Enum(values) => values.iter().map(constant).collect(),
            Minimum(number)
            | ExclusiveMinimum(number)
            | Maximum(number)
            | ExclusiveMaximum(number)
            | MultipleOf(number) => number.into(),
            MinLength(count) | MaxLength(count) | MinItems(count) | MaxItems(count)
            | MinProperties(count) | MaxProperties(count) => count.into(),
            Pattern(pattern) => pattern.source.into(),
            Format(format) => format.name.into(),
            Required(keys) => keys.into(),
            DependentRequired(keys) | Dependencies(keys) => {
                keys.iter().map(|&(key, needs)| (key, Value::from(needs))).collect()
            }
            PrefixItems(list) | AllOf(list) | AnyOf(list) | OneOf(list) => {
                list.iter().map(|schema| self.schema(schema)).collect()
            }
            Properties(map) | DependentSchemas(map) => {
                map.iter().map(|&(key, schema)| (key, self.schema(schema))).collect()
            }
            PatternProperties(map) => {
                map.iter().map(|&(pattern, schema)| (pattern.source, self.schema(schema))).collect()
            }
            Items(schema)
            | AdditionalProperties(schema)
            | PropertyNames(schema)
            | Not(schema)
            | UnevaluatedItems(schema)
            | UnevaluatedProperties(schema) => self.schema(schema),
            Contains { schema, min, max, .. } => {
                object.extend((min != 1).then(|| ("minContains".to_owned(), min.into())));
                object.extend(max.map(|max| ("maxContains".to_owned(), max.into())));
                self.schema(schema)
            }
            If { condition, then, otherwise } => {
                object.extend(then.map(|then| ("then".to_owned(), self.schema(then))));
                object
                    .extend(otherwise.map(|otherwise| ("else".to_owned(), self.schema(otherwise))));
                self.schema(condition)
            }
            Ref(target) => self.reference(target).into(),
        }
    }

    fn reference(&mut self, target: &'static Schema) -> String {
        let name = definition_name(target);
        if !self.generator.definitions().contains_key(&name) {
            self.generator.definitions_mut().insert(name.clone(), true.into());
            self.pending.push((name.clone(), target));
        }
        let folder = self
            .generator
            .settings()
            .definitions_path
            .trim_start_matches('#')
            .trim_end_matches('/');
        format!("#{folder}/{name}")
    }
}

/// A name that no other subschema and no Rust type has, and that needs no escaping in a URI.
fn definition_name(schema: &Schema) -> String {
    let Source { file, text, .. } = schema.source;
    let digest = text.bytes().chain(schema.pointer.bytes()).chain(schema.scope.to_le_bytes());
    let digest = digest
        .fold(0x811c_9dc5u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    let last = schema.pointer.rsplit('/').next().filter(|last| !last.is_empty()).unwrap_or(file);
    format!(
        "{}-{digest:08x}",
        last.replace(|character: char| !character.is_ascii_alphanumeric(), "_")
    )
}

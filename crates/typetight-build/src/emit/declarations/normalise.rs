//! The schema that typify gets for a type: with its real name, members, `$ref`s and descriptions,
//! and with none of the keywords that typify would panic on, drop or enforce loosely.

use std::collections::BTreeMap;

use heck::{ToPascalCase, ToSnakeCase};
use serde_json::{Map, Value, json};

use crate::emit::Emitter;
use crate::ir::{FieldAlias, Record, SLIPS, Shape, Tuple, Ty, TypeDef, TypeId};

/// What a name starts with if typify would not keep it.
const ESCAPED: &str = "escaped";

pub(super) struct Normaliser<'e> {
    emitter: &'e Emitter<'e>,
    batch: &'e [TypeId],
    /// The alias that the field at hand is spelled with.
    alias: Option<FieldAlias>,
    /// The Rust path of each type that is referred to and declared elsewhere, by its definition.
    outsiders: BTreeMap<String, String>,
}

/// The name of a type or a variant as typify gets it.
pub(super) fn typify_name(name: &str) -> String {
    let is_kept = name.to_pascal_case() == name && !name.starts_with(&ESCAPED.to_pascal_case());
    if is_kept { name.to_owned() } else { escaped(name).to_pascal_case() }
}

pub(super) fn typify_field_name(name: &str) -> String {
    let is_keyword = name.strip_suffix('_').is_some_and(|stem| !typify::accept_as_ident(stem));
    let is_kept = (name.to_snake_case() == name || is_keyword) && !name.starts_with(ESCAPED);
    if is_kept { name.to_owned() } else { escaped(name) }
}

/// One word of small letters, which no change of case can split or join.
fn escaped(text: &str) -> String {
    let letters =
        text.bytes().flat_map(|byte| [byte / 16, byte % 16]).map(|half| char::from(b'a' + half));
    ESCAPED.chars().chain(letters).collect()
}

impl<'e> Normaliser<'e> {
    /// The definitions of the types, and the other types that they refer to.
    pub fn definitions(
        emitter: &'e Emitter<'e>,
        batch: &'e [TypeId],
    ) -> (Vec<(String, Value)>, BTreeMap<String, String>) {
        let mut normaliser = Self { emitter, batch, alias: None, outsiders: BTreeMap::new() };
        let definitions = batch.iter().map(|&id| &emitter.program[id]);
        let definitions =
            definitions.map(|own| (typify_name(&own.name), normaliser.definition(own))).collect();
        (definitions, normaliser.outsiders)
    }

    fn definition(&mut self, definition: &TypeDef) -> Value {
        let emitter = self.emitter;

        let unit = |name: &str| json!({"type": "string", "enum": [typify_name(name)]});
        let schema = match &definition.shape {
            Shape::Record(record) => self.record(record),
            Shape::Tuple(tuple) => self.tuple(tuple),
            Shape::Listed(values)
                if values.iter().all(|listed| emitter.listed_docs(listed).is_empty()) =>
            {
                json!({"type": "string", "enum": Value::from_iter(values.iter().map(|listed| typify_name(&listed.name)))})
            }
            Shape::Listed(values) => {
                let variants = values
                    .iter()
                    .map(|listed| described(unit(&listed.name), emitter.listed_docs(listed)));
                json!({"oneOf": Value::from_iter(variants)})
            }
            // Externally tagged by its name, since typify would guess at both from any other form.
            Shape::Union(union) => {
                let variants = union.variants.iter().map(|variant| {
                    let name = typify_name(&variant.name);
                    let schema = match variant.is_unit() {
                        true => unit(&variant.name),
                        false => object(
                            Map::from_iter([(name.clone(), self.schema(&variant.ty))]),
                            vec![name],
                        ),
                    };
                    described(schema, emitter.variant_docs(variant))
                });
                json!({"oneOf": Value::from_iter(variants)})
            }
            Shape::Checked { inner, .. } | Shape::Wrapper(inner) => match self.schema(inner) {
                // typify declares no newtype directly around a type that it takes as given.
                given if given.get("x-rust-type").is_some() => items(vec![given]),
                schema => schema,
            },
        };
        described(schema, emitter.type_docs(definition))
    }

    fn record(&mut self, record: &Record) -> Value {
        let emitter = self.emitter;
        let mut properties = Map::new();
        let mut required = Vec::new();
        for field in &record.fields {
            let name = typify_field_name(&field.name);
            required.extend(field.required.then(|| name.clone()));
            self.alias.clone_from(&field.alias);
            properties.insert(name, described(self.schema(&field.ty), emitter.field_docs(field)));
            self.alias = None;
        }
        for map in &record.maps {
            let name = typify_field_name(&map.name);
            let schema = json!({"type": "object", "additionalProperties": self.schema(&map.value)});
            required.push(name.clone());
            properties.insert(name, described(schema, emitter.map_docs(map)));
        }
        if record.is_resource {
            let docs = "What was wrong with it as the cluster stored it. Writing puts back what had to be left out.";
            required.push(SLIPS.into());
            properties.insert(SLIPS.into(), described(given("rt::Slips", []), docs.into()));
        }
        object(properties, required)
    }

    fn tuple(&mut self, tuple: &Tuple) -> Value {
        let mut members = Vec::new();
        for (index, ty) in tuple.items.iter().enumerate() {
            let schema = self.schema(ty);
            members.push(if index < tuple.required {
                schema
            } else {
                given("std::option::Option", [schema])
            });
        }
        members
            .extend(tuple.rest.iter().map(|ty| json!({"type": "array", "items": self.schema(ty)})));
        if members.is_empty() { json!({"type": "null"}) } else { items(members) }
    }

    fn schema(&mut self, ty: &Ty) -> Value {
        let inner = ty.parameter().map(|inner| self.schema(inner));
        match ty {
            Ty::Null => json!({"type": "null"}),
            Ty::Bool => json!({"type": "boolean"}),
            Ty::U64 => json!({"type": "integer", "format": "uint64"}),
            Ty::I64 => json!({"type": "integer", "format": "int64"}),
            Ty::Narrow { bits, is_signed } => {
                json!({"type": "integer", "format": format!("{}int{bits}", if *is_signed { "" } else { "u" })})
            }
            Ty::F64 => json!({"type": "number"}),
            Ty::String => json!({"type": "string"}),
            Ty::Named(id) => self.reference(*id),
            Ty::Nullable(_) => json!({"oneOf": [inner, {"type": "null"}]}),
            Ty::Vec(_) => json!({"type": "array", "items": inner}),
            Ty::Array(_, length) => {
                json!({"type": "array", "items": inner, "minItems": length, "maxItems": length})
            }
            Ty::Map(None, _) => json!({"type": "object", "additionalProperties": inner}),
            Ty::Map(Some(key), _) => given(
                self.emitter.program.map_type.path(),
                [self.key_reference(*key)].into_iter().chain(inner),
            ),
            Ty::Any | Ty::Never | Ty::Integer | Ty::Number => {
                given(&self.emitter.exact_type(ty).to_string().replace(' ', ""), [])
            }
            Ty::Loose(_) => given("rt::Loose", inner),
            Ty::Boxed(_) => given("std::boxed::Box", inner),
        }
    }

    /// The keys of a map have their generated type, by its own name.
    fn key_reference(&mut self, id: TypeId) -> Value {
        self.reference_by(id, self.emitter.exact_type(&Ty::Named(id)).to_string())
    }

    fn reference(&mut self, id: TypeId) -> Value {
        self.reference_by(
            id,
            self.emitter.spell_as(&Ty::Named(id), true, self.alias.as_ref()).to_string(),
        )
    }

    fn reference_by(&mut self, id: TypeId, path: String) -> Value {
        let definition = &self.emitter.program[id];

        let name = match path == definition.name {
            true => typify_name(&path),
            false => escaped(&format!(" {path}")).to_pascal_case(),
        };
        if path != definition.name || !self.batch.contains(&id) {
            // A user's type may be any type, where typify takes only a path.
            let path = if syn::parse_str::<syn::TypePath>(&path).is_ok() {
                path
            } else {
                format!("rt::Same<{path}>")
            };
            self.outsiders.insert(name.clone(), path);
        }
        json!({"$ref": format!("#/definitions/{name}")})
    }
}

fn object(properties: Map<String, Value>, required: Vec<String>) -> Value {
    json!({
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    })
}

fn items(items: Vec<Value>) -> Value {
    json!({"type": "array", "minItems": items.len(), "maxItems": items.len(), "items": items})
}

/// A Rust type that no schema would lead typify to.
fn given(path: &str, parameters: impl IntoIterator<Item = Value>) -> Value {
    let source = path.split("::").next();
    json!({"x-rust-type": {"crate": source, "version": "*", "path": path, "parameters": Value::from_iter(parameters)}})
}

fn described(mut schema: Value, markdown: String) -> Value {
    if !markdown.is_empty() {
        schema["description"] = markdown.into();
    }
    schema
}

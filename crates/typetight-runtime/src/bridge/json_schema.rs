//! A type's schema for schemars.
//!
//! The source text cannot be nested in another schema as it is: its references would point into
//! the wrong document, and its draft may be older. So the assertions are written out from the
//! table, with the annotations of the source, in keywords that the generator's dialect has.

use std::collections::BTreeMap;

use schemars::SchemaGenerator;
use serde_json::{Map, Value, json};

use crate::schema::{Bound, Keyword, NodeId, Schema, SchemaRef, Source, Subschema, Types};

const ANNOTATIONS: [&str; 7] =
    ["title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly"];
/// Past this many copies, references stay, since inlining shared ones can double at each step.
const MAX_INLINED: usize = 10_000;

pub fn json_schema(schema: SchemaRef, generator: &mut SchemaGenerator) -> schemars::Schema {
    let dialect = match generator.settings().meta_schema.as_deref().unwrap_or_default() {
        uri if uri.contains("/oas/3.0") => Dialect::OpenApi30,
        uri if uri.contains("/draft-0") => Dialect::Draft7,
        _ => Dialect::Current,
    };
    let mut exporter = Exporter {
        generator,
        dialect,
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

/// What a dialect cannot say is left out, as a derived schema leaves out what its type checks.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Dialect {
    OpenApi30,
    Draft7,
    Current,
}

struct Exporter<'g> {
    generator: &'g mut SchemaGenerator,
    dialect: Dialect,
    /// Each file's content, and a digest of its text.
    sources: BTreeMap<*const Source, (Value, u32)>,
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
        let original = self.source(schema).0.pointer(&schema.pointer());
        let annotations = ANNOTATIONS
            .iter()
            .filter_map(|&name| Some((name.to_owned(), original?.get(name)?.clone())));
        let mut object: Map<String, Value> = annotations.collect();
        self.open.push(schema.subschema());
        for keyword in schema.keywords() {
            let Value::Object(mut part) = self.keyword(schema, keyword) else { continue };
            if part.keys().any(|name| object.contains_key(name)) {
                let all = object.entry("allOf").or_insert_with(|| json!([]));
                all.as_array_mut()
                    .into_iter()
                    .for_each(|all| all.push(std::mem::take(&mut part).into()));
            }
            object.extend(part);
        }
        self.open.pop();
        object.into()
    }

    /// The keyword, with those that go with it, as a schema. `null` if the dialect cannot say it.
    fn keyword(&mut self, schema: Schema<'static>, keyword: &'static Keyword) -> Value {
        use Keyword::*;
        let dialect = self.dialect;
        let is_openapi = dialect == Dialect::OpenApi30;
        let mut of = |id: &NodeId| self.schema(schema.child(*id));
        let operand: Value = match keyword {
            False => return json!({"not": {}}),
            Type(types) => match types.names()[..] {
                [name] => name.into(),
                ref names if is_openapi && types.without(Types::NULL).names().len() > 1 => {
                    return json!({"anyOf": Value::from_iter(names.iter().map(|name| json!({"type": name})))});
                }
                ref names => names.into(),
            },
            Const(value) => value.clone(),
            Enum(values) => values.to_vec().into(),
            Minimum(Bound { limit, exclusive: true }) if is_openapi => {
                return json!({"minimum": limit, "exclusiveMinimum": true});
            }
            Maximum(Bound { limit, exclusive: true }) if is_openapi => {
                return json!({"maximum": limit, "exclusiveMaximum": true});
            }
            Minimum(Bound { limit, .. }) | Maximum(Bound { limit, .. }) | MultipleOf(limit) => {
                (*limit).into()
            }
            MinLength(count) | MaxLength(count) | MinItems(count) | MaxItems(count)
            | MinProperties(count) | MaxProperties(count) => (*count).into(),
            Pattern(pattern) => schema.pattern(*pattern).source.as_str().into(),
            Format(format) => format.name.into(),
            UniqueItems => true.into(),
            Required(keys) => keys.as_slice().into(),
            DependentRequired { keys, .. } => {
                let entries = keys.iter().map(|(key, needs)| (key, json!(needs)));
                return dependencies(dialect, "dependentRequired", entries.collect());
            }
            DependentSchemas(dependents) => {
                let entries = dependents.iter().map(|(key, id)| (key, of(id)));
                return dependencies(dialect, "dependentSchemas", entries.collect());
            }
            UnevaluatedItems(_) if dialect < Dialect::Current => return Value::Null,
            PrefixItems(_) | PatternProperties(_) | PropertyNames(_) if is_openapi => {
                return Value::Null;
            }
            Items(_) if is_openapi && !schema.subschema().prefix_items().is_empty() => {
                return Value::Null;
            }
            AdditionalProperties(_)
                if is_openapi && !schema.subschema().pattern_properties().is_empty() =>
            {
                return Value::Null;
            }
            PrefixItems(list) | AllOf(list) | AnyOf(list) | OneOf(list) => {
                list.iter().map(of).collect()
            }
            Properties(properties) => properties.iter().map(|(key, id)| (key, of(id))).collect(),
            PatternProperties(patterns) => {
                patterns.iter().map(|(key, id)| (&schema.pattern(*key).source, of(id))).collect()
            }
            Items(id)
            | AdditionalProperties(id)
            | PropertyNames(id)
            | Not(id)
            | UnevaluatedItems(id)
            | UnevaluatedProperties(id) => of(id),
            Contains { schema, min, max, .. } => return contains(dialect, of(schema), *min, *max),
            If { condition, then, otherwise } => {
                let [then, otherwise] =
                    [then, otherwise].map(|branch| branch.as_ref().map(&mut of));
                return conditional(dialect, of(condition), then, otherwise);
            }
            Ref(target) => return self.reference(schema.child(*target)),
        };
        json!({keyword.name(): operand})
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
        // The index tells apart the copies in which `$dynamicRef` resolves differently.
        let digest = digest(self.source(schema).1, &format!("{pointer} {}", schema.id.0));
        let last = pointer
            .rsplit('/')
            .next()
            .filter(|last| !last.is_empty())
            .unwrap_or(&schema.source().file);
        format!(
            "{}-{digest:08x}",
            last.replace(|character: char| !character.is_ascii_alphanumeric(), "_")
        )
    }

    fn source(&mut self, schema: Schema<'static>) -> &(Value, u32) {
        let source = schema.source();
        let read = || {
            (
                serde_json::from_str(source.text).unwrap_or_default(),
                digest(0x811c_9dc5, source.text),
            )
        };
        self.sources.entry(source).or_insert_with(read)
    }
}

fn dependencies(dialect: Dialect, name: &str, entries: Vec<(&String, Value)>) -> Value {
    let implication = |(key, then): (&String, Value)| {
        let then = if then.is_array() { json!({"required": then}) } else { then };
        json!({"anyOf": [{"not": {"type": "object", "required": [key]}}, then]})
    };
    match dialect {
        Dialect::Current => json!({name: Value::from_iter(entries)}),
        Dialect::Draft7 => json!({"dependencies": Value::from_iter(entries)}),
        Dialect::OpenApi30 if entries.is_empty() => Value::Null,
        Dialect::OpenApi30 => {
            json!({"allOf": Value::from_iter(entries.into_iter().map(implication))})
        }
    }
}

fn contains(dialect: Dialect, schema: Value, min: u64, max: Option<u64>) -> Value {
    match dialect {
        Dialect::Current => present([
            ("contains", Some(schema)),
            ("minContains", (min != 1).then(|| min.into())),
            ("maxContains", max.map(Value::from)),
        ]),
        _ if min == 0 => Value::Null,
        Dialect::Draft7 => json!({"contains": schema}),
        Dialect::OpenApi30 => json!({"not": {"type": "array", "items": {"not": schema}}}),
    }
}

fn conditional(
    dialect: Dialect,
    condition: Value,
    then: Option<Value>,
    otherwise: Option<Value>,
) -> Value {
    if dialect > Dialect::OpenApi30 {
        return present([("if", Some(condition)), ("then", then), ("else", otherwise)]);
    }
    let [then, otherwise] = [then, otherwise].map(|branch| branch.unwrap_or_else(|| json!({})));
    json!({"anyOf": [{"allOf": [condition, then]}, {"allOf": [{"not": condition}, otherwise]}]})
}

fn present(keywords: [(&str, Option<Value>); 3]) -> Value {
    keywords.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// FNV-1a, going on from `start`.
fn digest(start: u32, text: &str) -> u32 {
    text.bytes().fold(start, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

//! Random schemas and documents. They draw on few keys and values, so that keywords interact.

use fastrand::Rng;
use serde_json::{Map, Value, json};

pub(crate) const KEYS: [&str; 5] = ["a", "b", "ab", "kind", "x-1"];
const TYPES: [&str; 7] = ["object", "array", "string", "integer", "number", "boolean", "null"];
const PATTERNS: [&str; 6] = ["^a", "b$", "^[a-z]+$", "^x-", "a|1", "^(?!a)"];

/// A valid 2020-12 schema, unless its references loop.
pub fn schema(random: &mut Rng) -> Value {
    let mut root = keywords(random, 3);
    root.insert("$defs".into(), json!({"a": subschema(random, 2), "b": subschema(random, 1)}));
    root.into()
}

/// Any small JSON value.
pub fn document(random: &mut Rng, depth: usize) -> Value {
    match random.usize(..if depth == 0 { 5 } else { 10 }) {
        0 => pick(random, &[json!(null), json!(true), json!(false)]),
        1 => random.i64(-2..7).into(),
        2 => pick(random, &[0.5, 1.0, 2.5, -1.5]).into(),
        3 | 4 => pick(random, &["", "a", "b", "ab", "x-1", "aé😀", "2024-02-29"]).into(),
        5 | 6 => (0..random.usize(..4)).map(|_| document(random, depth - 1)).collect(),
        _ => keys(random, 0).into_iter().map(|key| (key, document(random, depth - 1))).collect(),
    }
}

/// Any subschema, which may refer to the root and its definitions.
pub fn subschema(random: &mut Rng, depth: usize) -> Value {
    match random.usize(..16) {
        0 => random.bool().into(),
        1 | 2 => json!({"$ref": pick(random, &["#/$defs/a", "#/$defs/b", "#/$defs/b", "#"])}),
        _ => keywords(random, depth).into(),
    }
}

pub(crate) fn pick<T: Clone>(random: &mut Rng, options: &[T]) -> T {
    options[random.usize(..options.len())].clone()
}

fn keys(random: &mut Rng, least: usize) -> Vec<&'static str> {
    let mut keys = KEYS.to_vec();
    random.shuffle(&mut keys);
    keys.truncate(random.usize(least..4));
    keys
}

fn keywords(random: &mut Rng, depth: usize) -> Map<String, Value> {
    let kind =
        pick(random, &["object", "object", "object", "array", "string", "integer", "number"]);
    let mut schema = Map::new();
    match random.usize(..6) {
        0 | 1 => {}
        2 => {
            _ = schema.insert(
                "type".into(),
                TYPES
                    .iter()
                    .filter(|&&other| other == kind || random.usize(..4) == 0)
                    .copied()
                    .collect(),
            )
        }
        _ => _ = schema.insert("type".into(), kind.into()),
    }
    for _ in 0..random.usize(..4) {
        let added = match kind {
            _ if random.usize(..3) == 0 => general(random, depth),
            "object" if depth > 0 => for_objects(random, depth - 1),
            "array" if depth > 0 => for_arrays(random, depth - 1),
            "integer" | "number" => {
                let keyword = pick(
                    random,
                    &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"],
                );
                json!({keyword: pick(random, &[json!(1), json!(2), json!(0.5), json!(5)])})
            }
            _ => match random.usize(..4) {
                0 => json!({"pattern": pick(random, &PATTERNS)}),
                1 => json!({pick(random, &["format", "description"]): "date"}),
                _ => json!({pick(random, &["minLength", "maxLength"]): random.usize(..4)}),
            },
        };
        schema.extend(added.as_object().cloned().unwrap_or_default());
    }
    schema
}

fn several(random: &mut Rng, depth: usize) -> Value {
    (0..random.usize(1..4)).map(|_| subschema(random, depth)).collect()
}

fn general(random: &mut Rng, depth: usize) -> Value {
    match random.usize(..if depth == 0 { 3 } else { 11 }) {
        0 => json!({pick(random, &["const", "default"]): document(random, 1)}),
        1 | 2 => {
            json!({"enum": (0..random.usize(1..5)).map(|_| document(random, 0)).collect::<Value>()})
        }
        3 => json!({"not": subschema(random, depth - 1)}),
        4 => {
            json!({"if": subschema(random, depth - 1), "then": subschema(random, depth - 1), pick(random, &["else", "x-unused"]): subschema(random, depth - 1)})
        }
        5 => json!({"$ref": pick(random, &["#/$defs/a", "#/$defs/b"])}),
        6 => {
            let tagged = |tag: &str| json!({"type": "object", "properties": {"kind": {"const": tag}, "a": subschema(random, depth - 1)}, "required": ["kind"]});
            json!({"oneOf": (["a", "b"].map(tagged))})
        }
        _ => json!({pick(random, &["allOf", "anyOf", "oneOf"]): several(random, depth - 1)}),
    }
}

fn for_objects(random: &mut Rng, depth: usize) -> Value {
    let map = |random: &mut Rng, keys: Vec<&str>| {
        keys.into_iter().map(|key| (key, subschema(random, depth))).collect::<Value>()
    };
    let some_keys = keys(random, 1);
    let patterns = (0..random.usize(1..3)).map(|_| pick(random, &PATTERNS)).collect();
    match random.usize(..14) {
        0..=3 => json!({"properties": map(random, some_keys)}),
        4 | 5 => json!({"required": some_keys}),
        6 => json!({"patternProperties": map(random, patterns)}),
        7 | 8 => json!({pick(random, &["additionalProperties", "unevaluatedProperties"]): false}),
        9 => {
            json!({pick(random, &["additionalProperties", "unevaluatedProperties"]): subschema(random, depth)})
        }
        10 => json!({"propertyNames": subschema(random, 0)}),
        11 => json!({"dependentRequired": {pick(random, &KEYS): some_keys}}),
        12 => json!({"dependentSchemas": map(random, some_keys)}),
        _ => json!({pick(random, &["minProperties", "maxProperties"]): random.usize(..3)}),
    }
}

fn for_arrays(random: &mut Rng, depth: usize) -> Value {
    match random.usize(..8) {
        0..=2 => {
            json!({pick(random, &["items", "items", "unevaluatedItems"]): subschema(random, depth)})
        }
        3 => json!({"prefixItems": several(random, depth)}),
        4 => {
            json!({"contains": subschema(random, depth), pick(random, &["minContains", "maxContains"]): random.usize(..3)})
        }
        5 => json!({"uniqueItems": true}),
        _ => json!({pick(random, &["minItems", "maxItems"]): random.usize(..4)}),
    }
}

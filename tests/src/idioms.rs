//! Random schemas made of the spellings that get shapes of their own, and of near
//! misses of those.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::random::{KEYS, document, pick, subschema};

const TAGS: [&str; 3] = ["a", "b", "ab"];

/// A valid 2020-12 schema, unless its references loop.
pub fn schema(random: &mut Rng) -> Value {
    let definitions = json!({"a": idiom(random, 1), "b": record(random, 1)});
    let twice = idiom(random, 1);
    let root = match random.u8(..3) {
        0 => {
            json!({"type": "object", "properties": {"a": twice, "b": near_miss(random, twice.clone()), "ab": idiom(random, 2)}})
        }
        _ => idiom(random, 2),
    };
    with(root, json!({"$defs": definitions}))
}

fn with(mut schema: Value, more: Value) -> Value {
    if let (Some(keywords), Value::Object(more)) = (schema.as_object_mut(), more) {
        keywords.extend(more);
    }
    schema
}

/// Mostly the schema as it is, and sometimes with one more keyword.
fn near_miss(random: &mut Rng, schema: Value) -> Value {
    let more = [
        json!({"additionalProperties": false}),
        json!({"additionalProperties": {"type": "string"}}),
        json!({"unevaluatedProperties": false}),
        json!({"maxProperties": random.u8(1..3)}),
        json!({"minProperties": random.u8(1..3)}),
        json!({"required": [pick(random, &KEYS)]}),
        json!({"patternProperties": {"^k": {"maxLength": 1}}}),
        json!({"propertyNames": {"minLength": 2}}),
        json!({"not": {"const": document(random, 0)}}),
        json!({"type": ["object", "string", "null"]}),
        json!({"title": pick(random, &["A", "Other", "Result"])}),
    ];
    if random.u8(..4) == 0 { with(schema, pick(random, &more)) } else { schema }
}

fn part(random: &mut Rng, depth: usize) -> Value {
    match random.u8(..9) {
        0..=2 if depth > 0 => idiom(random, depth - 1),
        0..=3 => json!({"type": pick(random, &["string", "integer", "boolean", "number", "null"])}),
        4 => json!({"const": document(random, 0)}),
        5 => json!({"enum": TAGS[..random.usize(1..4)]}),
        6 | 7 => json!({"$ref": pick(random, &["#/$defs/a", "#/$defs/b"])}),
        _ => subschema(random, 1),
    }
}

fn record(random: &mut Rng, depth: usize) -> Value {
    let key = pick(random, &KEYS);
    let record = json!({"type": "object", "properties": {key: part(random, depth)}, "required": vec![key; random.usize(..2)]});
    near_miss(random, record)
}

fn tagged(random: &mut Rng, tag: &str, depth: usize) -> Value {
    let mut branch =
        json!({"type": "object", "properties": {"kind": {"const": tag}}, "required": ["kind"]});
    match random.u8(..5) {
        0 => {}
        1 => branch["additionalProperties"] = false.into(),
        2 => branch["properties"]["a"] = part(random, depth),
        _ => {
            branch["allOf"] =
                json!([{"$ref": pick(random, &["#/$defs/b", "#/$defs/b", "#/$defs/a"])}])
        }
    }
    near_miss(random, branch)
}

fn chain(random: &mut Rng, depth: usize) -> Value {
    let mut rule = |tag: &str| {
        let test = pick(
            random,
            &[
                json!({"const": tag}),
                json!({"const": tag}),
                json!({"enum": [tag, "ab"]}),
                json!({"not": {"const": tag}}),
            ],
        );
        let then =
            if random.u8(..4) == 0 { json!({"$ref": "#/$defs/b"}) } else { record(random, depth) };
        json!({"if": near_miss(random, json!({"properties": {"kind": test}})), "then": then})
    };
    let first = rule("a");
    let second = rule("b");
    let rules = if random.bool() {
        json!({"allOf": [first, second]})
    } else {
        with(first, json!({"else": second}))
    };
    let tag = pick(
        random,
        &[json!({"enum": TAGS}), json!({"enum": TAGS}), json!({"type": "string"}), json!({})],
    );
    with(json!({"type": "object", "properties": {"kind": tag}, "required": ["kind"]}), rules)
}

/// Two properties that determine each other, with rules on either.
fn table(random: &mut Rng, depth: usize) -> Value {
    let seconds = [json!(1), json!(pick(random, &[1, 2])), json!("x")];
    let row = |(tag, second): (&&str, &Value)| json!({"properties": {"kind": {"const": tag}, "b": {"const": second}}});
    let rows = Vec::from_iter(TAGS.iter().zip(&seconds).map(row));
    let mut rules = vec![json!({pick(random, &["oneOf", "anyOf"]): rows})];
    for _ in 0..random.usize(1..4) {
        let tests = [
            json!({"properties": {"b": {"const": 1}}}),
            json!({"properties": {"kind": {"const": pick(random, &TAGS)}}, "required": ["kind"]}),
            json!({"not": {"properties": {"b": {"enum": [2, "x"]}}}}),
            json!({"required": ["a"]}),
        ];
        let sides = [
            json!({"required": ["a"]}),
            json!({"properties": {"a": false}}),
            json!({"properties": {"a": {"const": null}}}),
            json!({"properties": {"kind": {"const": "a"}}}),
            record(random, depth),
        ];
        let side = pick(random, &["then", "then", "else"]);
        rules.push(json!({"if": pick(random, &tests), side: pick(random, &sides)}));
    }
    let properties =
        json!({"kind": {"enum": TAGS}, "b": {"enum": [1, 2, "x"]}, "a": part(random, depth)});
    let required = &["kind", "b"][..random.usize(1..3)];
    json!({"type": "object", "properties": properties, "required": required, "allOf": rules})
}

/// Limits within limits, which the setting `plain` leaves to their holder.
fn limited(random: &mut Rng, depth: usize) -> Value {
    let leaves = [
        json!({"type": ["string", "null"], "maxLength": 1}),
        json!({"type": "number", "minimum": 1}),
        json!({"anyOf": [{"type": "string", "pattern": "^a"}, {"type": "string", "minLength": 2}]}),
        part(random, depth),
    ];
    let list = json!({"type": "array", "items": pick(random, &leaves), "maxItems": 2, "uniqueItems": true});
    let map = json!({"type": "object", "propertyNames": {"maxLength": 1}, "additionalProperties": pick(random, &leaves)});
    let properties = json!({"a": pick(random, &leaves), "b": list, "ab": map});
    json!({"type": "object", "properties": properties, "additionalProperties": pick(random, &leaves)})
}

fn fork(random: &mut Rng, depth: usize) -> Value {
    let key = pick(random, &KEYS);
    let conditions = [
        json!({"type": pick(random, &["object", "string", "null", "integer"])}),
        json!({"type": "object", "required": [key]}),
        json!({"required": [key]}),
        json!({"properties": {"kind": {"const": "a"}}}),
        json!({"properties": {"kind": {"enum": ["a", 1]}}, "required": ["kind"]}),
    ];
    let mut side = || match random.u8(..4) {
        0 => part(random, depth),
        1 => json!({"$ref": "#/$defs/b"}),
        _ => record(random, depth),
    };
    let sides = json!({"then": side(), "else": side()});
    with(sides, json!({"if": pick(random, &conditions)}))
}

/// Conditions that reach into the struct, or the union of structs, that a property holds.
fn reaching(random: &mut Rng, depth: usize) -> Value {
    let mut about = |key: &str| {
        let inner = match random.u8(..4) {
            0 => json!({"required": [pick(random, &KEYS)]}),
            1 => with(record(random, 0), json!({"additionalProperties": false})),
            _ => record(random, depth),
        };
        json!({"properties": {key: inner}})
    };
    let rule = json!({"if": about("a"), "then": about("b"), "else": about("a")});
    let union =
        json!({pick(random, &["oneOf", "anyOf"]): [record(random, depth), record(random, 0)]});
    let properties = json!({"a": record(random, depth), "b": union});
    json!({"type": "object", "properties": properties, "allOf": [rule]})
}

fn idiom(random: &mut Rng, depth: usize) -> Value {
    let union = pick(random, &["oneOf", "anyOf"]);
    let tags: Vec<&str> =
        if random.u8(..6) == 0 { vec!["a", "a", "b"] } else { TAGS[..random.usize(2..4)].to_vec() };
    let schema = match random.u8(..20) {
        18 | 19 => reaching(random, depth),
        0 | 1 => {
            json!({union: Value::from_iter(tags.iter().map(|tag| tagged(random, tag, depth)))})
        }
        2 | 3 => chain(random, depth),
        4 => {
            let keyed = |&key: &&str| {
                let branch = json!({"type": "object", "properties": {key: part(random, depth)}, "required": [key], "additionalProperties": false});
                near_miss(random, branch)
            };
            json!({union: Value::from_iter(tags.iter().map(keyed))})
        }
        5 => {
            let one = pick(
                random,
                &[
                    json!({"minProperties": 1, "maxProperties": 1}),
                    json!({union: [{"required": ["a"]}, {"required": ["b"]}]}),
                ],
            );
            with(
                json!({"type": "object", "properties": {"a": part(random, depth), "b": part(random, depth)}, "additionalProperties": false}),
                one,
            )
        }
        6 => {
            json!({"type": "array", "items": part(random, depth), "minItems": 2, "maxItems": 2, "uniqueItems": random.bool()})
        }
        7 => {
            let keys = [
                json!({"propertyNames": part(random, 0), "additionalProperties": part(random, depth)}),
                json!({"patternProperties": {"^a": part(random, depth)}, "additionalProperties": false}),
            ];
            with(json!({"type": "object"}), pick(random, &keys))
        }
        8 => {
            json!({union: [{"enum": tags}, pick(random, &[json!({"type": "string"}), json!({"type": "string", "not": {"enum": ["a", "b"]}}), json!({})])]})
        }
        9 if random.bool() => {
            json!({"type": "integer", "minimum": pick(random, &[0, 1, -128]), "maximum": pick(random, &[5, 127, 255])})
        }
        11..14 => fork(random, depth),
        14..17 => table(random, depth),
        17 => limited(random, depth),
        _ => json!({union: Value::from_iter((0..random.usize(2..5)).map(|_| part(random, depth)))}),
    };
    near_miss(random, schema)
}

//! Synthetic schemas of the kinds that are hardest to read quickly, with seeded documents.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::workloads::Workload;

const COUNT: usize = 200;

pub fn all() -> Vec<Workload> {
    let workload = |name: &str, schema: Value, draw: fn(&mut Rng) -> Value| {
        let mut rng = Rng::with_seed(1);
        let documents = (0..COUNT).map(|_| (String::new(), draw(&mut rng))).collect();
        Workload { name: format!("synthetic: {name}"), schema, documents }
    };
    vec![
        workload("expressions", expressions(), |rng| condition(rng, 3)),
        workload("versions", versions(), versioned),
        workload("conditions", conditions(), conditional),
        workload("wide", wide(), sparse),
        workload("settings", settings(), configured),
    ]
}

fn to(name: &str) -> Value {
    json!({"$ref": format!("#/$defs/{name}")})
}

fn one_of(names: &[&str]) -> Value {
    json!({"oneOf": names.iter().map(|name| to(name)).collect::<Value>()})
}

fn word(rng: &mut Rng) -> Value {
    (0..rng.usize(4..16)).map(|_| rng.lowercase()).collect::<String>().into()
}

/// Nested `oneOf`s of open objects, told apart by an operator. Any other name calls a function.
fn expressions() -> Value {
    let call = |op: Value, args: Value| json!({"type": "object", "required": ["op", "args"], "properties": {"op": op, "args": args}});
    let operator = |ops: &[&str], args: Value| call(json!({"type": "string", "enum": ops}), args);
    let list = |least: u8, most: u8, items: Value| json!({"type": "array", "minItems": least, "maxItems": most, "items": items});
    let only = |key: &str, value: Value| json!({"type": "object", "required": [key], "properties": {key: value}});
    let reserved =
        ["and", "or", "not", "=", "<", ">", "like", "between", "in", "within", "+", "*", "lower"];
    json!({
        "$ref": "#/$defs/condition",
        "$defs": {
            "condition": one_of(&["junction", "negation", "test", "spatial", "function", "flag"]),
            "junction": operator(&["and", "or"], json!({"type": "array", "minItems": 2, "items": to("condition")})),
            "negation": operator(&["not"], list(1, 1, to("condition"))),
            "test": one_of(&["comparison", "like", "between", "among"]),
            "comparison": operator(&["=", "<", ">"], list(2, 2, to("scalar"))),
            "like": operator(&["like"], list(2, 2, one_of(&["text", "column", "function"]))),
            "between": operator(&["between"], list(3, 3, one_of(&["numeric", "column", "function"]))),
            "among": operator(&["in"], json!({"type": "array", "minItems": 2, "maxItems": 2, "prefixItems": [to("scalar"), {"type": "array", "items": to("scalar")}]})),
            "spatial": operator(&["within"], list(2, 2, one_of(&["column", "area", "function"]))),
            "scalar": one_of(&["text", "numeric", "flag", "date", "function", "column"]),
            "text": {"oneOf": [operator(&["lower"], list(1, 1, one_of(&["text", "column"]))), {"type": "string"}]},
            "numeric": {"oneOf": [operator(&["+", "*"], list(2, 2, one_of(&["numeric", "column", "function"]))), {"type": "number"}]},
            "function": call(json!({"type": "string", "not": {"enum": reserved}}), json!({"type": "array", "items": to("scalar")})),
            "flag": {"type": "boolean"},
            "column": only("column", json!({"type": "string"})),
            "date": only("date", json!({"type": "string", "pattern": "^\\d{4}-\\d{2}-\\d{2}$"})),
            "area": only("corners", list(4, 6, json!({"type": "number"}))),
        },
    })
}

fn condition(rng: &mut Rng, depth: usize) -> Value {
    let column = json!({"column": word(rng)});
    let (op, args) = match rng.u8(if depth == 0 { 3..10 } else { 0..10 }) {
        0 | 1 => ("and", (0..rng.u8(2..4)).map(|_| condition(rng, depth - 1)).collect()),
        2 => ("not", json!([condition(rng, depth - 1)])),
        3 => ("=", json!([column, word(rng)])),
        4 => ("<", json!([column, {"op": "+", "args": [{"column": word(rng)}, rng.u8(..)]}])),
        5 => ("like", json!([{"op": "lower", "args": [column]}, word(rng)])),
        6 => ("between", json!([column, rng.u8(..), 1000.5])),
        7 => ("in", json!([column, [word(rng), word(rng), {"date": "2026-01-05"}]])),
        8 => ("within", json!([column, {"corners": [-12.5, 40.25, 3.75, 51.5]}])),
        _ => (">", json!([{"op": "length", "args": [column]}, rng.u8(..)])),
    };
    json!({"op": op, "args": args})
}

/// Properties of three types in turn.
fn options(prefix: &str, count: usize) -> Map<String, Value> {
    let types = [
        json!({"type": "string"}),
        json!({"type": "boolean"}),
        json!({"type": "array", "items": {"type": "string"}}),
    ];
    (0..count).map(|index| (format!("{prefix}{index}"), types[index % 3].clone())).collect()
}

/// An object with some of those.
fn chosen(rng: &mut Rng, prefix: &str, count: usize, some: usize) -> Value {
    let mut option = |_| {
        let index = rng.usize(..count);
        let values = [word(rng), rng.bool().into(), json!([word(rng), word(rng)])];
        (format!("{prefix}{index}"), values[index % 3].clone())
    };
    (0..some).map(&mut option).collect()
}

fn closed(properties: Map<String, Value>) -> Value {
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

/// A `oneOf` over eight versions, each of which adds options to the last.
fn versions() -> Value {
    let version = |number: usize| {
        let profiles =
            json!({"type": "array", "items": closed(options("setting", 9 + 2 * number))});
        json!({"properties": {"version": {"const": number}, "profiles": profiles, "vendor": {"type": "object"}}, "additionalProperties": false})
    };
    json!({"type": "object", "required": ["version"], "oneOf": (1..=8).map(version).collect::<Value>()})
}

fn versioned(rng: &mut Rng) -> Value {
    let profiles: Value = (0..rng.u8(1..8)).map(|_| chosen(rng, "setting", 11, 5)).collect();
    json!({"version": rng.u8(1..=8), "profiles": profiles})
}

const VERSIONS: [&str; 4] = ["3.0", "2.1", "2.0", "1.0"];
const KINDS: [&str; 4] = ["app", "library", "theme", "plugin"];

/// Chains of `if` on a version, and within each on a kind, which may be left out.
fn conditions() -> Value {
    let chain = |key: &str, values: [&str; 4], case: &dyn Fn(usize) -> Value| {
        values.iter().enumerate().rev().fold(json!({}), |rest, (index, value)| {
            json!({"if": {"properties": {key: {"enum": [value]}}}, "then": case(index), "else": rest})
        })
    };
    let leaf = |version: usize, kind: usize| {
        let parts = json!({
            "spec": {"enum": VERSIONS},
            "kind": {"enum": KINDS},
            "about": {"type": "object", "required": ["name"], "properties": {"name": {"type": "string", "minLength": 3}}},
            "build": closed(options("step", 12 - version + kind)),
            "serve": closed(options("route", 12 - version)),
        });
        json!({"required": ["about"], "properties": parts, "additionalProperties": false})
    };
    let mut schema =
        chain("spec", VERSIONS, &|version| chain("kind", KINDS, &|kind| leaf(version, kind)));
    schema["type"] = "object".into();
    schema["required"] = json!(["spec"]);
    schema["properties"] = json!({"spec": {"enum": VERSIONS}, "kind": {"enum": KINDS}});
    schema
}

fn conditional(rng: &mut Rng) -> Value {
    json!({
        "spec": rng.choice(VERSIONS),
        "kind": rng.choice(KINDS),
        "about": {"name": word(rng)},
        "build": chosen(rng, "step", 9, 4),
        "serve": chosen(rng, "route", 9, 3),
    })
}

/// Hundreds of optional properties, below an `allOf` and an `anyOf`.
fn wide() -> Value {
    let part = |key: &str, value: Value| json!({"properties": {key: value}});
    let group = |prefix: &str, count: usize| json!({"type": "object", "properties": options(prefix, count)});
    let paths = |key: &str| {
        part(key, json!({"type": "array", "uniqueItems": true, "items": {"type": "string"}}))
    };
    json!({
        "type": "object",
        "allOf": [
            part("compiler", group("option", 120)),
            part("watcher", group("watch", 20)),
            {"properties": options("general", 60)},
            {"anyOf": [paths("files"), paths("include"), paths("exclude")]},
        ],
    })
}

fn sparse(rng: &mut Rng) -> Value {
    let mut document = chosen(rng, "general", 60, 1);
    document["compiler"] = chosen(rng, "option", 120, 4);
    document[["files", "include", "exclude"][rng.usize(..3)]] = json!([word(rng)]);
    document
}

/// The settings of a tool, which an environment may override.
fn settings() -> Value {
    let mut general = options("option", 45);
    let plugin =
        json!({"type": ["string", "array"], "items": [{"type": "string"}, {"type": "object"}]});
    general.insert("plugins".into(), json!({"type": "array", "items": plugin}));
    general.insert("lint".into(), json!({"type": "object", "properties": options("rule", 25)}));
    let general_ref = json!({"$ref": "#/definitions/general"});
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "allOf": [general_ref, {"properties": {"env": {"type": "object", "additionalProperties": general_ref}}}],
        "definitions": {"general": {"type": "object", "properties": general}},
    })
}

fn configured(rng: &mut Rng) -> Value {
    let count = rng.usize(2..12);
    let mut document = chosen(rng, "option", 45, count);
    document["plugins"] = json!([word(rng), [word(rng), {"loose": true}]]);
    match rng.u8(..4) {
        0 => document["env"] = json!({"test": chosen(rng, "option", 45, 2)}),
        1 => document["lint"] = chosen(rng, "rule", 25, 6),
        2 => document["$schema"] = word(rng),
        _ => {}
    }
    document
}

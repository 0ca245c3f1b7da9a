//! The operations of an API description: their types, their directions, their patches and `diff`.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has};

const POST: &str = "/paths/~1pots~1{id}/post";

fn api() -> Value {
    let body =
        json!({"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Pot"}}}});
    let mut response = body.clone();
    response["headers"] = json!({"X-Rate": {"required": true, "schema": {"type": "integer"}}});
    let parameters = json!([
        {"name": "id", "in": "path", "required": true, "schema": {"type": "integer"}},
        {"name": "glaze", "in": "query", "schema": {"enum": ["ash", "tin"]}},
    ]);
    let pot = json!({"type": "object", "required": ["clay", "id", "pin"], "properties": {
        "clay": {"type": "string", "maxLength": 9},
        "id": {"type": "integer", "readOnly": true},
        "pin": {"type": "string", "writeOnly": true},
    }});
    let post = json!({"operationId": "fire", "parameters": parameters, "requestBody": body, "responses": {"200": response}});
    json!({"openapi": "3.1.0", "paths": {"/pots/{id}": {"post": post}}, "components": {"schemas": {"Pot": pot}}})
}

/// `null` removes what is at the pointer.
fn edited(pointer: &str, value: Value) -> Value {
    let pointer = pointer.replace("POST", POST).replace("POT", "/components/schemas/Pot");
    let (holder, key) = pointer.rsplit_once('/').unwrap();
    let key = key.replace("~1", "/");
    let mut api = api();
    match (api.pointer_mut(holder).unwrap(), value) {
        (Value::Array(items), value) => items.push(value),
        (Value::Object(members), Value::Null) => _ = members.remove(&key).unwrap(),
        (holder, value) => holder[key] = value,
    }
    api
}

fn diff(new: &Value, status: i32) -> Value {
    let folder =
        Folder::with(&[("old/kiln.json", &api().to_string()), ("new/kiln.json", &new.to_string())]);
    serde_json::from_str(&folder.run("diff old new --format json", status)).unwrap()
}

#[test]
fn a_break_comes_with_the_message_that_proves_it() {
    let required = json!({"name": "heat", "in": "header", "required": true, "schema": {}});
    for (pointer, value, refused) in [
        ("POST", Value::Null, "/request/url"),
        ("POST/parameters/-", required, "/request/header/heat"),
        ("POST/parameters/1/required", json!(true), "/request/query/glaze"),
        ("POST/parameters/1/schema/enum", json!(["ash"]), "/request/query/glaze"),
        ("POST/parameters/0/schema/minimum", json!(1), "/request/path/id"),
        ("POST/parameters/0/style", json!("matrix"), "/request/path/id"),
        ("POST/security", json!([{"key": []}]), "/request/credentials"),
        ("POST/servers", json!([{"url": "/v2"}]), "/request/url"),
        ("POST/requestBody/required", json!(true), "/request/body"),
        ("POST/requestBody/content", json!({"text/plain": {}}), "/request/body/application~1json"),
        ("POT/properties/clay/maxLength", json!(8), "/request/body/application~1json/clay"),
        ("POT/properties/pin/minLength", json!(4), "/request/body/application~1json/pin"),
        ("POT/properties/clay/maxLength", json!(10), "/response/body/application~1json/clay"),
        ("POT/required", json!(["clay", "pin"]), "/response/body/application~1json"),
        ("POST/responses", json!({"204": {}}), "/response/status"),
        ("POST/responses/200/content", json!({"text/plain": {}}), "/response/body"),
        ("POST/responses/200/headers", Value::Null, "/response/header/x-rate"),
    ] {
        let report = diff(&edited(pointer, value), 1);
        let schema = &report["schemas"][0];
        assert_eq!(
            (&schema["name"], &schema["backward"]["pointer"]),
            (&json!("kiln POST /pots/{id}"), &json!(refused)),
            "{report:#}"
        );
        assert!(schema["backward"]["example"].is_object());
        let is_blamed = |edit: &Value| {
            edit["verdict"] == "breaking" && edit["id"].as_str().unwrap().starts_with("kiln.json#/")
        };
        assert!(report["edits"].as_array().unwrap().iter().any(is_blamed), "{report:#}");
    }
}

#[test]
fn a_harmless_edit_raises_no_alarm() {
    for (pointer, value) in [
        ("POT/properties/note", json!({"type": "string"})),
        ("POT/properties/id/minimum", json!(1)),
        ("POT/required", json!(["clay", "id"])),
        (
            "POST/parameters/-",
            json!({"name": "heat", "in": "query", "schema": {"type": "integer"}}),
        ),
        ("POST/parameters/1/schema", json!({"type": "string"})),
        ("POST/parameters/0/schema", json!({"type": "string"})),
        ("POST/responses/429", json!({})),
        ("POST/parameters/1/explode", json!(false)),
        ("POST/security", json!([{"key": []}, {}])),
        ("/servers", json!([{"url": "https://kiln.example.com/"}])),
        ("POST/responses/200/content/text~1plain", json!({})),
        ("/paths/~1kilns", json!({"get": {}})),
    ] {
        let report = diff(&edited(pointer, value), 0);
        assert!(!report.to_string().contains("unknown"), "{report:#}");
    }
    let renamed =
        api().to_string().replace("{id}", "{pot}").replace(r#""name":"id""#, r#""name":"pot""#);
    diff(&serde_json::from_str(&renamed.replace("Pot", "Vessel")).unwrap(), 0);
}

/// The verdicts on the edits from one operation to another, both in YAML.
fn verdicts(version: &str, old: &str, new: &str) -> Vec<String> {
    let api = |operation| format!("{{{version}, paths: {{/pots: {{post: {operation}}}}}}}");
    let folder = Folder::with(&[("old.yaml", &api(old)), ("new.yaml", &api(new))]);
    let report =
        typetight::diff::Comparison::files(folder.path("old.yaml"), folder.path("new.yaml"))
            .run()
            .unwrap();
    report.edits.iter().map(|edit| edit.verdict.to_string()).collect()
}

#[test]
fn what_is_sent_is_compared_as_it_travels() {
    let body = |schema: &str| {
        format!("{{requestBody: {{content: {{application/json: {{schema: {schema}}}}}}}}}")
    };
    let takes = |content: &str| format!("{{requestBody: {{content: {content}}}}}");
    let gives = |status: &str, schema: &str| {
        format!(
            "{{responses: {{{status}: {{content: {{application/json: {{schema: {schema}}}}}}}}}}}"
        )
    };
    let query = |more: &str| {
        format!(
            "{{parameters: [{{name: a, in: query, schema: {{type: array, items: {{type: string}}}}, {more}}}]}}"
        )
    };
    let form = |more: &str| {
        takes(&format!(
            "{{application/x-www-form-urlencoded: {{schema: {{properties: {{a: {{type: array}}}}}}, {more}}}}}"
        ))
    };
    let pets = |more: &str| {
        body(&format!(
            "{{anyOf: [{{required: [k], properties: {{k: {{const: cat}}, {more}}}}}, {{required: [k], properties: {{k: {{const: dog}}, age: {{type: string}}}}}}]}}"
        ))
    };
    let enveloped = |name: &str| {
        gives(
            "200",
            &format!(
                "{{allOf: [{{properties: {{data: {{properties: {{id: {{}}}}}}}}}}, {{properties: {{data: {{properties: {{name: {{type: {name}}}}}}}}}}}]}}"
            ),
        )
    };
    for (old, new, verdict) in [
        (
            body("{additionalProperties: true}"),
            body("{additionalProperties: true, maxProperties: 5}"),
            "breaking",
        ),
        (
            body("{unevaluatedProperties: {type: string}}"),
            body("{unevaluatedProperties: {type: string, maxLength: 3}}"),
            "breaking",
        ),
        (
            body("{additionalProperties: true, properties: {a: {}}}"),
            body("{additionalProperties: true, properties: {a: {}, b: {type: string}}}"),
            "compatible",
        ),
        (pets(""), pets("age: {type: integer}"), "compatible"),
        (enveloped("string"), enveloped("integer"), "breaking"),
        (takes("{image/*: {}}"), takes("{image/png: {}}"), "breaking"),
        (takes("{image/png: {}}"), takes("{image/*: {}}"), "compatible"),
        (gives("201", "{required: [a]}"), gives("2XX", "{}"), "breaking"),
        (query(""), query("explode: false"), "breaking"),
        (query(""), query("style: form"), "compatible"),
        (query("allowReserved: true"), query(""), "undecided"),
        (query(""), query("description: Some"), "annotation"),
        (query(""), query("future: 1"), "undecided"),
        (form(""), form("encoding: {a: {style: pipeDelimited}}"), "breaking"),
    ] {
        let found = verdicts("openapi: 3.1.0", &old, &new);
        let is_right = if verdict == "breaking" {
            found.contains(&verdict.into())
        } else {
            !found.is_empty() && found.iter().all(|found| found == verdict)
        };
        assert!(is_right, "{old} to {new}: {found:?}");
    }
    let swagger = |more: &str| {
        format!(
            "{{parameters: [{{name: a, in: formData, type: array, items: {{type: string}}, {more}}}], consumes: [multipart/form-data]}}"
        )
    };
    assert_eq!(
        verdicts("swagger: '2.0'", &swagger(""), &swagger("collectionFormat: csv")),
        ["compatible"]
    );
    assert_eq!(
        verdicts("swagger: '2.0'", &swagger(""), &swagger("collectionFormat: multi")),
        ["breaking"]
    );
    let urlencoded =
        swagger("").replace("multipart/form-data", "application/x-www-form-urlencoded");
    assert_eq!(verdicts("swagger: '2.0'", &swagger(""), &urlencoded), ["breaking"]);
}

#[test]
fn a_direction_comes_from_the_place_or_from_the_flag() {
    let folder =
        Folder::with(&[("api.json", &api().to_string()), ("a.json", r#"{"clay": "red"}"#)]);
    let media = "content/application~1json/schema";
    folder.run("validate api.json#Pot a.json", 0);
    assert_has(
        &folder.run(&format!("validate api.json#{POST}/requestBody/{media} a.json"), 1),
        &["\"pin\""],
    );
    assert_has(
        &folder.run(&format!("validate api.json#{POST}/responses/200/{media} a.json"), 1),
        &["\"id\""],
    );
    assert_has(&folder.run("validate api.json#Pot a.json --direction request", 1), &["\"pin\""]);
    let code = folder.run("generate api.json", 0);
    assert_has(
        &code,
        &["pub type FireRequest = PotRequest;", "pub struct FireQuery", "pub struct FirePath"],
    );
}

#[test]
fn every_body_has_a_type_and_version_3_2_is_read() {
    let wanted = |key: &str| json!({"type": "object", "properties": {key: {"type": "string"}}});
    let answers =
        |media: Value| json!({"responses": {"200": {"content": {"application/jsonl": media}}}});
    let item = json!({
        "$ref": "shared.json#/item",
        "get": answers(json!({"itemSchema": wanted("streamed")})),
        "put": answers(json!({"$ref": "#/components/mediaTypes/Shared"})),
        "additionalOperations": {"COPY": answers(json!({"schema": {"$ref": "shared.json#/body"}}))},
    });
    let tagged =
        json!({"type": "object", "required": ["kind"], "properties": {"kind": {"const": "Cat"}}});
    let branches = json!([{"$ref": "urn:zoo#/components/schemas/Cat"}, {"$ref": "#/components/schemas/Stray"}]);
    let pet = json!({"oneOf": branches, "discriminator": {"propertyName": "kind", "defaultMapping": "Stray"}});
    let components = json!({"mediaTypes": {"Shared": {"schema": wanted("shared")}}, "schemas": {"Cat": tagged, "Stray": {"type": "object"}, "Pet": pet}});
    let api = json!({"openapi": "3.2.0", "$self": "urn:zoo", "paths": {"/a": item}, "components": components});
    let shared = json!({"body": wanted("filed"), "item": {"post": answers(json!({"schema": wanted("inherited")}))}});
    let folder =
        Folder::with(&[("api.json", &api.to_string()), ("shared.json", &shared.to_string())]);
    assert_has(
        &folder.run("generate api.json", 0),
        &["pub streamed:", "pub shared:", "pub filed:", "pub inherited:"],
    );
    folder.write("pets.jsonl", "{}\n{\"kind\": \"Owl\"}\n{\"kind\": \"Cat\"}\n");
    folder.run("validate api.json#Pet pets.jsonl", 0);
}

#[test]
fn a_patch_mends_a_schema_and_is_an_error_once_it_does_not_apply() {
    let schema =
        "type: object\nrequired: [z]\nproperties:\n  z: {type: string}\n  a: {type: string}\n";
    let patch = "- {op: test, path: /required/0, value: z}\n- {op: remove, path: /required}\n";
    let folder =
        Folder::with(&[("schemas/a.yaml", schema), ("schemas/fix.yaml", patch), ("a.json", "{}")]);
    let code = folder.run("generate schemas/a.yaml --patch schemas/fix.yaml", 0);
    assert!(code.find("pub z: Option<String>").unwrap() < code.find("pub a:").unwrap());
    folder.write("schemas/typetight.toml", "[schemas.'a.yaml']\npatch = 'fix.yaml'");
    folder.run("validate schemas/a.yaml a.json --config schemas/typetight.toml", 0);
    let generated =
        typetight::Project::new(folder.path("schemas/typetight.toml")).generate().unwrap();
    assert!(
        generated.roots().len() == 1
            && generated.inputs().iter().any(|own| own.ends_with("fix.yaml"))
    );
    folder.write("schemas/a.yaml", schema.replace("[z]", "[a]"));
    assert_has(&folder.run("codegen", 2), &["does not apply", "fix.yaml:1:"]);
}

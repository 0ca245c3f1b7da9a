//! Which documents a `discriminator` lets through.

use serde_json::{Value, json};

use crate::folder::Folder;

fn component(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

fn record(properties: Value) -> Value {
    let required = Vec::from_iter(properties.as_object().unwrap().keys());
    json!({"type": "object", "required": required, "properties": properties})
}

/// Checks documents against the component `Pet`.
#[track_caller]
fn check(schemas: Value, valid: &[Value], invalid: &[Value]) {
    let cat = record(json!({"kind": {"type": "string"}, "lives": {"type": "integer"}}));
    let api = json!({"openapi": "3.1.0", "components": {"schemas": schemas}});
    let folder = Folder::with(&[
        ("api.json", &api.to_string()),
        ("cat.json", &cat.to_string()),
        ("dog.json", &record(json!({"kind": {"type": "string"}})).to_string()),
    ]);
    for (documents, status) in [(valid, 0), (invalid, 1)] {
        for document in documents {
            folder.write("pet.json", document.to_string());
            folder.run("validate api.json#Pet pet.json", status);
        }
    }
}

#[test]
fn a_tag_that_is_no_string_is_mapped_by_its_spelling() {
    let mapping = json!({"1": "A", "2": "B"});
    let pet = json!({"oneOf": [component("A"), component("B")], "discriminator": {"propertyName": "v", "mapping": mapping}});
    let (a, b) = (record(json!({"v": {"const": 1}})), record(json!({"v": {"type": "integer"}})));
    let [one, two, three, text] =
        [json!(1), json!(2), json!(3), json!("2")].map(|v| json!({"v": v}));
    check(json!({"Pet": pet, "A": a, "B": b}), &[one, two], &[three, text]);
}

#[test]
fn a_component_and_the_file_that_it_refers_to_are_one_schema() {
    let files = ["./cat.json", "./dog.json"];
    let components = ["#/components/schemas/Cat", "#/components/schemas/Dog"];
    for (branches, targets) in [(files, components), (components, files)] {
        let discriminator = json!({"propertyName": "kind", "mapping": {"feline": targets[0]}});
        let pet = json!({"oneOf": branches.map(|own| json!({"$ref": own})), "discriminator": discriminator});
        check(
            json!({"Pet": pet, "Cat": {"$ref": files[0]}, "Dog": {"$ref": files[1]}}),
            &[json!({"kind": "feline", "lives": 9}), json!({"kind": "Dog"})],
            &[json!({"kind": "feline"}), json!({"kind": "dog"})],
        );
    }
}

#[test]
fn a_parent_goes_by_its_own_name_unless_its_tags_exclude_that() {
    let [plain, cat] = ["Pet", "Cat"].map(|kind| json!({"kind": kind}));
    let schemas = |kind: Value| {
        let mut pet = record(json!({"kind": kind}));
        pet["discriminator"] = json!({"propertyName": "kind"});
        json!({"Pet": pet, "Cat": {"allOf": [component("Pet"), {"type": "object"}]}})
    };
    check(
        schemas(json!({"type": "string"})),
        &[plain.clone(), cat.clone()],
        &[json!({"kind": "Owl"})],
    );
    check(schemas(json!({"enum": ["Cat"]})), &[cat], &[plain]);
}

#[test]
fn an_inline_branch_does_not_go_by_the_name_of_its_base() {
    let branch = |key: &str| json!({"allOf": [component("Base"), record(json!({key: {}}))]});
    let pet = json!({"oneOf": [branch("fur"), branch("fins")], "discriminator": {"propertyName": "kind"}});
    let schemas = json!({"Pet": pet, "Base": record(json!({"kind": {"type": "string"}}))});
    check(schemas, &[json!({"kind": "cat", "fur": 1})], &[json!({"kind": "Base"})]);
}

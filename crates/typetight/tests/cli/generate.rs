//! The flags of `generate`, and the names that it gives.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has};

#[test]
fn references_are_found_by_map_by_path_and_by_id() {
    let object = |key: &str| {
        format!(r#""type": "object", "properties": {{"{key}": {{"type": "boolean"}}}}"#)
    };
    let folder = Folder::with(&[
        (
            "own/root.json",
            r#"{"prefixItems": [{"$ref": "https://example.com/v1/a.json"}, {"$ref": "../b.json#it"}, {"$ref": "urn:example:c"}]}"#,
        ),
        ("vendor/a.json", &format!("{{{}}}", object("by_map"))),
        ("b.json", &format!(r#"{{"$defs": {{"b": {{"$anchor": "it", {}}}}}}}"#, object("by_path"))),
        ("own/any-name.json", &format!(r#"{{"$id": "urn:example:c", {}}}"#, object("by_id"))),
    ]);
    folder.run(
        "generate own/root.json --map https://example.com/v1/=vendor --root Top -o out/top.rs",
        0,
    );
    assert_has(
        &folder.read("out/top.rs"),
        &["pub enum Top ", "pub by_map:", "pub by_path:", "pub by_id:"],
    );

    let options = typetight::Settings::new().map("https://example.com/v1/", folder.path("vendor"));
    let generated = typetight::Generator::new(folder.path("own/root.json"))
        .settings(options)
        .generate()
        .unwrap();
    let inputs: BTreeSet<_> =
        generated.inputs().iter().map(|path| path.file_name().unwrap().to_str().unwrap()).collect();
    assert_eq!(inputs, ["a.json", "any-name.json", "b.json", "root.json"].into());
}

#[test]
fn flags_choose_the_draft_and_what_formats_mean() {
    let folder = Folder::with(&[
        ("old.json", r#"{"type": "number", "minimum": 1, "exclusiveMinimum": true}"#),
        ("link.json", r#"{"type": "string", "format": "uri"}"#),
    ]);
    folder.run("generate old.json", 2);
    folder.run("generate old.json --draft 4", 0);
    assert_has(&folder.run("generate link.json", 0), &["with the features uri"]);
    assert!(!folder.run("generate link.json --formats annotate", 0).contains("with the features"));
}

/// The lines that declare a type or a field.
fn declarations(schema: &Value) -> BTreeSet<String> {
    let code = Folder::with(&[("root.json", &schema.to_string())]).run("generate root.json", 0);
    let public = code
        .lines()
        .map(str::trim)
        .filter(|line| line.starts_with("pub ") && !line.contains("static "));
    public.filter(|line| !line.contains("fn ")).map(str::to_owned).collect()
}

#[test]
fn an_unrelated_edit_renames_nothing() {
    let text = |length: u8| json!({"type": "string", "maxLength": length});
    let object = |key: &str, length| json!({"type": "object", "properties": {key: text(length)}});
    let mut schema = json!({
        "type": "object",
        "properties": {"foo": object("bar_baz", 1), "foo_bar": object("baz", 2), "fooBar": text(3), "名": text(4)},
        "$defs": {"item": text(5), "Item": text(6)},
    });
    let before = declarations(&schema);
    schema["description"] = json!("Reworded.");
    schema["properties"]["aardvark"] = object("baz", 7);
    schema["properties"]["fooBar"] = text(8);
    schema["$defs"]["Aardvark"] = text(3);
    assert_eq!(Vec::from_iter(before.difference(&declarations(&schema))), [""; 0]);
    assert!(before.len() > 12);
}

#[test]
fn schemas_made_from_typescript_generate_without_complaint() {
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$ref": "#/definitions/Box<(string|null)[]>",
        "definitions": {"Box<(string|null)[]>": {"type": "object", "tsType": "Box", "properties": {"inner": {}}}},
    });
    let folder = Folder::with(&[("box.json", &schema.to_string())]);
    let generated = typetight::generate(folder.path("box.json")).unwrap();
    assert_has(generated.code(), &["pub inner:"]);
    assert!(generated.warnings().is_empty());
}

#[test]
fn a_configuration_for_a_folder_serves_one_schema_of_it() {
    let config = "[schemas.'a/order.json'.names]\n'' = 'Purchase'\n[schemas.'other.json'.names]\n'' = 'Else'";
    let folder =
        Folder::with(&[("typetight.toml", config), ("a/order.json", "{}"), ("other.json", "{}")]);
    assert_has(
        &folder.run("generate a/order.json --config typetight.toml", 0),
        &["pub struct Purchase("],
    );
    assert_has(
        &folder.run("generate a/order.json --config typetight.toml --root Deal", 0),
        &["pub struct Deal("],
    );
}

#[test]
fn a_local_file_is_found_however_the_reference_spells_it() {
    let folder = Folder::with(&[("common/address.json", r#"{"$id": "postal", "enum": ["home"]}"#)]);
    let uri = format!("file://{}", folder.path("common/address.json").display());
    for reference in [uri.as_str(), "../common/postal", "/schemas/address.json"] {
        folder.write(
            "orders/order.json",
            format!(r#"{{"$id": "order", "items": {{"$ref": {reference:?}}}}}"#),
        );
        assert_has(&folder.run("generate orders/order.json --map /schemas/=common", 0), &["Home"]);
    }
}

#[test]
fn a_constant_that_no_document_could_hold_is_refused() {
    let folder = Folder::with(&[("id.json", r#"{"enum": [1, 18446744073709551617]}"#)]);
    assert_has(&folder.run("generate id.json", 2), &["64 bits", "(#/enum/1)"]);
}

#[cfg(unix)]
#[test]
fn a_file_that_is_written_again_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::with(&[("a.json", "{}"), ("a.rs", "")]);
    std::fs::set_permissions(folder.path("a.rs"), std::fs::Permissions::from_mode(0o640)).unwrap();
    folder.run("generate a.json -o a.rs", 0);
    assert_has(&folder.read("a.rs"), &["@generated"]);
    assert_eq!(folder.path("a.rs").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_caller_can_tell_that_a_schema_is_not_there() {
    let folder = Folder::with(&[("broken.json", "{")]);
    let kind = |name: &str| typetight::generate(folder.path(name)).unwrap_err().io_kind();
    assert_eq!(kind("absent.json"), Some(std::io::ErrorKind::NotFound));
    assert_eq!(kind("broken.json"), None);
}

#[test]
fn one_option_decides_whether_integers_have_the_size_of_their_format() {
    let folder = Folder::with(&[
        ("n.json", r#"{"properties": {"n": {"type": "integer", "format": "int32"}}}"#),
        ("big.json", r#"{"n": 3000000000}"#),
    ]);
    for (flags, refuses) in [
        ("", true),
        (" --edition 3", true),
        (" --integer-formats annotate", false),
        (" --formats annotate", false),
        (" --formats annotate --integer-formats assert", true),
    ] {
        folder.run(&format!("validate n.json big.json{flags}"), refuses.into());
        let module = folder.run(&format!("generate n.json{flags}"), 0);
        assert_eq!(module.contains("maximum inclusive 2147483647"), refuses, "{flags}");
    }
    assert_has(&folder.run("validate n.json big.json", 1), &["n.json#/properties/n/format\n"]);
}

#[test]
fn values_that_their_own_type_refuses_get_a_warning() {
    for (schema, is_slip) in [
        ("{type: string, enum: [1.0, 2.0]}", true),
        ("{type: array, enum: [a, b]}", true),
        ("{type: integer, const: '1'}", true),
        ("{type: integer, enum: [1.0, x]}", true),
        ("{type: integer, enum: [1.0]}", false),
    ] {
        let printed = Folder::with(&[("s.yaml", schema)]).run("generate s.yaml -o s.rs", 0);
        assert_eq!(printed.contains("can never occur"), is_slip, "{schema}");
    }
}

const SHOP: &str = "
openapi: 3.1.0
paths:
  /orders/{id}:
    put:
      operationId: putOrder
      parameters: [{name: id, in: path, schema: {type: string}}]
      requestBody: {content: {application/json: {schema: {type: object, properties: {mode: {enum: [fast, safe]}}}}}}
      responses: {200: {$ref: '#/components/responses/one'}, 404: {$ref: '#/components/responses/gone'}}
  /photo:
    post:
      operationId: sendPhoto
      requestBody: {content: {image/png: {schema: {type: string, format: binary}}}}
      responses: {404: {$ref: '#/components/responses/gone'}}
components:
  responses:
    one: {content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}}
    gone: {content: {application/json: {schema: {type: object, properties: {why: {enum: [sold, lost]}}}}}}
  schemas:
    Order: {type: object, required: [id], properties: {id: {type: string, readOnly: true}}}
";

#[test]
fn the_id_of_an_operation_gives_what_its_call_needs() {
    let folder = Folder::with(&[("shop.yaml", SHOP)]);
    let module = folder.run("generate shop.yaml --only putOrder --open-enums", 0);
    let call = "PUT_ORDER: rt::Operation<super::PutOrderPath>";
    assert_has(
        &module,
        &[call, "struct PutOrderRequest", "type PutOrderResponse =", "type PutOrderResponse404 ="],
    );
    assert!(!module.contains("SEND_PHOTO") && !module.contains("SendPhoto"));
    // Only the server adds values.
    assert_eq!(module.matches("    Other(String),").count(), 1);

    assert_has(
        &folder.run("generate shop.yaml --only sendPhoto", 0),
        &["type SendPhotoRequest = Vec<u8>;"],
    );
    assert_has(
        &folder.run("generate shop.yaml --only OrderResponse", 0),
        &["struct OrderResponse"],
    );
    assert_has(
        &folder.run("generate shop.yaml --only OrderRequest", 2),
        &["no definition is called"],
    );
}

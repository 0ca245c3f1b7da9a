//! Descriptions as frameworks and bundlers really write them.

use crate::folder::{Folder, assert_has};

fn description(version: &str, rest: &str) -> Folder {
    let text = format!("openapi: {version}\n{}", rest.replace("@", "#/components/schemas/"));
    Folder::with(&[("api.yaml", &text)])
}

#[test]
fn an_id_sets_the_base_of_an_inline_body() {
    let folder = description(
        "3.1.0",
        "
paths:
  /pots:
    post:
      operationId: fire
      requestBody:
        content:
          application/json:
            schema:
              $id: https://example.com/pot
              properties: {heat: {$ref: '#/$defs/heat'}, glaze: {$ref: '@Glaze'}}
              $defs: {heat: {type: integer}}
components: {schemas: {Glaze: {type: string}}}",
    );
    folder.expect_verdicts(
        "api.yaml#FireRequest",
        &["{heat: 1, glaze: ash}"],
        &["heat: a", "glaze: 1"],
    );
}

#[test]
fn an_id_that_typebox_leaves_hides_no_component() {
    let folder = description("3.0.3", "
components:
  schemas:
    Folder: {$id: Folder, properties: {name: {type: string}, a: {$ref: '@Folder'}, b: {$ref: Folder}}}");
    folder.expect_verdicts("api.yaml#Folder", &["a: {name: x}"], &["a: {name: 1}", "b: {name: 1}"]);
}

#[test]
fn a_closed_child_has_the_properties_of_its_parents_and_no_others() {
    let folder = description(
        "3.0.3",
        "
components:
  schemas:
    Entity:
      required: [kind]
      properties: {kind: {type: string}, id: {type: integer}}
      additionalProperties: false
      discriminator: {propertyName: kind}
    Invoice:
      allOf: [{$ref: '@Entity'}]
      properties: {total: {type: number}}
      additionalProperties: false
    Reminder:
      allOf:
      - $ref: '@Invoice'
      - {properties: {days: {type: integer}}, additionalProperties: false}",
    );
    let reminder = "{kind: Reminder, id: 1, total: 2, days: 3}";
    folder.expect_verdicts("api.yaml#Reminder", &[reminder], &["{kind: Reminder, x: 1}"]);
    folder.expect_verdicts(
        "api.yaml#Entity",
        &[reminder, "{kind: Invoice, id: 1, total: 2}"],
        &["{kind: Invoice, days: 3}", "{kind: Entity, total: 2}"],
    );
    let code = folder.run("generate api.yaml", 0);
    assert!(!code.contains("warning") && !code.contains("pub extra"), "{code}");
}

#[test]
fn all_components_may_stand_in_another_file() {
    let folder = description("3.0.3", "
components: {schemas: {$ref: parts/all.yaml}}
paths:
  /books:
    get: {operationId: list, responses: {200: {content: {application/json: {schema: {$ref: '@Shelf'}}}}}}");
    folder.write("parts/all.yaml", "Shelf: {type: array, items: {$ref: '#/Book'}}\nBook: {properties: {pages: {type: integer}}}");
    for name in ["Shelf", "ListResponse"] {
        folder.expect_verdicts(&format!("api.yaml#{name}"), &["[pages: 9]"], &["[pages: a]"]);
    }
    assert_has(&folder.run("generate api.yaml", 0), &["pub struct Book {"]);
}

#[test]
fn a_schema_may_name_the_dialect_of_openapi_3_0() {
    let schema = "$schema: https://spec.openapis.org/oas/3.0/schema/2021-09-28#/definitions/Schema\ntype: string\nnullable: true";
    Folder::with(&[("name.yaml", schema)]).expect_verdicts("name.yaml", &["null"], &["1"]);
}

#[test]
fn a_tag_is_a_name_in_the_entry_document() {
    let folder = description(
        "3.1.0",
        "
components:
  schemas:
    Payment: {$ref: 'parts.yaml#/payment'}
    Card: {$ref: card.yaml}
    Bank: {$ref: 'parts.yaml#/bank'}",
    );
    folder.write("card.yaml", "required: [pan]");
    folder.write(
        "parts.yaml",
        "
bank: {required: [iban]}
payment:
  oneOf: [{$ref: card.yaml}, {$ref: '#/bank'}]
  discriminator: {propertyName: by, mapping: {card: Card}}",
    );
    for at in ["Payment", "/components/schemas/Payment"] {
        let valid = ["{by: card, pan: 1}", "{by: Bank, iban: 1}"];
        folder.expect_verdicts(&format!("api.yaml#{at}"), &valid, &["{by: card, iban: 1}"]);
    }
}

#[test]
fn pydantic_maps_a_tag_to_a_schema_and_spells_booleans_as_python_does() {
    let folder = description(
        "3.1.0",
        "
components:
  schemas:
    Done: {required: [via, seconds], properties: {via: {const: job}, over: {const: true}}}
    Running: {required: [via], properties: {via: {const: job}, over: {const: false}}}
    Call: {required: [via], properties: {via: {const: phone}}}
    News:
      oneOf:
      - &job
        oneOf: [{$ref: '@Done'}, {$ref: '@Running'}]
        discriminator: {propertyName: over, mapping: {'True': '@Done', 'False': '@Running'}}
      - $ref: '@Call'
      discriminator: {propertyName: via, mapping: {job: *job, phone: '@Call'}}",
    );
    folder.expect_verdicts(
        "api.yaml#News",
        &["{via: job, over: true, seconds: 1}", "{via: job, over: false}", "via: phone"],
        &["{via: job, over: true}", "{via: job, over: 'True', seconds: 1}"],
    );
}

#[test]
fn a_number_of_asp_net_may_come_as_a_string() {
    let folder = description(
        "3.0.3",
        r"components: {schemas: {Degrees: {pattern: '^-?\d+$', format: int32}}}",
    );
    folder.expect_verdicts("api.yaml#Degrees", &["5", "'5'"], &["true", "a", "3000000000"]);
    assert_has(&folder.run("generate api.yaml", 0), &["(i32)"]);
}

#[test]
fn a_response_has_no_write_only_property() {
    let folder = description(
        "3.0.3",
        "
components:
  schemas:
    User: {properties: {id: {type: string}, password: {type: string, writeOnly: true}}}
    Team: {type: array, items: {$ref: '@User'}}",
    );
    folder.expect_verdicts("api.yaml#Team --direction request", &["[password: a]"], &[]);
    folder.expect_verdicts("api.yaml#Team --direction response", &["[id: a]"], &["[password: a]"]);
    let example = folder.run("example api.yaml#User --direction response --full", 0);
    assert!(example.contains("id") && !example.contains("password"), "{example}");
}

#[test]
fn no_file_of_a_split_module_is_called_mod() {
    let thing = |index: usize| {
        format!(
            "  Mod{}: {{properties: {{a: {{enum: [a{index}, b]}}, b: {{maxLength: {index}}}}}}}\n",
            ["", "Info"][index % 2].to_owned() + &"x".repeat(index)
        )
    };
    let schema = format!("$defs:\n{}", String::from_iter((0..120).map(thing)));
    let folder = Folder::with(&[("schemas/game.yaml", &schema), ("schemas/typetight.toml", "")]);
    folder.run("codegen", 0);
    let files = folder.files("generated/src");
    assert!(files.keys().any(|path| path.ends_with("mod_.rs")), "{:?}", files.keys());
    assert!(!files.keys().any(|path| path.ends_with("mod.rs")));
}

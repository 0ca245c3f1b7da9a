//! OpenAPI descriptions, CRDs, and choosing among their schemas.

mod declarations;

use declarations::declarations;
use typetight_build::{Generated, Generator};

fn generator(yaml: &str) -> Generator {
    Generator::from_memory("api.yaml", yaml)
}

fn components(version: &str, schemas: &str) -> Generator {
    generator(&format!("{{openapi: '{version}', components: {{schemas: {schemas}}}}}"))
}

fn declared(generator: Generator) -> Vec<String> {
    declarations(&generator.generate().unwrap())
}

fn warnings(generated: &Generated) -> Vec<&str> {
    generated.warnings().iter().map(|warning| warning.message()).collect()
}

fn crd(kind: &str, versions: &[(&str, bool, bool)], schema: &str) -> String {
    let version = |(name, served, storage): &(&str, bool, bool)| {
        format!(
            "{{name: {name}, served: {served}, storage: {storage}, schema: {{openAPIV3Schema: \
             {schema}}}}}"
        )
    };
    let versions = Vec::from_iter(versions.iter().map(version)).join(", ");
    format!(
        "kind: CustomResourceDefinition\nspec: {{group: x.io, names: {{kind: {kind}}}, versions: [{versions}]}}\n"
    )
}

#[test]
fn inline_bodies_are_named_after_their_operation() {
    let body = |value: &str| {
        format!("{{content: {{application/json: {{schema: {{enum: [{value}, z]}}}}}}}}")
    };
    let operation = format!(
        "{{operationId: add_pet, requestBody: {}, responses: {{'201': {}, '404': {}}}}}",
        body("a"),
        body("b"),
        body("c")
    );
    let nameless = format!("{{responses: {{'200': {}}}}}", body("d"));
    let api = format!(
        "{{openapi: 3.0.3, paths: {{'/pets/{{id}}': {{post: {operation}, get: {nameless}}}}}}}"
    );
    assert_eq!(
        declared(generator(&api)),
        [
            "enum AddPetRequest { A, Z }",
            "enum AddPetResponse { B, Z }",
            "enum AddPetResponse404 { C, Z }",
            "enum GetPetsIdResponse { D, Z }",
        ]
    );
}

#[test]
fn swagger_has_definitions_and_body_parameters() {
    let api = "{swagger: '2.0', definitions: {Tag: {type: object, required: [name], properties: \
               {name: {type: string, x-nullable: true}}}},
        paths: {/tags: {put: {operationId: setTags, parameters: [{in: body, schema: {type: array, \
               items: {$ref: '#/definitions/Tag'}}}]}}}}";
    assert_eq!(
        declared(generator(api)),
        ["struct Tag { name: Option<String> }", "type SetTagsRequest = Vec<Tag>"]
    );
}

#[test]
fn nullable_admits_null_wherever_it_stands() {
    let schemas = "{Id: {type: string, minLength: 1}, Pet: {type: object, required: [a, b, c], \
                   properties: {
        a: {$ref: '#/components/schemas/Id', nullable: true},
        b: {allOf: [{$ref: '#/components/schemas/Id'}], nullable: true},
        c: {type: string, enum: [x, y], nullable: true}}}}";
    assert_eq!(
        declared(components("3.0.0", schemas)),
        [
            "struct Id(String)",
            "struct Pet { a: Option<Id>, b: Option<Id>, c: Option<PetC> }",
            "enum PetC { X, Y }"
        ]
    );
}

#[test]
fn slips_of_one_kind_are_one_warning() {
    let schemas = "{A: {type: string, nullable: true}, B: {type: integer, nullable: true}, C: \
                   {type: string, example: 3}}";
    let generated = components("3.1.0", schemas).generate().unwrap();
    let [first, second] = warnings(&generated)[..] else { panic!("{:?}", generated.warnings()) };
    let both = format!("{first}\n{second}");
    assert!(both.contains("has no \"nullable\"") && both.contains("example"), "{both}");
}

#[test]
fn a_reference_into_a_description_is_read_in_its_dialect() {
    let api = "{openapi: 3.0.0, components: {schemas: {Note: {$ref: 'parts.yaml#/Note'}}}}";
    let generator =
        generator("{type: array, items: {$ref: 'other.yaml#/components/schemas/Note'}}")
            .document("other.yaml", api)
            .document(
                "parts.yaml",
                "Note: {type: object, required: [text], properties: {text: {type: string, \
                 nullable: true}}}",
            );
    let declared = declared(generator);
    assert!(declared.iter().any(|line| line.ends_with("{ text: Option<String> }")), "{declared:?}");
}

/// The declarations that have the `metadata` which every resource gets, without that field.
fn resources(generated: &Generated) -> Vec<String> {
    const METADATA: &str = ", metadata: Option<ObjectMeta>";
    let with_metadata =
        declarations(generated).into_iter().filter(|declaration| declaration.contains(METADATA));
    with_metadata.map(|declaration| declaration.replace(METADATA, "")).collect()
}

#[test]
fn a_crd_has_a_type_for_each_served_version() {
    let versions = [("v1alpha1", false, false), ("v1beta1", true, false), ("v1", true, true)];
    let schema = "{type: object, properties: {size: {type: boolean}}}";
    let generated = generator(&crd("Widget", &versions, schema)).generate().unwrap();
    assert_eq!(generated.root(), "Widget");
    assert_eq!(
        resources(&generated),
        ["struct Widget { size: Option<bool> }", "struct WidgetV1beta1 { size: Option<bool> }"]
    );
}

#[test]
fn a_stream_may_hold_several_crds_and_other_resources() {
    let schema = "{type: object, properties: {'on': {type: boolean}}, x-kubernetes-validations: \
                  [{rule: self.on}]}";
    let [first, second] = ["Gadget", "Widget"].map(|kind| crd(kind, &[("v1", true, true)], schema));
    let generated =
        generator(&format!("{first}---\nkind: Namespace\n---\n{second}")).generate().unwrap();
    assert_eq!(
        resources(&generated),
        ["struct Gadget { on: Option<bool> }", "struct Widget { on: Option<bool> }"]
    );
    let [warning] = warnings(&generated)[..] else { panic!("{:?}", generated.warnings()) };
    assert!(warning.contains("2 CEL rules"), "{warning}");
    assert!(
        generated.code().lines().any(|line| line.starts_with("///") && line.contains("self.on"))
    );
}

#[test]
fn a_file_that_is_something_else_gets_a_warning() {
    for (text, expected) in [
        ("{asyncapi: 3.0.0, channels: {}}", "AsyncAPI"),
        ("{name: shop, port: 80}", "looks like data"),
        ("{openapi: 3.1.0, paths: {}}", "holds no schema"),
    ] {
        let generated = generator(text).generate().unwrap();
        assert!(warnings(&generated).iter().any(|warning| warning.contains(expected)), "{text}");
    }
    assert!(generator("{title: Anything}").generate().unwrap().warnings().is_empty());
}

#[test]
fn only_keeps_what_the_named_definitions_reach() {
    let schemas = "{Order: {type: array, items: {$ref: '#/components/schemas/line_item'}}, \
                   line_item: {enum: [a, b]}, Refund: {enum: [c, d]}}";
    let only = |name: &str| components("3.1.0", schemas).only(name);
    assert_eq!(declared(only("Order")), ["enum LineItem { A, B }", "type Order = Vec<LineItem>"]);
    assert_eq!(declared(only("line_item")), declared(only("LineItem")));
    let error = only("Refnud").generate().unwrap_err().to_string();
    assert!(error.contains(r#"did you mean "Refund"?"#), "{error}");
}

#[test]
fn a_parent_of_one_child_is_an_enum_too() {
    let pet = "{type: object, required: [kind], properties: {kind: {type: string}}, discriminator: {propertyName: kind}}";
    let dog =
        "{allOf: [{$ref: '#/components/schemas/Pet'}, {properties: {barks: {type: boolean}}}]}";
    let declared = declared(components("3.0.3", &format!("{{Pet: {pet}, Dog: {dog}}}")));
    assert!(declared.contains(&"enum Pet { Pet(PetBase), Dog(Dog) }".to_owned()), "{declared:?}");
}

//! What types and variants are called, and which places share a type.

mod declarations;

use std::collections::BTreeSet;

use declarations::declarations;
use typetight_build::Generator;

fn generator(yaml: &str) -> Generator {
    Generator::from_memory("shop.yaml", yaml)
}

fn declared(generator: Generator) -> Vec<String> {
    declarations(&generator.generate().unwrap())
}

#[track_caller]
fn assert_has(generator: Generator, expected: &[&str]) {
    let declared = declared(generator);
    for line in expected {
        assert!(declared.iter().any(|own| own == line), "{line} is not in {declared:#?}");
    }
}

fn names(generator: Generator) -> BTreeSet<String> {
    let name = |line: &String| line.split([' ', '(']).nth(1).unwrap().to_owned();
    declared(generator).iter().map(name).collect()
}

fn record(properties: &str) -> String {
    format!("{{type: object, additionalProperties: false, properties: {{{properties}}}}}")
}

fn definitions(all: &[(&str, &str)]) -> Generator {
    let all = all.iter().map(|(name, properties)| format!("{name}: {}", record(properties)));
    generator(&format!("$defs: {{{}}}", Vec::from_iter(all).join(", ")))
}

const STATE: &str = "state: {enum: [open, shut]}";

#[test]
fn the_descriptor_is_five_flat_structs() {
    let schema = "../../schemas/provider-descriptor.schema.json";
    let generated =
        Generator::from_memory("descriptor.json", std::fs::read_to_string(schema).unwrap())
            .generate()
            .unwrap();
    let declared = declarations(&generated);
    assert_eq!(generated.warnings(), []);
    assert_eq!(
        declared[0],
        "enum PrpProviderRuntimeDescriptor { Codex(Codex), Opencode(Opencode), \
         ClaudeManaged(ClaudeManaged), AwsAgentcore(AwsAgentcore), Acpx(Acpx) }"
    );
    let of = |name: &str| declared.iter().find(|line| line.starts_with(name)).unwrap();
    assert!(!of("struct Codex ").contains("service") && !of("struct Codex ").contains("driver"));
    assert!(of("struct Acpx ").contains("requested_model: RequestedModel,"));
    assert!(!generated.code().contains("meets_conditions"));
}

#[test]
fn places_share_a_type_only_under_a_name_that_is_true_of_all() {
    let limited = "email: {type: string, maxLength: 9}, city: {type: string, maxLength: 9}";
    assert_has(
        definitions(&[
            ("Door", STATE),
            ("Gate", STATE),
            ("Pub", "door: {enum: [open, shut]}"),
            ("User", limited),
        ]),
        &[
            "struct Gate { state: Option<State> }",
            "struct Pub { door: Option<PubDoor> }",
            "struct User { email: Option<UserEmail>, city: Option<UserCity> }",
            "type UserEmail = StringMax9",
        ],
    );
}

#[test]
fn neither_only_nor_the_order_of_keys_changes_a_name() {
    let text = "id: {type: string, minLength: 2}";
    let all = [
        ("Door", STATE),
        ("Gate", STATE),
        ("Key", text),
        ("Lamp", "state: {enum: [lit, dark]}"),
        ("Bulb", "state: {enum: [lit, dark]}"),
        ("Ring", text),
        ("State", ""),
    ];
    let whole = declared(definitions(&all[..5]));
    for (name, _) in &all[..5] {
        let part = declared(definitions(&all[..5]).only(*name));
        assert!(part.len() < 4 && part.iter().all(|line| whole.contains(line)), "{part:?}");
    }
    let mut reversed = all;
    reversed.reverse();
    assert_eq!(declared(definitions(&reversed)), declared(definitions(&all)));
}

#[test]
fn a_name_is_what_a_person_would_call_the_place() {
    let rules = format!("podIPs: {{type: array, items: {}}}", record("via: {enum: [a, b]}"));
    assert_has(
        generator(&record(&rules)),
        &["struct Shop { pod_ips: Option<Vec<PodIp>> }", "enum PodIpVia { A, B }"],
    );
    assert_has(
        definitions(&[
            ("io.k8s.core.v1.Event", ""),
            ("io.k8s.events.v1.Event", ""),
            ("io.k8s.core.v1.Pod", ""),
        ]),
        &["struct CoreEvent {}", "struct EventsEvent {}", "struct Pod {}"],
    );
    let long =
        ("TelephoneConversationReplyMessageWithAttachments", &*format!("body: {}", record(STATE)));
    assert!(
        names(definitions(&[long]))
            .contains("TelephoneConversationReplyMessageWithAttachmentsState")
    );
}

#[test]
fn a_union_has_no_null_no_second_string_and_no_impossible_variant() {
    assert_has(
        generator(
            "$defs:
               Old: {anyOf: [{type: string}, {enum: [steam]}]}
               Engine: {anyOf: [{$ref: '#/$defs/Old'}, {enum: [jet]}, {type: string}, {type: 'null'}]}
               Twice: {oneOf: [{enum: [a, b]}, {enum: [b, c]}, {type: object, required: [x], additionalProperties: false}, {type: integer}]}
               FileMessage: {type: object, required: [path]}
               Message: {oneOf: [{$ref: '#/$defs/FileMessage'}, {type: string}]}",
        ),
        &[
            "enum Engine { Steam, Jet, Other(String) }",
            "enum Twice { A, C, Integer(Integer) }",
            "enum Message { File(FileMessage), String(String) }",
        ],
    );
}

#[test]
fn an_api_description_is_read_by_its_conventions() {
    let api = || {
        generator(
            "swagger: '2.0'
definitions:
  Pet: {required: [kind, name], properties: {kind: {type: string}, name: {type: string}}, discriminator: kind, additionalProperties: false}
  Cat: {allOf: [{$ref: '#/definitions/Pet'}]
       , required: [name]}
  Port: {type: string, format: int-or-string}
  Size: {type: string, x-extensible-enum: [small, large]}
  Plan: {properties: {tier: {enum: [a, b], x-ms-enum: {name: Grade, modelAsString: true}}}, additionalProperties: false}",
        )
    };
    assert_has(
        api(),
        &[
            "struct Cat { name: String }",
            "enum Pet { Pet(PetBase), Cat(Cat) }",
            "enum Port { String(String), Integer(Integer) }",
            "enum Size { Small, Large, Other(String) }",
            "enum Grade { A, B, Other(String) }",
        ],
    );
    assert_has(api().api_conventions(false), &["type Port = String", "type Size = String"]);
}

#[test]
fn settings_apply_everywhere_or_below_a_pointer() {
    let both =
        "a: {type: string, maxLength: 2}, b: {type: string, maxLength: 2}, c: {enum: [x, y]}";
    let shop = || generator(&record(both));
    assert_has(
        shop().plain(),
        &["struct Shop { a: Option<String>, b: Option<String>, c: Option<C> }"],
    );
    assert_has(
        shop().plain_at("/properties/a"),
        &["struct Shop { a: Option<String>, b: Option<B>, c: Option<C> }"],
    );
    assert_has(shop().open_enums_at("/properties/c"), &["enum C { X, Y, Other(String) }"]);
    assert_has(
        generator("$defs: {Id: {type: string, minLength: 1}}").plain(),
        &["type Id = String"],
    );
    assert_has(
        generator("{properties: {a: {type: boolean}}, additionalProperties: false}")
            .assume_objects(),
        &["struct Shop { a: Option<bool> }"],
    );
    let error = shop().plain_at("/properties/z").generate().unwrap_err().to_string();
    assert!(error.contains("/properties/z"), "{error}");
}

#[test]
fn variants_go_by_their_tags_in_any_order_and_never_by_a_digest() {
    let branch =
        |tags: &str| format!("{{type: object, required: [type, mode], properties: {{{tags}}}}}");
    let branches = [
        branch("mode: {const: x}, type: {const: add}"),
        branch("mode: {const: y}, type: {enum: [move, copy]}"),
        "{enum: [add, other]}".into(),
    ];
    let shop = || generator(&format!("anyOf: [{}]", branches.join(", ")));
    assert_has(shop(), &["enum Shop { AddObject(Add), MoveOrCopy(MoveOrCopy), Add, Other }"]);
    let open = declared(shop().open_enums());
    assert!(open[0].contains("Add, Other, Unknown(String)"), "{open:?}");
}

#[test]
fn sides_that_disagree_on_a_property_are_two_structs() {
    let shop = "type: object
if: {properties: {version: {const: v1}}}
then: {properties: {plugins: {type: string}}}
else: {properties: {plugins: {type: array}}}";
    assert_has(generator(shop), &["enum Shop { V1(V1), NotV1(NotV1) }"]);
    let by_key = "if: {required: [url]}
then: {type: object, properties: {a: {type: string}}}
else: {type: object, properties: {a: {type: array}}}";
    assert_has(generator(by_key), &["enum Shop { Url(Url), WithoutUrl(WithoutUrl) }"]);
}

#[test]
fn a_case_of_a_chain_is_named_after_its_own_condition() {
    let shop = "type: object
properties: {kind: {enum: [app, theme, tool]}}
if: {properties: {kind: {const: app}}}
then: {required: [port]}
else:
  if: {properties: {kind: {const: theme}}}
  then: {properties: {colours: {type: object, properties: {dark: {type: boolean}}}}}";
    assert_has(generator(shop), &["struct ThemeColours { dark: Option<bool> }"]);
}

#[test]
fn the_order_of_definitions_changes_no_declaration() {
    let mut all = [
        "Base: {type: object, properties: {n: {enum: [a, b, c]}}}",
        "Middle: {allOf: [{$ref: '#/$defs/Base'}, {properties: {n: {enum: [a, b]}}}]}",
        "Event: {allOf: [{$ref: '#/$defs/Middle'}, {properties: {x: {type: string}}}]}",
        "Forest: {type: array, items: {$ref: '#/$defs/Tree'}}",
        "Tree: {oneOf: [{type: string}, {$ref: '#/$defs/Forest'}]}",
    ];
    for _ in 0..2 {
        assert_has(
            generator(&format!("$defs: {{{}}}", all.join(", "))),
            &["struct Middle { n: Option<MiddleN> }", "type Forest = Vec<Tree>"],
        );
        all.reverse();
    }
}

#[test]
fn a_value_is_named_with_its_sign_whatever_stands_beside_it() {
    assert_has(generator("enum: [-date, c++]"), &["enum Shop { MinusDate, CPlusPlus }"]);
    assert_has(
        generator("enum: [date, -date, C#, c#]"),
        &["enum Shop { Date, MinusDate, CSharp, CSharpLower }"],
    );
}

#[test]
fn a_variant_keeps_its_whole_tag_and_its_own_struct() {
    let tag = |value| format!("required: [kind], properties: {{kind: {{const: {value}}}}}");
    let (edit, end) = (tag("price_update"), tag("end"));
    let schema = format!(
        "$defs:
  PriceUpdate: {{type: object, {edit}}}
  End: {{type: object, {end}}}
  Update: {{oneOf: [{{$ref: '#/$defs/PriceUpdate'}}, {{$ref: '#/$defs/End'}}]}}
  Reply: {{type: object, properties: {{to: {{type: string}}}}, oneOf: [{{{}}}, {{{end}}}]}}",
        tag("wait"),
    );
    assert_has(
        generator(&schema),
        &[
            "enum Update { PriceUpdate(PriceUpdate), End(End) }",
            "enum Reply { Wait(ReplyWait), End(ReplyEnd) }",
        ],
    );
}

#[test]
fn a_boolean_tag_is_named_with_its_key() {
    let branch = |flag, key| {
        format!(
            "{{type: object, properties: {{paid: {{const: {flag}}}, {key}: {{type: string}}}}}}"
        )
    };
    let schema = format!("oneOf: [{}, {}]", branch(true, "receipt"), branch(false, "due"));
    assert_has(generator(&schema), &["enum Shop { PaidTrue(PaidTrue), PaidFalse(PaidFalse) }"]);
}

#[test]
fn a_tag_that_both_sides_require_gives_a_variant_for_each_value() {
    let schema = "
type: object
properties: {plan: {enum: [free, trial, paid]}}
if: {properties: {plan: {const: paid}}}
then: {required: [plan, card], properties: {card: {type: string}}}
else: {required: [plan], properties: {card: {type: boolean}}}";
    assert_has(generator(schema), &["enum Shop { Free(Free), Trial(Trial), Paid(Paid) }"]);
}

#[test]
fn the_order_of_media_types_changes_no_name() {
    let mut contents = [
        "text/csv: {schema: {type: string}}",
        "multipart/form-data: {schema: {type: object, properties: {a: {type: string}}}}",
    ];
    for _ in 0..2 {
        let body = format!("requestBody: {{content: {{{}}}}}", contents.join(", "));
        let api =
            format!("{{openapi: 3.1.0, paths: {{/a: {{post: {{operationId: add, {body}}}}}}}}}");
        assert_has(
            generator(&api),
            &["struct AddRequest { a: Option<String> }", "type AddRequestCsv = String"],
        );
        contents.reverse();
    }
}

#[test]
fn an_object_that_is_written_twice_under_one_name_is_one_type() {
    let colour =
        "{title: Colour, type: object, required: [hue], properties: {hue: {type: integer}}}";
    let harbour =
        "{$id: Harbour, type: object, required: [berth], properties: {berth: {type: integer}}}";
    let schema = record(&format!(
        "fill: {{oneOf: [{colour}, {{type: string}}]}}, border: {colour}, from: {harbour}, to: {harbour}"
    ));
    let declared = declared(generator(&schema));
    for field in ["{ hue:", "{ berth:"] {
        assert_eq!(declared.iter().filter(|line| line.contains(field)).count(), 1, "{declared:#?}");
    }
}

#[test]
fn a_variant_is_named_after_all_that_it_holds() {
    let thing = |channel: &str, key: &str| {
        format!(
            "{{type: object, required: [channel, {key}], properties: {{channel: {{const: {channel}}}, {key}: {{type: boolean}}}}}}"
        )
    };
    let things = format!(
        "Letter: {}, Parcel: {}, Call: {}",
        thing("post", "flat"),
        thing("post", "heavy"),
        thing("phone", "short")
    );
    let nested =
        "[{oneOf: [{$ref: '#/$defs/Letter'}, {$ref: '#/$defs/Parcel'}]}, {$ref: '#/$defs/Call'}]";
    assert_has(
        generator(&format!("{{oneOf: {nested}, $defs: {{{things}}}}}")),
        &["enum Shop { Post(Post), Phone(Call) }"],
    );

    let things =
        format!("Product: {}, Gone: {}", thing("product", "active"), thing("product", "deleted"));
    let union = "[{$ref: '#/$defs/Product'}, {$ref: '#/$defs/Gone'}]";
    assert_has(
        generator(&format!("{{anyOf: {union}, $defs: {{{things}}}}}")),
        &["enum Shop { Product(Product), Gone(Gone) }"],
    );
}

#[test]
fn no_name_misleads() {
    let keys =
        record("retry_limit: {type: boolean, deprecated: true}, retry-limit: {type: string}");
    assert!(declared(generator(&keys))[0].ends_with(" retry_limit: Option<String> }"));
    let pattern = "{type: object, patternProperties: {'^(in|ex)clude$': {type: boolean}}}";
    assert!(declared(generator(pattern))[0].contains("{ matching_properties:"));

    let stem = "shop.v2020.account.available_delivery_window_region.available_delivery_window_";
    let long =
        names(definitions(&[(&format!("{stem}local"), STATE), (&format!("{stem}weekend"), "")]));
    assert!(
        ["WindowLocal", "WindowWeekend"]
            .iter()
            .all(|end| long.iter().any(|name| name.ends_with(end)))
    );
}

#[test]
fn a_shared_type_of_an_api_has_more_than_one_word() {
    let status = record("status: {enum: [on, off]}");
    let api = format!(
        "{{openapi: 3.1.0, components: {{schemas: {{LampPost: {status}, GatePost: {status}}}}}}}"
    );
    assert_has(generator(&api), &["enum PostStatus { On, Off }"]);
}

#[test]
fn each_tag_of_an_envelope_has_its_variant_and_its_payload() {
    let envelope = |count: usize| {
        let tags = Vec::from_iter((0..count).map(|index| format!("t{index}")));
        let rule = |tag: &String| {
            format!(
                "{{if: {{properties: {{kind: {{const: {tag}}}}}}}, then: {{properties: {{payload: {}}}}}}}",
                record(&format!("{tag}: {{type: boolean}}"))
            )
        };
        let rules = Vec::from_iter(tags.iter().step_by(15).map(rule)).join(", ");
        let properties = format!(
            "kind: {{enum: [{}]}}, payload: {{type: object, properties: {{trace: {{type: string}}}}}}",
            tags.join(", ")
        );
        generator(&format!(
            "{{type: object, required: [kind, payload], properties: {{{properties}}}, allOf: [{rules}]}}"
        ))
    };
    assert!(names(envelope(12)).is_subset(&names(envelope(150))));
    assert!(declared(envelope(150)).iter().any(|line| line.contains("t135: Option<bool>")));
}

#[test]
fn a_merge_keeps_the_type_that_both_sides_refer_to() {
    let owner = "owner: {oneOf: [{$ref: '#/$defs/Person'}, {type: 'null'}]}";
    let task = format!(
        "Task: {{type: object, properties: {{{owner}, data: {{type: object, additionalProperties: true}}}}}}"
    );
    let more = format!(
        "{{required: [owner, data], properties: {{{owner}, data: {{$ref: '#/$defs/Person'}}}}}}"
    );
    let schema = format!(
        "{{allOf: [{{$ref: '#/$defs/Task'}}, {more}], $defs: {{{task}, Person: {}}}}}",
        record(STATE)
    );
    let declared = declared(generator(&schema));
    let expected = "struct Shop { owner: Option<Person>, data: Person }";
    assert!(declared.iter().any(|line| line.starts_with(expected)), "{declared:#?}");
}

//! The declarations that each kind of schema leads to.

mod declarations;

use declarations::declarations;
use typetight_build::{Formats, Generated, Generator};

fn generate(yaml: &str, configure: impl Fn(Generator) -> Generator) -> Generated {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("root.yaml");
    std::fs::write(&path, yaml).unwrap();
    configure(Generator::new(path)).generate().unwrap()
}

#[track_caller]
fn assert_declares(yaml: &str, expected: &[&str]) {
    assert_eq!(declarations(&generate(yaml, |generator| generator)), expected);
}

#[test]
fn a_name_is_a_key_a_title_or_a_path() {
    assert_declares(
        "{title: Work order, type: object, required: [wheel], properties: {wheel: {title: Wheel \
         assembly, type: object, required: [valve], properties: {valve: {enum: [a, b]}}}}}",
        &[
            "struct WorkOrder { wheel: WheelAssembly }",
            "struct WheelAssembly { valve: WheelAssemblyValve }",
            "enum WheelAssemblyValve { A, B }",
        ],
    );
}

#[test]
fn words_settle_a_collision() {
    assert_declares(
        "$defs: {Result: {enum: [z, Z]}, ResultType: {type: string}, A: {type: array, items: \
         {title: Kind, enum: [a, b]}}, B: {type: array, items: {title: Kind, enum: [c, d]}}}",
        &[
            "enum BItem { C, D }",
            "enum Kind { A, B }",
            "enum ResultString { ZLower, Z }",
            "type A = Vec<Kind>",
            "type B = Vec<BItem>",
            "type ResultType = String",
        ],
    );
}

#[test]
fn variants_take_the_names_that_the_schema_gives() {
    assert_declares(
        "{enum: [1, 2], x-enum-varnames: [LOW_INK, Full]}",
        &["enum Root { LowInk = 1, Full = 2 }"],
    );
    assert_declares(
        "{enum: [a, b], x-enumNames: [First, Second]}",
        &["enum Root { First, Second }"],
    );
    assert_declares("{enum: [a, b], x-enumNames: [One]}", &["enum Root { A, B }"]);
    assert_declares(
        "oneOf: [{const: 0, title: Idle}, {enum: [3], title: Busy}]",
        &["enum Root { Idle = 0, Busy = 3 }"],
    );
    assert_declares(
        "anyOf: [{type: string, title: Name}, {type: boolean}]",
        &["enum Root { Name(String), Boolean(bool) }"],
    );
}

#[test]
fn every_spelling_of_a_tagged_union_gives_one_enum() {
    let expected = [
        "enum Root { Van(Van), Walk(Walk) }",
        "struct Van { seats: bool }",
        "struct Walk { path: String }",
    ];
    let van = "properties: {seats: {type: boolean}}, required: [seats]";
    let walk = "properties: {path: {type: string}}, required: [path]";
    let head = "type: object, required: [by], properties: {by: {enum: [van, walk]}}";
    let is = |tag: &str| format!("{{properties: {{by: {{const: {tag}}}}}}}");
    for spelling in [
        format!(
            "{{{head}, oneOf: [{{allOf: [{}], {van}}}, {{allOf: [{}], {walk}}}]}}",
            is("van"),
            is("walk")
        ),
        format!(
            "{{{head}, allOf: [{{if: {}, then: {{{van}}}}}, {{if: {}, then: {{{walk}}}}}]}}",
            is("van"),
            is("walk")
        ),
        format!("{{{head}, if: {}, then: {{{van}}}, else: {{{walk}}}}}", is("van")),
        format!(
            "{{{head}, if: {}, then: {{{van}}}, else: {{if: {}, then: {{{walk}}}}}}}",
            is("van"),
            is("walk")
        ),
    ] {
        let mut declared = declarations(&generate(&spelling, |generator| generator));
        // For conditions, it is the type that `by()` gives.
        declared.retain(|declaration| declaration != "enum By { Van, Walk }");
        assert_eq!(declared, expected);
    }
}

#[test]
fn one_rule_on_common_fields_leaves_a_struct() {
    assert_declares(
        "{type: object, required: [by], properties: {by: {enum: [a, b, c]}, note: {type: \
         string}}, if: {properties: {by: {const: a}}}, then: {required: [note]}}",
        &["struct Root { by: By, note: Option<String> }", "enum By { A, B, C }"],
    );
}

#[test]
fn a_tag_needs_no_field_and_no_twin() {
    let tag =
        |text: &str| format!("type: object, required: [is], properties: {{is: {{const: {text}}}}}");
    assert_declares(
        &format!(
            "{{oneOf: [{{{}, $ref: '#/$defs/Text'}}, {{{}, additionalProperties: false}}, \
             {{{}}}], $defs: {{Text: {{properties: {{text: {{type: string}}}}, type: object}}}}}}",
            tag("said"),
            tag("left"),
            tag("idle")
        ),
        &[
            "enum Root { Said(Text), Left, Idle(Idle) }",
            "struct Idle {  }",
            "struct Text { text: Option<String> }",
        ],
    );
}

#[test]
fn objects_with_one_property_are_variants() {
    let expected = ["enum Root { Say(String), Mute(bool) }"];
    let closed = "type: object, additionalProperties: false";
    let both = "properties: {say: {type: string}, mute: {type: boolean}}";
    assert_declares(
        &format!(
            "oneOf: [{{{closed}, required: [say], properties: {{say: {{type: string}}}}}}, \
             {{{closed}, required: [mute], properties: {{mute: {{type: boolean}}}}}}]"
        ),
        &expected,
    );
    assert_declares(
        &format!("{{{closed}, {both}, minProperties: 1, maxProperties: 1}}"),
        &expected,
    );
    assert_declares(
        &format!("{{{closed}, {both}, oneOf: [{{required: [say]}}, {{required: [mute]}}]}}"),
        &expected,
    );
}

#[test]
fn scalars_and_constants_hold_no_value() {
    assert_declares(
        "anyOf: [{type: string}, {type: [number, boolean]}]",
        &["enum Root { String(String), Number(Number), Boolean(bool) }"],
    );
    assert_declares(
        "oneOf: [{enum: [auto, 'off']}, {const: false}, {type: integer, minimum: 0}]",
        &["enum Root { Auto, Off, False, Integer(u64) }"],
    );
}

#[test]
fn known_strings_and_any_other() {
    for spelling in [
        "anyOf: [{enum: [opus, flac]}, {type: string}]",
        "{type: string, anyOf: [{const: opus}, {const: flac}, {}]}",
        "oneOf: [{enum: [opus, flac]}, {type: string, not: {enum: [opus, flac]}}]",
    ] {
        assert_declares(spelling, &["enum Root { Opus, Flac, Other(String) }"]);
    }
}

#[test]
fn null_makes_an_option_of_the_same_type() {
    let reference = "{$ref: '#/$defs/Level'}";
    assert_declares(
        &format!(
            "{{type: object, required: [a], properties: {{a: {{oneOf: [{reference}, {{type: \
             'null'}}]}}, b: {{anyOf: [{{const: null}}, {{allOf: [{reference}]}}]}}, c: {{type: \
             [string, boolean, 'null']}}}}, $defs: {{Level: {{enum: [low, high]}}}}}}"
        ),
        &[
            "struct Root { a: Option<Level>, b: Maybe<Level>, c: Maybe<C> }",
            "enum C { String(String), Boolean(bool) }",
            "enum Level { Low, High }",
        ],
    );
}

const TRIP: &str = "$defs: {
    Bus: {type: object, required: [stop], properties: {stop: {type: object, description: Where., properties: {a: {type: string}, b: {type: boolean}}}}},
    Tram: {type: object, required: [stop], properties: {stop: {properties: {b: {type: boolean}, a: {type: string, examples: [x]}}, type: object}}}}";

#[test]
fn identical_inline_types_are_one_and_identical_definitions_are_not() {
    assert_declares(
        TRIP,
        &[
            "struct Bus { stop: Stop }",
            "struct Stop { a: Option<String>, b: Option<bool> }",
            "struct Tram { stop: Stop }",
        ],
    );
    assert_declares(
        "$defs: {A: {enum: [x, y]}, B: {enum: [x, y]}}",
        &["enum A { X, Y }", "enum B { X, Y }"],
    );
}

#[test]
fn a_name_keeps_identical_types_apart() {
    let apart = declarations(&generate(TRIP, |generator| {
        generator.rename_type("/$defs/Bus/properties/stop", "Halt")
    }));
    assert_eq!(
        [&apart[0], &apart[2]],
        ["struct Bus { stop: Halt }", "struct Tram { stop: TramStop }"]
    );
}

#[test]
fn a_replacement_stands_in_within_checked_lists_and_tuples() {
    let schema = "{type: array, prefixItems: [{$ref: '#/$defs/Host'}, {type: array, minItems: 1, items: {$ref: '#/$defs/Host'}}], minItems: 2, items: false, $defs: {Host: {type: string, format: ipv4}}}";
    let replaced =
        generate(schema, |generator| generator.replace_type("Host", "std::net::Ipv4Addr"));
    let declared = declarations(&replaced);
    assert_eq!(
        [&declared[0], &declared[2]],
        ["struct Root(std::net::Ipv4Addr, RootItem1)", "struct RootItem1(Vec<std::net::Ipv4Addr>)"]
    );
}

#[test]
fn a_format_has_one_type() {
    assert_declares(
        "{type: object, required: [a, b, c], properties: {a: {type: string, format: uuid, title: \
         Id}, b: {type: array, items: {type: string, format: uuid}}, c: {type: string, format: \
         date-time}}}",
        &[
            "struct Root { a: Uuid, b: Vec<Uuid>, c: DateTime }",
            "struct DateTime(String)",
            "struct Uuid(String)",
        ],
    );
}

#[test]
fn an_integer_has_the_size_of_its_bounds_or_its_asserted_format() {
    let schema = "{type: object, required: [a, b, c], properties: {a: {type: integer, format: \
                  int32}, b: {type: integer, minimum: 0, exclusiveMaximum: 65536}, c: {type: \
                  integer, minimum: 1, maximum: 100}}}";
    assert_declares(schema, &["struct Root { a: i32, b: u16, c: C }", "struct C(u8)"]);
    let annotated = generate(schema, |generator| generator.formats(Formats::Annotate));
    assert_eq!(declarations(&annotated)[0], "struct Root { a: Integer, b: u16, c: C }");
}

#[test]
fn a_map_is_keyed_by_what_its_keys_must_be() {
    let expected = ["struct Root(BTreeMap<RootKey, bool>)", "struct RootKey(String)"];
    assert_declares(
        "{type: object, propertyNames: {maxLength: 3}, additionalProperties: {type: boolean}}",
        &expected,
    );
    assert_declares(
        "{type: object, patternProperties: {'^a': {type: boolean}}, additionalProperties: false}",
        &expected,
    );
    assert_declares(
        "{type: object, propertyNames: {enum: [a, b]}}",
        &["struct Root(BTreeMap<RootKey, Value>)", "enum RootKey { A, B }"],
    );
}

#[test]
fn an_if_that_the_type_decides_gives_way_to_its_side() {
    assert_declares(
        "{type: object, if: {type: object}, then: {properties: {a: {type: string}}}}",
        &["struct Root { a: Option<String> }"],
    );
    assert_declares(
        "{type: object, required: [a], properties: {a: {if: {type: 'null'}, else: {$ref: \
         '#/$defs/Side'}}}, $defs: {Side: {enum: [l, r]}}}",
        &["struct Root { a: Option<Side> }", "enum Side { L, R }"],
    );
    assert_declares(
        "{if: {type: array}, then: {items: {type: string}}, else: {type: string}}",
        &["enum Root { Array(Vec<String>), String(String) }"],
    );
}

#[test]
fn an_if_between_two_structures_is_an_enum() {
    assert_declares(
        "{type: object, if: {required: [url]}, then: {properties: {url: {type: string}}}, else: \
         {properties: {path: {type: string}}, required: [path]}}",
        &[
            "enum Root { Url(Url), Path(Path) }",
            "struct Path { path: String }",
            "struct Url { url: String }",
        ],
    );
    assert_declares(
        "{type: string, if: {minLength: 3}, then: {pattern: '^a'}, else: {pattern: '^b'}}",
        &["struct Root(String)"],
    );
}

#[test]
fn a_short_list_of_one_length_is_an_array() {
    let list = |length| {
        format!("{{type: array, items: {{type: boolean}}, minItems: {length}, maxItems: {length}}}")
    };
    assert_declares(&list(32), &["struct Root([bool; 32])"]);
    assert_declares(&list(33), &["struct Root(Vec<bool>)"]);
}

#[test]
fn only_definitions_make_no_root_unless_one_is_asked_for() {
    let schema = "$defs: {Note: {enum: [a, b]}}";
    assert_declares(schema, &["enum Note { A, B }"]);
    let named = |name: &str| generate(schema, |generator| generator.root(name));
    assert_eq!(declarations(&named("Any")), ["struct Any(Value)", "enum Note { A, B }"]);
    assert_eq!(declarations(&named("Note")), ["enum Note { A, B }"]);
    assert_eq!(named("Note").root(), "Note");
}

#[test]
fn slips_get_a_warning_with_their_place() {
    let slips = [
        (
            "$defs: {Coupon: {type: object, required: [code], additionalProperties: false}}",
            "an object can never occur",
            "/$defs/Coupon",
        ),
        (
            "oneOf: [{type: object, required: [a]}, {type: object, required: [a, b], properties: \
             {b: {type: string}}}]",
            "can never be chosen",
            "/oneOf/1",
        ),
        ("{type: string, pattern: '^[[:alpha:]_]+$'}", "[:alpha:] is a POSIX class", "/pattern"),
        ("{type: object, required: [a, a]}", "\"a\"", "/required"),
    ];
    for (schema, message, pointer) in slips {
        let generated = generate(schema, |generator| generator);
        let [warning] = generated.warnings() else {
            panic!("{schema}: {:?}", generated.warnings())
        };
        assert!(warning.message().contains(message), "{warning:?}");
        assert!(format!("{:?}", warning.place()).contains(pointer), "{warning:?}");
    }
}

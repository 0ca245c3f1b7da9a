//! Other formats through serde, and other dialects through schemars.

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};
use typetight_runtime::Document;
use typetight_tests::modules::faults::{Chain, Port, Search};

fn value<E>(read: Result<Search, E>) -> Option<Value> {
    Some(read.ok()?.to_value().unwrap())
}

#[test]
fn a_format_of_plain_text_is_asked_for_the_types_of_the_schema() {
    let query = |text| value(serde_urlencoded::from_str(text));
    let row = |line: &str| {
        let text = format!("code,page,exact\n{line}\n");
        value(csv::Reader::from_reader(text.as_bytes()).deserialize().next().unwrap())
    };
    let whole = Some(json!({"code": "123", "page": 2, "exact": true}));
    assert_eq!([query("code=123&page=2&exact=true"), row("123,2,true")], [whole.clone(), whole]);
    assert_eq!(row("a,,"), Some(json!({"code": "a"})));
    assert_eq!(
        [query("code=a&page=0"), query("code=a&size=1"), row("a,,true")],
        [None, None, None]
    );
}

#[test]
fn a_toml_datetime_is_a_string_and_a_yaml_null_is_no_absence() {
    let read = value(toml::from_str("code = 'a'\nsince = 2026-01-05T10:30:00Z"));
    assert_eq!(read, Some(json!({"code": "a", "since": "2026-01-05T10:30:00Z"})));
    assert_eq!(value(toml::from_str("code = 'a'\nsince = 2026-01-05")), None);
    assert_eq!(value(serde_norway::from_str("code: a\npage: null")), None);
}

#[test]
fn a_checked_integer_is_the_key_of_a_json_map() {
    let read = |text| serde_json::from_str::<BTreeMap<Port, bool>>(text).ok();
    assert_eq!(serde_json::to_string(&read(r#"{"80":true}"#)).unwrap(), r#"{"80":true}"#);
    assert_eq!(read(r#"{"0":true}"#), None);
    assert!(
        serde_json::from_str::<Port>("80.0").is_ok()
            && serde_json::from_str::<Port>("\"80\"").is_err()
    );
}

#[test]
fn a_json_schema_follows_the_settings_of_schemars() {
    let export = |settings: SchemaSettings| {
        settings.into_generator().into_root_schema_for::<Search>().to_value()
    };
    let inline =
        || SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    assert!(!export(inline()).to_string().contains("$ref"));
    assert!(
        inline()
            .into_generator()
            .into_root_schema_for::<Chain>()
            .as_value()
            .to_string()
            .contains("$ref")
    );

    let mut openapi = export(SchemaSettings::openapi3());
    openapi["$schema"] = "http://json-schema.org/draft-04/schema#".into();
    for schema in [export(SchemaSettings::draft07()), openapi] {
        assert!(!schema.to_string().contains("dependentRequired"));
        let judge = jsonschema::validator_for(&schema).unwrap();
        assert!(judge.is_valid(&json!({"code": "a", "exact": true, "page": 1})));
        assert!(!judge.is_valid(&json!({"code": "a", "exact": true})));
    }
}

//! Other formats through serde, and other dialects through schemars.

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};
use typetight_runtime::Document;
use typetight_tests::modules::faults::{Chain, Port, Search};
use typetight_tests::modules::logins::{DateTime, Row};
use typetight_tests::modules::plain_logins::SetTagsRequest;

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

fn through_csv(rows: &[Row]) -> Result<Vec<Row>, csv::Error> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.serialize(row))?;
    csv::Reader::from_reader(&writer.into_inner().unwrap()[..]).deserialize().collect()
}

#[test]
fn no_format_changes_a_value() {
    let rows = [
        json!({"name": "1", "code": "007", "size": 5, "price": 9_007_199_254_740_993_u64, "note": "a"}),
        json!({"name": "NaN", "code": 7, "size": "all", "price": 1.0, "count": -1, "note": "true"}),
    ]
    .map(|row| Row::from_value(row).unwrap());
    assert_eq!(through_csv(&rows).unwrap(), rows);
    for row in rows {
        let query = serde_urlencoded::to_string(&row).unwrap();
        assert_eq!(serde_urlencoded::from_str::<Row>(&query).unwrap(), row);
        assert_eq!(serde_html_form::from_str::<Row>(&query).unwrap(), row);
        assert_eq!(ron::from_str::<Row>(&ron::to_string(&row).unwrap()).unwrap(), row);
    }
    let row = |json: Value| Row::from_value(json).unwrap();
    assert_eq!(serde_html_form::from_str::<Row>("name=&count=").unwrap(), row(json!({"name": ""})));
    let undeclared =
        csv::Reader::from_reader(&b"name,zip\na,01234"[..]).deserialize::<Row>().next();
    assert_eq!(undeclared.unwrap().unwrap(), row(json!({"name": "a", "zip": "01234"})));
}

#[test]
fn csv_refuses_what_it_would_lose() {
    for row in [json!({"name": "a", "zip": "1"}), json!({"name": "a", "note": ""})] {
        assert!(through_csv(&[Row::from_value(row).unwrap()]).is_err());
    }
}

#[test]
fn a_fraction_is_no_integer_however_it_is_read() {
    let text = r#"{"name": "a", "count": 9007199254740993.5}"#;
    assert!(Row::from_json(text).is_err() && Row::from_yaml(text).is_err());
    assert!(serde_json::from_str::<Row>(text).is_err() && ron::from_str::<Row>(text).is_err());
    assert!(serde_urlencoded::from_str::<Row>("name=a&count=9007199254740993.5").is_err());
    assert!(Row::from_json(&text.replace("count", "price")).is_ok());
}

#[test]
fn a_large_whole_number_with_a_point_is_an_integer_on_its_own_too() {
    use typetight_tests::modules::serial::Serial;
    let serial: Serial = serde_json::from_str("9007199254740992.0").unwrap();
    assert_eq!(serial.to_json().unwrap(), "9007199254740992");
    assert!(serde_json::from_str::<Serial>("9007199254740992.5").is_err());
    let keyed: std::collections::BTreeMap<Serial, bool> =
        serde_json::from_str(r#"{"7": true}"#).unwrap();
    assert_eq!(keyed.keys().next().unwrap().to_json().unwrap(), "7");
}

#[test]
fn no_conversion_shifts_an_instant() {
    let instant = chrono::DateTime::from_timestamp(1_000_000_000, 5).unwrap();
    let with_seconds = instant.with_timezone(&chrono::FixedOffset::east_opt(3_630).unwrap());
    for text in [DateTime::try_from(instant), DateTime::try_from(with_seconds)] {
        assert_eq!(text.unwrap().to_chrono_utc(), Some(instant));
    }
}

#[test]
fn a_plain_body_keeps_its_limits() {
    assert!(serde_json::from_str::<SetTagsRequest>(r#"["abc"]"#).is_ok());
    assert!(serde_json::from_str::<SetTagsRequest>(r#"["abcd"]"#).is_err());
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

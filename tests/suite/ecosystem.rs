//! The types among serde's attributes, schemars, chrono and jiff.

use agent_schemas::harness::CheckDate;
use agent_schemas::{Document, Harness, ProviderDescriptor};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use typetight_tests::modules::drawing::DateTime;
use typetight_tests::{read_json, same, subjects, validator};

use crate::round_trip::documents;
use crate::schema_path;

#[derive(Serialize, Deserialize, JsonSchema)]
struct Flattened {
    run: u32,
    #[serde(flatten)]
    provider: ProviderDescriptor,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "tag")]
enum Tagged {
    Harness(Harness),
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Nested {
    providers: Vec<ProviderDescriptor>,
    import: Option<agent_schemas::AgentImport>,
}

fn check_with_key<T: Serialize + serde::de::DeserializeOwned>(name: &str, key: &str, value: Value) {
    let schema = read_json(schema_path(name));
    let judge = validator(&schema);
    for document in
        documents(&schema_path(name))[..2_000].iter().filter(|document| document.is_object())
    {
        let mut outer = document.clone();
        outer[key] = value.clone();
        let output = serde_json::from_str::<T>(&outer.to_string())
            .map(|typed| serde_json::to_value(typed).unwrap());
        assert_eq!(
            output.is_ok_and(|output| same(&outer, &output, &schema, vec![&schema])),
            judge.is_valid(document),
            "{outer}"
        );
    }
}

#[test]
fn types_stay_exact_when_flattened_or_tagged() {
    check_with_key::<Flattened>("provider-descriptor", "run", json!(1));
    check_with_key::<Tagged>("harness", "tag", json!("Harness"));
}

#[test]
fn the_schema_for_schemars_is_equivalent_to_the_source() {
    for subject in subjects() {
        let source = validator(&read_json(&subject.schema));
        let exported = validator(&(subject.json_schema)());
        for document in documents(&subject.schema).iter().take(3_000) {
            assert_eq!(exported.is_valid(document), source.is_valid(document), "{document}");
        }
    }
    assert_eq!(
        schemars::schema_for!(Harness).get("description"),
        read_json(schema_path("harness")).get("description")
    );
}

#[test]
fn it_stays_right_inside_a_derived_schema() {
    let derived = validator(schemars::schema_for!(Nested).as_value());
    for (provider, import) in documents(&schema_path("provider-descriptor"))
        .iter()
        .zip(documents(&schema_path("agent-import")))
        .take(2_000)
    {
        let document = json!({"providers": [provider], "import": import});
        assert_eq!(
            derived.is_valid(&document),
            Nested::deserialize(&document).is_ok(),
            "{document}"
        );
    }
}

#[test]
fn a_type_exposes_its_schema() {
    let source = std::fs::read_to_string(schema_path("harness")).unwrap().replace("\r\n", "\n");
    assert_eq!(
        (Harness::schema_text(), Harness::schema_uri()),
        (source.as_str(), read_json(schema_path("harness"))["$id"].as_str())
    );
    assert_eq!(agent_schemas::harness::Limits::schema_pointer(), "/properties/limits");
}

#[test]
fn dates_convert_both_ways() -> Result<(), agent_schemas::Error> {
    let date: CheckDate = "2024-02-29".parse()?;
    assert_eq!(CheckDate::try_from(date.to_chrono().unwrap())?, date);
    assert_eq!(date.to_jiff(), Some(jiff::civil::date(2024, 2, 29)));
    assert!(
        CheckDate::try_from(chrono::NaiveDate::MAX).is_err()
            && CheckDate::try_from(jiff::civil::Date::MIN).is_err()
    );

    let instant: DateTime = "1970-01-01t01:00:01.2500000000+01:00".parse()?;
    assert_eq!(instant.to_chrono().unwrap().timestamp_millis(), 1_250);
    assert_eq!(DateTime::try_from(instant.to_jiff().unwrap())?, "1970-01-01T00:00:01.25Z");
    Ok(())
}

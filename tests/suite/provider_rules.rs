//! The hand-written rules of the provider descriptor, exhaustively.

use agent_schemas::provider_descriptor::*;
use agent_schemas::{Document, Maybe};
use agent_schemas_generated::provider_descriptor::ProviderDescriptor as Generated;
use serde_json::{Map, Value, json};
use typetight_tests::{read_json, validator};

use crate::schema_path;

/// The fields that a rule mentions, each with a value that is right in itself.
fn conditional_fields() -> Vec<(String, Value)> {
    let [aws, acpx] = ["aws-agentcore", "acpx"]
        .map(|name| read_json(format!("documents/provider-descriptor/valid/{name}.json")));
    let mut fields: Map<String, Value> =
        [aws, acpx].iter().flat_map(|document| document.as_object().unwrap().clone()).collect();
    fields.retain(|key, _| {
        !["provider", "driver", "executionKind", "service", "model", "providerVersion"]
            .contains(&key.as_str())
    });
    fields.insert("acpxRecordId".into(), json!("record"));
    fields.into_iter().collect()
}

/// Every provider × driver × execution kind × service, where service may be absent or null.
fn selectors() -> Vec<Value> {
    let services: Vec<Option<Value>> = [None, Some(Value::Null)]
        .into_iter()
        .chain(Service::ALL.iter().map(|service| Some(json!(service))))
        .collect();
    let mut all = Vec::new();
    for (provider, driver) in Provider::ALL
        .iter()
        .flat_map(|provider| Driver::ALL.iter().map(move |driver| (provider, driver)))
    {
        for (kind, service) in ExecutionKind::ALL
            .iter()
            .flat_map(|kind| services.iter().map(move |service| (kind, service)))
        {
            let mut document = json!({"provider": provider, "driver": driver, "executionKind": kind, "model": null, "providerVersion": "1"});
            document
                .as_object_mut()
                .unwrap()
                .extend(service.clone().map(|service| ("service".into(), service)));
            all.push(document);
        }
    }
    all
}

fn check(judge: &jsonschema::Validator, document: &Value) -> bool {
    let text = document.to_string();
    let descriptor = ProviderDescriptor::from_json(&text);
    let generated = Generated::from_json(&text);
    assert_eq!([descriptor.is_ok(), generated.is_ok()], [judge.is_valid(document); 2], "{text}");
    match (descriptor, generated) {
        (Ok(descriptor), Ok(generated)) => {
            assert_eq!(descriptor.to_value().unwrap(), *document);
            assert_eq!(ProviderDescriptor::from(generated.clone()), descriptor);
            assert_eq!(Generated::from(descriptor), generated);
            true
        }
        (descriptor, _) => {
            assert!(!descriptor.unwrap_err().to_string().contains("bug"), "{text}");
            false
        }
    }
}

/// Every selector, with each field in its three states while the others are all absent, and all
/// present.
fn exhaustive_documents() -> Vec<Value> {
    let fields = conditional_fields();
    let mut documents = Vec::new();
    for selector in selectors() {
        for others in [&fields[..0], &fields[..]] {
            for (key, value) in &fields {
                for state in [None, Some(&Value::Null), Some(value)] {
                    let mut document = selector.as_object().unwrap().clone();
                    document.extend(
                        others
                            .iter()
                            .filter(|other| other.0 != *key && other.0 != "processId")
                            .cloned(),
                    );
                    document.extend(state.map(|state| (key.clone(), state.clone())));
                    documents.push(document.into());
                }
            }
        }
    }
    documents
}

#[test]
fn every_selector_with_each_field_absent_null_or_present() {
    let judge = validator(&read_json(schema_path("provider-descriptor")));
    assert_eq!((selectors().len(), conditional_fields().len()), (200, 12));
    let accepted = exhaustive_documents().iter().filter(|document| check(&judge, document)).count();
    assert!(accepted > 150);
}

/// The other 195 selectors are illegal whatever the fields, and a null where the type has none is
/// too.
#[test]
fn every_legal_selector_with_every_combination_of_fields() {
    let schema = read_json(schema_path("provider-descriptor"));
    let judge = validator(&schema);
    let fields = conditional_fields();
    let with = |selector: &Value, fields: &[(String, Value)]| {
        Value::from_iter(
            selector.as_object().unwrap().clone().into_iter().chain(fields.iter().cloned()),
        )
    };
    let without_process: Vec<_> =
        fields.iter().filter(|field| field.0 != "processId").cloned().collect();
    let legal: Vec<Value> = selectors()
        .into_iter()
        .filter(|selector| judge.is_valid(&with(selector, &without_process)))
        .collect();
    assert_eq!(legal.len(), 5);

    let mut combinations = vec![Vec::new()];
    for (key, value) in fields {
        let states =
            [Some(value), schema["properties"][&key]["type"].is_array().then_some(Value::Null)];
        let more: Vec<Vec<_>> = states
            .into_iter()
            .flatten()
            .flat_map(|state| {
                combinations
                    .iter()
                    .map(|known| [known.clone(), vec![(key.clone(), state.clone())]].concat())
                    .collect::<Vec<_>>()
            })
            .collect();
        combinations.extend(more);
    }
    for (selector, fields) in
        legal.iter().flat_map(|selector| combinations.iter().map(move |fields| (selector, fields)))
    {
        check(&judge, &with(selector, fields));
    }
}

#[test]
fn each_variant_is_built_from_what_it_requires() -> Result<(), agent_schemas::Error> {
    let version: ProviderVersion = "1".parse()?;
    let descriptors = [
        ProviderDescriptor::Codex(
            LocalDescriptor::new(None, version.clone()).with_process_id(7.try_into()?),
        ),
        ProviderDescriptor::Opencode(OpencodeDescriptor::new(None, version.clone())),
        ProviderDescriptor::ClaudeManaged(
            ClaudeManagedDescriptor::new(None, version.clone())
                .with_provider_session_id("s".parse()?),
        ),
        ProviderDescriptor::AwsAgentcore(AwsAgentcoreDescriptor::new(
            None,
            version.clone(),
            "arn".parse()?,
            "q".parse()?,
            "m".parse()?,
        )),
        ProviderDescriptor::Acpx(AcpxDescriptor::new(
            None,
            version,
            None,
            Agent::Pi,
            "m".parse()?,
            "p".parse()?,
            "2".parse()?,
            None,
        )),
    ];
    let judge = validator(&read_json(schema_path("provider-descriptor")));
    for (descriptor, provider) in descriptors.iter().zip(Provider::ALL) {
        assert!(descriptor.provider() == *provider && check(&judge, &descriptor.to_value()?));
    }
    Ok(())
}

#[test]
fn builders_and_accessors_reach_every_property() -> Result<(), agent_schemas::Error> {
    let content = AcpxDescriptor::builder()
        .agent(Agent::Pi)
        .agent_process_id(None)
        .acpx_record_id(Some("r".parse()?))
        .requested_model("m".parse()?)
        .agent_server_package("p".parse()?)
        .agent_server_version("1".parse()?)
        .provider_session_id("s".parse()?)
        .maybe_process_id(None)
        .model(None)
        .provider_version("2".parse()?);
    let descriptor = ProviderDescriptor::Acpx(content.build());
    assert_eq!(ProviderDescriptor::from_json(&descriptor.to_json()?)?, descriptor);
    assert_eq!(descriptor.provider_session_id().map(|id| id.as_str()), Maybe::Value("s"));
    assert_eq!(
        (descriptor.process_id(), descriptor.agent_process_id()),
        (Maybe::Absent, Maybe::Null)
    );
    assert_eq!((descriptor.agent(), descriptor.endpoint_arn()), (Some(&Agent::Pi), None));
    Ok(())
}

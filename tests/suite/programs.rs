//! Programs against generated types, with and without the settings that change them.

use serde_json::json;
use typetight_runtime::{Document, Maybe};
use typetight_tests::modules::{plain_usage, usage};

#[test]
fn the_descriptor_is_one_enum_that_gives_every_property() {
    use agent_schemas_generated::provider_descriptor::*;

    let mut managed = ClaudeManagedDescriptor::new(None, "1.0".parse().unwrap());
    managed.process_id = Maybe::Null;
    let descriptor = ProviderDescriptor::from(managed);
    assert_eq!(descriptor.execution_kind(), ExecutionKind::RemoteService);
    assert_eq!(descriptor.service(), Some(Service::AnthropicManagedAgents));
    assert_eq!((descriptor.process_id(), descriptor.model()), (Maybe::Null, None));
    let expected = json!({
        "provider": "claude_managed", "driver": "claude_managed_agents_api", "model": null,
        "executionKind": "remote_service", "providerVersion": "1.0", "processId": null,
        "service": "anthropic_managed_agents",
    });
    assert_eq!(descriptor.to_value().unwrap(), expected);
}

#[test]
fn counts_and_texts_behave_as_plain_ones() {
    let mut call = usage::Usage::new(1.into(), "hi".into()).with_limit(512);
    let _: typetight_runtime::Integer = call.used;
    call.used += 2;
    assert!(call.used == 3 && call.used + call.used > 5);
    assert_eq!(u64::try_from(call.used), Ok(3));
    assert_eq!(usage::Retries::try_from(9).unwrap() + 1, 10);
    assert_eq!(usage::User::try_from("ab").unwrap() + "cde", "abcde");
    assert!(
        call.clone().with_share(0.25).share.is_some_and(|share| share < 0.5 && share * 4 == 1.0)
    );
    assert!(
        call.clone().with_share(f64::NAN).to_json().is_err() && usage::Heat::try_from(2.5).is_err()
    );
    assert!(usage::Status::N404 as u16 == 404 && usage::Tier::Free == "free");
    assert_eq!(usage::Status::N404.to_json().unwrap(), "404");
    let built = usage::Usage::builder().content("hi").used(3).limit(512).build();
    assert_eq!(built, call);
}

#[test]
fn a_conditional_property_is_typed_and_loses_nothing() {
    let read =
        |account| usage::Usage::from_value(json!({"used": 1, "content": "", "account": account}));
    assert_eq!(read(json!("a")).unwrap().account.as_deref(), Some("a"));
    let other = read(json!(7)).unwrap();
    assert_eq!((&other.account, &other.to_value().unwrap()["account"]), (&None, &json!(7)));
    assert!(other.clone().with_billed(true).to_json().is_err());
    assert!(other.with_account("twice").to_json().is_err());
}

#[test]
fn plain_fields_are_checked_as_they_are_read_and_written() {
    let call = || plain_usage::Usage::new(1.into(), "hi".into());
    let fine = call().with_user("anna").with_retries(9).with_labels(vec!["a".into()]);
    assert_eq!(plain_usage::Usage::from_json(&fine.to_json().unwrap()).unwrap(), fine);
    for (call, pointer) in [
        (call().with_user("annabel"), "/user"),
        (call().with_retries(0), "/retries"),
        (call().with_labels(vec![String::new()]), "/labels/0"),
    ] {
        assert_eq!(call.to_json().unwrap_err().violations()[0].pointer(), pointer);
        assert!(serde_json::to_string(&call).is_err());
    }
    assert!(
        plain_usage::Usage::from_value(json!({"used": 1, "content": "", "user": "annabel"}))
            .is_err()
    );
}

#[test]
fn open_enums_keep_new_values_and_still_check_known_ones() {
    use plain_usage::{Part, Tier, Usage};
    let document = json!({"used": 1, "tier": "gold", "content": [{"type": "audio", "rate": 8}]});
    let call = Usage::from_value(&document).unwrap();
    assert_eq!(call.tier, Some(Tier::Other("gold".into())));
    let part = &call.content.as_array().unwrap()[0];
    assert!(matches!(part, Part::Other(_)) && part.type_() == "audio");
    assert_eq!(call.to_value().unwrap(), document);
    assert!(
        Part::from_value(json!({"type": "text"})).is_err() && Part::from_value(json!({})).is_err()
    );
    assert!(usage::Usage::from_value(&document).is_err());
}

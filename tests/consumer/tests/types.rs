//! Run in release mode, where miscompilations show, both with and without `exotic-json`.

use std::net::Ipv4Addr;

use agent_schemas::Harness;
use consumer::order::Order;
use hosts::host::{Host, Kind};
use hosts::Document;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{json, Value};
use strum::EnumCount;

#[derive(Serialize, Deserialize)]
struct Flattened<T> {
    #[serde(flatten)]
    inner: T,
}

/// What each way of reading and writing makes of the text, if all agree.
fn round_trip<T: Document + Serialize + DeserializeOwned>(text: &str) -> Option<String> {
    let value: Value = serde_json::from_str(text).unwrap();
    let own = T::from_json(text).ok().map(|typed| typed.to_json().unwrap());
    let others = [
        serde_json::from_str::<T>(text).ok(),
        serde_json::from_reader(text.as_bytes()).ok(),
        serde_json::from_value(value.clone()).ok(),
        T::deserialize(&value).ok(),
        T::from_value(&value).ok(),
        serde_json::from_str::<Flattened<T>>(text).ok().map(|outer| outer.inner),
    ];
    for (way, typed) in others.into_iter().enumerate() {
        assert_eq!(typed.map(|typed| serde_json::to_string(&typed).unwrap()), own, "{way}: {text}");
    }
    own
}

#[test]
fn numbers_and_unknown_keys_come_back() {
    // serde_json reads some of these one unit off, unless `float_roundtrip` is on.
    let long = (2..200).map(|number| json!(f64::from(number).sqrt() * 1e-7).to_string());
    let edges = ["1", "1.0", "-2", "0.1", "1e+300", "18446744073709551615"].map(String::from);
    for weight in long.chain(edges) {
        let text = format!(r#"{{"id":"AB1","weight":{weight},"z":[{weight},null]}}"#);
        assert_eq!(round_trip::<Order>(&text), Some(text));
    }
    assert_eq!(
        round_trip::<Order>(r#"{"id":"AB1","count":1e2}"#).unwrap(),
        r#"{"id":"AB1","count":100}"#
    );
}

#[test]
fn invalid_documents_are_refused() {
    for fields in [r#""count":0"#, r#""count":1.5"#, r#""weight":"1""#, r#""weight":null"#] {
        assert_eq!(round_trip::<Order>(&format!(r#"{{"id":"AB1",{fields}}}"#)), None);
    }
    assert_eq!(round_trip::<Order>(r#"["AB1"]"#), None);
}

#[test]
fn a_harness_is_exact() {
    let minimal = include_str!("../../documents/harness/valid/minimal.json");
    for (temperature, is_valid) in [("0.25", true), ("2", true), ("2.5", false), ("-0.5", false)] {
        let text = minimal
            .replace(r#""limits": {}"#, &format!(r#""limits": {{"temperature": {temperature}}}"#));
        let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
        assert_eq!(
            round_trip::<Harness>(&text).as_deref().map(parse),
            is_valid.then(|| parse(&text))
        );
    }
}

#[test]
fn the_configuration_shapes_the_types() {
    let text = r#"{"address":"10.0.0.1","release":"1.2.3","peers":["10.0.0.2"],"type":"vm","owner":"no address"}"#;
    assert_eq!(round_trip::<Host>(text).unwrap(), text);
    let host = Host::from_json(text).unwrap();
    assert_eq!(
        (host.address, host.peers),
        (Ipv4Addr::new(10, 0, 0, 1), Some(vec![Ipv4Addr::new(10, 0, 0, 2)]))
    );
    assert_eq!((host.release.unwrap().minor, host.kind), (2, Some(Kind::Virtual)));
    assert_eq!((Kind::COUNT, size_of::<Kind>()), (2, 2));
}

#[test]
fn a_replaced_type_is_still_held_to_the_schema() {
    let pointer = |error: agent_schemas::Error| error.violations()[0].pointer().to_owned();
    for address in ["192.0.2.1", "10.x"] {
        assert_eq!(pointer(Host::from_value(json!({"address": address})).unwrap_err()), "/address");
    }
    assert_eq!(pointer(Host::new(Ipv4Addr::LOCALHOST).to_json().unwrap_err()), "/address");
}

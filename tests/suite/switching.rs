//! The settings for those who come from derived serde types.

use serde_json::json;
use typetight::{RoundTrip, Settings};
use typetight_runtime::Document;
use typetight_tests::modules::derived_job::{Job, Step};
use typetight_tests::modules::route::{Exporter, Route};

#[test]
fn an_absent_property_is_its_default_and_that_is_not_written() {
    let job = Job::from_value(json!({"count": 1, "owner": null, "steps": [{}]})).unwrap();
    assert_eq!((job.count, job.retries, job.ratio), (1_i64, 3_i64, None::<f64>));
    assert_eq!((job.queue.as_deref(), job.owner.as_deref()), (Some("main"), None));
    assert!(job.tags.is_empty() && job.labels.is_empty());
    assert_eq!((&job.steps[0], job.steps[0].shell.as_str()), (&Step::default(), "sh"));
    assert_eq!(job.to_value().unwrap(), json!({"count": 1, "steps": [{}]}));

    let changed = json!({"count": 1, "retries": 0, "queue": null, "tags": ["a"]});
    assert_eq!(Job::from_value(&changed).unwrap().to_value().unwrap(), changed);
    assert_eq!(Job::new(1).to_json().unwrap(), r#"{"count":1}"#);
}

#[test]
fn no_invalid_document_gets_in() {
    for invalid in [
        json!({"count": 1, "port": 80}),
        json!({"count": 1, "steps": []}),
        json!({"count": 1, "tags": null}),
    ] {
        assert!(Job::from_value(&invalid).is_err(), "{invalid}");
    }
    // A condition sees whether `port` is there, so it stays an `Option`.
    assert_eq!(Job::new(1).port, None);
    let suite =
        RoundTrip::new("shapes/job.yaml").settings(Settings::new().config("as-derived.toml"));
    let coverage = suite.check::<Job>();
    assert_eq!(coverage.enforced, coverage.assertions);
}

#[test]
fn a_number_is_refused_and_never_rounded() {
    for (text, pointer, ty) in [
        (r#"{"count": 9223372036854775808}"#, "/count", "i64"),
        (r#"{"count": 1, "ratio": 9007199254740993}"#, "/ratio", "f64"),
    ] {
        let error = Job::from_json(text).unwrap_err();
        let violation = &error.violations()[0];
        assert_eq!(violation.pointer(), pointer);
        assert_eq!(violation.message(), format!("the number does not fit in the type {ty}"));
    }
    assert!(Job::new(1).with_ratio(f64::NAN).to_json().is_err());
    assert!(Job::new(1).with_ratio(-0.5).to_json().is_err());
}

#[test]
fn an_open_object_with_one_key_is_an_exact_enum() {
    assert_eq!(Exporter::from_json(r#"{"port": 9}"#).unwrap(), Exporter::Port(9.into()));
    assert!(matches!(Exporter::from_json(r#"{"udp": true}"#), Ok(Exporter::Other(_))));
    assert!(Exporter::from_json(r#"{"file": true}"#).is_err());
    let coverage = RoundTrip::new("shapes/route.yaml").check::<Route>();
    assert_eq!(coverage.enforced, coverage.assertions);
}

//! A `Value` in the place of a type that has parts of its own.

use serde_json::json;
use typetight_runtime::{Document, Error};
use typetight_tests::modules::cut_payment::Payment;

fn pointer(error: Error) -> String {
    error.violations()[0].pointer().to_owned()
}

#[test]
fn the_schema_still_checks_what_a_value_stands_in_for() {
    let valid = json!({"intent": {"amount": 2, "card": {"fallback": {"amount": 1}}}});
    let mut payment = Payment::from_value(valid.clone()).unwrap();
    assert_eq!(payment.intent.as_ref(), valid.get("intent"));
    assert_eq!(serde_json::to_value(&payment).unwrap(), valid);

    let invalid = json!({"retries": [{"amount": 2, "card": {"fallback": {"amount": 0}}}]});
    let error = Payment::from_value(invalid).unwrap_err();
    assert_eq!(pointer(error), "/retries/0/card/fallback/amount");
    payment.intent = Some(json!([]));
    assert_eq!(pointer(payment.to_json().unwrap_err()), "/intent");
}

#[test]
fn debug_leaves_out_a_value_that_may_hold_a_password() {
    let intent = json!({"amount": 1, "card": {"pin": "hunter2"}});
    let payment = Payment::from_value(json!({"intent": intent, "retries": [intent]})).unwrap();
    let shown = format!("{payment:?}");
    assert!(shown.contains("<secret>") && !shown.contains("hunter2"), "{shown}");
}

//! Another type in the place of a generated one.

use serde_json::json;
use typetight_runtime::{Document, Error};
use typetight_tests::Digits;
use typetight_tests::modules::cut_payment::Payment;
use typetight_tests::modules::exact_ledger::Ledger;

use crate::editing::edited;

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

const LONG: &str = "0.12345678901234567891";
/// It has the same nearest `f64`.
const NEXT: &str = "0.12345678901234567892";

#[test]
fn a_decimal_type_gets_every_digit_and_gives_it_back() {
    let text = format!(r#"{{"balance":{LONG},"entries":[98765432109876543.21]}}"#);
    let ledger = Ledger::from_json(&text).unwrap();
    assert_eq!(ledger.balance, Some(Digits(LONG.into())));
    assert_eq!(ledger.to_json().unwrap(), text);
    assert_eq!(serde_json::to_string(&ledger).unwrap(), text);
    assert_eq!(Ledger::from_yaml(&ledger.to_yaml().unwrap()).unwrap(), ledger);
}

#[test]
fn editing_a_file_saves_every_digit_of_a_decimal_type() {
    for (name, template) in [
        ("a.json", r#"{"rate": 0.10000000000000000001, "entries": [LIST], "balance": BALANCE}"#),
        ("a.yaml", "rate: 0.10000000000000000001\nentries: [LIST]\nbalance: BALANCE # é\n"),
    ] {
        let text = |list: &str, balance| template.replace("LIST", list).replace("BALANCE", balance);
        let (after, saved) = edited::<Ledger>(name, text("1.50, 2", LONG).as_bytes(), |ledger| {
            ledger.balance = Some(Digits(NEXT.into()));
            ledger.entries.get_or_insert_default().push(Digits("98765432109876543.21".into()));
        });
        saved.unwrap();
        assert_eq!(String::from_utf8(after).unwrap(), text("1.50, 2, 98765432109876543.21", NEXT));
    }
}

#[test]
fn digits_that_an_alias_cannot_take_are_not_dropped_in_silence() {
    let before = format!("balance: &start {LONG}\nentries: [*start]\n");
    let (after, saved) = edited::<Ledger>("a.yaml", before.as_bytes(), |ledger| {
        ledger.entries = Some(vec![Digits(NEXT.into())]);
    });
    assert_eq!(pointer(saved.unwrap_err()), "/entries/0");
    assert_eq!(String::from_utf8(after).unwrap(), before);
}

//! Reading what a server sends against its own description, and what errors say of secrets.

use serde_json::{Value, json};
use typetight::{Sampler, Settings};
use typetight_runtime::__private::{AsJson, compact, equal};
use typetight_runtime::{Document, Tolerant};
use typetight_tests::modules::route::{Refund, Route, RouteEntry, Rule};
use typetight_tests::modules::{accounts, plain_accounts};

/// What is kept of an account with these slips, and where they are reported.
fn read<T: Document>(slips: Value) -> Option<(Value, Vec<String>)> {
    let mut account = json!({"id": "1", "name": "ann", "closed": null});
    account.as_object_mut().unwrap().extend(slips.as_object().unwrap().clone());
    account.as_object_mut().unwrap().retain(|_, value| value != "absent");
    let read: Tolerant<T> = serde_json::from_value(account.clone()).ok()?;
    let yaml: Tolerant<T> = serde_norway::from_str(&account.to_string()).unwrap();
    assert_eq!(yaml.violations(), read.violations());
    let pointers = read.violations().iter().map(|own| own.pointer().to_owned()).collect();
    assert_eq!(serde_json::to_value(&read).unwrap(), account);
    Some((held(&*read), pointers))
}

/// The value on its own, unchecked.
fn held(value: &impl AsJson) -> Value {
    serde_json::from_str(&compact(value.as_json())).unwrap()
}

fn route(document: Value) -> Tolerant<Route> {
    serde_json::from_value(document).unwrap()
}

#[test]
fn what_a_field_cannot_hold_is_left_out_and_reported() {
    let read = read::<accounts::AccountResponse>;
    let whole = json!({"id": "1", "name": "ann", "closed": null});
    assert_eq!(read(json!({})), Some((whole.clone(), vec![])));
    for (slip, pointer) in [
        (json!({"home": null}), "/home"),
        (json!({"home": "/page/2"}), "/home"),
        (json!({"plan": "gold"}), "/plan"),
        (json!({"closed": "absent"}), ""),
        (json!({"closed": 7}), "/closed"),
    ] {
        assert_eq!(read(slip), Some((whole.clone(), vec![pointer.into()])));
    }
    let keys = json!({"keys": [{"label": "long"}, {}, {"label": "a", "uses": "2"}]});
    let (kept, pointers) = read(keys).unwrap();
    assert_eq!((&kept["keys"], pointers.len()), (&json!([{"label": "a"}]), 3));
    assert_eq!(
        (read(json!({"name": "far too long"})), read(json!({"id": "absent"}))),
        (None, None)
    );
}

#[test]
fn what_a_plain_field_can_hold_is_kept_and_is_checked_once_it_is_taken_out() {
    let slips = json!({"name": "far too long", "home": "/2", "plan": "gold", "keys": [{"label": "long", "uses": null}]});
    let (kept, pointers) = read::<plain_accounts::AccountResponse>(slips).unwrap();
    assert_eq!(pointers, ["/home", "/keys/0/label", "/keys/0/uses", "/name"]);
    assert_eq!((&kept["name"], &kept["home"]), (&json!("far too long"), &json!("/2")));
    assert_eq!(kept["keys"], json!([{"label": "long"}]));
    let again = Tolerant::<plain_accounts::AccountResponse>::from_json(&kept.to_string()).unwrap();
    assert!(again.violations()[0].position().is_some() && again.into_inner().to_json().is_err());
}

#[test]
fn no_error_repeats_a_secret() {
    let texts = [
        r#"{"name": "ann", "closed": null, "password": "tulip42"}"#,
        r#"{"name": 7, "password": "tulip42, and long enough", "closed": null}"#,
        r#"{"password": "tulip42" "name"}"#,
    ];
    for text in texts {
        for error in
            [accounts::AccountRequest::from_json(text), accounts::AccountRequest::from_yaml(text)]
        {
            let error = error.unwrap_err();
            let said = error.report() + &serde_json::to_string(&error).unwrap();
            assert!(!said.contains("tulip"), "{said}");
        }
    }
    let error = "tulip42".parse::<accounts::AccountPassword>().unwrap_err();
    assert_eq!(error.violations()[0].message(), "expected at least 12 characters");
}

#[test]
fn a_list_keeps_the_items_that_can_be_read() {
    let account = |home: Value| json!({"id": "1", "name": "ann", "closed": null, "home": home});
    let list = json!([account("a:b".into()), 7, account(Value::Null)]).to_string();
    let read: Tolerant<Vec<accounts::AccountResponse>> = serde_json::from_str(&list).unwrap();
    let pointers = Vec::from_iter(read.violations().iter().map(|own| own.pointer()));
    assert_eq!((read.len(), &pointers[..]), (2, &["/1", "/2/home"][..]));
    assert!(Tolerant::<Option<accounts::AccountResponse>>::from_json(" null").unwrap().is_none());
    assert!(Tolerant::<Vec<accounts::AccountResponse>>::from_json("{}").is_err());
}

#[test]
fn leaving_out_shifts_no_tuple_and_chooses_no_other_variant() {
    for (key, value) in [
        ("position", json!([null, 48.8, 35])),
        ("entry", json!({"type": "chargeback", "amount": 500})),
    ] {
        let read = route(json!({"name": "a", key: value}));
        assert_eq!(held(&*read), json!({"name": "a"}));
        let left_out = read.violations()[0].left_out().unwrap();
        assert_eq!((left_out.pointer, left_out.json), (&*format!("/{key}"), &*value.to_string()));
    }
    let read = route(json!({"name": "a", "entry": {"type": "refund", "amount": 5, "note": 7}}));
    assert_eq!(read.entry, Some(RouteEntry::Refund(Refund::new(5.into()))));
}

#[test]
fn writing_puts_back_what_the_program_has_not_set() {
    let [first, odd, last] =
        [json!({"to": "/a", "code": 308, "weight": 1}), json!(7), json!({"to": "/c"})];
    let written = |change: fn(&mut Vec<Rule>)| {
        let mut read = route(json!({"name": "a", "rules": [first, odd, last]}));
        change(read.rules.as_mut().unwrap());
        serde_json::to_value(&read).map(|route| route["rules"].clone()).ok()
    };
    let new = json!({"to": "/new"});
    assert_eq!(written(|_| {}), Some(json!([first, odd, last])));
    assert_eq!(
        written(|rules| rules.push(Rule::new("/new"))),
        Some(json!([first, odd, last, new]))
    );
    assert_eq!(
        written(|rules| rules.insert(0, Rule::new("/new"))),
        Some(json!([new, first, odd, last]))
    );
    assert_eq!(written(|rules| drop(rules.remove(0))), Some(json!([odd, last])));
    assert_eq!(
        written(|rules| rules[0].to = "/b".into()).unwrap()[0],
        json!({"to": "/b", "code": 308, "weight": 1})
    );
    assert_eq!(written(|rules| rules[0].code = "301".parse().ok()).unwrap()[0]["code"], 301);

    // The place is in doubt.
    assert_eq!(written(|rules| rules.reverse()), None);
    assert_eq!(written(|rules| rules[0] = Rule::new("/new")), None);
    assert_eq!(written(Vec::clear), None);

    let mut read = route(json!({"name": "a", "entry": {"amount": 5, "note": 7}}));
    read.entry = Some(RouteEntry::Refund(Refund::new(5.into())));
    assert_eq!(
        serde_json::to_value(&read).unwrap()["entry"],
        json!({"type": "refund", "amount": 5})
    );
}

#[test]
fn a_rule_that_the_program_breaks_still_stops_it() {
    let text = r#"{"id": "1", "name": "ann", "closed": null, "home": 7}"#;
    let mut read = Tolerant::<plain_accounts::AccountResponse>::from_json(text).unwrap();
    read.name = "far too long".into();
    assert_eq!(read.to_json().unwrap_err().violations()[0].pointer(), "/name");
}

/// How many spoiled documents were read.
fn spoil<T: Document>(schema: &str) -> usize {
    let mut sampler = Sampler::new(schema, &Settings::new(), 7).unwrap();
    let mut count = 0;
    for round in 0..150 {
        let valid = sampler.valid().unwrap();
        let spoiled = (0..=round % 3).fold(valid, |document, _| sampler.mutate(&document));
        let Ok(read) = Tolerant::<T>::from_json(&spoiled.to_string()) else { continue };
        let written: Value = serde_json::from_str(&read.to_json().unwrap()).unwrap();
        assert!(equal(written.as_json(), spoiled.as_json()), "{spoiled}\n{written}");
        count += usize::from(!read.violations().is_empty());
    }
    count
}

#[test]
fn whatever_is_read_is_written_back_as_the_same_value() {
    assert!(spoil::<Route>("shapes/route.yaml") > 25);
    assert!(spoil::<agent_schemas::Harness>("../schemas/harness.schema.json") > 25);
    assert!(spoil::<agent_schemas::AgentImport>("../schemas/agent-import.schema.json") > 25);
}

#[test]
fn a_float_is_read_in_the_digits_that_go_writes() {
    let text = r#"{"name":"a","position":[123456789012345670000,0]}"#;
    assert_eq!(Route::from_json(text).unwrap().position.unwrap().0, 1.2345678901234567e20);
    assert!(Route::from_json(&text.replace("70000", "70001")).is_err());
}

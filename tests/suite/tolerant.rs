//! Reading what a server sends against its own description, and what errors say of secrets.

use serde_json::{Value, json};
use typetight_runtime::{Document, Tolerant};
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
    Some((serde_json::to_value(&read).unwrap(), pointers))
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

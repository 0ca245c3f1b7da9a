//! `Debug` shows no password, since it goes to logs.

use typetight_runtime::Document;
use typetight_tests::modules::{logins, plain_logins};

const LOGIN: &str = r#"{"user": "lovelace", "password": "tulip1", "token": "tulip2",
    "codes": ["tulip3"], "proof": "tulip4", "pasword": "tulip5"}"#;

#[test]
fn debug_shows_all_but_the_secrets() {
    let login = logins::Login::from_json(LOGIN).unwrap();
    let plain = plain_logins::Login::from_json(LOGIN).unwrap();
    for shown in [format!("{login:?}"), format!("{plain:?}")] {
        assert!(!shown.contains("tulip"), "{shown}");
        for part in ["lovelace", "password: <secret>", "token: Some(<secret>)", "\"pasword\""] {
            assert!(shown.contains(part), "{shown}");
        }
    }
    let parts = format!("{:?}", (&login.password, &login.codes, &login.proof));
    assert!(!parts.contains("tulip"), "{parts}");
    assert_eq!(
        format!("{:?}", logins::Login::builder().password(login.password)),
        "LoginBuilder { .. }"
    );
}

#[test]
fn a_file_that_is_being_edited_does_not_show_its_bytes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, LOGIN).unwrap();
    let shown = format!("{:?}", logins::Login::edit(&file).unwrap());
    assert!(shown.contains("lovelace") && !shown.contains("116, 117, 108"), "{shown}");
}

#[test]
fn an_error_of_serde_shows_no_secret() {
    let error = serde_json::from_str::<logins::Login>(r#"{"user": "lovelace", "password": "tul"}"#);
    let message = error.unwrap_err().to_string();
    assert!(message.contains("/password") && !message.contains("tul"), "{message}");
}

//! Documents and values at the edges: overlapping branches, huge integers, depth and budgets.

use serde_json::json;
use typetight_runtime::{Document, Error, ErrorKind, Loose};
use typetight_tests::modules::anything::Anything;
use typetight_tests::modules::drawing::{Drawing, DrawingNote};
use typetight_tests::modules::faults::*;
use typetight_tests::modules::wide::Wide;

fn nested(depth: usize) -> String {
    format!("{}{{}}{}", r#"{"next":"#.repeat(depth - 1), "}".repeat(depth - 1))
}

fn on_default_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn the_branch_that_declares_most_members_is_chosen() {
    let cases = [
        (json!({"text": "a"}), "Note("),
        (json!({"text": "a", "due": "friday"}), "Reminder("),
        (json!({"text": "a", "due": 5}), "Alarm("),
        (json!({"text": "a", "due": null, "loud": true}), "Note("),
        // `Alarm` declares all three, but refuses the document.
        (json!({"text": "a", "due": "friday", "loud": true}), "Reminder("),
    ];
    for (document, variant) in cases {
        let message = Message::from_value(&document).unwrap();
        assert!(format!("{message:?}").contains(variant), "{document} gave {message:?}");
        assert_eq!(message.to_value().unwrap(), document);
    }
}

#[test]
fn a_closed_branch_wins_only_over_later_ones_that_declare_as_much() {
    let cases = [
        (json!({"text": "a"}), "Label("),
        (json!({"text": 5}), "Counter("),
        (json!({"text": "a", "size": 1}), "Poster("),
        (json!({"size": 1}), "Poster("),
        (json!({"size": 1, "loud": true}), "Banner("),
        (json!({"loud": true}), "Banner("),
    ];
    for (document, variant) in cases {
        let sign = Sign::from_value(&document).unwrap();
        assert!(format!("{sign:?}").starts_with(variant), "{document} gave {sign:?}");
    }
}

#[test]
fn keys_are_read_however_they_are_spaced_and_spelled() {
    let expected = Sign::from_json(r#"{"text":"a","size":1}"#).unwrap();
    for space in ["", " ", "\r\n\t  ", &" ".repeat(40)] {
        for key in ["size", r"s\u0069ze"] {
            let text = format!(r#"_{{_"text"_:_"a"_,_"{key}"_:_1_}}_"#).replace('_', space);
            assert_eq!(Sign::from_json(&text).unwrap(), expected, "{text}");
            assert!(Sign::from_json(&text.replace('1', "1,")).is_err(), "{text}");
            assert!(Sign::from_json(&text.replace('}', "")).is_err(), "{text}");
            assert!(Sign::from_json(&text.replace('1', r#"1,"size":1"#)).is_err(), "{text}");
        }
    }
}

#[test]
fn an_integer_beyond_64_bits_is_exact_or_refused_by_name() -> Result<(), Error> {
    let exact = r#"{"size":18446744073709551616,"id":-36893488147419103232}"#;
    assert_eq!(Measure::from_json(exact)?.to_json()?, exact);
    assert!(Measure::from_json(r#"{"size":18446744073709555712}"#).is_err());
    let errors = [
        Measure::from_json(r#"{"id": [18446744073709551617]}"#).unwrap_err(),
        Measure::from_yaml("id: [-9223372036854775809]").unwrap_err(),
        Anything::from_json(r#"{"id": [12345678901234567890123]}"#).unwrap_err(),
    ];
    for error in errors {
        assert_eq!((error.kind(), error.violations()[0].pointer()), (ErrorKind::Limit, "/id/0"));
        assert!(error.to_string().starts_with("line 1") && error.to_string().contains("64 bits"));
    }
    Ok(())
}

#[test]
fn any_nesting_within_the_limit_is_read_and_written_on_a_default_stack() {
    fn round_trip<T: Document>(text: &str) {
        assert_eq!(T::from_json(text).unwrap().to_json().unwrap(), text);
        let error = T::from_json(&text.replace("{}", "5")).err().unwrap();
        assert_eq!(error.violations()[0].pointer(), "/next".repeat(127));
    }
    on_default_stack(|| {
        round_trip::<Wide>(&nested(128));
        round_trip::<Layered>(&nested(128));
    });
}

#[test]
fn a_value_that_nests_too_deeply_is_not_written() {
    on_default_stack(|| {
        let chain = |depth| (1..depth).fold(Chain::new(), |inner, _| Chain::new().with_next(inner));
        assert_eq!(chain(128).to_json().unwrap(), nested(128));
        for value in [chain(129), chain(200_000)] {
            assert_eq!(value.to_json().unwrap_err().kind(), ErrorKind::Limit);
            assert!(serde_json::to_string(&value).is_err() && value.to_yaml().is_err());
            std::mem::forget(value);
        }
    });
}

#[test]
fn a_value_in_the_wrong_place_is_not_written() {
    let empty = || Drawing::new(Vec::new());
    let mut shadowed = empty();
    shadowed.extra.insert("units".into(), json!("px"));
    let cases = [
        (shadowed, "/units: this key has another field"),
        (
            empty().with_margin(Loose::Other(json!(3))),
            "/margin: the value has a variant of its own",
        ),
        (
            empty().with_note(DrawingNote::Other(json!({}))),
            "/note: the value has a variant of its own",
        ),
    ];
    for (drawing, expected) in cases {
        assert!(drawing.to_json().unwrap_err().to_string().starts_with(expected));
    }
    assert!(
        empty()
            .with_margin(Loose::Other(json!("3")))
            .with_note(DrawingNote::Other(json!(1)))
            .to_json()
            .is_ok()
    );
}

/// One such string takes about a tenth of the budget, and another branch would accept it.
#[test]
fn back_references_have_one_budget_for_the_whole_document() {
    let echoes = |count| Echoes::from_value(json!(vec!["a".repeat(23); count]));
    assert!(echoes(1).unwrap().to_json().is_ok());
    assert_eq!(echoes(2_000).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn violations_come_in_the_order_of_the_source() {
    let error = Search::from_json(r#"{"$schema": "a", "page": "80", "code": 5}"#).unwrap_err();
    let pointers: Vec<&str> = error.violations().iter().map(|own| own.pointer()).collect();
    assert_eq!(pointers, ["/$schema", "/page", "/code"]);
    assert!(error.violations()[0].help().unwrap().contains("editor"));
}

#[test]
fn everyday_yaml_is_read() -> Result<(), Error> {
    let text = "title: \"Done \\ud83c\\udf89\"\nitems:\n  enum: [\n    'on',\n  ]\n";
    assert_eq!(
        Anything::from_yaml(text)?.0,
        json!({"title": "Done 🎉", "items": {"enum": ["on"]}})
    );
    Ok(())
}

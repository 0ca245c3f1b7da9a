//! What each shape reads and writes, on the schemas in `shapes/`.

use agent_schemas::{Document, Error, Maybe, harness};
use serde_json::{Value, json};
use typetight_runtime::{Loose, Number};
use typetight_tests::modules::drawing::*;
use typetight_tests::modules::faults::{Message, Sign};

pub fn drawing(fields: Value) -> Result<Drawing, Error> {
    let mut document = json!({"layers": []});
    document.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    Drawing::from_value(document)
}

fn with_extra(key: &str, value: Value) -> Drawing {
    let mut drawing = Drawing::new(Vec::new());
    drawing.extra.insert(key.into(), value);
    drawing
}

#[test]
fn checked_values_convert_and_explain() -> Result<(), Error> {
    assert_eq!("hx-a".parse::<harness::HarnessId>()?.as_str(), "hx-a");
    assert_eq!(harness::Autonomy::try_from("A2")?.to_string(), "A2");
    assert_eq!(harness::PositiveInteger::try_from(5)?.get(), 5);
    assert_eq!("0.5".parse::<harness::Temperature>()?.as_f64(), 0.5);
    assert_eq!(
        harness::Temperature::try_from(2.5).unwrap_err().to_string(),
        "invalid Temperature (harness.schema.json#/properties/limits/properties/temperature): \
 expected at most 2, found 2.5"
    );
    assert_eq!(
        harness::Temperature::try_from(f64::NAN).unwrap_err().to_string(),
        "expected a finite number, found NaN"
    );
    assert_eq!("plan".parse::<harness::ModelRole>().unwrap_err().violations()[0].keyword(), "enum");
    assert!(harness::InterfaceList::try_from(vec![harness::Interface::Other; 2]).is_err());
    Ok(())
}

#[test]
fn a_default_is_offered_and_never_written() -> Result<(), Error> {
    let mut drawing = Drawing::new(Vec::new());
    assert_eq!(
        (drawing.units_or_default(), drawing.scale_or_default()),
        (Units::Px, Some(1.5.into()))
    );
    assert_eq!(drawing.to_json()?, r#"{"layers":[]}"#);
    drawing.scale = Maybe::Null;
    assert_eq!(
        (drawing.scale_or_default(), drawing.to_json()?),
        (None, r#"{"layers":[],"scale":null}"#.into())
    );
    Ok(())
}

#[test]
fn unions_conditions_and_untyped_schemas_have_typed_fields() -> Result<(), Error> {
    let drawing = drawing(
        json!({"layers": [{"radius": 2, "kind": "circle"}, "x"], "note": {"text": "hi"}, "paper": true, "margin": 3, "own": 1}),
    )?;
    assert_eq!(
        drawing.layers,
        [LayerCircle::new(Number::from(2).try_into()?).into(), Layer::String("x".into())]
    );
    assert_eq!(
        drawing.note.as_ref().and_then(|note| note.as_object()?.text.as_deref()),
        Some("hi")
    );
    assert_eq!((drawing.margin, drawing.extra["own"].clone()), (Some(3), json!(1)));
    Ok(())
}

#[test]
fn what_rust_can_build_and_the_schema_refuses_is_not_written() {
    let empty = || Drawing::new(Vec::new());

    let cases = [
        (
            empty().with_paper(true),
            r#"missing required property "margin"; this rule applies because "paper" is true"#,
        ),
        (
            with_extra("margin", json!(-1)).with_paper(true),
            r#"/margin: expected at least 0, found -1; this rule applies because "paper" is true"#,
        ),
        (
            empty().with_note(Note::Other(json!({"text": 1}))),
            "/note/text: expected a string, found 1",
        ),
        (
            empty().with_origin(Origin(0.into(), 0.into(), None, Some("px".into()))),
            "/origin/2: an item cannot follow an absent one",
        ),
        (with_extra("layers", json!([])), "/layers: duplicate key \"layers\""),
    ];
    for (drawing, expected) in cases {
        assert_eq!(drawing.to_json().unwrap_err().to_string(), expected);
        assert_eq!(serde_json::to_value(&drawing).unwrap_err().to_string(), expected);
    }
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
fn a_value_in_the_wrong_place_is_not_written() {
    let empty = || Drawing::new(Vec::new());

    let cases = [
        (with_extra("units", json!("px")), "/units: this key has another field"),
        (with_extra("margin", json!(3)), "the value breaks a condition of its type"),
        (
            empty().with_frame(Frame::new().with_width(Loose::Other(json!(3)))),
            "/frame/width: the value has a variant of its own",
        ),
        (empty().with_note(Note::Other(json!({}))), "/note: the value has a variant of its own"),
    ];
    for (drawing, expected) in cases {
        let error = drawing.to_json().unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
    assert!(
        with_extra("margin", json!("3"))
            .with_frame(Frame::new().with_width(Loose::Other(json!("3"))))
            .with_note(Note::Other(json!(1)))
            .to_json()
            .is_ok()
    );
}

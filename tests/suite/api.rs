//! The generated API, as a program uses it, on the schemas in `shapes/`.

use agent_schemas::{Document, Error, Maybe, harness};
use serde_json::{Value, json};
use typetight_runtime::{Loose, Number};
use typetight_tests::modules::drawing::*;
use typetight_tests::modules::nested::Nested;

fn drawing(fields: Value) -> Result<Drawing, Error> {
    let mut document = json!({"layers": []});
    document.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    Drawing::from_value(document)
}

#[test]
fn checked_values_convert_and_explain() -> Result<(), Error> {
    assert_eq!("hx-a".parse::<harness::HarnessId>()?.as_str(), "hx-a");
    assert_eq!(harness::Autonomy::try_from("A2")?.to_string(), "A2");
    assert_eq!(harness::PositiveInteger::try_from(5)?.get(), 5);
    assert_eq!("0.5".parse::<harness::Temperature>()?.as_f64(), 0.5);
    assert_eq!(
        harness::Temperature::try_from(2.5).unwrap_err().to_string(),
        "expected at most 2, found 2.5"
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
        (DrawingUnits::Px, Some(1.5.try_into()?))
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
    assert_eq!((drawing.margin, drawing.extra["own"].clone()), (Some(Loose::Typed(3)), json!(1)));
    Ok(())
}

#[test]
fn what_rust_can_build_and_the_schema_refuses_is_not_written() {
    let empty = || Drawing::new(Vec::new());
    let mut shadowed = empty();
    shadowed.extra.insert("layers".into(), json!([]));
    let cases = [
        (
            empty().with_paper(true),
            r#"missing required property "margin"; this rule applies because "paper" is true"#,
        ),
        (
            empty().with_paper(true).with_margin(Loose::Other(json!(-1))),
            r#"/margin: expected at least 0, found -1; this rule applies because "paper" is true"#,
        ),
        (
            empty().with_note(DrawingNote::Other(json!({"text": 1}))),
            "/note/text: expected a string, found 1",
        ),
        (
            empty().with_origin(DrawingOrigin(0.into(), 0.into(), None, Some("px".into()))),
            "/origin/2: an item cannot follow an absent one",
        ),
        (shadowed, "/layers: duplicate key \"layers\""),
    ];
    for (drawing, expected) in cases {
        assert_eq!(drawing.to_json().unwrap_err().to_string(), expected);
        assert_eq!(serde_json::to_value(&drawing).unwrap_err().to_string(), expected);
    }
}

#[test]
fn the_error_of_a_union_comes_from_the_branch_that_was_meant() {
    let cases = [
        (
            json!({"kind": "group", "first": {"kind": "circle", "radius": 0}}),
            "/layers/0/first/radius: expected more than 0, found 0",
        ),
        (json!({"kind": "group", "radius": 1}), "/layers/0/radius: unknown property \"radius\""),
        (
            json!({"kind": "cirlce", "radius": 1}),
            "/layers/0/kind: expected \"circle\" or \"group\", found \"cirlce\"; did you mean \
             \"circle\"?",
        ),
        (json!({"radius": 1}), "/layers/0: missing required property \"kind\""),
        (json!(5), "/layers/0: expected an object or a string, found 5"),
    ];
    for (layer, expected) in cases {
        assert_eq!(drawing(json!({"layers": [layer]})).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_missing_tag_blames_no_branch() {
    let error = drawing(json!({"fill": {}})).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"/fill: missing required property "by", such as "colour" or "image""#
    );
}

/// Each of these would run for years if it took exponential or even quadratic time.
#[test]
fn hostile_documents_finish() {
    let nested =
        |innermost: Value| (0..127).fold(innermost, |child, _| json!({"c": 1, "child": child}));
    assert!(Nested::from_value(nested(json!({"c": 1}))).unwrap().to_json().is_ok());
    assert!(
        Nested::from_value(nested(json!({}))).unwrap_err().violations()[0]
            .pointer()
            .ends_with(&"/child".repeat(127))
    );

    assert_eq!(
        drawing(json!({"code": "a".repeat(50_000) + "!"})).unwrap_err().violations()[0].keyword(),
        "pattern"
    );
    assert!(
        drawing(json!({"echo": "a".repeat(200)}))
            .unwrap_err()
            .to_string()
            .ends_with("exceeds the backtracking limit")
    );

    let tags: Vec<u32> = (0..100_000).chain([99_999]).collect();
    assert!(drawing(json!({"tags": tags[..100_000]})).is_ok());
    assert_eq!(
        drawing(json!({"tags": tags})).unwrap_err().to_string(),
        "/tags: expected unique items, found 99999 at both 99999 and 100000"
    );
}

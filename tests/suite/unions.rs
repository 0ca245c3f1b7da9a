//! Using enums with data. Which types a schema gets is tested in `typetight-build`.

use serde_json::json;
use typetight_runtime::Document;
use typetight_tests::modules::workshop::*;

#[test]
fn a_variant_writes_its_tag_and_its_content_never_sees_it() {
    let events = [
        (Event::Said(Text::new("hi")), json!({"type": "said", "text": "hi"})),
        (Event::Thought(Text::new("hm")), json!({"type": "thought", "text": "hm"})),
        (EventMoved::new([3, -4]).into(), json!({"type": "moved", "to": [3, -4]})),
        (Event::Left, json!({"type": "left"})),
    ];
    for (event, document) in events {
        assert_eq!(event.to_value().unwrap(), document);
        assert_eq!(Event::from_value(document).unwrap(), event);
    }
}

#[test]
fn a_tag_stands_once() {
    assert!(Event::from_json(r#"{"type": "said", "text": "a", "type": "said"}"#).is_err());
    let text = Text::from_value(json!({"text": "a", "type": "thought"})).unwrap();
    let doubled = Event::Said(text);
    assert_eq!(doubled.to_json().unwrap_err().to_string(), r#"/type: duplicate key "type""#);
    assert!(serde_json::to_string(&doubled).is_err());
    let nested = json!({"type": "said", "text": "a", "quote": {"type": "thought"}});
    assert_eq!(Event::from_value(nested.clone()).unwrap().to_value().unwrap(), nested);
}

#[test]
fn the_rest_of_an_open_enum_holds_no_known_string() {
    assert_eq!(Codec::from("flac"), Codec::Flac);
    assert_eq!(Codec::from_json(r#""opus""#).unwrap(), Codec::Opus);
    assert_eq!(Codec::from("next").as_str(), "next");
    assert_eq!(Codec::Other("next".into()).to_json().unwrap(), r#""next""#);
    assert!(Codec::Other("flac".into()).to_json().is_err());
}

#[test]
fn a_side_of_an_if_is_written_only_where_the_condition_leads_to_it() {
    let both = json!({"link": "a", "text": "b"});
    assert!(matches!(TextOrLink::from_value(both.clone()).unwrap(), TextOrLink::Link(_)));
    assert_eq!(TextOrLink::Text(Text::new("b")).to_value().unwrap(), json!({"text": "b"}));
    assert!(TextOrLink::Link(Link::from_value(json!({})).unwrap()).to_json().is_err());
    let invalid = Text::from_value(json!({"link": 1, "text": "b"})).unwrap();
    assert!(TextOrLink::Text(invalid).to_json().is_err());
    assert!(serde_json::to_string(&TextOrLink::Text(Text::from_value(both).unwrap())).is_err());
}

#[test]
fn keyed_variants_nest_through_boxes_and_arrays() {
    let sum = Expression::Add([
        Expression::Number(1).into(),
        Expression::Negate(Expression::Number(2).into()).into(),
    ]);
    let document = json!({"add": [{"number": 1}, {"negate": {"number": 2.0}}]});
    assert_eq!(Expression::from_value(document).unwrap(), sum);
    let error = Expression::from_value(json!({"number": 256})).unwrap_err();
    assert_eq!(error.violations()[0].pointer(), "/number");
}

#[test]
fn checked_collections_can_be_edited() {
    let mut shelf = Shelf::from_value(json!({"version": "2", "bins": {"top": ["nail"]}})).unwrap();
    let top = shelf.bins.get_mut("top").unwrap();
    top.try_update(|items| items.push("screw".into())).unwrap();
    assert!(top.try_update(|items| items.push("nail".into())).is_err());
    assert!("Top".parse::<ShelfBinsKey>().is_err());
    assert_eq!(
        shelf.to_value().unwrap(),
        json!({"version": Shelf::VERSION, "bins": {"top": ["nail", "screw"]}})
    );
}

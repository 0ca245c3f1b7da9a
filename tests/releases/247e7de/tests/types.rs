//! Generated types of edition 2, and the methods of `Document` that came with them.

use std::fs;

use release_247e7de::{event, order, workshop};
use serde_json::json;
use typetight_runtime::{Document, Edit, Error, Maybe, Violation};

const ORDER: &str = r#"{"id":"123e4567-e89b-12d3-a456-426614174000","state":"open","count":3}"#;

#[test]
fn shapes() -> Result<(), Error> {
    use workshop::{Codec, Event, EventMoved, Expression, Shelf, Text, TextOrLink};

    assert_eq!(Event::Said(Text::new("hi")).to_value()?, json!({"type": "said", "text": "hi"}));
    assert_eq!(Event::from_json(r#"{"type": "left"}"#)?, Event::Left);
    assert_eq!(Event::from(EventMoved::new([3, -4])).to_value()?["to"], json!([3, -4]));
    assert_eq!((Codec::from("flac"), Codec::from("next").as_str()), (Codec::Flac, "next"));
    assert_eq!(TextOrLink::from_value(json!({"text": "b"}))?, TextOrLink::Text(Text::new("b")));
    let negated = Expression::Negate(Expression::Number(2).into());
    assert_eq!(serde_json::to_string(&negated).unwrap(), r#"{"negate":{"number":2}}"#);

    let mut shelf = Shelf::from_value(json!({"version": "2", "bins": {"top": ["nail"]}}))?;
    let top = shelf.bins.get_mut("top").unwrap();
    top.push("screw".into())?;
    assert!(top.try_update(|items| items.push("nail".into())).is_err());
    let expected = json!({"version": Shelf::VERSION, "bins": {"top": ["nail", "screw"]}});
    assert_eq!(shelf.to_value()?, expected);

    let stopped = event::Event::from_json(r#"{"kind": "stopped", "code": 3}"#)?;
    assert!(matches!(stopped, event::Event::Stopped(stopped) if stopped.code == Some(3u8)));
    Ok(())
}

#[test]
fn building() -> Result<(), Error> {
    let id: order::Uuid = "123e4567-e89b-12d3-a456-426614174000".parse()?;
    let built = order::Purchase::builder().id(id).state(order::Stage::Unpaid).build();
    let purchase = built.with_quantity(3.try_into()?);
    assert_eq!((purchase.to_json()?.as_str(), &purchase.note), (ORDER, &Maybe::Absent));
    assert!(purchase.quantity.is_some_and(|quantity| quantity == 3));
    Ok(())
}

#[test]
fn streams_and_lenient_reading() -> Result<(), Error> {
    let lines = format!("{ORDER}\n{{}}\n{ORDER}\n");
    let read = order::Purchase::from_json_lines(lines.as_bytes());
    assert_eq!(read.map(|each| each.is_ok()).collect::<Vec<_>>(), [true, false, true]);
    let stream = format!("{ORDER}\n---\n{ORDER}\n");
    assert_eq!(order::Purchase::from_yaml_stream(stream.as_bytes()).flatten().count(), 2);

    let newer = ORDER.replace('}', r#","gift":true}"#);
    let (purchase, warnings): (_, Vec<Violation>) = order::Purchase::from_json_lenient(&newer)?;
    assert_eq!(warnings[0].pointer(), "/gift");
    let mut written = Vec::new();
    purchase.to_writer(&mut written)?;
    assert_eq!(order::Purchase::from_reader(&written[..])?, purchase);
    Ok(())
}

#[test]
fn editing() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("order.yaml");
    order::Purchase::from_json(ORDER)?.to_path(&path)?;
    let before = format!("# Kept.\n{}", fs::read_to_string(&path).unwrap());
    fs::write(&path, &before).unwrap();

    let mut purchase: Edit<_> = order::Purchase::edit(&path)?;
    purchase.state = order::Stage::Paid;
    purchase.save()?;
    assert_eq!(fs::read_to_string(purchase.path()).unwrap(), before.replace("open", "paid"));
    assert_eq!(purchase.into_inner().state, order::Stage::Paid);

    let own = Error::from(Violation::new("/id", "unique", "this id is taken")).in_file(&path);
    assert!(own.report().to_string().contains("order.yaml:2:"));
    Ok(())
}

//! What the runtime's macros give to a type, which the stored declarations do not show.

use release_247e7de::library::{Book, Library, LibraryBooks, LibraryFloors, LibraryName};
use release_247e7de::workshop::{Answer, Codec, Event, Text};
use serde_json::json;
use typetight_runtime::{Document, Error};

#[test]
fn checked_strings_and_numbers() -> Result<(), Error> {
    let name = LibraryName::try_from("Town")?;
    assert!(name == "Town" && "Town" == name && name == *"Town" && name.len() == 4);
    assert_eq!(LibraryName::try_from(String::from(name.clone()))?.as_str(), name.to_string());
    assert_eq!(std::collections::BTreeSet::from([name.clone()]).get("Town"), Some(&name));
    assert!("".parse::<LibraryName>().is_err() && AsRef::<str>::as_ref(&name) == "Town");

    let floors: LibraryFloors = "3".parse()?;
    assert!(floors == 3 && floors < 4 && floors.get() == u8::from(floors));
    assert_eq!((floors.to_string(), LibraryFloors::try_from(0).is_err()), ("3".into(), true));
    Ok(())
}

#[test]
fn builders_and_checked_collections() -> Result<(), Error> {
    let books = LibraryBooks::try_from(vec![Book::new("Emma")])?;
    let started = Library::builder().floors(2.try_into()?).books(books);
    assert!(format!("{:?}", started.clone()).contains("Emma"));
    let mut library = started.name("Town".parse()?).build();

    library.books.insert(0, Book::new("Ulysses"))?;
    library.books.iter_mut().for_each(|book| book.title.push('!'));
    assert_eq!(library.books.remove(1)?.title, "Emma!");
    assert!(library.books.remove(0).is_err() && library.books.get_mut(0).is_some());
    assert_eq!((&library.books).into_iter().count(), library.books.clone().into_iter().count());
    assert_eq!(library.books.into_inner().len(), 1);

    let mut library = Library::from_value(
        json!({"name": "a", "floors": 1, "books": [{"title": "b"}], "desks": {"hall": true}}),
    )?;
    let desks = library.desks.as_mut().unwrap();
    let key = desks.keys().next().unwrap().clone();
    assert_eq!((desks.insert(key, false)?, desks.get_mut("hall")), (Some(true), Some(&mut false)));
    assert!(desks.remove("hall").is_err());
    Ok(())
}

#[test]
fn enums() -> Result<(), Error> {
    assert_eq!(
        ("opus".parse(), Codec::from(String::from("x")).to_string()),
        (Ok(Codec::Opus), "x".into())
    );
    assert_eq!(Event::Said(Text::new("a")).as_said(), Some(&Text::new("a")));
    assert!(Answer::from_json(r#"{"action": "declined"}"#)?.into_declined().is_some());
    assert_eq!(Text::schema_pointer(), "/$defs/Text");
    let text: serde_json::Value = serde_json::from_str(Text::schema_text()).unwrap();
    assert_eq!(text["$defs"]["Link"]["type"], "object");
    Ok(())
}

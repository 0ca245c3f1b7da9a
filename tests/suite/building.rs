//! Values that a program builds or changes.

use typetight::Sampler;
use typetight_runtime::{Document, Maybe};
use typetight_tests::modules::library::*;

pub const SMALLEST: &str = r#"{"name":"Town","floors":2,"books":[{"title":"Emma"}]}"#;

pub fn library() -> Library {
    Library::from_json(SMALLEST).unwrap()
}

#[test]
fn a_checked_list_refuses_a_change_and_stays_as_it_was() {
    let mut books = library().books;
    assert!(books.remove(0).is_err() && books.push(Book::new("Emma")).is_err());
    books.insert(0, Book::new("Dune")).unwrap();
    books.push(Book::new("Ulysses")).unwrap();
    assert!(books.push(Book::new("Fourth")).is_err());
    assert_eq!(books.remove(1).unwrap().title, "Emma");
    assert_eq!((&books).into_iter().count(), 2);
    assert_eq!(Vec::from_iter(books.into_iter().map(|book| book.title)), ["Dune", "Ulysses"]);
}

#[test]
fn a_checked_map_is_looked_up_by_str() {
    let mut desks = Desks::from_json(r#"{"front": true}"#).unwrap();
    assert!(desks.remove("front").is_err());
    assert_eq!(desks.insert("back".parse::<DesksKey>().unwrap(), false).unwrap(), None);
    *desks.get_mut("back").unwrap() = true;
    assert_eq!(desks.remove("front").unwrap(), Some(true));
    assert_eq!(desks.to_json().unwrap(), r#"{"back":true}"#);
}

#[test]
fn checked_values_compare_with_plain_ones() {
    let mut library = library();
    assert!(library.name == "Town" && library.name != "City");
    assert!("Town" == library.name);
    assert!(library.floors == 2 && library.floors < 3);
    assert!(library.motto.is_none());
    library.motto.get_or_insert_with(|| "Read".into());
    assert_eq!(library.motto.as_deref().unwrap_or("none"), "Read");
    assert_eq!(library.motto.take(), Maybe::Value("Read".into()));
}

#[test]
fn a_builder_takes_the_required_properties_in_any_order() {
    let Library { name, floors, books, .. } = library();
    assert_eq!(Library::builder().books(books).name(name).floors(floors).build(), library());
}

#[test]
fn the_sampler_gives_varied_typed_values() {
    let draw = |seed| Vec::from_iter(Sampler::values::<Library>(seed).take(30));
    let values = draw(1);
    assert!(values.len() == 30 && values == draw(1) && values != draw(2));
    assert!(
        values.iter().any(|own| own.desks.is_some())
            && values.iter().any(|own| own.desks.is_none())
    );
}

#[test]
fn an_enum_gives_the_properties_that_its_variants_share() {
    use typetight_tests::modules::calls::{Calls, Id};
    let ping = Calls::from_json(r#"{"method": "ping", "id": 7}"#).unwrap();
    let fetch = Calls::from_json(r#"{"method": "get", "id": "a", "note": "b"}"#).unwrap();
    assert_eq!((ping.method(), ping.id(), ping.note()), ("ping", &Id::from(7), None));
    assert_eq!((fetch.method(), fetch.id(), fetch.note()), ("get", &Id::from("a"), Some("b")));
    assert_eq!(format!("{} {}", ping.id(), fetch.id()), "7 a");
}

#[test]
fn a_refused_value_names_its_type_and_its_place() {
    let message = "".parse::<Name>().unwrap_err().to_string();
    assert!(
        message.starts_with("invalid Name (library.yaml#/properties/name): expected"),
        "{message}"
    );
    assert!("0".parse::<Floors>().unwrap_err().to_string().starts_with("invalid Floors"));
}

#[test]
fn an_absent_value_gets_a_default_in_place() {
    let mut motto = Maybe::<String>::Null;
    motto.get_or_insert_default().push('a');
    assert_eq!(motto.get_or_insert("b".into()), "a");
}

#[test]
fn numbers_and_dates_come_through_other_formats_as_they_stand() {
    use typetight_tests::modules::calls::Price;
    #[derive(serde::Deserialize)]
    struct Flat {
        #[serde(flatten)]
        price: Price,
    }
    for text in [r#"{"net":2}"#, r#"{"net":9007199254740993}"#, r#"{"id":18446744073709551615}"#] {
        assert_eq!(serde_norway::from_str::<Price>(text).unwrap().to_json().unwrap(), text);
    }
    let flat: Flat = toml::from_str("at = 2026-01-05T10:30Z").unwrap();
    assert_eq!(flat.price.to_json().unwrap(), r#"{"at":"2026-01-05T10:30:00Z"}"#);
}

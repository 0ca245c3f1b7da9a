//! Streams, files, builders, collections and errors for programs.

use serde_json::json;
use typetight::Sampler;
use typetight_runtime::{Document, Error, ErrorKind, Maybe, Violation};
use typetight_tests::modules::library::*;

const SMALLEST: &str = r#"{"name":"Town","floors":2,"books":[{"title":"Emma"}]}"#;

fn library() -> Library {
    Library::from_json(SMALLEST).unwrap()
}

/// The line of each document's first fault.
fn faulty_lines(stream: impl Iterator<Item = Result<Book, Error>>) -> Vec<Option<u64>> {
    let line = |error: Error| {
        serde_json::to_value(&error.violations()[0]).unwrap()["line"].as_u64().unwrap()
    };
    stream.map(|read| read.err().map(line)).collect()
}

#[test]
fn a_stream_goes_on_after_a_bad_document_and_counts_lines_from_its_start() {
    let lines = "\u{feff}{\"title\": \"a\"}\r\n\r\n{\"title\": 1}\r\n{\"tit\r\n{\"title\": \"b\"}";
    assert_eq!(
        faulty_lines(Book::from_json_lines(lines.as_bytes())),
        [None, Some(3), Some(4), None]
    );
    let yaml = "# books\n---\ntitle: |\n  ---\n---\ntitle: b\ntags: [1]\n...\n---\ntitle: [\n---\ntitle: c\n---\n";
    let found = faulty_lines(Book::from_yaml_stream(yaml.as_bytes()));
    assert!(matches!(found[..], [None, Some(7), Some(10..=11), None]), "{found:?}");
}

#[test]
fn what_a_writer_gets_is_json_lines() {
    let books = [Book::new("a\nb"), Book::new("c")];
    let mut bytes = Vec::new();
    books.iter().for_each(|book| book.to_writer(&mut bytes).unwrap());
    assert_eq!(Vec::from_iter(Book::from_json_lines(&bytes[..]).map(Result::unwrap)), books);
    assert_eq!(Library::from_reader(SMALLEST.as_bytes()).unwrap(), library());
    assert_eq!(library().to_writer(&mut [0; 4][..]).unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn a_file_is_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let mut doubled = library();
    doubled.books.push(Book::new("Other")).unwrap();
    doubled.books.get_mut(1).unwrap().title = "Emma".into();
    for name in ["a.json", "a.yaml"] {
        let path = folder.path().join(name);
        library().to_path(&path).unwrap();
        assert_eq!(doubled.to_path(&path).unwrap_err().violations()[0].keyword(), "uniqueItems");
        assert_eq!(Library::from_path(&path).unwrap(), library());
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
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
    let mut desks = LibraryDesks::from_json(r#"{"front": true}"#).unwrap();
    assert!(desks.remove("front").is_err());
    assert_eq!(desks.insert("back".parse::<LibraryDesksKey>().unwrap(), false).unwrap(), None);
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
fn an_error_serializes_and_a_finding_gets_an_excerpt() {
    let error = Book::from_json("{\n\"title\": 1}").unwrap_err();
    let error = serde_json::to_value(error).unwrap();
    assert_eq!(error["kind"], "invalid");
    for (key, value) in [
        ("pointer", json!("/title")),
        ("keyword", json!("type")),
        ("line", json!(2)),
        ("column", json!(10)),
    ] {
        assert_eq!(error["violations"][0][key], value);
    }
    let finding = Error::from(Violation::new("/books/0/title", "unique", "lent out"));
    let report = finding.in_yaml("books:\n  - title: Emma\n").report();
    assert!(report.contains("2 |   - title: Emma") && report.contains("^^^^"), "{report}");
}

#[test]
fn lenient_reading_sets_unknown_properties_aside_and_nothing_else() {
    let newer = r#"{"name":"Town","wifi":true,"floors":2,"books":[{"title":"Emma","isbn":{}}]}"#;
    let (read, warnings) = Library::from_json_lenient(newer).unwrap();
    assert_eq!(read, library());
    assert_eq!(Vec::from_iter(warnings.iter().map(Violation::pointer)), ["/wifi", "/books/0/isbn"]);
    let error = Library::from_json_lenient(&newer.replace(":2,", ":0,")).unwrap_err();
    assert_eq!(Vec::from_iter(error.violations().iter().map(Violation::pointer)), ["/floors"]);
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

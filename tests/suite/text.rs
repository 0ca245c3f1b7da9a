//! Reading and writing text: files, streams and the spellings of one document.

use serde_json::json;
use typetight_runtime::{Document, Error, ErrorKind, Violation};
use typetight_tests::modules::anything::Anything;
use typetight_tests::modules::faults::*;
use typetight_tests::modules::library::*;

use crate::building::{SMALLEST, library};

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
fn lenient_reading_sets_unknown_properties_aside_and_nothing_else() {
    let newer = r#"{"name":"Town","wifi":true,"floors":2,"books":[{"title":"Emma","isbn":{}}]}"#;
    let (read, warnings) = Library::from_json_lenient(newer).unwrap();
    assert_eq!(read, library());
    assert_eq!(Vec::from_iter(warnings.iter().map(Violation::pointer)), ["/wifi", "/books/0/isbn"]);
    let error = Library::from_json_lenient(&newer.replace(":2,", ":0,")).unwrap_err();
    assert_eq!(Vec::from_iter(error.violations().iter().map(Violation::pointer)), ["/floors"]);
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
fn everyday_yaml_is_read() -> Result<(), Error> {
    let text = "title: \"Done \\ud83c\\udf89\"\nitems:\n  enum: [\n    'on',\n  ]\n";
    assert_eq!(
        Anything::from_yaml(text)?.0,
        json!({"title": "Done 🎉", "items": {"enum": ["on"]}})
    );
    Ok(())
}

#[test]
fn a_caller_can_tell_that_a_file_is_not_there() {
    let error = Library::from_path("no/such/file.json").unwrap_err();
    assert_eq!(
        (error.kind(), error.io_kind()),
        (ErrorKind::Io, Some(std::io::ErrorKind::NotFound))
    );
    assert_eq!(Library::from_json("{}").unwrap_err().io_kind(), None);
}

//! Changing a file through its typed value.

use std::fmt::Debug;
use std::fs;

use serde_json::json;
use typetight::Sampler;
use typetight_runtime::{Document, Error, ErrorKind, Maybe};
use typetight_tests::modules::library::*;

const YAML: &str = "\
# The town's.
floors: 0x2   # and a cellar
name: 'Town'

books:
  # Worn.
  - title: Emma
    tags: [novel, old]  # by hand
  - title: \"Dune\"
motto: >
  Read
  more
";

/// What the file holds after a change, and how saving came out.
pub fn edited<T: Document + Debug + PartialEq>(
    name: &str,
    before: &[u8],
    change: impl FnOnce(&mut T),
) -> (Vec<u8>, Result<(), Error>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, before).unwrap();
    let mut file = T::edit(&path).unwrap();
    change(&mut file);
    let saved = file.save();
    if saved.is_ok() {
        assert_eq!(T::from_path(&path).unwrap(), *file);
    }
    (fs::read(path).unwrap(), saved)
}

#[track_caller]
fn assert_changes(name: &str, before: &str, [old, new]: [&str; 2], change: fn(&mut Library)) {
    assert!(before.contains(old));
    for newline in ["\n", "\r\n"] {
        let (after, saved) = edited(name, before.replace('\n', newline).as_bytes(), change);
        saved.unwrap();
        assert_eq!(
            String::from_utf8(after).unwrap(),
            before.replacen(old, new, 1).replace('\n', newline)
        );
    }
}

#[test]
fn only_what_changed_differs_in_yaml() {
    let check = |texts, change| assert_changes("a.yaml", YAML, texts, change);
    check(["", ""], |_| {});
    check(["0x2", "3"], |own| own.floors = 3.try_into().unwrap());
    check(["'Town'", "'City''s'"], |own| own.name = "City's".parse().unwrap());
    check(["Emma", "\"1.0\""], |own| own.books.get_mut(0).unwrap().title = "1.0".into());
    check(["old]", "old, long]"], |own| {
        own.books.get_mut(0).unwrap().tags.as_mut().unwrap().push("long".into())
    });
    check(["  - title: \"Dune\"\n", ""], |own| drop(own.books.remove(1)));
    check(["\"Dune\"\n", "\"Dune\"\n  - title: Ulysses\n"], |own| {
        own.books.push(Book::new("Ulysses")).unwrap()
    });
    check(["motto: >\n  Read\n  more\n", ""], |own| own.motto = Maybe::Absent);
    check(["  more\n", "  more\nnotes:\n  a:\n    - 1\n"], |own| {
        own.notes = Some(json!({"a": [1]}))
    });
}

#[test]
fn only_what_changed_differs_in_json() {
    let before = "{\n\t\"floors\": 2.0,\n\t\"books\": [ {\"title\": \"\\u0045mma\"} ],\n\t\"name\": \"Town\"\n}";
    let check = |texts, change| assert_changes("a.json", before, texts, change);
    check(["", ""], |_| {});
    check(["Town", "City"], |own| own.name = "City".parse().unwrap());
    check(["\"Town\"\n", "\"Town\",\n\t\"motto\": null\n"], |own| own.motto = Maybe::Null);
}

#[test]
fn the_encoding_stays() {
    let utf16 = |text: &str| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes))
    };
    let (after, _) =
        edited::<Library>("a.yaml", &utf16(YAML), |own| own.name = "Zürich".parse().unwrap());
    assert_eq!(after, utf16(&YAML.replace("Town", "Zürich")));
}

#[test]
fn a_change_that_an_alias_would_repeat_leaves_the_file_alone() {
    let before = b"name: &name Town\nmotto: *name\nfloors: 1\nbooks: [{title: a}]\n";
    let (after, saved) =
        edited::<Library>("a.yaml", before, |own| own.name = "City".parse().unwrap());
    assert_eq!((&after[..], saved.unwrap_err().kind()), (&before[..], ErrorKind::Edit));
    edited::<Library>("a.yaml", before, |own| own.floors = 2.try_into().unwrap()).1.unwrap();
}

#[test]
fn the_work_of_another_writer_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.yaml");
    fs::write(&path, YAML).unwrap();
    let mut library = Library::edit(&path).unwrap();
    library.motto = Maybe::Null;
    fs::write(&path, "theirs").unwrap();
    assert_eq!(library.save().unwrap_err().kind(), ErrorKind::Edit);
    assert_eq!(fs::read_to_string(path).unwrap(), "theirs");
}

#[test]
fn any_value_can_be_saved_over_any_other() {
    let values = Vec::from_iter(Sampler::values::<Library>(3).take(120));
    for pair in values.windows(2) {
        let [old, new] = pair else { unreachable!() };
        let texts = [
            ("a.yaml", YAML.into()),
            ("a.yaml", format!("# kept\n{}", old.to_yaml().unwrap())),
            ("a.yaml", old.to_json_pretty().unwrap().replace(|own: char| own > '~', "?")),
            ("a.json", old.to_json_pretty().unwrap()),
            ("a.json", old.to_json().unwrap()),
        ];
        for (name, before) in texts {
            let (after, saved) =
                edited::<Library>(name, before.as_bytes(), |own| *own = new.clone());
            assert!(saved.is_ok(), "{before}\n{}\n{saved:?}", new.to_json().unwrap());
            assert_eq!(after[0], before.as_bytes()[0]);
        }
    }
}

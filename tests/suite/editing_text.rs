//! Text whose value a program did not change stays as it is, wherever it ends up.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use fastrand::Rng;
use serde_json::{Value, json};
use typetight_runtime::__private::push_token;
use typetight_runtime::__private::source::Tree;
use typetight_runtime::{Document, Error};
use typetight_tests::modules::anything::Anything;

use crate::editing::edited;

fn saved(before: &str, after: &Value) -> Result<String, Error> {
    let (text, saved) = edited("a.yaml", before.as_bytes(), |file| {
        *file = Anything::from_json(&after.to_string()).unwrap();
    });
    saved.map(|()| String::from_utf8(text).unwrap())
}

/// Saving the value of `after` over `before` gives exactly `after`.
#[track_caller]
fn assert_becomes(before: &str, after: &str) {
    let value = Tree::from_yaml(after).unwrap().to_value();
    for newline in ["\n", "\r\n"] {
        let text = saved(&before.replace('\n', newline), &value).unwrap();
        assert_eq!(text, after.replace('\n', newline));
    }
}

#[test]
fn an_item_keeps_its_text_when_others_come_go_or_pass_it() {
    let [a, b, c] =
        ["  - a # one\n", "  # two\n  - mode: 0400\n    # below\n", "  - 'c' # three\n"];
    let list = |items: &[&str]| format!("list: # of all\n{}end: 1\n", items.concat());
    let before = list(&[a, b, c]);
    assert_becomes(&before, &list(&[b, c, "  - d\n"]));
    assert_becomes(&before, &list(&[c, b, a]));
    assert_becomes(&before, &list(&["  - d\n", a, c]));
    assert_becomes(&before, "list: [] # of all\nend: 1\n");
    assert_becomes("- a # 1\n- x\n- a # 2\n- w\n", "- x\n- a # 2\n- w\n- z\n");
    assert_becomes("a: 1\n\nb: 2\n\nc: 3\n", "a: 1\n\nc: 3\n");
}

#[test]
fn an_item_that_changes_and_moves_is_known_by_its_name() {
    assert_becomes(
        "- {name: a, size: 01} # first\n- size: 02 # second\n  name: b\n  port: 1\n",
        "- size: 02 # second\n  name: b\n  port: 2\n- name: c\n  size: 1\n",
    );
    assert_becomes("old: # kept\n  mode: 0400\n", "new: # kept\n  mode: 0400\n");
}

#[test]
fn comments_stay_with_their_items_between_brackets() {
    assert_becomes(
        "a: [\n  x, # 1\n  # 2\n  w,\n  0x3 # 3\n]\n",
        "a: [\n  # 2\n  w,\n  0x3, # 3\n  z\n]\n",
    );
    assert_becomes("a: [ x, 0x3, ]\n", "a: [ 0x3, z, ]\n");
}

#[test]
fn the_comment_beside_a_key_outlives_its_value() {
    assert_becomes("run: | # why\n  a\n  b\n", "run: | # why\n  a\n  c\n");
    assert_becomes("run: > # why\n  a\n", "run: a # why\n");
    assert_becomes("labels: # why\n  team: web\n", "labels: # why\n  owner: web\n");
    assert_becomes("labels: &own x # why\n", "labels: &own # why\n  owner: web\n");
    assert_becomes("run: a\n  # below\n", "run: \"a\\nb\"\n  # below\n");
}

#[test]
fn values_that_are_left_out_and_last_lines_are_handled() {
    assert_becomes("on:\n  push:\njobs: {}\n", "on:\n  pull: null\njobs: {}\n");
    assert_becomes("a:\n-\n- b:\nc: {d, e: }\n", "a:\n- 1\n- b: 2\nc: {d: 3, e: }\n");
    assert_becomes("a: 1\nrun: make", "a: 1\nrun: |\n  make\n  test\n");
    assert_becomes("run: make", "run: test");
    assert_becomes("a: |+\n  x\n\n", "a: |+\n  x\n\nb: 1.11.0\n");
}

#[test]
fn a_merge_key_stays() {
    let base = "base: &base {a: 1}\n";
    let check = |before: &str, after: &str| {
        assert_becomes(&format!("{base}{before}"), &format!("{base}{after}"));
    };
    check("own:\n  <<: *base\n", "own:\n  <<: *base\n  b: 2\n");
    check("own:\n  <<: *base # all\n", "own:\n  <<: *base # all\n  a: 2\n");
    check("own:\n- b: 2\n  <<: *base\n", "own:\n- <<: *base\n");
    check("own: {<<: *base}\n", "own: {<<: *base, b: 2}\n");
    let removed = json!({"base": {"a": 1}, "own": {"b": 2}});
    let error = saved(&format!("{base}own: {{<<: *base, b: 2}}"), &removed).unwrap_err();
    assert_eq!(error.violations()[0].pointer(), "/own/a");
}

/// A value, with the pointer that each of its parts had in the file.
#[derive(Clone)]
enum Traced {
    Scalar(Value, Option<String>),
    List(Vec<Traced>),
    Map(Vec<(String, Traced)>),
}

fn joined(pointer: &str, token: &str) -> String {
    let mut pointer = pointer.to_owned();
    push_token(&mut pointer, token);
    pointer
}

impl Traced {
    fn of(tree: &Tree<'_>, pointer: &str) -> Self {
        let part = |token: &str, value| Self::of(value, &joined(pointer, token));
        match (tree.items(), tree.members()) {
            ([], []) => Self::Scalar(tree.to_value(), Some(pointer.into())),
            ([], members) => Self::Map(
                members
                    .iter()
                    .map(|own| (own.key.to_string(), part(&own.key, &own.value)))
                    .collect(),
            ),
            (items, _) => {
                Self::List((0..).zip(items).map(|(at, own)| part(&at.to_string(), own)).collect())
            }
        }
    }

    fn fresh(random: &mut Rng) -> Self {
        let id = random.u32(..);
        let values = [
            json!(id),
            json!(format!("new {id}")),
            json!(format!("two\nlines {id}\n")),
            json!({format!("key{id}"): [id, null]}),
        ];
        Self::Scalar(random.choice(values).unwrap(), None)
    }

    /// Several edits of one list, or one of a map or a scalar.
    fn edit(&mut self, random: &mut Rng) {
        let goes_deeper = random.u8(..4) > 0;
        match self {
            Self::List(items) if random.bool() => random.choice(items).unwrap().edit(random),
            Self::Map(members) if goes_deeper => random.choice(members).unwrap().1.edit(random),
            Self::Scalar(..) => *self = Self::fresh(random),
            Self::Map(members) if random.bool() => {
                _ = members.remove(random.usize(..members.len()))
            }
            Self::Map(members) => members.push(("added".into(), Self::fresh(random))),
            Self::List(items) => {
                for _ in 0..random.usize(1..4) {
                    let taken = random.choice(0..items.len()).filter(|_| random.bool());
                    let item = taken.map_or_else(|| Self::fresh(random), |at| items.remove(at));
                    if taken.is_none() || random.bool() {
                        items.insert(random.usize(..=items.len()), item);
                    }
                }
            }
        }
    }

    /// `moves` gets the old and the new pointer of each scalar that was not touched.
    fn value(&self, pointer: &str, moves: &mut Vec<[String; 2]>) -> Value {
        match self {
            Self::Scalar(value, origin) => {
                moves.extend(origin.clone().map(|origin| [origin, pointer.into()]));
                value.clone()
            }
            Self::List(items) => (items.iter().enumerate())
                .map(|(at, own)| own.value(&joined(pointer, &at.to_string()), moves))
                .collect(),
            Self::Map(members) => (members.iter())
                .map(|(key, own)| (key.clone(), own.value(&joined(pointer, key), moves)))
                .collect(),
        }
    }
}

/// A scalar's spelling, the comment beside it, and the comment above its line. The last two count
/// only where it has a line to itself.
fn text_at(text: &str, tree: &Tree<'_>, pointer: &str) -> [String; 3] {
    let (value, key) = tree.find(pointer).unwrap();
    let spelling = text[value.span.start..value.span.end].trim_end();
    let (above, before) =
        text[..key.unwrap_or(value.span).start].rsplit_once('\n').unwrap_or(("", "?"));
    let owns_line = before.trim() == if key.is_some() { "" } else { "-" } && !spelling.is_empty();
    let beside = text[value.span.start + spelling.len()..].split('\n').next().unwrap();
    let above = above.rsplit('\n').next().unwrap();
    let is_above = above.find('#') == before.find('-').or(Some(before.len()))
        && above.trim_start().starts_with('#');
    let comment =
        |text: &str, counts: bool| if counts && owns_line { text.into() } else { String::new() };
    [
        spelling.into(),
        comment(beside, beside.trim_start().starts_with('#')),
        comment(above, is_above),
    ]
}

/// The YAML files below a folder.
fn yaml_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let below = |path: PathBuf| if path.is_dir() { yaml_files(&path) } else { vec![path] };
    let mut files = Vec::from_iter(paths.flat_map(below));
    files.retain(|path| path.extension().is_some_and(|own| own == "yaml"));
    files.sort();
    files
}

/// `TYPETIGHT_YAML_FILES` may name a folder with more files, such as the examples of Gateway API.
#[test]
fn random_edits_leave_all_other_text_alone() {
    let own = [PathBuf::from("commented")];
    let folders = own.into_iter().chain(env::var_os("TYPETIGHT_YAML_FILES").map(PathBuf::from));
    let mut random = Rng::with_seed(5);
    let mut comments = HashSet::new();
    for path in folders.flat_map(|folder| yaml_files(&folder)) {
        for before in fs::read_to_string(&path).unwrap().split_inclusive("\n---\n") {
            let Ok(old) = Tree::from_yaml(before) else { continue };
            for _ in 0..if path.starts_with("commented") { 400 } else { 30 } {
                let mut traced = Traced::of(&old, "");
                traced.edit(&mut random);
                let mut moves = Vec::new();
                let value = traced.value("", &mut moves);
                let after = saved(before, &value)
                    .unwrap_or_else(|error| panic!("{path:?}: {error}\n{value}"));
                let new = Tree::from_yaml(&after).unwrap();
                assert_eq!(new.to_value(), value);
                for [from, to] in moves {
                    let (was, is) = (text_at(before, &old, &from), text_at(&after, &new, &to));
                    // The first key of an item gains the dash when the one before it goes.
                    let lost_its_line =
                        is[1..] == ["", ""] && was[1..].iter().all(|own| after.contains(own));
                    assert!(
                        was[0] == is[0]
                            && (was == is
                                || lost_its_line
                                || was[1..] == ["", ""]
                                    && before.contains(&format!("{}{}", is[0], is[1]))),
                        "{path:?} {from}: {was:?} became {is:?}\n{after}"
                    );
                    comments.extend(was.into_iter().skip(1));
                }
            }
        }
    }
    assert!(comments.len() > 10, "too few comments were followed: {comments:?}");
}

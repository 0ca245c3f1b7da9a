//! Stored cases. To add one, add a group to a file in `cases/shapes`.

use typetight_runtime::__private::source::{Content, Tree};
use typetight_tests::{Subject, fault, fixtures, subjects};

use crate::{SCHEMAS, schema_path};

/// Documents go in as their text, since parsing would lose the spelling of numbers.
fn check(file: &str, index: usize, subject: &Subject) -> usize {
    let text = std::fs::read_to_string(file).unwrap();
    let tree = Tree::from_json(&text).unwrap();
    let tests = tree.items()[index].get("tests").unwrap().items();
    for test in tests {
        let span = test.get("data").unwrap().span;
        let is_valid = matches!(test.get("valid").unwrap().content, Content::Bool(true));
        assert_eq!(
            fault(subject, &text[span.start..span.end], is_valid),
            None,
            "{file}, group {index}"
        );
    }
    tests.len()
}

#[test]
fn edge_cases_of_the_three_schemas() {
    for name in SCHEMAS {
        let own = subjects().into_iter().filter(|subject| subject.schema == schema_path(name));
        assert!(
            own.map(|subject| check(&format!("cases/ours/{name}.json"), 0, &subject))
                .sum::<usize>()
                > 0
        );
    }
}

#[test]
fn faults_reported_against_generators_and_each_shape() {
    let fixtures = fixtures();
    assert_eq!(fixtures.iter().filter(|(file, ..)| file.contains("reported")).count(), 26);
    for (file, index, subject) in fixtures {
        check(file, index, &subject);
    }
}

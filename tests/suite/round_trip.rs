//! Seeded documents for every schema in `schemas/`, judged by the `jsonschema` crate.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use serde_json::Value;
use typetight::diff::Verdict;
use typetight_tests::{corpus, fault, read_json, subjects, validator};

use crate::schema_edits::{compare, removals};
use crate::{SCHEMAS, schema_path};

const MUTANTS_PER_DOCUMENT: usize = 20;

/// Each corpus is built once, by the first test that needs it.
pub fn documents(schema: &Path) -> &'static [Value] {
    static CORPORA: LazyLock<HashMap<PathBuf, OnceLock<Vec<Value>>>> = LazyLock::new(|| {
        subjects().into_iter().map(|subject| (subject.schema, OnceLock::new())).collect()
    });
    let mutants =
        if SCHEMAS.iter().any(|name| schema == schema_path(name)) { 10_000 } else { 1_000 };
    CORPORA[schema].get_or_init(|| corpus(schema, mutants, MUTANTS_PER_DOCUMENT))
}

#[test]
fn verdicts_agree_and_round_trips_change_nothing() {
    for subject in subjects() {
        let judge = validator(&read_json(&subject.schema));
        for document in documents(&subject.schema) {
            // The output equals the input, so it validates too.
            assert_eq!(fault(&subject, &document.to_string(), judge.is_valid(document)), None);
        }
    }
}

#[test]
fn the_documents_are_valid_and_most_of_their_mutants_are_not() {
    for name in SCHEMAS {
        let judge = validator(&read_json(schema_path(name)));
        let documents = documents(&schema_path(name));
        assert!(
            documents
                .iter()
                .step_by(MUTANTS_PER_DOCUMENT + 1)
                .all(|document| judge.is_valid(document))
        );
        let invalid = documents.iter().filter(|document| !judge.is_valid(document)).count();
        assert!((4_000..9_000).contains(&invalid), "{name}: {invalid} are invalid");
    }
}

/// A type that skipped a keyword would give the verdicts of the schema without it. So each such
/// schema must disagree with the types on some document, unless the keyword changes nothing.
#[test]
fn the_suite_notices_any_keyword_that_goes_unenforced() {
    let mut noticed = 0;
    let mut redundant = 0;
    for name in SCHEMAS {
        let path = schema_path(name);
        let schema = read_json(&path);
        let mut documents = documents(&path).to_vec();
        if name == "provider-descriptor" {
            documents.extend(crate::provider_rules::exhaustive_documents());
        }
        let judge = validator(&schema);
        let verdicts: Vec<bool> =
            documents.iter().map(|document| judge.is_valid(document)).collect();
        for (pointer, weakened) in removals(&schema) {
            let lax = validator(&weakened);
            let is_noticed =
                |(document, is_valid): (&Value, &bool)| lax.is_valid(document) != *is_valid;
            if documents.iter().zip(&verdicts).any(is_noticed) {
                noticed += 1;
                continue;
            }
            let diff = compare(&schema, &weakened);
            assert_eq!(
                [diff.backward, diff.forward],
                [Verdict::Compatible, Verdict::Compatible],
                "no document tests {name}#{pointer}"
            );
            redundant += 1;
        }
    }
    println!("{noticed} assertions were noticed, and {redundant} were proved redundant");
    assert!(noticed > 300);
}

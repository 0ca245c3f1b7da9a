//! Seeded documents for every schema in `schemas/`, judged by the `jsonschema` crate.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use serde_json::Value;
use typetight::diff::Verdict;
use typetight::{Cases, Coverage, RoundTrip, Settings};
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

#[test]
fn the_generated_types_pass_their_cases() {
    let coverage = RoundTrip::check_crate("../schemas", agent_schemas_generated::visit_roots);
    assert!(coverage.assertions > 250 && coverage.enforced == coverage.assertions, "{coverage}");
}

#[test]
fn the_hand_written_type_passes_its_cases_and_its_files() {
    RoundTrip::new(schema_path("provider-descriptor"))
        .valid("documents/provider-descriptor/valid")
        .invalid("documents/provider-descriptor/invalid")
        .check::<agent_schemas::ProviderDescriptor>();
}

/// A type that skipped a keyword would give the verdicts of the schema without it. So each such
/// schema must disagree with some case, unless the keyword changes nothing.
#[test]
fn the_cases_notice_any_keyword_that_goes_unenforced() {
    let mut noticed = 0;
    let mut redundant = 0;
    for name in SCHEMAS {
        let schema = read_json(schema_path(name));
        let cases = Cases::new(schema_path(name), "", &Settings::new()).unwrap().cases;
        for (pointer, weakened) in removals(&schema) {
            let lax = validator(&weakened);
            if cases.iter().any(|case| lax.is_valid(&case.data) != case.is_valid) {
                noticed += 1;
                continue;
            }
            let diff = compare(&schema, &weakened);
            assert_eq!(
                [diff.backward, diff.forward],
                [Verdict::Compatible, Verdict::Compatible],
                "no case tests {name}#{pointer}"
            );
            redundant += 1;
        }
    }
    println!("{noticed} assertions were noticed, and {redundant} were proved redundant");
    assert!(noticed > 300);
}

/// The message of a check that fails.
fn failure(check: impl FnOnce() -> Coverage + UnwindSafe) -> String {
    *std::panic::catch_unwind(check).unwrap_err().downcast().unwrap()
}

#[test]
fn a_derived_type_is_told_how_far_it_is_from_its_schema() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Span {
        from: u8,
        to: u8,
    }

    let message = failure(|| RoundTrip::new("shapes/plan.yaml").at("Span").check_serde::<Span>());
    for part in [
        r#"document:  {"from":100,"to":0}"#,
        "plan.yaml:",
        "/from/maximum",
        "schema:    refuses it",
        "type:      accepts it",
        "assertions",
    ] {
        assert!(message.contains(part), "{part} is not in: {message}");
    }
}

#[test]
fn a_file_in_the_wrong_folder_fails() {
    let check = RoundTrip::new(schema_path("harness")).valid("documents/harness/invalid");
    let message = failure(AssertUnwindSafe(|| check.check::<agent_schemas::Harness>()));
    assert!(
        message.contains("three-faults.yaml") && message.contains("expected:  valid"),
        "{message}"
    );
}

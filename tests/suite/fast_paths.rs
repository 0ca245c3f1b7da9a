//! What exists only for speed changes no verdict, no chosen variant and no written value.

use fastrand::Rng;
use typetight_runtime::__private::FastPath;
use typetight_tests::{Subject, corpus, random, subjects, twins};

/// Returns how many of the documents were valid.
fn compare(fast: &Subject, slow: &Subject, off: &[FastPath]) -> usize {
    let mut seeded = Rng::with_seed(3);
    let others = (0..30).map(|_| random::document(&mut seeded, 3));
    let mut valid = 0;
    for document in corpus(&fast.schema, 30, 3).into_iter().chain(others) {
        let text = document.to_string();
        let outcome = |subject: &Subject| {
            let written = Vec::from_iter((subject.round_trips)(&text).into_iter().map(Result::ok));
            ((subject.shown)(&text), written, (subject.table_accepts)(&document))
        };
        let usual = outcome(fast);
        let switched = FastPath::without(off, || outcome(slow));
        assert_eq!(usual, switched, "{}: {text}", fast.schema.display());
        valid += usize::from(usual.0.is_some());
    }
    valid
}

#[test]
fn types_that_were_generated_without_them_read_and_write_the_same() {
    let twins = twins();
    let valid: usize =
        twins.iter().map(|(fast, slow)| compare(fast, slow, &FastPath::OF_RUNTIME)).sum();
    assert!(twins.len() >= 10 && valid >= 200, "{} pairs, {valid} valid documents", twins.len());
}

#[test]
fn each_of_the_runtime_can_be_off_alone() {
    for subject in subjects() {
        for off in FastPath::OF_RUNTIME.chunks(1) {
            assert!(compare(&subject, &subject, off) > 0);
        }
    }
}

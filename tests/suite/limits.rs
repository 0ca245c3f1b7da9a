//! Documents and values at the edges: huge integers, depth and budgets.

use serde_json::{Value, json};
use typetight_runtime::{Document, Error, ErrorKind};
use typetight_tests::modules::anything::Anything;
use typetight_tests::modules::faults::*;
use typetight_tests::modules::nested::Nested;
use typetight_tests::modules::wide::Wide;

use crate::shapes::drawing;

fn nested(depth: usize) -> String {
    format!("{}{{}}{}", r#"{"next":"#.repeat(depth - 1), "}".repeat(depth - 1))
}

fn on_default_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn an_integer_beyond_64_bits_is_exact_or_refused_by_name() -> Result<(), Error> {
    let exact = r#"{"size":18446744073709551616,"id":-36893488147419103232}"#;
    assert_eq!(Measure::from_json(exact)?.to_json()?, exact);
    assert!(Measure::from_json(r#"{"size":18446744073709555712}"#).is_err());
    let errors = [
        Measure::from_json(r#"{"id": [18446744073709551617]}"#).unwrap_err(),
        Measure::from_yaml("id: [-9223372036854775809]").unwrap_err(),
        Anything::from_json(r#"{"id": [12345678901234567890123]}"#).unwrap_err(),
    ];
    for error in errors {
        assert_eq!((error.kind(), error.violations()[0].pointer()), (ErrorKind::Limit, "/id/0"));
        assert!(error.to_string().starts_with("line 1") && error.to_string().contains("64 bits"));
    }
    Ok(())
}

#[test]
fn any_nesting_within_the_limit_is_read_and_written_on_a_default_stack() {
    fn round_trip<T: Document>(text: &str) {
        assert_eq!(T::from_json(text).unwrap().to_json().unwrap(), text);
        let error = T::from_json(&text.replace("{}", "5")).err().unwrap();
        assert_eq!(error.violations()[0].pointer(), "/next".repeat(127));
    }
    on_default_stack(|| {
        round_trip::<Wide>(&nested(128));
        round_trip::<Layered>(&nested(128));
    });
}

#[test]
fn a_value_that_nests_too_deeply_is_not_written() {
    on_default_stack(|| {
        let chain = |depth| (1..depth).fold(Chain::new(), |inner, _| Chain::new().with_next(inner));
        assert_eq!(chain(128).to_json().unwrap(), nested(128));
        for value in [chain(129), chain(200_000)] {
            assert_eq!(value.to_json().unwrap_err().kind(), ErrorKind::Limit);
            assert!(serde_json::to_string(&value).is_err() && value.to_yaml().is_err());
            std::mem::forget(value);
        }
    });
}

/// One such string takes about a tenth of the budget, and another branch would accept it.
#[test]
fn back_references_have_one_budget_for_the_whole_document() {
    let echoes = |count| Echoes::from_value(json!(vec!["a".repeat(23); count]));
    assert!(echoes(1).unwrap().to_json().is_ok());
    assert_eq!(echoes(2_000).unwrap_err().kind(), ErrorKind::Limit);
}

/// Each of these would run for years if it took exponential or even quadratic time.
#[test]
fn hostile_documents_finish() {
    let nested =
        |innermost: Value| (0..127).fold(innermost, |child, _| json!({"c": 1, "child": child}));
    assert!(Nested::from_value(nested(json!({"c": 1}))).unwrap().to_json().is_ok());
    assert!(
        Nested::from_value(nested(json!({}))).unwrap_err().violations()[0]
            .pointer()
            .ends_with(&"/child".repeat(127))
    );

    assert_eq!(
        drawing(json!({"code": "a".repeat(50_000) + "!"})).unwrap_err().violations()[0].keyword(),
        "pattern"
    );
    assert!(
        drawing(json!({"echo": "a".repeat(200)}))
            .unwrap_err()
            .to_string()
            .ends_with("exceeds the backtracking limit")
    );

    let tags: Vec<u32> = (0..100_000).chain([99_999]).collect();
    assert!(drawing(json!({"tags": tags[..100_000]})).is_ok());
    assert_eq!(
        drawing(json!({"tags": tags})).unwrap_err().to_string(),
        "/tags: expected unique items, found 99999 at both 99999 and 100000"
    );
}

#[test]
fn the_chains_that_compile_reach_the_limit_of_what_is_taken_to_be_send() {
    use typetight_runtime::__generated::Described;
    use typetight_tests::modules::chains::*;

    assert!(Direct0::ON_LARGE_STACK.is_none() && Direct10::ON_LARGE_STACK.is_some());
    assert!(Listed0::ON_LARGE_STACK.is_none() && Listed10::ON_LARGE_STACK.is_some());
    assert!(Mapped0::ON_LARGE_STACK.is_none() && Mapped10::ON_LARGE_STACK.is_some());
}

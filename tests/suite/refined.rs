//! Rules that no schema can state.

use serde_json::json;
use typetight::RoundTrip;
use typetight_runtime::{Document, Error, Every, Refined, Rules, Tolerant, Violation};
use typetight_tests::modules::plan::{Day, Plan, Span};

struct Forward;

impl Rules<Span> for Forward {
    fn check(span: &Span) -> Vec<Violation> {
        if span.from <= span.to {
            return Vec::new();
        }
        vec![Violation::new("/to", "forward", "a span ends before it starts")]
    }
}

struct Workday;

impl Rules<Day> for Workday {
    fn check(day: &Day) -> Vec<Violation> {
        Vec::from_iter(
            (*day == Day::Sunday).then(|| Violation::new("", "workday", "nobody works then")),
        )
    }
}

type CheckedPlan = Refined<Plan, (Every<Span, Forward>, Every<Day, Workday>)>;

const BAD: &str = "{\"spans\": [\n{\"from\": 1, \"to\": 2},\n{\"from\": 3, \"to\": 2}]}";

fn pointers(error: &Error) -> Vec<&str> {
    error.violations().iter().map(Violation::pointer).collect()
}

#[test]
fn a_rule_runs_wherever_its_type_occurs() {
    let bad = json!({"from": 3, "to": 2});
    let plan =
        json!({"spans": [bad], "breaks": {"a/b": bad}, "deadline": bad, "pair": ["sunday", bad]});
    let error = CheckedPlan::from_value(&plan).unwrap_err();
    assert_eq!(
        pointers(&error),
        ["/breaks/a~1b/to", "/deadline/to", "/pair/0", "/pair/1/to", "/spans/0/to"]
    );
    assert!(serde_json::from_value::<Vec<Refined<Span, Forward>>>(json!([bad])).is_err());
}

#[test]
fn a_violation_has_its_line_and_comes_after_those_of_the_schema() {
    let report = CheckedPlan::from_json(BAD).unwrap_err().report();
    assert!(
        report.contains(r#"3 | {"from": 3, "to": 2}"#) && report.contains("at /spans/1/to"),
        "{report}"
    );
    let error = CheckedPlan::from_yaml("spans:\n  - from: 3\n    to: 2\n").unwrap_err();
    assert_eq!(error.violations()[0].position().unwrap().line, 3);
    let error = CheckedPlan::from_value(json!({"spans": [{"from": 100, "to": 2}]})).unwrap_err();
    assert_eq!(pointers(&error), ["/spans/0/from"]);
}

#[test]
fn no_format_reads_or_writes_what_breaks_a_rule() {
    assert!(serde_json::from_str::<CheckedPlan>(BAD).is_err());
    assert!(toml::from_str::<CheckedPlan>("spans = [{from = 3, to = 2}]").is_err());
    assert!(serde_urlencoded::from_str::<Refined<Span, Forward>>("from=3&to=2").is_err());
    assert!(CheckedPlan::new(Plan::from_json(BAD).unwrap()).is_err());

    let mut plan: CheckedPlan = toml::from_str("spans = [{from = 1, to = 2}]").unwrap();
    assert_eq!(serde_json::to_string(&plan).unwrap(), r#"{"spans":[{"from":1,"to":2}]}"#);
    plan.spans[0].to = 0;
    assert_eq!(pointers(&plan.to_json().unwrap_err()), ["/spans/0/to"]);
    assert!(plan.to_yaml().is_err() && plan.to_value().is_err());
    assert!(serde_json::to_string(&plan).is_err() && toml::to_string(&plan).is_err());
}

#[test]
fn a_file_is_not_saved_with_a_broken_rule() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plan.yaml");
    let text = "spans:\n  - {from: 1, to: 2} # first\n";
    std::fs::write(&path, text).unwrap();
    let mut plan = CheckedPlan::edit(&path).unwrap();
    plan.spans[0].to = 0;
    assert!(plan.save().is_err());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    plan.spans[0].to = 5;
    plan.save().unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text.replace('2', "5"));
}

#[test]
fn tolerant_keeps_the_value_and_tells_of_the_rule() {
    let plan = Tolerant::<CheckedPlan>::from_json(BAD).unwrap();
    assert_eq!((plan.spans.len(), plan.violations()[0].keyword()), (2, "forward"));
}

#[test]
fn the_suite_lets_rules_refuse_more_than_the_schema() {
    let coverage = RoundTrip::new("shapes/plan.yaml").check::<CheckedPlan>();
    assert!(coverage.refused_by_rules > 0 && coverage.enforced > 10, "{coverage}");
}

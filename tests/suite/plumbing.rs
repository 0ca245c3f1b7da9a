//! Cargo takes any compatible runtime, so a module must work with each of them.

use typetight::Generator;
use typetight_runtime::Document;

/// The releases that Cargo takes for compatible with the one that wrote the frozen module.
const FROZEN_BY: &str = "0.3.";

/// As the first release with today's plumbing wrote it. If it no longer compiles or passes, raise the
/// number of the plumbing, and only then generate it again.
mod frozen {
    include!("../releases/plumbing/module.rs");
}

#[test]
fn new_plumbing_comes_with_an_incompatible_version() {
    let plumbing =
        |code: &str| code.lines().find(|line| line.contains("::plumbing!(")).unwrap().to_owned();
    let today = Generator::from_memory("any.json", "{}").generate().unwrap();
    assert!(
        env!("CARGO_PKG_VERSION").starts_with(FROZEN_BY),
        "generate the frozen module again, and set FROZEN_BY"
    );
    let frozen = include_str!("../releases/plumbing/module.rs");
    assert_eq!(
        plumbing(today.code()),
        plumbing(frozen),
        "new plumbing needs an incompatible version in Cargo.toml"
    );
}

#[test]
fn a_module_of_the_same_plumbing_still_works() {
    let text = include_str!("../releases/plumbing/valid.json");
    let written = frozen::Shipment::from_json(text).unwrap().to_json().unwrap();
    let value = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(value(&written), value(text));
    let error = frozen::Shipment::from_json(&text.replace("DE-1", "de-1")).unwrap_err();
    assert_eq!(error.violations()[0].pointer(), "/id");
}

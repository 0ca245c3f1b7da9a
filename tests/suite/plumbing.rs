//! Cargo takes any compatible runtime, so a module must work with each of them.

use typetight::Generator;
use typetight_runtime::Document;

/// Each version of the plumbing, and the releases that Cargo takes for compatible with its first.
const HISTORY: [(u32, &str); 2] = [(2, "0.1."), (3, "0.2.")];

/// As the first release with today's plumbing wrote it. If it no longer compiles or passes, raise the
/// number of the plumbing, and only then generate it again.
mod frozen {
    include!("../releases/plumbing/module.rs");
}

#[test]
fn new_plumbing_comes_with_an_incompatible_version() {
    for pair in HISTORY.windows(2) {
        assert!(pair[0].0 < pair[1].0 && pair[0].1 != pair[1].1 && pair[1].1.ends_with('.'));
    }
    let (number, releases) = HISTORY[HISTORY.len() - 1];
    let module = Generator::from_memory("any.json", "{}").generate().unwrap();
    assert!(
        module.code().contains(&format!("plumbing!({number} as")),
        "new plumbing needs an incompatible version in Cargo.toml, and a row in HISTORY"
    );
    let release = |text: &str| Vec::from_iter(text.split('.').flat_map(str::parse::<u32>));
    assert!(release(env!("CARGO_PKG_VERSION")) >= release(releases));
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

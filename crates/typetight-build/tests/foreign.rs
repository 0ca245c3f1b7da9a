//! Which types `x-rust-type` may name. `tests/consumer` compiles and runs such types.

mod declarations;

use declarations::declarations;
use typetight_build::{Generator, UnknownCrates};

const SCHEMA: &str = "
type: object
required: [price]
properties:
  price:
    type: string
    x-rust-type: { crate: money, version: 1.2.0, path: 'money::Amount' }
";

fn order() -> Generator {
    Generator::from_memory("order.yaml", SCHEMA)
}

#[test]
fn only_an_allowed_crate_of_a_fitting_version_is_used() {
    for (generator, expected) in [
        (order(), "String"),
        (order().allow_crate("money", "1.4.0"), "::money::Amount"),
        (order().allow_crate("money", "*"), "::money::Amount"),
        (order().allow_crate("money", "2.0.0"), "String"),
        (order().allow_crate("cash", "money@1.2.0"), "::cash::Amount"),
        (order().unknown_crates(UnknownCrates::Allow), "::money::Amount"),
        (order().unknown_crates(UnknownCrates::Allow).allow_crate("money", "!"), "String"),
    ] {
        let declared = declarations(&generator.generate().unwrap());
        assert_eq!(declared[0], format!("struct Order {{ price: {expected} }}"));
    }
}

#[test]
fn a_denied_crate_is_an_error_with_its_place() {
    let error = order().unknown_crates(UnknownCrates::Deny).generate().unwrap_err().to_string();
    assert!(error.contains("money") && error.contains("order.yaml:7:"), "{error}");
}

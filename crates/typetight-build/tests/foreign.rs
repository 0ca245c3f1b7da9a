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

#[test]
fn a_crate_or_format_that_is_nearly_the_schemas_gets_a_warning() {
    let warnings = |generator: Generator| -> Vec<String> {
        let generated = generator.generate().unwrap();
        generated.warnings().iter().map(|warning| warning.remedy().unwrap().to_owned()).collect()
    };
    assert_eq!(warnings(order().allow_crate("mony", "*")), ["did you mean \"money\"?"]);
    assert_eq!(warnings(order().allow_crate("cash", "mony@*")), ["did you mean \"money\"?"]);
    assert!(warnings(order().allow_crate("money", "!").allow_crate("geo", "*")).is_empty());

    let schema = "prefixItems: [{ format: date-time }, { format: uri }, { format: int64 }]";
    let with_type =
        |format| warnings(Generator::from_memory("row.yaml", schema).format_type(format, "Own"));
    assert_eq!(with_type("datetime"), ["did you mean \"date-time\"?"]);
    for format in ["date-time", "iri", "int32", "colour"] {
        assert!(with_type(format).is_empty(), "{format}");
    }
}

#[test]
fn a_parameter_without_values_is_the_type_that_it_names() {
    let schema = "
type: object
required: [id]
properties:
  id:
    type: string
    x-rust-type: { crate: ids, version: '1', path: 'ids::Id', parameters: [$ref: '#/$defs/Kind'] }
$defs:
  Kind: { not: true, x-rust-type: { crate: ids, version: '1', path: 'ids::UserKind' } }
";
    let generated = Generator::from_memory("user.yaml", schema).allow_crate("ids", "*").generate();
    let expected = "struct User { id: ::ids::Id<::ids::UserKind> }";
    assert_eq!(declarations(&generated.unwrap())[0], expected);
}

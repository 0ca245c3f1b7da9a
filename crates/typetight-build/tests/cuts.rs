//! A replaced type takes along what only it reaches, and the generator tells which to replace.

mod declarations;

use declarations::declarations;
use serde_json::{Value, json};
use typetight_build::{Generated, Generator};

fn generate(schema: &Value, configure: impl Fn(Generator) -> Generator) -> Generated {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("api.json");
    std::fs::write(&path, schema.to_string()).unwrap();
    configure(Generator::new(path)).generate().unwrap()
}

fn holding(names: &[&str]) -> Value {
    let property = |name: &&str| (name.to_lowercase(), json!({"$ref": format!("#/$defs/{name}")}));
    let properties = serde_json::Map::from_iter(names.iter().map(property));
    json!({"type": "object", "properties": properties})
}

/// A fault names an intent, from which a ring of 400 types is reached.
fn tangle() -> Value {
    let mut definitions = json!({
        "Fault": holding(&["Intent", "Code"]),
        "Intent": holding(&["Link0", "Code"]),
        "Code": {"enum": ["declined", "expired"]},
    });
    for index in 0..400 {
        let next = if index == 399 { "Intent".into() } else { format!("Link{}", index + 1) };
        definitions[format!("Link{index}")] = holding(&[&next]);
    }
    json!({"$defs": definitions})
}

#[test]
fn a_replaced_type_takes_along_what_only_it_reaches() {
    let generated = generate(&tangle(), |generator| {
        generator.only("Fault").replace_type("Intent", "serde_json::Value")
    });
    let mut declared = declarations(&generated);
    declared.sort();
    assert_eq!(declared.len(), 3, "{declared:#?}");
    assert!(declared[0].starts_with("enum Code"), "{declared:#?}");
    assert!(generated.advice().is_none());
}

#[test]
fn a_large_selection_comes_with_the_types_to_cut() {
    let generated = generate(&tangle(), |generator| generator.only("Fault"));
    let advice = generated.advice().unwrap().to_string();
    for part in ["needs 403 types", "Intent = { replace = \"serde_json::Value\" }", "leave 3;"] {
        assert!(advice.contains(part), "{advice}");
    }
    assert!(!advice.contains("Link"), "{advice}");
    assert!(generate(&tangle(), |generator| generator).advice().is_none());
}

//! Using the types of OpenAPI descriptions and CRDs.

use serde_json::{Value, json};
use typetight::{Settings, Validator};
use typetight_runtime::Document;
use typetight_tests::modules::cluster::Relay;
use typetight_tests::modules::zoo::{Meal, Pet};

/// The type and `validate` must agree. A valid document comes back, and a fault is at `pointer`.
#[track_caller]
fn check<T: Document>(file: &str, at: &str, cases: &[(Value, Option<&str>)]) {
    let validator = Validator::new(format!("shapes/{file}"), at, &Settings::new())
        .unwrap()
        .prune_unknown_fields();
    for (document, pointer) in cases {
        let mut document = document.clone();
        // `validate` takes a resource only with these.
        if file == "cluster.yaml" {
            let identity =
                json!({"apiVersion": "example.com/v1", "kind": "Relay", "metadata": {"name": "a"}});
            document.as_object_mut().unwrap().extend(identity.as_object().unwrap().clone());
        }
        let (text, document) = (document.to_string(), &document);
        let read = T::from_json(&text).map(|value| value.to_value().unwrap());
        let found = read.as_ref().map_err(|error| error.violations()[0].pointer());
        assert_eq!(found, pointer.map_or(Ok(document), Err), "{text}");
        let reports = [read.map(drop), validator.check_json(&text)]
            .map(|verdict| verdict.map_err(|error| error.report()));
        assert_eq!(reports[0], reports[1]);
    }
}

#[test]
fn a_parent_with_a_discriminator_is_an_enum_of_its_children() {
    let cat = json!({"kind": "cat", "name": null, "lives": 9});
    assert!(matches!(Pet::from_value(&cat).unwrap(), Pet::Cat(_)));
    check::<Pet>(
        "zoo.yaml",
        "Pet",
        &[
            (cat, None),
            (json!({"kind": "Dog", "name": "Rex", "good": true, "id": 7}), None),
            (json!({"kind": "cat", "name": null, "lives": 10}), Some("/lives")),
            (json!({"kind": "cat", "name": null, "id": 1u64 << 31}), Some("/id")),
            (json!({"kind": "Dog", "name": "Rex"}), Some("")),
            (json!({"kind": "owl", "name": "Hoot"}), Some("/kind")),
        ],
    );
}

#[test]
fn the_tag_decides_where_other_branches_would_fit_too() {
    assert!(matches!(Meal::from_json(r#"{"food": "Fish"}"#).unwrap(), Meal::Fish(_)));
    check::<Meal>(
        "zoo.yaml",
        "Meal",
        &[
            (json!({"food": "Hay"}), None),
            (json!({"food": "Fish", "bales": "none"}), None),
            (json!({"food": "Hay", "bales": "none"}), Some("/bales")),
            (json!({"food": "Seed"}), Some("/food")),
        ],
    );
}

#[test]
fn the_extensions_of_kubernetes_are_honoured() {
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "spec": {"any": [1]}});
    check::<Relay>(
        "cluster.yaml",
        "",
        &[
            (json!({"port": 80, "template": pod, "unknown": true}), None),
            (
                json!({"port": "http", "routes": [{"name": "a"}, {"name": "a", "scheme": "udp"}]}),
                None,
            ),
            (json!({"port": 1.5}), Some("/port")),
            (json!({"hosts": ["a", "a"]}), Some("/hosts")),
            (json!({"routes": [{"name": "a"}, {"name": "a", "scheme": "tcp"}]}), Some("/routes")),
            (json!({"template": {"kind": "Pod"}}), Some("/template")),
        ],
    );
}

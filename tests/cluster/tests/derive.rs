//! A generated type within a resource that kube-rs derives.

use cluster::kiln::KilnSpecCone;
use kube::{CustomResource, CustomResourceExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Clone, Debug, CustomResource, Deserialize, JsonSchema, Serialize)]
#[kube(group = "example.com", version = "v1", kind = "Firing")]
struct FiringSpec {
    cone: KilnSpecCone,
}

#[test]
fn the_derived_crd_has_the_limits_of_the_generated_type() {
    let crd = serde_json::to_value(Firing::crd()).unwrap();
    let schema = &crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
    let cone = &schema["properties"]["spec"]["properties"]["cone"];
    assert_eq!(cone["type"], "integer");
    let above = cone["maximum"].as_f64().unwrap() + 1.0;
    assert!(serde_json::from_value::<FiringSpec>(json!({"cone": 6})).is_ok());
    assert!(serde_json::from_value::<FiringSpec>(json!({"cone": above})).is_err());
}

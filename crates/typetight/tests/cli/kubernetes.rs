use crate::folder::{Folder, assert_has};

fn crd(rule: &str) -> String {
    format!(
        "kind: CustomResourceDefinition
spec:
  group: x.io
  names: {{kind: Job}}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size: {{type: integer, x-kubernetes-validations: [{{rule: '{rule}'}}]}}
            ttl: {{type: string, format: duration}}
    - name: v1beta1
      served: true
      schema: {{openAPIV3Schema: {{type: object, properties: {{size: {{type: string}}}}}}}}
"
    )
}

#[test]
fn a_document_is_checked_against_the_version_that_it_names() {
    for (document, status) in [
        ("{apiVersion: x.io/v1beta1, kind: Job, size: big}", 0),
        ("{apiVersion: x.io/v1beta1, kind: Job, size: 1}", 1),
        ("{apiVersion: x.io/v1, kind: Job, size: 1, ttl: 1h30m}", 0),
        ("{size: big}", 1),
    ] {
        let folder = Folder::with(&[("crd.yaml", &crd("self > 0")), ("job.yaml", document)]);
        folder.run("validate crd.yaml job.yaml", status);
    }
}

#[test]
fn an_example_names_its_version_and_kind() {
    let folder = Folder::with(&[("crd.yaml", &crd("self > 0"))]);
    assert_has(&folder.run("example crd.yaml --yaml", 0), &["apiVersion: x.io/v1\n", "kind: Job"]);
}

#[test]
fn a_changed_rule_is_not_called_compatible() {
    let folder =
        Folder::with(&[("old/crd.yaml", &crd("self > 0")), ("new/crd.yaml", &crd("self > 9"))]);
    folder.run("diff old old --fail-on unknown", 0);
    assert_has(
        &folder.run("diff old new --fail-on unknown", 1),
        &["a CEL rule is new or has changed"],
    );
}

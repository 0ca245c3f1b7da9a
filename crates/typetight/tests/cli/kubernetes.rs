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

const KILN: &str = include_str!("../../../../tests/cluster/kiln.yaml");

fn kiln(spec: &str) -> String {
    format!(
        "{{apiVersion: pottery.example.com/v1, kind: Kiln, metadata: {{name: a}}, spec: {{{spec}}}}}"
    )
}

fn validate(crd: &str, document: &str, flags: &str, status: i32) -> String {
    let folder = Folder::with(&[("crd.yaml", crd), ("one.yaml", document)]);
    folder.run(format!("validate crd.yaml one.yaml {flags}").trim(), status)
}

#[test]
fn a_document_is_checked_against_the_version_that_it_names() {
    let both = crd("self > 0") + "---\n" + KILN;
    for (fields, status) in [
        ("apiVersion: x.io/v1beta1, kind: Job, size: big", 0),
        ("apiVersion: x.io/v1beta1, kind: Job, size: 1", 1),
        ("apiVersion: x.io/v1, kind: Job, size: 1, ttl: 1h30m", 0),
        ("apiVersion: x.io/v1, kind: Job, ttl: soon", 1),
        ("apiVersion: x.io/v2, kind: Job", 1),
        ("apiVersion: v1, kind: ConfigMap", 1),
        ("apiVersion: pottery.example.com/v1, kind: Kiln, spec: {cone: 1}", 0),
        ("size: 1", 1),
    ] {
        validate(&both, &format!("{{metadata: {{name: a}}, {fields}}}"), "", status);
    }
}

/// Each verdict is that of kube-apiserver 1.34.
#[test]
fn a_resource_gets_the_verdict_of_the_server() {
    for spec in [
        "fuel: null, ramp: null, note: null",
        "ramp: 6, load: 5%, hold-for: 1h",
        "hold-for: 1 day and 24 Hours",
        "hold-for: -99.5h",
        "shelves: {a: null, b: 1, c: 1, d: 1}",
        "stokers: [{name: é, mail: 'Jo <jo@example.com>'}, {name: b, leads: true}]",
        "probe: {url: /healthz, address: 01.2.3.4, id: 123e4567e89b12d3a456426614174000}",
    ] {
        validate(KILN, &kiln(&format!("cone: 1, {spec}")), "", 0);
    }
    for (spec, report) in [
        ("fuel: wood", "at /spec/fuel"),
        ("ramp: 600", "failed rule"),
        ("load: 0", "at /spec/load"),
        ("hold-for: 49h", "failed rule"),
        ("hold-for: 2d1s", "failed rule"),
        ("hold-for: 1ſ", "/spec/hold-for"),
        ("glaze: null", "refuses null"),
        ("shelves: {a: 9223372036854775808}", "float"),
        ("stokers: [{name: a, leads: true}, {name: b, leads: true}]", "only one of 2 may lead"),
        ("probe: {network: 10.0.0.0/33}", "cidr"),
        ("probe: {mac: none}", "/spec/probe/mac"),
    ] {
        assert_has(&validate(KILN, &kiln(&format!("cone: 1, {spec}")), "", 1), &[report]);
    }
}

#[test]
fn a_list_is_unpacked() {
    let list = format!(
        "{{apiVersion: v1, kind: List, items: [{}, {}]}}",
        kiln("cone: 1"),
        kiln("cone: 0")
    );
    assert_has(&validate(KILN, &list, "", 1), &["at /items/1/spec/cone"]);
}

#[test]
fn strict_fields_refuses_what_would_be_pruned() {
    let report = validate(KILN, &kiln("cone: 1, ramps: 2"), "--strict-fields", 1);
    assert_has(&report, &["at /spec/ramps", r#"did you mean "ramp"?"#]);
    validate(KILN, &kiln("cone: 1, probe: {settings: {any: 1}}"), "--strict-fields", 0);
}

#[test]
fn a_rule_that_cannot_be_run_is_reported() {
    let job = "{apiVersion: x.io/v1, kind: Job, metadata: {name: a}, size: 1}";
    let endless = "lists.range(9000).all(a, lists.range(9000).all(b, true))";
    for rule in [
        "self >",
        "(self > ) && 1",
        "self.(a)",
        "a ? b",
        "[1,,2]",
        "@",
        "T{a: 1}",
        "unheard(self)",
        endless,
    ] {
        let report = validate(&crd(rule), job, "", 1);
        assert!(
            report.contains("could not be run") && !report.contains("panic"),
            "{rule}: {report}"
        );
    }
}

#[test]
fn examples_are_admitted() {
    let folder = Folder::with(&[("crd.yaml", KILN)]);
    for flags in ["--count 30", "--count 5 --full"] {
        validate(
            KILN,
            &folder.run(&format!("example crd.yaml --yaml {flags}"), 0),
            "--strict-fields",
            0,
        );
    }
}

#[test]
fn diff_knows_what_breaks_a_cluster() {
    for (old, new, status, report) in [
        ("note: {", "more: {type: string}\n                note: {", 0, "backward  compatible"),
        ("note: {", "remark: {", 1, "refuses /spec/note"),
        (", default: false", "", 1, "no default for /spec/stokers/0/leads"),
        (", default: gas", "", 1, "fuel/default"),
        ("served: true", "served: false", 1, "by served"),
        ("scope: Namespaced", "scope: Cluster", 1, "by scope"),
        (
            "rule: self >= oldSelf",
            "rule: self < 9",
            1,
            "refuses /spec/cone by x-kubernetes-validations",
        ),
        ("rule: self >= oldSelf", "rule: self < 99", 1, "a CEL rule is new"),
    ] {
        let folder =
            Folder::with(&[("old/crd.yaml", KILN), ("new/crd.yaml", &KILN.replace(old, new))]);
        assert_has(&folder.run("diff old new", status), &[report]);
        folder.run("diff old old --fail-on unknown,forward", 0);
    }
}

#[test]
fn the_resource_that_shows_a_break_can_be_created_in_the_old_cluster() {
    let singleton = KILN.replacen(
        "            spec:\n",
        "            metadata: {type: object, properties: {name: {type: string, enum: [only]}}}\n            spec:\n",
        1,
    );
    assert_ne!(singleton, KILN);
    for crd in [KILN, &singleton] {
        for (old, new) in [("note: {", "remark: {"), ("rule: self >= oldSelf", "rule: self < 9")] {
            let changed = crd.replace(old, new);
            let folder = Folder::with(&[("old/crd.yaml", crd), ("new/crd.yaml", &changed)]);
            let report: serde_json::Value =
                serde_json::from_str(&folder.run("diff old new --format json", 1)).unwrap();
            let resource = report["schemas"][0]["backward"]["example"].to_string();
            validate(crd, &resource, "--strict-fields", 0);
            validate(&changed, &resource, "--strict-fields", 1);
        }
    }
}

#[test]
fn with_kube_the_metadata_is_that_of_k8s_openapi() {
    let limited = KILN.replacen(
        "            spec:\n",
        "            metadata: {type: object, properties: {name: {type: string, maxLength: 9}}}\n            spec:\n",
        1,
    );
    assert_ne!(limited, KILN);
    for crd in [KILN, &limited] {
        let folder = Folder::with(&[("kiln.yaml", crd)]);
        let module = folder.run("generate kiln.yaml --kube", 0);
        let field = "pub metadata: ::k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta,";
        assert_has(
            &module,
            &[
                field,
                "pub spec: Option<KilnSpec>",
                "pub slips: rt::Slips",
                "impl ::kube::Resource for Kiln",
            ],
        );
    }
}

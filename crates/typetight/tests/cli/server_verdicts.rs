//! Verdicts on resources. Each is that of kube-apiserver 1.34 under kubectl's defaults.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has};

fn crd(root: Value) -> Folder {
    let version =
        json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": root}});
    let spec = json!({"group": "example.com", "names": {"kind": "Widget"}, "versions": [version]});
    let crd = json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": spec});
    Folder::with(&[("crd.json", &crd.to_string())])
}

fn with_spec(spec: Value) -> Folder {
    crd(json!({"type": "object", "properties": {"spec": spec}}))
}

fn widget(spec: &str) -> String {
    format!("apiVersion: example.com/v1\nkind: Widget\nmetadata: {{name: a}}\nspec: {spec}\n")
}

#[test]
fn unknown_fields_are_refused_unless_the_server_keeps_them() {
    let object = json!({"type": "object"});
    let preserving =
        json!({"type": "array", "x-kubernetes-preserve-unknown-fields": true, "items": object});
    with_spec(preserving).expect_verdicts("crd.json", &[&widget("[a: 1]")], &[]);
    with_spec(json!({"type": "object", "additionalProperties": true})).expect_verdicts(
        "crd.json",
        &[&widget("{a: [1]}")],
        &[&widget("{a: {b: 1}}")],
    );

    let unknown = widget("{a: 1}");
    with_spec(object.clone()).expect_verdicts("crd.json", &[], &[&unknown]);
    with_spec(object).expect_verdicts("crd.json --strict-fields=false", &[&unknown], &[]);
    with_spec(json!({"type": "object", "additionalProperties": false})).expect_verdicts(
        "crd.json --strict-fields=false",
        &[],
        &[&unknown],
    );
}

#[test]
fn a_resource_is_read_as_yaml_1_1() {
    with_spec(json!({"type": "integer", "maximum": 511})).expect_verdicts(
        "crd.json",
        &[&widget("0644")],
        &[&widget("644")],
    );
    with_spec(json!({"type": "boolean"})).expect_verdicts("crd.json", &[&widget("yes")], &[]);
    let folder = with_spec(json!({"type": "string"}));
    folder.expect_verdicts("crd.json", &[&widget("'off'")], &[&widget("1_000"), &widget("off")]);
    assert_has(&folder.run("validate crd.json document.yaml", 1), &["quote it"]);
}

#[test]
fn a_name_is_generated_before_it_is_checked() {
    let metadata =
        json!({"type": "object", "properties": {"name": {"type": "string", "maxLength": 7}}});
    let rules = json!([{"rule": "self.metadata.name.startsWith('a')"}]);
    let folder = crd(
        json!({"type": "object", "properties": {"metadata": metadata}, "x-kubernetes-validations": rules}),
    );
    let named = |prefix| {
        format!("apiVersion: example.com/v1\nkind: Widget\nmetadata: {{generateName: {prefix}}}")
    };
    folder.expect_verdicts("crd.json", &[&named("a-")], &[&named("ab-"), &named("b-")]);
}

#[test]
fn the_functions_of_cel_give_the_results_of_go() {
    let holding = [
        "self == ['x', 'y'] && ['x', 'y'] != self && size(self + ['x', 'z']) == 3",
        "[0.5].filter(x, x > 1.0).sum() + 1.5 == 1.5",
        r"'a-b.c'.matches(r'^[\w-.]+$') && '{a}'.matches('^{.*}$') && !'é'.matches(r'\w')",
        r"'٣a12'.find(r'\d+') == '12' && 'a b'.findAll(r'\w', 1) == ['a']",
        "url('http://Example.com:80').getHost() == 'Example.com:80'",
        "url('https://e.com').getEscapedPath() == '' && url('/a b').getEscapedPath() == '/a%20b'",
        "url('https://e.com/?a=1&a=b+c').getQuery() == {'a': ['1', 'b c']}",
        "timestamp('2026-01-05T10:00:00+02:00').getHours() == 8",
        "timestamp('2026-01-05T10:00:00Z').getHours('+02:00') == 12",
        "string(timestamp('2026-01-05T10:00:00.5Z')) == '2026-01-05T10:00:00.5Z'",
        "string(duration('1h30m')) == '5400s' && string(1000000.0) == '1e+06'",
        "'abc'.split('', 2) == ['a', 'bc'] && 'aa'.replace('a', 'b', -1) == 'bb'",
        "bool('True') && int(timestamp('1970-01-01T00:00:01Z')) == 1",
        "!isCIDR('10.0.0.0/08') && !isQuantity(' 1') && semver('1.0.0+b') == semver('1.0.0')",
    ];
    let failing =
        ["duration('1h30') > duration('1s')", "timestamp('2026-01-05 10:00:00Z').getHours() == 10"];
    let resource = widget("['y', 'x']");
    let with_rules = |rules: &[&str]| {
        let rules = Value::from_iter(rules.iter().map(|rule| json!({"rule": rule})));
        with_spec(
            json!({"type": "array", "items": {"type": "string"}, "x-kubernetes-list-type": "set", "x-kubernetes-validations": rules}),
        )
    };
    with_rules(&holding).expect_verdicts("crd.json", &[&resource], &[]);
    for rule in failing {
        with_rules(&[rule]).expect_verdicts("crd.json", &[], &[&resource]);
    }
}

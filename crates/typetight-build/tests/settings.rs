//! Every setting gives the same output from a file and from a method, for a module and for a crate.

use std::fs;

use typetight_build::{Draft, Formats, Generator, Project, Settings};

const HOST: &str = r#"{
  "type": "object",
  "properties": {
    "address": { "type": "string", "format": "ipv4", "minLength": 1 },
    "type": { "enum": ["vm", "metal"] },
    "owner": { "$ref": "urn:shared:owner.json" }
  },
  "dependencies": { "owner": ["type"] }
}"#;

const CONFIG: &str = r##"
draft = "7"
formats = "annotate"
runtime-path = "base"
derives = ["every::Derive"]
attributes = ["#[every]"]
map = { "urn:shared:" = "../vendor" }

[crate]
name = "hosts"
path = "../out"
version = "1.2.3"
description = "Hosts"
license = "MIT"
repository = "https://example.com/hosts"
documentation = "https://example.com/docs"
runtime = { version = "=0.1.0" }
dependencies = { every = "2" }

[schemas."host.json"]
names = { "/properties/address" = "Address" }
fields = { "/properties/type" = "kind" }
variants = { "/properties/type/enum/0" = "Virtual" }
types.Address = { replace = "std::net::Ipv4Addr" }
types.HostType = { derives = ["one::Derive"], attributes = ["#[one]"] }
rules.owner-needs-type = { at = "/dependencies", fingerprint = "e73bf0223000f8c3" }
"##;

#[test]
fn a_file_and_the_methods_say_the_same() {
    let root = tempfile::tempdir().unwrap();
    let path = |name: &str| root.path().join(name);
    for (name, text) in [
        ("schemas/host.json", HOST),
        ("schemas/full.toml", CONFIG),
        ("schemas/empty.toml", ""),
        ("vendor/owner.json", "{}"),
    ] {
        fs::create_dir_all(path(name).parent().unwrap()).unwrap();
        fs::write(path(name), text).unwrap();
    }
    let settings = Settings::new()
        .draft(Draft::Draft7)
        .formats(Formats::Annotate)
        .runtime_path("base")
        .derive("every::Derive")
        .attribute("#[every]")
        .map("urn:shared:", path("vendor"))
        .crate_name("hosts")
        .crate_path(path("out"))
        .crate_version("1.2.3")
        .crate_description("Hosts")
        .crate_license("MIT")
        .crate_repository("https://example.com/hosts")
        .crate_documentation("https://example.com/docs")
        .crate_runtime(r#"{ version = "0.1" }"#)
        .crate_dependency("every", "2")
        .rename_type("/properties/address", "Address")
        .rename_field("host.json#/properties/type", "kind")
        .rename_variant("/properties/type/enum/0", "Virtual")
        .replace_type("Address", "std::net::Ipv4Addr")
        .type_derive("HostType", "one::Derive")
        .type_attribute("host.json#HostType", "#[one]")
        .claim_rule("owner-needs-type", "/dependencies", "e73bf0223000f8c3");

    let generator = Generator::new(path("schemas/host.json"));
    let module = generator.clone().config(path("schemas/full.toml")).generate().unwrap();
    assert_eq!(
        module.code(),
        generator.clone().settings(settings.clone()).generate().unwrap().code()
    );
    for expected in [
        "base::plumbing!",
        "every::Derive",
        "#[every]",
        "#[one]",
        "one::Derive",
        "pub kind:",
        "Virtual,",
        "Option<std::net::Ipv4Addr>",
        "owner-needs-type",
    ] {
        assert!(module.code().contains(expected), "{expected}");
    }
    let overridden =
        generator.config(path("schemas/full.toml")).rename_field("/properties/type", "sort");
    assert!(overridden.generate().unwrap().code().contains("pub sort:"));

    Project::new(path("schemas/full.toml")).generate().unwrap().write().unwrap();
    std::fs::copy(path("schemas/full.lock"), path("schemas/empty.lock")).unwrap();
    let by_methods =
        Project::new(path("schemas/empty.toml")).settings(settings).generate().unwrap();
    assert_eq!(by_methods.check().unwrap(), []);
    // What an earlier release stored would choose a runtime that the new code doesn't fit.
    let raised = format!(r#"{{ version = "{}" }}"#, env!("CARGO_PKG_VERSION"));
    assert!(fs::read_to_string(path("out/Cargo.toml")).unwrap().contains(&raised));
}

#[test]
fn a_struct_starts_from_no_blank_that_another_module_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("typetight.toml", "[crate]\nname = \"out\"\npath = \"out\""),
        (
            "order.json",
            r#"{"type": "object", "required": ["buyer"], "properties": {"buyer": {"$ref": "buyer.json"}},
                "$defs": {"Name": {"type": "string", "minLength": 1}}}"#,
        ),
        (
            "buyer.json",
            r#"{"type": "object", "required": ["name"],
                "properties": {"name": {"$ref": "order.json#/$defs/Name"}}}"#,
        ),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    Project::new(folder.path().join("typetight.toml")).generate().unwrap().write().unwrap();
    for (module, head) in [("order", "    Order;\n"), ("buyer", "    Buyer;\n")] {
        let code = fs::read_to_string(folder.path().join(format!("out/src/{module}.rs"))).unwrap();
        assert!(code.contains(head) && !code.contains("blank()"), "{code}");
    }
}

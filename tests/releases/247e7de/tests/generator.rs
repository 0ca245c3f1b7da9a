//! What `typetight` gained with edition 2, and the files that it reads and wrote.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use release_e885ce7::declarations;
use serde_json::json;
use typetight::diff::{Bump, Comparison};
use typetight::{Edition, Error, Generator, MapType, Project, Settings, UnknownCrates, Validator};

/// Each stored line is the name of a source, a tab, and a declaration.
fn assert_kept(stored: &str, now: &BTreeSet<String>) {
    let stored = fs::read_to_string(stored).unwrap();
    let lost: Vec<&str> = stored.lines().filter(|line| !now.contains(*line)).collect();
    assert!(lost.is_empty() && !stored.is_empty(), "{lost:#?}");
}

fn labelled(source: &str, code: &str) -> Vec<String> {
    declarations(code).iter().map(|line| format!("{source}\t{line}")).collect()
}

#[test]
fn every_declaration_is_still_generated() -> Result<(), Error> {
    let mut now = BTreeSet::new();
    for folder in ["varied", "../e885ce7/varied"] {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let module = Generator::new(&path).edition(Edition::V2).generate()?;
            now.extend(labelled(path.file_stem().unwrap().to_str().unwrap(), module.code()));
        }
    }
    assert_kept("stored/declarations.txt", &now);
    Ok(())
}

#[test]
fn the_stored_configuration_and_the_methods_for_it() -> Result<(), Error> {
    let by_file =
        Generator::new("schemas/shop.yaml").config("schemas/typetight.toml").generate()?;
    assert_kept("stored/configured.txt", &labelled("shop", by_file.code()).into_iter().collect());

    let by_methods = Generator::new("schemas/shop.yaml")
        .edition(Edition::V2)
        .only("Till")
        .map_type(MapType::IndexMap)
        .unknown_crates(UnknownCrates::Generate)
        .format_type("ipv4", "std::net::Ipv4Addr")
        .allow_crate("money", "1.4.0")
        .import("varied/order.yaml", "orders::order")
        .generate()?;
    assert_eq!(declarations(by_methods.code()), declarations(by_file.code()));
    assert_eq!((by_methods.type_at("/$defs/Till"), by_methods.note()), (Some("Till"), None));
    Ok(())
}

#[test]
fn schemas_from_memory() -> Result<(), Error> {
    let properties =
        json!({"type": {"$ref": "kind.json"}, "at": {"type": "string", "minLength": 7}});
    let module =
        Generator::from_memory("host.json", json!({"type": "object", "properties": properties}))
            .document("kind.json", json!({"enum": ["vm", "metal"]}))
            .rename_type("/properties/at", "Address")
            .replace_type("Address", "std::net::Ipv4Addr")
            .rename_field("/properties/type", "kind")
            .rename_variant("kind.json#/enum/0", "Virtual")
            .derive("my::Every")
            .attribute("#[every]")
            .type_derive("Kind", "my::One")
            .type_attribute("Kind", "#[repr(u16)]")
            .generate()?;
    for expected in ["Ipv4Addr", "pub kind:", "Virtual", "my::Every", "#[every]", "my::One", "u16"]
    {
        assert!(module.code().contains(expected), "{expected}");
    }
    Ok(())
}

#[test]
fn a_crate_and_its_move_to_edition_2() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let schemas = folder.path().join("schemas");
    fs::create_dir(&schemas).unwrap();
    fs::copy("varied/event.yaml", schemas.join("event.yaml")).unwrap();
    fs::write(schemas.join("typetight.toml"), "").unwrap();
    let generated = Project::new(schemas.join("typetight.toml"))
        .crate_path(folder.path().join("events"))
        .crate_name("events")
        .crate_version("1.2.3")
        .crate_description("What happened")
        .crate_license("MIT")
        .crate_repository("https://example.com/events")
        .crate_documentation("https://example.com/events/docs")
        .crate_runtime(r#"{ version = "0.1" }"#)
        .crate_dependency("semver", r#""1""#)
        .generate()?;
    assert!(!generated.summary(&generated.write()?, None).is_empty() && generated.note().is_some());
    let manifest = fs::read_to_string(folder.path().join("events/Cargo.toml")).unwrap();
    for expected in ["\"events\"", "1.2.3", "What happened", "MIT", "events/docs", "semver"] {
        assert!(manifest.contains(expected), "{expected}");
    }

    let comparison = Comparison::folders(&schemas, &schemas).settings(Settings::new());
    let report = comparison.new_edition(Edition::V2).run()?;
    assert_eq!((report.bump, report.schemas[0].backward.name()), (Bump::Major, "compatible"));
    assert!(
        Comparison::project_against("no such revision", schemas.join("typetight.toml"))
            .run()
            .is_err()
    );
    Ok(())
}

#[test]
fn a_validator() -> Result<(), Error> {
    let texts = Validator::new("varied/workshop.yaml", "Text", &Settings::new())?;
    assert!(texts.warnings().is_empty() && texts.check_json(r#"{"text": "a"}"#).is_ok());
    assert!(texts.check_yaml("text: a").is_ok());
    assert_eq!(texts.check_toml("text = 1").unwrap_err().violations()[0].pointer(), "/text");
    Ok(())
}

#[test]
fn a_stored_module_compiles_or_says_once_to_regenerate_it() {
    let folder = tempfile::tempdir().unwrap();
    let runtime = fs::canonicalize("../../../crates/typetight-runtime").unwrap();
    let manifest = format!(
        "[package]\nname = \"stored\"\nedition = \"2024\"\n[workspace]\n[lib]\npath = \"lib.rs\"\n\
         [dependencies]\ntypetight-runtime = {{ path = {runtime:?} }}\n"
    );
    fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    fs::copy("stored/module.txt", folder.path().join("lib.rs")).unwrap();
    let output = Command::new(env!("CARGO"))
        .args(["check", "--quiet", "--offline", "--message-format=short"])
        .args(["--target-dir", env!("CARGO_TARGET_TMPDIR")])
        .current_dir(folder.path())
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&output.stderr).to_lowercase();
    let errors: Vec<&str> = log.lines().filter(|line| line.contains(": error")).collect();
    assert!(
        output.status.success() || matches!(errors[..], [only] if only.contains("regenerate")),
        "{log}"
    );
}

#[test]
fn every_type_of_the_generator_is_where_it_was() {
    #[expect(unused_imports)]
    use typetight::{
        Change, ChangeKind, Edition, Enforcement, Generated, GeneratedCrate, MapType, Project,
        RootType, Settings, UnknownCrates, Way,
    };
    use typetight::{Draft, Error, Formats, Generator, Options, Place, Problem};

    let _: Options = Options::new().draft(Draft::Draft7).formats(Formats::Annotate);
    let error: Error = Generator::from_memory("a.json", r#"{"type": 1}"#).generate().unwrap_err();
    let problem: &Problem = &error.problems()[0];
    let Place { file, position, pointer, .. } = problem.place();
    assert!(file.ends_with("a.json") && position.is_some());
    assert_eq!(pointer.as_deref(), Some("/type"));
    assert!(error.to_string().contains(problem.message()));
}

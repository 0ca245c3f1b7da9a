//! What `init` and `codegen` do to the files on disk.

use std::fs;
use std::time::SystemTime;

use crate::folder::{Folder, assert_has};

const ORDER: &str = r#"{
  "description": "An order.\nIt has two lines.",
  "type": "object",
  "properties": {
    "count": { "type": "integer", "maximum": 9 },
    "buyer": { "$ref": "parts/customer.yaml" }
  }
}
"#;
const CUSTOMER: &str =
    "type: object\ndescription: |\n  Café\n  owner.\nproperties:\n  name: { type: string }\n";
const SOURCES: [(&str, &str); 3] = [
    ("schemas/typetight.toml", "[crate]\nname = \"orders\"\n"),
    ("schemas/order.schema.json", ORDER),
    ("schemas/parts/customer.yaml", CUSTOMER),
];

fn generated() -> Folder {
    let folder = Folder::with(&SOURCES);
    folder.run("codegen", 0);
    folder
}

#[test]
fn output_is_the_same_however_and_wherever_the_sources_were_saved() {
    let expected = generated().files("generated");
    let savers: [fn(String) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for save in savers {
        let folder = Folder::with(&[]);
        SOURCES
            .iter()
            .for_each(|(name, text)| folder.write(&format!("deep/{name}"), save(text.to_string())));
        folder.run("codegen --config deep/schemas/typetight.toml", 0);
        assert!(folder.files("deep/generated") == expected);
    }
}

#[test]
fn unchanged_files_are_not_rewritten_even_with_crlf() {
    let folder = generated();
    let name = "generated/src/lib.rs";
    folder.write(name, folder.read(name).replace('\n', "\r\n"));
    let file = fs::File::options().append(true).open(folder.path(name)).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    folder.run("codegen --check", 0);

    folder.write("schemas/order.schema.json", ORDER.replace('9', "8"));
    assert_has(&folder.run("codegen", 0), &["order.rs"]);
    assert_eq!(folder.path(name).metadata().unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
}

#[test]
fn the_check_finds_each_kind_of_drift_and_writes_nothing() {
    type Drift = fn(&Folder);
    let drifts: [(Drift, &str); 6] = [
        (|folder| folder.write("schemas/order.schema.json", ORDER.replace('9', "8")), "+/// "),
        (|folder| folder.write("schemas/new.json", "{}"), "new.rs is missing"),
        (|folder| folder.write("generated/src/order.rs", "// Mine.\n"), "-// Mine."),
        (
            |folder| fs::remove_file(folder.path("generated/src/order.rs")).unwrap(),
            "order.rs is missing",
        ),
        (
            |folder| fs::remove_file(folder.path("schemas/order.schema.json")).unwrap(),
            "order.rs is left over",
        ),
        (
            |folder| folder.write("generated/src/old.rs", folder.read("generated/src/order.rs")),
            "old.rs is left over",
        ),
    ];
    for (drift, expected) in drifts {
        let folder = generated();
        drift(&folder);
        let before = folder.files("");
        assert_has(&folder.run("codegen --check", 1), &[expected, "run `typetight codegen`"]);
        assert!(folder.files("") == before);
        folder.run("codegen", 0);
        folder.run("codegen --check", 0);
    }
}

#[test]
fn only_generated_files_are_deleted() {
    let folder = generated();
    folder.write("generated/src/order/notes.rs", "// Mine.\n");
    folder.write("generated/src/order.rs.bak", folder.read("generated/src/order.rs"));
    fs::remove_file(folder.path("schemas/order.schema.json")).unwrap();
    folder.run("codegen", 0);
    let exists = |name| folder.path("generated/src").join(name).exists();
    assert_eq!(
        ["order.rs", "order/schema.rs", "order/notes.rs", "order.rs.bak"].map(exists),
        [false, false, true, true]
    );
}

#[test]
fn another_crate_is_not_overwritten() {
    let folder = Folder::with(&SOURCES);
    folder.write("generated/Cargo.toml", "[package]\n");
    let before = folder.files("");
    assert_has(&folder.run("codegen", 2), &["codegen did not write this file", "Cargo.toml"]);
    assert!(folder.files("") == before);
}

#[test]
fn a_failed_run_leaves_the_old_output_whole() {
    // A bad schema, and a file in the place of a folder that a good one needs.
    for (schema, obstacle) in [(r#"{"type": 1}"#, "generated/other"), ("{}", "generated/src/zone")]
    {
        let folder = generated();
        folder.write("schemas/order.schema.json", ORDER.replace('9', "8"));
        folder.write("schemas/zone.json", schema);
        folder.write(obstacle, "");
        let before = folder.files("");
        assert_has(&folder.run("codegen", 2), &["zone"]);
        assert!(folder.files("") == before);
    }
}

#[test]
fn a_type_that_several_schemas_refer_to_is_generated_once() {
    let folder = generated();
    folder.write("schemas/invoice.json", ORDER);
    folder.run("codegen", 0);
    let code =
        String::from_utf8(folder.files("generated").into_values().flatten().collect()).unwrap();
    assert_eq!(code.matches("pub name: Option<String>").count(), 1);
    assert_has(&folder.read("generated/Cargo.toml"), &[r#"invoice = ["parts-customer"]"#]);
}

#[test]
fn init_sets_up_a_folder_once() {
    let folder = Folder::with(&[]);
    assert_has(&folder.run("codegen", 2), &["typetight init"]);
    folder.run("init --runtime-git https://example.com/typetight.git", 0);
    assert_has(&folder.read("generated/src/person.rs"), &["pub struct Person "]);
    assert_has(
        &folder.read("generated/Cargo.toml"),
        &[r#"git = "https://example.com/typetight.git""#],
    );
    folder.run("codegen --check", 0);
    assert_has(&folder.run("init", 2), &["already set up"]);
}

#[test]
fn init_gives_the_types_and_their_test_to_a_package_or_a_workspace() {
    let folder = Folder::with(&[
        ("shop/Cargo.toml", "[package]\nname = \"shop\" # mine\n"),
        ("mall/Cargo.toml", "[workspace]\nmembers = [\"a\"]\n"),
    ]);
    folder.run("init shop --runtime-git https://example.com/t.git", 0);
    let expected = [
        "# mine",
        r#"shop-types = { path = "generated" }"#,
        r#"typetight = { git = "https://example.com/t.git", default-features = false }"#,
    ];
    assert_has(&folder.read("shop/Cargo.toml"), &expected);
    assert_has(&folder.read("shop/tests/round_trip.rs"), &["shop_types::visit_roots"]);

    folder.run("init mall", 0);
    assert_has(&folder.read("mall/Cargo.toml"), &[r#"["a", "round-trip"]"#]);
    assert_has(&folder.read("mall/round-trip/tests/round_trip.rs"), &["../schemas"]);

    folder.write("bad/Cargo.toml", "\n[package");
    assert_has(&folder.run("init bad", 2), &["Cargo.toml:2:"]);
    assert!(!folder.path("bad/schemas").exists());
}

#[test]
fn init_keeps_the_schemas_that_are_there() {
    let folder = Folder::with(&SOURCES[1..]);
    folder.run("init", 0);
    assert_eq!(folder.files("schemas").len(), 4);
    assert_has(&folder.read("generated/src/order.rs"), &["pub struct Order "]);
}

#[test]
fn runs_at_once_take_turns_and_clear_what_a_killed_one_left() {
    let folder = Folder::with(&[
        ("schemas/typetight.toml", ""),
        ("generated/src/a.rs.7.typetight-tmp", "half"),
    ]);
    (0..40).for_each(|index| folder.write(&format!("schemas/s{index}.json"), "{}"));
    let runs: Vec<_> = (0..4)
        .map(|_| folder.command("codegen").stderr(std::process::Stdio::null()).spawn().unwrap())
        .collect();
    assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()));
    folder.run("codegen --check", 0);
    assert_eq!(folder.files("generated").len(), 3 + 3 * 40);
}

#[test]
#[cfg(unix)]
fn an_interrupt_waits_until_every_file_is_written() {
    let folder = Folder::with(&[("schemas/typetight.toml", "")]);
    (0..150).for_each(|index| folder.write(&format!("schemas/s{index}.json"), "{}"));
    let mut run = folder.command("codegen").stderr(std::process::Stdio::null()).spawn().unwrap();
    while !folder.path("generated").exists() && run.try_wait().unwrap().is_none() {}
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -TERM {}", run.id())])
        .output()
        .unwrap();
    run.wait().unwrap();
    folder.run("codegen --check", 0);
}

#[test]
fn the_crate_is_one_that_cargo_loads_and_windows_checks_out() {
    let config = "[crate.dependencies]\nuuid = { version = '1', optional = true }";
    let folder = Folder::with(&[
        ("schemas/typetight.toml", config),
        ("schemas/uuid.json", "{}"),
        ("schemas/aux.json", "{}"),
    ]);
    folder.run("codegen", 0);
    assert_has(&folder.read("generated/Cargo.toml"), &[r#"uuid = ["dep:uuid"]"#]);
    assert_has(&folder.read("generated/src/lib.rs"), &["#[path = \"aux_/mod.rs\"]\npub mod aux;"]);
    for slip in
        ["version = '1.0'", "dependencies = { uuid = 'one' }", "runtime = { features = [] }"]
    {
        folder.write("schemas/typetight.toml", format!("[crate]\n{slip}"));
        assert_has(&folder.run("codegen", 2), &["--> schemas/typetight.toml"]);
    }
}

#[test]
fn a_crate_has_one_type_for_a_format() {
    let schema =
        r#"{"type": "object", "properties": {"at": {"type": "string", "format": "date-time"}}}"#;
    let folder = Folder::with(&[
        ("schemas/typetight.toml", "edition = 3"),
        ("schemas/bill.json", schema),
        ("schemas/order.json", schema),
    ]);
    folder.run("codegen", 0);
    assert_has(
        &folder.read("generated/src/bill.rs"),
        &["pub struct DateTime(", "always_valid; shared"],
    );
    assert_has(
        &folder.read("generated/src/order.rs"),
        &["pub type DateTime = crate::bill::DateTime;"],
    );
    assert_has(&folder.read("generated/Cargo.toml"), &[r#"order = ["bill"]"#]);
}

//! The files in `documents/`. Each invalid one has its expected report beside it.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use agent_schemas::{AgentImport, Document, ErrorKind, Harness, ProviderDescriptor};
use typetight_tests::{read_json, validator};

use crate::{assert_stored, schema_path};

const YAML: &str = "documents/harness/valid/review-agent.yaml";

fn files(name: &str, verdict: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(format!("documents/{name}/{verdict}"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths: Vec<PathBuf> = paths.filter(|path| path.extension().unwrap() != "txt").collect();
    assert!(!paths.is_empty());
    paths
}

fn check<T: Document + PartialEq + Debug>(name: &str) {
    let judge = validator(&read_json(schema_path(name)));
    for path in files(name, "valid") {
        let document = T::from_path(&path).unwrap();
        let value = read_json(&path);
        assert!(judge.is_valid(&value));
        assert_eq!(document.to_value().unwrap(), value);
        assert_eq!(T::from_value(&value).unwrap(), document);
        assert_eq!(T::from_yaml(&document.to_yaml().unwrap()).unwrap(), document);
        assert_eq!(T::from_slice(document.to_json_pretty().unwrap().as_bytes()).unwrap(), document);
    }
    for path in files(name, "invalid") {
        assert!(!judge.is_valid(&read_json(&path)));
        let error = T::from_path(&path).unwrap_err();
        for violation in error.violations() {
            assert!(
                read_json(Path::new("../schemas").join(violation.schema_file()))
                    .pointer(violation.schema_pointer())
                    .is_some()
            );
        }
        assert_stored(
            &path.with_extension("txt"),
            &error.with_path(path.file_name().unwrap()).report(),
        );
    }
}

#[test]
fn harnesses() {
    check::<Harness>("harness");
}

#[test]
fn provider_descriptors() {
    check::<ProviderDescriptor>("provider-descriptor");
}

#[test]
fn agent_imports() {
    check::<AgentImport>("agent-import");
}

#[test]
fn one_error_lists_every_violation_and_no_other() {
    let error =
        Harness::from_value(read_json("documents/harness/invalid/three-faults.yaml")).unwrap_err();
    let found: Vec<_> = error
        .violations()
        .iter()
        .map(|violation| (violation.pointer(), violation.keyword()))
        .collect();
    assert_eq!(
        found,
        [
            ("/capabilities_targeted/1", "pattern"),
            ("/id", "pattern"),
            ("/limits/temperature", "maximum")
        ]
    );
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    for clean in [YAML, "documents/harness/valid/minimal.json"].map(Path::new) {
        let windows =
            format!("\u{feff}{}", std::fs::read_to_string(clean).unwrap().replace('\n', "\r\n"));
        for bytes in [
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.clone().into_bytes(),
        ] {
            let path = folder.path().join(clean.file_name().unwrap().to_ascii_uppercase());
            std::fs::write(&path, bytes).unwrap();
            assert_eq!(Harness::from_path(path).unwrap(), Harness::from_path(clean).unwrap());
        }
    }
}

#[test]
fn departures_and_limits_are_named() {
    let minimal = std::fs::read_to_string("documents/harness/valid/minimal.json").unwrap();
    let with_limits = |limits: &str| {
        Harness::from_json(&minimal.replace("\"limits\": {}", &format!("\"limits\": {{{limits}}}")))
            .unwrap_err()
    };
    assert_eq!(
        with_limits(r#""note": "a", "note": "b""#).to_string(),
        "line 6, column 27: /limits/note: duplicate key \"note\""
    );
    assert_eq!(
        with_limits(r#""max_steps": 1e20"#).to_string(),
        "line 6, column 27: /limits/max_steps: expected an integer that fits in 64 bits, found \
         1e20"
    );
    let many = with_limits(
        &(0..150).map(|number| format!("\"key{number}\": 1")).collect::<Vec<_>>().join(","),
    );
    assert_eq!((many.violations().len(), many.is_truncated()), (100, true));
    assert!(
        with_limits(&format!("\"temperature\": \"{}\"", "long".repeat(1_000))).to_string().len()
            < 200
    );
    assert_eq!(with_limits(&format!("\"note\": {}", "[".repeat(100_000))).kind(), ErrorKind::Limit);

    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(typetight_runtime::MAX_FILE_BYTES + 1).unwrap();
    assert!(
        Harness::from_path(huge.path())
            .unwrap_err()
            .to_string()
            .ends_with(": the file is larger than the limit of 64 MiB")
    );
    assert_eq!(Harness::from_path("no-such-file.json").unwrap_err().kind(), ErrorKind::Io);
}

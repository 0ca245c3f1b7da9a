//! One program for all the tests, so that it is linked once.

mod building;
mod cases;
mod collections;
mod diff;
mod ecosystem;
mod editing;
mod editing_text;
mod errors;
mod examples;
mod fast_paths;
mod fuzz;
mod http;
mod layers;
mod limits;
mod lock;
mod maintenance;
mod plumbing;
mod programs;
mod provider_rules;
mod random_schemas;
mod refined;
mod releases;
mod replacing;
mod round_trip;
mod rule_pins;
mod schema_edits;
mod secrets;
mod serde_formats;
mod shapes;
mod styles;
mod switching;
mod text;
mod tolerant;
mod unions;

use std::path::{Path, PathBuf};

const SCHEMAS: [&str; 3] = ["agent-import", "harness", "provider-descriptor"];

fn schema_path(name: &str) -> PathBuf {
    format!("../schemas/{name}.schema.json").into()
}

/// Compares with a stored file. `UPDATE_EXPECT=1` stores the text instead, and still fails.
fn assert_stored(path: &Path, actual: &str) {
    let expected = std::fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
    if expected != actual && std::env::var_os("UPDATE_EXPECT").is_some() {
        std::fs::write(path, actual).unwrap();
    }
    assert!(
        expected == actual,
        "{} does not hold this; UPDATE_EXPECT=1 stores it:\n{actual}",
        path.display()
    );
}

#[test]
fn the_generated_crates_are_up_to_date() {
    for config in ["schemas/typetight.toml", "tests/consumer/schemas/typetight.toml"] {
        let changes =
            typetight::Project::new(format!("../{config}")).generate().unwrap().check().unwrap();
        assert!(changes.is_empty(), "{}\nrun `cargo xtask codegen --config {config}`", changes[0]);
    }
}

//! The `typetight` binary, run as a user runs it.

mod big_schemas;
mod codegen;
mod defaults;
mod diff;
mod discriminators;
mod edits;
mod example;
mod folder;
mod frameworks;
mod generate;
mod kubernetes;
mod lock;
mod manual;
mod migrate;
mod operations;
mod random_edits;
mod references;
mod revisions;
mod server_verdicts;
mod slips;
mod small_changes;
mod streams;
mod validate;

/// Commands with their exact output. `TRYCMD=overwrite` stores the output instead.
/// trycmd shows each backslash as a slash.
#[test]
fn transcripts() {
    trycmd::TestCases::new().case("tests/transcripts/*.md");
}

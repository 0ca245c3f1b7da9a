//! `typetight validate` on a gigabyte of JSON Lines: `validating TYPETIGHT SCHEMA FILE.jsonl`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use benchmark::Failure;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use serde_json::Value;

const BYTES: usize = 1 << 30;

fn main() -> std::process::ExitCode {
    benchmark::main(|arguments| {
        let [program, schema, documents] = arguments else {
            return Err("usage: validating TYPETIGHT SCHEMA FILE.jsonl".into());
        };
        // `cargo run` becomes this process and leaves it the compiler's usage. A child has none.
        if getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() > 0 {
            let status = Command::new(std::env::current_exe()?).args(arguments).status()?;
            std::process::exit(status.code().unwrap_or(2));
        }
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/large.jsonl");
        let lines = fs::read_to_string(documents)?.trim_end().to_owned() + "\n";
        let mut file = File::create(&path)?;
        (0..BYTES.div_ceil(lines.len())).try_for_each(|_| file.write_all(lines.as_bytes()))?;
        file.sync_all()?;

        let start = Instant::now();
        if !Command::new(program).args(["validate", schema]).arg(&path).status()?.success() {
            return Err("the documents must be valid".into());
        }
        let ours = start.elapsed().as_secs_f64();
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
        let cpu = (usage.user_time() + usage.system_time()).num_milliseconds() as f64 / 1e3;
        let theirs = with_jsonschema(schema, &path)?;
        println!(
            "{ours:.1} s in {} MB: {:.2}× the speed of jsonschema on one thread, and {:.2}× by \
             CPU time",
            usage.max_rss() / 1000,
            theirs / ours,
            theirs / cpu
        );
        Ok(fs::remove_file(path)?)
    })
}

fn with_jsonschema(schema: &str, path: &Path) -> Result<f64, Failure> {
    let start = Instant::now();
    let schema: Value = serde_json::from_slice(&fs::read(schema)?)?;
    let validator = jsonschema::options().should_validate_formats(true).build(&schema)?;
    for line in BufReader::new(File::open(path)?).lines() {
        if !validator.is_valid(&serde_json::from_str(&line?)?) {
            return Err("jsonschema refuses a document".into());
        }
    }
    Ok(start.elapsed().as_secs_f64())
}

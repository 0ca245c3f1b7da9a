//! What is paid before a program runs: generating code, and compiling it.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

use benchmark::Failure;
use benchmark::timing::{pass, race};

fn main() -> std::process::ExitCode {
    benchmark::main(|_| {
        let schema = [generation::write_schema(generation::DEFINITIONS)?];
        let larger = [generation::write_schema(10 * generation::DEFINITIONS)?];
        generation::ours(&schema[0]).and(generation::plain(&schema[0]))?;
        let [ours, plain, tenfold] = race([
            pass(&schema, |path| generation::ours(path)),
            pass(&schema, |path| generation::plain(path)),
            pass(&larger, |path| generation::ours(path)),
        ]);
        println!(
            "generating from {:.2} MB: {ours:.2} s, {:.2}× plain typify's {plain:.2} s",
            schema[0].metadata()?.len() as f64 / 1e6,
            ours / plain
        );
        println!("with ten times the definitions: {:.1}× the time", tenfold / ours);

        for profile in ["dev", "release"] {
            let crates = [
                [("agent-schemas-generated", "../../generated/src/lib.rs")],
                [("plain", "plain/src/lib.rs")],
            ];
            crates.iter().try_for_each(|[package]| rebuild(*package, profile))?;
            let [ours, plain] = race(
                crates
                    .each_ref()
                    .map(|package| pass(package, |package| rebuild(*package, profile))),
            );
            println!(
                "rebuilding the types ({profile}): {ours:.2} s, {:.2}× plain typify's {plain:.2} s",
                ours / plain
            );
        }
        Ok(())
    })
}

fn rebuild((package, source): (&str, &str), profile: &str) -> Result<(), Failure> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    File::options().append(true).open(folder.join(source))?.set_modified(SystemTime::now())?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--lib", "--profile", profile, "--package", package]);
    let built = cargo.env("CARGO_INCREMENTAL", "0").current_dir(folder).status()?;
    if built.success() { Ok(()) } else { Err(format!("{package} does not build").into()) }
}

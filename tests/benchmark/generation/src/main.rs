//! The time to generate code: `generation [DESCRIPTION.yaml]...`

use std::path::{Path, PathBuf};
use std::process::Command;

use benchmark::Failure;
use benchmark::timing::{pass, race};

fn main() -> std::process::ExitCode {
    benchmark::main(|descriptions| {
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

        for path in descriptions {
            let description = [PathBuf::from(path)];
            generation::ours(&description[0])?;
            parse_with_pyyaml(&description[0])?;
            let [ours, parsing] = race([
                pass(&description, |path| generation::ours(path)),
                pass(&description, |path| parse_with_pyyaml(path)),
            ]);
            println!(
                "{path}: {ours:.2} s, {:.2}× PyYAML's {parsing:.2} s to parse it",
                ours / parsing
            );
        }
        Ok(())
    })
}

fn parse_with_pyyaml(path: &Path) -> Result<(), Failure> {
    const PROGRAM: &str = "import sys, yaml; yaml.load(open(sys.argv[1], 'rb'), yaml.CSafeLoader)";
    let status = Command::new("python3").args(["-c", PROGRAM]).arg(path).status()?;
    if status.success() { Ok(()) } else { Err("PyYAML's C loader failed".into()) }
}

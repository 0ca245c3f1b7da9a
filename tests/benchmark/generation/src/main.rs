//! The time to generate code: `generation [SCHEMA]...`

use std::path::PathBuf;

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
            let [ours, plain] = race([
                pass(&description, |path| generation::ours(path)),
                pass(&schema, |path| generation::plain(path)),
            ]);
            let size = description[0].metadata()?.len() as f64;
            let ratio = ours / size / (plain / schema[0].metadata()?.len() as f64);
            println!(
                "{path}, {:.2} MB: {ours:.2} s, {ratio:.2}× plain typify's time for each byte",
                size / 1e6
            );
        }
        Ok(())
    })
}

//! The CPU time to build a program that reads and writes messages: `building SCHEMA TYPE`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use benchmark::Failure;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

struct Rival {
    name: &'static str,
    /// The tables of its manifest, where `CRATES` is our folder of crates.
    dependencies: &'static str,
    build_script: &'static str,
    /// From `text` to text.
    round_trip: &'static str,
}

const RIVALS: [Rival; 2] = [
    Rival {
        name: "ours",
        dependencies: r#"
            [dependencies]
            typetight-runtime = { path = "CRATES/typetight-runtime", features = FEATURES }
            [build-dependencies]
            typetight-build = { path = "CRATES/typetight-build" }"#,
        build_script: r#"
            let generator = typetight_build::Generator::new("schema.json");
            generator.generate().unwrap().write_to_out_dir("types.rs").unwrap();"#,
        round_trip: "use typetight_runtime::Document; \
                     types::TYPE::from_json(&text).unwrap().to_json()",
    },
    Rival {
        name: "plain",
        dependencies: r#"
            [dependencies]
            regress = "0.12"
            serde = { version = "1", features = ["derive"] }
            serde_json = "1"
            [build-dependencies]
            prettyplease = "0.3"
            serde_json = "1"
            syn = "3"
            typify = "=0.8.0""#,
        build_script: r#"
            println!("cargo::rerun-if-changed=schema.json");
            let mut space = typify::TypeSpace::default();
            space.add_root_schema(serde_json::from_slice(&std::fs::read("schema.json").unwrap()).unwrap()).unwrap();
            let code = prettyplease::unparse(&syn::parse2(space.to_stream()).unwrap());
            std::fs::write(std::env::var("OUT_DIR").unwrap() + "/types.rs", code).unwrap();"#,
        round_trip: "serde_json::to_string(&serde_json::from_str::<types::TYPE>(&text).unwrap())",
    },
];

/// Two commands of Cargo, of which the second is timed.
struct Step {
    label: &'static str,
    before: &'static [&'static str],
    build: &'static [&'static str],
    rounds: usize,
}

const RELEASE: &[&str] = &["build", "--release"];
const STEPS: [Step; 3] = [
    Step {
        label: "first build, dev",
        before: &["clean"],
        build: &["build", "--timings"],
        rounds: 2,
    },
    Step { label: "rebuild of the types, dev", before: &["build"], build: &["build"], rounds: 4 },
    Step { label: "rebuild of the types, release", before: RELEASE, build: RELEASE, rounds: 3 },
];

fn main() -> std::process::ExitCode {
    benchmark::main(|arguments| {
        let [schema, message] = arguments else { return Err("usage: building SCHEMA TYPE".into()) };
        let [ours, plain] = RIVALS.map(|rival| rival.prepare(schema.as_ref(), message));
        let folders = [ours?, plain?];
        for Step { label, before, build, rounds } in STEPS {
            // They take turns and the quickest round counts, since a busy machine only adds time.
            let mut least = [f64::INFINITY; 2];
            for _ in 0..rounds {
                for (folder, least) in folders.iter().zip(&mut least) {
                    cargo(folder, before)?;
                    // Writing the schema again has the types generated and compiled again.
                    fs::write(folder.join("schema.json"), fs::read(schema)?)?;
                    *least = least.min(cargo(folder, build)?);
                }
            }
            let [ours, plain] = least;
            println!("{label}: {ours:.1} s, {:.2}× plain typify's {plain:.1} s", ours / plain);
        }
        Ok(())
    })
}

impl Rival {
    /// Writes its crate, and returns the folder.
    fn prepare(&self, schema: &Path, message: &str) -> Result<PathBuf, Failure> {
        let here = Path::new(env!("CARGO_MANIFEST_DIR"));
        let folder = here.join("../target/building").join(self.name);
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(folder.join("src"))?;
        let generated = typetight_build::Generator::new(schema).generate()?;
        let dependencies = (self.dependencies)
            .replace("FEATURES", &format!("{:?}", generated.features()))
            .replace("CRATES", &here.join("../../../crates").to_string_lossy());
        let main = format!(
            r#"#[allow(warnings)] mod types {{ include!(concat!(env!("OUT_DIR"), "/types.rs")); }}
            fn main() {{
                let text = std::io::read_to_string(std::io::stdin()).unwrap();
                println!("{{}}", {{ {} }}.unwrap());
            }}"#,
            self.round_trip.replace("TYPE", message)
        );
        let package =
            format!("[package]\nname = {:?}\nedition = \"2024\"\n[workspace]\n", self.name);
        fs::write(folder.join("Cargo.toml"), package + &dependencies)?;
        fs::write(folder.join("build.rs"), format!("fn main() {{ {} }}", self.build_script))?;
        fs::write(folder.join("src/main.rs"), main)?;
        cargo(&folder, &["fetch"])?;
        Ok(folder)
    }
}

/// The CPU time that it takes.
fn cargo(folder: &Path, arguments: &[&str]) -> Result<f64, Failure> {
    let before = cpu_seconds()?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(arguments).arg("--quiet").current_dir(folder);
    match cargo.env("CARGO_INCREMENTAL", "0").env("CARGO_TARGET_DIR", "target").status()?.success()
    {
        true => Ok(cpu_seconds()? - before),
        false => Err(format!("{} does not build", folder.display()).into()),
    }
}

fn cpu_seconds() -> Result<f64, Failure> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_milliseconds() as f64 / 1e3)
}

//! Compiling generated modules, many to a program, in a crate under `target/`.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, path};

use serde_json::Value;

use super::score::Answer;
use crate::{Failure, at};

/// Smaller programs link more often, and larger ones take more memory and spread worse over cores.
const BATCH_BYTES: usize = 1_500_000;

pub struct Workshop {
    folder: PathBuf,
    is_plain: bool,
}

impl Workshop {
    pub fn new(root: &Path, is_plain: bool) -> Result<Self, Failure> {
        let root = path::absolute(root.join("."))?;
        let target =
            std::env::var_os("CARGO_TARGET_DIR").map_or(Ok(root.join("target")), path::absolute)?;
        let folder = target.join(if is_plain { "conformance-plain" } else { "conformance" });
        let dependencies = match is_plain {
            true => "chrono = { version = \"0.4\", features = [\"serde\"] }\nregress = \"0.12\"\nuuid = { version = \"1\", features = [\"serde\"] }"
                .into(),
            false => format!(
                "typetight-runtime = {{ path = {}, features = [\"full\"] }}",
                Value::from(root.join("crates/typetight-runtime").to_string_lossy())
            ),
        };
        let manifest = format!(
            "[package]\nname = \"cases\"\nedition = \"2021\"\n\n[workspace]\n\n[profile.dev]\ndebug = false\nincremental = false\n\n\
             [dependencies]\nserde = {{ version = \"1\", features = [\"derive\"] }}\nserde_json = \"1\"\n{dependencies}\n"
        );
        write(&folder.join("Cargo.toml"), &manifest)?;
        write(&folder.join("src/lib.rs"), include_str!("driver.rs"))?;
        let lock = root.join("Cargo.lock");
        at(&lock, fs::copy(&lock, folder.join("Cargo.lock")))?;
        Ok(Self { folder, is_plain })
    }

    /// Each schema has a folder to itself, so that none can refer to another by accident.
    pub fn schema_path(&self, number: usize) -> PathBuf {
        self.folder.join(format!("schemas/{number}/schema.json"))
    }

    /// For each module, the program that holds it, or the first error of the compiler in it.
    pub fn compile(
        &self,
        modules: &[Option<&str>],
    ) -> Result<Vec<Result<PathBuf, String>>, Failure> {
        let mut batches: Vec<Vec<usize>> = Vec::new();
        let mut bytes = BATCH_BYTES;
        for (number, code) in modules.iter().enumerate() {
            let Some(code) = code else { continue };
            let check = if self.is_plain { "cases::through_serde::<Root>(text)" } else { CHECK };
            write(
                &self.folder.join(format!("modules/case_{number}.rs")),
                &format!("{code}\npub fn check(text: &str) -> cases::Answer {{\n    {check}\n}}\n"),
            )?;
            if bytes >= BATCH_BYTES {
                batches.push(Vec::new());
                bytes = 0;
            }
            bytes += code.len();
            batches.last_mut().into_iter().for_each(|batch| batch.push(number));
        }

        let mut results = vec![Err(String::new()); modules.len()];
        let mut pending: BTreeMap<String, Vec<usize>> = batches
            .into_iter()
            .enumerate()
            .map(|(index, batch)| (format!("batch_{index}"), batch))
            .collect();
        let _ = fs::remove_dir_all(self.folder.join("src/bin"));
        let bar = super::progress("compiling", modules.iter().flatten().count());
        while !pending.is_empty() {
            let before = bar.position();
            self.build(&pending.clone(), |event| {
                let settled: Vec<(usize, Result<PathBuf, String>)> = match event {
                    Event::Built(name, program) => pending
                        .remove(&name)
                        .into_iter()
                        .flatten()
                        .map(|number| (number, Ok(program.clone())))
                        .collect(),
                    Event::Failed(number, error) => {
                        let removed = pending.values_mut().find_map(|batch| {
                            Some(batch.remove(batch.iter().position(|&member| member == number)?))
                        });
                        removed.map(|number| (number, Err(error))).into_iter().collect()
                    }
                };
                bar.inc(settled.len() as u64);
                settled.into_iter().for_each(|(number, result)| results[number] = result);
            })?;
            pending.retain(|_, batch| !batch.is_empty());
            if bar.position() == before {
                return Err(format!(
                    "the cases fail to build for no fault of one of them; run `cargo build` in {}",
                    self.folder.display()
                )
                .into());
            }
        }
        bar.finish_and_clear();
        Ok(results)
    }

    /// A program for one module with many types. `checks` names its functions, by their numbers.
    pub fn compile_whole(&self, code: &str, checks: &[String]) -> Result<PathBuf, Failure> {
        let module = format!(
            "{code}\n#[allow(deprecated)]\nconst CHECKS: &[cases::Check] = &[{}];\n\
             pub fn check(text: &str) -> cases::Answer {{\n    CHECKS[cases::number()](text)\n}}\n",
            checks.join(", ")
        );
        write(&self.folder.join("modules/case_0.rs"), &module)?;
        let mut result = Err("the program does not build".to_owned());
        self.build(&BTreeMap::from([("whole".into(), vec![0])]), |event| {
            result = match event {
                Event::Built(_, program) => Ok(program),
                Event::Failed(_, error) => Err(error),
            }
        })?;
        Ok(result?)
    }

    fn build(
        &self,
        batches: &BTreeMap<String, Vec<usize>>,
        mut receive: impl FnMut(Event),
    ) -> Result<(), Failure> {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo
            .args([
                "build",
                "--quiet",
                "--keep-going",
                "--message-format=json",
                "--target-dir=target",
            ])
            .current_dir(&self.folder);
        for (name, batch) in batches {
            let modules: String = batch
                .iter()
                .map(|number| {
                    format!("#[path = \"../../modules/case_{number}.rs\"]\nmod case_{number};\n")
                })
                .collect();
            let checks: String =
                batch.iter().map(|number| format!("({number}, case_{number}::check), ")).collect();
            let level = if self.is_plain { "allow" } else { "deny" };
            write(
                &self.folder.join(format!("src/bin/{name}.rs")),
                &format!(
                    "#![{level}(warnings)]\n{modules}\nfn main() {{\n    cases::serve(&[{checks}]);\n}}\n"
                ),
            )?;
            cargo.args(["--bin", name]);
        }
        let mut child =
            at(Path::new("cargo"), cargo.stdout(Stdio::piped()).stderr(Stdio::null()).spawn())?;
        for line in BufReader::new(child.stdout.take().ok_or("cargo has no output")?).lines() {
            Event::read(&serde_json::from_str(&line?).unwrap_or_default())
                .into_iter()
                .for_each(&mut receive);
        }
        child.wait()?;
        Ok(())
    }
}

/// Both ways in and both ways out must agree, and the table must explain a refusal.
pub const CHECK: &str = "let direct = match <Root as typetight_runtime::Document>::from_json(text) {
        Ok(root) => Ok(typetight_runtime::Document::to_json(&root).map_err(|error| error.to_string())),
        Err(error) if error.kind() == typetight_runtime::ErrorKind::Disagreement => Ok(Err(error.to_string())),
        Err(error) => Err(error.to_string()),
    };
    cases::agreed(cases::through_serde::<Root>(text), direct)";

enum Event {
    Built(String, PathBuf),
    Failed(usize, String),
}

impl Event {
    fn read(message: &Value) -> Option<Self> {
        if let Some(program) = message["executable"].as_str() {
            return Some(Self::Built(message["target"]["name"].as_str()?.into(), program.into()));
        }
        let diagnostic =
            Some(&message["message"]).filter(|diagnostic| diagnostic["level"] == "error")?;
        let (_, rest) = diagnostic["rendered"].as_str()?.split_once("modules/case_")?;
        Some(Self::Failed(
            rest.split_once(".rs")?.0.parse().ok()?,
            diagnostic["message"].as_str()?.into(),
        ))
    }
}

/// The answers of one schema's type to its documents. If the program dies, the last are missing.
pub fn run(
    program: &Path,
    number: usize,
    documents: impl Iterator<Item = String>,
) -> Result<Vec<Answer>, Failure> {
    let mut command = Command::new(program);
    let mut child = at(
        program,
        command
            .arg(number.to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn(),
    )?;
    let documents = serde_json::to_vec(&Vec::from_iter(documents))?;
    child.stdin.take().ok_or("the program takes no input")?.write_all(&documents)?;
    let output = child.wait_with_output()?.stdout;
    Ok(String::from_utf8_lossy(&output)
        .lines()
        .map_while(|line| serde_json::from_str(line).ok())
        .collect())
}

/// Leaves an unchanged file alone, so that Cargo has less to rebuild.
pub fn write(path: &Path, text: &str) -> Result<(), Failure> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    at(path, path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text)))
}

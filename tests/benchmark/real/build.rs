//! Generates the types of each workload, and lists its documents.
//!
//! `WORKLOADS` is a list of paths, as `PATH` is. Each is a file of test cases, a folder of such
//! files, or a folder with `schema.json` and `examples/DEFINITION/*.json`.

mod kinds;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;
use typetight_build::{Formats, Generator};

type Failure = Box<dyn std::error::Error>;

/// In a folder of cases, a schema with fewer files of its own is passed over.
const MIN_DOCUMENTS: usize = 6;

struct Workload {
    name: String,
    schema: Value,
    /// Each document, and the JSON Pointer of its subschema.
    documents: Vec<(String, Value)>,
}

fn main() -> Result<(), Failure> {
    println!("cargo::rerun-if-env-changed=WORKLOADS");
    println!("cargo::rerun-if-changed=kinds.rs");
    let mut workloads = kinds::all();
    for path in env::split_paths(&env::var_os("WORKLOADS").unwrap_or_default()) {
        if path.join("examples").is_dir() {
            workloads.push(with_examples(&path)?);
        } else if path.is_dir() {
            let all = entries(&path)?
                .into_iter()
                .filter(|file| file.extension() == Some("json".as_ref()));
            let all = all.map(|file| with_cases(&file)).collect::<Result<Vec<_>, _>>()?;
            workloads.extend(all.into_iter().filter(|own| own.documents.len() >= MIN_DOCUMENTS));
        } else if path != Path::new("") {
            workloads.push(with_cases(&path)?);
        }
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut modules = String::new();
    let mut list = String::new();
    for (index, Workload { name, schema, documents }) in workloads.iter().enumerate() {
        let mut generator =
            Generator::from_memory("schema.json", schema).formats(Formats::Annotate);
        if documents.iter().any(|document| document.0.is_empty()) {
            generator = generator.root("Root");
        }
        let generated = generator.generate()?;
        generated.write(out.join(format!("{index}.rs")))?;
        writeln!(modules, "mod case_{index} {{ include!(\"{index}.rs\"); }}")?;
        write!(
            list,
            "Workload {{ name: {name:?}, schema: {:?}, samples: vec![",
            schema.to_string()
        )?;
        for (pointer, document) in documents {
            let name = generated.type_at(pointer).ok_or("an example has no type")?;
            // An alias of a plain collection has no `from_json`.
            if generated.code().contains(&format!("pub type {name} = std::")) {
                continue;
            }
            write!(
                list,
                "Sample::of::<case_{index}::{name}>({pointer:?}, {:?}),",
                document.to_string()
            )?;
        }
        list += "] },\n";
    }
    Ok(fs::write(
        out.join("workloads.rs"),
        format!("{modules}fn workloads() -> Vec<Workload> {{ vec![{list}] }}"),
    )?)
}

/// The valid documents that people wrote, without the mutants of them.
fn with_cases(file: &Path) -> Result<Workload, Failure> {
    let group = read(file)?[0].take();
    let is_real = |test: &&Value| {
        test["valid"] == true
            && !test["description"].as_str().unwrap_or_default().starts_with("mutant")
    };
    let tests = group["tests"].as_array().into_iter().flatten().filter(is_real);
    Ok(Workload {
        name: name_of(file),
        schema: group["schema"].clone(),
        documents: tests.map(|test| (String::new(), test["data"].clone())).collect(),
    })
}

fn with_examples(folder: &Path) -> Result<Workload, Failure> {
    let mut documents = Vec::new();
    for definition in entries(&folder.join("examples"))? {
        for file in entries(&definition)? {
            documents.push((format!("/$defs/{}", name_of(&definition)), read(&file)?));
        }
    }
    Ok(Workload { name: name_of(folder), schema: read(&folder.join("schema.json"))?, documents })
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn read(file: &Path) -> Result<Value, Failure> {
    let bytes = fs::read(file).map_err(|cause| format!("{}: {cause}", file.display()))?;
    serde_json::from_slice(&bytes).map_err(|cause| format!("{}: {cause}", file.display()).into())
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let mut paths = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>, Failure>>()?;
    paths.sort();
    Ok(paths)
}

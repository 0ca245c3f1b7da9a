//! Generates the types of each workload, and lists its documents.
//!
//! `WORKLOADS` is a list of paths, as `PATH` is. With `PLAIN` set, the types are plain.

mod kinds;
mod workloads;

use std::collections::HashMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use typetight_build::{Formats, Generator};
use typetight_runtime::__private::FastPath;
use workloads::{Failure, Workload};

fn main() -> Result<(), Failure> {
    println!("cargo::rerun-if-env-changed=WORKLOADS");
    println!("cargo::rerun-if-env-changed=PLAIN");
    let mut workloads = kinds::all();
    for path in env::split_paths(&env::var_os("WORKLOADS").unwrap_or_default()) {
        workloads.extend(if path == Path::new("") { Vec::new() } else { workloads::at(&path)? });
    }
    let switched: &[FastPath] = if cfg!(feature = "gains") { &FastPath::GENERATED } else { &[] };

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut modules: HashMap<String, usize> = HashMap::new();
    let mut list = String::new();
    for Workload { name, schema, documents } in &workloads {
        let mut generator =
            Generator::from_memory("schema.json", schema).formats(Formats::Annotate);
        if documents.iter().any(|document| document.0.is_empty()) {
            generator = generator.root("Root");
        }
        if env::var_os("PLAIN").is_some() {
            generator = generator.plain();
        }
        let schema = schema.to_string();
        write!(list, "({name:?}, {schema:?}, &[")?;
        for off in [&[][..]].into_iter().chain(switched.chunks(1)) {
            let generated = FastPath::without(off, || generator.generate())?;
            let count = modules.len();
            let index = *modules.entry(generated.code().to_owned()).or_insert(count);
            generated.write(out.join(format!("{index}.rs")))?;
            list += "&[";
            for (pointer, document) in documents {
                let name = generated.type_at(pointer).ok_or("an example has no type")?;
                // An alias of a plain collection has no `from_json`.
                if !generated.code().contains(&format!("pub type {name} = std::")) {
                    let text = document.to_string();
                    write!(list, "(Sample::of::<case_{index}::{name}>, {pointer:?}, {text:?}),")?;
                }
            }
            list += "],";
        }
        list += "]),\n";
    }
    let module = |index: usize| format!("mod case_{index} {{ include!(\"{index}.rs\"); }}\n");
    let modules = String::from_iter((0..modules.len()).map(module));
    let source = format!("{modules}static WORKLOADS: &[(&str, &str, &[&[Listed]])] = &[{list}];");
    Ok(fs::write(out.join("workloads.rs"), source)?)
}

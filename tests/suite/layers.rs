//! The modules of each crate depend on one another in one direction only.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use typetight_schema::graph;

/// The code in a file or a folder, without comments and unit tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.split("#[cfg(test)]").next().unwrap().lines();
    lines
        .filter(|line| !line.trim_start().starts_with("//"))
        .map(|line| format!("{line}\n"))
        .collect()
}

/// The top-level modules of a crate, and what each names after `crate::`.
fn modules(name: &str) -> BTreeMap<String, BTreeSet<String>> {
    let module = |entry: std::io::Result<fs::DirEntry>| {
        let path = entry.unwrap().path();
        let word = |rest: &str| {
            rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().map(String::from)
        };
        let named = code(&path).split("crate::").skip(1).filter_map(word).collect();
        (path.file_stem().unwrap().to_str().unwrap().to_owned(), named)
    };
    fs::read_dir(format!("../crates/{name}/src")).unwrap().map(module).collect()
}

#[test]
fn no_crate_has_a_circle_of_modules() {
    for name in ["typetight", "typetight-build", "typetight-runtime", "typetight-schema"] {
        let modules = modules(name);
        let names = Vec::from_iter(modules.keys());
        let index = |name: &String| names.iter().position(|own| *own == name);
        let edges = Vec::from_iter(
            modules.values().map(|named| Vec::from_iter(named.iter().filter_map(index))),
        );
        assert!(edges.iter().flatten().count() > 3, "{name}");
        let circles = graph::components(&edges).into_iter().filter(|all| all.len() > 1);
        let members = Vec::from_iter(circles.flatten().map(|own| names[own]));
        assert!(members.is_empty(), "{name}: {members:?}");
    }
}

#[test]
fn only_the_list_of_editions_asks_which_one_it_serves() {
    for stage in ["lower", "names", "plan", "emit", "ir"] {
        assert!(
            !code(Path::new(&format!("../crates/typetight-build/src/{stage}"))).contains("Edition")
        );
    }
}

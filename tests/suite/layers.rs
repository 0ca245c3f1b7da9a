//! The modules of each crate depend on one another in one direction only.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use typetight_schema::graph;

/// The modules of `typetight-build`. Each may use only those before it.
const ORDER: [&str; 24] = [
    "identifiers",
    "settings",
    "ir",
    "choices",
    "outline",
    "imports",
    "shapes",
    "words",
    "lock",
    "share",
    "name",
    "cuts",
    "plan",
    "slips",
    "enforcement",
    "emit",
    "output",
    "adopt",
    "input",
    "last_generated",
    "pipeline",
    "compare",
    "migrate",
    "generator",
];

type Uses = BTreeMap<String, BTreeSet<String>>;

/// The code in a file or a folder, without its unit tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    fs::read_to_string(path)
        .unwrap()
        .split("#[cfg(test)]")
        .next()
        .unwrap()
        .split("#[cfg(all(test")
        .next()
        .unwrap()
        .to_owned()
}

/// The first name of each path after `crate::`, also in `crate::{a::b, c}`.
fn used_modules(code: TokenStream, used: &mut BTreeSet<String>) {
    let tokens = Vec::from_iter(code);
    for (index, token) in tokens.iter().enumerate() {
        match (token, tokens.get(index + 1), tokens.get(index + 3)) {
            (TokenTree::Group(group), ..) => used_modules(group.stream(), used),
            (TokenTree::Ident(word), Some(TokenTree::Punct(colon)), Some(next))
                if word == "crate" && colon.as_char() == ':' =>
            {
                let paths = if let TokenTree::Group(list) = next {
                    list.stream().to_string()
                } else {
                    next.to_string()
                };
                used.extend(
                    paths.split(',').map(|path| path.split("::").next().unwrap().trim().to_owned()),
                );
            }
            _ => {}
        }
    }
}

fn uses_in(code: &str) -> BTreeSet<String> {
    let mut used = BTreeSet::new();
    used_modules(code.parse().unwrap(), &mut used);
    used
}

/// The top-level modules of a crate, and what each uses.
fn modules(name: &str) -> Uses {
    let paths =
        fs::read_dir(format!("../crates/{name}/src")).unwrap().map(|entry| entry.unwrap().path());
    paths
        .map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), uses_in(&code(&path))))
        .collect()
}

/// Each use of a module that comes later. One that is not listed comes last, and nothing may use it.
fn uses_out_of_order(modules: &Uses) -> Vec<String> {
    let position =
        |name: &String| ORDER.iter().position(|listed| listed == name).unwrap_or(ORDER.len());
    let mut faults = Vec::new();
    for (module, used) in modules.iter().filter(|(module, _)| *module != "lib") {
        for other in used.iter().filter(|&other| other != module && modules.contains_key(other)) {
            if position(other) >= position(module) {
                faults.push(format!("{module} uses {other}"));
            }
        }
    }
    faults
}

#[test]
fn no_stage_of_the_generator_uses_a_later_one() {
    let modules = modules("typetight-build");
    assert!(ORDER.iter().all(|name| modules.contains_key(*name)));
    assert_eq!(uses_out_of_order(&modules), [""; 0]);
}

#[test]
fn a_use_of_a_later_stage_is_found_however_it_is_spelled() {
    for line in
        ["use crate::name::Named;", "use crate::{ir::Ty, name};", "fn f() { crate::name::name() }"]
    {
        let mut modules = modules("typetight-build");
        modules.get_mut("shapes").unwrap().extend(uses_in(line));
        assert_eq!(uses_out_of_order(&modules), ["shapes uses name"], "{line}");
    }
}

#[test]
fn no_crate_has_a_circle_of_modules() {
    for name in ["typetight", "typetight-runtime", "typetight-schema"] {
        let modules = modules(name);
        let names = Vec::from_iter(modules.keys());
        let index = |name: &String| names.iter().position(|known| *known == name);
        let edges = Vec::from_iter(
            modules.values().map(|used| Vec::from_iter(used.iter().filter_map(index))),
        );
        assert!(edges.iter().flatten().count() > 3, "{name}");
        let circles = graph::components(&edges).into_iter().filter(|all| all.len() > 1);
        let members = Vec::from_iter(circles.flatten().map(|member| names[member]));
        assert!(members.is_empty(), "{name}: {members:?}");
    }
}

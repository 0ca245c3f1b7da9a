//! The `Cargo.toml` of the generated crate. One that Cargo could not load would also keep an xtask
//! from repairing it, so the settings are checked first.

use std::collections::BTreeSet;
use std::path::Path;

use semver::{Version, VersionReq};
use toml::{Table, Value};
use typetight_runtime::__private::quoted;
use typetight_schema::{Error, Problem};

use crate::emit::Module;
use crate::settings::{Package, Settings, Text};

/// The features that the crate passes on to the runtime.
const FORWARDED: [&str; 4] = ["yaml", "schemars", "chrono", "jiff"];
const RUNTIME: &str = "typetight-runtime";

pub(super) fn manifest(
    settings: &Settings,
    modules: &[Module],
    config: &Path,
) -> Result<String, Error> {
    let own = &settings.package;
    Error::check(problems(settings, config))?;
    let package = [
        ("name", Some(own.name.as_ref().map_or("generated", |name| &name.value))),
        ("description", own.description.as_deref()),
        ("version", Some(own.version.as_ref().map_or("0.1.0", |version| &version.value))),
        ("edition", Some("2024")),
        ("rust-version", Some(env!("CARGO_PKG_RUST_VERSION"))),
        ("license", own.license.as_deref()),
        ("repository", own.repository.as_deref()),
        ("documentation", own.documentation.as_deref()),
    ];
    let package =
        package.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?.into())));
    let mut dependencies: Table = own
        .dependencies
        .iter()
        .map(|(name, source)| (name.value.clone(), source.clone()))
        .collect();
    dependencies.insert(RUNTIME.into(), runtime(own));
    // With the path given, Cargo loads the workspace even if the file is gone, so an xtask can
    // restore it.
    let library = Table::from_iter([
        ("path".to_owned(), "src/lib.rs".into()),
        ("doctest".to_owned(), false.into()),
        ("test".to_owned(), false.into()),
    ]);
    let features = features(modules, &dependencies);
    let sections = [
        ("package", package.collect()),
        ("lib", library),
        ("features", features),
        ("dependencies", dependencies),
    ];
    Ok(sections.map(section).concat())
}

pub(super) fn feature(module: &str) -> String {
    module.trim_end_matches('_').replace('_', "-")
}

fn features(modules: &[Module], dependencies: &Table) -> Table {
    let of_runtime = |feature: &str| format!("{RUNTIME}/{feature}");
    let default = ("default".into(), modules.iter().map(|module| feature(&module.name)).collect());
    let own = modules.iter().map(|module| {
        let needs = module.needs.iter().map(|name| feature(name));
        (
            feature(&module.name),
            needs.chain(module.features.iter().copied().map(of_runtime)).collect(),
        )
    });
    let forwarded = FORWARDED.map(|name| (name.to_owned(), BTreeSet::from([of_runtime(name)])));
    let entry = |(name, mut needs): (String, BTreeSet<String>)| {
        // A feature takes the place of the one that an optional dependency of its name would get.
        let optional = dependencies.get(&name).and_then(|source| source.get("optional")?.as_bool());
        needs.extend((optional == Some(true)).then(|| format!("dep:{name}")));
        (name, Vec::from_iter(needs).into())
    };
    [default].into_iter().chain(own).chain(forwarded).map(entry).collect()
}

/// Any later release of the runtime that Cargo takes for compatible will do. A requirement that was
/// stored with an earlier release is raised, since the code is now of this one.
fn runtime(package: &Package) -> Value {
    const OWN: &str = env!("CARGO_PKG_VERSION");
    let is_outdated = |requirement: &str| {
        let (requirement, own) = (VersionReq::parse(requirement).ok()?, Version::parse(OWN).ok()?);
        let first = requirement.comparators.first()?;
        let named = Version::new(first.major, first.minor.unwrap_or(0), first.patch.unwrap_or(0));
        Some(named < own && !requirement.matches(&own))
    };
    let mut runtime = package.runtime.clone().unwrap_or_else(|| OWN.into());
    let version = if runtime.is_table() { runtime.get_mut("version") } else { Some(&mut runtime) };
    if let Some(version) = version.filter(|own| own.as_str().and_then(is_outdated) == Some(true)) {
        *version = OWN.into();
    }
    runtime
}

fn problems(settings: &Settings, config: &Path) -> Vec<Problem> {
    let Package { name, version, runtime, dependencies, .. } = &settings.package;
    let problem = |text: &Text, message: String, remedy: &str| {
        Problem::new(settings.place(text, config), message).with_remedy(remedy)
    };
    let mut problems = Vec::new();
    for name in name.iter().chain(dependencies.keys()).filter(|name| !is_crate_name(&name.value)) {
        problems.push(problem(
            name,
            "this cannot name a crate".into(),
            "use letters, digits, - and _",
        ));
    }
    if let Some(version) = version.as_ref().filter(|own| Version::parse(&own.value).is_err()) {
        let message = format!("{} is no version of a crate", quoted(&version.value));
        problems.push(problem(version, message, "write three numbers, such as 1.0.0"));
    }
    let runtime_name = Text::from(RUNTIME);
    for (name, source) in
        dependencies.iter().chain(runtime.iter().map(|source| (&runtime_name, source)))
    {
        if !is_dependency(source) {
            let message = format!("Cargo cannot use this dependency on {}", quoted(&name.value));
            problems.push(problem(
                name,
                message,
                "give a version, or a table with `version`, `path`, `git` or `workspace`",
            ));
        }
    }
    if runtime.as_ref().and_then(|source| source.get("optional")?.as_bool()) == Some(true) {
        problems.push(problem(
            &runtime_name,
            "the runtime cannot be optional".into(),
            "remove `optional`",
        ));
    }
    problems
}

fn is_crate_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
}

fn is_dependency(source: &Value) -> bool {
    let is_requirement =
        |value: &Value| value.as_str().is_some_and(|text| VersionReq::parse(text).is_ok());
    let is_well_typed = |(key, value): (&String, &Value)| match key.as_str() {
        "version" => is_requirement(value),
        "optional" | "default-features" | "workspace" => value.is_bool(),
        "features" => value.as_array().is_some_and(|all| all.iter().all(Value::is_str)),
        "path" | "git" | "branch" | "tag" | "rev" | "package" | "registry" => value.is_str(),
        _ => true,
    };
    source.as_table().map_or(is_requirement(source), |table| {
        table.iter().all(is_well_typed)
            && ["version", "path", "git", "workspace"].iter().any(|key| table.contains_key(*key))
    })
}

/// A table with each entry on one line, as manifests are usually written.
fn section((name, table): (&str, Table)) -> String {
    let entry = |(key, value): (String, Value)| {
        let is_bare =
            key.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
        format!("{} = {value}\n", if is_bare { key } else { Value::from(key).to_string() })
    };
    format!("\n[{name}]\n{}", table.into_iter().map(entry).collect::<String>())
}

//! The files of the generated crate.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use toml::{Table, Value};
use typetight_runtime::__private::printable;

use super::config::Config;
use crate::Problem;
use crate::emit::{MARKER, Module, inline_code};
use crate::model::Model;

/// The features that the crate passes on to the runtime.
const FORWARDED: [&str; 4] = ["yaml", "schemars", "chrono", "jiff"];

/// With these, a user of the crate needs no dependency on the runtime.
const RUNTIME_EXPORTS: &str = "
pub use typetight_runtime::{Document, Error, ErrorKind, Position, Violation};
pub use typetight_runtime::{Integer, Loose, Maybe, Never, Number};
";

pub(super) fn files(
    config: &Config,
    model: &Model,
    mut modules: Vec<Module>,
) -> Result<BTreeMap<PathBuf, String>, Problem> {
    modules.sort_by(|a, b| a.name.cmp(&b.name));
    let header = |comment: &str, source: &str| {
        format!(
            "{comment} {MARKER} from {}. Do not edit: change that, and run codegen.\n",
            printable(source)
        )
    };
    let mut files = BTreeMap::new();
    let mut library = header("//", "the folder of schemas")
        + "\n//! Types generated from JSON Schemas, with a module and a feature for each schema.\n\n#![forbid(unsafe_code)]\n"
        + RUNTIME_EXPORTS;
    for Module { name, document, types, tables, .. } in &modules {
        let source = &model[*document];
        let header = header("//", &model[*document].name);
        let allow = "#![allow(clippy::approx_constant)]";
        files.insert(
            format!("src/{name}.rs"),
            format!(
                "{header}\n//! The types of {}.\n\npub(crate) mod schema;\n{types}",
                inline_code(&source.name)
            ),
        );
        files.insert(format!("src/{name}/schema.rs"), format!("{header}\n//! The schema as data, which explains errors and checks conditions.\n\n{allow}\n{tables}"));
        files.insert(format!("src/{name}/schema.jsonc"), header + &source.json_text());
        library += &format!("\n#[cfg(feature = \"{}\")]\npub mod {name};\n", feature(name));
    }
    files.insert("src/lib.rs".into(), library);
    files.insert(
        "Cargo.toml".into(),
        header("#", super::config::FILE_NAME) + &manifest(config, &modules)?,
    );
    files.insert(
        "rustfmt.toml".into(),
        header("#", super::config::FILE_NAME)
            + "\n# prettyplease has formatted this crate.\ndisable_all_formatting = true\n",
    );
    Ok(files.into_iter().map(|(path, text)| (path.into(), text)).collect())
}

fn feature(module: &str) -> String {
    module.trim_end_matches('_').replace('_', "-")
}

fn manifest(config: &Config, modules: &[Module]) -> Result<String, Problem> {
    let settings = &config.content.package;
    let is_valid = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
    };
    if let Some(name) = settings.name.as_ref().filter(|name| !is_valid(name.get_ref())) {
        return Err(Problem::new(config.place(name.span()), "this cannot name a crate")
            .with_remedy("use letters, digits, - and _"));
    }
    let package = [
        ("name", Some(settings.name.as_ref().map_or("generated", |name| name.get_ref()))),
        ("description", settings.description.as_deref()),
        ("version", settings.version.as_deref().or(Some("0.1.0"))),
        ("edition", Some("2024")),
        ("rust-version", Some(env!("CARGO_PKG_RUST_VERSION"))),
        ("license", settings.license.as_deref()),
        ("repository", settings.repository.as_deref()),
        ("documentation", settings.documentation.as_deref()),
    ];
    let package: Table = package
        .into_iter()
        .filter_map(|(key, value)| Some((key.to_owned(), value?.into())))
        .collect();

    let of_runtime = |feature: &str| format!("typetight-runtime/{feature}");
    let mut features = Table::from_iter([(
        "default".to_owned(),
        modules.iter().map(|module| feature(&module.name)).collect::<Vec<_>>().into(),
    )]);
    for module in modules {
        let needs: BTreeSet<String> = module
            .needs
            .iter()
            .map(|name| feature(name))
            .chain(module.features.iter().copied().map(of_runtime))
            .collect();
        features.insert(feature(&module.name), Vec::from_iter(needs).into());
    }
    features.extend(FORWARDED.map(|name| (name.to_owned(), vec![of_runtime(name)].into())));

    let runtime =
        settings.runtime.clone().unwrap_or_else(|| concat!("=", env!("CARGO_PKG_VERSION")).into());
    let mut dependencies = settings.dependencies.clone();
    dependencies.insert("typetight-runtime".into(), runtime);
    // With the path given, Cargo loads the workspace even if the file is gone, so an xtask can restore it.
    let library = Table::from_iter([
        ("path".to_owned(), "src/lib.rs".into()),
        ("doctest".to_owned(), false.into()),
        ("test".to_owned(), false.into()),
    ]);
    Ok([
        ("package", package),
        ("lib", library),
        ("features", features),
        ("dependencies", dependencies),
    ]
    .map(section)
    .concat())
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

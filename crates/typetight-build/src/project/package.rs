//! The files of the generated crate.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use typetight_runtime::__private::printable;
use typetight_schema::Error;

use super::layout::Layout;
use super::manifest::{feature, manifest};
use crate::emit::{MARKER, Module, inline_code};
use crate::identifiers::{file_stem, schema_copy};
use crate::pipeline::Lowered;
use crate::settings::FILE_NAME;

pub(super) fn files(
    lowered: &Lowered,
    mut modules: Vec<Module>,
    config: &Path,
) -> Result<BTreeMap<PathBuf, String>, Error> {
    modules.sort_by(|a, b| a.name.cmp(&b.name));
    let mut files = BTreeMap::new();
    let runtime = &lowered.choices.runtime_path;
    // With the re-exports, a user of the crate needs no dependency on the runtime.
    let mut library = format!(
        "{}\n//! Types generated from JSON Schemas, with a module and a feature for each schema.\n\n\
         #![forbid(unsafe_code)]\n#![allow(deprecated)]\n\n\
         pub use {runtime}::{{Document, Edit, Error, ErrorKind, Position, Tolerant, Violation}};\n\
         pub use {runtime}::{{Every, Refined, Rules}};\n\
         pub use {runtime}::{{Integer, Loose, Maybe, Missing, Never, Number, Value}};\n",
        header("//", "the folder of schemas")
    );
    if modules.iter().any(|module| module.features.contains("http")) {
        let having = modules.iter().filter(|module| module.features.contains("http"));
        let features =
            Vec::from_iter(having.map(|module| format!("feature = \"{}\"", feature(&module.name))));
        library += &format!(
            "#[cfg(any({}))]\npub use {runtime}::{{Operation, Parameters}};\n",
            features.join(", ")
        );
    }
    for module in &modules {
        let Module { name, document, import, schema_items, sources, .. } = module;
        let source = &lowered.model[*document];
        let header = header("//", &source.name);
        let stem = file_stem(name);
        library += &format!("\n#[cfg(feature = \"{}\")]\n", feature(name));
        let file = if stem == *name { format!("{name}.rs") } else { format!("{stem}/mod.rs") };
        if stem != *name {
            library += &format!("#[path = \"{file}\"]\n");
        }
        library += &format!("pub mod {name};\n");
        let title = inline_code(&source.name);
        let Layout { types, table, parts } =
            Layout::of(module, if stem == *name { &stem } else { "." });
        files.insert(
            format!("src/{file}"),
            format!(
                "{header}\n//! The types of {title}.\n\npub(crate) mod schema;\n{import}{types}"
            ),
        );
        files.insert(
            format!("src/{stem}/schema.rs"),
            format!(
                "{header}\n//! The schema as data, which explains errors and checks conditions.\n\n\
                 #![allow(clippy::invisible_characters)]\n{schema_items}\n{table}\n{sources}"
            ),
        );
        let in_folder =
            |(path, text): (String, String)| (format!("src/{stem}/{path}"), header.clone() + &text);
        files.extend(parts.into_iter().map(in_folder));
        files.insert(schema_copy(name), header + module.schema_copy.as_deref().unwrap_or_default());
    }
    files.insert("src/lib.rs".into(), library + &visit_roots(lowered));
    files.insert(
        "Cargo.toml".into(),
        header("#", FILE_NAME) + &manifest(&lowered.settings, &modules, config)?,
    );
    files.insert(
        "rustfmt.toml".into(),
        header("#", FILE_NAME)
            + "\n# prettyplease has formatted this crate.\ndisable_all_formatting = true\n",
    );
    Ok(files.into_iter().map(|(path, text)| (path.into(), text)).collect())
}

/// The function that lists the types for the round-trip suite. It is generic, so only that compiles it.
fn visit_roots(Lowered { model, program, choices, .. }: &Lowered) -> String {
    let definitions: HashMap<_, _> =
        program.definition_names.iter().map(|(node, name)| (*node, name)).collect();
    let mut paths = BTreeSet::new();
    for (root, root_name) in model.roots.iter().zip(&program.root_names) {
        // A file with no type of its own stands for its definitions.
        let nodes = if root_name.is_some() && root.is_one_schema(model) {
            vec![root.node]
        } else {
            root.definitions.clone()
        };
        paths.extend(nodes.iter().filter_map(|node| {
            Some((&program.module_names[model[*node].document.0], *definitions.get(node)?))
        }));
    }
    // An alias may stand for a type that is no document, such as a `Vec`.
    let types = program.types.iter().filter(|definition| definition.custom.import.is_none());
    let types: HashSet<_> = types
        .map(|definition| {
            (&program.module_names[model[definition.origin.node].document.0], &definition.name)
        })
        .collect();
    paths.retain(|path| types.contains(path));
    let visit = |(module, name): (&String, &String)| {
        format!(
            "    #[cfg(feature = \"{}\")]\n    visitor.visit::<{module}::{name}>();\n",
            feature(module)
        )
    };
    format!(
        "\n/// Shows the type of each schema to `typetight::RoundTrip::check_crate`.\n\
         #[allow(unused_variables)]\n\
         pub fn visit_roots(visitor: &mut impl {}::__generated::RootVisitor) {{\n{}}}\n",
        choices.runtime_path,
        String::from_iter(paths.into_iter().map(visit)),
    )
}

fn header(comment: &str, source: &str) -> String {
    format!(
        "{comment} {MARKER} from {}. Do not edit: change that, and run codegen.\n",
        printable(source)
    )
}

//! The user's own package, which gets the generated crate as a dependency and a test of its types.

use std::path::{Path, PathBuf};

use toml_edit::{Array, DocumentMut, InlineTable, Item, table, value};
use typetight_build::__private::write_file;
use typetight_runtime::__private::source::Landmarks;
use typetight_schema::load::{Disk, Files, absolute, normalize};

use crate::init::{crate_name, project_name};
use crate::{Error, Place, Problem, Runtime};

/// The package that holds the test, in a workspace whose root is no package.
const MEMBER: &str = "round-trip";

pub(super) struct Package {
    root: PathBuf,
    /// That of the root, if it has one.
    manifest: Option<DocumentMut>,
}

impl Package {
    pub fn at(root: &Path) -> Result<Self, Problem> {
        let path = root.join("Cargo.toml");
        if !path.exists() {
            return Ok(Self { root: root.into(), manifest: None });
        }
        let text = Disk.read_text(&path)?;
        let manifest = text.parse().map_err(|error: toml_edit::TomlError| {
            let mut place = Place::from(path.as_path());
            place.position =
                error.span().map(|span| Landmarks::new(&text).position(&text, span.start));
            Problem::new(place, error.message())
        })?;
        Ok(Self { root: root.into(), manifest: Some(manifest) })
    }

    /// Returns the files that it has written. It replaces no dependency and no test.
    pub fn add_types_and_suite(self, runtime: &Runtime) -> Result<Vec<PathBuf>, Error> {
        let types = crate_name(&self.root);
        let mut files = Vec::new();
        let mut folder = "";
        let mut manifest = match self.manifest {
            Some(manifest) if manifest.contains_key("package") => manifest,
            Some(mut workspace) => {
                add_member(&mut workspace);
                files.push((PathBuf::from("Cargo.toml"), workspace.to_string()));
                folder = MEMBER;
                new_manifest(MEMBER)
            }
            None => new_manifest(&project_name(&self.root).unwrap_or("project".into())),
        };
        let to_root = if folder.is_empty() { "" } else { "../" };
        let source = InlineTable::from_iter([("path", format!("{to_root}generated"))]);
        add_dependency(&mut manifest, "dependencies", &types, source);
        add_dependency(&mut manifest, "dev-dependencies", "typetight", library(runtime));

        let folder = Path::new(folder);
        let is_absent = |name: &str| !self.root.join(folder).join(name).exists();
        if is_absent("Cargo.toml") || folder.as_os_str().is_empty() {
            files.push((folder.join("Cargo.toml"), manifest.to_string()));
        }
        if is_absent("Cargo.toml") && is_absent("src") {
            files.push((
                folder.join("src/lib.rs"),
                format!("//! The types of the schemas are in the crate `{types}`.\n"),
            ));
        }
        if is_absent("tests/round_trip.rs") {
            files.push((folder.join("tests/round_trip.rs"), test(&types, to_root)));
        }
        let write = |(name, text): (PathBuf, String)| {
            let path = normalize(&self.root.join(name));
            write_file(&path, &text).map(|()| path)
        };
        files.into_iter().map(write).collect()
    }
}

fn new_manifest(name: &str) -> DocumentMut {
    let mut manifest = DocumentMut::new();
    manifest["package"] = table();
    for (key, text) in [("name", name), ("version", "0.1.0"), ("edition", "2024")] {
        manifest["package"][key] = value(text);
    }
    manifest
}

fn add_member(manifest: &mut DocumentMut) {
    let Some(workspace) = manifest.entry("workspace").or_insert(table()).as_table_like_mut() else {
        return;
    };
    workspace.entry("members").or_insert(value(Array::new()));
    for key in ["members", "default-members"] {
        if let Some(members) = workspace.get_mut(key).and_then(Item::as_array_mut) {
            members.push(MEMBER);
        }
    }
}

fn add_dependency(manifest: &mut DocumentMut, section: &str, name: &str, source: InlineTable) {
    if let Some(dependencies) = manifest.entry(section).or_insert(table()).as_table_like_mut() {
        dependencies.entry(name).or_insert(value(source));
    }
}

/// The crate `typetight` without its command line, from where the runtime comes from.
fn library(runtime: &Runtime) -> InlineTable {
    let mut source = InlineTable::from_iter([match runtime {
        Runtime::Registry => ("version", env!("CARGO_PKG_VERSION").to_owned()),
        Runtime::Git(url) => ("git", url.clone()),
        Runtime::Path(folder) => {
            ("path", absolute(folder).with_file_name("typetight").to_string_lossy().into_owned())
        }
    }]);
    source.insert("default-features", false.into());
    source
}

fn test(types: &str, to_root: &str) -> String {
    format!(
        r#"//! Holds each generated type to its schema, with cases that are made from that schema.

#[test]
fn the_types_agree_with_their_schemas() {{
    typetight::RoundTrip::check_crate("{to_root}schemas", {}::visit_roots);
}}
"#,
        types.replace('-', "_")
    )
}

//! Reading case files.

use std::path::{Path, PathBuf};

use typetight::{Formats, Settings};
use typetight_runtime::__private::source::{Content, Tree, read_text};

use crate::{Failure, at};

/// A schema and its documents, as their text: parsing would lose the order of keys and the
/// spelling of numbers.
pub struct Group {
    /// The absolute path of the file, with forward slashes.
    pub file: String,
    pub description: String,
    pub schema: String,
    pub tests: Vec<Test>,
    pub settings: Settings,
}

impl Group {
    pub fn documents(&self) -> impl Iterator<Item = String> {
        self.tests.iter().map(|test| test.data.clone())
    }
}

pub struct Test {
    pub description: String,
    pub data: String,
    pub valid: bool,
}

pub fn load(path: &Path, every: usize) -> Result<Vec<Group>, Failure> {
    let mut groups = Vec::new();
    for file in files(path)?.iter().step_by(every) {
        let text = read_text(file)?;
        let tree = Tree::from_json(&text).map_err(|error| error.with_path(file))?;
        let absolute = at(file, file.canonicalize())?;
        let found = tree
            .items()
            .iter()
            .map(|group| read_group(group, &text, &absolute))
            .collect::<Option<Vec<_>>>();
        let expected = r#"expected an array of {"description", "schema", "tests": [{"description", "data", "valid"}]}"#;
        groups.extend(
            found
                .filter(|found| !found.is_empty())
                .ok_or_else(|| format!("{}: {expected}", file.display()))?,
        );
    }
    if groups.is_empty() {
        Err(format!("{}: there are no cases here", path.display()).into())
    } else {
        Ok(groups)
    }
}

fn files(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut found = Vec::new();
    for entry in at(path, path.read_dir())? {
        let (entry, is_folder) =
            at(path, entry.and_then(|entry| Ok((entry.path(), entry.file_type()?.is_dir()))))?;
        if is_folder && !entry.ends_with("optional") && !entry.ends_with("remotes") {
            found.extend(files(&entry)?);
        } else if entry.extension().is_some_and(|extension| extension == "json") {
            found.push(entry);
        }
    }
    found.sort();
    Ok(found)
}

fn read_group(group: &Tree<'_>, text: &str, file: &Path) -> Option<Group> {
    let source = |tree: &Tree<'_>, key: &str| {
        tree.get(key).map(|value| text[value.span.start..value.span.end].to_owned())
    };
    let description = |tree: &Tree<'_>| {
        tree.get("description").and_then(Tree::as_str).unwrap_or_default().to_owned()
    };
    let tests = group.get("tests")?.items().iter().map(|test| {
        let Content::Bool(valid) = test.get("valid")?.content else { return None };
        Some(Test { description: description(test), data: source(test, "data")?, valid })
    });
    Some(Group {
        file: file.to_string_lossy().replace('\\', "/"),
        description: description(group),
        schema: source(group, "schema")?,
        tests: tests.collect::<Option<_>>()?,
        settings: conventions(file),
    })
}

/// The settings that the suite which the file belongs to expects.
fn conventions(file: &Path) -> Settings {
    let folders = || file.ancestors().skip(1).take(4);
    let named = |name: &str| folders().any(|folder| folder.ends_with(name));
    let draft = folders()
        .find_map(|folder| folder.file_name()?.to_str()?.strip_prefix("draft")?.parse().ok());
    let remotes = folders().map(|folder| folder.join("remotes")).find(|remotes| remotes.is_dir());
    let annotates = named("schemastore") || (draft.is_some() && !named("optional/format"));
    let settings = Settings::new().draft(draft.unwrap_or_default()).formats(if annotates {
        Formats::Annotate
    } else {
        Formats::Assert
    });
    remotes
        .into_iter()
        .fold(settings, |settings, remotes| settings.map("http://localhost:1234/", remotes))
}

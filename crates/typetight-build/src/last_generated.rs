//! The schemas as they were when their crate was last generated, to show how a rule has changed.

use std::path::{Path, PathBuf};

use typetight_schema::Problem;
use typetight_schema::load::{DocumentId, Entry, Files};
use typetight_schema::model::Model;

use crate::choices::rules::{Rule, all};
use crate::identifiers::schema_copy;
use crate::input::reading;
use crate::lock::Lock;
use crate::name::module_names;
use crate::settings::Settings;

/// The rules of a document as it was when its crate was last generated, which keeps a copy of it.
pub fn last_generated(
    files: &dyn Files,
    base: &Path,
    settings: &Settings,
    model: &Model,
    lock: &Lock,
    document: DocumentId,
) -> Vec<Rule> {
    let folder = settings.crate_folder(base);
    let copies = model.documents.iter().zip(module_names(model, lock));
    let copies =
        copies.map(|(document, module)| (document.path.clone(), folder.join(schema_copy(&module))));
    let files = Copies { files, copies: copies.collect() };
    let earlier = Model::load(&files, base, &[model[document].path.clone()], &reading(settings));
    earlier.map(|earlier| all(&earlier, earlier.roots[0].node)).unwrap_or_default()
}

/// Files, with a generated crate's copy in the place of each schema that has one.
struct Copies<'a> {
    files: &'a dyn Files,
    copies: Vec<(PathBuf, PathBuf)>,
}

impl Files for Copies<'_> {
    fn read_text(&self, path: &Path) -> Result<String, Problem> {
        let copy = self.copies.iter().find(|(schema, _)| schema == path);
        let text = copy.and_then(|(_, copy)| {
            Some(self.files.read_text(copy).ok()?.split_once('\n')?.1.to_owned())
        });
        text.map_or_else(|| self.files.read_text(path), Ok)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files.is_file(path)
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>, Problem> {
        self.files.list(folder)
    }
}

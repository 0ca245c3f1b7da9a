//! Schemas that were given as text.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use typetight_runtime::__private::source::without_bom;

use super::{Entry, Files, absolute};
use crate::Problem;

/// A store of files, and texts that act as further files in it.
pub struct WithMemory<'a> {
    pub files: &'a dyn Files,
    /// By path or by URI.
    pub texts: &'a IndexMap<String, String>,
}

impl WithMemory<'_> {
    pub fn text(&self, path: &Path) -> Option<&str> {
        let found = self.texts.iter().find(|(name, _)| absolute(Path::new(name)) == absolute(path));
        found.map(|(_, text)| without_bom(text))
    }
}

impl Files for WithMemory<'_> {
    fn read_text(&self, path: &Path) -> Result<String, Problem> {
        self.text(path).map_or_else(|| self.files.read_text(path), |text| Ok(text.to_owned()))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.text(path).is_some() || self.files.is_file(path)
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>, Problem> {
        let paths = self.texts.keys().map(PathBuf::from);
        let own = paths.filter(|path| absolute(path).parent() == Some(&absolute(folder)));
        let own: Vec<Entry> = own.map(|path| Entry { path, is_folder: false }).collect();
        let mut entries = self
            .files
            .list(folder)
            .or_else(|problem| if own.is_empty() { Err(problem) } else { Ok(Vec::new()) })?;
        entries.retain(|entry| self.text(&entry.path).is_none());
        entries.extend(own);
        Ok(entries)
    }

    fn named(&self, uri: &str) -> Option<PathBuf> {
        self.texts.contains_key(uri).then(|| uri.into())
    }
}

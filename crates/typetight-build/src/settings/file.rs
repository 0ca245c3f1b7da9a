//! Reading `typetight.toml`.

use std::path::{Path, PathBuf};

use typetight_runtime::Position;
use typetight_schema::load::{Files, WithMemory, absolute, normalize};
use typetight_schema::{Place, Problem};

use super::{Settings, StoredEdition, Text};

/// The usual name of the configuration file.
pub const FILE_NAME: &str = "typetight.toml";

impl Settings {
    /// As [`Self::with_file`], where the file need not be named: it may stand in the schema's folder or above it,
    /// up to the root of the repository.
    pub(crate) fn with_file_near(&self, files: &dyn Files, schema: &Path) -> Result<Self, Problem> {
        let Some(found) = self.find_file(files, schema) else { return self.with_file(files) };
        let mut settings = self.clone().config(found).with_file(files)?;
        // A crate picks among the definitions of all its files.
        if settings.package.name.is_some() || settings.package.path.is_some() {
            settings.only.clone_from(&self.only);
        }
        Ok(settings)
    }

    pub(crate) fn find_file(&self, files: &dyn Files, schema: &Path) -> Option<PathBuf> {
        let is_in_memory = WithMemory { files, texts: &self.documents }.text(schema).is_some();
        if self.file.is_some() || self.is_complete || is_in_memory {
            return None;
        }
        let mut folder = normalize(schema.parent()?);
        for real in absolute(&folder).ancestors() {
            let candidate = folder.join(FILE_NAME);
            if files.is_file(&candidate) {
                return Some(candidate);
            }
            if real.join(".git").exists() {
                break;
            }
            folder = normalize(&folder.join(".."));
        }
        None
    }

    /// These settings on top of those of their configuration file.
    pub(crate) fn with_file(&self, files: &dyn Files) -> Result<Self, Problem> {
        let Some(path) = &self.file else { return Ok(self.clone()) };
        let text = files.read_text(path)?;
        let mut settings: Self = toml::from_str(&text).map_err(|error| {
            let place = place(path, &text, error.span().unwrap_or_default().start);
            Problem::new(place, error.message().trim()).with_remedy("correct or remove it")
        })?;
        if let Some(edition) = settings.edition
            && edition.is_outdated()
            && !self.takes_any_edition
        {
            let place = place(path, &text, edition.offset.unwrap_or_default());
            return Err(Problem::new(place, edition.complaint()).with_remedy(StoredEdition::REMEDY));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let patches = settings
            .schemas
            .values_mut()
            .flat_map(|schema| &mut schema.patch)
            .chain(&mut settings.patch);
        for relative in settings.map.values_mut().chain(&mut settings.package.path).chain(patches) {
            *relative = normalize(&folder.join(&*relative));
        }
        let imports = settings
            .imports
            .drain(..)
            .map(|(source, path)| (normalize(&folder.join(source)), path));
        settings.imports = imports.collect();
        settings.text = text;
        settings.merge(self.clone());
        Ok(settings)
    }

    /// Where the user wrote the text. For one from a method, that is `fallback`.
    pub(crate) fn place(&self, text: &Text, fallback: &Path) -> Place {
        match (&self.file, text.offset) {
            (Some(path), Some(offset)) => place(path, &self.text, offset),
            _ => fallback.into(),
        }
    }
}

fn place(path: &Path, text: &str, offset: usize) -> Place {
    let mut place = Place::from(path);
    place.position = Some(Position::of(text, offset));
    place
}

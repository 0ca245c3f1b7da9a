//! Reading `typetight.toml`.

use std::path::Path;

use typetight_runtime::Position;
use typetight_schema::load::{Files, normalize};
use typetight_schema::{Place, Problem};

use super::{Settings, StoredEdition, Text};

/// The usual name of the configuration file.
pub const FILE_NAME: &str = "typetight.toml";

impl Settings {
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

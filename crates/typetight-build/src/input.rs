//! Which files are read, and how.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use typetight_schema::load::{Disk, Files, WithMemory, absolute, locate, schema_files};
use typetight_schema::model::Model;
use typetight_schema::{Cluster, Error, Problem, Reading};

use crate::lock;
use crate::settings::Settings;

/// The schemas to generate from.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    /// One schema. It shares a module with all that it refers to.
    Schema(&'a Path),
    /// Every schema in a folder and below it, each with a module of its own.
    Folder(&'a Path),
}

impl<'a> Input<'a> {
    /// The model, and the settings with their file read in.
    pub fn read(self, files: &dyn Files, settings: &Settings) -> Result<(Model, Settings), Error> {
        let settings = match self {
            Self::Schema(path) => settings.with_file_near(files, path)?,
            Self::Folder(_) => settings.with_file(files)?,
        };
        let model = self.load(files, &settings, reading(&settings))?;
        Ok((model, settings))
    }

    /// The model, for settings that [`Self::read`] gave and some change to their [`reading`].
    pub fn load(
        self,
        files: &dyn Files,
        settings: &Settings,
        options: Reading,
    ) -> Result<Model, Error> {
        let files = &WithMemory { files, texts: &settings.documents };
        let (base, mut paths) = (self.base(settings), self.paths(files, settings)?);
        let named = settings
            .schemas
            .iter()
            .filter_map(|(name, schema)| Some((base.join(&name.value), schema.patch.clone()?)));
        let mut patches = Vec::from_iter(named);
        let is_patch = |path: &PathBuf| {
            patches
                .iter()
                .map(|(_, patch)| patch)
                .chain(&settings.patch)
                .any(|patch| absolute(patch) == absolute(path))
        };
        paths.retain(|path| !is_patch(path));
        match (&settings.patch, &paths[..]) {
            (Some(patch), [only]) => patches.insert(0, (only.clone(), patch.clone())),
            (Some(patch), _) => {
                let problem =
                    Problem::new(patch.as_path(), "it is not clear which schema this patch is for");
                return Err(problem.with_remedy("move `patch` under [schemas.\"FILE\"]").into());
            }
            (None, _) => {}
        }
        Model::load(files, base, &paths, &Reading { patches, ..options })
    }

    /// The file and the pointer that this schema's `$ref` leads to, if that is in a file.
    pub fn target(self, files: &dyn Files, settings: &Settings) -> Option<(PathBuf, String)> {
        let settings = settings.with_file(files).ok()?;
        locate(&WithMemory { files, texts: &settings.documents }, self.path(), &reading(&settings))
    }

    fn paths(self, files: &dyn Files, settings: &Settings) -> Result<Vec<PathBuf>, Problem> {
        let Self::Folder(folder) = self else { return Ok(vec![self.path().into()]) };
        let output = absolute(&settings.crate_folder(folder));
        let mut paths = schema_files(files, folder)?;
        // A generated crate within the folder may have a `target` full of JSON.
        paths.retain(|path| {
            absolute(folder).starts_with(&output) || !absolute(path).starts_with(&output)
        });
        Ok(paths)
    }

    /// The folder that settings and generated code name the schemas from.
    pub(crate) fn base(self, settings: &'a Settings) -> &'a Path {
        match self {
            Self::Folder(folder) => folder,
            Self::Schema(path) => (settings.file.as_deref().and_then(Path::parent))
                .filter(|folder| absolute(path).starts_with(absolute(folder)))
                .unwrap_or(path.parent().unwrap_or(path)),
        }
    }

    /// The lock stands beside the configuration, or without one beside the schemas.
    pub(crate) fn lock_path(self, settings: &Settings) -> Option<PathBuf> {
        if let Some(config) = &settings.file {
            return Some(config.with_extension("lock"));
        }
        let memory = WithMemory { files: &Disk, texts: &settings.documents };
        memory.text(self.path()).is_none().then(|| self.base(settings).join(lock::FILE_NAME))
    }

    pub(crate) fn path(self) -> &'a Path {
        let (Self::Schema(path) | Self::Folder(path)) = self;
        path
    }
}

/// All that the settings say of what a schema accepts.
pub fn reading(settings: &Settings) -> Reading {
    let formats = settings.formats.unwrap_or_default();
    Reading {
        cluster: match settings.kube {
            _ if settings.entry.is_some() => Cluster::Admission,
            Some(true) => Cluster::Kube,
            _ => Cluster::Types,
        },
        draft: settings.draft.unwrap_or_default(),
        formats,
        integer_formats: settings.integer_formats.unwrap_or(formats),
        api_conventions: settings.api_conventions.unwrap_or(true),
        assume_objects: settings.assume_objects.unwrap_or_default(),
        open_enums: settings.open_enums.clone(),
        direction: settings.direction,
        has_operations: false,
        patches: Vec::new(),
        maps: settings.map.clone().into_iter().collect(),
        only: settings.only.clone(),
        entry: settings.entry.clone(),
        stand_ins: Some(Arc::new(settings.foreign_types())),
    }
}

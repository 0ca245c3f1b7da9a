use std::path::PathBuf;

use typetight_schema::{Draft, Formats};

/// How schemas are read. [`Settings`](crate::Settings) supersedes it, and has all its methods.
///
/// ```
/// use typetight_build::{Draft, Formats, Options};
///
/// let options = Options::new()
///     .draft(Draft::Draft7)
///     .formats(Formats::Annotate)
///     .map("https://example.com/schemas/", "vendor/example");
/// ```
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub(super) draft: Option<Draft>,
    pub(super) formats: Option<Formats>,
    pub(super) maps: Vec<(String, PathBuf)>,
}

impl Options {
    /// 2020-12, with formats asserted.
    pub fn new() -> Self {
        Self::default()
    }

    /// The draft of schemas that have no `$schema`.
    #[must_use]
    pub fn draft(self, draft: Draft) -> Self {
        Self { draft: Some(draft), ..self }
    }

    /// What `format` means.
    #[must_use]
    pub fn formats(self, formats: Formats) -> Self {
        Self { formats: Some(formats), ..self }
    }

    /// Looks for the schemas whose URIs start with `prefix` in `folder`.
    #[must_use]
    pub fn map(mut self, prefix: impl Into<String>, folder: impl Into<PathBuf>) -> Self {
        self.maps.push((prefix.into(), folder.into()));
        self
    }
}

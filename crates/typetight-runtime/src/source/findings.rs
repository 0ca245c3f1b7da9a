//! A program's own findings, shown in their source as the violations of a schema are.

use std::path::Path;

use super::{File, Tree, read_text, without_bom};
use crate::error::Error;

impl Error {
    /// Names the JSON or YAML file that the violations are about, and finds each one in it.
    ///
    /// ```no_run
    /// use typetight_runtime::{Error, Violation};
    ///
    /// let finding = Violation::new("/id", "unique", "another harness has this id");
    /// eprintln!("{}", Error::from(finding).in_file("review.yaml").report());
    /// ```
    #[must_use]
    pub fn in_file(self, path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        self.in_text(&read_text(path).unwrap_or_default(), File::is_yaml(path)).with_path(path)
    }

    /// Finds each violation in JSON text.
    #[must_use]
    pub fn in_json(self, text: &str) -> Self {
        self.in_text(without_bom(text), false)
    }

    /// Finds each violation in YAML text.
    #[cfg(feature = "yaml")]
    #[must_use]
    pub fn in_yaml(self, text: &str) -> Self {
        self.in_text(without_bom(text), true)
    }

    /// Where the text cannot be parsed, the violations keep only their pointers.
    fn in_text(self, text: &str, is_yaml: bool) -> Self {
        match Tree::parse(text, is_yaml) {
            Ok(tree) => tree.locate(self, Some(text), is_yaml),
            Err(_) => self,
        }
    }
}

//! Errors for programs.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::{Error, ErrorKind, Violation};

/// `{"kind", "file", "truncated", "violations"}`.
impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Error", 4)?;
        fields.serialize_field("kind", &self.kind())?;
        fields.serialize_field("file", &self.path().map(|path| path.to_string_lossy()))?;
        fields.serialize_field("truncated", &self.is_truncated())?;
        fields.serialize_field("violations", self.violations())?;
        fields.end()
    }
}

/// Its name in lower case.
impl Serialize for ErrorKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&format!("{self:?}").to_lowercase())
    }
}

/// `{"pointer", "keyword", "message", "line", "column", "help", "rule"}`, with `null` for what is
/// not known.
impl Serialize for Violation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rule = (!self.schema_file().is_empty())
            .then(|| format!("{}#{}", self.schema_file(), self.schema_pointer()));
        let mut fields = serializer.serialize_struct("Violation", 7)?;
        fields.serialize_field("pointer", self.pointer())?;
        fields.serialize_field("keyword", self.keyword())?;
        fields.serialize_field("message", self.message())?;
        fields.serialize_field("line", &self.position().map(|position| position.line))?;
        fields.serialize_field("column", &self.position().map(|position| position.column))?;
        fields.serialize_field("help", &self.help())?;
        fields.serialize_field("rule", &rule)?;
        fields.end()
    }
}

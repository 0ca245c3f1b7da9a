//! Rules that a hand-written type enforces in place of the generated checks.

use crate::read::{Decoded, Reader};
use crate::schema::{Keyword, Schema};
use crate::{Document, Violation};

/// A generated type with rules that `typetight.toml` claims for hand-written code.
///
/// The generated type still enforces them, so they hold wherever its schema is referred to.
pub trait Claimed: Document {
    /// The claimed rules.
    const RULES: &'static [Rule];

    /// Reads a value that meets every rule but the claimed ones.
    fn decode_unclaimed(reader: &mut Reader<'_>) -> Decoded<Self>;
}

/// A claimed rule: a subschema, or one keyword of a subschema.
pub struct Rule {
    name: &'static str,
    fingerprint: &'static str,
    schema: &'static Schema,
    keyword: Option<&'static str>,
}

impl Rule {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        fingerprint: &'static str,
        schema: &'static Schema,
        keyword: Option<&'static str>,
    ) -> Self {
        Self { name, fingerprint, schema, keyword }
    }

    /// The rule's name in `typetight.toml`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// A digest of what the rule asserts. Annotations and layout do not count.
    pub const fn fingerprint(&self) -> &'static str {
        self.fingerprint
    }

    /// A violation of the keyword at `within`, a JSON Pointer relative to the rule's subschema.
    pub fn violation(
        &self,
        pointer: &str,
        keyword: &'static str,
        within: &str,
        message: String,
    ) -> Violation {
        Violation::new(pointer, keyword, message)
            .in_schema(self.schema, format!("{}{within}", self.schema.pointer))
    }

    pub(super) fn covers(&self, schema: &Schema, keyword: &Keyword) -> bool {
        std::ptr::eq(self.schema, schema) && self.keyword.is_none_or(|name| name == keyword.name())
    }
}

//! What a crate needs to put a type of its own, with hand-written rules, over a generated one.
//!
//! [`refine!`](crate::refine) makes it a [`Document`], and [`pin_rules!`](crate::pin_rules) gives
//! it the rules that `typetight.toml` claims, to word their violations.

mod macros;
pub(crate) mod refinement;

pub use refinement::{Field, Narrowed, Property};

use crate::document::Document;
use crate::error::Violation;
use crate::evaluate::LazyCheck;
pub use crate::read::{Decode, Decoded, Reader, Refused};
pub use crate::view::{Array, AsJson, Json, Members, Object};

/// A generated type with rules that `typetight.toml` claims for hand-written code.
///
/// The generated type still enforces them, so they hold wherever its schema is referred to.
pub trait Claimed: Document {
    /// The claimed rules.
    const RULES: &'static [Rule];
    /// The property of each field.
    const PROPERTIES: &'static [Property] = &[];
}

/// A claimed rule: a subschema, or one keyword of a subschema.
pub struct Rule {
    name: &'static str,
    fingerprint: &'static str,
    check: fn() -> &'static LazyCheck,
}

impl Rule {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        fingerprint: &'static str,
        check: fn() -> &'static LazyCheck,
    ) -> Self {
        Self { name, fingerprint, check }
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
        let (schema, _) = (self.check)().get();
        Violation::new(pointer, keyword, message)
            .in_schema(&schema.file().name, [schema.pointer(), within].concat())
    }

    /// [`violation`](Self::violation), for the keyword that `within` ends in, or for the schema
    /// `false` if it ends in a property.
    pub fn at(&self, pointer: &str, within: &'static str, message: String) -> Violation {
        let (holder, last) = within.rsplit_once('/').unwrap_or_default();
        self.violation(
            pointer,
            if holder.ends_with("/properties") { "false" } else { last },
            within,
            message,
        )
    }

    /// For [`pin_rules!`](crate::pin_rules), at compile time.
    #[doc(hidden)]
    pub const fn find(
        rules: &'static [Self],
        name: &str,
        fingerprint: &[&str],
    ) -> Option<&'static Self> {
        match rules {
            [] => None,
            [first, ..]
                if is_same(first.name.as_bytes(), name.as_bytes())
                    && (fingerprint.is_empty()
                        || is_same(first.fingerprint.as_bytes(), fingerprint[0].as_bytes())) =>
            {
                Some(first)
            }
            [_, others @ ..] => Self::find(others, name, fingerprint),
        }
    }

    /// The name of a rule that is not among `names`, at compile time.
    #[doc(hidden)]
    pub const fn first_unlisted(rules: &'static [Self], names: &[&str]) -> Option<&'static str> {
        let [first, others @ ..] = rules else { return None };
        let mut index = 0;
        while index < names.len() && !is_same(first.name.as_bytes(), names[index].as_bytes()) {
            index += 1;
        }
        if index == names.len() { Some(first.name) } else { Self::first_unlisted(others, names) }
    }
}

const fn is_same(left: &[u8], right: &[u8]) -> bool {
    let mut index = 0;
    while index < left.len() && index < right.len() && left[index] == right[index] {
        index += 1;
    }
    index == left.len() && index == right.len()
}

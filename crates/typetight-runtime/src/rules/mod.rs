//! Hand-written rules.
//!
//! [`Refined`] adds rules that no schema can state. The rest is for rules that a schema does state,
//! and that `typetight.toml` claims so that hand-written code can word their violations:
//! [`pin_rules!`](crate::pin_rules) gives them, and [`refine!`](crate::refine) a type that uses the words.

mod macros;
mod refined;

pub use refined::{Every, Refined, Rules};

use crate::document::Document;
use crate::error::Violation;
use crate::evaluate::LazyCheck;
pub use crate::view::{AsJson, Json};

/// A generated type with rules that `typetight.toml` claims for hand-written code.
///
/// The generated type still enforces them, so they hold wherever its schema is referred to.
pub trait Claimed: Document {
    /// The claimed rules.
    const RULES: &'static [Rule];

    /// Whether it is an enum that adds nothing to its contents: no tag, and no check.
    #[doc(hidden)]
    const HOLDS_WHOLE_VALUES: bool = false;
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

/// The violations of the rules that nothing claims, and then the hand-written ones. Where those miss
/// a broken rule, the generated words stand in.
#[doc(hidden)]
pub fn explain_claimed<Generated: Claimed>(
    json: Json<'_>,
    by_hand: Vec<Violation>,
) -> Vec<Violation> {
    let claimed = Vec::from_iter(Generated::RULES.iter().map(|rule| (rule.check)()));
    let mut violations = Generated::SCHEMA.get().violations(json, &claimed);
    violations.extend(by_hand);
    if violations.is_empty() { Generated::explain(json) } else { violations }
}

const fn is_same(left: &[u8], right: &[u8]) -> bool {
    let mut index = 0;
    while index < left.len() && index < right.len() && left[index] == right[index] {
        index += 1;
    }
    index == left.len() && index == right.len()
}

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

    /// For [`pin_rules!`](crate::pin_rules), at compile time.
    #[doc(hidden)]
    pub const fn find(
        rules: &'static [Self],
        name: &str,
        fingerprint: &str,
    ) -> Option<&'static Self> {
        match rules {
            [] => None,
            [first, ..]
                if is_same(first.name.as_bytes(), name.as_bytes())
                    && is_same(first.fingerprint.as_bytes(), fingerprint.as_bytes()) =>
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

    pub(super) fn covers(&self, schema: &Schema, keyword: &Keyword) -> bool {
        std::ptr::eq(self.schema, schema) && self.keyword.is_none_or(|name| name == keyword.name())
    }
}

const fn is_same(left: &[u8], right: &[u8]) -> bool {
    let mut index = 0;
    while index < left.len() && index < right.len() && left[index] == right[index] {
        index += 1;
    }
    index == left.len() && index == right.len()
}

/// Declares a constant [`Rule`] for each claimed rule, and fails the build, naming the rule, if
/// one has changed, is gone or is not listed.
///
/// The input is a [`Claimed`] type, a colon, and a line `CONSTANT = "name" at "fingerprint";` for
/// each rule, with the name and the fingerprint that `typetight.toml` has.
#[macro_export]
macro_rules! pin_rules {
    ($generated:ty: $($constant:ident = $name:literal at $fingerprint:literal;)*) => {
        $(
            const $constant: &$crate::rules::Rule =
                $crate::rules::Rule::find(<$generated as $crate::rules::Claimed>::RULES, $name, $fingerprint)
                    .expect(concat!("the rule ", $name, " has changed or is gone: revisit its code, then pin it anew"));
        )*

        const EVERY_CLAIMED_RULE_NEEDS_CODE_AND_A_PIN: () = {
            let rules = <$generated as $crate::rules::Claimed>::RULES;
            if let Some(name) = $crate::rules::Rule::first_unlisted(rules, &[$($name),*]) {
                panic!("{}", name);
            }
        };
        const _: () = EVERY_CLAIMED_RULE_NEEDS_CODE_AND_A_PIN;
    };
}

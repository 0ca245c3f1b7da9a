//! What was wrong with a document, and writing it back with that.

use std::collections::HashMap;
use std::fmt;

use super::Tolerable;
use super::gaps::Gap;
use super::repair::Rule;
use crate::document::violations_of;
use crate::error::{Error, Violation};
use crate::source::Tree;
use crate::view::Visit;
use crate::write;

/// The violations of a document that was read in spite of them, and the parts that were left out.
/// The default has none.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Slips(Option<Box<Found>>);

#[derive(Clone, PartialEq, Eq)]
struct Found {
    violations: Vec<Violation>,
    gap: Option<Gap>,
}

impl Slips {
    pub(super) fn new(violations: Vec<Violation>, gap: Option<Gap>) -> Self {
        Self(Some(Box::new(Found { violations, gap })))
    }

    pub(super) fn into_parts(self) -> (Vec<Violation>, Option<Gap>) {
        self.0.map(|found| (found.violations, found.gap)).unwrap_or_default()
    }

    /// Each way in which the document broke its schema.
    pub fn violations(&self) -> &[Violation] {
        self.0.as_ref().map_or(&[], |found| &found.violations)
    }

    /// Whether the document was valid.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The document that `value` stands for, as compact JSON.
    #[doc(hidden)]
    pub fn write<T: Tolerable>(&self, value: &T) -> Result<String, Error> {
        let Some(found) = &self.0 else {
            return value.check().map(|()| write::compact(value.as_json()));
        };
        write::first_fault(value.as_json(), Visit::Plain)?;
        let text = match &found.gap {
            Some(gap) => gap.fill(value)?,
            None => write::compact(value.as_json()),
        };
        let broken_rules = value.judge_rules();
        violations_of(&Tree::from_json(&text)?, |document| {
            let mut violations = broken_rules.clone();
            T::judge(document, &mut violations);
            beyond(violations, &found.violations)
        })?;
        Ok(text)
    }
}

/// Those whose rule is broken more often than before. Items may have moved, so places tell nothing.
fn beyond(violations: Vec<Violation>, before: &[Violation]) -> Vec<Violation> {
    let mut growth = HashMap::<Rule<'_>, isize>::new();
    for (list, step) in [(&violations[..], 1), (before, -1)] {
        for violation in list {
            *growth.entry(Rule::of(violation)).or_default() += step;
        }
    }
    violations.iter().filter(|violation| growth[&Rule::of(violation)] > 0).cloned().collect()
}

/// What was left out may be a secret.
impl fmt::Debug for Slips {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.violations().fmt(formatter)
    }
}

//! Reading what a server sends although its description does not allow it.

use std::collections::HashSet;
use std::ops::{Deref, DerefMut};

use super::repair::{Rule, repaired};
use super::{Document, read_unlocated};
use crate::error::{Error, ErrorKind, Violation};
use crate::limits;
use crate::read::{Decode, Reader};
use crate::schema::{Schema, SchemaRef};
use crate::source::Tree;
use crate::view::{AsJson, Content};

/// Each is tried with a reading of its own, so their number is bounded.
const MOST_RULES: usize = 32;

/// A value that was read in spite of its slips, and a violation for each. It dereferences to the
/// value, and works with any serde format: `response.json::<Tolerant<Reply>>()`.
///
/// - What a field can hold is kept, such as a `String` that is too long.
/// - What it cannot hold is left out, at the nearest optional property, item or member of a map.
/// - A required property that is absent, or had to be left out, is `null` if it may be.
///
/// Where nothing can be left out, reading fails. It serializes what it holds, unchecked. The value on
/// its own is checked as ever.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tolerant<T> {
    value: T,
    violations: Vec<Violation>,
}

/// What [`Tolerant`] reads: a generated type, or a list or an `Option` of one.
pub trait Tolerable: Decode + AsJson {
    /// For a format that cannot say what type a value has.
    #[doc(hidden)]
    const EXPECTED: Option<SchemaRef> = None;
    #[doc(hidden)]
    const IS_SCALAR: bool = false;

    #[doc(hidden)]
    fn tolerate(text: &str, is_located: bool) -> Result<Tolerant<Self>, Error>;
}

impl<T: Document> Tolerable for T {
    const EXPECTED: Option<SchemaRef> = Some(T::SCHEMA);
    const IS_SCALAR: bool = T::IS_NUMBER_OR_BOOLEAN;

    #[inline]
    fn tolerate(text: &str, is_located: bool) -> Result<Tolerant<T>, Error> {
        match if is_located { T::from_json(text) } else { read_unlocated(text) } {
            Ok(value) => Ok(Tolerant { value, violations: Vec::new() }),
            Err(error) if error.kind() == ErrorKind::Invalid => {
                let mut value = None;
                let mut read =
                    |reader: &mut Reader<'_>| reader.whole().map(|own| value = Some(own)).is_ok();
                let violations = tolerate(T::SCHEMA.get(), text, is_located, &mut read);
                value
                    .zip(violations)
                    .map(|(value, violations)| Tolerant { value, violations })
                    .ok_or(error)
            }
            Err(error) => Err(error),
        }
    }
}

impl<T: Tolerable + 'static> Tolerable for Option<T> {
    fn tolerate(text: &str, is_located: bool) -> Result<Tolerant<Self>, Error> {
        if text.trim() == "null" {
            return Ok(Tolerant { value: None, violations: Vec::new() });
        }
        let Tolerant { value, violations } = T::tolerate(text, is_located)?;
        Ok(Tolerant { value: Some(value), violations })
    }
}

impl<T: Tolerable + 'static> Tolerable for Vec<T> {
    fn tolerate(text: &str, _: bool) -> Result<Tolerant<Self>, Error> {
        if let (Ok(value), None) = limits::as_document(|| Reader::new(text).whole()) {
            return Ok(Tolerant { value, violations: Vec::new() });
        }
        let Content::Array(items) = Tree::from_json(text)?.content else {
            return Err(Violation::new("", "type", "expected an array").into());
        };
        let mut list = Tolerant { value: Vec::new(), violations: Vec::new() };
        for (index, item) in items.iter().enumerate() {
            let found = match T::tolerate(&text[item.span.start..item.span.end], false) {
                Ok(Tolerant { value, violations }) => {
                    list.value.push(value);
                    violations
                }
                Err(error) => error.violations().to_vec(),
            };
            list.violations.extend(found.into_iter().map(|own| own.within(&format!("/{index}"))));
        }
        Ok(list)
    }
}

impl<T: Tolerable> Tolerant<T> {
    /// Reads JSON text. The violations have their lines and columns, unless `T` is a `Vec`.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        T::tolerate(text, true)
    }
}

impl<T> Tolerant<T> {
    /// Each way in which the document broke its schema. A valid one has none.
    pub fn violations(&self) -> &[Violation] {
        &self.violations
    }

    /// The value.
    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T> Deref for Tolerant<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Tolerant<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

/// The last text that `read` takes is the one that keeps the most.
///
/// Only the type knows which broken rules it can bear, so it is asked: about all limits at once,
/// which is the usual answer, and else about each.
#[cold]
fn tolerate(
    schema: Schema<'_>,
    text: &str,
    is_located: bool,
    read: &mut dyn FnMut(&mut Reader<'_>) -> bool,
) -> Option<Vec<Violation>> {
    let whole = Tree::from_json(text).ok()?;
    let (found, exceeded) = limits::as_document(|| schema.every_violation(whole.as_json()));
    if found.is_empty() || exceeded.is_some() {
        return None;
    }
    let mut attempt = |is_borne: &dyn Fn(&Violation) -> bool| {
        let (tree, left) = repaired(schema, whole.clone(), is_borne);
        let text = tree.to_json(text);
        let excused = ends_around(&text, &left);
        let mut reader = Reader::new(&text);
        reader.excused = &excused;
        tree.check_integers().is_ok() && limits::as_document(|| read(&mut reader)) == (true, None)
    };
    if !attempt(&Rule::may_be_borne) {
        attempt(&|_| false).then_some(())?;
        let mut seen = HashSet::new();
        let rules = found.iter().filter(|own| Rule::may_be_borne(own)).map(Rule::of);
        let mut borne = HashSet::new();
        for rule in rules.filter(|rule| seen.insert(*rule)).take(MOST_RULES) {
            if attempt(&|violation| {
                Rule::of(violation) == rule || borne.contains(&Rule::of(violation))
            }) {
                borne.insert(rule);
            }
        }
    }
    let mut found = whole.locate_all(found, is_located.then_some(text), false);
    schema.conceal_all(&mut found, Some(&whole));
    Some(found)
}

/// Where the values with these violations end in the text, and all that hold them.
fn ends_around(text: &str, violations: &[Violation]) -> Vec<usize> {
    let Some(tree) = violations.first().and_then(|_| Tree::from_json(text).ok()) else {
        return Vec::new();
    };
    let pointers = violations.iter().map(Violation::pointer).flat_map(|pointer| {
        pointer.match_indices('/').map(|(end, _)| &pointer[..end]).chain([pointer])
    });
    let pointers = HashSet::<_>::from_iter(pointers);
    let mut ends =
        Vec::from_iter(pointers.into_iter().filter_map(|own| Some(tree.find(own)?.0.span.end)));
    ends.sort_unstable();
    ends
}

//! Reading what a server sends although its description does not allow it.

mod gaps;
mod lists;
mod reading;
mod repair;
mod slips;

use std::ops::{Deref, DerefMut};

use gaps::Gap;
pub use slips::Slips;

use crate::document::{Document, read_unlocated};
use crate::error::{Error, ErrorKind, Violation};
use crate::limits;
use crate::read::{Decode, Reader};
use crate::schema::SchemaRef;
use crate::source::Tree;
use crate::view::{AsJson, Content, Json};

/// A value that was read in spite of its slips, and a violation for each. It dereferences to the
/// value, and works with any serde format: `response.json::<Tolerant<Reply>>()`.
///
/// - What a field can hold is kept, such as a `String` that is too long.
/// - What it cannot hold is left out, at the nearest optional property, item or member of a map. If
///   that would shift a tuple or choose another variant, what holds it is left out.
/// - A required property that is absent, or had to be left out, is `null` if it may be.
///
/// Where nothing can be left out, reading fails.
///
/// Writing puts back what was left out, unless the program has set that place. It fails if a list
/// has changed so much that the place is in doubt, and if the program has broken a rule itself.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tolerant<T> {
    pub(crate) value: T,
    pub(crate) slips: Slips,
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

    /// Adds each violation of the schema in a document.
    #[doc(hidden)]
    fn judge(document: Json<'_>, violations: &mut Vec<Violation>);

    /// The violations of rules of the user's own, in each part that meets its schema.
    #[doc(hidden)]
    fn judge_rules(&self) -> Vec<Violation>;

    /// What writing the value on its own would say.
    #[doc(hidden)]
    fn check(&self) -> Result<(), Error>;
}

impl<T: Document> Tolerable for T {
    const EXPECTED: Option<SchemaRef> = Some(T::SCHEMA);
    const IS_SCALAR: bool = T::IS_NUMBER_OR_BOOLEAN;

    #[inline]
    fn tolerate(text: &str, is_located: bool) -> Result<Tolerant<T>, Error> {
        match if is_located { T::from_json(text) } else { read_unlocated(text) } {
            Ok(value) => Ok(Tolerant::valid(value)),
            Err(error) if error.kind() == ErrorKind::Invalid => {
                reading::read(text, is_located).ok_or(error)
            }
            Err(error) => Err(error),
        }
    }

    fn judge(document: Json<'_>, violations: &mut Vec<Violation>) {
        violations.extend(T::SCHEMA.get().every_violation(document));
    }

    fn judge_rules(&self) -> Vec<Violation> {
        self.broken_rules()
    }

    fn check(&self) -> Result<(), Error> {
        self.validate()
    }
}

impl<T: Tolerable + 'static> Tolerable for Option<T> {
    fn tolerate(text: &str, is_located: bool) -> Result<Tolerant<Self>, Error> {
        if text.trim() == "null" {
            return Ok(Tolerant::valid(None));
        }
        let Tolerant { value, slips } = T::tolerate(text, is_located)?;
        Ok(Tolerant { value: Some(value), slips })
    }

    fn judge(document: Json<'_>, violations: &mut Vec<Violation>) {
        if !matches!(document, Json::Null) {
            T::judge(document, violations);
        }
    }

    fn judge_rules(&self) -> Vec<Violation> {
        self.iter().flat_map(T::judge_rules).collect()
    }

    fn check(&self) -> Result<(), Error> {
        self.iter().try_for_each(T::check)
    }
}

impl<T: Tolerable + 'static> Tolerable for Vec<T> {
    fn tolerate(text: &str, _: bool) -> Result<Tolerant<Self>, Error> {
        if let (Ok(value), None) = limits::as_document(|| Reader::new(text).whole()) {
            return Ok(Tolerant::valid(value));
        }
        let Content::Array(items) = Tree::from_json(text)?.content else {
            return Err(Violation::new("", "type", "expected an array").into());
        };
        let mut values = Vec::new();
        let mut list = lists::List::default();
        let mut violations = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let text = &text[item.span.start..item.span.end];
            let found = match T::tolerate(text, false) {
                Ok(Tolerant { value, slips }) => {
                    let (found, gap) = slips.into_parts();
                    list.keep(value.as_json(), gap);
                    values.push(value);
                    found
                }
                Err(error) => {
                    list.leave_out(text.into());
                    let mut found = error.violations().to_vec();
                    for violation in &mut found {
                        violation.leave_out(violation.pointer().len(), text.into());
                    }
                    found
                }
            };
            violations.extend(at_item(index, found));
        }
        Ok(Tolerant { value: values, slips: Slips::new(violations, Gap::of_list(list)) })
    }

    fn judge(document: Json<'_>, violations: &mut Vec<Violation>) {
        for (index, item) in document.items().into_iter().enumerate() {
            let mut found = Vec::new();
            T::judge(item, &mut found);
            violations.extend(at_item(index, found));
        }
    }

    fn judge_rules(&self) -> Vec<Violation> {
        self.iter()
            .enumerate()
            .flat_map(|(index, item)| at_item(index, item.judge_rules()))
            .collect()
    }

    fn check(&self) -> Result<(), Error> {
        self.iter().try_for_each(T::check)
    }
}

fn at_item(index: usize, violations: Vec<Violation>) -> impl Iterator<Item = Violation> {
    violations.into_iter().map(move |violation| violation.within(&format!("/{index}")))
}

impl<T: Tolerable> Tolerant<T> {
    /// Reads JSON text. The violations have their lines and columns, unless `T` is a `Vec`.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        T::tolerate(crate::source::without_bom(text), true)
    }

    /// Writes compact JSON, with what was left out.
    pub fn to_json(&self) -> Result<String, Error> {
        self.slips.write(&self.value)
    }
}

impl<T> Tolerant<T> {
    #[inline]
    fn valid(value: T) -> Self {
        Self { value, slips: Slips::default() }
    }

    /// Each way in which the document broke its schema. A valid one has none.
    pub fn violations(&self) -> &[Violation] {
        self.slips.violations()
    }

    /// The value, without what was left out.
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

//! Rules that no schema can state.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::bridge;
use crate::document::{Described, Document, Guarantee, read_back, unmet_condition};
use crate::error::{Error, Violation};
use crate::read::{Decode, Decoded, Reader, require};
use crate::schema::{SchemaRef, Sources};
use crate::view::{AsJson, Json, Walk};
use crate::wire::Wire;

/// Rules of your own for a generated type. [`Refined`] enforces them.
///
/// A pair of rules is rules too, and [`Every`] applies those of a nested type.
pub trait Rules<T> {
    /// What is wrong with a value that its schema accepts. Each pointer starts at that value.
    fn check(value: &T) -> Vec<Violation>;
}

/// A `T` that also meets the rules `R`. It is a [`Document`], works through serde, and dereferences
/// to the `T`.
///
/// The schema is checked first and then the rules, on reading and on writing.
///
/// ```
/// use typetight_runtime::{Refined, Rules, Violation};
/// # struct Span { from: i64, to: i64 }
///
/// struct Forward;
///
/// impl Rules<Span> for Forward {
///     fn check(span: &Span) -> Vec<Violation> {
///         if span.from <= span.to {
///             return Vec::new();
///         }
///         vec![Violation::new("/to", "forward", "a span ends before it starts")]
///     }
/// }
///
/// type CheckedSpan = Refined<Span, Forward>;
/// ```
pub struct Refined<T, R> {
    value: T,
    rules: PhantomData<fn() -> R>,
}

/// The rules `R` for each `Part` within a value, wherever that type occurs:
/// `Refined<Plan, Every<Span, Forward>>`.
pub struct Every<Part, R>(PhantomData<fn(Part) -> R>);

impl<T: AsJson, Part: 'static, R: Rules<Part>> Rules<T> for Every<Part, R> {
    fn check(value: &T) -> Vec<Violation> {
        let mut violations = Vec::new();
        value.walk(&mut Walk::new(&mut |part, pointer| {
            if let Some(part) = part.downcast_ref() {
                violations
                    .extend(R::check(part).into_iter().map(|violation| violation.within(pointer)));
            }
        }));
        violations
    }
}

impl<T, First: Rules<T>, Second: Rules<T>> Rules<T> for (First, Second) {
    fn check(value: &T) -> Vec<Violation> {
        [First::check(value), Second::check(value)].concat()
    }
}

impl<T: Document, R: Rules<T>> Refined<T, R> {
    /// Checks the value against its schema and the rules.
    pub fn new(value: T) -> Result<Self, Error> {
        let refined = Self { value, rules: PhantomData };
        refined.validate().map(|()| refined)
    }
}

impl<T, R> Refined<T, R> {
    /// The value without the rules.
    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T: Document, R: Rules<T>> Document for Refined<T, R> {
    fn validate(&self) -> Result<(), Error> {
        self.value.validate()?;
        Error::check(R::check(&self.value))
    }

    fn to_json(&self) -> Result<String, Error> {
        let text = self.value.to_json()?;
        Error::check(R::check(&self.value)).map(|()| text)
    }
}

impl<T: Document, R: Rules<T>> Described for Refined<T, R> {
    const SCHEMA: SchemaRef = T::SCHEMA;
    const SOURCES: &'static Sources = T::SOURCES;
    const GUARANTEE: Guarantee = Guarantee::FlawsShow;
    const IS_NUMBER_OR_BOOLEAN: bool = T::IS_NUMBER_OR_BOOLEAN;
    const WIRE: Option<Wire> = T::WIRE;

    fn explain(json: Json<'_>) -> Vec<Violation> {
        let violations = T::explain(json);
        if !violations.is_empty() {
            return violations;
        }
        read_back(json).map(|value| R::check(&value)).unwrap_or_default()
    }

    fn broken_rules(&self) -> Vec<Violation> {
        let inner = self.value.broken_rules();
        // A rule may count on what the schema demands.
        if inner.is_empty() && self.value.validate().is_ok() {
            return R::check(&self.value);
        }
        inner
    }
}

#[cfg(feature = "http")]
impl<T: bridge::Parameters, R: Rules<T>> bridge::Parameters for Refined<T, R> {}

impl<T: Decode, R: Rules<T>> Decode for Refined<T, R> {
    fn decode(reader: &mut Reader<'_>) -> Decoded<Self> {
        let value = T::decode(reader)?;
        require(reader.is_tolerant || R::check(&value).is_empty())?;
        Ok(Self { value, rules: PhantomData })
    }
}

impl<T: Document, R: Rules<T>> AsJson for Refined<T, R> {
    fn as_json(&self) -> Json<'_> {
        self.value.as_json()
    }

    fn flaw(&self) -> Option<&'static str> {
        unmet_condition(self.validate().is_ok())
    }

    fn walk(&self, walk: &mut Walk<'_>) {
        self.value.walk(walk);
    }
}

impl<T: Document, R: Rules<T>> Serialize for Refined<T, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        bridge::serialize(self, serializer)
    }
}

impl<'de, T: Document, R: Rules<T>> Deserialize<'de> for Refined<T, R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        bridge::deserialize(deserializer)
    }
}

/// A schema cannot state the rules, so it is that of `T`.
#[cfg(feature = "schemars")]
impl<T: schemars::JsonSchema, R> schemars::JsonSchema for Refined<T, R> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        T::schema_name()
    }

    fn schema_id() -> std::borrow::Cow<'static, str> {
        T::schema_id()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        T::json_schema(generator)
    }
}

impl<T, R> Deref for Refined<T, R> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// A change that breaks a rule is refused when the value is written.
impl<T, R> DerefMut for Refined<T, R> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

// Derived impls would ask the same of `R`.

impl<T: Clone, R> Clone for Refined<T, R> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), rules: PhantomData }
    }
}

impl<T: fmt::Debug, R> fmt::Debug for Refined<T, R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(formatter)
    }
}

impl<T: PartialEq, R> PartialEq for Refined<T, R> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq, R> Eq for Refined<T, R> {}

impl<T: PartialOrd, R> PartialOrd for Refined<T, R> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.value.partial_cmp(&other.value)
    }
}

impl<T: Ord, R> Ord for Refined<T, R> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.value.cmp(&other.value)
    }
}

impl<T: Hash, R> Hash for Refined<T, R> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

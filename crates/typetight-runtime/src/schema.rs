//! A schema as static data. Generated modules hold one such table for each source file.
//!
//! The tables explain refusals, check the conditions that a Rust type cannot express, and check
//! values on their way out.

use crate::Number;
use crate::formats::Format;
use crate::json::{AsJson, Constant, Json};
use crate::pattern::Pattern;

/// A schema file.
pub struct Source {
    pub file: &'static str,
    pub id: Option<&'static str>,
    /// The schema as JSON text.
    pub text: &'static str,
}

/// A subschema, and where it stands.
pub struct Schema {
    pub(crate) source: &'static Source,
    pub(crate) pointer: &'static str,
    /// Tells apart the copies of a subschema in which `$dynamicRef` resolves differently.
    #[cfg_attr(not(feature = "schemars"), expect(dead_code))]
    pub(crate) scope: u32,
    pub(crate) keywords: &'static [Keyword],
}

type Subschema = &'static Schema;
type Names = &'static [&'static str];

/// An assertion, with the differences between drafts ironed out and references resolved.
pub enum Keyword {
    /// The schema `false`.
    False,
    Type(Types),
    Const(Constant),
    Enum(&'static [Constant]),
    Minimum(Number),
    ExclusiveMinimum(Number),
    Maximum(Number),
    ExclusiveMaximum(Number),
    MultipleOf(Number),
    MinLength(u64),
    MaxLength(u64),
    Pattern(&'static Pattern),
    Format(&'static Format),
    PrefixItems(&'static [Subschema]),
    /// Applies to the items after the prefix.
    Items(Subschema),
    /// `evaluates` is whether matching items count for `unevaluatedItems`, as in 2020-12.
    Contains {
        schema: Subschema,
        min: u64,
        max: Option<u64>,
        evaluates: bool,
    },
    MinItems(u64),
    MaxItems(u64),
    UniqueItems,
    Properties(&'static [(&'static str, Subschema)]),
    PatternProperties(&'static [(&'static Pattern, Subschema)]),
    AdditionalProperties(Subschema),
    PropertyNames(Subschema),
    Required(Names),
    DependentRequired(&'static [(&'static str, Names)]),
    /// `dependentRequired` under its name before 2019-09.
    Dependencies(&'static [(&'static str, Names)]),
    DependentSchemas(&'static [(&'static str, Subschema)]),
    MinProperties(u64),
    MaxProperties(u64),
    Ref(Subschema),
    AllOf(&'static [Subschema]),
    AnyOf(&'static [Subschema]),
    OneOf(&'static [Subschema]),
    Not(Subschema),
    If {
        condition: Subschema,
        then: Option<Subschema>,
        otherwise: Option<Subschema>,
    },
    /// Stands after every keyword that evaluates items.
    UnevaluatedItems(Subschema),
    /// Stands after every keyword that evaluates properties.
    UnevaluatedProperties(Subschema),
}

/// A set of JSON types, with whole numbers apart from the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Types(u8);

/// The copy of a schema in a generated crate starts with a line that marks it as generated.
pub const fn after_first_line(text: &str) -> &str {
    let mut end = 0;
    while text.as_bytes()[end] != b'\n' {
        end += 1;
    }
    text.split_at(end + 1).1
}

impl Schema {
    pub const fn new(
        source: &'static Source,
        pointer: &'static str,
        keywords: &'static [Keyword],
    ) -> Self {
        Self { source, pointer, scope: 0, keywords }
    }

    pub const fn in_scope(self, scope: u32) -> Self {
        Self { scope, ..self }
    }

    pub(crate) fn is_false(&self) -> bool {
        matches!(self.keywords, [Keyword::False])
    }

    pub(crate) fn prefix_length(&self) -> usize {
        let lengths = self.keywords.iter().map(|keyword| match keyword {
            Keyword::PrefixItems(prefix) => prefix.len(),
            _ => 0,
        });
        lengths.sum()
    }

    pub(crate) fn properties(&self) -> &'static [(&'static str, Subschema)] {
        let found = self.keywords.iter().find_map(|keyword| match keyword {
            Keyword::Properties(properties) => Some(*properties),
            _ => None,
        });
        found.unwrap_or_default()
    }

    pub(crate) fn pattern_properties(&self) -> &'static [(&'static Pattern, Subschema)] {
        let found = self.keywords.iter().find_map(|keyword| match keyword {
            Keyword::PatternProperties(patterns) => Some(*patterns),
            _ => None,
        });
        found.unwrap_or_default()
    }
}

impl Keyword {
    pub fn name(&self) -> &'static str {
        match self {
            Self::False => "false",
            Self::Type(_) => "type",
            Self::Const(_) => "const",
            Self::Enum(_) => "enum",
            Self::Minimum(_) => "minimum",
            Self::ExclusiveMinimum(_) => "exclusiveMinimum",
            Self::Maximum(_) => "maximum",
            Self::ExclusiveMaximum(_) => "exclusiveMaximum",
            Self::MultipleOf(_) => "multipleOf",
            Self::MinLength(_) => "minLength",
            Self::MaxLength(_) => "maxLength",
            Self::Pattern(_) => "pattern",
            Self::Format(_) => "format",
            Self::PrefixItems(_) => "prefixItems",
            Self::Items(_) => "items",
            Self::Contains { .. } => "contains",
            Self::MinItems(_) => "minItems",
            Self::MaxItems(_) => "maxItems",
            Self::UniqueItems => "uniqueItems",
            Self::Properties(_) => "properties",
            Self::PatternProperties(_) => "patternProperties",
            Self::AdditionalProperties(_) => "additionalProperties",
            Self::PropertyNames(_) => "propertyNames",
            Self::Required(_) => "required",
            Self::DependentRequired(_) => "dependentRequired",
            Self::Dependencies(_) => "dependencies",
            Self::DependentSchemas(_) => "dependentSchemas",
            Self::MinProperties(_) => "minProperties",
            Self::MaxProperties(_) => "maxProperties",
            Self::Ref(_) => "$ref",
            Self::AllOf(_) => "allOf",
            Self::AnyOf(_) => "anyOf",
            Self::OneOf(_) => "oneOf",
            Self::Not(_) => "not",
            Self::If { .. } => "if",
            Self::UnevaluatedItems(_) => "unevaluatedItems",
            Self::UnevaluatedProperties(_) => "unevaluatedProperties",
        }
    }
}

impl Types {
    pub const NONE: Self = Self(0);
    pub const NULL: Self = Self(1);
    pub const BOOLEAN: Self = Self(2);
    pub const INTEGER: Self = Self(4);
    /// The numbers that are not whole.
    pub const FRACTION: Self = Self(8);
    pub const NUMBER: Self = Self(4 | 8);
    pub const STRING: Self = Self(16);
    pub const ARRAY: Self = Self(32);
    pub const OBJECT: Self = Self(64);
    pub const ALL: Self = Self(127);

    /// The types under their names in a schema.
    pub const NAMED: [(&str, Self); 7] = [
        ("object", Self::OBJECT),
        ("array", Self::ARRAY),
        ("string", Self::STRING),
        ("number", Self::NUMBER),
        ("integer", Self::INTEGER),
        ("boolean", Self::BOOLEAN),
        ("null", Self::NULL),
    ];

    pub fn of(json: Json<'_>) -> Self {
        match json {
            Json::Null => Self::NULL,
            Json::Bool(_) => Self::BOOLEAN,
            Json::Number(number) if number.is_whole() => Self::INTEGER,
            Json::Number(_) => Self::FRACTION,
            Json::String(_) => Self::STRING,
            Json::Array(_) => Self::ARRAY,
            Json::Object(_) => Self::OBJECT,
            Json::Foreign(_) => json.resolved(Self::of),
            Json::Unwritable(_) => Self::NONE,
        }
    }

    pub fn admit(self, value: &(impl AsJson + ?Sized)) -> bool {
        self.overlaps(Self::of(value.as_json()))
    }

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The names that `type` would list for this set.
    pub fn names(self) -> Vec<&'static str> {
        let listed = |types: Self| {
            self.contains(types) && !(types == Self::INTEGER && self.contains(Self::NUMBER))
        };
        Self::NAMED.iter().filter(|(_, types)| listed(*types)).map(|(name, _)| *name).collect()
    }
}

use crate::text::alternatives;
use crate::view::{AsJson, Json};

/// A set of JSON types, with whole numbers apart from the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Types(u8);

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

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|known| known.0 == name).map(|known| known.1)
    }

    /// "a string or null".
    pub fn describe(self) -> String {
        alternatives(self.names().into_iter().map(|name| match name {
            "null" => name.to_owned(),
            "object" | "array" | "integer" => format!("an {name}"),
            _ => format!("a {name}"),
        }))
    }

    #[inline]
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

    /// A bit for each type, which no release changes.
    pub const fn bits(self) -> u8 {
        self.0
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

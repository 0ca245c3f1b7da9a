//! The impls that are the same for every generated type of a kind. Keeping them here keeps
//! generated code short enough to review.

/// Makes a hand-written type a [`Document`](crate::Document) with the schema of a generated one.
///
/// `refine!(Own, Generated, explain)` needs `Own` to implement [`Decode`](crate::rules::Decode)
/// and [`AsJson`](crate::rules::AsJson), and `Generated` to be [`Claimed`](crate::rules::Claimed).
/// `explain` is a `fn(Json<'_>) -> Vec<Violation>` that lists a document's violations of the
/// claimed rules. A value of `Own` is checked before it is written, unless `always_valid` follows
/// as a fourth argument to say that none can break the schema.
#[macro_export]
macro_rules! refine {
    ($name:ident, $generated:ty, $explain:path) => {
        $crate::refine!(@impl $name, $generated, $explain, false);
    };
    ($name:ident, $generated:ty, $explain:path, always_valid) => {
        $crate::refine!(@impl $name, $generated, $explain, true);
    };
    (@impl $name:ident, $generated:ty, $explain:path, $always_valid:literal) => {
        impl $crate::__private::Described for $name {
            const SCHEMA: &'static $crate::__private::Schema = <$generated as $crate::__private::Described>::SCHEMA;
            const ALWAYS_VALID: bool = $always_valid;

            fn explain(json: $crate::rules::Json<'_>) -> ::std::vec::Vec<$crate::Violation> {
                let claimed = <$generated as $crate::rules::Claimed>::RULES;
                let mut violations = $crate::__private::explain(Self::SCHEMA, json, claimed);
                violations.extend($explain(json));
                violations
            }
        }

        $crate::__document!(@bridges $name);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __document {
    ($name:ident, $schema:path) => {
        $crate::__document!(@impl $name, $schema, true);
    };
    ($name:ident, $schema:path, checked_on_write) => {
        $crate::__document!(@impl $name, $schema, false);
    };
    (@impl $name:ident, $schema:path, $always_valid:literal) => {
        impl $crate::__private::Described for $name {
            const SCHEMA: &'static $crate::__private::Schema = &$schema;
            const ALWAYS_VALID: bool = $always_valid;
        }

        $crate::__document!(@bridges $name);
    };
    (@bridges $name:ident) => {
        impl $crate::Document for $name {}

        impl $crate::__private::serde::Serialize for $name {
            fn serialize<__S: $crate::__private::serde::Serializer>(&self, serializer: __S) -> ::std::result::Result<__S::Ok, __S::Error> {
                $crate::__private::serialize(self, serializer)
            }
        }

        impl<'de> $crate::__private::serde::Deserialize<'de> for $name {
            fn deserialize<__D: $crate::__private::serde::Deserializer<'de>>(deserializer: __D) -> ::std::result::Result<Self, __D::Error> {
                $crate::__private::deserialize(deserializer)
            }
        }

        $crate::__json_schema!($name);
    };
}

#[cfg(feature = "schemars")]
#[doc(hidden)]
#[macro_export]
macro_rules! __json_schema {
    ($name:ident) => {
        impl $crate::__private::schemars::JsonSchema for $name {
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                ::std::borrow::Cow::Borrowed(stringify!($name))
            }

            fn schema_id() -> ::std::borrow::Cow<'static, str> {
                ::std::borrow::Cow::Borrowed(concat!(module_path!(), "::", stringify!($name)))
            }

            fn json_schema(
                generator: &mut $crate::__private::schemars::SchemaGenerator,
            ) -> $crate::__private::schemars::Schema {
                $crate::__private::json_schema(
                    <Self as $crate::__private::Described>::SCHEMA,
                    generator,
                )
            }
        }
    };
}

#[cfg(not(feature = "schemars"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __json_schema {
    ($name:ident) => {};
}

/// A newtype whose private field has passed its `fn accepts`.
#[doc(hidden)]
#[macro_export]
macro_rules! __checked {
    ($name:ident, $inner:ty) => {
        #[allow(dead_code)]
        impl $name {
            /// The value without its guarantee.
            pub fn into_inner(self) -> $inner {
                self.0
            }
        }

        impl ::std::ops::Deref for $name {
            type Target = $inner;

            fn deref(&self) -> &$inner {
                &self.0
            }
        }

        $crate::__checked!(@core $name, $inner);
    };
    (@core $name:ident, $inner:ty) => {
        impl $crate::__private::Decode for $name {
            #[inline]
            fn decode(reader: &mut $crate::__private::Reader<'_>) -> $crate::__private::Decoded<Self> {
                let value: $inner = reader.decode()?;
                $crate::__private::require(Self::accepts(&value))?;
                ::std::result::Result::Ok(Self(value))
            }
        }

        impl $crate::__private::AsJson for $name {
            #[inline]
            fn as_json(&self) -> $crate::__private::Json<'_> {
                $crate::__private::AsJson::as_json(&self.0)
            }
        }

        impl ::std::convert::TryFrom<$inner> for $name {
            type Error = $crate::Error;

            #[inline]
            fn try_from(value: $inner) -> ::std::result::Result<Self, $crate::Error> {
                match Self::accepts(&value) {
                    true => ::std::result::Result::Ok(Self(value)),
                    false => ::std::result::Result::Err($crate::__private::refusal::<Self>(&value)),
                }
            }
        }
    };
    (@display $name:ident, |$this:ident| $shown:expr) => {
        impl ::std::fmt::Display for $name {
            #[inline]
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                let $this = self;
                ::std::fmt::Display::fmt($shown, formatter)
            }
        }
    };
    (@parse $name:ident) => {
        impl ::std::str::FromStr for $name {
            type Err = $crate::Error;

            #[inline]
            fn from_str(text: &str) -> ::std::result::Result<Self, $crate::Error> {
                <Self as $crate::Document>::from_json(text)
            }
        }
    };
    (@text $name:ident) => {
        $crate::__checked!(@display $name, |this| this.as_str());

        impl ::std::convert::TryFrom<&str> for $name {
            type Error = $crate::Error;

            #[inline]
            fn try_from(text: &str) -> ::std::result::Result<Self, $crate::Error> {
                text.parse()
            }
        }

        impl ::std::convert::AsRef<str> for $name {
            #[inline]
            fn as_ref(&self) -> &str {
                self.as_str()
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __checked_string {
    ($name:ident) => {
        #[allow(dead_code)]
        impl $name {
            /// The text.
            #[inline]
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl ::std::ops::Deref for $name {
            type Target = str;

            #[inline]
            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl ::std::borrow::Borrow<str> for $name {
            #[inline]
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = $crate::Error;

            #[inline]
            fn from_str(text: &str) -> ::std::result::Result<Self, $crate::Error> {
                ::std::convert::TryFrom::try_from(::std::borrow::ToOwned::to_owned(text))
            }
        }

        impl ::std::convert::From<$name> for ::std::string::String {
            #[inline]
            fn from(value: $name) -> Self {
                value.0
            }
        }

        impl ::std::cmp::PartialEq<&str> for $name {
            #[inline]
            fn eq(&self, other: &&str) -> bool {
                self.as_str() == *other
            }
        }

        $crate::__checked!(@core $name, ::std::string::String);
        $crate::__checked!(@text $name);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __checked_number {
    ($name:ident, f64) => {
        #[allow(dead_code)]
        impl $name {
            /// The nearest `f64`.
            pub const fn as_f64(self) -> f64 {
                self.0.as_f64()
            }
        }

        impl ::std::convert::TryFrom<f64> for $name {
            type Error = $crate::Error;

            #[inline]
            fn try_from(value: f64) -> ::std::result::Result<Self, $crate::Error> {
                ::std::convert::TryFrom::try_from(<$crate::Number as ::std::convert::TryFrom<f64>>::try_from(value)?)
            }
        }

        $crate::__checked_number!($name, $crate::Number);
    };
    ($name:ident, $inner:ty) => {
        #[allow(dead_code)]
        impl $name {
            /// The value.
            #[inline]
            pub const fn get(self) -> $inner {
                self.0
            }
        }

        impl ::std::convert::From<$name> for $inner {
            #[inline]
            fn from(value: $name) -> Self {
                value.0
            }
        }

        $crate::__checked!(@parse $name);
        $crate::__checked!(@core $name, $inner);
        $crate::__checked!(@display $name, |this| &this.0);
    };
}

/// An enum with `ALL` and `as_str`.
#[doc(hidden)]
#[macro_export]
macro_rules! __string_enum {
    ($name:ident) => {
        impl $crate::__private::AsJson for $name {
            #[inline]
            fn as_json(&self) -> $crate::__private::Json<'_> {
                $crate::__private::Json::String(self.as_str())
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = $crate::Error;

            #[inline]
            fn from_str(text: &str) -> ::std::result::Result<Self, $crate::Error> {
                let found = Self::ALL.iter().find(|variant| variant.as_str() == text);
                found.copied().ok_or_else(|| $crate::__private::refusal::<Self>(text))
            }
        }

        $crate::__checked!(@text $name);
    };
}

/// An enum with `ALL`, and with `VALUES` in the same order. It parses and displays as JSON.
#[doc(hidden)]
#[macro_export]
macro_rules! __constant_enum {
    ($name:ident) => {
        impl $crate::__private::Decode for $name {
            #[inline]
            fn decode(reader: &mut $crate::__private::Reader<'_>) -> $crate::__private::Decoded<Self> {
                reader.constant(Self::VALUES).map(|index| Self::ALL[index])
            }
        }

        impl $crate::__private::AsJson for $name {
            #[inline]
            fn as_json(&self) -> $crate::__private::Json<'_> {
                $crate::__private::AsJson::as_json(&Self::VALUES[*self as usize])
            }
        }

        $crate::__checked!(@parse $name);
        $crate::__checked!(@display $name, |this| &$crate::__private::compact($crate::__private::AsJson::as_json(this)));
    };
}

/// A newtype with a public field.
#[doc(hidden)]
#[macro_export]
macro_rules! __wrapper {
    ($name:ident, $inner:ty) => {
        impl ::std::convert::From<$inner> for $name {
            fn from(value: $inner) -> Self {
                Self(value)
            }
        }

        impl ::std::ops::Deref for $name {
            type Target = $inner;

            fn deref(&self) -> &$inner {
                &self.0
            }
        }

        impl ::std::ops::DerefMut for $name {
            fn deref_mut(&mut self) -> &mut $inner {
                &mut self.0
            }
        }
    };
}

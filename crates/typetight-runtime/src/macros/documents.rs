/// Ties a type to the subschema at an address, and makes it a `Document`.
///
/// | it is | if |
/// | --- | --- |
/// | `always_valid` | no value can break the schema |
/// | `always_valid number_or_boolean` | besides, it is read from one of those |
/// | `checked_on_write` | a value that was built in Rust can break it |
/// | `checked_on_write maybe_not_send` | besides, the compiler may not know it to be `Send` |
///
/// `shared` follows if it stands for several places, and `resource` with a field for its slips if a
/// cluster stores it. Parameters and forms have their `wire`.
#[doc(hidden)]
#[macro_export]
macro_rules! __document {
    ($name:ident, $address:literal, $($kind:ident)+ $(; $shared:ident)? $(, resource $slips:ident)? $(, wire $wire:expr)?) => {
        impl $crate::__generated::Described for $name {
            const SCHEMA: $crate::__generated::SchemaRef = $crate::__generated::SchemaRef(schema::table, $address);
            const SOURCES: &'static $crate::__generated::Sources = &schema::SOURCES;
            $crate::__document!(@ $($kind)+);
            $($crate::__document!(@ $shared);)?
            $(const WIRE: ::std::option::Option<$crate::__generated::Wire> = Some($wire);)?
        }

        $crate::__bridges!($name $($slips)?);
    };
    (@ shared) => {
        const IS_SHARED: bool = true;
    };
    (@ always_valid) => {
        const GUARANTEE: $crate::__generated::Guarantee = $crate::__generated::Guarantee::AlwaysValid;
    };
    (@ always_valid number_or_boolean) => {
        $crate::__document!(@ always_valid);
        const IS_NUMBER_OR_BOOLEAN: bool = true;
    };
    (@ checked_on_write maybe_not_send) => {
        const GUARANTEE: $crate::__generated::Guarantee = $crate::__generated::Guarantee::FlawsShow;
    };
    (@ checked_on_write) => {
        $crate::__document!(@ checked_on_write maybe_not_send);
        const ON_LARGE_STACK: ::std::option::Option<$crate::__generated::OnLargeStack<Self>> =
            ::std::option::Option::Some($crate::__generated::read_on_large_stack);
    };
}

/// The subschema at an address, as a check.
#[doc(hidden)]
#[macro_export]
macro_rules! __subschema {
    ($address:literal) => {
        $crate::__subschema!($address, false)
    };
    ($address:literal, $is_keyword:literal) => {{
        static CHECK: $crate::__generated::LazyCheck = $crate::__generated::LazyCheck::new(
            $crate::__generated::SchemaRef(schema::table, $address),
            $is_keyword,
        );
        &CHECK
    }};
}

/// The keyword at an address, as a check. An `if` comes with its `then` and its `else`.
#[doc(hidden)]
#[macro_export]
macro_rules! __keyword {
    ($address:literal) => {
        $crate::__subschema!($address, true)
    };
}

/// A pattern that the table has.
#[doc(hidden)]
#[macro_export]
macro_rules! __pattern {
    ($source:literal) => {{
        static PATTERN: $crate::__generated::LazyPattern =
            $crate::__generated::LazyPattern::new(schema::table, $source);
        &PATTERN
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __bridges {
    ($name:ident) => {
        impl $crate::Document for $name {}

        impl $crate::__generated::serde::Serialize for $name {
            fn serialize<__S: $crate::__generated::serde::Serializer>(
                &self,
                serializer: __S,
            ) -> ::std::result::Result<__S::Ok, __S::Error> {
                $crate::__generated::serialize(self, serializer)
            }
        }

        impl<'de> $crate::__generated::serde::Deserialize<'de> for $name {
            fn deserialize<__D: $crate::__generated::serde::Deserializer<'de>>(
                deserializer: __D,
            ) -> ::std::result::Result<Self, __D::Error> {
                $crate::__generated::deserialize(deserializer)
            }
        }

        $crate::__json_schema!($name);
    };
    // A client reads and writes it as `Tolerant` would. The methods of `Document` stay exact.
    ($name:ident $slips:ident) => {
        impl $crate::Document for $name {
            fn validate(&self) -> ::std::result::Result<(), $crate::Error> {
                if self.$slips.is_empty() {
                    return $crate::__generated::validate(self);
                }
                Self::from_json(&self.$slips.write(self)?).map(drop)
            }

            fn to_json(&self) -> ::std::result::Result<String, $crate::Error> {
                self.validate().map(|()| {
                    $crate::__generated::compact($crate::__generated::AsJson::as_json(self))
                })
            }
        }

        impl $crate::__generated::serde::Serialize for $name {
            fn serialize<__S: $crate::__generated::serde::Serializer>(
                &self,
                serializer: __S,
            ) -> ::std::result::Result<__S::Ok, __S::Error> {
                $crate::__generated::serialize_with_slips(self, &self.$slips, serializer)
            }
        }

        impl<'de> $crate::__generated::serde::Deserialize<'de> for $name {
            fn deserialize<__D: $crate::__generated::serde::Deserializer<'de>>(
                deserializer: __D,
            ) -> ::std::result::Result<Self, __D::Error> {
                let (value, $slips) = $crate::__generated::deserialize_with_slips(deserializer)?;
                Ok(Self { $slips, ..value })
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
        impl $crate::__generated::schemars::JsonSchema for $name {
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                ::std::borrow::Cow::Borrowed(stringify!($name))
            }

            fn schema_id() -> ::std::borrow::Cow<'static, str> {
                ::std::borrow::Cow::Borrowed(concat!(module_path!(), "::", stringify!($name)))
            }

            fn json_schema(
                generator: &mut $crate::__generated::schemars::SchemaGenerator,
            ) -> $crate::__generated::schemars::Schema {
                $crate::__generated::json_schema(
                    <Self as $crate::__generated::Described>::SCHEMA,
                    <Self as $crate::__generated::Described>::SOURCES,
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

#[cfg(feature = "http")]
#[doc(hidden)]
#[macro_export]
macro_rules! __parameters {
    ($name:ident) => {
        impl $crate::Parameters for $name {}
    };
}

#[cfg(not(feature = "http"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __parameters {
    ($name:ident) => {};
}

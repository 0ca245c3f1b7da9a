/// Ties each type to its subschema, and makes it a `Document`.
///
/// A row is the kind of type, its name, and the index of its subschema in `table`. The checks that
/// its code asks for follow, each as the index of a subschema, and after a slash that of a keyword.
#[doc(hidden)]
#[macro_export]
macro_rules! __documents {
    ($table:path; $($kind:ident $name:ident $index:literal $([$($node:literal $(/ $keyword:literal)?),*])?,)*) => {$(
        impl $crate::__generated::Described for super::$name {
            const SCHEMA: $crate::__generated::SchemaRef = $crate::__generated::SchemaRef($table, $index);
            $(const CHECKS: &'static [$crate::__generated::Check] = &[$(
                $crate::__generated::Check(
                    $crate::__generated::SchemaRef($table, $node),
                    $crate::__kind!(@keyword $($keyword)?),
                )
            ),*];)?
            $crate::__kind!($kind);
        }

        $crate::__bridges!(super::$name, $name);
    )*};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __kind {
    // No value can break the schema.
    (valid) => {
        const GUARANTEE: $crate::__generated::Guarantee =
            $crate::__generated::Guarantee::AlwaysValid;
    };
    (number_or_boolean) => {
        $crate::__kind!(valid);
        const IS_NUMBER_OR_BOOLEAN: bool = true;
    };
    // It holds a user's type, which may not be `Send`, or too many types for the compiler to tell.
    (foreign) => {
        const GUARANTEE: $crate::__generated::Guarantee = $crate::__generated::Guarantee::FlawsShow;
    };
    (checked) => {
        $crate::__kind!(foreign);

        const ON_LARGE_STACK: ::std::option::Option<$crate::__generated::OnLargeStack<Self>> =
            ::std::option::Option::Some($crate::__generated::read_on_large_stack);
    };
    (@keyword) => {
        ::std::option::Option::None
    };
    (@keyword $index:literal) => {
        ::std::option::Option::Some($index)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __bridges {
    ($type:ty, $name:ident) => {
        impl $crate::Document for $type {}

        impl $crate::__generated::serde::Serialize for $type {
            fn serialize<__S: $crate::__generated::serde::Serializer>(
                &self,
                serializer: __S,
            ) -> ::std::result::Result<__S::Ok, __S::Error> {
                $crate::__generated::serialize(self, serializer)
            }
        }

        impl<'de> $crate::__generated::serde::Deserialize<'de> for $type {
            fn deserialize<__D: $crate::__generated::serde::Deserializer<'de>>(
                deserializer: __D,
            ) -> ::std::result::Result<Self, __D::Error> {
                $crate::__generated::deserialize(deserializer)
            }
        }

        $crate::__json_schema!($type, $name);
    };
}

#[cfg(feature = "schemars")]
#[doc(hidden)]
#[macro_export]
macro_rules! __json_schema {
    ($type:ty, $name:ident) => {
        impl $crate::__generated::schemars::JsonSchema for $type {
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
    ($type:ty, $name:ident) => {};
}

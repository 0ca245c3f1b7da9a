/// The [`Property`](crate::rules::Property) of a field of a generated struct. A wrong name does not
/// compile.
#[macro_export]
macro_rules! property {
    ($generated:ty, $field:ident) => {
        const { $crate::rules::Property::of::<$generated>(::std::stringify!($field)) }
    };
}

/// Declares two structs for some optional fields of a generated one: `Strict`, where a rule
/// requires them all, and `Loose`, where each may be absent.
///
/// The input is `Generated: Strict, Loose { field: Type, … @nullable { field: Type, … } }`.
/// `Strict` is [`Narrowed`](crate::rules::Narrowed) from `Loose`, and lists its properties in
/// `REQUIRED`. Its `new` takes each field in order, apart from one written `field: Type = value`.
#[doc(hidden)]
#[deprecated(note = "write the two structs out, as the crate agent-schemas does")]
#[macro_export]
macro_rules! property_group {
    ($generated:ty: $strict:ident, $loose:ident {
        $($field:ident: $type:ty $(= $value:expr)?,)*
        $(@nullable { $($nullable:ident: $nullable_type:ty,)* })?
    }) => {
        /// Properties that are required together. Where a field is an `Option`, `None` is `null`.
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs)]
        pub struct $strict {
            $(pub $field: $type,)*
            $($(pub $nullable: ::std::option::Option<$nullable_type>,)*)?
        }

        #[doc = ::std::concat!("The properties of [`", ::std::stringify!($strict), "`], where each may be absent.")]
        #[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs)]
        pub struct $loose {
            $(pub $field: ::std::option::Option<$type>,)*
            $($(pub $nullable: $crate::Maybe<$nullable_type>,)*)?
        }

        impl $strict {
            pub(crate) const REQUIRED: &[$crate::rules::Property] =
                &[$($crate::property!($generated, $field),)* $($($crate::property!($generated, $nullable),)*)?];

            $crate::__property_group! {
                @new [] []
                $($field: $type $(= $value)?,)* $($($nullable: ::std::option::Option<$nullable_type>,)*)?
            }
        }

        impl $crate::rules::Narrowed<$loose> for $strict {
            #[inline]
            fn narrow(loose: $loose) -> ::std::option::Option<Self> {
                Some(Self { $($field: loose.$field?,)* $($($nullable: loose.$nullable.into_present()?,)*)? })
            }

            fn widen(self) -> $loose {
                $loose {
                    $($field: Some(self.$field),)*
                    $($($nullable: $crate::Maybe::from_nullable(self.$nullable),)*)?
                }
            }
        }

        $crate::__property_group!(@object $generated, $strict, $($field)* $($($nullable)*)?);
        $crate::__property_group!(@object $generated, $loose, $($field)* $($($nullable)*)?);
    };
}

/// The steps of `property_group!`, which would each repeat its warning.
#[doc(hidden)]
#[macro_export]
macro_rules! __property_group {
    (@object $generated:ty, $name:ident, $($field:ident)*) => {
        impl $crate::rules::Object for $name {
            fn members<'a>(&'a self, members: &mut $crate::rules::Members<'a, '_>) {
                $($crate::property!($generated, $field).write(members, &self.$field);)*
            }
        }
    };
    (@new [$($parameters:tt)*] [$($fields:tt)*]) => {
        /// A value with these properties, and with each other one at the only value that it has.
        pub fn new($($parameters)*) -> Self {
            Self { $($fields)* }
        }
    };
    (@new $parameters:tt [$($fields:tt)*] $field:ident: $type:ty = $value:expr, $($rest:tt)*) => {
        $crate::__property_group! { @new $parameters [$($fields)* $field: $value,] $($rest)* }
    };
    (@new [$($parameters:tt)*] [$($fields:tt)*] $field:ident: $type:ty, $($rest:tt)*) => {
        $crate::__property_group! { @new [$($parameters)* $field: $type,] [$($fields)* $field,] $($rest)* }
    };
}

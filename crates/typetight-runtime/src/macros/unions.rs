/// Writes an enum with data, and converts into it.
///
/// A row is a variant that holds a value. It gives the type if no other variant has it, and `as`
/// the generated type that a user's type stands in for. A `@keyed` variant is an object with one
/// member, a `@tagged` one adds a member to its content, a `@rest` one holds what no other
/// variant does, and the content of a `@selected` one must have one of these tags.
#[doc(hidden)]
#[macro_export]
macro_rules! __union {
    (
        $name:ident;
        $($variant:ident $(($from:ty))? $(as $exact:ty)?,)*
        $(@constant $unit:ident $constant:expr,)*
        $(@keyed $keyed:ident $key:literal $(as $keyed_exact:ty)?,)*
        $(@tagged $tagged:ident $(($content:ty))? $tag:literal $text:literal,)*
        $(@rest $rest:ident,)*
        $(@selected $selected:ident $selector:literal [$($value:literal),*],)*
        $(@check $check:ident,)?
    ) => {
        $($(impl ::std::convert::From<$from> for $name {
            #[inline]
            fn from(value: $from) -> Self {
                Self::$variant(value)
            }
        })?)*

        $($(impl ::std::convert::From<$content> for $name {
            #[inline]
            fn from(value: $content) -> Self {
                Self::$tagged(value)
            }
        })?)*

        impl $crate::__generated::AsJson for $name {
            fn as_json(&self) -> $crate::__generated::Json<'_> {
                match self {
                    $(Self::$variant(value) => $crate::__member!(@view value $($exact)?),)*
                    $(Self::$unit => $crate::__generated::AsJson::as_json(const { &$constant }),)*
                    $(Self::$keyed(_) => $crate::__generated::Json::Object(self),)*
                    $(Self::$tagged(_) => $crate::__generated::Json::Object(self),)*
                }
            }

            #[allow(unreachable_patterns)]
            fn flaw(&self) -> ::std::option::Option<&'static str> {
                let flaw = match self {
                    $(Self::$rest(_) if $crate::__generated::flaw_of_rest(self).is_some() => {
                        $crate::__generated::flaw_of_rest(self)
                    })*
                    $(Self::$selected(value) if !$crate::__generated::has_tag(value, $selector, &[$($value),*]) => {
                        Some("the tag of the value is not that of its variant")
                    })*
                    $(Self::$variant(value) => $crate::__member!(@flaw value $($exact)?),)*
                    _ => None,
                };
                flaw $(.or_else(|| $crate::__generated::unmet_condition(self.$check())))?
            }

            #[inline]
            fn walk(&self, walk: &mut $crate::__generated::Walk<'_>) {
                walk.visit(self);
                match self {
                    $(Self::$variant(value) => $crate::__member!(@walk walk (value) $($exact)?),)*
                    $(Self::$unit => {})*
                    $(Self::$keyed(value) => $crate::__member!(@walk walk $key (value) $($keyed_exact)?),)*
                    $(Self::$tagged(value) => $crate::__member!(@walk walk (value)),)*
                }
            }
        }

        $crate::__union!(@object $name $($keyed $key [$($keyed_exact)?])*; $($tagged $tag $text)*);
    };
    (@object $name:ident;) => {};
    (@object $name:ident $($keyed:ident $key:literal [$($exact:ty)?])*; $($tagged:ident $tag:literal $text:literal)*) => {
        impl $crate::__generated::Object for $name {
            #[allow(unreachable_patterns)]
            fn members<'a>(&'a self, members: &mut $crate::__generated::Members<'a, '_>) {
                match self {
                    $(Self::$keyed(value) => $crate::__member!(@write members required $key (value) $($exact)?),)*
                    $(Self::$tagged(value) => members.tagged($tag, $text, value),)*
                    _ => {}
                }
            }
        }
    };
}

/// Declares a constant for each variant of a `Shortlist`, which is its bit there.
#[doc(hidden)]
#[macro_export]
macro_rules! __variant_bits {
    ($($variant:ident),*) => {
        #[allow(dead_code, clippy::all)]
        enum __Position { $($variant),* }
        $(
            #[allow(non_upper_case_globals, dead_code)]
            const $variant: u64 = 1 << __Position::$variant as u32;
        )*
    };
}

/// Converts to a variant from the types that literals have.
#[doc(hidden)]
#[macro_export]
macro_rules! __from_literals {
    ($name:ident, $variant:ident, $($literal:ty),*) => {$(
        impl ::std::convert::From<$literal> for $name {
            #[inline]
            fn from(value: $literal) -> Self {
                Self::$variant(::std::convert::From::from(value))
            }
        }
    )*};
}

/// Displays a string as its text, and any other scalar as JSON.
#[doc(hidden)]
#[macro_export]
macro_rules! __scalar_display {
    ($name:ident) => {
        $crate::__checked!(@display $name, |this| &$crate::__generated::scalar_text($crate::__generated::AsJson::as_json(this)));
    };
}

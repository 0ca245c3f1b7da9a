//! Newtypes.

/// A newtype whose private field has passed its `fn accepts`.
#[doc(hidden)]
#[macro_export]
macro_rules! __checked {
    // `accepts` is passed for a collection that `get_mut` can make invalid. It is then run again
    // before the value is written.
    ($name:ident, $inner:ty $(, $accepts:ident)?) => {
        #[allow(dead_code)]
        impl $name {
            #[inline]
            fn recheck(&self) -> ::std::result::Result<(), $crate::Error> {
                $crate::__generated::recheck::<Self, _>(&self.0, |value| Self::accepts(value))
            }
        }

        $crate::__checked!(@sealed $name, $inner);
        $crate::__checked!(@core $name, $inner $(, $accepts)?);
    };
    (@sealed $name:ident, $inner:ty) => {
        #[allow(dead_code)]
        impl $name {
            /// The value without its guarantee.
            pub fn into_inner(self) -> $inner {
                self.0
            }

            /// Edits a copy of the value, and keeps that if the schema accepts it.
            #[inline]
            pub fn try_update(&mut self, edit: impl ::std::ops::FnOnce(&mut $inner)) -> ::std::result::Result<(), $crate::Error> {
                let mut value = ::std::clone::Clone::clone(&self.0);
                edit(&mut value);
                *self = <Self as ::std::convert::TryFrom<$inner>>::try_from(value)?;
                ::std::result::Result::Ok(())
            }
        }

        impl ::std::ops::Deref for $name {
            type Target = $inner;

            fn deref(&self) -> &$inner {
                &self.0
            }
        }
    };
    (@core $name:ident, $inner:ty $(, $accepts:ident)?) => {
        impl $crate::__generated::Decode for $name {
            #[inline]
            fn decode(reader: &mut $crate::__generated::Reader<'_>) -> $crate::__generated::Decoded<Self> {
                let value: $inner = reader.decode()?;
                reader.guard(|| Self::accepts(&value))?;
                ::std::result::Result::Ok(Self(value))
            }
        }

        impl $crate::__generated::AsJson for $name {
            #[inline]
            fn as_json(&self) -> $crate::__generated::Json<'_> {
                $crate::__generated::AsJson::as_json(&self.0)
            }

            #[inline]
            fn flaw(&self) -> ::std::option::Option<&'static str> {
                $crate::__generated::AsJson::flaw(&self.0)
                    $(.or_else(|| $crate::__generated::unmet_condition(Self::$accepts(&self.0))))?
            }

            #[inline]
            fn walk(&self, walk: &mut $crate::__generated::Walk<'_>) {
                walk.visit(self);
                $crate::__generated::AsJson::walk(&self.0, walk);
            }
        }

        impl ::std::convert::TryFrom<$inner> for $name {
            type Error = $crate::Error;

            #[inline]
            fn try_from(value: $inner) -> ::std::result::Result<Self, $crate::Error> {
                $crate::__generated::checked::<Self, _>(value, |value| Self::accepts(value)).map(Self)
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
                $crate::__generated::parsed(text)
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

        impl $crate::__generated::MapKey for $name {
            #[inline]
            fn from_key(key: &str) -> ::std::option::Option<Self> {
                Self::from_text(key)
            }

            #[inline]
            fn as_key(&self) -> &str {
                self.as_str()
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

/// A checked newtype that holds a user's types. `accepts` takes the generated ones, as `$exact`.
#[doc(hidden)]
#[macro_export]
macro_rules! __checked_foreign {
    ($name:ident, $inner:ty, $exact:ty) => {
        impl $crate::__generated::Decode for $name {
            fn decode(reader: &mut $crate::__generated::Reader<'_>) -> $crate::__generated::Decoded<Self> {
                reader.foreign_if(|value: &$exact| Self::accepts(value)).map(Self)
            }
        }

        impl $crate::__generated::AsJson for $name {
            fn as_json(&self) -> $crate::__generated::Json<'_> {
                $crate::__generated::Json::Foreign(&self.0)
            }

            fn flaw(&self) -> ::std::option::Option<&'static str> {
                $crate::__generated::flaw_of_foreign::<Self>(&self.0)
            }

            #[inline]
            fn walk(&self, walk: &mut $crate::__generated::Walk<'_>) {
                walk.visit(self);
            }
        }

        #[allow(dead_code)]
        impl $name {
            fn recheck(&self) -> ::std::result::Result<(), $crate::Error> {
                $crate::Document::validate(self)
            }
        }

        impl ::std::convert::TryFrom<$inner> for $name {
            type Error = $crate::Error;

            fn try_from(value: $inner) -> ::std::result::Result<Self, $crate::Error> {
                let value = Self(value);
                value.recheck().map(|()| value)
            }
        }

        $crate::__checked!(@sealed $name, $inner);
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

            #[inline]
            fn from_text(text: &str) -> ::std::option::Option<Self> {
                Self::accepts(text).then(|| Self(::std::borrow::ToOwned::to_owned(text)))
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

        impl ::std::cmp::PartialEq<str> for $name {
            #[inline]
            fn eq(&self, other: &str) -> bool {
                self.as_str() == other
            }
        }

        impl ::std::cmp::PartialEq<$name> for &str {
            #[inline]
            fn eq(&self, other: &$name) -> bool {
                *self == other.as_str()
            }
        }

        impl ::std::cmp::PartialEq<::std::string::String> for $name {
            #[inline]
            fn eq(&self, other: &::std::string::String) -> bool {
                self.0 == *other
            }
        }

        impl ::std::ops::Add<&str> for $name {
            type Output = ::std::string::String;

            #[inline]
            fn add(self, other: &str) -> ::std::string::String {
                self.0 + other
            }
        }

        $crate::__checked!(@core $name, ::std::string::String);
        $crate::__checked!(@text $name);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __checked_number {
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

/// Comparisons of a checked number with a plain one.
#[doc(hidden)]
#[macro_export]
macro_rules! __comparable {
    ($name:ident, $plain:ty) => {
        impl ::std::cmp::PartialEq<$plain> for $name {
            #[inline]
            fn eq(&self, other: &$plain) -> bool {
                ::std::cmp::PartialOrd::partial_cmp(self, other)
                    == Some(::std::cmp::Ordering::Equal)
            }
        }

        impl ::std::cmp::PartialOrd<$plain> for $name {
            #[inline]
            #[allow(clippy::all)]
            fn partial_cmp(&self, other: &$plain) -> ::std::option::Option<::std::cmp::Ordering> {
                let other = <$crate::Number as ::std::convert::From<$plain>>::from(*other);
                Some(::std::cmp::Ord::cmp(
                    &<$crate::Number as ::std::convert::From<_>>::from(self.0),
                    &other,
                ))
            }
        }
    };
}

/// Arithmetic on a checked integer. The result is a plain one, since it may break the limits.
#[doc(hidden)]
#[macro_export]
macro_rules! __like_number {
    ($name:ident, $inner:ty, $plain:ty) => {
        $crate::__like_number!($name, $inner, $plain; Add add, Sub sub, Mul mul, Div div);
    };
    ($name:ident, $inner:ty, $plain:ty; $($operator:ident $method:ident),*) => {$(
        impl ::std::ops::$operator for $name {
            type Output = $inner;

            #[inline]
            fn $method(self, other: Self) -> $inner {
                ::std::ops::$operator::$method(self.0, other.0)
            }
        }

        impl ::std::ops::$operator<$plain> for $name {
            type Output = $inner;

            #[inline]
            fn $method(self, other: $plain) -> $inner {
                ::std::ops::$operator::$method(self.0, other)
            }
        }
    )*};
}

/// A checked newtype  around a `Number`.
#[doc(hidden)]
#[macro_export]
macro_rules! __checked_float {
    ($name:ident) => {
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
                ::std::convert::TryFrom::try_from($crate::__generated::finite(value)?)
            }
        }

        impl ::std::convert::From<$name> for f64 {
            #[inline]
            fn from(value: $name) -> Self {
                value.as_f64()
            }
        }

        impl ::std::cmp::PartialEq<f64> for $name {
            #[inline]
            fn eq(&self, other: &f64) -> bool {
                self.0 == *other
            }
        }

        impl ::std::cmp::PartialOrd<f64> for $name {
            #[inline]
            fn partial_cmp(&self, other: &f64) -> ::std::option::Option<::std::cmp::Ordering> {
                ::std::cmp::PartialOrd::partial_cmp(&self.0, other)
            }
        }

        $crate::__checked_number!($name, $crate::Number);
    };
}

/// A newtype with a public field.
#[doc(hidden)]
#[macro_export]
macro_rules! __wrapper {
    ($name:ident, $inner:ty $(as $exact:ty)?) => {
        impl $crate::__generated::AsJson for $name {
            #[inline]
            fn as_json(&self) -> $crate::__generated::Json<'_> {
                let value = &self.0;
                $crate::__member!(@view value $($exact)?)
            }

            #[inline]
            fn flaw(&self) -> ::std::option::Option<&'static str> {
                let value = &self.0;
                $crate::__member!(@flaw value $($exact)?)
            }

            #[inline]
            fn walk(&self, walk: &mut $crate::__generated::Walk<'_>) {
                walk.visit(self);
                $crate::__member!(@walk walk (&self.0) $($exact)?);
            }
        }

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

//! Enums of listed values.

/// An enum with `from_text` and `as_str`.
#[doc(hidden)]
#[macro_export]
macro_rules! __string_enum {
    ($name:ident) => {
        impl $crate::__generated::Decode for $name {
            #[inline]
            fn decode(reader: &mut $crate::__generated::Reader<'_>) -> $crate::__generated::Decoded<Self> {
                Self::from_text(reader.text()?).ok_or($crate::__generated::Refused)
            }
        }

        impl $crate::__generated::AsJson for $name {
            #[inline]
            fn as_json(&self) -> $crate::__generated::Json<'_> {
                $crate::__generated::Json::String(self.as_str())
            }

            #[inline]
            fn walk(&self, walk: &mut $crate::__generated::Walk<'_>) {
                walk.visit(self);
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = $crate::Error;

            #[inline]
            fn from_str(text: &str) -> ::std::result::Result<Self, $crate::Error> {
                Self::from_text(text).ok_or_else(|| $crate::__generated::refusal::<Self>(text))
            }
        }

        impl ::std::cmp::PartialEq<&str> for $name {
            #[inline]
            fn eq(&self, other: &&str) -> bool {
                self.as_str() == *other
            }
        }

        $crate::__checked!(@text $name);
    };
}

/// An enum of known strings, with a variant for all the others.
#[doc(hidden)]
#[macro_export]
macro_rules! __open_enum {
    ($name:ident; $($variant:ident $text:literal,)* @rest $rest:ident,) => {
        #[allow(dead_code)]
        impl $name {
            /// The value as a document spells it.
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $text,)*
                    Self::$rest(text) => text,
                }
            }
        }

        impl ::std::convert::From<&str> for $name {
            fn from(text: &str) -> Self {
                match text {
                    $($text => Self::$variant,)*
                    _ => Self::$rest(::std::borrow::ToOwned::to_owned(text)),
                }
            }
        }

        impl ::std::convert::From<::std::string::String> for $name {
            #[inline]
            fn from(text: ::std::string::String) -> Self {
                Self::from(text.as_str())
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = ::std::convert::Infallible;

            #[inline]
            fn from_str(text: &str) -> ::std::result::Result<Self, ::std::convert::Infallible> {
                ::std::result::Result::Ok(Self::from(text))
            }
        }

        impl ::std::cmp::PartialEq<&str> for $name {
            #[inline]
            fn eq(&self, other: &&str) -> bool {
                self.as_str() == *other
            }
        }

        $crate::__checked!(@display $name, |this| this.as_str());
    };
}

/// An enum with `ALL`, and with `VALUES` in the same order. It parses and displays as JSON.
#[doc(hidden)]
#[macro_export]
macro_rules! __constant_enum {
    ($name:ident) => {
        impl $crate::__generated::Decode for $name {
            #[inline]
            fn decode(reader: &mut $crate::__generated::Reader<'_>) -> $crate::__generated::Decoded<Self> {
                reader.constant(Self::VALUES).map(|index| Self::ALL[index])
            }
        }

        impl $crate::__generated::AsJson for $name {
            #[inline]
            fn as_json(&self) -> $crate::__generated::Json<'_> {
                $crate::__generated::AsJson::as_json(&Self::VALUES[self.position()])
            }

            #[inline]
            fn walk(&self, walk: &mut $crate::__generated::Walk<'_>) {
                walk.visit(self);
            }
        }

        $crate::__checked!(@parse $name);
        $crate::__checked!(@display $name, |this| &$crate::__generated::compact($crate::__generated::AsJson::as_json(this)));
    };
}

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Sub};

use crate::Number as Finite;

/// A number as JSON has it: an integer of 64 bits, or an `f64`.
///
/// It converts from any `f64`, and computes to one. A value with an infinity or a NaN in it fails to be
/// written.
///
/// ```
/// use typetight_runtime::numeric::Number;
///
/// let share = Number::from(0.25);
/// assert!(share < 0.5 && share * 4.0 == 1.0);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(pub(crate) Result<Finite, u64>);

impl Number {
    /// The nearest `f64`.
    #[inline]
    pub const fn as_f64(self) -> f64 {
        match self.0 {
            Ok(finite) => finite.as_f64(),
            Err(bits) => f64::from_bits(bits),
        }
    }

    /// The value, if it is whole and fits in 64 bits.
    pub fn as_integer(self) -> Option<super::Integer> {
        self.0.ok()?.as_integer().map(Into::into)
    }

    #[doc(hidden)]
    pub fn is_multiple_of(self, divisor: Finite) -> bool {
        self.0.is_ok_and(|finite| finite.is_multiple_of(divisor))
    }
}

impl Default for Number {
    fn default() -> Self {
        Self(Ok(Finite::default()))
    }
}

macro_rules! from_exact {
    ($($source:ty)*) => {$(
        impl From<$source> for Number {
            #[inline]
            fn from(value: $source) -> Self {
                Self(Ok(value.into()))
            }
        }
    )*};
}

from_exact!(i8 i16 i32 i64 u8 u16 u32 u64 super::Integer Finite);

impl From<f64> for Number {
    #[inline]
    fn from(value: f64) -> Self {
        Self(Finite::from_f64(value).ok_or(value.to_bits()))
    }
}

impl From<Number> for f64 {
    #[inline]
    fn from(number: Number) -> Self {
        number.as_f64()
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<T: Into<Number>> $operator<T> for Number {
            type Output = f64;

            #[inline]
            fn $method(self, other: T) -> f64 {
                self.as_f64().$method(other.into().as_f64())
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl PartialEq<Finite> for Number {
    #[inline]
    fn eq(&self, other: &Finite) -> bool {
        self.0 == Ok(*other)
    }
}

impl PartialOrd<Finite> for Number {
    #[inline]
    fn partial_cmp(&self, other: &Finite) -> Option<Ordering> {
        Some(self.0.ok()?.cmp(other))
    }
}

impl PartialEq<f64> for Number {
    #[inline]
    fn eq(&self, other: &f64) -> bool {
        self.as_f64() == *other
    }
}

impl PartialOrd<f64> for Number {
    #[inline]
    fn partial_cmp(&self, other: &f64) -> Option<Ordering> {
        self.as_f64().partial_cmp(other)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Ok(finite) => finite.fmt(formatter),
            Err(_) => self.as_f64().fmt(formatter),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

use std::fmt;
use std::num::TryFromIntError;

/// An integer from `i64::MIN` to `u64::MAX`, for schemas whose bounds fit neither type alone.
///
/// ```
/// use typetight_runtime::Integer;
///
/// let offset = Integer::from(-3);
/// assert_eq!((offset.as_i64(), offset.as_u64()), (Some(-3), None));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(i128);

impl Integer {
    /// The value.
    #[inline]
    pub const fn as_i128(self) -> i128 {
        self.0
    }

    /// The value, if it fits.
    #[inline]
    pub fn as_i64(self) -> Option<i64> {
        self.0.try_into().ok()
    }

    /// The value, if it is not negative.
    #[inline]
    pub fn as_u64(self) -> Option<u64> {
        self.0.try_into().ok()
    }
}

macro_rules! from_primitives {
    ($($primitive:ty)*) => {$(
        impl From<$primitive> for Integer {
            #[inline]
            fn from(value: $primitive) -> Self {
                Self(value.into())
            }
        }
    )*};
}

from_primitives!(i8 i16 i32 i64 u8 u16 u32 u64);

macro_rules! try_from_wide {
    ($($wide:ty)*) => {$(
        impl TryFrom<$wide> for Integer {
            type Error = TryFromIntError;

            fn try_from(value: $wide) -> Result<Self, TryFromIntError> {
                u64::try_from(value).map(Self::from).or_else(|_| i64::try_from(value).map(Self::from))
            }
        }
    )*};
}

try_from_wide!(usize isize i128);

impl From<Integer> for i128 {
    fn from(integer: Integer) -> Self {
        integer.0
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

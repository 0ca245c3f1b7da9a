use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::num::TryFromIntError;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Rem, Sub, SubAssign};

/// An integer from `i64::MIN` to `u64::MAX`, for schemas whose bounds fit neither type alone.
///
/// It compares and computes with itself and with `i64`. Arithmetic panics where the result is out of
/// that range, as that of `i64` does in a debug build.
///
/// ```
/// use typetight_runtime::Integer;
///
/// let used = Integer::from(40) + 2;
/// assert!(used == 42 && used < 100);
/// assert_eq!(u8::try_from(used), Ok(42));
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

    /// The nearest `f64`.
    #[inline]
    pub const fn as_f64(self) -> f64 {
        self.as_i128() as f64
    }

    /// The sum, if it is in range.
    pub fn checked_add(self, other: impl Into<Self>) -> Option<Self> {
        (self.as_i128() + other.into().as_i128()).try_into().ok()
    }

    /// The difference, if it is in range.
    pub fn checked_sub(self, other: impl Into<Self>) -> Option<Self> {
        (self.as_i128() - other.into().as_i128()).try_into().ok()
    }

    #[track_caller]
    fn of_result(result: Option<i128>) -> Self {
        result.and_then(|result| result.try_into().ok()).expect("the result should fit in 64 bits")
    }
}

macro_rules! conversions {
    (from $($source:ty)*; tried $($wide:ty)*; to $($target:ty)*) => {
        $(impl From<$source> for Integer {
            #[inline]
            fn from(value: $source) -> Self {
                Self(value.into())
            }
        })*

        $(impl TryFrom<$wide> for Integer {
            type Error = TryFromIntError;

            fn try_from(value: $wide) -> Result<Self, TryFromIntError> {
                u64::try_from(value).map(Self::from).or_else(|_| i64::try_from(value).map(Self::from))
            }
        })*

        $(impl TryFrom<Integer> for $target {
            type Error = TryFromIntError;

            #[inline]
            fn try_from(value: Integer) -> Result<Self, TryFromIntError> {
                value.as_i128().try_into()
            }
        })*
    };
}

conversions! {
    from i8 i16 i32 i64 u8 u16 u32 u64;
    tried usize isize i128;
    to i8 i16 i32 i64 isize u8 u16 u32 u64 usize
}

impl From<Integer> for i128 {
    fn from(value: Integer) -> Self {
        value.as_i128()
    }
}

impl From<Integer> for serde_json::Value {
    fn from(value: Integer) -> Self {
        crate::Number::from(value).into()
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $checked:ident),*) => {$(
        impl $operator for Integer {
            type Output = Self;

            #[track_caller]
            fn $method(self, other: Self) -> Self {
                Self::of_result(self.as_i128().$checked(other.as_i128()))
            }
        }

        impl $operator<i64> for Integer {
            type Output = Self;

            #[track_caller]
            fn $method(self, other: i64) -> Self {
                self.$method(Self::from(other))
            }
        }
    )*};
}

operators!(Add add checked_add, Sub sub checked_sub, Mul mul checked_mul, Div div checked_div, Rem rem checked_rem);

impl<T: Into<Self>> AddAssign<T> for Integer {
    #[track_caller]
    fn add_assign(&mut self, other: T) {
        *self = *self + other.into();
    }
}

impl<T: Into<Self>> SubAssign<T> for Integer {
    #[track_caller]
    fn sub_assign(&mut self, other: T) {
        *self = *self - other.into();
    }
}

impl Neg for Integer {
    type Output = Self;

    #[track_caller]
    fn neg(self) -> Self {
        Self::default() - self
    }
}

impl Sum for Integer {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::default(), Add::add)
    }
}

impl PartialEq<i64> for Integer {
    #[inline]
    fn eq(&self, other: &i64) -> bool {
        self.as_i128() == i128::from(*other)
    }
}

impl PartialOrd<i64> for Integer {
    #[inline]
    fn partial_cmp(&self, other: &i64) -> Option<Ordering> {
        self.as_i128().partial_cmp(&i128::from(*other))
    }
}

impl std::str::FromStr for Integer {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse::<u64>().map(Self::from).or_else(|_| text.parse::<i64>().map(Self::from))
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

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Div, Mul, Sub};

use super::Integer;
use super::decimal::Decimal;
use crate::error::Error;

/// A JSON number that remembers whether it was written as an integer.
///
/// Numbers compare and hash by value, so `1` equals `1.0`. One converts from any
/// `f64`, and computes to one. A value with an infinity or a NaN in it fails to be written.
///
/// ```
/// use typetight_runtime::Number;
///
/// let share = Number::from(0.25);
/// assert!(share < 0.5 && share * 4.0 == 1.0);
/// assert_eq!(Number::from(1), Number::from(1.0));
/// assert_eq!(format!("{} {}", Number::from(1), Number::from(1.0)), "1 1.0");
/// ```
#[derive(Clone, Copy)]
pub struct Number(pub(crate) Repr);

#[derive(Clone, Copy)]
pub(crate) enum Repr {
    Unsigned(u64),
    Negative(i64),
    Float(f64),
    /// A number with a fraction, such as 9007199254740993.5, whose nearest `f64` has none.
    NearWhole(f64),
}

const TWO_TO_THE_64: f64 = 18_446_744_073_709_551_616.0;

impl Number {
    /// The number with this value.
    pub const fn from_u64(value: u64) -> Self {
        Self(Repr::Unsigned(value))
    }

    /// The number with this value.
    pub const fn from_i64(value: i64) -> Self {
        if value < 0 { Self(Repr::Negative(value)) } else { Self(Repr::Unsigned(value as u64)) }
    }

    /// The number with this value, unless it is NaN or infinite.
    pub const fn from_f64(value: f64) -> Option<Self> {
        if value.is_finite() { Some(Self(Repr::Float(value))) } else { None }
    }

    /// For float literals in generated code, which are finite.
    #[doc(hidden)]
    pub const fn float(literal: f64) -> Self {
        Self::from_f64(literal).expect("a float literal is finite")
    }

    /// The nearest `f64`.
    #[inline]
    pub const fn as_f64(self) -> f64 {
        match self.0 {
            Repr::Unsigned(value) => value as f64,
            Repr::Negative(value) => value as f64,
            Repr::Float(value) | Repr::NearWhole(value) => value,
        }
    }

    /// Whether it is neither infinite nor NaN.
    #[inline]
    pub const fn is_finite(self) -> bool {
        self.as_f64().is_finite()
    }

    /// The value, if it is whole and fits in 64 bits.
    #[inline]
    pub fn as_integer(self) -> Option<Integer> {
        match self.0 {
            Repr::Unsigned(value) => Some(value.into()),
            Repr::Negative(value) => Some(value.into()),
            Repr::Float(value) if value.fract() != 0.0 => None,
            Repr::Float(value) if (0.0..TWO_TO_THE_64).contains(&value) => {
                Some((value as u64).into())
            }
            // The float -2^63 is left out: integers just below `i64::MIN` round to it.
            Repr::Float(value) if value < 0.0 && value > i64::MIN as f64 => {
                Some((value as i64).into())
            }
            Repr::Float(_) | Repr::NearWhole(_) => None,
        }
    }

    /// Whether the value has no fractional part.
    pub fn is_whole(self) -> bool {
        match self.0 {
            Repr::Unsigned(_) | Repr::Negative(_) => true,
            Repr::Float(value) => value.fract() == 0.0,
            Repr::NearWhole(_) => false,
        }
    }

    /// Whether dividing by `divisor` leaves no remainder, in decimal: 0.3 is a multiple of 0.1.
    pub fn is_multiple_of(self, divisor: Self) -> bool {
        if !self.is_finite() || !divisor.is_finite() || (divisor.is_whole() && !self.is_whole()) {
            return false;
        }
        match (self.factors(), divisor.factors()) {
            (Some(dividend), Some(divisor)) => {
                dividend.twos >= divisor.twos
                    && dividend.fives >= divisor.fives
                    && dividend.rest.is_multiple_of(divisor.rest)
            }
            (dividend, _) => dividend.is_none(),
        }
    }

    /// `None` for zero.
    fn factors(self) -> Option<Factors> {
        /// A decimal of up to 15 digits survives being stored as an `f64`.
        const SURVIVING: u64 = 10u64.pow(15);
        if let Some(integer) = self.as_integer() {
            return Factors::of(integer.as_i128().unsigned_abs() as u64, 0, 0);
        }
        let value = self.as_f64().abs();
        let (digits, exponent) = shortest_decimal(value);
        if self.is_whole() && digits >= SURVIVING {
            let mantissa = value.to_bits() & ((1 << 52) - 1) | 1 << 52;
            return Factors::of(mantissa, (value.to_bits() >> 52) as i32 - 1075, 0);
        }
        Factors::of(digits, exponent, exponent)
    }

    /// Reads decimal digits with an optional sign. An integer beyond 64 bits becomes the nearest
    /// `f64`, and the ordering tells how the digits compare with that. `None` beyond that range.
    pub(crate) fn from_digits(text: &str) -> Option<(Self, Ordering)> {
        let exact = text.parse().map(Self::from_u64).or_else(|_| text.parse().map(Self::from_i64));
        if let Ok(exact) = exact {
            return Some((exact, Ordering::Equal));
        }
        let nearest = Self::from_f64(text.parse().ok()?)?;
        // Go and JavaScript spell a float below 1e21 in this way, with its shortest digits.
        if Decimal::of(&nearest.to_string()) == Decimal::of(text)
            && nearest.as_f64() != i64::MIN as f64
        {
            return Some((nearest, Ordering::Equal));
        }
        let held = format!("{:.0}", nearest.as_f64().abs());
        let digits = text.trim_start_matches(['-', '+', '0']);
        let order = (digits.len(), digits).cmp(&(held.len(), &held));
        Some((nearest, if text.starts_with('-') { order.reverse() } else { order }))
    }

    /// Reads a number that may have a point or an exponent. Rounding neither makes an integer of a
    /// fraction, nor changes an integer that fits in 64 bits. `None` beyond the range of `f64`.
    #[doc(hidden)]
    pub fn from_decimal(spelling: &str) -> Option<Self> {
        let nearest = Self::from_f64(spelling.parse().ok()?)?;
        if !nearest.is_whole() {
            return Some(nearest);
        }
        let exact = Decimal::of(spelling);
        if !exact.is_whole() {
            return Some(Self(Repr::NearWhole(nearest.as_f64())));
        }
        // A float that is written with these digits again, such as 1.5e18, stays one.
        match exact.to_integer() {
            Some(integer) if integer != nearest && Decimal::of(&nearest.to_string()) != exact => {
                Some(integer)
            }
            _ => Some(nearest),
        }
    }

    /// Whether another number's digits may have been rounded to this whole one.
    pub(crate) fn may_be_rounded(value: f64) -> bool {
        value.abs() >= (1u64 << 52) as f64 && shortest_decimal(value.abs()).0 >= 10u64.pow(15)
    }

    /// Whether this is an integer beyond 64 bits that its shortest spelling would round.
    pub(crate) fn needs_all_digits(value: f64) -> bool {
        let is_beyond = value >= TWO_TO_THE_64 || value < i64::MIN as f64;
        is_beyond
            && value.abs() < u128::MAX as f64
            && shortest_decimal(value.abs()).0 >= 10u64.pow(15)
    }

    /// The integer part. It saturates, far outside the range of the integer representations.
    #[inline]
    fn truncated(self) -> i128 {
        match self.0 {
            Repr::Unsigned(value) => value.into(),
            Repr::Negative(value) => value.into(),
            Repr::Float(value) | Repr::NearWhole(value) => value as i128,
        }
    }

    /// `None` only for what serde_json's `arbitrary_precision` can hold and 64 bits cannot.
    #[doc(hidden)]
    pub fn from_serde(number: &serde_json::Number) -> Option<Self> {
        let beyond = || {
            if number.is_f64() {
                return number.as_f64().and_then(Self::from_f64);
            }
            let (nearest, rounding) = Self::from_digits(&number.to_string())?;
            rounding.is_eq().then_some(nearest)
        };
        (number.as_u64().map(Self::from_u64))
            .or_else(|| number.as_i64().map(Self::from_i64))
            .or_else(beyond)
    }
}

/// A magnitude as `rest` × 2^`twos` × 5^`fives`, where neither 2 nor 5 divides `rest`.
#[derive(Clone, Copy)]
struct Factors {
    rest: u64,
    twos: i32,
    fives: i32,
}

impl Factors {
    fn of(digits: u64, twos: i32, mut fives: i32) -> Option<Self> {
        let mut rest = digits.checked_shr(digits.trailing_zeros())?;
        while rest.is_multiple_of(5) {
            rest /= 5;
            fives += 1;
        }
        Some(Self { rest, twos: twos + digits.trailing_zeros() as i32, fives })
    }
}

/// A positive value as digits × 10^exponent, from the shortest spelling that reads back equal.
fn shortest_decimal(value: f64) -> (u64, i32) {
    let spelling = format!("{value:e}");
    let (mantissa, exponent) = spelling.split_once('e').unwrap_or((&spelling, "0"));
    let (digits, count) = (mantissa.bytes().filter(u8::is_ascii_digit))
        .fold((0, 0), |(sum, count), digit| (sum * 10 + u64::from(digit - b'0'), count + 1));
    (digits, exponent.parse().unwrap_or(0) - (count - 1))
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // Rounding to f64 keeps the order, so only a tie needs the exact integers.
        match self.as_f64().partial_cmp(&other.as_f64()) {
            Some(Ordering::Equal) => self.truncated().cmp(&other.truncated()),
            Some(order) => order,
            // A NaN equals itself, and comes after all other numbers.
            None => self.as_f64().is_nan().cmp(&other.as_f64().is_nan()),
        }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Adding zero turns -0.0 into 0.0, which it equals.
        let float = if self.as_f64().is_nan() { f64::NAN } else { self.as_f64() + 0.0 };
        (float.to_bits(), self.truncated()).hash(state);
    }
}

impl Default for Number {
    fn default() -> Self {
        Self::from_u64(0)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Repr::Unsigned(value) => value.fmt(formatter),
            Repr::Negative(value) => value.fmt(formatter),
            // Unlike `Display`, `Debug` keeps the `.0` and uses exponents.
            Repr::Float(value) | Repr::NearWhole(value) => fmt::Debug::fmt(&value, formatter),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl<T: Into<Integer>> From<T> for Number {
    #[inline]
    fn from(value: T) -> Self {
        let value = value.into().as_i128();
        if value < 0 { Self::from_i64(value as i64) } else { Self::from_u64(value as u64) }
    }
}

/// For a float on its way into a document, or into a checked type.
pub fn finite(value: f64) -> Result<Number, Error> {
    Number::from_f64(value).ok_or_else(|| {
        Error::invalid("", "type", format!("expected a finite number, found {value}"))
    })
}

impl From<f64> for Number {
    #[inline]
    fn from(value: f64) -> Self {
        Self(Repr::Float(value))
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

impl From<Number> for f64 {
    fn from(number: Number) -> Self {
        number.as_f64()
    }
}

impl From<Number> for serde_json::Value {
    fn from(number: Number) -> Self {
        match number.0 {
            Repr::Unsigned(value) => value.into(),
            Repr::Negative(value) => value.into(),
            Repr::Float(value) | Repr::NearWhole(value) => value.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_and_floats_compare_exactly() {
        assert!(Number::from(9_007_199_254_740_993_u64) > Number::float(9_007_199_254_740_992.0));
        assert!(Number::from(u64::MAX) < Number::float(TWO_TO_THE_64));
        assert!(Number::float(-0.5) < Number::from(0));
        assert_eq!(Number::float(-0.0), Number::from(0));
    }

    #[test]
    fn what_json_cannot_hold_still_has_its_order() {
        let sorted = [f64::NEG_INFINITY, -1.0, 0.0, f64::INFINITY, f64::NAN].map(Number::from);
        assert!(sorted.is_sorted_by(|left, right| left < right));
        assert_eq!(sorted[4], Number::from(-f64::NAN));
        assert!(!sorted[3].is_multiple_of(2.into()));
    }

    #[test]
    fn rounding_neither_makes_nor_changes_an_integer() {
        let integer = |text| Number::from_decimal(text).unwrap().as_integer().map(Integer::as_i128);
        for fraction in
            ["9007199254740993.5", "1.00000000000000000001", "0.99999999999999999999", "1e-400"]
        {
            assert_eq!(integer(fraction), None, "{fraction}");
        }
        assert_eq!(integer("9007199254740993.0"), Some(9_007_199_254_740_993));
        assert_eq!(integer("-9.007199254740993e15"), Some(-9_007_199_254_740_993));
        assert_eq!(
            [integer("1500e-2"), integer("0.0e-999999999999999999999")],
            [Some(15), Some(0)]
        );
    }

    #[test]
    fn multiples_are_decimal() {
        let multiple = |value, divisor| Number::float(value).is_multiple_of(Number::float(divisor));
        assert!(multiple(0.3, 0.1) && multiple(19.99, 0.01) && multiple(1e308, 0.5));
        assert!(!multiple(0.35, 0.1) && !multiple(1e308, 0.123456789) && !multiple(1e-300, 1e300));
    }

    #[test]
    fn a_whole_number_is_a_multiple_whatever_its_spelling() {
        let whole = Number::float(1_234_567_890_123_457_024.0);
        for (divisor, expected) in [(2.5, false), (12.8, true), (10.0, false)] {
            let divisor = Number::float(divisor);
            assert_eq!(whole.is_multiple_of(divisor), expected);
            assert_eq!(Number::from(whole.as_integer().unwrap()).is_multiple_of(divisor), expected);
        }
        assert!(!Number::float(TWO_TO_THE_64).is_multiple_of(10.into()));
        assert!(Number::float(TWO_TO_THE_64).is_multiple_of(Number::from(1u64 << 63)));
        assert!(Number::float(1e23).is_multiple_of(1000.into()));
    }

    #[test]
    fn digits_beyond_64_bits_tell_how_they_were_rounded() {
        let order = |text| Number::from_digits(text).unwrap().1;
        assert_eq!(order("18446744073709551616"), Ordering::Equal);
        assert_eq!(order("18446744073709551617"), Ordering::Greater);
        assert_eq!(order("-9223372036854776000"), Ordering::Less);
        assert_eq!(order("99999999999999999999"), Ordering::Less);
    }

    #[test]
    fn floats_at_the_edge_of_64_bits_are_no_integers() {
        assert_eq!(Number::float(1e3).as_integer(), Some(1000.into()));
        assert_eq!(Number::float(TWO_TO_THE_64).as_integer(), None);
        assert_eq!(Number::float(i64::MIN as f64).as_integer(), None);
    }
}

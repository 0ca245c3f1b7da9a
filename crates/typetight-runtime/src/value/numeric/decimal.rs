//! The exact value of a number as it is spelled, which an `f64` may not hold.

use super::Number;

/// `digits` × 10^`exponent`. The digits neither start nor end with a zero.
#[derive(PartialEq)]
pub(crate) struct Decimal {
    is_negative: bool,
    digits: String,
    exponent: i64,
}

impl Decimal {
    /// `spelling` is one that `f64` parses, and no word such as `inf`.
    pub fn of(spelling: &str) -> Self {
        let (mantissa, exponent) = spelling.split_once(['e', 'E']).unwrap_or((spelling, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let all = [whole.trim_start_matches(['-', '+']), fraction].concat();
        let significant = all.trim_end_matches('0');
        let digits = significant.trim_start_matches('0').to_owned();
        if digits.is_empty() {
            return Self { is_negative: false, digits, exponent: 0 };
        }
        let extreme = if exponent.starts_with('-') { i64::MIN } else { i64::MAX };
        let shift = (all.len() - significant.len()) as i64 - fraction.len() as i64;
        let exponent = exponent.parse().unwrap_or(extreme).saturating_add(shift);
        Self { is_negative: whole.starts_with('-'), digits, exponent }
    }

    pub fn is_whole(&self) -> bool {
        self.exponent >= 0
    }

    /// The value, if it is whole and fits in 64 bits.
    pub fn to_integer(&self) -> Option<Number> {
        let scale = 10u64.checked_pow(self.exponent.try_into().ok()?)?;
        let magnitude = self.digits.parse::<u64>().ok()?.checked_mul(scale)?;
        if self.is_negative {
            0i64.checked_sub_unsigned(magnitude).map(Number::from_i64)
        } else {
            Some(Number::from_u64(magnitude))
        }
    }
}

/// Whether JSON text has a number that would be written otherwise once it is read as a [`Number`].
pub(crate) fn has_unheld_digits(json: &str) -> bool {
    let mut is_in_string = false;
    let mut is_escaped = false;
    let words = json.split(|character: char| {
        is_in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_in_string || "\"[]{}:, \n".contains(character)
    });
    let is_unheld = |spelling: &str| {
        Number::from_decimal(spelling)
            .is_some_and(|number| Decimal::of(&number.to_string()) != Decimal::of(spelling))
    };
    words.filter(|word| word.ends_with(|last: char| last.is_ascii_digit())).any(is_unheld)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_digits_that_an_f64_loses_are_unheld() {
        assert!(!has_unheld_digits(
            r#"[0.1,-2.50,1e21,18446744073709551615,"0.12345678901234567891"]"#
        ));
        assert!(has_unheld_digits(r#"{"a\"":0.12345678901234567891}"#));
    }
}

//! Strings, numbers and literals. After a refusal the reader stands at the offending byte.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::{Decoded, Reader, Refused, require};
use crate::text::scan::{next_special, plain_run};
use crate::value::{Integer, Number};

impl<'a> Reader<'a> {
    /// Reads an integer that fits in a `T`.
    #[inline]
    pub(super) fn sized<T: TryFrom<i128>>(&mut self) -> Decoded<T> {
        match self.integer()?.as_i128().try_into() {
            Ok(integer) => Ok(integer),
            Err(_) => Err(self.unheld_by(std::any::type_name::<T>())),
        }
    }

    /// Reads a number, unless an `f64` would make another integer of it.
    #[inline]
    pub(super) fn float(&mut self) -> Decoded<f64> {
        let number = self.number()?;
        let float = f64::from(number);
        if Number::from(float) == number { Ok(float) } else { Err(self.unheld_by("f64")) }
    }

    #[cold]
    fn unheld_by(&mut self, name: &str) -> Refused {
        self.depart(self.at - 1, format!("the number does not fit in the type {name}"), None)
    }

    /// Reads a string, which lasts until the reader is next used.
    #[doc(hidden)]
    #[inline(never)]
    pub fn text(&mut self) -> Decoded<&str> {
        match self.plain(b"\"") {
            Some(text) => Ok(text),
            None => self.any_text(),
        }
    }

    #[inline(never)]
    fn any_text(&mut self) -> Decoded<&str> {
        Ok(self.quoted()?.unwrap_or(&self.unescaped))
    }

    /// The usual string: it comes next, has no escapes, and its quote is the start of `ending`.
    /// This calls nothing, so its callers need not save registers.
    #[inline(always)]
    pub(crate) fn plain<const N: usize>(&mut self, ending: &[u8; N]) -> Option<&'a str> {
        let bytes = self.text.as_bytes();
        (self.byte() == b'"').then_some(())?;
        let start = self.at + 1;
        let end = next_special(bytes, start)?;
        (bytes.get(end..)?.first_chunk()? == ending).then_some(())?;
        // Indexing is inlined here, and `str::get` is not.
        let text = self.text.split_at_checked(end)?.0.split_at_checked(start)?.1;
        self.at = end + N;
        Some(text)
    }

    /// Reads a string, which is borrowed unless it has escapes.
    pub(crate) fn string(&mut self) -> Decoded<Cow<'a, str>> {
        Ok(self
            .quoted()?
            .map_or_else(|| Cow::Owned(std::mem::take(&mut self.unescaped)), Cow::Borrowed))
    }

    /// Reads a string. If it has escapes, it is left in `unescaped`.
    #[inline(always)]
    pub(super) fn quoted(&mut self) -> Decoded<Option<&'a str>> {
        require(self.eat(b'"'))?;
        let start = self.at;
        self.at = plain_run(self.text.as_bytes(), start);
        if self.byte() == b'"' {
            let text = self.text.get(start..self.at).ok_or(Refused)?;
            self.at += 1;
            Ok(Some(text))
        } else {
            self.unescape(start).map(|()| None)
        }
    }

    #[cold]
    fn unescape(&mut self, mut start: usize) -> Decoded<()> {
        self.unescaped.clear();
        self.unescaped.reserve(self.at - start + 64);
        loop {
            self.unescaped.push_str(self.text.get(start..self.at).ok_or(Refused)?);
            match self.byte() {
                b'"' => {
                    self.at += 1;
                    return Ok(());
                }
                b'\\' => {
                    let (character, length) =
                        escape(&self.text.as_bytes()[self.at..]).ok_or(Refused)?;
                    self.unescaped.push(character);
                    start = self.at + length;
                    self.at = plain_run(self.text.as_bytes(), start);
                }
                _ => return Err(Refused),
            }
        }
    }

    #[inline]
    pub(crate) fn number(&mut self) -> Decoded<Number> {
        /// Any 19 digits fit in a `u64`.
        const SAFE_DIGITS: usize = 19;
        let first = self.peek();
        let start = self.at;
        let mut value = 0u64;
        while let digit @ b'0'..=b'9' = self.byte() {
            value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            self.at += 1;
        }
        let digits = self.at - start;
        let plain = digits == 1 || (first != b'0' && (2..=SAFE_DIGITS).contains(&digits));
        if plain && !matches!(self.byte(), b'.' | b'e' | b'E') {
            return Ok(Number::from_u64(value));
        }
        self.at = start;
        let (number, rounding) = self.rounded_number()?;
        // The second pass finds the rounded integer, and names it.
        require(rounding.is_eq()).map(|()| number)
    }

    /// Reads any number. The ordering tells how an integer compares with what it was rounded to.
    #[inline(never)]
    pub(crate) fn rounded_number(&mut self) -> Decoded<(Number, Ordering)> {
        /// An `f64` holds this many digits, so one division rounds such a decimal correctly.
        const EXACT_DIGITS: usize = 15;
        let start = self.at;
        let is_negative = self.skip_one(b"-");
        let mut mantissa = 0;
        let whole = match self.skip_one(b"0") {
            true => require(!self.byte().is_ascii_digit()).map(|()| 0)?,
            false => self.digits(&mut mantissa)?,
        };
        let integer_end = self.at;
        let places = if self.skip_one(b".") { self.digits(&mut mantissa)? } else { 0 };
        if self.skip_one(b"eE") {
            self.skip_one(b"+-");
            self.digits(&mut mantissa)?;
        } else if whole + places <= EXACT_DIGITS && mantissa != 0 {
            let mantissa = if is_negative { -mantissa } else { mantissa };
            let number = match places {
                0 => Some(Number::from_i64(mantissa)),
                _ => Number::from_f64(mantissa as f64 / 10u64.pow(places as u32) as f64),
            };
            return number.zip(Some(Ordering::Equal)).ok_or(Refused);
        }
        let spelling = &self.text[start..self.at];
        let number = if self.at == integer_end && spelling != "-0" {
            Number::from_digits(spelling)
        } else {
            Number::from_decimal(spelling).zip(Some(Ordering::Equal))
        };
        number.ok_or_else(|| {
            self.at = start;
            Refused
        })
    }

    #[inline]
    fn skip_one(&mut self, options: &[u8]) -> bool {
        self.advance_if(options.contains(&self.byte()))
    }

    /// Appends a run of digits to `value`, which may wrap, and counts them.
    #[inline]
    fn digits(&mut self, value: &mut i64) -> Decoded<usize> {
        let mut count = 0;
        while let Some(digit @ b'0'..=b'9') = self.text.as_bytes().get(self.at + count) {
            *value = value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
            count += 1;
        }
        self.at += count;
        require(count > 0).map(|()| count)
    }

    #[inline]
    pub(super) fn integer(&mut self) -> Decoded<Integer> {
        self.peek();
        let start = self.at;
        let number = self.number()?;
        number.as_integer().ok_or_else(|| self.no_integer(start, number))
    }

    #[cold]
    fn no_integer(&mut self, offset: usize, number: Number) -> Refused {
        if !number.is_whole() {
            return Refused;
        }
        self.depart(
            offset,
            format!("expected an integer that fits in 64 bits, found {number}"),
            None,
        )
    }

    #[inline]
    pub(crate) fn boolean(&mut self) -> Decoded<bool> {
        if self.peek() == b't' {
            self.word(b"true").map(|()| true)
        } else {
            self.word(b"false").map(|()| false)
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn null(&mut self) -> Decoded<()> {
        self.peek();
        self.word(b"null")
    }

    #[inline]
    fn word<const N: usize>(&mut self, word: &[u8; N]) -> Decoded<()> {
        require(self.text.as_bytes().get(self.at..self.at + N) == Some(word))?;
        self.at += N;
        Ok(())
    }
}

/// The character that the escape at the start of `bytes` stands for, and the escape's length.
fn escape(bytes: &[u8]) -> Option<(char, usize)> {
    let unit = |at: usize| {
        let digits = bytes.get(at..at + 6)?.strip_prefix(b"\\u")?;
        digits.iter().try_fold(0, |sum, &digit| Some(sum * 16 + char::from(digit).to_digit(16)?))
    };
    let character = match bytes.get(1)? {
        b'"' => '"',
        b'\\' => '\\',
        b'/' => '/',
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        _ => {
            return match unit(0)? {
                high @ 0xD800..0xDC00 => {
                    let low = unit(6).filter(|low| (0xDC00..0xE000).contains(low))?;
                    Some((char::from_u32(0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00))?, 12))
                }
                single => Some((char::from_u32(single)?, 6)),
            };
        }
    };
    Some((character, 2))
}

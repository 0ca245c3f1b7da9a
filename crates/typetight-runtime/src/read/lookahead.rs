//! Looking ahead in an object, to tell which variants of a union it may be.

use std::borrow::Cow;

use super::unions::Candidate;
use super::{Decoded, Reader, Refused, Role, require};
use crate::text::scan::plain_run;
use crate::view::Kind;

/// The value of the property that narrows down a union.
#[derive(Clone, Copy)]
pub enum Selected<'t> {
    Text(&'t str),
    Integer(i64),
    Bool(bool),
    Other,
}

/// The variants that an object may be, with a bit for each.
#[derive(Clone, Copy)]
pub struct Sieve {
    possible: u64,
    /// Those among them that require the property which it has.
    likely: u64,
}

/// The last search for a key, which a union within a union repeats: where the object begins, the
/// key, and where its value begins.
pub(super) type Search = (usize, &'static str, Option<usize>);

impl Sieve {
    pub const ALL: Self = Self { possible: u64::MAX, likely: 0 };

    #[inline]
    pub(super) fn only(self) -> Option<usize> {
        sole_bit(self.possible)
    }

    pub(super) fn likely(self) -> Option<usize> {
        sole_bit(self.likely)
    }

    pub(super) fn passes(self, index: usize) -> bool {
        self.possible == u64::MAX || self.possible >> index & 1 == 1
    }
}

#[inline]
fn sole_bit(mask: u64) -> Option<usize> {
    mask.is_power_of_two().then_some(mask.trailing_zeros() as usize)
}

#[doc(hidden)]
impl<'a> Reader<'a> {
    pub fn first_key(&mut self) -> Decoded<Cow<'a, str>> {
        let start = self.at;
        require(self.eat(b'{'))?;
        let key = self.string();
        self.at = start;
        key
    }

    /// The string under `key`.
    pub fn tag(&mut self, key: &'static str) -> Decoded<Cow<'a, str>> {
        let start = self.at;
        self.at = self.search(key)?.ok_or(Refused)?;
        let tag = self.string();
        self.at = start;
        tag
    }

    /// The variants that the value under `key` leaves.
    pub fn sieve(
        &mut self,
        key: &'static str,
        if_absent: u64,
        possible: fn(Selected<'_>) -> u64,
    ) -> Decoded<Sieve> {
        let start = self.at;
        let Some(value) = self.search(key)? else {
            return Ok(Sieve { possible: if_absent, likely: 0 });
        };
        self.at = value;
        let possible = match self.kind()? {
            Kind::String => possible(Selected::Text(&self.string_inline()?)),
            Kind::Boolean => possible(Selected::Bool(self.boolean()?)),
            Kind::Number => {
                let integer = self.number()?.as_integer().and_then(|integer| integer.as_i64());
                possible(integer.map_or(Selected::Other, Selected::Integer))
            }
            Kind::Null | Kind::Array | Kind::Object => possible(Selected::Other),
        };
        self.at = start;
        Ok(Sieve { possible, likely: possible & !if_absent })
    }

    /// Where the value under `key` begins.
    fn search(&mut self, key: &'static str) -> Decoded<Option<usize>> {
        let start = self.at;
        if let Some((_, _, found)) = self.search.filter(|last| last.0 == start && last.1 == key) {
            return Ok(found);
        }
        let depth = self.depth;
        let mut more = self.begin(b'{', b'}')?;
        while more && self.key()? != key {
            self.skip()?;
            more = self.proceed(b'}')?;
        }
        let found = more.then_some(self.at);
        self.search = Some((start, key, found));
        self.at = start;
        self.depth = depth;
        Ok(found)
    }

    /// Takes out the one candidate that declares the first key, if there is just one.
    pub(super) fn take_guess(&mut self, candidates: &mut Vec<Candidate>) -> Option<usize> {
        let key = self.first_key().ok()?;
        let declares = |position: &usize| {
            candidates[*position].outline.is_some_and(|outline| {
                matches!(outline.role(&key), Role::Required | Role::Optional)
            })
        };
        let mut declaring = (0..candidates.len()).filter(declares);
        let only = declaring.next().filter(|_| declaring.next().is_none())?;
        Some(candidates.remove(only).index)
    }

    /// Reads the keys of an object until they leave one candidate, and counts them for each.
    pub(super) fn sift(&mut self, candidates: &mut Vec<Candidate>) -> Decoded<()> {
        let mut more = self.begin(b'{', b'}')?;
        while more {
            let key = self.key()?;
            candidates.retain_mut(|candidate| {
                let role = candidate.outline.map_or(Role::Optional, |outline| outline.role(&key));
                candidate.required += usize::from(role == Role::Required);
                candidate.declared += usize::from(role != Role::Undeclared);
                role != Role::Forbidden
            });
            if candidates.len() <= 1 {
                return Ok(());
            }
            self.skip()?;
            more = self.proceed(b'}')?;
        }
        candidates
            .retain(|own| own.outline.is_none_or(|outline| own.required >= outline.required_count));
        Ok(())
    }

    /// Passes over a value, up to the comma or bracket after it. Decoding checks its syntax later.
    fn skip(&mut self) -> Decoded<()> {
        let bytes = self.text.as_bytes();
        let mut at = self.at;
        let mut open = 0usize;
        loop {
            let byte = *bytes.get(at).ok_or(Refused)?;
            // Square and curly brackets differ in this one bit.
            let bracket = byte | 0x20;
            if byte == b'"' {
                at = plain_run(bytes, at + 1);
                while bytes.get(at) == Some(&b'\\') {
                    at = plain_run(bytes, bytes.len().min(at + 2));
                }
            } else if open == 0 && (byte == b',' || bracket == b'}') {
                self.at = at;
                return Ok(());
            } else {
                open = open + usize::from(bracket == b'{') - usize::from(bracket == b'}');
            }
            at += 1;
        }
    }
}

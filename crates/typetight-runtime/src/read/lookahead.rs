//! Looking ahead in an object, to tell which variants of a union it may be.

use super::unions::{BranchKeys, Candidate};
use super::{Decoded, Keys, Reader, Refused, Role, require};
use crate::fast_paths::FastPath;
use crate::text::scan::container_end;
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
pub struct Shortlist {
    possible: u64,
    /// Those among them that require the property which it has.
    likely: u64,
}

impl Shortlist {
    pub const ALL: Self = Self { possible: u64::MAX, likely: 0 };
    /// The mask without a variant.
    pub const NONE: u64 = 0;

    #[inline]
    pub(super) fn only(self) -> Option<usize> {
        sole_bit(self.possible)
    }

    fn likely(self) -> Option<usize> {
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
impl Reader<'_> {
    pub fn first_key(&mut self) -> Decoded<&str> {
        let start = self.at;
        require(self.eat(b'{'))?;
        self.text_and_back(start)
    }

    /// The string under `key`.
    pub fn tag(&mut self, key: &'static str) -> Decoded<&str> {
        let start = self.at;
        self.at = self.search(key)?.ok_or(Refused)?;
        self.text_and_back(start)
    }

    fn text_and_back(&mut self, start: usize) -> Decoded<&str> {
        let text = self.quoted();
        self.at = start;
        Ok(text?.unwrap_or(&self.unescaped))
    }

    /// The variants that the value under `key` leaves.
    pub fn shortlist(
        &mut self,
        key: &'static str,
        if_absent: u64,
        possible: fn(Selected<'_>) -> u64,
    ) -> Decoded<Shortlist> {
        let start = self.at;
        let Some(value) = self.search(key)? else {
            return Ok(Shortlist { possible: if_absent, likely: 0 });
        };
        self.at = value;
        let possible = match self.kind()? {
            Kind::String => possible(Selected::Text(self.text()?)),
            Kind::Boolean => possible(Selected::Bool(self.boolean()?)),
            Kind::Number => {
                let integer = self.number()?.as_integer().and_then(|integer| integer.as_i64());
                possible(integer.map_or(Selected::Other, Selected::Integer))
            }
            Kind::Null | Kind::Array | Kind::Object => possible(Selected::Other),
        };
        self.at = start;
        Ok(Shortlist { possible, likely: possible & !if_absent })
    }

    /// Where the value under `key` begins.
    fn search(&mut self, key: &str) -> Decoded<Option<usize>> {
        let start = self.at;
        let depth = self.depth;
        let mut keys = Keys::START;
        let mut next = self.open(&mut keys);
        while next.is_some_and(|own| own != key) {
            self.skip()?;
            next = self.next_key(&mut keys);
        }
        let found = next.map(|_| self.at);
        require(found.is_some() || keys.finish(true).is_ok())?;
        self.at = start;
        self.depth = depth;
        Ok(found)
    }

    /// A variant that is worth an attempt before the keys are counted: if it accepts the object,
    /// it is the choice.
    pub(super) fn guess(
        &mut self,
        shortlist: Shortlist,
        is_exclusive: bool,
        (count, key_roles): BranchKeys<'_>,
    ) -> Option<usize> {
        FastPath::Guess.is_on().then_some(())?;
        if let Some(likely) = shortlist.likely().filter(|_| is_exclusive) {
            return Some(likely);
        }
        let key = self.first_key().ok()?;
        let role = |index: usize| key_roles(index).map(|key_roles| key_roles.role(key));
        let mut possible = (0..count).filter(|&index| shortlist.passes(index));
        if is_exclusive {
            let mut declaring = possible
                .filter(|&index| matches!(role(index), Some(Role::Required | Role::Optional)));
            return declaring.next().filter(|_| declaring.next().is_none());
        }
        // A closed struct declares all that it accepts, so no later variant can do better.
        let first = possible.find(|&index| role(index) != Some(Role::Forbidden))?;
        key_roles(first)?.is_closed().then_some(first)
    }

    /// Reads the keys of an object until they leave one candidate, and counts them for each.
    pub(super) fn rule_out_by_keys(&mut self, candidates: &mut Vec<Candidate<'_>>) -> Decoded<()> {
        let mut keys = Keys::START;
        let mut next = self.open(&mut keys);
        while let Some(key) = next {
            candidates.retain_mut(|candidate| {
                let role =
                    candidate.key_roles.map_or(Role::Optional, |key_roles| key_roles.role(key));
                candidate.required += usize::from(role == Role::Required);
                candidate.declared += usize::from(role != Role::Undeclared);
                role != Role::Forbidden
            });
            if candidates.len() <= 1 {
                return Ok(());
            }
            self.skip()?;
            next = self.next_key(&mut keys);
        }
        keys.finish(true)?;
        candidates.retain(|own| {
            own.key_roles.is_none_or(|key_roles| own.required >= key_roles.required_count)
        });
        Ok(())
    }

    /// Passes over a value. Decoding checks its syntax later.
    #[inline]
    fn skip(&mut self) -> Decoded<()> {
        match self.kind()? {
            Kind::Array | Kind::Object => {
                self.at = container_end(self.text.as_bytes(), self.at).ok_or(Refused)?;
            }
            Kind::String => _ = self.text()?,
            Kind::Null | Kind::Boolean | Kind::Number => {
                while self.advance_if(!matches!(self.byte(), b',' | b'}' | 0)) {}
            }
        }
        Ok(())
    }
}

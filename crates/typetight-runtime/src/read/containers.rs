//! Objects and arrays. These methods are called by generated code.

use std::borrow::Cow;

use serde::de::DeserializeOwned;

use super::{Decode, Decoded, Reader, Refused, require};
use crate::text::scan::plain_run;
use crate::value::Maybe;
use crate::view::{Map, MapKey};

/// Allocators serve blocks of up to four times this size quickest.
const LARGE_ITEM: usize = 256;

/// The member that names the variant of the object at a depth, and that its struct must not get.
pub(super) struct Tag {
    depth: usize,
    key: &'static str,
    text: &'static str,
    is_seen: bool,
}

/// How far the keys of an object have been read.
#[derive(Default)]
pub struct Keys {
    is_open: bool,
    unescaped: String,
}

#[doc(hidden)]
impl<'a> Reader<'a> {
    /// The next key of an object, with the reader standing at its value.
    // One copy serves all structs, which keeps generated crates quick to build.
    #[inline(never)]
    pub fn next_key<'k>(&mut self, keys: &'k mut Keys) -> Decoded<Option<&'k str>>
    where
        'a: 'k,
    {
        match keys.is_open.then(|| self.adjacent_key()).flatten() {
            Some(key) => Ok(Some(key)),
            None => self.any_key(keys),
        }
    }

    /// The usual case: a comma, a key without escapes and a colon, with nothing between.
    #[inline(always)]
    fn adjacent_key(&mut self) -> Option<&'a str> {
        let bytes = self.text.as_bytes();
        let start = self.at + 2;
        (bytes.get(self.at..start)? == b",\"").then_some(())?;
        let end = plain_run(bytes, start);
        (bytes.get(end..end + 2)? == b"\":").then_some(())?;
        let key = self.text.get(start..end)?;
        self.at = end + 2;
        Some(key)
    }

    #[inline(never)]
    fn any_key<'k>(&mut self, keys: &'k mut Keys) -> Decoded<Option<&'k str>>
    where
        'a: 'k,
    {
        let more = match std::mem::replace(&mut keys.is_open, true) {
            true => self.proceed(b'}'),
            false => self.begin(b'{', b'}'),
        };
        if !more? {
            return Ok(None);
        }
        Ok(Some(match self.key()? {
            Cow::Borrowed(key) => key,
            Cow::Owned(key) => {
                keys.unescaped = key;
                &keys.unescaped
            }
        }))
    }

    /// Calls `member` for each key, with the reader standing at that key's value.
    #[inline]
    pub fn object(
        &mut self,
        mut member: impl FnMut(&mut Self, &str) -> Decoded<()>,
    ) -> Decoded<()> {
        let mut keys = Keys::default();
        while let Some(key) = self.next_key(&mut keys)? {
            member(self, key)?;
        }
        Ok(())
    }

    /// Calls `item` with each index, with the reader standing at that item.
    #[inline]
    pub fn array(&mut self, mut item: impl FnMut(&mut Self, usize) -> Decoded<()>) -> Decoded<()> {
        let mut more = self.begin(b'[', b']')?;
        let mut index = 0;
        while more {
            item(self, index)?;
            index += 1;
            more = self.proceed(b']')?;
        }
        Ok(())
    }

    /// Reads a value into an empty slot. A full one means a duplicate key.
    #[inline]
    pub fn field<T: Decode>(&mut self, slot: &mut Option<T>) -> Decoded<()> {
        require(slot.is_none())?;
        if let Some(filling) = T::FILLING {
            return (filling.fill)(slot.get_or_insert_with(filling.blank), self);
        }
        // The slot is empty. Assigning would compile code to drop its content, for every field.
        std::mem::forget(slot.replace(T::decode(self)?));
        Ok(())
    }

    /// Reads a required property in place of its default.
    #[inline]
    pub fn required<T: Decode>(&mut self, field: &mut T, is_seen: &mut bool) -> Decoded<()> {
        require(!std::mem::replace(is_seen, true))?;
        *field = T::decode(self)?;
        Ok(())
    }

    #[inline]
    pub fn maybe<T: Decode + 'static>(&mut self, field: &mut Maybe<T>) -> Decoded<()> {
        require(field.is_absent())?;
        *field = Maybe::from_nullable(self.decode()?);
        Ok(())
    }

    pub fn entry<M: Map<Value: Decode>>(&mut self, entries: &mut M, key: &str) -> Decoded<()> {
        if let Some(tag) = self.tag.as_mut().filter(|tag| tag.depth == self.depth && tag.key == key)
        {
            let text = tag.text;
            return require(!std::mem::replace(&mut tag.is_seen, true) && self.string()? == text);
        }
        require(entries.put(M::Key::from_key(key).ok_or(Refused)?, self.decode()?).is_none())
    }

    /// Reads a property that can only be this string, and so has no field.
    pub fn fixed(&mut self, is_seen: &mut bool, text: &str) -> Decoded<()> {
        require(!std::mem::replace(is_seen, true) && self.string()? == text)
    }

    #[inline]
    pub fn item<T: Decode>(&mut self, items: &mut Vec<T>) -> Decoded<()> {
        // Most lists are short, and room for four large items would mostly stay empty.
        if size_of::<T>() > LARGE_ITEM && items.is_empty() {
            items.reserve_exact(1);
        }
        if let Some(filling) = T::FILLING {
            let index = items.len();
            items.resize_with(index + 1, filling.blank);
            return (filling.fill)(&mut items[index], self);
        }
        items.push(T::decode(self)?);
        Ok(())
    }

    /// Reads a value as the generated type `Exact`, and then as the user's type that replaces it.
    pub fn foreign<Exact: Decode, Own: DeserializeOwned>(&mut self) -> Decoded<Own> {
        self.foreign_if(|_: &Exact| true)
    }

    pub fn foreign_if<Exact: Decode, Own: DeserializeOwned>(
        &mut self,
        accepts: fn(&Exact) -> bool,
    ) -> Decoded<Own> {
        self.peek();
        let start = self.at;
        require(accepts(&Exact::decode(self)?))?;
        serde_json::from_str(&self.text[start..self.at]).map_err(|error| {
            let cause = crate::text::printable(&error.to_string());
            let own = std::any::type_name::<Own>();
            self.depart(
                start,
                "type",
                format!("the schema accepts the value, but {own} does not: {cause}"),
            )
        })
    }

    /// Reads an object with this tag as an open struct or a map that knows nothing of the tag.
    pub fn tagged<T: Decode>(&mut self, key: &'static str, text: &'static str) -> Decoded<T> {
        let outer = self.tag.replace(Tag { depth: self.depth + 1, key, text, is_seen: false });
        let value = T::decode(self);
        require(std::mem::replace(&mut self.tag, outer).is_some_and(|tag| tag.is_seen)).and(value)
    }

    /// Reads an object whose one member has this key.
    pub fn keyed<T>(&mut self, key: &str, value: fn(&mut Self) -> Decoded<T>) -> Decoded<T> {
        require(self.begin(b'{', b'}')? && self.key()? == key)?;
        let value = value(self)?;
        require(!self.proceed(b'}')?).map(|()| value)
    }

    pub fn foreign_field<Exact: Decode, Own: DeserializeOwned>(
        &mut self,
        slot: &mut Option<Own>,
    ) -> Decoded<()> {
        require(slot.replace(self.foreign::<Exact, Own>()?).is_none())
    }

    pub fn foreign_entry<Exact: Decode, Own: DeserializeOwned>(
        &mut self,
        entries: &mut impl Map<Key = String, Value = Own>,
        key: &str,
    ) -> Decoded<()> {
        require(entries.put(key.to_owned(), self.foreign::<Exact, Own>()?).is_none())
    }

    #[inline(always)]
    pub(super) fn key(&mut self) -> Decoded<Cow<'a, str>> {
        let key = self.string_inline()?;
        require(self.eat(b':'))?;
        Ok(key)
    }

    /// Opens a container, and says whether it has content.
    #[inline]
    pub(super) fn begin(&mut self, open: u8, close: u8) -> Decoded<bool> {
        self.enter(open)?;
        if self.eat(close) {
            self.depth -= 1;
            return Ok(false);
        }
        Ok(true)
    }

    /// Passes a comma or closes the container, and says whether more follows.
    #[inline]
    pub(super) fn proceed(&mut self, close: u8) -> Decoded<bool> {
        let next = self.peek();
        self.at += 1;
        if next == b',' {
            return Ok(true);
        }
        self.depth -= 1;
        require(next == close).map(|()| false)
    }
}

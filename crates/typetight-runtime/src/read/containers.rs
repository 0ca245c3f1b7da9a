//! Objects and arrays. These methods are called by generated code.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Decode, Decoded, Keys, Reader, Refused, require};
use crate::value::{Loose, Maybe};
use crate::view::{Fixed, Json, Map, MapKey, equal};

/// Allocators serve blocks of up to four times this size quickest.
const LARGE_ITEM: usize = 256;

/// The member that names the variant of the object at a depth, and that its struct must not get.
pub(super) struct Tag {
    depth: usize,
    key: &'static str,
    text: &'static str,
    is_seen: bool,
}

#[doc(hidden)]
impl Reader<'_> {
    /// Calls `member` for each key, with the reader standing at that key's value.
    #[inline]
    pub fn object(
        &mut self,
        mut member: impl FnMut(&mut Self, &str) -> Decoded<()>,
    ) -> Decoded<()> {
        let mut keys = Keys::START;
        let mut next = self.open(&mut keys);
        while let Some(key) = next {
            member(self, key)?;
            next = self.next_key(&mut keys);
        }
        keys.finish(true)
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
    // One copy serves all fields of a type, and builds the value where it stays.
    #[inline(never)]
    pub fn field<T: Decode>(&mut self, slot: &mut Option<T>) -> Decoded<()> {
        let None = slot else { return Err(Refused) };
        // Behind a constant condition, only one of the two ways is compiled for a type.
        if const { T::FILLING.is_some() } {
            let Some(filling) = T::FILLING else { return Err(Refused) };
            return (filling.fill)(slot.insert((filling.blank)()), self);
        }
        let Ok(value) = T::decode(self) else { return Err(Refused) };
        // The slot is empty. Assigning would compile code to drop its content.
        std::mem::forget(slot.replace(value));
        Ok(())
    }

    /// Reads a required property in place of its blank.
    #[inline(never)]
    pub fn required<T: Decode>(&mut self, field: &mut T, is_seen: &mut bool) -> Decoded<()> {
        if std::mem::replace(is_seen, true) {
            return Err(Refused);
        }
        if const { T::FILLING.is_some() } {
            let Some(filling) = T::FILLING else { return Err(Refused) };
            return (filling.fill)(field, self);
        }
        let Ok(value) = T::decode(self) else { return Err(Refused) };
        *field = value;
        Ok(())
    }

    #[inline(never)]
    pub fn maybe<T: Decode + 'static>(&mut self, field: &mut Maybe<T>) -> Decoded<()> {
        require(field.is_absent())?;
        *field = Maybe::from_nullable(self.decode()?);
        Ok(())
    }

    pub fn entry<M: Map<Value: Decode>>(&mut self, entries: &mut M, key: &str) -> Decoded<()> {
        if let Some(tag) = self.tag.as_mut().filter(|tag| tag.depth == self.depth && tag.key == key)
        {
            let text = tag.text;
            return require(!std::mem::replace(&mut tag.is_seen, true) && self.text()? == text);
        }
        require(entries.put(M::Key::from_key(key).ok_or(Refused)?, self.decode()?).is_none())
    }

    /// Reads a property that can only have this value, and so has no field.
    #[inline]
    pub fn fixed(&mut self, is_seen: &mut bool, value: impl Fixed) -> Decoded<()> {
        self.fixed_json(is_seen, value.json())
    }

    fn fixed_json(&mut self, is_seen: &mut bool, value: Json<'_>) -> Decoded<()> {
        require(!std::mem::replace(is_seen, true))?;
        match value {
            Json::String(text) => require(self.text()? == text),
            _ => self.inspect(&|json| equal(json, value).then_some(0)).map(drop),
        }
    }

    /// Reads a property whose type holds only under a condition. Another value goes into the map.
    pub fn field_or_entry<T: Decode + 'static>(
        &mut self,
        slot: &mut Option<T>,
        entries: &mut impl Map<Key = String, Value = Value>,
        key: &str,
    ) -> Decoded<()> {
        require(match self.decode()? {
            Loose::Typed(value) => slot.replace(value).is_none(),
            Loose::Other(value) => entries.put(key.to_owned(), value).is_none(),
        })
    }

    pub fn maybe_or_entry<T: Decode + 'static>(
        &mut self,
        field: &mut Maybe<T>,
        entries: &mut impl Map<Key = String, Value = Value>,
        key: &str,
    ) -> Decoded<()> {
        let mut slot = field.take().into_present();
        self.field_or_entry(&mut slot, entries, key)?;
        *field = Maybe::from_present(slot);
        Ok(())
    }

    #[inline]
    pub fn item<T: Decode>(&mut self, items: &mut Vec<T>) -> Decoded<()> {
        // Most lists are short, and room for four large items would mostly stay empty.
        if items.capacity() == 0 {
            *items = Vec::with_capacity(if size_of::<T>() > LARGE_ITEM { 1 } else { 4 });
        }
        if const { T::FILLING.is_some() } {
            let Some(filling) = T::FILLING else { return Err(Refused) };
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
            let name = std::any::type_name::<Own>();
            self.depart(
                start,
                format!("the schema accepts the value, but {name} does not"),
                Some(cause),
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
        require(self.begin(b'{', b'}')? && self.text()? == key && self.eat(b':'))?;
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

//! [`Decode`] for the types that generated types are built from.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use serde_json::Value;

use super::{Decode, Decoded, KeyRoles, Reader, Refused, require};
use crate::value::{Integer, Loose, Never, Number};
use crate::view::{Kind, MapKey};

macro_rules! decoders {
    ($(impl$(<$parameter:ident>)? for $type:ty: |$reader:pat_param| $body:expr;)*) => {$(
        impl$(<$parameter: Decode + 'static>)? Decode for $type {
            #[inline]
            fn decode($reader: &mut Reader<'_>) -> Decoded<Self> {
                $body
            }
        }
    )*};
}

decoders! {
    impl for (): |reader| reader.null();
    impl for bool: |reader| reader.boolean();
    impl for u8: |reader| reader.sized();
    impl for u16: |reader| reader.sized();
    impl for u32: |reader| reader.sized();
    impl for u64: |reader| reader.sized();
    impl for i8: |reader| reader.sized();
    impl for i16: |reader| reader.sized();
    impl for i32: |reader| reader.sized();
    impl for i64: |reader| reader.sized();
    impl for f64: |reader| reader.float();
    impl for Integer: |reader| reader.integer();
    impl for Number: |reader| reader.number();
    impl for String: |reader| reader.text().map(str::to_owned);
    impl for Never: |_| Err(Refused);
    impl<T> for Option<T>: |reader| match reader.peek() {
        b'n' => reader.null().map(|()| None),
        _ => T::decode(reader).map(Some),
    };
    impl<T> for Vec<T>: |reader| {
        let mut items = Vec::new();
        reader.array(|reader, _| reader.item(&mut items))?;
        Ok(items)
    };
    impl<T> for Loose<T>: |reader| reader.first_of(&[
        |reader| reader.decode().map(Loose::Typed),
        |reader| reader.decode().map(Loose::Other),
    ]);
}

impl<T: Decode> Decode for Box<T> {
    const KEY_ROLES: Option<KeyRoles> = T::KEY_ROLES;

    // If this were inlined, the stack frame of each caller would need room for the content.
    #[inline(never)]
    fn decode(reader: &mut Reader<'_>) -> Decoded<Self> {
        let Some(filling) = T::FILLING else { return T::decode(reader).map(Self::new) };
        // The box is allocated first, so that the blank is written into it and never copied.
        let mut value = Box::write(Self::new_uninit(), (filling.blank)());
        (filling.fill)(&mut value, reader).map(|()| value)
    }
}

impl<T: Decode + 'static, const N: usize> Decode for [T; N] {
    fn decode(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.decode::<Vec<T>>()?.try_into().or(Err(Refused))
    }
}

macro_rules! map_decoders {
    ($($(#[$attribute:meta])* $($type:ident)::+;)*) => {$(
        $(#[$attribute])*
        impl<K: MapKey + Ord + Hash, T: Decode> Decode for $($type)::+<K, T> {
            #[inline]
            fn decode(reader: &mut Reader<'_>) -> Decoded<Self> {
                let mut entries = Self::new();
                reader.object(|reader, key| reader.entry(&mut entries, key))?;
                Ok(entries)
            }
        }
    )*};
}

map_decoders! {
    BTreeMap;
    HashMap;
    #[cfg(feature = "indexmap")]
    indexmap::IndexMap;
}

impl Decode for Value {
    fn decode(reader: &mut Reader<'_>) -> Decoded<Self> {
        match reader.kind()? {
            Kind::Null => reader.null().map(|()| Self::Null),
            Kind::Boolean => reader.boolean().map(Self::Bool),
            Kind::Number => reader.number().map(Self::from),
            Kind::String => reader.decode().map(Self::String),
            Kind::Array => reader.decode().map(Self::Array),
            Kind::Object => {
                let mut members = serde_json::Map::new();
                reader.object(|reader, key| {
                    require(members.insert(key.to_owned(), reader.decode()?).is_none())
                })?;
                Ok(Self::Object(members))
            }
        }
    }
}

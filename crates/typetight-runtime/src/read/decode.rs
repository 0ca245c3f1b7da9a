//! [`Decode`] for the types that generated types are built from.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::Value;

use super::{Decode, Decoded, Reader, Refused, require};
use crate::json::Kind;
use crate::{Integer, Loose, Never, Number};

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
    impl for u64: |reader| reader.integer()?.as_u64().ok_or(Refused);
    impl for i64: |reader| reader.integer()?.as_i64().ok_or(Refused);
    impl for Integer: |reader| reader.integer();
    impl for Number: |reader| reader.number();
    impl for String: |reader| reader.string_inline().map(Cow::into_owned);
    impl for Never: |_| Err(Refused);
    impl<T> for Box<T>: |reader| T::decode(reader).map(Box::new);
    impl<T> for Option<T>: |reader| match reader.peek() {
        b'n' => reader.null().map(|()| None),
        _ => T::decode(reader).map(Some),
    };
    impl<T> for Vec<T>: |reader| {
        let mut items = Vec::new();
        reader.array(|reader, _| reader.item(&mut items))?;
        Ok(items)
    };
    impl<T> for BTreeMap<String, T>: |reader| {
        let mut entries = BTreeMap::new();
        reader.object(|reader, key| reader.entry(&mut entries, key))?;
        Ok(entries)
    };
    impl<T> for Loose<T>: |reader| reader.first_of(&[
        |reader| reader.decode().map(Loose::Typed),
        |reader| reader.decode().map(Loose::Other),
    ]);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::equal;
    use crate::json::AsJson;
    use crate::source::Tree;

    #[test]
    fn both_parsers_agree_with_serde_json_on_random_text() {
        let pieces = [
            "{",
            "}",
            "[",
            "]",
            "[",
            "]",
            ",",
            ":",
            " ",
            "\n",
            "\"",
            "\"",
            "\"é\"",
            "{\"k\":",
            "0",
            "12",
            "-",
            ".",
            "e",
            "E+",
            "18446744073709551615",
            "true",
            "false",
            "null",
            "\\",
            "\\n",
            "\\u00e9",
            "\\ud83d",
            "\\ude00",
            "\u{1}",
            "\0",
            "0.1",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        let mut accepted = 0;
        for _ in 0..100_000 {
            let text: String =
                (0..random.usize(1..7)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let expected = serde_json::from_str::<Value>(&text).ok();
            let decoded = Reader::new(&text).whole::<Value>().ok();
            let tree = Tree::from_json(&text).ok();
            assert_eq!(decoded, expected, "{text:?}");
            assert_eq!(tree.is_some(), expected.is_some(), "{text:?}");
            if let (Some(tree), Some(expected)) = (tree, expected) {
                assert!(equal(tree.as_json(), expected.as_json()), "{text:?}");
                accepted += 1;
            }
        }
        assert!(accepted > 2_000, "only {accepted} texts were JSON");
    }
}

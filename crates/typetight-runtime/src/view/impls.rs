//! The views of the types that generated types are built from.

use serde_json::Value;

use super::{Array, AsJson, Items, Json, Members, Object, Walk};
use crate::value::{Integer, Never, Number};

/// A JSON value in a `static`.
#[derive(Debug, Clone, Copy)]
pub enum Constant {
    Null,
    Bool(bool),
    Number(Number),
    String(&'static str),
    Array(&'static [Constant]),
    Object(&'static [(&'static str, Constant)]),
}

/// The one value of a property that has no field.
pub trait Fixed: Copy {
    fn json(self) -> Json<'static>;
}

macro_rules! fixed {
    ($($type:ty: |$value:pat_param| $json:expr;)*) => {$(
        impl Fixed for $type {
            #[inline]
            fn json(self) -> Json<'static> {
                let $value = self;
                $json
            }
        }
    )*};
}

fixed! {
    &'static str: |text| Json::String(text);
    i64: |integer| Json::Number(integer.into());
    bool: |flag| Json::Bool(flag);
    (): |()| Json::Null;
}

macro_rules! views {
    ($(impl for $($type:ty),+: |$value:pat_param| $view:expr;)*) => {$($(
        impl AsJson for $type {
            #[inline]
            fn as_json(&self) -> Json<'_> {
                let $value = self;
                $view
            }
        }
    )+)*};
}

views! {
    impl for (): |_| Json::Null;
    impl for bool: |value| Json::Bool(*value);
    impl for u8, u16, u32, u64: |value| Json::Number(Number::from(*value));
    impl for i8, i16, i32, i64, Integer: |value| Json::Number(Number::from(*value));
    impl for Number: |value| if value.is_finite() { Json::Number(*value) } else { Json::Unwritable(NOT_FINITE) };
    impl for f64: |value| if value.is_finite() { Json::Number(Number::from(*value)) } else { Json::Unwritable(NOT_FINITE) };
    impl for str, String: |text| Json::String(text);
    impl for Never: |_| Json::Unwritable("the schema accepts no value");
    impl for Value: |value| match value {
        Value::Null => Json::Null,
        Value::Bool(value) => Json::Bool(*value),
        Value::Number(number) => Number::from_serde(number)
            .map_or(Json::Unwritable(UNHELD_NUMBER), Json::Number),
        Value::String(text) => Json::String(text),
        Value::Array(items) => Json::Array(items),
        Value::Object(members) => Json::Object(members),
    };
    impl for Constant: |constant| match constant {
        Constant::Null => Json::Null,
        Constant::Bool(value) => Json::Bool(*value),
        Constant::Number(number) => Json::Number(*number),
        Constant::String(text) => Json::String(text),
        Constant::Array(items) => Json::Array(items),
        Constant::Object(members) => Json::Object(members),
    };
}

const NOT_FINITE: &str = "JSON has no form for an infinity or a NaN";
const UNHELD_NUMBER: &str = "the number is too large for 64 bits to hold it exactly";

impl<T: AsJson> AsJson for Box<T> {
    #[inline]
    fn as_json(&self) -> Json<'_> {
        T::as_json(self)
    }

    #[inline]
    fn flaw(&self) -> Option<&'static str> {
        T::flaw(self)
    }

    fn walk(&self, walk: &mut Walk<'_>) {
        T::walk(self, walk);
    }
}

impl<T: AsJson> AsJson for Option<T> {
    #[inline]
    fn as_json(&self) -> Json<'_> {
        self.as_ref().map_or(Json::Null, T::as_json)
    }

    #[inline]
    fn flaw(&self) -> Option<&'static str> {
        self.as_ref()?.flaw()
    }

    fn walk(&self, walk: &mut Walk<'_>) {
        if let Some(value) = self {
            value.walk(walk);
        }
    }
}

impl<T: AsJson> AsJson for Vec<T> {
    #[inline]
    fn as_json(&self) -> Json<'_> {
        Json::Array(self)
    }

    fn walk(&self, walk: &mut Walk<'_>) {
        walk.items(0, self);
    }
}

impl<T: AsJson, const N: usize> AsJson for [T; N] {
    #[inline]
    fn as_json(&self) -> Json<'_> {
        Json::Array(self)
    }

    fn walk(&self, walk: &mut Walk<'_>) {
        walk.items(0, self);
    }
}

impl<T: AsJson> Array for Vec<T> {
    fn items<'a>(&'a self, items: &mut Items<'a, '_>) {
        items.all(self);
    }
}

impl<T: AsJson, const N: usize> Array for [T; N] {
    fn items<'a>(&'a self, items: &mut Items<'a, '_>) {
        items.all(self);
    }
}

impl Array for &[Constant] {
    fn items<'a>(&'a self, items: &mut Items<'a, '_>) {
        items.all(self);
    }
}

impl Object for serde_json::Map<String, Value> {
    fn members<'a>(&'a self, members: &mut Members<'a, '_>) {
        members.entries(self);
    }
}

impl Object for &[(&str, Constant)] {
    fn members<'a>(&'a self, members: &mut Members<'a, '_>) {
        self.iter().for_each(|(key, value)| members.required(key, value));
    }
}

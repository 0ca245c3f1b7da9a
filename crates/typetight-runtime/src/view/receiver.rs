//! What takes the parts of an array or an object.

use super::{Array, Json, Object};

/// `Key` is a member's key, or `()` for an item.
///
/// The kind of most fields is known when they are compiled. With a method for each usual kind, no
/// view of them is built and told apart again.
pub(crate) trait Receiver<'a, Key> {
    fn any(&mut self, key: Key, value: Json<'a>);

    fn boolean(&mut self, key: Key, value: bool) {
        self.any(key, Json::Bool(value));
    }

    fn string(&mut self, key: Key, text: &'a str) {
        self.any(key, Json::String(text));
    }

    fn array(&mut self, key: Key, array: &'a dyn Array) {
        self.any(key, Json::Array(array));
    }

    fn object(&mut self, key: Key, object: &'a dyn Object) {
        self.any(key, Json::Object(object));
    }
}

impl<'a, Key, F: FnMut(Key, Json<'a>)> Receiver<'a, Key> for F {
    fn any(&mut self, key: Key, value: Json<'a>) {
        self(key, value);
    }
}

#[inline]
pub(crate) fn hand_over<'a, Key>(
    receiver: &mut (impl Receiver<'a, Key> + ?Sized),
    key: Key,
    value: Json<'a>,
) {
    match value {
        Json::Bool(value) => receiver.boolean(key, value),
        Json::String(text) => receiver.string(key, text),
        Json::Array(array) => receiver.array(key, array),
        Json::Object(object) => receiver.object(key, object),
        _ => receiver.any(key, value),
    }
}

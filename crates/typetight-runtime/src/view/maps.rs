//! The kinds of map that generated types can hold.

use std::borrow::Borrow;
use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use super::{AsJson, Json, Members, Object, Walk};

/// A string type that can be the key of a map.
pub trait MapKey: AsJson + Sized {
    /// `None` if the type's schema refuses the key.
    fn from_key(key: &str) -> Option<Self>;
    fn as_key(&self) -> &str;
}

pub trait Map: Default {
    type Key: MapKey;
    type Value;

    /// Returns the value that the key had.
    fn put(&mut self, key: Self::Key, value: Self::Value) -> Option<Self::Value>;
    fn take<Q: Ord + Hash + ?Sized>(&mut self, key: &Q) -> Option<Self::Value>
    where
        Self::Key: Borrow<Q>;
    /// The entries in the order in which they are written.
    fn in_order(&self) -> impl Iterator<Item = (&Self::Key, &Self::Value)>;
}

/// A list, a map or an `Option`.
pub trait Collection: Default {
    fn is_empty(&self) -> bool;
}

impl<T> Collection for Vec<T> {
    fn is_empty(&self) -> bool {
        self.is_empty()
    }
}

impl<T> Collection for Option<T> {
    fn is_empty(&self) -> bool {
        self.is_none()
    }
}

impl MapKey for String {
    #[inline]
    fn from_key(key: &str) -> Option<Self> {
        Some(key.to_owned())
    }

    #[inline]
    fn as_key(&self) -> &str {
        self
    }
}

macro_rules! map {
    ($($type:ident)::+, $remove:ident, |$map:ident| $in_order:expr) => {
        impl<K: MapKey + Ord + Hash, V> Map for $($type)::+<K, V> {
            type Key = K;
            type Value = V;

            #[inline]
            fn put(&mut self, key: K, value: V) -> Option<V> {
                self.insert(key, value)
            }

            fn take<Q: Ord + Hash + ?Sized>(&mut self, key: &Q) -> Option<V>
            where
                K: Borrow<Q>,
            {
                self.$remove(key)
            }

            #[inline]
            fn in_order(&self) -> impl Iterator<Item = (&K, &V)> {
                let $map = self;
                $in_order
            }
        }

        impl<K, V> Collection for $($type)::+<K, V> {
            fn is_empty(&self) -> bool {
                self.is_empty()
            }
        }

        impl<K: MapKey + Ord + Hash, V: AsJson> AsJson for $($type)::+<K, V> {
            #[inline]
            fn as_json(&self) -> Json<'_> {
                Json::Object(self)
            }

            fn walk(&self, walk: &mut Walk<'_>) {
                for (key, value) in self.in_order() {
                    walk.member(key.as_key(), key);
                    walk.member(key.as_key(), value);
                }
            }
        }

        impl<K: MapKey + Ord + Hash, V: AsJson> Object for $($type)::+<K, V> {
            fn members<'a>(&'a self, members: &mut Members<'a, '_>) {
                members.entries(self.in_order());
            }
        }
    };
}

map!(BTreeMap, remove, |map| map.iter());
// Sorted, so that one value always gives one text.
map!(HashMap, remove, |map| BTreeMap::from_iter(map).into_iter());
#[cfg(feature = "indexmap")]
map!(indexmap::IndexMap, shift_remove, |map| map.iter());

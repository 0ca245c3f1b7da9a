//! Changing a checked list or map. A change that its schema refuses is undone.

use std::borrow::Borrow;
use std::hash::Hash;

use crate::error::Error;
use crate::view::Map;

/// A checked newtype around a collection. It is only for the macros that add its methods.
pub struct Guarded<'a, T, C> {
    pub owner: &'a mut T,
    pub content: fn(&mut T) -> &mut C,
    pub check: fn(&T) -> Result<(), Error>,
}

impl<T, C> Guarded<'_, T, C> {
    fn change<R>(
        self,
        apply: impl FnOnce(&mut C) -> R,
        undo: impl FnOnce(&mut C, R),
    ) -> Result<R, Error> {
        let result = apply((self.content)(self.owner));
        match (self.check)(self.owner) {
            Ok(()) => Ok(result),
            Err(error) => {
                undo((self.content)(self.owner), result);
                Err(error)
            }
        }
    }
}

impl<T, I> Guarded<'_, T, Vec<I>> {
    pub fn insert_item(self, index: usize, item: I) -> Result<(), Error> {
        self.change(|items| items.insert(index, item), |items, ()| drop(items.remove(index)))
    }

    pub fn remove_item(self, index: usize) -> Result<I, Error> {
        self.change(|items| items.remove(index), |items, item| items.insert(index, item))
    }
}

impl<T, M: Map<Key: Clone + Ord + Hash> + Clone> Guarded<'_, T, M> {
    pub fn insert_entry(self, key: M::Key, value: M::Value) -> Result<Option<M::Value>, Error> {
        let undo = |map: &mut M, old: Option<M::Value>| match old {
            Some(old) => drop(map.put(key.clone(), old)),
            None => drop(map.take(&key)),
        };
        self.change(|map| map.put(key.clone(), value), undo)
    }

    /// The map is copied, since putting an entry back could change its order.
    pub fn remove_entry<Q: Ord + Hash + ?Sized>(self, key: &Q) -> Result<Option<M::Value>, Error>
    where
        M::Key: Borrow<Q>,
    {
        let removed =
            self.change(|map| (map.clone(), map.take(key)), |map, (before, _)| *map = before);
        removed.map(|(_, value)| value)
    }
}

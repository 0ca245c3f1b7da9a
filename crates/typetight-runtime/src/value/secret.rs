//! What `Debug` shows in the place of a password, since `{:?}` goes to logs.

use std::collections::BTreeMap;
use std::fmt;

pub struct Secret;

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("<secret>")
    }
}

/// A map with these keys, whose values are not shown.
pub fn secret_values<K: Ord>(keys: impl Iterator<Item = K>) -> BTreeMap<K, Secret> {
    keys.map(|key| (key, Secret)).collect()
}

//! What keywords hold.

use std::hash::RandomState;
use std::ops::Deref;
use std::sync::OnceLock;

use serde_json::Value;

use super::text_index::TextIndex;
use crate::fast_paths::FastPath;
use crate::value::Number;
use crate::view::{AsJson, Json, equal, hash};

/// Up to this many entries, looking at each is quicker than an index.
const FEW: usize = 6;

/// A `minimum` or a `maximum`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bound {
    pub limit: Number,
    pub exclusive: bool,
}

impl Bound {
    pub fn admits_above(self, number: Number) -> bool {
        number > self.limit || (number == self.limit && !self.exclusive)
    }

    pub fn admits_below(self, number: Number) -> bool {
        number < self.limit || (number == self.limit && !self.exclusive)
    }

    /// The least integer that this lower bound admits. It saturates.
    pub fn least_integer(self) -> i128 {
        self.whole().map_or(self.limit.as_f64().ceil() as i128, |whole| {
            whole.saturating_add(self.exclusive.into())
        })
    }

    /// The greatest integer that this upper bound admits. It saturates.
    pub fn greatest_integer(self) -> i128 {
        self.whole().map_or(self.limit.as_f64().floor() as i128, |whole| {
            whole.saturating_sub(self.exclusive.into())
        })
    }

    fn whole(self) -> Option<i128> {
        self.limit
            .as_integer()
            .map(i128::from)
            .or(self.limit.is_whole().then(|| self.limit.as_f64() as i128))
    }
}

/// Entries with distinct keys, in the order of the schema.
#[derive(Clone)]
pub struct Named<T> {
    entries: Vec<(String, T)>,
    index: OnceLock<TextIndex>,
}

impl<T> Named<T> {
    #[inline]
    pub fn get(&self, key: &str) -> Option<&T> {
        let entries = &self.entries;
        if entries.len() <= FEW || !FastPath::TextIndex.is_on() {
            return entries.iter().find(|entry| entry.0 == key).map(|entry| &entry.1);
        }
        let index = self
            .index
            .get_or_init(|| TextIndex::new(entries.len(), |position| Some(&entries[position].0)));
        Some(&entries[index.find(key, |position| entries[position].0 == key)?].1)
    }

    pub fn contains_key(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.entries.iter().map(|entry| &entry.0)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().map(|entry| &entry.1)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().map(|entry| &mut entry.1)
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<(String, T)>> for Named<T> {
    fn from(entries: Vec<(String, T)>) -> Self {
        Self { entries, index: OnceLock::new() }
    }
}

impl<T> Deref for Named<T> {
    type Target = Vec<(String, T)>;

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

/// The values of an `enum`.
#[derive(Clone)]
pub struct Values {
    values: Vec<Value>,
    texts: OnceLock<TextIndex>,
    /// The hash and the position of each value, sorted.
    index: OnceLock<(RandomState, Vec<(u64, usize)>)>,
}

impl Values {
    pub fn has(&self, json: Json<'_>) -> bool {
        let is_it = |value: &Value| match json {
            Json::String(text) => value.as_str() == Some(text),
            _ => equal(value.as_json(), json),
        };
        if self.values.len() <= FEW {
            return self.values.iter().any(is_it);
        }
        if let Json::String(text) = json
            && FastPath::TextIndex.is_on()
        {
            let text_at = |position: usize| self.values[position].as_str();
            let texts = self.texts.get_or_init(|| TextIndex::new(self.values.len(), text_at));
            return texts.find(text, |position| is_it(&self.values[position])).is_some();
        }
        let (key, index) = self.index.get_or_init(|| {
            let key = RandomState::new();
            let mut index: Vec<_> =
                self.values.iter().map(|value| hash(&key, value.as_json())).zip(0..).collect();
            index.sort_unstable();
            (key, index)
        });
        let wanted = hash(key, json);
        let candidates = index[index.partition_point(|entry| entry.0 < wanted)..].iter();
        candidates.take_while(|entry| entry.0 == wanted).any(|entry| is_it(&self.values[entry.1]))
    }
}

impl From<Vec<Value>> for Values {
    fn from(values: Vec<Value>) -> Self {
        Self { values, texts: OnceLock::new(), index: OnceLock::new() }
    }
}

impl Deref for Values {
    type Target = Vec<Value>;

    fn deref(&self) -> &Self::Target {
        &self.values
    }
}

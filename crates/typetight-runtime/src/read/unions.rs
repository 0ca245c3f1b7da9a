//! Choosing a variant. Text can be read twice, so no choice needs a buffer.

use std::any::TypeId;
use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::Value;

use super::{Decoded, Reader, Refused};
use crate::compare::equal;
use crate::json::{AsJson, Constant, Json, Kind};

/// Reads one variant of a union.
type Branch<T> = fn(&mut Reader<'_>) -> Decoded<T>;

#[derive(Default)]
pub(super) struct Trials {
    /// How many trials are under way, and so could rewind the reader.
    open: usize,
    /// The branch that a union took at an offset. Without this, each level of nested unions
    /// would multiply the attempts of the levels below it.
    taken: BTreeMap<(usize, TypeId), Option<usize>>,
}

#[doc(hidden)]
impl<'a> Reader<'a> {
    /// The value from the first branch that accepts the text.
    pub fn first_of<T: 'static>(&mut self, branches: &[Branch<T>]) -> Decoded<T> {
        self.peek();
        let start = self.at;
        let depth = self.depth;
        let place = (start, TypeId::of::<T>());
        if let Some(&taken) = self.trials.taken.get(&place) {
            return branches.get(taken.ok_or(Refused)?).ok_or(Refused)?(self);
        }
        self.trials.open += 1;
        let found = branches.iter().enumerate().find_map(|(index, branch)| {
            self.at = start;
            self.depth = depth;
            Some((index, branch(self).ok()?))
        });
        self.trials.open -= 1;
        if self.trials.open > 0 {
            self.trials.taken.insert(place, found.as_ref().map(|(index, _)| *index));
        } else {
            self.trials.taken.clear();
        }
        found.map(|(_, value)| value).ok_or(Refused)
    }

    /// Looks ahead in an object for the string under `key`.
    pub fn tag(&mut self, key: &str) -> Decoded<Cow<'a, str>> {
        let start = self.at;
        let depth = self.depth;
        let mut more = self.begin(b'{', b'}')?;
        while more {
            if self.key()? == key {
                let tag = self.string();
                self.at = start;
                self.depth = depth;
                return tag;
            }
            self.skip()?;
            more = self.proceed(b'}')?;
        }
        Err(Refused)
    }

    /// Reads a value and returns its index among `constants`.
    pub fn constant(&mut self, constants: &[Constant]) -> Decoded<usize> {
        let index = |json: Json<'_>| {
            constants.iter().position(|constant| equal(constant.as_json(), json)).ok_or(Refused)
        };
        match self.kind()? {
            Kind::Number => index(Json::Number(self.number()?)),
            Kind::String => index(Json::String(&self.string()?)),
            _ => index(self.decode::<Value>()?.as_json()),
        }
    }

    fn skip(&mut self) -> Decoded<()> {
        match self.kind()? {
            Kind::Null => self.null(),
            Kind::Boolean => self.boolean().map(drop),
            Kind::Number => self.number().map(drop),
            Kind::String => self.string().map(drop),
            Kind::Array => self.array(|reader, _| reader.skip()),
            Kind::Object => self.object(|reader, _| reader.skip()),
        }
    }
}

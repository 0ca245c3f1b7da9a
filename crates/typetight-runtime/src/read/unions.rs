//! Choosing a variant. Text can be read twice, so no choice needs a buffer.

use std::any::TypeId;
use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde_json::Value;

use super::{Decoded, Outline, Reader, Refused, require};
use crate::text::scan::plain_run;
use crate::view::{AsJson, Constant, Json, Kind, Visit, equal};

/// Reads one variant of a union.
pub type Branch<T> = fn(&mut Reader<'_>) -> Decoded<T>;

#[derive(Default)]
pub(super) struct Trials {
    /// How many trials are under way, and so could rewind the reader.
    open: usize,
    /// The branch that a union took at an offset. Without this, each level of nested unions
    /// would multiply the attempts of the levels below it.
    taken: BTreeMap<(usize, TypeId), Option<usize>>,
    /// Whether the value at hand has been read as this type before, and passed its checks.
    is_confirmed: bool,
}

#[doc(hidden)]
impl<'a> Reader<'a> {
    /// Demands that a decoded value passes a check.
    #[inline]
    pub fn check(&self, passes: impl FnOnce() -> bool) -> Decoded<()> {
        require(self.trials.is_confirmed || passes())
    }

    /// The value from the first branch that accepts the text.
    pub fn first_of<T: 'static>(&mut self, branches: &[Branch<T>]) -> Decoded<T> {
        self.trial(&|index| branches[index], &|reader, rewind| {
            branches.iter().enumerate().find_map(|(index, branch)| {
                rewind(reader);
                Some((index, branch(reader).ok()?))
            })
        })
    }

    /// The object from the accepting branch that declares most of its members, and the first of
    /// equals. A branch that is a struct has an outline, which spares most attempts.
    pub fn best_of<T: AsJson + 'static>(
        &mut self,
        branches: &[(Option<Outline>, Branch<T>)],
    ) -> Decoded<T> {
        self.trial(&|index| branches[index].1, &|reader, rewind| {
            let mut best: Option<(Score, T, usize)> = None;
            for bound in bounds(&reader.keys().ok()?, &mut branches.iter().map(|branch| &branch.0))
            {
                if best.as_ref().is_some_and(|best| best.0 > bound) {
                    break;
                }
                let (outline, branch) = &branches[bound.1.0];
                rewind(reader);
                let Ok(value) = branch(reader) else { continue };
                let score = if outline.is_some() {
                    bound
                } else {
                    (declared_count(value.as_json()), bound.1)
                };
                if best.as_ref().is_none_or(|best| best.0 < score) {
                    best = Some((score, value, reader.at));
                }
            }
            let (score, value, end) = best?;
            rewind(reader);
            reader.at = end;
            Some((score.1.0, value))
        })
    }

    /// Lets `choose` try branches, unless its choice at this place is known.
    #[inline]
    fn trial<T: 'static>(
        &mut self,
        branch: &impl Fn(usize) -> Branch<T>,
        choose: &impl Fn(&mut Self, &dyn Fn(&mut Self)) -> Option<(usize, T)>,
    ) -> Decoded<T> {
        self.peek();
        let start = self.at;
        let depth = self.depth;
        let place = (start, TypeId::of::<T>());
        if let Some(&taken) = self.trials.taken.get(&place) {
            let branch = branch(taken.ok_or(Refused)?);
            let was_confirmed = std::mem::replace(&mut self.trials.is_confirmed, true);
            let value = branch(self);
            self.trials.is_confirmed = was_confirmed;
            return value;
        }
        // Unions nest without a bracket between them, so they too must look at the stack.
        require(self.stack.has_room())?;
        self.trials.open += 1;
        let found = choose(self, &|reader| {
            reader.at = start;
            reader.depth = depth;
        });
        self.trials.close(place, found.as_ref().map(|(index, _)| *index));
        found.map(|(_, value)| value).ok_or(Refused)
    }

    /// Reads the keys of an object, and passes over its values.
    fn keys(&mut self) -> Decoded<Vec<Cow<'a, str>>> {
        let mut keys = Vec::with_capacity(8);
        let mut more = self.begin(b'{', b'}')?;
        while more {
            keys.push(self.key()?);
            self.skip()?;
            more = self.proceed(b'}')?;
        }
        Ok(keys)
    }

    /// The variant for a string that has one of its own. Any other value is left to be read.
    pub fn known_text<T>(&mut self, variant: fn(&str) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = self.string().ok().and_then(|text| variant(&text));
        if found.is_none() {
            self.at = start;
        }
        found
    }

    /// Reads the one value that a unit variant stands for.
    pub fn unit<T: AsJson>(&mut self, variant: T) -> Decoded<T> {
        require(equal(self.decode::<Value>()?.as_json(), variant.as_json())).map(|()| variant)
    }

    /// Looks ahead in an object for its first key.
    pub fn first_key(&mut self) -> Decoded<Cow<'a, str>> {
        let start = self.at;
        require(self.eat(b'{'))?;
        let key = self.string();
        self.at = start;
        key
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

    /// Passes over a value, up to the comma or bracket after it. Decoding checks its syntax later.
    fn skip(&mut self) -> Decoded<()> {
        let bytes = self.text.as_bytes();
        let mut open = 0usize;
        loop {
            match *bytes.get(self.at).ok_or(Refused)? {
                b',' | b'}' | b']' if open == 0 => return Ok(()),
                b'{' | b'[' => open += 1,
                b'}' | b']' => open -= 1,
                b'"' => {
                    self.at = plain_run(bytes, self.at + 1);
                    while self.byte() == b'\\' {
                        self.at = plain_run(bytes, bytes.len().min(self.at + 2));
                    }
                }
                _ => {}
            }
            self.at += 1;
        }
    }
}

impl Trials {
    fn close(&mut self, place: (usize, TypeId), taken: Option<usize>) {
        self.open -= 1;
        if self.open > 0 {
            self.taken.insert(place, taken);
        } else {
            self.taken.clear();
        }
    }
}

/// How many members a branch declares, and its index.
type Score = (usize, Reverse<usize>);

/// The best score that each branch could reach, the highest first.
fn bounds(
    keys: &[Cow<'_, str>],
    outlines: &mut dyn Iterator<Item = &Option<Outline>>,
) -> Vec<Score> {
    let bound = |(index, outline): (usize, &Option<Outline>)| {
        let count =
            outline.as_ref().map_or(Some(keys.len()), |outline| outline.declared_count(keys));
        Some((count?, Reverse(index)))
    };
    let mut bounds: Vec<Score> = outlines.enumerate().filter_map(bound).collect();
    bounds.sort_unstable_by_key(|&bound| Reverse(bound));
    bounds
}

fn declared_count(json: Json<'_>) -> usize {
    let mut count = 0;
    json.visit_members(Visit::Declared, |_, _| count += 1);
    count
}

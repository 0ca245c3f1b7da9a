//! Choosing a variant. Text can be read twice, so no choice needs a buffer.

use std::any::TypeId;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde_json::Value;

use super::lookahead::Shortlist;
use super::{Decoded, KeyRoles, Reader, Refused, require};
use crate::view::{AsJson, Constant, Json, Kind, Visit, equal};

/// Reads one variant of a union.
pub type Branch<T> = fn(&mut Reader<'_>) -> Decoded<T>;

/// A variant that is a struct knows the role of each key, which spares most attempts.
pub type ObjectBranch<T> = (Option<KeyRoles>, Branch<T>);

/// The number of variants, and the roles of the keys of each.
pub(super) type BranchKeys<'o> = (usize, &'o dyn Fn(usize) -> Option<&'o KeyRoles>);

/// Reads the variant at an index, and keeps the value if the last argument wants it.
type Attempt<'f> =
    &'f mut dyn FnMut(&mut Reader<'_>, usize, &mut dyn FnMut(Json<'_>) -> bool) -> Decoded<()>;

#[derive(Default)]
pub(super) struct Trials {
    /// How many trials are under way, and so could rewind the reader.
    open: usize,
    /// How many have begun.
    count: usize,
    /// Whether the reader has been rewound past an inner trial, which makes choices worth keeping.
    is_rereading: bool,
    /// The branch that a union took at an offset. Without this, each level of nested unions
    /// would multiply the attempts of the levels below it.
    taken: Option<BTreeMap<(usize, TypeId), Option<usize>>>,
    /// Whether the value at hand has been read as this type before, and passed its checks.
    is_confirmed: bool,
}

/// Where a trial began.
#[derive(Clone, Copy)]
struct Start {
    at: usize,
    depth: usize,
    count: usize,
}

/// A variant that the keys of an object have not ruled out.
pub(super) struct Candidate<'o> {
    pub index: usize,
    pub key_roles: Option<&'o KeyRoles>,
    pub required: usize,
    /// How many of the keys it declares; if it is no struct, how many it might.
    pub declared: usize,
}

#[doc(hidden)]
impl Reader<'_> {
    /// Demands that a struct or an enum meets its conditions, unless it is excused.
    #[inline]
    pub fn check(&self, passes: impl FnOnce() -> bool) -> Decoded<()> {
        require(self.trials.is_confirmed || passes() || self.is_excused())
    }

    /// The same for what was just read. It may be large, and so stays in its `Result`.
    #[inline(always)]
    pub fn checked<T>(&self, read: Decoded<T>, passes: fn(&T) -> bool) -> Decoded<T> {
        match &read {
            Ok(value) if self.check(|| passes(value)).is_err() => Err(Refused),
            _ => read,
        }
    }

    /// Demands that a value meets what its type guarantees.
    #[inline]
    pub fn guard(&self, passes: impl FnOnce() -> bool) -> Decoded<()> {
        require(self.trials.is_confirmed || passes())
    }

    #[inline(never)]
    fn is_excused(&self) -> bool {
        self.excused.binary_search(&self.at).is_ok()
    }

    /// The value from the first branch that accepts the text.
    pub fn first_of<T: 'static>(&mut self, branches: &[Branch<T>]) -> Decoded<T> {
        let mut found = Err(Refused);
        self.first(TypeId::of::<T>(), branches.len(), &mut |reader, index, _| {
            found = branches[index](reader);
            require(found.is_ok())
        })?;
        found
    }

    /// The object from the accepting branch that declares most of its members, and the first of
    /// equals.
    #[inline]
    pub fn best_of<T: AsJson + 'static>(
        &mut self,
        shortlist: Shortlist,
        branches: &[ObjectBranch<T>],
    ) -> Decoded<T> {
        self.object_of(shortlist, false, branches)
    }

    /// The object from any accepting branch, where a check refuses one that two accept.
    #[inline]
    pub fn sole_of<T: AsJson + 'static>(
        &mut self,
        shortlist: Shortlist,
        branches: &[ObjectBranch<T>],
    ) -> Decoded<T> {
        self.object_of(shortlist, true, branches)
    }

    fn object_of<T: AsJson + 'static>(
        &mut self,
        shortlist: Shortlist,
        is_exclusive: bool,
        branches: &[ObjectBranch<T>],
    ) -> Decoded<T> {
        if let Some(only) = shortlist.only() {
            require(self.stack.has_room())?;
            return branches[only].1(self);
        }
        // A value may be large. It stays in its `Result`, since each change of wrapper would copy it.
        let mut found = Err(Refused);
        self.best(
            TypeId::of::<T>(),
            shortlist,
            is_exclusive,
            (branches.len(), &|index| branches[index].0.as_ref()),
            &mut |reader, index, wants| {
                let read = branches[index].1(reader);
                let Ok(value) = &read else { return Err(Refused) };
                if wants(value.as_json()) {
                    found = read;
                }
                Ok(())
            },
        )?;
        found
    }

    fn first(&mut self, union: TypeId, count: usize, attempt: Attempt<'_>) -> Decoded<()> {
        self.trial(union, attempt, |reader, start, attempt| {
            (0..count).find(|&index| attempt(reader.rewind(start), index, &mut |_| true).is_ok())
        })
    }

    fn best(
        &mut self,
        union: TypeId,
        shortlist: Shortlist,
        is_exclusive: bool,
        (count, key_roles): BranchKeys<'_>,
        attempt: Attempt<'_>,
    ) -> Decoded<()> {
        self.trial(union, attempt, |reader, start, attempt| {
            let guess = reader.guess(shortlist, is_exclusive, (count, key_roles));
            if guess.is_some_and(|index| attempt(reader, index, &mut |_| true).is_ok()) {
                return guess;
            }
            let mut candidates = Vec::with_capacity(8);
            for index in (0..count).filter(|&index| shortlist.passes(index) && Some(index) != guess)
            {
                candidates.push(Candidate {
                    index,
                    key_roles: key_roles(index),
                    required: 0,
                    declared: 0,
                });
            }
            reader.rewind(start).rule_out_by_keys(&mut candidates).ok()?;
            candidates.sort_by_key(|candidate| Reverse(candidate.declared));

            let is_settled = is_exclusive || candidates.len() == 1;
            let mut best: Option<(usize, Reverse<usize>)> = None;
            let mut end = 0;
            for Candidate { index, key_roles, declared, .. } in candidates {
                if best.is_some() && (is_settled || best > Some((declared, Reverse(index)))) {
                    break;
                }
                let before = best;
                let _ = attempt(reader.rewind(start), index, &mut |json| {
                    let declared = if is_settled || key_roles.is_some() {
                        declared
                    } else {
                        declared_count(json)
                    };
                    best = best.max(Some((declared, Reverse(index))));
                    best != before
                });
                if best != before {
                    end = reader.at;
                }
            }
            let (_, Reverse(index)) = best?;
            reader.at = end;
            reader.depth = start.depth;
            Some(index)
        })
    }

    /// Lets `choose` try branches, unless its choice at this place is known.
    #[inline]
    fn trial(
        &mut self,
        union: TypeId,
        attempt: Attempt<'_>,
        choose: impl FnOnce(&mut Self, Start, Attempt<'_>) -> Option<usize>,
    ) -> Decoded<()> {
        self.peek();
        self.trials.count += 1;
        let start = Start { at: self.at, depth: self.depth, count: self.trials.count };
        if let Some(&taken) = self.trials.taken.as_ref().and_then(|all| all.get(&(start.at, union)))
        {
            let index = taken.ok_or(Refused)?;
            let was_confirmed = std::mem::replace(&mut self.trials.is_confirmed, true);
            let outcome = attempt(self, index, &mut |_| true);
            self.trials.is_confirmed = was_confirmed;
            return outcome;
        }
        // Unions nest without a bracket between them, so they too must look at the stack.
        require(self.stack.has_room())?;
        self.trials.open += 1;
        // Checks are skipped in a value that has passed them before. A new trial needs them again.
        let was_confirmed = std::mem::take(&mut self.trials.is_confirmed);
        let taken = choose(self, start, attempt);
        let trials = &mut self.trials;
        trials.is_confirmed = was_confirmed;
        trials.open -= 1;
        if trials.is_rereading && trials.open == 0 {
            trials.is_rereading = false;
            trials.taken = None;
        } else if trials.is_rereading && trials.count > start.count {
            trials.taken.get_or_insert_default().insert((start.at, union), taken);
        }
        require(taken.is_some())
    }

    #[inline]
    fn rewind(&mut self, start: Start) -> &mut Self {
        self.trials.is_rereading |= self.trials.count > start.count;
        self.at = start.at;
        self.depth = start.depth;
        self
    }

    /// The variant for a string that has one of its own. Any other value is left to be read.
    pub fn known_text<T>(&mut self, variant: fn(&str) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = self.text().ok().and_then(variant);
        if found.is_none() {
            self.at = start;
        }
        found
    }

    /// Reads the one value that a unit variant stands for.
    pub fn unit<T: AsJson>(&mut self, variant: T) -> Decoded<T> {
        self.inspect(&|json| equal(json, variant.as_json()).then_some(0)).map(|_| variant)
    }

    /// Reads a value and returns its index among `constants`.
    pub fn constant(&mut self, constants: &[Constant]) -> Decoded<usize> {
        self.inspect(&|json| constants.iter().position(|constant| equal(constant.as_json(), json)))
    }

    /// Reads a value only to find an index for it.
    pub(super) fn inspect(&mut self, index: &dyn Fn(Json<'_>) -> Option<usize>) -> Decoded<usize> {
        let index = match self.kind()? {
            Kind::Boolean => index(Json::Bool(self.boolean()?)),
            Kind::Number => index(Json::Number(self.number()?)),
            Kind::String => index(Json::String(self.text()?)),
            Kind::Null | Kind::Array | Kind::Object => index(self.decode::<Value>()?.as_json()),
        };
        index.ok_or(Refused)
    }
}

fn declared_count(json: Json<'_>) -> usize {
    let mut count = 0;
    json.visit_members(Visit::Declared, |_, _| count += 1);
    count
}

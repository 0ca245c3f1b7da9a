//! What Rust can hold but could not be read back.

use crate::error::{Error, ErrorKind, Violation};
use crate::limits::MAX_DEPTH;
use crate::text::Path;
use crate::view::{Json, Visit, first_repeat};

/// Whether no part has a flaw or nests too deeply. It is quick, and allocates nothing.
pub(crate) fn is_flawless(json: Json<'_>, depth: usize) -> bool {
    let mut all_are = depth < MAX_DEPTH;
    match json {
        Json::Null | Json::Bool(_) | Json::Number(_) | Json::String(_) => return true,
        Json::Unwritable(_) => return false,
        Json::Foreign(_) => return json.resolved(|plain| is_flawless(plain, depth)),
        Json::Array(_) => json.visit_items(Visit::Strict, |item| {
            all_are = all_are && is_flawless(item, depth + 1);
        }),
        Json::Object(_) => json.visit_members(Visit::Strict, |_, value| {
            all_are = all_are && is_flawless(value, depth + 1);
        }),
    }
    all_are
}

/// The first key that stands twice, part that is `Unwritable`, or nesting past the limit.
pub(crate) fn first_fault(json: Json<'_>, visit: Visit) -> Result<(), Error> {
    check(json, visit, &Path::Root, 0)
}

fn check(json: Json<'_>, visit: Visit, path: &Path<'_>, depth: usize) -> Result<(), Error> {
    match json {
        Json::Null | Json::Bool(_) | Json::Number(_) | Json::String(_) => Ok(()),
        Json::Unwritable(reason) => Err(Error::invalid(path.pointer(), "type", reason)),
        Json::Foreign(_) => json.resolved(|plain| check(plain, visit, path, depth)),
        Json::Array(_) | Json::Object(_) if depth == MAX_DEPTH => {
            Err(Error::of(ErrorKind::Limit, Violation::too_deep(path.pointer())))
        }
        Json::Array(_) => {
            let mut result = Ok(());
            let mut index = 0;
            json.visit_items(visit, |item| {
                if result.is_ok() {
                    result = check(item, visit, &Path::Index(path, index), depth + 1);
                }
                index += 1;
            });
            result
        }
        Json::Object(_) => {
            let mut members = Vec::new();
            json.visit_members(visit, |key, value| members.push((key, value)));
            if let Some((_, second)) =
                first_repeat(members.len(), &|at| Json::String(members[at].0))
            {
                let key = members[second].0;
                return Err(Violation::duplicate_key(Path::Key(path, key).pointer(), key).into());
            }
            (members.into_iter())
                .try_for_each(|(key, value)| check(value, visit, &Path::Key(path, key), depth + 1))
        }
    }
}

//! Equality as JSON Schema defines it: `1` equals `1.0`, and the order of keys does not count.

use std::hash::{BuildHasher, RandomState};

use super::{AsJson, Json};
use crate::limits::MAX_DEPTH;

/// Up to this many items, comparing every pair is quicker than hashing.
const FEW_ITEMS: usize = 12;

#[inline]
pub fn equal(left: Json<'_>, right: Json<'_>) -> bool {
    equal_within(left, right, MAX_DEPTH)
}

/// Values that nest too deeply to be written count as different, which keeps the stack small.
fn equal_within(left: Json<'_>, right: Json<'_>, levels: usize) -> bool {
    let equal = |left, right| equal_within(left, right, levels - 1);
    match (left, right) {
        (Json::String(left), Json::String(right)) => left == right,
        (Json::Null, Json::Null) => true,
        (Json::Bool(left), Json::Bool(right)) => left == right,
        (Json::Number(left), Json::Number(right)) => left == right,
        (Json::Array(_), Json::Array(_)) if levels > 0 => {
            let left = left.items();
            let right = right.items();
            left.len() == right.len() && left.iter().zip(&right).all(|(a, b)| equal(*a, *b))
        }
        (Json::Object(_), Json::Object(_)) if levels > 0 => {
            let mut left = left.members();
            let mut right = right.members();
            left.sort_unstable_by_key(|member| member.0);
            right.sort_unstable_by_key(|member| member.0);
            left.len() == right.len()
                && left.iter().zip(&right).all(|(a, b)| a.0 == b.0 && equal(a.1, b.1))
        }
        (foreign @ Json::Foreign(_), other) | (other, foreign @ Json::Foreign(_)) => {
            foreign.resolved(|plain| equal_within(plain, other, levels))
        }
        _ => false,
    }
}

/// Limits are `u64`, so that generated code is the same for every width of `usize`.
#[inline]
pub fn at_least(count: usize, limit: u64) -> bool {
    count as u64 >= limit
}

#[inline]
pub fn at_most(count: usize, limit: u64) -> bool {
    count as u64 <= limit
}

pub fn unique(items: &[impl AsJson]) -> bool {
    if items.len() <= 2 * FEW_ITEMS && items.iter().all(|item| item.as_json().as_str().is_some()) {
        let text = |index: usize| items[index].as_json().as_str();
        return (1..items.len()).all(|second| (0..second).all(|first| text(first) != text(second)));
    }
    first_repeat(items.len(), &|index| items[index].as_json()).is_none()
}

/// The indices of an item and of the first later item that repeats one.
pub(crate) fn first_repeat<'a>(
    count: usize,
    item: &dyn Fn(usize) -> Json<'a>,
) -> Option<(usize, usize)> {
    let same = |&(first, second): &(usize, usize)| equal(item(first), item(second));
    if count <= FEW_ITEMS {
        return (1..count)
            .flat_map(|second| (0..second).map(move |first| (first, second)))
            .find(same);
    }
    // A random key keeps a crafted document from making every hash collide.
    let key = RandomState::new();
    let mut hashes: Vec<(u64, usize)> = (0..count).map(|at| (hash(&key, item(at)), at)).collect();
    hashes.sort_unstable();
    hashes
        .chunk_by(|left, right| left.0 == right.0)
        .filter_map(|run| {
            (1..run.len())
                .flat_map(|second| (0..second).map(move |first| (run[first].1, run[second].1)))
                .find(same)
        })
        .min_by_key(|&(_, second)| second)
}

/// Equal values have equal hashes.
pub(crate) fn hash(key: &RandomState, json: Json<'_>) -> u64 {
    hash_within(key, json, MAX_DEPTH)
}

fn hash_within(key: &RandomState, json: Json<'_>, levels: usize) -> u64 {
    let hash = |part| hash_within(key, part, levels - 1);
    let mut combined = 0u64;
    match json {
        Json::Null | Json::Unwritable(_) => key.hash_one(0u8),
        Json::Bool(value) => key.hash_one((1u8, value)),
        Json::Number(number) => key.hash_one((2u8, number)),
        Json::String(text) => key.hash_one((3u8, text)),
        Json::Array(_) | Json::Object(_) if levels == 0 => 0,
        Json::Array(_) => {
            json.for_each_item(|item| combined = key.hash_one((combined, hash(item))));
            key.hash_one((4u8, combined))
        }
        Json::Object(_) => {
            json.for_each_member(|name, value| {
                combined = combined.wrapping_add(key.hash_one((name, hash(value))));
            });
            key.hash_one((5u8, combined))
        }
        Json::Foreign(_) => json.resolved(|plain| hash_within(key, plain, levels)),
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn finds_a_repeat_among_many_in_linear_work() {
        let mut items: Vec<Value> = (0..100_000).map(|n| json!({"n": n, "m": [n]})).collect();
        items.push(json!({"m": [7.0], "n": 7}));
        let looks = Cell::new(0);
        let repeat = first_repeat(items.len(), &|index| {
            looks.set(looks.get() + 1);
            items[index].as_json()
        });
        assert_eq!(repeat, Some((7, 100_000)));
        assert!(looks.get() < 2 * items.len());
    }

    #[test]
    fn kinds_never_equal_each_other() {
        assert!(unique(&[json!(0), json!(false), json!(null), json!(""), json!([]), json!({})]));
        assert!(!unique(&[json!([1]), json!([1.0])]));
    }
}

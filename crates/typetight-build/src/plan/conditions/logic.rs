//! Joining conditions, with what is constant worked out at once.

use std::collections::BTreeSet;

use crate::ir::Condition;

/// From this many keys on, one pass over a map is quicker than looking each up.
const MANY_LOOKUPS: usize = 3;

pub fn all(parts: Vec<Condition>) -> Condition {
    let flat = parts
        .into_iter()
        .flat_map(|part| if let Condition::All(inner) = part { inner } else { vec![part] });
    combine(flat.collect(), true, Condition::All)
}

pub fn any(parts: Vec<Condition>) -> Condition {
    combine(parts, false, Condition::Any)
}

fn combine(
    mut parts: Vec<Condition>,
    neutral: bool,
    join: fn(Vec<Condition>) -> Condition,
) -> Condition {
    parts.retain(|part| *part != Condition::Always(neutral));
    match parts.len() {
        _ if parts.contains(&Condition::Always(!neutral)) => Condition::Always(!neutral),
        0 => Condition::Always(neutral),
        1 => parts.remove(0),
        _ => join(parts),
    }
}

pub fn not(condition: Condition) -> Condition {
    match condition {
        Condition::Always(outcome) => Condition::Always(!outcome),
        Condition::Not(inner) => *inner,
        _ => Condition::Not(condition.into()),
    }
}

pub fn choose(condition: Condition, then: Condition, otherwise: Condition) -> Condition {
    match (condition, then, otherwise) {
        (Condition::Always(true), chosen, _) | (Condition::Always(false), _, chosen) => chosen,
        (condition, then, Condition::Always(true)) => any(vec![not(condition), then]),
        (condition, Condition::Always(true), otherwise) => any(vec![condition, otherwise]),
        (condition, then, otherwise) => Condition::If([condition, then, otherwise].into()),
    }
}

pub fn exactly_one(mut parts: Vec<Condition>) -> Condition {
    parts.retain(|part| *part != Condition::Always(false));
    let Some(sure) = parts.iter().position(|part| *part == Condition::Always(true)) else {
        return if parts.len() < 2 { any(parts) } else { Condition::ExactlyOne(parts) };
    };
    parts.remove(sure);
    not(any(parts))
}

/// The tests in a condition, in which nothing is joined.
pub fn leaves(condition: &Condition) -> Vec<&Condition> {
    match condition {
        Condition::Not(inner) => leaves(inner),
        Condition::All(parts) | Condition::Any(parts) | Condition::ExactlyOne(parts) => {
            parts.iter().flat_map(leaves).collect()
        }
        Condition::If(parts) => parts.iter().flat_map(leaves).collect(),
        _ => vec![condition],
    }
}

/// The first map mostly has none of the keys that are looked up in it, and then few tests are left.
pub fn with_one_pass(condition: Condition) -> Condition {
    let mut keys = BTreeSet::new();
    let left = without_entries(&condition, &mut keys);
    if keys.len() < MANY_LOOKUPS {
        return condition;
    }
    choose(Condition::HasAnyEntry(0, keys.into_iter().collect()), condition, left)
}

/// What is left of a condition if the first map lacks all the `keys` that it looks up there.
fn without_entries(condition: &Condition, keys: &mut BTreeSet<String>) -> Condition {
    let mut reduce = |part: &Condition| without_entries(part, keys);
    match condition {
        Condition::Not(inner) => not(reduce(inner)),
        Condition::All(parts) => all(parts.iter().map(reduce).collect()),
        Condition::Any(parts) => any(parts.iter().map(reduce).collect()),
        Condition::ExactlyOne(parts) => exactly_one(parts.iter().map(reduce).collect()),
        Condition::If(parts) => {
            let [condition, then, otherwise] = parts.each_ref().map(reduce);
            choose(condition, then, otherwise)
        }
        Condition::HasEntry(0, key) | Condition::Entry(0, key, _) => {
            keys.insert(key.clone());
            Condition::Always(matches!(condition, Condition::Entry(..)))
        }
        other => other.clone(),
    }
}

//! Joining conditions, with what is constant worked out at once.

use std::collections::{BTreeMap, BTreeSet};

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
        (condition, then, Condition::Always(false)) => all(vec![condition, then]),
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

/// The keys that a condition looks up, for the index of each map.
type Lookups = BTreeMap<usize, BTreeSet<String>>;

/// A struct's maps mostly have none of the keys that are looked up in them, and then few tests are
/// left. If they have one, `otherwise` decides, which must then agree with the condition.
pub fn with_one_pass(condition: Condition, otherwise: Condition) -> Condition {
    let mut lookups = Lookups::new();
    let left = without_entries(&condition, &mut lookups);
    if lookups.values().map(BTreeSet::len).sum::<usize>() < MANY_LOOKUPS {
        return condition;
    }
    let passes =
        lookups.into_iter().map(|(map, keys)| Condition::HasAnyEntry(map, Vec::from_iter(keys)));
    choose(any(passes.collect()), otherwise, left)
}

/// What is left of a condition if the maps lack all that it looks up there.
fn without_entries(condition: &Condition, lookups: &mut Lookups) -> Condition {
    let mut reduce = |part: &Condition| without_entries(part, lookups);
    match condition {
        Condition::Not(inner) => not(reduce(inner)),
        Condition::All(parts) => all(parts.iter().map(reduce).collect()),
        Condition::Any(parts) => any(parts.iter().map(reduce).collect()),
        Condition::ExactlyOne(parts) => exactly_one(parts.iter().map(reduce).collect()),
        Condition::If(parts) => {
            let [condition, then, otherwise] = parts.each_ref().map(reduce);
            choose(condition, then, otherwise)
        }
        Condition::HasEntry(map, key) | Condition::Entry(map, key, _) => {
            lookups.entry(*map).or_default().insert(key.clone());
            Condition::Always(matches!(condition, Condition::Entry(..)))
        }
        other => other.clone(),
    }
}

//! Many distinct values at little cost, for long arrays of unique items and objects of many keys.
//!
//! The search would have to exclude every earlier value to find the next, which is quadratic.

use serde_json::Value;

/// Values that resemble `value`, and differ for each `count`. A schema may well refuse them.
pub(super) fn variations(value: &Value, count: usize) -> Box<dyn Iterator<Item = Value> + '_> {
    match value {
        Value::String(text) => Box::new(spellings(text, count).map(Value::from)),
        Value::Number(number) => {
            let steps = [count as i64, -(count as i64)].into_iter();
            Box::new(steps.filter_map(|step| match number.as_i64() {
                Some(whole) => Some(whole.checked_add(step)?.into()),
                None => Some((number.as_f64()? + step as f64).into()),
            }))
        }
        Value::Object(members) => {
            let with = |key: String, member: Value| {
                let mut members = members.clone();
                members.insert(key, member);
                Value::Object(members)
            };
            let changed = members.iter().flat_map(move |(key, member)| {
                variations(member, count).map(move |member| with(key.clone(), member))
            });
            Box::new(changed.chain(std::iter::once_with(move || with("a".into(), count.into()))))
        }
        Value::Array(items) => Box::new(items.last().into_iter().flat_map(move |last| {
            let before = &items[..items.len() - 1];
            variations(last, count).map(|last| before.iter().cloned().chain([last]).collect())
        })),
        Value::Null | Value::Bool(_) => Box::new(std::iter::empty()),
    }
}

/// The text with `count` after it or over its end, in letters and in digits.
pub(super) fn spellings(text: &str, count: usize) -> impl Iterator<Item = String> {
    let digits = count.to_string();
    let letters: String = digits.bytes().map(|digit| char::from(digit - b'0' + b'a')).collect();
    let capitals = letters.to_uppercase();
    let kept = text.chars().count().saturating_sub(digits.len());
    let start: String = text.chars().take(kept).collect();
    [digits, letters, capitals]
        .into_iter()
        .flat_map(move |suffix| [format!("{text}{suffix}"), format!("{start}{suffix}")])
}

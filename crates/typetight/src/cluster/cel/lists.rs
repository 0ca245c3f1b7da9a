//! A list of the type `set` or `map` equals another in any order, and `+` on it is a union.
//!
//! A value of `cel` cannot carry that type, so such a list is known by its content.

use std::cell::RefCell;
use std::sync::Arc;

use kube_cel::cel::common::ast::operators;
use kube_cel::cel::objects::Key;
use kube_cel::cel::{ResolveResult, Value};

use super::library::uncorrected;

/// Functions that stand in for operators, which no rule can spell.
pub(super) const EQUALS: &str = "@equals";
pub(super) const DIFFERS: &str = "@differs";
pub(super) const ADD: &str = "@add";

pub(super) struct UnorderedList {
    pub items: Arc<Vec<Value>>,
    /// What identifies an item of a `map`. A `set` has none.
    pub keys: Vec<String>,
}

thread_local! {
    /// Those in the value that the rules at hand are about.
    pub(super) static UNORDERED: RefCell<Vec<UnorderedList>> = RefCell::default();
}

/// The keys of the list, if its order does not count.
fn keys_of(items: &[Value]) -> Option<Vec<String>> {
    UNORDERED
        .with_borrow(|lists| Some(lists.iter().find(|list| **list.items == *items)?.keys.clone()))
}

pub(super) fn compare(name: &str, operands: &[Value]) -> Option<ResolveResult> {
    let [left, right] = operands else { return None };
    Some(Ok(Value::Bool(are_equal(left, right) == (name == EQUALS))))
}

fn are_equal(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::List(left), Value::List(right)) => {
            let in_any_order =
                || left.iter().all(|item| right.iter().any(|other| are_equal(item, other)));
            left.len() == right.len()
                && (left.iter().zip(right.iter()).all(|(item, other)| are_equal(item, other))
                    || (keys_of(left).is_some() && in_any_order()))
        }
        (Value::Map(left), Value::Map(right)) => {
            left.map.len() == right.map.len()
                && left.map.iter().all(|(key, value)| {
                    right.map.get(key).is_some_and(|other| are_equal(value, other))
                })
        }
        (Value::Int(0), Value::Duration(duration)) | (Value::Duration(duration), Value::Int(0)) => {
            duration.is_zero()
        }
        _ => left == right,
    }
}

pub(super) fn join(_: &str, operands: &[Value]) -> Option<ResolveResult> {
    if let [Value::List(left), Value::List(right)] = operands
        && !left.is_empty()
        && let Some(keys) = keys_of(left)
    {
        let mut items = left.to_vec();
        for added in right.iter() {
            match items.iter_mut().find(|item| is_same_item(item, added, &keys)) {
                Some(item) => *item = added.clone(),
                None => items.push(added.clone()),
            }
        }
        let items = Arc::new(items);
        UNORDERED.with_borrow_mut(|lists| lists.push(UnorderedList { items: items.clone(), keys }));
        return Some(Ok(Value::List(items)));
    }
    match operands {
        // The `sum` of an empty list is an integer here, whatever its items would be.
        [Value::Int(0), other] | [other, Value::Int(0)] => Some(Ok(other.clone())),
        _ => Some(uncorrected(operators::ADD, false, operands)),
    }
}

fn is_same_item(left: &Value, right: &Value, keys: &[String]) -> bool {
    match (left, right) {
        (Value::Map(left), Value::Map(right)) if !keys.is_empty() => keys
            .iter()
            .map(|key| Key::from(key.clone()))
            .all(|key| left.map.get(&key) == right.map.get(&key)),
        _ => left == right,
    }
}

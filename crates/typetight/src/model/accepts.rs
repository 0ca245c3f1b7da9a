//! Whether a subschema accepts a given value, such as a member of an `enum` or a `default`.
//!
//! The answer is `None` where it would take a record of what was evaluated, which only the runtime
//! keeps. Callers then leave the question to the runtime, or call it undecided.

use std::collections::HashMap;

use serde_json::{Map, Value};
use typetight_runtime::__private::{
    AsJson, Json, Types, at_least_chars, at_most_chars, equal, unique,
};

use super::{Atom, Keyword, Model, NodeId};

impl Model {
    pub fn accepts(&self, node: NodeId, value: &Value) -> Option<bool> {
        Judge { model: self, verdicts: HashMap::new() }.node(node, value)
    }

    pub fn atom_accepts(&self, atom: Atom, value: &Value) -> Option<bool> {
        Judge { model: self, verdicts: HashMap::new() }.atom(atom, value)
    }
}

struct Judge<'m> {
    model: &'m Model,
    /// The verdict of each referenced node on the value at each address.
    verdicts: HashMap<(NodeId, *const Value), Option<bool>>,
}

/// `and` in three-valued logic.
pub(crate) fn all_of(verdicts: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let mut whole = Some(true);
    for verdict in verdicts {
        match verdict {
            Some(false) => return Some(false),
            None => whole = None,
            Some(true) => {}
        }
    }
    whole
}

fn count(verdicts: impl Iterator<Item = Option<bool>>) -> Option<u64> {
    verdicts.map(|verdict| verdict.map(u64::from)).sum()
}

impl Judge<'_> {
    fn node(&mut self, node: NodeId, value: &Value) -> Option<bool> {
        all_of(self.model.atoms(node).map(|atom| self.atom(atom, value)))
    }

    fn atom(&mut self, atom: Atom, value: &Value) -> Option<bool> {
        let model = self.model;
        match (&model[atom], value, value.as_json()) {
            (Keyword::False, ..) => Some(false),
            (Keyword::Type(types), _, json) => Some(types.overlaps(Types::of(json))),
            (listed @ (Keyword::Const(_) | Keyword::Enum(_)), _, json) => {
                Some(listed.values()?.iter().any(|known| equal(known.as_json(), json)))
            }
            (Keyword::Ref(target), ..) => {
                let key = (*target, std::ptr::from_ref(value));
                let verdict =
                    self.verdicts.get(&key).copied().unwrap_or_else(|| self.node(*target, value));
                self.verdicts.insert(key, verdict);
                verdict
            }
            (Keyword::AllOf(parts), ..) => all_of(parts.iter().map(|&part| self.node(part, value))),
            (Keyword::AnyOf(branches), ..) => {
                all_of(branches.iter().map(|&branch| self.node(branch, value).map(|fits| !fits)))
                    .map(|none| !none)
            }
            (Keyword::OneOf(branches), ..) => {
                Some(count(branches.iter().map(|&branch| self.node(branch, value)))? == 1)
            }
            (Keyword::Not(forbidden), ..) => self.node(*forbidden, value).map(|fits| !fits),
            (Keyword::If { condition, then, otherwise }, ..) => {
                let branch = if self.node(*condition, value)? { then } else { otherwise };
                branch.map_or(Some(true), |branch| self.node(branch, value))
            }
            (Keyword::Minimum(bound), _, Json::Number(number)) => Some(bound.admits_above(number)),
            (Keyword::Maximum(bound), _, Json::Number(number)) => Some(bound.admits_below(number)),
            (Keyword::MultipleOf(divisor), _, Json::Number(number)) => {
                Some(number.is_multiple_of(*divisor))
            }
            (Keyword::MinLength(limit), Value::String(text), _) => {
                Some(at_least_chars(text, *limit))
            }
            (Keyword::MaxLength(limit), Value::String(text), _) => {
                Some(at_most_chars(text, *limit))
            }
            (Keyword::Pattern(pattern), Value::String(text), _) => model[*pattern].search(text),
            (Keyword::Format(format), Value::String(text), _) => Some(format.matches(text)),
            (_, Value::Array(items), _) => self.array(atom, items),
            (_, Value::Object(members), _) => self.object(atom, value, members),
            _ => Some(true),
        }
    }

    fn array(&mut self, atom: Atom, items: &[Value]) -> Option<bool> {
        let model = self.model;
        match &model[atom] {
            Keyword::PrefixItems(_) | Keyword::Items(_) => {
                all_of(items.iter().enumerate().filter_map(|(index, item)| {
                    Some(self.node(model.item_schema(atom, index)?, item))
                }))
            }
            Keyword::Contains { schema, min, max, .. } => {
                let found = count(items.iter().map(|item| self.node(*schema, item)))?;
                Some(found >= *min && max.is_none_or(|max| found <= max))
            }
            Keyword::MinItems(limit) => Some(items.len() as u64 >= *limit),
            Keyword::MaxItems(limit) => Some(items.len() as u64 <= *limit),
            Keyword::UniqueItems => Some(unique(items)),
            Keyword::UnevaluatedItems(rest) => {
                all_of(items.iter().map(|item| self.node(*rest, item))).filter(|&fits| fits)
            }
            _ => Some(true),
        }
    }

    fn object(&mut self, atom: Atom, value: &Value, members: &Map<String, Value>) -> Option<bool> {
        let model = self.model;
        let has = |key: &String| members.contains_key(key);
        match &model[atom] {
            Keyword::Properties(_)
            | Keyword::PatternProperties(_)
            | Keyword::AdditionalProperties(_) => {
                let pairs = members.iter().flat_map(|(key, member)| {
                    model
                        .property_schemas(atom, key)
                        .into_iter()
                        .map(move |schema| (schema, member))
                });
                all_of(pairs.map(|(schema, member)| self.node(schema, member)))
            }
            // A fresh judge for each key, because these values do not outlive the call.
            Keyword::PropertyNames(schema) => {
                all_of(members.keys().map(|key| model.accepts(*schema, &key.as_str().into())))
            }
            Keyword::Required(keys) => Some(keys.iter().all(has)),
            Keyword::DependentRequired { keys, .. } => {
                Some(keys.iter().all(|(key, needs)| !has(key) || needs.iter().all(has)))
            }
            Keyword::DependentSchemas(dependents) => all_of(
                dependents
                    .iter()
                    .filter(|(key, _)| has(key))
                    .map(|(_, schema)| self.node(*schema, value)),
            ),
            Keyword::MinProperties(limit) => Some(members.len() as u64 >= *limit),
            Keyword::MaxProperties(limit) => Some(members.len() as u64 <= *limit),
            Keyword::UnevaluatedProperties(rest) => {
                let evaluated = model.evaluated(atom);
                let others = members.iter().filter(|(key, _)| {
                    !evaluated.as_ref().is_some_and(|known| known.covers(model, key))
                });
                all_of(others.map(|(_, member)| self.node(*rest, member)))
                    .filter(|&fits| fits || evaluated.is_some())
            }
            _ => Some(true),
        }
    }
}

//! Telling subschemas apart by what they assert, whatever their annotations, order and place.

use indexmap::IndexSet;
use serde_json::Value;
use typetight_runtime::__private::{AsJson, Json};
use typetight_runtime::Number;

use super::{Atom, Keyword, Model, NodeId};
use crate::digest::digest;

impl Model {
    /// A digest of the keywords and all that they apply. It is stored in `typetight.toml`, so what
    /// goes into it must never change.
    pub fn fingerprint(&self, atoms: &[Atom]) -> String {
        let mut met = IndexSet::new();
        let mut text = self.spell_all(atoms.iter().copied(), &mut |node| met.insert_full(node).0);
        let mut next = 0;
        while let Some(&node) = met.get_index(next) {
            text += &self.spell_all(self.atoms(node), &mut |node| met.insert_full(node).0);
            next += 1;
        }
        format!("{:016x}", digest(&text))
    }

    fn spell_all(
        &self,
        atoms: impl Iterator<Item = Atom>,
        number: &mut dyn FnMut(NodeId) -> usize,
    ) -> String {
        let mut atoms: Vec<Atom> = atoms.collect();
        atoms.sort_by_key(|&atom| self[atom].name());
        atoms.into_iter().map(|atom| self.spell(atom, number)).collect::<String>() + "\n"
    }

    /// A keyword as text, with `number` standing in for each subschema.
    pub fn spell(&self, atom: Atom, number: &mut dyn FnMut(NodeId) -> usize) -> String {
        let text = |text: &str| format!("{}:{text}", text.len());
        let sorted = |mut parts: Vec<String>| {
            parts.sort();
            parts.join(",")
        };
        let mut named = |mut entries: Vec<(&str, NodeId)>| {
            entries.sort();
            entries
                .into_iter()
                .map(|(key, node)| format!("{}={},", text(key), number(node)))
                .collect::<String>()
        };
        let keyword = &self[atom];
        let operand = match keyword {
            Keyword::Type(types) => types.names().join(","),
            Keyword::Const(_) | Keyword::Enum(_) => {
                sorted(keyword.values().unwrap_or_default().iter().map(canonical).collect())
            }
            Keyword::Minimum(bound) | Keyword::Maximum(bound) => canonical_number(bound.limit),
            Keyword::MultipleOf(divisor) => canonical_number(*divisor),
            Keyword::MinLength(count)
            | Keyword::MaxLength(count)
            | Keyword::MinItems(count)
            | Keyword::MaxItems(count)
            | Keyword::MinProperties(count)
            | Keyword::MaxProperties(count) => count.to_string(),
            Keyword::Pattern(pattern) => text(&self[*pattern].source),
            Keyword::Format(format) => format.id.to_owned(),
            Keyword::UniqueKeys(keys) => {
                sorted(keys.iter().map(|(key, absent)| text(key) + &canonical(absent)).collect())
            }
            Keyword::Required(keys) => sorted(keys.iter().map(|key| text(key)).collect()),
            Keyword::DependentRequired { keys, .. } => sorted(
                keys.iter()
                    .flat_map(|(key, needs)| {
                        needs.iter().map(move |needed| text(key) + &text(needed))
                    })
                    .collect(),
            ),
            Keyword::Properties(properties) => {
                named(properties.iter().map(|(key, node)| (key.as_str(), *node)).collect())
            }
            Keyword::PatternProperties(patterns) => named(
                patterns
                    .iter()
                    .map(|(pattern, node)| (self[*pattern].source.as_str(), *node))
                    .collect(),
            ),
            Keyword::DependentSchemas(dependents) => {
                named(dependents.iter().map(|(key, node)| (key.as_str(), *node)).collect())
            }
            Keyword::If { condition, then, otherwise } => named(
                [("if", Some(*condition)), ("then", *then), ("else", *otherwise)]
                    .into_iter()
                    .filter_map(|(key, node)| Some((key, node?)))
                    .collect(),
            ),
            Keyword::Contains { schema, min, max, evaluates } => {
                format!("{},{min},{},{evaluates}", number(*schema), max.unwrap_or(u64::MAX))
            }
            Keyword::AllOf(nodes) | Keyword::AnyOf(nodes) | Keyword::OneOf(nodes) => {
                sorted(nodes.iter().map(|&node| number(node).to_string()).collect())
            }
            Keyword::False
            | Keyword::UniqueItems
            | Keyword::PrefixItems(_)
            | Keyword::Items(_)
            | Keyword::AdditionalProperties(_)
            | Keyword::PropertyNames(_)
            | Keyword::Ref(_)
            | Keyword::Not(_)
            | Keyword::UnevaluatedItems(_)
            | Keyword::UnevaluatedProperties(_) => {
                keyword.children().into_iter().map(|node| format!("{},", number(node))).collect()
            }
        };
        format!("{}({operand})", keyword.name())
    }
}

/// Text that is the same for two values exactly if JSON Schema calls them equal.
pub fn canonical(value: &Value) -> String {
    match (value, value.as_json()) {
        (_, Json::Number(number)) => canonical_number(number),
        (Value::Array(items), _) => {
            format!("[{}]", items.iter().map(canonical).collect::<Vec<_>>().join(","))
        }
        (Value::Object(members), _) => {
            let mut members: Vec<String> = members
                .iter()
                .map(|(key, member)| format!("{}:{}", Value::from(key.as_str()), canonical(member)))
                .collect();
            members.sort();
            format!("{{{}}}", members.join(","))
        }
        _ => value.to_string(),
    }
}

fn canonical_number(number: Number) -> String {
    number.as_integer().map_or_else(|| number.to_string(), |integer| integer.to_string())
}

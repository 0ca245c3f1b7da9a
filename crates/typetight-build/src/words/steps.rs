//! What a subschema adds to the name of the one that holds it.

use typetight_runtime::__private::{Types, tokens};
use typetight_schema::model::{Atom, Keyword, NodeId};

use super::namer::{Namer, pattern_words, word};
use super::path::is_bland;
use super::wording::common_ends;
use crate::identifiers::value_words;
use crate::outline::Holder;

impl Namer<'_> {
    pub fn step(&mut self, holder: Holder, node: NodeId) -> String {
        let model = self.model;
        let Holder { keyword, position, is_for_keys } = holder;
        let last_token = || word(&tokens(&model[node].pointer).last().unwrap_or_default());
        // An object in a map is named as one in a list is.
        let is_object = model[node].types.possible.without(Types::NULL) == Types::OBJECT;
        match &model[keyword] {
            _ if is_for_keys => "Key".into(),
            Keyword::PropertyNames(_) => "Key".into(),
            Keyword::Properties(properties) => word(&properties[position].0),
            Keyword::PatternProperties(patterns) if patterns.len() > 1 => {
                format!("{}Value", pattern_words(&model[patterns[position].0].source))
            }
            Keyword::PatternProperties(_) | Keyword::AdditionalProperties(_) if is_object => {
                "Entry".into()
            }
            Keyword::PatternProperties(_)
            | Keyword::AdditionalProperties(_)
            | Keyword::UnevaluatedProperties(_) => "Value".into(),
            Keyword::DependentSchemas(_) => format!("With{}", last_token()),
            Keyword::PrefixItems(_) => format!("Item{position}"),
            Keyword::Items(_) | Keyword::UnevaluatedItems(_) => "Item".into(),
            // The branch for a parent itself would repeat its name.
            Keyword::AnyOf(_) | Keyword::OneOf(_) if self.outline.is_branch_for_parent(node) => {
                "Base".into()
            }
            Keyword::AnyOf(_) | Keyword::OneOf(_) => self.branch_label(keyword, position),
            // The sides of an `if` that stands alone are named as the branches of a union are.
            &Keyword::If { condition, then: Some(then), otherwise: Some(_) }
                if node != condition && self.outline.stands_alone(keyword) =>
            {
                self.branch_label(keyword, usize::from(node != then))
            }
            _ => self.side_words(keyword, node).unwrap_or_else(last_token),
        }
    }

    /// A side of an `if` is named after what that tests: `Card` and `NotCard`, `WithUrl` and
    /// `WithoutUrl`.
    pub fn side_words(&self, keyword: Atom, side: NodeId) -> Option<String> {
        let model = self.model;
        let Keyword::If { condition, then, .. } = model[keyword] else { return None };
        if side == condition {
            return None;
        }
        let is_then = then == Some(side);
        if let Some(tested) = self.tested_values(condition) {
            return Some(if is_then { tested } else { format!("Not{tested}") });
        }
        let key = model.flatten(&[condition]).into_iter().find_map(|atom| match &model[atom] {
            Keyword::Required(keys) if model.properties(atom.node).is_none() => keys.first(),
            _ => None,
        })?;
        Some(format!("{}{}", if is_then { "With" } else { "Without" }, word(key)))
    }

    /// Words for the values that a condition demands of a property: `Card`. For several, those
    /// that they start with, or else `CardLike`.
    fn tested_values(&self, condition: NodeId) -> Option<String> {
        let model = self.model;
        let atoms = model.closure(vec![condition], Keyword::children);
        if atoms.iter().any(|&atom| matches!(model[atom], Keyword::Not(_))) {
            return None;
        }
        let listed = model.declared(&atoms).into_iter().filter_map(|(key, property)| {
            Some((
                key,
                model.flatten(&[property]).into_iter().find_map(|atom| model[atom].values())?,
            ))
        });
        let (key, values) = listed.min_by_key(|&(key, _)| key)?;
        let value = word(&value_words(values.first()?));
        let all = Vec::from_iter(values.iter().map(|value| word(&value_words(value))));
        let [_, start] = common_ends(&all);
        if values.len() > 1 && !is_bland(&start) {
            return Some(start);
        }
        let says_little = is_bland(&value) || matches!(&*value, "True" | "False");
        let key = if says_little { word(key) } else { String::new() };
        Some(format!("{key}{value}{}", if values.len() > 1 { "Like" } else { "" }))
    }

    /// The labels of the two structs for an `if` with other keywords beside it.
    pub fn side_label(&mut self, keyword: Atom, is_then: bool) -> String {
        let sides = self.outline.alternatives(keyword);
        let then = self.path_to_node(sides[0]).last_step().to_owned();
        let otherwise = self.path_to_node(sides[1]).last_step().to_owned();
        if is_then {
            then
        } else if otherwise == then {
            format!("Not{then}")
        } else {
            otherwise
        }
    }
}

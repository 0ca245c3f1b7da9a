//! The ways to change one keyword of a subschema.

use serde_json::Value;
use typetight_runtime::__private::quoted;
use typetight_schema::model::{Atom, Bound, Keyword, Model, NodeId};

/// A subschema that refuses more, so that a valid document shows what the original allows. Or one
/// that lacks an assertion.
pub(super) struct Variation {
    pub description: String,
    /// The keyword of the assertion that it lacks.
    pub assertion: Option<Atom>,
    change: Change,
}

enum Change {
    /// It accepts nothing.
    Refuse,
    Remove(usize),
    Replace(usize, Keyword),
    /// The `enum` at this index loses the value at that.
    Unlist(usize, usize),
}

impl Variation {
    pub fn keywords(&self, model: &Model, node: NodeId) -> Vec<Keyword> {
        let mut keywords = model.keywords(node).to_vec();
        match self.change {
            Change::Refuse => keywords = vec![Keyword::False],
            Change::Remove(index) => drop(keywords.remove(index)),
            Change::Replace(index, ref keyword) => keywords[index] = keyword.clone(),
            Change::Unlist(index, position) => {
                let values = keywords[index].values().unwrap_or_default();
                keywords[index] = Keyword::Enum(without(values, position).into());
            }
        }
        keywords
    }
}

pub(super) fn variations(model: &Model, node: NodeId) -> Vec<Variation> {
    let address = model.address(node);
    let mut all = Vec::new();
    if !matches!(model.keywords(node), [Keyword::False]) {
        all.push(Variation {
            description: format!("has a value for {address}"),
            assertion: None,
            change: Change::Refuse,
        });
    }
    for atom in model.atoms(node) {
        let address = format!("{}#{}", model[model[node].document].name, model.atom_pointer(atom));
        if let Keyword::Enum(values) = &model[atom] {
            for (position, value) in values.iter().enumerate() {
                let description = format!("has the value {} of {address}", shown(value));
                all.push(Variation {
                    description,
                    assertion: None,
                    change: Change::Unlist(atom.index, position),
                });
            }
        }
        for (part, change) in weakenings(&model[atom], atom.index) {
            all.push(Variation {
                description: format!("tests {part}{address}"),
                assertion: Some(atom),
                change,
            });
        }
    }
    all
}

/// Each assertion of a keyword: the words for its part of that, and how it is removed.
fn weakenings(keyword: &Keyword, index: usize) -> Vec<(String, Change)> {
    let whole = (String::new(), Change::Remove(index));
    let part = |words: &str, keyword| (format!("{words} of "), Change::Replace(index, keyword));
    match *keyword {
        Keyword::Required(ref keys) => {
            let each = keys.iter().enumerate();
            each.map(|(position, key)| {
                part(&quoted(key), Keyword::Required(without(keys, position)))
            })
            .collect()
        }
        Keyword::DependentRequired { ref keys, legacy } => {
            let mut parts = Vec::new();
            for (dependent, (key, needs)) in keys.iter().enumerate() {
                for (position, need) in needs.iter().enumerate() {
                    let mut keys = keys.clone();
                    keys[dependent].1.remove(position);
                    let words = format!("{} for {}", quoted(need), quoted(key));
                    parts.push(part(&words, Keyword::DependentRequired { keys, legacy }));
                }
            }
            parts
        }
        Keyword::Minimum(bound) if bound.exclusive => {
            vec![part("the limit itself", Keyword::Minimum(Bound { exclusive: false, ..bound }))]
        }
        Keyword::Maximum(bound) if bound.exclusive => {
            vec![part("the limit itself", Keyword::Maximum(Bound { exclusive: false, ..bound }))]
        }
        Keyword::Contains { schema, min, max, evaluates } => {
            let mut parts = vec![whole];
            if min != 1 {
                parts.push(part(
                    "the minContains",
                    Keyword::Contains { schema, min: 1, max, evaluates },
                ));
            }
            if max.is_some() {
                parts.push(part(
                    "the maxContains",
                    Keyword::Contains { schema, min, max: None, evaluates },
                ));
            }
            parts
        }
        Keyword::False
        | Keyword::Type(_)
        | Keyword::Const(_)
        | Keyword::Enum(_)
        | Keyword::Minimum(_)
        | Keyword::Maximum(_)
        | Keyword::MultipleOf(_)
        | Keyword::MinLength(_)
        | Keyword::MaxLength(_)
        | Keyword::Pattern(_)
        | Keyword::Format(_)
        | Keyword::MinItems(_)
        | Keyword::MaxItems(_)
        | Keyword::UniqueItems
        | Keyword::UniqueKeys(_)
        | Keyword::MinProperties(_)
        | Keyword::MaxProperties(_)
        | Keyword::Ref(_)
        | Keyword::AnyOf(_)
        | Keyword::OneOf(_)
        | Keyword::Not(_) => vec![whole],
        // These assert only what their subschemas do, which have cases of their own.
        Keyword::PrefixItems(_)
        | Keyword::Items(_)
        | Keyword::Properties(_)
        | Keyword::PatternProperties(_)
        | Keyword::AdditionalProperties(_)
        | Keyword::PropertyNames(_)
        | Keyword::DependentSchemas(_)
        | Keyword::AllOf(_)
        | Keyword::If { .. }
        | Keyword::UnevaluatedItems(_)
        | Keyword::UnevaluatedProperties(_) => Vec::new(),
    }
}

fn without<T: Clone>(items: &[T], position: usize) -> Vec<T> {
    [&items[..position], &items[position + 1..]].concat()
}

fn shown(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), quoted)
}

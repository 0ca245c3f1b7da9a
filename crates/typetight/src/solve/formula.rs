//! Conditions on one value, and how a subschema breaks down into them.

use std::borrow::Cow;

use Formula::{All, Any, Has, Node};
use serde_json::Value;
use typetight_runtime::__private::{AsJson, equal};
use typetight_schema::model::{Atom, Keyword, Model, NodeId, PatternId};

use super::Writer;

/// A `bool` says whether the thing must hold or must fail.
#[derive(Clone)]
pub(crate) enum Formula<'m> {
    Node(NodeId, bool),
    Keyword(Atom, bool),
    /// The object has this key.
    Has(&'m str, bool),
    /// The object has this key, and the node refuses its value.
    BadProperty(&'m str, NodeId),
    /// The array has this item, and the node refuses it.
    BadItem(usize, NodeId),
    /// The string matches.
    Matches(PatternId, bool),
    OtherThan(Cow<'m, [Value]>),
    /// Of the branches of a `oneOf`, the one at this index accepts the value, and no other.
    Only(Atom, usize),
    /// The value has only the keys that these subschemas declare.
    WrittenBy(Writer),
    All(Vec<Formula<'m>>),
    Any(Vec<Formula<'m>>),
}

/// `and` in three-valued logic.
pub(super) fn all_of(verdicts: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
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

impl<'m> Formula<'m> {
    /// A keyword in simpler terms, for a value of a type that it concerns. `None` if it is simple.
    pub(super) fn expand(model: &'m Model, atom: Atom, holds: bool) -> Option<Self> {
        // De Morgan: when the keyword must fail, `and` and `or` trade places.
        let (and, or): (fn(_) -> _, fn(_) -> _) = if holds { (All, Any) } else { (Any, All) };
        let each =
            |nodes: &[NodeId], holds: bool| nodes.iter().map(|&node| Node(node, holds)).collect();
        let has_all = |keys: &'m [String]| and(keys.iter().map(|key| Has(key, holds)).collect());
        Some(match &model[atom] {
            Keyword::Ref(target) => Node(*target, holds),
            Keyword::Not(forbidden) => Node(*forbidden, !holds),
            Keyword::AllOf(parts) => and(each(parts, holds)),
            Keyword::AnyOf(branches) => or(each(branches, holds)),
            Keyword::OneOf(branches) if holds => {
                Any((0..branches.len()).map(|chosen| Self::Only(atom, chosen)).collect())
            }
            Keyword::OneOf(branches) => {
                let two = (1..branches.len()).map(|second| {
                    All(vec![Node(branches[second], true), Any(each(&branches[..second], true))])
                });
                Any([All(each(branches, false))].into_iter().chain(two).collect())
            }
            Keyword::If { condition, then, otherwise } => {
                let case = |met: bool, branch: &Option<NodeId>| {
                    All(vec![Node(*condition, met), and(each(branch.as_slice(), holds))])
                };
                Any(vec![case(true, then), case(false, otherwise)])
            }
            Keyword::Required(keys) => has_all(keys),
            Keyword::DependentRequired { keys, .. } => and(keys
                .iter()
                .map(|(key, needs)| or(vec![Has(key, !holds), has_all(needs)]))
                .collect()),
            Keyword::DependentSchemas(dependents) => {
                let case = |(key, schema): &'m (String, NodeId)| match holds {
                    true => {
                        Any(vec![Has(key, false), All(vec![Has(key, true), Node(*schema, true)])])
                    }
                    false => All(vec![Has(key, true), Node(*schema, false)]),
                };
                and(dependents.iter().map(case).collect())
            }
            Keyword::Properties(properties) if !holds => {
                Any(properties.iter().map(|(key, node)| Self::BadProperty(key, *node)).collect())
            }
            Keyword::PrefixItems(prefix) if !holds => Any(prefix
                .iter()
                .enumerate()
                .map(|(index, &node)| Self::BadItem(index, node))
                .collect()),
            listed @ (Keyword::Const(_) | Keyword::Enum(_)) if !holds => {
                Self::OtherThan(listed.values()?.into())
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
            | Keyword::PrefixItems(_)
            | Keyword::Items(_)
            | Keyword::Contains { .. }
            | Keyword::MinItems(_)
            | Keyword::MaxItems(_)
            | Keyword::UniqueItems
            | Keyword::UniqueKeys(_)
            | Keyword::Properties(_)
            | Keyword::PatternProperties(_)
            | Keyword::AdditionalProperties(_)
            | Keyword::PropertyNames(_)
            | Keyword::MinProperties(_)
            | Keyword::MaxProperties(_)
            | Keyword::UnevaluatedItems(_)
            | Keyword::UnevaluatedProperties(_) => return None,
        })
    }

    /// `None` where the model cannot tell.
    pub fn holds_for(&self, model: &Model, value: &Value) -> Option<bool> {
        let refuses = |child: Option<&Value>, node: &NodeId| {
            child.map_or(Some(false), |child| model.accepts(*node, child).map(|accepted| !accepted))
        };
        match self {
            Node(node, holds) => Some(model.accepts(*node, value)? == *holds),
            Self::Keyword(atom, holds) => Some(model.atom_accepts(*atom, value)? == *holds),
            Self::Only(union, chosen) => Some(
                model.accepts(model[*union].branches()?[*chosen], value)?
                    && model.atom_accepts(*union, value)?,
            ),
            Self::WrittenBy(writer) => Some(writer.writes(model, value)),
            Has(key, holds) => Some(value.get(key).is_some() == *holds),
            Self::BadProperty(key, node) => refuses(value.get(key), node),
            Self::BadItem(index, node) => refuses(value.get(index), node),
            Self::Matches(pattern, holds) => {
                Some(model[*pattern].search(value.as_str()?)? == *holds)
            }
            Self::OtherThan(others) => {
                Some(!others.iter().any(|other| equal(other.as_json(), value.as_json())))
            }
            All(parts) => all_of(parts.iter().map(|part| part.holds_for(model, value))),
            Any(options) => all_of(
                options.iter().map(|option| option.holds_for(model, value).map(|holds| !holds)),
            )
            .map(|none| !none),
        }
    }

    /// A keyword to point at when this condition cannot be decided.
    pub(super) fn atom(&self, model: &Model) -> Option<Atom> {
        match self {
            Self::Keyword(atom, _) | Self::Only(atom, _) => Some(*atom),
            Node(node, _) | Self::BadProperty(_, node) | Self::BadItem(_, node) => {
                model.atoms(*node).next()
            }
            All(parts) | Any(parts) => parts.iter().find_map(|part| part.atom(model)),
            Has(..) | Self::Matches(..) | Self::OtherThan(_) | Self::WrittenBy(_) => None,
        }
    }
}

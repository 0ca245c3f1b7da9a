//! The one vocabulary of keywords, which the generator and the evaluator share.
//!
//! A stage that must know every keyword matches them all by name, so a new one fails to compile
//! until each of those stages handles it.

use serde_json::Value;

use super::{Bound, Named, NodeId, PatternId, Types, Values};
use crate::formats::Format;
use crate::value::Number;

/// An assertion, spelled the same for every draft.
#[derive(Clone)]
pub enum Keyword {
    /// The schema `false`.
    False,
    Type(Types),
    Const(Value),
    Enum(Values),
    Minimum(Bound),
    Maximum(Bound),
    MultipleOf(Number),
    MinLength(u64),
    MaxLength(u64),
    Pattern(PatternId),
    Format(&'static Format),
    PrefixItems(Vec<NodeId>),
    /// Applies to the items after the prefix.
    Items(NodeId),
    /// `evaluates` is whether matching items count for `unevaluatedItems`, as in 2020-12.
    Contains {
        schema: NodeId,
        min: u64,
        max: Option<u64>,
        evaluates: bool,
    },
    MinItems(u64),
    MaxItems(u64),
    UniqueItems,
    /// No two items agree in all these properties. Each has the value that stands in where it is
    /// absent.
    UniqueKeys(Vec<(String, Value)>),
    Properties(Named<NodeId>),
    PatternProperties(Vec<(PatternId, NodeId)>),
    AdditionalProperties(NodeId),
    PropertyNames(NodeId),
    Required(Vec<String>),
    /// `legacy` is whether the source calls it `dependencies`.
    DependentRequired {
        keys: Vec<(String, Vec<String>)>,
        legacy: bool,
    },
    DependentSchemas(Vec<(String, NodeId)>),
    MinProperties(u64),
    MaxProperties(u64),
    Ref(NodeId),
    AllOf(Vec<NodeId>),
    AnyOf(Vec<NodeId>),
    OneOf(Vec<NodeId>),
    Not(NodeId),
    If {
        condition: NodeId,
        then: Option<NodeId>,
        otherwise: Option<NodeId>,
    },
    UnevaluatedItems(NodeId),
    UnevaluatedProperties(NodeId),
}

/// The keywords that hold neither a subschema nor a pattern.
macro_rules! plain_keywords {
    () => {
        False
            | Type(_)
            | Const(_)
            | Enum(_)
            | Minimum(_)
            | Maximum(_)
            | MultipleOf(_)
            | MinLength(_)
            | MaxLength(_)
            | Format(_)
            | MinItems(_)
            | MaxItems(_)
            | UniqueItems
            | UniqueKeys(_)
            | Required(_)
            | DependentRequired { .. }
            | MinProperties(_)
            | MaxProperties(_)
    };
}

impl Keyword {
    /// Its name in a schema of the current draft, apart from `dependencies`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::False => "false",
            Self::Type(_) => "type",
            Self::Const(_) => "const",
            Self::Enum(_) => "enum",
            Self::Minimum(Bound { exclusive: false, .. }) => "minimum",
            Self::Minimum(_) => "exclusiveMinimum",
            Self::Maximum(Bound { exclusive: false, .. }) => "maximum",
            Self::Maximum(_) => "exclusiveMaximum",
            Self::MultipleOf(_) => "multipleOf",
            Self::MinLength(_) => "minLength",
            Self::MaxLength(_) => "maxLength",
            Self::Pattern(_) => "pattern",
            Self::Format(_) => "format",
            Self::PrefixItems(_) => "prefixItems",
            Self::Items(_) => "items",
            Self::Contains { .. } => "contains",
            Self::MinItems(_) => "minItems",
            Self::MaxItems(_) => "maxItems",
            Self::UniqueItems => "uniqueItems",
            Self::UniqueKeys(_) => "x-kubernetes-list-map-keys",
            Self::Properties(_) => "properties",
            Self::PatternProperties(_) => "patternProperties",
            Self::AdditionalProperties(_) => "additionalProperties",
            Self::PropertyNames(_) => "propertyNames",
            Self::Required(_) => "required",
            Self::DependentRequired { legacy: false, .. } => "dependentRequired",
            Self::DependentRequired { .. } => "dependencies",
            Self::DependentSchemas(_) => "dependentSchemas",
            Self::MinProperties(_) => "minProperties",
            Self::MaxProperties(_) => "maxProperties",
            Self::Ref(_) => "$ref",
            Self::AllOf(_) => "allOf",
            Self::AnyOf(_) => "anyOf",
            Self::OneOf(_) => "oneOf",
            Self::Not(_) => "not",
            Self::If { .. } => "if",
            Self::UnevaluatedItems(_) => "unevaluatedItems",
            Self::UnevaluatedProperties(_) => "unevaluatedProperties",
        }
    }

    /// The types of value that the keyword looks at. It lets all others pass.
    #[inline]
    pub fn concerns(&self) -> Types {
        use Keyword::*;
        match self {
            Minimum(_) | Maximum(_) | MultipleOf(_) => Types::NUMBER,
            MinLength(_) | MaxLength(_) | Pattern(_) | Format(_) => Types::STRING,
            PrefixItems(_)
            | Items(_)
            | Contains { .. }
            | MinItems(_)
            | MaxItems(_)
            | UniqueItems
            | UniqueKeys(_)
            | UnevaluatedItems(_) => Types::ARRAY,
            Properties(_)
            | PatternProperties(_)
            | AdditionalProperties(_)
            | PropertyNames(_)
            | Required(_)
            | DependentRequired { .. }
            | DependentSchemas(_)
            | MinProperties(_)
            | MaxProperties(_)
            | UnevaluatedProperties(_) => Types::OBJECT,
            False
            | Type(_)
            | Const(_)
            | Enum(_)
            | Ref(_)
            | AllOf(_)
            | AnyOf(_)
            | OneOf(_)
            | Not(_)
            | If { .. } => Types::ALL,
        }
    }

    /// Its subschemas, and the target of a reference.
    pub fn children(&self) -> Vec<NodeId> {
        use Keyword::*;
        match self {
            PrefixItems(nodes) | AllOf(nodes) | AnyOf(nodes) | OneOf(nodes) => nodes.clone(),
            Properties(properties) => properties.values().copied().collect(),
            PatternProperties(patterns) => patterns.iter().map(|pattern| pattern.1).collect(),
            DependentSchemas(dependents) => {
                dependents.iter().map(|dependent| dependent.1).collect()
            }
            If { condition, then, otherwise } => {
                [Some(*condition), *then, *otherwise].into_iter().flatten().collect()
            }
            Items(node)
            | Contains { schema: node, .. }
            | AdditionalProperties(node)
            | PropertyNames(node)
            | Ref(node)
            | Not(node)
            | UnevaluatedItems(node)
            | UnevaluatedProperties(node) => vec![*node],
            plain_keywords!() | Pattern(_) => Vec::new(),
        }
    }

    /// The subschemas that apply to the same value as the keyword does.
    pub fn in_place(&self) -> Vec<NodeId> {
        let is_in_place =
            self.concerns() == Types::ALL || matches!(self, Self::DependentSchemas(_));
        if is_in_place { self.children() } else { Vec::new() }
    }

    /// Gives its subschemas and patterns other indices, for another table.
    pub fn renumber(
        &mut self,
        mut node: impl FnMut(NodeId) -> NodeId,
        mut pattern: impl FnMut(PatternId) -> PatternId,
    ) {
        use Keyword::*;
        let mut node = |id: &mut NodeId| *id = node(*id);
        match self {
            Pattern(own) => *own = pattern(*own),
            PatternProperties(entries) => entries.iter_mut().for_each(|(key, schema)| {
                *key = pattern(*key);
                node(schema);
            }),
            Properties(properties) => properties.values_mut().for_each(node),
            DependentSchemas(dependents) => {
                dependents.iter_mut().for_each(|(_, schema)| node(schema))
            }
            PrefixItems(list) | AllOf(list) | AnyOf(list) | OneOf(list) => {
                list.iter_mut().for_each(node)
            }
            If { condition, then, otherwise } => {
                [condition].into_iter().chain(then).chain(otherwise).for_each(node)
            }
            Items(schema)
            | Contains { schema, .. }
            | AdditionalProperties(schema)
            | PropertyNames(schema)
            | Ref(schema)
            | Not(schema)
            | UnevaluatedItems(schema)
            | UnevaluatedProperties(schema) => node(schema),
            plain_keywords!() => {}
        }
    }

    /// The subschemas of `$ref` and `allOf`, which always apply.
    pub fn conjuncts(&self) -> Option<&[NodeId]> {
        match self {
            Self::Ref(node) => Some(std::slice::from_ref(node)),
            Self::AllOf(nodes) => Some(nodes),
            _ => None,
        }
    }

    /// The subschemas of `anyOf` and `oneOf`.
    pub fn branches(&self) -> Option<&[NodeId]> {
        match self {
            Self::AnyOf(nodes) | Self::OneOf(nodes) => Some(nodes),
            _ => None,
        }
    }

    /// The values of `const` and `enum`.
    pub fn values(&self) -> Option<&[Value]> {
        match self {
            Self::Const(value) => Some(std::slice::from_ref(value)),
            Self::Enum(values) => Some(values),
            _ => None,
        }
    }
}

use indexmap::IndexMap;
use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_runtime::__private::formats::Format;
use typetight_runtime::Number;

use super::{NodeId, PatternId};

/// An assertion, spelled the same for every draft.
pub(crate) enum Keyword {
    /// The schema `false`.
    False,
    Type(Types),
    Const(Value),
    Enum(Vec<Value>),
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
    Properties(IndexMap<String, NodeId>),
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bound {
    pub limit: Number,
    pub exclusive: bool,
}

impl Bound {
    pub fn admits_above(self, number: Number) -> bool {
        number > self.limit || (number == self.limit && !self.exclusive)
    }

    pub fn admits_below(self, number: Number) -> bool {
        number < self.limit || (number == self.limit && !self.exclusive)
    }

    /// The least integer that this lower bound admits. It saturates.
    pub fn least_integer(self) -> i128 {
        self.whole().map_or(self.limit.as_f64().ceil() as i128, |whole| {
            whole.saturating_add(self.exclusive.into())
        })
    }

    /// The greatest integer that this upper bound admits. It saturates.
    pub fn greatest_integer(self) -> i128 {
        self.whole().map_or(self.limit.as_f64().floor() as i128, |whole| {
            whole.saturating_sub(self.exclusive.into())
        })
    }

    fn whole(self) -> Option<i128> {
        self.limit
            .as_integer()
            .map(i128::from)
            .or(self.limit.is_whole().then(|| self.limit.as_f64() as i128))
    }
}

impl Keyword {
    /// The name that the runtime's tables know it by.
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

    /// The subschemas that apply to the same value as the keyword does.
    pub fn in_place(&self) -> Vec<NodeId> {
        match self {
            Self::Ref(node) | Self::Not(node) => vec![*node],
            Self::AllOf(nodes) | Self::AnyOf(nodes) | Self::OneOf(nodes) => nodes.clone(),
            Self::If { condition, then, otherwise } => {
                [Some(*condition), *then, *otherwise].into_iter().flatten().collect()
            }
            Self::DependentSchemas(dependents) => {
                dependents.iter().map(|dependent| dependent.1).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn children(&self) -> Vec<NodeId> {
        use Keyword::*;
        match self {
            PrefixItems(nodes) => nodes.clone(),
            Properties(properties) => properties.values().copied().collect(),
            PatternProperties(patterns) => patterns.iter().map(|pattern| pattern.1).collect(),
            Items(node)
            | Contains { schema: node, .. }
            | AdditionalProperties(node)
            | PropertyNames(node)
            | UnevaluatedItems(node)
            | UnevaluatedProperties(node) => vec![*node],
            _ => self.in_place(),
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

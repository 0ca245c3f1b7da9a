//! The Rust types to emit. Lowering decides everything here, and emitters only spell it out.

use std::ops::Index;

use indexmap::IndexSet;
use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_runtime::__private::formats::Format;
use typetight_runtime::Number;

use crate::load::DocumentId;
use crate::model::{Atom, Bound, Model, NodeId, PatternId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TypeId(pub usize);

#[derive(Default)]
pub(crate) struct Program {
    pub types: Vec<TypeDef>,
    pub aliases: Vec<Alias>,
    /// The name of each root schema's type or alias, in the order of the model's roots.
    pub root_names: Vec<String>,
}

/// A use of a type.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Ty {
    Any,
    Never,
    Null,
    Bool,
    U64,
    I64,
    Integer,
    Number,
    String,
    Named(TypeId),
    /// A value or `null`.
    Nullable(Box<Ty>),
    Vec(Box<Ty>),
    Map(Box<Ty>),
    Loose(Box<Ty>),
    Boxed(Box<Ty>),
}

pub(crate) struct TypeDef {
    pub name: String,
    /// The subschema that the type is filed and documented under.
    pub anchor: NodeId,
    /// The type accepts the values of these `types` that all of these `nodes` accept.
    pub nodes: Vec<NodeId>,
    pub types: Types,
    pub description: Option<String>,
    pub shape: Shape,
    /// What the shape leaves to be checked on the decoded value.
    pub checks: Vec<Check>,
    pub traits: Traits,
    pub custom: Custom,
}

pub(crate) struct Alias {
    pub name: String,
    pub node: NodeId,
    pub target: Ty,
}

pub(crate) enum Shape {
    Record(Record),
    Tuple(Tuple),
    /// Unit variants, one for each value of an `enum`.
    Listed(Vec<Listed>),
    /// A newtype with a private field, which has passed the guards and the checks.
    Checked {
        inner: Ty,
        guards: Vec<Guard>,
    },
    Union(Union),
    /// A newtype with a public field, where a name is needed and an alias will not do.
    Wrapper(Ty),
}

#[derive(Default)]
pub(crate) struct Record {
    pub fields: Vec<Field>,
    /// Keys that must be absent, though a map below would take them.
    pub forbidden: Vec<String>,
    /// Where other keys go. The first map whose pattern matches takes a key.
    pub maps: Vec<ExtraMap>,
}

pub(crate) struct Field {
    pub key: String,
    pub name: String,
    pub ty: Ty,
    pub required: bool,
    /// The subschemas that describe the property.
    pub nodes: Vec<NodeId>,
    /// The schema's `default`, if the type can hold it.
    pub default: Option<Value>,
}

pub(crate) struct ExtraMap {
    pub name: String,
    pub pattern: Option<PatternId>,
    pub value: Ty,
}

#[derive(Default)]
pub(crate) struct Tuple {
    pub items: Vec<Ty>,
    /// How many of the items must be there.
    pub required: usize,
    pub rest: Option<Ty>,
}

pub(crate) struct Listed {
    pub name: String,
    pub value: Value,
    pub description: Option<String>,
    pub is_default: bool,
}

pub(crate) struct Union {
    pub variants: Vec<Variant>,
    /// The property that tells the object variants apart, and each variant's values of it.
    pub tag: Option<(String, Vec<Vec<String>>)>,
    /// The `anyOf` or `oneOf` that it stands for, if it is more than a list of types.
    pub source: Option<Atom>,
}

pub(crate) struct Variant {
    pub name: String,
    /// `Null` makes a unit variant.
    pub ty: Ty,
    /// The types of value that are tried as this variant.
    pub types: Types,
    pub description: Option<String>,
}

pub(crate) enum Guard {
    MinLength(u64),
    MaxLength(u64),
    Pattern(PatternId),
    Format(&'static Format),
    /// Inclusive bounds on an integer, where they are tighter than its Rust type.
    Range(Option<i128>, Option<i128>),
    Minimum(Bound),
    Maximum(Bound),
    MultipleOf(Number),
    /// The value is of one of these types.
    Types(Types),
    MinCount(u64),
    MaxCount(u64),
    Unique,
    KeysMatch(PatternId),
}

/// A keyword of a node, or without `keyword` the whole node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Check {
    pub node: NodeId,
    pub keyword: Option<&'static str>,
}

/// What is true of a type beyond `Debug`, `Clone` and `PartialEq`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Traits {
    pub copy: bool,
    /// `Eq` and `Hash`.
    pub eq: bool,
    pub ord: bool,
    pub default: bool,
    /// No value that Rust code can build breaks the schema.
    pub always_valid: bool,
}

/// What `typetight.toml` adds to a type.
#[derive(Clone, Default)]
pub(crate) struct Custom {
    pub derives: Vec<String>,
    pub attributes: Vec<String>,
    /// The path of the user's type that stands in for this one.
    pub replacement: Option<String>,
    pub claims: Vec<Claim>,
}

#[derive(Clone)]
pub(crate) struct Claim {
    pub name: String,
    pub fingerprint: String,
    pub rule: Check,
    /// The keywords that the rule consists of.
    pub atoms: Vec<Atom>,
}

/// The six kinds of JSON value, with their names in generated code.
pub(crate) const KINDS: [(&str, Types); 6] = [
    ("Object", Types::OBJECT),
    ("Array", Types::ARRAY),
    ("String", Types::STRING),
    ("Number", Types::NUMBER),
    ("Boolean", Types::BOOLEAN),
    ("Null", Types::NULL),
];

/// The parts of a set of types that are each of one kind.
pub(crate) fn kinds(types: Types) -> impl Iterator<Item = Types> {
    KINDS.into_iter().map(move |(_, kind)| kind.and(types)).filter(|part| *part != Types::NONE)
}

impl Ty {
    pub fn nullable(self) -> Self {
        match self {
            Self::Never | Self::Null => Self::Null,
            Self::Any | Self::Nullable(_) => self,
            _ => Self::Nullable(Box::new(self)),
        }
    }

    pub fn parameter(&self) -> Option<&Self> {
        match self {
            Self::Nullable(inner)
            | Self::Vec(inner)
            | Self::Map(inner)
            | Self::Loose(inner)
            | Self::Boxed(inner) => Some(inner),
            _ => None,
        }
    }

    /// This type, and then each parameter in it.
    pub fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |ty| ty.parameter())
    }

    /// The generated type that this one is built on.
    pub fn named(&self) -> Option<TypeId> {
        match self.layers().last() {
            Some(Self::Named(id)) => Some(*id),
            _ => None,
        }
    }

    /// The generated type that this one holds without a pointer.
    pub fn inline(&self) -> Option<TypeId> {
        self.named().filter(|_| {
            self.layers()
                .all(|layer| matches!(layer, Self::Nullable(_) | Self::Loose(_) | Self::Named(_)))
        })
    }
}

impl TypeDef {
    /// The derives that are true of the type, and then the user's.
    pub fn derives(&self) -> IndexSet<&str> {
        let Traits { copy, eq, ord, default, .. } = self.traits;
        let own = [
            ("Debug", true),
            ("Clone", true),
            ("Copy", copy),
            ("Default", default),
            ("PartialEq", true),
            ("Eq", eq),
            ("PartialOrd", ord),
            ("Ord", ord),
            ("Hash", eq),
        ];
        let own = own.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name);
        own.chain(self.custom.derives.iter().map(String::as_str)).collect()
    }
}

impl Shape {
    /// The types that a value of this shape holds.
    pub fn members(&self) -> Vec<&Ty> {
        match self {
            Self::Record(record) => record
                .fields
                .iter()
                .map(|field| &field.ty)
                .chain(record.maps.iter().map(|map| &map.value))
                .collect(),
            Self::Tuple(tuple) => tuple.items.iter().chain(&tuple.rest).collect(),
            Self::Listed(_) => Vec::new(),
            Self::Checked { inner, .. } | Self::Wrapper(inner) => vec![inner],
            Self::Union(union) => union.variants.iter().map(|variant| &variant.ty).collect(),
        }
    }

    /// Whether a user's type can stand in for a generated one among the members.
    pub fn takes_replacements(&self) -> bool {
        matches!(self, Self::Record(_) | Self::Union(_) | Self::Wrapper(_))
    }
}

impl Union {
    /// The variants that a value of this kind may be.
    pub fn candidates(&self, kind: Types) -> Vec<usize> {
        (0..self.variants.len())
            .filter(|&index| self.variants[index].types.overlaps(kind))
            .collect()
    }

    /// Whether the type or the tag of a value always leaves one variant.
    pub fn is_dispatched(&self) -> bool {
        kinds(Types::ALL).all(|kind| {
            self.candidates(kind).len() <= 1 || (kind == Types::OBJECT && self.tag.is_some())
        })
    }
}

impl Check {
    pub fn includes(self, atom: Atom, model: &Model) -> bool {
        atom.node == self.node && self.keyword.is_none_or(|name| name == model[atom].name())
    }

    /// Its JSON Pointer in the node's document.
    pub fn pointer(self, model: &Model) -> String {
        let keyword = self.keyword.map(|name| format!("/{name}")).unwrap_or_default();
        format!("{}{keyword}", model[self.node].pointer)
    }
}

impl Claim {
    pub fn covers(&self, check: Check, model: &Model) -> bool {
        self.atoms.iter().any(|&atom| check.includes(atom, model))
    }
}

impl Program {
    pub fn document_of(&self, id: TypeId, model: &Model) -> DocumentId {
        model[self[id].anchor].document
    }

    /// Whether the type is built on one that the user replaces.
    pub fn is_replaced(&self, ty: &Ty) -> bool {
        ty.named().is_some_and(|id| self[id].custom.replacement.is_some())
    }

    /// Whether the type has one value only, so that nobody needs to be asked for it.
    pub fn is_constant(&self, ty: &Ty) -> bool {
        matches!(ty, Ty::Named(id) if matches!(&self[*id].shape, Shape::Listed(values) if values.len() == 1))
            && !self.is_replaced(ty)
    }
}

impl Index<TypeId> for Program {
    type Output = TypeDef;

    fn index(&self, id: TypeId) -> &TypeDef {
        &self.types[id.0]
    }
}

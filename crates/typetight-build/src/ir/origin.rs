//! Where in a schema a type or a variant comes from. Its name and its line in the lock follow from that.

use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, NodeId};

/// The place of a type: a subschema, and the way from there to a part that no subschema stands for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Origin {
    pub node: NodeId,
    pub parts: Vec<Part>,
}

/// One step from a value to a part of it, or to some of the values that it may be.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Property(String),
    Item,
    ItemAt(usize),
    MapKey,
    MapValue,
    Variant(Choice),
    /// All these subschemas apply to the member that the step before leads to.
    Merge(Vec<NodeId>),
    /// What the children of a definition have in common.
    Base,
    /// A type parameter of a user's type.
    Parameter,
    /// A type parameter that has no values.
    Marker,
}

/// The values that a variant stands for.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Choice {
    /// Those of a branch of a union, or of a side of an `if` that stands alone.
    Branch {
        keyword: Atom,
        position: usize,
    },
    /// The objects for which the condition of an `if` has this outcome.
    Side {
        keyword: Atom,
        is_then: bool,
    },
    Case(Case),
    /// Those of these JSON types.
    Kind(Types),
    /// The objects whose one property has this key. The subschemas are those of the property.
    Key(String, Vec<NodeId>),
    /// One listed value.
    Value(Vec<Mention>),
    /// Those of one of the subschemas that conditions give a property.
    Declaration(NodeId),
    /// Those that no other variant takes.
    Other,
}

/// The objects in which the tag under `key` has certain values.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Case {
    pub key: String,
    pub tags: CaseTags,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CaseTags {
    One(Tag),
    /// Any that the schema does not list.
    Unlisted,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tag {
    Text(String),
    Integer(i64),
}

/// Where a value is listed: at `index` of `keyword`, which is `source` or stands in a branch of it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mention {
    pub source: Atom,
    pub keyword: Atom,
    pub index: usize,
}

impl Origin {
    pub fn at(node: NodeId) -> Self {
        Self { node, parts: Vec::new() }
    }

    pub fn then(&self, part: Part) -> Self {
        let mut origin = self.clone();
        origin.parts.push(part);
        origin
    }

    pub fn property(&self, key: &str) -> Self {
        self.then(Part::Property(key.to_owned()))
    }
}

impl Part {
    /// Whether it leads to a value within the value.
    pub fn is_member(&self) -> bool {
        matches!(
            self,
            Self::Property(_) | Self::Item | Self::ItemAt(_) | Self::MapKey | Self::MapValue
        )
    }
}

//! The Rust types to emit. The stages before `emit` fill them in, and that only spells them out.

mod draft;
mod origin;
mod plans;
mod pruning;
mod speller;
mod ty;
mod unions;

use std::collections::HashSet;
use std::ops::Index;

use indexmap::IndexSet;
use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_runtime::__private::formats::Format;
use typetight_runtime::Number;
use typetight_schema::load::DocumentId;
use typetight_schema::model::{Atom, Bound, Keyword, Model, NodeId, PatternId};

use crate::settings::MapType;

pub use draft::{Draft, Entry};
pub use origin::{Case, CaseTags, Choice, Mention, Origin, Part, Tag};
pub use plans::{Condition, Known, Overlaps, Selector, Shortcuts, ValueTest};
pub use speller::Speller;
pub use ty::Ty;
pub use unions::{Form, Union, Variant, is_dispatched};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(pub usize);

#[derive(Default)]
pub struct Program {
    pub types: Vec<TypeDef>,
    pub aliases: Vec<Alias>,
    /// The name of each root schema's type or alias, in the order of the model's roots. One with
    /// only definitions may have none.
    pub root_names: Vec<Option<String>>,
    /// The name of the type or alias for each root and definition.
    pub definition_names: Vec<(NodeId, String)>,
    pub map_type: MapType,
    /// The module of each document.
    pub module_names: Vec<String>,
    /// The subschemas under `properties` that something other than a `Value` stands for.
    pub typed_properties: HashSet<NodeId>,
}

pub struct TypeDef {
    pub name: String,
    /// The type is filed and documented under the subschema of this.
    pub origin: Origin,
    /// Whether neither the schema nor the user sets it apart from identical types.
    pub is_inline: bool,
    /// The type accepts the values of these `types` that all of these `nodes` accept.
    pub nodes: Vec<NodeId>,
    pub types: Types,
    pub description: Option<String>,
    pub deprecation: Option<String>,
    pub shape: Shape,
    /// What the shape leaves to be checked on the decoded value.
    pub checks: Vec<Check>,
    /// What its members must meet beyond their types, each with its index among the members.
    pub limits: Vec<(usize, Limit)>,
    /// For the cases of one object: its properties, each with its enum if that lists its values.
    pub properties: Vec<(String, Option<Ty>)>,
    /// Whether it stands for other places beside its origin.
    pub is_shared: bool,
    /// Whether `Debug` must leave something out: some fields of a struct, or else all its content.
    pub holds_secret: bool,
    /// Its checks as tests on fields, where that is possible: one for a struct, and for a union one
    /// for each variant.
    pub conditions: Vec<Option<Condition>>,
    pub shortcuts: Shortcuts,
    pub traits: Traits,
    pub custom: Custom,
}

pub struct Alias {
    pub name: String,
    pub node: NodeId,
    pub target: Ty,
    /// Whether it is what one place calls a type that several share, and not a definition.
    pub is_inline: bool,
}

/// The guards and checks of a checked type that the setting `plain` has replaced by its content.
#[derive(Clone)]
pub struct Limit {
    /// Among the [layers](Ty::layers) of the member.
    pub depth: usize,
    /// Whether it is about the keys of the map there.
    pub is_of_keys: bool,
    pub guards: Vec<Guard>,
    pub checks: Vec<Check>,
}

pub enum Shape {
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
pub struct Record {
    pub fields: Vec<Field>,
    pub fixed: Vec<Fixed>,
    /// Keys that must be absent, though a map below would take them.
    pub forbidden: Vec<String>,
    /// Where other keys go. The first map whose pattern matches takes a key.
    pub maps: Vec<ExtraMap>,
    /// The name of its builder, if it has one.
    pub builder: Option<String>,
    /// Whether a cluster stores it, so that it is read tolerantly, and has the field [`SLIPS`].
    pub is_resource: bool,
}

/// The field in which a resource keeps what was wrong with it.
pub const SLIPS: &str = "slips";

pub struct Field {
    pub key: String,
    pub name: String,
    pub ty: Ty,
    pub required: bool,
    /// The subschemas that describe the property.
    pub nodes: Vec<NodeId>,
    /// Those that the type enforces. In a `Loose`, a typed value meets them.
    pub enforced: Vec<NodeId>,
    pub description: Option<String>,
    /// The schema's `default`, if the type can hold it.
    pub default: Option<Value>,
    /// Whether a value that its type cannot hold goes into the struct's map.
    pub spills: bool,
    pub is_secret: bool,
    /// The alias that it spells the generated type in `ty` with.
    pub alias: Option<FieldAlias>,
    /// With this, it is `required` in Rust alone.
    pub fill: Option<Fill>,
    /// The reason, which may be empty, if it is deprecated.
    pub deprecation: Option<String>,
}

#[derive(Clone, PartialEq)]
pub struct FieldAlias {
    pub document: DocumentId,
    pub name: String,
}

/// What a field holds if its property is absent.
#[derive(Clone, Copy, PartialEq)]
pub enum Fill {
    /// The schema's `default`.
    Default,
    /// An empty list or map, or `None`.
    Empty,
    /// The same, which a document must not spell out.
    EmptyOnlyIfAbsent,
}

/// A key that must have this value, and so needs no field.
pub struct Fixed {
    pub key: String,
    /// A string, an `i64`, a boolean or `null`.
    pub value: Value,
    /// The name of its associated constant.
    pub name: String,
}

pub struct ExtraMap {
    pub name: String,
    pub pattern: Option<PatternId>,
    pub value: Ty,
    pub is_secret: bool,
}

#[derive(Default)]
pub struct Tuple {
    pub items: Vec<Ty>,
    /// How many of the items must be there.
    pub required: usize,
    pub rest: Option<Ty>,
}

#[derive(Clone)]
pub struct Listed {
    pub name: String,
    pub value: Value,
    /// Where the schema lists it. The first is in the list that the type is made from.
    pub mentions: Vec<Mention>,
    pub description: Option<String>,
    pub deprecation: Option<String>,
    pub is_default: bool,
}

#[derive(Debug, Clone)]
pub enum Guard {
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

/// The keyword of a node at an index, or without one the whole node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Check {
    pub node: NodeId,
    pub keyword: Option<usize>,
}

/// What is true of a type beyond `Debug`, `Clone` and `PartialEq`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Traits {
    pub copy: bool,
    pub eq: bool,
    pub hash: bool,
    /// The compiler can tell that it is `Send`.
    pub send: bool,
    pub ord: bool,
    pub default: bool,
    /// No value that Rust code can build breaks the schema.
    pub always_valid: bool,
}

/// What `typetight.toml` adds to a type.
#[derive(Clone, Default)]
pub struct Custom {
    pub derives: Vec<String>,
    pub attributes: Vec<String>,
    /// The path of the user's type that stands in for this one.
    pub replacement: Option<String>,
    /// The type parameters of that.
    pub parameters: Vec<Ty>,
    /// The format that the user's type is for, if it stands in for that reason.
    pub format: Option<String>,
    pub import: Option<Import>,
    pub claims: Vec<Claim>,
}

/// A type of another crate, which is re-exported and not generated.
#[derive(Clone)]
pub struct Import {
    pub path: String,
    pub name: String,
    pub traits: Traits,
}

#[derive(Clone)]
pub struct Claim {
    pub name: String,
    pub fingerprint: String,
    pub rule: Check,
    /// The keywords that the rule consists of.
    pub atoms: Vec<Atom>,
}

impl TypeDef {
    /// Whether a value has to pass tests beyond those of its members' types.
    pub fn has_conditions(&self) -> bool {
        !self.checks.is_empty() || !self.limits.is_empty()
    }

    /// The types that its declaration and its methods name.
    pub fn mentions(&self) -> impl Iterator<Item = &Ty> {
        let listed = self.properties.iter().filter_map(|(_, ty)| ty.as_ref());
        self.shape.members().into_iter().chain(&self.custom.parameters).chain(listed)
    }

    pub fn mentions_mut(&mut self) -> impl Iterator<Item = &mut Ty> {
        let listed = self.properties.iter_mut().filter_map(|(_, ty)| ty.as_mut());
        self.shape.members_mut().into_iter().chain(&mut self.custom.parameters).chain(listed)
    }

    /// The condition that chooses among the variants, if they are the sides of an `if`.
    pub fn side_condition(&self, model: &Model) -> Option<NodeId> {
        let Shape::Union(union) = &self.shape else { return None };
        union.variants.iter().find(|variant| matches!(variant.form, Form::Side(_)))?;
        let Keyword::If { condition, .. } = model[self.checks.first()?.atom()?] else {
            return None;
        };
        Some(condition)
    }

    /// Whether it is a checked collection that a change to one item or value can break.
    pub fn depends_on_parts(&self) -> bool {
        let Shape::Checked { inner: Ty::Vec(_) | Ty::Map(..), guards } = &self.shape else {
            return false;
        };
        !self.checks.is_empty() || guards.iter().any(|guard| matches!(guard, Guard::Unique))
    }

    /// Whether a field starts from another value than that of its type's `Default`.
    pub fn fills_a_default(&self) -> bool {
        let Shape::Record(record) = &self.shape else { return false };
        record.fields.iter().any(|field| field.fill == Some(Fill::Default))
    }

    /// Whether it is deprecated, or one of its fields or variants is.
    pub fn has_deprecation(&self) -> bool {
        self.deprecation.is_some() || self.shape.deprecations().iter().any(Option::is_some)
    }

    /// The derives that are true of the type, and then the user's.
    pub fn derives(&self) -> IndexSet<&str> {
        let Traits { copy, eq, hash, ord, default, .. } = self.traits;
        let standard = [
            ("Debug", !self.holds_secret),
            ("Clone", true),
            ("Copy", copy),
            ("Default", default && !self.fills_a_default()),
            ("PartialEq", true),
            ("Eq", eq),
            ("PartialOrd", ord),
            ("Ord", ord),
            ("Hash", hash),
        ];
        let derived = standard.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name);
        // Every type has `Debug`, whether it is derived or written out.
        let custom = self.custom.derives.iter().map(String::as_str).filter(|&name| name != "Debug");
        derived.chain(custom).collect()
    }
}

impl Field {
    /// Whether it is optional, and can hold more than `null`.
    pub fn has_setter(&self) -> bool {
        (!self.required || self.fill.is_some()) && !self.ty.is_only_null()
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

    /// For each of its fields or variants, the reason if that is deprecated.
    pub fn deprecations(&self) -> Vec<Option<&String>> {
        match self {
            Self::Record(record) => {
                record.fields.iter().map(|field| field.deprecation.as_ref()).collect()
            }
            Self::Listed(values) => {
                values.iter().map(|listed| listed.deprecation.as_ref()).collect()
            }
            Self::Union(union) => {
                union.variants.iter().map(|variant| variant.deprecation.as_ref()).collect()
            }
            Self::Tuple(_) | Self::Checked { .. } | Self::Wrapper(_) => Vec::new(),
        }
    }

    /// The names of its fields, maps and constants in this order, or of its variants.
    pub fn member_names(&mut self) -> Vec<&mut String> {
        match self {
            Self::Record(Record { fields, maps, fixed, .. }) => {
                let fields = fields.iter_mut().map(|field| &mut field.name);
                let maps = maps.iter_mut().map(|map| &mut map.name);
                fields.chain(maps).chain(fixed.iter_mut().map(|fixed| &mut fixed.name)).collect()
            }
            Self::Listed(values) => values.iter_mut().map(|listed| &mut listed.name).collect(),
            Self::Union(union) => {
                union.variants.iter_mut().map(|variant| &mut variant.name).collect()
            }
            Self::Tuple(_) | Self::Checked { .. } | Self::Wrapper(_) => Vec::new(),
        }
    }

    pub fn members_mut(&mut self) -> Vec<&mut Ty> {
        match self {
            Self::Record(Record { fields, maps, .. }) => {
                let fields = fields.iter_mut().map(|field| &mut field.ty);
                fields.chain(maps.iter_mut().map(|map| &mut map.value)).collect()
            }
            Self::Tuple(tuple) => tuple.items.iter_mut().chain(&mut tuple.rest).collect(),
            Self::Listed(_) => Vec::new(),
            Self::Checked { inner, .. } | Self::Wrapper(inner) => vec![inner],
            Self::Union(union) => {
                union.variants.iter_mut().map(|variant| &mut variant.ty).collect()
            }
        }
    }
}

impl From<NodeId> for Check {
    fn from(node: NodeId) -> Self {
        Self { node, keyword: None }
    }
}

impl From<Atom> for Check {
    fn from(Atom { node, index }: Atom) -> Self {
        Self { node, keyword: Some(index) }
    }
}

impl Check {
    pub fn includes(self, atom: Atom) -> bool {
        atom.node == self.node && self.keyword.is_none_or(|index| index == atom.index)
    }

    pub fn atom(self) -> Option<Atom> {
        self.keyword.map(|index| Atom { node: self.node, index })
    }

    /// Its JSON Pointer in the node's document.
    pub fn pointer(self, model: &Model) -> String {
        self.atom()
            .map_or_else(|| model[self.node].pointer.clone(), |atom| model.atom_pointer(atom))
    }
}

impl Claim {
    pub fn covers(&self, check: Check) -> bool {
        self.atoms.iter().any(|&atom| check.includes(atom))
    }
}

impl Program {
    pub fn document_of(&self, id: TypeId, model: &Model) -> DocumentId {
        model[self[id].origin.node].document
    }

    /// Whether the type is built on one that the user replaces.
    pub fn is_replaced(&self, ty: &Ty) -> bool {
        ty.named().is_some_and(|id| self[id].custom.replacement.is_some())
    }

    /// The generated struct that a value of the type is, perhaps in a box.
    pub fn struct_in(&self, ty: &Ty) -> Option<&Record> {
        match ty {
            Ty::Boxed(inner) => self.struct_in(inner),
            Ty::Named(id) if !self.is_replaced(ty) => match &self[*id].shape {
                Shape::Record(record) => Some(record),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether a variant holds the type apart from its tag, so that it is no value by itself.
    pub fn is_held_with_tag(&self, id: TypeId) -> bool {
        let mut variants = self.types.iter().flat_map(|definition| match &definition.shape {
            Shape::Union(union) => &union.variants[..],
            _ => &[],
        });
        variants.any(|variant| {
            variant.ty.named() == Some(id)
                && matches!(variant.form, Form::Tagged(..) | Form::Selected(..))
        })
    }

    /// The fields that `new` takes.
    pub fn parameters<'r>(&self, record: &'r Record) -> impl Iterator<Item = &'r Field> {
        record
            .fields
            .iter()
            .filter(|field| field.required && field.fill.is_none() && !self.is_constant(&field.ty))
    }

    /// Whether values of the type are mostly made from others, so that a setter should convert.
    pub fn has_conversions(&self, ty: &Ty) -> bool {
        match ty {
            Ty::String | Ty::Any | Ty::Integer | Ty::Number | Ty::Loose(_) | Ty::Boxed(_) => true,
            Ty::Named(id) => matches!(self[*id].shape, Shape::Union(_)) && !self.is_replaced(ty),
            _ => false,
        }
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

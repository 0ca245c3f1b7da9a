//! Enums with data.

use std::collections::HashSet;

use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, NodeId, canonical, kinds};

use super::{Choice, Ty};

pub struct Union {
    pub variants: Vec<Variant>,
    /// The key of the property that tells the object variants apart.
    pub tag: Option<String>,
    /// The `anyOf` or `oneOf` that it stands for, if it is more than a list of types.
    pub source: Option<Atom>,
}

#[derive(Clone)]
pub struct Variant {
    pub name: String,
    pub choice: Choice,
    pub form: Form,
    pub ty: Ty,
    /// The types of value that are tried as this variant.
    pub types: Types,
    /// Its values of the union's tag.
    pub tags: Vec<String>,
    pub description: Option<String>,
    pub deprecation: Option<String>,
    /// The branch of the union's `source` that it stands for as a whole.
    pub branch: Option<NodeId>,
}

/// How a variant stands for a value.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Form {
    /// It holds the value.
    Plain,
    /// It holds a value that no other variant does.
    Rest,
    /// It holds the one member of an object, which has this key.
    Keyed(String),
    /// It holds all of an object but its tag, which has this key and this string.
    Tagged(String, String),
    /// It holds a value whose tag, under this key, must be one of these strings.
    Selected(String, Vec<String>),
    /// It holds a value for which the condition of the union's `if` has this outcome.
    Side(bool),
    /// It holds nothing, and its `ty` is `Null`.
    Constant(Value),
}

impl Union {
    /// The variants that a value of this kind may be.
    pub fn candidates(&self, kind: Types) -> Vec<usize> {
        (0..self.variants.len())
            .filter(|&index| self.variants[index].types.overlaps(kind))
            .collect()
    }

    pub fn is_dispatched(&self) -> bool {
        is_dispatched(&Vec::from_iter(&self.variants), self.tag.is_some())
    }
}

impl Variant {
    /// A variant without a name, which holds nothing yet.
    pub fn new(choice: Choice, form: Form, types: Types) -> Self {
        Self {
            name: String::new(),
            choice,
            form,
            ty: Ty::Null,
            types,
            tags: Vec::new(),
            description: None,
            deprecation: None,
            branch: None,
        }
    }

    pub fn is_unit(&self) -> bool {
        matches!(self.form, Form::Constant(_))
    }
}

/// Whether the type, the tag or the key of a value always leaves one of the variants.
pub fn is_dispatched(variants: &[&Variant], has_tag: bool) -> bool {
    kinds(Types::ALL).all(|kind| {
        let candidates =
            Vec::from_iter(variants.iter().filter(|variant| variant.types.overlaps(kind)));
        if candidates.len() <= 1 || (kind == Types::OBJECT && has_tag) {
            return true;
        }
        let mut seen = HashSet::new();
        candidates.iter().all(|variant| match &variant.form {
            Form::Keyed(key) => seen.insert(key.clone()),
            Form::Constant(value) => kind != Types::OBJECT && seen.insert(canonical(value)),
            _ => false,
        })
    })
}

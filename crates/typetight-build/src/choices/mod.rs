//! The settings, tied to places in the model.

mod misspelled;
pub mod plain;
mod resolve;
pub mod rules;

use std::collections::{HashMap, HashSet};

use typetight_schema::Place;
use typetight_schema::load::DocumentId;
use typetight_schema::model::{Model, NodeId};

use crate::ir::{Claim, Custom, Ty};
use crate::settings::MapType;

pub(crate) use misspelled::misspelled;
pub(crate) use resolve::{Surroundings, resolve};

/// A document and a JSON Pointer in it.
pub type Address = (DocumentId, String);

#[derive(Default)]
pub struct Choices {
    /// Whether all types share one namespace, instead of one for each schema file.
    pub single_module: bool,
    /// Whether only some of the definitions are wanted.
    pub is_partial: bool,
    pub serves_kube: bool,
    pub fills_defaults: bool,
    pub takes_null_as_absent: bool,
    /// For an integer that the schema gives no better type.
    pub integer_type: Option<Ty>,
    pub has_floats: bool,
    /// The path by which generated code reaches the runtime.
    pub runtime_path: String,
    pub map_type: MapType,
    /// For each subschema, whether its limits get no type of their own.
    plain: Vec<bool>,
    pub type_names: HashMap<Address, Chosen>,
    pub field_names: HashMap<Address, Chosen>,
    pub variant_names: HashMap<Address, Chosen>,
    /// For a subschema that shares its type, the one that stands for all of them.
    pub shared: HashMap<NodeId, NodeId>,
    /// What every type gets.
    pub common: Custom,
    pub customs: Vec<TypeChoice>,
    /// The definitions that `customs` replaces.
    pub replaced: HashSet<NodeId>,
    /// For a file with only definitions, the one that the name of its root picks.
    pub root_definitions: HashMap<NodeId, NodeId>,
    /// The hand-written rules of each root schema.
    pub claims: HashMap<NodeId, Vec<Claim>>,
}

/// What the type with one name gets.
pub struct TypeChoice {
    /// `None` stands for any.
    pub document: Option<DocumentId>,
    pub chosen: Chosen,
    pub custom: Custom,
}

/// A name, and where the user wrote it.
#[derive(Clone)]
pub struct Chosen {
    pub name: String,
    pub place: Place,
}

impl Choices {
    pub fn type_name(&self, model: &Model, node: NodeId) -> Option<&str> {
        find(&self.type_names, model[node].document, &model[node].pointer)
    }

    pub fn field_name(&self, model: &Model, node: NodeId) -> Option<&str> {
        find(&self.field_names, model[node].document, &model[node].pointer)
    }

    pub fn variant_name(&self, document: DocumentId, pointer: &str) -> Option<&str> {
        find(&self.variant_names, document, pointer)
    }

    /// Whether the limits of a type with these subschemas get no type of their own.
    pub fn is_plain(&self, nodes: &[NodeId]) -> bool {
        nodes.iter().any(|node| self.plain[node.0])
    }

    /// The file whose module has the types of a subschema, unless there is one module for all.
    pub fn module_of(&self, model: &Model, node: NodeId) -> Option<DocumentId> {
        (!self.single_module).then(|| model[node].document)
    }
}

fn find<'a>(
    names: &'a HashMap<Address, Chosen>,
    document: DocumentId,
    pointer: &str,
) -> Option<&'a str> {
    if names.is_empty() {
        return None;
    }
    names.get(&(document, pointer.to_owned())).map(|chosen| chosen.name.as_str())
}

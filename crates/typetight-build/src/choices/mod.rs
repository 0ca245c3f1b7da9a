//! The settings, tied to places in the model.

mod misspelled;
mod resolve;
pub mod rules;

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, PoisonError};

use typetight_schema::load::DocumentId;
use typetight_schema::model::{Model, NodeId};
use typetight_schema::{Place, Problem};

use crate::ir::{Claim, Custom};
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
    /// The path by which generated code reaches the runtime.
    pub runtime_path: String,
    pub map_type: MapType,
    /// For each subschema, whether its limits get no type of their own.
    pub is_plain: Vec<bool>,
    pub type_names: HashMap<Address, Chosen>,
    pub field_names: HashMap<Address, Chosen>,
    pub variant_names: HashMap<Address, Chosen>,
    /// For a subschema that shares its type, the one that stands for all of them.
    pub shared: HashMap<NodeId, NodeId>,
    /// What every type gets.
    pub common: Custom,
    /// What single types get, by name, in one document or in any.
    pub customs: Vec<(Option<DocumentId>, Chosen, Custom)>,
    /// The hand-written rules of each root schema.
    pub claims: HashMap<NodeId, Vec<Claim>>,
    /// The places of the field and variant names that have been given out.
    pub granted: Mutex<HashSet<Address>>,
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

    /// Notes that the field or variant for this place got `name`.
    pub fn grant(&self, document: DocumentId, pointer: &str, name: &str) {
        if [&self.field_names, &self.variant_names]
            .iter()
            .any(|names| find(names, document, pointer) == Some(name))
        {
            self.granted
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .insert((document, pointer.to_owned()));
        }
    }

    /// The field and variant names that nothing got.
    pub fn ungranted(&self) -> Vec<Problem> {
        let granted = self.granted.lock().unwrap_or_else(PoisonError::into_inner);
        let unused = |names: &HashMap<Address, Chosen>, noun: &str, remedy: &str| -> Vec<Problem> {
            let problem = |chosen: &Chosen| {
                Problem::new(
                    chosen.place.clone(),
                    format!("no {noun} could be named {}", chosen.name),
                )
                .with_remedy(remedy)
            };
            names
                .iter()
                .filter(|(address, _)| !granted.contains(address))
                .map(|(_, chosen)| problem(chosen))
                .collect()
        };
        let mut problems = unused(
            &self.field_names,
            "field",
            "point at a subschema under \"properties\", with a name that no other field has",
        );
        problems.extend(unused(
            &self.variant_names,
            "variant",
            "point at a value of an \"enum\" or a branch of a union, with a name that no other \
             variant has",
        ));
        problems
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

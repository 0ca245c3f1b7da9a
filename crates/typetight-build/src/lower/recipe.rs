//! All that editions differ in.

use std::collections::HashMap;

use serde_json::Value;
use typetight_schema::Formats;
use typetight_schema::model::{Atom, Model, NodeId, PatternId, Root, WorkingCopy};

use super::{Entry, Goal, Lowerer, Origin, Task};
use crate::identifiers::Request;
use crate::ir::{Conveniences, Form, Guard, Ty, TypeId};
use crate::names::Naming;
use crate::plan::Boxes;

/// An edition. Of a list of functions that return an `Option`, the first with an answer decides.
/// None of them changes which documents a type accepts.
pub struct Recipe {
    /// The default of the option of reading with this name.
    pub integer_formats: Formats,
    /// The default of the option of reading with this name.
    pub api_conventions: bool,
    /// Whether names are given before the setting `only` leaves anything out.
    pub names_by_whole_file: bool,
    /// Whether a schema gets its type before those that extend it, whatever their order in the file.
    pub lowers_bases_first: bool,
    pub naming: Naming,
    /// They add subschemas for types that no place in a file stands for.
    pub additions: &'static [Addition],
    /// The subschema whose type stands for a file.
    pub root: fn(&mut Lowerer<'_>, &Root) -> Option<NodeId>,
    /// Without an answer, the JSON types of the values decide the shape.
    pub shapes: &'static [ShapeOffer],
    /// Each tells of further unions that deserve an enum, by their branches.
    pub union_signs: &'static [UnionSign],
    /// Without an answer, a variant holds its whole value.
    pub variant_forms: &'static [VariantOffer],
    /// Without an answer, an integer has 64 bits.
    pub integers: &'static [IntegerOffer],
    /// Without an answer, a list is a `Vec`.
    pub lists: &'static [ListOffer],
    /// Without an answer, the keys of a map are `String`s.
    pub map_keys: &'static [KeyOffer],
    /// The one value of a required property. Without an answer, it has a field.
    pub fixed_values: &'static [FixedOffer],
    /// The name of a listed value that has none where it is listed.
    pub value_names: &'static [NameOffer],
    /// Each runs on every lowered type, after the types that this holds.
    pub type_rewrites: &'static [fn(&mut Lowerer<'_>, TypeId)],
    pub program_rewrites: &'static [fn(&mut Lowerer<'_>, &mut Vec<Entry>)],
    /// They give the types of one namespace further names to fall back on.
    pub name_fallbacks: &'static [NameFallback],
    pub boxes: Boxes,
    pub conveniences: Conveniences,
}

type Addition = fn(&mut WorkingCopy, &[NodeId], &mut Additions);
type ShapeOffer = fn(&mut Lowerer<'_>, &Task) -> Option<Ty>;
type UnionSign = fn(&Lowerer<'_>, &Task, &[NodeId]) -> bool;
type VariantOffer = fn(&mut Lowerer<'_>, &Goal, &Origin, Option<&str>) -> Option<(Form, Ty)>;
type IntegerOffer = fn(&Lowerer<'_>, &Task, (i128, i128)) -> Option<Ty>;
type ListOffer = fn(&Ty, &mut Vec<Guard>) -> Option<Ty>;
type KeyOffer = fn(&mut Lowerer<'_>, &mut Task, Option<PatternId>) -> Option<TypeId>;
type FixedOffer = fn(&Lowerer<'_>, &[NodeId], &Ty) -> Option<Value>;
type NameOffer = fn(&Lowerer<'_>, &Task, &Value) -> Option<String>;
type NameFallback = fn(&Lowerer<'_>, &[usize], &mut [Request]);

/// The subschemas that an edition has added.
#[derive(Default)]
pub struct Additions {
    /// By the branch that extends it.
    pub bases: HashMap<NodeId, Base>,
    /// By the subschema with the conditions.
    pub cases: HashMap<NodeId, Cases>,
    /// The strings that match a pattern under `patternProperties`, by the node that has it.
    pub keys: HashMap<(NodeId, PatternId), NodeId>,
}

/// What the holder of a union says beside it.
#[derive(Clone, Copy)]
pub struct Base {
    pub holder: NodeId,
    pub node: NodeId,
}

/// The union that conditions on one tag spell.
pub struct Cases {
    /// The `if`s that the tag decides.
    pub settled: Vec<Atom>,
    /// The name of each variant, and a subschema for its tags and their consequences.
    pub branches: Vec<(String, NodeId)>,
}

impl Recipe {
    pub fn add_to(&self, model: Model) -> (Model, Additions) {
        let used = model.used_nodes();
        let mut copy = WorkingCopy::new(model);
        let mut additions = Additions::default();
        self.additions.iter().for_each(|add| add(&mut copy, &used, &mut additions));
        (copy.finish(), additions)
    }
}

//! Which members may hold a password, so that `Debug` leaves them out.

use typetight_runtime::__private::Types;
use typetight_schema::graph;
use typetight_schema::model::{Keyword, Model, NodeId};

use crate::ir::{Field, Form, Program, Shape, Ty, TypeDef, Variant};

/// Newtypes within one another are followed this far. Beyond, a secret at any depth counts.
const MAX_NEWTYPES: usize = 8;

pub fn mark_secrets(program: &mut Program, model: &Model) {
    let secrets = (0..model.nodes.len()).filter(|&node| model.table.subschemas[node].is_secret);
    let secrets = Vec::from_iter(secrets);
    if secrets.is_empty() {
        return;
    }
    let reaches = graph::reachable(&graph::reversed(&model.edges()), secrets);
    for id in 0..program.types.len() {
        let definition = &program.types[id];
        if !definition.nodes.iter().any(|node| reaches[node.0]) {
            continue;
        }
        let finder = Finder { model, program, reaches: &reaches };
        let flags = finder.secret_members(definition);
        let definition = &mut program.types[id];
        let Shape::Record(record) = &mut definition.shape else {
            definition.holds_secret = flags.contains(&true);
            continue;
        };
        let fields = record.fields.iter_mut().map(|field| &mut field.is_secret);
        for (slot, flag) in
            fields.chain(record.maps.iter_mut().map(|map| &mut map.is_secret)).zip(flags)
        {
            *slot = flag;
        }
        definition.holds_secret = record.fields.iter().any(|field| field.is_secret)
            || record.maps.iter().any(|map| map.is_secret);
    }
}

struct Finder<'a> {
    model: &'a Model,
    program: &'a Program,
    /// Whether each subschema is secret, or leads to one that is.
    reaches: &'a [bool],
}

impl Finder<'_> {
    /// For each of the members of its shape.
    fn secret_members(&self, definition: &TypeDef) -> Vec<bool> {
        let nodes = &definition.nodes;
        let holds = |ty: &Ty, steps: usize| {
            self.has_secret(nodes, self.depth(ty, 0).map(|depth| depth + steps))
        };
        match &definition.shape {
            Shape::Record(record) => {
                let is_secret = self.has_secret(nodes, Some(0));
                let fields = record
                    .fields
                    .iter()
                    .map(|field| is_secret || self.is_secret_field(nodes, field));
                // Beside a password, a key without a field may be that one misspelled.
                let maps = record.maps.iter().map(|map| match map.value {
                    Ty::Any => self.has_secret(nodes, Some(1)),
                    _ => holds(&map.value, 1),
                });
                fields.chain(maps).collect()
            }
            Shape::Union(union) => {
                let steps = |form: &Form| usize::from(matches!(form, Form::Keyed(_)));
                let is_secret = |variant: &Variant| match variant.ty {
                    // It holds the values of the types that the schema does not describe.
                    Ty::Any if !variant.types.overlaps(Types::OBJECT) => {
                        self.has_secret(nodes, Some(0))
                    }
                    _ => holds(&variant.ty, steps(&variant.form)),
                };
                union.variants.iter().map(is_secret).collect()
            }
            Shape::Tuple(_) => {
                definition.shape.members().into_iter().map(|ty| holds(ty, 1)).collect()
            }
            Shape::Checked { inner, .. } | Shape::Wrapper(inner) => vec![holds(inner, 0)],
            Shape::Listed(_) => Vec::new(),
        }
    }

    /// A condition may say so where the field's own subschemas do not.
    fn is_secret_field(&self, holders: &[NodeId], field: &Field) -> bool {
        let atoms = self.model.closure(holders.to_vec(), Keyword::in_place);
        let nodes =
            atoms.into_iter().flat_map(|atom| self.model.property_schemas(atom, &field.key));
        self.has_secret(&Vec::from_iter(nodes), self.depth(&field.ty, 0))
    }

    /// How many arrays and objects deep a value of the type goes before a struct or an enum answers
    /// for the rest. `None` if nothing does. A newtype may give way to its content, so it does not.
    fn depth(&self, ty: &Ty, newtypes: usize) -> Option<usize> {
        let is_container = |layer: &&Ty| matches!(layer, Ty::Vec(_) | Ty::Array(..) | Ty::Map(..));
        let containers = ty.layers().filter(is_container).count();
        if self.program.is_replaced(ty)
            || newtypes > MAX_NEWTYPES
            || ty.layers().any(|layer| matches!(layer, Ty::Any | Ty::Loose(_)))
        {
            return None;
        }
        match ty.named().map(|id| &self.program[id].shape) {
            Some(Shape::Checked { inner, .. }) => {
                Some(containers + self.depth(inner, newtypes + 1)?)
            }
            _ => Some(containers),
        }
    }

    fn has_secret(&self, nodes: &[NodeId], depth: Option<usize>) -> bool {
        let model = self.model;
        let mut level = Vec::from_iter(nodes.iter().copied().filter(|node| self.reaches[node.0]));
        let Some(depth) = depth else { return !level.is_empty() };
        for _ in 0..=depth {
            let atoms = model.closure(level.clone(), Keyword::in_place);
            level.extend(atoms.iter().flat_map(|&atom| model[atom].in_place()));
            if level.iter().any(|node| model.table.subschemas[node.0].is_secret) {
                return true;
            }
            let parts = atoms.iter().filter(|&&atom| model[atom].in_place().is_empty());
            level = parts
                .flat_map(|&atom| model[atom].children())
                .filter(|node| self.reaches[node.0])
                .collect();
        }
        false
    }
}

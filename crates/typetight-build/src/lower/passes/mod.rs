//! The passes of editions. Some add to the model, some offer a shape while a type is lowered, and
//! some rewrite the lowered types. None changes which documents a type accepts, but for the sizes
//! of integers where formats are asserted.

mod arrays;
mod bases;
mod cases;
mod constants;
mod forks;
mod integers;
mod keyed;
mod map_keys;
mod merge;
mod nullable;
mod open_enums;
mod rootless;
mod tags;
mod type_names;

use std::collections::HashMap;

pub(super) use arrays::take_length;

use super::Lowerer;
use super::finish::Entry;
use crate::edition::Pass;
use crate::ir::{Shape, Ty, TypeDef, TypeId, Union};
use crate::model::{Model, NodeId, PatternId};
use crate::names::Rank;
use crate::{Formats, Settings, graph};

/// The subschemas that passes add to the model, for types that no place in a file stands for.
#[derive(Default)]
pub struct Additions {
    bases: HashMap<NodeId, bases::Base>,
    cases: HashMap<NodeId, cases::Cases>,
    /// The strings that match a pattern under `patternProperties`, by the node that has it.
    keys: HashMap<(NodeId, PatternId), NodeId>,
}

impl Additions {
    pub(super) fn key_holders(&self) -> impl Iterator<Item = (NodeId, NodeId)> {
        self.keys.iter().map(|(&(holder, _), &key)| (key, holder))
    }
}

pub fn prepare(model: &mut Model, settings: &Settings) -> Additions {
    let runs = |pass| settings.edition.unwrap_or_default().runs(pass);
    let count = model.nodes.len();
    // The others may refer to one another without end.
    let is_used = model.used();
    let used: Vec<NodeId> = (0..count).filter(|&node| is_used[node]).map(NodeId).collect();
    let mut additions = Additions::default();
    model.keeps_branches = runs(Pass::Constants);
    if runs(Pass::Cases) {
        additions.cases = cases::add(model, &used);
    }
    if runs(Pass::Tags) {
        additions.bases = bases::add(model, &used);
    }
    if runs(Pass::MapKeys) {
        additions.keys = map_keys::add(model, &used);
    }
    if runs(Pass::Integers) && settings.reading().formats == Formats::Assert {
        integers::add_limits(model, &used);
    }
    if model.keeps_branches || model.nodes.len() > count {
        model.refresh();
    }
    additions
}

impl Lowerer<'_> {
    /// The passes over lowered types. Each type comes after those that it holds, but for cycles.
    pub(super) fn reshape(&mut self, entries: &mut Vec<Entry>) {
        let passes = [
            (Pass::Tags, Self::make_unit_variants as fn(&mut Self, TypeId)),
            (Pass::Keyed, Self::make_keyed_variants),
            (Pass::Constants, Self::spread_variants),
            (Pass::OpenEnums, Self::mark_rest),
        ];
        for (pass, rewrite) in passes {
            if self.runs(pass) {
                self.bottom_up().into_iter().for_each(|id| rewrite(self, id));
            }
        }
        if self.runs(Pass::Merge) {
            self.drop_unused(entries);
            self.merge(entries);
            self.drop_unused(entries);
        }
    }

    fn bottom_up(&self) -> Vec<TypeId> {
        graph::components(&self.edges()).into_iter().flatten().map(TypeId).collect()
    }

    fn edges(&self) -> Vec<Vec<usize>> {
        let held = |own: &TypeDef| {
            own.shape
                .members()
                .into_iter()
                .chain(&own.custom.parameters)
                .flat_map(Ty::type_ids)
                .map(|id| id.0)
                .collect()
        };
        self.program.types.iter().map(held).collect()
    }

    /// Whether neither the schema nor the user gave the type a name of its own.
    fn is_inline(&self, id: TypeId) -> bool {
        self.origins[id.0].rank > Rank::Definition
    }

    /// Whether the type can be taken apart, as nothing else knows of it.
    fn is_absorbable(&self, id: TypeId) -> bool {
        self.is_inline(id) && self.program[id].custom.replacement.is_none()
    }

    fn union(&self, id: TypeId) -> Option<&Union> {
        if let Shape::Union(union) = &self.program[id].shape { Some(union) } else { None }
    }

    /// Where no value fits two variants, "exactly one" needs no check.
    fn set_union(&mut self, id: TypeId, union: Union) {
        let definition = &mut self.program.types[id.0];
        if union.is_dispatched() {
            definition
                .checks
                .retain(|check| check.atom().is_none() || check.atom() != union.source);
        }
        definition.shape = Shape::Union(union);
    }

    fn renumber(&mut self, entries: &mut [Entry], new: impl Fn(TypeId) -> TypeId) {
        let members = self.program.types.iter_mut().flat_map(|definition| {
            definition.shape.members_mut().into_iter().chain(&mut definition.custom.parameters)
        });
        members
            .chain(entries.iter_mut().map(|entry| &mut entry.ty))
            .for_each(|ty| ty.renumber(&new));
    }

    fn drop_unused(&mut self, entries: &mut [Entry]) {
        let named = entries.iter().flat_map(|entry| entry.ty.type_ids()).map(|id| id.0);
        let is_used = graph::reachable(&self.edges(), named);
        let positions: Vec<usize> = is_used
            .iter()
            .scan(0, |count, &is_used| {
                Some(std::mem::replace(count, *count + usize::from(is_used)))
            })
            .collect();
        let mut flags = is_used.iter().chain(&is_used);
        self.program.types.retain(|_| flags.next() == Some(&true));
        self.origins.retain(|_| flags.next() == Some(&true));
        self.renumber(entries, |id| TypeId(positions[id.0]));
    }
}

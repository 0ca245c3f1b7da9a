//! The setting `plain`: a checked type gives way to its content, and its holders check the limits.

use typetight_schema::graph;

use super::Lowerer;
use crate::identifiers::Rank;
use crate::ir::{Alias, Custom, Limit, Program, Shape, Ty, TypeId};

impl Lowerer<'_> {
    pub fn is_plain(&self, id: TypeId) -> bool {
        let definition = &self.program[id];
        let mut nodes = definition.nodes.iter();
        nodes.any(|node| self.choices.is_plain[node.0])
    }

    /// All else has its name by now, so the setting changes none.
    pub(super) fn dissolve_plain_types(&mut self) {
        let is_dissolved = self.dissolvable();
        let program = &mut self.program;
        for (id, definition) in program.types.iter().enumerate().filter(|own| is_dissolved[own.0]) {
            let (name, node) = (definition.name.clone(), definition.anchor);
            let alias = Alias { name, node, target: Ty::Named(TypeId(id)), place: None };
            program.aliases.extend((self.origins[id].rank <= Rank::Definition).then_some(alias));
        }
        let mut aliases = std::mem::take(&mut program.aliases);
        for alias in aliases.iter_mut().filter(|alias| alias.place.is_none()) {
            dissolve(program, &is_dissolved, &mut alias.target, 0, &mut Vec::new());
        }
        program.aliases = aliases;
        for id in (0..program.types.len()).filter(|&id| !is_dissolved[id]) {
            let mut members =
                Vec::from_iter(program.types[id].shape.members().into_iter().cloned());
            for (index, member) in members.iter_mut().enumerate() {
                let mut limits = Vec::new();
                dissolve(program, &is_dissolved, member, 0, &mut limits);
                program.types[id].limits.extend(limits.into_iter().map(|limit| (index, limit)));
            }
            let slots = program.types[id].shape.members_mut().into_iter();
            slots.zip(members).for_each(|(slot, member)| *slot = member);
        }
        program.retain(&Vec::from_iter(is_dissolved.iter().map(|is_dissolved| !is_dissolved)));
    }

    /// A type stays where it is needed as one: as a root, in a cycle, or in a holder that tells by
    /// its type whether a value fits.
    fn dissolvable(&self) -> Vec<bool> {
        let program = &self.program;
        let is_candidate = |id: usize| {
            let definition = &program.types[id];
            let Shape::Checked { inner, .. } = &definition.shape else { return false };
            let Custom { derives, attributes, replacement, .. } = &definition.custom;
            let common = &self.choices.common;
            self.is_plain(TypeId(id))
                && (inner.range().is_some()
                    || matches!(
                        inner,
                        Ty::String | Ty::Number | Ty::Vec(_) | Ty::Array(..) | Ty::Map(..)
                    ))
                && (replacement, derives, attributes)
                    == (&None, &common.derives, &common.attributes)
                && !program.is_replaced(inner)
                && !program.root_names.iter().flatten().any(|root| *root == definition.name)
        };
        let mut is_dissolved = Vec::from_iter((0..program.types.len()).map(is_candidate));
        let mut edges = program.edges();
        edges.iter_mut().for_each(|held| held.retain(|&held| is_dissolved[held]));
        for cycle in graph::components(&edges) {
            if cycle.len() > 1 || edges[cycle[0]].contains(&cycle[0]) {
                cycle.into_iter().for_each(|id| is_dissolved[id] = false);
            }
        }
        let mut needed = Vec::new();
        for (id, definition) in program.types.iter().enumerate() {
            let is_loose = |ty: &&Ty| ty.layers().any(|layer| matches!(layer, Ty::Loose(_)));
            let members = definition.shape.members().into_iter();
            let typed: Vec<&Ty> = match &definition.shape {
                Shape::Record(record) => {
                    let spilling = record.fields.iter().filter(|field| field.spills);
                    spilling.map(|field| &field.ty).chain(members.filter(is_loose)).collect()
                }
                Shape::Union(_) => Vec::new(),
                _ if is_dissolved[id] => Vec::new(),
                _ => members.collect(),
            };
            let replaced =
                definition.shape.members().into_iter().filter(|ty| program.is_replaced(ty));
            let typed = typed.into_iter().chain(replaced).chain(&definition.custom.parameters);
            needed.extend(typed.flat_map(Ty::type_ids));
        }
        while let Some(id) = needed.pop() {
            if std::mem::take(&mut is_dissolved[id.0]) {
                needed.extend(program[id].mentions().flat_map(Ty::type_ids));
            }
        }
        is_dissolved
    }
}

fn dissolve(
    program: &Program,
    is_dissolved: &[bool],
    ty: &mut Ty,
    depth: usize,
    limits: &mut Vec<Limit>,
) {
    let mut content = |id: TypeId, is_of_keys: bool| match &program[id].shape {
        Shape::Checked { inner, guards } if is_dissolved[id.0] => {
            let (guards, checks) = (guards.clone(), program[id].checks.clone());
            limits.push(Limit { depth, is_of_keys, guards, checks });
            Some(inner.clone())
        }
        _ => None,
    };
    if let Ty::Named(id) = *ty
        && let Some(inner) = content(id, false)
    {
        *ty = inner;
    }
    if let Ty::Map(key, _) = ty {
        key.take_if(|id| content(*id, true).is_some());
    }
    if let Some(inner) = ty.parameter_mut() {
        dissolve(program, is_dissolved, inner, depth + 1, limits);
    }
}

//! The setting `plain`: a checked type gives way to its content, and its holders check the limits.

use std::collections::HashSet;

use typetight_schema::graph;
use typetight_schema::model::Model;

use crate::choices::Choices;
use crate::ir::{Alias, Custom, Limit, Program, Shape, Ty, TypeId};

/// All else has its name by now, so the setting changes none.
pub(super) fn dissolve_types(program: &mut Program, model: &Model, choices: &Choices) {
    let is_dissolved = dissolvable(program, model, choices);
    for (id, definition) in program.types.iter().enumerate() {
        if is_dissolved[id] && !definition.is_inline {
            let target = Ty::Named(TypeId(id));
            program.aliases.push(Alias {
                name: definition.name.clone(),
                node: definition.origin.node,
                target,
                is_inline: false,
            });
        }
    }
    let mut aliases = std::mem::take(&mut program.aliases);
    for alias in aliases.iter_mut().filter(|alias| !alias.is_inline) {
        dissolve(program, &is_dissolved, &mut alias.target, 0, &mut Vec::new());
    }
    program.aliases = aliases;
    for id in (0..program.types.len()).filter(|&id| !is_dissolved[id]) {
        dissolve_members(program, &is_dissolved, id);
    }
    program.retain(&Vec::from_iter(is_dissolved.iter().map(|is_dissolved| !is_dissolved)));
}

fn dissolve_members(program: &mut Program, is_dissolved: &[bool], id: usize) {
    if let Shape::Record(record) = &mut program.types[id].shape {
        for field in &mut record.fields {
            if field.ty.named().is_some_and(|held| is_dissolved[held.0]) {
                field.alias = None;
            }
        }
    }
    let mut members = Vec::from_iter(program.types[id].shape.members().into_iter().cloned());
    for (index, member) in members.iter_mut().enumerate() {
        let mut limits = Vec::new();
        dissolve(program, is_dissolved, member, 0, &mut limits);
        program.types[id].limits.extend(limits.into_iter().map(|limit| (index, limit)));
    }
    for (slot, member) in program.types[id].shape.members_mut().into_iter().zip(members) {
        *slot = member;
    }
}

/// A type stays where it is needed as one: as a root or a body, in a cycle, or in a holder that tells by
/// its type whether a value fits.
fn dissolvable(program: &Program, model: &Model, choices: &Choices) -> Vec<bool> {
    let is_candidate = |id: usize| {
        let definition = &program.types[id];
        let Shape::Checked { inner, .. } = &definition.shape else { return false };
        let Custom { derives, attributes, replacement, .. } = &definition.custom;
        let common = &choices.common;
        choices.is_plain(&definition.nodes)
            && (inner.range().is_some()
                || matches!(
                    inner,
                    Ty::String | Ty::Number | Ty::Vec(_) | Ty::Array(..) | Ty::Map(..)
                ))
            && (replacement, derives, attributes) == (&None, &common.derives, &common.attributes)
            && !program.is_replaced(inner)
            && !program.root_names.iter().flatten().any(|root| *root == definition.name)
    };
    let mut is_dissolved = Vec::from_iter((0..program.types.len()).map(is_candidate));
    let mut edges = program.edges();
    for held in &mut edges {
        held.retain(|&held| is_dissolved[held]);
    }
    for cycle in graph::components(&edges) {
        if cycle.len() > 1 || edges[cycle[0]].contains(&cycle[0]) {
            for id in cycle {
                is_dissolved[id] = false;
            }
        }
    }
    let mut needed = types_of_bodies(program, model);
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
        let replaced = definition.shape.members().into_iter().filter(|ty| program.is_replaced(ty));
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

/// Nothing holds a body, so nothing else would check its limits.
fn types_of_bodies(program: &Program, model: &Model) -> Vec<TypeId> {
    let bodies = program.definition_names.iter().filter(|(node, _)| model.bodies.contains(node));
    let names = HashSet::<&String>::from_iter(bodies.map(|(_, name)| name));
    let aliases = program.aliases.iter().filter(|alias| names.contains(&alias.name));
    let types =
        (0..program.types.len()).map(TypeId).filter(|&id| names.contains(&program[id].name));
    types.chain(aliases.flat_map(|alias| alias.target.type_ids())).collect()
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

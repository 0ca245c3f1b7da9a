//! Where a `Box` is needed: to close a cycle, and to keep a type from growing without bound.

use typetight_schema::graph;

use crate::ir::{Form, Program, Shape, Ty};

/// A member with more fields than this, counting those that it holds inline, is boxed. A type that
/// holds another twice, which holds another twice, would otherwise double at each step.
const MAX_WEIGHT: usize = 160;
/// The compiler gives up on the layout of types that nest inline much deeper than this.
const MAX_HEIGHT: usize = 12;

/// A variant with more fields than this is boxed, so that the small ones stay small.
const LARGE_VARIANT: usize = 48;

/// A struct with more fields than this boxes its large optional members.
const LARGE_RECORD: usize = 96;

/// An optional member is large if it has more fields than this.
const LARGE_OPTIONAL: usize = 8;

pub(super) fn add_boxes(program: &mut Program) {
    let mut component_of = vec![0; program.types.len()];
    for (index, component) in graph::components(&inline_edges(program)).into_iter().enumerate() {
        component.into_iter().for_each(|member| component_of[member] = index);
    }
    for (id, definition) in program.types.iter_mut().enumerate() {
        // A cycle that makes progress through a document passes through an object or an array.
        let is_container = matches!(definition.shape, Shape::Record(_) | Shape::Tuple(_));
        let is_keyed = match &definition.shape {
            Shape::Union(union) => {
                union.variants.iter().any(|variant| matches!(variant.form, Form::Keyed(_)))
            }
            _ => false,
        };
        let closes_cycle = |ty: &&mut Ty| {
            (is_container || is_keyed || ty.layers().any(|layer| matches!(layer, Ty::Array(..))))
                && ty.inline().is_some_and(|held| component_of[held.0] == component_of[id])
        };
        inline_members(&mut definition.shape).into_iter().filter(closes_cycle).for_each(add_box);
    }

    let mut sizes = vec![(1, 0); program.types.len()];
    for id in graph::components(&inline_edges(program)).into_iter().flatten() {
        let is_union = matches!(program.types[id].shape, Shape::Union(_));
        if let Shape::Record(record) = &mut program.types[id].shape {
            let weight = |ty: &Ty| ty.inline().map_or(1, |held| sizes[held.0].0);
            if record.fields.iter().map(|field| weight(&field.ty)).sum::<usize>() > LARGE_RECORD {
                let large = record
                    .fields
                    .iter_mut()
                    .filter(|field| !field.required && weight(&field.ty) > LARGE_OPTIONAL);
                large.for_each(|field| add_box(&mut field.ty));
            }
        }
        let limit = if is_union { LARGE_VARIANT } else { MAX_WEIGHT };
        let mut weight = 1;
        let mut height = 0;
        for member in inline_members(&mut program.types[id].shape) {
            let mut size = member.inline().map_or((1, 0), |held| sizes[held.0]);
            if size.0 > limit || size.1 >= MAX_HEIGHT {
                add_box(member);
                size = (1, 0);
            }
            for layer in
                member.layers().take_while(|layer| !matches!(layer, Ty::Vec(_) | Ty::Map(..)))
            {
                if let Ty::Array(_, length) = layer {
                    size.0 *= length;
                }
            }
            weight = if is_union { weight.max(size.0) } else { weight + size.0 };
            height = height.max(size.1 + 1);
        }
        sizes[id] = (weight, height);
    }
}

fn inline_edges(program: &mut Program) -> Vec<Vec<usize>> {
    let held = |shape: &mut Shape| {
        inline_members(shape).into_iter().filter_map(|ty| Some(ty.inline()?.0)).collect()
    };
    program.types.iter_mut().map(|definition| held(&mut definition.shape)).collect()
}

fn inline_members(shape: &mut Shape) -> Vec<&mut Ty> {
    match shape {
        Shape::Record(record) => record.fields.iter_mut().map(|field| &mut field.ty).collect(),
        Shape::Tuple(tuple) => tuple.items.iter_mut().collect(),
        _ => shape.members_mut(),
    }
}

fn add_box(ty: &mut Ty) {
    match ty {
        Ty::Nullable(inner) | Ty::Loose(inner) | Ty::Array(inner, _) => add_box(inner),
        _ => *ty = Ty::Boxed(Box::new(ty.clone())),
    }
}

//! Which traits each type can derive, and whether it must be checked before it is written.

use std::collections::HashSet;

use serde_json::{Value, json};
use typetight_runtime::__private::{AsJson, Types, equal};
use typetight_runtime::MAX_DEPTH;
use typetight_schema::graph;
use typetight_schema::model::Model;

use crate::ir::{Form, Program, Shape, Traits, Ty, TypeDef};
use crate::settings::MapType;

/// The compiler gives up on proving that a type is `Send` at a depth of 128.
const MAX_PROOF_DEPTH: usize = 110;

pub(super) fn infer(program: &mut Program, model: &Model) {
    let held = |definition: &TypeDef| {
        definition.shape.members().into_iter().flat_map(Ty::type_ids).map(|id| id.0).collect()
    };
    let edges: Vec<Vec<usize>> = program.types.iter().map(held).collect();
    let holders = graph::reversed(&edges);
    let mut own: Vec<Traits> =
        program.types.iter().map(|definition| own_traits(program, definition, model)).collect();
    for (own, depth) in own.iter_mut().zip(depths(program, &edges)) {
        own.always_valid &= depth <= MAX_DEPTH;
    }
    for (own, depth) in own.iter_mut().zip(proof_depths(program, &edges)) {
        own.send &= depth <= MAX_PROOF_DEPTH;
    }
    // A type lacks a trait if it holds, at any depth, a type that lacks it by itself.
    let lacking = |has: fn(&Traits) -> bool| {
        graph::reachable(&holders, (0..own.len()).filter(|&id| !has(&own[id])))
    };
    let copy = lacking(|own| own.copy);
    let eq = lacking(|own| own.eq);
    let hash = lacking(|own| own.hash);
    let send = lacking(|own| own.send);
    let ord = lacking(|own| own.ord);
    let valid = lacking(|own| own.always_valid);
    for (id, definition) in program.types.iter_mut().enumerate() {
        definition.traits = Traits {
            copy: !copy[id],
            eq: !eq[id],
            hash: !hash[id],
            send: !send[id],
            ord: !ord[id],
            always_valid: !valid[id],
            default: own[id].default,
        };
    }
}

/// For each type, a bound on how deeply its values nest. A recursive one has none.
fn depths(program: &Program, edges: &[Vec<usize>]) -> Vec<usize> {
    let mut depths = vec![usize::MAX; edges.len()];
    for id in graph::components(edges).into_iter().flatten() {
        let depth = |ty: &Ty| {
            ty.named().map_or(0, |held| depths[held.0]).saturating_add(ty.layers().count())
        };
        depths[id] = program.types[id].shape.members().into_iter().map(depth).max().unwrap_or(1);
    }
    depths
}

/// For each type, how deep the compiler goes to prove an auto trait: depth first, into each type of
/// a cycle once, and through the private parts of each box and collection.
fn proof_depths(program: &Program, edges: &[Vec<usize>]) -> Vec<usize> {
    fn walk(
        program: &Program,
        id: usize,
        above: usize,
        known: &[Option<usize>],
        seen: &mut HashSet<usize>,
    ) -> usize {
        let cost = |layer: &Ty| match layer {
            Ty::Map(..) => 4,
            Ty::Vec(_) => 3,
            Ty::Boxed(_) => 2,
            _ => 1,
        };
        let members = program.types[id].shape.members().into_iter().map(|ty| {
            let depth = above + 1 + ty.layers().map(cost).sum::<usize>();
            match ty.named().map(|held| (held.0, known[held.0])) {
                Some((_, Some(below))) => depth + below,
                Some((held, None)) if depth <= MAX_PROOF_DEPTH && seen.insert(held) => {
                    walk(program, held, depth, known, seen)
                }
                _ => depth,
            }
        });
        members.max().unwrap_or(above)
    }

    const LARGEST_CYCLE: usize = 500;
    let mut known = vec![None; edges.len()];
    for cycle in graph::components(edges) {
        let depth = |&id: &usize| walk(program, id, 0, &known, &mut HashSet::from([id]));
        let deepest = if cycle.len() > LARGEST_CYCLE {
            Some(MAX_PROOF_DEPTH + 1)
        } else {
            cycle.iter().map(depth).max()
        };
        cycle.into_iter().for_each(|id| known[id] = deepest);
    }
    known.into_iter().flatten().collect()
}

fn own_traits(program: &Program, definition: &TypeDef, model: &Model) -> Traits {
    if let Some(import) = &definition.custom.import {
        return import.traits;
    }
    let shape = &definition.shape;
    let members = shape.members();
    let holds = |is_it: fn(&Ty) -> bool| members.iter().flat_map(|ty| ty.layers()).any(is_it);
    // Nothing is known of a user's type beyond `Debug`, `Clone` and `PartialEq`.
    let is_own = !members.iter().any(|ty| program.is_replaced(ty));
    let holds_value = holds(|ty| matches!(ty, Ty::Any | Ty::Loose(_)));
    let holds_heap = holds(|ty| matches!(ty, Ty::String | Ty::Vec(_) | Ty::Map(..) | Ty::Boxed(_)));
    let (holds_collection, can_break) = match shape {
        Shape::Record(record) => (!record.maps.is_empty(), !record.maps.is_empty()),
        Shape::Tuple(tuple) => (
            tuple.rest.is_some(),
            tuple.items.len() + usize::from(tuple.rest.is_some()) > tuple.required + 1,
        ),
        Shape::Union(union) => (
            false,
            union.variants.iter().any(|variant| {
                matches!(variant.form, Form::Rest | Form::Tagged(..) | Form::Selected(..))
            }),
        ),
        Shape::Listed(_) | Shape::Checked { .. } | Shape::Wrapper(_) => {
            (false, definition.depends_on_parts())
        }
    };
    let holds_map = holds(|ty| matches!(ty, Ty::Map(..)))
        || matches!(shape, Shape::Record(record) if !record.maps.is_empty());
    let is_sorted = !holds_map || program.map_type == MapType::BTreeMap;
    let is_sealed = matches!(shape, Shape::Checked { .. });
    // A `Value` may be of the wrong type for its variant, or hold a number that has no JSON form.
    // So may a number that converts from any `f64`.
    let holds_anything = holds_value || holds(|ty| matches!(ty, Ty::Number | Ty::F64));
    let has_equality = is_own && !holds(|ty| *ty == Ty::F64);
    Traits {
        copy: is_own && !holds_value && !holds_heap && !holds_collection,
        eq: has_equality,
        hash: has_equality && is_sorted,
        send: is_own,
        ord: has_equality && is_sorted && !holds_value,
        default: has_default(program, definition, model),
        always_valid: is_own
            && !can_break
            && !holds_anything
            && (is_sealed || !definition.has_conditions()),
    }
}

/// Whether the derived `Default` is a valid value, and no other than the schema's own `default`.
fn has_default(program: &Program, definition: &TypeDef, model: &Model) -> bool {
    let empty: Value = match &definition.shape {
        Shape::Listed(values) => return values.iter().any(|listed| listed.is_default),
        Shape::Union(_) => return false,
        Shape::Record(record) => {
            let mut required = record.fields.iter().filter(|field| field.required).peekable();
            if required.peek().is_some() {
                return definition.checks.is_empty()
                    && required.all(|field| program.is_constant(&field.ty));
            }
            let empty = Value::from_iter(
                record.fixed.iter().map(|fixed| (fixed.key.clone(), fixed.value.clone())),
            );
            return definition.nodes.iter().all(|&node| model.accepts(node, &empty) == Some(true));
        }
        Shape::Tuple(tuple) if tuple.required == 0 => json!([]),
        Shape::Tuple(_) => return false,
        Shape::Checked { inner, .. } | Shape::Wrapper(inner) => match inner {
            Ty::Any | Ty::Null | Ty::Nullable(_) => Value::Null,
            Ty::Bool => false.into(),
            Ty::U64 | Ty::I64 | Ty::Narrow { .. } | Ty::Integer | Ty::Number | Ty::F64 => 0.into(),
            Ty::String => "".into(),
            Ty::Vec(_) => json!([]),
            Ty::Map(..) => json!({}),
            _ => return false,
        },
    };
    definition.types.overlaps(Types::of(empty.as_json()))
        && definition.nodes.iter().all(|&node| {
            let stated = model[node].annotations.default.as_ref();
            model.accepts(node, &empty) == Some(true)
                && stated.is_none_or(|stated| equal(stated.as_json(), empty.as_json()))
        })
}

//! The docs of a type that several places share.

use std::collections::HashMap;

use super::Group;
use crate::ir::{Program, Shape};
use crate::words::TypeWishes;

/// What is said of only one of the places would mislead at the others. A definition keeps its own.
pub fn keep_common(program: &mut Program, wishes: &[TypeWishes], group: &Group) {
    let first = group.places[0].0;
    if !program.types[first].is_inline {
        return;
    }
    program.types[first].is_shared = group.weight > 1;
    for place in &group.places[1..] {
        let Ok([kept, other]) = program.types.get_disjoint_mut([first, place.0]) else { continue };
        keep_if_same(&mut kept.description, other.description.as_deref());
        match (&mut kept.shape, &other.shape) {
            (Shape::Record(kept), Shape::Record(other)) => {
                let described = other
                    .fields
                    .iter()
                    .filter_map(|field| Some((&field.key, field.description.as_deref()?)));
                let descriptions = HashMap::<_, _>::from_iter(described);
                for field in &mut kept.fields {
                    if let Some(&description) = descriptions.get(&field.key) {
                        keep_if_same(&mut field.description, Some(description));
                    }
                }
            }
            (Shape::Union(kept), Shape::Union(other)) => {
                let names =
                    |id: usize| wishes[id].members.iter().map(|member| member.request.favourite());
                let others = HashMap::<_, _>::from_iter(names(place.0).zip(&other.variants));
                for (name, variant) in names(first).zip(&mut kept.variants) {
                    keep_if_same(&mut variant.description, others[name].description.as_deref());
                }
            }
            _ => {}
        }
    }
}

fn keep_if_same(kept: &mut Option<String>, other: Option<&str>) {
    if kept.as_deref() != other {
        *kept = None;
    }
}

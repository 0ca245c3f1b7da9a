//! No variant that cannot be built or is never read, and no `Loose` where a field will do.

use std::collections::HashSet;

use serde_json::Value;
use typetight_runtime::__private::{AsJson, Types, equal};

use crate::identifiers::Rank;
use crate::ir::{Form, Program, Shape, Ty, TypeId, Union, Variant};
use crate::lower::{Goal, Lowerer, Task, listings, name_variants};
use crate::names::stated_value_name;

/// A union has no variant for `null`, but for a root, whose type must read every document.
pub(super) fn without_null(lowerer: &mut Lowerer<'_>, task: &Task) -> Option<Ty> {
    let model = lowerer.model;
    let solid = task.types.without(Types::NULL);
    let is_root = task.origin.rank <= Rank::Definition
        && model
            .roots
            .iter()
            .any(|root| root.has_type && task.goal.nodes == [model.essence(root.node)]);
    // One branch beside `null` has a type of its own already.
    let has_one_branch = matches!(task.atoms[..], [only] if model[only].branches().is_some_and(|all| {
        all.iter().filter(|&&branch| model[branch].types.possible.overlaps(solid)).count() == 1
    }));
    (task.types != solid && task.types != Types::ALL && !is_root && !has_one_branch)
        .then(|| lowerer.lower(Goal { types: solid, ..task.goal.clone() }, &task.origin).nullable())
}

/// An `enum` that picks among titled values keeps their titles.
pub(super) fn picked_value_name(
    lowerer: &Lowerer<'_>,
    task: &Task,
    value: &Value,
) -> Option<String> {
    task.atoms.iter().find_map(|&atom| {
        let (source, listed) = listings(lowerer.model, &[atom], &mut 0)?;
        let (_, listing, index) =
            listed.into_iter().find(|own| equal(own.0.as_json(), value.as_json()))?;
        stated_value_name(&lowerer.namer, source, listing, index)
    })
}

/// A property that only a condition gives a type has a field of that type. Where the condition does
/// not hold and the value is of another, the struct's map takes it.
pub(super) fn type_conditional_fields(lowerer: &mut Lowerer<'_>, id: TypeId) {
    let program = &mut lowerer.program;
    let Shape::Record(record) = &program[id].shape else { return };
    if !matches!(&record.maps[..], [map] if map.pattern.is_none() && map.value == Ty::Any) {
        return;
    }
    let content = |ty: &Ty| if let Ty::Loose(inner) = ty { Some((**inner).clone()) } else { None };
    let typed = record
        .fields
        .iter()
        .map(|field| content(&field.ty).filter(|ty| !field.required && !program.is_replaced(ty)));
    let typed = Vec::from_iter(typed);
    let Shape::Record(record) = &mut program.types[id.0].shape else { return };
    for (field, ty) in record.fields.iter_mut().zip(typed) {
        if let Some(ty) = ty {
            (field.ty, field.spills) = (ty, true);
        }
    }
}

pub(super) fn drop_impossible_variants(lowerer: &mut Lowerer<'_>, id: TypeId) {
    let Some(union) = lowerer.union(id) else { return };
    let is_refused = |value: &Value| {
        let mut checks = lowerer.program[id].checks.iter().filter_map(|check| check.atom());
        checks.any(|atom| lowerer.model.atom_accepts(atom, value) == Some(false))
    };
    let is_possible = |variant: &Variant| match &variant.form {
        Form::Constant(value) => !is_refused(value),
        _ => !has_no_value(&lowerer.program, &variant.ty, &mut { 100 }),
    };
    let is_kept = Vec::from_iter(union.variants.iter().map(is_possible));
    let loses_constant =
        union.variants.iter().zip(&is_kept).any(|(own, is_kept)| own.is_unit() && !is_kept);
    if is_kept.contains(&true) {
        // Another variant takes that value, so the check that refuses it must stay.
        if let (Shape::Union(union), true) =
            (&mut lowerer.program.types[id.0].shape, loses_constant)
        {
            union.source = None;
        }
        keep_variants(lowerer, id, &is_kept, Vec::new());
    }
}

/// `budget` ends the search in a type that holds itself.
fn has_no_value(program: &Program, ty: &Ty, budget: &mut usize) -> bool {
    let (&Ty::Named(id), Some(left)) = (ty, budget.checked_sub(1)) else { return *ty == Ty::Never };
    *budget = left;
    match &program[id].shape {
        Shape::Record(record) => record
            .fields
            .iter()
            .any(|field| field.required && has_no_value(program, &field.ty, budget)),
        Shape::Union(union) => {
            union.variants.iter().all(|own| has_no_value(program, &own.ty, budget))
        }
        _ => false,
    }
}

/// Beside a variant that takes any string, those that list strings become unit variants, and that
/// one stands for the rest.
pub(super) fn flatten_strings(lowerer: &mut Lowerer<'_>, id: TypeId) {
    let Some(union) = lowerer.union(id).filter(|_| lowerer.program[id].checks.is_empty()) else {
        return;
    };
    let parts = Vec::from_iter(union.variants.iter().map(|variant| string_parts(lowerer, variant)));
    let is_catch_all = |variant: &Variant| variant.ty == Ty::String;
    let takes_all = |parts: &Option<Vec<Variant>>| parts.iter().flatten().any(is_catch_all);
    let Some(last_read) = parts.iter().position(takes_all) else { return };
    let is_kept =
        (union.variants.iter().zip(&parts).enumerate()).map(|(index, (variant, parts))| {
            parts.is_none() && (variant.types != Types::STRING || index < last_read)
        });
    let is_kept = Vec::from_iter(is_kept);
    if is_kept.iter().filter(|is_kept| !**is_kept).count() < 2 {
        return;
    }
    let (mut units, others): (Vec<_>, Vec<_>) =
        parts.into_iter().flatten().flatten().partition(Variant::is_unit);
    let mut seen = HashSet::new();
    units.retain(|unit| seen.insert(format!("{:?}", unit.form)));
    let name = if units.is_empty() { "String" } else { "Other" };
    let description = others.into_iter().find_map(|other| other.description);
    units.push(Variant { description, ..Variant::new(name.into(), Ty::String, Types::STRING) });
    keep_variants(lowerer, id, &is_kept, units);
}

/// What a variant is made of, if that is only listed strings and any string.
fn string_parts(lowerer: &Lowerer<'_>, variant: &Variant) -> Option<Vec<Variant>> {
    let is_plain = matches!(variant.form, Form::Plain | Form::Rest | Form::Constant(_));
    let held = match variant.ty {
        _ if variant.types != Types::STRING
            || !is_plain
            || lowerer.program.is_replaced(&variant.ty) =>
        {
            return None;
        }
        Ty::Null | Ty::String => return Some(vec![variant.clone()]),
        Ty::Named(held) => &lowerer.program[held],
        _ => return None,
    };
    match &held.shape {
        Shape::Listed(values) => Some(values.iter().map(super::constants::unit_variant).collect()),
        Shape::Union(union) if held.checks.is_empty() => {
            let parts = union.variants.iter().map(|variant| string_parts(lowerer, variant));
            Some(parts.collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}

/// Keeps some variants of a union, and adds others that are no objects.
fn keep_variants(lowerer: &mut Lowerer<'_>, id: TypeId, is_kept: &[bool], added: Vec<Variant>) {
    let Some(Union { variants, tag, source }) = lowerer.union(id).cloned() else { return };
    let tag = tag.map(|(key, values)| {
        let kept = values.into_iter().zip(is_kept).filter(|own| *own.1).map(|own| own.0);
        (key, kept.chain(added.iter().map(|_| Vec::new())).collect())
    });
    let kept = variants.into_iter().zip(is_kept).filter(|own| *own.1).map(|own| own.0);
    let identified = kept.chain(added).map(|variant| {
        let identity = format!("{:?} {}", variant.form, variant.name);
        (variant, identity)
    });
    let variants = name_variants(identified.collect());
    lowerer.program.types[id.0].shape = Shape::Union(Union { variants, tag, source });
}

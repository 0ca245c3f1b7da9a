//! A choice of objects with one property each is an enum of those properties' values.

use std::collections::HashSet;

use serde_json::json;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Keyword, NodeId};

use crate::identifiers::Case;
use crate::ir::{Check, Field, Form, Record, Shape, Ty, TypeId, Union, Variant};
use crate::lower::{Lowerer, name_variants};

pub(super) fn make_keyed_variants(lowerer: &mut Lowerer<'_>, id: TypeId) {
    if let Some(union) = keyed_branches(lowerer, id) {
        lowerer.set_union(id, union);
    } else if let Some(variants) = keyed_fields(lowerer, id) {
        lowerer.program.types[id.0].checks.clear();
        lowerer.set_union(id, Union { variants, tag: None, source: None });
    }
}

/// The union, if each of its objects has one key.
fn keyed_branches(lowerer: &Lowerer<'_>, id: TypeId) -> Option<Union> {
    let mut union = lowerer.union(id).filter(|union| union.source.is_some())?.clone();
    let objects = union.candidates(Types::OBJECT);
    // A single such object beside a string or a list usually holds options, and will gain
    // properties, so it stays a struct.
    let has_names = || {
        union.variants.iter().any(|variant| {
            variant
                .ty
                .solid()
                .is_some_and(|held| matches!(lowerer.program[held].shape, Shape::Listed(_)))
        })
    };
    if objects.len() < 2 && !has_names() {
        return None;
    }
    for index in objects {
        let variant = &mut union.variants[index];
        let Ty::Named(held) = variant.ty else { return None };
        let field = sole_field(lowerer, held)
            .filter(|_| variant.form == Form::Plain && lowerer.is_absorbable(held))?;
        variant.form = form_of(field);
        variant.ty = field.ty.clone();
        variant.description = variant.description.take().or_else(|| field.description.clone());
    }
    Some(Union { tag: None, ..union })
}

fn sole_field<'l>(lowerer: &'l Lowerer<'_>, id: TypeId) -> Option<&'l Field> {
    let record = plain_record(lowerer, id)?;
    let [field] = &record.fields[..] else { return None };
    let checks = &lowerer.program[id].checks;
    let is_closed = record.maps.is_empty() || checks.iter().any(|&check| count(lowerer, check).1);
    let only_counts = checks.iter().all(|&check| count(lowerer, check) != (false, false));
    (field.required && is_closed && only_counts).then_some(field)
}

/// A variant for each field of a closed struct that must have exactly one of them.
fn keyed_fields(lowerer: &Lowerer<'_>, id: TypeId) -> Option<Vec<Variant>> {
    let record = plain_record(lowerer, id)
        .filter(|record| record.maps.is_empty() && record.fields.len() > 1)?;
    let counts = lowerer.program[id].checks.iter().map(|&check| {
        let count = if requires_one_of(lowerer, check, record) {
            (true, true)
        } else {
            count(lowerer, check)
        };
        (count != (false, false)).then_some(count)
    });
    let counts: Vec<(bool, bool)> = counts.collect::<Option<_>>()?;
    let is_one = counts.iter().any(|count| count.0) && counts.iter().any(|count| count.1);
    let is_claimed =
        lowerer.program[id].nodes.iter().any(|node| lowerer.choices.claims.contains_key(node));
    let variant = |field: &Field| {
        let plain =
            Variant::new(Case::Pascal.identifier(&field.name), field.ty.clone(), Types::OBJECT);
        (
            Variant { form: form_of(field), description: field.description.clone(), ..plain },
            field.key.clone(),
        )
    };
    (is_one && !is_claimed && record.fields.iter().all(|field| !field.required))
        .then(|| name_variants(record.fields.iter().map(variant).collect()))
}

fn plain_record<'l>(lowerer: &'l Lowerer<'_>, id: TypeId) -> Option<&'l Record> {
    let Shape::Record(record) = &lowerer.program[id].shape else { return None };
    (record.fixed.is_empty() && record.fields.iter().all(|field| field.ty != Ty::Never))
        .then_some(record)
}

/// Whether the check says "at least one property", and whether it says "at most one".
fn count(lowerer: &Lowerer<'_>, check: Check) -> (bool, bool) {
    let keyword = check.atom().map(|atom| &lowerer.model[atom]);
    (
        matches!(keyword, Some(Keyword::MinProperties(1))),
        matches!(keyword, Some(Keyword::MaxProperties(1))),
    )
}

/// Whether the check is a `oneOf` with a branch that requires each field, and no more.
fn requires_one_of(lowerer: &Lowerer<'_>, check: Check, record: &Record) -> bool {
    let model = lowerer.model;
    let Some(Keyword::OneOf(branches)) = check.atom().map(|atom| &model[atom]) else {
        return false;
    };
    let required = |branch: &NodeId| {
        let keywords = model.flatten(&[*branch]).into_iter().map(|atom| &model[atom]);
        let demands: Vec<&Keyword> = keywords
            .filter(|keyword| !model.types_of(keyword).sure.contains(Types::OBJECT))
            .collect();
        match demands[..] {
            [Keyword::Required(keys)] if keys.len() == 1 => Some(keys[0].as_str()),
            _ => None,
        }
    };
    let keys: Option<HashSet<&str>> = branches.iter().map(required).collect();
    branches.len() == record.fields.len()
        && keys
            .is_some_and(|keys| record.fields.iter().all(|field| keys.contains(field.key.as_str())))
}

fn form_of(field: &Field) -> Form {
    match field.ty {
        Ty::Null => Form::Constant(json!({&field.key: null})),
        _ => Form::Keyed(field.key.clone()),
    }
}

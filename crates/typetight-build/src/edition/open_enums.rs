//! Beside known values, the variant for all others cannot hold a known one.

use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::Keyword;

use crate::ir::{Check, Form, Shape, Ty, TypeId, Union, Variant};
use crate::lower::{Lowerer, listings};
use crate::names::kind_label;

pub(super) fn mark_rest(lowerer: &mut Lowerer<'_>, id: TypeId) {
    let Some(mut union) = lowerer.union(id).cloned() else { return };
    let is_known = |variant: &Variant| {
        variant.is_unit()
            || variant
                .ty
                .solid()
                .is_some_and(|held| matches!(lowerer.program[held].shape, Shape::Listed(_)))
    };
    let known = union
        .variants
        .iter()
        .filter(|variant| is_known(variant))
        .fold(Types::NONE, |types, variant| types.or(variant.types));
    let known = known.and(Types::STRING.or(Types::NUMBER));
    let rests: Vec<usize> = union
        .candidates(known)
        .into_iter()
        .filter(|&index| !is_known(&union.variants[index]))
        .collect();
    let has_other = union.variants.iter().any(|variant| variant.name == "Other");
    for &index in &rests {
        let is_any_other = is_any_other_string(lowerer, &union.variants[index].ty, &union);
        let variant = &mut union.variants[index];
        variant.form = Form::Rest;
        if is_any_other {
            variant.ty = Ty::String;
        }
        let label = variant.name.trim_end_matches(char::is_numeric);
        if rests.len() == 1
            && !has_other
            && (label == "Value" || label == kind_label(variant.types))
        {
            variant.name = "Other".into();
        }
    }
    lowerer.set_union(id, union);
}

/// Whether the type is an inline string that only rules out values with variants of their own.
fn is_any_other_string(lowerer: &Lowerer<'_>, ty: &Ty, union: &Union) -> bool {
    let model = lowerer.model;
    let &Ty::Named(id) = ty else { return false };
    let has_variant = |value: &Value| {
        union
            .variants
            .iter()
            .any(|variant| matches!(&variant.form, Form::Constant(own) if own == value))
    };
    let only_rules_out_known = |check: &Check| {
        let Some(Keyword::Not(refused)) = check.atom().map(|atom| &model[atom]) else {
            return false;
        };
        listings(model, &model.flatten(&[*refused]), &mut 0)
            .is_some_and(|(_, listed)| listed.iter().all(|(value, ..)| has_variant(value)))
    };
    lowerer.is_absorbable(id)
        && matches!(&lowerer.program[id].shape, Shape::Checked { inner: Ty::String, guards } if guards.is_empty())
        && lowerer.program[id].checks.iter().all(only_rules_out_known)
}

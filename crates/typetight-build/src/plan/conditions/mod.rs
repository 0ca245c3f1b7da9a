//! Turning checks into tests on the fields of structs, which are far quicker than evaluating the
//! table on a JSON view.

mod compiler;
mod logic;
mod values;

use compiler::Context;
use logic::{all, any, choose, not};
use typetight_schema::model::{Model, NodeId};

use crate::ir::{Condition, Form, Overlaps, Program, Shape, TypeDef, Variant};

/// With more checks than this, a type's tests would take long to compile.
const MAX_CHECKS: usize = 200;

pub(super) fn compile(program: &mut Program, model: &Model) {
    let mut context = Context::new(model, program);
    let compiled = Vec::from_iter(program.types.iter().map(|definition| {
        context.begin_type();
        match &definition.shape {
            _ if !(1..=MAX_CHECKS).contains(&definition.checks.len()) => Vec::new(),
            Shape::Record(record) => vec![Some(context.of_struct(record, &definition.checks))],
            Shape::Union(union) => (union.variants.iter().enumerate())
                .map(|(index, variant)| of_variant(&mut context, definition, index, variant))
                .collect(),
            _ => Vec::new(),
        }
    }));
    for (definition, conditions) in program.types.iter_mut().zip(compiled) {
        definition.conditions = conditions;
    }
}

/// What the checks of a union ask of the struct in a variant.
fn of_variant(
    context: &mut Context<'_>,
    definition: &TypeDef,
    index: usize,
    variant: &Variant,
) -> Option<Condition> {
    let side_condition = definition.side_condition(context.model);
    let ty = &variant.ty;
    match (&variant.form, side_condition, &definition.shortcuts.overlaps) {
        (Form::Side(true), Some(node), _) => context.within(ty, node.into()),
        (Form::Side(false), Some(node), _) => context.within(ty, node.into()).map(not),
        (Form::Plain, None, Some(overlaps)) => {
            exclusion(context, definition, variant, &overlaps[index])
        }
        (Form::Plain, None, None) => {
            let compiled = definition.checks.iter().map(|&check| context.within(ty, check));
            compiled.collect::<Option<_>>().map(all)
        }
        _ => None,
    }
}

/// That no other branch of a `oneOf` accepts the struct.
fn exclusion(
    context: &mut Context<'_>,
    definition: &TypeDef,
    variant: &Variant,
    Overlaps { deciding_keys, keys, branches }: &Overlaps,
) -> Option<Condition> {
    let is_decided = context.has_any(&variant.ty, deciding_keys)?;
    let may_fit_any = context.has_any(&variant.ty, keys)?;
    let whole = Condition::Evaluated(definition.checks[0]);
    let fits_no_other = branches.as_ref().map_or(whole.clone(), |branches| {
        let fits = |&node: &NodeId| {
            let compiled = context.within(&variant.ty, node.into());
            compiled.unwrap_or(Condition::Evaluated(node.into()))
        };
        all(branches.iter().map(fits).map(not).collect())
    });
    Some(any(vec![is_decided, choose(may_fit_any, whole, fits_no_other)]))
}

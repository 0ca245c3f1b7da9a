//! Constants are unit variants, and an inline union within a union gives up its variants.

use std::collections::HashSet;

use typetight_runtime::__private::{AsJson, Types};
use typetight_schema::model::{
    Atom, Keyword, Model, NodeId, WorkingCopy, alternatives, canonical, kinds,
};

use crate::ir::{Form, Listed, Shape, Ty, TypeId, Union, Variant};
use crate::lower::{Additions, Lowerer, Task, name_variants};

/// A union such as "this string or any string" accepts all strings, and would become `String`.
pub(super) fn keep_branches(model: &mut WorkingCopy, _: &[NodeId], _: &mut Additions) {
    model.understate(|model, keyword| {
        keyword.branches().is_some_and(|branches| deserve_variants(model, branches))
    });
}

/// Whether the branches are of several types, or name values or properties.
fn deserve_variants(model: &Model, branches: &[NodeId]) -> bool {
    let solid = |branch: NodeId| model[branch].types.possible.without(Types::NULL);
    let live: Vec<NodeId> =
        branches.iter().copied().filter(|&branch| solid(branch) != Types::NONE).collect();
    let types = live.iter().fold(Types::NONE, |types, &branch| types.or(solid(branch)));
    let is_typed = live.iter().all(|&branch| model[branch].types.possible != Types::ALL);
    let names_something = |atom: Atom| {
        matches!(&model[atom], Keyword::Properties(properties) if !properties.is_empty())
            || model.names_constants(atom)
    };
    live.len() > 1
        && ((is_typed && kinds(types).count() > 1)
            || model.closure(live, alternatives).into_iter().any(names_something))
}

/// Whether a union lists constants that have no other place to be named in.
pub(super) fn lists_constants(lowerer: &Lowerer<'_>, task: &Task, branches: &[NodeId]) -> bool {
    let is_scalar = !task.types.overlaps(Types::OBJECT.or(Types::ARRAY));
    (is_scalar || task.atoms.len() == 1) && lowerer.model.has_constant_branch(branches.to_vec())
}

pub(super) fn spread_variants(lowerer: &mut Lowerer<'_>, id: TypeId) {
    let Some(union) = lowerer.union(id) else { return };
    let mut variants = Vec::new();
    let mut tags = Vec::new();
    let mut constants = HashSet::new();
    let mut has_repeats = false;
    for (index, variant) in union.variants.iter().enumerate() {
        let tag = union.tag.as_ref().and_then(|(_, values)| values.get(index));
        for part in parts_of(lowerer, variant).unwrap_or_else(|| vec![variant.clone()]) {
            let constant =
                if let Form::Constant(value) = &part.form { Some(canonical(value)) } else { None };
            if constant.clone().is_some_and(|constant| !constants.insert(constant)) {
                has_repeats = true;
                continue;
            }
            tags.push(
                tag.filter(|_| part.types.contains(Types::OBJECT)).cloned().unwrap_or_default(),
            );
            let identity = constant.unwrap_or_else(|| format!("{} {}", variant.name, part.name));
            variants.push((part, identity));
        }
    }
    let tag = union.tag.as_ref().map(|(key, _)| (key.clone(), tags));
    let union = Union { variants: name_variants(variants), tag, source: union.source };
    // A `oneOf` refuses a value that two branches list, so then its check must stay.
    if has_repeats {
        lowerer.program.types[id.0].shape = Shape::Union(Union { source: None, ..union });
    } else {
        lowerer.set_union(id, union);
    }
}

/// The variants that stand for one whose inline type is itself an enum.
fn parts_of(lowerer: &Lowerer<'_>, variant: &Variant) -> Option<Vec<Variant>> {
    let held = variant
        .ty
        .solid()
        .filter(|&held| variant.form == Form::Plain && lowerer.is_absorbable(held))?;
    let parts: Vec<Variant> = match &lowerer.program[held].shape {
        Shape::Listed(values)
            if values.len() == 1
                && lowerer.program[held].nodes.iter().any(|&node| {
                    lowerer
                        .choices
                        .variant_name(lowerer.model[node].document, &lowerer.model[node].pointer)
                        .is_some()
                }) =>
        {
            vec![Variant { name: variant.name.clone(), ..unit_variant(&values[0]) }]
        }
        Shape::Listed(values) => values.iter().map(unit_variant).collect(),
        Shape::Union(inner)
            if lowerer.program[held].checks.is_empty()
                && inner.candidates(Types::OBJECT).len() <= 1 =>
        {
            inner.variants.clone()
        }
        _ => return None,
    };
    let is_alone = parts.len() == 1;
    let parts = parts.into_iter().filter(|part| part.types.overlaps(variant.types));
    let narrowed = |part: Variant| Variant {
        types: part.types.and(variant.types),
        branch: None,
        description: part
            .description
            .clone()
            .or_else(|| variant.description.clone().filter(|_| is_alone)),
        ..part
    };
    Some(parts.map(narrowed).collect::<Vec<_>>()).filter(|parts| !parts.is_empty())
}

pub(super) fn unit_variant(listed: &Listed) -> Variant {
    Variant {
        name: listed.name.clone(),
        denied: None,
        form: Form::Constant(listed.value.clone()),
        ty: Ty::Null,
        types: Types::of(listed.value.as_json()),
        description: listed.description.clone(),
        branch: None,
    }
}

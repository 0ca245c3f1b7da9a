//! Inline subschemas that are the same but for annotations share one type.

use std::collections::HashMap;

use indexmap::IndexMap;
use typetight_schema::model::{Twins, canonical};

use super::type_names::name_group;
use crate::ir::{Custom, Shape, Ty, TypeDef, TypeId};
use crate::lower::{Entry, Lowerer};

pub(super) fn merge(lowerer: &mut Lowerer<'_>, entries: &mut Vec<Entry>) {
    lowerer.drop_unused(entries);
    let mut twins = Twins::new(lowerer.model);
    let mut stand_ins: Vec<TypeId> = (0..lowerer.program.types.len()).map(TypeId).collect();
    let mut groups = IndexMap::new();
    let mut definitions = HashMap::new();
    for id in lowerer.bottom_up() {
        let definition = &lowerer.program[id];
        let signature = signature(definition, &stand_ins, &mut twins);
        let key = (lowerer.namespace(definition.anchor), lowerer.is_plain(id), signature);
        if lowerer.is_inline(id) {
            let group: &mut Vec<TypeId> = groups.entry(key).or_default();
            group.push(id);
            stand_ins[id.0] = group[0];
        } else {
            definitions.insert((key, lowerer.origins[id.0].name.clone()), id);
        }
    }
    for (key, mut group) in groups {
        // The order of properties must not decide which one is kept.
        group.sort_by_cached_key(|id| {
            let origin = &lowerer.origins[id.0];
            (
                !origin.path.is_titled(),
                origin.path.depth(),
                origin.name.len(),
                origin.name.clone(),
                lowerer.model.address(origin.anchor),
            )
        });
        // Each place keeps the name that a reader would guess, and that it had before it was
        // shared.
        let own_names: Vec<Entry> = group
            .iter()
            .map(|&id| Entry::optional_alias(lowerer.origins[id.0].clone(), id))
            .collect();
        if !name_group(lowerer, &group) && group.len() > 1 {
            entries.extend(own_names);
        }
        let namesake = definitions.get(&(key, lowerer.origins[group[0].0].name.clone())).copied();
        for &id in &group {
            stand_ins[id.0] = namesake.unwrap_or(group[0]);
        }
        for &id in &group[1..] {
            if let Ok([kept, other]) = lowerer.program.types.get_disjoint_mut([group[0].0, id.0]) {
                keep_common_annotations(kept, other);
            }
        }
    }
    lowerer.renumber(entries, |id| stand_ins[id.0]);
    lowerer.drop_unused(entries);
}

/// Text that is the same for two types only if they accept and hold the same values alike.
pub(super) fn signature(
    definition: &TypeDef,
    stand_ins: &[TypeId],
    twins: &mut Twins<'_>,
) -> String {
    let spell = |ty: &Ty| {
        let mut ty = ty.clone();
        ty.renumber(&|id| stand_ins[id.0]);
        format!("{ty:?}")
    };
    let sorted = |mut parts: Vec<String>| {
        parts.sort();
        parts
    };
    let shape = match &definition.shape {
        Shape::Record(record) => {
            let fields = record.fields.iter().map(|field| {
                format!(
                    "{:?}",
                    (&field.key, &field.name, field.required, field.spills, spell(&field.ty))
                )
            });
            let fixed =
                record.fixed.iter().map(|fixed| format!("{:?}", (&fixed.key, &fixed.value)));
            let maps: Vec<_> =
                record.maps.iter().map(|map| (map.pattern, spell(&map.value))).collect();
            format!(
                "record {:?}",
                (sorted(fields.chain(fixed).collect()), sorted(record.forbidden.clone()), maps)
            )
        }
        Shape::Tuple(tuple) => format!(
            "tuple {:?}",
            (
                tuple.items.iter().map(spell).collect::<Vec<_>>(),
                tuple.required,
                tuple.rest.as_ref().map(spell)
            )
        ),
        Shape::Listed(values) => format!(
            "listed {:?}",
            sorted(
                values
                    .iter()
                    .map(|listed| format!("{} {}", listed.name, canonical(&listed.value)))
                    .collect()
            )
        ),
        Shape::Checked { inner, guards } => format!(
            "checked {:?}",
            (spell(inner), sorted(guards.iter().map(|guard| format!("{guard:?}")).collect()))
        ),
        Shape::Union(union) => {
            let variants = union.variants.iter().map(|variant| {
                format!("{:?}", (&variant.name, &variant.form, variant.types, spell(&variant.ty)))
            });
            let variants: Vec<String> = variants.collect();
            format!("union {:?}", if union.is_dispatched() { sorted(variants) } else { variants })
        }
        Shape::Wrapper(inner) => format!("wrapper {}", spell(inner)),
    };
    let checks = definition.checks.iter().map(|check| match check.atom() {
        Some(atom) => twins.of_keyword(atom),
        None => twins.of_node(check.node),
    });
    let checks = sorted(checks.map(|class| class.to_string()).collect());
    let Custom { replacement, parameters, import, .. } = &definition.custom;
    let import = import.as_ref().map(|import| &import.path);
    format!("{:?} {shape} {checks:?} {replacement:?} {parameters:?} {import:?}", definition.types)
}

/// What is said of only one of the places would mislead at the other.
pub(super) fn keep_common_annotations(kept: &mut TypeDef, other: &TypeDef) {
    fn keep_if_same<T: PartialEq>(own: &mut Option<T>, other: &Option<T>) {
        own.take_if(|own| Some(&*own) != other.as_ref());
    }
    keep_if_same(&mut kept.description, &other.description);
    match (&mut kept.shape, &other.shape) {
        (Shape::Record(own), Shape::Record(other)) => {
            let others: HashMap<&str, _> =
                other.fields.iter().map(|field| (field.key.as_str(), field)).collect();
            for field in &mut own.fields {
                let other = others[field.key.as_str()];
                keep_if_same(&mut field.default, &other.default);
                if other.description.is_some() {
                    keep_if_same(&mut field.description, &other.description);
                }
            }
        }
        (Shape::Listed(own), Shape::Listed(other)) => {
            let default = other.iter().find(|listed| listed.is_default).map(|listed| &listed.name);
            own.iter_mut().for_each(|listed| listed.is_default &= Some(&listed.name) == default);
        }
        (Shape::Union(own), Shape::Union(other)) => {
            let others: HashMap<&str, _> = other
                .variants
                .iter()
                .map(|variant| (variant.name.as_str(), &variant.description))
                .collect();
            own.variants.iter_mut().for_each(|variant| {
                keep_if_same(&mut variant.description, others[variant.name.as_str()])
            });
        }
        _ => {}
    }
}

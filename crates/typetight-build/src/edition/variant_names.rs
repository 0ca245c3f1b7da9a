//! Better names for variants, once their types are known.

use std::collections::HashSet;

use typetight_runtime::__private::Types;
use typetight_schema::digest;
use typetight_schema::words::{pascal, snake};

use crate::identifiers::Rank;
use crate::ir::{Form, Shape, TypeId, Variant};
use crate::lower::Lowerer;
use crate::names::kind_label;

/// A variant that is named after a definition drops what it would repeat of its enum's name:
/// `JsonrpcMessage::Request`. One that is named as its tag is stays whole.
pub(super) fn shorten(lowerer: &mut Lowerer<'_>, id: TypeId) {
    let Some(union) = lowerer.union(id) else { return };
    let words = |name: &str| Vec::from_iter(snake(name).split('_').map(pascal));
    let own = words(&lowerer.origins[id.0].name);
    let tags = union.tag.iter().flat_map(|(_, tags)| tags).flatten();
    let tags = HashSet::<String>::from_iter(tags.map(|tag| lowerer.namer.identifier(tag)));
    let shortened = |variant: &Variant| {
        let held = &lowerer.origins[variant.ty.solid()?.0];
        let node = &lowerer.model[variant.branch?];
        let is_chosen = lowerer.choices.variant_name(node.document, &node.pointer).is_some();
        let all = words(&held.name);
        let start = all.iter().zip(&own).take_while(|(left, right)| left == right).count();
        let same = all[start..]
            .iter()
            .rev()
            .zip(own.iter().rev())
            .take_while(|(left, right)| left == right);
        let rest = all[start..all.len() - same.count()].concat();
        let is_apt = held.rank == Rank::Definition && held.name == variant.name && !is_chosen;
        let is_name = rest.starts_with(char::is_alphabetic) && rest != "Self";
        (is_apt && is_name && !tags.contains(&variant.name)).then_some(rest)
    };
    let wishes = Vec::from_iter(union.variants.iter().map(shortened));
    rename(lowerer, id, wishes);
}

/// Where conditions give a property different types, each variant is named after its condition.
pub(super) fn by_condition(lowerer: &mut Lowerer<'_>, id: TypeId) {
    let Some(union) = lowerer.union(id).filter(|_| lowerer.program[id].nodes.is_empty()) else {
        return;
    };
    let declarations = Vec::from_iter(union.variants.iter().map(|variant| variant.branch));
    let wishes = declarations.into_iter().map(|node| {
        let (path, _) = lowerer.namer.path(node?);
        path.holder_step()
            .filter(|step| step.starts_with(char::is_alphabetic) && *step != "Self")
            .map(str::to_owned)
    });
    let wishes = Vec::from_iter(wishes);
    rename(lowerer, id, wishes);
}

/// Of variants that want one name, a listed value keeps it. Words tell the others apart.
pub(super) fn without_digests(lowerer: &mut Lowerer<'_>, id: TypeId) {
    let Shape::Union(union) = &mut lowerer.program.types[id.0].shape else { return };
    let contested =
        HashSet::<_>::from_iter(union.variants.iter().filter_map(|own| own.denied.clone()));
    let wish = |variant: &Variant| variant.denied.clone().unwrap_or_else(|| variant.name.clone());
    let (mut rivals, others): (Vec<_>, Vec<_>) =
        union.variants.iter_mut().partition(|own| contested.contains(&wish(own)));
    let mut taken = HashSet::<_>::from_iter(others.iter().map(|own| own.name.clone()));
    rivals.sort_by_key(|own| (!own.is_unit(), own.types.contains(Types::OBJECT), own.name.clone()));
    for variant in rivals {
        let wish = wish(variant);
        let unknown = (variant.form == Form::Rest).then(|| "Unknown".into());
        let names = [Some(wish.clone()), unknown, Some(wish.clone() + &kind_label(variant.types))];
        let own = [
            variant.name.clone(),
            format!("{wish}X{:04x}", digest(&format!("{:?}", variant.form)) as u16),
        ];
        let name = names.into_iter().flatten().chain(own).find(|name| taken.insert(name.clone()));
        (variant.name, variant.denied) =
            (name.unwrap_or_else(|| format!("{wish}X{}", taken.len())), None);
    }
}

/// A variant keeps its name if another has the one that it wishes for.
fn rename(lowerer: &mut Lowerer<'_>, id: TypeId, wishes: Vec<Option<String>>) {
    let Shape::Union(union) = &mut lowerer.program.types[id.0].shape else { return };
    let mut taken = HashSet::<_>::from_iter(union.variants.iter().map(|own| own.name.clone()));
    let mut variants = Vec::from_iter(union.variants.iter_mut().zip(wishes));
    variants.sort_by(|left, right| left.0.name.cmp(&right.0.name));
    for (variant, wish) in variants {
        if let Some(name) = wish.filter(|name| taken.insert(name.clone())) {
            variant.name = name;
        }
    }
}

//! Which variant of an old enum stood for which of a new one.

use std::collections::{HashMap, HashSet};

use typetight_schema::model::{Model, NodeId};

use super::{OldCode, OldItem, OldMember};
use crate::identifiers::allocate;
use crate::ir::{Form, Shape};
use crate::words::Member;

/// What is known of a new variant.
struct NewVariant<'a> {
    /// The one that the rules give it.
    name: &'a str,
    /// The string or the key that it stands for.
    text: Option<&'a str>,
    tags: &'a [String],
    is_unit: bool,
    branch: Option<NodeId>,
}

/// A way to find the index of the old variant for a new one.
type Rule<'r> = &'r dyn Fn(&NewVariant<'_>) -> Option<usize>;

/// For each new variant, the index of the old one: that with its tag or its string, else that which held the type
/// of its branch, else that with its name. What is left goes by its order, if as many are left of each.
pub fn pair_variants(
    code: &OldCode,
    model: &Model,
    item: &OldItem,
    shape: &Shape,
    wishes: &[Member],
) -> Vec<Option<usize>> {
    let requests = Vec::from_iter(wishes.iter().map(|member| member.request.clone()));
    let names = allocate(&requests, HashSet::new());
    let new = new_variants(shape, &names);
    let old = &item.members;
    let mut by_text = HashMap::new();
    let tags =
        old.iter().enumerate().filter_map(|(index, variant)| Some((variant.tag.as_ref()?, index)));
    let by_tag = HashMap::<_, _>::from_iter(tags);
    let mut by_place = HashMap::new();
    let mut by_name = HashMap::new();
    for (index, variant) in old.iter().enumerate() {
        if let Some(text) = &variant.text {
            by_text.insert((text.as_str(), variant.ty.is_none()), index);
            continue;
        }
        by_name.insert(variant.name.as_str(), index);
        let held =
            variant.ty.as_ref().filter(|ty| ty.depth == 0).and_then(|ty| code.find(&ty.leaf));
        if let Some((file, pointer)) = held.and_then(|held| code.items[held].place.as_ref()) {
            by_place.insert((file.as_str(), pointer.as_str()), index);
        }
    }
    let held_at = |node: NodeId| {
        by_place.get(&(model[model[node].document].name.as_str(), model[node].pointer.as_str()))
    };
    let rules: [Rule<'_>; 4] = [
        &|variant| by_tag.get(variant.tags.first()?).copied(),
        &|variant| by_text.get(&(variant.text?, variant.is_unit)).copied(),
        &|variant| {
            held_at(variant.branch?).or_else(|| held_at(model.essence(variant.branch?))).copied()
        },
        &|variant| by_name.get(variant.name).copied(),
    ];

    let mut paired = vec![None; new.len()];
    let mut taken = HashSet::new();
    for rule in rules {
        for (variant, slot) in new.iter().zip(&mut paired).filter(|(_, slot)| slot.is_none()) {
            *slot = rule(variant).filter(|&index| taken.insert(index));
        }
    }
    for is_unit in [true, false] {
        let is_left = |variant: &OldMember| {
            variant.text.is_none()
                && variant.tag.is_none()
                && variant.ty.is_none() == is_unit
                && variant.name != "Null"
        };
        let old_left = Vec::from_iter(
            (0..old.len()).filter(|index| !taken.contains(index) && is_left(&old[*index])),
        );
        let new_left = Vec::from_iter(
            (0..new.len())
                .filter(|&index| paired[index].is_none() && new[index].is_unit == is_unit),
        );
        if old_left.len() == new_left.len() {
            for (old_index, new_index) in old_left.into_iter().zip(new_left) {
                paired[new_index] = Some(old_index);
            }
        }
    }
    paired
}

fn new_variants<'a>(shape: &'a Shape, names: &'a [String]) -> Vec<NewVariant<'a>> {
    match shape {
        Shape::Listed(values) => {
            let named = values.iter().zip(names);
            named
                .map(|(listed, name)| NewVariant {
                    name,
                    text: listed.value.as_str(),
                    tags: &[],
                    is_unit: true,
                    branch: None,
                })
                .collect()
        }
        Shape::Union(union) => {
            let mut variants = Vec::new();
            for (variant, name) in union.variants.iter().zip(names) {
                let text = match &variant.form {
                    Form::Constant(value) => value.as_str(),
                    Form::Keyed(key) => Some(key.as_str()),
                    _ => None,
                };
                variants.push(NewVariant {
                    name,
                    text,
                    tags: &variant.tags,
                    is_unit: variant.is_unit(),
                    branch: variant.branch,
                });
            }
            variants
        }
        _ => Vec::new(),
    }
}

//! Identical inline subschemas share a type where it has a name that is true of them all: what it
//! is, or the word that the schema has for each. Every place keeps its own name, as an alias.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use typetight_runtime::__private::tokens;
use typetight_schema::digest;
use typetight_schema::load::Standard;
use typetight_schema::model::Twins;
use typetight_schema::words::split_package;

use super::descriptions::{full_description, qualified};
use super::merge::{keep_common_annotations, signature};
use super::type_names::format_name;
use crate::identifiers::{Case, RESERVED_TYPES, Rank, Request};
use crate::ir::{Shape, Ty, TypeDef, TypeId};
use crate::lower::{Entry, Lowerer, Origin, Purpose};
use crate::names::{kind_label, stands_alone};

pub(super) fn share(lowerer: &mut Lowerer<'_>, entries: &mut Vec<Entry>) {
    lowerer.drop_unused(entries);
    for origin in lowerer.origins.iter_mut().filter(|origin| origin.rank > Rank::Definition) {
        origin.fallbacks = origin.path.place_names();
        origin.name = origin.fallbacks.remove(0);
    }
    let mut stand_ins = Vec::from_iter((0..lowerer.program.types.len()).map(TypeId));
    let mut aliased = HashSet::new();
    for (mut group, definition) in groups(lowerer) {
        // The order of properties must not decide which one is kept.
        group.sort_by_cached_key(|id| {
            let origin = &lowerer.origins[id.0];
            (origin.path.depth(), origin.path.full_name().len(), identity(lowerer, origin))
        });
        let kept = definition.unwrap_or(group[0]);
        let is_format = format_name(lowerer, kept).is_some();
        if group == [kept] && !is_format {
            continue;
        }
        let places = Vec::from_iter(group.iter().map(|id| (*id, lowerer.origins[id.0].clone())));
        if definition.is_none() {
            name_shared(lowerer, &group, is_format);
        }
        for (id, origin) in places {
            stand_ins[id.0] = kept;
            if let Ok([kept, other]) = lowerer.program.types.get_disjoint_mut([kept.0, id.0])
                && definition.is_none()
            {
                keep_common_annotations(kept, other);
            }
            // A name such as `Uuid` never was another.
            if !is_format {
                aliased.insert(id);
                entries.push(Entry {
                    origin,
                    ty: Ty::Named(id),
                    root: None,
                    purpose: Purpose::Place(id.0),
                });
            }
        }
    }
    spell_with_aliases(lowerer, &aliased, &stand_ins);
    lowerer.renumber(entries, |id| stand_ins[id.0]);
    lowerer.drop_unused(entries);
}

/// The inline types that are one, each with the definition of that name if it is the same too.
fn groups(lowerer: &Lowerer<'_>) -> Vec<(Vec<TypeId>, Option<TypeId>)> {
    let mut twins = Twins::new(lowerer.model);
    let mut stand_ins = Vec::from_iter((0..lowerer.program.types.len()).map(TypeId));
    let mut groups: IndexMap<_, Vec<TypeId>> = IndexMap::new();
    let mut definitions = HashMap::new();
    for id in lowerer.bottom_up() {
        let (definition, origin) = (&lowerer.program[id], &lowerer.origins[id.0]);
        let word = match lowerer.is_inline(id) {
            true => full_description(lowerer, id).or_else(|| words(lowerer, id).into_iter().next()),
            false => Some(origin.name.clone()),
        };
        let Some(word) = word else { continue };
        let parts = lowerer.model.conjuncts(&definition.nodes);
        let is_secret = parts.iter().any(|part| lowerer.model.table.subschemas[part.0].is_secret);
        let what = (signature(definition, &stand_ins, &mut twins), defaults(definition), is_secret);
        let key = (lowerer.namespace(definition.anchor), lowerer.is_plain(id), word, what);
        if lowerer.is_inline(id) {
            let group = groups.entry(key).or_default();
            group.push(id);
            stand_ins[id.0] = group[0];
        } else {
            definitions.insert(key, id);
        }
    }
    groups.into_iter().map(|(key, group)| (group, definitions.get(&key).copied())).collect()
}

/// The label of a variant is no word of the schema's, so it counts only with the property before it.
fn words(lowerer: &Lowerer<'_>, id: TypeId) -> Vec<String> {
    let path = &lowerer.origins[id.0].path;
    let mut words = path.words();
    words.retain(|word| !path.ends_in_label() || word != path.last_step());
    words
}

/// Types with other defaults have other methods.
fn defaults(definition: &TypeDef) -> BTreeMap<&str, String> {
    match &definition.shape {
        Shape::Listed(values) => values
            .iter()
            .filter(|own| own.is_default)
            .map(|own| (&*own.name, String::new()))
            .collect(),
        Shape::Record(record) => (record.fields.iter())
            .filter_map(|field| Some((&*field.key, field.default.as_ref()?.to_string())))
            .collect(),
        _ => BTreeMap::new(),
    }
}

/// Names the first of a group for all. The versions of a CRD are one place, that of the first.
fn name_shared(lowerer: &mut Lowerer<'_>, group: &[TypeId], is_format: bool) {
    let (model, first) = (lowerer.model, &lowerer.origins[group[0].0]);
    let is_crd = model[model[first.anchor].document].collection == Some(Standard::Kubernetes);
    let paths = group.iter().map(|id| &lowerer.origins[id.0].path);
    let paths = Vec::from_iter(paths.filter(|path| !is_crd || !path.is_in_version_of(&first.path)));
    let mut names = Vec::from_iter(full_description(lowerer, group[0]));
    if paths.len() == 1 && !is_format {
        return;
    }
    if let Some(description) = names.first().cloned() {
        let inner =
            lowerer.program[group[0]].shape.members().first().and_then(|ty| ty.plain_name());
        names.extend(inner.map(|inner| Case::Pascal.identifier(&format!("{description} {inner}"))));
        names.push(format!("Checked{description}"));
    } else {
        let words = Vec::from_iter(group.iter().map(|&id| words(lowerer, id)));
        names.extend(
            words[0].iter().filter(|word| words.iter().all(|all| all.contains(word))).cloned(),
        );
        names.extend(qualified(lowerer, group[0], &words[0][0]));
        names.push(format!("Shared{}", words[0][0]));
    }
    names.retain(|name| stands_alone(name));
    let weight = paths.len();
    let origin = &mut lowerer.origins[group[0].0];
    (origin.name, origin.rank, origin.weight) = (names.remove(0), Rank::Shared, weight);
    origin.fallbacks = names;
    lowerer.program.types[group[0].0].is_shared = weight > 1;
}

/// A field reads best with the name of its own property, unless its struct stands for other places
/// too.
fn spell_with_aliases(lowerer: &mut Lowerer<'_>, aliased: &HashSet<TypeId>, stand_ins: &[TypeId]) {
    // Whoever matches on a `StringOrNumber` needs to know that it is one.
    let is_evident =
        |id: &&TypeId| lowerer.union(**id).is_some() && full_description(lowerer, **id).is_some();
    let self_evident = HashSet::<TypeId>::from_iter(aliased.iter().filter(is_evident).copied());
    for definition in lowerer.program.types.iter_mut().filter(|own| !own.is_shared) {
        let Shape::Record(record) = &mut definition.shape else { continue };
        for field in &mut record.fields {
            let id =
                field.ty.named().filter(|id| aliased.contains(id) && !self_evident.contains(id));
            field.place = id
                .filter(|id| lowerer.origins[stand_ins[id.0].0].rank == Rank::Shared)
                .map(|id| id.0);
        }
    }
}

/// A definition that has to go by its package once had the bare name, which one of them keeps.
pub(super) fn keep_bare_names(lowerer: &mut Lowerer<'_>, entries: &mut Vec<Entry>) {
    let mut bare = BTreeMap::new();
    for Entry { origin, ty, .. } in entries.iter().filter(|own| own.purpose == Purpose::Definition)
    {
        let key = tokens(&lowerer.model[origin.anchor].pointer).last().unwrap_or_default();
        let Some(name) = split_package(&key).map(|(_, name)| lowerer.namer.identifier(name)) else {
            continue;
        };
        let origin = Origin { name: name.clone(), rank: Rank::Shared, ..origin.clone() };
        bare.entry((lowerer.namespace(origin.anchor), name))
            .or_insert_with(BTreeMap::new)
            .insert(key, (origin, ty.clone()));
    }
    let taken = HashSet::<_>::from_iter(entries.iter().map(|own| own.origin.name.clone()));
    for (origin, ty) in bare.into_values().filter_map(|namesakes| namesakes.into_values().next()) {
        let is_free = !taken.contains(&origin.name) && stands_alone(&origin.name);
        entries.extend(is_free.then_some(Entry {
            origin,
            ty,
            root: None,
            purpose: Purpose::Place(usize::MAX),
        }));
    }
}

/// It is the same for a place whether that has a type or an alias.
fn identity(lowerer: &Lowerer<'_>, origin: &Origin) -> String {
    format!("{} {}", lowerer.model.address(origin.anchor), origin.path.full_name())
}

/// A name that several want goes to the one with the best claim, and each other takes the first of
/// its own that is free. So what is added to a schema seldom takes a name from what was there.
pub(super) fn settle_requests(lowerer: &Lowerer<'_>, members: &[usize], requests: &mut [Request]) {
    let model = lowerer.model;
    let mut order = Vec::from_iter(members.iter().copied().zip(requests));
    order.sort_by_cached_key(|(index, request)| {
        let origin = &lowerer.origins[*index];
        let is_elsewhere =
            model.roots.iter().all(|root| root.document != model[origin.anchor].document)
                || model[origin.anchor].annotations.copy_of.is_some();
        let rank = if request.rank == Rank::Auxiliary { Rank::Derived } else { request.rank };
        let identity = identity(lowerer, origin);
        (
            rank,
            !request.identity.is_empty(),
            is_elsewhere,
            Reverse(origin.weight),
            origin.path.depth(),
            identity.len(),
            identity,
        )
    });
    let mut taken = HashSet::from(RESERVED_TYPES.map(String::from));
    let is_first_choice = Vec::from_iter(
        order.iter().map(|(index, _)| taken.insert(lowerer.origins[*index].name.clone())),
    );
    for ((index, request), is_first_choice) in order.into_iter().zip(is_first_choice) {
        let origin = &lowerer.origins[index];
        if is_first_choice || request.rank == Rank::Chosen {
            continue;
        }
        let node = &model[origin.anchor];
        let types = lowerer.program.types.get(index).map_or(node.types.possible, |own| own.types);
        let last = origin.fallbacks.last().unwrap_or(&origin.name);
        let mut names = IndexSet::<String>::from_iter(origin.fallbacks.iter().cloned());
        if origin.rank != Rank::Shared {
            names.extend(RESERVED_TYPES.contains(&last.as_str()).then(|| format!("{last}Type")));
            let is_elsewhere = model.roots.iter().all(|root| root.document != node.document);
            let in_file =
                Case::Pascal.identifier(&format!("{} {last}", model[node.document].stem()));
            names.extend(is_elsewhere.then(|| in_file.clone()));
            names.extend([format!("{last}{}", kind_label(types)), in_file]);
        }
        let hash = digest(&identity(lowerer, origin)) as u16;
        names.insert(format!("{}X{hash:04x}", origin.name));
        request.candidates =
            Vec::from_iter(names.into_iter().find(|name| taken.insert(name.clone())));
        request.candidates.push(format!("{}X", origin.name));
    }
}

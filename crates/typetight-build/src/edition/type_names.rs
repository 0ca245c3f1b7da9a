//! A type is named by its title or its path, and by more of its path where that name is taken.

use std::collections::HashMap;

use indexmap::IndexSet;
use typetight_runtime::__private::tokens;
use typetight_schema::words::pascal;

use crate::identifiers::{Case, RESERVED_TYPES, Rank, Request};
use crate::ir::{Form, Guard, Shape, Ty, TypeId, Variant};
use crate::lower::Lowerer;
use crate::names::{NamePath, kind_label};

/// Names the first of some inline types that are the same, for all of them. Returns whether
/// the name describes the type, rather than one of the places that have it.
pub(super) fn name_group(lowerer: &mut Lowerer<'_>, group: &[TypeId]) -> bool {
    let first = group[0];
    let paths = group.iter().map(|id| &lowerer.origins[id.0].path);
    let paths: Vec<&NamePath> =
        paths.filter(|path| !path.is_in_version_of(&lowerer.origins[first.0].path)).collect();
    let is_shared = paths.iter().any(|path| path.short_name() != paths[0].short_name());
    let described = format_name(lowerer, first).or_else(|| {
        is_shared
            .then(|| scalars_name(lowerer, first).or_else(|| structure_name(lowerer, first)))?
    });
    let is_described = described.is_some();
    if let Some(name) = described
        .or_else(|| NamePath::common_end(&paths).filter(|_| is_shared && !paths[0].is_titled()))
    {
        let origin = &mut lowerer.origins[first.0];
        origin.path.prefer(name.clone());
        origin.name = name;
    }
    is_described
}
/// `Uuid` for a string that has this format, and no other constraint.
pub(super) fn format_name(lowerer: &Lowerer<'_>, id: TypeId) -> Option<String> {
    let Shape::Checked { inner: Ty::String, guards } = &lowerer.program[id].shape else {
        return None;
    };
    let [Guard::Format(format)] = guards[..] else { return None };
    lowerer.program[id].checks.is_empty().then(|| pascal(format.name))
}

/// `StringOrNumber` for a union of such plain types.
pub(super) fn scalars_name(lowerer: &Lowerer<'_>, id: TypeId) -> Option<String> {
    let variants = Some(&lowerer.union(id)?.variants).filter(|variants| variants.len() <= 3)?;
    let word = |variant: &Variant| {
        let word = match &variant.ty {
            Ty::Bool => "Boolean".into(),
            Ty::Vec(item) if **item == Ty::String => "Strings".into(),
            ty => pascal(&ty.plain_name()?),
        };
        (variant.form == Form::Plain && variant.name == kind_label(variant.types)).then_some(word)
    };
    Some(variants.iter().map(word).collect::<Option<Vec<String>>>()?.join("Or"))
}
/// A name for the few constraints that many unrelated properties have.
pub(super) fn structure_name(lowerer: &Lowerer<'_>, id: TypeId) -> Option<String> {
    let definition =
        Some(&lowerer.program[id]).filter(|definition| definition.checks.is_empty())?;
    let Shape::Checked { inner, guards } = &definition.shape else { return None };
    let list = |item: &Ty| match item {
        Ty::String => Some("Strings".to_owned()),
        Ty::Named(item) if !lowerer.is_inline(*item) => {
            Some(format!("{}List", lowerer.origins[item.0].name))
        }
        _ => None,
    };
    Some(match (inner, &guards[..]) {
        (Ty::String, [Guard::MinLength(1)]) => "NonEmptyString".into(),
        (Ty::Vec(item), [Guard::MinCount(1)]) => format!("NonEmpty{}", list(item)?),
        (Ty::Vec(item), [Guard::Unique]) => format!("Unique{}", list(item)?),
        (Ty::U64, [Guard::Range(Some(1), None)]) => "PositiveInteger".into(),
        _ => return None,
    })
}

/// Gives the requests for these types and aliases more names to fall back on, so that words
/// tell them apart. A name that several inline types want goes to none of them.
pub(super) fn widen_requests(lowerer: &Lowerer<'_>, members: &[usize], requests: &mut [Request]) {
    let model = lowerer.model;
    let mut wanted: HashMap<String, usize> = HashMap::new();
    requests
        .iter()
        .for_each(|request| *wanted.entry(request.candidates[0].clone()).or_default() += 1);
    for (&index, request) in
        members.iter().zip(requests).filter(|(_, request)| request.rank != Rank::Chosen)
    {
        let origin = &lowerer.origins[index];
        let node = &model[origin.anchor];
        let types = lowerer.program.types.get(index).map_or(node.types.possible, |own| own.types);
        let paths = origin.path.longer_names();
        let is_contested = request.rank > Rank::Definition
            && wanted[&origin.name] > 1
            && paths.iter().any(|path| *path != origin.name);
        let last = paths.last().unwrap_or(&origin.name).clone();
        let mut names: IndexSet<String> = [origin.name.clone()].into_iter().chain(paths).collect();
        names.extend(RESERVED_TYPES.contains(&last.as_str()).then(|| format!("{last}Type")));
        names.insert(format!("{last}{}", kind_label(types)));
        let file = model[node.document].stem();
        let keys = tokens(&node.pointer)
            .filter(|token| !matches!(&**token, "$defs" | "definitions" | "properties"));
        names.insert(Case::Pascal.identifier(&format!("{file} {last}")));
        names.insert(
            Case::Pascal
                .identifier(&keys.fold(file.to_owned(), |text, key| format!("{text} {key}"))),
        );
        request.candidates = names.into_iter().skip(usize::from(is_contested)).collect();
    }
}

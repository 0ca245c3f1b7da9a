//! A type is named by its title or its path, and by more of its path where that name is taken.

use std::collections::HashMap;

use indexmap::IndexSet;
use typetight_runtime::__private::tokens;

use crate::ir::{Form, Guard, Shape, Ty, TypeId, Variant};
use crate::lower::Lowerer;
use crate::names::{Case, RESERVED_TYPES, Rank, Request, Trail, kind_label, pascal};

impl Lowerer<'_> {
    /// Names the first of some inline types that are the same, for all of them. Returns whether
    /// the name describes the type, rather than one of the places that have it.
    pub(super) fn name_group(&mut self, group: &[TypeId]) -> bool {
        let first = group[0];
        let trails = group.iter().map(|id| &self.origins[id.0].trail);
        let trails: Vec<&Trail> =
            trails.filter(|trail| !trail.is_in_version_of(&self.origins[first.0].trail)).collect();
        let is_shared = trails.iter().any(|trail| trail.short_name() != trails[0].short_name());
        let described = self.format_name(first).or_else(|| {
            is_shared.then(|| self.scalars_name(first).or_else(|| self.structure_name(first)))?
        });
        let is_described = described.is_some();
        if let Some(name) = described
            .or_else(|| Trail::common_end(&trails).filter(|_| is_shared && !trails[0].is_titled()))
        {
            let origin = &mut self.origins[first.0];
            origin.trail.prefer(name.clone());
            origin.name = name;
        }
        is_described
    }
    /// `Uuid` for a string that has this format, and no other constraint.
    fn format_name(&self, id: TypeId) -> Option<String> {
        let Shape::Checked { inner: Ty::String, guards } = &self.program[id].shape else {
            return None;
        };
        let [Guard::Format(format)] = guards[..] else { return None };
        self.program[id].checks.is_empty().then(|| pascal(format.name))
    }

    /// `StringOrNumber` for a union of such plain types.
    fn scalars_name(&self, id: TypeId) -> Option<String> {
        let variants = Some(&self.union(id)?.variants).filter(|variants| variants.len() <= 3)?;
        let word = |variant: &Variant| {
            let word = match &variant.ty {
                Ty::Bool => "Boolean".into(),
                Ty::Vec(item) if **item == Ty::String => "Strings".into(),
                ty => pascal(&ty.plain_name()?),
            };
            (variant.form == Form::Plain && variant.name == kind_label(variant.types))
                .then_some(word)
        };
        Some(variants.iter().map(word).collect::<Option<Vec<String>>>()?.join("Or"))
    }
    /// A name for the few constraints that many unrelated properties have.
    fn structure_name(&self, id: TypeId) -> Option<String> {
        let definition =
            Some(&self.program[id]).filter(|definition| definition.checks.is_empty())?;
        let Shape::Checked { inner, guards } = &definition.shape else { return None };
        let list = |item: &Ty| match item {
            Ty::String => Some("Strings".to_owned()),
            Ty::Named(item) if !self.is_inline(*item) => {
                Some(format!("{}List", self.origins[item.0].name))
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
    pub(in crate::lower) fn widen_requests(&self, members: &[usize], requests: &mut [Request]) {
        let model = self.model;
        let mut wanted: HashMap<String, usize> = HashMap::new();
        requests
            .iter()
            .for_each(|request| *wanted.entry(request.candidates[0].clone()).or_default() += 1);
        for (&index, request) in
            members.iter().zip(requests).filter(|(_, request)| request.rank != Rank::Chosen)
        {
            let origin = &self.origins[index];
            let node = &model[origin.anchor];
            let types = self.program.types.get(index).map_or(node.reach.possible, |own| own.types);
            let paths = origin.trail.longer_names();
            let is_contested = request.rank > Rank::Definition
                && wanted[&origin.name] > 1
                && paths.iter().any(|path| *path != origin.name);
            let last = paths.last().unwrap_or(&origin.name).clone();
            let mut names: IndexSet<String> =
                [origin.name.clone()].into_iter().chain(paths).collect();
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
}

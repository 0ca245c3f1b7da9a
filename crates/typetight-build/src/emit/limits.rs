//! Tests of the members whose types do not say all that they must meet.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, ident};
use crate::ir::{Fill, Limit, Record, Ty, TypeDef, Union};

impl Emitter<'_> {
    pub(super) fn record_limits(&self, definition: &TypeDef, record: &Record) -> Vec<TokenStream> {
        let fields = record.fields.iter().enumerate().filter_map(|(index, field)| {
            let name = ident(&field.name);
            let test = |ty, depth| self.limited(definition, index, ty, depth);
            match &field.ty {
                _ if field.spills => None,
                Ty::Nullable(inner) => {
                    test(inner, 1).map(|test| quote!(self.#name.iter().all(|value| #test)))
                }
                ty if field.fill == Some(Fill::EmptyOnlyIfAbsent) => test(ty, 0)
                    .map(|test| quote!(rt::holds(&self.#name, |value| value.is_empty() || #test))),
                ty if field.required => {
                    test(ty, 0).map(|test| quote!(rt::holds(&self.#name, |value| #test)))
                }
                ty => test(ty, 0).map(|test| quote!(self.#name.iter().all(|value| #test))),
            }
        });
        let maps = record.maps.iter().zip(record.fields.len()..).filter_map(|(map, index)| {
            let (name, test) = (ident(&map.name), self.limited(definition, index, &map.value, 0)?);
            Some(quote!(self.#name.values().all(|value| #test)))
        });
        fields.chain(self.spills(record)).chain(maps).collect()
    }

    /// One pass over the map, which mostly has fewer entries than the struct has such fields.
    fn spills(&self, record: &Record) -> Option<TokenStream> {
        let arms = Vec::from_iter(record.fields.iter().filter(|field| field.spills).map(|field| {
            let (name, key, ty) = (ident(&field.name), &field.key, self.exact_type(&field.ty));
            let is_absent = match field.ty {
                Ty::Nullable(_) => quote!(is_absent),
                _ => quote!(is_none),
            };
            quote!(#key => self.#name.#is_absent() && rt::refuses::<#ty>(value),)
        }));
        let map = ident(&record.maps.first().filter(|_| !arms.is_empty())?.name);
        Some(
            quote!(self.#map.iter().all(|(key, value)| match key.as_str() { #(#arms)* _ => true })),
        )
    }

    /// Reading calls it for each variant that it tries.
    pub(super) fn variant_limits(
        &self,
        definition: &TypeDef,
        union: &Union,
    ) -> Option<TokenStream> {
        let arms = union.variants.iter().enumerate().filter_map(|(index, variant)| {
            let (name, test) =
                (ident(&variant.name), self.limited(definition, index, &variant.ty, 0)?);
            Some(quote!(Self::#name(value) => #test,))
        });
        let arms = Some(Vec::from_iter(arms)).filter(|arms| !arms.is_empty())?;
        let otherwise = (arms.len() < union.variants.len()).then(|| quote!(_ => true,));
        Some(
            quote!(#[allow(clippy::all)] fn is_within_limits(&self) -> bool { match self { #(#arms)* #otherwise } }),
        )
    }

    /// A condition on `value`, a reference to this layer of a member.
    fn limited(
        &self,
        definition: &TypeDef,
        member: usize,
        ty: &Ty,
        depth: usize,
    ) -> Option<TokenStream> {
        let limits = definition
            .limits
            .iter()
            .filter(|(index, limit)| *index == member && limit.depth == depth);
        let own = limits.map(|(_, Limit { is_of_keys, guards, checks, .. })| {
            let guards = guards.iter().map(|guard| self.guard(guard, ty));
            let checks = checks
                .iter()
                .map(|&check| self.check(check))
                .map(|check| quote!(#check.holds(value)));
            let tests = guards.chain(checks);
            let all = quote!(#(#tests)&&*);
            if *is_of_keys { quote!(value.keys().all(|value| #all)) } else { all }
        });
        let within =
            ty.parameter().and_then(|inner| self.limited(definition, member, inner, depth + 1));
        let within = within.map(|test| match ty {
            Ty::Map(..) => quote!(value.values().all(|value| #test)),
            _ => quote!(value.iter().all(|value| #test)),
        });
        let tests = Vec::from_iter(own.chain(within));
        (!tests.is_empty()).then(|| quote!(#(#tests)&&*))
    }
}

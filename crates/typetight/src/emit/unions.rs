//! The impls of an enum with data.

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::quote;
use typetight_runtime::__private::Types;

use super::markdown::line;
use super::{Emitter, ident};
use crate::ir::{KINDS, Ty, TypeDef, Union, Variant};
use crate::names::{self, Case, Claimant, Rank};

impl Emitter<'_> {
    pub(super) fn union(&self, definition: &TypeDef, union: &Union) -> TokenStream {
        let name = ident(&definition.name);
        let choice = self.dispatch(union);
        let body = if definition.checks.is_empty() {
            choice
        } else {
            self.checked_result(&definition.checks, quote!(#choice?))
        };
        let decode = self.decode_impl(definition, body);
        let views = union.variants.iter().map(|Variant { name, ty, .. }| {
            let variant = ident(name);
            let view = self.view(ty, quote!(value));
            if *ty == Ty::Null {
                quote!(Self::#variant => rt::Json::Null,)
            } else {
                quote!(Self::#variant(value) => #view,)
            }
        });
        let view = self.view_impl(definition, quote!(match self { #(#views)* }));
        let is_convertible = |variant: &&Variant| {
            let mut alike = union.variants.iter().filter(|other| other.ty == variant.ty);
            variant.ty != Ty::Null
                && !self.program.is_replaced(&variant.ty)
                && alike.nth(1).is_none()
        };
        let conversions = union.variants.iter().filter(is_convertible).map(|variant| {
let ty = self.own_type(&variant.ty);
let variant = ident(&variant.name);
            quote!(impl From<#ty> for #name { fn from(value: #ty) -> Self { Self::#variant(value) } })
        });
        let unused = self.allow_unused();
        let accessors = self.variant_accessors(union);
        quote!(#unused impl #name { #accessors } #(#conversions)* #decode #view)
    }

    fn variant_accessors(&self, union: &Union) -> TokenStream {
        let variants: Vec<&Variant> =
            union.variants.iter().filter(|variant| variant.ty != Ty::Null).collect();
        let claimant = |variant: &&Variant| Claimant {
            wishes: vec![names::snake(&variant.name)],
            rank: Rank::Derived,
            identity: variant.name.clone(),
        };
        // Methods with these suffixes would hide those of well-known traits.
        let stems = names::assign(
            &variants.iter().map(claimant).collect::<Vec<_>>(),
            Case::Snake,
            &["ref", "mut", "iter"],
        );
        let otherwise = (union.variants.len() > 1).then(|| quote!(_ => None,));
        let accessors = variants.iter().zip(stems).map(|(variant, stem)| {
            let name = ident(&variant.name);
            let owned = self.own_type(&variant.ty);
            let borrow = ident(&format!("as_{stem}"));
            let take = ident(&format!("into_{stem}"));
            let docs = line(&format!("The content, if this is [`Self::{name}`]."));
            let borrowed = match &variant.ty {
                Ty::String => quote!(str),
                Ty::Boxed(inner) => self.own_type(inner),
                _ => owned.clone(),
            };
            let body = quote!(match self { Self::#name(value) => Some(value), #otherwise });
            let take = variant
                .types
                .contains(Types::OBJECT)
                .then(|| quote!(#docs pub fn #take(self) -> Option<#owned> { #body }));
            quote!(#docs pub fn #borrow(&self) -> Option<&#borrowed> { #body } #take)
        });
        accessors.collect()
    }

    /// An expression that decodes the variant for the kind of the next value.
    fn dispatch(&self, union: &Union) -> TokenStream {
        let mut by_candidates: IndexMap<(Vec<usize>, bool), Vec<_>> = IndexMap::new();
        for (name, kind) in KINDS {
            let is_tagged = kind == Types::OBJECT && union.tag.is_some();
            by_candidates.entry((union.candidates(kind), is_tagged)).or_default().push(ident(name));
        }
        let refused = by_candidates
            .shift_remove(&(Vec::new(), false))
            .map(|_| quote!(_ => Err(rt::Refused),));
        let arms = by_candidates.iter().map(|((candidates, is_tagged), kinds)| {
            let reads = candidates.iter().map(|&index| self.read_variant(&union.variants[index]));
            let choice = match (&union.tag, candidates.len()) {
                (Some((key, values)), _) if *is_tagged => {
                    let arms = candidates
                        .iter()
                        .zip(reads)
                        .filter(|(index, _)| !values[**index].is_empty())
                        .map(|(&index, read)| {
                            let values = &values[index];
                            quote!(#(#values)|* => #read,)
                        });
                    match &arms.collect::<Vec<_>>()[..] {
                        [] => quote!(Err(rt::Refused)),
                        arms => {
                            quote!(match &*reader.tag(#key)? { #(#arms)* _ => Err(rt::Refused), })
                        }
                    }
                }
                (_, 1) => quote!(#(#reads)*),
                _ => quote!(reader.first_of(&[#(|reader| #reads),*])),
            };
            (kinds, choice)
        });
        match arms.collect::<Vec<_>>()[..] {
            [(_, ref choice)] if refused.is_none() => choice.clone(),
            ref arms => {
                let arms =
                    arms.iter().map(|(kinds, choice)| quote!(#(rt::Kind::#kinds)|* => #choice,));
                quote!(match reader.kind()? { #(#arms)* #refused })
            }
        }
    }

    fn read_variant(&self, variant: &Variant) -> TokenStream {
        let name = ident(&variant.name);
        let read = self.read(&variant.ty);
        if variant.ty == Ty::Null {
            quote!(reader.null().map(|()| Self::#name))
        } else {
            quote!(#read.map(Self::#name))
        }
    }
}

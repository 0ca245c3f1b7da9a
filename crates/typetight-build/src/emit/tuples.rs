//! The impls of a tuple struct, for `prefixItems`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::{Emitter, ident};
use crate::ir::{Tuple, TypeDef};

impl Emitter<'_> {
    pub(super) fn tuple(&self, definition: &TypeDef, tuple: &Tuple) -> TokenStream {
        let mut slots = Vec::new();
        let mut arms = Vec::new();
        let mut members = Vec::new();
        let mut writes = Vec::new();
        for index in 0..tuple.items.len() {
            let slot = ident(&format!("item{index}"));
            let position = Literal::usize_unsuffixed(index);
            slots.push(quote!(let mut #slot = None;));
            arms.push(quote!(#position => reader.field(&mut #slot),));
            let (member, write) = if index < tuple.required {
                (quote!(#slot.ok_or(rt::Refused)?), "required")
            } else {
                (quote!(#slot), "optional")
            };
            let write = ident(write);
            members.push(member);
            writes.push(quote!(items.#write(&self.#position);));
        }
        let mut fallback = quote!(Err(rt::Refused));
        if tuple.rest.is_some() {
            let position = Literal::usize_unsuffixed(tuple.items.len());
            slots.push(quote!(let mut rest = Vec::new();));
            fallback = quote!(reader.item(&mut rest));
            members.push(quote!(rest));
            writes.push(quote!(items.all(&self.#position);));
        }
        // A rest can only follow a prefix, so a tuple without arms is empty.
        let each = if arms.is_empty() {
            quote!(|_, _| #fallback)
        } else {
            quote!(|reader, index| match index { #(#arms)* _ => #fallback, })
        };
        let value = quote!(#(#slots)* reader.array(#each)?; Ok(Self(#(#members),*)));
        let decode = self.decode_impl(definition, value);
        let conditions = self.conditions_method(definition);
        let flaw = conditions.is_some().then(|| {
            quote!(
                fn flaw(&self) -> Option<&'static str> {
                    rt::unmet_condition(self.meets_conditions())
                }
            )
        });
        let conditions = conditions.and_then(|conditions| self.methods(definition, conditions));
        let name = ident(&definition.name);
        let items = ident(if writes.is_empty() { "_items" } else { "items" });
        quote! {
            #conditions
            #decode
            impl rt::AsJson for #name {
                fn as_json(&self) -> rt::Json<'_> { rt::Json::Array(self) }
                #flaw
            }
            impl rt::Array for #name {
                fn items<'a>(&'a self, #items: &mut rt::Items<'a, '_>) { #(#writes)* }
            }
        }
    }
}

//! The impls of a tuple struct, for `prefixItems`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::{Emitter, ident};
use crate::ir::{Tuple, Ty, TypeDef};

impl Emitter<'_> {
    pub(super) fn tuple(&self, definition: &TypeDef, tuple: &Tuple) -> TokenStream {
        let exact = |ty: &Ty| self.program.is_replaced(ty).then(|| self.exact_type(ty));
        let mut slots = Vec::new();
        let mut arms = Vec::new();
        let mut members = Vec::new();
        let mut writes = Vec::new();
        let mut walks = Vec::new();
        for index in 0..tuple.items.len() {
            let slot = ident(&format!("item{index}"));
            let position = Literal::usize_unsuffixed(index);
            slots.push(quote!(let mut #slot = None;));
            let exact = exact(&tuple.items[index]);
            arms.push(match &exact {
                Some(exact) => quote!(#position => reader.foreign_field::<#exact, _>(&mut #slot),),
                None => quote!(#position => reader.field(&mut #slot),),
            });
            let (member, write) = if index < tuple.required {
                (quote!(#slot.ok_or(rt::Refused)?), "required")
            } else {
                (quote!(#slot), "optional")
            };
            let write = ident(write);
            if exact.is_none() {
                let token = index.to_string();
                walks.push(quote!(walk.member(#token, &self.#position);));
            }
            members.push(member);
            writes.push(match exact {
                Some(exact) if index < tuple.required => {
                    quote!(rt::write_foreign_item::<#exact>(items, Some(&self.#position));)
                }
                Some(exact) => {
                    quote!(rt::write_foreign_item::<#exact>(items, self.#position.as_ref());)
                }
                None => quote!(items.#write(&self.#position);),
            });
        }
        let mut fallback = quote!(Err(rt::Refused));
        if let Some(rest) = &tuple.rest {
            let position = Literal::usize_unsuffixed(tuple.items.len());
            slots.push(quote!(let mut rest = Vec::new();));
            members.push(quote!(rest));
            if let Some(exact) = exact(rest) {
                fallback = quote!(reader.foreign::<#exact, _>().map(|item| rest.push(item)));
                writes.push(quote!(self.#position.iter().for_each(|item| rt::write_foreign_item::<#exact>(items, Some(item)));));
            } else {
                fallback = quote!(reader.item(&mut rest));
                writes.push(quote!(items.all(&self.#position);));
                walks.push(quote!(walk.items(#position, &self.#position);));
            }
        }
        // A rest can only follow a prefix, so a tuple without arms is empty.
        let each = if arms.is_empty() {
            quote!(|_, _| #fallback)
        } else {
            quote!(|reader, index| match index { #(#arms)* _ => #fallback, })
        };
        let value = quote!(#(#slots)* reader.array(#each)?; Ok(Self(#(#members),*)));
        let value = if definition.checks.is_empty() { value } else { quote!({ #value }) };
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
                #[inline]
                fn walk(&self, walk: &mut rt::Walk<'_>) { walk.visit(self); #(#walks)* }
            }
            impl rt::Array for #name {
                fn items<'a>(&'a self, #items: &mut rt::Items<'a, '_>) { #(#writes)* }
            }
        }
    }
}

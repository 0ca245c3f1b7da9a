//! The impls of an enum of listed values.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::markdown::line;
use super::{Emitter, ident, literals};
use crate::ir::{Listed, TypeDef};

impl Emitter<'_> {
    /// The values, if `as` is to give them.
    pub(super) fn discriminants(&self, values: &[Listed]) -> Option<Vec<i32>> {
        let integers = values.iter().map(|listed| listed.value.as_i64()?.try_into().ok());
        integers.collect()
    }

    pub(super) fn listed(&self, definition: &TypeDef, values: &[Listed]) -> TokenStream {
        let name = ident(&definition.name);
        let unused = self.allow_unused();
        let variants: Vec<_> = values.iter().map(|listed| ident(&listed.name)).collect();
        let all_docs = line("Every value, in the order of the schema.");
        let all = quote!(#all_docs pub const ALL: &[Self] = &[#(Self::#variants),*];);

        if let Some(texts) =
            values.iter().map(|listed| listed.value.as_str()).collect::<Option<Vec<&str>>>()
        {
            let docs = line("The value as a document spells it.");

            return quote! {
                #unused
                impl #name {
                    #all
                    #docs pub const fn as_str(self) -> &'static str { match self { #(Self::#variants => #texts,)* } }
                    fn from_text(text: &str) -> Option<Self> {
                        match text { #(#texts => Some(Self::#variants),)* _ => None, }
                    }
                }
                rt::string_enum!(#name);

            };
        }

        let constants = values.iter().map(|listed| literals::constant(&listed.value));
        let integers = values
            .iter()
            .map(|listed| listed.value.as_i64().map(|integer| literals::integer(integer.into())));
        let getter = integers.collect::<Option<Vec<_>>>().map(|integers| {
            let docs = line("The value.");
            quote!(#docs pub const fn get(self) -> i64 { match self { #(Self::#variants => #integers,)* } })
        });
        let indices = (0..values.len()).map(Literal::usize_unsuffixed);
        let position = match self.discriminants(values) {
            Some(_) => quote!(match self { #(Self::#variants => #indices,)* }),
            None => quote!(self as usize),
        };
        let allow =
            literals::allow_floats(values.iter().any(|listed| literals::has_float(&listed.value)));
        quote! {
            #unused
            impl #name {
                #all
                #allow const VALUES: &[rt::Constant] = &[#(#constants),*];
                #getter
                const fn position(self) -> usize { #position }
            }
            rt::constant_enum!(#name);
        }
    }
}

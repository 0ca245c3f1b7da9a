//! What hand-written code gets of the rules that it claims.

use proc_macro2::TokenStream;
use quote::quote;

use super::markdown::{code, line};
use super::{Emitter, ident};
use crate::ir::{Claim, Form, Shape, TypeDef};

impl Emitter<'_> {
    pub(super) fn claimed(&self, definition: &TypeDef) -> TokenStream {
        let claims = &definition.custom.claims;
        if claims.is_empty() {
            return TokenStream::new();
        }
        let rules = claims.iter().map(|Claim { name, fingerprint, rule, .. }| {
            let check = self.check(*rule);
            quote!(rt::Rule::new(#name, #fingerprint, || #check))
        });
        let holds_whole_values = !definition.has_conditions()
            && matches!(&definition.shape, Shape::Union(union)
                if union.variants.iter().all(|variant| variant.form == Form::Plain));
        let names = Vec::from_iter(claims.iter().map(|claim| code(&claim.name)));
        let docs = line(&format!("Hand-written code may word {}.", names.join(", ")));
        let name = ident(&definition.name);
        quote! {
            #docs
            impl rt::Claimed for #name {
                const RULES: &'static [rt::Rule] = &[#(#rules),*];
                const HOLDS_WHOLE_VALUES: bool = #holds_whole_values;
            }
        }
    }
}

//! `Debug` for a type that holds a password, since `{:?}` goes to logs.

use proc_macro2::TokenStream;
use quote::quote;

use super::ident;
use crate::ir::{Field, Record, Shape, Ty, TypeDef};

pub(super) fn masking_debug(definition: &TypeDef) -> TokenStream {
    if !definition.holds_secret {
        return TokenStream::new();
    }
    let label = &definition.name;
    let body = match &definition.shape {
        Shape::Record(record) => record_body(label, record),
        Shape::Union(union) => {
            let arms = union.variants.iter().map(|variant| {
                let name = ident(&variant.name);
                let label = &variant.name;
                if variant.is_unit() {
                    quote!(Self::#name => formatter.write_str(#label),)
                } else {
                    quote!(Self::#name(_) => formatter.debug_tuple(#label).field(&rt::Secret).finish(),)
                }
            });
            quote!(match self { #(#arms)* })
        }
        Shape::Tuple(_) | Shape::Listed(_) | Shape::Checked { .. } | Shape::Wrapper(_) => {
            quote!(formatter.debug_tuple(#label).field(&rt::Secret).finish())
        }
    };
    let name = ident(label);
    quote! {
        impl ::std::fmt::Debug for #name {
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result { #body }
        }
    }
}

/// A statement for each field, as a long chain of calls would overflow the compiler's stack.
fn record_body(label: &str, record: &Record) -> TokenStream {
    let fields = record.fields.iter().map(|field| (&field.name, shown_field(field)));
    let maps = record.maps.iter().map(|map| {
        let name = ident(&map.name);
        let shown = if map.is_secret {
            quote!(rt::secret_values(self.#name.keys()))
        } else {
            quote!(self.#name)
        };
        (&map.name, shown)
    });
    let statements = fields.chain(maps).map(|(name, shown)| quote!(fields.field(#name, &#shown);));
    quote! {
        let mut fields = formatter.debug_struct(#label);
        #(#statements)*
        fields.finish()
    }
}

/// Whether a secret is there at all still shows.
fn shown_field(field: &Field) -> TokenStream {
    let name = ident(&field.name);
    if !field.is_secret {
        quote!(self.#name)
    } else if field.required && !matches!(field.ty, Ty::Nullable(_)) {
        quote!(rt::Secret)
    } else {
        quote!(self.#name.as_ref().map(|_| rt::Secret))
    }
}

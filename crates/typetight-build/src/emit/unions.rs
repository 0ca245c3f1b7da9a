//! The impls of an enum with data.

use std::collections::{HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::quote;
use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::words::snake;

use super::dispatch::Reads;
use super::markdown::line;
use super::{Emitter, Printed, decoder, ident, literals, print};
use crate::identifiers::{Case, Request, allocate};
use crate::ir::{Form, Ty, TypeDef, Union, Variant};

impl Emitter<'_> {
    pub(super) fn union(&self, definition: &TypeDef, union: &Union) -> Printed {
        let name = ident(&definition.name);
        let accessors = self.variant_accessors(union);
        let common = self.common_accessors(definition, union);
        let limits = self.variant_limits(definition, union);
        let conditions = self.conditions_method(definition);
        let methods = self.methods(definition, quote!(#common #accessors #limits #conditions));
        let dispatch = Reads { emitter: self, definition }.dispatch(union, &definition.shortcuts);
        // Each side has its own check, so that the other is tried if it fails.
        let decode = match definition.side_condition(self.model) {
            Some(_) => decoder(definition, dispatch),
            None => self.decode_impl(definition, dispatch),
        };
        let mut rows = self.variant_rows(union);
        rows.extend(conditions.map(|_| quote!(@check meets_conditions)));
        let open = open_enum_rows(union).map(|rows| print::rows("open_enum", quote!(#name), rows));
        let scalars = match open {
            Some(_) => TokenStream::new(),
            None => self.scalar_impls(definition, union),
        };
        Ok(print::items(quote!(#methods #decode #scalars))?
            + &print::rows("union", quote!(#name), rows)
            + &open.unwrap_or_default())
    }

    /// Conversions from literals, and `Display` if every variant is a scalar.
    fn scalar_impls(&self, definition: &TypeDef, union: &Union) -> TokenStream {
        let name = ident(&definition.name);
        let only = |wanted: &dyn Fn(&Ty) -> bool| {
            let mut found = union.variants.iter().filter(|variant| wanted(&variant.ty));
            found.next().filter(|variant| found.next().is_none() && variant.form == Form::Plain)
        };
        let text = only(&|ty| *ty == Ty::String).map(|variant| (variant, quote!(&str)));
        let number = only(&|ty| *ty == Ty::Number || ty.range().is_some())
            .filter(|variant| matches!(variant.ty, Ty::Integer | Ty::Number))
            .map(|variant| {
                let is_float = variant.ty == Ty::Number;
                (
                    variant,
                    if is_float {
                        quote!(i32, i64, u32, u64, f64)
                    } else {
                        quote!(i32, i64, u32, u64)
                    },
                )
            });
        let conversions = text.into_iter().chain(number).map(|(variant, literals)| {
            let variant = ident(&variant.name);
            quote!(rt::from_literals!(#name, #variant, #literals);)
        });
        let is_scalar = !definition.types.overlaps(Types::OBJECT.or(Types::ARRAY));
        let display = is_scalar.then(|| quote!(rt::scalar_display!(#name);));
        conversions.chain(display).collect()
    }

    /// In the order that the macro takes them.
    fn variant_rows(&self, union: &Union) -> Vec<TokenStream> {
        let mut uses: HashMap<&Ty, usize> = HashMap::new();
        union.variants.iter().for_each(|variant| *uses.entry(&variant.ty).or_default() += 1);
        let mut rows: Vec<(usize, TokenStream)> = Vec::new();
        for Variant { name, form, ty, .. } in &union.variants {
            let name = ident(name);
            let stand_in = self.stand_in(ty);
            // The variant for unknown values gets no `From`, which could put a known value into it.
            let is_partial = *form == Form::Rest && *ty != Ty::Any;
            let from = (uses[ty] == 1 && stand_in.is_none() && !is_partial)
                .then(|| self.own_type(ty))
                .into_iter();
            rows.push(match form {
                Form::Plain | Form::Rest | Form::Selected(..) | Form::Side(_) => {
                    (0, quote!(#name #((#from))* #stand_in))
                }
                Form::Constant(value) => {
                    let constant = literals::constant(value);
                    (1, quote!(@constant #name #constant))
                }
                Form::Keyed(key) => (2, quote!(@keyed #name #key #stand_in)),
                Form::Tagged(key, text) => (3, quote!(@tagged #name #((#from))* #key #text)),
            });
            rows.extend((*form == Form::Rest).then(|| (4, quote!(@rest #name))));
            if let Form::Selected(key, tags) = form {
                rows.push((5, quote!(@selected #name #key [#(#tags),*])));
            }
        }
        rows.sort_by_key(|row| row.0);
        rows.into_iter().map(|row| row.1).collect()
    }

    fn variant_accessors(&self, union: &Union) -> TokenStream {
        let variants: Vec<&Variant> =
            union.variants.iter().filter(|variant| !variant.is_unit()).collect();
        let request = |variant: &&Variant| {
            Request::new(Case::Snake, vec![snake(&variant.name)], (), variant.name.clone())
        };
        // Methods with these suffixes would hide those of well-known traits.
        let mut taken = HashSet::from(["ref", "mut", "iter"].map(String::from));
        if open_enum_rows(union).is_some() {
            taken.insert("str".into());
        }
        let stems = allocate(&Vec::from_iter(variants.iter().map(request)), taken);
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
}

/// The rows for `rt::open_enum!`, if the union is of known strings and any other string.
fn open_enum_rows(union: &Union) -> Option<Vec<TokenStream>> {
    let (known, others): (Vec<&Variant>, Vec<&Variant>) =
        union.variants.iter().partition(|variant| variant.is_unit());
    let [Variant { name, form: Form::Rest, ty: Ty::String, .. }] = others[..] else { return None };
    let rest = ident(name);
    let known = known.into_iter().map(|variant| {
        let Form::Constant(Value::String(text)) = &variant.form else { return None };
        let name = ident(&variant.name);
        Some(quote!(#name #text))
    });
    known.chain([Some(quote!(@rest #rest))]).collect()
}

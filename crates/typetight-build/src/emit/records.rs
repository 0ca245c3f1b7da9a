//! The impls of a struct with named fields.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::markdown::{code, line};
use super::{Emitter, Printed, deprecated, ident, literals, print};
use crate::ir::{ExtraMap, Field, Fill, Fixed, Record, SLIPS, Ty, TypeDef};

impl Emitter<'_> {
    pub(super) fn record(&self, definition: &TypeDef, record: &Record) -> Printed {
        let name = ident(&definition.name);
        let constants = record.fixed.iter().map(|Fixed { key, value, name }| {
            let (ty, value) = literals::fixed(value);
            let docs = line(&format!(
                "The one value of {}, which is read and written without a field.",
                code(key)
            ));
            let name = ident(name);
            quote!(#docs pub const #name: #ty = #value;)
        });
        let constructor = self.constructor(definition, record);
        let accessors = self.accessors(record);
        let conditions = self.conditions_method(definition);
        let methods =
            self.methods(definition, quote!(#(#constants)* #constructor #accessors #conditions));

        let mode = self.is_read_in_place(record).then(|| quote!(in_place));
        let mut rows = self.member_rows(record, mode.is_some());
        rows.extend(conditions.map(|_| quote!(@check meets_conditions)));
        let map = self.as_map(definition, record);
        let resource = self.kube_resource(definition, record);
        let default = (definition.traits.default && definition.fills_a_default())
            .then(|| quote!(impl Default for #name { fn default() -> Self { Self::new() } }));
        Ok(print::items(quote!(#methods #default #map #resource))?
            + &print::rows("record", quote!(#name #mode), rows))
    }

    /// A struct that only sorts keys by a pattern is used as the map of those that match.
    fn as_map(&self, definition: &TypeDef, record: &Record) -> Option<TokenStream> {
        let is_apt = record.fields.is_empty();
        let [matching, ExtraMap { pattern: None, .. }] = &record.maps[..] else { return None };
        let (name, field) = (ident(&definition.name), ident(&matching.name));
        let map = self.own_type(&Ty::Map(None, matching.value.clone().into()));
        is_apt.then(|| quote!(rt::like_map!(#name, #field, #map);))
    }

    fn member_rows(&self, record: &Record, is_in_place: bool) -> Vec<TokenStream> {
        let fields = record.fields.iter().map(|field| {
            let Field { key, name, ty, required, spills, fill, .. } = field;
            let spill = spills.then(|| ident(&record.maps[0].name)).into_iter();
            let presence = ident(match (fill, ty) {
                (Some(Fill::Default), _) => "filled",
                (Some(Fill::Empty), _) => "collection",
                (Some(Fill::EmptyOnlyIfAbsent), _) => "non_empty",
                _ if *required => "required",
                (None, Ty::Nullable(_)) => "maybe",
                (None, _) => "optional",
            });
            let name = ident(name);
            let stand_in = self.stand_in(ty);
            let needs_blank = is_in_place && *required && !self.has_default(ty);
            let start =
                if needs_blank { self.blank(ty) } else { filled_default(field) }.into_iter();
            quote!(#presence #name #key #(or #spill)* #stand_in #(= #start)*)
        });
        // No field's name starts with an underscore.
        let fixed = record.fixed.iter().map(|Fixed { key, value, name }| {
            let (_, value) = literals::fixed(value);
            let slot = ident(&format!("_{}", name.to_lowercase()));
            quote!(@fixed #slot #key = #value)
        });
        let forbidden = record.forbidden.iter().map(|key| quote!(@forbidden #key));
        let maps = record.maps.iter().map(|ExtraMap { name, pattern, value, .. }| {
            let name = ident(name);
            let pattern = pattern.map(|pattern| &self.model[pattern].source).into_iter();
            let stand_in = self.stand_in(value);
            quote!(@map #name #(matching #pattern)* #stand_in)
        });
        let slips = record.is_resource.then(|| ident(SLIPS)).map(|slips| quote!(@unwritten #slips));
        fields.chain(fixed).chain(forbidden).chain(maps).chain(slips).collect()
    }

    /// `new` takes the required properties, so that leaving one out does not compile.
    fn constructor(&self, definition: &TypeDef, record: &Record) -> TokenStream {
        let mut parameters = Vec::new();
        let fields: Vec<TokenStream> = (record.fields.iter())
            .map(|field| {
                let name = ident(&field.name);
                let ty = self.field_type(field, &field.ty);
                match &field.ty {
                    _ if field.fill.is_some() => {
                        let value = filled_default(field).unwrap_or(quote!(Default::default()));
                        quote!(#name: #value)
                    }
                    Ty::Nullable(_) if !field.required => quote!(#name: rt::Maybe::Absent),
                    _ if !field.required => quote!(#name: None),
                    constant if self.program.is_constant(constant) => {
                        quote!(#name: Default::default())
                    }
                    Ty::String => {
                        parameters.push(quote!(#name: impl Into<String>));
                        quote!(#name: #name.into())
                    }
                    _ => {
                        parameters.push(quote!(#name: #ty));
                        quote!(#name)
                    }
                }
            })
            .collect();
        let maps = record.maps.iter().map(|map| ident(&map.name));
        let maps = maps.chain(record.is_resource.then(|| ident(SLIPS)));
        let (docs, allow) = match parameters.len() {
            0 if definition.traits.default => ("A value without optional properties.", None),
            0 => (
                "A value without optional properties. It needs some to be valid.",
                Some(quote!(#[allow(clippy::new_without_default)])),
            ),
            count => (
                "A value with these required properties, and no optional ones.",
                (count > 7).then(|| quote!(#[allow(clippy::too_many_arguments)])),
            ),
        };
        let docs = line(docs);
        quote! {
            #docs #allow
            pub fn new(#(#parameters),*) -> Self { Self { #(#fields,)* #(#maps: Default::default(),)* } }
        }
    }

    fn accessors(&self, record: &Record) -> TokenStream {
        let mut taken = HashSet::new();
        let mut method = |candidate: String| {
            let mut name = candidate;
            while !taken.insert(name.clone()) {
                name.push_str("_field");
            }
            ident(&name)
        };
        let accessors = record.fields.iter().filter(|field| field.has_setter()).map(|field| {
            let name = ident(&field.name);
            let stem = field.name.trim_end_matches('_');
            let key = code(&field.key);
            let setter = method(format!("with_{stem}"));
            let ty = self.field_type(field, &field.ty);
            let (content, present) = match &field.ty {
                Ty::Nullable(inner) if field.required => (&**inner, Some(quote!(Some))),
                Ty::Nullable(inner) => (&**inner, Some(quote!(rt::Maybe::Value))),
                other => (other, (!field.required).then(|| quote!(Some))),
            };
            let (parameter, value) = self.setter_parameter(field, content);
            let value = present.map_or(value.clone(), |present| quote!(#present(#value)));
            let deprecated = deprecated(field.deprecation.as_ref());
            let default = field
                .default
                .as_ref()
                .filter(|_| !field.required && !self.program.is_replaced(&field.ty))
                .map(|default| {
                    let getter = method(format!("{stem}_or_default"));
                    let json = literals::json_text(default);
                    let docs = line(&format!(
                        "The value of {key}, or the schema's default if it is absent."
                    ));
                    let body = match field.ty {
                        Ty::Nullable(_) => quote!(rt::nullable_or_default(&self.#name, #json)),
                        _ => quote!(rt::or_default(self.#name.as_ref(), #json)),
                    };
                    quote!(#docs pub fn #getter(&self) -> #ty { #body })
                });
            let docs = line(&format!("Sets {key}."));
            quote! {
                #docs #deprecated #[must_use]
                pub fn #setter(mut self, value: #parameter) -> Self { self.#name = #value; self }
                #default
            }
        });
        accessors.collect()
    }

    /// The type of a setter's parameter `value`, and the expression that makes a `content` of it.
    fn setter_parameter(&self, field: &Field, content: &Ty) -> (TokenStream, TokenStream) {
        if let Ty::Boxed(inner) = content {
            let inner = self.field_type(field, inner);
            return (quote!(impl Into<#inner>), quote!(Box::new(value.into())));
        }
        let ty = self.field_type(field, content);
        if self.program.has_conversions(content) {
            (quote!(impl Into<#ty>), quote!(value.into()))
        } else {
            (ty, quote!(value))
        }
    }
}

/// The value of a field whose absent property stands for its `default`.
fn filled_default(field: &Field) -> Option<TokenStream> {
    let default = field.default.as_ref().filter(|_| field.fill.is_some())?;
    let json = literals::json_text(default);
    Some(quote!(rt::filled(#json)))
}

//! The impls of a struct with named fields.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::markdown::{code, line};
use super::{Emitter, ident, literals};
use crate::ir::{Check, Claim, ExtraMap, Field, Record, Ty, TypeDef};

impl Emitter<'_> {
    pub(super) fn record(&self, definition: &TypeDef, record: &Record) -> TokenStream {
        let name = ident(&definition.name);
        let unused = self.allow_unused();
        let constructor = self.constructor(definition, record);
        let accessors = self.accessors(record);
        let decode = match &definition.custom.claims[..] {
            [] => self.decode_impl(definition, self.record_decoder(record, &definition.checks)),
            claims => self.claimed(definition, record, claims),
        };
        let view = self.view_impl(definition, quote!(rt::Json::Object(self)));
        let fields = record.fields.iter().map(|field| self.write_field(field));
        let maps = record.maps.iter().map(|map| {
            let name = ident(&map.name);
            let all =
                ident(if self.program.is_replaced(&map.value) { "all_foreign" } else { "all" });
            quote!(members.#all(&self.#name);)
        });
        let members = ident(if record.fields.is_empty() && record.maps.is_empty() {
            "_members"
        } else {
            "members"
        });
        quote! {
            #unused
            impl #name { #constructor #accessors }
            #decode
            #view
            impl rt::Object for #name {
                fn members<'a>(&'a self, #members: &mut rt::Members<'a, '_>) { #(#fields)* #(#maps)* }
            }
        }
    }

    /// `new` takes the required properties, so that leaving one out does not compile.
    fn constructor(&self, definition: &TypeDef, record: &Record) -> TokenStream {
        let mut parameters = Vec::new();
        let fields: Vec<TokenStream> = (record.fields.iter())
            .map(|field| {
                let name = ident(&field.name);
                let ty = self.own_type(&field.ty);
                match &field.ty {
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
        let mut method = |wish: String| {
            let mut name = wish;
            while !taken.insert(name.clone()) {
                name.push_str("_field");
            }
            ident(&name)
        };
        let accessors = record.fields.iter().filter(|field| !field.required).map(|field| {
            let name = ident(&field.name);
            let stem = field.name.trim_end_matches('_');
            let key = code(&field.key);
            let setter = method(format!("with_{stem}"));
            let ty = self.own_type(&field.ty);
            let (parameter, value) = match &field.ty {
                Ty::Nullable(inner) if **inner == Ty::String => {
                    (quote!(impl Into<String>), quote!(rt::Maybe::Value(value.into())))
                }
                Ty::Nullable(inner) => (self.own_type(inner), quote!(rt::Maybe::Value(value))),
                Ty::String | Ty::Any | Ty::Integer | Ty::Number | Ty::Loose(_) | Ty::Boxed(_) => {
                    (quote!(impl Into<#ty>), quote!(Some(value.into())))
                }
                _ => (ty.clone(), quote!(Some(value))),
            };
            let default =
                field.default.as_ref().filter(|_| !self.program.is_replaced(&field.ty)).map(
                    |default| {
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
                    },
                );
            let docs = line(&format!("Sets {key}."));
            quote! {
                #docs #[must_use]
                pub fn #setter(mut self, value: #parameter) -> Self { self.#name = #value; self }
                #default
            }
        });
        accessors.collect()
    }

    fn record_decoder(&self, record: &Record, checks: &[Check]) -> TokenStream {
        let names: Vec<&str> = record
            .fields
            .iter()
            .map(|field| field.name.as_str())
            .chain(record.maps.iter().map(|map| map.name.as_str()))
            .collect();
        let slot = |name: &str| -> Ident {
            let mut slot = name.to_owned();
            while matches!(slot.as_str(), "reader" | "key")
                || (slot != name && names.contains(&slot.as_str()))
            {
                slot.push_str("_slot");
            }
            ident(&slot)
        };
        let mut slots = Vec::new();
        let mut arms = Vec::new();
        let mut members = Vec::new();
        for field in &record.fields {
            let key = &field.key;
            let name = ident(&field.name);
            let slot = slot(&field.name);
            let read = self.reader_method("field", &field.ty);
            slots.push(quote!(let mut #slot = None;));
            arms.push(quote!(#key => reader.#read(&mut #slot),));
            members.push(match field.ty {
                _ if field.required => quote!(#name: #slot.ok_or(rt::Refused)?),
                Ty::Nullable(_) => quote!(#name: rt::Maybe::from_present(#slot)),
                _ => initializer(&name, &slot),
            });
        }
        let forbidden = &record.forbidden;
        arms.extend((!forbidden.is_empty()).then(|| quote!(#(#forbidden)|* => Err(rt::Refused),)));
        let mut fallback = quote!(Err(rt::Refused));
        for ExtraMap { name, pattern, value } in &record.maps {
            let slot = slot(name);
            let read = self.reader_method("entry", value);
            slots.push(quote!(let mut #slot = std::collections::BTreeMap::new();));
            members.push(initializer(&ident(name), &slot));
            match pattern.map(|pattern| self.pattern(pattern)) {
                Some(pattern) => arms.push(quote!(_ if reader.key_matches(&#pattern, key)? => reader.#read(&mut #slot, key),)),
                None => fallback = quote!(reader.#read(&mut #slot, key)),
            }
        }
        let each = match (arms.is_empty(), slots.is_empty()) {
            (_, true) => quote!(|_, _| #fallback),
            (true, false) => quote!(|reader, key| #fallback),
            (false, false) => quote!(|reader, key| match key { #(#arms)* _ => #fallback, }),
        };
        let result = self.checked_result(checks, quote!(Self { #(#members),* }));
        quote!(#(#slots)* reader.object(#each)?; #result)
    }

    fn reader_method(&self, method: &str, ty: &Ty) -> TokenStream {
        if !self.program.is_replaced(ty) {
            return ident(method).into_token_stream();
        }
        let method = ident(&format!("foreign_{method}"));
        let exact = self.exact_type(ty);
        quote!(#method::<#exact, _>)
    }

    fn write_field(&self, field: &Field) -> TokenStream {
        let key = &field.key;
        let name = ident(&field.name);
        match (self.program.is_replaced(&field.ty), field.required, &field.ty) {
            (false, true, _) => quote!(members.required(#key, &self.#name);),
            (false, false, Ty::Nullable(_)) => quote!(members.maybe(#key, &self.#name);),
            (false, false, _) => quote!(members.optional(#key, &self.#name);),
            (true, true, _) => quote!(members.foreign(#key, Some(&self.#name));),
            (true, false, Ty::Nullable(_)) => quote!(members.maybe_foreign(#key, &self.#name);),
            (true, false, _) => quote!(members.foreign(#key, self.#name.as_ref());),
        }
    }

    /// A hand-written type decodes without the claimed checks, and this type with them.
    fn claimed(&self, definition: &TypeDef, record: &Record, claims: &[Claim]) -> TokenStream {
        let name = ident(&definition.name);
        let rules = claims.iter().map(|Claim { name, fingerprint, rule, .. }| {
            let schema = self.node_schema(rule.node);
            let keyword = literals::option(rule.keyword);
            quote!(rt::Rule::new(#name, #fingerprint, &#schema, #keyword))
        });
        let unclaimed = self.record_decoder(record, &[]);
        let body = match definition.checks.is_empty() {
            true => quote!(rt::Claimed::decode_unclaimed(reader)),
            false => self.checked_result(
                &definition.checks,
                quote!(<Self as rt::Claimed>::decode_unclaimed(reader)?),
            ),
        };
        let decode = self.decode_impl(definition, body);
        quote! {
            #decode
            impl rt::Claimed for #name {
                const RULES: &'static [rt::Rule] = &[#(#rules),*];
                fn decode_unclaimed(reader: &mut rt::Reader<'_>) -> rt::Decoded<Self> { #unclaimed }
            }
        }
    }
}

fn initializer(field: &Ident, slot: &Ident) -> TokenStream {
    if field == slot { quote!(#field) } else { quote!(#field: #slot) }
}

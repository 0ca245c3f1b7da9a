//! The impls of an enum with data.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use proc_macro2::TokenStream;
use quote::quote;
use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::KINDS;

use super::markdown::line;
use super::{Emitter, Printed, decoder, ident, literals, print, with_check};
use crate::identifiers::{self, Case, Rank, Request};
use crate::ir::{Form, Selector, Shortcuts, Ty, TypeDef, Union, Variant};

impl Emitter<'_> {
    pub(super) fn union(&self, definition: &TypeDef, union: &Union) -> Printed {
        let name = ident(&definition.name);
        let accessors = self.variant_accessors(union);
        let common = self.common_accessors(union);
        let conditions = self.conditions_method(definition);
        let methods = self.methods(definition, quote!(#common #accessors #conditions));
        let dispatch = self.dispatch(union, &definition.shortcuts);
        // Each side has its own check, so that the other is tried if it fails.
        let decode = match definition.side_condition(self.model) {
            Some(_) => decoder(definition, dispatch),
            None => self.decode_impl(definition, dispatch),
        };
        let mut rows = self.variant_rows(union);
        rows.extend(conditions.map(|_| quote!(@check meets_conditions)));
        let open = open_enum_rows(union).map(|rows| print::rows("open_enum", quote!(#name), rows));
        let scalars = open.is_none().then(|| self.scalar_impls(definition, union));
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
            .map(|variant| (variant, quote!(i32, i64, u32, u64)));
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
        let request = |variant: &&Variant| Request {
            candidates: vec![typetight_schema::words::snake(&variant.name)],
            rank: Rank::Derived,
            identity: variant.name.clone(),
        };
        // Methods with these suffixes would hide those of well-known traits.
        let stems = identifiers::assign(
            &variants.iter().map(request).collect::<Vec<_>>(),
            Case::Snake,
            if open_enum_rows(union).is_some() {
                &["ref", "mut", "iter", "str"]
            } else {
                &["ref", "mut", "iter"]
            },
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
    fn dispatch(&self, union: &Union, shortcuts: &Shortcuts) -> TokenStream {
        let mut by_candidates: IndexMap<(Vec<usize>, Types), Vec<_>> = IndexMap::new();
        for (name, kind) in KINDS {
            let candidates = union.candidates(kind);
            // Kinds with the same candidates share an arm, unless they choose in different ways.
            let is_special = candidates.len() > 1 && matches!(kind, Types::OBJECT | Types::STRING);
            let key = (candidates, if is_special { kind } else { Types::NONE });
            by_candidates.entry(key).or_default().push(ident(name));
        }
        let refused = by_candidates
            .shift_remove(&(Vec::new(), Types::NONE))
            .map(|_| quote!(_ => Err(rt::Refused),));
        let arms = by_candidates.iter().map(|((candidates, kind), kinds)| {
            let variants: Vec<&Variant> =
                candidates.iter().map(|&index| &union.variants[index]).collect();
            let choice = match *kind {
                Types::OBJECT => self.choose_object(union, candidates, shortcuts),
                Types::STRING => self.choose_string(&variants),
                _ => self.first_of(&variants),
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

    fn choose_object(
        &self,
        union: &Union,
        candidates: &[usize],
        shortcuts: &Shortcuts,
    ) -> TokenStream {
        let variants: Vec<&Variant> =
            candidates.iter().map(|&index| &union.variants[index]).collect();
        let key_of = |variant: &&Variant| {
            if let Form::Keyed(key) = &variant.form { Some(key.clone()) } else { None }
        };
        let keys = variants.iter().map(key_of).collect::<Option<IndexSet<String>>>();
        let (selector, labels): (TokenStream, Vec<Vec<String>>) = match (&union.tag, keys) {
            (Some((key, values)), _) => {
                (quote!(tag(#key)), candidates.iter().map(|&index| values[index].clone()).collect())
            }
            (None, Some(keys)) if keys.len() == variants.len() => {
                (quote!(first_key()), keys.into_iter().map(|key| vec![key]).collect())
            }
            _ => return self.best_of(&variants, shortcuts),
        };
        let arms = variants.iter().zip(labels).filter(|(_, labels)| !labels.is_empty()).map(
            |(variant, labels)| {
                let read = self.read_variant(variant);
                quote!(#(#labels)|* => #read,)
            },
        );
        match &arms.collect::<Vec<_>>()[..] {
            [] => quote!(Err(rt::Refused)),
            arms => quote!(match reader.#selector? { #(#arms)* _ => Err(rt::Refused), }),
        }
    }

    /// A string that has a variant of its own never lands in another.
    fn choose_string(&self, variants: &[&Variant]) -> TokenStream {
        let (known, others): (Vec<&Variant>, Vec<&Variant>) =
            variants.iter().partition(|variant| variant.is_unit());
        let otherwise = self.first_of(&others);
        if known.is_empty() {
            return otherwise;
        }
        let arms = known.iter().map(|variant| {
            let name = ident(&variant.name);
            let text =
                if let Form::Constant(value) = &variant.form { value.as_str() } else { None };
            quote!(#text => Some(Self::#name),)
        });
        let known = quote!(reader.known_text(|text| match text { #(#arms)* _ => None, }));
        match others.is_empty() {
            true => quote!(#known.ok_or(rt::Refused)),
            false => quote!(#known.map_or_else(|| #otherwise, Ok)),
        }
    }

    fn first_of(&self, variants: &[&Variant]) -> TokenStream {
        let mut variants = variants.to_vec();
        variants.sort_by_key(|variant| (!variant.is_unit(), variant.form == Form::Rest));
        let reads = variants.iter().map(|variant| self.read_variant(variant));
        if variants.len() == 1 {
            quote!(#(#reads)*)
        } else {
            quote!(reader.first_of(&[#(|reader| #reads),*]))
        }
    }

    fn best_of(&self, variants: &[&Variant], shortcuts: &Shortcuts) -> TokenStream {
        let branches = variants.iter().map(|variant| {
            let read = self.read_variant(variant);
            let ty = self.exact_type(&variant.ty);
            let key_roles = match &variant.form {
                Form::Plain | Form::Rest | Form::Selected(..) | Form::Side(_) => {
                    quote!(<#ty as rt::Decode>::KEY_ROLES)
                }
                Form::Keyed(_) | Form::Tagged(..) | Form::Constant(_) => quote!(None),
            };
            quote!((#key_roles, |reader| #read))
        });
        let method = ident(if shortcuts.is_exclusive { "sole_of" } else { "best_of" });
        let Some(Selector { key, arms, otherwise, if_absent }) = &shortcuts.selector else {
            return quote!(reader.#method(rt::Shortlist::ALL, &[#(#branches),*]));
        };
        let names = Vec::from_iter(variants.iter().map(|variant| ident(&variant.name)));
        let mask = |mask: &u64| {
            let left =
                names.iter().zip(0..).filter(|(_, bit)| mask >> bit & 1 == 1).map(|(name, _)| name);
            if *mask == 0 { quote!(rt::Shortlist::NONE) } else { quote!(#(#left)|*) }
        };
        let arms = arms.iter().filter(|arm| arm.0 != *otherwise).map(|(possible, values)| {
            let patterns = values.iter().map(|value| match (value, value.as_i64()) {
                (Value::String(text), _) => quote!(rt::Selected::Text(#text)),
                (_, Some(integer)) => {
                    let integer = literals::integer(integer.into());
                    quote!(rt::Selected::Integer(#integer))
                }
                _ => {
                    let flag = *value == Value::Bool(true);
                    quote!(rt::Selected::Bool(#flag))
                }
            });
            let possible = mask(possible);
            quote!(#(#patterns)|* => #possible,)
        });
        let [otherwise, if_absent] = [otherwise, if_absent].map(mask);
        quote!({
            #[allow(clippy::match_single_binding)]
            let shortlist = {
                rt::variant_bits!(#(#names),*);
                let if_absent = #if_absent;
                reader.shortlist(#key, if_absent, |value| match value { #(#arms)* _ => #otherwise })
            }?;
            reader.#method(shortlist, &[#(#branches),*])
        })
    }

    fn read_variant(&self, variant: &Variant) -> TokenStream {
        let name = ident(&variant.name);
        let read = self.read(&variant.ty);
        match &variant.form {
            Form::Plain | Form::Rest | Form::Selected(..) => quote!(#read.map(Self::#name)),
            Form::Side(_) => with_check(&quote!(#read.map(Self::#name))),
            Form::Keyed(key) => quote!(reader.keyed(#key, |reader| #read.map(Self::#name))),
            Form::Tagged(key, text) => quote!(reader.tagged(#key, #text).map(Self::#name)),
            Form::Constant(Value::Null) => quote!(reader.null().map(|()| Self::#name)),
            Form::Constant(_) => quote!(reader.unit(Self::#name)),
        }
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

//! Choosing the variant of an enum while it is read.

use indexmap::{IndexMap, IndexSet};
use proc_macro2::TokenStream;
use quote::quote;
use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::KINDS;

use super::{Emitter, ident, literals, with_check};
use crate::ir::{Form, Selector, Shortcuts, TypeDef, Union, Variant};

pub(super) struct Reads<'a> {
    pub emitter: &'a Emitter<'a>,
    pub definition: &'a TypeDef,
}

impl Reads<'_> {
    /// An expression that decodes the variant for the kind of the next value.
    pub fn dispatch(&self, union: &Union, shortcuts: &Shortcuts) -> TokenStream {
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
        if let Some(key) = &union.tag {
            let labels = variants.iter().map(|variant| variant.tags.clone()).collect();
            return self.by_label(&quote!(tag(#key)), &variants, labels);
        }
        self.by_sole_key(&variants).unwrap_or_else(|| self.best_of(&variants, shortcuts))
    }

    /// For variants that each have a key of their own, and perhaps one for what they leave.
    fn by_sole_key(&self, variants: &[&Variant]) -> Option<TokenStream> {
        let (keyed, rest) = match variants {
            [keyed @ .., last] if last.form == Form::Rest => (keyed, Some(last)),
            _ => (variants, None),
        };
        let key_of = |variant: &&Variant| match &variant.form {
            Form::Keyed(key) => Some(key.clone()),
            Form::Constant(Value::Object(members)) if members.len() == 1 => {
                members.keys().next().cloned()
            }
            _ => None,
        };
        let keys = keyed.iter().map(key_of).collect::<Option<IndexSet<String>>>()?;
        if keys.len() != keyed.len() {
            return None;
        }
        let labels = keys.into_iter().map(|key| vec![key]).collect();
        let chosen = self.by_label(&quote!(first_key()), keyed, labels);
        let Some(rest) = rest.map(|variant| self.read_variant(variant)) else {
            return Some(chosen);
        };
        Some(quote!(reader.first_of(&[|reader| #chosen, |reader| #rest])))
    }

    /// Chooses by the text that the reader's method `selector` gives.
    fn by_label(
        &self,
        selector: &TokenStream,
        variants: &[&Variant],
        labels: Vec<Vec<String>>,
    ) -> TokenStream {
        // A variant without tags of its own checks the tag itself.
        let others = variants.iter().zip(&labels).filter(|(_, labels)| labels.is_empty());
        let otherwise = match &Vec::from_iter(others.map(|(variant, _)| *variant))[..] {
            [] => quote!(Err(rt::Refused)),
            others => self.first_of(others),
        };
        let arms = variants.iter().zip(labels).filter(|(_, labels)| !labels.is_empty()).map(
            |(variant, labels)| {
                let read = self.read_variant(variant);
                quote!(#(#labels)|* => #read,)
            },
        );
        match &arms.collect::<Vec<_>>()[..] {
            [] => otherwise,
            arms => quote!(match reader.#selector? { #(#arms)* _ => #otherwise, }),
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
            let ty = self.emitter.exact_type(&variant.ty);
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
        let read = self.emitter.read(&variant.ty);
        let read = match &variant.form {
            Form::Plain | Form::Rest | Form::Selected(..) => quote!(#read.map(Self::#name)),
            Form::Side(_) => checked(&quote!(#read.map(Self::#name)), &quote!(meets_conditions)),
            Form::Keyed(key) => quote!(reader.keyed(#key, |reader| #read.map(Self::#name))),
            Form::Tagged(key, text) => quote!(reader.tagged(#key, #text).map(Self::#name)),
            Form::Constant(Value::Null) => quote!(reader.null().map(|()| Self::#name)),
            Form::Constant(_) => quote!(reader.unit(Self::#name)),
        };
        let members = self.definition.shape.members();
        let is_limited = |(index, _): &(usize, _)| std::ptr::eq(members[*index], &variant.ty);
        if self.definition.limits.iter().any(is_limited) {
            return checked(&read, &quote!(is_within_limits));
        }
        read
    }
}

fn checked(read: &TokenStream, method: &TokenStream) -> TokenStream {
    let statements = with_check(read, method);
    quote!({ #statements })
}

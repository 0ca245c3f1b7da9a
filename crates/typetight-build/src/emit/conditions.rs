//! The method `meets_conditions`, which both reading and writing call.

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, ident};
use crate::ir::{Condition, Form, Overlaps, Shape, TypeDef, Union, Variant};

impl Emitter<'_> {
    pub(super) fn conditions_method(&self, definition: &TypeDef) -> Option<TokenStream> {
        let mut tests = match &definition.shape {
            Shape::Record(record) => self.record_limits(definition, record),
            _ => Vec::from_iter(
                (!definition.limits.is_empty()).then(|| quote!(self.is_within_limits())),
            ),
        };
        let is_alone = tests.is_empty();
        tests.extend(
            self.checks(definition).map(|test| if is_alone { test } else { quote!((#test)) }),
        );
        (!tests.is_empty()).then(|| {
            quote!(#[allow(unused_parens, deprecated, clippy::all)] fn meets_conditions(&self) -> bool { #(#tests)&&* })
        })
    }

    fn checks(&self, definition: &TypeDef) -> Option<TokenStream> {
        Some(match (&definition.conditions[..], &definition.shape) {
            _ if definition.checks.is_empty() => return None,
            ([Some(condition)], Shape::Record(record)) => self.on_self(record, condition),
            (_, Shape::Union(union)) => self.by_variant(definition, union),
            _ => self.evaluation(definition, &quote!(self)),
        })
    }

    /// Variants that have the same test share an arm.
    fn by_variant(&self, definition: &TypeDef, union: &Union) -> TokenStream {
        let mut shared: IndexMap<String, (Vec<TokenStream>, TokenStream)> = IndexMap::new();
        let mut on_fields = Vec::new();
        for (index, variant) in union.variants.iter().enumerate() {
            let name = ident(&variant.name);
            let test = match definition.conditions.get(index).and_then(Option::as_ref) {
                Some(Condition::Always(outcome)) => quote!(#outcome),
                Some(condition) => {
                    let test = self.on_fields(&variant.ty, condition);
                    on_fields.push(quote!(Self::#name(value) => #test,));
                    continue;
                }
                None => self.evaluated_variant(definition, index, variant),
            };
            let content = (!variant.is_unit()).then(|| quote!((_)));
            let (patterns, _) = shared.entry(test.to_string()).or_insert((Vec::new(), test));
            patterns.push(quote!(Self::#name #content));
        }
        if shared.len() == 1 && on_fields.is_empty() {
            return shared[0].1.clone();
        }
        let arms = shared.values().map(|(patterns, test)| quote!(#(#patterns)|* => #test,));
        quote!(match self { #(#on_fields)* #(#arms)* })
    }

    fn evaluated_variant(
        &self,
        definition: &TypeDef,
        index: usize,
        variant: &Variant,
    ) -> TokenStream {
        // The type of a variant enforces its side, so only the condition is left.
        if let Some(node) = definition.side_condition(self.model) {
            let check = self.check(node.into());
            return match variant.form {
                Form::Side(true) => quote!(#check.holds(self)),
                Form::Side(false) => quote!(!#check.holds(self)),
                _ => quote!(true),
            };
        }
        match &definition.shortcuts.overlaps {
            Some(overlaps) => self.exclusion(definition, &overlaps[index]),
            None => self.evaluation(definition, &quote!(self)),
        }
    }

    /// "Exactly one", where it is the only check: most variants have few overlaps, or none.
    fn exclusion(&self, definition: &TypeDef, overlaps: &Overlaps) -> TokenStream {
        let Overlaps { deciding_keys, keys, branches } = overlaps;
        let whole = || self.evaluation(definition, &quote!(self));
        let checks = branches.iter().flatten().map(|&node| self.check(node.into()));
        let mut test = match branches.as_deref() {
            None => whole(),
            Some([]) => quote!(true),
            Some(_) => quote!(#(!#checks.holds(self))&&*),
        };
        if !keys.is_empty() {
            let whole = whole();
            test = quote!(if rt::has_any(self, &[#(#keys),*]) { #whole } else { #test });
        }
        if !deciding_keys.is_empty() {
            test = quote!(rt::has_any(self, &[#(#deciding_keys),*]) || #test);
        }
        test
    }

    /// Whether the evaluator finds that `value`, a reference, passes all the checks of its type.
    pub(super) fn evaluation(&self, definition: &TypeDef, value: &TokenStream) -> TokenStream {
        match &Vec::from_iter(definition.checks.iter().map(|&check| self.check(check)))[..] {
            [only] => quote!(#only.holds(#value)),
            checks => quote!([#(#checks),*].iter().all(|check| check.holds(#value))),
        }
    }
}

//! The method `meets_conditions`, which both reading and writing call.

use indexmap::IndexMap;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use typetight_schema::model::NodeId;

use super::{Emitter, ident};
use crate::ir::{
    Check, Condition, Field, Form, Known, Overlaps, Record, Shape, Ty, TypeDef, Union, ValueTest,
};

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
            quote!(#[allow(unused_parens, clippy::all)] fn meets_conditions(&self) -> bool { #(#tests)&&* })
        })
    }

    fn checks(&self, definition: &TypeDef) -> Option<TokenStream> {
        Some(match (&definition.condition, &definition.shape) {
            _ if definition.checks.is_empty() => return None,
            (Some(condition), Shape::Record(record)) => {
                Tests { emitter: self, record }.condition(condition)
            }
            (_, Shape::Union(union)) => match definition.side_condition(self.model) {
                Some(condition) => self.sides(union, condition),
                None => self.exclusion(definition, union),
            },
            _ => self.evaluation(definition, &quote!(self)),
        })
    }

    /// The type of a variant enforces its side, so only the condition is left.
    fn sides(&self, union: &Union, condition: NodeId) -> TokenStream {
        let check = self.check(Check { node: condition, keyword: None });
        let arms = union.variants.iter().map(|variant| {
            let name = ident(&variant.name);
            match variant.form {
                Form::Side(true) => quote!(Self::#name(_) => #check.holds(self)),
                Form::Side(false) => quote!(Self::#name(_) => !#check.holds(self)),
                _ => quote!(Self::#name { .. } => true),
            }
        });
        quote!(match self { #(#arms,)* })
    }

    /// "Exactly one", where it is the only check: most variants have few overlaps, or none.
    fn exclusion(&self, definition: &TypeDef, union: &Union) -> TokenStream {
        let Some(overlaps) = &definition.shortcuts.overlaps else {
            return self.evaluation(definition, &quote!(self));
        };
        let mut groups: IndexMap<&Overlaps, Vec<TokenStream>> = IndexMap::new();
        for (variant, overlaps) in union.variants.iter().zip(overlaps) {
            let name = ident(&variant.name);
            let content = (!variant.is_unit()).then(|| quote!((_)));
            groups.entry(overlaps).or_default().push(quote!(Self::#name #content));
        }
        let whole = || {
            let check = self.check(definition.checks[0]);
            quote!(#check.holds(self))
        };
        let test = |Overlaps { deciding_keys, keys, branches }: &Overlaps| {
            let checks =
                branches.iter().flatten().map(|&node| self.check(Check { node, keyword: None }));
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
        };
        let tests: Vec<TokenStream> = groups.keys().copied().map(test).collect();
        let patterns = groups.values();
        if let [only] = &tests[..] {
            only.clone()
        } else {
            quote!(match self { #(#(#patterns)|* => #tests,)* })
        }
    }

    /// Whether the evaluator finds that `value`, a reference, passes all the checks of its type.
    pub(super) fn evaluation(&self, definition: &TypeDef, value: &TokenStream) -> TokenStream {
        match &Vec::from_iter(definition.checks.iter().map(|&check| self.check(check)))[..] {
            [only] => quote!(#only.holds(#value)),
            checks => quote!([#(#checks),*].iter().all(|check| check.holds(#value))),
        }
    }
}

struct Tests<'a> {
    emitter: &'a Emitter<'a>,
    record: &'a Record,
}

impl Tests<'_> {
    fn condition(&self, condition: &Condition) -> TokenStream {
        let operands =
            |parts: &[Condition]| parts.iter().map(|part| self.operand(part)).collect::<Vec<_>>();
        match condition {
            Condition::Always(outcome) => quote!(#outcome),
            Condition::Not(inner) => {
                let inner = self.operand(inner);
                quote!(!#inner)
            }
            Condition::All(parts) => {
                let parts = operands(parts);
                quote!(#(#parts)&&*)
            }
            Condition::Any(parts) => {
                let parts = operands(parts);
                quote!(#(#parts)||*)
            }
            Condition::ExactlyOne(parts) => {
                let parts = parts.iter().map(|part| self.condition(part));
                quote!(rt::exactly_one([#(#parts),*]))
            }
            Condition::If(parts) => {
                let [condition, then, otherwise] =
                    parts.each_ref().map(|part| self.condition(part));
                quote!(if #condition { #then } else { #otherwise })
            }
            Condition::Field { index, if_absent, if_null, if_value } => {
                self.field(&self.record.fields[*index], *if_absent, *if_null, if_value)
            }
            Condition::HasEntry(map, key) => {
                let map = ident(&self.record.maps[*map].name);
                quote!(self.#map.contains_key(#key))
            }
            Condition::HasAnyEntry(map, keys) => {
                let map = ident(&self.record.maps[*map].name);
                quote!(self.#map.keys().any(|key| matches!(rt::MapKey::as_key(key), #(#keys)|*)))
            }
            Condition::Entry(map, key, node) => {
                let map = ident(&self.record.maps[*map].name);
                let check = self.check(Check { node: *node, keyword: None });
                quote!(self.#map.get(#key).is_none_or(|value| #check.holds(value)))
            }
            Condition::NoEntries(map) => {
                let map = ident(&self.record.maps[*map].name);
                quote!(self.#map.is_empty())
            }
            Condition::AtLeast(count) => {
                let optional = self.record.fields.iter().filter(|field| !field.required);
                let present = optional.map(|field| {
                    let name = ident(&field.name);
                    match field.ty {
                        Ty::Nullable(_) => quote!(!self.#name.is_absent()),
                        _ => quote!(self.#name.is_some()),
                    }
                });
                let maps = self.record.maps.iter().map(|map| ident(&map.name));
                let count = Literal::u64_unsuffixed(*count);
                quote!(rt::at_least(rt::count([#(#present),*]) #(+ self.#maps.len())*, #count))
            }
            Condition::NoKeyMatches(map, patterns) => {
                let map = ident(&self.record.maps[*map].name);
                let patterns = patterns.iter().map(|&pattern| self.emitter.pattern(pattern));
                quote!(self.#map.keys().all(|key| #(!#patterns.matches(key))&&*))
            }
            Condition::Evaluated(check) => {
                let check = self.check(*check);
                quote!(#check.holds(self))
            }
        }
    }

    fn operand(&self, condition: &Condition) -> TokenStream {
        let tokens = self.condition(condition);
        let is_compound =
            matches!(condition, Condition::All(_) | Condition::Any(_) | Condition::If(_));
        if is_compound { quote!((#tokens)) } else { tokens }
    }

    fn field(
        &self,
        field: &Field,
        if_absent: bool,
        if_null: bool,
        if_value: &ValueTest,
    ) -> TokenStream {
        let name = ident(&field.name);
        let (wrapper, absent, null, ty) = match (&field.ty, field.required) {
            (Ty::Nullable(inner), true) => (Some(quote!(Some)), None, Some(quote!(None)), &**inner),
            (Ty::Nullable(inner), false) => (
                Some(quote!(rt::Maybe::Value)),
                Some(quote!(rt::Maybe::Absent)),
                Some(quote!(rt::Maybe::Null)),
                &**inner,
            ),
            (ty, false) => (Some(quote!(Some)), Some(quote!(None)), None, ty),
            (ty, true) => (None, None, None, ty),
        };
        let holding = |value: TokenStream| {
            wrapper.as_ref().map_or(value.clone(), |wrapper| quote!(#wrapper(#value)))
        };
        let empty = [absent.filter(|_| if_absent), null.filter(|_| if_null)].into_iter().flatten();
        let value = match (if_value, ty.named().map(|id| &self.emitter.program[id].shape)) {
            (ValueTest::Variants(accepted), Some(Shape::Listed(values))) => {
                let path = self.emitter.exact_type(ty);
                let variants = accepted.iter().map(|&index| ident(&values[index].name));
                Some(holding(quote!(#(#path::#variants)|*)))
            }
            (ValueTest::Evaluated(node, known), _) => {
                let test = self.evaluated(ty, *node, known, &quote!(value));
                return match (&field.ty, field.required) {
                    (Ty::Nullable(_), true) => {
                        quote!(self.#name.as_ref().map_or(#if_null, |value| #test))
                    }
                    (Ty::Nullable(_), false) => {
                        let if_empty = if if_null == if_absent {
                            quote!(#if_null)
                        } else {
                            quote!(self.#name.is_null() == #if_null)
                        };
                        quote!(self.#name.value().map_or(#if_empty, |value| #test))
                    }
                    (_, false) => quote!(self.#name.as_ref().map_or(#if_absent, |value| #test)),
                    (_, true) => {
                        let test = self.evaluated(ty, *node, known, &quote!(&self.#name));
                        if known.is_empty() { test } else { quote!((#test)) }
                    }
                };
            }
            (test, _) => (*test == ValueTest::Always(true)).then(|| holding(quote!(_))),
        };
        let patterns = value.into_iter().chain(empty);
        quote!(matches!(self.#name, #(#patterns)|*))
    }

    /// Whether the subschema accepts `value`, which is a reference to a `ty`.
    fn evaluated(
        &self,
        ty: &Ty,
        node: NodeId,
        known: &[(Known, bool)],
        value: &TokenStream,
    ) -> TokenStream {
        let evaluation = || {
            let check = self.check(Check { node, keyword: None });
            quote!(#check.holds(#value))
        };
        if known.is_empty() {
            return evaluation();
        }
        let held = ty
            .named()
            .map(|id| (self.emitter.type_path(id, false), &self.emitter.program[id].shape));
        let pattern = |known: Known| match (known, &held) {
            (Known::Variant(index), Some((path, Shape::Union(union)))) => {
                let name = ident(&union.variants[index].name);
                quote!(#path::#name { .. })
            }
            (Known::Typed(Some(index)), Some((path, Shape::Listed(values)))) => {
                let name = ident(&values[index].name);
                quote!(rt::Loose::Typed(#path::#name))
            }
            _ => quote!(rt::Loose::Typed(_)),
        };
        let arms = [true, false].into_iter().filter_map(|outcome| {
            let patterns = known.iter().filter(|own| own.1 == outcome).map(|own| pattern(own.0));
            let patterns = Vec::from_iter(patterns);
            (!patterns.is_empty()).then(|| quote!(#(#patterns)|* => #outcome,))
        });
        let is_exhaustive = !matches!(ty, Ty::Loose(_))
            && matches!(&held, Some((_, Shape::Union(union))) if union.variants.len() == known.len());
        let rest = (!is_exhaustive).then(evaluation).into_iter();
        let subject = if let Ty::Boxed(_) = ty { quote!(**#value) } else { value.clone() };
        quote!(match #subject { #(#arms)* #(_ => #rest,)* })
    }

    fn check(&self, check: Check) -> TokenStream {
        self.emitter.check(check)
    }
}

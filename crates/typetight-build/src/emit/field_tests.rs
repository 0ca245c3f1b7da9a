//! A [`Condition`] as an expression on the fields of a struct.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use typetight_schema::model::NodeId;

use super::{Emitter, ident};
use crate::ir::{Check, Condition, Field, Known, Record, Shape, Ty, ValueTest, Variant};

impl Emitter<'_> {
    pub(super) fn on_self(&self, record: &Record, condition: &Condition) -> TokenStream {
        Tests { emitter: self, record, subject: quote!(self) }.condition(condition)
    }

    /// A condition on `value`, which refers to the struct in a `ty`.
    pub(super) fn on_fields(&self, ty: &Ty, condition: &Condition) -> TokenStream {
        let record = self.program.struct_in(ty).expect("a condition is compiled for a struct");
        Tests { emitter: self, record, subject: quote!(value) }.condition(condition)
    }
}

struct Tests<'a> {
    emitter: &'a Emitter<'a>,
    record: &'a Record,
    /// The variable that refers to the struct.
    subject: TokenStream,
}

impl Tests<'_> {
    fn condition(&self, condition: &Condition) -> TokenStream {
        let subject = &self.subject;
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
                quote!(#subject.#map.contains_key(#key))
            }
            Condition::HasAnyEntry(map, keys) => {
                let map = ident(&self.record.maps[*map].name);
                quote!(#subject.#map.keys().any(|key| matches!(rt::MapKey::as_key(key), #(#keys)|*)))
            }
            Condition::Entry(map, key, node) => {
                let map = ident(&self.record.maps[*map].name);
                let check = self.check((*node).into());
                quote!(#subject.#map.get(#key).is_none_or(|value| #check.holds(value)))
            }
            Condition::OnlyEntries(map, keys) => {
                let map = ident(&self.record.maps[*map].name);
                if keys.is_empty() {
                    return quote!(#subject.#map.is_empty());
                }
                quote!(#subject.#map.keys().all(|key| matches!(rt::MapKey::as_key(key), #(#keys)|*)))
            }
            Condition::AtLeast(count) => {
                let optional = self.record.fields.iter().filter(|field| !field.required);
                let present = optional.map(|field| {
                    let name = ident(&field.name);
                    match field.ty {
                        Ty::Nullable(_) => quote!(!#subject.#name.is_absent()),
                        _ => quote!(#subject.#name.is_some()),
                    }
                });
                let maps = self.record.maps.iter().map(|map| ident(&map.name));
                let count = Literal::u64_unsuffixed(*count);
                quote!(rt::at_least(rt::count([#(#present),*]) #(+ #subject.#maps.len())*, #count))
            }
            Condition::NoKeyMatches(map, patterns) => {
                let map = ident(&self.record.maps[*map].name);
                let patterns = patterns.iter().map(|&pattern| self.emitter.pattern(pattern));
                quote!(#subject.#map.keys().all(|key| #(!#patterns.matches(key))&&*))
            }
            Condition::Evaluated(check) => {
                let check = self.check(*check);
                quote!(#check.holds(#subject))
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
        let subject = &self.subject;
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
                if field.required && wrapper.is_none() && known.is_empty() {
                    let check = self.check((*node).into());
                    return quote!(#check.holds(&#subject.#name));
                }
                return self.on_value(field, if_absent, if_null, &self.evaluated(ty, *node, known));
            }
            (ValueTest::Fields(condition), _) => {
                let test = self.emitter.on_fields(ty, condition);
                return self.on_value(field, if_absent, if_null, &test);
            }
            (test, _) => (*test == ValueTest::Always(true)).then(|| holding(quote!(_))),
        };
        let patterns = value.into_iter().chain(empty);
        quote!(matches!(#subject.#name, #(#patterns)|*))
    }

    /// The outcome for a field, by a test on `value` if it has one.
    fn on_value(
        &self,
        field: &Field,
        if_absent: bool,
        if_null: bool,
        test: &TokenStream,
    ) -> TokenStream {
        let (subject, name) = (&self.subject, ident(&field.name));
        match (&field.ty, field.required) {
            (Ty::Nullable(_), true) => {
                quote!(#subject.#name.as_ref().map_or(#if_null, |value| #test))
            }
            (Ty::Nullable(_), false) => {
                let if_empty = if if_null == if_absent {
                    quote!(#if_null)
                } else {
                    quote!(#subject.#name.is_null() == #if_null)
                };
                quote!(#subject.#name.value().map_or(#if_empty, |value| #test))
            }
            (_, false) => quote!(#subject.#name.as_ref().map_or(#if_absent, |value| #test)),
            (_, true) => quote!(rt::holds(&#subject.#name, |value| #test)),
        }
    }

    /// Whether the subschema accepts `value`, which is a reference to a `ty`.
    fn evaluated(&self, ty: &Ty, node: NodeId, known: &[(Known, Condition)]) -> TokenStream {
        let evaluation = || {
            let check = self.check(node.into());
            quote!(#check.holds(value))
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
            let patterns = known
                .iter()
                .filter(|entry| entry.1 == Condition::Always(outcome))
                .map(|entry| pattern(entry.0));
            let patterns = Vec::from_iter(patterns);
            (!patterns.is_empty()).then(|| quote!(#(#patterns)|* => #outcome,))
        });
        let on_fields = known.iter().filter_map(|(known, condition)| match (known, &held) {
            _ if matches!(condition, Condition::Always(_)) => None,
            (Known::Variant(index), Some((path, Shape::Union(union)))) => {
                let Variant { name, ty, .. } = &union.variants[*index];
                let (name, test) = (ident(name), self.emitter.on_fields(ty, condition));
                Some(quote!(#path::#name(value) => #test,))
            }
            _ => None,
        });
        let is_exhaustive = !matches!(ty, Ty::Loose(_))
            && matches!(&held, Some((_, Shape::Union(union))) if union.variants.len() == known.len());
        let rest = (!is_exhaustive).then(evaluation).into_iter();
        let content = if let Ty::Boxed(_) = ty { quote!(&**value) } else { quote!(value) };
        quote!(match #content { #(#arms)* #(#on_fields)* #(_ => #rest,)* })
    }

    fn check(&self, check: Check) -> TokenStream {
        self.emitter.check(check)
    }
}

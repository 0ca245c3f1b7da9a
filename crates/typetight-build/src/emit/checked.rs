//! The impls of newtypes.

use proc_macro2::TokenStream;
use quote::quote;
use typetight_schema::model::Bound;

use super::literals::{self, count, integer};
use super::{Emitter, ident};
use crate::ir::{Guard, Shape, Ty, TypeDef};

impl Emitter<'_> {
    pub(super) fn checked(
        &self,
        definition: &TypeDef,
        inner: &Ty,
        guards: &[Guard],
    ) -> TokenStream {
        let name = ident(&definition.name);
        let ty = self.exact_type(inner);
        let mut conditions: Vec<TokenStream> =
            guards.iter().map(|guard| self.guard(guard, inner)).collect();
        if *inner == Ty::Number {
            conditions.insert(0, quote!(value.is_finite()));
        }
        if !definition.checks.is_empty() {
            conditions.push(self.evaluation(definition, &quote!(value)));
        }
        let parameter = match inner {
            Ty::String => quote!(str),
            Ty::Vec(item) | Ty::Array(item, _) if definition.checks.is_empty() => {
                let item = self.exact_type(item);
                quote!([#item])
            }
            _ => ty.clone(),
        };
        let has_format = |name: &str| {
            guards.iter().any(|guard| matches!(guard, Guard::Format(format) if format.name == name))
        };
        let impls = match inner {
            _ if self.program.is_replaced(inner) => {
                let replaced = self.own_type(inner);
                quote!(rt::checked_foreign!(#name, #replaced, #ty);)
            }
            Ty::String if has_format("date") => {
                quote!(rt::checked_string!(#name); rt::date!(#name);)
            }
            Ty::String if has_format("date-time") => {
                quote!(rt::checked_string!(#name); rt::date_time!(#name);)
            }
            Ty::String => quote!(rt::checked_string!(#name);),
            Ty::Number => quote!(rt::checked_float!(#name);),
            _ if inner.range().is_some() => quote!(rt::checked_number!(#name, #ty);),
            _ if definition.depends_on_parts() => quote!(rt::checked!(#name, #ty, accepts);),
            _ => quote!(rt::checked!(#name, #ty);),
        };
        let conveniences = self.conveniences(definition, inner);
        let allow = literals::allow_floats(guards.iter().any(|guard| match guard {
            Guard::Minimum(Bound { limit, .. })
            | Guard::Maximum(Bound { limit, .. })
            | Guard::MultipleOf(limit) => !limit.is_whole(),
            _ => false,
        }));
        let operators = match inner {
            Ty::Integer => quote!(rt::like_number!(#name, #ty, i64);),
            _ if inner.range().is_some() => quote!(rt::like_number!(#name, #ty, #ty);),
            _ => TokenStream::new(),
        };
        quote! {
        impl #name {
            #allow
            fn accepts(value: &#parameter) -> bool { #(#conditions)&&* }
        }
        #impls #conveniences #operators }
    }

    fn conveniences(&self, definition: &TypeDef, inner: &Ty) -> TokenStream {
        let name = ident(&definition.name);
        let whole = self.own_type(inner);
        let changes = match (inner, &definition.shape) {
            (Ty::Vec(item), Shape::Checked { .. }) => {
                let item = self.own_type(item);
                Some(quote!(rt::checked_list!(#name, #item);))
            }
            (Ty::Map(key, value), Shape::Checked { .. }) => {
                let key = self.exact_type(&key.map_or(Ty::String, Ty::Named));
                let value = self.own_type(value);
                Some(quote!(rt::checked_map!(#name, #key, #value);))
            }
            _ => None,
        };
        match inner {
            Ty::Vec(_) | Ty::Array(..) | Ty::Map(..) => {
                quote!(#changes rt::iterable!(#name, #whole);)
            }
            Ty::Integer => quote!(rt::comparable!(#name, i64);),
            _ if inner.range().is_some() => {
                quote!(rt::comparable!(#name, #whole);)
            }
            _ => TokenStream::new(),
        }
    }

    /// A condition on `value`, a reference to an `inner`.
    pub(super) fn guard(&self, guard: &Guard, inner: &Ty) -> TokenStream {
        let number =
            if *inner == Ty::Number { quote!(value) } else { quote!(rt::Number::from(*value)) };
        let compare = |operator: TokenStream, bound: Bound| {
            let limit = literals::number(bound.limit);
            if *inner == Ty::F64 {
                quote!(#number #operator #limit)
            } else {
                quote!(*value #operator #limit)
            }
        };
        match *guard {
            Guard::MinLength(1) | Guard::MinCount(1) => quote!(!value.is_empty()),
            Guard::MaxLength(0) | Guard::MaxCount(0) => quote!(value.is_empty()),
            Guard::MinLength(limit)
            | Guard::MaxLength(limit)
            | Guard::MinCount(limit)
            | Guard::MaxCount(limit) => {
                let limit = count(limit);
                match guard {
                    Guard::MinLength(_) => quote!(rt::at_least_chars(value, #limit)),
                    Guard::MaxLength(_) => quote!(rt::at_most_chars(value, #limit)),
                    Guard::MinCount(_) => quote!(rt::at_least(value.len(), #limit)),
                    _ => quote!(rt::at_most(value.len(), #limit)),
                }
            }
            Guard::Pattern(pattern) | Guard::KeysMatch(pattern) => {
                let pattern = self.pattern(pattern);
                if let Guard::Pattern(_) = guard {
                    quote!(#pattern.matches(value))
                } else {
                    quote!(value.keys().all(|key| #pattern.matches(key)))
                }
            }
            Guard::Format(format) => {
                let format = ident(format.id);
                quote!(rt::formats::#format.matches(value))
            }
            Guard::Range(min, max) => range(min, max, inner),
            Guard::Minimum(bound) => {
                compare(if bound.exclusive { quote!(>) } else { quote!(>=) }, bound)
            }
            Guard::Maximum(bound) => {
                compare(if bound.exclusive { quote!(<) } else { quote!(<=) }, bound)
            }
            Guard::MultipleOf(divisor) => {
                let divisor = literals::number(divisor);
                quote!(#number.is_multiple_of(#divisor))
            }
            Guard::Types(types) => {
                let types = literals::types(types);
                quote!(#types.admit(value))
            }
            Guard::Unique => quote!(rt::unique(value)),
        }
    }

    pub(super) fn wrapper(&self, definition: &TypeDef, inner: &Ty) -> TokenStream {
        let name = ident(&definition.name);
        let ty = self.own_type(inner);
        let stand_in = self.stand_in(inner);
        let read = self.read(inner);
        let decode = self.decode_impl(definition, quote!(#read.map(Self)));
        let conveniences = self.conveniences(definition, inner);
        quote!(#decode rt::wrapper!(#name, #ty #stand_in); #conveniences)
    }
}

fn range(min: Option<i128>, max: Option<i128>, inner: &Ty) -> TokenStream {
    let (least, greatest) = inner.range().unwrap_or_default();
    let value = if *inner == Ty::Integer { quote!(&value.as_i128()) } else { quote!(value) };
    if min.unwrap_or(least) > max.unwrap_or(greatest) {
        return quote!(rt::Types::NONE.admit(value));
    }
    let min = min.map(integer);
    let max = max.map(integer).map(|max| quote!(..=#max)).unwrap_or(quote!(..));
    quote!((#min #max).contains(#value))
}

//! Values from a schema as Rust expressions. Text only ever becomes a string literal.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use serde_json::Value;
use typetight_runtime::__private::{AsJson, Json, Types};
use typetight_runtime::Number;

use super::ident;

pub(super) fn count(count: u64) -> Literal {
    Literal::u64_unsuffixed(count)
}

pub(super) fn integer(integer: i128) -> TokenStream {
    let sign = (integer < 0).then(|| quote!(-));
    let digits = Literal::u128_unsuffixed(integer.unsigned_abs());
    quote!(#sign #digits)
}

pub(super) fn number(number: Number) -> TokenStream {
    let value = Value::from(number);
    match (value.as_u64(), value.as_i64()) {
        (Some(unsigned), _) => {
            let unsigned = count(unsigned);
            quote!(rt::Number::from_u64(#unsigned))
        }
        (_, Some(negative)) => {
            let negative = integer(negative.into());
            quote!(rt::Number::from_i64(#negative))
        }
        _ => {
            let float: TokenStream = number.to_string().parse().unwrap_or_default();
            quote!(rt::Number::float(#float))
        }
    }
}

/// A schema may well have a bound such as 3.14.
pub(super) fn allow_floats(has_floats: bool) -> Option<TokenStream> {
    has_floats.then(|| quote!(#[allow(clippy::approx_constant)]))
}

pub(super) fn has_float(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_float),
        Value::Object(members) => members.values().any(has_float),
        _ => value.is_f64(),
    }
}

pub(super) fn constant(value: &Value) -> TokenStream {
    match (value, value.as_json()) {
        (Value::Bool(value), _) => quote!(rt::Constant::Bool(#value)),
        (Value::String(text), _) => quote!(rt::Constant::String(#text)),
        (_, Json::Number(value)) => {
            let value = number(value);
            quote!(rt::Constant::Number(#value))
        }
        (Value::Array(items), _) => {
            let items = items.iter().map(constant);
            quote!(rt::Constant::Array(&[#(#items),*]))
        }
        (Value::Object(members), _) => {
            let mut members: Vec<_> = members.iter().collect();
            members.sort_by_key(|member| member.0);
            let keys = members.iter().map(|member| member.0);
            let values = members.iter().map(|member| constant(member.1));
            quote!(rt::Constant::Object(&[#((#keys, #values)),*]))
        }
        _ => quote!(rt::Constant::Null),
    }
}

/// Compact JSON with sorted keys, so that serde_json's `preserve_order` changes nothing.
pub(super) fn json_text(value: &Value) -> String {
    let mut sorted = value.clone();
    sorted.sort_all_objects();
    sorted.to_string()
}

pub(super) fn types(types: Types) -> TokenStream {
    let mut names: Vec<String> = types.names().into_iter().map(str::to_uppercase).collect();
    names.extend((types.and(Types::NUMBER) == Types::FRACTION).then(|| "FRACTION".into()));
    let mut names = names.iter().map(|name| ident(name));
    let first = names.next().unwrap_or_else(|| ident("NONE"));
    quote!(rt::Types::#first #(.or(rt::Types::#names))*)
}

/// The type and the literal of a property's one value.
pub(super) fn fixed(value: &Value) -> (TokenStream, TokenStream) {
    match (value, value.as_i64()) {
        (Value::String(text), _) => (quote!(&str), quote!(#text)),
        (Value::Bool(flag), _) => (quote!(bool), quote!(#flag)),
        (_, Some(whole)) => (quote!(i64), integer(whole.into())),
        _ => (quote!(()), quote!(())),
    }
}

//! Accessors of an enum for the properties that its variants have in common.

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::quote;
use serde_json::Value;

use super::markdown::{code, line};
use super::{Emitter, ident};
use crate::identifiers::Case;
use crate::ir::{Form, Shape, Ty, Union, Variant};

/// An inherent method would hide a trait's of the same name, which a program may call.
const TRAIT_METHODS: &str = "borrow borrow_mut clamp clone clone_from cmp default deserialize edit \
    eq fmt from from_json from_json_lenient from_json_lines from_path from_reader from_slice \
    from_value from_yaml from_yaml_stream ge gt hash into json_schema le lt max meets_conditions \
    min ne partial_cmp schema_id schema_name schema_pointer schema_text schema_uri serialize \
    to_json to_json_pretty to_owned to_path to_string to_value to_writer to_yaml try_from try_into \
    type_id validate";
/// Of the accessors for each variant.
const VARIANT_PREFIXES: [&str; 2] = ["as_", "into_"];

/// How a property is had from `value`, the content of a variant.
#[derive(Clone)]
enum Access {
    Constant(String),
    Field {
        name: String,
        ty: Ty,
        required: bool,
    },
    /// Through the accessor of an enum within.
    Method(String, Returns),
}

/// What an accessor gives.
#[derive(Clone, PartialEq)]
struct Returns {
    /// `None` for a `&str`.
    ty: Option<Ty>,
    is_optional: bool,
}

type Properties = IndexMap<String, Access>;

impl Emitter<'_> {
    pub(super) fn common_accessors(&self, union: &Union) -> TokenStream {
        let accessors = self.common(union).into_iter().map(|(key, name, returns, accesses)| {
            let arms = union.variants.iter().zip(accesses).map(|(variant, access)| {
                let name = ident(&variant.name);
                let pattern = match access {
                    _ if variant.is_unit() => None,
                    Access::Constant(_) => Some(quote!((_))),
                    _ => Some(quote!((value))),
                };
                let value = self.accessed(&access, &returns);
                quote!(Self::#name #pattern => #value,)
            });
            let ty = match &returns.ty {
                None => quote!(str),
                Some(Ty::Nullable(inner)) => self.own_type(inner),
                Some(ty) => self.own_type(ty),
            };
            let ty = match (&returns.ty, returns.is_optional) {
                (Some(Ty::Nullable(_)), true) => quote!(rt::Maybe<&#ty>),
                (Some(Ty::Nullable(_)), _) | (_, true) => quote!(Option<&#ty>),
                _ => quote!(&#ty),
            };
            let docs = line(&format!("The {} of whichever variant this is.", code(&key)));
            let name = ident(&name);
            quote!(#docs #[inline] pub fn #name(&self) -> #ty { match self { #(#arms)* } })
        });
        accessors.collect()
    }

    /// Each key, the name and the result of its accessor, and the way to it in each variant.
    fn common(&self, union: &Union) -> Vec<(String, String, Returns, Vec<Access>)> {
        let all = Vec::from_iter(union.variants.iter().map(|variant| self.of_variant(variant)));
        let mut common: IndexMap<String, _> = IndexMap::new();
        for key in all.first().into_iter().flat_map(IndexMap::keys) {
            let accesses: Option<Vec<Access>> =
                all.iter().map(|own| own.get(key).cloned()).collect();
            let Some(accesses) = accesses else { continue };
            let name = accesses.iter().find_map(|access| match access {
                Access::Field { name, .. } | Access::Method(name, _) => Some(name.clone()),
                Access::Constant(_) => None,
            });
            let name = name.unwrap_or_else(|| Case::Snake.identifier(key));
            if let Some(returns) = self.returns(&accesses).filter(|_| is_free(&name)) {
                common.entry(name.clone()).or_insert((key.clone(), name, returns, accesses));
            }
        }
        common.into_values().collect()
    }

    fn of_variant(&self, variant: &Variant) -> Properties {
        let constant = |key: &String, text: &str| (key.clone(), Access::Constant(text.into()));
        match &variant.form {
            Form::Constant(Value::Object(members)) => (members.iter())
                .filter_map(|(key, value)| Some(constant(key, value.as_str()?)))
                .collect(),
            Form::Constant(_) | Form::Keyed(_) => Properties::new(),
            Form::Tagged(key, text) => {
                [constant(key, text)].into_iter().chain(self.of_type(&variant.ty)).collect()
            }
            Form::Plain | Form::Rest | Form::Selected(..) | Form::Side(_) => {
                self.of_type(&variant.ty)
            }
        }
    }

    fn of_type(&self, ty: &Ty) -> Properties {
        let shape = match ty {
            Ty::Boxed(inner) => return self.of_type(inner),
            Ty::Named(id) if !self.program.is_replaced(ty) => &self.program[*id].shape,
            _ => return Properties::new(),
        };
        match shape {
            Shape::Record(record) => {
                let fields = record.fields.iter().map(|field| {
                    let (name, ty) = (field.name.clone(), field.ty.clone());
                    (field.key.clone(), Access::Field { name, ty, required: field.required })
                });
                let fixed = record
                    .fixed
                    .iter()
                    .map(|fixed| (fixed.key.clone(), Access::Constant(fixed.text.clone())));
                fixed.chain(fields).collect()
            }
            Shape::Union(union) => (self.common(union).into_iter())
                .map(|(key, name, returns, _)| (key, Access::Method(name, returns)))
                .collect(),
            _ => Properties::new(),
        }
    }

    /// The type that all have, or else text if all are that.
    fn returns(&self, accesses: &[Access]) -> Option<Returns> {
        let each = Vec::from_iter(accesses.iter().map(Access::returns));
        let is_optional = each.iter().any(|own| own.is_optional);
        let is_text = |own: &Returns| own.ty.as_ref().is_none_or(|ty| self.is_text(ty));
        match &each[0].ty {
            ty if each.iter().all(|own| own.ty == *ty) => {
                Some(Returns { ty: ty.clone(), is_optional })
            }
            _ => each.iter().all(is_text).then_some(Returns { ty: None, is_optional }),
        }
    }

    /// Whether it has `as_str`.
    fn is_text(&self, ty: &Ty) -> bool {
        match ty {
            Ty::Named(id) if !self.program.is_replaced(ty) => match &self.program[*id].shape {
                Shape::Listed(values) => values.iter().all(|listed| listed.value.is_string()),
                shape => matches!(shape, Shape::Checked { inner: Ty::String, .. }),
            },
            _ => *ty == Ty::String,
        }
    }

    fn accessed(&self, access: &Access, wanted: &Returns) -> TokenStream {
        let own = access.returns();
        let is_nullable = matches!(own.ty, Some(Ty::Nullable(_)));
        let needs_text = wanted.ty.is_none() && own.ty.is_some();
        let value = match access {
            Access::Constant(text) => quote!(#text),
            Access::Method(name, _) => {
                let name = ident(name);
                quote!(value.#name())
            }
            Access::Field { name, ty, .. } => match (ident(name), own.is_optional || is_nullable) {
                (name, true) if *ty == Ty::String => quote!(value.#name.as_deref()),
                (name, true) => quote!(value.#name.as_ref()),
                (name, false) if needs_text || *ty == Ty::String => quote!(value.#name),
                (name, false) => quote!(&value.#name),
            },
        };
        let value = match (&own.ty, access) {
            _ if needs_text && own.is_optional => quote!(#value.map(AsRef::as_ref)),
            _ if needs_text => quote!(#value.as_str()),
            (None, Access::Field { required: true, .. }) => quote!(#value.as_str()),
            _ => value,
        };
        match wanted.is_optional && !own.is_optional {
            true if is_nullable => quote!(rt::Maybe::from_nullable(#value)),
            true => quote!(Some(#value)),
            false => value,
        }
    }
}

impl Access {
    fn returns(&self) -> Returns {
        match self {
            Self::Constant(_) => Returns { ty: None, is_optional: false },
            Self::Field { ty, required, .. } => Returns {
                ty: Some(ty.clone()).filter(|ty| *ty != Ty::String),
                is_optional: !required,
            },
            Self::Method(_, returns) => returns.clone(),
        }
    }
}

fn is_free(name: &str) -> bool {
    !TRAIT_METHODS.split(' ').any(|taken| taken == name)
        && !VARIANT_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

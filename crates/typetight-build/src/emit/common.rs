//! Accessors of an enum for the properties that its variants have in common.

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::quote;
use serde_json::Value;

use super::markdown::{code, line};
use super::{Emitter, ident};
use crate::identifiers::Case;
use crate::ir::{FieldAlias, Form, Listed, Shape, Ty, TypeDef, TypeId, Union, Variant};

/// An inherent method would hide a trait's of the same name, which a program may call.
const TRAIT_METHODS: &str = "borrow borrow_mut clamp clone clone_from cmp default deserialize edit \
    eq fmt from from_json from_json_lenient from_json_lines from_path from_reader from_slice \
    from_value from_yaml from_yaml_stream ge gt hash into json_schema le lt max meets_conditions \
    min ne partial_cmp schema_id schema_name schema_pointer schema_text schema_uri serialize \
    to_json to_json_pretty to_owned to_path to_string to_value to_writer to_yaml try_from try_into \
    type_id validate is_within_limits";
/// Of the accessors for each variant.
const VARIANT_PREFIXES: [&str; 2] = ["as_", "into_"];

/// How a property is had from `value`, the content of a variant.
#[derive(Clone)]
enum Access {
    /// The variant forbids it.
    Absent,
    Constant(Value),
    Field {
        name: String,
        ty: Ty,
        required: bool,
        alias: Option<FieldAlias>,
    },
    /// Through the accessor of an enum within.
    Method(String, Returns),
}

/// What an accessor gives.
#[derive(Clone, PartialEq)]
struct Returns {
    /// `None` if it never has a value.
    content: Option<Content>,
    is_optional: bool,
    is_nullable: bool,
}

#[derive(Clone, PartialEq)]
enum Content {
    Text,
    Borrowed(Ty),
    /// A variant of the enum that lists the property's values.
    Listed(TypeId),
}

struct Accessor {
    key: String,
    name: String,
    returns: Returns,
    /// For each variant.
    accesses: Vec<Access>,
}

type Properties = IndexMap<String, Access>;

impl Emitter<'_> {
    pub(super) fn common_accessors(&self, definition: &TypeDef, union: &Union) -> TokenStream {
        let accessors = self.common(definition, union).into_iter().map(|accessor| {
            let Accessor { key, name, returns, accesses } = accessor;
            let is_known = |access: &Access| matches!(access, Access::Absent | Access::Constant(_));
            let arms = union.variants.iter().zip(&accesses).map(|(variant, access)| {
                let name = ident(&variant.name);
                let content = if is_known(access) { quote!((_)) } else { quote!((value)) };
                let content = (!variant.is_unit()).then_some(content);
                let value = self.accessed(access, &returns);
                quote!(Self::#name #content => #value,)
            });
            let ty = match &returns.content {
                Some(Content::Listed(id)) => self.type_path(*id, false),
                Some(Content::Borrowed(ty)) => {
                    let mut aliases = accesses.iter().filter_map(|access| match access {
                        Access::Field { ty, alias, .. } if !ty.is_only_null() => Some(alias.as_ref()),
                        _ => None,
                    });
                    let alias = aliases.next().flatten().filter(|&first| aliases.all(|other| other == Some(first)));
let ty = self.spell_as(ty, true, alias);
quote!(&#ty)
                }
                _ => quote!(&str),
            };
            let ty = match (returns.is_optional, returns.is_nullable) {
                (true, true) => quote!(rt::Maybe<#ty>),
                (false, false) => ty,
                _ => quote!(Option<#ty>),
            };
            let docs = line(&format!("The {} of whichever variant this is.", code(&key)));
            let constness = accesses.iter().all(is_known).then(|| quote!(const));
            let name = ident(&name);
            let is_boxed = matches!(returns.content, Some(Content::Borrowed(Ty::Boxed(_))));
            let allow = is_boxed.then(|| quote!(#[allow(clippy::borrowed_box)]));
            quote!(#docs #[inline] #allow pub #constness fn #name(&self) -> #ty { match self { #(#arms)* } })
        });
        accessors.collect()
    }

    fn common(&self, definition: &TypeDef, union: &Union) -> Vec<Accessor> {
        let all = Vec::from_iter(union.variants.iter().map(|variant| self.of_variant(variant)));
        let declared = definition.properties.iter().map(|(key, ty)| (key, Some(ty)));
        let of_first = all.first().into_iter().flat_map(IndexMap::keys).map(|key| (key, None));
        let mut common = IndexMap::new();
        for (key, declared) in declared.chain(of_first) {
            // A case has a field for each property of its object that it does not fix or forbid.
            let accesses = all.iter().zip(&union.variants).map(|(own, variant)| {
                let is_case =
                    declared.is_some() && (variant.is_unit() || self.is_record(&variant.ty));
                own.get(key).cloned().or(is_case.then_some(Access::Absent))
            });
            let Some(accesses) = accesses.collect::<Option<Vec<_>>>() else { continue };
            let name = accesses.iter().find_map(|access| match access {
                Access::Field { name, .. } | Access::Method(name, _) => Some(name.clone()),
                Access::Absent | Access::Constant(_) => None,
            });
            let name = name.unwrap_or_else(|| Case::Snake.identifier(key));
            let listed = declared.and_then(|ty| ty.as_ref()?.solid());
            if let Some(returns) = self.returns(&accesses, listed).filter(|_| is_free(&name)) {
                common.entry(name.clone()).or_insert(Accessor {
                    key: key.clone(),
                    name,
                    returns,
                    accesses,
                });
            }
        }
        common.into_values().collect()
    }

    fn of_variant(&self, variant: &Variant) -> Properties {
        let constant =
            |(key, value): (&String, &Value)| (key.clone(), Access::Constant(value.clone()));
        match &variant.form {
            Form::Constant(Value::Object(members)) => members.iter().map(constant).collect(),
            Form::Constant(_) | Form::Keyed(_) => Properties::new(),
            Form::Tagged(key, text) => {
                let tag = constant((key, &text.as_str().into()));
                [tag].into_iter().chain(self.of_type(&variant.ty)).collect()
            }
            Form::Plain | Form::Rest | Form::Selected(..) | Form::Side(_) => {
                self.of_type(&variant.ty)
            }
        }
    }

    /// The generated type that a value is, unless a user's stands in for it.
    fn definition_of(&self, ty: &Ty) -> Option<&TypeDef> {
        match ty {
            Ty::Boxed(inner) => self.definition_of(inner),
            Ty::Named(id) if !self.program.is_replaced(ty) => Some(&self.program[*id]),
            _ => None,
        }
    }

    fn is_record(&self, ty: &Ty) -> bool {
        self.definition_of(ty).is_some_and(|own| matches!(own.shape, Shape::Record(_)))
    }

    fn values_of(&self, ty: &Ty) -> Option<&[Listed]> {
        if let Shape::Listed(values) = &self.definition_of(ty)?.shape { Some(values) } else { None }
    }

    fn of_type(&self, ty: &Ty) -> Properties {
        let Some(definition) = self.definition_of(ty) else { return Properties::new() };
        match &definition.shape {
            Shape::Record(record) => {
                let fields = record.fields.iter().map(|field| {
                    let (name, ty) = (field.name.clone(), field.ty.clone());
                    (
                        field.key.clone(),
                        Access::Field {
                            name,
                            ty,
                            required: field.required,
                            alias: field.alias.clone(),
                        },
                    )
                });
                let fixed = record.fixed.iter();
                let fixed =
                    fixed.map(|fixed| (fixed.key.clone(), Access::Constant(fixed.value.clone())));
                fixed.chain(fields).collect()
            }
            Shape::Union(union) => (self.common(definition, union).into_iter())
                .map(|own| (own.key, Access::Method(own.name, own.returns)))
                .collect(),
            _ => Properties::new(),
        }
    }

    /// The enum that lists them all, else the type that all have, else text if all are that.
    fn returns(&self, accesses: &[Access], listed: Option<TypeId>) -> Option<Returns> {
        let each = Vec::from_iter(accesses.iter().map(Access::returns));
        let mut contents = each.iter().filter_map(|own| own.content.as_ref());
        let first = contents.clone().next()?;
        let is_among = |id: &TypeId| {
            let has = |value: &Value| self.variant_for(*id, value).is_some();
            accesses.iter().all(|access| match access {
                Access::Absent => true,
                Access::Constant(value) => has(value),
                Access::Field { ty: ty @ Ty::Named(_), .. } => self
                    .values_of(ty)
                    .is_some_and(|values| values.iter().all(|own| has(&own.value))),
                Access::Field { .. } | Access::Method(..) => false,
            })
        };
        let is_no_text = |access: &Access| matches!(access, Access::Constant(value) if !value.is_string() && !value.is_null());
        let content = match listed.filter(is_among) {
            Some(id) => Content::Listed(id),
            None if accesses.iter().any(is_no_text) => return None,
            None if contents.clone().all(|own| own == first) => first.clone(),
            None => contents.all(|own| self.is_text(own)).then_some(Content::Text)?,
        };
        Some(Returns {
            content: Some(content),
            is_optional: each.iter().any(|own| own.is_optional),
            is_nullable: each.iter().any(|own| own.is_nullable),
        })
    }

    fn variant_for(&self, id: TypeId, value: &Value) -> Option<TokenStream> {
        let listed = self.values_of(&Ty::Named(id))?.iter().find(|own| own.value == *value)?;
        let (path, name) = (self.type_path(id, false), ident(&listed.name));
        Some(quote!(#path::#name))
    }

    /// Whether it has `as_str`.
    fn is_text(&self, content: &Content) -> bool {
        let Content::Borrowed(ty) = content else { return *content == Content::Text };
        let definition = self.definition_of(ty).filter(|_| matches!(ty, Ty::Named(_)));
        definition.is_some_and(|own| match &own.shape {
            Shape::Listed(values) => values.iter().all(|listed| listed.value.is_string()),
            shape => matches!(shape, Shape::Checked { inner: Ty::String, .. }),
        })
    }

    fn accessed(&self, access: &Access, wanted: &Returns) -> TokenStream {
        let own = access.returns();
        let is_maybe = wanted.is_optional && wanted.is_nullable;
        let is_wrapped = own.is_optional || own.is_nullable;
        let value = match (access, &wanted.content) {
            (Access::Absent, _) => {
                return if is_maybe { quote!(rt::Maybe::Absent) } else { quote!(None) };
            }
            (Access::Constant(Value::Null), _) => {
                return if is_maybe { quote!(rt::Maybe::Null) } else { quote!(None) };
            }
            (Access::Constant(value), Some(Content::Listed(id))) => {
                self.variant_for(*id, value).unwrap_or_default()
            }
            (Access::Constant(value), _) => {
                let text = value.as_str();
                quote!(#text)
            }
            (Access::Field { name, ty, required, .. }, _) if ty.is_only_null() => {
                let name = ident(name);
                return match (required, is_maybe) {
                    (false, _) => {
                        quote!(if value.#name.is_absent() { rt::Maybe::Absent } else { rt::Maybe::Null })
                    }
                    (true, true) => quote!({ let () = value.#name; rt::Maybe::Null }),
                    (true, false) => quote!({ let () = value.#name; None }),
                };
            }
            (Access::Field { name, ty, .. }, Some(Content::Listed(id))) => {
                let name = ident(name);
                let arms = self.values_of(ty).unwrap_or_default().iter().map(|listed| {
                    let [from, to] = [ty.solid().unwrap_or(*id), *id]
                        .map(|id| self.variant_for(id, &listed.value));
                    quote!(#from => #to,)
                });
                match is_wrapped {
                    _ if *ty == Ty::Named(*id) => quote!(value.#name),
                    true => quote!(value.#name.map(|value| match value { #(#arms)* })),
                    false => quote!(match value.#name { #(#arms)* }),
                }
            }
            (Access::Field { name, .. } | Access::Method(name, _), content) => {
                let name = ident(name);
                let is_field = matches!(access, Access::Field { .. });
                let needs_text =
                    *content == Some(Content::Text) && (is_field || own.content != *content);
                match (is_field, is_wrapped, needs_text) {
                    (true, true, true) if own.content == *content => quote!(value.#name.as_deref()),
                    (true, true, true) => quote!(value.#name.as_ref().map(AsRef::as_ref)),
                    (true, true, false) => quote!(value.#name.as_ref()),
                    (true, false, true) => quote!(value.#name.as_str()),
                    (true, false, false) => quote!(&value.#name),
                    (false, true, true) => quote!(value.#name().map(AsRef::as_ref)),
                    (false, false, true) => quote!(value.#name().as_str()),
                    (false, _, false) => quote!(value.#name()),
                }
            }
        };
        match (own.is_optional, own.is_nullable) {
            (false, false) if is_maybe => quote!(rt::Maybe::Value(#value)),
            (false, false) if wanted.is_optional || wanted.is_nullable => quote!(Some(#value)),
            (true, false) if is_maybe => quote!(rt::Maybe::from_optional(#value)),
            (false, true) if is_maybe => quote!(rt::Maybe::from_nullable(#value)),
            _ => value,
        }
    }
}

impl Access {
    fn returns(&self) -> Returns {
        let content = |ty: &Ty| {
            Some(if *ty == Ty::String { Content::Text } else { Content::Borrowed(ty.clone()) })
        };
        let (content, is_optional, is_nullable) = match self {
            Self::Absent => (None, true, false),
            Self::Constant(Value::Null) => (None, false, true),
            Self::Constant(_) => (Some(Content::Text), false, false),
            Self::Field { ty, required, .. } if ty.is_only_null() => (None, !required, true),
            Self::Field { ty: Ty::Nullable(inner), required, .. } => {
                (content(inner), !required, true)
            }
            Self::Field { ty, required, .. } => (content(ty), !required, false),
            Self::Method(_, returns) => return returns.clone(),
        };
        Returns { content, is_optional, is_nullable }
    }
}

fn is_free(name: &str) -> bool {
    !TRAIT_METHODS.split(' ').any(|taken| taken == name)
        && !VARIANT_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

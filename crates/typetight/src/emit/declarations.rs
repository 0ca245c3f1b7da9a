//! The struct and enum declarations, from typify. No other module knows of it.
//!
//! typify gets only the few kinds of schema that it handles well, and these passes undo the rest:
//!
//! | typify would | so |
//! | --- | --- |
//! | rename, merge or panic on names, and sort fields by name | it gets numbered names, which sort in schema order, and a pass puts in the real ones |
//! | guess at the tagging of a union | every union is given as externally tagged |
//! | read an absent array as empty | every member is given as required, with its own `Option` or `Maybe` |
//! | declare no newtype around a generic type | the inner type is given as a tuple of one, which a pass unwraps |
//! | derive a `Deserialize` that is not exact | only the declarations are kept, with new attributes |

use std::collections::HashMap;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use serde_json::{Value, json};
use syn::parse::Parser;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Fields, Item, parse_quote};
use typify::{CrateVers, TypeSpace, TypeSpaceSettings};

use super::{Emitter, configured, ident};
use crate::ir::{Field, Shape, Ty, TypeDef, TypeId};

/// The made-up crate through which typify is told of types that it has no schema for.
const NATIVE: &str = "native";

/// How many types typify gets at once. It holds the tokens of all of them, which takes much memory.
pub(super) const BATCH: usize = 32;

impl Emitter<'_> {
    /// The finished declaration of each type.
    pub(super) fn declarations(&self, ids: &[TypeId]) -> Result<Vec<Item>, String> {
        let schema = |id: &TypeId| {
            Ok((
                format!("T{}", id.0),
                serde_json::from_value(definition_schema(&self.program[*id].shape))?,
            ))
        };
        let schemas: Vec<(String, schemars::schema::Schema)> = ids
            .iter()
            .map(schema)
            .collect::<serde_json::Result<_>>()
            .map_err(|error| error.to_string())?;
        let mut space =
            TypeSpace::new(TypeSpaceSettings::default().with_crate(NATIVE, CrateVers::Any, None));
        space.add_ref_types(schemas).map_err(|error| error.to_string())?;
        let mut declared =
            keep_declarations(space.to_stream()).map_err(|error| error.to_string())?;
        let finish = |id: &TypeId| {
            let mut item =
                declared.remove(&format!("T{}", id.0)).ok_or("typify left out a type")?;
            let definition = &self.program[*id];
            RealTypes { emitter: self, replace: definition.shape.takes_replacements() }
                .visit_item_mut(&mut item);
            self.complete(&mut item, definition).map_err(|error| error.to_string())?;
            Ok(item)
        };
        ids.iter().map(finish).collect()
    }

    /// Gives a declaration its names, docs and derives.
    fn complete(&self, item: &mut Item, definition: &TypeDef) -> syn::Result<()> {
        let attributes = |tokens: TokenStream| Attribute::parse_outer.parse2(tokens);
        let outer = attributes(self.type_attributes(definition))?;
        match (item, &definition.shape) {
            (Item::Struct(item), shape) => {
                item.ident = ident(&definition.name);
                item.attrs = outer;
                for (field, (name, docs)) in item.fields.iter_mut().zip(self.members(shape)) {
                    field.ident = name.map(ident);
                    field.attrs = attributes(docs)?;
                    field.vis = if let Shape::Checked { .. } = shape {
                        syn::Visibility::Inherited
                    } else {
                        parse_quote!(pub)
                    };
                }
                if let Shape::Tuple(_) = shape {
                    let fields = item
                        .fields
                        .iter()
                        .cloned()
                        .map(|field| syn::Field { colon_token: None, ..field });
                    item.fields = Fields::Unnamed(parse_quote!((#(#fields),*)));
                    item.semi_token = Some(Default::default());
                }
            }
            (Item::Enum(item), shape) => {
                item.ident = ident(&definition.name);
                item.attrs = outer;
                for (variant, (name, docs)) in item.variants.iter_mut().zip(self.members(shape)) {
                    variant.ident = ident(name.unwrap_or_default());
                    variant.attrs = attributes(docs)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The name and the attributes of each field or variant.
    fn members<'s>(&self, shape: &'s Shape) -> Vec<(Option<&'s str>, TokenStream)> {
        match shape {
            Shape::Record(record) => {
                let fields = record
                    .fields
                    .iter()
                    .map(|field| (Some(field.name.as_str()), self.field_docs(field)));
                fields
                    .chain(
                        record.maps.iter().map(|map| (Some(map.name.as_str()), self.map_docs(map))),
                    )
                    .collect()
            }
            Shape::Listed(values) => {
                let default = |is_default: bool| is_default.then(|| quote!(#[default]));
                values
                    .iter()
                    .map(|listed| {
                        (
                            Some(listed.name.as_str()),
                            self.listed_docs(listed)
                                .into_iter()
                                .chain(default(listed.is_default).unwrap_or_default())
                                .collect(),
                        )
                    })
                    .collect()
            }
            Shape::Union(union) => union
                .variants
                .iter()
                .map(|variant| (Some(variant.name.as_str()), self.variant_docs(variant)))
                .collect(),
            _ => shape.members().iter().map(|_| (None, TokenStream::new())).collect(),
        }
    }

    fn type_attributes(&self, definition: &TypeDef) -> TokenStream {
        let derives = definition.derives().into_iter().map(configured);
        let custom = definition.custom.attributes.iter().map(|text| configured(text));

        // The schema decides the names and the sizes that these lints object to.
        let mut lints = Vec::new();
        if self.document.is_none() {
            lints.extend([
                quote!(dead_code),
                quote!(clippy::enum_variant_names),
                quote!(clippy::upper_case_acronyms),
            ]);
        }
        if matches!(&definition.shape, Shape::Union(union) if union.variants.iter().any(|variant| self.may_be_large(&variant.ty)))
        {
            lints.push(quote!(clippy::large_enum_variant));
        }
        if definition.shape.members().iter().any(|ty| ty.layers().count() > 2) {
            lints.push(quote!(clippy::type_complexity));
        }
        let docs = self.type_docs(definition);
        let allow = (!lints.is_empty()).then(|| quote!(#[allow(#(#lints),*)]));
        quote!(#docs #[derive(#(#derives),*)] #allow #(#custom)*)
    }

    fn may_be_large(&self, ty: &Ty) -> bool {
        ty.inline().is_some_and(|id| {
            self.program[id].shape.members().len() > 1
                || self.program[id].shape.members().iter().any(|held| held.inline().is_some())
        })
    }
}

fn numbered(prefix: char, index: usize) -> String {
    format!("{prefix}{index:07}")
}

fn definition_schema(shape: &Shape) -> Value {
    let object = |members: Vec<(String, Value)>| {
        let required: Vec<&String> = members.iter().map(|member| &member.0).collect();
        json!({"type": "object", "required": required, "additionalProperties": false, "properties": Value::from_iter(members.clone())})
    };
    let record = |members: Vec<Value>| {
        object(
            members
                .into_iter()
                .enumerate()
                .map(|(index, member)| (numbered('f', index), member))
                .collect(),
        )
    };
    match shape {
        Shape::Record(own) => {
            let maps = own.maps.iter().map(|map| native("Map", Some(type_schema(&map.value))));
            record(own.fields.iter().map(field_schema).chain(maps).collect())
        }
        Shape::Tuple(tuple) => {
            let item = |(index, ty): (usize, &Ty)| {
                if index < tuple.required {
                    type_schema(ty)
                } else {
                    native("Option", Some(type_schema(ty)))
                }
            };
            let rest =
                tuple.rest.iter().map(|ty| json!({"type": "array", "items": type_schema(ty)}));
            record(tuple.items.iter().enumerate().map(item).chain(rest).collect())
        }
        Shape::Listed(values) => {
            json!({"type": "string", "enum": Value::from_iter((0..values.len()).map(|index| numbered('v', index)))})
        }
        Shape::Checked { inner, .. } | Shape::Wrapper(inner) => {
            json!({"type": "array", "items": [type_schema(inner)], "minItems": 1, "maxItems": 1})
        }
        Shape::Union(union) => {
            let variants =
                union.variants.iter().enumerate().map(|(index, variant)| match variant.ty {
                    Ty::Null => json!({"type": "string", "enum": [numbered('v', index)]}),
                    _ => object(vec![(numbered('v', index), type_schema(&variant.ty))]),
                });
            json!({"oneOf": Value::from_iter(variants)})
        }
    }
}

fn field_schema(field: &Field) -> Value {
    match &field.ty {
        ty if field.required => type_schema(ty),
        Ty::Nullable(inner) => native("Maybe", Some(type_schema(inner))),
        ty => native("Option", Some(type_schema(ty))),
    }
}

fn type_schema(ty: &Ty) -> Value {
    let inner = ty.parameter().map(type_schema);
    match ty {
        Ty::Bool => json!({"type": "boolean"}),
        Ty::U64 => json!({"type": "integer", "format": "uint64"}),
        Ty::I64 => json!({"type": "integer", "format": "int64"}),
        Ty::String => json!({"type": "string"}),
        Ty::Vec(_) => json!({"type": "array", "items": inner}),
        // Not a `$ref`: the type may be in another module, and cycles are already broken.
        Ty::Named(id) => native(&format!("Named{}", id.0), None),
        Ty::Any => native("Value", None),
        Ty::Never => native("Never", None),
        Ty::Null => native("Null", None),
        Ty::Integer => native("Integer", None),
        Ty::Number => native("Number", None),
        Ty::Nullable(_) => native("Option", inner),
        Ty::Map(_) => native("Map", inner),
        Ty::Loose(_) => native("Loose", inner),
        Ty::Boxed(_) => native("Box", inner),
    }
}

fn native(name: &str, parameter: Option<Value>) -> Value {
    json!({"x-rust-type": {"crate": NATIVE, "version": "*", "path": format!("{NATIVE}::{name}"), "parameters": Value::from_iter(parameter)}})
}

/// The top-level structs and enums by name, without their attributes. Parsing only these saves
/// most of the time, since impls make up the bulk of the output.
fn keep_declarations(output: TokenStream) -> syn::Result<HashMap<String, Item>> {
    let mut declared = HashMap::new();
    let mut tokens = output.into_iter();
    while let Some(token) = tokens.next() {
        if let TokenTree::Ident(keyword) = &token
            && (keyword == "struct" || keyword == "enum")
            && let (Some(name), Some(TokenTree::Group(body))) = (tokens.next(), tokens.next())
        {
            let end = (body.delimiter() == Delimiter::Parenthesis).then(|| quote!(;));
            declared.insert(name.to_string(), syn::parse2(quote!(pub #keyword #name #body #end))?);
        }
    }
    Ok(declared)
}

/// Puts the real path in place of each made-up one, and shortens those of the prelude.
struct RealTypes<'e> {
    emitter: &'e Emitter<'e>,
    replace: bool,
}

impl VisitMut for RealTypes<'_> {
    fn visit_type_mut(&mut self, ty: &mut syn::Type) {
        visit_mut::visit_type_mut(self, ty);
        if let syn::Type::Tuple(tuple) = ty
            && let Some(only) = tuple.elems.first().cloned()
        {
            *ty = only;
            return;
        }
        let syn::Type::Path(path) = ty else { return };
        let Some(last) = path.path.segments.last() else { return };
        let parameter = match &last.arguments {
            syn::PathArguments::AngleBracketed(arguments) => arguments.args.first(),
            _ => None,
        };
        let name = last.ident.to_string();
        let own = &last.ident;
        let tokens =
            match (name.as_str(), name.strip_prefix("Named").and_then(|id| id.parse().ok())) {
                (_, Some(id)) => self.emitter.type_path(TypeId(id), self.replace),
                ("Null", _) => quote!(()),
                ("Map", _) => quote!(std::collections::BTreeMap<String, #parameter>),
                ("Maybe" | "Loose", _) => quote!(rt::#own<#parameter>),
                ("Option" | "Vec" | "Box", _) => quote!(#own<#parameter>),
                ("Value" | "Never" | "Integer" | "Number", _) => quote!(rt::#own),
                _ => quote!(#own),
            };
        *ty = parse_quote!(#tokens);
    }
}

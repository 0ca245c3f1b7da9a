//! What has to change in typify's declarations. A test shows plain typify needing each one.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::Parser;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Fields, GenericArgument, Item, PathArguments, Type, Visibility, parse_quote};

use super::normalise::{typify_field_name, typify_name};
use crate::emit::markdown::attribute;
use crate::emit::{Emitter, configured, deprecated, ident};
use crate::ir::{Shape, Ty, TypeDef};

type Correction = fn(&mut Item, &TypeDef, &Emitter<'_>) -> syn::Result<()>;

pub(super) const CORRECTIONS: [(&str, Correction); 12] = [
    ("restore_names", restore_names),
    ("order_fields", order_fields),
    ("number_variants", number_variants),
    ("keep_absence", keep_absence),
    ("flatten_tuple", flatten_tuple),
    ("seal", seal),
    ("shorten_paths", shorten_paths),
    ("plain_lengths", plain_lengths),
    ("split_docs", split_docs),
    ("replace_derives", replace_derives),
    ("mark_deprecated", mark_deprecated),
    ("allow_lints", allow_lints),
];

/// typify changes the case of every name, which would make `N1_5` and `N15` one.
fn restore_names(item: &mut Item, definition: &TypeDef, emitter: &Emitter<'_>) -> syn::Result<()> {
    struct Renamer(HashMap<String, String>);

    impl VisitMut for Renamer {
        fn visit_ident_mut(&mut self, name: &mut syn::Ident) {
            if let Some(real) = self.0.get(&name.to_string()) {
                *name = ident(real);
            }
        }
    }

    let members = definition.shape.members();
    let held = members.iter().flat_map(|ty| ty.type_ids()).map(|id| &emitter.program[id].name);
    let mut types: Vec<&String> = held.chain([&definition.name]).collect();
    match &definition.shape {
        Shape::Listed(values) => types.extend(values.iter().map(|listed| &listed.name)),
        Shape::Union(union) => types.extend(union.variants.iter().map(|variant| &variant.name)),
        Shape::Record(_) | Shape::Tuple(_) | Shape::Checked { .. } | Shape::Wrapper(_) => {}
    }
    let types = types.into_iter().map(|name| (typify_name(name), name.clone()));
    let fields = field_names(definition).map(|name| (typify_field_name(name), name.clone()));
    let mut renamer = Renamer(types.chain(fields).filter(|(given, real)| given != real).collect());
    if !renamer.0.is_empty() {
        renamer.visit_item_mut(item);
    }
    Ok(())
}

/// typify writes the length of an array as `3usize`.
fn plain_lengths(item: &mut Item, _: &TypeDef, _: &Emitter<'_>) -> syn::Result<()> {
    struct Lengths;

    impl VisitMut for Lengths {
        fn visit_lit_int_mut(&mut self, length: &mut syn::LitInt) {
            *length = syn::LitInt::new(length.base10_digits(), length.span());
        }
    }

    Lengths.visit_item_mut(item);
    Ok(())
}

/// `Status::N301 as u16` would give the variant's position.
fn number_variants(
    item: &mut Item,
    definition: &TypeDef,
    emitter: &Emitter<'_>,
) -> syn::Result<()> {
    if let (Item::Enum(item), Shape::Listed(values)) = (item, &definition.shape) {
        for (variant, value) in
            item.variants.iter_mut().zip(emitter.discriminants(values).unwrap_or_default())
        {
            variant.discriminant = Some((parse_quote!(=), syn::parse_str(&value.to_string())?));
        }
    }
    Ok(())
}

/// typify sorts fields by name, and people expect the order of the schema.
fn order_fields(item: &mut Item, definition: &TypeDef, _: &Emitter<'_>) -> syn::Result<()> {
    if let Item::Struct(syn::ItemStruct { fields: Fields::Named(fields), .. }) = item {
        let positions: HashMap<&String, usize> = field_names(definition).zip(0..).collect();
        let mut ordered = Vec::from_iter(std::mem::take(&mut fields.named));
        ordered.sort_by_cached_key(|field| {
            let name = field.ident.as_ref().map(ToString::to_string).unwrap_or_default();
            positions.get(&name).copied().unwrap_or(usize::MAX)
        });
        fields.named.extend(ordered);
    }
    Ok(())
}

/// typify reads an absent array, map or `null` as an empty or a present one, so a document would
/// not come back as it was.
fn keep_absence(item: &mut Item, definition: &TypeDef, _: &Emitter<'_>) -> syn::Result<()> {
    let (Item::Struct(item), Shape::Record(record)) = (item, &definition.shape) else {
        return Ok(());
    };
    for (declared, field) in
        item.fields.iter_mut().zip(&record.fields).filter(|(_, field)| !field.required)
    {
        let ty = &declared.ty;
        declared.ty = match (&field.ty, parameter(ty)) {
            (Ty::Nullable(_), Some(inner)) => parse_quote!(rt::Maybe<#inner>),
            (Ty::Vec(_) | Ty::Map(None, _) | Ty::Null, _) => parse_quote!(Option<#ty>),
            _ => continue,
        };
    }
    Ok(())
}

/// typify wraps a tuple in a newtype, where a tuple struct is plainer.
fn flatten_tuple(item: &mut Item, definition: &TypeDef, _: &Emitter<'_>) -> syn::Result<()> {
    if let Item::Struct(syn::ItemStruct { fields: Fields::Unnamed(fields), .. }) = item
        && let Some(Type::Tuple(tuple)) = fields.unnamed.first().map(|field| &field.ty)
        && (!tuple.elems.is_empty() || matches!(definition.shape, Shape::Tuple(_)))
    {
        let items = tuple.elems.iter();
        *fields = parse_quote!((#(pub #items),*));
    }
    Ok(())
}

/// With a public field, a checked newtype could be built without its checks.
fn seal(item: &mut Item, definition: &TypeDef, _: &Emitter<'_>) -> syn::Result<()> {
    if let (Item::Struct(item), Shape::Checked { .. }) = (item, &definition.shape) {
        item.fields.iter_mut().for_each(|field| field.vis = Visibility::Inherited);
    }
    Ok(())
}

/// typify writes `::std::option::Option`. No generated type takes a name of the prelude, and `rt`
/// is an import, not a crate.
fn shorten_paths(item: &mut Item, _: &TypeDef, _: &Emitter<'_>) -> syn::Result<()> {
    struct Shortener;

    impl VisitMut for Shortener {
        fn visit_type_mut(&mut self, ty: &mut Type) {
            visit_mut::visit_type_mut(self, ty);
            let Type::Path(syn::TypePath { path, .. }) = ty else { return };
            let words: Vec<String> =
                path.segments.iter().map(|segment| segment.ident.to_string()).collect();
            match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                ["rt", "Same"] => {
                    return *ty = parameter(ty).cloned().unwrap_or_else(|| ty.clone());
                }
                ["std", _, "Option" | "Vec" | "String" | "Box"] => {
                    path.segments = path.segments.iter().skip(2).cloned().collect()
                }
                ["rt", ..] | ["std", "collections", _] => {}
                _ => return,
            }
            path.leading_colon = None;
        }
    }

    Shortener.visit_item_mut(item);
    Ok(())
}

/// typify puts a whole description into one attribute, which prints as a block comment that `*/`
/// could end.
fn split_docs(item: &mut Item, _: &TypeDef, _: &Emitter<'_>) -> syn::Result<()> {
    for attributes in attribute_lists(item) {
        let is_doc = |attribute: &mut Attribute| attribute.path().is_ident("doc");
        let docs: Vec<Attribute> = attributes.extract_if(.., is_doc).collect();
        let text = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
            syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => Some(text.value()),
            _ => None,
        };
        let markdown = Vec::from_iter(docs.iter().filter_map(text)).join("\n\n");
        attributes.splice(..0, markdown.lines().map(attribute));
    }
    Ok(())
}

/// typify derives serde's traits, which would accept too much, and few of the others that hold.
fn replace_derives(item: &mut Item, definition: &TypeDef, _: &Emitter<'_>) -> syn::Result<()> {
    let mut lists = attribute_lists(item);
    lists.iter_mut().for_each(|list| list.retain(|attribute| attribute.path().is_ident("doc")));
    let derives = definition.derives().into_iter().map(configured);
    let own = definition.custom.attributes.iter().map(|text| configured(text));
    lists[0].extend(parsed(quote!(#[derive(#(#derives),*)] #(#own)*))?);
    if let Shape::Listed(values) = &definition.shape
        && let Some(default) = values.iter().position(|listed| listed.is_default)
    {
        lists[1 + default].push(parse_quote!(#[default]));
    }
    Ok(())
}

/// typify knows nothing of `deprecated`.
fn mark_deprecated(item: &mut Item, definition: &TypeDef, _: &Emitter<'_>) -> syn::Result<()> {
    let reasons =
        [definition.deprecation.as_ref()].into_iter().chain(definition.shape.deprecations());
    for (attributes, reason) in attribute_lists(item).into_iter().zip(reasons) {
        attributes.extend(parsed(deprecated(reason).unwrap_or_default())?);
    }
    Ok(())
}

/// The schema decides the names, the sizes and the descriptions that these lints object to.
fn allow_lints(item: &mut Item, definition: &TypeDef, emitter: &Emitter<'_>) -> syn::Result<()> {
    let may_be_large = |ty: &&Ty| {
        let members = ty.inline().map(|id| emitter.program[id].shape.members()).unwrap_or_default();
        members.len() > 1 || members.iter().any(|held| held.inline().is_some())
    };
    let members = definition.shape.members();
    let mut held = members.iter().flat_map(|ty| ty.type_ids());
    let names_deprecated =
        definition.has_deprecation() || held.any(|id| emitter.program[id].deprecation.is_some());
    let mut lists = attribute_lists(item);
    let needs_docs =
        matches!(definition.shape, Shape::Record(_) | Shape::Listed(_) | Shape::Union(_));
    let lacks_docs =
        lists.iter().any(|list| !list.iter().any(|attribute| attribute.path().is_ident("doc")));
    let lints = [
        (needs_docs && lacks_docs, quote!(missing_docs)),
        (names_deprecated && emitter.module.is_none(), quote!(deprecated)),
        (emitter.module.is_none(), quote!(dead_code, clippy::style)),
        (
            matches!(definition.shape, Shape::Union(_)) && members.iter().any(may_be_large),
            quote!(clippy::large_enum_variant),
        ),
        (members.iter().any(|ty| ty.layers().count() > 2), quote!(clippy::type_complexity)),
    ];
    let lints: Vec<TokenStream> =
        lints.into_iter().filter(|lint| lint.0).map(|lint| lint.1).collect();
    lists[0].extend((!lints.is_empty()).then(|| parse_quote!(#[allow(#(#lints),*)])));
    Ok(())
}

fn field_names(definition: &TypeDef) -> impl Iterator<Item = &String> {
    let record = if let Shape::Record(record) = &definition.shape { Some(record) } else { None };
    record.into_iter().flat_map(|record| {
        record.fields.iter().map(|field| &field.name).chain(record.maps.iter().map(|map| &map.name))
    })
}

/// The attributes of the item, and then those of each field or variant.
fn attribute_lists(item: &mut Item) -> Vec<&mut Vec<Attribute>> {
    match item {
        Item::Struct(item) => [&mut item.attrs]
            .into_iter()
            .chain(item.fields.iter_mut().map(|field| &mut field.attrs))
            .collect(),
        Item::Enum(item) => [&mut item.attrs]
            .into_iter()
            .chain(item.variants.iter_mut().map(|variant| &mut variant.attrs))
            .collect(),
        _ => Vec::new(),
    }
}

fn parsed(attributes: TokenStream) -> syn::Result<Vec<Attribute>> {
    Attribute::parse_outer.parse2(attributes)
}

/// The `T` of `Option<T>`.
fn parameter(ty: &Type) -> Option<&Type> {
    let Type::Path(path) = ty else { return None };
    let PathArguments::AngleBracketed(arguments) = &path.path.segments.last()?.arguments else {
        return None;
    };
    if let GenericArgument::Type(inner) = arguments.args.first()? { Some(inner) } else { None }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use typetight_schema::load::Disk;

    use super::*;
    use crate::Settings;

    use crate::emit::addresses::Addresses;
    use crate::emit::print;
    use crate::input::Input;
    use crate::ir::TypeId;
    use crate::pipeline::Lowered;

    /// The declaration of the schema's root, with the first `count` corrections.
    fn declared(schema: &Value, count: usize) -> String {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("root.json");
        std::fs::write(&path, schema.to_string()).unwrap();
        let Lowered { model, program, choices, .. } =
            Lowered::new(&Disk, Input::Schema(&path), &Settings::new()).unwrap();
        let emitter = Emitter {
            model: &model,
            program: &program,
            addresses: &Addresses::new(&model, std::iter::empty()),

            module: None,
            content: &Default::default(),
            choices: &choices,

            home: model.roots[0].document,
            may_read_in_place: true,
            meets_deprecation: &[],
            wires: &Default::default(),
        };
        let root = TypeId(program.types.iter().position(|own| own.name == "Root").unwrap());
        let mut item = emitter.declared_by_typify(&[root]).unwrap().remove(0);
        for (_, correct) in &CORRECTIONS[..count] {
            correct(&mut item, &program[root], &emitter).unwrap();
        }
        print::item(item).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn typify_declares_the_names_types_and_docs() {
        let schema = json!({
            "description": "A parcel.", "type": "object", "required": ["count"], "additionalProperties": false,
            "properties": {"count": {"type": "integer", "minimum": 0}, "next": {"$ref": "#/$defs/stop", "description": "Where to."}},
            "$defs": {"stop": {"enum": ["depot"]}},
        });
        let plain = declared(&schema, 0);
        for expected in [
            "A parcel.",
            "pub struct Root {",
            "pub count: u64,",
            "Where to.",
            "pub next: ::std::option::Option<Stop>,",
        ] {
            assert!(plain.contains(expected), "{expected} in {plain}");
        }
    }

    #[test]
    fn plain_typify_needs_each_correction() {
        let record = |properties: Value| json!({"type": "object", "properties": properties, "additionalProperties": false});
        let boolean = json!({"type": "boolean"});
        let cases = [
            ("restore_names", json!({"enum": ["1.5", "15"]}), " N1_5,"),
            ("number_variants", json!({"enum": [301, 302]}), "N301 = 301,"),
            (
                "order_fields",
                json!({"type": "object", "properties": {"flag": boolean}}),
                "pub flag: ::std::option::Option<bool>, ///The",
            ),
            (
                "keep_absence",
                record(json!({"a": {"type": ["boolean", "null"]}})),
                "pub a: rt::Maybe<bool>",
            ),
            (
                "keep_absence",
                record(json!({"a": {"type": "array", "items": boolean}})),
                "pub a: Option<::std::vec::Vec<bool>>",
            ),
            (
                "flatten_tuple",
                json!({"type": "array", "prefixItems": [boolean, boolean], "items": false, "minItems": 2}),
                "Root(pub bool, pub bool)",
            ),
            ("seal", json!({"type": "integer", "minimum": 3}), "Root(u64)"),
            (
                "shorten_paths",
                json!({"type": "array", "items": {"type": "number"}}),
                "Root(pub Vec<rt::Number>)",
            ),
            (
                "plain_lengths",
                json!({"type": "array", "items": boolean, "minItems": 3, "maxItems": 3}),
                "[bool; 3]",
            ),
            (
                "split_docs",
                json!({"type": "boolean", "description": "Yes."}),
                "/// Yes. /// /// From",
            ),
            ("replace_derives", json!({"type": "boolean"}), "Hash)] pub struct Root"),
            (
                "mark_deprecated",
                record(json!({"a": {"type": "boolean", "deprecated": true}})),
                "#[deprecated] pub a",
            ),
            ("allow_lints", json!({"enum": ["a", "b"]}), "#[allow(missing_docs,"),
        ];
        for (index, (name, _)) in CORRECTIONS.iter().enumerate() {
            assert!(cases.iter().any(|case| case.0 == *name), "{name} has no test");
            for (_, schema, expected) in cases.iter().filter(|case| case.0 == *name) {
                let corrected = declared(schema, index + 1);
                assert!(corrected.contains(expected), "{name} gave {corrected}");
                assert!(!declared(schema, index).contains(expected), "{name} is not needed");
            }
        }
    }
}

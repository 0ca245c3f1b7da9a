//! The types of code that derives serde's traits: typify's output, or what a person wrote.

use std::collections::HashSet;

use quote::ToTokens;
use syn::ext::IdentExt;

use super::serde_attributes::Serde;
use super::{ItemKind, OldItem, OldMember, OldType};

/// typify's helpers, among them a builder with the name of each struct.
const HELPER_MODULES: [&str; 4] = ["builder", "defaults", "error", "tests"];

/// The types of the file, and those of each module within it.
pub fn modules(items: &[syn::Item]) -> Vec<Vec<OldItem>> {
    let mut found = vec![read_items(items)];
    for item in items {
        if let syn::Item::Mod(module) = item
            && let Some((_, items)) = &module.content
            && !HELPER_MODULES.iter().any(|helper| module.ident == helper)
        {
            found.extend(modules(items));
        }
    }
    found
}

fn read_items(items: &[syn::Item]) -> Vec<OldItem> {
    let read_by_hand = types_read_by_hand(items);
    let mut read = Vec::new();
    for item in items {
        let mut old = match item {
            syn::Item::Struct(item) => {
                let serde = Serde::of(&item.attrs);
                of_fields(item.ident.to_string(), &item.fields, serde)
            }
            syn::Item::Enum(item) => of_enum(item, &mut read),
            syn::Item::Type(item) => {
                let target = member(String::new(), Some(OldType::of("", &item.ty)));
                old_item(item.ident.to_string(), ItemKind::Alias, vec![target], Serde::default())
            }
            _ => continue,
        };
        old.serde.is_opaque |= read_by_hand.contains(&old.name);
        read.push(old);
    }
    read
}

/// A derive expands to an impl within a block, so it is not among these.
fn types_read_by_hand(items: &[syn::Item]) -> HashSet<String> {
    let read_type = |item: &syn::Item| {
        let syn::Item::Impl(block) = item else { return None };
        let is_deserialize = block.trait_.as_ref()?.0.segments.last()?.ident == "Deserialize";
        is_deserialize.then(|| block.self_ty.to_token_stream().to_string())
    };
    items.iter().filter_map(read_type).collect()
}

fn old_item(name: String, kind: ItemKind, members: Vec<OldMember>, serde: Serde) -> OldItem {
    OldItem { module: String::new(), name, kind, place: None, members, serde }
}

fn member(name: String, ty: Option<OldType>) -> OldMember {
    OldMember { name, text: None, tag: None, ty, serde: Serde::default() }
}

fn of_fields(name: String, fields: &syn::Fields, holder: Serde) -> OldItem {
    let is_struct = matches!(fields, syn::Fields::Named(_)) && !holder.is_transparent;
    let mut members = Vec::new();
    for field in fields {
        let serde = Serde::of(&field.attrs);
        let name = field.ident.as_ref().map(|name| name.unraw().to_string()).unwrap_or_default();
        let has_key = is_struct && !serde.is_flattened && !serde.is_skipped;
        let text = has_key.then(|| serde.spell(&name, holder.rename_all.as_deref()));
        members.push(OldMember { text, serde, ..member(name, Some(OldType::of("", &field.ty))) });
    }
    old_item(name, if is_struct { ItemKind::Struct } else { ItemKind::Newtype }, members, holder)
}

/// The fields of a variant become an item of their own in `parts`, as they would be a struct now.
fn of_enum(item: &syn::ItemEnum, parts: &mut Vec<OldItem>) -> OldItem {
    let holder = Serde::of(&item.attrs);
    let mut members = Vec::new();
    for variant in &item.variants {
        let serde = Serde::of(&variant.attrs);
        let path = format!("{}::{}", item.ident, variant.ident);
        let mut ty = match &variant.fields {
            syn::Fields::Unit => None,
            syn::Fields::Unnamed(fields) if fields.unnamed.len() == 1 => {
                fields.unnamed.first().map(|field| OldType::of("", &field.ty))
            }
            fields => {
                let rename_all = serde.rename_all.clone().or(holder.rename_all_fields.clone());
                let denies_unknown_fields = holder.denies_unknown_fields;
                let serde = Serde { rename_all, denies_unknown_fields, ..Serde::default() };
                parts.push(of_fields(path.clone(), fields, serde));
                Some(OldType::named("", path.clone()))
            }
        };
        if let (Some(key), Some(content)) =
            (&holder.content, ty.take_if(|_| holder.content.is_some()))
        {
            let content =
                OldMember { text: Some(key.clone()), ..member(key.clone(), Some(content)) };
            let envelope = format!("{path}::{key}");
            parts.push(old_item(
                envelope.clone(),
                ItemKind::Struct,
                vec![content],
                Serde::default(),
            ));
            ty = Some(OldType::named("", envelope));
        }
        let name = variant.ident.unraw().to_string();
        let spelled = Some(serde.spell(&name, holder.rename_all.as_deref()));
        let spelled = spelled.filter(|_| !holder.is_untagged && !serde.is_untagged);
        let (text, tag) = if holder.tag.is_some() { (None, spelled) } else { (spelled, None) };
        members.push(OldMember { name, text, tag, ty, serde });
    }
    old_item(item.ident.to_string(), ItemKind::Enum, members, holder)
}

//! The types that old code declares, and what each of their members stands for.

use std::collections::HashMap;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use typetight_schema::model::{Model, NodeId};

use super::OldType;
use super::old_code::text_of_attribute;
use super::serde_attributes::Serde;

#[cfg_attr(not(feature = "migrate"), allow(dead_code))]
pub struct OldItem {
    /// It is empty for a single module.
    pub module: String,
    pub name: String,
    pub kind: ItemKind,
    /// The file and the pointer that its docs say it is from.
    pub place: Option<(String, String)>,
    /// Its fields and constants, its variants, or what it holds or stands for.
    pub members: Vec<OldMember>,
    pub serde: Serde,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ItemKind {
    Struct,
    /// A struct whose fields have no names.
    Newtype,
    Enum,
    Alias,
}

#[cfg_attr(not(feature = "migrate"), allow(dead_code))]
pub struct OldMember {
    pub name: String,
    /// The key or the string that it stands for.
    pub text: Option<String>,
    /// The value that serde gives its enum's tag.
    pub tag: Option<String>,
    /// A unit variant and a constant have none.
    pub ty: Option<OldType>,
    pub serde: Serde,
}

impl OldItem {
    pub fn is_at(&self, model: &Model, node: NodeId) -> bool {
        let node = &model[node];
        self.place.as_ref().is_some_and(|(file, pointer)| {
            *pointer == node.pointer && *file == model[node.document].name
        })
    }

    /// Whether it stands for the fields of a variant, and is no type in the code.
    pub fn is_part(&self) -> bool {
        self.name.contains("::")
    }

    /// What an alias stands for, or what a newtype holds.
    pub fn content(&self) -> Option<&OldType> {
        match (self.kind, &self.members[..]) {
            (ItemKind::Alias | ItemKind::Newtype, [only]) => only.ty.as_ref(),
            _ => None,
        }
    }
}

pub fn read_items(module: &str, items: &[syn::Item]) -> Vec<OldItem> {
    let mut texts = texts_by_type(items);
    let mut read = Vec::new();
    for item in items {
        let member = |name: String, ty: Option<&syn::Type>| OldMember {
            name,
            text: None,
            tag: None,
            serde: Serde::default(),
            ty: ty.map(|ty| OldType::of(module, ty)),
        };
        let field = |field: &syn::Field| {
            member(
                field.ident.as_ref().map(ToString::to_string).unwrap_or_default(),
                Some(&field.ty),
            )
        };
        let variant = |variant: &syn::Variant| {
            member(variant.ident.to_string(), variant.fields.iter().next().map(|field| &field.ty))
        };
        let (name, attributes, kind, mut members) = match item {
            syn::Item::Struct(item) => {
                let kind = if matches!(item.fields, syn::Fields::Named(_)) {
                    ItemKind::Struct
                } else {
                    ItemKind::Newtype
                };
                (&item.ident, &item.attrs, kind, Vec::from_iter(item.fields.iter().map(field)))
            }
            syn::Item::Enum(item) => (
                &item.ident,
                &item.attrs,
                ItemKind::Enum,
                item.variants.iter().map(variant).collect(),
            ),
            syn::Item::Type(item) => (
                &item.ident,
                &item.attrs,
                ItemKind::Alias,
                vec![member(String::new(), Some(&item.ty))],
            ),
            _ => continue,
        };
        let mut texts = texts.remove(&name.to_string()).unwrap_or_default();
        for member in &mut members {
            member.text = texts.remove(&member.name);
        }
        // The row for the constant `KIND` is `@fixed _kind "kind"`.
        let constants = texts.into_iter().filter_map(|(slot, key)| {
            Some((
                slot.strip_prefix('_')
                    .filter(|name| name.starts_with(char::is_alphabetic))?
                    .to_uppercase(),
                key,
            ))
        });
        if kind == ItemKind::Struct {
            members.extend(constants.map(|(name, key)| OldMember {
                name,
                text: Some(key),
                ty: None,
                tag: None,
                serde: Serde::default(),
            }));
        }
        let place = text_of_attribute(attributes, "doc").filter_map(|line| place_in(&line)).last();
        read.push(OldItem {
            module: module.to_owned(),
            name: name.to_string(),
            kind,
            place,
            members,
            serde: Serde::default(),
        });
    }
    read
}

/// From a line such as "From `order.json#/$defs/Id`."
fn place_in(line: &str) -> Option<(String, String)> {
    let address = line.trim().strip_prefix("From `")?.strip_suffix("`.")?.trim_matches(['`', ' ']);
    let (file, pointer) =
        address.find("#/").map_or((address, ""), |at| (&address[..at], &address[at + 1..]));
    Some((file.to_owned(), pointer.to_owned()))
}

/// For each type, the string that its impls and its macro calls have beside the name of a member.
fn texts_by_type(items: &[syn::Item]) -> HashMap<String, HashMap<String, String>> {
    let mut texts: HashMap<String, HashMap<String, String>> = HashMap::new();
    for item in items.iter().flat_map(with_block) {
        let (name, body) = match item {
            syn::Item::Impl(block) => (
                block.self_ty.to_token_stream(),
                block.items.iter().map(ToTokens::to_token_stream).collect(),
            ),
            syn::Item::Macro(call) => {
                (call.mac.tokens.clone().into_iter().take(1).collect(), call.mac.tokens.clone())
            }
            _ => continue,
        };
        let mut words = Vec::new();
        flatten(body, &mut words);
        let of_type = texts.entry(name.to_string()).or_default();
        for start in 0..words.len() {
            if let Some((member, text)) = member_and_text(&words[start..]) {
                of_type.entry(member.to_owned()).or_insert_with(|| text.to_owned());
            }
        }
    }
    texts
}

/// The item, or those within it if it is `const _: () = { … };`.
fn with_block(item: &syn::Item) -> Vec<&syn::Item> {
    let syn::Item::Const(constant) = item else { return vec![item] };
    let syn::Expr::Block(body) = &*constant.expr else { return Vec::new() };
    let statements = body.block.stmts.iter();
    statements
        .filter_map(
            |statement| if let syn::Stmt::Item(item) = statement { Some(item) } else { None },
        )
        .collect()
}

/// A token that tells something here.
enum Word {
    Name(String),
    Text(String),
    /// The end of a `=>`.
    Arrow,
}

fn flatten(tokens: TokenStream, words: &mut Vec<Word>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => flatten(group.stream(), words),
            TokenTree::Ident(name) => words.push(Word::Name(name.to_string())),
            TokenTree::Literal(literal) => {
                if let syn::Lit::Str(text) = syn::Lit::new(literal) {
                    words.push(Word::Text(text.value()));
                }
            }
            TokenTree::Punct(sign) if sign.as_char() == '>' => words.push(Word::Arrow),
            TokenTree::Punct(_) => {}
        }
    }
}

fn member_and_text(words: &[Word]) -> Option<(&str, &str)> {
    use Word::{Arrow, Name, Text};
    let is_row = |word: &str| ["required", "optional", "maybe", "fixed", "keyed"].contains(&word);
    match words {
        // `members.required("key", &self.field)`
        [Name(row), Text(key), Name(receiver), Name(field), ..]
            if is_row(row) && receiver == "self" =>
        {
            Some((field, key))
        }
        // `required field "key"`, and so for the other kinds of row
        [Name(row), Name(member), Text(text), ..] if is_row(row) => Some((member, text)),
        // `@constant Variant rt::Constant::String("text")`
        [Name(row), Name(variant), Name(_), Name(_), Name(kind), Text(text), ..]
            if row == "constant" && kind == "String" =>
        {
            Some((variant, text))
        }
        // `Self::Variant => "text"`
        [Name(receiver), Name(variant), Arrow, Text(text), ..] if receiver == "Self" => {
            Some((variant, text))
        }
        _ => None,
    }
}

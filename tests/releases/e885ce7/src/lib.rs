use quote::ToTokens;
use syn::{ImplItem, Item, Visibility};

pub mod drawing {
    include!(concat!(env!("OUT_DIR"), "/drawing.rs"));
}

/// A line for each public type, derive, method and constant of a module, without docs or paths.
pub fn declarations(code: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for item in syn::parse_file(code).unwrap().items {
        match item {
            Item::Struct(mut item) => {
                lines.extend(derives(&item.ident, std::mem::take(&mut item.attrs)));
                item.fields.iter_mut().for_each(|field| field.attrs.clear());
                lines.push(spelled(item));
            }
            Item::Enum(mut item) => {
                lines.extend(derives(&item.ident, std::mem::take(&mut item.attrs)));
                item.variants.iter_mut().for_each(|variant| variant.attrs.clear());
                lines.push(spelled(item));
            }
            Item::Type(mut item) => {
                item.attrs.clear();
                lines.push(spelled(item));
            }
            Item::Impl(item) => {
                let owner = spelled(&item.self_ty);
                lines.extend(item.items.into_iter().filter_map(|member| match member {
                    ImplItem::Fn(method) if matches!(method.vis, Visibility::Public(_)) => {
                        Some(format!("{owner}: {}", spelled(method.sig)))
                    }
                    ImplItem::Const(constant) if matches!(constant.vis, Visibility::Public(_)) => {
                        Some(format!("{owner}: const {}", constant.ident))
                    }
                    _ => None,
                }));
            }
            _ => {}
        }
    }
    lines
}

fn derives(name: &syn::Ident, attributes: Vec<syn::Attribute>) -> Vec<String> {
    let mut lines = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("derive")) {
        let each = |meta: syn::meta::ParseNestedMeta<'_>| {
            lines.push(format!("{name}: {}", spelled(meta.path)));
            Ok(())
        };
        attribute.parse_nested_meta(each).unwrap();
    }
    lines
}

fn spelled(tokens: impl ToTokens) -> String {
    let text = tokens.to_token_stream().to_string();
    [("rt :: ", ""), ("std :: collections :: ", ""), (" , }", " }"), (" ,)", ")"), (" , >", " >")]
        .iter()
        .fold(text, |text, (from, to)| text.replace(from, to))
}

//! What `#[serde(…)]` says of a type, a field or a variant.

use heck::{ToLowerCamelCase, ToUpperCamelCase};
use proc_macro2::TokenStream;
use syn::meta::ParseNestedMeta;

#[derive(Clone, Default)]
pub struct Serde {
    pub rename: Option<String>,
    pub rename_all: Option<String>,
    pub rename_all_fields: Option<String>,
    pub tag: Option<String>,
    pub content: Option<String>,
    /// The function that tells whether a field is left out.
    pub skip_serializing_if: Option<String>,
    pub is_untagged: bool,
    pub is_flattened: bool,
    pub is_skipped: bool,
    pub is_transparent: bool,
    pub has_default: bool,
    pub denies_unknown_fields: bool,
    /// Whether code that cannot be followed reads it.
    pub is_opaque: bool,
}

impl Serde {
    pub fn of(attributes: &[syn::Attribute]) -> Self {
        let mut serde = Self::default();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("serde")) {
            serde.is_opaque |= attribute.parse_nested_meta(|meta| serde.note(&meta)).is_err();
        }
        serde
    }

    fn note(&mut self, meta: &ParseNestedMeta<'_>) -> syn::Result<()> {
        let mut text = None;
        if meta.input.peek(syn::Token![=]) {
            text = Some(meta.value()?.parse::<syn::LitStr>()?.value());
        } else if meta.input.peek(syn::token::Paren) {
            // As in `rename(serialize = "a", deserialize = "b")`.
            let arguments;
            syn::parenthesized!(arguments in meta.input);
            let last = arguments.parse::<TokenStream>()?.into_iter().last().into_iter().collect();
            text = syn::parse2::<syn::LitStr>(last).ok().map(|text| text.value());
        }
        match meta.path.require_ident()?.to_string().as_str() {
            "rename" => self.rename = text,
            "rename_all" => self.rename_all = text,
            "rename_all_fields" => self.rename_all_fields = text,
            "tag" => self.tag = text,
            "content" => self.content = text,
            "skip_serializing_if" => self.skip_serializing_if = text,
            "untagged" => self.is_untagged = true,
            "flatten" => self.is_flattened = true,
            "skip" | "skip_deserializing" => self.is_skipped = true,
            "transparent" => self.is_transparent = true,
            "default" => self.has_default = true,
            "deny_unknown_fields" => self.denies_unknown_fields = true,
            "with" | "deserialize_with" | "from" | "try_from" | "alias" | "other" => {
                self.is_opaque = true
            }
            _ => {}
        }
        Ok(())
    }

    /// The key or the string for a member with this name, under its holder's `rename_all`.
    pub fn spell(&self, name: &str, rule: Option<&str>) -> String {
        if let Some(rename) = &self.rename {
            return rename.clone();
        }
        // serde starts a word at each capital, so `HTTP` is `h_t_t_p`.
        let mut snake = String::new();
        for (index, letter) in name.char_indices() {
            snake.extend((index > 0 && letter.is_uppercase()).then_some('_'));
            snake.push(letter.to_ascii_lowercase());
        }
        match rule.unwrap_or_default() {
            "lowercase" => name.to_ascii_lowercase(),
            "UPPERCASE" => name.to_ascii_uppercase(),
            "PascalCase" => snake.to_upper_camel_case(),
            "camelCase" => snake.to_lower_camel_case(),
            "snake_case" => snake,
            "SCREAMING_SNAKE_CASE" => snake.to_ascii_uppercase(),
            "kebab-case" => snake.replace('_', "-"),
            "SCREAMING-KEBAB-CASE" => snake.to_ascii_uppercase().replace('_', "-"),
            _ => name.to_owned(),
        }
    }
}

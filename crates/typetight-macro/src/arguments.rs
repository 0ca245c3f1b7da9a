//! From the arguments of the macro to settings.

use std::path::PathBuf;
use std::str::FromStr;

use proc_macro2::Span;
use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::{Ident, Lit, LitStr, Token, braced, bracketed};
use typetight_build::{Generator, Settings};

pub struct Arguments {
    pub generator: Generator,
    /// That of the schema's name.
    pub span: Span,
}

/// A literal, or a name or a type as Rust spells it.
struct Text(String, Span);

impl Parse for Text {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let span = input.span();
        let text = match input.peek(Lit).then(|| input.parse()).transpose()? {
            Some(Lit::Str(text)) => text.value(),
            Some(other) => other.into_token_stream().to_string(),
            None => input.parse::<syn::Type>()?.into_token_stream().to_string(),
        };
        Ok(Self(text, span))
    }
}

impl Parse for Arguments {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let mut schema: Option<Text> = input.peek(LitStr).then(|| input.parse()).transpose()?;
        let mut settings = Settings::new();
        while !input.is_empty() {
            if input.parse::<Option<Token![,]>>()?.is_some() {
                continue;
            }
            let name: Ident = input.parse()?;
            input.parse::<Token![=]>()?;
            match name == "schema" {
                true => schema = Some(input.parse()?),
                false => settings = apply(settings, &name, input)?,
            }
        }
        let Text(name, span) =
            schema.ok_or_else(|| input.error("name a schema: `import_types!(\"order.json\")`"))?;
        Ok(Self { generator: Generator::new(in_crate(name)).settings(settings), span })
    }
}

fn apply(settings: Settings, name: &Ident, input: ParseStream<'_>) -> syn::Result<Settings> {
    let text = || input.parse().map(|Text(text, _)| text);
    let list =
        |settings: Settings, add: fn(Settings, String) -> Settings| -> syn::Result<Settings> {
            let items;
            bracketed!(items in input);
            Ok(items
                .parse_terminated(Text::parse, Token![,])?
                .into_iter()
                .map(|item| item.0)
                .fold(settings, add))
        };
    let table = |settings: Settings,
                 add: fn(Settings, String, String) -> Settings|
     -> syn::Result<Settings> {
        let entries;
        braced!(entries in input);
        let entry = |input: ParseStream<'_>| {
            Ok((input.parse::<Text>()?, input.parse::<Token![=]>()?, input.parse::<Text>()?))
        };
        Ok(entries
            .parse_terminated(entry, Token![,])?
            .into_iter()
            .fold(settings, |settings, (key, _, value)| add(settings, key.0, value.0)))
    };
    Ok(match name.to_string().as_str() {
        "config" => settings.config(in_crate(text()?)),
        "patch" => settings.patch(in_crate(text()?)),
        "root" => settings.rename_type("", text()?),
        "edition" => settings.edition(choice(input)?),
        "draft" => settings.draft(choice(input)?),
        "formats" => settings.formats(choice(input)?),
        "integer_formats" => settings.integer_formats(choice(input)?),
        "api_conventions" => settings.api_conventions(input.parse::<syn::LitBool>()?.value),
        "kube" => switch(input, settings, Settings::kube)?,
        "fill_defaults" => switch(input, settings, Settings::fill_defaults)?,
        "null_as_absent" => switch(input, settings, Settings::null_as_absent)?,
        "integer_type" => settings.integer_type(choice(input)?),
        "number_type" => settings.number_type(choice(input)?),
        "assume_objects" => switch(input, settings, Settings::assume_objects)?,
        "open_enums" if input.peek(syn::LitBool) => switch(input, settings, Settings::open_enums)?,
        "open_enums" => list(settings, Settings::open_enums_at)?,
        "plain" if input.peek(syn::LitBool) => switch(input, settings, Settings::plain)?,
        "plain" => list(settings, Settings::plain_at)?,
        "map_type" => settings.map_type(choice(input)?),
        "unknown_crates" => settings.unknown_crates(choice(input)?),
        "runtime_path" => settings.runtime_path(text()?),
        "only" => list(settings, Settings::only)?,
        "derives" => list(settings, Settings::derive)?,
        "attributes" | "attrs" => list(settings, Settings::attribute)?,
        "map" => {
            table(settings, |settings, prefix, folder| settings.map(prefix, in_crate(folder)))?
        }
        "documents" => table(settings, |settings, name, text| {
            settings.document(
                if name.contains(':') { name } else { in_crate(name).to_string_lossy().into() },
                text,
            )
        })?,
        "format_types" => table(settings, Settings::format_type)?,
        "crates" => table(settings, Settings::allow_crate)?,
        "imports" => {
            table(settings, |settings, source, path| settings.import(in_crate(source), path))?
        }
        "replace" => table(settings, |settings, name, path| settings.replace_type(&name, path))?,
        "names" => table(settings, |settings, at, name| settings.rename_type(&at, name))?,
        "fields" => table(settings, |settings, at, name| settings.rename_field(&at, name))?,
        "variants" => table(settings, |settings, at, name| settings.rename_variant(&at, name))?,
        _ => {
            return Err(syn::Error::new(
                name.span(),
                "unknown argument; the documentation of `import_types!` lists them",
            ));
        }
    })
}

fn switch(
    input: ParseStream<'_>,
    settings: Settings,
    turn_on: fn(Settings) -> Settings,
) -> syn::Result<Settings> {
    Ok(if input.parse::<syn::LitBool>()?.value { turn_on(settings) } else { settings })
}

fn choice<T: FromStr<Err = String>>(input: ParseStream<'_>) -> syn::Result<T> {
    let Text(text, span) = input.parse()?;
    text.parse().map_err(|message| syn::Error::new(span, message))
}

fn in_crate(path: String) -> PathBuf {
    PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(path)
}

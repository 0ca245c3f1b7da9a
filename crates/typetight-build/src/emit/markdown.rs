//! Doc comments, and text from a schema as code in them.

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::{AttrStyle, Attribute, Expr, ExprLit, Lit, LitStr, Meta, MetaNameValue};
use typetight_runtime::__private::printable;

use super::ident;

/// A doc comment of one line of Markdown.
pub(super) fn line(markdown: &str) -> TokenStream {
    attribute(markdown).into_token_stream()
}

/// The same as syntax. It is built and not parsed, since docs are most of what is generated.
pub(super) fn attribute(markdown: &str) -> Attribute {
    let text = if markdown.is_empty() { String::new() } else { format!(" {markdown}") };
    let lit = Lit::Str(LitStr::new(&text, Span::call_site()));
    Attribute {
        pound_token: Default::default(),
        style: AttrStyle::Outer,
        bracket_token: Default::default(),
        meta: Meta::NameValue(MetaNameValue {
            path: ident("doc").into(),
            eq_token: Default::default(),
            value: Expr::Lit(ExprLit { attrs: Vec::new(), lit }),
        }),
    }
}

/// A doc comment of these blocks of Markdown, with empty lines between them.
pub(super) fn blocks(blocks: impl IntoIterator<Item = String>) -> TokenStream {
    blocks.into_iter().collect::<Vec<_>>().join("\n\n").lines().map(line).collect()
}

/// The text as inline code, cut short. It must not start a line, where it could open a fence.
pub fn code(text: &str) -> String {
    const LONGEST: usize = 200;
    long_code(
        &text
            .chars()
            .take(LONGEST)
            .chain(text.chars().nth(LONGEST).map(|_| '…'))
            .collect::<String>(),
    )
}

pub(super) fn long_code(text: &str) -> String {
    let shown = printable(text);
    let fence =
        "`".repeat(1 + shown.split(|character| character != '`').map(str::len).max().unwrap_or(0));
    match shown.as_str() {
        "" => "`\"\"`".into(),
        _ if fence.len() > 1 => format!("{fence} {shown} {fence}"),
        _ => format!("`{shown}`"),
    }
}

//! Printing with prettyplease, and the spacing that it leaves out.

use proc_macro2::TokenStream;
use syn::Item;

pub(super) fn items(tokens: TokenStream) -> Result<String, String> {
    let file: syn::File = syn::parse2(tokens).map_err(|error| error.to_string())?;
    let mut text = String::new();
    let mut follows_macro = false;
    for next in file.items {
        let is_macro = matches!(next, Item::Macro(_));
        text += &item(next)[usize::from(is_macro && follows_macro)..];
        follows_macro = is_macro;
    }
    Ok(text)
}

/// A call of one of the runtime's macros, with a line for each row. prettyplease would run them
/// together, as it knows nothing of what a macro takes.
pub(super) fn rows(name: &str, head: TokenStream, rows: Vec<TokenStream>) -> String {
    let rows: String =
        rows.iter().map(|row| format!("    {},\n", tightened(&row.to_string()))).collect();
    format!("\nrt::{name}! {{\n    {head};\n{rows}}}\n")
}

/// Tokens with the spacing of types and paths. String literals stay as they are.
fn tightened(tokens: &str) -> String {
    const SPACING: [(&str, &str); 11] = [
        (" :: ", "::"),
        (" < ", "<"),
        (" >", ">"),
        (" ,", ","),
        (" ;", ";"),
        ("@ ", "@"),
        (" / ", "/"),
        ("& ", "&"),
        ("- ", "-"),
        (" (", "("),
        (",(", ", ("),
    ];
    let mut text = String::new();
    let mut rest = tokens;
    while !rest.is_empty() {
        let (code, literal) = rest.split_at(rest.find('"').unwrap_or(rest.len()));
        text += &SPACING.iter().fold(code.to_owned(), |code, (from, to)| code.replace(from, to));
        let mut is_escaped = true;
        let closing = literal.find(|character| {
            let closes = character == '"' && !is_escaped;
            is_escaped = character == '\\' && !is_escaped;
            closes
        });
        let (literal, after) = literal.split_at(closing.map_or(0, |closing| closing + 1));
        text += literal;
        rest = after;
    }
    text
}

/// An empty line and the item.
pub(super) fn item(item: Item) -> String {
    let is_macro = matches!(item, Item::Macro(_));
    let is_impl = matches!(item, Item::Impl(_));
    let mut file: syn::File = syn::parse_quote!();
    file.items.push(item);
    let printed = prettyplease::unparse(&file);
    if is_macro {
        return format!("\n{}", tightened(&printed).replace("! (", "!("));
    }
    let mut text = String::from("\n");
    let mut previous = "";
    for line in printed.lines() {
        let ends_member = previous == "    }"
            || previous == "    ];"
            || (previous.ends_with(';') && !previous.starts_with("     "));
        if is_impl && ends_member && line != "}" {
            text.push('\n');
        }
        text.extend([line, "\n"]);
        previous = line;
    }
    text
}

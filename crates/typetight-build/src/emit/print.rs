//! Printing with prettyplease, and the spacing that it leaves out.

use proc_macro2::TokenStream;
use syn::Item;
use typetight_runtime::__private::is_unprintable;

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
    let head = tightened(&head.to_string());
    format!("\nrt::{name}! {{\n    {head};\n{rows}}}\n")
}

/// A call of one of the runtime's macros, on one line.
pub(super) fn call(name: &str, arguments: TokenStream) -> String {
    format!("\nrt::{name}!({});\n", tightened(&arguments.to_string()))
}

/// JSON, or text whose strings are JSON, as a literal with a line for each of its lines.
pub fn raw_string(json: &str) -> String {
    const MOST_HASHES: usize = 255;
    let hashes = |text: &str| {
        let runs =
            text.split('"').skip(1).map(|rest| rest.len() - rest.trim_start_matches('#').len());
        1 + runs.max().unwrap_or(0).max(1)
    };
    let has_long_run = hashes(json) > MOST_HASHES;
    let mut text = String::with_capacity(json.len());
    // These can stand only in strings, where an escape means the same.
    for character in json.chars() {
        match character {
            '\n' | '\t' => text.push(character),
            _ if is_unprintable(character) || (has_long_run && character == '#') => {
                text += &format!("\\u{:04x}", u32::from(character));
            }
            _ => text.push(character),
        }
    }
    let fence = "#".repeat(hashes(&text));
    format!("r{fence}\"{text}\"{fence}")
}

/// Tokens with the spacing of types and paths. String literals stay as they are.
fn tightened(tokens: &str) -> String {
    const SPACING: [(&str, &str); 13] = [
        (" : :: ", ": ::"),
        (" :: ", "::"),
        (" : ", ": "),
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

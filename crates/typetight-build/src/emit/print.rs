//! Printing with prettyplease, and the spacing that it leaves out.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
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
    let rows: String = rows.iter().map(|row| format!("    {},\n", spaced(row.clone()))).collect();
    let head = spaced(head);
    format!("\nrt::{name}! {{\n    {head};\n{rows}}}\n")
}

/// A call of one of the runtime's macros, on one line.
pub(super) fn call(name: &str, arguments: TokenStream) -> String {
    format!("\nrt::{name}!({});\n", spaced(arguments))
}

/// The items, in a block that allows the use of what is deprecated.
pub(super) fn allowing_deprecated(items: &str) -> String {
    let indented = |line: &str| if line.is_empty() { "\n".into() } else { format!("    {line}\n") };
    let items: String = items.trim().lines().map(indented).collect();
    format!("\n#[allow(deprecated)]\nconst _: () = {{\n{items}}};\n")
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

/// What the runtime's macros take, which is mostly types and paths, spaced as rustfmt would.
fn spaced(tokens: TokenStream) -> String {
    let mut text = String::new();
    let mut previous: Option<String> = None;
    for word in words(tokens) {
        if previous.is_some_and(|previous| needs_space(&previous, &word)) {
            text.push(' ');
        }
        text += &word;
        previous = Some(word);
    }
    text
}

/// Each token as text, with `::` as one, and a group with all that it holds.
fn words(tokens: TokenStream) -> Vec<String> {
    let mut words = Vec::new();
    let mut word = String::new();
    for token in tokens {
        word += &match &token {
            TokenTree::Group(group) => {
                let inner = spaced(group.stream());
                match group.delimiter() {
                    Delimiter::Parenthesis => format!("({inner})"),
                    Delimiter::Bracket => format!("[{inner}]"),
                    Delimiter::Brace => format!("{{ {inner} }}"),
                    Delimiter::None => inner,
                }
            }
            other => other.to_string(),
        };
        let goes_on = matches!(token, TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint && ":'.=".contains(mark.as_char()));
        if !goes_on {
            words.push(std::mem::take(&mut word));
        }
    }
    words
}

fn needs_space(previous: &str, next: &str) -> bool {
    let follows_name = previous != "as"
        && previous.ends_with(|last: char| last.is_alphanumeric() || "_>".contains(last));
    let binds_next = matches!(previous, "::" | "<" | "@" | "&" | "-" | "." | "!");
    let binds_previous = matches!(next, "," | ";" | ":" | ">" | "." | "!")
        || (follows_name && (matches!(next, "::" | "<") || next.starts_with('(')));
    !binds_next && !binds_previous
}

/// An empty line and the item.
pub(super) fn item(item: Item) -> String {
    if let Item::Macro(call) = item {
        return format!("\n{}\n", spaced(call.into_token_stream()));
    }
    let is_impl = matches!(item, Item::Impl(_));
    let mut file: syn::File = syn::parse_quote!();
    file.items.push(item);
    let printed = prettyplease::unparse(&file);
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

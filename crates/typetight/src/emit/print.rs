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

/// An empty line and the item.
pub(super) fn item(item: Item) -> String {
    let is_macro = matches!(item, Item::Macro(_));
    let is_impl = matches!(item, Item::Impl(_));
    let mut file: syn::File = syn::parse_quote!();
    file.items.push(item);
    let printed = prettyplease::unparse(&file);
    if is_macro {
        // It spaces out the types in a macro call as if they were comparisons.
        return format!(
            "\n{}",
            printed.replace(" < ", "<").replace(" >", ">").replace("! (", "!(")
        );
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

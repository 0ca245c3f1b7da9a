//! Text from a schema as doc comments. It stays text: no doctest, link or HTML can come of it.

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::{AttrStyle, Attribute, Expr, ExprLit, Lit, LitStr, Meta, MetaNameValue};
use typetight_runtime::__private::printable;

use super::ident;

const WIDTH: usize = 88;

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

/// A description as paragraphs and list items. Of its own markup, only inline code survives.
pub(super) fn prose(text: &str) -> Vec<String> {
    let mut paragraphs: Vec<(bool, String)> = Vec::new();
    let mut is_open = false;
    for source in text.lines().map(str::trim) {
        let item = source.strip_prefix("- ").or(source.strip_prefix("* "));
        match paragraphs.last_mut() {
            _ if source.is_empty() || (source.starts_with("```") && !source[3..].contains('`')) => {
                is_open = false
            }
            Some((_, open)) if is_open && item.is_none() => open.extend([" ", source]),
            _ => {
                paragraphs.push((item.is_some(), item.unwrap_or(source).to_owned()));
                is_open = true;
            }
        }
    }
    paragraphs
        .into_iter()
        .map(|(is_item, text)| wrap(&words(&text), is_item))
        .filter(|block| !block.is_empty())
        .collect()
}

/// The escaped words. A span of inline code is part of one word, so that no line starts in it.
fn words(text: &str) -> Vec<String> {
    let parts: Vec<&str> = text.split('`').collect();
    let has_spans = parts.len() % 2 == 1
        && parts[1..parts.len().max(2) - 1].iter().all(|part| !part.trim().is_empty());
    let mut words = vec![String::new()];
    for (index, part) in (if has_spans { parts } else { vec![text] }).into_iter().enumerate() {
        let pieces: Vec<String> = if index % 2 == 1 {
            vec![code(part)]
        } else {
            part.split(char::is_whitespace).map(escape).collect()
        };
        let mut pieces = pieces.into_iter();
        if let (Some(last), Some(first)) = (words.last_mut(), pieces.next()) {
            last.push_str(&first);
        }
        words.extend(pieces);
    }
    words.retain(|word| !word.is_empty());
    words
}

fn escape(word: &str) -> String {
    if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return word.to_owned();
    }
    // rustdoc wants a URL marked as one.
    if let Some(start) = word.find("http://").into_iter().chain(word.find("https://")).min() {
        let is_in_url =
            |character: char| character.is_ascii_graphic() && !"<>\"`\\)]".contains(character);
        let rest = &word[start..];
        let url = rest[..rest.find(|character| !is_in_url(character)).unwrap_or(rest.len())]
            .trim_end_matches(['.', ',', ';', '\'']);
        return format!("{}<{url}>{}", escape_plain(&word[..start]), escape(&rest[url.len()..]));
    }
    escape_plain(word)
}

fn escape_plain(word: &str) -> String {
    let mut escaped = String::new();
    for character in printable(word).chars() {
        let opens_emphasis = character == '_' && !escaped.ends_with(char::is_alphanumeric);
        escaped.extend((opens_emphasis || "\\`*[]<>|~&".contains(character)).then_some('\\'));
        escaped.push(character);
    }
    escaped
}

fn wrap(words: &[String], is_item: bool) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => line.extend([" ", word]),
            _ => {
                let margin =
                    [["", ""], ["- ", "  "]][usize::from(is_item)][usize::from(!lines.is_empty())];
                lines.push(format!("{margin}{}", starting_a_line(word)));
            }
        }
    }
    lines.join("\n")
}

/// At the start of a line, more characters have a meaning: headings, lists and rules.
fn starting_a_line(word: &str) -> String {
    let (digits, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let is_markup = if digits.is_empty() {
        rest.starts_with(['#', '-', '+', '='])
    } else {
        rest == "." || rest == ")"
    };
    if is_markup { format!("{digits}\\{rest}") } else { word.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_in_a_description_stays_markup() {
        let text = "A line.\n\n```rust\npanic!()\n```\n\n    indented\n\n# See [x] and <b>, `a[0]` or max_steps\n- item (https://a.org/b).\n\n1. one \u{202e}";
        let expected = [
            "A line.",
            "panic!()",
            "indented",
            r"\# See \[x\] and \<b\>, `a[0]` or max_steps",
            "- item (<https://a.org/b>).",
            r"1\. one \\u202e",
        ];
        assert_eq!(prose(text), expected);
        assert_eq!(prose("a ``` b ~~~"), [r"a \`\`\` b \~\~\~"]);
        assert_eq!(code("a`b\n"), r"`` a`b\n ``");
    }
}

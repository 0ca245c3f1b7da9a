//! JSON with `//` and `/* */` comments, and with a comma after a last value.

use std::ops::Range;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use typetight_runtime::__private::source::syntax_error;
use typetight_runtime::Error;

/// Spaces stand where the comments and such commas were, so that every offset and line holds. Any
/// other fault is left for the parser of JSON to word.
pub(super) fn to_json(text: &str) -> Result<String, Error> {
    let mut json = text.to_owned();
    let mut blank = |range: Range<usize>| {
        let kept = text[range.clone()]
            .bytes()
            .map(|byte| if byte.is_ascii_whitespace() { char::from(byte) } else { ' ' });
        json.replace_range(range, &String::from_iter(kept));
    };
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let mut follows_value = false;
    let mut last_comma = None;
    let mut end = 0;
    while let Ok(Some(token)) = scanner.scan() {
        let range = scanner.token_start()..scanner.token_end();
        end = range.end;
        if let Token::CommentLine(_) | Token::CommentBlock(_) = token {
            blank(range);
            continue;
        }
        if let (Token::CloseBrace | Token::CloseBracket, Some(comma)) = (&token, last_comma) {
            blank(comma);
        }
        last_comma = (token == Token::Comma && follows_value).then_some(range);
        follows_value =
            !matches!(token, Token::OpenBrace | Token::OpenBracket | Token::Comma | Token::Colon);
    }
    let rest = text[end..].trim_start();
    let offset = text.len() - rest.len();
    if rest.starts_with("/*") {
        return Err(syntax_error(
            text,
            offset,
            "this comment is never closed",
            Some("end it with */"),
        ));
    }
    if rest.starts_with('#') {
        return Err(syntax_error(
            text,
            offset,
            "JSONC has no comments with #",
            Some("start it with //"),
        ));
    }
    Ok(json)
}

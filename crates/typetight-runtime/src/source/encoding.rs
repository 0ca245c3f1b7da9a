//! Turning bytes into text. JSON and YAML begin with an ASCII character, so the zero bytes
//! around it tell the encoding where there is no byte order mark.

use std::borrow::Cow;

use super::syntax_error;
use crate::error::Error;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// A text without its byte order mark, and how it was stored.
#[derive(Debug)]
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub encoding: Encoding,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Encoding {
    form: Form,
    has_mark: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Form {
    Utf8,
    Utf16Le,
    Utf16Be,
    Utf32Le,
    Utf32Be,
}

/// For text that a program has decoded itself.
#[inline]
pub fn without_bom(text: &str) -> &str {
    text.trim_start_matches(BYTE_ORDER_MARK)
}

#[inline]
pub fn decode_text(bytes: &[u8]) -> Result<Decoded<'_>, Error> {
    let form = Form::of(bytes);
    let whole = match form {
        Form::Utf8 => std::str::from_utf8(bytes).map_err(|error| not_utf8(bytes, error))?.into(),
        Form::Utf16Le => utf16(bytes, u16::from_le_bytes)?,
        Form::Utf16Be => utf16(bytes, u16::from_be_bytes)?,
        Form::Utf32Le => utf32(bytes, u32::from_le_bytes)?,
        Form::Utf32Be => utf32(bytes, u32::from_be_bytes)?,
    };
    let encoding = Encoding { form, has_mark: whole.starts_with(BYTE_ORDER_MARK) };
    let text = match whole {
        Cow::Borrowed(text) => without_bom(text).into(),
        Cow::Owned(text) => without_bom(&text).to_owned().into(),
    };
    Ok(Decoded { text, encoding })
}

/// Whether a text that starts with these four bytes is in UTF-8.
pub(super) fn is_utf8(head: &[u8]) -> bool {
    Form::of(head) == Form::Utf8
}

impl Form {
    #[inline]
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, 1..=0x7F, ..] => Self::Utf32Be,
            [0xFF, 0xFE, 0, 0, ..] | [1..=0x7F, 0, 0, 0, ..] => Self::Utf32Le,
            [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Self::Utf16Be,
            [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Self::Utf16Le,
            _ => Self::Utf8,
        }
    }
}

impl Encoding {
    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.has_mark { format!("{BYTE_ORDER_MARK}{text}") } else { text.into() };
        match self.form {
            Form::Utf8 => text.into(),
            Form::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Form::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Form::Utf32Le => text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
            Form::Utf32Be => text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
        }
    }
}

pub(super) fn not_utf8(bytes: &[u8], error: std::str::Utf8Error) -> Error {
    undecodable(&String::from_utf8_lossy(&bytes[..error.valid_up_to()]), "UTF-8")
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>, Error> {
    let (units, rest) = bytes.as_chunks();
    collect(
        char::decode_utf16(units.iter().map(|bytes| unit(*bytes))).map(Result::ok),
        rest,
        "UTF-16",
    )
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Result<Cow<'static, str>, Error> {
    let (units, rest) = bytes.as_chunks();
    collect(units.iter().map(|bytes| char::from_u32(unit(*bytes))), rest, "UTF-32")
}

fn collect(
    characters: impl Iterator<Item = Option<char>>,
    rest: &[u8],
    encoding: &str,
) -> Result<Cow<'static, str>, Error> {
    let mut text = String::new();
    for character in characters {
        text.push(character.ok_or_else(|| undecodable(&text, encoding))?);
    }
    if rest.is_empty() { Ok(Cow::Owned(text)) } else { Err(undecodable(&text, encoding)) }
}

#[cold]
fn undecodable(decoded: &str, encoding: &str) -> Error {
    let decoded = without_bom(decoded);
    syntax_error(
        decoded,
        decoded.len(),
        format!("the text is not valid {encoding}"),
        Some("save the file as UTF-8"),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_alike_with_and_without_a_mark() {
        let clean = "{\"名\":\"😀\"}";
        for text in [clean.to_owned(), format!("\u{feff}{clean}")] {
            let encodings: [Vec<u8>; 5] = [
                text.bytes().collect(),
                text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
                text.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect(),
            ];
            for bytes in encodings {
                let Decoded { text, encoding } = decode_text(&bytes).unwrap();
                assert_eq!(text, clean);
                assert_eq!(encoding.encode(&text), bytes);
            }
        }
    }

    #[test]
    fn latin_1_is_named_with_its_place() {
        let error = decode_text(b"{\n\"caf\xe9\": 1}").unwrap_err();
        assert_eq!(
            error.to_string(),
            "line 2, column 5: the text is not valid UTF-8; save the file as UTF-8"
        );
    }
}

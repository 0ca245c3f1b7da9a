//! Turning bytes into text. JSON and YAML begin with an ASCII character, so the zero bytes
//! around it tell the encoding where there is no byte order mark.

use std::borrow::Cow;

use super::syntax_error;
use crate::error::Error;

#[inline]
pub(crate) fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

#[inline]
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    match bytes {
        [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, 1..=0x7F, ..] => utf32(bytes, u32::from_be_bytes),
        [0xFF, 0xFE, 0, 0, ..] | [1..=0x7F, 0, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => Ok(Cow::Borrowed(without_bom(text))),
            Err(error) => Err(not_utf8(bytes, error)),
        },
    }
}

pub(super) fn not_utf8(bytes: &[u8], error: std::str::Utf8Error) -> Error {
    undecodable(&String::from_utf8_lossy(&bytes[..error.valid_up_to()]), "UTF-8")
}

/// `text` in the encoding, and with the byte order mark, in which `original` holds `decoded`.
pub(crate) fn encode_like(text: &str, original: &[u8], decoded: &str) -> Vec<u8> {
    let encoders: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
        |text| text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
    ];
    let same = encoders.iter().find_map(|encode| {
        let mark = original.strip_suffix(&encode(decoded)[..])?;
        (mark.is_empty() || mark == encode("\u{feff}")).then(|| [mark, &encode(text)].concat())
    });
    same.unwrap_or_else(|| text.into())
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
    for character in characters.skip_while(|character| *character == Some('\u{feff}')) {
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
                assert_eq!(decode_text(&bytes).unwrap(), clean);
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

//! Plain text: counting, quoting and suggesting it, and places in it.

mod chunk;
mod pointer;
mod position;
pub(crate) mod scan;

use std::fmt::Write;

pub(crate) use pointer::Path;
pub use pointer::{push_token, tokens};
pub use position::{Landmarks, Position, Span};
pub(crate) use position::{Locator, char_boundary};

/// The most characters of a value that a message quotes.
const QUOTED_CHARS: usize = 60;
/// What stands between the words of a key.
const SEPARATORS: [u8; 3] = *b"-_ ";

#[inline]
pub fn at_least_chars(text: &str, count: u64) -> bool {
    // A character takes one to four bytes, so the length in bytes usually decides.
    (text.len() as u64).div_ceil(4) >= count || text.chars().count() as u64 >= count
}

#[inline]
pub fn at_most_chars(text: &str, count: u64) -> bool {
    text.len() as u64 <= count || text.chars().count() as u64 <= count
}

/// Whether a terminal or an editor would act on this character instead of showing it.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}'
        )
}

/// The text on one line, with control and direction characters escaped.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' => shown.push_str("\\n"),
            '\r' => shown.push_str("\\r"),
            '\t' => shown.push_str("\\t"),
            // CI runners take `##[` for the start of a command, anywhere in a line.
            _ if is_unprintable(character) || (character == '[' && shown.ends_with("##")) => {
                let _ = write!(shown, "\\u{:04x}", u32::from(character));
            }
            _ => shown.push(character),
        }
    }
    shown
}

/// The text in quotes, escaped and cut short.
pub fn quoted(text: &str) -> String {
    if text.len() <= QUOTED_CHARS
        && text.bytes().all(|byte| matches!(byte, b'$'..=b'~' if byte != b'\\'))
    {
        return ["\"", text, "\""].concat();
    }
    let end = text.char_indices().nth(QUOTED_CHARS).map_or(text.len(), |(offset, _)| offset);
    let shown = printable(&text[..end].replace('\\', "\\\\").replace('"', "\\\""));
    format!("\"{shown}{}\"", if end < text.len() { "…" } else { "" })
}

/// "1 item", "2 properties".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    match (count, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}

/// "a, b or c", cut short when there are many.
pub(crate) fn alternatives(options: impl ExactSizeIterator<Item = String>) -> String {
    const SHOWN: usize = 8;
    let count = options.len();
    let mut shown: Vec<String> = options.take(SHOWN).collect();
    if count > SHOWN {
        shown.push(format!("{} more", count - SHOWN));
    }
    match shown.split_last() {
        None => "nothing".into(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
    }
}

/// The candidate that `text` is most likely a misspelling of.
pub fn closest<'a>(text: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    closest_if(text, candidates, |_| true)
}

/// The same among those that are wanted, which is asked only of the few that come near.
pub(crate) fn closest_if<'a>(
    text: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    is_wanted: impl Fn(&str) -> bool,
) -> Option<&'a str> {
    const LONGEST: usize = 200;
    let length = (text.len() <= LONGEST).then(|| letters(text).count())?;
    let tolerated = if length > 2 { length.div_ceil(4).min(3) } else { 0 };
    let is_near = |candidate: &str| {
        candidate.len() <= LONGEST && letters(candidate).count().abs_diff(length) <= tolerated
    };
    let fold = |text: &str| letters(text).collect::<String>();
    candidates
        .into_iter()
        .filter(|candidate| is_near(candidate) && *candidate != text && is_wanted(candidate))
        .map(|candidate| (strsim::osa_distance(&fold(text), &fold(candidate)), candidate))
        .filter(|&(distance, _)| distance <= tolerated)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// The text without case and word separators, so that `maxSteps` is `max_steps`.
fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars()
        .filter(|letter| !SEPARATORS.map(char::from).contains(letter))
        .map(|letter| letter.to_ascii_lowercase())
}

/// A TOML date or time as RFC 3339 spells it. TOML 1.1 may leave out seconds that are zero.
pub fn with_seconds(moment: &str) -> String {
    let minutes_end = moment.find(':').map(|colon| colon + ":00".len());
    match minutes_end.and_then(|end| moment.split_at_checked(end)) {
        Some((start, rest)) if !rest.starts_with(':') => format!("{start}:00{rest}"),
        _ => moment.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoting_disarms_and_shortens() {
        assert_eq!(quoted("a\u{1b}[31m\n\u{202e}\""), r#""a\u001b[31m\n\u202e\"""#);
        assert_eq!(quoted(&"é".repeat(61)), format!("\"{}…\"", "é".repeat(60)));
    }

    #[test]
    fn suggests_only_near_misses() {
        let keys = ["temperature", "max_steps", "id"];
        assert_eq!(closest("temprature", keys), Some("temperature"));
        assert_eq!(closest("maxSteps", keys), Some("max_steps"));
        assert_eq!(closest("colour", keys), None);
        assert_eq!(closest("if", keys), None);
    }
}

//! Our YAML reader and writer against libyaml, through `serde_norway`.
//!
//! Intact documents must be read alike. For damaged ones the two differ in what they let pass, so
//! only the values of those that both accept are compared.

use fastrand::Rng;
use serde_json::Value;
use typetight_runtime::__private::{AsJson, equal};
use typetight_runtime::Document;

use super::{damaged, pick};
use crate::modules::anything::Anything;

const PIECES: &[&str] = &[
    " ", "  ", "\n", "- ", ": ", "#", "'", "\"", "[", "]", "{", "}", ",", "|", ">", "é", "\\",
    "\r\n", "a",
];

pub(super) fn run(random: &mut Rng) -> Result<bool, String> {
    let start = pick(random, &["", "", "---\n", "# é\n"]);
    let mut text = format!("{start}{}", mapping(random, 0, 3));
    let is_intact = random.bool();
    if !is_intact {
        text = damaged(random, &text, PIECES);
    }
    let ours = Anything::from_yaml(&text);
    // Some editors save no final line break, and we read such a file as if it had one.
    let mended = if text.ends_with('\n') { text.clone() } else { format!("{text}\n") };
    let theirs = libyaml(&mended);
    let agrees = match (&ours, &theirs) {
        (Ok(ours), Some(theirs)) => {
            let back = ours.to_yaml().ok().and_then(|text| libyaml(&text));
            let is_alike = |other: &Value| equal(ours.0.as_json(), other.as_json());
            // A last line of nothing but indentation is no line of a block scalar.
            let is_unfinished = mended != text
                && libyaml(&text).as_ref().is_some_and(is_alike)
                && text.ends_with(' ');
            (is_alike(theirs) || is_unfinished || (!is_intact && differs_by_version(&text)))
                && back.as_ref().is_some_and(is_alike)
        }
        (Err(error), _) => !is_intact && error.violations()[0].position().is_some(),
        (Ok(_), None) => !is_intact,
    };
    if agrees {
        Ok(ours.is_ok() && theirs.is_some())
    } else {
        Err(format!("{text:?}: we give {ours:?}, and libyaml {theirs:?}"))
    }
}

/// A key that is no string has no single spelling, so such a document is not compared.
fn libyaml(text: &str) -> Option<Value> {
    fn has_only_text_keys(value: &serde_norway::Value) -> bool {
        let members = value.as_mapping().into_iter().flatten();
        value.as_sequence().into_iter().flatten().all(has_only_text_keys)
            && members.into_iter().all(|(key, value)| key.is_string() && has_only_text_keys(value))
    }
    serde_json::to_value(serde_norway::from_str(text).ok().filter(has_only_text_keys)?).ok()
}

/// libyaml follows YAML 1.1, where digits after a zero are no decimal number, and `-0x1` is a
/// number.
fn differs_by_version(text: &str) -> bool {
    text.split(|letter: char| !letter.is_ascii_digit())
        .any(|digits| digits.len() > 1 && digits.starts_with('0'))
        || ["-0x", "-0o", "+0x", "+0o"].iter().any(|signed| text.contains(signed))
}

fn mapping(random: &mut Rng, indent: usize, depth: usize) -> String {
    let members = (0..random.usize(1..4)).map(|index| {
        let quote = pick(random, &["", "", "'", "\""]);
        let key = pick(random, &["a", "key é", "x-y", "名"]);
        format!("{}{quote}{key}{index}{quote}:{}", " ".repeat(indent), node(random, indent, depth))
    });
    members.collect()
}

/// What follows a colon or a dash, up to the end of its last line.
fn node(random: &mut Rng, indent: usize, depth: usize) -> String {
    let inner = indent + random.usize(1..4);
    let margin = " ".repeat(inner);
    let ending = pick(random, &["\n", "\n", " # note\n", "\r\n", "\n\n"]);
    match random.u8(..if depth == 0 { 5 } else { 8 }) {
        0 | 1 => format!(" {}{ending}", scalar(random)),
        2 => format!(" {}{ending}", flow(random, &margin, 2)),
        3 => {
            let lines = (0..random.usize(..3)).map(|_| {
                format!("{margin}{}\n", pick(random, &["é", "", "  deeper", "# text", "a: b"]))
            });
            let lines: String = lines.collect();
            format!(" {}\n{margin}first\n{lines}", pick(random, &["|", "|-", "|+", ">", ">-"]))
        }
        4 => format!(
            " {}{ending}",
            pick(random, &["two\n@lines", "'two\n\n@lines'", "\"two \\\n@lines\"", ""])
                .replace('@', &margin)
        ),
        5 | 6 => format!("{ending}{}", mapping(random, inner, depth - 1)),
        _ => {
            let items: String = (0..random.usize(1..4))
                .map(|_| format!("{margin}-{}", node(random, inner, depth - 1)))
                .collect();
            format!("{ending}{items}")
        }
    }
}

fn flow(random: &mut Rng, margin: &str, depth: usize) -> String {
    let separator = pick(random, &[", ", ",", ",\n@"]).replace('@', margin);
    let count = random.usize(..4);
    match random.u8(..if depth == 0 { 1 } else { 3 }) {
        0 => scalar(random).to_owned(),
        1 => format!(
            "[{}]",
            Vec::from_iter((0..count).map(|_| flow(random, margin, depth - 1))).join(&separator)
        ),
        _ => {
            let members =
                (0..count).map(|index| format!("k{index}: {}", flow(random, margin, depth - 1)));
            format!("{{{}}}", Vec::from_iter(members).join(&separator))
        }
    }
}

fn scalar(random: &mut Rng) -> &'static str {
    pick(
        random,
        &[
            "null",
            "~",
            "true",
            "False",
            "12",
            "-7",
            "1.5",
            "2e3",
            "0x1F",
            "0o17",
            "no",
            "2026-01-05",
            "plain text",
            "a#b",
            "é😀",
            "''",
            "'it''s'",
            "'12'",
            r#""\t\"\\""#,
            r#""\u00e9\U0001F600\x41""#,
            "http://a.b/c",
            "1.2.3",
        ],
    )
}

//! Both of our JSON readers against serde_json.

use fastrand::Rng;
use serde_json::Value;
use typetight_runtime::__private::source::Tree;
use typetight_runtime::{Document, ErrorKind};

use super::{damaged, pick};
use crate::modules::anything::Anything;

pub(super) const PIECES: &[&str] = &[
    "{", "}", "[", "]", ",", ":", "\"", "\\", " ", "\n", "\0", "\u{1f}", "\u{7f}", "é", "-", "0",
    ".", "e", "E+", "\\u", "\\ud83d", "null", "\u{a0}",
];

pub(super) fn run(random: &mut Rng) -> Result<bool, String> {
    let mut text = value(random, 3);
    if random.bool() {
        text = damaged(random, &text, PIECES);
    }
    let theirs = serde_json::from_str::<Value>(&text).ok();
    let ours = Anything::from_json(&text);
    let tree = Tree::from_json(&text).map(|tree| tree.to_value());
    let is_departure = |error: &typetight_runtime::Error| {
        error.kind() == ErrorKind::Limit || error.violations()[0].keyword() == "duplicateKey"
    };
    let agrees = match (&ours, &theirs) {
        (Ok(ours), Some(theirs)) => {
            let back =
                ours.to_json().ok().and_then(|text| serde_json::from_str::<Value>(&text).ok());
            is_rounded_to(&ours.0, theirs)
                && tree.as_ref().ok() == Some(&ours.0)
                && back.as_ref() == Some(&ours.0)
        }
        (Ok(_), None) => false,
        (Err(error), Some(_)) => is_departure(error),
        (Err(error), None) => tree.is_err() && error.kind() != ErrorKind::Disagreement,
    };
    if agrees {
        Ok(ours.is_ok())
    } else {
        Err(format!("{text:?}: we give {ours:?}, and serde_json {theirs:?}"))
    }
}

/// serde_json rounds `18446744073709551615.0`, which we read as the integer that it is.
fn is_rounded_to(ours: &Value, theirs: &Value) -> bool {
    match (ours, theirs) {
        (Value::Number(exact), Value::Number(float)) if float.is_f64() => {
            exact.as_f64() == float.as_f64()
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| is_rounded_to(a, b))
        }
        (Value::Object(ours), Value::Object(theirs)) => {
            ours.len() == theirs.len()
                && ours.iter().all(|(key, a)| theirs.get(key).is_some_and(|b| is_rounded_to(a, b)))
        }
        _ => ours == theirs,
    }
}

fn value(random: &mut Rng, depth: usize) -> String {
    let body = match random.u8(..if depth == 0 { 5 } else { 8 }) {
        0 => pick(random, &["null", "true", "false"]).to_owned(),
        1 | 2 => number(random),
        3 | 4 => string(random),
        5 => format!(
            "[{}]",
            Vec::from_iter((0..random.usize(..4)).map(|_| value(random, depth - 1))).join(",")
        ),
        _ => {
            let members = (0..random.usize(..4))
                .map(|_| format!("{}:{}", string(random), value(random, depth - 1)));
            format!("{{{}}}", Vec::from_iter(members).join(","))
        }
    };
    let space = pick(random, &["", "", "", " ", "\n", "\r\n\t"]);
    format!("{space}{body}{space}")
}

fn number(random: &mut Rng) -> String {
    let digits =
        |random: &mut Rng| (0..random.usize(1..24)).map(|_| random.digit(10)).collect::<String>();
    let edges = [
        "0",
        "1",
        "9223372036854775808",
        "18446744073709551615",
        "18446744073709551616",
        "9007199254740993",
    ];
    let whole = if random.bool() { pick(random, &edges).to_owned() } else { digits(random) };
    let fraction = if random.u8(..3) == 0 { format!(".{}", digits(random)) } else { String::new() };
    let exponent =
        if random.u8(..4) == 0 { format!("e{}", random.i32(-330..330)) } else { String::new() };
    format!("{}{whole}{fraction}{exponent}", pick(random, &["", "", "-"]))
}

fn string(random: &mut Rng) -> String {
    let pieces = [
        "a",
        "key",
        "sixteen bytes...",
        "é",
        "😀",
        "\\n",
        "\\\"",
        "\\\\",
        "\\/",
        "\\u00e9",
        "\\u0000",
        "\\ud83d\\ude00",
        "]",
        ",",
    ];
    format!("\"{}\"", (0..random.usize(..5)).map(|_| pick(random, &pieces)).collect::<String>())
}

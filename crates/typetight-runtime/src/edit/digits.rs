//! The digits of a decimal type, which are lost where a patch takes each number for an `f64`.

use super::refusal;
use crate::error::Error;
use crate::source::{Content, Tree};
use crate::text::{Path, Span};
use crate::value::Number;
use crate::value::numeric::{Decimal, has_unheld_digits};

/// A number of the value that an `f64` does not hold.
struct Long<'w> {
    pointer: String,
    spelling: &'w str,
}

/// The patched text, with all the digits of each number in `wanted`, whose JSON is `json`.
pub(super) fn restore(
    patched: String,
    is_yaml: bool,
    wanted: &Tree<'_>,
    json: &str,
) -> Result<String, Error> {
    let mut numbers = Vec::new();
    collect(wanted, json, &Path::Root, &mut numbers);
    if numbers.is_empty() {
        return Ok(patched);
    }
    let mut restored = String::new();
    let mut copied = 0;
    for (span, number) in misspelled(&patched, is_yaml, &numbers)? {
        if span.start >= copied && is_number(&patched[span.start..span.end]) {
            restored.extend([&patched[copied..span.start], number.spelling]);
            copied = span.end;
        }
    }
    restored += &patched[copied..];
    match misspelled(&restored, is_yaml, &numbers)?.first() {
        Some((_, number)) => Err(refusal(
            number.pointer.clone(),
            "the number would lose digits, since an alias shares its text",
        )),
        None => Ok(restored),
    }
}

fn collect<'w>(tree: &Tree<'_>, json: &'w str, path: &Path<'_>, numbers: &mut Vec<Long<'w>>) {
    let spelling = &json[tree.span.start..tree.span.end];
    let is_numeric = matches!(tree.content, Content::Number(_) | Content::Rounded(..));
    if is_numeric && has_unheld_digits(spelling) {
        numbers.push(Long { pointer: path.pointer(), spelling });
    }
    for (index, item) in tree.items().iter().enumerate() {
        collect(item, json, &Path::Index(path, index), numbers);
    }
    for member in tree.members() {
        collect(&member.value, json, &Path::Key(path, &member.key), numbers);
    }
}

/// Those of the numbers that have other digits in the text, in the order of their places there.
fn misspelled<'n, 'w>(
    text: &str,
    is_yaml: bool,
    numbers: &'n [Long<'w>],
) -> Result<Vec<(Span, &'n Long<'w>)>, Error> {
    let pointers = Vec::from_iter(numbers.iter().map(|number| number.pointer.as_str()));
    let spans = Tree::parse(text, is_yaml)?.find_all(&pointers);
    let mut found = Vec::new();
    for (span, number) in spans.into_iter().zip(numbers) {
        let Some(span) = span else { continue };
        let written = &text[span.start..span.end];
        if !is_number(written) || Decimal::of(written) != Decimal::of(number.spelling) {
            found.push((span, number));
        }
    }
    found.sort_by_key(|(span, _)| span.start);
    Ok(found)
}

fn is_number(spelling: &str) -> bool {
    Number::from_decimal(spelling).is_some()
}

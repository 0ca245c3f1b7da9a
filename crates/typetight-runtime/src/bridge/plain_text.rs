//! What a text stands for in a format that has nothing else, such as a query string or CSV.

use super::expectation::{Expected, Token};
use super::family::Empty;
use crate::read::Reader;
use crate::schema::Types;
use crate::value::Number;
use crate::view::Json;
use crate::write::Output;

/// Writes the value as JSON, or nothing if the text leaves a member out.
///
/// Where the schema takes a string too, a text is a number or a boolean only if JSON spells one so
/// and the schema accepts that one: `7` is a number, and `007` a string. A place that the schema
/// says nothing of keeps its text.
pub(super) fn interpret(
    text: &str,
    empty: Empty,
    expected: Expected,
    path: &[Token],
    output: &mut Output,
) {
    let expectation = expected.at(path);
    let takes_string = expectation.types.contains(Types::STRING);
    if expectation.types == Types::ALL {
        return output.string(text);
    }
    if text.is_empty() {
        let is_no_value = match empty {
            Empty::Text => false,
            Empty::AbsentUnlessText => !expected.admits(path, Json::String("")),
            Empty::Absent => true,
        };
        if is_no_value && expectation.types.contains(Types::NULL) {
            return output.push("null");
        }
        if is_no_value && expectation.may_be_absent && matches!(path.last(), Some(Token::Key(_))) {
            return;
        }
    }
    match scalar(text) {
        Some(scalar) if !takes_string || expected.admits(path, scalar) => output.push(text),
        None if !takes_string => match loose_number(text) {
            Some(number) => output.number(number),
            None => output.string(text),
        },
        _ => output.string(text),
    }
}

fn scalar(text: &str) -> Option<Json<'static>> {
    if text.trim() != text {
        return None;
    }
    let boolean = text.parse().ok().map(Json::Bool);
    boolean.or_else(|| Reader::new(text).whole().ok().map(Json::Number))
}

/// A number as Rust parses one, such as `+7`, `007` or `.5`.
fn loose_number(text: &str) -> Option<Number> {
    if text.contains(['.', 'e', 'E']) {
        return Number::from_decimal(text);
    }
    let (number, rounding) = Number::from_digits(text)?;
    rounding.is_eq().then_some(number)
}

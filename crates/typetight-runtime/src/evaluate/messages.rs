//! The wording of violations.

use serde_json::Value;

use super::place::Site;
use crate::error::{Subject, Violation};
use crate::formats::Format;
use crate::schema::{Bound, Keyword, Schema, Types};
use crate::text::{Path, alternatives, closest, closest_if, counted, printable, quoted};
use crate::value::Number;
use crate::view::{AsJson, Json};
use crate::write::compact;

/// For a keyword that looks at the value alone.
pub(super) fn unmet(site: Site<'_, '_>, path: &Path<'_>) -> Violation {
    use Keyword::*;
    let json = site.node.json;
    let text = json.as_str().unwrap_or_default();
    let wrong_number = |relation: &str, operand: Number| {
        format!("expected {relation} {operand}, found {}", json.describe())
    };
    let message = match *site.keyword {
        Type(types) => return wrong_type(site, path, types),
        Const(ref value) => return wrong_value(site, path, json, &[value]),
        Enum(ref values) => return wrong_value(site, path, json, &Vec::from_iter(values.iter())),
        Minimum(Bound { limit, exclusive }) => {
            wrong_number(if exclusive { "more than" } else { "at least" }, limit)
        }
        Maximum(Bound { limit, exclusive }) => {
            wrong_number(if exclusive { "less than" } else { "at most" }, limit)
        }
        MultipleOf(divisor) => wrong_number("a multiple of", divisor),
        MinLength(limit) => wrong_length("at least", limit, text),
        MaxLength(limit) => wrong_length("at most", limit, text),
        Format(format) => wrong_format(format, text),
        MinItems(limit) | MinProperties(limit) => wrong_count("at least", limit, json),
        MaxItems(limit) | MaxProperties(limit) => wrong_count("at most", limit, json),
        _ => return no_value(site, path),
    };
    site.violation(path, site.keyword.name(), message)
}

fn no_value(site: Site<'_, '_>, path: &Path<'_>) -> Violation {
    match path {
        Path::Key(_, key) => {
            let message = format!("property {} is not allowed here", quoted(key));
            site.violation(path, "false", message).about(Subject::Key)
        }
        Path::Root | Path::Index(..) => {
            site.violation(path, "false", nothing_expected(site.node.json))
        }
    }
}

pub(super) fn nothing_expected(json: Json<'_>) -> String {
    format!("expected no value here, found {}", json.describe())
}

pub(super) fn wrong_type(site: Site<'_, '_>, path: &Path<'_>, types: Types) -> Violation {
    let message = format!("expected {}, found {}", types.describe(), site.node.json.describe());
    let subject = if types.contains(Types::STRING) { Subject::NonString } else { Subject::Value };
    site.violation(path, site.keyword.name(), message).about(subject)
}

pub(super) fn wrong_value(
    site: Site<'_, '_>,
    path: &Path<'_>,
    json: Json<'_>,
    allowed: &[&Value],
) -> Violation {
    let message = format!("expected {}, found {}", spell_all(allowed), json.describe());
    let mut strings = allowed.iter().filter_map(|value| value.as_str());
    let meant =
        json.as_str().filter(|_| allowed.len() > 1).and_then(|text| closest(text, strings.clone()));
    let needs_quotes = |text: &str| match json {
        Json::Number(number) => text.parse() == Ok(number.as_f64()),
        Json::Bool(value) => text.eq_ignore_ascii_case(&value.to_string()),
        _ => false,
    };
    site.violation(path, site.keyword.name(), message)
        .with_help(meant.map(|meant| format!("did you mean {}?", quoted(meant))))
        .about(if strings.any(needs_quotes) { Subject::NonString } else { Subject::Value })
}

/// Each value as JSON if that is short, or else in words.
pub(super) fn spell_all(values: &[&Value]) -> String {
    alternatives(values.iter().map(|value| {
        let text = compact(value.as_json());
        if text.len() <= 60 { printable(&text) } else { value.as_json().describe() }
    }))
}

fn wrong_length(bound: &str, limit: u64, text: &str) -> String {
    let found = text.chars().count();
    format!("expected {bound} {}, found {found} in {}", counted(limit, "character"), quoted(text))
}

fn wrong_count(bound: &str, limit: u64, json: Json<'_>) -> String {
    let noun = if let Json::Array(_) = json { "item" } else { "property" };
    format!("expected {bound} {}, found {}", counted(limit, noun), json.count())
}

pub(super) fn unmatched(
    site: Site<'_, '_>,
    path: &Path<'_>,
    pattern: &str,
    gave_up: bool,
) -> Violation {
    let pattern = printable(pattern);
    let found = site.node.json.describe();
    if !gave_up {
        let message = format!("expected a string matching {pattern}, found {found}");
        return site.violation(path, "pattern", message);
    }
    let message = format!("matching {pattern} against {found} exceeds the backtracking limit");
    let mut violation = site.violation(path, "pattern", message).undecided();
    violation.note_quote("against", found);
    violation
}

fn wrong_format(format: &Format, text: &str) -> String {
    let example = quoted(format.example);
    format!("expected the format {}, such as {example}, found {}", format.name, quoted(text))
}

pub(super) fn unknown_property(site: Site<'_, '_>, path: &Path<'_>, key: &str) -> Violation {
    let declared = site.schema.subschema().properties().into_iter().flat_map(|all| all.keys());
    let help = match closest_if(key, declared.map(String::as_str), |name| !site.node.has(name)) {
        Some(meant) => Some(format!("did you mean {}?", quoted(meant))),
        None => (key == "$schema").then(|| {
            "name the schema in your editor's settings instead, or declare \"$schema\" in the \
             schema"
                .into()
        }),
    };
    let message = ["unknown property ", &quoted(key)].concat();
    site.violation(&Path::Key(path, key), site.keyword.name(), message)
        .with_help(help)
        .about(Subject::UnknownKey)
}

/// For a value that fits the schema under `not`.
pub(super) fn forbidden(schema: Schema<'_>, json: Json<'_>) -> String {
    if let [Keyword::AnyOf(some), Keyword::Not(one)] = schema.keywords()
        && matches!(schema.child(*one).keywords(), [Keyword::OneOf(branches)] if branches == some)
    {
        return format!(
            "expected exactly one alternative to fit, found {}, which fits several",
            json.describe()
        );
    }
    let keys: Vec<String> = match (schema.keywords(), json) {
        ([Keyword::Required(keys)], Json::Object(_)) => {
            keys.iter().map(|key| quoted(key)).collect()
        }
        _ => Vec::new(),
    };
    match &keys[..] {
        [] => format!(
            "expected a value that the schema under \"not\" refuses, found {}",
            json.describe()
        ),
        [key] => format!("property {key} is not allowed here"),
        _ => format!("the properties {} are not allowed together", keys.join(" and ")),
    }
}

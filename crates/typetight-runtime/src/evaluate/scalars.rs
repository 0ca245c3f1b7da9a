//! The keywords for any value, for strings and for numbers.

use super::Evaluation;
use super::place::{Path, Site};
use crate::compare::equal;
use crate::error::Subject;
use crate::json::{AsJson, Constant, Json};
use crate::pattern::Pattern;
use crate::schema::{Keyword, Types};
use crate::text::{
    alternatives, at_least_chars, at_most_chars, closest, counted, describe, printable, quoted,
};
use crate::{Number, Violation, write};

impl Evaluation {
    pub(super) fn any_value(&mut self, site: Site<'_, '_>) -> bool {
        let json = site.node.json;
        let allowed = match site.keyword {
            Keyword::Const(constant) => std::slice::from_ref(constant),
            Keyword::Enum(constants) => constants,
            Keyword::Type(types) => {
                return types.overlaps(Types::of(json))
                    || self.report(site, |path| wrong_type(site, path, *types));
            }
            _ => {
                return self.report(site, |path| match path {
                    Path::Key(_, key) => site
                        .violation(
                            path,
                            "false",
                            format!("property {} is not allowed here", quoted(key)),
                        )
                        .about(Subject::Key),
                    _ => site.violation(
                        path,
                        "false",
                        format!("expected no value here, found {}", describe(json)),
                    ),
                });
            }
        };
        allowed.iter().any(|constant| equal(constant.as_json(), json))
            || self.report(site, |path| wrong_constant(site, path, json, allowed))
    }

    pub(super) fn string(&mut self, site: Site<'_, '_>, text: &str) -> bool {
        let length = |bound: &str, limit: u64| {
            let limit = counted(limit, "character");
            let found = text.chars().count();
            format!("expected {bound} {limit}, found {found} in {}", quoted(text))
        };
        match *site.keyword {
            Keyword::MinLength(limit) => {
                at_least_chars(text, limit) || self.fail(site, || length("at least", limit))
            }
            Keyword::MaxLength(limit) => {
                at_most_chars(text, limit) || self.fail(site, || length("at most", limit))
            }
            Keyword::Pattern(pattern) => {
                self.search(pattern, text)
                    || self.fail(site, || {
                        let source = printable(pattern.source);
                        let found = quoted(text);
                        match pattern.search(text) {
                            Some(_) => {
                                format!("expected a string matching {source}, found {found}")
                            }
                            None => format!(
                                "matching {source} against {found} exceeds the backtracking limit"
                            ),
                        }
                    })
            }
            Keyword::Format(format) => {
                format.matches(text)
                    || self.fail(site, || {
                        format!(
                            "expected the format {}, such as {}, found {}",
                            format.name,
                            quoted(format.example),
                            quoted(text)
                        )
                    })
            }
            _ => true,
        }
    }

    pub(super) fn number(&mut self, site: Site<'_, '_>, number: Number) -> bool {
        let (valid, relation, operand) = match *site.keyword {
            Keyword::Minimum(limit) => (number >= limit, "at least", limit),
            Keyword::ExclusiveMinimum(limit) => (number > limit, "more than", limit),
            Keyword::Maximum(limit) => (number <= limit, "at most", limit),
            Keyword::ExclusiveMaximum(limit) => (number < limit, "less than", limit),
            Keyword::MultipleOf(divisor) => {
                (number.is_multiple_of(divisor), "a multiple of", divisor)
            }
            _ => return true,
        };
        valid || self.fail(site, || format!("expected {relation} {operand}, found {number}"))
    }

    pub(super) fn search(&mut self, pattern: &Pattern, text: &str) -> bool {
        pattern.search(text).unwrap_or_else(|| {
            self.gave_up = Some("matching a pattern exceeds the backtracking limit");
            false
        })
    }
}

pub(super) fn wrong_type(site: Site<'_, '_>, path: &Path<'_>, types: Types) -> Violation {
    let with_article = |name: &str| match name {
        "null" => name.to_owned(),
        "object" | "array" | "integer" => format!("an {name}"),
        _ => format!("a {name}"),
    };
    let expected = alternatives(types.names().into_iter().map(with_article));
    let message = format!("expected {expected}, found {}", describe(site.node.json));
    let subject = if types.contains(Types::STRING) { Subject::NonString } else { Subject::Value };
    site.violation(path, site.keyword.name(), message).about(subject)
}

pub(super) fn wrong_constant(
    site: Site<'_, '_>,
    path: &Path<'_>,
    json: Json<'_>,
    allowed: &[Constant],
) -> Violation {
    let message =
        format!("expected {}, found {}", alternatives(allowed.iter().map(spell)), describe(json));
    let strings = allowed.iter().filter_map(|constant| constant.as_json().as_str());
    let meant =
        json.as_str().filter(|_| allowed.len() > 1).and_then(|text| closest(text, strings.clone()));
    let needs_quotes = |text: &str| match json {
        Json::Number(number) => text.parse() == Ok(number.as_f64()),
        Json::Bool(value) => text.eq_ignore_ascii_case(&value.to_string()),
        _ => false,
    };
    site.violation(path, site.keyword.name(), message)
        .with_help(meant.map(|meant| format!("did you mean {}?", quoted(meant))))
        .about(if strings.into_iter().any(needs_quotes) {
            Subject::NonString
        } else {
            Subject::Value
        })
}

/// A constant as JSON if that is short, or else in words.
pub(super) fn spell(constant: &Constant) -> String {
    let text = write::compact(constant.as_json());
    if text.len() <= 60 { printable(&text) } else { describe(constant.as_json()) }
}

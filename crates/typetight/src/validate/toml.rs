//! TOML as a tree of JSON values, each with its place.

use ::toml::Spanned;
use ::toml::de::{DeTable, DeValue};
use typetight_runtime::__private::source::{Content, Member, Span, Tree, syntax_error};
use typetight_runtime::__private::{printable, with_seconds};
use typetight_runtime::{Error, Number};

pub(super) fn parse(text: &str) -> Result<Tree<'_>, Error> {
    let table = DeTable::parse(text).map_err(|error| {
        syntax_error(
            text,
            error.span().unwrap_or_default().start,
            format!("invalid TOML: {}", printable(error.message().trim())),
            None,
        )
    })?;
    tree(text, Spanned::new(table.span(), DeValue::Table(table.into_inner())))
}

fn span<T>(spanned: &Spanned<T>) -> Span {
    Span { start: spanned.span().start, end: spanned.span().end }
}

fn tree<'a>(text: &str, value: Spanned<DeValue<'a>>) -> Result<Tree<'a>, Error> {
    let place = span(&value);
    let number = |number: Option<Number>| {
        number.map(Content::Number).ok_or_else(|| {
            syntax_error(
                text,
                place.start,
                "JSON has no form for this number",
                Some("quote it to make it a string"),
            )
        })
    };
    let content = match value.into_inner() {
        DeValue::String(text) => Content::String(text),
        DeValue::Boolean(flag) => Content::Bool(flag),
        DeValue::Integer(integer) => {
            number(i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(Number::from))?
        }
        DeValue::Float(float) => number(Number::from_decimal(float.as_str()))?,
        DeValue::Datetime(moment) => Content::String(with_seconds(&moment.to_string()).into()),
        DeValue::Array(items) => Content::Array(
            items.into_iter().map(|item| tree(text, item)).collect::<Result<_, _>>()?,
        ),
        DeValue::Table(table) => {
            let members = table.into_iter().map(|(key, value)| {
                Ok(Member {
                    key_span: span(&key),
                    key: key.into_inner(),
                    value: tree(text, value)?,
                })
            });
            Content::Object(members.collect::<Result<_, Error>>()?)
        }
    };
    Ok(Tree { span: place, content })
}

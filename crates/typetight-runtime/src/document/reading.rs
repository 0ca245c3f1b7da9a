//! Reading a document, and finding out why it was refused.

use std::any::type_name;

use super::{Described, Document};
use crate::error::{Error, ErrorKind, Violation};
use crate::limits::{self, Limit};
use crate::read::{Departure, Reader};
use crate::schema::SchemaRef;
use crate::source::{Framing, Grammar, Record, Records, Tree};
use crate::view::{AsJson, Json};

/// A way to read JSON text.
type Read<T> = fn(&str) -> Result<T, Error>;

/// Reads on another thread, if one can be started.
pub type OnLargeStack<T> = fn(Read<T>, &str) -> Option<Result<T, Error>>;

type Explain = fn(Json<'_>) -> Vec<Violation>;

/// What the first pass knows of a refusal.
struct Refusal {
    offset: usize,
    departure: Option<Box<Departure>>,
    exceeded: Option<Limit>,
}

#[inline]
pub(super) fn read_json<T: Document>(text: &str) -> Result<T, Error> {
    read::<T, true>(text)
}

/// For text that is our own rendering of the input, so that places in it would mislead.
pub(crate) fn read_unlocated<T: Document>(text: &str) -> Result<T, Error> {
    read::<T, false>(text)
}

pub(crate) fn read_text_as<T: Document>(text: &str, is_yaml: bool) -> Result<T, Error> {
    if is_yaml { read_yaml(text) } else { read_json(text) }
}

pub(super) fn stream<T: Document>(
    reader: impl std::io::Read,
    framing: Framing,
) -> impl Iterator<Item = Result<T, Error>> {
    Records::new(reader, framing).map(move |record| {
        let Record { text, earlier_lines } = record?;
        read_text_as(&text, framing == Framing::Yaml)
            .map_err(|error| error.after_lines(earlier_lines))
    })
}

pub(super) fn read_yaml<T: Document>(text: &str) -> Result<T, Error> {
    let conceal = |error, tree| T::SCHEMA.get().conceal(error, tree);
    let tree = Tree::from_yaml(text).map_err(|error| conceal(error, None))?;
    let value = tree.check_integers().and_then(|()| read_unlocated(&tree.to_json(text)));
    value.map_err(|error| conceal(tree.locate(error, Some(text), true), Some(&tree)))
}

#[inline]
fn read<T: Document, const IS_LOCATED: bool>(text: &str) -> Result<T, Error> {
    decode(text, |refusal, text| {
        let again: Read<T> = |text| {
            decode(text, |refusal, text| {
                Err(refusal.explain(text, T::explain, T::SCHEMA, IS_LOCATED))
            })
        };
        let deep = T::ON_LARGE_STACK.filter(|_| refusal.exceeded == Some(Limit::Stack));
        deep.and_then(|deep| deep(again, text))
            .unwrap_or_else(|| Err(refusal.explain(text, T::explain, T::SCHEMA, IS_LOCATED)))
    })
}

pub fn read_on_large_stack<T: Send>(read: Read<T>, text: &str) -> Option<Result<T, Error>> {
    limits::on_large_stack(|| read(text))
}

/// The value is moved once, as it may be large.
#[inline]
fn decode<T: Document>(
    text: &str,
    refused: fn(Refusal, &str) -> Result<T, Error>,
) -> Result<T, Error> {
    let document = limits::Scope::open();
    let mut reader = Reader::new(text);
    let mut value = None;
    let is_read = reader.field(&mut value).is_ok() && reader.at_end();
    let exceeded = document.exceeded();
    drop(document);
    if is_read
        && exceeded.is_none()
        && let Some(value) = value
    {
        return Ok(value);
    }
    refused(Refusal { offset: reader.at, departure: reader.departure, exceeded }, text)
}

impl Refusal {
    /// The second pass: finds every reason. With `is_located`, each gets its place in the text.
    #[cold]
    fn explain(self, text: &str, explain: Explain, schema: SchemaRef, is_located: bool) -> Error {
        let (tree, has_rounded) = match Tree::from_json_in(text, Grammar::default()) {
            Ok(parsed) => parsed,
            Err(mut error) => {
                if !is_located {
                    for violation in error.violations_mut() {
                        violation.excerpt = None;
                    }
                }
                return schema.get().conceal(error, None);
            }
        };
        let integers = if has_rounded { tree.check_integers() } else { Ok(()) };
        let verdict = integers.and_then(|()| violations_of(&tree, explain));
        let error = verdict.err().unwrap_or_else(|| match (self.exceeded, self.departure) {
            (Some(limit), _) => limit_error(limit),
            (None, Some(departure)) => {
                let Departure { offset, message, cause } = *departure;
                Violation::new(tree.pointer_at(offset), "type", message).with_help(cause).into()
            }
            (None, None) => disagreement(tree.pointer_at(self.offset)),
        });
        let error = tree.locate(error, is_located.then_some(text), false);
        schema.get().conceal(error, Some(&tree))
    }
}

/// The violations in a parsed document, however deep it is.
pub fn violations_of(
    tree: &Tree<'_>,
    explain: impl Fn(Json<'_>) -> Vec<Violation> + Sync,
) -> Result<(), Error> {
    let run = || limits::as_document(|| explain(tree.as_json()));
    let found = run();
    let deep = (found.1 == Some(Limit::Stack)).then(|| limits::on_large_stack(run));
    verdict(deep.flatten().unwrap_or(found))
}

pub(super) fn verdict(
    (violations, exceeded): (Vec<Violation>, Option<Limit>),
) -> Result<(), Error> {
    let Some(limit) = exceeded else { return Error::check(violations) };
    // Only the first match that gave up tells the truth; later verdicts rest on it.
    let cause = violations.into_iter().find(|violation| violation.gave_up);
    Err(cause.map_or_else(|| limit_error(limit), |cause| Error::of(ErrorKind::Limit, cause)))
}

/// The value, if it passes the checks of the type `T` that wraps it.
#[inline]
pub fn checked<T: Described, V: AsJson>(
    value: V,
    accepts: impl FnOnce(&V) -> bool,
) -> Result<V, Error> {
    recheck::<T, V>(&value, accepts).map(|()| value)
}

#[inline]
pub fn recheck<T: Described, V: AsJson>(
    value: &V,
    accepts: impl FnOnce(&V) -> bool,
) -> Result<(), Error> {
    match limits::as_document(|| accepts(value)) {
        (true, None) => Ok(()),
        (_, exceeded) => Err(refused_as::<T>(value.as_json(), exceeded)),
    }
}

/// Why `T` refuses a value.
pub fn refusal<T: Described>(value: &(impl AsJson + ?Sized)) -> Error {
    refused_as::<T>(value.as_json(), None)
}

/// A value on its own has no pointer to tell where it was meant to go, so the error names its type.
#[inline]
fn refused_as<T: Described>(json: Json<'_>, exceeded: Option<Limit>) -> Error {
    named(explain_value(json, T::explain, exceeded), type_name::<T>(), T::SCHEMA, T::IS_SHARED)
}

/// For `FromStr` of a type that is no string.
#[inline]
pub fn parsed<T: super::Document>(text: &str) -> Result<T, Error> {
    T::from_json(text).map_err(|error| named(error, type_name::<T>(), T::SCHEMA, T::IS_SHARED))
}

#[cold]
fn named(mut error: Error, path: &str, schema: SchemaRef, is_shared: bool) -> Error {
    let name = path.rsplit("::").next().unwrap_or(path);
    if !is_shared {
        let schema = schema.get();
        return error.of_type(format!(
            "invalid {name} ({}#{})",
            schema.file().name,
            schema.pointer()
        ));
    }
    // The one place that the type knows may not be the one that the value was meant for.
    let violations = error.violations_mut();
    *violations =
        violations.drain(..).map(|violation| violation.in_schema("", String::new())).collect();
    error.of_type(format!("invalid {name}"))
}

#[cold]
fn explain_value(json: Json<'_>, explain: Explain, exceeded: Option<Limit>) -> Error {
    let found = verdict(limits::as_document(|| explain(json))).err();
    found.unwrap_or_else(|| exceeded.map_or_else(|| disagreement(String::new()), limit_error))
}

fn limit_error(limit: Limit) -> Error {
    Error::of(ErrorKind::Limit, Violation::new("", "limit", limit.message()))
}

fn disagreement(pointer: String) -> Error {
    let message = "the type refuses a value that its schema accepts; please report this as a bug";
    Error::of(ErrorKind::Disagreement, Violation::new(pointer, "type", message))
}

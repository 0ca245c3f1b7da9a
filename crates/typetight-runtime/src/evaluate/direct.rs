//! The verdicts that take no evaluation of a subschema and spend no budget. Most are of this kind.

use crate::fast_paths::FastPath;
use crate::schema::{Keyword, Schema, Types};
use crate::text::{at_least_chars, at_most_chars};
use crate::view::{AsJson, Json, at_least, at_most, equal};

/// The verdict of a schema on most scalars, and on a container of the wrong type.
pub(super) fn at_schema(schema: Schema<'_>, json: Json<'_>) -> Option<bool> {
    FastPath::DirectVerdicts.is_on().then_some(())?;
    let is_scalar = match json {
        Json::Null | Json::Bool(_) | Json::Number(_) | Json::String(_) => true,
        Json::Array(_) | Json::Object(_) => false,
        Json::Foreign(_) | Json::Unwritable(_) => return None,
    };
    let types = Types::of(json);
    let schema = match schema.keywords() {
        [Keyword::Ref(target)] => schema.child(*target),
        _ => schema,
    };
    let mut is_decided = is_scalar;
    for keyword in schema.keywords() {
        let verdict = match keyword {
            Keyword::Type(own) => Some(own.overlaps(types)),
            _ if !is_scalar || !keyword.concerns().overlaps(types) => continue,
            _ => at_keyword(schema, keyword, json),
        };
        if verdict == Some(false) {
            return verdict;
        }
        is_decided &= verdict.is_some();
    }
    is_decided.then_some(true)
}

/// The verdict of a keyword that concerns the value.
#[inline(always)]
pub(super) fn at_keyword(schema: Schema<'_>, keyword: &Keyword, json: Json<'_>) -> Option<bool> {
    use Keyword::*;
    Some(match (keyword, json) {
        (False, _) => false,
        (Type(types), _) => types.overlaps(Types::of(json)),
        (Const(value), _) => equal(value.as_json(), json),
        (Enum(values), _) => values.has(json),
        (Minimum(bound), Json::Number(number)) => bound.admits_above(number),
        (Maximum(bound), Json::Number(number)) => bound.admits_below(number),
        (MultipleOf(divisor), Json::Number(number)) => number.is_multiple_of(*divisor),
        (MinLength(limit), Json::String(text)) => at_least_chars(text, *limit),
        (MaxLength(limit), Json::String(text)) => at_most_chars(text, *limit),
        (Pattern(pattern), Json::String(text)) => {
            Some(schema.pattern(*pattern)).filter(|pattern| !pattern.may_give_up())?.matches(text)
        }
        (Format(format), Json::String(text)) => format.matches(text),
        (MinItems(limit) | MinProperties(limit), _) => at_least(json.count(), *limit),
        (MaxItems(limit) | MaxProperties(limit), _) => at_most(json.count(), *limit),
        _ => return None,
    })
}

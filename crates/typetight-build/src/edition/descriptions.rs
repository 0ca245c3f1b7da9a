//! Names for what a type is, wherever it stands.

use typetight_schema::model::Bound;
use typetight_schema::words::pascal;

use super::type_names::{scalars_name, structure_name};
use crate::ir::{Guard, Shape, Ty, TypeId};
use crate::lower::Lowerer;

/// A name that says all that the type demands, such as `StringMax5000` or `Integer1To10`.
pub(super) fn full_description(lowerer: &Lowerer<'_>, id: TypeId) -> Option<String> {
    let definition = Some(&lowerer.program[id]).filter(|own| own.checks.is_empty())?;
    if definition.custom.replacement.is_some() {
        return None;
    }
    let Shape::Checked { inner, guards } = &definition.shape else {
        return scalars_name(lowerer, id);
    };
    match inner {
        Ty::String => counted("String", guards),
        Ty::Vec(item) if **item == Ty::String => counted("Strings", guards),
        Ty::Number => bounded(guards),
        _ if inner.range().is_some() => ranged(inner, guards),
        _ => structure_name(lowerer, id),
    }
}

fn counted(noun: &str, guards: &[Guard]) -> Option<String> {
    let (mut noun, mut min, mut max) = (noun.to_owned(), 0, u64::MAX);
    for guard in guards {
        match *guard {
            Guard::MinLength(limit) | Guard::MinCount(limit) => min = min.max(limit),
            Guard::MaxLength(limit) | Guard::MaxCount(limit) => max = max.min(limit),
            Guard::Format(format) => noun = pascal(format.name).replace("Byte", "Base64"),
            Guard::Unique => noun = format!("Unique{noun}"),
            _ => return None,
        }
    }
    let start = match min {
        0 => noun,
        _ if min == max => return Some(format!("{noun}OfLength{min}")),
        1 => format!("NonEmpty{noun}"),
        _ => format!("{noun}Min{min}"),
    };
    Some(if max == u64::MAX { start } else { format!("{start}Max{max}") })
}

fn ranged(inner: &Ty, guards: &[Guard]) -> Option<String> {
    /// The greatest that JavaScript holds exactly.
    const SAFE: i128 = (1 << 53) - 1;
    let [Guard::Range(min, max)] = *guards else { return None };
    let (least, greatest) = inner.range()?;
    let noun = match inner {
        Ty::U64 | Ty::Integer => "Integer".into(),
        _ => pascal(&inner.plain_name()?),
    };
    let spell = |limit: i128| pascal(&limit.to_string());
    Some(match (min, max) {
        (Some(min), Some(SAFE)) if min == -SAFE => "SafeInteger".into(),
        (None, Some(SAFE)) if least == 0 => "NonNegativeSafeInteger".into(),
        (Some(0), None) => format!("NonNegative{noun}"),
        (Some(1), None) => format!("Positive{noun}"),
        (Some(min), None) => format!("{noun}Min{}", spell(min)),
        (None, Some(max)) if least < 0 => format!("{noun}Max{}", spell(max)),
        _ => format!("Integer{}To{}", spell(min.unwrap_or(least)), spell(max.unwrap_or(greatest))),
    })
}

fn bounded(guards: &[Guard]) -> Option<String> {
    let spell = |bound: &Bound| pascal(bound.limit.to_string().trim_end_matches(".0"));
    let word = |guard: &Guard| match guard {
        Guard::Minimum(bound) => {
            Some((0, if bound.exclusive { "Above" } else { "Min" }, spell(bound)))
        }
        Guard::Maximum(bound) => {
            Some((1, if bound.exclusive { "Below" } else { "Max" }, spell(bound)))
        }
        _ => None,
    };
    let mut words = guards.iter().map(word).collect::<Option<Vec<_>>>()?;
    words.sort();
    Some(match &words[..] {
        [(_, "Min", zero)] if zero == "0" => "NonNegativeNumber".into(),
        [(_, "Above", zero)] if zero == "0" => "PositiveNumber".into(),
        [(_, "Min", min), (_, "Max", max)] => format!("Number{min}To{max}"),
        _ => words.iter().fold("Number".into(), |name, (_, word, limit)| name + word + limit),
    })
}

/// A word with what tells this type from others that the schema calls so: `OpenOrClosedState`,
/// `UserWithEmail`. Each says more than the one before.
pub(super) fn qualified(lowerer: &Lowerer<'_>, id: TypeId, word: &str) -> Vec<String> {
    const MOST_PARTS: usize = 4;
    let sorted = |mut parts: Vec<String>| {
        parts.sort();
        parts
    };
    let (parts, is_prefix) = match &lowerer.program[id].shape {
        Shape::Listed(values) => (values.iter().map(|own| own.name.clone()).collect(), true),
        Shape::Union(union) => (union.variants.iter().map(|own| own.name.clone()).collect(), true),
        Shape::Record(record) => {
            let fixed = record.fixed.iter().filter_map(|own| own.value.as_str()).map(pascal);
            let of = |required: bool| {
                let fields = record.fields.iter().filter(|own| own.required == required);
                sorted(fields.map(|own| pascal(&own.name)).collect())
            };
            match sorted(fixed.collect()) {
                tags if tags.is_empty() => ([of(true), of(false)].concat(), false),
                tags => (tags, true),
            }
        }
        Shape::Checked { inner, guards } => {
            let limits =
                guards.iter().filter(|own| !matches!(own, Guard::Pattern(_) | Guard::KeysMatch(_)));
            let limits = Vec::from_iter(limits.cloned());
            let item = inner.parameter().and_then(Ty::solid).map(|id| &lowerer.origins[id.0].name);
            let nouns = [Some(word.to_owned()), item.map(|item| format!("{word}Of{item}"))];
            return nouns
                .into_iter()
                .flatten()
                .filter_map(|noun| counted(&noun, &limits))
                .collect();
        }
        Shape::Tuple(_) | Shape::Wrapper(_) => return Vec::new(),
    };
    let whole = (is_prefix && parts.len() < MOST_PARTS).then(|| parts.join("Or") + word);
    let partial = (1..=parts.len().min(MOST_PARTS))
        .map(|count| format!("{word}With{}", parts[..count].join("And")));
    whole.into_iter().chain(partial).filter(|name| name.starts_with(char::is_alphabetic)).collect()
}

//! Names for what a type is, wherever it stands.

use typetight_schema::model::Bound;
use typetight_schema::words::pascal;

use super::namer::kind_label;
use super::path::stands_alone;
use super::{Description, Member};
use crate::identifiers::Case;
use crate::ir::{Form, Guard, Program, Shape, Ty, TypeDef, Union};

/// A name that says all that the type demands, such as `Uuid`, `StringMax5000` or `Integer1To10`.
/// `names` has the best name of each type.
pub fn describe(
    program: &Program,
    names: &[String],
    definition: &TypeDef,
    members: &[Member],
) -> Option<Description> {
    let format = format_of(definition).map(format_noun);
    let is_format = format.is_some();
    let name = match &definition.shape {
        _ if is_format => format,
        _ if !definition.checks.is_empty() || definition.custom.replacement.is_some() => None,
        Shape::Checked { inner, guards } => describe_checked(program, names, inner, guards),
        Shape::Union(union) => describe_scalars(union, members),
        _ => None,
    }?;
    let mut names = vec![name.clone()];
    if let Some(inner) = definition.shape.members().first().and_then(|ty| ty.plain_name()) {
        names.push(Case::Pascal.identifier(&format!("{name} {inner}")));
    }
    names.push(format!("Checked{name}"));
    names.retain(|name| stands_alone(name));
    Some(Description { names, is_format })
}

fn format_noun(format: &str) -> String {
    if format == "byte" { "Base64".into() } else { Case::Pascal.identifier(format) }
}

/// The format of a type that demands nothing else.
fn format_of(definition: &TypeDef) -> Option<&str> {
    match &definition.shape {
        Shape::Checked { inner: Ty::String, guards } if definition.checks.is_empty() => {
            match guards[..] {
                [Guard::Format(format)] => Some(format.name),
                _ => None,
            }
        }
        Shape::Wrapper(_) => definition.custom.format.as_deref(),
        _ => None,
    }
}

fn describe_checked(
    program: &Program,
    names: &[String],
    inner: &Ty,
    guards: &[Guard],
) -> Option<String> {
    match inner {
        Ty::String => counted("String", guards),
        Ty::Number => bounded(guards),
        Ty::Vec(item) => match (&**item, guards) {
            (Ty::String, _) => counted("Strings", guards),
            (&Ty::Named(item), [Guard::MinCount(1) | Guard::Unique])
                if !program[item].is_inline =>
            {
                counted(&format!("{}List", names[item.0]), guards)
            }
            _ => None,
        },
        _ => ranged(inner, guards),
    }
}

/// `StringOrNumber` for a union of a few such plain types.
fn describe_scalars(union: &Union, members: &[Member]) -> Option<String> {
    const MAX_VARIANTS: usize = 3;
    if union.variants.len() > MAX_VARIANTS {
        return None;
    }
    let mut words = Vec::new();
    for (variant, member) in union.variants.iter().zip(members) {
        if variant.form != Form::Plain || member.request.favourite() != kind_label(variant.types) {
            return None;
        }
        words.push(match &variant.ty {
            Ty::Bool => "Boolean".into(),
            Ty::Vec(item) if **item == Ty::String => "Strings".into(),
            ty => pascal(&ty.plain_name()?),
        });
    }
    Some(words.join("Or"))
}

fn counted(noun: &str, guards: &[Guard]) -> Option<String> {
    let mut noun = noun.to_owned();
    let mut min = 0;
    let mut max = u64::MAX;
    for guard in guards {
        match *guard {
            Guard::MinLength(limit) | Guard::MinCount(limit) => min = min.max(limit),
            Guard::MaxLength(limit) | Guard::MaxCount(limit) => max = max.min(limit),
            Guard::Format(format) => noun = format_noun(format.name),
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

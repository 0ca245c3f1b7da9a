//! Compiling simple patterns to byte matchers, which need no regex crate at run time.
//!
//! A pattern is simple if it is anchored at the start, is ASCII, and the next byte always decides
//! which way to go, so that matching greedily never has to be undone.

use regex_syntax::hir::{Class, Hir, HirKind, Look};
use typetight_runtime::__private::pattern::{self, Step};

/// A set of ASCII bytes.
type Bytes = u128;

pub(super) fn compile(hir: &Hir) -> Option<Vec<Step>> {
    let HirKind::Concat(parts) = hir.kind() else { return None };
    let [first, parts @ ..] = &parts[..] else { return None };
    let (parts, ends) = match parts {
        [body @ .., last] if last.kind() == &HirKind::Look(Look::End) => (body, true),
        _ => (parts, false),
    };
    let mut steps = sequence(parts).filter(|_| first.kind() == &HirKind::Look(Look::Start))?;
    steps.extend(ends.then_some(Step::End));
    is_decided(&steps, 0).then_some(steps)
}

fn sequence(parts: &[Hir]) -> Option<Vec<Step>> {
    Some(parts.iter().map(convert).collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
}

fn convert(hir: &Hir) -> Option<Vec<Step>> {
    let step = match hir.kind() {
        HirKind::Capture(capture) => return convert(&capture.sub),
        HirKind::Concat(parts) => return sequence(parts),
        HirKind::Literal(literal) => Step::Literal(
            String::from_utf8(literal.0.to_vec()).ok().filter(|text| text.is_ascii())?,
        ),
        HirKind::Class(Class::Unicode(class)) if class.is_ascii() => Step::Run(
            pattern::Class::new(class.iter().map(|range| (range.start(), range.end())).collect()),
            (1, Some(1)),
        ),
        HirKind::Alternation(options) => {
            Step::Either(options.iter().map(convert).collect::<Option<_>>()?)
        }
        HirKind::Repetition(repetition) => {
            let count = (repetition.min as usize, repetition.max.map(|max| max as usize));
            let body = convert(&repetition.sub)?;
            match &body[..] {
                [Step::Run(class, (1, Some(1)))] => Step::Run(class.clone(), count),
                _ => Step::Repeat(body, count),
            }
        }
        _ => return None,
    };
    Some(vec![step])
}

fn bytes(class: &pattern::Class) -> Bytes {
    class
        .ranges()
        .iter()
        .flat_map(|&(start, end)| start..=end)
        .fold(0, |set, member| set | 1 << u32::from(member))
}

/// The bytes that the steps can start with, and whether they can match nothing at all.
fn first(steps: &[Step]) -> (Bytes, bool) {
    steps.iter().rev().fold((0, true), |rest, step| then(step, rest))
}

/// [`first`] of a step and what follows it.
fn then(step: &Step, rest: (Bytes, bool)) -> (Bytes, bool) {
    let (own, optional) = match step {
        Step::Literal(text) => (text.bytes().next().map_or(0, |byte| 1 << byte), text.is_empty()),
        Step::Run(class, (min, _)) => (bytes(class), *min == 0),
        Step::Either(options) => options
            .iter()
            .map(|option| first(option))
            .fold((0, false), |a, b| (a.0 | b.0, a.1 || b.1)),
        Step::Repeat(body, (min, _)) => {
            let (own, optional) = first(body);
            (own, optional || *min == 0)
        }
        Step::End => (0, false),
    };
    if optional { (own | rest.0, rest.1) } else { (own, false) }
}

/// Whether no step can take a byte that a later one, or what `follows`, could start with.
fn is_decided(steps: &[Step], mut follows: Bytes) -> bool {
    steps.iter().rev().all(|step| {
        let decided = match step {
            Step::Literal(_) | Step::End => true,
            Step::Run(class, (min, max)) => Some(*min) == *max || bytes(class) & follows == 0,
            Step::Either(options) => {
                are_distinct(options) && options.iter().all(|option| is_decided(option, follows))
            }
            Step::Repeat(body, (min, max)) => {
                let (starts, optional) = first(body);
                let again = if *max == Some(1) { 0 } else { starts };
                !optional
                    && (Some(*min) == *max || starts & follows == 0)
                    && is_decided(body, again | follows)
            }
        };
        follows = then(step, (follows, true)).0;
        decided
    })
}

/// Whether at most one of the options can match at any place.
fn are_distinct(options: &[Vec<Step>]) -> bool {
    let apart = |a: &[Step], b: &[Step]| match (a.first(), b.first()) {
        (Some(Step::Literal(a)), Some(Step::Literal(b))) => {
            !a.starts_with(b.as_str()) && !b.starts_with(a.as_str())
        }
        _ => first(a).0 & first(b).0 == 0,
    };
    options.iter().enumerate().all(|(index, option)| {
        !first(option).1 && options[..index].iter().all(|other| apart(option, other))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_pattern(random: &mut fastrand::Rng, depth: usize) -> String {
        let mut pattern = String::new();
        for _ in 0..random.usize(1..4) {
            pattern += &match random.usize(..if depth == 0 { 6 } else { 8 }) {
                6 => format!("({})", random_pattern(random, depth - 1)),
                7 => format!(
                    "({}|{})",
                    random_pattern(random, depth - 1),
                    random_pattern(random, depth - 1)
                ),
                simple => ["a", "b", "c", "ab", "[ab]", "[bc]"][simple].to_owned(),
            };
            pattern += ["", "", "", "?", "*", "+", "{2}", "{1,2}"][random.usize(..8)];
        }
        pattern
    }

    #[test]
    fn byte_matchers_agree_with_the_regex_crate() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut compiled = 0;
        for _ in 0..3_000 {
            let source =
                format!("^{}{}", random_pattern(&mut random, 2), ["$", ""][random.usize(..2)]);
            let Some(steps) = compile(&regex_syntax::parse(&source).unwrap()) else { continue };
            let ours =
                pattern::Pattern { source: String::new(), engine: pattern::Engine::Steps(steps) };
            let theirs = pattern::regex(&source).unwrap();
            for _ in 0..100 {
                let text: String = (0..random.usize(..7)).map(|_| random.char('a'..='c')).collect();
                assert_eq!(ours.matches(&text), theirs.is_match(&text), "{source} on {text:?}");
            }
            compiled += 1;
        }
        assert!(compiled > 500, "only {compiled} patterns were simple");
    }

    #[test]
    fn a_pattern_that_would_backtrack_is_left_to_the_linear_engine() {
        assert!(compile(&regex_syntax::parse("^(a+)+$").unwrap()).is_none());
    }
}

//! Compiling simple patterns to byte matchers, which need no regex crate at run time.
//!
//! A pattern is simple if it is anchored at the start, and the next character always decides which
//! way to go, so that matching greedily never has to be undone. So is a search for one character,
//! and a simple pattern with a short, simple ending.

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Look};
use typetight_runtime::__private::pattern::{self, Step};

use super::expression::{after_start, is_regular, look_ahead};

/// A set of ASCII bytes. All other characters share the bit of NUL.
type Bytes = u128;

/// A class such as `\p{L}` is smaller and quicker in the `regex` crate.
const MAX_RANGES: usize = 32;
/// What precedes an ending may be matched once for each length that the ending can have.
const MAX_ENDING: usize = 24;

pub(super) fn compile(hir: &Hir) -> Option<Vec<Step>> {
    let parts = match hir.kind() {
        HirKind::Concat(parts) => parts.as_slice(),
        _ => std::slice::from_ref(hir),
    };
    in_one_pass(parts).or_else(|| by_ending(parts))
}

/// At an end without an anchor, what can match nothing makes no difference.
fn is_idle(part: &Hir) -> bool {
    part.properties().minimum_len() == Some(0) && part.properties().look_set().is_empty()
}

fn is_look(part: &Hir, look: Look) -> bool {
    part.kind() == &HirKind::Look(look)
}

/// For a pattern such as `^.+\.json$`, where only the end of the text tells where a run stops.
fn by_ending(parts: &[Hir]) -> Option<Vec<Step>> {
    let (end, body) = parts.split_last().filter(|(last, _)| is_look(last, Look::End))?;
    let mut most = 0;
    let mut least = 0;
    for (index, part) in body.iter().enumerate().rev() {
        least += part.properties().minimum_len()?;
        most += part.properties().maximum_len().filter(|&length| length <= MAX_ENDING - most)?;
        let tail = in_one_pass(&[&[Hir::look(Look::Start)], &parts[index..]].concat())?;
        let head = match &body[..index] {
            head if head.iter().all(is_idle) => Some(Vec::new()),
            head => in_one_pass(&[head, std::slice::from_ref(end)].concat()),
        };
        if let Some(head) = head {
            return Some(vec![Step::Split(head, tail, (least, Some(most)))]);
        }
    }
    None
}

fn in_one_pass(mut parts: &[Hir]) -> Option<Vec<Step>> {
    while let [rest @ .., last] = parts
        && is_idle(last)
    {
        parts = rest;
    }
    let steps = match parts {
        [] => Vec::new(),
        [first, body @ .., last] if is_look(first, Look::Start) && is_look(last, Look::End) => {
            sequence(body)?.into_iter().chain([Step::End]).collect()
        }
        [first, body @ ..] if is_look(first, Look::Start) => sequence(body)?,
        [idle @ .., only] if idle.iter().all(is_idle) => return search(only),
        _ => return None,
    };
    is_decided(&steps, 0).then_some(steps)
}

/// For a pattern whose only look-around is at its start, where each part is a pattern of its own.
pub(super) fn compile_extended(hir: &Hir) -> Option<Vec<Step>> {
    let anchored = |parts: &[Hir]| {
        let whole = Hir::concat([&[Hir::look(Look::Start)], parts].concat());
        is_regular(&whole).then(|| compile(&whole))?
    };
    let parts = after_start(hir);
    let mut steps = Vec::new();
    for (body, is_wanted) in parts.iter().map_while(look_ahead) {
        steps.push(Step::Ahead(anchored(std::slice::from_ref(body))?, is_wanted));
    }
    if steps.is_empty() {
        return None;
    }
    steps.extend(anchored(&parts[steps.len()..])?);
    Some(steps)
}

/// The steps that find one character anywhere.
fn search(hir: &Hir) -> Option<Vec<Step>> {
    let wanted = match hir.kind() {
        HirKind::Capture(capture) => return search(&capture.sub),
        HirKind::Repetition(repetition) if repetition.min == 1 => return search(&repetition.sub),
        HirKind::Class(Class::Unicode(class)) => class.clone(),
        HirKind::Literal(literal) => {
            let only: char = str::from_utf8(&literal.0).ok()?.parse().ok()?;
            ClassUnicode::new([ClassUnicodeRange::new(only, only)])
        }
        _ => return None,
    };
    let mut others = wanted.clone();
    others.negate();
    Some(vec![run(&others, (0, None))?, run(&wanted, (1, Some(1)))?])
}

fn run(class: &ClassUnicode, count: pattern::Count) -> Option<Step> {
    let ranges = Vec::from_iter(class.iter().map(|range| (range.start(), range.end())));
    (ranges.len() <= MAX_RANGES).then(|| Step::Run(pattern::Class::new(ranges), count))
}

fn sequence(parts: &[Hir]) -> Option<Vec<Step>> {
    Some(parts.iter().map(convert).collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
}

fn convert(hir: &Hir) -> Option<Vec<Step>> {
    let step = match hir.kind() {
        HirKind::Capture(capture) => return convert(&capture.sub),
        HirKind::Concat(parts) => return sequence(parts),
        HirKind::Literal(literal) => Step::Literal(String::from_utf8(literal.0.to_vec()).ok()?),
        HirKind::Class(Class::Unicode(class)) => run(class, (1, Some(1)))?,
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
    let ranges = class.ranges().iter();
    let members = ranges.flat_map(|&(start, end)| (start..=end.min('\x7f')).chain([end]));
    members.fold(0, |set, member| set | bit(member))
}

fn bit(member: char) -> Bytes {
    if member.is_ascii() { 1 << u32::from(member) } else { 1 }
}

/// The bytes that the steps can start with, and whether they can match nothing at all.
fn first(steps: &[Step]) -> (Bytes, bool) {
    steps.iter().rev().fold((0, true), |rest, step| then(step, rest))
}

/// [`first`] of a step and what follows it.
fn then(step: &Step, rest: (Bytes, bool)) -> (Bytes, bool) {
    let (own, optional) = match step {
        Step::Literal(text) => (text.chars().next().map_or(0, bit), text.is_empty()),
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
        Step::Ahead(..) => (0, true),
        Step::Split(..) => (Bytes::MAX, true),
    };
    if optional { (own | rest.0, rest.1) } else { (own, false) }
}

/// Whether no step can take a byte that a later one, or what `follows`, could start with.
fn is_decided(steps: &[Step], mut follows: Bytes) -> bool {
    steps.iter().rev().all(|step| {
        let decided = match step {
            Step::Literal(_) | Step::End | Step::Ahead(..) | Step::Split(..) => true,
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
            pattern += &match random.usize(..if depth == 0 { 10 } else { 13 }) {
                10 | 11 => format!("({})", random_pattern(random, depth - 1)),
                12 => format!(
                    "({}|{})",
                    random_pattern(random, depth - 1),
                    random_pattern(random, depth - 1)
                ),
                simple => ["a", "b", "c", "ab", "[ab]", "[bc]", "é", "[^a]", "[cé]", "."][simple]
                    .to_owned(),
            };
            pattern += ["", "", "", "?", "*", "+", "{2}", "{1,2}"][random.usize(..8)];
        }
        pattern
    }

    #[test]
    fn byte_matchers_agree_with_the_regex_crate() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut compiled = 0;
        for _ in 0..5_000 {
            let start = ["^", "^", ""][random.usize(..3)];
            let source = format!(
                "{start}{}{}",
                random_pattern(&mut random, 2),
                ["$", ""][random.usize(..2)]
            );
            let Some(steps) = compile(&regex_syntax::parse(&source).unwrap()) else { continue };
            let ours =
                pattern::Pattern { source: String::new(), engine: pattern::Engine::Steps(steps) };
            let theirs = pattern::regex(&source).unwrap();
            for _ in 0..100 {
                let text: String = (0..random.usize(..7))
                    .map(|_| ['a', 'b', 'c', 'é', '😀', '\n'][random.usize(..6)])
                    .collect();
                assert_eq!(ours.matches(&text), theirs.is_match(&text), "{source} on {text:?}");
            }
            compiled += 1;
        }
        assert!(compiled > 500, "only {compiled} patterns were simple");
    }

    #[test]
    fn look_aheads_agree_with_the_backtracker() {
        let mut random = fastrand::Rng::with_seed(4);
        let mut compiled = 0;
        for _ in 0..3_000 {
            let mut part = || random_pattern(&mut random, 1) + ["$", ""][random.usize(..2)];
            let sources = [
                format!("^(?!{}){}", part(), part()),
                format!("^(?={})(?!{}){}", part(), part(), part()),
                format!("^(?!{}(?={})){}", part(), part(), part()),
            ];
            let source = &sources[random.usize(..3)];
            let ours = crate::pattern::compile(source).unwrap();
            if !matches!(ours.engine, pattern::Engine::Steps(_)) {
                continue;
            }
            let theirs = crate::pattern::compile(&format!("(?=){source}")).unwrap();
            assert!(matches!(theirs.engine, pattern::Engine::Extended(..)));
            for _ in 0..100 {
                let text: String = (0..random.usize(..6))
                    .map(|_| ['a', 'b', 'c', 'é', '\n'][random.usize(..5)])
                    .collect();
                assert_eq!(ours.matches(&text), theirs.matches(&text), "{source} on {text:?}");
            }
            compiled += 1;
        }
        assert!(compiled > 200, "only {compiled} patterns were simple");
    }

    #[test]
    fn common_patterns_need_no_regex_crate() {
        for source in [
            ".",
            ".*",
            ".+",
            "^.+$",
            r"\S",
            "^x-.*",
            "^[^/]+/[^/]+$",
            "^1.0.0$",
            "@",
            "^(?!x-).*$",
            r"^(?!\s*$).+",
            r"^.*\.[Pp][Yy]$",
            r"\.(json|ya?ml)$",
            "^[a-z][a-z-]*[a-z]$",
        ] {
            let engine = crate::pattern::compile(source).unwrap().engine;
            assert!(matches!(engine, pattern::Engine::Steps(_)), "{source}");
        }
    }

    #[test]
    fn a_pattern_that_would_backtrack_is_left_to_the_linear_engine() {
        assert!(compile(&regex_syntax::parse("^(a+)+$").unwrap()).is_none());
    }
}

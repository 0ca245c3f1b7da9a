//! Patterns with look-around or back-references.
//!
//! `regex-syntax` has neither, so the translation spells them as groups with telling names.

use regex_syntax::hir::{Class, Dot, Hir, HirKind, Look, Repetition};
use typetight_runtime::__private::pattern::Expression;

pub(super) fn convert(hir: &Hir) -> Expression {
    let all = |parts: &[Hir]| parts.iter().map(convert).collect();
    match hir.kind() {
        HirKind::Empty => Expression::Sequence(Vec::new()),
        HirKind::Literal(literal) => {
            let characters = String::from_utf8_lossy(&literal.0);
            Expression::Sequence(
                characters.chars().map(|own| Expression::Class(vec![(own, own)])).collect(),
            )
        }
        HirKind::Class(Class::Unicode(class)) => {
            Expression::Class(class.iter().map(|range| (range.start(), range.end())).collect())
        }
        HirKind::Class(Class::Bytes(class)) => Expression::Class(
            class.iter().map(|range| (range.start().into(), range.end().into())).collect(),
        ),
        HirKind::Look(Look::Start) => Expression::Start,
        // The translation spells word boundaries with look-around, which leaves no other kind.
        HirKind::Look(_) => Expression::End,
        HirKind::Concat(parts) => Expression::Sequence(all(parts)),
        HirKind::Alternation(options) => Expression::Either(all(options)),
        HirKind::Repetition(repetition) => Expression::Repeat {
            body: convert(&repetition.sub).into(),
            count: (repetition.min as usize, repetition.max.map(|max| max as usize)),
            is_greedy: repetition.greedy,
        },
        HirKind::Capture(capture) => {
            let body = Box::new(convert(&capture.sub));
            let mut words = capture.name.as_deref().unwrap_or_default().split('_');
            let kind = words.next().unwrap_or_default();
            let operand = words.next().and_then(|number| number.parse().ok()).unwrap_or(0);
            match kind {
                "group" => Expression::Group(operand, body),
                "reference" => Expression::BackReference(operand),
                _ => {
                    Expression::Look { body, is_behind: kind == "behind", is_negated: operand == 1 }
                }
            }
        }
    }
}

/// Regular languages that each match is in (`true`) or is not in: the whole without its
/// look-around, and each plain look-ahead at its start.
pub(super) fn consequences(hir: &Hir) -> Vec<(String, bool)> {
    let mut found = vec![(widened(hir).to_string(), true)];
    for (body, is_wanted) in after_start(hir).iter().map_while(look_ahead) {
        if is_wanted || is_regular(body) {
            found.push((format!("^(?:{})", widened(body)), is_wanted));
        }
    }
    found
}

/// The parts that follow the `^` at the start, if there is one.
pub(super) fn after_start(hir: &Hir) -> &[Hir] {
    match hir.kind() {
        HirKind::Concat(parts) if *parts[0].kind() == HirKind::Look(Look::Start) => &parts[1..],
        _ => &[],
    }
}

/// The body of a look-ahead, and whether it has to match.
pub(super) fn look_ahead(hir: &Hir) -> Option<(&Hir, bool)> {
    let HirKind::Capture(capture) = hir.kind() else { return None };
    match convert(hir) {
        Expression::Look { is_behind: false, is_negated, .. } => Some((&capture.sub, !is_negated)),
        _ => None,
    }
}

/// Whether it has no look-around and no back-reference.
pub(super) fn is_regular(hir: &Hir) -> bool {
    let is_extension = match hir.kind() {
        HirKind::Capture(capture) => {
            !capture.name.as_ref().is_some_and(|name| name.starts_with("group_"))
        }
        _ => false,
    };
    !is_extension && hir.kind().subs().iter().all(is_regular)
}

fn widened(hir: &Hir) -> Hir {
    let all = |parts: &[Hir]| parts.iter().map(widened).collect();
    match hir.kind() {
        HirKind::Concat(parts) => Hir::concat(all(parts)),
        HirKind::Alternation(options) => Hir::alternation(all(options)),
        HirKind::Repetition(repetition) => {
            Hir::repetition(repetition.with(widened(&repetition.sub)))
        }
        HirKind::Capture(capture) => match convert(hir) {
            Expression::Group(..) => widened(&capture.sub),
            Expression::Look { .. } => Hir::empty(),
            _ => Hir::repetition(Repetition {
                min: 0,
                max: None,
                greedy: true,
                sub: Hir::dot(Dot::AnyChar).into(),
            }),
        },
        HirKind::Empty | HirKind::Literal(_) | HirKind::Class(_) | HirKind::Look(_) => hir.clone(),
    }
}

//! Finding out how much of an invalid document a type can hold.

use std::collections::HashSet;

use super::gaps::{Gap, Removal};
use super::repair::{Rule, repaired};
use super::{Slips, Tolerant};
use crate::document::Document;
use crate::error::Violation;
use crate::limits;
use crate::read::Reader;
use crate::schema::Schema;
use crate::source::Tree;
use crate::view::AsJson;

/// Each is tried with a reading of its own, so their number is bounded.
const MOST_RULES: usize = 32;

#[cold]
pub(super) fn read<T: Document>(text: &str, is_located: bool) -> Option<Tolerant<T>> {
    let schema = T::SCHEMA.get();
    let whole = Tree::from_json(text).ok()?;
    let (mut violations, exceeded) =
        limits::as_document(|| schema.every_violation(whole.as_json()));
    if exceeded.is_some() {
        return None;
    }
    let mut value = None::<T>;
    let mut decode =
        |reader: &mut Reader<'_>| reader.whole().map(|read| value = Some(read)).is_ok();
    let kept = keep_most(schema, &whole, text, &violations, &mut decode)?;
    let value = value?;

    for violation in value.broken_rules() {
        // Its pointer counts only the items that were kept.
        let start = kept.find(violation.pointer()).map(|(part, _)| part.span.start);
        let pointer =
            start.filter(|&start| start < text.len()).map(|start| whole.pointer_at(start));
        violations.push(match pointer {
            Some(pointer) => violation.moved_to(pointer),
            None => violation,
        });
    }
    let mut violations = whole.locate_all(violations, is_located.then_some(text), false);
    schema.conceal_all(&mut violations, Some(&whole));
    let (gap, removals) = Gap::between(&whole, &kept, text, &value);
    Removal::mark(&removals, &mut violations);
    Some(Tolerant { value, slips: Slips::new(violations, gap) })
}

/// The document that `decode` took last, which is the one that keeps the most.
///
/// Only the type knows which broken rules it can bear, so it is asked: about all limits at once,
/// which is the usual answer, and else about each.
fn keep_most<'a>(
    schema: Schema<'_>,
    whole: &Tree<'a>,
    source: &str,
    violations: &[Violation],
    decode: &mut dyn FnMut(&mut Reader<'_>) -> bool,
) -> Option<Tree<'a>> {
    let mut attempt = |is_borne: &dyn Fn(&Violation) -> bool| {
        let (tree, left) = repaired(schema, whole, is_borne)?;
        tree.check_integers().ok()?;
        let text = tree.to_json(source);
        let excused = ends_around(&text, &left);
        let mut reader = Reader::new(&text);
        reader.excused = &excused;
        reader.is_tolerant = true;
        (limits::as_document(|| decode(&mut reader)) == (true, None)).then_some(tree)
    };
    if let Some(kept) = attempt(&Rule::may_be_borne) {
        return Some(kept);
    }
    // Nothing holds the document itself, so its own violations are the last to be given up on.
    let (bears_root, mut kept) = [false, true].into_iter().find_map(|bears_root| {
        Some((bears_root, attempt(&|violation| bears_root && violation.pointer().is_empty())?))
    })?;
    let mut seen = HashSet::new();
    let mut borne = HashSet::new();
    let rules = violations.iter().filter(|violation| Rule::may_be_borne(violation)).map(Rule::of);
    for rule in rules.filter(|rule| seen.insert(*rule)).take(MOST_RULES) {
        let is_borne = |violation: &Violation| {
            Rule::of(violation) == rule
                || borne.contains(&Rule::of(violation))
                || (bears_root && violation.pointer().is_empty())
        };
        if let Some(more) = attempt(&is_borne) {
            kept = more;
            borne.insert(rule);
        }
    }
    Some(kept)
}

/// Where the values with these violations end in the text, and all that hold them.
fn ends_around(text: &str, violations: &[Violation]) -> Vec<usize> {
    let Some(tree) = violations.first().and_then(|_| Tree::from_json(text).ok()) else {
        return Vec::new();
    };
    let pointers = violations.iter().map(Violation::pointer).flat_map(|pointer| {
        pointer.match_indices('/').map(|(end, _)| &pointer[..end]).chain([pointer])
    });
    let pointers = Vec::from_iter(HashSet::<_>::from_iter(pointers));
    let mut ends = Vec::from_iter(tree.spans_at(&pointers).into_iter().map(|span| span.end));
    ends.sort_unstable();
    ends
}

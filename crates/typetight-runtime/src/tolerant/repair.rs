//! Making a document fit its schema by leaving things out.

use std::collections::HashSet;

use crate::error::Violation;
use crate::limits::{self, MAX_DEPTH};
use crate::schema::Schema;
use crate::source::{Changes, SUPPLIED, Tree};
use crate::view::AsJson;

/// The keyword that a violation breaks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Rule<'v>(&'v str, &'v str, &'v str);

impl<'v> Rule<'v> {
    pub fn of(violation: &'v Violation) -> Self {
        Self(violation.schema_file(), violation.schema_pointer(), violation.keyword())
    }

    /// Whether some type could hold the value all the same. A struct has to have its required fields,
    /// but for those that a condition requires.
    pub fn may_be_borne(violation: &Violation) -> bool {
        match violation.keyword() {
            "required" => violation.is_conditional,
            keyword => {
                !matches!(keyword, "type" | "enum" | "const" | "false" | "additionalProperties")
            }
        }
    }
}

/// The document, and the violations that are left in it. `None` if it would mean something else.
///
/// To leave out a required property breaks its object, so a slip climbs a level in two rounds: `null`
/// is tried in its place, and then the object goes.
pub(super) fn repaired<'a>(
    schema: Schema<'_>,
    whole: &Tree<'a>,
    is_borne: &dyn Fn(&Violation) -> bool,
) -> Option<(Tree<'a>, Vec<Violation>)> {
    let mut tree = whole.clone();
    for _ in 0..3 * MAX_DEPTH {
        let (found, _) = limits::as_document(|| schema.every_violation(tree.as_json()));
        let pointers = Vec::from_iter(found.iter().map(Violation::pointer));
        let mut changes = Changes::default();
        for (violation, span) in found.iter().zip(tree.find_all(&pointers)) {
            let pointer = violation.pointer();
            if span == Some(SUPPLIED) {
                changes.removed.insert(&pointer[..pointer.rfind('/').unwrap_or(0)]);
            } else if is_borne(violation) {
                continue;
            } else if let Some(key) = &violation.missing {
                changes.supplied.entry(pointer).or_default().push(key);
            } else {
                changes.removed.insert(pointer);
            }
        }
        changes.removed.remove("");
        if !changes.removed.is_empty() || !changes.supplied.is_empty() {
            changes.apply(&mut tree, &mut String::new());
            continue;
        }
        let (misread, _) = limits::as_document(|| schema.misread_parts(whole, &tree));
        if misread.is_empty() {
            return Some((tree, found));
        }
        let removed: HashSet<&str> = misread.iter().map(String::as_str).collect();
        if removed.contains("") {
            return None;
        }
        Changes { removed, ..Changes::default() }.apply(&mut tree, &mut String::new());
    }
    None
}

//! Making a document fit its schema by leaving things out.

use std::collections::{HashMap, HashSet};

use crate::error::Violation;
use crate::limits::{self, MAX_DEPTH};
use crate::schema::Schema;
use crate::source::{Content, Member, Tree};
use crate::text::{Span, push_token};
use crate::view::AsJson;

/// It marks a `null` that stands in for a missing property.
pub(super) const SUPPLIED: Span = Span { start: usize::MAX, end: usize::MAX };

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

/// What one round changes, by pointer.
#[derive(Default)]
pub(crate) struct Changes<'v> {
    pub removed: HashSet<&'v str>,
    /// The keys that each object gets, with `null`.
    pub supplied: HashMap<&'v str, Vec<&'v str>>,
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

impl Changes<'_> {
    pub fn apply(&self, tree: &mut Tree<'_>, pointer: &mut String) {
        let length = pointer.len();
        let supplied = self.supplied.get(pointer.as_str());
        let mut is_kept = |token: &str, child: &mut Tree<'_>| {
            pointer.truncate(length);
            push_token(pointer, token);
            let is_kept = !self.removed.contains(pointer.as_str());
            self.apply(child, pointer);
            is_kept
        };
        match &mut tree.content {
            Content::Object(members) => {
                members.retain_mut(|member| is_kept(&member.key, &mut member.value));
                for &key in supplied.into_iter().flatten() {
                    if members.iter().all(|member| member.key != key) {
                        let value = Tree { span: SUPPLIED, content: Content::Null };
                        members.push(Member {
                            key: key.to_owned().into(),
                            key_span: SUPPLIED,
                            value,
                        });
                    }
                }
            }
            Content::Array(items) => {
                let mut indices = 0..;
                items.retain_mut(|item| {
                    is_kept(&indices.next().unwrap_or(0usize).to_string(), item)
                });
            }
            _ => {}
        }
    }
}

//! Taking parts out of a parsed document, and giving it nulls.

use std::collections::{HashMap, HashSet};

use crate::text::{Span, push_token};
use crate::view::{Content, Member, Tree};

/// It marks a `null` that stands in for a missing property.
pub(crate) const SUPPLIED: Span = Span { start: usize::MAX, end: usize::MAX };

/// The changes, by pointer.
#[derive(Default)]
pub(crate) struct Changes<'v> {
    pub removed: HashSet<&'v str>,
    /// The keys that each object gets, with `null`.
    pub supplied: HashMap<&'v str, Vec<&'v str>>,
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

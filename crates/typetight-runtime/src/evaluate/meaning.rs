//! Whether a document still means the same after parts of it were left out.

use std::collections::HashSet;

use super::Evaluation;
use super::place::Node;
use crate::schema::{Keyword, NodeId, Schema};
use crate::text::push_token;
use crate::view::{AsJson, Tree};

impl Schema<'_> {
    /// The pointers of the parts of `kept` that are not what they were in `whole`: a tuple that
    /// lacks an item, or a value that has turned to another branch.
    pub(crate) fn misread_parts(self, whole: &Tree<'_>, kept: &Tree<'_>) -> Vec<String> {
        let mut search = Search {
            evaluation: Evaluation::new(&[]),
            changed: HashSet::new(),
            seen: HashSet::new(),
            misread: Vec::new(),
        };
        search.note_changes(whole, kept);
        search.visit(self, whole, kept, "");
        search.misread
    }
}

struct Search {
    evaluation: Evaluation<'static>,
    /// Where each array and object starts that lacks something, at any depth.
    changed: HashSet<usize>,
    seen: HashSet<(usize, usize)>,
    misread: Vec<String>,
}

/// A member or an item that was kept.
struct Part<'t> {
    key: Option<&'t str>,
    index: usize,
    whole: &'t Tree<'t>,
    kept: &'t Tree<'t>,
}

/// What was kept has its old span, and its old order.
fn kept_parts<'t>(whole: &'t Tree<'t>, kept: &'t Tree<'t>) -> Vec<Part<'t>> {
    let children = |tree: &'t Tree<'t>| {
        let members = tree.members().iter().map(|member| (Some(&*member.key), &member.value));
        members.chain(tree.items().iter().map(|item| (None, item)))
    };
    let mut originals = children(whole);
    let parts = children(kept).enumerate().filter_map(|(index, (key, kept))| {
        let (_, whole) = originals.find(|(_, original)| original.span == kept.span)?;
        Some(Part { key, index, whole, kept })
    });
    parts.collect()
}

impl Search {
    fn note_changes(&mut self, whole: &Tree<'_>, kept: &Tree<'_>) -> bool {
        let parts = kept_parts(whole, kept);
        let mut is_changed = [whole, kept].iter().any(|tree| tree.as_json().count() != parts.len());
        for part in parts {
            is_changed |= self.note_changes(part.whole, part.kept);
        }
        if is_changed {
            self.changed.insert(kept.span.start);
        }
        is_changed
    }

    fn visit(&mut self, schema: Schema<'_>, whole: &Tree<'_>, kept: &Tree<'_>, pointer: &str) {
        let start = kept.span.start;
        if !self.changed.contains(&start) || !self.seen.insert((schema.identity(), start)) {
            return;
        }
        for keyword in schema.keywords() {
            let Some(applied) = self.applied_in_place(schema, keyword, whole, kept) else {
                return self.misread.push(pointer.to_owned());
            };
            for id in applied {
                self.visit(schema.child(id), whole, kept, pointer);
            }
        }
        for part in kept_parts(whole, kept) {
            let mut pointer = pointer.to_owned();
            push_token(&mut pointer, part.key.unwrap_or(&part.index.to_string()));
            for keyword in schema.keywords() {
                for id in applied_to(schema, keyword, &part) {
                    self.visit(schema.child(id), part.whole, part.kept, &pointer);
                }
            }
        }
    }

    /// The subschemas of the keyword that apply to the value itself. `None` if they have changed.
    fn applied_in_place(
        &mut self,
        schema: Schema<'_>,
        keyword: &Keyword,
        whole: &Tree<'_>,
        kept: &Tree<'_>,
    ) -> Option<Vec<NodeId>> {
        let [before, after] = [whole, kept].map(|tree| Node::new(tree.as_json(), 0));
        match keyword {
            Keyword::Ref(_) | Keyword::AllOf(_) => Some(keyword.children()),
            Keyword::AnyOf(branches) | Keyword::OneOf(branches) => {
                let schemas = Vec::from_iter(branches.iter().map(|&id| schema.child(id)));
                let index = self.evaluation.lasting_branch(&schemas, &before, &after)?;
                Some(vec![branches[index]])
            }
            Keyword::If { condition, then, otherwise } => {
                let [held, holds] = [before, after]
                    .map(|node| self.evaluation.probe(schema.child(*condition), &node, None));
                (held == holds).then(|| Vec::from_iter(*if holds { then } else { otherwise }))
            }
            Keyword::PrefixItems(prefix) => {
                let spans = |tree: &Tree<'_>| {
                    Vec::from_iter(tree.items().iter().take(prefix.len()).map(|item| item.span))
                };
                (spans(whole) == spans(kept)).then(Vec::new)
            }
            _ => Some(Vec::new()),
        }
    }
}

fn applied_to(schema: Schema<'_>, keyword: &Keyword, part: &Part<'_>) -> Vec<NodeId> {
    match (keyword, part.key) {
        (Keyword::Properties(properties), Some(key)) => {
            Vec::from_iter(properties.get(key).copied())
        }
        (Keyword::PatternProperties(patterns), Some(key)) => {
            let matching =
                patterns.iter().filter(|(pattern, _)| schema.pattern(*pattern).matches(key));
            matching.map(|&(_, id)| id).collect()
        }
        (Keyword::AdditionalProperties(id) | Keyword::UnevaluatedProperties(id), Some(key))
            if !schema.declares(key) =>
        {
            vec![*id]
        }
        (Keyword::PrefixItems(prefix), None) => Vec::from_iter(prefix.get(part.index).copied()),
        (Keyword::Items(id) | Keyword::UnevaluatedItems(id), None)
            if part.index >= schema.subschema().prefix_items().len() =>
        {
            vec![*id]
        }
        _ => Vec::new(),
    }
}

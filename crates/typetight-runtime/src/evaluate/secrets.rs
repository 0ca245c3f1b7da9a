//! Keeping passwords out of errors, which go to logs and to clients.

use std::collections::HashSet;

use crate::error::{Error, Violation};
use crate::limits::MAX_VIOLATIONS;
use crate::schema::{Keyword, NodeId, Schema};
use crate::source::Tree;
use crate::text::Path;
use crate::view::{AsJson, Json};

/// A value's JSON Pointer, and how a message would show it if it is a string.
type Secret = (String, Option<String>);

impl Schema<'_> {
    /// Takes secret values out of the messages.
    pub(super) fn redact(self, violations: &mut [Violation], json: Json<'_>) {
        if violations.is_empty() {
            return;
        }
        let secrets = self.secrets(json);
        let pointers = HashSet::<&str>::from_iter(secrets.iter().map(|(pointer, _)| &**pointer));
        for violation in violations.iter_mut().filter(|_| !secrets.is_empty()) {
            let pointer = violation.pointer();
            let mut around = pointer.rmatch_indices('/').map(|(end, _)| &pointer[..end]);
            if pointers.contains(pointer) || around.any(|outer| pointers.contains(outer)) {
                violation.omit_value();
            }
            // The reason for a conditional rule may quote a neighbour.
            for shown in
                secrets.iter().filter_map(|(_, shown)| shown.as_deref()).take(MAX_VIOLATIONS)
            {
                violation.replace(shown, "a secret value");
            }
        }
    }

    /// Masks secret values in the excerpts. Without the `tree` of the document, any text may be one.
    pub fn conceal(self, mut error: Error, tree: Option<&Tree<'_>>) -> Error {
        self.conceal_all(error.violations_mut(), tree);
        error
    }

    pub(crate) fn conceal_all(self, violations: &mut [Violation], tree: Option<&Tree<'_>>) {
        let spans = match tree {
            _ if !self.may_have_secrets() => return,
            Some(tree) => (self.secrets(tree.as_json()).iter())
                .filter_map(|(pointer, _)| Some(tree.find(pointer)?.0.span))
                .map(|span| span.start..span.end)
                .collect(),
            None => Vec::from_iter(std::iter::once(0..usize::MAX)),
        };
        violations
            .iter_mut()
            .filter_map(|own| own.excerpt.as_mut())
            .for_each(|own| own.mask(&spans));
    }

    fn may_have_secrets(self) -> bool {
        *self.table.has_secrets.get_or_init(|| {
            let count = self.table.subschemas.len();
            let keywords = self.table.subschemas.iter().flat_map(|own| &own.keywords);
            let mut imported =
                keywords.flat_map(Keyword::children).filter(|child| child.0 >= count);
            self.table.subschemas.iter().any(|own| own.is_secret)
                || imported.any(|child| self.child(child).reaches_secret())
        })
    }

    fn reaches_secret(self) -> bool {
        self.closure(Keyword::children).iter().any(|own| own.subschema().is_secret)
    }

    /// This subschema, and all that `next` leads to.
    fn closure(self, next: fn(&Keyword) -> Vec<NodeId>) -> Vec<Self> {
        let (mut all, mut seen) = (vec![self], HashSet::from([self.identity()]));
        let mut done = 0;
        while let Some(&schema) = all.get(done) {
            let children = schema.keywords().iter().flat_map(next).map(|child| schema.child(child));
            all.extend(children.filter(|child| seen.insert(child.identity())));
            done += 1;
        }
        all
    }

    fn secrets(self, json: Json<'_>) -> Vec<Secret> {
        let mut found = Vec::new();
        if self.may_have_secrets() {
            collect(vec![self], json, &Path::Root, &mut found);
        }
        found
    }
}

/// A value is secret if any branch that could apply to it says so.
fn collect(schemas: Vec<Schema<'_>>, json: Json<'_>, path: &Path<'_>, found: &mut Vec<Secret>) {
    let mut seen = HashSet::new();
    let mut schemas =
        Vec::from_iter(schemas.into_iter().flat_map(|own| own.closure(Keyword::in_place)));
    schemas.retain(|schema| seen.insert(schema.identity()));
    let keywords = || {
        schemas.iter().flat_map(|&schema| schema.keywords().iter().map(move |own| (schema, own)))
    };
    json.resolved(|json| {
        if schemas.iter().any(|schema| schema.subschema().is_secret) {
            return found.push((path.pointer(), json.as_str().map(|_| json.describe())));
        } else if schemas.is_empty() {
            return;
        }
        json.for_each_member(|key, value| {
            let applying = keywords().flat_map(|(schema, keyword)| {
                let nodes = match keyword {
                    Keyword::Properties(properties) => Vec::from_iter(properties.get(key).copied()),
                    Keyword::PatternProperties(all) => all
                        .iter()
                        .filter(|own| schema.pattern(own.0).matches(key))
                        .map(|own| own.1)
                        .collect(),
                    Keyword::AdditionalProperties(rest) | Keyword::UnevaluatedProperties(rest) => {
                        Vec::from_iter((!schema.declares(key)).then_some(*rest))
                    }
                    _ => Vec::new(),
                };
                nodes.into_iter().map(move |node| schema.child(node))
            });
            collect(applying.collect(), value, &Path::Key(path, key), found);
        });
        let mut index = 0;
        json.for_each_item(|item| {
            let applying = keywords().filter_map(|(schema, keyword)| match keyword {
                Keyword::PrefixItems(prefix) => prefix.get(index).map(|&node| schema.child(node)),
                Keyword::Items(rest) | Keyword::UnevaluatedItems(rest) => Some(schema.child(*rest)),
                _ => None,
            });
            collect(applying.collect(), item, &Path::Index(path, index), found);
            index += 1;
        });
    });
}

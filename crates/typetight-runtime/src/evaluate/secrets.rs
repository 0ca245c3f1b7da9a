//! Keeping passwords out of errors, which go to logs and to clients.
//!
//! Where a schema has secrets, a value that it does not account for may be one too: a password
//! under a misspelled key, or in an object that was wrapped in a list.

use std::collections::HashSet;
use std::ops::Range;

use crate::error::{Error, Violation};
use crate::schema::{Keyword, Schema, Table};
use crate::source::Tree;
use crate::text::Path;
use crate::view::{AsJson, Json};

/// The values of one document that may be secret.
#[derive(Default)]
struct Secrets {
    pointers: HashSet<String>,
    /// How a message would show each scalar in them.
    shown: HashSet<String>,
}

impl Schema<'_> {
    /// Takes secret values out of the messages.
    pub(super) fn redact(self, violations: &mut [Violation], json: Json<'_>) {
        if !violations.is_empty() && self.reaches_secret() {
            Secrets::of(self, json).redact(violations);
        }
    }

    /// Masks secret values in the excerpts too. Without the `tree` of the document, any text may be
    /// one.
    pub fn conceal(self, mut error: Error, tree: Option<&Tree<'_>>) -> Error {
        self.conceal_all(error.violations_mut(), tree);
        error
    }

    pub(crate) fn conceal_all(self, violations: &mut [Violation], tree: Option<&Tree<'_>>) {
        if !self.reaches_secret() {
            return;
        }
        let spans = match tree {
            Some(tree) => {
                let secrets = Secrets::of(self, tree.as_json());
                secrets.redact(violations);
                secrets.spans(tree)
            }
            None => Vec::from([Range { start: 0, end: usize::MAX }]),
        };
        for excerpt in violations.iter_mut().filter_map(|violation| violation.excerpt.as_mut()) {
            excerpt.mask(&spans);
        }
    }

    /// Whether it or a subschema that it leads to is secret.
    fn reaches_secret(self) -> bool {
        let known = self.table.reaches_secret.get_or_init(|| holders_of_secrets(self.table));
        // The generator may have added the subschema since.
        known.get(self.id.0).copied().unwrap_or(true)
    }
}

/// For each subschema of the table, whether it [reaches a secret](Schema::reaches_secret).
fn holders_of_secrets(table: &Table) -> Vec<bool> {
    let count = table.subschemas.len();
    let mut holders = vec![Vec::new(); count];
    let mut pending = Vec::new();
    for (index, subschema) in table.subschemas.iter().enumerate() {
        let mut imports = Vec::new();
        for child in subschema.keywords.iter().flat_map(Keyword::children) {
            match holders.get_mut(child.0) {
                Some(holders) => holders.push(index),
                None => imports.push(table.schema(child)),
            }
        }
        // Two tables may import from each other, so an import is walked and not asked.
        if subschema.is_secret || Schema::closure(imports, Keyword::children).iter().any(is_secret)
        {
            pending.push(index);
        }
    }
    let mut reaches = vec![false; count];
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut reaches[index], true) {
            pending.extend(&holders[index]);
        }
    }
    reaches
}

fn is_secret(schema: &Schema<'_>) -> bool {
    schema.subschema().is_secret
}

impl Secrets {
    fn of(schema: Schema<'_>, json: Json<'_>) -> Self {
        let mut secrets = Self::default();
        secrets.collect(vec![schema], json, &Path::Root);
        secrets
    }

    /// A value is secret if any branch that could apply to it says so.
    fn collect(&mut self, schemas: Vec<Schema<'_>>, json: Json<'_>, path: &Path<'_>) {
        if let Json::Foreign(_) = json {
            return json.resolved(|plain| self.collect(schemas, plain, path));
        }
        let schemas = Schema::closure(schemas, Keyword::in_place);
        let may_be_secret = match json {
            Json::Number(_) => schemas.is_empty(),
            // A string may stand where an object with a secret belongs, as `user:password` would.
            Json::String(_) => {
                schemas.is_empty() || schemas.iter().any(|schema| schema.reaches_secret())
            }
            _ => false,
        };
        if may_be_secret || schemas.iter().any(is_secret) {
            self.pointers.insert(path.pointer());
            return self.add_scalars(json);
        }
        json.for_each_member(|key, value| {
            self.collect(member_schemas(&schemas, key), value, &Path::Key(path, key));
        });
        for (index, item) in json.items().into_iter().enumerate() {
            self.collect(item_schemas(&schemas, index), item, &Path::Index(path, index));
        }
    }

    fn add_scalars(&mut self, json: Json<'_>) {
        if let Json::String(_) | Json::Number(_) = json {
            self.shown.insert(json.describe());
        }
        json.for_each_member(|_, value| self.add_scalars(value));
        json.for_each_item(|item| self.add_scalars(item));
    }

    fn redact(&self, violations: &mut [Violation]) {
        for violation in violations {
            let pointer = violation.pointer();
            let holders = pointer.rmatch_indices('/').map(|(end, _)| &pointer[..end]);
            if holders.chain([pointer]).any(|place| self.pointers.contains(place)) {
                violation.omit_value();
            }
            violation.omit_quotes(|shown| self.shown.contains(shown));
        }
    }

    /// Where they stand in the text: in order, and apart from one another.
    fn spans(&self, tree: &Tree<'_>) -> Vec<Range<usize>> {
        let mut spans = tree.spans_at(&Vec::from_iter(self.pointers.iter().map(String::as_str)));
        spans.sort_unstable_by_key(|span| span.start);
        let mut joined: Vec<Range<usize>> = Vec::new();
        for span in spans {
            match joined.last_mut() {
                Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
                _ => joined.push(span.start..span.end),
            }
        }
        joined
    }
}

/// Nothing accounts for an undeclared key beside a secret, which may be that key misspelled.
fn member_schemas<'t>(schemas: &[Schema<'t>], key: &str) -> Vec<Schema<'t>> {
    let mut declared = Vec::new();
    let mut additional = Vec::new();
    for &schema in schemas {
        for keyword in schema.keywords() {
            match keyword {
                Keyword::Properties(all) => {
                    declared.extend(all.get(key).map(|&id| schema.child(id)))
                }
                Keyword::PatternProperties(all) => {
                    let matching = all.iter().filter(|entry| schema.pattern(entry.0).matches(key));
                    declared.extend(matching.map(|entry| schema.child(entry.1)));
                }
                Keyword::AdditionalProperties(rest) | Keyword::UnevaluatedProperties(rest)
                    if !schema.declares(key) =>
                {
                    additional.push(schema.child(*rest));
                }
                _ => {}
            }
        }
    }
    additional.retain(|schema| is_secret(schema) || is_selective(schema));
    if declared.is_empty() && !additional.is_empty() && schemas.iter().any(declares_secret) {
        return Vec::new();
    }
    [declared, additional].concat()
}

fn is_selective(schema: &Schema<'_>) -> bool {
    !schema.is_false() && !schema.keywords().is_empty()
}

fn declares_secret(schema: &Schema<'_>) -> bool {
    let Some(properties) = schema.subschema().properties() else { return false };
    let properties = properties.values().map(|&id| schema.child(id));
    let holders = properties.filter(|property| property.reaches_secret());
    Schema::closure(holders.collect(), Keyword::in_place).iter().any(is_secret)
}

fn item_schemas<'t>(schemas: &[Schema<'t>], index: usize) -> Vec<Schema<'t>> {
    let mut applying = Vec::new();
    for &schema in schemas {
        for keyword in schema.keywords() {
            let id = match keyword {
                Keyword::PrefixItems(prefix) => prefix.get(index),
                Keyword::Items(rest)
                | Keyword::UnevaluatedItems(rest)
                | Keyword::Contains { schema: rest, .. } => Some(rest),
                _ => None,
            };
            applying.extend(id.map(|&id| schema.child(id)));
        }
    }
    applying.retain(|schema| is_secret(schema) || is_selective(schema));
    applying
}

//! The keywords for objects.

use super::Evaluation;
use super::place::{Node, Path, Seen, Site};
use crate::error::Subject;
use crate::json::Json;
use crate::schema::{Keyword, Schema};
use crate::text::{closest, quoted};

impl Evaluation {
    pub(super) fn object(&mut self, site: Site<'_, '_>, mut seen: Option<&mut Seen>) -> bool {
        let Site { node, path, .. } = site;
        let members = node.children();
        match *site.keyword {
            Keyword::Properties(properties) => self.all(site, properties, |this, (key, schema)| {
                node.find(key)
                    .is_none_or(|index| this.child(schema, site, index, seen.as_deref_mut()))
            }),
            Keyword::PatternProperties(patterns) => {
                self.all(site, patterns, |this, (pattern, schema)| {
                    this.all(site, 0..members.len(), |this, index| {
                        !this.search(pattern, members[index].0)
                            || this.child(schema, site, index, seen.as_deref_mut())
                    })
                })
            }
            Keyword::AdditionalProperties(schema) => {
                self.all(site, 0..members.len(), |this, index| {
                    this.declares(site.schema, members[index].0)
                        || this.undeclared(schema, site, index, seen.as_deref_mut())
                })
            }
            Keyword::UnevaluatedProperties(schema) => {
                let others = seen.as_deref().map(Seen::others).unwrap_or_default();
                self.all(site, others, |this, index| {
                    this.undeclared(schema, site, index, seen.as_deref_mut())
                })
            }
            Keyword::DependentSchemas(dependents) => {
                self.all(site, dependents, |this, (key, schema)| {
                    node.find(key).is_none() || this.schema(schema, node, path, seen.as_deref_mut())
                })
            }
            _ => self.keys(site),
        }
    }

    /// The keywords that look at keys alone.
    fn keys(&mut self, site: Site<'_, '_>) -> bool {
        let node = site.node;
        let count = node.children().len();
        match *site.keyword {
            Keyword::Required(keys) => self.all(site, keys, |this, key| {
                node.find(key).is_some()
                    || this.fail(site, || format!("missing required property {}", quoted(key)))
            }),
            Keyword::DependentRequired(dependents) | Keyword::Dependencies(dependents) => {
                let present = dependents.iter().filter(|(key, _)| node.find(key).is_some());
                let pairs =
                    present.flat_map(|(key, needs)| needs.iter().map(move |needed| (key, needed)));
                self.all(site, pairs, |this, (key, needed)| {
                    node.find(needed).is_some()
                        || this.fail(site, || {
                            format!(
                                "missing property {}, which {} requires",
                                quoted(needed),
                                quoted(key)
                            )
                        })
                })
            }
            Keyword::PropertyNames(schema) => self.all(site, 0..count, |this, index| {
                let start = this.violations.len();
                let key = Node::new(Json::String(node.children()[index].0));
                let valid = this.schema(schema, &key, site.child_path(index).as_ref(), None);
                this.blame_key(start);
                valid
            }),
            Keyword::MinProperties(limit) => {
                count as u64 >= limit || self.wrong_count(site, "at least", limit, "property")
            }
            Keyword::MaxProperties(limit) => {
                count as u64 <= limit || self.wrong_count(site, "at most", limit, "property")
            }
            _ => true,
        }
    }

    pub(super) fn declares(&mut self, schema: &Schema, key: &str) -> bool {
        schema.properties().iter().any(|property| property.0 == key)
            || schema.pattern_properties().iter().any(|(pattern, _)| self.search(pattern, key))
    }

    /// Applies the schema for undeclared properties to one of them.
    fn undeclared(
        &mut self,
        schema: &'static Schema,
        site: Site<'_, '_>,
        index: usize,
        seen: Option<&mut Seen>,
    ) -> bool {
        if !schema.is_false() {
            return self.child(schema, site, index, seen);
        }
        self.report(site, |path| {
            let key = site.node.children()[index].0;
            let unused = site
                .schema
                .properties()
                .iter()
                .map(|property| property.0)
                .filter(|name| site.node.find(name).is_none());
            site.violation(
                &Path::Key(path, key),
                site.keyword.name(),
                format!("unknown property {}", quoted(key)),
            )
            .with_help(closest(key, unused).map(|meant| format!("did you mean {}?", quoted(meant))))
            .about(Subject::Key)
        })
    }
}

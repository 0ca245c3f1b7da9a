//! The keywords for arrays.

use super::Evaluation;
use super::place::{Path, Seen, Site};
use crate::compare::first_repeat;
use crate::schema::{Keyword, Schema};
use crate::text::{counted, describe};

impl Evaluation {
    pub(super) fn array(&mut self, site: Site<'_, '_>, mut seen: Option<&mut Seen>) -> bool {
        let items = site.node.children();
        let count = items.len();
        match *site.keyword {
            Keyword::PrefixItems(prefix) => {
                self.all(site, prefix.iter().take(count).enumerate(), |this, (index, schema)| {
                    this.child(schema, site, index, seen.as_deref_mut())
                })
            }
            Keyword::Items(schema) => {
                self.all(site, site.schema.prefix_length()..count, |this, index| {
                    this.child(schema, site, index, seen.as_deref_mut())
                })
            }
            Keyword::UnevaluatedItems(schema) => {
                let others = seen.as_deref().map(Seen::others).unwrap_or_default();
                self.all(site, others, |this, index| {
                    this.child(schema, site, index, seen.as_deref_mut())
                })
            }
            Keyword::Contains { schema, min, max, evaluates } => {
                self.contains(site, schema, (min, max), seen.filter(|_| evaluates))
            }
            Keyword::MinItems(limit) => {
                count as u64 >= limit || self.wrong_count(site, "at least", limit, "item")
            }
            Keyword::MaxItems(limit) => {
                count as u64 <= limit || self.wrong_count(site, "at most", limit, "item")
            }
            Keyword::UniqueItems => {
                first_repeat(count, &|index| items[index].1.json).is_none_or(|(first, second)| {
                    self.fail(site, || {
                        format!(
                            "expected unique items, found {} at both {first} and {second}",
                            describe(items[first].1.json)
                        )
                    })
                })
            }
            _ => true,
        }
    }

    pub(super) fn wrong_count(
        &mut self,
        site: Site<'_, '_>,
        bound: &str,
        limit: u64,
        noun: &str,
    ) -> bool {
        self.fail(site, || {
            format!(
                "expected {bound} {}, found {}",
                counted(limit, noun),
                site.node.children().len()
            )
        })
    }

    fn contains(
        &mut self,
        site: Site<'_, '_>,
        schema: &'static Schema,
        (min, max): (u64, Option<u64>),
        mut seen: Option<&mut Seen>,
    ) -> bool {
        let mut found = 0;
        for (index, (_, item)) in site.node.children().iter().enumerate() {
            if self.probe(schema, item, None) {
                found += 1;
                seen.iter_mut().for_each(|seen| seen.mark(index));
            }
        }
        let (keyword, bound, limit) = match max {
            Some(max) if found > max => ("maxContains", "at most", max),
            _ if found >= min => return true,
            _ => (if min == 1 { "contains" } else { "minContains" }, "at least", min),
        };
        self.report(site, |path: &Path<'_>| {
            let message = format!(
                "expected {bound} {} fitting \"contains\", found {found}",
                counted(limit, "item")
            );
            site.violation(path, keyword, message)
        })
    }
}

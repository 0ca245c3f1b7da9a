//! The keywords for arrays.

use serde_json::Value;

use super::Evaluation;
use super::place::{Seen, Site};
use crate::schema::{NodeId, Schema};
use crate::text::{Path, counted, quoted};
use crate::view::{AsJson, Json, first_repeat};
use crate::write::Plain;

impl Evaluation<'_> {
    /// Applies to each item the subschema that `select` gives for its index and whether it is seen.
    pub(super) fn items(
        &mut self,
        site: Site<'_, '_>,
        mut seen: Option<&mut Seen>,
        select: &dyn Fn(usize, bool) -> Option<NodeId>,
    ) -> bool {
        let mut is_valid = true;
        let mut index = 0;
        site.node.json.for_each_item(|item| {
            self.steps += 1;
            if (is_valid || !self.is_done(site.path))
                && let Some(schema) =
                    select(index, seen.as_ref().is_some_and(|seen| seen.has(index)))
            {
                seen.iter_mut().for_each(|seen| seen.mark(index));
                let path = site.path.map(|path| Path::Index(path, index));
                is_valid &= self.part(site.schema.child(schema), site.node, item, path.as_ref());
            }
            index += 1;
        });
        is_valid
    }

    #[inline(never)]
    pub(super) fn unique_items(&mut self, site: Site<'_, '_>) -> bool {
        let items = site.node.json.items();
        self.steps += items.len();
        first_repeat(items.len(), &|index| items[index]).is_none_or(|(first, second)| {
            self.report(site, |path| {
                let found = items[first].describe();
                let message =
                    format!("expected unique items, found {found} at both {first} and {second}");
                let mut violation = site.violation(path, site.keyword.name(), message);
                violation.note_quote("found", found);
                violation
            })
        })
    }

    #[inline(never)]
    pub(super) fn unique_keys(&mut self, site: Site<'_, '_>, keys: &[(String, Value)]) -> bool {
        let items = site.node.json.items();
        self.steps += items.len();
        let identity = |item: Json<'_>| -> Value {
            keys.iter()
                .map(|(key, absent)| {
                    item.get(key).map_or_else(
                        || absent.clone(),
                        |part| serde_json::to_value(Plain(part)).unwrap_or_default(),
                    )
                })
                .collect()
        };
        let identities: Vec<Value> = items.iter().map(|item| item.resolved(identity)).collect();
        first_repeat(items.len(), &|index| identities[index].as_json()).is_none_or(
            |(first, second)| {
                self.fail(site, || {
                    let keys = Vec::from_iter(keys.iter().map(|(key, _)| quoted(key))).join(" or ");
                    format!(
                        "expected items that differ in {keys}, found the same at both {first} and \
                         {second}"
                    )
                })
            },
        )
    }

    pub(super) fn contains(
        &mut self,
        site: Site<'_, '_>,
        schema: Schema<'_>,
        (min, max): (u64, Option<u64>),
        mut seen: Option<&mut Seen>,
    ) -> bool {
        let mut found = 0;
        let mut index = 0;
        site.node.json.for_each_item(|item| {
            if self.probe(schema, &site.node.child(item), None) {
                found += 1;
                seen.iter_mut().for_each(|seen| seen.mark(index));
            }
            index += 1;
        });
        let (keyword, bound, limit) = match max {
            Some(max) if found > max => ("maxContains", "at most", max),
            _ if found >= min => return true,
            _ => (if min == 1 { "contains" } else { "minContains" }, "at least", min),
        };
        self.report(site, |path| {
            let wanted = counted(limit, "item");
            site.violation(
                path,
                keyword,
                format!("expected {bound} {wanted} fitting \"contains\", found {found}"),
            )
        })
    }
}

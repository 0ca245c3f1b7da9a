//! The keywords for objects.

use super::place::{Seen, Site};
use super::{Evaluation, messages};
use crate::error::Subject;
use crate::schema::{Keyword, NodeId, Schema};
use crate::text::{Path, quoted};
use crate::view::Json;

impl Evaluation<'_> {
    /// Applies to each member from the `first` on the subschema that `select` gives for its index,
    /// its key and whether it is seen.
    #[inline(never)]
    pub(super) fn members(
        &mut self,
        site: Site<'_, '_>,
        mut seen: Option<&mut Seen>,
        first: usize,
        mut select: impl FnMut(usize, &str, bool) -> Option<NodeId>,
    ) -> bool {
        let takes_the_rest = matches!(
            site.keyword,
            Keyword::AdditionalProperties(_) | Keyword::UnevaluatedProperties(_)
        );
        self.all(
            site,
            site.node.members().iter().enumerate().skip(first),
            |this, (index, &(key, value))| {
                let is_seen = seen.as_ref().is_some_and(|seen| seen.has(index));
                let Some(schema) = select(index, key, is_seen).map(|id| site.schema.child(id))
                else {
                    return true;
                };
                if takes_the_rest && schema.is_false() {
                    return this.report(site, |path| messages::unknown_property(site, path, key));
                }
                seen.iter_mut().for_each(|seen| seen.mark(index));
                let path = site.path.map(|path| Path::Key(path, key));
                this.part(schema, site.node, value, path.as_ref())
            },
        )
    }

    pub(super) fn required(&mut self, site: Site<'_, '_>, keys: &[String]) -> bool {
        self.all(site, keys, |this, key| {
            site.node.has(key)
                || this.report(site, |path| {
                    let message = format!("missing required property {}", quoted(key));
                    site.violation(path, site.keyword.name(), message).missing(key)
                })
        })
    }

    pub(super) fn dependent_required(
        &mut self,
        site: Site<'_, '_>,
        keys: &[(String, Vec<String>)],
    ) -> bool {
        let present = keys.iter().filter(|(key, _)| site.node.has(key));
        let pairs = present.flat_map(|(key, needs)| needs.iter().map(move |needed| (key, needed)));
        self.all(site, pairs, |this, (key, needed)| {
            site.node.has(needed)
                || this.fail(site, || {
                    format!("missing property {}, which {} requires", quoted(needed), quoted(key))
                })
        })
    }

    pub(super) fn property_names(&mut self, site: Site<'_, '_>, schema: Schema<'_>) -> bool {
        self.all(site, site.node.members(), |this, &(key, _)| {
            let start = this.violations.len();
            let path = site.path.map(|path| Path::Key(path, key));
            let is_valid =
                this.schema(schema, &site.node.child(Json::String(key)), path.as_ref(), None);
            this.violations[start..]
                .iter_mut()
                .for_each(|violation| violation.subject = Subject::Key);
            is_valid
        })
    }
}

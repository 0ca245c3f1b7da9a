//! What each keyword means.

use super::place::{Seen, Site};
use super::{Evaluation, direct, messages, reasons};
use crate::schema::{Keyword, NodeId, Types};

impl Evaluation<'_> {
    pub(super) fn keyword(&mut self, site: Site<'_, '_>, mut seen: Option<&mut Seen>) -> bool {
        use Keyword::*;
        let Site { schema, keyword, node, path } = site;
        let json = node.json;
        if keyword.concerns() != Types::ALL && !keyword.concerns().overlaps(node.types) {
            return true;
        }
        match keyword {
            False | Type(_) | Const(_) | Enum(_) | Minimum(_) | Maximum(_) | MultipleOf(_)
            | MinLength(_) | MaxLength(_) | Format(_) | MinItems(_) | MinProperties(_)
            | MaxItems(_) | MaxProperties(_) => {
                direct::at_keyword(schema, keyword, json) == Some(true)
                    || self.report(site, |path| messages::unmet(site, path))
            }
            Pattern(pattern) => {
                let pattern = schema.pattern(*pattern);
                let verdict = pattern.search(json.as_str().unwrap_or_default());
                verdict == Some(true)
                    || self.report(site, |path| {
                        messages::unmatched(site, path, &pattern.source, verdict.is_none())
                    })
            }
            PrefixItems(prefix) => self.items(site, seen, &|index, _| prefix.get(index).copied()),
            Items(rest) => {
                let skipped = schema.subschema().prefix_items().len();
                self.items(site, seen, &|index, _| (index >= skipped).then_some(*rest))
            }
            UnevaluatedItems(rest) => {
                self.items(site, seen, &|_, is_seen| (!is_seen).then_some(*rest))
            }
            Contains { schema: wanted, min, max, evaluates } => self.contains(
                site,
                schema.child(*wanted),
                (*min, *max),
                seen.filter(|_| *evaluates),
            ),
            UniqueItems => self.unique_items(site),
            UniqueKeys(keys) => self.unique_keys(site, keys),
            Properties(properties) => {
                let mut declared = 0u64;
                let is_valid = self.members(site, seen, 0, |index, key, _| {
                    let bit = if index < 64 { 1 << index } else { 0 };
                    properties.get(key).copied().inspect(|_| declared |= bit)
                });
                node.declared_by.set((schema.subschema(), declared.trailing_ones() as usize));
                is_valid
            }
            PatternProperties(patterns) => self.all(site, patterns, |this, &(pattern, value)| {
                let select =
                    |_, key: &str, _| schema.pattern(pattern).matches(key).then_some(value);
                this.members(site, seen.as_deref_mut(), 0, select)
            }),
            AdditionalProperties(rest) => {
                let (declarer, count) = node.declared_by.get();
                let declared = if std::ptr::eq(declarer, schema.subschema()) { count } else { 0 };
                self.members(site, seen, declared, |_, key, _| {
                    (!schema.declares(key)).then_some(*rest)
                })
            }
            UnevaluatedProperties(rest) => {
                self.members(site, seen, 0, |_, _, is_seen| (!is_seen).then_some(*rest))
            }
            PropertyNames(names) => self.property_names(site, schema.child(*names)),
            Required(keys) => self.required(site, keys),
            DependentRequired { keys, legacy: _ } => self.dependent_required(site, keys),
            DependentSchemas(dependents) => self.all(site, dependents, |this, (key, dependent)| {
                let start = this.violations.len();
                let is_valid = !node.has(key)
                    || this.schema(schema.child(*dependent), node, path, seen.as_deref_mut());
                reasons::name_presence(&mut this.violations[start..], key);
                is_valid
            }),
            Ref(target) => self.reference(schema.child(*target), site, seen),
            AllOf(parts) => self.all(site, parts, |this, part| {
                this.schema(schema.child(*part), node, path, seen.as_deref_mut())
            }),
            AnyOf(branches) => self.any_of(branches, site, seen),
            OneOf(branches) => self.one_of(branches, site, seen),
            Not(forbidden) => {
                let forbidden = schema.child(*forbidden);
                !self.probe(forbidden, node, None)
                    || self.fail(site, || messages::forbidden(forbidden, json))
            }
            If { condition, then, otherwise } => {
                self.conditional(site, *condition, [*then, *otherwise], seen)
            }
        }
    }

    fn conditional(
        &mut self,
        site: Site<'_, '_>,
        condition: NodeId,
        [then, otherwise]: [Option<NodeId>; 2],
        mut seen: Option<&mut Seen>,
    ) -> bool {
        let Site { schema, node, path, .. } = site;
        let condition = schema.child(condition);
        let branch =
            if self.probe(condition, node, seen.as_deref_mut()) { then } else { otherwise };
        let start = self.violations.len();
        let is_valid =
            branch.is_none_or(|branch| self.schema(schema.child(branch), node, path, seen));
        reasons::name_condition(&mut self.violations[start..], condition, node.json);
        is_valid
    }
}

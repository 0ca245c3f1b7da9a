//! What each keyword means.

use super::place::{Seen, Site};
use super::{Evaluation, messages};
use crate::schema::{Bound, Keyword, NodeId, Types};
use crate::text::{at_least_chars, at_most_chars};
use crate::view::{AsJson, Json, at_least, at_most, equal};

impl Evaluation<'_> {
    pub(super) fn keyword(&mut self, site: Site<'_, '_>, mut seen: Option<&mut Seen>) -> bool {
        use Keyword::*;
        let Site { schema, keyword, node, path } = site;
        let json = node.json;
        if keyword.concerns() != Types::ALL && !keyword.concerns().overlaps(node.types) {
            return true;
        }
        let text = json.as_str().unwrap_or_default();
        let number = if let Json::Number(number) = json { number } else { 0.into() };
        let relation =
            |Bound { exclusive, .. }: &Bound, strict: &'static str, loose: &'static str| {
                if *exclusive { strict } else { loose }
            };
        match keyword {
            False => self.report(site, |path| messages::no_value(site, path)),
            Type(types) => {
                types.overlaps(node.types)
                    || self.report(site, |path| messages::wrong_type(site, path, *types))
            }
            Const(value) => {
                equal(value.as_json(), json)
                    || self.report(site, |path| messages::wrong_value(site, path, json, &[value]))
            }
            Enum(values) => {
                values.has(json)
                    || self.report(site, |path| {
                        messages::wrong_value(site, path, json, &Vec::from_iter(values.iter()))
                    })
            }
            Minimum(bound) => {
                bound.admits_above(number)
                    || self.fail(site, || {
                        messages::wrong_number(
                            relation(bound, "more than", "at least"),
                            bound.limit,
                            number,
                        )
                    })
            }
            Maximum(bound) => {
                bound.admits_below(number)
                    || self.fail(site, || {
                        messages::wrong_number(
                            relation(bound, "less than", "at most"),
                            bound.limit,
                            number,
                        )
                    })
            }
            MultipleOf(divisor) => {
                number.is_multiple_of(*divisor)
                    || self.fail(site, || messages::wrong_number("a multiple of", *divisor, number))
            }
            MinLength(limit) => {
                at_least_chars(text, *limit)
                    || self.fail(site, || messages::wrong_length("at least", *limit, text))
            }
            MaxLength(limit) => {
                at_most_chars(text, *limit)
                    || self.fail(site, || messages::wrong_length("at most", *limit, text))
            }
            Pattern(pattern) => {
                let pattern = schema.pattern(*pattern);
                let verdict = pattern.search(text);
                verdict == Some(true)
                    || self.report(site, |path| {
                        messages::unmatched(site, path, &pattern.source, verdict.is_none())
                    })
            }
            Format(format) => {
                format.matches(text) || self.fail(site, || messages::wrong_format(format, text))
            }
            MinItems(limit) | MinProperties(limit) => {
                at_least(json.count(), *limit)
                    || self.fail(site, || messages::wrong_count("at least", *limit, json))
            }
            MaxItems(limit) | MaxProperties(limit) => {
                at_most(json.count(), *limit)
                    || self.fail(site, || messages::wrong_count("at most", *limit, json))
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
                let mut declared = 0;
                let is_valid = self.members(site, seen, |key, _| {
                    properties.get(key).copied().inspect(|_| declared += 1)
                });
                if declared == node.members().len() {
                    node.declared_by.set(schema.subschema());
                }
                is_valid
            }
            PatternProperties(patterns) => self.all(site, patterns, |this, &(pattern, value)| {
                let select = |key: &str, _| schema.pattern(pattern).matches(key).then_some(value);
                this.members(site, seen.as_deref_mut(), select)
            }),
            AdditionalProperties(rest) => {
                std::ptr::eq(node.declared_by.get(), schema.subschema())
                    || self.members(site, seen, |key, _| (!schema.declares(key)).then_some(*rest))
            }
            UnevaluatedProperties(rest) => {
                self.members(site, seen, |_, is_seen| (!is_seen).then_some(*rest))
            }
            PropertyNames(names) => self.property_names(site, schema.child(*names)),
            Required(keys) => self.required(site, keys),
            DependentRequired { keys, legacy: _ } => self.dependent_required(site, keys),
            DependentSchemas(dependents) => self.all(site, dependents, |this, (key, dependent)| {
                !node.has(key)
                    || this.schema(schema.child(*dependent), node, path, seen.as_deref_mut())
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
        messages::name_condition(&mut self.violations[start..], condition, node.json);
        is_valid
    }
}

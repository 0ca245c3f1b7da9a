//! The rustdoc of generated items: descriptions, constraints, and the place in the schema.

use indexmap::IndexSet;
use proc_macro2::TokenStream;
use typetight_schema::model::{Bound, Keyword, NodeId};
use typetight_schema::words::snake;

use super::Emitter;
use super::literals::json_text;
use super::markdown::{blocks, code, long_code};
use super::prose::prose;
use crate::ir::{Alias, Check, ExtraMap, Field, Listed, Shape, Ty, TypeDef, Variant};

impl Emitter<'_> {
    pub(super) fn type_docs(&self, definition: &TypeDef) -> String {
        let model = self.model;
        let mut text = definition.description.as_deref().map(prose).unwrap_or_default();
        text.push(match definition.is_shared {
            true => "Several places in the schema have this type.".into(),
            false => self.origin(definition.origin.node),
        });
        let keywords = model.flatten(&definition.nodes).into_iter().map(|atom| &model[atom]);
        let is_listed = matches!(definition.shape, Shape::Listed(_));
        let stated = keywords
            .filter(|keyword| !is_listed && keyword.concerns().overlaps(definition.types))
            .filter_map(|keyword| self.constraint(keyword));
        let conditions = definition.checks.iter().filter_map(|&check| self.condition(check));
        let constraints: IndexSet<String> =
            stated.chain(conditions).map(|constraint| format!("- {constraint}")).collect();
        text.extend((!constraints.is_empty()).then(|| Vec::from_iter(constraints).join("\n")));
        if !definition.limits.is_empty() {
            text.push("A value that breaks a limit of one of its parts fails to serialize.".into());
        }
        if !definition.checks.is_empty() && !matches!(definition.shape, Shape::Checked { .. }) {
            text.push("A value that breaks one of these conditions fails to serialize.".into());
        }
        text.extend(self.unenforced(&definition.nodes));
        text.join("\n\n")
    }

    fn unenforced(&self, nodes: &[NodeId]) -> Option<String> {
        let parts = self.model.conjuncts(nodes);
        let rules = parts.iter().flat_map(|&node| &self.model[node].annotations.unenforced);
        let rules: String = rules.map(|rule| format!("\n- CEL: {}", long_code(rule))).collect();
        (!rules.is_empty()).then(|| {
            format!(
                "The API server also demands the following, which is not checked here.\n{rules}"
            )
        })
    }

    pub(super) fn alias_docs(&self, alias: &Alias) -> TokenStream {
        blocks(
            self.model[alias.node]
                .annotations
                .text()
                .into_iter()
                .flat_map(prose)
                .chain([self.origin(alias.node)]),
        )
    }

    pub(super) fn field_docs(&self, field: &Field) -> String {
        let model = self.model;
        let annotations = || {
            field
                .nodes
                .iter()
                .flat_map(|&node| [node, model.essence(node)])
                .map(|node| &model[node].annotations)
        };
        let mut text = field.description.as_deref().map(prose).unwrap_or_default();
        // The rest is on the type.
        if field.ty.solid().is_some_and(|id| self.program[id].description == field.description) {
            text.truncate(1);
        }
        let mut facts = Vec::new();
        let is_respelled = snake(&field.key) != field.name.trim_end_matches('_');
        facts.extend(is_respelled.then(|| format!("Its key is {}.", code(&field.key))));
        facts.extend(
            (field.required && field.fill.is_none() && matches!(field.ty, Ty::Nullable(_)))
                .then(|| "It is always there; `None` is `null`.".into()),
        );
        facts.extend(
            field
                .default
                .as_ref()
                .map(|default| format!("Its default is {}.", code(&json_text(default)))),
        );
        facts.extend(field.spills.then(|| {
            "The schema gives it this type only under a condition. Any other value is among the \
             properties without a field."
                .into()
        }));
        // Otherwise they are on its type.
        if field.ty.solid().is_none() && self.choices.is_plain(&field.nodes) {
            let keywords = model.flatten(&field.nodes).into_iter();
            let limits =
                IndexSet::<_>::from_iter(keywords.filter_map(|atom| self.constraint(&model[atom])));
            facts.extend(
                (!limits.is_empty())
                    .then(|| format!("Limits: {}.", Vec::from_iter(limits).join(", "))),
            );
        }
        facts.extend(annotations().any(|own| own.read_only).then(|| "It is read-only.".into()));
        facts.extend(annotations().any(|own| own.write_only).then(|| "It is write-only.".into()));
        text.extend((!facts.is_empty()).then(|| facts.join(" ")));
        text.extend(self.unenforced(&field.nodes).filter(|_| field.ty.solid().is_none()));
        text.join("\n\n")
    }

    pub(super) fn map_docs(&self, map: &ExtraMap) -> String {
        match map.pattern {
            Some(pattern) => format!(
                "The other properties whose keys match {}.",
                code(&self.model[pattern].source)
            ),
            None => "The properties that have no field of their own.".into(),
        }
    }

    /// The name of a string's variant speaks for itself.
    pub(super) fn listed_docs(&self, listed: &Listed) -> String {
        let value = (!listed.value.is_string())
            .then(|| format!("Written as {}.", code(&json_text(&listed.value))));
        Vec::from_iter(listed.description.iter().flat_map(|text| prose(text)).chain(value))
            .join("\n\n")
    }

    pub(super) fn variant_docs(&self, variant: &Variant) -> String {
        variant.description.as_deref().map(prose).unwrap_or_default().join("\n\n")
    }

    /// A check that no constraint has put into words.
    fn condition(&self, check: Check) -> Option<String> {
        let place = |pointer: &str| code(&format!("#{pointer}"));
        match check.atom().map(|atom| &self.model[atom]) {
            Some(keyword) if self.constraint(keyword).is_some() => None,
            // A value need not meet an `if`, only the branch that this picks.
            Some(Keyword::If { .. }) => Some(format!(
                "follows the conditional rule at {}",
                place(&self.model[check.node].pointer)
            )),
            _ => Some(format!("meets {}", place(&check.pointer(self.model)))),
        }
    }

    fn origin(&self, node: NodeId) -> String {
        let node = &self.model[node];
        let fragment =
            if node.pointer.is_empty() { String::new() } else { format!("#{}", node.pointer) };
        format!("From {}.", code(&format!("{}{fragment}", self.model[node.document].name)))
    }

    fn constraint(&self, keyword: &Keyword) -> Option<String> {
        let counted = |bound: &str, limit: u64, one: &str, many: &str| {
            format!("{bound} {limit} {}", if limit == 1 { one } else { many })
        };
        Some(match *keyword {
            Keyword::Minimum(Bound { limit, exclusive }) => {
                format!("{} {limit}", if exclusive { "more than" } else { "at least" })
            }
            Keyword::Maximum(Bound { limit, exclusive }) => {
                format!("{} {limit}", if exclusive { "less than" } else { "at most" })
            }
            Keyword::MultipleOf(divisor) => format!("a multiple of {divisor}"),
            Keyword::MinLength(limit) => counted("at least", limit, "character", "characters"),
            Keyword::MaxLength(limit) => counted("at most", limit, "character", "characters"),
            Keyword::Pattern(pattern) => format!("matches {}", code(&self.model[pattern].source)),
            Keyword::Format(format) => format!("has the format {}", code(format.name)),
            Keyword::MinItems(limit) => counted("at least", limit, "item", "items"),
            Keyword::MaxItems(limit) => counted("at most", limit, "item", "items"),
            Keyword::UniqueKeys(ref keys) => format!(
                "no two items with the same {}",
                Vec::from_iter(keys.iter().map(|(key, _)| code(key))).join(" and ")
            ),
            Keyword::UniqueItems => "no item twice".into(),
            Keyword::MinProperties(limit) => counted("at least", limit, "property", "properties"),
            Keyword::MaxProperties(limit) => counted("at most", limit, "property", "properties"),
            _ => return None,
        })
    }
}

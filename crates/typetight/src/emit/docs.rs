//! The rustdoc of generated items: descriptions, constraints, and the place in the schema.

use indexmap::IndexSet;
use proc_macro2::TokenStream;
use typetight_runtime::__private::Types;

use super::Emitter;
use super::literals::json_text;
use super::markdown::{blocks, code, line, prose};
use crate::ir::{Alias, ExtraMap, Field, Listed, Shape, Ty, TypeDef, Variant};
use crate::model::{Bound, Keyword, NodeId};

impl Emitter<'_> {
    pub(super) fn type_docs(&self, definition: &TypeDef) -> TokenStream {
        let model = self.model;
        let mut text = definition.description.as_deref().map(prose).unwrap_or_default();
        text.push(self.origin(definition.anchor));
        let keywords = model.flatten(&definition.nodes).into_iter().map(|atom| &model[atom]);
        let is_listed = matches!(definition.shape, Shape::Listed(_));
        let stated = keywords
            .filter(|keyword| !is_listed && keyword.concerns().overlaps(definition.types))
            .filter_map(|keyword| self.constraint(keyword));
        let conditions = definition.checks.iter().filter(|check| {
            !matches!(
                check.keyword,
                Some("minProperties" | "maxProperties" | "minItems" | "maxItems" | "uniqueItems")
            )
        });
        let conditions = conditions
            .map(|check| format!("meets {}", code(&format!("#{}", check.pointer(model)))));
        let constraints: IndexSet<String> =
            stated.chain(conditions).map(|constraint| format!("- {constraint}")).collect();
        text.extend((!constraints.is_empty()).then(|| Vec::from_iter(constraints).join("\n")));
        if !definition.checks.is_empty() && !matches!(definition.shape, Shape::Checked { .. }) {
            text.push("A value that breaks one of these conditions fails to serialize.".into());
        }
        blocks(text)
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

    pub(super) fn field_docs(&self, field: &Field) -> TokenStream {
        let model = self.model;
        let annotations = || {
            field
                .nodes
                .iter()
                .flat_map(|&node| [node, model.essence(node)])
                .map(|node| &model[node].annotations)
        };
        let mut text =
            annotations().find_map(|annotations| annotations.text()).map(prose).unwrap_or_default();
        let mut facts = Vec::new();
        facts.extend(
            (text.is_empty() || field.key != field.name)
                .then(|| format!("The property {}.", code(&field.key))),
        );
        facts.extend(
            (field.required && matches!(field.ty, Ty::Nullable(_)))
                .then(|| "It is always there; `None` is `null`.".into()),
        );
        facts.extend(
            field
                .default
                .as_ref()
                .map(|default| format!("Its default is {}.", code(&json_text(default)))),
        );
        facts.extend(
            annotations()
                .any(|annotations| annotations.deprecated)
                .then(|| "It is deprecated.".into()),
        );
        text.extend((!facts.is_empty()).then(|| facts.join(" ")));
        blocks(text)
    }

    pub(super) fn map_docs(&self, map: &ExtraMap) -> TokenStream {
        match map.pattern {
            Some(pattern) => line(&format!(
                "The other properties whose keys match {}.",
                code(&self.model[pattern].source)
            )),
            None => line("The properties that have no field of their own."),
        }
    }

    pub(super) fn listed_docs(&self, listed: &Listed) -> TokenStream {
        blocks(
            listed
                .description
                .iter()
                .flat_map(|text| prose(text))
                .chain([format!("The value {}.", code(&json_text(&listed.value)))]),
        )
    }

    pub(super) fn variant_docs(&self, variant: &Variant) -> TokenStream {
        let described = variant.description.as_deref().map(prose).filter(|text| !text.is_empty());
        let types: Vec<String> = variant.types.names().into_iter().map(code).collect();
        blocks(described.unwrap_or_else(|| match variant.types {
            Types::ALL => vec!["Any other value.".into()],
            Types::FRACTION => vec!["A number that is not whole.".into()],
            _ => vec![format!("A value of the type {}.", types.join(" or "))],
        }))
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
            Keyword::UniqueItems => "no item twice".into(),
            Keyword::MinProperties(limit) => counted("at least", limit, "property", "properties"),
            Keyword::MaxProperties(limit) => counted("at most", limit, "property", "properties"),
            _ => return None,
        })
    }
}

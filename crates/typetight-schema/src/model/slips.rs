//! Warnings of what is valid in a schema, and hardly meant.

use serde_json::Value;
use typetight_runtime::__private::source::Content;
use typetight_runtime::__private::{AsJson, Types, closest, quoted};

use super::Keyword;
use super::parse::Parser;
use crate::load::{Dialect, Site};

impl<'a> Parser<'_, 'a> {
    /// An unknown keyword is an annotation, but one that resembles an assertion is likely a slip.
    pub(super) fn warn_of_unknown(&mut self, name: &str, value: &Site<'a>) {
        if matches!(
            name,
            "title" | "description" | "default" | "examples" | "$id" | "$schema" | "$comment"
        ) {
            return;
        }
        let message = format!(
            "{} means nothing in {}, so nothing enforces it",
            quoted(name),
            self.dialect.name()
        );
        if Dialect::all_keywords().any(|known| known == name) {
            self.warn(value, message, "name a draft that has it in \"$schema\"".into());
        } else if name == "nullable" && matches!(value.tree.content, Content::Bool(true)) {
            self.warn(value, message, "add \"null\" to \"type\"".into());
        } else if let Some(meant) = closest(name, Dialect::all_keywords())
            .filter(|meant| name.len() > 4 && !name.starts_with("x-") && !is_compound(name, meant))
        {
            self.warn(value, message, format!("did you mean {}?", quoted(meant)));
        }
    }

    pub(super) fn warn(&mut self, site: &Site<'a>, message: String, remedy: String) {
        const MAX_WARNINGS: usize = 2_000;
        if self.builder.warnings.len() < MAX_WARNINGS
            && !self.builder.loader.documents[site.document.0].is_built_in
        {
            let warning = self.problem(site, message).with_remedy(remedy);
            self.builder.warnings.push((self.id, warning));
        }
    }

    /// In YAML, a version such as `1.0` that lacks its quotes is a number.
    pub(super) fn warn_of_mistyped_values(&mut self) {
        let types = self.keywords.iter().find_map(|keyword| match keyword {
            Keyword::Type(types) => Some(types.or(Types::NULL)),
            _ => None,
        });
        let values = self.keywords.iter().find_map(Keyword::values).unwrap_or_default();
        let is_refused =
            |value: &Value| types.is_some_and(|types| !types.overlaps(Types::of(value.as_json())));
        if !values.is_empty() && values.iter().all(is_refused) {
            let remedy = "quote a string, and list the values of an array under \"items\"";
            self.warn(self.site, "no listed value is of this \"type\"".into(), remedy.into());
        }
    }
}

/// Whether `name` is an extension such as `tsType`, rather than a slip for the keyword in it.
fn is_compound(name: &str, keyword: &str) -> bool {
    name.len() > keyword.len() + 1 && name.to_lowercase().contains(&keyword.to_lowercase())
}

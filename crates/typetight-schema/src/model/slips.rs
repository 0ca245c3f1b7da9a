//! Warnings of what is valid in a schema, and hardly meant.

use typetight_runtime::__private::source::Content;
use typetight_runtime::__private::{closest, quoted};

use super::parse::Parser;
use crate::load::{Dialect, Site, Standard};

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

    pub(super) fn warn_of_boolean_key(&mut self, key: &str, value: &Site<'a>) {
        if self.dialect.standard == Standard::Kubernetes && matches!(key, "true" | "false") {
            let message = format!("Kubernetes reads this key as {}", quoted(key));
            self.warn(
                value,
                message,
                "quote a key such as `on` or `y`, here and in each resource".into(),
            );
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
}

/// Whether `name` is an extension such as `tsType`, rather than a slip for the keyword in it.
fn is_compound(name: &str, keyword: &str) -> bool {
    name.len() > keyword.len() + 1 && name.to_lowercase().contains(&keyword.to_lowercase())
}

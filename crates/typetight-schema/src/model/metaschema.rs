//! Checking each schema against its metaschema, with the evaluator that checks documents.

use std::path::Path;
use std::sync::OnceLock;

use typetight_runtime::__private::source::{Content, Tree};
use typetight_runtime::__private::{AsJson, Types, quoted};
use typetight_runtime::Violation;

use super::{Model, build};
use crate::load::{Disk, DocumentId, Loader, Site, Standard};
use crate::reading::Reading;
use crate::{Draft, Formats, Problem};

pub(super) fn check(loader: &mut Loader<'_>, warnings: &mut Vec<Problem>) {
    for document in (0..loader.documents.len()).map(DocumentId) {
        if let Some(root) = loader.site(document, "").filter(|root| {
            // The other standards have slips that their metaschemas would refuse. Parsing checks
            // them.
            !loader.documents[document.0].is_built_in
                && loader.resources[root.resource].dialect.standard == Standard::JsonSchema
        }) {
            check_site(loader, &root, warnings);
        }
    }
}

fn check_site(loader: &mut Loader<'_>, site: &Site<'_>, warnings: &mut Vec<Problem>) {
    let draft = loader.resources[site.resource].dialect.draft;
    let metaschema = metaschema(draft);
    let schema = metaschema.table.schema(metaschema.roots[0].node);
    for violation in schema.violations(site.tree.as_json(), &[]) {
        let place =
            loader.place(site.document, &format!("{}{}", site.pointer, violation.pointer()));
        // A repeat in `required`, `enum` or `type` has only one possible meaning.
        if violation.keyword() == "uniqueItems" {
            warnings
                .push(Problem::new(place, violation.message()).with_remedy("remove the repeat"));
            continue;
        }
        let remedy = usual_remedy(&violation, site.tree).unwrap_or_else(|| {
            let other = if site.tree.get("$schema").is_none() {
                ", or name another draft in \"$schema\""
            } else {
                ""
            };
            format!("correct it to follow draft {}{other}", draft.name())
        });
        loader.problems.push(
            Problem::new(place, format!("invalid schema: {}", violation.message()))
                .with_remedy(remedy),
        );
    }
}

/// Formats are not asserted: a reference such as `#/definitions/List<T>` is no URI but has one
/// meaning, and a pattern is judged when it is translated.
fn metaschema(draft: Draft) -> &'static Model {
    static MODELS: [OnceLock<Model>; 5] = [const { OnceLock::new() }; 5];
    MODELS[draft as usize].get_or_init(|| {
        let version = if draft < Draft::Draft2019_09 { "-0" } else { "/" };
        let uri = format!("https://json-schema.org/draft{version}{}/schema", draft.name());
        let reading = Reading { draft, formats: Formats::Annotate, ..Reading::default() };
        let model = build::build_from(&Disk, Path::new(""), &reading, |loader| {
            Vec::from_iter(loader.built_in(&uri))
        });
        model.expect("the metaschemas are sound")
    })
}

/// Advice for the slips that people make most.
fn usual_remedy(violation: &Violation, root: &Tree<'_>) -> Option<String> {
    let keyword = violation.pointer().rsplit('/').find(|token| token.parse::<usize>().is_err())?;
    let names = || Types::NAMED.iter().map(|named| named.0);
    Some(match (keyword, &root.find(violation.pointer())?.0.content) {
        _ if violation.help().is_some() => violation.help()?.to_owned(),
        ("type", Content::Null) => "write \"null\" in quotes".into(),
        ("type", Content::String(found)) => {
            let meant = names().find(|name| found.len() > 2 && name.starts_with(&**found))?;
            format!("did you mean {}?", quoted(meant))
        }
        ("$ref", Content::Null) => {
            "in YAML, quote the reference, because # starts a comment".into()
        }
        ("required", Content::Bool(_)) => {
            "list the property's name under \"required\" of its object".into()
        }
        ("items", Content::Array(_)) if violation.keyword() == "type" => {
            "use \"prefixItems\" for a tuple, or name an earlier draft in \"$schema\"".into()
        }
        _ => return None,
    })
}

//! Which draft a schema is written in, and which of its keywords count.

use typetight_runtime::__private::{AsJson, Json, quoted};

use super::resolve::quoted_uri;
use super::{Loader, Site};
use crate::{Draft, Problem};

#[derive(Debug, Clone, Copy)]
pub struct Dialect {
    pub draft: Draft,
    pub standard: Standard,
    applicators: bool,
    validation: bool,
    unevaluated: bool,
    /// Whether the metaschema demands that formats be asserted.
    pub asserts_formats: bool,
}

/// Who has added keywords to the draft, or changed their meaning.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Standard {
    JsonSchema,
    OpenApi31,
    /// Swagger 2.0 too.
    OpenApi30,
    Kubernetes,
}

/// How a keyword holds subschemas.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    Nothing,
    /// A subschema, or an array of them.
    Schemas,
    /// An object of subschemas.
    Map,
}

#[derive(Clone, Copy, PartialEq)]
enum Vocabulary {
    Core,
    Applicator,
    Validation,
    Unevaluated,
}

use {Draft::*, Holds::*, Vocabulary::*};

/// Each keyword that asserts or holds subschemas, with the first and last draft that has it.
#[rustfmt::skip]
const KEYWORDS: &[(&str, Draft, Draft, Vocabulary, Holds)] = &[
    ("$ref", Draft4, Draft2020_12, Core, Nothing),
    ("$recursiveRef", Draft2019_09, Draft2019_09, Core, Nothing),
    ("$dynamicRef", Draft2020_12, Draft2020_12, Core, Nothing),
    ("$defs", Draft4, Draft2020_12, Core, Map),
    ("definitions", Draft4, Draft2020_12, Core, Map),
    ("format", Draft4, Draft2020_12, Core, Nothing),
    ("allOf", Draft4, Draft2020_12, Applicator, Schemas),
    ("anyOf", Draft4, Draft2020_12, Applicator, Schemas),
    ("oneOf", Draft4, Draft2020_12, Applicator, Schemas),
    ("not", Draft4, Draft2020_12, Applicator, Schemas),
    ("if", Draft7, Draft2020_12, Applicator, Schemas),
    ("then", Draft7, Draft2020_12, Applicator, Schemas),
    ("else", Draft7, Draft2020_12, Applicator, Schemas),
    ("properties", Draft4, Draft2020_12, Applicator, Map),
    ("patternProperties", Draft4, Draft2020_12, Applicator, Map),
    ("additionalProperties", Draft4, Draft2020_12, Applicator, Schemas),
    ("propertyNames", Draft6, Draft2020_12, Applicator, Schemas),
    ("dependencies", Draft4, Draft2020_12, Applicator, Map),
    ("dependentSchemas", Draft2019_09, Draft2020_12, Applicator, Map),
    ("prefixItems", Draft2020_12, Draft2020_12, Applicator, Schemas),
    ("items", Draft4, Draft2020_12, Applicator, Schemas),
    ("additionalItems", Draft4, Draft2019_09, Applicator, Schemas),
    ("contains", Draft6, Draft2020_12, Applicator, Schemas),
    ("unevaluatedItems", Draft2019_09, Draft2020_12, Unevaluated, Schemas),
    ("unevaluatedProperties", Draft2019_09, Draft2020_12, Unevaluated, Schemas),
    ("type", Draft4, Draft2020_12, Validation, Nothing),
    ("enum", Draft4, Draft2020_12, Validation, Nothing),
    ("const", Draft6, Draft2020_12, Validation, Nothing),
    ("minimum", Draft4, Draft2020_12, Validation, Nothing),
    ("maximum", Draft4, Draft2020_12, Validation, Nothing),
    ("exclusiveMinimum", Draft4, Draft2020_12, Validation, Nothing),
    ("exclusiveMaximum", Draft4, Draft2020_12, Validation, Nothing),
    ("multipleOf", Draft4, Draft2020_12, Validation, Nothing),
    ("minLength", Draft4, Draft2020_12, Validation, Nothing),
    ("maxLength", Draft4, Draft2020_12, Validation, Nothing),
    ("pattern", Draft4, Draft2020_12, Validation, Nothing),
    ("minItems", Draft4, Draft2020_12, Validation, Nothing),
    ("maxItems", Draft4, Draft2020_12, Validation, Nothing),
    ("uniqueItems", Draft4, Draft2020_12, Validation, Nothing),
    ("minContains", Draft2019_09, Draft2020_12, Validation, Nothing),
    ("maxContains", Draft2019_09, Draft2020_12, Validation, Nothing),
    ("required", Draft4, Draft2020_12, Validation, Nothing),
    ("dependentRequired", Draft2019_09, Draft2020_12, Validation, Nothing),
    ("minProperties", Draft4, Draft2020_12, Validation, Nothing),
    ("maxProperties", Draft4, Draft2020_12, Validation, Nothing),
];

impl Dialect {
    /// The keywords that mean something in some draft.
    pub fn all_keywords() -> impl Iterator<Item = &'static str> {
        KEYWORDS.iter().map(|keyword| keyword.0)
    }

    pub fn has(self, keyword: &str) -> bool {
        self.holds(keyword).is_some()
    }

    /// `None` if the keyword means nothing in this dialect.
    pub(super) fn holds(self, keyword: &str) -> Option<Holds> {
        let &(_, first, last, vocabulary, holds) =
            KEYWORDS.iter().find(|known| known.0 == keyword)?;
        let enabled = match vocabulary {
            Core => true,
            Applicator => self.applicators,
            Validation => self.validation,
            Unevaluated => self.unevaluated,
        };
        (enabled && (first..=last).contains(&self.draft)).then_some(holds)
    }

    /// Whether a format of this name, if there is one, is asserted in the draft.
    pub fn has_format(self, name: &str) -> bool {
        let since = match name {
            // Kubernetes means Go's `1h30m` by it.
            "duration" if self.standard == Standard::Kubernetes => return false,
            "cidr" => return false,
            "json-pointer" | "uri-reference" | "uri-template" => Draft6,
            "idn-hostname" | "iri" | "iri-reference" | "relative-json-pointer" => Draft7,
            "duration" | "uuid" => Draft2019_09,
            _ => Draft4,
        };
        self.draft >= since
    }

    /// Up to draft 7, a `$ref` voids the keywords beside it.
    pub fn ref_stands_alone(self) -> bool {
        self.draft <= Draft7 || self.standard == Standard::OpenApi30
    }

    pub fn name(self) -> String {
        match self.standard {
            Standard::JsonSchema => format!("draft {}", self.draft.name()),
            Standard::OpenApi31 => "OpenAPI 3.1".into(),
            Standard::OpenApi30 => "OpenAPI before 3.1".into(),
            Standard::Kubernetes => "Kubernetes".into(),
        }
    }

    /// That of a file which this one refers to, and which names none.
    pub(super) fn inherited(self) -> Self {
        Self { standard: self.standard, ..self.draft.into() }
    }
}

impl From<Draft> for Dialect {
    fn from(draft: Draft) -> Self {
        Self {
            draft,
            standard: Standard::JsonSchema,
            applicators: true,
            validation: true,
            unevaluated: true,
            asserts_formats: false,
        }
    }
}

/// Each standard gets every keyword of the current draft: one from elsewhere has only one meaning.
impl From<Standard> for Dialect {
    fn from(standard: Standard) -> Self {
        Self { standard, ..Draft2020_12.into() }
    }
}

impl<'a> Loader<'a> {
    /// The dialect that the site's `$schema` names, or else `inherited`.
    pub(super) fn dialect(&mut self, site: &Site<'a>, inherited: Dialect) -> Dialect {
        let Some(uri) = site
            .tree
            .get("$schema")
            .or_else(|| site.tree.get("openapi").and(site.tree.get("jsonSchemaDialect")))
            .and_then(|uri| uri.as_str())
        else {
            return inherited;
        };
        let bare = uri
            .trim_start_matches("https://")
            .trim_start_matches("http://")
            .trim_end_matches(['#', '/']);
        if bare.starts_with("spec.openapis.org/oas/3.0/") && bare.ends_with("/Schema") {
            return Standard::OpenApi30.into();
        }
        if bare.starts_with("spec.openapis.org/oas/3.") && bare.contains("/dialect/") {
            return Standard::OpenApi31.into();
        }
        let draft = match bare.strip_prefix("json-schema.org/") {
            Some("draft-04/schema") => Draft4,
            Some("draft-06/schema") => Draft6,
            Some("draft-07/schema") => Draft7,
            Some("draft/2019-09/schema") => Draft2019_09,
            Some("draft/2020-12/schema") => Draft2020_12,
            Some("schema") => inherited.draft,
            _ => {
                return self.custom_dialect(site, uri).unwrap_or_else(|message| {
                    let place = self.place(site.document, &format!("{}/$schema", site.pointer));
                    let remedy = "use draft 4, 6, 7, 2019-09 or 2020-12, or map the metaschema's \
                                  URI to a folder";
                    self.problems.push(Problem::new(place, message).with_remedy(remedy));
                    inherited
                });
            }
        };
        Dialect {
            standard: if site.tree.get("openapi").is_some() {
                inherited.standard
            } else {
                Standard::JsonSchema
            },
            ..draft.into()
        }
    }

    fn custom_dialect(&mut self, site: &Site<'a>, uri: &str) -> Result<Dialect, String> {
        let metaschema = self
            .resolve(site, uri)
            .map_err(|_| format!("unknown metaschema {}", quoted_uri(uri)))?;
        let draft = self.resources[metaschema.resource].dialect.draft;
        let Some(vocabularies) = metaschema.tree.get("$vocabulary") else {
            return Ok(draft.into());
        };
        let mut dialect = Dialect {
            draft,
            standard: Standard::JsonSchema,
            applicators: false,
            validation: false,
            unevaluated: false,
            asserts_formats: false,
        };
        for vocabulary in vocabularies.members() {
            let standard = vocabulary
                .key
                .strip_prefix("https://json-schema.org/draft/")
                .and_then(|rest| rest.split_once("/vocab/"));
            match standard {
                Some(("2019-09", "applicator")) => {
                    dialect.applicators = true;
                    dialect.unevaluated = true;
                }
                Some((_, "applicator")) => dialect.applicators = true,
                Some((_, "validation")) => dialect.validation = true,
                Some((_, "unevaluated")) => dialect.unevaluated = true,
                Some((_, "format-assertion")) => dialect.asserts_formats = true,
                None if matches!(vocabulary.value.as_json(), Json::Bool(true)) => {
                    return Err(format!(
                        "the metaschema requires the unknown vocabulary {}",
                        quoted(&vocabulary.key)
                    ));
                }
                _ => {}
            }
        }
        Ok(dialect)
    }
}

//! All that a user can choose, from `typetight.toml` or from builder methods.

mod edition;
mod file;
mod foreign;
mod methods;
mod numbers;

use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::Deserialize;
use typetight_schema::load::normalize;
use typetight_schema::{Direction, Draft, Formats, Places};

pub use edition::Edition;
pub(crate) use edition::StoredEdition;
pub use file::FILE_NAME;
pub(crate) use foreign::ForeignTypes;
pub use foreign::{MapType, UnknownCrates};
pub(crate) use methods::{crate_methods, settings_methods};
pub use numbers::{IntegerType, NumberType};

/// What `typetight.toml` can say, as a value.
///
/// [`Generator`](crate::Generator) and [`Project`](crate::Project) have the same methods. What a
/// method sets wins over the configuration file.
///
/// ```
/// use typetight_build::{Formats, Settings};
///
/// let settings = Settings::new()
///     .formats(Formats::Annotate)
///     .rename_type("/properties/address", "Address")
///     .replace_type("Address", "std::net::Ipv4Addr");
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The configuration file, and once it is read, its text.
    #[serde(skip)]
    pub(crate) file: Option<PathBuf>,
    #[serde(skip)]
    text: String,
    /// Whether no configuration file is looked for.
    #[serde(skip)]
    is_complete: bool,
    pub(crate) edition: Option<StoredEdition>,
    /// Whether a file of an earlier edition is read as one of today's.
    #[serde(skip)]
    takes_any_edition: bool,
    pub(crate) draft: Option<Draft>,
    pub(crate) formats: Option<Formats>,
    pub(crate) integer_formats: Option<Formats>,
    pub(crate) api_conventions: Option<bool>,
    pub(crate) assume_objects: Option<bool>,
    pub(crate) kube: Option<bool>,
    pub(crate) fill_defaults: Option<bool>,
    pub(crate) null_as_absent: Option<bool>,
    pub(crate) integer_type: Option<IntegerType>,
    pub(crate) number_type: Option<NumberType>,
    pub(crate) open_enums: Places,
    pub(crate) plain: Places,
    pub(crate) patch: Option<PathBuf>,
    #[serde(skip)]
    pub(crate) direction: Option<Direction>,
    pub(crate) map: IndexMap<String, PathBuf>,
    pub(crate) derives: Vec<Text>,
    pub(crate) attributes: Vec<Text>,
    pub(crate) runtime_path: Option<Text>,
    pub(crate) only: Vec<String>,
    pub(crate) map_type: Option<MapType>,
    pub(crate) format_types: IndexMap<String, Text>,
    pub(crate) crates: IndexMap<String, Text>,
    pub(crate) unknown_crates: Option<UnknownCrates>,
    /// The Rust path of what was generated from a schema or a `typetight.toml`.
    pub(crate) imports: IndexMap<PathBuf, Text>,
    /// Schemas as text, by path or by URI.
    #[serde(skip)]
    pub(crate) documents: IndexMap<String, String>,
    /// The JSON Pointer or the name of the one subschema that is wanted.
    #[serde(skip)]
    pub(crate) entry: Option<String>,
    #[serde(rename = "crate")]
    pub(crate) package: Package,
    /// By file. An empty name stands for the schema that is generated from.
    pub(crate) schemas: IndexMap<Text, Schema>,
}

/// A string, and its offset in the configuration file if it comes from there.
#[derive(Debug, Clone, Default, Eq, Deserialize)]
#[serde(from = "toml::Spanned<String>")]
pub(crate) struct Text {
    pub value: String,
    offset: Option<usize>,
}

/// The generated crate.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Package {
    pub name: Option<Text>,
    pub path: Option<PathBuf>,
    pub version: Option<Text>,
    pub description: Option<String>,
    pub license: Option<String>,
    pub repository: Option<String>,
    pub documentation: Option<String>,
    /// The dependency on `typetight-runtime`, as `Cargo.toml` spells it.
    pub runtime: Option<toml::Value>,
    pub dependencies: IndexMap<Text, toml::Value>,
}

/// The settings for one schema file.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Schema {
    pub names: IndexMap<Text, Text>,
    pub fields: IndexMap<Text, Text>,
    pub variants: IndexMap<Text, Text>,
    pub types: IndexMap<Text, Type>,
    pub rules: IndexMap<Text, Rule>,
    pub patch: Option<PathBuf>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Type {
    pub derives: Vec<Text>,
    pub attributes: Vec<Text>,
    pub replace: Option<Text>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rule {
    pub at: Text,
    pub fingerprint: Option<String>,
}

impl Settings {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    settings_methods!();
    crate_methods!();

    pub(crate) fn foreign_types(&self) -> ForeignTypes {
        ForeignTypes {
            formats: self.format_types.clone(),
            crates: self.crates.clone(),
            unknown: self.unknown_crates.unwrap_or_default(),
        }
    }

    /// For `migrate`, and for the old side of `diff`.
    #[doc(hidden)]
    #[must_use]
    pub fn of_any_edition(self) -> Self {
        Self { takes_any_edition: true, ..self }
    }

    /// Whether a document may come back without some of its members.
    #[doc(hidden)]
    pub fn shortens_documents(&self) -> bool {
        self.fill_defaults == Some(true) || self.null_as_absent == Some(true)
    }

    /// For checking and sampling: which way the documents travel, if their schema's place does not
    /// say. One direction needs the required `writeOnly` properties, and the other the `readOnly` ones.
    #[must_use]
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction: Some(direction), ..self }
    }

    /// For checking and sampling.
    #[doc(hidden)]
    #[must_use]
    pub fn for_subschema(self, entry: &str) -> Self {
        Self { entry: Some(entry.to_owned()), ..self }
    }

    /// Those that a module which is imported from is taken to have been generated with.
    pub(crate) fn for_import(&self) -> Self {
        Self {
            only: Vec::new(),
            open_enums: Places { addresses: Vec::new(), ..self.open_enums },
            plain: Places { addresses: Vec::new(), ..self.plain },
            patch: None,
            imports: IndexMap::new(),
            schemas: IndexMap::new(),
            file: None,
            is_complete: true,
            ..self.clone()
        }
    }

    /// Where the crate for a folder of schemas goes.
    pub(crate) fn crate_folder(&self, schemas: &Path) -> PathBuf {
        self.package.path.clone().unwrap_or_else(|| normalize(&schemas.join("../generated")))
    }

    fn own_settings(&mut self) -> &mut Self {
        self
    }

    /// The settings of the file that `FILE#REST` or a bare `REST` names, and `REST`.
    pub(crate) fn schema(&mut self, address: &str) -> (&mut Schema, Text) {
        let split = address.split_once('#').filter(|_| !address.starts_with('/'));
        let (file, rest) = split.unwrap_or(("", address));
        (self.schemas.entry(file.into()).or_default(), rest.into())
    }

    pub(crate) fn of_type(&mut self, address: &str) -> &mut Type {
        let (schema, name) = self.schema(address);
        schema.types.entry(name).or_default()
    }

    /// Adds `other`, which wins where both say something.
    pub(crate) fn merge(&mut self, other: Self) {
        let Self {
            file,
            text: _,
            is_complete,
            edition,
            draft,
            formats,
            integer_formats,
            api_conventions,
            assume_objects,
            kube,
            fill_defaults,
            null_as_absent,
            integer_type,
            number_type,
            open_enums,
            plain,
            patch,
            direction,
            map,
            derives,
            attributes,
            runtime_path,
            only,
            map_type,
            format_types,
            crates,
            unknown_crates,
            imports,
            documents,
            takes_any_edition,
            entry,
            package,
            schemas,
        } = other;
        if !only.is_empty() {
            self.only = only;
        }
        prefer(&mut self.entry, entry);
        prefer(&mut self.map_type, map_type);
        self.format_types.extend(format_types);
        self.crates.extend(crates);
        prefer(&mut self.unknown_crates, unknown_crates);
        self.imports.extend(imports);
        self.documents.extend(documents);
        self.is_complete |= is_complete;
        self.takes_any_edition |= takes_any_edition;
        prefer(&mut self.file, file);
        prefer(&mut self.edition, edition);
        prefer(&mut self.draft, draft);
        prefer(&mut self.formats, formats);
        prefer(&mut self.integer_formats, integer_formats);
        prefer(&mut self.api_conventions, api_conventions);
        prefer(&mut self.assume_objects, assume_objects);
        prefer(&mut self.kube, kube);
        prefer(&mut self.fill_defaults, fill_defaults);
        prefer(&mut self.null_as_absent, null_as_absent);
        prefer(&mut self.integer_type, integer_type);
        prefer(&mut self.number_type, number_type);
        self.open_enums.add(open_enums);
        self.plain.add(plain);
        prefer(&mut self.patch, patch);
        prefer(&mut self.direction, direction);
        self.map.extend(map);
        self.derives.extend(derives);
        self.attributes.extend(attributes);
        prefer(&mut self.runtime_path, runtime_path);
        self.package.merge(package);
        for (file, schema) in schemas {
            self.schemas.entry(file).or_default().merge(schema);
        }
    }
}

impl Package {
    fn merge(&mut self, other: Self) {
        let Self {
            name,
            path,
            version,
            description,
            license,
            repository,
            documentation,
            runtime,
            dependencies,
        } = other;
        prefer(&mut self.name, name);
        prefer(&mut self.path, path);
        prefer(&mut self.version, version);
        prefer(&mut self.description, description);
        prefer(&mut self.license, license);
        prefer(&mut self.repository, repository);
        prefer(&mut self.documentation, documentation);
        prefer(&mut self.runtime, runtime);
        self.dependencies.extend(dependencies);
    }
}

impl Schema {
    pub fn merge(&mut self, Self { names, fields, variants, types, rules, patch }: Self) {
        prefer(&mut self.patch, patch);
        self.names.extend(names);
        self.fields.extend(fields);
        self.variants.extend(variants);
        for (name, Type { derives, attributes, replace }) in types {
            let known = self.types.entry(name).or_default();
            known.derives.extend(derives);
            known.attributes.extend(attributes);
            prefer(&mut known.replace, replace);
        }
        self.rules.extend(rules);
    }
}

fn prefer<T>(value: &mut Option<T>, other: Option<T>) {
    *value = other.or(value.take());
}

/// As `Cargo.toml` spells a dependency: `{ path = "…" }`, or a version with or without quotes.
pub(crate) fn dependency(spelling: &str) -> toml::Value {
    let value =
        spelling.parse().ok().filter(|value: &toml::Value| value.is_table() || value.is_str());
    value.unwrap_or_else(|| spelling.into())
}

impl From<toml::Spanned<String>> for Text {
    fn from(spanned: toml::Spanned<String>) -> Self {
        Self { offset: Some(spanned.span().start), value: spanned.into_inner() }
    }
}

impl From<String> for Text {
    fn from(value: String) -> Self {
        Self { value, offset: None }
    }
}

impl From<&str> for Text {
    fn from(value: &str) -> Self {
        value.to_owned().into()
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

//! Checking documents against a schema, with nothing compiled.

mod integers;
mod jsonc;
#[cfg(feature = "cli")]
pub(crate) mod references;
mod toml;

use std::path::Path;

use typetight_build::__private::Input;
use typetight_runtime::__private::source::{Grammar, Tree, without_bom};
use typetight_runtime::__private::{AsJson, violations_of};
use typetight_runtime::Error as Refusal;
use typetight_schema::load::Disk;
use typetight_schema::model::{Model, NodeId};
use typetight_schema::with_room;

use crate::cluster::Cluster;
use crate::{Error, Problem, Settings};

/// Gives the verdicts and the reports that a schema's generated type gives. For a CRD it gives the
/// API server's.
///
/// ```no_run
/// use typetight::{Settings, Validator};
///
/// let orders = Validator::new("openapi.yaml", "/components/schemas/Order", &Settings::new())?;
/// if let Err(error) = orders.check_json(r#"{"count": -1}"#) {
///     eprintln!("{}", error.report());
/// }
/// # Ok::<(), typetight::Error>(())
/// ```
pub struct Validator {
    model: Model,
    root: NodeId,
    cluster: Option<Cluster>,
    has_strict_fields: bool,
}

/// The model whose one root is a subschema of a file.
pub(crate) fn load(path: &Path, at: &str, settings: &Settings) -> Result<Model, Error> {
    read(path, &settings.clone().for_subschema(at))
}

/// The model of a whole file.
pub(crate) fn read(path: &Path, settings: &Settings) -> Result<Model, Error> {
    read_with_settings(path, settings).map(|(model, _)| model)
}

/// The same, and the settings with their file read in.
pub(crate) fn read_with_settings(
    path: &Path,
    settings: &Settings,
) -> Result<(Model, Settings), Error> {
    let (mut model, settings) = with_room(|| Input::Schema(path).read(&Disk, settings))?;
    model.warnings = Problem::folded(model.warnings);
    Ok((model, settings))
}

#[derive(Clone, Copy, PartialEq)]
enum Language {
    Json,
    Jsonc,
    Yaml,
    Toml,
}

impl Validator {
    /// `at` is the JSON Pointer of a subschema, the name of a definition, or empty for the whole
    /// file.
    pub fn new(path: impl AsRef<Path>, at: &str, settings: &Settings) -> Result<Self, Error> {
        let mut model = load(path.as_ref(), at, settings)?;
        let cluster = with_room(|| Cluster::of(&model));
        let gates = cluster.iter().flat_map(|own| &own.gates);
        let warnings = Vec::from_iter(gates.flat_map(|gate| gate.warnings(&model)));
        model.warnings.extend(warnings);
        Ok(Self { root: model.roots[0].node, model, cluster, has_strict_fields: true })
    }

    /// For a CRD, refuses the properties that the API server would prune, as kubectl does. That is the
    /// default.
    #[must_use]
    pub fn strict_fields(self) -> Self {
        Self { has_strict_fields: true, ..self }
    }

    /// For a CRD, passes over the properties that the API server would prune, as
    /// `kubectl --validate=false` does.
    #[must_use]
    pub fn prune_unknown_fields(self) -> Self {
        Self { has_strict_fields: false, ..self }
    }

    /// Likely slips in the schema.
    pub fn warnings(&self) -> &[Problem] {
        &self.model.warnings
    }

    /// Checks one JSON document.
    pub fn check_json(&self, text: &str) -> Result<(), Refusal> {
        self.check(text, Language::Json)
    }

    /// Checks one YAML document. A resource of a CRD is read as Kubernetes reads it, in YAML 1.1.
    pub fn check_yaml(&self, text: &str) -> Result<(), Refusal> {
        self.check(text, Language::Yaml)
    }

    /// Checks one TOML document. Its dates and times are strings.
    pub fn check_toml(&self, text: &str) -> Result<(), Refusal> {
        self.check(text, Language::Toml)
    }

    /// Checks one JSON document that may have comments, and commas after last members.
    pub fn check_jsonc(&self, text: &str) -> Result<(), Refusal> {
        self.check(text, Language::Jsonc)
    }

    fn parse<'t>(&self, text: &'t str, language: Language) -> Result<Tree<'t>, Refusal> {
        match language {
            Language::Json => Tree::from_json(text),
            Language::Jsonc => Tree::from_json(&jsonc::to_json(text)?).map(Tree::into_owned),
            Language::Yaml => Tree::from_yaml_in(
                text,
                Grammar { is_yaml_1_1: self.cluster.is_some(), ..Grammar::default() },
            ),
            Language::Toml => toml::parse(text),
        }
    }

    fn check(&self, text: &str, language: Language) -> Result<(), Refusal> {
        let text = without_bom(text);
        let is_yaml = language == Language::Yaml;
        let root = self.root;
        let schema = self.model.table.schema(root);
        let tree = &self.parse(text, language).map_err(|error| schema.conceal(error, None))?;
        if let Some(cluster) = &self.cluster {
            let check = || cluster.check(&self.model, tree, self.has_strict_fields);
            let verdict = tree.check_integers().and_then(|()| with_room(check));
            return verdict.map_err(|error| {
                schema.conceal(tree.locate(error, Some(text), is_yaml), Some(tree))
            });
        }
        let has_huge_number = integers::has_huge_number(tree);
        if !has_huge_number && schema.verdict(tree.as_json(), None) == Some(true) {
            return Ok(());
        }
        let verdict = tree
            .check_integers()
            .and_then(|()| violations_of(tree, |json| schema.violations(json, &[])))
            .and_then(|()| integers::check(&self.model, vec![root], tree, String::new()));
        verdict.map_err(|error| schema.conceal(tree.locate(error, Some(text), is_yaml), Some(tree)))
    }
}

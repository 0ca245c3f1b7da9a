//! Checking documents against a schema, with nothing compiled.

mod integers;
#[cfg(feature = "cli")]
pub(crate) mod references;
mod toml;

use std::path::Path;

use typetight_build::__private::Input;
use typetight_runtime::__private::source::Tree;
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
    let (mut model, _) = with_room(|| Input::Schema(path).read(&Disk, settings))?;
    model.warnings = Problem::folded(model.warnings);
    Ok(model)
}

/// Spaces stand where the comments were, so that every offset holds. A comment that is never closed
/// stays, for the parser to report.
fn without_comments(text: &str) -> String {
    let mut plain = text.to_owned();
    json_strip_comments::strip(&mut plain).map_or_else(|_| text.into(), |()| plain)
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
        Ok(Self { root: model.roots[0].node, model, cluster, has_strict_fields: false })
    }

    /// For a CRD, refuses the properties that the API server would prune, as kubectl does.
    #[must_use]
    pub fn strict_fields(self) -> Self {
        Self { has_strict_fields: true, ..self }
    }

    /// Likely slips in the schema.
    pub fn warnings(&self) -> &[Problem] {
        &self.model.warnings
    }

    /// Checks one JSON document.
    pub fn check_json(&self, text: &str) -> Result<(), Refusal> {
        let text = text.trim_start_matches('\u{feff}');
        self.check(Tree::from_json(text), text, false)
    }

    /// Checks one YAML document.
    pub fn check_yaml(&self, text: &str) -> Result<(), Refusal> {
        let text = text.trim_start_matches('\u{feff}');
        self.check(Tree::from_yaml(text), text, true)
    }

    /// Checks one TOML document. Its dates and times are strings.
    pub fn check_toml(&self, text: &str) -> Result<(), Refusal> {
        let text = text.trim_start_matches('\u{feff}');
        self.check(toml::parse(text), text, false)
    }

    /// Checks one JSON document that may have comments, and commas after last members.
    pub fn check_jsonc(&self, text: &str) -> Result<(), Refusal> {
        let text = text.trim_start_matches('\u{feff}');
        let plain = without_comments(text);
        self.check(Tree::from_json(&plain), text, false)
    }

    fn check(
        &self,
        parsed: Result<Tree<'_>, Refusal>,
        text: &str,
        is_yaml: bool,
    ) -> Result<(), Refusal> {
        let tree =
            &parsed.map_err(|error| self.model.table.schema(self.root).conceal(error, None))?;
        let root = self.root;
        let schema = self.model.table.schema(root);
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

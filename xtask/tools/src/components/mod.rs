//! Every component of an OpenAPI description against the `jsonschema` crate, on seeded documents.

mod plain;

use std::path::PathBuf;

use serde_json::{Value, json};
use typetight::cli::Outcome;
use typetight::{Generator, Sampler};
use typetight_runtime::__private::push_token;
use typetight_runtime::__private::source::{File, read_text};

use crate::Failure;
use crate::conformance::{self, CHECK, Fate, Group, Scores, Test, Workshop};

/// An alias may stand for a type such as `String`, which is only ever read as a part of a document.
const CHECK_ALIAS: &str = "#[allow(dead_code)]
fn check_alias<T: rt::Decode + rt::AsJson>(text: &str) -> cases::Answer {
    let document: serde_json::Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    let value: T = rt::read_back(rt::AsJson::as_json(&document)).ok_or(\"refused\")?;
    Ok(Ok(rt::compact(value.as_json())))
}";

/// A component that may be `null` is read as an `Option`, as the manual says.
const CHECK_NULLABLE: &str = "#[allow(dead_code)]
fn check_nullable<T>(text: &str) -> cases::Answer
where T: typetight_runtime::Document + serde::Serialize + serde::de::DeserializeOwned {
    if text == \"null\" { cases::through_serde::<Option<T>>(text) } else { check_as::<T>(text) }
}";

#[derive(clap::Args)]
pub struct Components {
    /// The description, in JSON or YAML
    description: PathBuf,
    /// How many valid documents to build for each component; each is also broken three times
    #[arg(long, value_name = "N", default_value = "5")]
    count: usize,
    /// Which documents
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
}

impl Components {
    pub fn run(self) -> Result<Outcome, Failure> {
        let path = &self.description;
        // The judge knows only JSON Schema, and the keywords of OpenAPI that `plain` rewrites.
        let settings = typetight::Settings::new().api_conventions(false);
        let generated = Generator::new(path).settings(settings.clone()).generate()?;
        let mut description = File::parse(path, read_text(path)?)?.tree.to_value();
        let components = plain::components(description["components"]["schemas"].take());
        let registry = jsonschema::Registry::new()
            .add("urn:description", json!({"components": {"schemas": &components}}))?
            .prepare()?;
        let mut sampler = Sampler::new(path, &settings, self.seed)?;

        let mut groups = Vec::new();
        let mut checks = Vec::new();
        for (key, _) in components.as_object().into_iter().flatten() {
            let mut pointer = "/components/schemas".to_owned();
            push_token(&mut pointer, key);
            let name = generated
                .type_at(&pointer)
                .filter(|_| sampler.select(&pointer))
                .ok_or_else(|| format!("{key} has no type"))?;
            let reference = json!({"$ref": format!("urn:description#{pointer}")});
            let judge = jsonschema::options()
                .with_registry(&registry)
                .should_validate_formats(true)
                .build(&reference)?;
            let valid: Vec<Value> = (0..self.count).filter_map(|_| sampler.valid()).collect();
            let broken: Vec<Value> = valid
                .iter()
                .flat_map(|document| [document; 3])
                .map(|document| sampler.mutate(document))
                .collect();
            let test = |document: &Value| Test {
                description: document.to_string(),
                data: document.to_string(),
                valid: judge.is_valid(document),
            };
            if valid.is_empty() {
                println!("no valid document was found for {key}");
            }
            let check = if generated.code().contains(&format!("\npub type {name} =")) {
                "check_alias"
            } else if judge.is_valid(&Value::Null) {
                "check_nullable"
            } else {
                "check_as"
            };
            checks.push(format!("{check}::<{name}>"));
            let tests = valid.iter().chain(&broken).map(test).collect();
            groups.push(Group {
                file: path.display().to_string(),
                description: key.clone(),
                schema: String::new(),
                tests,
                settings: Default::default(),
            });
        }

        let module = format!(
            "{}\n{CHECK_ALIAS}\n{CHECK_NULLABLE}\nfn check_as<T>(text: &str) -> cases::Answer\n\
             where T: typetight_runtime::Document + serde::Serialize + serde::de::DeserializeOwned {{\n{}\n}}",
            generated.code(),
            CHECK.replace("Root", "T")
        );
        let program = Workshop::new(&crate::root(), false)?.compile_whole(&module, &checks)?;
        let mut scores = Scores::default();
        let mut is_exact = true;
        for (number, group) in groups.iter().enumerate() {
            let fate = Fate::judge(group, &conformance::run(&program, number, group.documents())?);
            is_exact &= conformance::report(group, &fate);
            scores.add(group, &fate, None);
        }
        let valid = groups.iter().flat_map(|group| &group.tests).filter(|test| test.valid).count();
        println!("\n{}\n{scores}\n  valid        {valid}", path.display());
        Ok(if is_exact { Outcome::Clean } else { Outcome::Finding })
    }
}

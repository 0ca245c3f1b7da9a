//! A maintainer follows the compiler through a newer provider descriptor, in a copy of the crates.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use typetight::Project;
use typetight_tests::{read_json, validator};

const SOURCE: &str = "agent-schemas/src/provider_descriptor";

/// It prints each document as it is written back, and then one that is built in Rust.
const PROGRAM: &str = r#"
use agent_schemas::{provider_descriptor::*, Document};
fn main() {
    for text in std::env::args().skip(1) {
        let own = ProviderDescriptor::from_json(&text);
        println!("{}", own.map_or_else(|error| format!("{:?}", error.kind()), |own| own.to_json().unwrap()));
    }
    let built = ProviderDescriptor::Gemini(Gemini::new(None, "1".parse().unwrap(), "eu"));
    println!("{}", built.to_json().unwrap());
}"#;

struct Copy(PathBuf);

impl Copy {
    fn new() -> Self {
        let copy = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("maintenance"));
        copy.add("../schemas", "schemas");
        copy.add("../crates/agent-schemas/src", "agent-schemas/src");
        let runtime = fs::canonicalize("../crates/typetight-runtime").unwrap();
        copy.edit(
            "schemas/typetight.toml",
            r#""../crates/typetight-runtime""#,
            &format!("{runtime:?}"),
        );
        let manifest = format!(
            "[package]\nname = \"agent-schemas\"\nedition = \"2024\"\n[workspace]\n\
             [features]\ndefault = [\"provider-descriptor\"]\nprovider-descriptor = []\n\
             [dependencies]\ntypetight-runtime = {{ path = {runtime:?} }}\n\
             agent-schemas-generated = {{ path = \"../generated\" }}\n"
        );
        fs::write(copy.0.join("agent-schemas/Cargo.toml"), manifest).unwrap();
        fs::write(copy.0.join("agent-schemas/src/main.rs"), PROGRAM).unwrap();
        fs::copy("../Cargo.lock", copy.0.join("agent-schemas/Cargo.lock")).unwrap();
        copy
    }

    fn add(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) {
        fs::create_dir_all(self.0.join(&to)).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let target = to.as_ref().join(entry.file_name());
            match entry.path().is_dir() {
                true => self.add(entry.path(), target),
                false => fs::write(self.0.join(target), fs::read(entry.path()).unwrap()).unwrap(),
            }
        }
    }

    fn edit(&self, file: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.0.join(file)).unwrap();
        assert!(text.contains(old), "{file} lacks {old}");
        fs::write(self.0.join(file), text.replace(old, new)).unwrap();
    }

    /// Puts the text before each occurrence of `before` in a file of the hand-written crate.
    fn insert(&self, file: &str, before: &str, text: &str) {
        self.edit(&format!("{SOURCE}/{file}"), before, &format!("{text} {before}"));
    }

    fn codegen(&self) -> Result<(), String> {
        let generated = Project::new(self.0.join("schemas/typetight.toml")).generate();
        generated.and_then(|own| own.write()).map(drop).map_err(|error| error.to_string())
    }

    /// What the program prints, or the compiler's errors.
    fn run(&self, documents: &[Value]) -> Result<String, String> {
        let output = Command::new(env!("CARGO"))
            .args(["run", "--quiet", "--offline", "--target-dir", "../target", "--"])
            .args(documents.iter().map(Value::to_string))
            .current_dir(self.0.join("agent-schemas"))
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }
}

#[test]
fn mending_only_what_is_reported_loses_nothing_and_accepts_nothing_invalid() {
    let copy = Copy::new();
    let path = copy.0.join("schemas/provider-descriptor.schema.json");
    let mut schema = read_json(&path);
    let mut push = |pointer: &str, value: Value| {
        schema.pointer_mut(pointer).unwrap().as_array_mut().unwrap().push(value)
    };
    push("/properties/provider/enum", json!("gemini"));
    push("/properties/driver/enum", json!("gemini_cli"));
    let branch = json!({"provider": {"const": "gemini"}, "driver": {"const": "gemini_cli"}, "executionKind": {"const": "local_process"}});
    push("/allOf/0/oneOf", json!({"properties": branch}));
    push(
        "/allOf",
        json!({"if": {"properties": {"provider": {"const": "gemini"}}}, "then": {"required": ["region"]}}),
    );
    schema["properties"]["region"] = json!({"type": "string"});
    fs::write(&path, schema.to_string()).unwrap();

    // Codegen gives the fingerprint of the changed rule, and the line for the new one.
    let error = copy.codegen().unwrap_err();
    let line = error.lines().find_map(|line| line.strip_prefix("  | all-of-6")).unwrap();
    let fingerprint = &error.split("then set fingerprint = ").nth(1).unwrap()[..18];
    copy.edit("schemas/typetight.toml", r#""5ab56db0687809cf""#, fingerprint);
    copy.edit(
        "schemas/typetight.toml",
        "acpx-details =",
        &format!("gemini-region{line}\nacpx-details ="),
    );
    copy.codegen().unwrap();

    // The compiler asks for the provider in each `match`, and for the name of the rule. The new
    // property needs no line.
    assert!(copy.run(&[]).unwrap_err().contains("Gemini"));
    copy.insert(
        "provider.rs",
        "Provider::Codex =>",
        "Provider::Gemini => const { &local(Driver::GeminiCli) },",
    );
    copy.insert("mod.rs", "/// `codex`", "Gemini(Gemini),");
    copy.insert("mod.rs", "Codex, Opencode", "Gemini,");
    copy.insert("accessors.rs", "Self::Codex(_)", "Self::Gemini(_) => Provider::Gemini,");
    copy.insert(
        "accessors.rs",
        "ProviderDescriptor::Codex(content)",
        "ProviderDescriptor::Gemini(content) => (&content.$name)$(.$method())?.into(),",
    );
    copy.insert("accessors.rs", "Self::Codex(content)", "Self::Gemini(_) => Maybe::Absent,");
    assert!(copy.run(&[]).unwrap_err().contains("gemini-region"));
    copy.insert("rules.rs", "ACPX_DETAILS =", r#"GEMINI_REGION = "gemini-region";"#);

    let mut documents = Vec::new();
    for (provider, driver) in
        [("gemini", "gemini_cli"), ("gemini", "acpx_runtime"), ("codex", "codex_app_server")]
    {
        let mut document = json!({"provider": provider, "driver": driver, "model": null, "executionKind": "local_process", "providerVersion": "1"});
        documents.push(document.clone());
        document["region"] = json!("eu");
        documents.push(document);
    }
    let output = copy.run(&documents).unwrap_or_else(|errors| panic!("{errors}"));
    let lines: Vec<&str> = output.lines().collect();
    let judge = validator(&schema);
    for (document, line) in documents.iter().zip(&lines) {
        match judge.is_valid(document) {
            true => assert_eq!(serde_json::from_str::<Value>(line).unwrap(), *document),
            false => assert_eq!(*line, "Invalid"),
        }
    }
    assert!(lines[6].contains(r#""region":"eu""#), "{output}");
}

//! Lists the types in `generated/`, and generates a module for each fixture and some random schemas.

#[path = "src/idioms.rs"]
mod idioms;
#[path = "src/random.rs"]
mod random;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::{Value, json};
use typetight_build::{Generated, Generator, Project};
use typetight_runtime::__private::FastPath;
use typetight_runtime::__private::source::Tree;

type Draw = fn(&mut fastrand::Rng) -> Value;
type Failure = Box<dyn std::error::Error>;

/// How many random schemas of each kind are compiled.
const RANDOM_SCHEMAS: [(usize, Draw); 2] = [(35, random::schema), (45, idioms::schema)];

/// Names a number by which those counts are multiplied.
const MORE: &str = "TYPETIGHT_MORE_SCHEMAS";

fn main() -> Result<(), Failure> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for input in ["../schemas", "as-derived.toml", "cases", "shapes"] {
        println!("cargo::rerun-if-changed={input}");
    }

    let mut generated = String::new();
    for root in Project::new("../schemas/typetight.toml").generate()?.roots() {
        writeln!(
            generated,
            "Subject::of::<agent_schemas_generated::{}::{}>({:?}),",
            root.module, root.name, root.schema
        )?;
    }
    fs::write(out.join("generated.rs"), format!("vec![{generated}]"))?;

    let mut modules =
        Modules { out: &out, declarations: String::new(), count: 0, twins: Vec::new() };
    let mut fixtures = String::new();
    for path in files("cases/reported")?.into_iter().chain(files("cases/shapes")?) {
        let text = fs::read_to_string(&path)?;
        for (index, group) in Tree::from_json(&text)?.items().iter().enumerate() {
            let span = group.get("schema").ok_or("a group has no schema")?.span;
            let subject = modules.add(&text[span.start..span.end])?;
            writeln!(fixtures, "({path:?}, {index}, {subject}),")?;
        }
    }
    fs::write(out.join("fixtures.rs"), format!("vec![{fixtures}]"))?;

    println!("cargo::rerun-if-env-changed={MORE}");
    let more: usize = env::var(MORE).map_or(Ok(1), |factor| factor.parse())?;
    let mut seeded = fastrand::Rng::with_seed(1);
    let mut random = Vec::new();
    for (count, draw) in RANDOM_SCHEMAS {
        let wanted = random.len() + count * more;
        while random.len() < wanted {
            let schema = draw(&mut seeded).to_string();
            match modules.add(&schema) {
                Ok(subject) => random.push(subject),
                Err(error) if error.downcast_ref().is_some_and(is_endless) => {}
                Err(error) => return Err(format!("{schema}\n{error}").into()),
            }
        }
    }
    let random = random.join(",");
    fs::write(out.join("random.rs"), format!("vec![{random}]"))?;
    fs::write(out.join("twins.rs"), format!("vec![{}]", modules.twins.join(",")))?;

    let fields = (0..400).map(|index| (format!("option{index}"), json!({"type": "string"})));
    let fields: Value = fields.chain([("next".into(), json!({"$ref": "#"}))]).collect();
    fs::write(out.join("wide.json"), json!({"type": "object", "properties": fields}).to_string())?;

    for path in files("shapes")?.into_iter().chain([out.join("wide.json")]) {
        let name =
            path.file_stem().and_then(|stem| stem.to_str()).ok_or("a schema has an odd name")?;
        Generator::new(&path).generate()?.write(out.join(format!("{name}.rs")))?;
        writeln!(modules.declarations, "pub mod {name} {{ include!(\"{name}.rs\"); }}")?;
    }
    for (name, generator) in [
        ("plain_accounts", Generator::new("shapes/accounts.yaml").plain().open_enums()),
        ("chains", Generator::from_memory("chains.json", chains())),
        (
            "cut_payment",
            Generator::new("shapes/payment.yaml").replace_type("Intent", "serde_json::Value"),
        ),
        (
            "exact_ledger",
            Generator::new("shapes/ledger.yaml").replace_type("Amount", "crate::Digits"),
        ),
        ("derived_job", Generator::new("shapes/job.yaml").config("as-derived.toml")),
        ("plain_logins", Generator::new("shapes/logins.yaml").plain()),
        ("plain_usage", Generator::new("shapes/usage.yaml").plain().open_enums()),
    ] {
        generator.generate()?.write(out.join(format!("{name}.rs")))?;
        writeln!(modules.declarations, "pub mod {name} {{ include!(\"{name}.rs\"); }}")?;
    }
    Ok(fs::write(out.join("modules.rs"), modules.declarations)?)
}

/// Structs that hold one another directly, in lists and in maps, each past the depth to which the
/// compiler proves a type `Send`. That they compile shows that the generator stays below it.
fn chains() -> Value {
    let mut definitions = serde_json::Map::new();
    for (name, length) in [("Direct", 60), ("Listed", 26), ("Mapped", 22)] {
        for link in 0..length {
            let next = if link + 1 < length {
                json!({"$ref": format!("#/$defs/{name}{}", link + 1)})
            } else {
                json!(true)
            };
            let next = match name {
                "Listed" => json!({"type": "array", "items": next}),
                "Mapped" => json!({"type": "object", "additionalProperties": next}),
                _ => next,
            };
            let holder = json!({"type": "object", "required": ["next"], "properties": {"next": next}, "additionalProperties": false});
            definitions.insert(format!("{name}{link}"), holder);
        }
    }
    json!({"$defs": definitions})
}

/// A random schema may refer to itself without end. Any other error is a fault of the generator.
fn is_endless(error: &typetight_build::Error) -> bool {
    error.problems().iter().all(|problem| problem.message().starts_with("references loop back"))
}

fn files(folder: &str) -> Result<Vec<PathBuf>, Failure> {
    let mut paths = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>, Failure>>()?;
    paths.sort();
    Ok(paths)
}

struct Modules<'a> {
    out: &'a Path,
    declarations: String,
    count: usize,
    /// Pairs of subjects, with and without the fast paths that the generator decides on.
    twins: Vec<String>,
}

impl Modules<'_> {
    /// Generates a module, and returns an expression for its `Subject`.
    fn add(&mut self, schema: &str) -> Result<String, Failure> {
        let name = format!("case_{}", self.count);
        let path = self.out.join(&name).join("schema.json");
        fs::create_dir_all(self.out.join(&name))?;
        fs::write(&path, schema)?;
        let generator = Generator::new(&path).root("Root");
        let is_plain = self.count.is_multiple_of(2);
        let generator = if is_plain { generator.plain() } else { generator };
        let usual = generator.generate()?;
        let subject = self.declare(&name, &usual, &path)?;
        // Every third, since each is compiled.
        if self.count.is_multiple_of(3) {
            let slow = FastPath::without(&FastPath::GENERATED, || generator.generate())?;
            if slow.code() != usual.code() {
                let twin = self.declare(&format!("{name}_slow"), &slow, &path)?;
                self.twins.push(format!("({subject}, {twin})"));
            }
        }
        self.count += 1;
        Ok(subject)
    }

    fn declare(
        &mut self,
        name: &str,
        module: &Generated,
        schema: &Path,
    ) -> Result<String, Failure> {
        module.write(self.out.join(format!("{name}.rs")))?;
        writeln!(self.declarations, "pub mod {name} {{ include!(\"{name}.rs\"); }}")?;
        Ok(format!("Subject::of::<modules::{name}::Root>({schema:?})"))
    }
}

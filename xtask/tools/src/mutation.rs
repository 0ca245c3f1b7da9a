//! How many assertions the cases of `example --cases` show, measured from outside: each is removed
//! from the schema's JSON, and the `jsonschema` crate says whether some case changes its verdict.

use std::path::PathBuf;

use serde_json::Value;
use typetight::cli::Outcome;
use typetight::diff::{Comparison, Verdict};
use typetight::{Cases, Formats, Settings};

use crate::conformance::cases::{Group, load};
use crate::{Failure, at};

const LEAVES: &str = "type enum const minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength \
    maxLength pattern minItems maxItems uniqueItems minContains maxContains minProperties maxProperties $ref";
const HOLDERS: &str = "allOf anyOf oneOf not if then else items prefixItems additionalItems contains \
    additionalProperties propertyNames unevaluatedItems unevaluatedProperties";
const MAPS: &str = "properties patternProperties dependencies dependentSchemas $defs definitions";

#[derive(clap::Args)]
pub struct Mutation {
    /// A folder of files in the format of the official suite, whose schemas are taken
    folder: PathBuf,
    /// The most assertions that are tried of one schema, evenly spread
    #[arg(long, default_value_t = 40)]
    most: usize,
    /// Take only every Nth file
    #[arg(long, default_value_t = 1, value_name = "N")]
    every: usize,
}

#[derive(Default)]
struct Count {
    shown: usize,
    /// Those that `diff` does not prove idle.
    missed: usize,
    idle: usize,
}

impl Mutation {
    pub fn run(self) -> Result<Outcome, Failure> {
        let mut count = Count::default();
        for group in load(&self.folder, self.every)? {
            self.measure(&group, &mut count)?;
        }
        let Count { shown, missed, idle } = count;
        println!(
            "{shown} assertions were shown, {missed} were missed, and no document can show {idle}."
        );
        Ok(if missed * 100 <= shown + missed { Outcome::Clean } else { Outcome::Finding })
    }

    fn measure(&self, group: &Group, count: &mut Count) -> Result<(), Failure> {
        let folder = crate::root().join(format!("target/mutation-{}", std::process::id()));
        at(&folder, std::fs::create_dir_all(&folder))?;
        let [whole, weakened] = ["whole.json", "weakened.json"].map(|name| folder.join(name));
        at(&whole, std::fs::write(&whole, &group.schema))?;
        let settings = group.settings.clone().settings(Settings::new().formats(Formats::Annotate));
        let cases = Cases::new(&whole, "", &settings)?.cases;
        let schema: Value = serde_json::from_str(&group.schema)?;

        let mut pointers = Vec::new();
        list_assertions(&schema, "", &mut pointers);
        for pointer in pointers.iter().step_by(pointers.len().div_ceil(self.most).max(1)) {
            let mutant = without(&schema, pointer);
            // Without some keywords, a reference leads nowhere.
            let Ok(judge) = jsonschema::options().should_validate_formats(false).build(&mutant)
            else {
                continue;
            };
            if cases.iter().any(|case| judge.is_valid(&case.data) != case.is_valid) {
                count.shown += 1;
                continue;
            }
            at(&weakened, std::fs::write(&weakened, mutant.to_string()))?;
            let Ok(report) = Comparison::files(&whole, &weakened).settings(settings.clone()).run()
            else {
                continue;
            };
            let root = &report.schemas[0];
            if root.backward == Verdict::Compatible && root.forward == Verdict::Compatible {
                count.idle += 1;
            } else {
                count.missed += 1;
                println!(
                    "missed {}#{pointer} ({}, {})",
                    group.file,
                    root.backward.name(),
                    root.forward.name()
                );
            }
        }
        at(&folder, std::fs::remove_dir_all(&folder))
    }
}

/// The pointer of each keyword that asserts, and of each key that a `required` lists.
fn list_assertions(schema: &Value, pointer: &str, found: &mut Vec<String>) {
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        let pointer = format!("{pointer}/{keyword}");
        let is_among = |names: &str| names.split(' ').any(|name| name == keyword);
        if keyword == "required" {
            found.extend(
                (0..value.as_array().map_or(0, Vec::len)).map(|index| format!("{pointer}/{index}")),
            );
        } else if is_among(LEAVES) {
            found.push(pointer);
        } else if is_among(MAPS) {
            for (key, child) in value.as_object().into_iter().flatten() {
                list_assertions(
                    child,
                    &format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1")),
                    found,
                );
            }
        } else if is_among(HOLDERS) {
            list_assertions(value, &pointer, found);
            for (index, child) in value.as_array().into_iter().flatten().enumerate() {
                list_assertions(child, &format!("{pointer}/{index}"), found);
            }
            found.push(pointer);
        }
    }
}

fn without(schema: &Value, pointer: &str) -> Value {
    let mut mutant = schema.clone();
    let (parent, token) = pointer.rsplit_once('/').unwrap_or_default();
    match (mutant.pointer_mut(parent), token.parse()) {
        (Some(Value::Array(keys)), Ok(index)) => drop(keys.remove(index)),
        (Some(Value::Object(keywords)), _) => drop(keywords.remove(token)),
        _ => {}
    }
    mutant
}

//! How much `Tolerant` reads of the responses that an OpenAPI description itself shows.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::Value;
use typetight::Generator;
use typetight::cli::{Outcome, ReadingFlags};
use typetight_runtime::__private::source::{File, read_text};
use typetight_runtime::__private::{printable, push_token};

use crate::Failure;
use crate::conformance::{self, Workshop};

/// Answers with whether the type alone reads the document, and with what `Tolerant` holds.
const TOLERATE: &str = "
fn tolerate<T: typetight_runtime::Tolerable>(text: &str) -> cases::Answer {
    let read = typetight_runtime::Tolerant::<T>::from_json(text).map_err(|error| error.to_string())?;
    let held = typetight_runtime::__private::AsJson::as_json(&*read);
    let held: serde_json::Value = serde_json::from_str(&typetight_runtime::__private::compact(held)).unwrap();
    let answer = (read.violations().is_empty(), held);
    Ok(serde_json::to_string(&answer).map_err(|error| error.to_string()))
}";

#[derive(clap::Args)]
pub struct Responses {
    /// The description, in JSON or YAML
    description: PathBuf,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Responses {
    pub fn run(self) -> Result<Outcome, Failure> {
        let path = &self.description;
        let generated = Generator::new(path).settings(self.reading.settings()).generate()?;
        let description = File::parse(path, read_text(path)?)?.tree.to_value();

        let mut by_type: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
        for (route, item) in members(&description["paths"]) {
            for (method, operation) in members(item) {
                let Some((status, body)) = success(operation) else { continue };
                let mut pointer = String::new();
                let media = "application/json";
                for token in ["paths", route, method, "responses", status, "content", media] {
                    push_token(&mut pointer, token);
                }
                let target = body["schema"]["$ref"].as_str().and_then(|to| to.strip_prefix('#'));
                let name = generated.type_at(&format!("{pointer}/schema"));
                if let Some(name) = name.or_else(|| generated.type_at(target?)) {
                    by_type.entry(name).or_default().extend(examples(operation, body));
                }
            }
        }
        by_type.retain(|_, examples| !examples.is_empty());

        let checks = Vec::from_iter(by_type.keys().map(|name| format!("tolerate::<{name}>")));
        let program = Workshop::new(&crate::root(), false)?
            .compile_whole(&format!("{}{TOLERATE}", generated.code()), &checks)?;
        let (mut valid, mut read, mut sent, mut kept) = (0, 0, 0, 0);
        for (number, (name, examples)) in by_type.iter().enumerate() {
            let answers =
                conformance::run(&program, number, examples.iter().map(Value::to_string))?;
            for (example, answer) in examples.iter().zip(answers) {
                match answer.and_then(|written| written) {
                    Ok(text) => {
                        let (is_valid, held): (bool, Value) = serde_json::from_str(&text)?;
                        valid += usize::from(is_valid);
                        read += 1;
                        sent += common_values(example, example);
                        kept += common_values(example, &held);
                    }
                    Err(error) => println!("{name}: {}", printable(&error)),
                }
            }
        }
        let all = || by_type.values().flatten();
        let values: usize = all().map(|example| common_values(example, example)).sum();
        println!("\n{} examples of {} types", all().count(), by_type.len());
        println!("  valid        {valid}\n  read         {read}");
        println!("  values kept  {kept} of {sent} in those, and of {values} in all");
        Ok(Outcome::Clean)
    }
}

fn members(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_object().into_iter().flatten().map(|(key, member)| (key.as_str(), member))
}

/// The status and the JSON body of an operation's first successful response.
fn success(operation: &Value) -> Option<(&str, &Value)> {
    members(&operation["responses"])
        .filter(|(status, _)| status.starts_with('2'))
        .find_map(|(status, response)| Some((status, response["content"].get("application/json")?)))
}

fn examples(operation: &Value, body: &Value) -> Vec<Value> {
    let named = members(&body["examples"]).filter_map(|(_, example)| example.get("value"));
    let mut found = Vec::from_iter(body.get("example").into_iter().chain(named).cloned());
    for (_, extension) in members(operation).filter(|(key, _)| key.starts_with("x-")) {
        quoted_responses(extension, &mut found);
    }
    found
}

/// Vendors' extensions quote an example as JSON text, under a key `response` at any depth.
fn quoted_responses(value: &Value, found: &mut Vec<Value>) {
    found.extend(value["response"].as_str().and_then(|text| serde_json::from_str(text).ok()));
    let items = value.as_array().into_iter().flatten();
    for inner in members(value).map(|(_, member)| member).chain(items) {
        quoted_responses(inner, found);
    }
}

/// How many of the scalars in `sent` are in the same place in `held`.
fn common_values(sent: &Value, held: &Value) -> usize {
    match sent {
        Value::Object(_) => members(sent)
            .filter_map(|(key, member)| Some(common_values(member, held.get(key)?)))
            .sum(),
        Value::Array(items) => {
            let others = held.as_array().into_iter().flatten();
            items.iter().zip(others).map(|(item, other)| common_values(item, other)).sum()
        }
        Value::Number(number) => usize::from(number.as_f64() == held.as_f64()),
        _ => usize::from(sent == held),
    }
}

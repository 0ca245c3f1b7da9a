//! The documents of a JSON Lines file, and variations of them.

use agent_schemas::Document;
use serde_json::Value;

use crate::Failure;

pub struct Corpus {
    path: String,
    pub documents: Vec<String>,
    /// The line of each document.
    lines: Vec<usize>,
}

impl Corpus {
    pub fn read(path: &str) -> Result<Self, Failure> {
        let text = std::fs::read_to_string(path).map_err(|cause| format!("{path}: {cause}"))?;
        let numbered = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::to_owned));
        let (lines, documents): (Vec<usize>, Vec<String>) =
            numbered.filter(|(_, line)| !line.trim().is_empty()).unzip();
        if documents.is_empty() {
            Err(format!("{path}: there are no documents").into())
        } else {
            Ok(Self { path: path.into(), documents, lines })
        }
    }

    /// A refusal is quick, so an invalid document would flatter the figures.
    pub fn check<T: Document>(&self) -> Result<(), Failure> {
        let mut numbered = self.lines.iter().zip(&self.documents);
        numbered.try_for_each(|(line, text)| {
            T::from_json(text)
                .map(drop)
                .map_err(|error| format!("{}, document on line {line}: {error}", self.path).into())
        })
    }

    /// Each document with an unknown key at its very end, so that both passes read all of it.
    pub fn spoiled(&self) -> Vec<String> {
        let spoil = |text: &String| {
            format!("{},\"unknown\":1}}", text.trim_end().strip_suffix('}').unwrap_or(text))
        };
        self.documents.iter().map(spoil).collect()
    }

    /// The documents that can grow to ten times their size, by repeating the items of their
    /// arrays, before and after.
    pub fn grown<T: Document>(&self) -> (Vec<String>, Vec<String>) {
        let grow = |text: &String| {
            let original: Value = serde_json::from_str(text).ok()?;
            let sizes = (2..400).map(|times| repeated(&original, times).to_string());
            let large = sizes
                .take_while(|large| large.len() > text.len())
                .find(|large| large.len() >= 10 * text.len())?;
            T::from_json(&large).is_ok().then(|| (text.clone(), large))
        };
        self.documents.iter().filter_map(grow).unzip()
    }
}

fn repeated(value: &Value, times: usize) -> Value {
    match value {
        Value::Array(items) => items.iter().cycle().take(items.len() * times).cloned().collect(),
        Value::Object(members) => {
            members.iter().map(|(key, member)| (key.clone(), repeated(member, times))).collect()
        }
        scalar => scalar.clone(),
    }
}

pub fn bytes(documents: &[String]) -> f64 {
    documents.iter().map(String::len).sum::<usize>() as f64
}

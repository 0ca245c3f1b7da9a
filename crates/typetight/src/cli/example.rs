use std::collections::HashSet;
use std::num::NonZeroUsize;

use serde_json::Value;
use typetight_runtime::__private::{AsJson, compact, pretty, yaml};

use super::subschema::Subschema;
use super::{Outcome, is_read, note, print};
use crate::{Cases, Error, Problem, Sampler};

/// How often a repeat is drawn again. A small schema may have no other documents.
const ATTEMPTS: usize = 10;

#[derive(clap::Args)]
pub struct Example {
    #[command(flatten)]
    subschema: Subschema,
    /// Give every property, and not only the required ones
    #[arg(long)]
    full: bool,
    /// Print this many varied documents, as JSON Lines
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
    /// Which varied documents [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print YAML
    #[arg(long)]
    yaml: bool,
    /// Print a test file in the format of the official suite: a valid document for each property,
    /// variant and enum value, and one for each assertion
    #[arg(long, conflicts_with_all = ["full", "count", "seed", "yaml"])]
    cases: bool,
}

impl Example {
    pub fn run(self) -> Result<Outcome, Error> {
        let (path, at) = self.subschema.place();
        if self.cases {
            return print_cases(&Cases::new(path, at, &self.subschema.settings())?);
        }
        let mut sampler =
            Sampler::at(path, at, &self.subschema.settings(), self.seed.unwrap_or(0))?;
        let plain = if self.full { sampler.full() } else { sampler.smallest() };
        if plain.is_none()
            && let Some(limit) = sampler.passed_limit()
        {
            return Err(limit.into());
        }
        let mut seen = HashSet::new();
        for index in 0..self.count.map_or(1, usize::from) {
            let is_plain = index == 0 && self.seed.is_none();
            let mut varied = (0..ATTEMPTS).filter_map(|_| sampler.varied(self.full));
            let document: Option<Value> = plain
                .clone()
                .filter(|_| is_plain)
                .or_else(|| varied.find(|found| !seen.contains(found)))
                .or_else(|| sampler.varied(self.full))
                .or(plain.clone());
            let document = document.ok_or_else(|| {
                Problem::new(path, "no valid document was found").with_remedy(
                    "the schema may accept none; look for demands that contradict one another",
                )
            })?;
            let tree = sampler.ordered(&document);
            let text = match (self.yaml, self.count) {
                (true, None) => yaml(tree.as_json()),
                (true, Some(_)) => format!("---\n{}", yaml(tree.as_json())),
                (false, None) => pretty(tree.as_json()) + "\n",
                (false, Some(_)) => compact(tree.as_json()) + "\n",
            };
            if !is_read(&text)? {
                break;
            }
            seen.extend((seen.len() < 10_000).then_some(document));
        }
        Ok(Outcome::Clean)
    }
}

fn print_cases(cases: &Cases) -> Result<Outcome, Error> {
    print(&format!("{:#}\n", cases.to_json()))?;
    for gap in &cases.gaps {
        note(format_args!("no case for {}: {}", gap.place, gap.reason));
    }
    let shown = cases.assertions();
    note(format_args!(
        "{} cases show {shown} of {} assertions",
        cases.cases.len(),
        shown + cases.gaps.len()
    ));
    Ok(Outcome::Clean)
}

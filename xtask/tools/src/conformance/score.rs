//! Judging answers, and adding them up.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;
use typetight::{Enforcement, Way};
use typetight_runtime::__private::printable;

use super::cases::Group;

/// As in `driver.rs`.
pub type Answer = Result<Result<String, String>, String>;

/// What became of one schema.
pub enum Fate {
    Refused(String),
    DoesNotCompile(String),
    /// The fault of each wrongly handled document, by its index.
    Ran(Vec<(usize, Fault, String)>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    WronglyAccepted,
    WronglyRefused,
    Changed,
}

impl Fate {
    pub fn judge(group: &Group, answers: &[Answer]) -> Self {
        let crashed = "the program crashed".to_owned();
        let faults = group.tests.iter().enumerate().filter_map(|(index, test)| {
            let (fault, detail) = match (answers.get(index), test.valid) {
                (Some(Err(_)), false) => return None,
                (Some(Ok(Ok(output))), true) if is_same(&test.data, output) => return None,
                (Some(Ok(Ok(detail) | Err(detail))), true) => (Fault::Changed, detail),
                (Some(Ok(Ok(detail) | Err(detail))), false) => (Fault::WronglyAccepted, detail),
                (Some(Err(reason)), true) => (Fault::WronglyRefused, reason),
                (None, valid) => {
                    (if valid { Fault::WronglyRefused } else { Fault::WronglyAccepted }, &crashed)
                }
            };
            Some((index, fault, detail.clone()))
        });
        Self::Ran(faults.collect())
    }

    fn is_exact(&self) -> bool {
        matches!(self, Self::Ran(faults) if faults.is_empty())
    }
}

fn is_same(input: &str, output: &str) -> bool {
    matches!((serde_json::from_str(input), serde_json::from_str(output)), (Ok(input), Ok(output)) if survives(&input, &output))
}

/// Equality, except that `1.0` may come back as `1`. It shares no code with what it judges.
fn survives(input: &Value, output: &Value) -> bool {
    match (input, output) {
        (Value::Array(input), Value::Array(output)) => {
            input.len() == output.len() && input.iter().zip(output).all(|(a, b)| survives(a, b))
        }
        (Value::Object(input), Value::Object(output)) => {
            input.len() == output.len()
                && input.iter().all(|(key, a)| output.get(key).is_some_and(|b| survives(a, b)))
        }
        _ => input == output || (input.is_f64() && input.as_f64() == output.as_f64()),
    }
}

/// Prints what is wrong with a schema, and says whether that was expected.
pub fn report(group: &Group, fate: &Fate) -> bool {
    let mut known = include_str!("../../known-failures.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(": "));
    let is_known = known.any(|(file, description)| {
        group.file.ends_with(&format!("/{file}")) && group.description == description
    });
    let cut = |text: &str| printable(&text.chars().take(200).collect::<String>());
    let details = match fate {
        _ if fate.is_exact() && !is_known => return true,
        _ if fate.is_exact() => {
            vec!["it passes now, so remove it from xtask/tools/known-failures.txt".into()]
        }
        Fate::Refused(reason) => vec![format!("refused: {}", cut(reason))],
        Fate::DoesNotCompile(reason) => vec![format!("does not compile: {}", cut(reason))],
        Fate::Ran(faults) => faults
            .iter()
            .map(|(index, fault, detail)| {
                format!("{fault}: {}: {}", cut(&group.tests[*index].description), cut(detail))
            })
            .collect(),
    };
    let is_expected = is_known && !fate.is_exact();
    println!(
        "{} {}: {}",
        if is_expected { "known" } else { "FAILED" },
        printable(&group.file),
        cut(&group.description)
    );
    details.iter().for_each(|detail| println!("    {detail}"));
    is_expected
}

#[derive(Default)]
pub struct Scores {
    schemas: usize,
    exact: usize,
    refused: usize,
    not_compiling: usize,
    documents: usize,
    right: usize,
    faults: BTreeMap<Fault, usize>,
    constraints: BTreeMap<Way, usize>,
    declared_properties: usize,
    typed_properties: usize,
    without_validator: usize,
}

impl Scores {
    pub fn add(&mut self, group: &Group, fate: &Fate, enforcement: Option<Enforcement>) {
        self.schemas += 1;
        self.documents += group.tests.len();
        self.exact += usize::from(fate.is_exact());
        match fate {
            Fate::Refused(_) => self.refused += 1,
            Fate::DoesNotCompile(_) => self.not_compiling += 1,
            Fate::Ran(faults) => {
                self.right += group.tests.len() - faults.len();
                faults
                    .iter()
                    .for_each(|(_, fault, _)| *self.faults.entry(*fault).or_default() += 1);
            }
        }
        let Some(enforcement) = enforcement else { return };
        self.declared_properties += enforcement.declared_properties;
        self.typed_properties += enforcement.typed_properties;
        self.without_validator +=
            usize::from(!enforcement.constraints.contains_key(&Way::Validator));
        enforcement
            .constraints
            .into_iter()
            .for_each(|(way, count)| *self.constraints.entry(way).or_default() += count);
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |part: usize, whole: usize| {
            if whole == 0 { 100.0 } else { 100.0 * part as f64 / whole as f64 }
        };
        let share =
            |part: usize, whole: usize| format!("{part} of {whole} ({:.2}%)", percent(part, whole));
        let faults = [Fault::WronglyAccepted, Fault::WronglyRefused, Fault::Changed]
            .map(|fault| format!("{} {fault}", self.faults.get(&fault).unwrap_or(&0)));
        writeln!(
            formatter,
            "  schemas      {} exact, {} refused, {} fail to compile",
            share(self.exact, self.schemas),
            self.refused,
            self.not_compiling
        )?;
        write!(
            formatter,
            "  documents    {} right, {}",
            share(self.right, self.documents),
            faults.join(", ")
        )?;
        if self.constraints.is_empty() {
            return Ok(());
        }
        let total = self.constraints.values().sum();
        let ways: Vec<String> = self
            .constraints
            .iter()
            .map(|(way, &count)| format!("{:.1}% by {way}", percent(count, total)))
            .collect();
        writeln!(formatter, "\n  constraints  {total}: {}", ways.join(", "))?;
        writeln!(
            formatter,
            "  properties   {} typed",
            share(self.typed_properties, self.declared_properties)
        )?;
        write!(
            formatter,
            "  validator    {} schemas do without",
            share(self.without_validator, self.schemas)
        )
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::WronglyAccepted => "wrongly accepted",
            Self::WronglyRefused => "wrongly refused",
            Self::Changed => "changed",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::cases::Test;
    use super::*;

    #[test]
    fn every_kind_of_fault_is_found() {
        let tests = [
            ("1", true),
            ("1.0", true),
            ("1", true),
            ("{\"a\":[]}", true),
            ("2", true),
            ("3", false),
            ("4", false),
            ("5", false),
        ];
        let tests = tests
            .map(|(data, valid)| Test { description: String::new(), data: data.into(), valid })
            .into();
        let group = Group {
            file: String::new(),
            description: String::new(),
            schema: String::new(),
            tests,
            settings: Default::default(),
        };
        let back = |text: &str| Ok(Ok(text.to_owned()));
        let answers = [
            back("1"),
            back("1"),
            back("1.0"),
            back("{}"),
            Err(String::new()),
            back("3"),
            Err(String::new()),
        ];
        let Fate::Ran(faults) = Fate::judge(&group, &answers) else { panic!() };
        let faults: Vec<_> = faults.iter().map(|(index, fault, _)| (*index, *fault)).collect();
        assert_eq!(
            faults,
            [
                (2, Fault::Changed),
                (3, Fault::Changed),
                (4, Fault::WronglyRefused),
                (5, Fault::WronglyAccepted),
                (7, Fault::WronglyAccepted)
            ]
        );
    }
}

//! Generated decoders against the evaluator on their own tables.

use fastrand::Rng;
use serde_json::Value;
use typetight::{Sampler, Settings};
use typetight_runtime::__private::source::Tree;

use super::{Target, damaged, json, pick};
use crate::{fault, fixtures, random, random_subjects, subjects};

pub(super) fn target() -> Target {
    let subjects =
        [subjects(), random_subjects(), fixtures().into_iter().map(|fixture| fixture.2).collect()]
            .concat();
    let mut samplers: Vec<Option<Sampler>> = subjects.iter().map(|_| None).collect();
    Box::new(move |random| {
        let index = random.usize(..subjects.len());
        let subject = &subjects[index];
        let sampler = samplers[index].get_or_insert_with(|| {
            Sampler::new(&subject.schema, &Settings::new(), random.u64(..))
                .unwrap_or_else(|error| panic!("{error}"))
        });
        let mut document = sampler.valid().unwrap_or_else(|| random::document(random, 3));
        for _ in 0..random.usize(..3) {
            document = sampler.mutate(&document);
        }
        let mut text = spelled(random, &document);
        if random.u8(..8) == 0 {
            text = damaged(random, &text, json::PIECES);
        }
        let tree = Tree::from_json(&text).ok();
        if tree.as_ref().is_some_and(|tree| !fits_64_bits(&tree.to_value())) {
            return Ok(false);
        }
        let is_valid =
            tree.is_some_and(|tree| (subject.table_accepts)(&tree.to_value()) == Some(true));
        fault(subject, &text, is_valid).map_or(Ok(is_valid), Err)
    })
}

/// Beyond that, a type may refuse an integer that its schema accepts.
fn fits_64_bits(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(fits_64_bits),
        Value::Object(members) => members.values().all(fits_64_bits),
        _ => !value.is_f64() || value.as_f64().is_some_and(|float| float.abs() < i64::MAX as f64),
    }
}

/// The value with its keys in any order, and with spaces and escapes that change nothing.
fn spelled(random: &mut Rng, value: &Value) -> String {
    let space = pick(random, &["", "", " ", "\n"]);
    let body = match value {
        Value::Array(items) => format!(
            "[{}]",
            Vec::from_iter(items.iter().map(|item| spelled(random, item))).join(",")
        ),
        Value::Object(members) => {
            let member = |(key, value): (&String, &Value)| {
                format!("{}:{}", spelled(random, &key.as_str().into()), spelled(random, value))
            };
            let mut members: Vec<String> = members.iter().map(member).collect();
            random.shuffle(&mut members);
            format!("{{{}}}", members.join(","))
        }
        Value::String(text) if random.u8(..6) == 0 => {
            format!(
                "\"{}\"",
                text.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect::<String>()
            )
        }
        _ => value.to_string(),
    };
    format!("{space}{body}{space}")
}

//! Reading and writing documents: `benchmark [--chart FILE.svg] FILE.jsonl...`

mod chart;

use agent_schemas::Document;
use benchmark::Failure;
use benchmark::corpus::{Corpus, bytes};
use benchmark::subjects::{Measurement, Subject, measure};
use benchmark::timing::{pass, race};
use jsonschema::json::JsonText;
use serde::de::IgnoredAny;
use serde_json::{Value, from_str, from_value};

fn main() -> std::process::ExitCode {
    benchmark::main(|arguments| {
        let (chart, files) = match arguments {
            [flag, path, files @ ..] if flag == "--chart" => (Some(path), files),
            files => (None, files),
        };
        if files.is_empty() {
            return Err("usage: benchmark [--chart FILE.svg] FILE.jsonl...".into());
        }
        let mut speed = Speed(Vec::new());
        files.iter().try_for_each(|file| measure(file, &mut speed))?;
        chart.map_or(Ok(()), |path| Ok(std::fs::write(path, chart::svg(&speed.0))?))
    })
}

/// The bars of the chart, for each schema.
struct Speed(Vec<chart::Group>);

impl Measurement for Speed {
    fn run<S: Subject>(&mut self, corpus: &Corpus) -> Result<(), Failure> {
        let documents = &corpus.documents;
        let row = |label: &str, seconds: f64, peer: f64| {
            println!(
                "  {label:<44} {:>7.0} ns {:>6.2}×",
                seconds * 1e9 / documents.len() as f64,
                peer / seconds
            )
        };
        println!(
            "\n{}: {} documents of {:.0} bytes on average",
            S::NAME,
            documents.len(),
            bytes(documents) / documents.len() as f64
        );

        let on_text = S::text_validator()?;
        let corvus = S::corvus()?;
        let [floor, ours, serde, plain, macro_value, macro_text, text_text, corvus_text] = race([
            pass(documents, |text| from_str::<IgnoredAny>(text)),
            pass(documents, |text| S::Ours::from_json(text)),
            pass(documents, |text| from_str::<S::Ours>(text)),
            pass(documents, |text| from_str::<S::Plain>(text)),
            pass(documents, |text| {
                from_str::<Value>(text).ok().filter(S::is_valid).map(from_value::<S::Plain>)
            }),
            pass(documents, |text| {
                from_str::<Value>(text).ok().filter(S::is_valid).map(|_| from_str::<S::Plain>(text))
            }),
            pass(documents, |text| {
                JsonText::parse(text.as_bytes())
                    .is_ok_and(|parsed| on_text.is_valid(parsed.root()))
                    .then(|| from_str::<S::Plain>(text))
            }),
            pass(documents, |text| {
                corvus
                    .validate_json(text)
                    .is_ok_and(|is_valid| is_valid)
                    .then(|| from_str::<S::Plain>(text))
            }),
        ]);
        let pair = macro_value.min(macro_text).min(text_text).min(corvus_text);
        println!("reading, against the fastest pair");
        row("skipping the text (IgnoredAny)", floor, pair);
        row("from_json", ours, pair);
        row("our types through serde_json::from_str", serde, pair);
        row("plain typify types", plain, pair);
        row("pair: macro validator, then from_value", macro_value, pair);
        row("pair: macro validator, then from_str", macro_text, pair);
        row("pair: json-text validator, then from_str", text_text, pair);
        row("pair: Corvus, then from_str", corvus_text, pair);
        println!("  through serde, against plain typify types: {:.2}×", plain / serde);
        let bars = [("from_json", ours), ("plain typify", plain), ("validate, then parse", pair)];
        self.0.push((S::NAME, bars.map(|(label, seconds)| (label, pair / seconds))));

        let typed: Vec<S::Ours> =
            documents.iter().map(|text| S::Ours::from_json(text)).collect::<Result<_, _>>()?;
        let theirs: Vec<S::Plain> =
            documents.iter().filter_map(|text| from_str(text).ok()).collect();
        let [ours, serde, plain] = race([
            pass(&typed, Document::to_json),
            pass(&typed, serde_json::to_string),
            pass(&theirs, serde_json::to_string),
        ]);
        // Plain typify refuses some valid documents, such as those with `1.0` for an integer.
        let plain = plain * typed.len() as f64 / theirs.len() as f64;
        println!("writing, against plain typify types");
        row("to_json", ours, plain);
        row("our types through serde_json::to_string", serde, plain);
        row("plain typify types", plain, plain);

        let spoiled = corpus.spoiled();
        let validator = jsonschema::options().should_validate_formats(true).build(&S::schema()?)?;
        let messages = |value: Value| {
            validator.iter_errors(&value).map(|error| error.to_string()).collect::<Vec<_>>()
        };
        let [ours, theirs] = race([
            pass(&spoiled, |text| S::Ours::from_json(text)),
            pass(&spoiled, |text| from_str(text).map(messages)),
        ]);
        println!("explaining a fault at the end, against jsonschema");
        row("from_json", ours, theirs);
        row("a Value, then iter_errors with messages", theirs, theirs);

        let (small, large) = corpus.grown::<S::Ours>();
        if !small.is_empty() {
            let [before, after] = race(
                [&small, &large].map(|documents| pass(documents, |text| S::Ours::from_json(text))),
            );
            let [plain_before, plain_after] = race(
                [&small, &large]
                    .map(|documents| pass(documents, |text| from_str::<S::Plain>(text))),
            );
            println!(
                "at {:.1}× the size, from_json takes {:.1}× the time, and plain typify types \
                 {:.1}×",
                bytes(&large) / bytes(&small),
                after / before,
                plain_after / plain_before
            );
        }
        Ok(())
    }
}

//! Prints random schemas with judged documents, as input for `cargo xtask conformance`.
//!
//! `cargo run -p typetight-tests --example random_cases -- SEED COUNT > target/random.json`

use serde_json::{Value, json};
use typetight_tests::{corpus, idioms, random, validator};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<u64> =
        std::env::args().skip(1).map(|argument| argument.parse()).collect::<Result<_, _>>()?;
    let [seed, count] = arguments[..] else { return Err("usage: random_cases SEED COUNT".into()) };
    let mut seeded = fastrand::Rng::with_seed(seed);
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("schema.json");
    let mut groups = Vec::new();
    while groups.len() < count as usize {
        let schema =
            if seeded.bool() { random::schema(&mut seeded) } else { idioms::schema(&mut seeded) };
        std::fs::write(&path, schema.to_string())?;
        if typetight::generate(&path).is_ok_and(|generated| {
            generated
                .warnings()
                .iter()
                .all(|warning| !warning.message().starts_with("references loop"))
        }) {
            let judge = validator(&schema);
            let documents = corpus(&path, 40, 4)
                .into_iter()
                .chain((0..40).map(|_| random::document(&mut seeded, 3)));
            let tests: Value = documents.map(|data| json!({"description": data.to_string(), "valid": judge.is_valid(&data), "data": data})).collect();
            groups.push(json!({"description": format!("schema {}", groups.len()), "schema": schema, "tests": tests}));
        }
    }
    println!("{}", Value::from(groups));
    Ok(())
}

//! Seeded random schemas. `SEED=n` tries others.

use fastrand::Rng;
use serde_json::Value;
use typetight::Generator;
use typetight_tests::{corpus, fault, random, random_subjects, read_json, validator};

use crate::schema_edits::subschemas;

fn seeded() -> Rng {
    Rng::with_seed(std::env::var("SEED").map_or(7, |seed| seed.parse().unwrap()))
}

#[test]
fn their_types_are_exact_and_lossless() {
    let mut seeded = seeded();
    let subjects = random_subjects();
    let mut with_valid_documents = 0;
    for subject in &subjects {
        let judge = validator(&read_json(&subject.schema));
        let exported = validator(&(subject.json_schema)());
        let mut documents = corpus(&subject.schema, 60, 3);
        documents.extend((0..60).map(|_| random::document(&mut seeded, 3)));
        with_valid_documents +=
            usize::from(documents.iter().any(|document| judge.is_valid(document)));
        for document in documents {
            assert_eq!(fault(subject, &document.to_string(), judge.is_valid(&document)), None);
            assert_eq!(
                exported.is_valid(&document),
                judge.is_valid(&document),
                "{}: {document}",
                subject.schema.display()
            );
        }
    }
    // A random schema may accept nothing.
    assert!(
        with_valid_documents * 5 >= subjects.len() * 4,
        "only {with_valid_documents} had a valid document"
    );
}

/// Half are spoiled with a random value in a random place, which mostly makes them invalid.
#[test]
fn generation_gives_code_or_a_located_error() {
    let mut seeded = seeded();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("schema.json");
    let mut refused = 0;
    for round in 0..600 {
        let mut schema = random::schema(&mut seeded);
        let place = seeded.choice(subschemas(&schema, String::new())).unwrap();
        if let (Some(keywords), 0) =
            (schema.pointer_mut(&place).and_then(Value::as_object_mut), round % 2)
        {
            let keyword = seeded.choice([
                "type",
                "$ref",
                "items",
                "pattern",
                "required",
                "enum",
                "oneOf",
                "minLength",
                "$id",
                "$schema",
                "properties",
            ]);
            keywords.insert(keyword.unwrap().into(), random::document(&mut seeded, 2));
        }
        std::fs::write(&path, schema.to_string()).unwrap();
        if let Err(error) = Generator::new(&path).generate() {
            assert!(error.problems().iter().all(|problem| problem.place().position.is_some() && problem.remedy().is_some()), "{schema}\n{error}");
            refused += 1;
        }
    }
    assert!((100..400).contains(&refused), "{refused} were refused");
}

#[test]
fn diff_gives_no_wrong_verdict() {
    let mut seeded = seeded();
    let folder = tempfile::tempdir().unwrap();
    let mut pairs = 0;
    let mut decided = 0;
    while pairs < 250 {
        let old = random::schema(&mut seeded);
        let mut new = old.clone();
        *new.pointer_mut(&seeded.choice(subschemas(&old, String::new())).unwrap()).unwrap() =
            random::subschema(&mut seeded, 2);
        let mut documents: Vec<Value> =
            (0..300).map(|_| random::document(&mut seeded, 3)).collect();
        let is_usable = [&old, &new].into_iter().all(|schema| {
            let path = folder.path().join("schema.json");
            std::fs::write(&path, schema.to_string()).unwrap();
            let is_sound =
                typetight::generate(&path).is_ok_and(|generated| generated.warnings().is_empty());
            documents.extend(if is_sound { corpus(&path, 40, 2) } else { Vec::new() });
            is_sound
        });
        if is_usable {
            decided += crate::diff::check(
                &format!("{old} to {new}"),
                &old,
                &new,
                &documents.iter().collect::<Vec<_>>(),
            );
            pairs += 1;
        }
    }
    assert!(
        decided * 100 >= 2 * pairs * 95,
        "only {decided} verdicts on {pairs} pairs were decided"
    );
}

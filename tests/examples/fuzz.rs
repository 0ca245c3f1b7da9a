//! Runs a fuzz target for a time, from the folder `tests`.
//!
//! `cargo run --release --example fuzz -- json|yaml|pattern|decoder SECONDS [SEED]`

use std::process::ExitCode;
use std::time::{Duration, Instant};

const SHOWN: usize = 10;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let number = |index: usize| arguments.get(index).and_then(|text| text.parse().ok());
    let target = arguments.first().and_then(|name| typetight_tests::fuzz::target(name));
    let (Some(mut target), Some(seconds)) = (target, number(1)) else {
        eprintln!("usage: fuzz json|yaml|pattern|decoder SECONDS [SEED]");
        return ExitCode::from(2);
    };
    let mut random = fastrand::Rng::with_seed(number(2).unwrap_or(1));
    let end = Instant::now() + Duration::from_secs(seconds);
    let mut runs = 0u64;
    let mut accepted = 0u64;
    let mut findings = 0;
    while Instant::now() < end {
        runs += 1;
        match target(&mut random) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(finding) => {
                findings += 1;
                if findings <= SHOWN {
                    println!("{finding}");
                }
            }
        }
    }
    println!("{runs} inputs, {accepted} of them accepted, and {findings} findings");
    ExitCode::from(u8::from(findings > 0))
}

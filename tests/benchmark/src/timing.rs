//! Timing rivals against one another on a machine that may be busy.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// One pass over all the inputs.
pub type Pass<'a> = Box<dyn Fn() + 'a>;

pub fn pass<'a, I, R>(inputs: &'a [I], work: impl Fn(&I) -> R + 'a) -> Pass<'a> {
    Box::new(move || inputs.iter().for_each(|input| drop(black_box(work(black_box(input))))))
}

/// The median seconds of each pass. They take turns, so that noise hits them all alike.
pub fn race<const N: usize>(passes: [Pass<'_>; N]) -> [f64; N] {
    let mut samples = [const { Vec::new() }; N];
    let start = Instant::now();
    while samples[0].len() < 3
        || (samples[0].len() < 201 && start.elapsed() < Duration::from_secs(4))
    {
        for (pass, samples) in passes.iter().zip(&mut samples) {
            let start = Instant::now();
            pass();
            samples.push(start.elapsed().as_secs_f64());
        }
    }
    samples.map(|mut samples| {
        samples.sort_by(f64::total_cmp);
        samples[samples.len() / 2]
    })
}

//! Printing takes most of the time, and each type is printed by itself.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use typetight_schema::with_room;

/// Past this, what comes before printing takes most of the time.
const MOST_THREADS: usize = 8;

/// The result for each input, in their order.
pub(super) fn on_all_cores<I: Sync, R: Send + Sync>(
    inputs: &[I],
    work: &(dyn Fn(&I) -> R + Sync),
) -> Vec<R> {
    let results = Vec::from_iter(inputs.iter().map(|_| OnceLock::new()));
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for index in turns.take_while(|&index| index < inputs.len()) {
            results[index].get_or_init(|| work(&inputs[index]));
        }
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for _ in 0..cores.min(MOST_THREADS).min(inputs.len()) {
            // A new thread also gets a heap of its own, in which the many tokens find room sooner.
            let _ = thread::Builder::new().spawn_scoped(scope, || with_room(take_turns));
        }
    });
    // The system may have given no thread.
    let finished =
        |(result, input): (OnceLock<R>, _)| result.into_inner().unwrap_or_else(|| work(input));
    results.into_iter().zip(inputs).map(finished).collect()
}

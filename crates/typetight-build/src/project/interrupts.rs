//! Ctrl-C while files are being replaced.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::{flag, low_level};

#[cfg(unix)]
const SIGNALS: &[i32] =
    &[signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: &[i32] = &[signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM];

/// Runs `work` to its end. A signal to stop that arrives meanwhile takes effect afterwards.
pub(super) fn deferred<T>(work: impl FnOnce() -> T) -> T {
    let is_done = Arc::new(AtomicBool::new(false));
    let received = Arc::new(AtomicUsize::new(0));
    for &signal in SIGNALS {
        // Without a handler the signal acts at once, and the next run mends the crate.
        let _ = flag::register_conditional_default(signal, is_done.clone())
            .and_then(|_| flag::register_usize(signal, received.clone(), signal as usize));
    }
    let result = work();
    is_done.store(true, Ordering::SeqCst);
    if let signal @ 1.. = received.load(Ordering::SeqCst) {
        let _ = low_level::emulate_default_handler(signal as i32);
    }
    result
}

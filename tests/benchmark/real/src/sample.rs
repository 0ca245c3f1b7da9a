//! A document, and the jobs that are timed on it.

use std::hint::black_box;

use serde::Serialize;
use serde::de::DeserializeOwned;
use typetight_runtime::Document;

/// A pass over fewer bytes is too short to be timed.
const PASS_BYTES: usize = 50_000;

/// It tells whether it succeeded.
pub type Job = Box<dyn Fn() -> bool>;

pub struct Sample {
    #[cfg_attr(feature = "gains", expect(dead_code))]
    pub pointer: &'static str,
    pub text: &'static str,
    /// `from_json`, `serde_json::from_str`, `to_json` and `serde_json::to_string`.
    pub jobs: [Job; 4],
    #[cfg(feature = "gains")]
    pub insight: crate::gains::Insight,
}

impl Sample {
    pub fn of<T: Document + Serialize + DeserializeOwned + std::fmt::Debug + 'static>(
        pointer: &'static str,
        text: &'static str,
    ) -> Self {
        // Each job has its own, or the second would find it in the cache.
        let [value, other] = [text; 2].map(|text| T::from_json(text).ok());
        let jobs: [Job; 4] = [
            Box::new(move || black_box(&T::from_json(black_box(text))).is_ok()),
            Box::new(move || is_read_as::<T>(text)),
            Box::new(move || {
                value.as_ref().is_some_and(|value| black_box(&value.to_json()).is_ok())
            }),
            Box::new(move || other.as_ref().is_some_and(is_written)),
        ];
        Self {
            pointer,
            text,
            jobs,
            #[cfg(feature = "gains")]
            insight: crate::gains::Insight::of::<T>(),
        }
    }
}

pub fn is_read_as<T: DeserializeOwned>(text: &str) -> bool {
    black_box(&serde_json::from_str::<T>(black_box(text))).is_ok()
}

pub fn is_written(value: &impl Serialize) -> bool {
    black_box(&serde_json::to_string(value)).is_ok()
}

/// The indices of the samples, as often over as one pass needs.
pub fn turns(samples: &[Sample]) -> Vec<usize> {
    let bytes: usize = samples.iter().map(|sample| sample.text.len()).sum();
    Vec::from_iter((0..samples.len()).cycle().take(samples.len() * PASS_BYTES.div_ceil(bytes)))
}

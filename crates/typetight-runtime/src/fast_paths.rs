//! What exists only for speed, and a switch for each.
//!
//! None of it may change a verdict, a variant or a written value. The tests compare with and
//! without, and the benchmark tells what each gains. Without the feature `_switches`, all are on.

#[cfg(feature = "_switches")]
use std::cell::Cell;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FastPath {
    /// A struct is filled where it will stay.
    InPlace,
    /// A union looks at one property first, and knows which variants cannot overlap.
    Shortcuts,
    /// The conditions of a struct are compiled to tests on its fields.
    Conditions,
    /// A simple pattern is matched without an automaton.
    PatternSteps,
    /// A union tries one variant before it counts keys.
    Guess,
    /// Text is scanned sixteen bytes at a time.
    VectorScan,
    /// A string is copied in words as it is written.
    WordCopy,
    /// serde_json hands over its text, and takes ours.
    RawText,
    /// Most verdicts on scalars are reached without an evaluation.
    DirectVerdicts,
    /// Long lists of properties and of values have a hash index.
    TextIndex,
    /// The keywords of an object are evaluated in the quicker order.
    KeywordOrder,
}

#[cfg(feature = "_switches")]
thread_local! {
    /// A bit for each that is off.
    pub(crate) static OFF: Cell<u32> = const { Cell::new(0) };
}

impl FastPath {
    /// Those that the generator decides on. The others are switched while a program runs.
    pub const GENERATED: [Self; 4] =
        [Self::InPlace, Self::Shortcuts, Self::Conditions, Self::PatternSteps];
    pub const OF_RUNTIME: [Self; 7] = [
        Self::Guess,
        Self::VectorScan,
        Self::WordCopy,
        Self::RawText,
        Self::DirectVerdicts,
        Self::TextIndex,
        Self::KeywordOrder,
    ];

    #[inline(always)]
    pub fn is_on(self) -> bool {
        #[cfg(feature = "_switches")]
        return OFF.get() >> self as u32 & 1 == 0;
        #[cfg(not(feature = "_switches"))]
        true
    }

    /// Does the work with just these switched off.
    #[cfg(feature = "_switches")]
    pub fn without<T>(paths: &[Self], work: impl FnOnce() -> T) -> T {
        let before = OFF.replace(paths.iter().fold(0, |off, &path| off | 1 << path as u32));
        let result = work();
        OFF.set(before);
        result
    }
}

//! Matching `pattern`s. The generator picks the cheapest engine that is exact for each one.

#[cfg(feature = "backtracking")]
mod backtrack;
#[cfg(feature = "backtracking")]
mod program;
#[cfg(feature = "backtracking")]
mod simulate;
mod steps;

#[cfg(any(feature = "regex", feature = "backtracking"))]
use std::sync::OnceLock;

#[cfg(feature = "backtracking")]
pub use program::{Expression, Programs};
pub use steps::{Class, Count, Step};

pub struct Pattern {
    /// The pattern as the schema spells it.
    pub source: String,
    pub engine: Engine,
}

/// The last two are compiled when they are first used.
pub enum Engine {
    Steps(Vec<Step>),
    /// In the syntax of the `regex` crate.
    #[cfg(feature = "regex")]
    Regex(String, OnceLock<Option<regex::Regex>>),
    /// With look-around or back-references, which that crate lacks.
    #[cfg(feature = "backtracking")]
    Extended(Expression, OnceLock<Programs>),
}

impl Pattern {
    #[inline]
    pub fn matches(&self, text: &str) -> bool {
        self.search(text) == Some(true)
    }

    pub(crate) fn may_give_up(&self) -> bool {
        #[cfg(feature = "backtracking")]
        if let Engine::Extended(..) = self.engine {
            return true;
        }
        false
    }

    /// `None` when back-references take more steps than the document has left.
    // Inlined, it would have each generated crate compile the engines' generic code again.
    #[inline(never)]
    pub fn search(&self, text: &str) -> Option<bool> {
        match &self.engine {
            Engine::Steps(steps) => Some(steps::advance(steps, text).is_some()),
            #[cfg(feature = "regex")]
            Engine::Regex(translated, compiled) => {
                let regex = compiled.get_or_init(|| regex(translated).ok()).as_ref()?;
                // `is_match` can stop at a `\B` within a character, and then miss a match that
                // began earlier.
                Some(
                    regex.is_match(text)
                        || (!text.is_ascii()
                            && translated.contains(r"\B")
                            && regex.find(text).is_some()),
                )
            }
            #[cfg(feature = "backtracking")]
            Engine::Extended(expression, programs) => {
                programs.get_or_init(|| Programs::new(expression)).search(text)
            }
        }
    }
}

/// The generator refuses a pattern for which this fails.
#[cfg(feature = "regex")]
pub fn regex(translated: &str) -> Result<regex::Regex, regex::Error> {
    regex::RegexBuilder::new(translated).size_limit(128 << 20).build()
}

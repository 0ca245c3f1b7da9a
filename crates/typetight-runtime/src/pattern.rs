//! Matching `pattern`s. The generator picks the cheapest engine that is exact for each one.

use std::ops::RangeInclusive;
#[cfg(any(feature = "regex", feature = "backtracking"))]
use std::sync::OnceLock;

/// The most bytes that a compiled pattern may take. The generator refuses larger ones.
pub const REGEX_SIZE_LIMIT: usize = 128 << 20;

pub struct Pattern {
    /// The pattern as the schema spells it.
    pub source: &'static str,
    engine: Engine,
}

enum Engine {
    Steps(&'static [Step]),
    #[cfg(feature = "regex")]
    Linear(&'static str, OnceLock<Option<regex::Regex>>),
    #[cfg(feature = "backtracking")]
    Backtracking(&'static str, OnceLock<Option<fancy_regex::Regex>>),
}

/// Part of a pattern that is anchored at the start and never has to give back what it matched.
pub enum Step {
    Literal(&'static str),
    /// As many bytes of the class as there are, within the range.
    Run(&'static Class, RangeInclusive<usize>),
    /// The first alternative that matches.
    Either(&'static [&'static [Step]]),
    /// As many repetitions as there are, within the range.
    Repeat(&'static [Step], RangeInclusive<usize>),
    End,
}

/// A set of ASCII characters.
pub struct Class([bool; 256]);

impl Class {
    pub const fn new(ranges: &[RangeInclusive<char>]) -> Self {
        let mut members = [false; 256];
        let mut index = 0;
        while index < ranges.len() {
            let mut member = *ranges[index].start() as usize;
            while member <= *ranges[index].end() as usize {
                members[member] = true;
                member += 1;
            }
            index += 1;
        }
        Self(members)
    }
}

impl Pattern {
    pub const fn steps(source: &'static str, steps: &'static [Step]) -> Self {
        Self { source, engine: Engine::Steps(steps) }
    }

    /// `translated` is in the syntax of the `regex` crate.
    #[cfg(feature = "regex")]
    pub const fn linear(source: &'static str, translated: &'static str) -> Self {
        Self { source, engine: Engine::Linear(translated, OnceLock::new()) }
    }

    /// `translated` is in the syntax of the `fancy-regex` crate.
    #[cfg(feature = "backtracking")]
    pub const fn backtracking(source: &'static str, translated: &'static str) -> Self {
        Self { source, engine: Engine::Backtracking(translated, OnceLock::new()) }
    }

    #[inline]
    pub fn matches(&self, text: &str) -> bool {
        self.search(text) == Some(true)
    }

    /// `None` when a backtracking search runs out of steps.
    // Inlined, it would have each generated crate compile the engines' generic code again.
    #[inline(never)]
    pub(crate) fn search(&self, text: &str) -> Option<bool> {
        match &self.engine {
            Engine::Steps(steps) => Some(advance(steps, text.as_bytes()).is_some()),
            #[cfg(feature = "regex")]
            Engine::Linear(translated, compiled) => {
                let compile = || {
                    regex::RegexBuilder::new(translated).size_limit(REGEX_SIZE_LIMIT).build().ok()
                };
                Some(compiled.get_or_init(compile).as_ref()?.is_match(text))
            }
            #[cfg(feature = "backtracking")]
            Engine::Backtracking(translated, compiled) => compiled
                .get_or_init(|| fancy_regex::Regex::new(translated).ok())
                .as_ref()?
                .is_match(text)
                .ok(),
        }
    }
}

/// What is left of `rest` after the steps, if they match.
fn advance<'a>(steps: &[Step], mut rest: &'a [u8]) -> Option<&'a [u8]> {
    for step in steps {
        rest = match step {
            Step::Literal(literal) => {
                // Literals are short, so a loop beats a call to `memcmp`.
                let (head, tail) = rest.split_at_checked(literal.len())?;
                head.iter().zip(literal.as_bytes()).all(|(a, b)| a == b).then_some(tail)?
            }
            Step::Run(class, count) => {
                let window = &rest[..rest.len().min(*count.end())];
                let length = window
                    .iter()
                    .position(|&byte| !class.0[usize::from(byte)])
                    .unwrap_or(window.len());
                (length >= *count.start()).then(|| &rest[length..])?
            }
            Step::Either(options) => options.iter().find_map(|option| advance(option, rest))?,
            Step::Repeat(body, count) => {
                let mut done = 0;
                while done < *count.end()
                    && let Some(after) = advance(body, rest)
                {
                    rest = after;
                    done = done + 1;
                }
                (done >= *count.start()).then_some(rest)?
            }
            Step::End => rest.is_empty().then_some(rest)?,
        };
    }
    Some(rest)
}

//! The strings that match some patterns and not others, as a graph of characters.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use fastrand::Rng;
use indexmap::{IndexMap, IndexSet};
use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::util::primitives::StateID;
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use regex_syntax::hir::{Class, Hir, HirKind};

const MAX_STATES: usize = 20_000;
const MAX_AUTOMATON_BYTES: usize = 16 << 20;

/// Patterns in the syntax of the `regex` crate, each with whether it must match.
pub(super) type Demands = BTreeSet<(String, bool)>;

#[derive(Default)]
pub(super) struct Automata {
    compiled: HashMap<String, Option<Arc<Compiled>>>,
    languages: HashMap<Demands, Option<Language>>,
}

struct Compiled {
    automaton: dense::DFA<Vec<u32>>,
    /// The code points at which the pattern starts to treat characters differently.
    boundaries: BTreeSet<u32>,
}

/// The product of several automata. State 0 is the start.
pub(super) struct Language {
    /// For each state, its successors and the ranges of characters that lead there.
    edges: Vec<IndexMap<usize, Vec<(char, char)>>>,
    /// For each length, the states from which a string of that length is accepted.
    finishing: Vec<Vec<bool>>,
}

/// `None` once the pattern has matched, which nothing that follows can undo.
type State = Option<StateID>;

impl Automata {
    /// `None` if it is too large to build.
    pub fn language(&mut self, demands: Demands) -> Option<&mut Language> {
        let compiled = &mut self.compiled;
        let language = self.languages.entry(demands).or_insert_with_key(|demands| {
            let part = |(pattern, wanted): &(String, bool)| {
                Some((
                    compiled.entry(pattern.clone()).or_insert_with(|| compile(pattern)).clone()?,
                    *wanted,
                ))
            };
            Language::product(&demands.iter().map(part).collect::<Option<Vec<_>>>()?)
        });
        language.as_mut()
    }
}

fn compile(pattern: &str) -> Option<Arc<Compiled>> {
    let limit = Some(MAX_AUTOMATON_BYTES);
    let config = dense::Config::new()
        .match_kind(MatchKind::LeftmostFirst)
        .start_kind(StartKind::Anchored)
        .accelerate(false);
    let automaton = dense::Builder::new()
        .configure(config.dfa_size_limit(limit).determinize_size_limit(limit))
        // An unanchored search would also try the offsets within a character, where `\B` holds.
        .build(&format!("(?s:.)*?(?:{pattern})"))
        .ok()?;
    let mut boundaries = BTreeSet::new();
    add_boundaries(&regex_syntax::parse(pattern).ok()?, &mut boundaries);
    Some(Arc::new(Compiled { automaton, boundaries }))
}

fn add_boundaries(hir: &Hir, boundaries: &mut BTreeSet<u32>) {
    let mut add = |start: u32, end: u32| boundaries.extend([start, end + 1]);
    match hir.kind() {
        HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0)
            .chars()
            .for_each(|single| add(single.into(), single.into())),
        HirKind::Class(Class::Unicode(class)) => {
            class.iter().for_each(|range| add(range.start().into(), range.end().into()))
        }
        HirKind::Class(Class::Bytes(class)) => {
            class.iter().for_each(|range| add(range.start().into(), range.end().into()))
        }
        other => other.subs().iter().for_each(|part| add_boundaries(part, boundaries)),
    }
}

impl Compiled {
    fn advance(&self, state: State, character: char) -> State {
        let step = |state, byte| {
            Some(self.automaton.next_state(state, byte))
                .filter(|&next| !self.automaton.is_match_state(next))
        };
        character.encode_utf8(&mut [0; 4]).bytes().try_fold(state?, step)
    }

    fn has_matched(&self, state: State) -> bool {
        state
            .is_none_or(|state| self.automaton.is_match_state(self.automaton.next_eoi_state(state)))
    }

    /// Whether no continuation can give the wanted outcome.
    fn is_hopeless(&self, state: State, wanted: bool) -> bool {
        state.map_or(!wanted, |state| wanted && self.automaton.is_dead_state(state))
    }
}

impl Language {
    fn product(parts: &[(Arc<Compiled>, bool)]) -> Option<Self> {
        // Word boundaries need the word characters apart, and examples read best made of them.
        let usual = "\0 !0:A[_`a{\u{7f}\u{a1}\u{1f600}\u{1f650}"
            .chars()
            .map(u32::from)
            .chain([0xD800, 0xE000, 0x11_0000]);
        let boundaries: Vec<u32> = usual
            .chain(parts.iter().flat_map(|part| part.0.boundaries.iter().copied()))
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
        let mut ranges: Vec<(char, char)> = boundaries
            .windows(2)
            .filter_map(|pair| char::from_u32(pair[0]).zip(char::from_u32(pair[1] - 1)))
            .collect();
        ranges.sort_by_key(|(first, _)| {
            (
                !first.is_ascii_lowercase(),
                !first.is_ascii_alphanumeric(),
                !first.is_ascii_graphic(),
                first.is_control(),
            )
        });

        let start = parts.iter().map(|(part, _)| {
            part.automaton.start_state(&start::Config::new().anchored(Anchored::Yes)).ok().map(Some)
        });
        let mut states: IndexSet<Vec<State>> = IndexSet::from([start.collect::<Option<_>>()?]);
        let mut edges = Vec::new();
        while let Some(state) = states.get_index(edges.len()).cloned() {
            let mut successors: IndexMap<usize, Vec<(char, char)>> = IndexMap::new();
            for &range in &ranges {
                let next = parts.iter().zip(&state).map(|((part, wanted), &state)| {
                    Some(part.advance(state, range.0))
                        .filter(|&next| !part.is_hopeless(next, *wanted))
                });
                if let Some(next) = next.collect() {
                    successors.entry(states.insert_full(next).0).or_default().push(range);
                }
            }
            edges.push(successors);
            if states.len() > MAX_STATES {
                return None;
            }
        }
        let accepts = |state: &Vec<State>| {
            parts
                .iter()
                .zip(state)
                .all(|((part, wanted), &state)| part.has_matched(state) == *wanted)
        };
        Some(Self { edges, finishing: vec![states.iter().map(accepts).collect()] })
    }

    pub fn state_count(&self) -> usize {
        self.edges.len()
    }

    pub fn has_length(&mut self, length: usize) -> bool {
        while self.finishing.len() <= length {
            let last = &self.finishing[self.finishing.len() - 1];
            self.finishing.push(
                self.edges
                    .iter()
                    .map(|successors| successors.keys().any(|&next| last[next]))
                    .collect(),
            );
        }
        self.finishing[length][0]
    }

    /// A string of a length that [`Self::has_length`] has confirmed.
    pub fn spell(&self, length: usize, mut random: Option<&mut Rng>) -> String {
        let mut state = 0;
        let characters = (0..length).rev().map_while(|left| {
            let onward = self.edges[state].iter().filter(|(next, _)| self.finishing[left][**next]);
            let mut options =
                onward.flat_map(|(&next, ranges)| ranges.iter().map(move |&range| (next, range)));
            let (next, (first, last)) = match &mut random {
                Some(random) => options.clone().nth(random.usize(..options.count().max(1)))?,
                None => options.next()?,
            };
            state = next;
            Some(random.as_mut().map_or(first, |random| random.char(first..=last)))
        });
        characters.collect()
    }
}

//! Strings of a length, pattern and format.

use serde_json::Value;
use typetight_runtime::__private::formats::Format;
use typetight_schema::model::Keyword;
use typetight_schema::pattern::consequences_of;

use super::automata::Demands;
use super::search::Case;
use super::{Answer, Formula, Solver};

/// The longest example, and the longest random one.
const MAX_LENGTH: u64 = 1 << 20;
const MAX_RANDOM_LENGTH: u64 = 5_000;
/// What it costs to build an automaton that excludes strings, for each of them.
const STEPS_PER_EXCLUSION: usize = 50;

const DATE: &str =
    "[12][0-9]{3}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30))";
const TIME: &str =
    r"(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\.[0-9]+)?(?:Z|[+-](?:0[0-9]|1[0-2]):[03]0)";
const ROUGH_DATE: &str = "[0-9]{4}-[01][0-9]-[0-3][0-9]";
const ROUGH_TIME: &str = r"[0-9]{2}:[0-9]{2}:[0-9]{2}(?:\.[0-9]+)?(?:[Zz]|[+-][0-9]{2}:[0-9]{2})";

/// Two patterns that enclose a format: all that match the first have it, and all that have it
/// match the second.
fn enclosing_patterns(format: &Format) -> [String; 2] {
    const UUID: &str = "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}";
    const OCTET: &str = "(?:[1-9]?[0-9]|1[0-9]{2}|2[0-4][0-9]|25[0-5])";
    const POINTER: &str = "(?:/(?:[^/~]|~[01])*)*";
    let ipv4 = format!(r"{OCTET}(?:\.{OCTET}){{3}}");
    let patterns: [&str; 2] = match format.name {
        "byte" => ["(?:[A-Za-z0-9]{4})+", "[A-Za-z0-9+/=]*"],
        "cidr" => [&format!("{ipv4}/[12]?[0-9]"), "[0-9a-fA-F:.]+/[0-9]+"],
        _ if format.id == "GO_HOSTNAME" => [r"[a-z]{1,20}(?:\.[a-z]{2,20}){0,3}", r"[^\x00-\x23]+"],
        _ if format.id == "GO_IPV4" => [&ipv4, "[0-9a-fA-F:.]{7,}"],
        _ if format.id == "GO_URI" => {
            [r"[a-z]+://[a-z][a-z.]*(?:/[a-z0-9._-]*)*", r"[a-zA-Z/*][^\x00-\x1f]*"]
        }
        _ if format.id == "GO_UUID" => [UUID, "[0-9a-fA-F-]{32,36}"],
        "date" => [DATE, ROUGH_DATE],
        "time" => [TIME, ROUGH_TIME],
        "date-time" => [&format!("{DATE}T{TIME}"), &format!("{ROUGH_DATE}[Tt]{ROUGH_TIME}")],
        "duration" => ["P(?:[0-9]{1,4}[YMDW]|T[0-9]{1,4}[HMS])", "P[0-9YMDWTHS]{2,}"],
        "email" | "idn-email" => [r"[a-z0-9]{1,20}@[a-z]{1,20}\.[a-z]{2,6}", "(?s:.+@.+)"],
        "hostname" | "idn-hostname" => [r"[a-z]{1,20}(?:\.[a-z]{1,20}){0,3}", r"[^\x00-\x2c]+"],
        "ipv4" => [&ipv4, &ipv4],
        "ipv6" => ["(?:[0-9a-f]{1,4})?::[0-9a-f]{1,4}", "[0-9a-fA-F:.]{2,}"],
        "uri" | "iri" => [
            r"[a-z]+://[a-z][a-z.]*(?:/[a-zA-Z0-9._-]*)*",
            r"[a-zA-Z][a-zA-Z0-9+.-]*:[^\x00-\x20]*",
        ],
        "uri-reference" | "iri-reference" | "uri-template" => {
            [r"(?:[a-z]+://[a-z][a-z.]*/)?[a-z0-9.-]*(?:/[a-z0-9.-]+)*", r"[^\x00-\x20]*"]
        }
        "uuid" => [UUID, UUID],
        "json-pointer" => [POINTER, POINTER],
        "relative-json-pointer" => [&format!("[0-9]{POINTER}"), "(?s:[0-9].*)"],
        _ => ["[a-z]*", r"(?s:[^*].*)?"],
    };
    patterns.map(|pattern| format!("^(?:{pattern})$"))
}

impl<'m> Solver<'m> {
    pub(super) fn string(&mut self, case: &Case<'m>, lengths: (u64, u64)) -> Answer {
        // Narrowing the formats is sure to give a true example, and widening them a true proof.
        let narrow = self.demands(case, true);
        let wide = self.demands(case, false);
        if narrow != wide
            && let example @ Answer::Example(_) = self.string_in(case, narrow, lengths)
        {
            return example;
        }
        self.string_in(case, wide, lengths)
    }

    /// Patterns with look-around have no automaton. What follows from them stands in,
    /// and examples are tested on them.
    fn demands(&mut self, case: &Case<'m>, narrow: bool) -> Demands {
        let model = self.model;
        let patterns = case.literals.iter().filter_map(|literal| {
            let (pattern, holds) = match *literal {
                Formula::Matches(pattern, holds) => (pattern, holds),
                Formula::Keyword(atom, holds) => match model[atom] {
                    Keyword::Pattern(pattern) => (pattern, holds),
                    Keyword::Format(format) => {
                        return Some(vec![(
                            enclosing_patterns(format)[usize::from(holds != narrow)].clone(),
                            holds,
                        )]);
                    }
                    _ => return None,
                },
                _ => return None,
            };
            let exact = self.facts.regex(model, pattern).map(|regex| vec![(regex, holds)]);
            exact.or_else(|| holds.then(|| consequences_of(&model[pattern])))
        });
        patterns.flatten().collect()
    }

    fn string_in(&mut self, case: &Case<'m>, mut demands: Demands, lengths: (u64, u64)) -> Answer {
        // Excluded strings rarely get in the way, so their automaton is built only when they do.
        let excluded: Vec<String> =
            case.excluded().filter_map(Value::as_str).map(regex_syntax::escape).collect();
        match self.sample_language(case, demands.clone(), lengths) {
            Answer::Unknown(_)
                if !excluded.is_empty() && self.spend(STEPS_PER_EXCLUSION * excluded.len()) =>
            {
                demands.insert((format!("^(?:{})$", excluded.join("|")), false));
                self.sample_language(case, demands, lengths)
            }
            answer => answer,
        }
    }

    fn sample_language(
        &mut self,
        case: &Case<'m>,
        demands: Demands,
        (min, max): (u64, u64),
    ) -> Answer {
        const TRIES: usize = 24;
        let model = self.model;
        let mut random = self.random().map(fastrand::Rng::fork);
        let Some(language) = self.facts.automata.language(demands) else {
            return case.doubt(model, "the patterns are too large to compare");
        };
        // If any string of at least `min` characters is accepted, one within this many more is.
        let last = max.min(min.saturating_add(language.state_count() as u64));
        if last > MAX_LENGTH || last * language.state_count() as u64 > 64 * MAX_LENGTH {
            return case.too_large(model, "an example would pass the limit of 1,048,576 characters, or fewer with a large pattern");
        }
        let Some(shortest) =
            (min as usize..=last as usize).find(|&length| language.has_length(length))
        else {
            return Answer::Impossible;
        };

        let mut fallback = fastrand::Rng::with_seed(case.excluded().count() as u64);
        for attempt in 0..TRIES {
            // The first try is the plainest, unless the string is meant to vary.
            let mut random = random.as_mut().or((attempt > 0).then_some(&mut fallback));
            let need = random.as_mut().map_or(shortest as u64, |random| match random.u8(..8) {
                0 if max <= MAX_RANDOM_LENGTH => max,
                0 | 1 => shortest as u64,
                _ => max.min(shortest as u64 + random.u64(..12)),
            });
            let length = (shortest..=need as usize)
                .rfind(|&length| language.has_length(length))
                .unwrap_or(shortest);
            let candidate = Value::from(language.spell(length, random));
            self.steps += 1 + length / 64;
            if case.admits(model, &candidate) {
                return Answer::Example(candidate);
            }
        }
        case.doubt(model, "no string was found, and none was ruled out")
    }
}

#[cfg(test)]
mod tests {
    use typetight_runtime::__private::formats;

    use super::super::automata::Automata;
    use super::*;

    #[test]
    fn the_patterns_enclose_their_formats() {
        let mut automata = Automata::default();
        let mut random = fastrand::Rng::with_seed(4);
        for format in formats::ALL {
            let [narrow, wide] = enclosing_patterns(format);
            for (demand, has_format) in [((narrow, true), true), ((wide.clone(), false), false)] {
                let language = automata.language([demand].into()).unwrap();
                for length in (0..400).map(|round| round % 40) {
                    if language.has_length(length) {
                        let text = language.spell(length, Some(&mut random));
                        assert_eq!(format.matches(&text), has_format, "{}: {text:?}", format.name);
                    }
                }
            }
            assert!(
                typetight_runtime::__private::pattern::regex(&wide)
                    .unwrap()
                    .is_match(format.example),
                "{}",
                format.name
            );
        }
    }
}

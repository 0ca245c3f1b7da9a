//! ECMA-262 patterns, and the cheapest engine that is exact for each.

mod steps;
mod translate;

pub(crate) use steps::Step;
use typetight_runtime::__private::REGEX_SIZE_LIMIT;

pub(crate) struct Pattern {
    pub source: String,
    /// The same language in the syntax of the `regex` or `fancy-regex` crate.
    pub translated: String,
    pub engine: Engine,
}

pub(crate) enum Engine {
    Steps(Vec<Step>, regex::Regex),
    Linear(regex::Regex),
    Backtracking(fancy_regex::Regex),
}

impl Pattern {
    pub fn new(source: &str) -> Result<Self, String> {
        let (translated, backtracks) = translate::translate(source)?;
        let engine = if backtracks {
            Engine::Backtracking(
                fancy_regex::Regex::new(&translated).map_err(|error| error.to_string())?,
            )
        } else {
            // The last line of the error names the cause; the others quote our translation.
            let compiled =
                regex::RegexBuilder::new(&translated).size_limit(REGEX_SIZE_LIMIT).build();
            let compiled = compiled.map_err(|error| {
                error.to_string().lines().last().unwrap_or_default().replace("error: ", "")
            })?;
            match steps::compile(&translated) {
                Some(steps) => Engine::Steps(steps, compiled),
                None => Engine::Linear(compiled),
            }
        };
        Ok(Self { source: source.to_owned(), translated, engine })
    }

    /// `None` when a backtracking search runs out of steps.
    pub fn search(&self, text: &str) -> Option<bool> {
        match &self.engine {
            Engine::Steps(_, compiled) | Engine::Linear(compiled) => Some(compiled.is_match(text)),
            Engine::Backtracking(compiled) => compiled.is_match(text).ok(),
        }
    }

    pub fn matches(&self, text: &str) -> bool {
        self.search(text) == Some(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_mean_what_ecma_262_says() {
        let cases: &[(&str, &[&str], &[&str])] = &[
            (r"^\d+$", &["12"], &["١٢", "12\n"]),
            (r"^\w\W$", &["aé"], &["éa"]),
            (r"^\s$", &["\u{feff}", "\u{a0}"], &["\u{85}"]),
            (r"^.$", &["😀"], &["\r", "\u{2028}"]),
            (r"\bx\b", &["éxé"], &["ax"]),
            (r"^[\w-.]+$", &["a-b.c"], &["a,b"]),
            (r"^[^]$|^a[]", &["\n"], &["ab"]),
            (r"^[a&&b~~[]$", &["&", "[", "~"], &["c"]),
            (r"^a{,2}{b}$", &["a{,2}{b}"], &["aa"]),
            (r"^\ud83d\ude00\u{1F600}\cJ\x41\/\-\<$", &["😀😀\nA/-<"], &[""]),
            (r"^(?!ab)\p{Letter}+\b", &["ba"], &["abc"]),
            (r#"^(?<q>")?x\k<q>$"#, &["x", "\"x\""], &["\"x"]),
            (r"(?<=a)b(?<!cb)", &["ab"], &["cb"]),
            (r"^[^\u0000-\uDFFF]$", &["\u{e000}"], &["a"]),
        ];
        for (source, matching, others) in cases {
            let pattern = Pattern::new(source).unwrap_or_else(|error| panic!("{source}: {error}"));
            matching.iter().for_each(|text| assert!(pattern.matches(text), "{source} on {text:?}"));
            others.iter().for_each(|text| assert!(!pattern.matches(text), "{source} on {text:?}"));
        }
    }

    #[test]
    fn broken_patterns_are_refused() {
        for source in [
            "(",
            "a)",
            "[a",
            "[z-a]",
            "*a",
            "a**",
            "a++",
            r"\p{Nope}",
            "\\",
            r"\k<x>",
            "a{2,1}",
            "(?P=x)",
            "(a{9999}){9999}",
        ] {
            assert!(Pattern::new(source).is_err(), "{source}");
        }
    }
}

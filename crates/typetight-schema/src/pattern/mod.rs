//! ECMA-262 patterns, and the cheapest engine that is exact for each.

mod expression;
mod go;
mod steps;
mod translate;

use std::sync::OnceLock;

pub use go::from_go;
use regex_syntax::hir::{Hir, HirKind, Look};
use typetight_runtime::__private::FastPath;
use typetight_runtime::__private::pattern::{Engine, Pattern, regex};

/// The most instructions that a pattern with look-around or back-references may compile to.
const MAX_INSTRUCTIONS: usize = 1_000_000;

pub fn compile(source: &str) -> Result<Pattern, String> {
    // The last line of an error names the cause; the others quote our translation.
    let cause = |error: String| error.lines().last().unwrap_or_default().replace("error: ", "");
    let (translated, is_extended) = translate::translate(source)?;
    let hir = regex_syntax::parse(&translated).map_err(|error| cause(error.to_string()))?;
    let steps = if is_extended { steps::compile_extended(&hir) } else { steps::compile(&hir) };
    let engine = if let Some(steps) = steps.filter(|_| FastPath::PatternSteps.is_on()) {
        Engine::Steps(steps)
    } else if is_extended {
        let expression = expression::convert(&hir);
        if expression.size() > MAX_INSTRUCTIONS {
            return Err("its repetitions multiply past the size limit".into());
        }
        Engine::Extended(expression, OnceLock::new())
    } else {
        let compiled = regex(&translated).map_err(|error| cause(error.to_string()))?;
        Engine::Regex(translated, Some(compiled).into())
    };
    Ok(Pattern { source: source.to_owned(), engine })
}

/// The same language in the syntax of the `regex` crate, if that can say it.
pub fn regex_of(pattern: &Pattern) -> Option<String> {
    let (translated, is_extended) = translate::translate(&pattern.source).ok()?;
    (!is_extended).then_some(translated)
}

/// For a pattern that `regex` cannot say: some that it can, and whether each match matches them.
pub fn consequences_of(pattern: &Pattern) -> Vec<(String, bool)> {
    let hir = translate::translate(&pattern.source)
        .ok()
        .and_then(|(text, _)| regex_syntax::parse(&text).ok());
    hir.map(|hir| expression::consequences(&hir)).unwrap_or_default()
}

/// Whether an anchor stands where it cannot hold, as in `/^a$/` with its slashes.
pub fn never_matches(pattern: &Pattern) -> bool {
    if !pattern.source.trim_start_matches('^').trim_end_matches('$').contains(['^', '$']) {
        return false;
    }
    let Some(text) = regex_of(pattern) else {
        return consequences_of(pattern).iter().any(|(text, holds)| *holds && is_hopeless(text));
    };
    is_hopeless(&text)
}

fn is_hopeless(regex: &str) -> bool {
    regex_syntax::parse(regex).is_ok_and(|hir| has_misplaced_anchor(&hir))
}

fn has_misplaced_anchor(hir: &Hir) -> bool {
    match hir.kind() {
        HirKind::Capture(group) => has_misplaced_anchor(&group.sub),
        HirKind::Alternation(options) => options.iter().all(has_misplaced_anchor),
        HirKind::Concat(parts) => {
            let has_text = |part: &Hir| part.properties().minimum_len() != Some(0);
            let mut after_text = parts.iter().skip_while(|part| !has_text(part)).skip(1);
            let mut before_text = parts.iter().rev().skip_while(|part| !has_text(part)).skip(1);
            after_text.any(|part| part.properties().look_set_prefix().contains(Look::Start))
                || before_text.any(|part| part.properties().look_set_suffix().contains(Look::End))
                || parts.iter().any(has_misplaced_anchor)
        }
        _ => false,
    }
}

/// The first class such as `[:alpha:]` in a pattern. ECMA-262 has none of them.
pub fn posix_class(source: &str) -> Option<String> {
    const NAMES: &str =
        "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit";
    NAMES.split(' ').map(|name| format!("[:{name}:]")).find(|class| source.contains(class))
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
            (r"\B|a\W", &["aéa"], &["a"]),
            (r"^[\w-.]+$", &["a-b.c"], &["a,b"]),
            (r"^[^]$|^a[]", &["\n"], &["ab"]),
            (r"^[a&&b~~[]$", &["&", "[", "~"], &["c"]),
            (r"^a{,2}{b}$", &["a{,2}{b}"], &["aa"]),
            (r"^\ud83d\ude00\u{1F600}\cJ\x41\/\-\<$", &["😀😀\nA/-<"], &[""]),
            (r"^(?!ab)\p{Letter}+\b", &["ba"], &["abc"]),
            (r#"^(?<q>")?x\k<q>$"#, &["x", "\"x\""], &["\"x"]),
            (r"(?<=a)b(?<!cb)", &["ab"], &["cb"]),
            (r"^(?!-)[\p{L}\p{N}-]{1,255}$", &["müller-2"], &["-a", ""]),
            (r"^(?:(a)|b)*\1c$", &["abc", "aac"], &["ac"]),
            (r"(?<=^a+)b", &["aaab"], &["cab"]),
            (r"^[^\p{Cc}\p{Cs}]\P{gc=Surrogate}\p{Cs}?$", &["ab"], &["\tb", "abc"]),
            (r"^(?s:.(?-s:.).).$", &["\na\ra"], &["a\naa", "aaa\n"]),
            (r"(?mi:^b$)|^c$", &["a\rB\u{2028}", "c"], &["ab", "\nc"]),
            (r"^(?:(?<q>a)|(?<q>b))\k<q>+$", &["aa", "bbb"], &["ab"]),
            (r"^[^\u0000-\uDFFF]$", &["\u{e000}"], &["a"]),
        ];
        for (source, matching, others) in cases {
            let pattern = compile(source).unwrap_or_else(|error| panic!("{source}: {error}"));
            matching.iter().for_each(|text| assert!(pattern.matches(text), "{source} on {text:?}"));
            others.iter().for_each(|text| assert!(!pattern.matches(text), "{source} on {text:?}"));
        }
    }

    /// Backtracking would take years on the first, and minutes on the second.
    #[test]
    fn look_around_always_gets_a_verdict() {
        let text = "a".repeat(50_000);
        for (source, expected) in [
            ("^(?:(?=a)a+)+b$", false),
            (r"(?=.*\d)(?=.*[a-z])", false),
            ("^(?:(?:(?=a)a+)+b|a+)$", true),
        ] {
            assert_eq!(compile(source).unwrap().search(&text), Some(expected), "{source}");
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
            "(?s-s:a)",
            "(?x:a)",
            "(a{9999}){9999}",
            "(?=a)(a{9999}){9999}",
        ] {
            assert!(compile(source).is_err(), "{source}");
        }
    }
}

//! The pattern translator and its three engines against `regress`, an ECMA-262 engine.

use fastrand::Rng;
use typetight_schema::pattern::compile as compile_pattern;

use super::pick;

pub(super) fn run(random: &mut Rng) -> Result<bool, String> {
    let source = alternatives(random, 2);
    // We also take spellings that the `u` flag forbids, so only a refusal of ours is a finding.
    let Ok(theirs) = regress::Regex::with_flags(&source, "u") else { return Ok(false) };
    let ours = compile_pattern(&source).map_err(|cause| format!("we refuse {source}: {cause}"))?;
    for _ in 0..20 {
        let text: String = (0..random.usize(..7))
            .map(|_| pick(random, &["a", "a", "b", "b", "1", "-", " ", "\n", "é", "😀", "A"]))
            .collect();
        let expected = theirs.find(&text).is_some();
        if ours.search(&text).is_some_and(|found| found != expected) {
            return Err(format!("{source} on {text:?}: regress gives {expected}"));
        }
    }
    Ok(true)
}

fn alternatives(random: &mut Rng, depth: usize) -> String {
    let count = if random.u8(..4) == 0 { 2 } else { 1 };
    let sequence = |_| (0..random.usize(..4)).map(|_| term(random, depth)).collect::<String>();
    (0..count).map(sequence).collect::<Vec<_>>().join("|")
}

fn term(random: &mut Rng, depth: usize) -> String {
    let atom = match random.u8(..if depth == 0 { 7 } else { 11 }) {
        0 => return pick(random, &["^", "^", "$", r"\b", r"\B"]).to_owned(),
        1 => pick(
            random,
            &[
                ".",
                r"\d",
                r"\D",
                r"\w",
                r"\W",
                r"\s",
                r"\S",
                r"\p{L}",
                r"\P{Lu}",
                r"\n",
                r"\u00e9",
                r"\u{1F600}",
                r"\x61",
                r"\1",
                r"\2",
            ],
        )
        .to_owned(),
        2 => {
            let members = [
                "a", "a-z", "0-9", r"\d", r"\W", r"\-", "é", r"\p{Ll}", r"\b", "^", "😀", r"\s",
                "&&", "~~",
            ];
            let members: String = (0..random.usize(..3)).map(|_| pick(random, &members)).collect();
            format!("[{}{members}]", pick(random, &["", "", "^"]))
        }
        3..7 => pick(random, &["a", "a", "b", "b", "1", "-", " ", "é", "😀"]).to_owned(),
        7 => {
            return format!(
                "({}{})",
                pick(random, &["?=", "?!", "?<=", "?<!"]),
                alternatives(random, depth - 1)
            );
        }
        _ => format!("({}{})", pick(random, &["", "", "?:"]), alternatives(random, depth - 1)),
    };
    // regress runs out of memory on some loops around a group that may match nothing within a
    // group.
    if atom.matches('(').count() > 1 {
        return atom + pick(random, &["", "?"]);
    }
    atom + pick(
        random,
        &["", "", "", "", "*", "+", "?", "{2}", "{0,2}", "{0}", "{1,}", "*?", "+?", "??"],
    )
}

//! The length of a string with the format `duration`, as the API server reads it.

/// The spellings of each unit, of which the last may go on, and its nanoseconds.
const UNITS: [(&[&str], f64); 8] = [
    (&["ns", "nano"], 1.0),
    (&["us", "µs", "micro"], 1e3),
    (&["ms", "milli"], 1e6),
    (&["s", "sec"], 1e9),
    (&["m", "min"], 60e9),
    (&["h", "hr", "hour"], 3_600e9),
    (&["d", "day"], 86_400e9),
    (&["w", "wk", "week"], 604_800e9),
];
const GO_UNITS: [&str; 7] = ["ns", "us", "µs", "ms", "s", "m", "h"];

pub(super) fn nanoseconds(text: &str) -> f64 {
    as_in_go(text).unwrap_or_else(|| in_words(text))
}

/// `-1.5h30m`
pub(super) fn as_in_go(text: &str) -> Option<f64> {
    let text = &text.replace('μ', "µ");
    let is_numeric = |own: char| own.is_ascii_digit() || own == '.';
    let mut rest = text.strip_prefix(['-', '+']).unwrap_or(text);
    match rest {
        "0" => return Some(0.0),
        "" => return None,
        _ => {}
    }
    let mut sum = 0.0;
    while !rest.is_empty() {
        let (count, after) = leading(rest, is_numeric);
        let (unit, after) = leading(after, |own| !is_numeric(own));
        sum += count.parse::<f64>().ok()? * length(unit).filter(|_| GO_UNITS.contains(&unit))?;
        rest = after;
    }
    Some(if text.starts_with('-') { -sum } else { sum })
}

/// `2 weeks, 3 days`. All but whole numbers with a unit is passed over.
fn in_words(mut rest: &str) -> f64 {
    let mut sum = 0.0;
    while let Some(start) = rest.find(|own: char| own.is_ascii_digit()) {
        let (count, after) = leading(&rest[start..], |own| own.is_ascii_digit());
        let after = after.trim_ascii_start();
        let (unit, after) = leading(after, |own| own.is_ascii_alphabetic() || own == 'µ');
        sum += count.parse().unwrap_or(0.0) * length(&unit.to_ascii_lowercase()).unwrap_or(0.0);
        rest = after;
    }
    sum
}

fn leading(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|own| !belongs(own)).unwrap_or(text.len()))
}

fn length(unit: &str) -> Option<f64> {
    let is_it = |names: &[&str]| {
        names.contains(&unit) || names.last().is_some_and(|word| unit.starts_with(word))
    };
    UNITS.iter().find(|(names, _)| is_it(names)).map(|own| own.1)
}

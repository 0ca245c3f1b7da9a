//! Dates, times and durations, by the grammar of RFC 3339.

/// Year, month and day.
pub(crate) type Date = (u32, u32, u32);
/// Hour, minute, second and nanosecond, and the offset from UTC in minutes.
pub(crate) type Time = ([u32; 4], i32);

fn decimal(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0, |sum, digit| {
        digit.is_ascii_digit().then(|| sum * 10 + u32::from(digit - b'0'))
    })
}

pub(crate) fn parse_date(text: &[u8]) -> Option<Date> {
    let [_, _, _, _, b'-', _, _, b'-', _, _] = text else { return None };
    let year = decimal(&text[..4])?;
    let month = decimal(&text[5..7])?;
    let day = decimal(&text[8..])?;
    let leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let days = match month {
        2 => 28 + u32::from(leap),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => return None,
    };
    (1..=days).contains(&day).then_some((year, month, day))
}

pub(crate) fn parse_time(text: &[u8]) -> Option<Time> {
    let [_, _, b':', _, _, b':', _, _, rest @ ..] = text else { return None };
    let hour = decimal(&text[..2])?;
    let minute = decimal(&text[3..5])?;
    let second = decimal(&text[6..8])?;
    let (nanosecond, zone) = match rest {
        [b'.', rest @ ..] => {
            let length =
                rest.iter().position(|byte| !byte.is_ascii_digit()).filter(|&length| length > 0)?;
            let kept = length.min(9);
            (decimal(&rest[..kept])? * 10u32.pow(9 - kept as u32), &rest[length..])
        }
        _ => (0, rest),
    };
    let offset = match zone {
        [b'Z' | b'z'] => 0,
        [sign @ (b'+' | b'-'), _, _, b':', _, _] => {
            let hours = decimal(&zone[1..3]).filter(|&hours| hours < 24)?;
            let minutes = decimal(&zone[4..]).filter(|&minutes| minutes < 60)?;
            (hours * 60 + minutes) as i32 * if *sign == b'-' { -1 } else { 1 }
        }
        _ => return None,
    };
    const MINUTES_A_DAY: i32 = 24 * 60;
    let ends_utc_day =
        ((hour * 60 + minute) as i32 - offset).rem_euclid(MINUTES_A_DAY) == MINUTES_A_DAY - 1;
    let valid = hour < 24 && minute < 60 && (second < 60 || (second == 60 && ends_utc_day));
    valid.then_some(([hour, minute, second, nanosecond], offset))
}

pub(crate) fn parse_date_time(text: &[u8]) -> Option<(Date, Time)> {
    let (date, [b'T' | b't', time @ ..]) = text.split_at_checked(10)? else { return None };
    Some((parse_date(date)?, parse_time(time)?))
}

pub(super) fn is_duration(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('P') else { return false };
    match rest.split_once('T') {
        Some((date, time)) => (date.is_empty() || has_units(date, "YMD")) && has_units(time, "HMS"),
        None => has_units(rest, "YMD") || has_units(rest, "W"),
    }
}

/// Whether `text` is numbers with units that are neighbours in `units`, as the grammar demands.
fn has_units(text: &str, units: &str) -> bool {
    let found: Option<String> = text
        .split_inclusive(|character: char| !character.is_ascii_digit())
        .map(|part| part.chars().skip(1).last())
        .collect();
    found.is_some_and(|found| !found.is_empty() && units.contains(&found))
}

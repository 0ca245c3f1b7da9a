//! What names need to know of English, and of how programmers abbreviate it.

use std::borrow::Cow;

use typetight_schema::words::{pascal, snake};

/// Words that a change of case would cut in two.
const WHOLE: [(&str, &str); 8] = [
    ("OAuth", "Oauth"),
    ("iOS", "Ios"),
    ("ETag", "Etag"),
    ("GitHub", "Github"),
    ("GitLab", "Gitlab"),
    ("GraphQL", "Graphql"),
    ("MySQL", "Mysql"),
    ("PostgreSQL", "Postgresql"),
];

/// Words that end as a plural does, and are none or have no singular that helps.
const NO_PLURALS: &str = "alias always aws bias canvas cors dns gas https ios kubernetes lens macos \
                          means news nodejs os postgres series species sms tls windows yes";
/// Singulars that the rules for `-ies` and `-es` would cut short.
const ENDING_IN_E: &str = "cache cookie movie niche size tie zombie";
const IRREGULAR: [(&str, &str); 9] = [
    ("aliases", "alias"),
    ("analyses", "analysis"),
    ("children", "child"),
    ("criteria", "criterion"),
    ("indices", "index"),
    ("matrices", "matrix"),
    ("people", "person"),
    ("statuses", "status"),
    ("vertices", "vertex"),
];
/// A title with one of these is a sentence.
const FUNCTION_WORDS: &str = "a an and are as be by for from if in is it of on or that the this to \
                              when whether which will with";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

/// The text as it is spoken: with its signs, and with its acronyms whole.
pub fn whole_words(text: &str) -> Cow<'_, str> {
    let text = whole_acronyms(text);
    if text.starts_with('-') || text.contains(['+', '#']) { with_signs(&text).into() } else { text }
}

/// Without its signs, each of `-date`, `c++`, `C#` and `UTC+1` would name something else.
fn with_signs(text: &str) -> String {
    let mut spoken = String::new();
    // A run of `+` belongs to what stands before it.
    let mut is_after_word = false;
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let is_before_word = after.starts_with(char::is_alphabetic);
        let is_after_letter = (before.strip_suffix(char::is_alphabetic))
            .is_some_and(|start| !start.ends_with(char::is_alphanumeric));
        match character {
            '-' if at == 0 && is_before_word => spoken += "minus ",
            '+' if at == 0 && is_before_word => spoken += "plus ",
            '+' if before.ends_with(char::is_numeric) && !is_before_word => spoken += " plus",
            '+' if is_after_word && !is_before_word => {
                spoken += "Plus";
            }
            '#' if is_after_letter && !after.starts_with(char::is_alphanumeric) => {
                spoken += "Sharp";
            }
            _ => spoken.push(character),
        }
        is_after_word = character.is_alphanumeric() || (character == '+' && is_after_word);
    }
    spoken
}

/// Keeps an acronym together with the `s` or the version after it: `podIPs`, `clusterIPv6`.
fn whole_acronyms(text: &str) -> Cow<'_, str> {
    if !text.is_ascii() || !text.contains(char::is_uppercase) {
        return text.into();
    }
    let mut bytes = text.as_bytes().to_vec();
    for (word, whole) in WHOLE {
        let starts_word = |at: usize| {
            if word.starts_with(char::is_uppercase) {
                !text[..at].ends_with(char::is_uppercase)
            } else {
                !text[..at].ends_with(char::is_alphabetic)
            }
        };
        for (at, _) in text.match_indices(word).filter(|&(at, _)| starts_word(at)) {
            bytes[at..at + word.len()].copy_from_slice(whole.as_bytes());
        }
    }
    for end in 2..bytes.len() {
        let capitals =
            bytes[..end].iter().rev().take_while(|byte| byte.is_ascii_uppercase()).count();
        let next = bytes.get(end + 1).copied().unwrap_or(b' ');
        // In `XMLAsText`, the last capital starts a word of its own.
        let is_word =
            capitals > 3 && matches!(bytes[end - 1], b'A' | b'I') && next.is_ascii_uppercase();
        let is_suffix = match bytes[end] {
            b's' => !next.is_ascii_lowercase() && !is_word,
            b'v' => next.is_ascii_digit(),
            _ => false,
        };
        if capitals > 1 && is_suffix {
            bytes[end + 1 - capitals..end].make_ascii_lowercase();
        }
    }
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// Whether a `title` is a name, rather than a sentence.
pub fn is_noun_phrase(title: &str) -> bool {
    let is_short = title.len() <= 40 && title.split_whitespace().count() <= 4;
    let mut words = title.split_whitespace();
    let is_sentence =
        words.clone().nth(1).is_some() && words.any(|word| is_among(FUNCTION_WORDS, word));
    is_short && !is_sentence
}

/// `Pull` and `Request`, of `PullRequest`.
pub fn split_words(name: &str) -> Vec<String> {
    snake(name).split('_').map(pascal).collect()
}

/// How many words two names have in common before they differ.
pub fn count_common<'w>(
    left: impl Iterator<Item = &'w String>,
    right: impl Iterator<Item = &'w String>,
) -> usize {
    left.zip(right).take_while(|(left, right)| left == right).count()
}

/// The words that all names end with, and those that they start with.
pub fn common_ends(names: &[String]) -> [String; 2] {
    let first = split_words(&names[0]);
    let mut start = first.len();
    let mut end = first.len();
    for words in names.iter().map(|name| split_words(name)) {
        start = start.min(count_common(first.iter(), words.iter()));
        end = end.min(count_common(first.iter().rev(), words.iter().rev()));
    }
    [first[first.len() - end..].concat(), first[..start].concat()]
}

/// `BackendRef` for `BackendRefs`.
pub(super) fn singular(name: &str) -> Option<String> {
    let (start, last) = name.split_at(name.rfind(char::is_uppercase)? + 1);
    let word = format!("{}{last}", &start[start.len() - 1..]).to_ascii_lowercase();
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    let irregular = IRREGULAR.iter().find(|(plural, _)| *plural == word);
    let singular = match (irregular, word.strip_suffix('s')) {
        (Some((_, singular)), _) => (*singular).to_owned(),
        (_, None) => return None,
        _ if word.len() < 3
            || ends(&["ss", "us", "sis", "xis", "tics"])
            || is_among(NO_PLURALS, &word) =>
        {
            return None;
        }
        (_, Some(stem)) if is_among(ENDING_IN_E, stem) => stem.into(),
        _ if ends(&["ies"]) && word.len() > 4 => format!("{}y", &word[..word.len() - 3]),
        _ if ends(&["sses", "xes", "ches", "shes"]) => word[..word.len() - 2].into(),
        (_, Some(stem)) => stem.into(),
    };
    Some(format!("{start}{}", &singular[1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn acronyms_stay_whole() {
        for (key, name) in [
            ("podIPs", "pod_ips"),
            ("trustedCAsFile", "trusted_cas_file"),
            ("clusterIPv6", "cluster_ipv6"),
            ("CVSSv2", "cvssv2"),
            ("XMLAsText", "xml_as_text"),
            ("HTTPServer", "http_server"),
            ("useOAuth2", "use_oauth2"),
            ("multiOS", "multi_os"),
        ] {
            assert_eq!(snake(&whole_words(key)), name);
        }
    }

    #[test]
    fn a_sign_that_has_a_meaning_is_spoken() {
        for (key, name) in [
            ("-date", "minus_date"),
            ("c++17", "c_plus_plus17"),
            ("C#", "c_sharp"),
            ("UTC+1", "utc_plus1"),
            ("GPL-2.0+", "gpl_2_0_plus"),
            ("--force", "force"),
            ("ld+json", "ld_json"),
            ("schema#", "schema"),
        ] {
            assert_eq!(snake(&whole_words(key)), name);
        }
    }

    #[test]
    fn only_plurals_have_a_singular() {
        let plurals =
            ["BackendRefs", "Policies", "Addresses", "Caches", "Statuses", "Uris", "Children"];
        let singulars = ["BackendRef", "Policy", "Address", "Cache", "Status", "Uri", "Child"];
        assert_eq!(plurals.map(|word| singular(word).unwrap()), singulars);
        assert!(
            ["Status", "Data", "Tls", "Alias", "Os", "Access"]
                .iter()
                .all(|word| singular(word).is_none())
        );
    }
}

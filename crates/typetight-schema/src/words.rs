//! From any text to ASCII words in one case. Other letters draw lints in a name, and two different
//! ones can be the same to a compiler.

use heck::{ToSnakeCase, ToUpperCamelCase};

/// The most characters of a text that go into a name.
const LONGEST: usize = 100;

/// A long text loses its middle. Keys that start alike differ at their end.
fn shortened(text: &str) -> String {
    let count = text.chars().count();
    if count <= LONGEST {
        return text.to_owned();
    }
    let end = text.chars().skip(count - LONGEST / 2);
    text.chars().take(LONGEST / 2).chain([' ']).chain(end).collect()
}

/// `max_steps`. It is not empty, but may start with a digit.
pub fn snake(text: &str) -> String {
    let cut = shortened(text);
    let mut ascii = deunicode::deunicode_with_tofu(&cut, " ").replace('\'', "");
    let is_signed = ascii
        .strip_prefix(['-', '+'])
        .is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()));
    if is_signed {
        ascii.replace_range(..1, if ascii.starts_with('-') { "minus " } else { "plus " });
    } else if !ascii.contains(|character: char| character.is_ascii_alphanumeric()) {
        ascii = spelled_out(&cut);
    }
    ascii.to_snake_case()
}

/// `MaxSteps`. It is not empty, but may start with a digit.
pub fn pascal(text: &str) -> String {
    let is_digit = |character: char| character.is_ascii_digit();
    snake(text).split('_').fold(String::new(), |mut name, word| {
        // An underscore keeps "1.5" apart from "15".
        name.extend((name.ends_with(is_digit) && word.starts_with(is_digit)).then_some('_'));
        name + &word.to_upper_camel_case()
    })
}

/// [`pascal`], as a whole name: that of a schema in a collection, and what `only` may call one.
pub fn proper_name(text: &str) -> String {
    match pascal(text) {
        name if name.starts_with(|first: char| first.is_ascii_digit()) => format!("N{name}"),
        name if name == "Self" => "SelfValue".into(),
        name => name,
    }
}

/// The text with a word in place of each symbol.
pub fn spelled_out(text: &str) -> String {
    const SYMBOLS: &str = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
    const WORDS: &str = "space bang quote hash dollar percent and apostrophe open close star plus \
                         comma dash dot slash colon semicolon less equals greater question at \
                         open_bracket backslash close_bracket caret underscore backtick \
                         open_brace pipe close_brace tilde";
    let word = |character: char| match SYMBOLS
        .find(character)
        .and_then(|index| WORDS.split(' ').nth(index))
    {
        Some(word) => format!(" {word} "),
        None if character.is_ascii_alphanumeric() => character.to_string(),
        None => format!(" u{:x} ", u32::from(character)),
    };
    if text.is_empty() { "empty".into() } else { text.chars().take(LONGEST).map(word).collect() }
}

/// The package and the name of `io.k8s.api.apps.v1.Deployment`.
pub fn split_package(key: &str) -> Option<(&str, &str)> {
    let (package, name) = key.rsplit_once('.')?;
    let is_package = package.contains('.') || package.starts_with(char::is_lowercase);
    (is_package && name.starts_with(char::is_uppercase)).then_some((package, name))
}

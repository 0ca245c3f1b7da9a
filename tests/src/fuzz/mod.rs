//! Our own parsers against independent ones, and the decoder against the table.
//!
//! Each target builds a random input, mostly well formed and then often damaged. A run of it gives
//! whether both sides accepted the input, or how they differ.

mod decoder;
mod json;
mod pattern;
mod yaml;

use fastrand::Rng;

/// One run of a target.
pub type Target = Box<dyn FnMut(&mut Rng) -> Result<bool, String>>;

/// The target with this name: `json`, `yaml`, `pattern` or `decoder`.
pub fn target(name: &str) -> Option<Target> {
    Some(match name {
        "json" => Box::new(json::run),
        "yaml" => Box::new(yaml::run),
        "pattern" => Box::new(pattern::run),
        "decoder" => decoder::target(),
        _ => return None,
    })
}

fn pick<'a>(random: &mut Rng, options: &[&'a str]) -> &'a str {
    options[random.usize(..options.len())]
}

/// The text with a few characters removed, doubled or replaced by one of `pieces`.
fn damaged(random: &mut Rng, text: &str, pieces: &[&str]) -> String {
    let mut parts: Vec<String> = text.chars().map(String::from).chain([String::new()]).collect();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..parts.len());
        parts[at] = match random.u8(..4) {
            0 => String::new(),
            1 => parts[at].repeat(2),
            2 => pick(random, pieces).to_owned(),
            _ => pick(random, pieces).to_owned() + &parts[at],
        };
    }
    parts.concat()
}

//! Formats and crates in the settings that the schemas spell a little differently.
//!
//! One that no schema has is no error, since one list may serve many schemas.

use std::collections::BTreeSet;
use std::path::Path;

use typetight_runtime::__private::{closest, formats, quoted};
use typetight_schema::Problem;
use typetight_schema::model::{Annotations, Model};

use crate::settings::{ForeignTypes, Settings, Text};

pub(crate) fn misspelled(settings: &Settings, model: &Model, input: &Path) -> Vec<Problem> {
    let used = |name: fn(&Annotations) -> Option<&str>| -> BTreeSet<&str> {
        model.nodes.iter().filter_map(|node| name(&node.annotations)).collect()
    };
    let warning = |noun: &str, name: &str, setting: &Text, used: &BTreeSet<&str>| {
        // `int32` is no slip for `int64`.
        let alike = used.iter().copied().filter(|other| digits(other).eq(digits(name)));
        let meant = closest(name, alike).filter(|_| !used.contains(name))?;
        let message = format!("no schema has the {noun} {}", quoted(name));
        let problem = Problem::new(settings.place(setting, input), message);
        Some(problem.with_remedy(format!("did you mean {}?", quoted(meant))))
    };
    let used_formats = used(|own| own.format.as_deref());
    let used_crates = used(|own| own.rust_crate.as_deref());
    let of_formats = (settings.format_types.iter())
        .filter(|(name, _)| formats::ALL.iter().all(|format| format.name != *name))
        .filter_map(|(name, path)| warning("format", name, path, &used_formats));
    let of_crates = settings.crates.iter().filter_map(|(own, spec)| {
        warning("crate", ForeignTypes::name_and_version(own, &spec.value).0, spec, &used_crates)
    });
    of_formats.chain(of_crates).collect()
}

fn digits(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(char::is_ascii_digit)
}

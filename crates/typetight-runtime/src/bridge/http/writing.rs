//! From an object to the texts that its members travel as.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use crate::error::Error;
use crate::text::{push_token, quoted};
use crate::view::Json;
use crate::wire::{Clash, Location, Style, Wire, without};
use crate::write::to_value;

/// All but what RFC 3986 calls unreserved.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub(super) fn encoded(text: &str) -> String {
    utf8_percent_encode(text, RESERVED).to_string()
}

pub(super) fn unfit(name: &str, message: &str) -> Error {
    let mut pointer = String::new();
    push_token(&mut pointer, name);
    Error::invalid(pointer, "style", message)
}

fn clashing(name: &str, Clash(delimiter): Clash) -> Error {
    let delimiter = quoted(&delimiter.to_string());
    unfit(
        name,
        &format!("a part of the value has {delimiter}, at which its receiver would split it"),
    )
}

/// The value as one text. `escape` makes each part safe.
pub(super) fn joined(
    name: &str,
    style: Style,
    value: &Value,
    escape: fn(&str) -> String,
) -> Result<String, Error> {
    let mut delimiters = String::new();
    if (value.is_array() || value.is_object()) && style != Style::Json {
        delimiters.push(style.delimiter());
        delimiters.extend((style.explodes() && value.is_object()).then_some('='));
    }
    // A router decodes a path before anything splits it, so to encode a delimiter would not help.
    let text =
        style.text(name, value, &|part| without(part, &delimiters).map(|part| escape(&part)));
    text.map_err(|clash| clashing(name, clash))
}

impl Wire {
    pub(super) fn style_of(self, name: &str) -> Style {
        let usual = match self.location {
            Location::Pairs | Location::Cookies => Style::Exploded,
            Location::Path | Location::Headers => Style::Simple { explodes: false },
        };
        self.stated_style(name).unwrap_or(usual)
    }

    pub(super) fn stated_style(self, name: &str) -> Option<Style> {
        self.styles.iter().find(|(known, _)| *known == name).map(|&(_, style)| style)
    }

    /// The names and the values, before percent-encoding.
    pub(super) fn pairs(self, object: Json<'_>) -> Result<Vec<(String, String)>, Error> {
        let mut pairs = Vec::new();
        for (name, member) in object.members() {
            let style = self.style_of(name);
            let value = to_value(member);
            if matches!(self.location, Location::Path | Location::Headers) {
                if !value.is_null() || style == Style::Json {
                    pairs.push((name.to_owned(), joined(name, style, &value, str::to_owned)?));
                }
                continue;
            }
            for (key, text) in style.pairs(name, &value).map_err(|clash| clashing(name, clash))? {
                let receiver = self.owner_of(&key);
                if receiver.is_some_and(|receiver| receiver != name) {
                    return Err(unfit(
                        name,
                        &format!("the key {} would be taken for another parameter", quoted(&key)),
                    ));
                }
                pairs.push((key, text));
            }
        }
        Ok(pairs)
    }

    /// The declared parameter that a key of a query names: `tag`, for `tag` and for `tag[0]`.
    pub(super) fn owner_of(self, key: &str) -> Option<&'static str> {
        let names = self.styles.iter().map(|&(name, _)| name);
        let owns = |name: &&str| {
            key.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('['))
        };
        names.filter(owns).max_by_key(|name| name.len())
    }
}

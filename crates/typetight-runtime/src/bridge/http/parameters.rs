//! Parameters for the places that no serde format reaches: a path, headers and cookies.

use percent_encoding::percent_decode_str;

use super::writing::{encoded, joined, unfit};
use crate::bridge::family::Empty;
use crate::document::{Document, read_unlocated};
use crate::error::Error;
use crate::schema::SchemaRef;
use crate::wire::{Location, Operation, Wire};
use crate::write::to_value;

const COOKIE: &str = "cookie";

/// The parameters of an operation that travel in one place, or a form. It needs the feature `http`.
///
/// A query and a form also go through serde, as reqwest's `query` and `form` and as axum's `Query`
/// and `Form`. A path comes in as axum's `Path`, and goes out by [`Operation::path`].
pub trait Parameters: Document {
    /// The names and the values, each spelled as its `style` says. For cookies, it is the one header
    /// that has them all.
    fn to_pairs(&self) -> Result<Vec<(String, String)>, Error> {
        self.validate()?;
        let wire = wire_of::<Self>();
        let pairs = wire.pairs(self.as_json())?;
        match wire.location {
            Location::Headers => {
                pairs.iter().try_for_each(|(name, text)| check_header(name, text)).map(|()| pairs)
            }
            Location::Cookies if !pairs.is_empty() => {
                let cookies =
                    pairs.iter().map(|(name, text)| format!("{}={}", encoded(name), encoded(text)));
                Ok(vec![(COOKIE.into(), Vec::from_iter(cookies).join("; "))])
            }
            _ => Ok(pairs),
        }
    }

    /// Reads such pairs: `Headers::from_pairs(&header_map)`. Of headers and cookies, it takes only
    /// those that the operation declares.
    fn from_pairs(
        pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    ) -> Result<Self, Error> {
        let wire = wire_of::<Self>();
        let mut texts = Vec::new();
        for (name, bytes) in pairs {
            let is_header = matches!(wire.location, Location::Headers | Location::Cookies);
            let name = if is_header {
                name.as_ref().to_ascii_lowercase()
            } else {
                name.as_ref().to_owned()
            };
            let text = || {
                String::from_utf8(bytes.as_ref().into())
                    .map_err(|_| unfit(&name, "the value is not UTF-8"))
            };
            match wire.location {
                Location::Cookies if name == COOKIE => {
                    texts.extend(declared_cookies(wire, Self::SCHEMA, &text()?)?)
                }
                Location::Cookies => {}
                Location::Headers if wire.stated_style(&name).is_none() => {}
                _ => texts.push((name.clone(), text()?)),
            }
        }
        read_unlocated(&wire.json_text(Self::SCHEMA, texts, Empty::Text)?)
    }
}

fn wire_of<T: Parameters>() -> Wire {
    const { T::WIRE.expect("only a type for parameters has this trait") }
}

/// A line break would start another header, and a receiver strips spaces.
fn check_header(name: &str, text: &str) -> Result<(), Error> {
    let is_token =
        name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte));
    if is_token
        && text.trim() == text
        && !text.contains(|letter: char| letter.is_control() && letter != '\t')
    {
        return Ok(());
    }
    Err(unfit(name, "a header cannot have a control character, nor spaces at its ends"))
}

fn declared_cookies(
    wire: Wire,
    schema: SchemaRef,
    header: &str,
) -> Result<Vec<(String, String)>, Error> {
    let keys_within =
        Vec::from_iter(wire.exploded_objects(schema.get()).into_iter().flat_map(|(_, keys)| keys));
    let mut cookies = Vec::new();
    for (name, text) in header.split(';').filter_map(|cookie| cookie.trim().split_once('=')) {
        let name = percent_decode_str(name).decode_utf8_lossy();
        // The members of an object that explodes have names of their own.
        if wire.owner_of(&name).is_some() || keys_within.contains(&&*name) {
            let text = percent_decode_str(text)
                .decode_utf8()
                .map_err(|_| unfit(&name, "the value is not UTF-8"))?;
            cookies.push((name.into_owned(), text.into_owned()));
        }
    }
    Ok(cookies)
}

impl<P: Parameters> Operation<P> {
    /// Its path with these parameters, percent-encoded. It needs the feature `http`.
    pub fn path(&self, parameters: &P) -> Result<String, Error> {
        parameters.validate()?;
        let segments = self.template.split('/').map(|segment| {
            let mut filled = segment.to_owned();
            for (name, value) in parameters.as_json().members() {
                let placeholder = format!("{{{name}}}");
                if !segment.contains(&placeholder) {
                    continue;
                }
                let text = joined(name, wire_of::<P>().style_of(name), &to_value(value), encoded)?;
                filled = filled.replace(&placeholder, &text);
                if matches!(filled.as_str(), "" | "." | "..") {
                    return Err(unfit(
                        name,
                        "as a segment of a path, the value would lead to another path",
                    ));
                }
            }
            Ok(filled)
        });
        Ok(segments.collect::<Result<Vec<_>, _>>()?.join("/"))
    }
}

//! Parameters and forms, as an API description says that they travel.
//!
//! Only what describes them is always there. What reads and writes them needs the feature `http`.

#[cfg(feature = "http")]
mod style;

use std::any::type_name;
use std::marker::PhantomData;

#[cfg(feature = "http")]
pub(crate) use style::{Clash, without};

/// The `style` and `explode` of a parameter, or what stands in their place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// `color=blue,black`, with this delimiter.
    Delimited(char),
    /// `color=blue&color=black`, and `R=100&G=200` for an object.
    Exploded,
    /// `color[R]=100&color[G]=200`.
    DeepObject,
    /// `blue,black`, and when it explodes `R=100,G=200`.
    Simple { explodes: bool },
    /// `.blue,black`, and when it explodes `.blue.black`.
    Label { explodes: bool },
    /// `;color=blue,black`, and when it explodes `;color=blue;color=black`.
    Matrix { explodes: bool },
    /// JSON text, which `content` asks for.
    Json,
}

/// Where the members of an object travel.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Location {
    /// In a query, or in a form.
    Pairs,
    Path,
    Headers,
    Cookies,
}

/// How the members of an object travel.
#[derive(Clone, Copy)]
pub struct Wire {
    pub location: Location,
    /// By key. Any other member has the usual style of its location.
    pub styles: &'static [(&'static str, Style)],
    /// Whether a serde format would spell each member as its style does.
    pub is_plain: bool,
}

/// An operation of an API. `P` is the type of its path parameters.
#[derive(Debug)]
pub struct Operation<P = ()> {
    /// Its HTTP method, in capitals.
    pub method: &'static str,
    /// Its path as the description has it, such as `/orders/{id}`.
    pub template: &'static str,
    parameters: PhantomData<fn(&P)>,
}

impl<P> Operation<P> {
    #[doc(hidden)]
    pub const fn new(method: &'static str, template: &'static str) -> Self {
        Self { method, template, parameters: PhantomData }
    }
}

impl Operation {
    /// Its path, which has no parameters.
    pub const fn path(&self) -> &'static str {
        self.template
    }
}

impl Wire {
    /// Whether a serializer or a deserializer is one for this location.
    pub(crate) fn is_carried_by<Format>(self) -> bool {
        let names: &[&str] = match self.location {
            Location::Path => &["PathDeserializer"],
            _ => &["serde_urlencoded::", "serde_html_form::"],
        };
        let name = type_name::<Format>();
        // Behind `flatten`, serde has its own type around that of the format.
        let is_known =
            !name.starts_with("serde::") && names.iter().any(|known| name.contains(known));
        is_known && (cfg!(feature = "http") || !self.is_plain)
    }
}

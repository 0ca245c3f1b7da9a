//! Run-time support for the types that `typetight` generates from JSON Schemas.
//!
//! Every generated type implements [`Document`], which reads, writes and checks it, and reports
//! what is wrong as an [`Error`] with one [`Violation`] for each fault. [`Maybe`], [`Loose`],
//! [`Integer`], [`Number`] and [`Never`] appear in generated fields. The [`rules`] module is for
//! crates that enforce some of a schema's rules by hand.
//!
//! # Features
//!
//! | feature | adds |
//! | --- | --- |
//! | `yaml` | `from_yaml`, `to_yaml`, and YAML files in `from_path` |
//! | `schemars` | `schemars::JsonSchema` (1.x) for every generated type |
//! | `chrono`, `jiff` | conversions for strings with the format `date` or `date-time` |
//! | `regex`, `backtracking`, `uri`, `idna`, `regex-format` | patterns and formats; a generated module's header names those it needs |
//! | `full` | the five above |

// Public items without documentation are plumbing, reachable through `__private` alone.
#![allow(missing_docs)]

mod bridge;
mod compare;
mod dates;
mod document;
#[warn(missing_docs)]
mod error;
mod evaluate;
mod excerpt;
#[warn(missing_docs)]
mod fields;
mod formats;
#[warn(missing_docs)]
mod integer;
mod json;
mod macros;
#[warn(missing_docs)]
mod number;
mod pattern;
mod read;
mod scan;
mod schema;
mod source;
mod text;
mod write;

pub use document::Document;
pub use error::{Error, ErrorKind, Position, Violation};
pub use fields::{Loose, Maybe, Never};
pub use integer::Integer;
pub use number::Number;

/// The most arrays and objects that may nest in a document.
pub const MAX_DEPTH: usize = 128;
/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: u64 = 64 * 1024 * 1024;
/// The most violations that one [`Error`] lists.
pub const MAX_VIOLATIONS: usize = 100;

/// What a crate needs to put a type of its own, with hand-written rules, over a generated one.
///
/// The type implements [`Decode`](rules::Decode) through
/// [`Claimed::decode_unclaimed`](rules::Claimed::decode_unclaimed), and
/// [`AsJson`](rules::AsJson). The macro [`refine!`](crate::refine) then makes it a [`Document`].
pub mod rules {
    pub use crate::evaluate::{Claimed, Rule};
    pub use crate::json::{Array, AsJson, Json, Members, Object};
    pub use crate::read::{Decode, Decoded, Reader, Refused};
}

/// Plumbing for generated code and the generator. It is versioned with the generator.
#[doc(hidden)]
pub mod __private {
    pub use crate::bridge::{deserialize, serialize};
    pub use crate::compare::{at_least, at_most, equal, unique};
    pub use crate::document::{Described, nullable_or_default, or_default, refusal};
    pub use crate::evaluate::explain;
    pub use crate::json::{Constant, Items, Kind};
    pub use crate::pattern::{Class, Pattern, REGEX_SIZE_LIMIT, Step};
    pub use crate::read::require;
    pub use crate::rules::*;
    pub use crate::schema::{Keyword, Schema, Source, Types, after_first_line};
    pub use crate::text::{
        at_least_chars, at_most_chars, closest, printable, push_token, quoted, tokens,
    };
    pub use crate::write::compact;
    pub use crate::{
        __checked as checked, __checked_number as checked_number,
        __checked_string as checked_string, __constant_enum as constant_enum, __date as date,
        __date_time as date_time, __document as document, __string_enum as string_enum,
        __wrapper as wrapper,
    };
    pub use crate::{Integer, Loose, Maybe, Never, Number};
    pub use serde_json::Value;
    pub use {serde, serde_json};

    #[cfg(feature = "schemars")]
    pub use {crate::bridge::json_schema, schemars};
    #[cfg(feature = "chrono")]
    pub use {crate::dates::chrono_dates, chrono};
    #[cfg(feature = "jiff")]
    pub use {crate::dates::jiff_dates, jiff};

    pub mod formats {
        pub use crate::formats::*;
    }

    pub mod source {
        pub use crate::source::{Content, File, Member, Span, Tree, decode_text, read_text};
    }
}

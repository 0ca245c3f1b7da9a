//! Run-time support for the types that `typetight` generates from JSON Schemas.
//!
//! Every generated type implements [`Document`], which reads, writes and checks it, and reports
//! what is wrong as an [`Error`] with one [`Violation`] for each fault. [`Maybe`], [`Loose`],
//! [`Integer`], [`Number`] and [`Never`] appear in generated fields. [`Refined`] adds
//! rules of your own, and [`Tolerant`] reads what breaks its schema.
//!
//! # Features
//!
//! | feature | adds |
//! | --- | --- |
//! | `yaml` | `from_yaml`, `to_yaml`, and YAML files in `from_path` |
//! | `schemars` | `schemars::JsonSchema` (1.x) for every generated type |
//! | `chrono`, `jiff` | conversions for strings with the format `date` or `date-time` |
//! | `regex`, `backtracking`, `uri`, `idna`, `regex-format` | patterns and formats; a generated module's header names those it needs |
//! | `indexmap` | maps that keep their order, for `map-type = "IndexMap"` |
//! | `http` | parameters and forms of an API, as their `style` says |
//! | `full` | the seven above |

// Public items without documentation are plumbing, reachable through `__private` alone.
#![allow(missing_docs)]

mod bridge;
mod document;
mod edit;
#[warn(missing_docs)]
mod error;
mod evaluate;
mod fast_paths;
mod formats;
mod limits;
mod macros;
mod pattern;
mod read;
#[warn(missing_docs)]
pub mod rules;
mod schema;
mod source;
mod table_text;
mod text;
#[warn(missing_docs)]
mod tolerant;
#[warn(missing_docs)]
mod value;
mod view;
mod wire;
mod write;

#[cfg(feature = "http")]
pub use bridge::Parameters;
pub use document::{Document, Edit};
pub use error::{Error, ErrorKind, LeftOut, Violation};
pub use limits::{MAX_DEPTH, MAX_FILE_BYTES, MAX_VIOLATIONS};
pub use rules::{Every, Refined, Rules};
#[doc(no_inline)]
pub use serde_json::Value;
pub use text::Position;
pub use tolerant::{Slips, Tolerable, Tolerant};
pub use value::{Integer, Loose, Maybe, Missing, Never, Number, numeric};
pub use wire::Operation;

/// Plumbing for generated code, which imports it through `plumbing!`.
#[doc(hidden)]
pub mod __generated {
    pub use serde_json::Value;
    pub use {serde, serde_json};

    #[cfg(feature = "chrono")]
    pub use {crate::bridge::dates::chrono_dates, chrono};
    #[cfg(feature = "jiff")]
    pub use {crate::bridge::dates::jiff_dates, jiff};
    #[cfg(feature = "schemars")]
    pub use {crate::bridge::json_schema, schemars};

    pub use crate::bridge::{deserialize, deserialize_with_slips, serialize, serialize_with_slips};
    pub use crate::document::*;
    pub use crate::evaluate::LazyCheck;
    pub use crate::read::{
        Decode, Decoded, Filling, FromMembers, InPlace, KeyRoles, Keys, Reader, Refused, Role,
        Selected, Shortlist, decode_in_place, presence,
    };
    pub use crate::rules::{Claimed, Rule, explain_claimed};
    pub use crate::schema::{LazyPattern, SchemaRef, Sources, Table, Types, after_first_line};
    pub use crate::table_text::read_table;
    pub use crate::text::{at_least_chars, at_most_chars};
    pub use crate::tolerant::Slips;
    pub use crate::value::{
        Buildable, Given, Integer, Loose, Maybe, Never, Number, Optional, Secret, numeric::finite,
        secret_values,
    };
    pub use crate::view::{
        Array, AsJson, Constant, Fixed, Items, Json, Kind, Map, MapKey, Members, Object, Walk,
        at_least, at_most, unique,
    };
    pub use crate::wire::{Location, Operation, Style, Wire};
    pub use crate::write::compact;
    pub use crate::{
        __checked as checked, __checked_float as checked_float,
        __checked_foreign as checked_foreign, __checked_list as checked_list,
        __checked_map as checked_map, __checked_number as checked_number,
        __checked_string as checked_string, __comparable as comparable,
        __constant_enum as constant_enum, __date as date, __date_time as date_time,
        __document as document, __features as features, __from_literals as from_literals,
        __iterable as iterable, __keyword as keyword, __like_map as like_map,
        __like_number as like_number, __open_enum as open_enum, __parameters as parameters,
        __pattern as pattern, __record as record, __scalar_display as scalar_display,
        __string_enum as string_enum, __subschema as subschema, __union as union,
        __variant_bits as variant_bits, __wrapper as wrapper, builder,
    };
    #[cfg(feature = "indexmap")]
    pub use indexmap::IndexMap;

    pub mod formats {
        pub use crate::formats::*;
    }

    #[allow(clippy::match_like_matches_macro)]
    pub const fn has_feature(name: &str) -> bool {
        match name.as_bytes() {
            b"regex" => cfg!(feature = "regex"),
            b"backtracking" => cfg!(feature = "backtracking"),
            b"uri" => cfg!(feature = "uri"),
            b"indexmap" => cfg!(feature = "indexmap"),
            b"idna" => cfg!(feature = "idna"),
            b"regex-format" => cfg!(feature = "regex-format"),
            _ => false,
        }
    }
}

/// Plumbing for the generator.
#[doc(hidden)]
pub mod __private {

    pub use crate::document::violations_of;
    pub use crate::fast_paths::FastPath;
    pub use crate::limits::{Limit, on_large_stack};
    pub use crate::schema::{
        Bound, ExportTarget, IMPLIED, Keyword, Named, NodeId, PatternId, Schema, SchemaFile,
        Subschema, Table, Types, keyword_names, with_label,
    };
    pub use crate::table_text::TableWriter;
    pub use crate::text::{
        closest, is_unprintable, printable, push_token, quoted, tokens, with_seconds,
    };
    pub use crate::view::{AsJson, Json, equal};
    pub use crate::wire::{Location, Style};
    pub use crate::write::file::{STAGED_EXTENSION, Staged};
    pub use crate::write::yaml::write as yaml;
    pub use crate::write::{compact, pretty};

    pub mod formats {
        pub use crate::formats::*;
    }

    pub mod pattern {
        pub use crate::pattern::*;
    }

    pub mod source {
        pub use crate::source::{
            Content, File, Framing, Grammar, Member, Record, Records, Tree, decode_text,
            empty_input, in_utf8, open, read_all, read_text, syntax_error, without_bom,
        };
        pub use crate::text::{Landmarks, Span};
    }
}

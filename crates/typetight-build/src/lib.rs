//! Turns JSON Schemas into Rust types that accept exactly what the schema accepts, give the same
//! document back, and say where a bad one is wrong.
//!
//! | to | use |
//! | --- | --- |
//! | make one module from one schema, as in a build script | [`generate`] or [`Generator`] |
//! | make a crate from a folder of schemas, and check it for drift | [`Project`] |
//!
//! Generated code needs the crate `typetight-runtime`. The crate `typetight` adds the command line,
//! `diff` and sampling to this one.
//!
//! # Features
//!
//! | feature | adds |
//! | --- | --- |
//! | `idna` | international host names as values in a schema |
//! | `lock` | runs that write one crate wait for each other |
//! | `interrupts` | `GeneratedCrate::write_uninterrupted`, which Ctrl-C does not cut short |

// Public items without documentation are internals, reachable through `__private` alone.
#![allow(missing_docs)]

mod choices;
mod digest;
#[warn(missing_docs)]
mod edition;
mod emit;
#[warn(missing_docs)]
mod enforcement;
#[warn(missing_docs)]
mod generator;
mod graph;
mod imports;
mod ir;
mod load;
mod lower;
mod model;
mod names;
mod output;
mod pattern;
mod pipeline;
#[warn(missing_docs)]
mod problem;
#[warn(missing_docs)]
mod project;
mod settings;
mod slips;

pub use edition::Edition;
pub use enforcement::{Enforcement, Way};
pub use generator::{Generated, Generator, generate};
pub use output::{Change, ChangeKind};
pub use problem::{Error, Place, Problem};
pub use project::{GeneratedCrate, Project, RootType};
pub use settings::{Draft, Formats, MapType, Options, Settings, UnknownCrates};

/// The stages, for the crate `typetight`, which is released together with this one.
#[doc(hidden)]
pub mod __private {
    pub mod ir {
        pub use crate::ir::*;
    }

    pub mod load {
        pub use crate::load::*;
    }

    pub mod model {
        pub use crate::model::*;
    }

    pub mod rules {
        pub use crate::choices::rules::*;
    }

    pub use crate::emit::module_names;
    pub use crate::names::snake;
    pub use crate::output::write_file;
    pub use crate::pattern::{compile as compile_pattern, consequences_of, regex_of};
    pub use crate::pipeline::{Input, Lowered, Prepared, with_room};
    pub use crate::settings::FILE_NAME;
}

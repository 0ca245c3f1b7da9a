//! Turns JSON Schemas into Rust types that accept exactly what the schema accepts, give the same
//! document back, and say where a bad one is wrong.
//!
//! | to | use |
//! | --- | --- |
//! | make one module from one schema, as in a build script | [`generate`] or [`Generator`] |
//! | make a crate from a folder of schemas, and check it for drift | [`Project`] |
//! | learn what a change to the schemas breaks | [`diff`] |
//! | get valid and nearly valid documents for tests | [`Sampler`] |
//!
//! Generated code needs the crate `typetight-runtime`, at the same version. The feature `cli`, on
//! by default, is the command line; a build script does without it by `default-features = false`.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub mod diff;
mod digest;
mod emit;
mod enforcement;
mod generator;
mod graph;
mod ir;
mod load;
mod lower;
mod model;
mod names;
mod options;
mod output;
mod pattern;
mod problem;
mod project;
mod sample;
mod settings;
mod solve;
mod stack;

pub use enforcement::{Enforcement, Way};
pub use generator::{Generated, Generator, generate};
pub use options::{Draft, Formats, Options};
pub use output::{Change, ChangeKind};
pub use problem::{Error, Place, Problem};
pub use project::{GeneratedCrate, Project, RootType, Runtime, init};
pub use sample::Sampler;

//! Turns JSON Schemas into Rust types that accept exactly what the schema accepts, give the same
//! document back, and say where a bad one is wrong.
//!
//! | to | use |
//! | --- | --- |
//! | make one module from one schema, as in a build script | [`generate`] or [`Generator`] |
//! | make a crate from a folder of schemas, and check it for drift | [`Project`] |
//! | learn what a change to the schemas breaks | [`diff`] |
//! | check documents with nothing compiled | [`Validator`] |
//! | hold a type to its schema in a test | [`RoundTrip`], with [`Cases`] |
//! | get valid and nearly valid documents for tests | [`Sampler`] |
//!
//! Generated code needs the crate `typetight-runtime`. A build script needs only the generator,
//! which is the crate `typetight-build`. The feature `cli`, on by default, is the command line.
//! It includes `cel`, without which the CEL rules of a CRD are reported as undecided.

mod cases;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod cluster;

pub mod diff;
mod init;
mod judge;
mod round_trip;
mod sample;
mod solve;
mod validate;

pub use cases::{Case, Cases, Gap};
pub use init::{Runtime, init};
pub use round_trip::{Coverage, CrateCheck, RoundTrip};
pub use sample::Sampler;
#[doc(inline)]
pub use typetight_build::{
    Change, ChangeKind, Direction, Draft, Edition, Enforcement, Error, Formats, Generated,
    GeneratedCrate, Generator, IntegerType, MapType, NumberType, Place, Problem, Project, RootType,
    Settings, UnknownCrates, Way, generate,
};
pub use validate::Validator;

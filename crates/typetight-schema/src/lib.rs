//! What a schema means: reading its files, and one model for every draft and dialect.
//!
//! This crate knows nothing of Rust types or `typetight.toml`. It is internal to
//! `typetight` and `typetight-build`, which re-export what is public, and any release may change it.

// Only what those crates re-export must be documented.
#![allow(missing_docs)]

mod digest;
pub mod graph;
pub mod load;
pub mod model;
pub mod pattern;
#[warn(missing_docs)]
mod problem;
mod reading;
pub mod words;

pub use digest::digest;
pub use problem::{Error, Place, Problem};
pub use reading::{Cluster, Direction, Draft, Formats, Places, Reading, StandIns, TypeHint};

/// Runs `work` on a stack that is deep enough for any input within the documented limits.
pub fn with_room<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    typetight_runtime::__private::on_large_stack(work)
        .expect("the system can start one more thread")
}

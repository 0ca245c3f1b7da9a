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
//! | `interrupts` | `GeneratedCrate::write_uninterrupted`, which Ctrl-C does not cut short |

mod adopt;
mod choices;
#[cfg(feature = "compare")]
#[allow(missing_docs, reason = "it is only for `__private`")]
mod compare;

mod cuts;
mod emit;
mod enforcement;
mod generator;
mod identifiers;
mod imports;
mod input;
mod ir;
mod last_generated;
mod lock;
#[cfg(feature = "migrate")]
#[allow(missing_docs, reason = "it is only for `__private`")]
mod migrate;
mod name;
mod outline;
mod output;
mod pipeline;
mod plan;
mod project;
mod settings;
mod shapes;
mod share;
mod slips;
mod words;

pub use enforcement::{Enforcement, Way};
pub use generator::{Generated, Generator, generate};
pub use output::{Change, ChangeKind};
pub use project::{GeneratedCrate, Project, RootType};
pub use settings::{Edition, IntegerType, MapType, NumberType, Settings, UnknownCrates};
#[doc(inline)]
pub use typetight_schema::{Direction, Draft, Error, Formats, Place, Problem};

/// For the crate `typetight`, which is released together with this one.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "compare")]
    pub mod compare {
        pub use crate::compare::{Item, Touched, member, surface, touched_rules};
    }

    pub use crate::input::{Input, reading};
    #[cfg(feature = "migrate")]
    pub use crate::migrate::{Alteration, Loss, Migration, OldReading};
    pub use crate::output::write_file;
    pub use crate::pipeline::Lowered;
    pub use crate::settings::FILE_NAME;
}

//! Types for three schemas that describe AI agents. Each accepts exactly what its schema accepts,
//! gives the same document back, and says where a bad one is wrong.
//!
//! ```
//! # #[cfg(feature = "provider-descriptor")] {
//! use agent_schemas::{Document, ProviderDescriptor};
//!
//! let text = r#"{"provider": "codex", "driver": "acpx_runtime", "model": null,
//!                "executionKind": "local_process", "providerVersion": "1.0"}"#;
//! let error = ProviderDescriptor::from_json(text).unwrap_err();
//! let violation = &error.violations()[0];
//! assert_eq!(violation.pointer(), "/driver");
//! assert_eq!(violation.message(), "provider codex requires driver codex_app_server, found acpx_runtime");
//! # }
//! ```
//!
//! [`Document`] reads and writes every type, and so does serde. The parts of each document are in
//! the module of its name.
//!
//! # Features
//!
//! | feature | adds |
//! | --- | --- |
//! | `harness`, `provider-descriptor`, `agent-import` (default) | the types of that schema |
//! | `yaml` | `from_yaml`, `to_yaml`, and YAML files in `from_path` |
//! | `schemars` | `schemars::JsonSchema` (1.x) |
//! | `chrono`, `jiff` | conversions for dates |

#[cfg(feature = "provider-descriptor")]
pub mod provider_descriptor;

#[cfg(feature = "agent-import")]
#[doc(inline)]
pub use agent_schemas_generated::{agent_import, agent_import::AgentImport};
#[cfg(feature = "harness")]
#[doc(inline)]
pub use agent_schemas_generated::{harness, harness::Harness};
#[cfg(feature = "provider-descriptor")]
pub use provider_descriptor::ProviderDescriptor;
#[doc(inline)]
pub use typetight_runtime::{
    Document, Edit, Error, ErrorKind, Every, Integer, Maybe, Missing, Never, Number, Position,
    Refined, Rules, Violation,
};

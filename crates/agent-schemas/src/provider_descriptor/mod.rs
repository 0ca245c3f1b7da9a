//! The provider runtime descriptor, as an enum in which an illegal descriptor cannot be built.
//!
//! ```
//! use agent_schemas::provider_descriptor::{Driver, LocalDescriptor};
//! use agent_schemas::{Document, ProviderDescriptor};
//!
//! let local = LocalDescriptor::builder()
//!     .model(Some("gpt-5".parse()?))
//!     .provider_version("1.4.0".parse()?)
//!     .process_id(4242.try_into()?)
//!     .build();
//! let descriptor = ProviderDescriptor::Codex(local);
//! assert_eq!(descriptor.driver(), Driver::CodexAppServer);
//! assert!(descriptor.to_json()?.contains(r#""executionKind":"local_process""#));
//! # Ok::<(), agent_schemas::Error>(())
//! ```

mod accessors;
mod provider;
mod rules;

use agent_schemas_generated::provider_descriptor as generated;
#[doc(inline)]
pub use generated::*;
use typetight_runtime::refine;

/// How an agent's provider runs. The driver, the execution kind and the service follow from the
/// variant, and what a provider requires is not optional in it.
///
/// It holds the generated structs, and words the violations of the rules among their properties.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ProviderDescriptor {
    /// `codex`: a local process, with the driver `codex_app_server`.
    Codex(LocalDescriptor),
    /// `opencode`: a local process, with the driver `opencode_server`.
    Opencode(OpencodeDescriptor),
    /// `claude_managed`: the service `anthropic_managed_agents`, with the driver
    /// `claude_managed_agents_api`.
    ClaudeManaged(ClaudeManagedDescriptor),
    /// `aws_agentcore`: the service `aws_bedrock_agentcore_harness`, with the driver
    /// `aws_agentcore_harness_api`.
    AwsAgentcore(AwsAgentcoreDescriptor),
    /// `acpx`: a local process, with the driver `acpx_runtime`.
    Acpx(AcpxDescriptor),
}

refine! {
    ProviderDescriptor, generated::ProviderDescriptor, rules::violations;
    Codex, Opencode, ClaudeManaged, AwsAgentcore, Acpx
}

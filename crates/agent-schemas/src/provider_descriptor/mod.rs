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

// The generated type judges all that is read and written, so nothing here can loosen the schema.
// Structs are taken apart with no `..`, so with this lint nothing here can lose a property either.
#![deny(unused_variables)]

mod accessors;
mod acpx;
mod agentcore;
mod building;
mod descriptor;
mod provider;
mod rules;

pub use acpx::{Acpx, AcpxBuilder, OptionalAcpx};
#[doc(inline)]
pub use agent_schemas_generated::provider_descriptor::*;
pub use agentcore::{Agentcore, AgentcoreBuilder, OptionalAgentcore};
pub use building::{
    AcpxDescriptorBuilder, AwsAgentcoreDescriptorBuilder, ClaudeManagedDescriptorBuilder,
    LocalDescriptorBuilder,
};
pub use descriptor::{
    AcpxDescriptor, AwsAgentcoreDescriptor, ClaudeManagedDescriptor, Descriptor, LocalDescriptor,
    NoProcess,
};
use typetight_runtime::refine;
use typetight_runtime::rules::{Members, Object};

/// How an agent's provider runs. The driver, the execution kind and the service follow from the
/// variant, and what a provider requires is not optional in it.
///
/// It converts to and from [`FlatProviderDescriptor`], which has a field for each property.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ProviderDescriptor {
    /// `codex`: a local process, with the driver `codex_app_server`.
    Codex(LocalDescriptor),
    /// `opencode`: a local process, with the driver `opencode_server`.
    Opencode(LocalDescriptor),
    /// `claude_managed`: the service `anthropic_managed_agents`, with the driver
    /// `claude_managed_agents_api`.
    ClaudeManaged(ClaudeManagedDescriptor),
    /// `aws_agentcore`: the service `aws_bedrock_agentcore_harness`, with the driver
    /// `aws_agentcore_harness_api`.
    AwsAgentcore(AwsAgentcoreDescriptor),
    /// `acpx`: a local process, with the driver `acpx_runtime`.
    Acpx(AcpxDescriptor),
}

refine!(ProviderDescriptor, FlatProviderDescriptor, rules::violations, narrow = narrow);

#[inline]
fn narrow(flat: FlatProviderDescriptor) -> Option<ProviderDescriptor> {
    match flat.provider {
        Provider::Codex => Descriptor::narrow(flat).map(ProviderDescriptor::Codex),
        Provider::Opencode => Descriptor::narrow(flat).map(ProviderDescriptor::Opencode),
        Provider::ClaudeManaged => Descriptor::narrow(flat).map(ProviderDescriptor::ClaudeManaged),
        Provider::AwsAgentcore => Descriptor::narrow(flat).map(ProviderDescriptor::AwsAgentcore),
        Provider::Acpx => Descriptor::narrow(flat).map(ProviderDescriptor::Acpx),
    }
}

impl From<ProviderDescriptor> for FlatProviderDescriptor {
    fn from(descriptor: ProviderDescriptor) -> Self {
        match descriptor {
            ProviderDescriptor::Codex(own) => own.widen(Provider::Codex),
            ProviderDescriptor::Opencode(own) => own.widen(Provider::Opencode),
            ProviderDescriptor::ClaudeManaged(own) => own.widen(Provider::ClaudeManaged),
            ProviderDescriptor::AwsAgentcore(own) => own.widen(Provider::AwsAgentcore),
            ProviderDescriptor::Acpx(own) => own.widen(Provider::Acpx),
        }
    }
}

impl Object for ProviderDescriptor {
    fn members<'a>(&'a self, members: &mut Members<'a, '_>) {
        match self {
            Self::Codex(own) => own.write(&Provider::Codex, members),
            Self::Opencode(own) => own.write(&Provider::Opencode, members),
            Self::ClaudeManaged(own) => own.write(&Provider::ClaudeManaged, members),
            Self::AwsAgentcore(own) => own.write(&Provider::AwsAgentcore, members),
            Self::Acpx(own) => own.write(&Provider::Acpx, members),
        }
    }
}

//! The provider runtime descriptor, as an enum in which an illegal descriptor cannot be built.
//!
//! ```
//! use agent_schemas::provider_descriptor::{Driver, LocalDescriptor};
//! use agent_schemas::{Document, ProviderDescriptor};
//!
//! let local = LocalDescriptor::new(Some("gpt-5".parse()?), "1.4.0".parse()?).with_process_id(4242.try_into()?);
//! let descriptor = ProviderDescriptor::Codex(local);
//! assert_eq!(descriptor.driver(), Driver::CodexAppServer);
//! assert!(descriptor.to_json()?.contains(r#""executionKind":"local_process""#));
//! # Ok::<(), agent_schemas::Error>(())
//! ```

mod convert;
mod descriptor;
mod parts;
mod rules;

#[doc(inline)]
pub use agent_schemas_generated::provider_descriptor::*;
pub use descriptor::{
    AcpxDescriptor, AwsAgentcoreDescriptor, ClaudeManagedDescriptor, Descriptor, LocalDescriptor,
};
pub use parts::{Acpx, Agentcore, NoProcess, OptionalAcpx, OptionalAgentcore};

/// How an agent's provider runs. The driver, the execution kind and the service follow from the
/// variant, and what a provider requires is not optional in it.
///
/// It converts to and from [`FlatProviderDescriptor`], which has one field for each property.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ProviderDescriptor {
    /// The provider `codex`.
    Codex(LocalDescriptor),
    /// The provider `opencode`.
    Opencode(LocalDescriptor),
    /// The provider `claude_managed`.
    ClaudeManaged(ClaudeManagedDescriptor),
    /// The provider `aws_agentcore`.
    AwsAgentcore(AwsAgentcoreDescriptor),
    /// The provider `acpx`.
    Acpx(AcpxDescriptor),
}

/// Evaluates `$body` with the content of any variant.
macro_rules! with_content {
    ($descriptor:expr, $content:ident => $body:expr) => {
        match $descriptor {
            ProviderDescriptor::Codex($content) | ProviderDescriptor::Opencode($content) => $body,
            ProviderDescriptor::ClaudeManaged($content) => $body,
            ProviderDescriptor::AwsAgentcore($content) => $body,
            ProviderDescriptor::Acpx($content) => $body,
        }
    };
}
use with_content;

impl ProviderDescriptor {
    /// The property `provider`.
    pub const fn provider(&self) -> Provider {
        match self {
            Self::Codex(_) => Provider::Codex,
            Self::Opencode(_) => Provider::Opencode,
            Self::ClaudeManaged(_) => Provider::ClaudeManaged,
            Self::AwsAgentcore(_) => Provider::AwsAgentcore,
            Self::Acpx(_) => Provider::Acpx,
        }
    }

    /// The property `driver`.
    pub const fn driver(&self) -> Driver {
        rules::implied_by(self.provider()).driver
    }

    /// The property `executionKind`.
    pub const fn execution_kind(&self) -> ExecutionKind {
        rules::implied_by(self.provider()).execution_kind
    }

    /// The property `service`, which only remote providers have.
    pub const fn service(&self) -> Option<Service> {
        rules::implied_by(self.provider()).service
    }

    /// The property `model`; `None` is `null`.
    pub const fn model(&self) -> Option<&ModelName> {
        with_content!(self, content => content.model.as_ref())
    }

    /// The property `providerVersion`.
    pub const fn provider_version(&self) -> &ProviderVersion {
        with_content!(self, content => &content.provider_version)
    }
}

typetight_runtime::refine!(
    ProviderDescriptor,
    FlatProviderDescriptor,
    rules::violations,
    always_valid
);

//! Each property of a descriptor, whatever its provider.

use agent_schemas_generated::provider_descriptor::*;
use typetight_runtime::{Maybe, Never};

use super::ProviderDescriptor;
use super::provider::implied_by;

/// A field that the struct of every variant has, as an `Option` or a reference.
macro_rules! field {
    ($descriptor:expr, $name:ident $(.$method:ident())?) => {
        match $descriptor {
            ProviderDescriptor::Codex(content) => (&content.$name)$(.$method())?.into(),
            ProviderDescriptor::Opencode(content) => (&content.$name)$(.$method())?.into(),
            ProviderDescriptor::ClaudeManaged(content) => (&content.$name)$(.$method())?.into(),
            ProviderDescriptor::AwsAgentcore(content) => (&content.$name)$(.$method())?.into(),
            ProviderDescriptor::Acpx(content) => (&content.$name)$(.$method())?.into(),
        }
    };
}

impl ProviderDescriptor {
    /// The provider that the variant stands for.
    pub const fn provider(&self) -> Provider {
        match self {
            Self::Codex(_) => Provider::Codex,
            Self::Opencode(_) => Provider::Opencode,
            Self::ClaudeManaged(_) => Provider::ClaudeManaged,
            Self::AwsAgentcore(_) => Provider::AwsAgentcore,
            Self::Acpx(_) => Provider::Acpx,
        }
    }

    /// The one driver that the provider has.
    pub const fn driver(&self) -> Driver {
        implied_by(self.provider()).driver
    }

    /// Whether the provider is a local process or a remote service.
    pub const fn execution_kind(&self) -> ExecutionKind {
        implied_by(self.provider()).execution_kind
    }

    /// The service, which only remote providers have.
    pub const fn service(&self) -> Option<Service> {
        implied_by(self.provider()).service
    }

    /// The model in use. `None` is `null`.
    pub fn model(&self) -> Option<&ModelName> {
        field!(self, model)
    }

    /// The version of the provider.
    pub fn provider_version(&self) -> &ProviderVersion {
        field!(self, provider_version)
    }

    /// The ID of the provider's process, which a remote one cannot have.
    pub fn process_id(&self) -> Maybe<ProcessId> {
        match self {
            Self::Codex(content) => content.process_id,
            Self::Opencode(content) => content.process_id,
            Self::ClaudeManaged(content) => without_value(&content.process_id),
            Self::AwsAgentcore(content) => without_value(&content.process_id),
            Self::Acpx(content) => content.process_id,
        }
    }

    /// The provider's own ID for the session.
    pub fn provider_session_id(&self) -> Maybe<&ProviderSessionId> {
        field!(self, provider_session_id.as_ref())
    }

    /// The package of the agent's runtime.
    pub fn agent_runtime_package(&self) -> Maybe<&AgentRuntimePackage> {
        field!(self, agent_runtime_package.as_ref())
    }

    /// The version of the agent's runtime.
    pub fn agent_runtime_version(&self) -> Maybe<&AgentRuntimeVersion> {
        field!(self, agent_runtime_version.as_ref())
    }

    /// The ARN of the endpoint.
    pub fn endpoint_arn(&self) -> Option<&EndpointArn> {
        field!(self, endpoint_arn)
    }

    /// The qualifier of the endpoint.
    pub fn endpoint_qualifier(&self) -> Option<&EndpointQualifier> {
        field!(self, endpoint_qualifier)
    }

    /// The ID of the agent's memory.
    pub fn memory_id(&self) -> Option<&MemoryId> {
        field!(self, memory_id)
    }

    /// The days until an event expires, which can only be 90.
    pub fn event_expiry_days(&self) -> Option<&EventExpiryDays> {
        field!(self, event_expiry_days)
    }

    /// The agent that runs.
    pub fn agent(&self) -> Option<&Agent> {
        field!(self, agent)
    }

    /// The model that was asked for.
    pub fn requested_model(&self) -> Option<&RequestedModel> {
        field!(self, requested_model)
    }

    /// The version of the Agent Client Protocol, which can only be 1.
    pub fn acp_protocol_version(&self) -> Option<&AcpProtocolVersion> {
        field!(self, acp_protocol_version)
    }

    /// The package of the agent's server.
    pub fn agent_server_package(&self) -> Option<&AgentServerPackage> {
        field!(self, agent_server_package)
    }

    /// The version of the agent's server.
    pub fn agent_server_version(&self) -> Option<&AgentServerVersion> {
        field!(self, agent_server_version)
    }

    /// The ID of the record that acpx keeps.
    pub fn acpx_record_id(&self) -> Maybe<&AcpxRecordId> {
        match self {
            Self::Codex(content) => content.acpx_record_id.as_ref(),
            Self::Opencode(content) => content.acpx_record_id.as_ref(),
            Self::ClaudeManaged(content) => content.acpx_record_id.as_ref(),
            Self::AwsAgentcore(content) => content.acpx_record_id.as_ref(),
            Self::Acpx(content) => Maybe::from_nullable(content.acpx_record_id.as_ref()),
        }
    }

    /// The ID of the agent's own process.
    pub fn agent_process_id(&self) -> Maybe<&ProcessId> {
        match self {
            Self::Codex(content) => content.agent_process_id.as_ref(),
            Self::Opencode(content) => content.agent_process_id.as_ref(),
            Self::ClaudeManaged(content) => content.agent_process_id.as_ref(),
            Self::AwsAgentcore(content) => content.agent_process_id.as_ref(),
            Self::Acpx(content) => Maybe::from_nullable(content.agent_process_id.as_ref()),
        }
    }
}

fn without_value<T>(field: &Maybe<Never>) -> Maybe<T> {
    if field.is_absent() { Maybe::Absent } else { Maybe::Null }
}

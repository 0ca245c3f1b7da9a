//! Each property of a descriptor, whatever its provider.

use agent_schemas_generated::provider_descriptor::*;
use typetight_runtime::Maybe;
use typetight_runtime::rules::Narrowed;

use super::ProviderDescriptor;
use super::provider::implied_by;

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
    pub const fn model(&self) -> Option<&ModelName> {
        match self {
            Self::Codex(own) | Self::Opencode(own) => own.model.as_ref(),
            Self::ClaudeManaged(own) => own.model.as_ref(),
            Self::AwsAgentcore(own) => own.model.as_ref(),
            Self::Acpx(own) => own.model.as_ref(),
        }
    }

    /// The version of the provider.
    pub const fn provider_version(&self) -> &ProviderVersion {
        match self {
            Self::Codex(own) | Self::Opencode(own) => &own.provider_version,
            Self::ClaudeManaged(own) => &own.provider_version,
            Self::AwsAgentcore(own) => &own.provider_version,
            Self::Acpx(own) => &own.provider_version,
        }
    }

    /// The ID of the provider's process, which a remote one cannot have.
    pub fn process_id(&self) -> Maybe<ProcessId> {
        match self {
            Self::Codex(own) | Self::Opencode(own) => own.process_id,
            Self::ClaudeManaged(own) => own.process_id.widen(),
            Self::AwsAgentcore(own) => own.process_id.widen(),
            Self::Acpx(own) => own.process_id,
        }
    }

    /// The provider's own ID for the session.
    pub const fn provider_session_id(&self) -> Maybe<&ProviderSessionId> {
        match self {
            Self::Codex(own) | Self::Opencode(own) => own.provider_session_id.as_ref(),
            Self::ClaudeManaged(own) => own.provider_session_id.as_ref(),
            Self::AwsAgentcore(own) => own.provider_session_id.as_ref(),
            Self::Acpx(own) => own.provider_session_id.as_ref(),
        }
    }

    /// The package of the agent's runtime.
    pub const fn agent_runtime_package(&self) -> Maybe<&AgentRuntimePackage> {
        match self {
            Self::Codex(own) | Self::Opencode(own) => own.agent_runtime_package.as_ref(),
            Self::ClaudeManaged(own) => own.agent_runtime_package.as_ref(),
            Self::AwsAgentcore(own) => own.agent_runtime_package.as_ref(),
            Self::Acpx(own) => own.agent_runtime_package.as_ref(),
        }
    }

    /// The version of the agent's runtime.
    pub const fn agent_runtime_version(&self) -> Maybe<&AgentRuntimeVersion> {
        match self {
            Self::Codex(own) | Self::Opencode(own) => own.agent_runtime_version.as_ref(),
            Self::ClaudeManaged(own) => own.agent_runtime_version.as_ref(),
            Self::AwsAgentcore(own) => own.agent_runtime_version.as_ref(),
            Self::Acpx(own) => own.agent_runtime_version.as_ref(),
        }
    }

    /// The ARN of the endpoint.
    pub const fn endpoint_arn(&self) -> Option<&EndpointArn> {
        match self {
            Self::Codex(own) | Self::Opencode(own) => own.agentcore.endpoint_arn.as_ref(),
            Self::ClaudeManaged(own) => own.agentcore.endpoint_arn.as_ref(),
            Self::AwsAgentcore(own) => Some(&own.agentcore.endpoint_arn),
            Self::Acpx(own) => own.agentcore.endpoint_arn.as_ref(),
        }
    }

    /// The qualifier of the endpoint.
    pub const fn endpoint_qualifier(&self) -> Option<&EndpointQualifier> {
        match self {
            Self::Codex(own) | Self::Opencode(own) => own.agentcore.endpoint_qualifier.as_ref(),
            Self::ClaudeManaged(own) => own.agentcore.endpoint_qualifier.as_ref(),
            Self::AwsAgentcore(own) => Some(&own.agentcore.endpoint_qualifier),
            Self::Acpx(own) => own.agentcore.endpoint_qualifier.as_ref(),
        }
    }

    /// The ID of the agent's memory.
    pub const fn memory_id(&self) -> Option<&MemoryId> {
        match self {
            Self::Codex(own) | Self::Opencode(own) => own.agentcore.memory_id.as_ref(),
            Self::ClaudeManaged(own) => own.agentcore.memory_id.as_ref(),
            Self::AwsAgentcore(own) => Some(&own.agentcore.memory_id),
            Self::Acpx(own) => own.agentcore.memory_id.as_ref(),
        }
    }

    /// The days until an event expires, which can only be 90.
    pub const fn event_expiry_days(&self) -> Option<&EventExpiryDays> {
        match self {
            Self::Codex(own) | Self::Opencode(own) => own.agentcore.event_expiry_days.as_ref(),
            Self::ClaudeManaged(own) => own.agentcore.event_expiry_days.as_ref(),
            Self::AwsAgentcore(own) => Some(&own.agentcore.event_expiry_days),
            Self::Acpx(own) => own.agentcore.event_expiry_days.as_ref(),
        }
    }

    /// The agent that runs.
    pub const fn agent(&self) -> Option<&Agent> {
        match self {
            Self::Codex(own) | Self::Opencode(own) => own.acpx.agent.as_ref(),
            Self::ClaudeManaged(own) => own.acpx.agent.as_ref(),
            Self::AwsAgentcore(own) => own.acpx.agent.as_ref(),
            Self::Acpx(own) => Some(&own.acpx.agent),
        }
    }

    /// The model that was asked for.
    pub const fn requested_model(&self) -> Option<&RequestedModel> {
        match self {
            Self::Codex(own) | Self::Opencode(own) => own.acpx.requested_model.as_ref(),
            Self::ClaudeManaged(own) => own.acpx.requested_model.as_ref(),
            Self::AwsAgentcore(own) => own.acpx.requested_model.as_ref(),
            Self::Acpx(own) => Some(&own.acpx.requested_model),
        }
    }

    /// The version of the Agent Client Protocol, which can only be 1.
    pub const fn acp_protocol_version(&self) -> Option<&AcpProtocolVersion> {
        match self {
            Self::Codex(own) | Self::Opencode(own) => own.acpx.acp_protocol_version.as_ref(),
            Self::ClaudeManaged(own) => own.acpx.acp_protocol_version.as_ref(),
            Self::AwsAgentcore(own) => own.acpx.acp_protocol_version.as_ref(),
            Self::Acpx(own) => Some(&own.acpx.acp_protocol_version),
        }
    }

    /// The package of the agent's server.
    pub const fn agent_server_package(&self) -> Option<&AgentServerPackage> {
        match self {
            Self::Codex(own) | Self::Opencode(own) => own.acpx.agent_server_package.as_ref(),
            Self::ClaudeManaged(own) => own.acpx.agent_server_package.as_ref(),
            Self::AwsAgentcore(own) => own.acpx.agent_server_package.as_ref(),
            Self::Acpx(own) => Some(&own.acpx.agent_server_package),
        }
    }

    /// The version of the agent's server.
    pub const fn agent_server_version(&self) -> Option<&AgentServerVersion> {
        match self {
            Self::Codex(own) | Self::Opencode(own) => own.acpx.agent_server_version.as_ref(),
            Self::ClaudeManaged(own) => own.acpx.agent_server_version.as_ref(),
            Self::AwsAgentcore(own) => own.acpx.agent_server_version.as_ref(),
            Self::Acpx(own) => Some(&own.acpx.agent_server_version),
        }
    }

    /// The ID of the record that acpx keeps.
    pub fn acpx_record_id(&self) -> Maybe<&AcpxRecordId> {
        match self {
            Self::Codex(own) | Self::Opencode(own) => own.acpx.acpx_record_id.as_ref(),
            Self::ClaudeManaged(own) => own.acpx.acpx_record_id.as_ref(),
            Self::AwsAgentcore(own) => own.acpx.acpx_record_id.as_ref(),
            Self::Acpx(own) => Maybe::from_nullable(own.acpx.acpx_record_id.as_ref()),
        }
    }

    /// The ID of the agent's own process.
    pub fn agent_process_id(&self) -> Maybe<&ProcessId> {
        match self {
            Self::Codex(own) | Self::Opencode(own) => own.acpx.agent_process_id.as_ref(),
            Self::ClaudeManaged(own) => own.acpx.agent_process_id.as_ref(),
            Self::AwsAgentcore(own) => own.acpx.agent_process_id.as_ref(),
            Self::Acpx(own) => Maybe::from_nullable(own.acpx.agent_process_id.as_ref()),
        }
    }
}

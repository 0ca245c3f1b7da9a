//! Constructors, setters and builders for the content of each variant.

use agent_schemas_generated::provider_descriptor::{
    AgentRuntimePackage, AgentRuntimeVersion, ModelName, ProcessId, ProviderSessionId,
    ProviderVersion,
};
use typetight_runtime::{Maybe, builder};

use super::acpx::{Acpx, OptionalAcpx};
use super::agentcore::{Agentcore, OptionalAgentcore};
use super::descriptor::{
    AcpxDescriptor, AwsAgentcoreDescriptor, ClaudeManagedDescriptor, Descriptor, LocalDescriptor,
};

impl<Process: Default> Descriptor<Process, OptionalAgentcore, OptionalAcpx> {
    /// A descriptor with these required properties, and no optional ones.
    pub fn new(model: Option<ModelName>, provider_version: ProviderVersion) -> Self {
        Self::of(model, provider_version, OptionalAgentcore::default(), OptionalAcpx::default())
    }
}

impl AwsAgentcoreDescriptor {
    /// A descriptor with these required properties, and no optional ones.
    pub fn new(model: Option<ModelName>, version: ProviderVersion, agentcore: Agentcore) -> Self {
        Self::of(model, version, agentcore, OptionalAcpx::default())
    }
}

impl AcpxDescriptor {
    /// A descriptor with these required properties, and no optional ones.
    pub fn new(model: Option<ModelName>, provider_version: ProviderVersion, acpx: Acpx) -> Self {
        Self::of(model, provider_version, OptionalAgentcore::default(), acpx)
    }
}

impl<Process: Default, AgentcoreFields, AcpxFields>
    Descriptor<Process, AgentcoreFields, AcpxFields>
{
    fn of(
        model: Option<ModelName>,
        provider_version: ProviderVersion,
        agentcore: AgentcoreFields,
        acpx: AcpxFields,
    ) -> Self {
        Self {
            model,
            provider_version,
            process_id: Process::default(),
            provider_session_id: Maybe::Absent,
            agent_runtime_package: Maybe::Absent,
            agent_runtime_version: Maybe::Absent,
            agentcore,
            acpx,
        }
    }

    /// Sets `providerSessionId`.
    #[must_use]
    pub fn with_provider_session_id(self, value: ProviderSessionId) -> Self {
        Self { provider_session_id: value.into(), ..self }
    }

    /// Sets `agentRuntimePackage`.
    #[must_use]
    pub fn with_agent_runtime_package(self, value: AgentRuntimePackage) -> Self {
        Self { agent_runtime_package: value.into(), ..self }
    }

    /// Sets `agentRuntimeVersion`.
    #[must_use]
    pub fn with_agent_runtime_version(self, value: AgentRuntimeVersion) -> Self {
        Self { agent_runtime_version: value.into(), ..self }
    }
}

impl<AgentcoreFields, AcpxFields> Descriptor<Maybe<ProcessId>, AgentcoreFields, AcpxFields> {
    /// Sets `processId`, which only a local provider can have.
    #[must_use]
    pub fn with_process_id(self, value: ProcessId) -> Self {
        Self { process_id: value.into(), ..self }
    }
}

builder! {
    LocalDescriptorBuilder for LocalDescriptor;
    _Model model: Option<ModelName>,
    _ProviderVersion provider_version: ProviderVersion,
    @optional process_id maybe_process_id: ProcessId,
    @optional provider_session_id maybe_provider_session_id: ProviderSessionId,
    @optional agent_runtime_package maybe_agent_runtime_package: AgentRuntimePackage,
    @optional agent_runtime_version maybe_agent_runtime_version: AgentRuntimeVersion,
}

builder! {
    ClaudeManagedDescriptorBuilder for ClaudeManagedDescriptor;
    _Model model: Option<ModelName>,
    _ProviderVersion provider_version: ProviderVersion,
    @optional provider_session_id maybe_provider_session_id: ProviderSessionId,
    @optional agent_runtime_package maybe_agent_runtime_package: AgentRuntimePackage,
    @optional agent_runtime_version maybe_agent_runtime_version: AgentRuntimeVersion,
}

builder! {
    AwsAgentcoreDescriptorBuilder for AwsAgentcoreDescriptor;
    _Model model: Option<ModelName>,
    _ProviderVersion provider_version: ProviderVersion,
    _Agentcore agentcore: Agentcore,
    @optional provider_session_id maybe_provider_session_id: ProviderSessionId,
    @optional agent_runtime_package maybe_agent_runtime_package: AgentRuntimePackage,
    @optional agent_runtime_version maybe_agent_runtime_version: AgentRuntimeVersion,
}

builder! {
    AcpxDescriptorBuilder for AcpxDescriptor;
    _Model model: Option<ModelName>,
    _ProviderVersion provider_version: ProviderVersion,
    _Acpx acpx: Acpx,
    @optional process_id maybe_process_id: ProcessId,
    @optional provider_session_id maybe_provider_session_id: ProviderSessionId,
    @optional agent_runtime_package maybe_agent_runtime_package: AgentRuntimePackage,
    @optional agent_runtime_version maybe_agent_runtime_version: AgentRuntimeVersion,
}

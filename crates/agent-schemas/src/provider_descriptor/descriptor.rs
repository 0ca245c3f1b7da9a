use typetight_runtime::Maybe;

use super::{
    Acpx, AgentRuntimePackage, AgentRuntimeVersion, Agentcore, ModelName, NoProcess, OptionalAcpx,
    OptionalAgentcore, ProcessId, ProviderSessionId, ProviderVersion,
};

/// The content of a variant of [`ProviderDescriptor`](super::ProviderDescriptor).
///
/// The schema lets every provider carry the properties of the others, so every variant has all
/// the fields. They differ in which are required.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Descriptor<Process, AgentcoreFields, AcpxFields> {
    /// The property `model`. It is always there; `None` is `null`.
    pub model: Option<ModelName>,
    /// The property `providerVersion`.
    pub provider_version: ProviderVersion,
    /// The property `providerSessionId`.
    pub provider_session_id: Maybe<ProviderSessionId>,
    /// The property `processId`.
    pub process_id: Process,
    /// The property `agentRuntimePackage`.
    pub agent_runtime_package: Maybe<AgentRuntimePackage>,
    /// The property `agentRuntimeVersion`.
    pub agent_runtime_version: Maybe<AgentRuntimeVersion>,
    /// The properties that `aws_agentcore` requires.
    pub agentcore: AgentcoreFields,
    /// The properties that `acpx` requires.
    pub acpx: AcpxFields,
}

/// For `codex` and `opencode`, which require nothing more.
pub type LocalDescriptor = Descriptor<Maybe<ProcessId>, OptionalAgentcore, OptionalAcpx>;
/// For `claude_managed`, which has no process.
pub type ClaudeManagedDescriptor = Descriptor<NoProcess, OptionalAgentcore, OptionalAcpx>;
/// For `aws_agentcore`, which has no process and requires its endpoint.
pub type AwsAgentcoreDescriptor = Descriptor<NoProcess, Agentcore, OptionalAcpx>;
/// For `acpx`, which requires its agent.
pub type AcpxDescriptor = Descriptor<Maybe<ProcessId>, OptionalAgentcore, Acpx>;

impl<Process: Default> Descriptor<Process, OptionalAgentcore, OptionalAcpx> {
    /// A descriptor with the required properties, and no optional ones.
    pub fn new(model: Option<ModelName>, provider_version: ProviderVersion) -> Self {
        Self::of(model, provider_version, OptionalAgentcore::default(), OptionalAcpx::default())
    }
}

impl AwsAgentcoreDescriptor {
    /// A descriptor with the required properties, and no optional ones.
    pub fn new(
        model: Option<ModelName>,
        provider_version: ProviderVersion,
        agentcore: Agentcore,
    ) -> Self {
        Self::of(model, provider_version, agentcore, OptionalAcpx::default())
    }
}

impl AcpxDescriptor {
    /// A descriptor with the required properties, and no optional ones.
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
            provider_session_id: Maybe::Absent,
            process_id: Process::default(),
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

//! The content of each variant, and its conversions from and to the generated struct.

use agent_schemas_generated::provider_descriptor::{
    AgentRuntimePackage, AgentRuntimeVersion, FlatProviderDescriptor as Flat, ModelName, ProcessId,
    Provider, ProviderSessionId, ProviderVersion,
};
use typetight_runtime::rules::{Field, Json, Members, Narrowed, Object};
use typetight_runtime::{Maybe, property};

use super::acpx::{Acpx, OptionalAcpx};
use super::agentcore::{Agentcore, OptionalAgentcore};
use super::provider::{Implied, implied_by};

/// The content of a variant of [`ProviderDescriptor`](super::ProviderDescriptor).
///
/// The schema lets every provider carry the properties of the others, so every variant has all the
/// fields. They differ in which are required.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Descriptor<Process, AgentcoreFields, AcpxFields> {
    /// The model in use. It is always there; `None` is `null`.
    pub model: Option<ModelName>,
    /// The version of the provider.
    pub provider_version: ProviderVersion,
    /// The ID of the provider's process: `Maybe<ProcessId>`, or [`NoProcess`] if it is remote.
    pub process_id: Process,
    /// The provider's own ID for the session.
    pub provider_session_id: Maybe<ProviderSessionId>,
    /// The package of the agent's runtime.
    pub agent_runtime_package: Maybe<AgentRuntimePackage>,
    /// The version of that package.
    pub agent_runtime_version: Maybe<AgentRuntimeVersion>,
    /// [`Agentcore`] for `aws_agentcore`, and else [`OptionalAgentcore`].
    pub agentcore: AgentcoreFields,
    /// [`Acpx`] for `acpx`, and else [`OptionalAcpx`].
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

/// The `processId` of a remote provider, which cannot be a number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum NoProcess {
    /// The property is left out.
    #[default]
    Absent,
    /// The property is `null`.
    Null,
}

impl<Process, AgentcoreFields, AcpxFields> Descriptor<Process, AgentcoreFields, AcpxFields>
where
    Process: Narrowed<Maybe<ProcessId>> + Field,
    AgentcoreFields: Narrowed<OptionalAgentcore> + Object,
    AcpxFields: Narrowed<OptionalAcpx> + Object,
{
    /// `None` if the value is not one of this type, or could not be given back whole.
    #[inline(always)]
    pub(super) fn narrow(flat: Flat) -> Option<Self> {
        let Flat {
            provider,
            driver,
            execution_kind,
            service,
            model,
            provider_version,
            process_id,
            provider_session_id,
            agent_runtime_package,
            agent_runtime_version,
            endpoint_arn,
            endpoint_qualifier,
            memory_id,
            event_expiry_days,
            agent,
            requested_model,
            acp_protocol_version,
            agent_server_package,
            agent_server_version,
            acpx_record_id,
            agent_process_id,
        } = flat;
        if *implied_by(provider) != (Implied { driver, execution_kind, service }) {
            return None;
        }
        Some(Self {
            model,
            provider_version,
            process_id: Process::narrow(process_id)?,
            provider_session_id,
            agent_runtime_package,
            agent_runtime_version,
            agentcore: AgentcoreFields::narrow(OptionalAgentcore {
                endpoint_arn,
                endpoint_qualifier,
                memory_id,
                event_expiry_days,
            })?,
            acpx: AcpxFields::narrow(OptionalAcpx {
                agent,
                requested_model,
                acp_protocol_version,
                agent_server_package,
                agent_server_version,
                acpx_record_id,
                agent_process_id,
            })?,
        })
    }

    pub(super) fn widen(self, provider: Provider) -> Flat {
        let Implied { driver, execution_kind, service } = *implied_by(provider);
        let Self {
            model,
            provider_version,
            process_id,
            provider_session_id,
            agent_runtime_package,
            agent_runtime_version,
            agentcore,
            acpx,
        } = self;
        let OptionalAgentcore { endpoint_arn, endpoint_qualifier, memory_id, event_expiry_days } =
            agentcore.widen();
        let OptionalAcpx {
            agent,
            requested_model,
            acp_protocol_version,
            agent_server_package,
            agent_server_version,
            acpx_record_id,
            agent_process_id,
        } = acpx.widen();
        Flat {
            provider,
            driver,
            execution_kind,
            service,
            model,
            provider_version,
            process_id: process_id.widen(),
            provider_session_id,
            agent_runtime_package,
            agent_runtime_version,
            endpoint_arn,
            endpoint_qualifier,
            memory_id,
            event_expiry_days,
            agent,
            requested_model,
            acp_protocol_version,
            agent_server_package,
            agent_server_version,
            acpx_record_id,
            agent_process_id,
        }
    }

    pub(super) fn write<'a>(&'a self, provider: &'static Provider, members: &mut Members<'a, '_>) {
        let Implied { driver, execution_kind, service } = implied_by(*provider);
        let Self {
            model,
            provider_version,
            process_id,
            provider_session_id,
            agent_runtime_package,
            agent_runtime_version,
            agentcore,
            acpx,
        } = self;
        property!(Flat, provider).write(members, provider);
        property!(Flat, driver).write(members, driver);
        property!(Flat, execution_kind).write(members, execution_kind);
        property!(Flat, service).write(members, service);
        property!(Flat, model).write(members, model);
        property!(Flat, provider_version).write(members, provider_version);
        property!(Flat, process_id).write(members, process_id);
        property!(Flat, provider_session_id).write(members, provider_session_id);
        property!(Flat, agent_runtime_package).write(members, agent_runtime_package);
        property!(Flat, agent_runtime_version).write(members, agent_runtime_version);
        agentcore.members(members);
        acpx.members(members);
    }
}

impl Narrowed<Maybe<ProcessId>> for NoProcess {
    fn narrow(id: Maybe<ProcessId>) -> Option<Self> {
        match id {
            Maybe::Absent => Some(Self::Absent),
            Maybe::Null => Some(Self::Null),
            Maybe::Value(_) => None,
        }
    }

    fn widen(self) -> Maybe<ProcessId> {
        match self {
            Self::Absent => Maybe::Absent,
            Self::Null => Maybe::Null,
        }
    }
}

impl Field for NoProcess {
    fn content(&self) -> Option<Json<'_>> {
        (*self == Self::Null).then_some(Json::Null)
    }
}

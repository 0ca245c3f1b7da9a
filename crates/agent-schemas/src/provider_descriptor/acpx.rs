//! The properties that the provider `acpx` requires.

use agent_schemas_generated::provider_descriptor::{
    AcpProtocolVersion, AcpxRecordId, Agent, AgentServerPackage, AgentServerVersion,
    FlatProviderDescriptor as Flat, ProcessId, RequestedModel,
};
use typetight_runtime::rules::{Members, Narrowed, Object, Property};
use typetight_runtime::{Maybe, builder, property};

/// The agent that an `acpx` provider runs.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Acpx {
    /// The agent that runs.
    pub agent: Agent,
    /// The model that was asked for.
    pub requested_model: RequestedModel,
    /// The version of the Agent Client Protocol, which can only be 1.
    pub acp_protocol_version: AcpProtocolVersion,
    /// The package of the agent's server.
    pub agent_server_package: AgentServerPackage,
    /// The version of that package.
    pub agent_server_version: AgentServerVersion,
    /// The ID of the record that acpx keeps. `None` is `null`.
    pub acpx_record_id: Option<AcpxRecordId>,
    /// The ID of the agent's own process. `None` is `null`.
    pub agent_process_id: Option<ProcessId>,
}

/// The properties of [`Acpx`] for any other provider, which may leave each out.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OptionalAcpx {
    /// The agent that runs.
    pub agent: Option<Agent>,
    /// The model that was asked for.
    pub requested_model: Option<RequestedModel>,
    /// The version of the Agent Client Protocol, which can only be 1.
    pub acp_protocol_version: Option<AcpProtocolVersion>,
    /// The package of the agent's server.
    pub agent_server_package: Option<AgentServerPackage>,
    /// The version of that package.
    pub agent_server_version: Option<AgentServerVersion>,
    /// The ID of the record that acpx keeps.
    pub acpx_record_id: Maybe<AcpxRecordId>,
    /// The ID of the agent's own process.
    pub agent_process_id: Maybe<ProcessId>,
}

impl Acpx {
    pub(super) const REQUIRED: &[Property] = &[
        property!(Flat, agent),
        property!(Flat, requested_model),
        property!(Flat, acp_protocol_version),
        property!(Flat, agent_server_package),
        property!(Flat, agent_server_version),
        property!(Flat, acpx_record_id),
        property!(Flat, agent_process_id),
    ];

    /// `acp_protocol_version` gets its only value.
    pub fn new(
        agent: Agent,
        requested_model: RequestedModel,
        agent_server_package: AgentServerPackage,
        agent_server_version: AgentServerVersion,
        acpx_record_id: Option<AcpxRecordId>,
        agent_process_id: Option<ProcessId>,
    ) -> Self {
        Self {
            agent,
            requested_model,
            acp_protocol_version: AcpProtocolVersion::default(),
            agent_server_package,
            agent_server_version,
            acpx_record_id,
            agent_process_id,
        }
    }
}

builder! {
    AcpxBuilder for Acpx;
    _Agent agent: Agent,
    _RequestedModel requested_model: RequestedModel,
    _AgentServerPackage agent_server_package: AgentServerPackage,
    _AgentServerVersion agent_server_version: AgentServerVersion,
    _AcpxRecordId acpx_record_id: Option<AcpxRecordId>,
    _AgentProcessId agent_process_id: Option<ProcessId>,
}

impl Narrowed<OptionalAcpx> for Acpx {
    #[inline]
    fn narrow(loose: OptionalAcpx) -> Option<Self> {
        let OptionalAcpx {
            agent,
            requested_model,
            acp_protocol_version,
            agent_server_package,
            agent_server_version,
            acpx_record_id,
            agent_process_id,
        } = loose;
        Some(Self {
            agent: agent?,
            requested_model: requested_model?,
            acp_protocol_version: acp_protocol_version?,
            agent_server_package: agent_server_package?,
            agent_server_version: agent_server_version?,
            acpx_record_id: acpx_record_id.into_present()?,
            agent_process_id: agent_process_id.into_present()?,
        })
    }

    fn widen(self) -> OptionalAcpx {
        let Self {
            agent,
            requested_model,
            acp_protocol_version,
            agent_server_package,
            agent_server_version,
            acpx_record_id,
            agent_process_id,
        } = self;
        OptionalAcpx {
            agent: Some(agent),
            requested_model: Some(requested_model),
            acp_protocol_version: Some(acp_protocol_version),
            agent_server_package: Some(agent_server_package),
            agent_server_version: Some(agent_server_version),
            acpx_record_id: Maybe::from_nullable(acpx_record_id),
            agent_process_id: Maybe::from_nullable(agent_process_id),
        }
    }
}

impl Object for Acpx {
    fn members<'a>(&'a self, members: &mut Members<'a, '_>) {
        let Self {
            agent,
            requested_model,
            acp_protocol_version,
            agent_server_package,
            agent_server_version,
            acpx_record_id,
            agent_process_id,
        } = self;
        property!(Flat, agent).write(members, agent);
        property!(Flat, requested_model).write(members, requested_model);
        property!(Flat, acp_protocol_version).write(members, acp_protocol_version);
        property!(Flat, agent_server_package).write(members, agent_server_package);
        property!(Flat, agent_server_version).write(members, agent_server_version);
        property!(Flat, acpx_record_id).write(members, acpx_record_id);
        property!(Flat, agent_process_id).write(members, agent_process_id);
    }
}

impl Object for OptionalAcpx {
    fn members<'a>(&'a self, members: &mut Members<'a, '_>) {
        let Self {
            agent,
            requested_model,
            acp_protocol_version,
            agent_server_package,
            agent_server_version,
            acpx_record_id,
            agent_process_id,
        } = self;
        property!(Flat, agent).write(members, agent);
        property!(Flat, requested_model).write(members, requested_model);
        property!(Flat, acp_protocol_version).write(members, acp_protocol_version);
        property!(Flat, agent_server_package).write(members, agent_server_package);
        property!(Flat, agent_server_version).write(members, agent_server_version);
        property!(Flat, acpx_record_id).write(members, acpx_record_id);
        property!(Flat, agent_process_id).write(members, agent_process_id);
    }
}

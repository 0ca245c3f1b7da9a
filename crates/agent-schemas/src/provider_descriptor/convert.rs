//! Between the enum, the flat type and JSON.

use typetight_runtime::rules::{
    AsJson, Claimed, Decode, Decoded, Json, Members, Object, Reader, Refused,
};
use typetight_runtime::{Error, Maybe};

use super::parts::Part;
use super::rules::{self, Implied};
use super::{
    Descriptor, FlatProviderDescriptor, OptionalAcpx, OptionalAgentcore, ProcessId, Provider,
    ProviderDescriptor, with_content,
};

impl Decode for ProviderDescriptor {
    fn decode(reader: &mut Reader<'_>) -> Decoded<Self> {
        Self::from_flat(FlatProviderDescriptor::decode_unclaimed(reader)?).ok_or(Refused)
    }
}

impl TryFrom<FlatProviderDescriptor> for ProviderDescriptor {
    type Error = Error;

    fn try_from(flat: FlatProviderDescriptor) -> Result<Self, Error> {
        Error::check(rules::violations(flat.as_json()))?;
        Ok(Self::from_flat(flat).expect("a descriptor that breaks no rule has a variant"))
    }
}

impl From<ProviderDescriptor> for FlatProviderDescriptor {
    fn from(descriptor: ProviderDescriptor) -> Self {
        let provider = descriptor.provider();
        with_content!(descriptor, content => content.into_flat(provider))
    }
}

impl ProviderDescriptor {
    #[inline]
    fn from_flat(flat: FlatProviderDescriptor) -> Option<Self> {
        let stated = Implied {
            driver: flat.driver,
            execution_kind: flat.execution_kind,
            service: flat.service,
        };
        match flat.provider {
            provider if stated != rules::implied_by(provider) => None,
            Provider::Codex => Descriptor::from_flat(flat).map(Self::Codex),
            Provider::Opencode => Descriptor::from_flat(flat).map(Self::Opencode),
            Provider::ClaudeManaged => Descriptor::from_flat(flat).map(Self::ClaudeManaged),
            Provider::AwsAgentcore => Descriptor::from_flat(flat).map(Self::AwsAgentcore),
            Provider::Acpx => Descriptor::from_flat(flat).map(Self::Acpx),
        }
    }
}

#[expect(private_bounds, reason = "these methods are private too")]
impl<Process, AgentcoreFields, AcpxFields> Descriptor<Process, AgentcoreFields, AcpxFields>
where
    Process: Part<Maybe<ProcessId>>,
    AgentcoreFields: Part<OptionalAgentcore>,
    AcpxFields: Part<OptionalAcpx>,
{
    #[inline]
    fn from_flat(flat: FlatProviderDescriptor) -> Option<Self> {
        Some(Self {
            model: flat.model,
            provider_version: flat.provider_version,
            provider_session_id: flat.provider_session_id,
            process_id: Part::narrow(flat.process_id)?,
            agent_runtime_package: flat.agent_runtime_package,
            agent_runtime_version: flat.agent_runtime_version,
            agentcore: Part::narrow(OptionalAgentcore {
                endpoint_arn: flat.endpoint_arn,
                endpoint_qualifier: flat.endpoint_qualifier,
                memory_id: flat.memory_id,
                event_expiry_days: flat.event_expiry_days,
            })?,
            acpx: Part::narrow(OptionalAcpx {
                agent: flat.agent,
                requested_model: flat.requested_model,
                acp_protocol_version: flat.acp_protocol_version,
                agent_server_package: flat.agent_server_package,
                agent_server_version: flat.agent_server_version,
                acpx_record_id: flat.acpx_record_id,
                agent_process_id: flat.agent_process_id,
            })?,
        })
    }

    /// A property that the schema gains stops this from compiling, so that it cannot be lost.
    fn into_flat(self, provider: Provider) -> FlatProviderDescriptor {
        let Implied { driver, execution_kind, service } = rules::implied_by(provider);
        let agentcore = self.agentcore.widen();
        let acpx = self.acpx.widen();
        FlatProviderDescriptor {
            provider,
            driver,
            model: self.model,
            execution_kind,
            provider_version: self.provider_version,
            service,
            provider_session_id: self.provider_session_id,
            process_id: self.process_id.widen(),
            agent_process_id: acpx.agent_process_id,
            endpoint_arn: agentcore.endpoint_arn,
            endpoint_qualifier: agentcore.endpoint_qualifier,
            memory_id: agentcore.memory_id,
            event_expiry_days: agentcore.event_expiry_days,
            agent: acpx.agent,
            requested_model: acpx.requested_model,
            acp_protocol_version: acpx.acp_protocol_version,
            agent_server_package: acpx.agent_server_package,
            agent_server_version: acpx.agent_server_version,
            agent_runtime_package: self.agent_runtime_package,
            agent_runtime_version: self.agent_runtime_version,
            acpx_record_id: acpx.acpx_record_id,
        }
    }

    fn write<'a>(&'a self, members: &mut Members<'a, '_>) {
        members.maybe("providerSessionId", &self.provider_session_id);
        self.process_id.write(members);
        self.agentcore.write(members);
        self.acpx.write(members);
        members.maybe("agentRuntimePackage", &self.agent_runtime_package);
        members.maybe("agentRuntimeVersion", &self.agent_runtime_version);
    }
}

impl AsJson for ProviderDescriptor {
    fn as_json(&self) -> Json<'_> {
        Json::Object(self)
    }
}

impl Object for ProviderDescriptor {
    fn members<'a>(&'a self, members: &mut Members<'a, '_>) {
        members.json("provider", Json::String(self.provider().as_str()));
        members.json("driver", Json::String(self.driver().as_str()));
        members.json("model", self.model().map_or(Json::Null, AsJson::as_json));
        members.json("executionKind", Json::String(self.execution_kind().as_str()));
        members.required("providerVersion", self.provider_version());
        if let Some(service) = self.service() {
            members.json("service", Json::String(service.as_str()));
        }
        with_content!(self, content => content.write(members));
    }
}

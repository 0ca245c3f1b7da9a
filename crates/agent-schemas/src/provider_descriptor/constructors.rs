//! Each takes the required properties, and leaves the optional ones out.

#![allow(missing_docs)]

use super::*;

impl<Process: Default> Descriptor<Process, OptionalAgentcore, OptionalAcpx> {
    pub fn new(model: Option<ModelName>, provider_version: ProviderVersion) -> Self {
        Self::of(model, provider_version, OptionalAgentcore::default(), OptionalAcpx::default())
    }
}

impl AwsAgentcoreDescriptor {
    pub fn new(model: Option<ModelName>, version: ProviderVersion, agentcore: Agentcore) -> Self {
        Self::of(model, version, agentcore, OptionalAcpx::default())
    }
}

impl AcpxDescriptor {
    pub fn new(model: Option<ModelName>, provider_version: ProviderVersion, acpx: Acpx) -> Self {
        Self::of(model, provider_version, OptionalAgentcore::default(), acpx)
    }
}

impl<AgentcoreFields, AcpxFields> Descriptor<Maybe<ProcessId>, AgentcoreFields, AcpxFields> {
    /// Only a local provider can have one.
    #[must_use]
    pub fn with_process_id(self, value: ProcessId) -> Self {
        Self { process_id: value.into(), ..self }
    }
}

//! The properties that the provider `aws_agentcore` requires.

use agent_schemas_generated::provider_descriptor::{
    EndpointArn, EndpointQualifier, EventExpiryDays, FlatProviderDescriptor as Flat, MemoryId,
};
use typetight_runtime::rules::{Members, Narrowed, Object, Property};
use typetight_runtime::{builder, property};

/// Where an `aws_agentcore` provider runs.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Agentcore {
    /// The ARN of the endpoint.
    pub endpoint_arn: EndpointArn,
    /// The qualifier of the endpoint.
    pub endpoint_qualifier: EndpointQualifier,
    /// The ID of the agent's memory.
    pub memory_id: MemoryId,
    /// The days until an event expires, which can only be 90.
    pub event_expiry_days: EventExpiryDays,
}

/// The properties of [`Agentcore`] for any other provider, which may leave each out.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OptionalAgentcore {
    /// The ARN of the endpoint.
    pub endpoint_arn: Option<EndpointArn>,
    /// The qualifier of the endpoint.
    pub endpoint_qualifier: Option<EndpointQualifier>,
    /// The ID of the agent's memory.
    pub memory_id: Option<MemoryId>,
    /// The days until an event expires, which can only be 90.
    pub event_expiry_days: Option<EventExpiryDays>,
}

impl Agentcore {
    pub(super) const REQUIRED: &[Property] = &[
        property!(Flat, endpoint_arn),
        property!(Flat, endpoint_qualifier),
        property!(Flat, memory_id),
        property!(Flat, event_expiry_days),
    ];

    /// `event_expiry_days` gets its only value.
    pub fn new(
        endpoint_arn: EndpointArn,
        endpoint_qualifier: EndpointQualifier,
        memory_id: MemoryId,
    ) -> Self {
        Self {
            endpoint_arn,
            endpoint_qualifier,
            memory_id,
            event_expiry_days: EventExpiryDays::default(),
        }
    }
}

builder! {
    AgentcoreBuilder for Agentcore;
    _EndpointArn endpoint_arn: EndpointArn,
    _EndpointQualifier endpoint_qualifier: EndpointQualifier,
    _MemoryId memory_id: MemoryId,
}

impl Narrowed<OptionalAgentcore> for Agentcore {
    #[inline]
    fn narrow(loose: OptionalAgentcore) -> Option<Self> {
        let OptionalAgentcore { endpoint_arn, endpoint_qualifier, memory_id, event_expiry_days } =
            loose;
        Some(Self {
            endpoint_arn: endpoint_arn?,
            endpoint_qualifier: endpoint_qualifier?,
            memory_id: memory_id?,
            event_expiry_days: event_expiry_days?,
        })
    }

    fn widen(self) -> OptionalAgentcore {
        let Self { endpoint_arn, endpoint_qualifier, memory_id, event_expiry_days } = self;
        OptionalAgentcore {
            endpoint_arn: Some(endpoint_arn),
            endpoint_qualifier: Some(endpoint_qualifier),
            memory_id: Some(memory_id),
            event_expiry_days: Some(event_expiry_days),
        }
    }
}

impl Object for Agentcore {
    fn members<'a>(&'a self, members: &mut Members<'a, '_>) {
        let Self { endpoint_arn, endpoint_qualifier, memory_id, event_expiry_days } = self;
        property!(Flat, endpoint_arn).write(members, endpoint_arn);
        property!(Flat, endpoint_qualifier).write(members, endpoint_qualifier);
        property!(Flat, memory_id).write(members, memory_id);
        property!(Flat, event_expiry_days).write(members, event_expiry_days);
    }
}

impl Object for OptionalAgentcore {
    fn members<'a>(&'a self, members: &mut Members<'a, '_>) {
        let Self { endpoint_arn, endpoint_qualifier, memory_id, event_expiry_days } = self;
        property!(Flat, endpoint_arn).write(members, endpoint_arn);
        property!(Flat, endpoint_qualifier).write(members, endpoint_qualifier);
        property!(Flat, memory_id).write(members, memory_id);
        property!(Flat, event_expiry_days).write(members, event_expiry_days);
    }
}

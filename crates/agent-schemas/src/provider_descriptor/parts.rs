//! The groups of properties in which providers differ, each in a strict and a loose form.

use typetight_runtime::Maybe;
use typetight_runtime::rules::{Json, Members};

use super::{
    AcpProtocolVersion, AcpxRecordId, Agent, AgentServerPackage, AgentServerVersion, EndpointArn,
    EndpointQualifier, EventExpiryDays, MemoryId, ProcessId, RequestedModel,
};

/// The `processId` of a remote provider, which cannot be a number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum NoProcess {
    /// The key is not there.
    #[default]
    Absent,
    /// The key is there, and its value is `null`.
    Null,
}

/// A group of properties, which is the flat type's `Loose` form or a stricter one.
pub(super) trait Part<Loose>: Sized {
    fn narrow(loose: Loose) -> Option<Self>;
    fn widen(self) -> Loose;
    fn write<'a>(&'a self, members: &mut Members<'a, '_>);
}

impl Part<Self> for Maybe<ProcessId> {
    fn narrow(loose: Self) -> Option<Self> {
        Some(loose)
    }

    fn widen(self) -> Self {
        self
    }

    fn write<'a>(&'a self, members: &mut Members<'a, '_>) {
        members.maybe("processId", self);
    }
}

impl Part<Maybe<ProcessId>> for NoProcess {
    fn narrow(loose: Maybe<ProcessId>) -> Option<Self> {
        match loose {
            Maybe::Absent => Some(Self::Absent),
            Maybe::Null => Some(Self::Null),
            Maybe::Value(_) => None,
        }
    }

    fn widen(self) -> Maybe<ProcessId> {
        if self == Self::Null { Maybe::Null } else { Maybe::Absent }
    }

    fn write<'a>(&'a self, members: &mut Members<'a, '_>) {
        if *self == Self::Null {
            members.json("processId", Json::Null);
        }
    }
}

/// Declares both forms of a group from one list, so that they cannot drift apart.
macro_rules! group {
    ($provider:literal: $strict:ident, $loose:ident {
        $($field:ident $key:literal: $type:ty,)*
        $(@nullable { $($null_field:ident $null_key:literal: $null_type:ty,)* })?
    }) => {
        #[doc = concat!("The properties that the provider `", $provider, "` requires.")]
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $strict {
            $(
                #[doc = concat!("The property `", $key, "`.")]
                pub $field: $type,
            )*
            $($(
                #[doc = concat!("The property `", $null_key, "`. It is always there; `None` is `null`.")]
                pub $null_field: Option<$null_type>,
            )*)?
        }

        #[doc = concat!("The properties of `", $provider, "` on another provider, which may have any of them.")]
        #[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $loose {
            $(
                #[doc = concat!("The property `", $key, "`.")]
                pub $field: Option<$type>,
            )*
            $($(
                #[doc = concat!("The property `", $null_key, "`.")]
                pub $null_field: Maybe<$null_type>,
            )*)?
        }

        impl $strict {
            pub(super) const KEYS: &[&str] = &[$($key,)* $($($null_key,)*)?];
        }

        impl Part<$loose> for $strict {
            #[inline]
            fn narrow(loose: $loose) -> Option<Self> {
                Some(Self { $($field: loose.$field?,)* $($($null_field: loose.$null_field.into_present()?,)*)? })
            }

            fn widen(self) -> $loose {
                $loose { $($field: Some(self.$field),)* $($($null_field: Maybe::from_nullable(self.$null_field),)*)? }
            }

            fn write<'a>(&'a self, members: &mut Members<'a, '_>) {
                $(members.required($key, &self.$field);)*
                $($(members.required($null_key, &self.$null_field);)*)?
            }
        }

        impl Part<Self> for $loose {
            #[inline]
            fn narrow(loose: Self) -> Option<Self> {
                Some(loose)
            }

            fn widen(self) -> Self {
                self
            }

            fn write<'a>(&'a self, members: &mut Members<'a, '_>) {
                $(members.optional($key, &self.$field);)*
                $($(members.maybe($null_key, &self.$null_field);)*)?
            }
        }
    };
}

group!("aws_agentcore": Agentcore, OptionalAgentcore {
    endpoint_arn "endpointArn": EndpointArn,
    endpoint_qualifier "endpointQualifier": EndpointQualifier,
    memory_id "memoryId": MemoryId,
    event_expiry_days "eventExpiryDays": EventExpiryDays,
});

group!("acpx": Acpx, OptionalAcpx {
    agent "agent": Agent,
    requested_model "requestedModel": RequestedModel,
    acp_protocol_version "acpProtocolVersion": AcpProtocolVersion,
    agent_server_package "agentServerPackage": AgentServerPackage,
    agent_server_version "agentServerVersion": AgentServerVersion,
    @nullable {
        acpx_record_id "acpxRecordId": AcpxRecordId,
        agent_process_id "agentProcessId": ProcessId,
    }
});

impl Agentcore {
    /// The required properties. `eventExpiryDays` has only one value.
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

impl Acpx {
    /// The required properties, of which the last two may be `null`. `acpProtocolVersion` has only
    /// one value.
    pub fn new(
        agent: Agent,
        requested_model: RequestedModel,
        agent_server_package: AgentServerPackage,
        agent_server_version: AgentServerVersion,
        acpx_record_id: Option<AcpxRecordId>,
        agent_process_id: Option<ProcessId>,
    ) -> Self {
        let acp_protocol_version = AcpProtocolVersion::default();
        Self {
            agent,
            requested_model,
            acp_protocol_version,
            agent_server_package,
            agent_server_version,
            acpx_record_id,
            agent_process_id,
        }
    }
}

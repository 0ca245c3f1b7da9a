//! The properties, each in one line. The generated type has the last word on what is valid, and
//! is taken apart with no `..`, so a property that is missing here does not compile.

#![allow(missing_docs)]

use typetight_runtime::property_group;
use typetight_runtime::rules::{Field, Json, Narrowed};

use super::*;

/// The `processId` of a remote provider, which cannot be a number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum NoProcess {
    #[default]
    Absent,
    Null,
}

impl Narrowed<Maybe<ProcessId>> for NoProcess {
    fn narrow(id: Maybe<ProcessId>) -> Option<Self> {
        id.value().is_none().then_some(if id.is_null() { Self::Null } else { Self::Absent })
    }

    fn widen(self) -> Maybe<ProcessId> {
        if self == Self::Null { Maybe::Null } else { Maybe::Absent }
    }
}

impl Field for NoProcess {
    fn content(&self) -> Option<Json<'_>> {
        (*self == Self::Null).then_some(Json::Null)
    }
}

macro_rules! properties {
    (
        $($common:ident: $common_type:ty,)*
        @optional { $($optional:ident: $presence:ident<$content:ty> $setter:ident,)* }
        $(@group $group:ident: $form:ident, $strict:ident, $loose:ident {
            $($field:ident: $type:ty $(= $value:expr)?,)* @nullable { $($null:ident: $or:ty,)* }
        })*
    ) => {
        $(property_group!(Flat: $strict, $loose {
            $($field: $type $(= $value)?,)* @nullable { $($null: $or,)* }
        });)*

        /// The content of a variant of [`ProviderDescriptor`].
        ///
        /// The schema lets every provider carry the properties of the others, so every variant has
        /// all the fields. They differ in which are required.
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct Descriptor<Process, $($form),*> {
            $(pub $common: $common_type,)*
            pub process_id: Process,
            $(pub $optional: $presence<$content>,)*
            $(pub $group: $form,)*
        }

        impl<Process: Default, $($form),*> Descriptor<Process, $($form),*> {
            pub(super) fn of($($common: $common_type,)* $($group: $form),*) -> Self {
                let process_id = Process::default();
                Self { $($common,)* process_id, $($optional: Default::default(),)* $($group),* }
            }

            $(#[must_use] pub fn $setter(self, value: $content) -> Self {
                Self { $optional: value.into(), ..self }
            })*
        }

        impl<Process, $($form),*> Descriptor<Process, $($form),*>
        where Process: Narrowed<Maybe<ProcessId>> + Field, $($form: Narrowed<$loose> + Object),*
        {
            #[inline(always)]
            pub(super) fn narrow(flat: Flat) -> Option<Self> {
                let Flat {
                    provider, driver, execution_kind, service, process_id,
                    $($common,)* $($optional,)* $($($field,)* $($null,)*)*
                } = flat;
                (implied_by(provider) == (driver, execution_kind, service)).then_some(())?;
                $(let $group = Narrowed::narrow($loose { $($field,)* $($null,)* })?;)*
                let process_id = Narrowed::narrow(process_id)?;
                Some(Self { $($common,)* process_id, $($optional,)* $($group,)* })
            }

            pub(super) fn widen(self, provider: Provider) -> Flat {
                let (driver, execution_kind, service) = implied_by(provider);
                $(let $loose { $($field,)* $($null,)* } = self.$group.widen();)*
                Flat {
                    provider, driver, execution_kind, service, process_id: self.process_id.widen(),
                    $($common: self.$common,)* $($optional: self.$optional,)*
                    $($($field,)* $($null,)*)*
                }
            }

            pub(super) fn write<'a>(&'a self, members: &mut Members<'a, '_>) {
                $(property!(Flat, $common).write(members, &self.$common);)*
                property!(Flat, process_id).write(members, &self.process_id);
                $(property!(Flat, $optional).write(members, &self.$optional);)*
                $(self.$group.members(members);)*
            }
        }
    };
}

properties! {
    model: Option<ModelName>,
    provider_version: ProviderVersion,
    @optional {
        provider_session_id: Maybe<ProviderSessionId> with_provider_session_id,
        agent_runtime_package: Maybe<AgentRuntimePackage> with_agent_runtime_package,
        agent_runtime_version: Maybe<AgentRuntimeVersion> with_agent_runtime_version,
    }
    @group agentcore: AgentcoreFields, Agentcore, OptionalAgentcore {
        endpoint_arn: EndpointArn,
        endpoint_qualifier: EndpointQualifier,
        memory_id: MemoryId,
        event_expiry_days: EventExpiryDays = Default::default(),
        @nullable {}
    }
    @group acpx: AcpxFields, Acpx, OptionalAcpx {
        agent: Agent,
        requested_model: RequestedModel,
        acp_protocol_version: AcpProtocolVersion = Default::default(),
        agent_server_package: AgentServerPackage,
        agent_server_version: AgentServerVersion,
        @nullable {
            acpx_record_id: AcpxRecordId,
            agent_process_id: ProcessId,
        }
    }
}

//! What the name of a provider decides.

use agent_schemas_generated::provider_descriptor::{Driver, ExecutionKind, Provider, Service};

/// The properties that have one value for each provider, and so need no field.
pub(super) struct Implied {
    pub driver: Driver,
    pub execution_kind: ExecutionKind,
    pub service: Option<Service>,
}

pub(super) const fn implied_by(provider: Provider) -> &'static Implied {
    match provider {
        Provider::Codex => const { &local(Driver::CodexAppServer) },
        Provider::Opencode => const { &local(Driver::OpencodeServer) },
        Provider::ClaudeManaged => {
            const { &remote(Driver::ClaudeManagedAgentsApi, Service::AnthropicManagedAgents) }
        }
        Provider::AwsAgentcore => {
            const { &remote(Driver::AwsAgentcoreHarnessApi, Service::AwsBedrockAgentcoreHarness) }
        }
        Provider::Acpx => const { &local(Driver::AcpxRuntime) },
    }
}

const fn local(driver: Driver) -> Implied {
    Implied { driver, execution_kind: ExecutionKind::LocalProcess, service: None }
}

const fn remote(driver: Driver, service: Service) -> Implied {
    Implied { driver, execution_kind: ExecutionKind::RemoteService, service: Some(service) }
}

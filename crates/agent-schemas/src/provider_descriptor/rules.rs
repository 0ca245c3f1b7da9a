//! The conditional rules of the schema, and their errors in the words of the domain.

use std::fmt::Display;
use std::str::FromStr;

use typetight_runtime::Violation;
use typetight_runtime::rules::Json;

use super::{Acpx, Agentcore, Driver, ExecutionKind, FlatProviderDescriptor, Provider, Service};

// The version of each rule that this module enforces. If the schema's differs, the build fails.
typetight_runtime::pin_rules! {
    FlatProviderDescriptor:
    PROVIDER_FIXES_DRIVER = "provider-fixes-driver" at "5ab56db0687809cf";
    REMOTE_HAS_SERVICE = "remote-has-service" at "298871184ea09f99";
    LOCAL_HAS_NO_SERVICE = "local-has-no-service" at "3ad9226917ff33a2";
    CLAUDE_MANAGED_SERVICE = "claude-managed-service" at "447e06ab8f177176";
    AWS_AGENTCORE_DETAILS = "aws-agentcore-details" at "feca77e6b38b096c";
    ACPX_DETAILS = "acpx-details" at "b54791ffaaa34f11";
}

/// What follows from a provider.
#[derive(PartialEq)]
pub(super) struct Implied {
    pub driver: Driver,
    pub execution_kind: ExecutionKind,
    pub service: Option<Service>,
}

pub(super) const fn implied_by(provider: Provider) -> Implied {
    let (driver, service) = match provider {
        Provider::Codex => (Driver::CodexAppServer, None),
        Provider::Opencode => (Driver::OpencodeServer, None),
        Provider::ClaudeManaged => {
            (Driver::ClaudeManagedAgentsApi, Some(Service::AnthropicManagedAgents))
        }
        Provider::AwsAgentcore => {
            (Driver::AwsAgentcoreHarnessApi, Some(Service::AwsBedrockAgentcoreHarness))
        }
        Provider::Acpx => (Driver::AcpxRuntime, None),
    };
    let execution_kind =
        if service.is_some() { ExecutionKind::RemoteService } else { ExecutionKind::LocalProcess };
    Implied { driver, execution_kind, service }
}

/// The violations of the claimed rules. A value that is wrong in itself is left to the generated
/// checks, so that one fault gives one violation.
pub(super) fn violations(document: Json<'_>) -> Vec<Violation> {
    let provider = stated::<Provider>(document, "provider");
    let mut violations =
        provider.map(|provider| of_provider(document, provider)).unwrap_or_default();
    match (stated(document, "executionKind"), provider) {
        (Some(kind), None) => violations.extend(of_execution_kind(
            document,
            kind,
            &format!("execution kind {kind}"),
            true,
        )),
        (Some(kind), Some(provider)) if kind == implied_by(provider).execution_kind => {
            violations.extend(of_execution_kind(
                document,
                kind,
                &format!("provider {provider}"),
                false,
            ));
        }
        _ => {}
    }
    violations
}

fn of_provider(document: Json<'_>, provider: Provider) -> Vec<Violation> {
    let Implied { driver, execution_kind, service } = implied_by(provider);
    let demand = |key: &str, message: String| {
        (format!("/{key}"), format!("provider {provider} requires {message}"))
    };
    let fixed = [
        mismatch(document, "driver", driver).map(|message| demand("driver", message)),
        mismatch(document, "executionKind", execution_kind)
            .map(|message| demand("executionKind", message)),
    ];
    let mut violations: Vec<Violation> = fixed
        .into_iter()
        .flatten()
        .map(|(pointer, message)| {
            PROVIDER_FIXES_DRIVER.violation(&pointer, "oneOf", "/oneOf", message)
        })
        .collect();

    let (rule, required) = match provider {
        Provider::Codex | Provider::Opencode => return violations,
        Provider::ClaudeManaged => (CLAUDE_MANAGED_SERVICE, &[][..]),
        Provider::AwsAgentcore => (AWS_AGENTCORE_DETAILS, Agentcore::KEYS),
        Provider::Acpx => (ACPX_DETAILS, Acpx::KEYS),
    };
    if let Some((pointer, message)) = service
        .and_then(|service| mismatch(document, "service", service))
        .map(|message| demand("service", message))
    {
        violations.push(rule.violation(
            &pointer,
            "const",
            "/then/properties/service/const",
            message,
        ));
    }
    let missing = service
        .map(|_| "service")
        .into_iter()
        .chain(required.iter().copied())
        .filter(|key| document.get(key).is_none());
    violations.extend(missing.map(|key| {
        rule.violation(
            "",
            "required",
            "/then/required",
            format!("provider {provider} requires the property \"{key}\""),
        )
    }));
    violations
}

/// `subject` is who the messages speak of. A known provider has reported a missing service itself.
fn of_execution_kind(
    document: Json<'_>,
    kind: ExecutionKind,
    subject: &str,
    reports_missing_service: bool,
) -> Vec<Violation> {
    let service = document.get("service");
    if kind == ExecutionKind::LocalProcess {
        let message = |found: Json<'_>| {
            format!(
                "{subject} runs as a local process and allows no service, found {}",
                found.describe()
            )
        };
        return Vec::from_iter(service.map(|found| {
            LOCAL_HAS_NO_SERVICE.violation(
                "/service",
                "false",
                "/then/properties/service",
                message(found),
            )
        }));
    }
    let missing = (service.is_none() && reports_missing_service).then(|| {
        REMOTE_HAS_SERVICE.violation(
            "",
            "required",
            "/then/required",
            format!("{subject} requires the property \"service\""),
        )
    });
    let process = document.get("processId").filter(|found| matches!(found, Json::Number(_))).map(|found| {
        let message = format!("{subject} runs as a remote service and requires processId to be absent or null, found {}", found.describe());
        REMOTE_HAS_SERVICE.violation("/processId", "const", "/then/properties/processId/const", message)
    });
    missing.into_iter().chain(process).collect()
}

fn stated<T: FromStr>(document: Json<'_>, key: &str) -> Option<T> {
    document.get(key)?.as_str()?.parse().ok()
}

/// "driver a, found b", if the property holds another of its values than `expected`.
fn mismatch<T: FromStr + PartialEq + Display>(
    document: Json<'_>,
    key: &str,
    expected: T,
) -> Option<String> {
    stated::<T>(document, key)
        .filter(|found| *found != expected)
        .map(|found| format!("{key} {expected}, found {found}"))
}

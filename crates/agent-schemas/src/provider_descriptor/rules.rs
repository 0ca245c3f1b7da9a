//! The conditional rules, each with its violations in the words of the domain.
//!
//! Only the wording is here. For a broken rule that it misses, the generated message stands in. A
//! value that is wrong in itself is left to the generated checks, so one fault gives one violation.

use std::fmt::Display;
use std::str::FromStr;

use agent_schemas_generated::provider_descriptor::{ExecutionKind, Provider, ProviderDescriptor};
use typetight_runtime::rules::{Json, Rule};
use typetight_runtime::{Violation, pin_rules};

use super::provider::implied_by;

pin_rules! {
    ProviderDescriptor:
    PROVIDER_FIXES_DRIVER = "provider-fixes-driver";
    REMOTE_HAS_SERVICE = "remote-has-service";
    LOCAL_HAS_NO_SERVICE = "local-has-no-service";
    CLAUDE_MANAGED_SERVICE = "claude-managed-service";
    AWS_AGENTCORE_DETAILS = "aws-agentcore-details";
    ACPX_DETAILS = "acpx-details";
}

pub(super) fn violations(document: Json<'_>) -> Vec<Violation> {
    let provider = document.parse("provider");
    let execution_kind = document.parse("executionKind").filter(|&kind| {
        provider.is_none_or(|provider| implied_by(provider).execution_kind == kind)
    });
    let mut report = Report { document, provider, execution_kind, violations: Vec::new() };
    provider_fixes_driver(&mut report);
    claude_managed_service(&mut report);
    aws_agentcore_details(&mut report);
    acpx_details(&mut report);
    remote_has_service(&mut report);
    local_has_no_service(&mut report);
    report.violations
}

/// Each provider has one driver and one execution kind.
fn provider_fixes_driver(report: &mut Report<'_>) {
    let Some(implied) = report.provider.map(implied_by) else { return };
    report.require_value(PROVIDER_FIXES_DRIVER, "/oneOf", "driver", implied.driver);
    report.require_value(PROVIDER_FIXES_DRIVER, "/oneOf", "executionKind", implied.execution_kind);
}

/// `claude_managed` names its service.
fn claude_managed_service(report: &mut Report<'_>) {
    if report.provider == Some(Provider::ClaudeManaged) {
        report.require_own_service(CLAUDE_MANAGED_SERVICE);
    }
}

/// `aws_agentcore` names its service and its endpoint.
fn aws_agentcore_details(report: &mut Report<'_>) {
    if report.provider == Some(Provider::AwsAgentcore) {
        report.require_own_service(AWS_AGENTCORE_DETAILS);
        for key in ["endpointArn", "endpointQualifier", "memoryId", "eventExpiryDays"] {
            report.require(AWS_AGENTCORE_DETAILS, key);
        }
    }
}

/// `acpx` names its agent.
fn acpx_details(report: &mut Report<'_>) {
    if report.provider == Some(Provider::Acpx) {
        for key in [
            "agent",
            "requestedModel",
            "acpProtocolVersion",
            "agentServerPackage",
            "agentServerVersion",
            "acpxRecordId",
            "agentProcessId",
        ] {
            report.require(ACPX_DETAILS, key);
        }
    }
}

/// A remote provider names a service, and has no process.
fn remote_has_service(report: &mut Report<'_>) {
    if report.execution_kind != Some(ExecutionKind::RemoteService) {
        return;
    }
    // The rule of a known provider asks for its service already.
    if report.provider.is_none() {
        report.require(REMOTE_HAS_SERVICE, "service");
    }
    if let Some(id @ Json::Number(_)) = report.document.get("processId") {
        let demand = "runs as a remote service and requires processId to be absent or null";
        let message = format!("{demand}, found {}", id.describe());
        report.add(REMOTE_HAS_SERVICE, "/then/properties/processId/const", "/processId", &message);
    }
}

/// A local provider names no service.
fn local_has_no_service(report: &mut Report<'_>) {
    if report.execution_kind == Some(ExecutionKind::LocalProcess)
        && let Some(service) = report.document.get("service")
    {
        let demand = "runs as a local process and allows no service";
        let message = format!("{demand}, found {}", service.describe());
        report.add(LOCAL_HAS_NO_SERVICE, "/then/properties/service", "/service", &message);
    }
}

/// A document, and the violations that have been found in it.
struct Report<'a> {
    document: Json<'a>,
    provider: Option<Provider>,
    /// `None` also if it is not that of the provider, so that no rule builds on a wrong one.
    execution_kind: Option<ExecutionKind>,
    violations: Vec<Violation>,
}

impl Report<'_> {
    fn require(&mut self, rule: &Rule, key: &str) {
        if self.document.get(key).is_none() {
            self.add(rule, "/then/required", "", &format!("requires the property {key:?}"));
        }
    }

    fn require_value<T: FromStr + PartialEq + Display>(
        &mut self,
        rule: &Rule,
        within: &'static str,
        key: &str,
        wanted: T,
    ) {
        if let Some(found) = self.document.parse::<T>(key).filter(|found| *found != wanted) {
            self.add(
                rule,
                within,
                &format!("/{key}"),
                &format!("requires {key} {wanted}, found {found}"),
            );
        }
    }

    fn require_own_service(&mut self, rule: &Rule) {
        if let Some(service) = self.provider.and_then(|provider| implied_by(provider).service) {
            self.require_value(rule, "/then/properties/service/const", "service", service);
            self.require(rule, "service");
        }
    }

    /// `within` points at the keyword in the rule, and `pointer` at the value in the document.
    fn add(&mut self, rule: &Rule, within: &'static str, pointer: &str, predicate: &str) {
        let provider = self.provider.map(|provider| ("provider", provider.as_str()));
        let kind = self.execution_kind.map(|kind| ("execution kind", kind.as_str()));
        let (noun, name) = provider.or(kind).unwrap_or_default();
        self.violations.push(rule.at(pointer, within, format!("{noun} {name} {predicate}")));
    }
}

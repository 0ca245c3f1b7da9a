//! The violations of the conditional rules, in the words of the domain.
//!
//! Only the wording is here. For a broken rule that it misses, the generated message stands in.

use std::fmt::Display;
use std::str::FromStr;

use typetight_runtime::Violation;
use typetight_runtime::rules::Json;

use super::*;

typetight_runtime::pin_rules! {
    FlatProviderDescriptor:
    PROVIDER_FIXES_DRIVER = "provider-fixes-driver";
    REMOTE_HAS_SERVICE = "remote-has-service";
    LOCAL_HAS_NO_SERVICE = "local-has-no-service";
    CLAUDE_MANAGED_SERVICE = "claude-managed-service";
    AWS_AGENTCORE_DETAILS = "aws-agentcore-details";
    ACPX_DETAILS = "acpx-details";
}

/// A value that is wrong in itself is left to the generated checks, so one fault gives one
/// violation.
pub(super) fn violations(document: Json<'_>) -> Vec<Violation> {
    let provider = document.parse::<Provider>("provider");
    let kind = document.parse::<ExecutionKind>("executionKind");
    let named = provider.map(|own| ("provider", own.as_str()));
    let (noun, name) =
        named.or(kind.map(|own| ("execution kind", own.as_str()))).unwrap_or_default();
    let mut found = Vec::new();
    let mut report = |rule: &Rule, pointer, within, message: Option<String>| {
        found.extend(message.map(|text| rule.at(pointer, within, format!("{noun} {name} {text}"))));
    };
    let lacks = |key| document.get(key).is_none().then(|| format!("requires the property {key:?}"));
    if let Some(provider) = provider {
        let (driver, kind, service) = implied_by(provider);
        let (rule, required) = details(provider);
        report(PROVIDER_FIXES_DRIVER, "/driver", "/oneOf", differs(document, "driver", driver));
        let kind = differs(document, "executionKind", kind);
        report(PROVIDER_FIXES_DRIVER, "/executionKind", "/oneOf", kind);
        let other = service.and_then(|own| differs(document, "service", own));
        report(rule, "/service", "/then/properties/service/const", other);
        let keys = service.map(|_| "service").into_iter().chain(required.iter().map(Property::key));
        keys.for_each(|key| report(rule, "", "/then/required", lacks(key)));
    }
    let kind = kind.filter(|&kind| provider.is_none_or(|own| implied_by(own).1 == kind));
    if kind == Some(ExecutionKind::LocalProcess) {
        let text = "runs as a local process and allows no service, found";
        let message = document.get("service").map(|own| format!("{text} {}", own.describe()));
        report(LOCAL_HAS_NO_SERVICE, "/service", "/then/properties/service", message);
    } else if kind.is_some() {
        let unreported = lacks("service").filter(|_| provider.is_none());
        report(REMOTE_HAS_SERVICE, "", "/then/required", unreported);
        let text = "runs as a remote service and requires processId to be absent or null, found";
        let id = document.get("processId").filter(|id| matches!(id, Json::Number(_)));
        let message = id.map(|id| format!("{text} {}", id.describe()));
        report(REMOTE_HAS_SERVICE, "/processId", "/then/properties/processId/const", message);
    }
    found
}

/// The message, if the property holds another of its values than `own`.
fn differs<T: FromStr + PartialEq + Display>(json: Json<'_>, key: &str, own: T) -> Option<String> {
    let found = json.parse::<T>(key).filter(|found| *found != own)?;
    Some(format!("requires {key} {own}, found {found}"))
}

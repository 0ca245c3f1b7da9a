//! The API of `agent-schemas`, of a generated module and of the runtime.

use agent_schemas::provider_descriptor::*;
use agent_schemas::{
    AgentImport, Document, Error, ErrorKind, Harness, Integer, Maybe, Number, Position, Violation,
    harness,
};
use release_e885ce7::drawing::*;
use serde_json::{Value, json};
use typetight_runtime::rules::{
    AsJson, Claimed, Decode, Decoded, Json, Members, Object, Reader, Refused,
};
use typetight_runtime::{Loose, MAX_DEPTH, MAX_FILE_BYTES, MAX_VIOLATIONS, Never};

fn round_trip<T: Document + PartialEq + std::fmt::Debug>(name: &str) -> Result<T, Error> {
    let value = T::from_path(format!("stored/{name}"))?;
    value.validate()?;
    assert_eq!(T::from_json(&value.to_json()?)?, value);
    assert_eq!(T::from_slice(value.to_json_pretty()?.as_bytes())?, value);
    assert_eq!(T::from_yaml(&value.to_yaml()?)?, value);
    assert_eq!(T::from_value(value.to_value()?)?, value);
    Ok(value)
}

#[test]
fn stored_documents() -> Result<(), Error> {
    let harness: Harness = round_trip("review-agent.yaml")?;
    assert_eq!(serde_json::to_value(&harness).unwrap(), harness.to_value()?);
    assert_eq!(serde_json::from_str::<Harness>(&harness.to_json()?).unwrap(), harness);
    round_trip::<AgentImport>("custom-assistant.json")?;
    for name in ["acpx.json", "aws-agentcore.json"] {
        let descriptor: ProviderDescriptor = round_trip(name)?;
        let flat: FlatProviderDescriptor = round_trip(name)?;
        assert_eq!(FlatProviderDescriptor::from(descriptor.clone()), flat);
        assert_eq!(ProviderDescriptor::try_from(flat)?, descriptor);
    }
    assert_eq!(harness::Limits::schema_pointer(), "/properties/limits");
    assert!(ProviderDescriptor::schema_uri().unwrap().ends_with("provider-descriptor.schema.json"));
    assert!(serde_json::from_str::<Value>(Harness::schema_text()).unwrap().is_object());
    Ok(())
}

#[test]
fn descriptors() -> Result<(), Error> {
    let version: ProviderVersion = "1".parse()?;
    let local = LocalDescriptor::new(Some("m".parse()?), version.clone())
        .with_process_id(4242.try_into()?)
        .with_provider_session_id("s".parse()?)
        .with_agent_runtime_package("p".parse()?)
        .with_agent_runtime_version("v".parse()?);
    let Descriptor {
        model: Some(_),
        provider_version: _,
        provider_session_id: Maybe::Value(_),
        process_id: Maybe::Value(_),
        agent_runtime_package: Maybe::Value(_),
        agent_runtime_version: Maybe::Value(_),
        agentcore: OptionalAgentcore { endpoint_arn: None, .. },
        acpx: OptionalAcpx { agent: None, acpx_record_id: Maybe::Absent, .. },
    } = &local
    else {
        panic!("{local:?}")
    };
    let mut managed = ClaudeManagedDescriptor::new(None, version.clone());
    assert_eq!(std::mem::replace(&mut managed.process_id, NoProcess::Null), NoProcess::Absent);
    let agentcore = Agentcore::new("arn".parse()?, "q".parse()?, "m".parse()?);
    let Agentcore { endpoint_arn: _, endpoint_qualifier: _, memory_id: _, event_expiry_days } =
        &agentcore;
    assert_eq!(event_expiry_days.get(), 90);
    let acpx = Acpx::new(Agent::Pi, "m".parse()?, "p".parse()?, "2".parse()?, None, None);
    assert_eq!((&acpx.acpx_record_id, acpx.agent_process_id), (&None, None));

    for descriptor in [
        ProviderDescriptor::Codex(local.clone()),
        ProviderDescriptor::Opencode(local),
        ProviderDescriptor::ClaudeManaged(managed),
        ProviderDescriptor::AwsAgentcore(AwsAgentcoreDescriptor::new(
            None,
            version.clone(),
            agentcore,
        )),
        ProviderDescriptor::Acpx(AcpxDescriptor::new(None, version.clone(), acpx)),
    ] {
        const fn implied(own: &ProviderDescriptor) -> (Provider, Driver, ExecutionKind, bool) {
            (own.provider(), own.driver(), own.execution_kind(), own.service().is_some())
        }
        let flat = FlatProviderDescriptor::from_json(&descriptor.to_json()?)?;
        assert_eq!(
            implied(&descriptor),
            (flat.provider, flat.driver, flat.execution_kind, flat.service.is_some())
        );
        assert_eq!(descriptor.model(), flat.model.as_ref());
        assert_eq!(descriptor.provider_version(), &version);
    }
    Ok(())
}

#[test]
fn errors() {
    let text = r#"{"provider": "codex", "driver": "acpx_runtime", "model": null,
                   "executionKind": "local_process", "providerVersion": "1.0"}"#;
    let error = ProviderDescriptor::from_json(text).unwrap_err().with_path("a.json");
    let [violation]: &[Violation] = error.violations() else { panic!("{error}") };
    assert_eq!((error.kind(), error.is_truncated()), (ErrorKind::Invalid, false));
    assert_eq!((violation.pointer(), violation.keyword()), ("/driver", "oneOf"));
    assert_eq!(violation.schema_file(), "provider-descriptor.schema.json");
    assert_eq!((violation.schema_pointer(), violation.help()), ("/allOf/0/oneOf", None));
    assert_eq!(violation.position(), Some(Position { line: 1, column: 33 }));
    assert_eq!(
        violation.message(),
        "provider codex requires driver codex_app_server, found acpx_runtime"
    );
    assert!(error.path().is_some() && error.report().contains("--> a.json:1:33"));
    assert_eq!(Harness::from_json("{").unwrap_err().kind(), ErrorKind::Syntax);
    assert_eq!(Harness::from_path("absent").unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(
        Error::check(vec![Violation::new("/a", "x", "m")]).unwrap_err().to_string(),
        "/a: m"
    );
    assert_eq!((MAX_DEPTH, MAX_FILE_BYTES, MAX_VIOLATIONS), (128, 64 << 20, 100));
}

#[test]
fn generated_values() -> Result<(), Error> {
    let circle = LayerCircle::new(Number::from(2).try_into()?);
    let drawing = Drawing::new(vec![circle.into(), Layer::String("x".into())])
        .with_offset(-3)
        .with_paper(true)
        .with_margin(3u64)
        .with_saved("2026-01-05T10:30:00Z".parse()?)
        .with_tags(vec![json!(1)].try_into()?);
    assert_eq!(Drawing::from_json(&drawing.to_json()?)?, drawing);
    assert_eq!(drawing.layers[0].as_circle().unwrap().radius.as_f64(), 2.0);
    assert_eq!(drawing.margin.as_ref().and_then(Loose::typed), Some(&3));
    assert_eq!(drawing.offset.and_then(Integer::as_i64), Some(-3));
    assert_eq!((drawing.units_or_default().as_str(), DrawingUnits::ALL.len()), ("px", 2));
    assert_eq!(drawing.tags.unwrap().into_inner(), [json!(1)]);
    assert!(drawing.saved.unwrap() == "2026-01-05T10:30:00Z");
    assert_eq!(harness::PositiveInteger::try_from(5)?.get(), 5);
    assert_eq!(harness::Autonomy::try_from("A2")?.to_string(), "A2");
    assert_eq!(Maybe::from_present(Some(Some(1))).map(|n| n + 1).into_value(), Some(2));
    assert!(Number::try_from(0.3)?.is_multiple_of(Number::from_f64(0.1).unwrap()));
    assert!(serde_json::from_str::<Never>("1").is_err());
    Ok(())
}

/// A hand-written type over a generated one, which takes only descriptors of `codex`.
#[derive(Debug, PartialEq)]
struct Codex(FlatProviderDescriptor);

typetight_runtime::pin_rules! {
    FlatProviderDescriptor:
    DRIVER = "provider-fixes-driver" at "5ab56db0687809cf";
    _REMOTE = "remote-has-service" at "298871184ea09f99";
    _LOCAL = "local-has-no-service" at "3ad9226917ff33a2";
    _MANAGED = "claude-managed-service" at "447e06ab8f177176";
    _AGENTCORE = "aws-agentcore-details" at "feca77e6b38b096c";
    _ACPX = "acpx-details" at "b54791ffaaa34f11";
}

impl Decode for Codex {
    fn decode(reader: &mut Reader<'_>) -> Decoded<Self> {
        let flat = FlatProviderDescriptor::decode_unclaimed(reader)?;
        if not_codex(flat.as_json()).is_empty() { Ok(Self(flat)) } else { Err(Refused) }
    }
}

impl AsJson for Codex {
    fn as_json(&self) -> Json<'_> {
        Json::Object(self)
    }
}

impl Object for Codex {
    fn members<'a>(&'a self, members: &mut Members<'a, '_>) {
        members.required("provider", &self.0.provider);
        members.json("driver", Json::String(self.0.driver.as_str()));
        members.required("model", &self.0.model);
        members.required("executionKind", &self.0.execution_kind);
        members.required("providerVersion", &self.0.provider_version);
        members.optional("service", &self.0.service);
        members.maybe("processId", &self.0.process_id);
    }
}

fn not_codex(document: Json<'_>) -> Vec<Violation> {
    let driver = document.get("driver").filter(|own| own.as_str() != Some("codex_app_server"));
    Vec::from_iter(driver.map(|own| DRIVER.violation("/driver", "oneOf", "/oneOf", own.describe())))
}

typetight_runtime::refine!(Codex, FlatProviderDescriptor, not_codex);

#[test]
fn a_refined_type() -> Result<(), Error> {
    let text = r#"{"provider":"codex","driver":"codex_app_server","model":null,"executionKind":"local_process","providerVersion":"1"}"#;
    let mut codex = Codex::from_json(text)?;
    assert_eq!(codex.to_json()?, text);
    codex.0.driver = Driver::AcpxRuntime;
    assert_eq!(codex.to_json().unwrap_err().to_string(), "/driver: \"acpx_runtime\"");
    assert_eq!((DRIVER.name(), DRIVER.fingerprint().len()), ("provider-fixes-driver", 16));
    assert_eq!(FlatProviderDescriptor::RULES.len(), 6);
    Ok(())
}

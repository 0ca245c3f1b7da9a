//! What a crate with hand-written rules used, and `agent-schemas` as one.

#![allow(deprecated)]

use agent_schemas::provider_descriptor::*;
use agent_schemas::{Document, Error, Maybe};
use typetight_runtime::rules::{Json, Narrowed, Property};
use typetight_runtime::{property, property_group};

property_group!(FlatProviderDescriptor: Memory, OptionalMemory {
    memory_id: MemoryId,
    event_expiry_days: EventExpiryDays = Default::default(),
    @nullable { acpx_record_id: AcpxRecordId, }
});

#[test]
fn a_group_of_properties() -> Result<(), Error> {
    let memory = Memory::new("m".parse()?, None);
    let loose: OptionalMemory = memory.clone().widen();
    assert_eq!(
        (&loose.acpx_record_id, <Memory as Narrowed<OptionalMemory>>::narrow(loose.clone())),
        (&Maybe::Null, Some(memory.clone()))
    );
    assert_eq!(Json::Object(&memory).get("memoryId").and_then(Json::as_str), Some("m"));
    let keys: Vec<&str> = Memory::REQUIRED.iter().map(Property::key).collect();
    assert_eq!(keys, ["memoryId", "eventExpiryDays", "acpxRecordId"]);
    assert_eq!(property!(FlatProviderDescriptor, provider_version).key(), "providerVersion");
    Ok(())
}

#[test]
fn the_descriptor() -> Result<(), Error> {
    let agentcore = Agentcore::new("arn".parse()?, "q".parse()?, "m".parse()?);
    let loose: OptionalAgentcore = agentcore.clone().widen();
    assert_eq!(loose.memory_id.as_ref(), Some(&agentcore.memory_id));
    let content = AwsAgentcoreDescriptor::new(None, "1".parse()?, agentcore)
        .with_provider_session_id("s".parse()?)
        .with_agent_runtime_package("p".parse()?)
        .with_agent_runtime_version("2".parse()?);
    assert_eq!(content.process_id, NoProcess::Absent);
    let own = ProviderDescriptor::AwsAgentcore(content);
    assert_eq!(ProviderDescriptor::try_from(FlatProviderDescriptor::from(own.clone()))?, own);
    assert_eq!((own.model(), own.service()), (None, Some(Service::AwsBedrockAgentcoreHarness)));
    Ok(())
}

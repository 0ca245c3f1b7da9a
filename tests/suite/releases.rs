//! The documents that were stored with earlier releases. Their settings are tested with `migrate`.

use agent_schemas::{AgentImport, Document, Harness, ProviderDescriptor};
use typetight_tests::read_json;

fn assert_opens_whole<T: Document>(name: &str) {
    let path = format!("releases/e885ce7/documents/{name}");
    assert_eq!(T::from_path(&path).unwrap().to_value().unwrap(), read_json(&path), "{name}");
}

#[test]
fn the_documents_of_the_three_schemas_open_whole() {
    assert_opens_whole::<ProviderDescriptor>("acpx.json");
    assert_opens_whole::<ProviderDescriptor>("aws-agentcore.json");
    assert_opens_whole::<AgentImport>("custom-assistant.json");
    assert_opens_whole::<Harness>("review-agent.yaml");
}

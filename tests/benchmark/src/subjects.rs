//! Each schema with our type, plain typify's type and the validators.

use agent_schemas::{AgentImport, Document, Harness, ProviderDescriptor};
use jsonschema::json::JsonText;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Failure;
use crate::corpus::Corpus;

pub trait Subject {
    const NAME: &str;
    type Ours: Document + Serialize + DeserializeOwned;
    type Plain: Serialize + DeserializeOwned;

    /// The validator that `jsonschema`'s macro compiles.
    fn is_valid(document: &Value) -> bool;

    fn schema() -> Result<Value, Failure> {
        Ok(serde_json::from_str(Self::Ours::schema_text())?)
    }

    fn corvus() -> Result<corvus_json_schema::Validator, Failure> {
        let options =
            corvus_json_schema::CompileOptions { assert_format: Some(true), ..Default::default() };
        Ok(corvus_json_schema::compile_with(&Self::schema()?, &options)?)
    }

    /// The validator that reads text without building a `Value`.
    fn text_validator() -> Result<jsonschema::Validator<JsonText>, Failure> {
        Ok(jsonschema::options_for::<JsonText>()
            .should_validate_formats(true)
            .build(&Self::schema()?)?)
    }
}

/// Work that can be done for any of the schemas.
pub trait Measurement {
    fn run<S: Subject>(&mut self, corpus: &Corpus) -> Result<(), Failure>;
}

macro_rules! subjects {
    ($($subject:ident $name:literal $path:literal: $ours:ty, $plain:ty;)*) => {
        $(
            #[jsonschema::validator(path = $path, validate_formats = true)]
            struct $subject;

            impl Subject for $subject {
                const NAME: &str = $name;
                type Ours = $ours;
                type Plain = $plain;

                fn is_valid(document: &Value) -> bool {
                    Self::is_valid(document)
                }
            }
        )*

        /// Measures a JSON Lines file with the schema that its first document fits.
        pub fn measure(path: &str, measurement: &mut impl Measurement) -> Result<(), Failure> {
            let corpus = Corpus::read(path)?;
            $(if <$ours>::from_json(&corpus.documents[0]).is_ok() {
                return corpus.check::<$ours>().and_then(|()| measurement.run::<$subject>(&corpus));
            })*
            Err(format!("{path}: the first document fits none of the schemas").into())
        }
    };
}

subjects! {
    Providers "provider descriptor" "../../schemas/provider-descriptor.schema.json": ProviderDescriptor, plain::provider_descriptor::Root;
    Harnesses "harness" "../../schemas/harness.schema.json": Harness, plain::harness::Root;
    Imports "agent import" "../../schemas/agent-import.schema.json": AgentImport, plain::agent_import::Root;
}

//! The provider runtime descriptor, as an enum in which an illegal descriptor cannot be built.
//!
//! ```
//! use agent_schemas::provider_descriptor::{Driver, LocalDescriptor};
//! use agent_schemas::{Document, ProviderDescriptor};
//!
//! let local = LocalDescriptor::new(Some("gpt-5".parse()?), "1.4.0".parse()?).with_process_id(4242.try_into()?);
//! let descriptor = ProviderDescriptor::Codex(local);
//! assert_eq!(descriptor.driver(), Driver::CodexAppServer);
//! assert!(descriptor.to_json()?.contains(r#""executionKind":"local_process""#));
//! # Ok::<(), agent_schemas::Error>(())
//! ```

mod constructors;
mod descriptor;
mod messages;

#[doc(inline)]
pub use agent_schemas_generated::provider_descriptor::*;
pub use descriptor::*;
use typetight_runtime::rules::{Members, Object, Property, Rule};
use typetight_runtime::{Maybe, property, refine};

type Flat = FlatProviderDescriptor;

/// For `codex` and `opencode`, which require nothing more.
pub type LocalDescriptor = Descriptor<Maybe<ProcessId>, OptionalAgentcore, OptionalAcpx>;
/// For `claude_managed`, which has no process.
pub type ClaudeManagedDescriptor = Descriptor<NoProcess, OptionalAgentcore, OptionalAcpx>;
/// For `aws_agentcore`, which has no process and requires its endpoint.
pub type AwsAgentcoreDescriptor = Descriptor<NoProcess, Agentcore, OptionalAcpx>;
/// For `acpx`, which requires its agent.
pub type AcpxDescriptor = Descriptor<Maybe<ProcessId>, OptionalAgentcore, Acpx>;

/// A row is a variant, its driver, its service if it is remote, and the rule that holds for it
/// alone with the properties which that requires.
macro_rules! providers {
    ($($name:ident($content:ty): $driver:ident $(+ $service:ident)?, $rule:ident $keys:expr;)*) => {
        /// How an agent's provider runs. The driver, the execution kind and the service follow from
        /// the variant, and what a provider requires is not optional in it.
        ///
        /// It converts to and from [`FlatProviderDescriptor`], which has a field for each property.
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs)]
        pub enum ProviderDescriptor { $($name($content),)* }

        impl ProviderDescriptor {
            /// The provider that the variant stands for.
            pub const fn provider(&self) -> Provider {
                match self { $(Self::$name(_) => Provider::$name,)* }
            }

            /// `None` is `null`.
            pub const fn model(&self) -> Option<&ModelName> {
                match self { $(Self::$name(content) => content.model.as_ref(),)* }
            }

            /// The version that every provider states.
            pub const fn provider_version(&self) -> &ProviderVersion {
                match self { $(Self::$name(content) => &content.provider_version,)* }
            }

            #[inline]
            fn narrow(flat: Flat) -> Option<Self> {
                match flat.provider {
                    $(Provider::$name => Descriptor::narrow(flat).map(Self::$name),)*
                }
            }
        }

        impl From<ProviderDescriptor> for Flat {
            fn from(own: ProviderDescriptor) -> Self {
                match own { $(ProviderDescriptor::$name(own) => own.widen(Provider::$name),)* }
            }
        }

        impl Object for ProviderDescriptor {
            fn members<'a>(&'a self, members: &mut Members<'a, '_>) {
                match self {$(Self::$name(content) => {
                    let (driver, kind, service) = const { &implied_by(Provider::$name) };
                    property!(Flat, provider).write(members, &Provider::$name);
                    property!(Flat, driver).write(members, driver);
                    property!(Flat, execution_kind).write(members, kind);
                    property!(Flat, service).write(members, service);
                    content.write(members);
                })*}
            }
        }

        const fn implied_by(provider: Provider) -> (Driver, ExecutionKind, Option<Service>) {
            let (driver, services): (_, &[Service]) = match provider {
                $(Provider::$name => (Driver::$driver, &[$(Service::$service)?]),)*
            };
            match services {
                [] => (driver, ExecutionKind::LocalProcess, None),
                [service, ..] => (driver, ExecutionKind::RemoteService, Some(*service)),
            }
        }

        fn details(provider: Provider) -> (&'static Rule, &'static [Property]) {
            match provider { $(Provider::$name => (messages::$rule, $keys),)* }
        }
    };
}

providers! {
    Codex(LocalDescriptor): CodexAppServer, LOCAL_HAS_NO_SERVICE &[];
    Opencode(LocalDescriptor): OpencodeServer, LOCAL_HAS_NO_SERVICE &[];
    ClaudeManaged(ClaudeManagedDescriptor): ClaudeManagedAgentsApi + AnthropicManagedAgents,
        CLAUDE_MANAGED_SERVICE &[];
    AwsAgentcore(AwsAgentcoreDescriptor): AwsAgentcoreHarnessApi + AwsBedrockAgentcoreHarness,
        AWS_AGENTCORE_DETAILS Agentcore::REQUIRED;
    Acpx(AcpxDescriptor): AcpxRuntime, ACPX_DETAILS Acpx::REQUIRED;
}

impl ProviderDescriptor {
    /// The one driver that the provider has.
    pub const fn driver(&self) -> Driver {
        implied_by(self.provider()).0
    }

    /// Whether the provider is a local process or a remote service.
    pub const fn execution_kind(&self) -> ExecutionKind {
        implied_by(self.provider()).1
    }

    /// The service, which only remote providers have.
    pub const fn service(&self) -> Option<Service> {
        implied_by(self.provider()).2
    }
}

refine!(ProviderDescriptor, Flat, messages::violations, narrow = ProviderDescriptor::narrow);

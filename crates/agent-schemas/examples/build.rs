//! Builds a harness and prints it. Leaving out a required property would not compile.

use agent_schemas::harness::*;
use agent_schemas::{Document, Error};

fn main() -> Result<(), Error> {
    let harness = Harness::new(
        "hx-demo".parse()?,
        "Demo".parse()?,
        HarnessKind::AgentCli,
        BaseRuntime::new("demo-cli".parse()?, "2.1".parse()?),
        Limits::new().with_temperature(0.2.try_into()?),
        Sandbox::new(true, false, FilesystemAccess::WorkspaceWrite),
        Autonomy::A3,
        Reproduction::new("demo run".parse()?),
        Maintainer::new("Example Org".parse()?),
        "MIT".parse()?,
        HarnessStatus::Experimental,
        "1.0.0".parse()?,
    );
    println!("{}", harness.to_json_pretty()?);
    Ok(())
}

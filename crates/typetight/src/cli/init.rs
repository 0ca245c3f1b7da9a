use std::path::PathBuf;

use typetight_schema::load::normalize;

use super::codegen::{Codegen, shown};
use super::{Outcome, note};
use crate::{Error, Project, Runtime};

#[derive(clap::Args)]
pub struct Init {
    /// The folder that gets `schemas/` and `generated/`; schemas that are there already are kept
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Take typetight-runtime from this git repository instead of the registry
    #[arg(long, value_name = "URL", conflicts_with = "runtime_path")]
    runtime_git: Option<String>,
    /// Take typetight-runtime from this folder instead of the registry
    #[arg(long, value_name = "DIR")]
    runtime_path: Option<PathBuf>,
}

impl Init {
    pub fn run(self) -> Result<Outcome, Error> {
        let runtime = self
            .runtime_git
            .map(Runtime::Git)
            .or(self.runtime_path.map(Runtime::Path))
            .unwrap_or_default();
        let config = crate::init(&self.folder, &runtime)?;
        note(format_args!("wrote {}", shown(&config)));
        Codegen::default().run(Some(config.clone()), "typetight codegen")?;
        let folder = normalize(Project::new(config).generate()?.folder());
        note(format_args!(
            "\nTo use the types, depend on that crate: `cargo add --path {}`, with the path from \
             your own crate.",
            shown(&folder)
        ));
        note(
            "Put your schemas in schemas/ and run `typetight codegen`. In CI, run `typetight codegen --check`.",
        );
        if runtime == Runtime::Registry {
            note(
                "If your registry has no typetight-runtime, set `runtime` in typetight.toml to a \
                 git URL or a path.",
            );
        }
        Ok(Outcome::Clean)
    }
}

mod package;

use std::path::{Path, PathBuf};

use typetight_schema::load::normalize;

use super::codegen::{Codegen, shown};
use super::{Outcome, note};
use crate::{Error, Problem, Runtime};

#[derive(clap::Args)]
pub struct Init {
    /// The folder that gets `schemas/`, `generated/` and a test of the types; schemas that are there already are kept
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Take typetight-runtime from this git repository [default: from where this command was
    /// installed]
    #[arg(long, value_name = "URL", conflicts_with = "runtime_path")]
    runtime_git: Option<String>,
    /// Take typetight-runtime from this folder
    #[arg(long, value_name = "DIR")]
    runtime_path: Option<PathBuf>,
}

impl Init {
    pub fn run(self) -> Result<Outcome, Error> {
        let runtime = self
            .runtime_git
            .map(Runtime::Git)
            .or(self.runtime_path.map(Runtime::Path))
            .or_else(own_source)
            .ok_or_else(|| {
                Problem::new(
                    self.folder.as_path(),
                    "it is not known where typetight-runtime comes from",
                )
                .with_remedy("give --runtime-git URL or --runtime-path DIR")
            })?;
        // The manifest is read first, so that a damaged one stops all before anything is written.
        let package = package::Package::at(&self.folder)?;
        let config = crate::init(&self.folder, &runtime)?;
        note(format_args!("wrote {}", shown(&config)));
        Codegen::default().run(Some(config.clone()), "typetight codegen")?;
        for path in package.add_types_and_suite(&runtime)? {
            note(format_args!("wrote {}", shown(&path)));
        }
        note(
            "\nPut your schemas in schemas/ and run `typetight codegen`. `cargo test` holds the types to them.",
        );
        note("In CI, also run `typetight codegen --check`.");
        Ok(Outcome::Clean)
    }
}

/// Where this command came from, and so where the runtime of its version is.
fn own_source() -> Option<Runtime> {
    let checkout = normalize(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../typetight-runtime"));
    match recorded_source().as_deref().and_then(|source| source.split_once('+')) {
        Some(("git", url)) => Some(Runtime::Git(url.split(['?', '#']).next()?.into())),
        Some(("registry" | "sparse", _)) => Some(Runtime::Registry),
        _ => checkout.join("Cargo.toml").is_file().then_some(Runtime::Path(checkout)),
    }
}

/// `cargo install` notes it beside `bin`, in a key such as `typetight 0.3.0 (git+URL#COMMIT)`.
fn recorded_source() -> Option<String> {
    let record = std::env::current_exe().ok()?.parent()?.with_file_name(".crates.toml");
    let record: toml::Table = std::fs::read_to_string(record).ok()?.parse().ok()?;
    let start = concat!("typetight ", env!("CARGO_PKG_VERSION"), " (");
    let mut installed = record.get("v1")?.as_table()?.keys();
    Some(installed.find_map(|key| key.strip_prefix(start)?.strip_suffix(')'))?.to_owned())
}

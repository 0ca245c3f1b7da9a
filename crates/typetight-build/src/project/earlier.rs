//! A crate that a release without locks has generated.

use std::path::Path;

use typetight_schema::Problem;
use typetight_schema::load::{Disk, Files};

use crate::adopt::OldCode;
use crate::emit::MARKER;
use crate::settings::{Settings, StoredEdition};

/// The version of the plumbing in the first release that wrote a lock.
const FIRST_WITH_LOCK: u32 = 4;

/// The code of such a crate, if its names have to be taken over.
///
/// One of edition 3 has today's shapes and verdicts, so only its lock is missing. Any other needs
/// `migrate`. Without a lock and without such a crate, all names are given anew.
pub fn code_to_adopt(config: &Path, settings: &Settings) -> Result<Option<OldCode>, Problem> {
    let settings = settings.with_file(&Disk)?;
    let folder = settings.crate_folder(config.parent().unwrap_or(Path::new("")));
    if config.with_extension("lock").exists() || !is_of_earlier_release(&folder) {
        return Ok(None);
    }
    if settings.edition.is_none() {
        let problem = Problem::new(
            folder.as_path(),
            "this crate is of an edition that is no longer generated",
        );
        return Err(problem.with_remedy(StoredEdition::REMEDY));
    }
    OldCode::of_crate(&folder).map(Some)
}

/// Each module of a generated crate has a file `schema.rs`, and imports the plumbing by its version.
fn is_of_earlier_release(folder: &Path) -> bool {
    let modules = Disk.list(&folder.join("src")).unwrap_or_default();
    let mut tables =
        modules.iter().filter_map(|module| Disk.read_text(&module.path.join("schema.rs")).ok());
    tables
        .find(|text| text.contains(MARKER))
        .is_some_and(|text| plumbing_version(&text) < FIRST_WITH_LOCK)
}

/// The first release had no version.
fn plumbing_version(text: &str) -> u32 {
    let version = text.split_once("::plumbing!(").and_then(|(_, rest)| rest.split(' ').next());
    version.and_then(|version| version.parse().ok()).unwrap_or(1)
}

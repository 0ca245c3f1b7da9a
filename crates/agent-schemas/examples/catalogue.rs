//! Keeps a folder of harnesses: `catalogue FOLDER [ID NEW_VERSION]`.
//!
//! It reports every invalid harness and every repeated id, and can raise one's version in place.

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::ExitCode;

use agent_schemas::harness::HarnessId;
use agent_schemas::{Document, Edit, Error, Harness, Violation};

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (folder, raise) = match &arguments[..] {
        [folder] => (folder, None),
        [folder, id, version] => (folder, Some((id, version.parse()?))),
        _ => return Err("usage: catalogue FOLDER [ID NEW_VERSION]".into()),
    };
    let entries = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths: Vec<PathBuf> = entries.collect::<std::io::Result<_>>()?;
    paths.retain(|path| {
        path.extension().is_some_and(|end| end == "yaml" || end == "yml" || end == "json")
    });
    paths.sort();

    let mut catalogue: HashMap<HarnessId, Edit<Harness>> = HashMap::new();
    let mut findings = Vec::new();
    for path in paths {
        match Harness::edit(&path) {
            Err(error) => findings.push(error),
            Ok(harness) => match catalogue.get(&harness.id) {
                None => drop(catalogue.insert(harness.id.clone(), harness)),
                Some(first) => {
                    let message = format!("{} has this id too", first.path().display());
                    findings
                        .push(Error::from(Violation::new("/id", "unique", message)).in_file(path));
                }
            },
        }
    }
    findings.iter().for_each(|finding| eprintln!("{}", finding.report()));

    if let Some((id, version)) = raise {
        let harness = catalogue.get_mut(id.as_str()).ok_or("no valid harness has this id")?;
        harness.version = version;
        harness.save()?;
    }
    Ok(ExitCode::from(u8::from(!findings.is_empty())))
}

//! The breaks that a team has accepted, each with its reason.

use std::collections::BTreeMap;
use std::path::Path;

use toml::Spanned;
use typetight_runtime::__private::source::Landmarks;
use typetight_schema::load::{Disk, Files};

use crate::{Place, Problem};

/// It stands beside the schemas of the new version.
pub(super) const FILE_NAME: &str = "accepted-breaks.toml";

/// The reason for each id of an edit.
pub(super) fn read(path: &Path) -> Result<BTreeMap<String, String>, Problem> {
    let text = Disk.read_text(path)?;
    let problem = |offset: usize, message: &str| {
        let mut place = Place::from(path);
        place.position = Some(Landmarks::new(&text).position(&text, offset));
        Problem::new(place, message).with_remedy(
            r#"each line is "ID" = "why the break is accepted", with the id from the report"#,
        )
    };
    let entries: BTreeMap<String, Spanned<String>> = toml::from_str(&text)
        .map_err(|error| problem(error.span().map_or(0, |span| span.start), error.message()))?;
    if let Some(blank) = entries.values().find(|reason| reason.get_ref().trim().is_empty()) {
        return Err(problem(blank.span().start, "an accepted break needs a reason"));
    }
    Ok(entries.into_iter().map(|(id, reason)| (id, reason.into_inner())).collect())
}

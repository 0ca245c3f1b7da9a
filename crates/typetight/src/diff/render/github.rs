//! For GitHub Actions.

use std::path::Path;

use typetight_runtime::__private::printable;
use typetight_schema::load::normalize;

use super::Row;
use crate::Place;
use crate::diff::{Report, Verdict};

impl Report {
    /// Workflow commands that annotate the changed lines of the new schemas.
    pub fn to_github(&self) -> String {
        let repository = self.repository.as_deref();
        let mut lines = Vec::new();
        for edit in self.edits_by_urgency() {
            let level = match &edit.forward {
                _ if edit.fails() => "error",
                Verdict::Compatible if edit.accepted.is_none() && edit.api.is_empty() => continue,
                Verdict::Compatible => "notice",
                _ => "warning",
            };
            let mut details = vec![edit.summary.clone()];
            details.extend(edit.rows().iter().flat_map(Row::lines));
            lines.push(annotation(
                repository,
                level,
                Some(&edit.place),
                &format!("Schema edit: {}", edit.verdict),
                &details,
            ));
        }
        for review in &self.rules {
            let details = [format!("{}: {}", review.rule, review.reason)];
            lines.push(annotation(
                repository,
                "warning",
                Some(&review.place),
                "Hand-written rule",
                &details,
            ));
        }
        for change in self.other_api_changes() {
            let title = format!("Rust API: {} change", change.bump);
            lines.push(annotation(
                repository,
                "notice",
                change.place.as_ref(),
                &title,
                &[change.to_string()],
            ));
        }
        for line in self.advice() {
            lines.push(annotation(repository, "notice", None, "Accepted breaks", &[line]));
        }
        lines.push(self.summary());
        lines.join("\n") + "\n"
    }
}

/// One workflow command. Text from a schema cannot end it, or start another.
pub(crate) fn annotation(
    repository: Option<&Path>,
    level: &str,
    place: Option<&Place>,
    title: &str,
    lines: &[String],
) -> String {
    let data = |text: &str| printable(text).replace('%', "%25");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let location = place.map(|place| {
        let line =
            place.position.map(|position| format!("line={},", position.line)).unwrap_or_default();
        let real = repository.and_then(|root| {
            Some(place.file.canonicalize().ok()?.strip_prefix(root).ok()?.to_owned())
        });
        format!(
            "file={},{line}",
            property(&real.unwrap_or_else(|| normalize(&place.file)).to_string_lossy())
        )
    });
    let message: Vec<String> = lines.iter().map(|line| data(line)).collect();
    format!(
        "::{level} {}title={}::{}",
        location.unwrap_or_default(),
        property(title),
        message.join("%0A")
    )
}

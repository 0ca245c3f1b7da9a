//! For a terminal.

use std::fmt;

use typetight_runtime::__private::printable;

use super::Row;
use crate::diff::Report;

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = Vec::new();
        for edit in self.edits_by_urgency() {
            lines.push(format!("{}: {}", edit.location(), edit.summary));
            lines.extend(edit.rows().iter().flat_map(Row::lines));
            lines.push(String::new());
        }
        let changes = self.other_api_changes();
        if !changes.is_empty() {
            lines.push("Other changes to the Rust API".into());
            lines.extend(changes.iter().map(|change| format!("  {:<6} {change}", change.bump)));
            lines.push(String::new());
        }
        if !self.rules.is_empty() {
            lines.push("Hand-written rules to look at".into());
            for review in &self.rules {
                lines.push(format!(
                    "  rule {}: {}, at {}",
                    review.rule, review.reason, review.place
                ));
                lines.extend(review.difference.iter().map(|text| format!("    | {text}")));
            }
            lines.push(String::new());
        }
        lines.extend(self.advice());
        for line in lines {
            writeln!(formatter, "{}", printable(&line))?;
        }
        formatter.write_str(&self.summary())
    }
}

//! For a comment on a pull request. All that stems from a file stands in a code span, where it is
//! no markup, no link and no mention.

use typetight_runtime::__private::printable;

use super::Row;
use crate::diff::{Edit, Report};

/// GitHub refuses a comment of over 65,536 characters.
const MAX_BYTES: usize = 60_000;

impl Report {
    /// The report as a comment for a pull request. What does not fit one is left out, and counted.
    pub fn to_markdown(&self) -> String {
        let heading = if self.passes() {
            "Nothing that was not accepted breaks"
        } else {
            "This change to the schemas may not ship"
        };
        let mut items = Vec::from_iter(self.edits_by_urgency().into_iter().map(item));
        for change in self.other_api_changes() {
            items.push(format!("- Rust, {}: {}\n", change.bump, code(&change.to_string())));
        }
        for review in &self.rules {
            items.push(format!(
                "- The hand-written rule {}: {}, at {}\n",
                code(&review.rule),
                review.reason,
                code(&review.place.to_string())
            ));
        }
        items.extend(self.advice().iter().map(|line| format!("\n{}\n", code(line))));

        let mut text = format!("### {heading}\n\n{}\n\n", self.summary());
        for (index, item) in items.iter().enumerate() {
            if text.len() + item.len() > MAX_BYTES {
                text += &format!(
                    "\n{} more entries are left out. The report as text has them all.\n",
                    items.len() - index
                );
                break;
            }
            text += item;
        }
        text
    }
}

fn item(edit: &Edit) -> String {
    let mut text =
        format!("- **{}** {} {}\n", edit.verdict, code(&edit.location()), code(&edit.summary));
    for Row { label, words, details } in edit.rows() {
        match &details[..] {
            [detail] if words.is_empty() => text += &format!("  - {label}: {}\n", code(detail)),
            _ => {
                text += &format!("  - {label}: {words}\n");
                text.extend(details.iter().map(|detail| format!("    - {}\n", code(detail))));
            }
        }
    }
    text
}

/// A code span, whose fence is longer than any run of backticks within it.
fn code(text: &str) -> String {
    let text = printable(text);
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}

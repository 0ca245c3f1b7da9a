//! A report as text, as Markdown, as JSON and as annotations for GitHub Actions.

mod github;
mod json;
mod markdown;
mod text;

use std::collections::HashSet;
use std::fmt;

#[cfg(feature = "cli")]
pub(crate) use github::annotation;

use super::documents::REMOVED;
use super::upgrade::LOST_DEFAULT;
use super::{ApiChange, ApiChangeKind, Break, Bump, Edit, EditVerdict, Report, Verdict};

/// An example longer than this is cut short in text. The JSON format has it whole.
const LONGEST_EXAMPLE: usize = 1_200;

/// How many of the schemas and operations that an edit reaches are named. JSON has them all.
const MAX_REACHED: usize = 8;

const UNDECLARED_HINT: &str = "that needs a key which the writer's schema does not declare; --declared-only leaves such documents out";

/// One thing that is said of an edit, in every format for people.
struct Row {
    label: &'static str,
    /// Our own words. Text from a schema stands only in the details.
    words: String,
    details: Vec<String>,
}

impl Row {
    fn lines(&self) -> Vec<String> {
        let mut texts =
            [&self.words].into_iter().chain(&self.details).filter(|text| !text.is_empty());
        let mut lines =
            vec![format!("  {:<9} {}", self.label, texts.next().map_or("", String::as_str))];
        lines.extend(texts.map(|detail| format!("    {detail}")));
        lines
    }
}

impl Edit {
    fn rows(&self) -> Vec<Row> {
        let row = |label, words: &str, details| Row { label, words: words.into(), details };
        let mut rows = Vec::new();
        if self.verdict == EditVerdict::Annotation {
            rows.push(row("verdict", "only an annotation", Vec::new()));
        } else {
            rows.push(self.direction_row(true));
        }
        if self.forward != Verdict::Compatible {
            rows.push(self.direction_row(false));
        }
        if let Some(bump) = self.api.iter().map(|change| change.bump).max() {
            let words = if bump == Bump::Major {
                "breaks code: a major version"
            } else {
                "a minor version"
            };
            rows.push(row("Rust", words, self.api.iter().map(ToString::to_string).collect()));
        }
        if !self.reaches.is_empty() {
            let mut names = Vec::from_iter(self.reaches.iter().take(MAX_REACHED).cloned());
            if self.reaches.len() > MAX_REACHED {
                names.push(format!("and {} more", self.reaches.len() - MAX_REACHED));
            }
            rows.push(row("reaches", "", vec![names.join(", ")]));
        }
        if let Some(reason) = &self.accepted {
            rows.push(row("accepted", "", vec![reason.clone()]));
        } else if self.backward != Verdict::Compatible || self.forward != Verdict::Compatible {
            rows.push(row("id", "", vec![toml::Value::from(self.id.as_str()).to_string()]));
        }
        rows
    }

    fn direction_row(&self, is_backward: bool) -> Row {
        let (label, verdict) =
            if is_backward { ("backward", &self.backward) } else { ("forward", &self.forward) };
        let breaks = verdict.breaks();
        let mut details =
            breaks.first().map(|found| self.proof(found, is_backward)).unwrap_or_default();
        if self.needs_undeclared_key[usize::from(!is_backward)] {
            details.push(UNDECLARED_HINT.into());
        }
        let words = match verdict {
            Verdict::Compatible => format!("compatible: {}", self.reason),
            Verdict::Unknown { reason, .. } => format!("undecided: {reason}"),
            Verdict::Breaking { .. } => {
                format!("breaking, for {}", parties(&breaks, is_backward).join(" and "))
            }
        };
        Row { label, words, details }
    }

    fn proof(&self, found: &Break, is_backward: bool) -> Vec<String> {
        let Break { example, pointer, keyword, rule, place: _, is_reply } = found;
        let (accepting, refusing) =
            if is_backward != *is_reply { ("old", "new") } else { ("new", "old") };
        let mut shown = example.to_string();
        if let Some((end, _)) = shown.char_indices().nth(LONGEST_EXAMPLE) {
            shown.replace_range(end.., "… (whole in --format json)");
        }
        let refused = if pointer.is_empty() { "it" } else { pointer };
        let refusal = match *keyword {
            LOST_DEFAULT => format!("the new schema has no default for {refused}"),
            REMOVED => "the new version has no such schema".into(),
            _ => format!("the {refusing} schema refuses {refused} by {keyword}"),
        };
        let mut lines = vec![format!("the {accepting} schema accepts {shown}"), refusal];
        if rule.pointer != self.place.pointer {
            lines.push(format!("at {rule}"));
        }
        lines
    }

    /// The file, the line and the column. The summary has the pointer.
    fn location(&self) -> String {
        let mut place = self.place.clone();
        place.pointer = None;
        place.to_string()
    }
}

/// Who has the version that does not fit any more.
fn parties(breaks: &[Break], is_backward: bool) -> Vec<&'static str> {
    let [requests, replies] = if is_backward {
        ["senders", "receivers"]
    } else {
        ["old receivers", "new receivers of old replies"]
    };
    let mut parties = Vec::new();
    for (party, is_reply) in [(requests, false), (replies, true)] {
        if breaks.iter().any(|found| found.is_reply == is_reply) {
            parties.push(party);
        }
    }
    parties
}

impl Report {
    /// What fails comes first, and annotations last.
    fn edits_by_urgency(&self) -> Vec<&Edit> {
        let mut edits = Vec::from_iter(&self.edits);
        edits.sort_by_key(|edit| (!edit.fails(), edit.verdict));
        edits
    }

    /// The changes to the Rust API that stem from no edit of a schema, as from a setting.
    fn other_api_changes(&self) -> Vec<&ApiChange> {
        let told = self.edits.iter().flat_map(|edit| &edit.api);
        let told: HashSet<String> = told.map(ToString::to_string).collect();
        self.api.iter().filter(|change| !told.contains(&change.to_string())).collect()
    }

    /// What is to be done about the file of accepted breaks.
    fn advice(&self) -> Vec<String> {
        let file = self.acceptance_file.display();
        let mut lines = Vec::from_iter(self.needless_acceptances.iter().map(|id| {
            format!("{file} accepts {id}, which is no part of this change, so that line can go.")
        }));
        if !self.passes() {
            lines.push(format!(
                "To accept an edit as it is, add the line `ID = \"the reason\"` to {file}."
            ));
        }
        lines
    }

    fn summary(&self) -> String {
        let count =
            |is_it: &dyn Fn(&Edit) -> bool| self.edits.iter().filter(|edit| is_it(edit)).count();
        let with = |verdict| count(&|edit| edit.verdict == verdict);
        format!(
            "Edits: {}. Breaking: {}. Undecided: {}. Compatible: {}. Annotations: {}. Accepted: {}. Version bump for the Rust API: {}.",
            self.edits.len(),
            with(EditVerdict::Breaking),
            with(EditVerdict::Undecided),
            with(EditVerdict::Compatible),
            with(EditVerdict::Annotation),
            count(&|edit| edit.accepted.is_some()),
            self.bump,
        )
    }
}

impl fmt::Display for EditVerdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Breaking => "breaking",
            Self::Undecided => "undecided",
            Self::Compatible => "compatible",
            Self::Annotation => "annotation",
        })
    }
}

impl fmt::Display for ApiChange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.kind, self.item)?;
        match (&self.old, &self.new) {
            (Some(old), Some(new)) => write!(formatter, ": {old} → {new}"),
            (Some(only), None) | (None, Some(only)) => write!(formatter, ": {only}"),
            (None, None) => Ok(()),
        }
    }
}

impl fmt::Display for ApiChangeKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Renamed => "renamed",
            Self::Retyped => "retyped",
            Self::Changed => "changed",
        })
    }
}

impl fmt::Display for Bump {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::None => "none",
            Self::Minor => "minor",
            Self::Major => "major",
        })
    }
}

//! A report as text, as JSON and as annotations for GitHub Actions.

use std::fmt;
use std::path::Path;

use serde_json::{Value, json};
use typetight_runtime::__private::printable;
use typetight_schema::load::normalize;

use super::{ApiChange, ApiChangeKind, Break, Bump, Report, SchemaDiff, Verdict};
use crate::Place;

/// An example longer than this is cut short in text. The JSON format has it whole.
const LONGEST_EXAMPLE: usize = 1_200;

impl Report {
    /// The report as JSON. Later versions may add fields.
    pub fn to_json(&self) -> Value {
        let schemas = self.schemas.iter().map(|schema| {
            json!({
                "name": schema.name,
                "backward": schema.backward.to_json(),
                "forward": schema.forward.to_json(),
            })
        });
        let changes = self.api.iter().map(|ApiChange { item, kind, old, new, bump, place }| {
            json!({
                "item": item,
                "change": kind.to_string(),
                "old": old,
                "new": new,
                "bump": bump.to_string(),
                "place": place.as_ref().map(place_json),
            })
        });
        let rules = self.rules.iter().map(|review| {
            json!({
                "rule": review.rule,
                "reason": review.reason,
                "difference": review.difference,
                "place": place_json(&review.place),
            })
        });
        json!({
            "schemas": Value::from_iter(schemas),
            "added": self.added,
            "removed": self.removed,
            "not_compared": self.not_compared,
            "api": {
                "bump": self.bump.to_string(),
                "changes": Value::from_iter(changes),
                "rules": Value::from_iter(rules),
            },
        })
    }

    /// Workflow commands that annotate the changed lines of the new schemas.
    pub fn to_github(&self) -> String {
        let annotation = |level: &str, place: Option<&Place>, title: &str, lines: &[String]| {
            annotation(self.repository.as_deref(), level, place, title, lines)
        };
        let mut lines = Vec::new();
        for schema in &self.schemas {
            for (direction, verdict) in schema.directions() {
                let is_error = direction == "backward" && verdict.name() == "breaking";
                let title = format!("{}: {direction} {}", schema.name, verdict.name());
                for (place, details) in verdict.findings(direction) {
                    lines.push(annotation(
                        if is_error { "error" } else { "warning" },
                        Some(&place),
                        &title,
                        &details,
                    ));
                }
            }
        }
        lines.extend(self.removed.iter().map(|name| {
            annotation(
                "error",
                None,
                "Schema removed",
                &[format!("The schema {name} was removed.")],
            )
        }));
        let unchecked =
            |what: &String| annotation("warning", None, "Not compared", std::slice::from_ref(what));
        lines.extend(self.not_compared.iter().map(unchecked));
        lines.extend(self.rules.iter().map(|review| {
            annotation(
                "warning",
                Some(&review.place),
                "Hand-written rule",
                &[format!("{}: {}", review.rule, review.reason)],
            )
        }));
        lines.extend(self.api.iter().map(|change| {
            annotation(
                "notice",
                change.place.as_ref(),
                &format!("Rust API: {} change", change.bump),
                &[change.to_string()],
            )
        }));
        lines.push(self.summary());
        lines.join("\n") + "\n"
    }

    fn summary(&self) -> String {
        let count = |direction: usize, name: &str| {
            self.schemas
                .iter()
                .filter(|schema| schema.directions()[direction].1.name() == name)
                .count()
        };
        format!(
            "Schemas compared: {}. Backward breaks: {}. Forward breaks: {}. Undecided: {}. \
             Removed: {}. Version bump for the Rust API: {}.",
            self.schemas.len(),
            count(0, "breaking"),
            count(1, "breaking"),
            count(0, "unknown") + count(1, "unknown"),
            self.removed.len(),
            self.bump,
        )
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = |text: String| writeln!(formatter, "{}", printable(&text));
        for schema in &self.schemas {
            line(format!("schema {}", schema.name))?;
            for (direction, verdict) in schema.directions() {
                line(format!("  {direction:<9} {}", verdict.name()))?;
                verdict
                    .findings(direction)
                    .into_iter()
                    .flat_map(|finding| finding.1)
                    .try_for_each(|detail| line(format!("    {detail}")))?;
            }
        }
        self.added.iter().try_for_each(|name| line(format!("schema {name} was added")))?;
        self.removed.iter().try_for_each(|name| line(format!("schema {name} was removed")))?;
        self.not_compared.iter().try_for_each(|what| line(format!("not compared: {what}")))?;
        if !self.api.is_empty() {
            ["", "Rust API"].into_iter().try_for_each(|text| line(text.into()))?;
            self.api
                .iter()
                .try_for_each(|change| line(format!("  {:<6} {change}", change.bump)))?;
        }
        if !self.rules.is_empty() {
            ["", "Hand-written rules to look at"]
                .into_iter()
                .try_for_each(|text| line(text.into()))?;
            self.rules.iter().try_for_each(|review| {
                line(format!("  rule {}: {}, at {}", review.rule, review.reason, review.place))?;
                review.difference.iter().try_for_each(|text| line(format!("    | {text}")))
            })?;
        }
        write!(formatter, "\n{}", self.summary())
    }
}

impl SchemaDiff {
    fn directions(&self) -> [(&'static str, &Verdict); 2] {
        [("backward", &self.backward), ("forward", &self.forward)]
    }
}

impl Verdict {
    /// `compatible`, `breaking` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Compatible => "compatible",
            Self::Breaking { .. } => "breaking",
            Self::Unknown { .. } => "unknown",
        }
    }

    /// The place and the lines of each break, or of the doubt.
    fn findings(&self, direction: &str) -> Vec<(Place, Vec<String>)> {
        if let Self::Unknown { reason, place } = self {
            return vec![(place.clone(), vec![format!("{reason}, at {place}")])];
        }
        let finding = |Break { example, pointer, keyword, rule, place, is_reply }| {
            let (accepting, refusing) =
                if (direction == "backward") != is_reply { ("old", "new") } else { ("new", "old") };
            let whole = example.to_string();
            let mut shown: String = whole.chars().take(LONGEST_EXAMPLE).collect();
            shown.extend((shown.len() < whole.len()).then_some("… (whole in --format json)"));
            let refused = if pointer.is_empty() { "it" } else { &pointer };
            let lines = vec![
                format!("the {accepting} schema accepts {shown}"),
                match keyword {
                    super::upgrade::LOST_DEFAULT => {
                        format!("the new schema has no default for {refused}")
                    }
                    _ => format!("the {refusing} schema refuses {refused} by {keyword}"),
                },
                format!("at {rule}"),
            ];
            (place, lines)
        };
        self.breaks().into_iter().map(finding).collect()
    }

    fn to_json(&self) -> Value {
        let mut breaks = self.breaks().into_iter().map(
            |Break { example, pointer, keyword, rule, place, .. }| {
                json!({
                    "example": example,
                    "pointer": pointer,
                    "keyword": keyword,
                    "rule": place_json(&rule),
                    "place": place_json(&place),
                })
            },
        );
        let mut json = match self {
            Self::Compatible => json!({}),
            Self::Unknown { reason, place } => {
                json!({"reason": reason, "place": place_json(place)})
            }
            Self::Breaking { .. } => {
                let mut first = breaks.next().unwrap_or_default();
                first["others"] = breaks.collect();
                first
            }
        };
        json["verdict"] = self.name().into();
        json
    }
}

fn place_json(place: &Place) -> Value {
    json!({
        "file": place.file.to_string_lossy(),
        "line": place.position.map(|position| position.line),
        "pointer": place.pointer,
    })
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

//! What the comparisons find, before it is laid to the edits.

use std::path::Path;

use serde_json::Value;
use typetight_schema::load::Part;
use typetight_schema::model::{Atom, NodeId};

use super::comparer::Question;
use super::{Break, SchemaDiff, Verdict};
use crate::Place;

/// The most breaks that one verdict lists.
const MAX_LISTED: usize = 20;

/// What has a verdict: a schema, a definition, an operation or a version of a CRD.
#[derive(Default)]
pub(super) struct Subject {
    pub name: String,
    /// Its outermost subschemas, in both versions.
    pub nodes: Vec<NodeId>,
    /// For an operation, the objects that both versions were read from.
    pub parts: Vec<Part>,
    /// Backward and forward.
    pub findings: [Vec<Finding>; 2],
    pub standing: Standing,
}

/// Where the report lists a subject.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Standing {
    /// Among the schemas, if it has a finding.
    #[default]
    Compared,
    /// Among the schemas in any case.
    Listed,
    Added,
    Removed,
}

#[derive(Clone)]
pub(super) struct Finding {
    pub outcome: Outcome,
    pub cause: Cause,
}

#[derive(Clone)]
pub(super) enum Outcome {
    Break(Break),
    Doubt { reason: &'static str, place: Place },
}

/// Where to look for the edits that brought a finding about.
#[derive(Clone)]
pub(super) enum Cause {
    /// The reader's keyword refuses what `pointer` leads to in the example.
    Refusal { question: Question, example: Value, pointer: String, atom: Atom },
    /// The edits at these places, or around or within them.
    Places(Vec<Place>),
    /// Any edit that these subschemas reach.
    Below(Vec<NodeId>),
}

impl Finding {
    pub fn doubt(reason: &'static str, place: Place, cause: Cause) -> Self {
        Self { outcome: Outcome::Doubt { reason, place }, cause }
    }

    pub fn as_break(&self) -> Option<&Break> {
        if let Outcome::Break(found) = &self.outcome { Some(found) } else { None }
    }
}

impl Subject {
    pub fn to_diff(&self) -> Option<SchemaDiff> {
        let has_findings = self.findings.iter().any(|findings| !findings.is_empty());
        let is_listed = self.standing == Standing::Listed
            || (self.standing == Standing::Compared && has_findings);
        let [backward, forward] = self.findings.each_ref().map(verdict);
        is_listed.then(|| SchemaDiff { name: self.name.clone(), backward, forward })
    }
}

/// A break counts for more than a doubt.
pub(super) fn verdict<'f>(findings: impl IntoIterator<Item = &'f Finding>) -> Verdict {
    let mut breaks: Vec<Break> = Vec::new();
    let mut doubt = None;
    for finding in findings {
        match &finding.outcome {
            // One example may be refused for several reasons, and is shown for the first.
            Outcome::Break(found) => {
                if breaks.len() < MAX_LISTED
                    && breaks.iter().all(|shown| shown.example != found.example)
                {
                    breaks.push(found.clone());
                }
            }
            Outcome::Doubt { reason, place } => {
                doubt.get_or_insert_with(|| Verdict::Unknown { reason, place: place.clone() });
            }
        }
    }
    if breaks.is_empty() {
        return doubt.unwrap_or(Verdict::Compatible);
    }
    breaks.remove(0).with_others(breaks)
}

/// The places of some members of an object. An empty key stands for the whole of it.
pub(super) fn members_of(file: &Path, pointer: &str, keys: &[&str]) -> Vec<Place> {
    let member = |key: &&str| {
        let mut place = Place::from(file);
        place.pointer =
            Some(if key.is_empty() { pointer.into() } else { format!("{pointer}/{key}") });
        place
    };
    keys.iter().map(member).collect()
}

/// Whether `inner` points at `outer`, or at something within it.
pub(super) fn is_within(inner: &str, outer: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

//! What a comparison gives.

use std::path::PathBuf;

use serde_json::Value;

use crate::Place;

/// What a change of schemas breaks. `Display` gives it as text for people.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Everything that differs between the files of the two versions, in the order of the files.
    pub edits: Vec<Edit>,
    /// Every schema that both versions have, and then each changed definition that its verdicts
    /// miss.
    pub schemas: Vec<SchemaDiff>,
    /// The names of the schemas that only the new version has.
    pub added: Vec<String>,
    /// The names of the schemas that only the old version has.
    pub removed: Vec<String>,
    /// The edits that no comparison knows. Each is undecided.
    pub not_compared: Vec<String>,
    /// The changes to the generated Rust API.
    pub api: Vec<ApiChange>,
    /// The version bump that those call for.
    pub bump: Bump,
    /// The hand-written rules that need another look.
    pub rules: Vec<RuleReview>,
    /// The ids of accepted breaks that are no break of this change, so that their lines can go.
    pub needless_acceptances: Vec<String>,
    /// Where accepted breaks are listed.
    pub(super) acceptance_file: PathBuf,
    /// The root of the git repository, from which annotations name files.
    pub(super) repository: Option<PathBuf>,
}

/// One value of a file that was added, removed or replaced, and what that does.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Edit {
    /// Its file, its pointer and a digest of both values. A break is accepted by this.
    pub id: String,
    /// Such as `changed /properties/count/maximum from 100 to 99`.
    pub summary: String,
    /// Where it stands, or would stand, in the new version.
    pub place: Place,
    /// What it does to those who rely on the old version.
    pub verdict: EditVerdict,
    /// Why that is so.
    pub reason: &'static str,
    /// The breaks or the doubt that it brings about backward.
    pub backward: Verdict,
    /// Those that it brings about forward.
    pub forward: Verdict,
    /// The names of the schemas and the operations that it is a part of.
    pub reaches: Vec<String>,
    /// The changes to the generated Rust API that stem from it.
    pub api: Vec<ApiChange>,
    /// The reason that the team has given for accepting it.
    pub accepted: Option<String>,
    /// Backward and forward: whether the proof has a key that its writer does not declare.
    pub(super) needs_undeclared_key: [bool; 2],
    pub(super) is_unclaimed: bool,
}

/// What an edit does to those who rely on the old version.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum EditVerdict {
    /// It breaks them, and a document proves that.
    Breaking,
    /// It could not be decided.
    Undecided,
    /// It breaks none of them.
    Compatible,
    /// It is only for people and tools.
    Annotation,
}

/// Two versions of one schema, with all that they refer to.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SchemaDiff {
    /// The new file's name without its extensions, and for a definition `#` and its pointer. For an
    /// operation, its method and its path follow.
    pub name: String,
    /// Whether the new schema accepts every document that the old one did.
    pub backward: Verdict,
    /// Whether the old schema accepts every document that the new one does.
    pub forward: Verdict,
}

/// Whether one version accepts all that the other does.
#[derive(Debug, Clone, PartialEq)]
pub enum Verdict {
    /// It does, and that was proved.
    Compatible,
    /// It does not.
    #[non_exhaustive]
    Breaking {
        /// A document that one accepts and the other refuses, as the `jsonschema` crate confirmed.
        example: Value,
        /// The JSON Pointer of what is refused in it.
        pointer: String,
        /// The keyword that refuses it.
        keyword: &'static str,
        /// Where that keyword stands.
        rule: Place,
        /// The place in the new version that the change is nearest to.
        place: Place,
        /// Whether the example is sent to the client, so that the versions trade places: backward, the
        /// new one gives it and the old one refuses it.
        is_reply: bool,
        /// Other breaks, which would remain if this one were undone.
        others: Vec<Break>,
    },
    /// It could not be decided.
    #[non_exhaustive]
    Unknown {
        /// Why not.
        reason: &'static str,
        /// The keyword at which the search gave up, or its counterpart in the new version.
        place: Place,
    },
}

/// One more way in which a version refuses what the other accepts. The fields are those of
/// [`Verdict::Breaking`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Break {
    pub example: Value,
    pub pointer: String,
    pub keyword: &'static str,
    pub rule: Place,
    pub place: Place,
    pub is_reply: bool,
}

/// A type, field or variant that differs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ApiChange {
    /// Its path, such as `harness::Limits.max_steps`.
    pub item: String,
    /// What happened to it.
    pub kind: ApiChangeKind,
    /// Its former name or type.
    pub old: Option<String>,
    /// Its new name or type.
    pub new: Option<String>,
    /// The version bump that this calls for.
    pub bump: Bump,
    /// Its subschema in the new version, or the nearest that is left.
    pub place: Option<Place>,
}

/// What happened to a type, field or variant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ApiChangeKind {
    /// It is new.
    Added,
    /// It is gone.
    Removed,
    /// It stands for the same thing under another name.
    Renamed,
    /// Its type, its derives or its constructor differ.
    Retyped,
    /// It behaves differently: its default, its order or its attributes differ.
    Changed,
}

/// A step in semantic versioning.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bump {
    /// The API is the same.
    None,
    /// The API grew or behaves differently, and programs still compile.
    Minor,
    /// Some program that compiled no longer does.
    Major,
}

/// A hand-written rule that may no longer match its schema.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleReview {
    /// Its name in `typetight.toml`, or its JSON Pointer if nothing claims it yet.
    pub rule: String,
    /// What happened to it.
    pub reason: &'static str,
    /// Where it stands, or stood, in the new version.
    pub place: Place,
    /// The lines in which its text differs, each after `-`, `+` or a space.
    pub difference: Vec<String>,
}

impl Report {
    /// Whether the change may ship: every edit that breaks or is undecided has been accepted.
    pub fn passes(&self) -> bool {
        !self.edits.iter().any(Edit::fails)
    }
}

impl Edit {
    /// One that is compatible, until something is found.
    pub(super) fn new(id: String, summary: String, place: Place) -> Self {
        Self {
            id,
            summary,
            place,
            verdict: EditVerdict::Compatible,
            reason: "it refuses nothing that the old version allows",
            backward: Verdict::Compatible,
            forward: Verdict::Compatible,
            reaches: Vec::new(),
            api: Vec::new(),
            accepted: None,
            needs_undeclared_key: [false; 2],
            is_unclaimed: false,
        }
    }

    /// Whether it breaks or is undecided, and has not been accepted.
    pub fn fails(&self) -> bool {
        self.backward != Verdict::Compatible && self.accepted.is_none()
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

    /// Every break, the first included.
    pub fn breaks(&self) -> Vec<Break> {
        let Self::Breaking { example, pointer, keyword, rule, place, is_reply, others } =
            self.clone()
        else {
            return Vec::new();
        };
        [Break { example, pointer, keyword, rule, place, is_reply }]
            .into_iter()
            .chain(others)
            .collect()
    }
}

impl Break {
    pub(super) fn with_others(self, others: Vec<Self>) -> Verdict {
        let Self { example, pointer, keyword, rule, place, is_reply } = self;
        Verdict::Breaking { example, pointer, keyword, rule, place, is_reply, others }
    }
}

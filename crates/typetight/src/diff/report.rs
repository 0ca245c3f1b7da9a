use std::path::PathBuf;

use serde_json::Value;

use crate::Place;

/// What a change of schemas breaks. `Display` gives it as text for people.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Every schema that both versions have, and then each changed definition that its verdicts
    /// miss.
    pub schemas: Vec<SchemaDiff>,
    /// The names of the schemas that only the new version has.
    pub added: Vec<String>,
    /// The names of the schemas that only the old version has.
    pub removed: Vec<String>,
    /// What has changed in an API description, and was not compared.
    pub not_compared: Vec<String>,
    /// The changes to the generated Rust API.
    pub api: Vec<ApiChange>,
    /// The version bump that those call for.
    pub bump: Bump,
    /// The hand-written rules that need another look.
    pub rules: Vec<RuleReview>,
    /// The root of the git repository, from which annotations name files.
    pub(super) repository: Option<PathBuf>,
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

impl Verdict {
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

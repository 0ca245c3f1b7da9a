//! How a type is read and checked quickly. None of it changes a verdict or a choice.

use serde_json::Value;
use typetight_schema::model::{NodeId, PatternId};

use super::Check;

/// What makes a union quicker to read.
#[derive(Default)]
pub struct Shortcuts {
    pub selector: Option<Selector>,
    /// Whether a value that two variants accept is refused, so that any one that does will do.
    pub is_exclusive: bool,
    /// For each variant, what is left of "exactly one".
    pub overlaps: Option<Vec<Overlaps>>,
}

/// A property that narrows down the object variants. Each mask has a bit for each that is left.
pub struct Selector {
    pub key: String,
    /// The mask for some strings, integers and booleans.
    pub arms: Vec<(u64, Vec<Value>)>,
    pub otherwise: u64,
    pub if_absent: u64,
}

/// The other branches of a `oneOf` that the value of a variant may fit.
#[derive(Default)]
pub struct Overlaps {
    /// A value that has one of these keys fits none.
    pub deciding_keys: Vec<String>,
    /// Failing that, a value that has one of these may fit any.
    pub keys: Vec<String>,
    /// Any other value may fit these. `None` stands for all of them.
    pub branches: Option<Vec<NodeId>>,
}

/// A test on a decoded struct.
#[derive(Clone, PartialEq)]
pub enum Condition {
    Always(bool),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    ExactlyOne(Vec<Condition>),
    If(Box<[Condition; 3]>),
    /// The outcome for each state of the field at an index.
    Field {
        index: usize,
        if_absent: bool,
        if_null: bool,
        if_value: ValueTest,
    },
    /// The map at an index has the key.
    HasEntry(usize, String),
    /// The map at an index has one of the keys.
    HasAnyEntry(usize, Vec<String>),
    /// The map at an index lacks the key, or the subschema accepts its value.
    Entry(usize, String, NodeId),
    /// The map at an index has no key but these.
    OnlyEntries(usize, Vec<String>),
    /// The struct has at least this many members beyond those that it always has.
    AtLeast(u64),
    /// No key of the map at this index matches one of these patterns.
    NoKeyMatches(usize, Vec<PatternId>),
    /// The evaluator decides, on the whole struct.
    Evaluated(Check),
}

#[derive(Clone, PartialEq)]
pub enum ValueTest {
    Always(bool),
    /// It is one of these variants of its enum.
    Variants(Vec<usize>),
    /// It is a struct that meets the condition.
    Fields(Box<Condition>),
    /// The evaluator decides, but for the values whose outcome is known, or is a condition on the
    /// struct in their variant.
    Evaluated(NodeId, Vec<(Known, Condition)>),
}

/// Values that a pattern can tell.
#[derive(Clone, Copy, PartialEq)]
pub enum Known {
    /// The variant of a union at this index.
    Variant(usize),
    /// The typed values of a `Loose`, or the one at this index of its enum.
    Typed(Option<usize>),
}

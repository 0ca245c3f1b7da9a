//! Schemas as plain data: a table of subschemas that are linked by index.
//!
//! The generator builds a table in memory, and a generated module holds one as text. It explains
//! refusals, and checks the conditions that a Rust type cannot express.

mod addresses;
mod branch_index;
mod export;
mod keyword;
mod operands;
mod sources;
mod text_index;
mod types;

use std::collections::HashSet;
use std::sync::OnceLock;

pub(crate) use addresses::{Addresses, split_label};
pub use addresses::{LazyPattern, SchemaRef, keyword_names, with_label};
use branch_index::BranchIndex;
pub use export::ExportTarget;
pub use keyword::Keyword;
pub use operands::{Bound, Named, Values};
pub use sources::{Sources, after_first_line};
pub use types::Types;

use crate::pattern::Pattern;

/// How the label of a subschema starts if it spells out one keyword of a file, such as a `format`.
pub const IMPLIED: &str = "implied";

/// The index of a subschema in its table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub usize);

/// The index of a pattern in its table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PatternId(pub usize);

#[derive(Default)]
pub struct Table {
    pub subschemas: Vec<Subschema>,
    pub patterns: Vec<Pattern>,
    pub files: Vec<SchemaFile>,
    /// Only the table of a generated module has any.
    pub(crate) addresses: Addresses,
    /// For each subschema, whether it or one that it leads to is secret.
    pub(crate) reaches_secret: OnceLock<Vec<bool>>,
}

pub struct Subschema {
    /// The index of its file.
    pub file: usize,
    pub pointer: String,
    /// What tells it from the subschema that the file has at the same pointer. That one has none.
    pub label: String,
    /// The assertions in the order of the source, but with `unevaluated*` last.
    pub keywords: Vec<Keyword>,
    /// Whether its values are kept out of messages: it is `writeOnly`, or has the format `password`.
    pub is_secret: bool,
    /// For its `anyOf` and its `oneOf`.
    indices: [OnceLock<Box<BranchIndex>>; 2],
}

pub struct SchemaFile {
    pub name: String,
    pub id: Option<String>,
}

/// A subschema, and the table that its indices refer to.
#[derive(Clone, Copy)]
pub struct Schema<'t> {
    pub(crate) table: &'t Table,
    pub id: NodeId,
}

impl Table {
    /// Forgets what was worked out for these subschemas, after their keywords or those of
    /// something below them have changed.
    pub fn refresh(&mut self, changed: &[NodeId]) {
        self.reaches_secret = OnceLock::new();
        for node in changed {
            self.subschemas[node.0].indices = Default::default();
        }
    }

    #[inline]
    pub fn schema(&self, id: NodeId) -> Schema<'_> {
        match id.0.checked_sub(self.subschemas.len()) {
            None => Schema { table: self, id },
            Some(import) => self.addresses.import(import),
        }
    }
}

impl<'t> Schema<'t> {
    pub(crate) fn subschema(self) -> &'t Subschema {
        &self.table.subschemas[self.id.0]
    }

    /// What tells it from the subschemas of every table.
    pub fn identity(self) -> usize {
        std::ptr::from_ref(self.subschema()).addr()
    }

    pub(crate) fn keywords(self) -> &'t [Keyword] {
        &self.subschema().keywords
    }

    /// A subschema that one of its keywords names.
    pub(crate) fn child(self, id: NodeId) -> Self {
        self.table.schema(id)
    }

    /// These subschemas, and all that `next` leads to.
    pub(crate) fn closure(mut all: Vec<Self>, next: fn(&Keyword) -> Vec<NodeId>) -> Vec<Self> {
        let mut seen = HashSet::new();
        all.retain(|schema| seen.insert(schema.identity()));
        let mut done = 0;
        while let Some(&schema) = all.get(done) {
            let children = schema.keywords().iter().flat_map(next).map(|child| schema.child(child));
            all.extend(children.filter(|child| seen.insert(child.identity())));
            done += 1;
        }
        all
    }

    /// The properties that it or any of its branches declares, in order.
    pub(crate) fn declared_keys(self) -> Vec<&'t str> {
        let mut keys = Vec::new();
        let parts = Self::closure(vec![self], Keyword::in_place);
        for key in
            parts.iter().filter_map(|part| part.subschema().properties()).flat_map(Named::keys)
        {
            if !keys.contains(&key.as_str()) {
                keys.push(key.as_str());
            }
        }
        keys
    }

    pub(crate) fn pattern(self, id: PatternId) -> &'t Pattern {
        &self.table.patterns[id.0]
    }

    pub(crate) fn is_false(self) -> bool {
        matches!(self.keywords(), [Keyword::False])
    }

    pub fn file(self) -> &'t SchemaFile {
        &self.table.files[self.subschema().file]
    }

    /// Its JSON Pointer in its file.
    pub(crate) fn pointer(self) -> &'t str {
        &self.subschema().pointer
    }

    /// Whether the file has its keywords one by one, so that each has a pointer of its own.
    pub(crate) fn has_keywords_in_file(self) -> bool {
        !self.is_false() && !self.subschema().label.starts_with(IMPLIED)
    }

    /// Whether `properties` or `patternProperties` beside an `additionalProperties` take the key.
    pub(crate) fn declares(self, key: &str) -> bool {
        let mut patterns = self.subschema().pattern_properties().iter();
        self.subschema().properties().is_some_and(|properties| properties.contains_key(key))
            || patterns.any(|&(pattern, _)| self.pattern(pattern).matches(key))
    }
}

impl Subschema {
    pub fn new(file: usize, pointer: String, label: String) -> Self {
        Self {
            file,
            pointer,
            label,
            keywords: Vec::new(),
            is_secret: false,
            indices: Default::default(),
        }
    }

    pub fn properties(&self) -> Option<&Named<NodeId>> {
        self.keywords.iter().find_map(|keyword| {
            if let Keyword::Properties(all) = keyword { Some(all) } else { None }
        })
    }

    pub fn pattern_properties(&self) -> &[(PatternId, NodeId)] {
        let found = self.keywords.iter().find_map(|keyword| {
            if let Keyword::PatternProperties(all) = keyword { Some(&all[..]) } else { None }
        });
        found.unwrap_or_default()
    }

    pub fn prefix_items(&self) -> &[NodeId] {
        let found = self.keywords.iter().find_map(|keyword| {
            if let Keyword::PrefixItems(all) = keyword { Some(&all[..]) } else { None }
        });
        found.unwrap_or_default()
    }
}

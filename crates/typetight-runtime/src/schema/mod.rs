//! Schemas as plain data: a table of subschemas that are linked by index.
//!
//! The generator builds a table in memory, and a generated module holds one as rows of text. It
//! explains refusals, and checks the conditions that a Rust type cannot express.

mod branch_index;
mod export;
mod keyword;
mod operands;
mod rows;
mod text_index;
mod types;

use branch_index::BranchIndex;
pub use export::ExportTarget;
pub use keyword::Keyword;
pub use operands::{Bound, Named, Values};
pub use rows::{after_first_line, row};
pub use types::Types;

use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::pattern::Pattern;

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
    pub sources: Vec<Source>,
    /// Subschemas of other tables. Their indices follow those of this table's own.
    pub imports: Vec<SchemaRef>,
    /// The whole pointers that have been asked for as `&'static str`.
    pointers: Mutex<BTreeMap<NodeId, &'static str>>,
}

pub struct Subschema {
    pub parent: Parent,
    /// Its JSON Pointer from the parent.
    pub pointer: String,
    /// The assertions in the order of the source, but with `unevaluated*` last.
    pub keywords: Vec<Keyword>,
    /// For its `anyOf` and its `oneOf`.
    indices: [OnceLock<Box<BranchIndex>>; 2],
}

/// What a subschema stands in.
#[derive(Clone, Copy)]
pub enum Parent {
    File(usize),
    In(NodeId),
}

/// A schema file.
pub struct Source {
    pub file: String,
    pub id: Option<&'static str>,
    /// The schema as JSON text. Only generated modules have it.
    pub text: &'static str,
}

/// A subschema, and the table that its indices refer to.
#[derive(Clone, Copy)]
pub struct Schema<'t> {
    pub(crate) table: &'t Table,
    pub id: NodeId,
}

/// A subschema of a generated module, whose table is read when it is first needed.
#[derive(Clone, Copy)]
pub struct SchemaRef(pub fn() -> &'static Table, pub usize);

/// A pattern of a generated module.
#[derive(Clone, Copy)]
pub struct PatternRef(pub fn() -> &'static Table, pub usize);

impl PatternRef {
    #[inline]
    pub fn matches(self, text: &str) -> bool {
        (self.0)().patterns[self.1].matches(text)
    }
}

impl SchemaRef {
    #[inline]
    pub fn get(self) -> Schema<'static> {
        (self.0)().schema(NodeId(self.1))
    }
}

impl Table {
    #[inline]
    pub fn schema(&self, id: NodeId) -> Schema<'_> {
        match id.0.checked_sub(self.subschemas.len()) {
            None => Schema { table: self, id },
            Some(import) => self.imports[import].get(),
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

    pub(crate) fn pattern(self, id: PatternId) -> &'t Pattern {
        &self.table.patterns[id.0]
    }

    pub(crate) fn is_false(self) -> bool {
        matches!(self.keywords(), [Keyword::False])
    }

    pub(crate) fn source(self) -> &'t Source {
        match self.subschema().parent {
            Parent::File(index) => &self.table.sources[index],
            Parent::In(parent) => self.child(parent).source(),
        }
    }

    /// Its JSON Pointer in its file.
    pub(crate) fn pointer(self) -> String {
        match self.subschema().parent {
            Parent::File(_) => self.subschema().pointer.clone(),
            Parent::In(parent) => self.child(parent).pointer() + &self.subschema().pointer,
        }
    }

    pub(crate) fn lasting_pointer(self) -> &'static str {
        let mut pointers = self.table.pointers.lock().unwrap_or_else(PoisonError::into_inner);
        pointers.entry(self.id).or_insert_with(|| self.pointer().leak())
    }

    /// Whether `properties` or `patternProperties` beside an `additionalProperties` take the key.
    pub(crate) fn declares(self, key: &str) -> bool {
        let mut patterns = self.subschema().pattern_properties().iter();
        self.subschema().properties().is_some_and(|properties| properties.contains_key(key))
            || patterns.any(|&(pattern, _)| self.pattern(pattern).matches(key))
    }
}

impl Subschema {
    pub fn new(parent: Parent, pointer: String, keywords: Vec<Keyword>) -> Self {
        Self { parent, pointer, keywords, indices: Default::default() }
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

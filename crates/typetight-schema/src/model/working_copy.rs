//! A model that a later stage adds subschemas of its own to.

use std::ops::Deref;

use super::{Keyword, Model, NodeId};

/// Picks keywords that are not to count as accepting every value of their types, though they do.
pub type Understatement = fn(&Model, &Keyword) -> bool;

/// Nothing that it offers can change what a subschema of the model accepts.
pub struct WorkingCopy(Model);

impl WorkingCopy {
    pub fn new(model: Model) -> Self {
        Self(model)
    }

    /// Adds a subschema that no file has, as if it stood at `pointer` in the file of `beside`.
    pub fn invent(
        &mut self,
        beside: NodeId,
        pointer: String,
        label: &str,
        keywords: Vec<Keyword>,
    ) -> NodeId {
        self.0.invent(beside, pointer, label, keywords)
    }

    /// Adds a subschema for what a keyword of `holder` implies. `purpose` tells several apart.
    pub fn imply(
        &mut self,
        holder: NodeId,
        keyword: &str,
        purpose: &str,
        keywords: Vec<Keyword>,
    ) -> NodeId {
        self.0.imply(holder, keyword, purpose, keywords)
    }

    /// Keeps these keywords from being passed over as idle.
    pub fn understate(&mut self, keywords: Understatement) {
        self.0.understatement = Some(keywords);
    }

    pub fn finish(mut self) -> Model {
        self.0.refresh();
        self.0
    }
}

impl Deref for WorkingCopy {
    type Target = Model;

    fn deref(&self) -> &Model {
        &self.0
    }
}

//! One model for every draft: subschemas as numbered nodes, with references resolved.
//!
//! Everything after loading works on this model, and never on raw JSON.

mod accepts;
mod build;
mod fingerprint;
mod join;
mod keyword;
mod parse;
mod soundness;
mod structure;

use std::ops::Index;
use std::path::{Path, PathBuf};

pub(crate) use accepts::all_of;
pub(crate) use fingerprint::canonical;
pub(crate) use keyword::{Bound, Keyword};
use serde_json::Value;
pub(crate) use structure::Evaluated;
use typetight_runtime::__private::{Types, push_token};

use crate::load::{Document, DocumentId, Files};
use crate::pattern::Pattern;
use crate::{Error, Options, Place, Problem};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PatternId(pub usize);

/// One keyword of one node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Atom {
    pub node: NodeId,
    pub index: usize,
}

#[derive(Default)]
pub(crate) struct Model {
    pub documents: Vec<Document>,
    pub nodes: Vec<Node>,
    pub patterns: Vec<Pattern>,
    /// The files that were asked for, as opposed to those that they refer to.
    pub roots: Vec<Root>,
    /// Every URI by which a document was found.
    pub uris: Vec<(String, DocumentId)>,
    pub warnings: Vec<Problem>,
}

pub(crate) struct Root {
    pub document: DocumentId,
    pub node: NodeId,
    /// The subschemas under `$defs`, which get types even if nothing refers to them.
    pub definitions: Vec<NodeId>,
}

pub(crate) struct Node {
    pub document: DocumentId,
    pub pointer: String,
    /// Tells apart the copies of a subschema in which `$dynamicRef` resolves differently.
    pub scope: u32,
    /// The assertions in the order of the source, but with `unevaluated*` last.
    pub keywords: Vec<Keyword>,
    pub annotations: Annotations,
    pub reach: Reach,
}

#[derive(Default)]
pub(crate) struct Annotations {
    pub title: Option<String>,
    pub description: Option<String>,
    pub default: Option<Value>,
    pub deprecated: bool,
}

/// What is known of a subschema by JSON type alone. For `null` the two sets agree.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// It accepts no value of any other type.
    pub possible: Types,
    /// It accepts every value of these types.
    pub sure: Types,
}

impl Model {
    /// Reads the schemas at `paths`, and all that they refer to. Names are relative to `base`.
    pub fn load(
        files: &dyn Files,
        base: &Path,
        paths: &[PathBuf],
        options: &Options,
    ) -> Result<Self, Error> {
        build::build(files, base, paths, options)
    }

    pub fn atoms(&self, node: NodeId) -> impl Iterator<Item = Atom> + use<> {
        (0..self[node].keywords.len()).map(move |index| Atom { node, index })
    }

    pub fn place(&self, node: NodeId) -> Place {
        self[self[node].document].place(&self[node].pointer)
    }

    pub fn atom_place(&self, atom: Atom) -> Place {
        self[self[atom.node].document].place(&self.atom_pointer(atom))
    }

    pub fn atom_pointer(&self, atom: Atom) -> String {
        let mut pointer = self[atom.node].pointer.clone();
        if !matches!(self[atom], Keyword::False) {
            push_token(&mut pointer, self[atom].name());
        }
        pointer
    }

    /// `file#/pointer`, which names a node the same on every machine.
    pub fn address(&self, node: NodeId) -> String {
        let node = &self[node];
        let scope =
            if node.scope == 0 { String::new() } else { format!(" (scope {:x})", node.scope) };
        format!("{}#{}{scope}", self[node.document].name, node.pointer)
    }

    /// The edges from each node to its subschemas and the targets of its references.
    pub fn edges(&self) -> Vec<Vec<usize>> {
        self.nodes
            .iter()
            .map(|node| {
                node.keywords.iter().flat_map(Keyword::children).map(|child| child.0).collect()
            })
            .collect()
    }

    /// The files that were read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.documents
            .iter()
            .filter(|document| !document.is_built_in)
            .map(|document| document.path.clone())
            .collect()
    }
}

impl Annotations {
    /// The description, or else the title.
    pub fn text(&self) -> Option<&str> {
        self.description.as_deref().or(self.title.as_deref())
    }
}

impl Index<NodeId> for Model {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl Index<Atom> for Model {
    type Output = Keyword;

    fn index(&self, atom: Atom) -> &Keyword {
        &self[atom.node].keywords[atom.index]
    }
}

impl Index<PatternId> for Model {
    type Output = Pattern;

    fn index(&self, id: PatternId) -> &Pattern {
        &self.patterns[id.0]
    }
}

impl Index<DocumentId> for Model {
    type Output = Document;

    fn index(&self, id: DocumentId) -> &Document {
        &self.documents[id.0]
    }
}

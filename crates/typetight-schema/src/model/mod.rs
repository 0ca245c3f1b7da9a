//! One model for every draft: subschemas as numbered nodes, with references resolved.
//!
//! Everything after loading works on this model, and never on raw JSON.

mod annotations;
mod build;
mod calls;
mod classes;
mod cluster;
mod contradictions;
mod conventions;
mod directions;
mod discriminators;
mod exclusive;
mod extensions;
mod extract;
mod fingerprint;
mod inheritance;
mod integer_formats;
mod join;
mod kinds;
mod metaschema;
mod open_enums;
mod overlap;
mod parameters;
mod parse;
mod places;
mod respell;
mod selection;
mod slips;
mod soundness;
mod structure;
mod tags;
mod twins;
mod working_copy;

use std::collections::HashSet;
use std::ops::Index;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use annotations::{Annotations, Foreign, Role};
pub use calls::{Call, Calls, Wire};
pub use cluster::Resource;
pub use fingerprint::canonical;
pub use integer_formats::integer_format;
pub use kinds::{KINDS, kinds};
pub use overlap::{Absent, Prover};
pub use selection::{ACCEPTS_ANYTHING, keep_only};
use serde_json::Value;
pub use structure::{Evaluated, alternatives};
pub use twins::Twins;
use typetight_runtime::__private::pattern::Pattern;
use typetight_runtime::__private::{
    AsJson, IMPLIED, Limit, SchemaFile, Subschema, Table, Types, push_token,
};
pub use typetight_runtime::__private::{Bound, Keyword, NodeId, PatternId};
pub use working_copy::{Understatement, WorkingCopy};

use crate::load::{Document, DocumentId, Files, Operation};
use crate::reading::Reading;
use crate::{Error, Place, Problem};

/// One keyword of one node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Atom {
    pub node: NodeId,
    pub index: usize,
}

#[derive(Default)]
pub struct Model {
    pub documents: Vec<Document>,
    /// The keywords and the patterns, as the runtime evaluates them.
    pub table: Table,
    /// What else is known of each subschema of the table.
    pub nodes: Vec<Node>,
    /// The files that were asked for, as opposed to those that they refer to.
    pub roots: Vec<Root>,
    /// Every URI by which a document was found.
    pub uris: Vec<(String, DocumentId)>,
    pub warnings: Vec<Problem>,
    /// The definitions that are the whole body of a request or a response.
    pub bodies: HashSet<NodeId>,
    pub calls: Calls,
    /// Whether it asserts more than a validator of JSON Schema would read in the files.
    pub is_respelled: bool,
    understatement: Option<Understatement>,
    needs_idna: OnceLock<NodeId>,
}

pub struct Root {
    pub document: DocumentId,
    pub node: NodeId,
    /// The subschemas under `$defs`, which get types even if nothing refers to them.
    pub definitions: Vec<NodeId>,
    /// Of an API description, if the option `has_operations` asks for them.
    pub operations: Vec<Operation<NodeId>>,
    /// Whether the file as a whole describes documents, and was asked for.
    pub has_type: bool,
}

pub struct Node {
    pub document: DocumentId,
    pub pointer: String,
    /// Tells apart the copies of a subschema in which `$dynamicRef` resolves differently.
    pub scope: u32,
    pub annotations: Annotations,
    pub types: AcceptedTypes,
}

/// What is known of a subschema by JSON type alone. For `null` the two sets agree.
#[derive(Clone, Copy, PartialEq)]
pub struct AcceptedTypes {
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
        options: &Reading,
    ) -> Result<Self, Error> {
        build::build(files, base, paths, options)
    }

    /// The nodes that the entries depend on. The others may refer to one another without end.
    pub fn used_nodes(&self) -> Vec<NodeId> {
        let is_used = self.used();
        (0..is_used.len()).filter(|&node| is_used[node]).map(NodeId).collect()
    }

    /// Whether no file has the subschema, which stands for what some keyword implies.
    pub fn is_implied(&self, node: NodeId) -> bool {
        self.table.subschemas[node.0].label.starts_with(IMPLIED)
    }

    pub fn keywords(&self, node: NodeId) -> &[Keyword] {
        &self.table.subschemas[node.0].keywords
    }

    /// `None` where a limit of the evaluator leaves it open.
    pub fn accepts(&self, node: NodeId, value: &Value) -> Option<bool> {
        self.verdict(node, None, value)
    }

    pub fn atom_accepts(&self, atom: Atom, value: &Value) -> Option<bool> {
        self.verdict(atom.node, Some(atom.index), value)
    }

    fn verdict(&self, node: NodeId, keyword: Option<usize>, value: &Value) -> Option<bool> {
        let verdict = self.table.schema(node).decide(value.as_json(), keyword);
        if verdict == Err(Limit::Idna) {
            self.needs_idna.get_or_init(|| node);
        }
        verdict.ok()
    }

    /// Fails if a verdict was open for want of a feature. The output must not depend on features.
    pub fn check_features(&self) -> Result<(), Error> {
        let problem = |node: &NodeId| {
            Problem::new(self.place(*node), "a value in the schema is an international host name")
                .with_remedy("turn on the feature `idna` of typetight-build or typetight-macro")
        };
        Error::check(self.needs_idna.get().map(problem).into_iter().collect())
    }

    /// Adds a subschema with no keywords yet.
    fn add(&mut self, document: DocumentId, pointer: String, scope: u32) -> NodeId {
        self.table.subschemas.push(Subschema::new(document.0, pointer.clone(), String::new()));
        let accepted = AcceptedTypes { possible: Types::ALL, sure: Types::NONE };
        self.nodes.push(Node {
            document,
            pointer,
            scope,
            annotations: Annotations::default(),
            types: accepted,
        });
        NodeId(self.nodes.len() - 1)
    }

    /// Adds a subschema that no file has, as if it stood at `pointer` in the file of `beside`.
    fn invent(
        &mut self,
        beside: NodeId,
        pointer: String,
        label: &str,
        keywords: Vec<Keyword>,
    ) -> NodeId {
        let node = self.add(self[beside].document, pointer, self[beside].scope);
        self.table.subschemas[node.0].label = label.into();
        self.table.subschemas[node.0].keywords = keywords;
        node
    }

    /// Adds a subschema without keywords at the place of another. `purpose` tells the two apart.
    fn copy(&mut self, node: NodeId, purpose: &str) -> NodeId {
        let original = &self.table.subschemas[node.0];
        let label = format!("{} {purpose}", original.label);
        let is_secret = original.is_secret;
        let copy = self.invent(node, self[node].pointer.clone(), label.trim_start(), Vec::new());
        self.table.subschemas[copy.0].is_secret = is_secret;
        self.nodes[copy.0].annotations.format = self[node].annotations.format.clone();
        copy
    }

    /// Whether the file has `inner` at the place of `outer`, or somewhere below it.
    fn is_written_within(&self, inner: NodeId, outer: NodeId) -> bool {
        let rest = self[inner].pointer.strip_prefix(&self[outer].pointer);
        self[inner].document == self[outer].document
            && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// Adds a subschema for what a keyword of `holder` implies. `purpose` tells several apart.
    fn imply(
        &mut self,
        holder: NodeId,
        keyword: &str,
        purpose: &str,
        keywords: Vec<Keyword>,
    ) -> NodeId {
        let pointer = format!("{}/{keyword}", self[holder].pointer);
        self.invent(holder, pointer, format!("{IMPLIED} {purpose}").trim_end(), keywords)
    }

    fn set_documents(&mut self, documents: Vec<Document>) {
        let file = |document: &Document| SchemaFile { name: document.name.clone(), id: None };
        self.table.files = documents.iter().map(file).collect();
        self.documents = documents;
    }

    pub fn atoms(&self, node: NodeId) -> impl Iterator<Item = Atom> + use<> {
        (0..self.keywords(node).len()).map(move |index| Atom { node, index })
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
        let edges = |(subschema, node): (&Subschema, &Node)| {
            let parameters =
                node.annotations.foreign.iter().flat_map(|foreign| foreign.parameters.clone());
            subschema
                .keywords
                .iter()
                .flat_map(Keyword::children)
                .chain(parameters)
                .map(|child| child.0)
                .collect()
        };
        self.table.subschemas.iter().zip(&self.nodes).map(edges).collect()
    }

    /// The roots and their definitions.
    pub fn entries(&self) -> impl Iterator<Item = NodeId> {
        self.roots.iter().flat_map(|root| root.definitions.iter().copied().chain([root.node]))
    }

    /// Whether the entries depend on each node.
    pub fn used(&self) -> Vec<bool> {
        let of_operations = self.roots.iter().flat_map(Root::operation_schemas);
        crate::graph::reachable(
            &self.edges(),
            self.entries().chain(of_operations).map(|node| node.0),
        )
    }

    fn keywords_mut(&mut self, node: NodeId) -> &mut Vec<Keyword> {
        &mut self.table.subschemas[node.0].keywords
    }

    /// The files that were read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.documents
            .iter()
            .filter(|document| !document.is_built_in)
            .flat_map(|document| [document.path.clone()].into_iter().chain(document.patch.clone()))
            .collect()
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
        &self.keywords(atom.node)[atom.index]
    }
}

impl Index<PatternId> for Model {
    type Output = Pattern;

    fn index(&self, id: PatternId) -> &Pattern {
        &self.table.patterns[id.0]
    }
}

impl Index<DocumentId> for Model {
    type Output = Document;

    fn index(&self, id: DocumentId) -> &Document {
        &self.documents[id.0]
    }
}

impl Root {
    pub fn operation_schemas(&self) -> Vec<NodeId> {
        self.operations.iter().flat_map(Operation::schemas).copied().collect()
    }

    pub fn has_only_definitions(&self, model: &Model) -> bool {
        !self.definitions.is_empty() && model.accepts_anything(self.node)
    }

    /// Whether it stands for one kind of document, rather than for several definitions.
    pub fn is_one_schema(&self, model: &Model) -> bool {
        self.has_type && model[self.document].collection.is_none()
    }
}

//! Finding and reading schema files, and resolving references among them. Never the network.

mod access;
mod collections;
mod dialect;
mod files;
mod index;
mod kubernetes;
mod memory;
mod metaschemas;
mod openapi;
mod operation_reader;
mod operations;
#[cfg(feature = "patch")]
mod patch;
mod resolve;
mod resources;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use access::{Access, Credential};
pub use collections::Listed;
pub use dialect::{Dialect, Standard};
pub use files::{Disk, Entry, Files, absolute, normalize, schema_files};
pub use memory::WithMemory;

pub use operations::{Encoding, Media, Message, Operation, Parameter, Part, PartKind};
#[cfg(feature = "patch")]
use patch::apply as apply_patch;
pub use resolve::locate;
pub use resources::METADATA_FORMAT;
use typed_arena::Arena;
use typetight_runtime::__private::source::{File, Landmarks, Tree};
use typetight_runtime::__private::{AsJson, pretty};

use crate::reading::Reading;
use crate::{Place, Problem};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DocumentId(pub usize);

/// A schema file.
pub struct Document {
    pub path: PathBuf,
    /// What generated code calls it. It does not depend on where the project is.
    pub name: String,
    /// The URI that it was looked up by.
    pub uri: String,
    pub is_built_in: bool,
    /// For a file that is no schema itself but holds some, their standard.
    pub collection: Option<Standard>,
    pub file: File,
    /// For a CRD, its tree without what the API server takes for granted.
    before_completion: Option<Tree<'static>>,
    pub patch: Option<PathBuf>,
    landmarks: OnceLock<Landmarks>,
}

/// A subschema in a document.
#[derive(Clone)]
pub struct Site<'a> {
    pub document: DocumentId,
    pub pointer: String,
    pub tree: &'a Tree<'static>,
    /// The index of the schema resource that it belongs to.
    pub resource: usize,
}

/// A schema with a URI of its own: a document, or a subschema with an `$id`.
pub struct Resource {
    pub uri: String,
    pub dialect: Dialect,
    document: DocumentId,
    pointer: String,
    /// The pointer of each anchor.
    anchors: HashMap<String, String>,
    /// The anchors that are dynamic. The empty name stands for `$recursiveAnchor`.
    pub dynamic_anchors: Vec<String>,
}

pub struct Loader<'a> {
    arena: &'a Arena<Document>,
    options: &'a Reading,
    files: &'a dyn Files,
    /// The folder that document names are relative to.
    base: PathBuf,
    pub documents: Vec<&'a Document>,
    pub resources: Vec<Resource>,
    pub problems: Vec<Problem>,
    by_uri: HashMap<String, usize>,
    /// `None` for a file that could not be read, which has been reported.
    by_path: HashMap<PathBuf, Option<DocumentId>>,
    sites: HashMap<(DocumentId, String), Site<'a>>,
    /// For each folder that has been searched, the file that holds each `$id`.
    neighbours: HashMap<PathBuf, HashMap<String, PathBuf>>,
}

impl<'a> Loader<'a> {
    pub fn new(
        arena: &'a Arena<Document>,
        files: &'a dyn Files,
        base: &Path,
        options: &'a Reading,
    ) -> Self {
        Self {
            arena,
            options,
            files,
            base: files::absolute(base),
            documents: Vec::new(),
            resources: Vec::new(),
            problems: Vec::new(),
            by_uri: HashMap::new(),
            by_path: HashMap::new(),
            sites: HashMap::new(),
            neighbours: HashMap::new(),
        }
    }

    /// The root of a schema file. If the file is unusable, that is added to `problems`.
    pub fn open(&mut self, path: &Path) -> Option<Site<'a>> {
        self.open_as(path, files::file_uri(path), self.options.draft.into())
    }

    /// `dialect` applies if the file has no `$schema`.
    fn open_as(&mut self, path: &Path, uri: String, dialect: Dialect) -> Option<Site<'a>> {
        let absolute = files::absolute(path);
        if let Some(&known) = self.by_path.get(&absolute) {
            return self.site(known?, "");
        }
        self.by_path.insert(absolute.clone(), None);
        let mut file = self.files.read(path).map_err(|problem| self.problems.push(problem)).ok()?;
        let name = absolute
            .strip_prefix(&self.base)
            .ok()
            .or(absolute.file_name().map(Path::new))
            .unwrap_or(path);
        let name = name.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        let patch = self
            .options
            .patches
            .iter()
            .find(|(own, _)| files::absolute(own) == absolute)
            .map(|own| &own.1);
        if let Some(patch) = patch {
            apply_patch(self.files, patch, &mut file.tree)
                .map_err(|problem| self.problems.push(problem))
                .ok()?;
        }
        let collection = collections::standard(&file.tree);
        let is_crd = collection == Some(Standard::Kubernetes);
        let before_completion = is_crd.then(|| file.tree.clone());
        if is_crd {
            let root = Site {
                document: DocumentId(0),
                pointer: String::new(),
                tree: &file.tree,
                resource: 0,
            };
            let versions =
                kubernetes::versions(&root).into_iter().map(|own| (own.site.pointer, own.key));
            for (pointer, key) in Vec::from_iter(versions) {
                resources::complete(&mut file.tree, &pointer, &key, self.options.cluster);
            }
        }
        let root = self.add(
            Document {
                before_completion,
                patch: patch.cloned(),
                path: path.into(),
                name,
                uri,
                is_built_in: false,
                collection,
                file,
                landmarks: OnceLock::new(),
            },
            dialect,
        );
        self.by_path.insert(absolute, Some(root.document));
        Some(root)
    }

    fn add(&mut self, document: Document, dialect: Dialect) -> Site<'a> {
        let id = DocumentId(self.documents.len());
        let document = &*self.arena.alloc(document);
        self.documents.push(document);
        let resource = self.add_resource(
            document.uri.clone(),
            id,
            String::new(),
            document.collection.map_or(dialect, Dialect::from),
        );
        let root =
            Site { document: id, pointer: String::new(), tree: &document.file.tree, resource };
        self.index(root.clone(), true);
        if document.collection.is_some_and(|standard| standard != Standard::Kubernetes) {
            let own_uri = root.text("$self").and_then(|uri| resolve::join(&document.uri, uri));
            self.by_uri.extend(own_uri.map(|uri| (uri, resource)));
            for site in openapi::outermost_schemas(&root) {
                self.index(site, true);
            }
        }
        root
    }

    fn add_resource(
        &mut self,
        uri: String,
        document: DocumentId,
        pointer: String,
        dialect: Dialect,
    ) -> usize {
        let index = self.resources.len();
        self.by_uri.entry(uri.clone()).or_insert(index);
        self.resources.push(Resource {
            uri,
            dialect,
            document,
            pointer,
            anchors: HashMap::new(),
            dynamic_anchors: Vec::new(),
        });
        index
    }

    /// The subschema at a pointer. One under a keyword that we do not know is indexed on demand.
    pub fn site(&mut self, document: DocumentId, pointer: &str) -> Option<Site<'a>> {
        if let Some(site) = self.sites.get(&(document, pointer.to_owned())) {
            return Some(site.clone());
        }
        let mut ancestors = pointer.rmatch_indices('/').map(|(end, _)| &pointer[..end]);
        let ancestor =
            ancestors.find_map(|ancestor| self.sites.get(&(document, ancestor.to_owned())))?;
        let (tree, _) = ancestor.tree.find(&pointer[ancestor.pointer.len()..])?;
        let site =
            Site { document, pointer: pointer.to_owned(), tree, resource: ancestor.resource };
        self.index(site, false);
        self.sites.get(&(document, pointer.to_owned())).cloned()
    }

    pub fn document_uris(&self) -> Vec<(String, DocumentId)> {
        let resources = self.by_uri.iter().map(|(uri, &resource)| (uri, &self.resources[resource]));
        resources
            .filter(|(_, resource)| resource.pointer.is_empty())
            .map(|(uri, resource)| (uri.clone(), resource.document))
            .collect()
    }

    /// `file#/pointer`, which unlike a `file:` URI is the same on every machine.
    pub fn resource_address(&self, resource: usize) -> String {
        let resource = &self.resources[resource];
        format!("{}#{}", self.documents[resource.document.0].name, resource.pointer)
    }

    pub fn place(&self, document: DocumentId, pointer: &str) -> Place {
        self.documents[document.0].place(pointer)
    }
}

impl Document {
    /// The place of a pointer, or of its nearest ancestor that exists.
    pub fn place(&self, pointer: &str) -> Place {
        let mut candidates = std::iter::once(pointer)
            .chain(pointer.rmatch_indices('/').map(|(end, _)| &pointer[..end]));
        let found = candidates.find_map(|pointer| self.file.tree.find(pointer));
        let offset = found.map_or(0, |(tree, key)| key.unwrap_or(tree.span).start);
        let text = &self.file.text;
        let landmarks = self.landmarks.get_or_init(|| Landmarks::new(text));
        Place {
            file: self.path.clone(),
            position: Some(landmarks.position(text, offset)),
            pointer: Some(pointer.to_owned()),
        }
    }

    /// The name without its extensions: `agent-import` for `agent-import.schema.json`.
    pub fn stem(&self) -> &str {
        stem(&self.name)
    }

    pub fn id(&self) -> Option<&str> {
        self.file.tree.get("$id").or_else(|| self.file.tree.get("id"))?.as_str()
    }

    /// The schema as JSON text, the same for every line ending.
    pub fn json_text(&self) -> String {
        if File::is_yaml(&self.path) || self.patch.is_some() || self.before_completion.is_some() {
            return pretty(self.file.tree.as_json()) + "\n";
        }
        self.file.text.replace("\r\n", "\n").replace('\r', "\n")
    }

    /// What the file and its patch say.
    pub fn written_tree(&self) -> &Tree<'static> {
        self.before_completion.as_ref().unwrap_or(&self.file.tree)
    }
}

#[cfg(not(feature = "patch"))]
fn apply_patch(_: &dyn Files, patch: &Path, _: &mut Tree<'static>) -> Result<(), Problem> {
    Err(Problem::new(patch, "this build cannot apply a patch")
        .with_remedy("turn on the feature `patch` of typetight-build or typetight-macro"))
}

fn stem(name: &str) -> &str {
    let name = name
        .rsplit_once('.')
        .filter(|_| files::has_schema_extension(Path::new(name)))
        .map_or(name, |(stem, _)| stem);
    name.strip_suffix(".schema").unwrap_or(name)
}

//! Following references from the root schemas, and making a node for each subschema on the way.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use typed_arena::Arena;

use super::respell::Extended;
use super::{
    Keyword, Model, NodeId, PatternId, Root, contradictions, directions, integer_formats,
    metaschema, selection, soundness,
};
use crate::digest::digest;
use crate::load::{DocumentId, Files, Listed, Loader, Site, Standard};
use crate::reading::Reading;
use crate::{Direction, Error, Formats, Problem};

/// For each dynamic anchor, the outermost resource that has it. Resolving `$dynamicRef` now, with
/// a copy of a subschema for each scope that it is reached in, leaves nothing dynamic to run.
pub(super) type Scope = Rc<BTreeMap<String, usize>>;

const MAX_SCOPES: usize = 256;

pub(super) struct Builder<'a> {
    pub loader: Loader<'a>,
    pub options: &'a Reading,
    pub model: Model,
    pub pattern_ids: HashMap<String, PatternId>,
    /// What is wrong with single nodes. It matters only if a root depends on them.
    pub faults: Vec<(NodeId, Problem)>,
    pub warnings: Vec<(NodeId, Problem)>,
    pub extended: Extended,
    /// The schemas of collections, with their names and keys.
    pub labels: Vec<(NodeId, String, String)>,
    /// The schemas of what travels one way.
    bodies: Vec<(NodeId, Direction)>,
    /// For the schema of a shared body and the pointer of a reference to that, the definition there.
    pub referring: HashMap<(NodeId, String), NodeId>,
    ids: HashMap<(DocumentId, String, Scope), NodeId>,
    scopes: HashMap<Scope, u32>,
    pending: VecDeque<(NodeId, Site<'a>, Scope)>,
}

pub(super) fn build(
    files: &dyn Files,
    base: &Path,
    paths: &[PathBuf],
    options: &Reading,
) -> Result<Model, Error> {
    // All are opened before any is read, so that each can refer to the others by `$id`.
    build_from(files, base, options, |loader| {
        let roots = paths.iter().filter_map(|path| loader.open(path)).collect();
        if paths.len() > 1 {
            loader.spread_standards();
        }
        roots
    })
}

pub(super) fn build_from(
    files: &dyn Files,
    base: &Path,
    options: &Reading,
    open: impl for<'a> FnOnce(&mut Loader<'a>) -> Vec<Site<'a>>,
) -> Result<Model, Error> {
    let arena = Arena::new();
    let mut builder = Builder {
        loader: Loader::new(&arena, files, base, options),
        options,
        model: Model::default(),
        pattern_ids: HashMap::new(),
        faults: Vec::new(),
        warnings: Vec::new(),
        extended: Extended::default(),
        labels: Vec::new(),
        bodies: Vec::new(),
        referring: HashMap::new(),
        ids: HashMap::new(),
        scopes: HashMap::new(),
        pending: VecDeque::new(),
    };
    for root in open(&mut builder.loader) {
        builder.add_root(root);
    }
    while let Some((id, site, scope)) = builder.pending.pop_front() {
        builder.parse(id, &site, &scope);
    }
    let Builder {
        mut loader, mut model, faults, mut warnings, extended, labels, mut bodies, ..
    } = builder;
    metaschema::check(&mut loader, &mut model.warnings);
    model.uris = loader.document_uris();
    let mut problems = loader.problems;
    model.set_documents(arena.into_vec());
    for (node, name, key) in labels.into_iter().rev() {
        model.nodes[node.0].annotations.name = Some(name);
        model.nodes[node.0].annotations.key = Some(key);
    }
    problems.extend(model.unknown_places("open-enums", &options.open_enums));
    let write_only = directions::write_only_properties(&model, &extended.nodes);
    let excused = extended.respell(&mut model, options, &mut warnings);
    problems.extend(match &options.entry {
        Some(entry) => selection::keep_one(&mut model, entry),
        None => selection::keep_only(&mut model, &options.only, false),
    });
    if options.entry.is_some() {
        let node = model.roots.first().map(|root| root.node);
        let by_place = |node: NodeId| {
            model[model[node].document].collection.and(directions::at(&model[node].pointer))
        };
        bodies = Vec::from_iter(
            node.and_then(|node| Some((node, options.direction.or_else(|| by_place(node))?))),
        );
    } else if !options.api_conventions && !options.has_operations {
        bodies.clear();
    }
    directions::direct(&mut model, &excused, &write_only, &bodies);
    let is_used = model.used();
    model.warnings.extend(
        warnings.into_iter().filter(|(node, _)| is_used[node.0]).map(|(_, warning)| warning),
    );
    let found = soundness::check(&mut model, faults);
    // Where the metaschema has reported a place, our own report of it is left out.
    let fresh: Vec<Problem> = found
        .into_iter()
        .filter(|fault| !problems.iter().any(|known| known.place() == fault.place()))
        .collect();
    problems.extend(fresh);
    Error::check(problems)?;
    model.warnings.extend(extended.review(&model, options));
    model.warnings.extend(contradictions::find(&model));
    model.warnings.extend(selection::strangers(&model));
    if options.integer_formats == Formats::Assert {
        integer_formats::assert(&mut model);
    }
    Ok(model)
}

impl<'a> Builder<'a> {
    fn add_root(&mut self, site: Site<'a>) {
        let node = self.node(site.clone(), &Scope::default());
        let scope = self.enter(&Scope::default(), site.resource);
        if let Some(pointer) = self.options.entry.as_ref().filter(|entry| entry.starts_with('/')) {
            let target = self
                .loader
                .resolve(&site, &format!("#{pointer}"))
                .map(|target| self.node(target, &scope));
            let file = self.loader.documents[site.document.0].path.as_path();
            match target {
                Ok(node) => self.model.roots.push(Root {
                    document: site.document,
                    node,
                    definitions: Vec::new(),
                    operations: Vec::new(),
                    has_type: true,
                }),
                Err(dangling) => self
                    .loader
                    .problems
                    .push(Problem::new(file, dangling.message).with_remedy(dangling.remedy)),
            }
            return;
        }
        let (listed, operations) = self.loader.listed(&site);
        let is_collection = self.loader.documents[site.document.0].collection.is_some();
        let has_type = !is_collection || listed.iter().any(|own| own.is_root);
        let mut definitions: Vec<NodeId> =
            listed.into_iter().map(|listed| self.labelled(node, listed, &scope)).collect();
        for keyword in ["$defs", "definitions"].into_iter().filter(|_| !is_collection) {
            let Some(holder) = site.tree.get(keyword).map(|tree| site.child(keyword, tree)) else {
                continue;
            };
            for member in holder.tree.members() {
                definitions.push(self.child(holder.child(&member.key, &member.value), &scope));
            }
        }
        for operation in &operations {
            definitions.extend(self.add_call(node, operation, &scope));
        }
        let operations =
            operations.into_iter().filter(|_| self.options.has_operations).map(|operation| {
                let is_outgoing = operation.is_outgoing;
                operation.map(&mut |schema, direction| {
                    let node = self.child(schema, &scope);
                    self.bodies.extend((!is_outgoing).then_some((node, direction)));
                    node
                })
            });
        let operations = operations.collect();
        self.model.roots.push(Root {
            document: site.document,
            node,
            definitions,
            operations,
            has_type,
        });
    }

    fn labelled(
        &mut self,
        root: NodeId,
        Listed { site, name, key, mut direction, is_body, referring_at, is_root: _ }: Listed<'a>,
        scope: &Scope,
    ) -> NodeId {
        let mut node = self.child(site, scope);
        if let Some(pointer) = referring_at {
            let label = format!("{} {name}", super::IMPLIED);
            let referring =
                self.model.invent(root, pointer.clone(), &label, vec![Keyword::Ref(node)]);
            self.referring.insert((node, pointer), referring);
            node = referring;
            direction = None;
        }
        self.labels.push((node, name, key));
        if is_body {
            self.model.bodies.insert(node);
        }
        self.bodies.extend(direction.map(|direction| (node, direction)));
        node
    }

    /// A file with one CRD stands for its stored version. Any other collection asserts nothing.
    pub fn parse_collection(&mut self, id: NodeId, site: &Site<'a>, scope: &Scope) {
        let is_crd =
            self.loader.documents[site.document.0].collection == Some(Standard::Kubernetes);
        if let Some(stored) =
            is_crd.then(|| self.loader.listed(site).0.into_iter().find(|own| own.is_root)).flatten()
        {
            self.model.nodes[id.0].annotations.name = Some(stored.name.clone());
            let stored = self.labelled(id, stored, scope);
            self.model.keywords_mut(id).push(Keyword::Ref(stored));
        }
    }

    /// The node for a subschema of another, which may be a resource of its own.
    pub fn child(&mut self, site: Site<'a>, scope: &Scope) -> NodeId {
        let indexed = self.loader.site(site.document, &site.pointer);
        self.node(indexed.unwrap_or(site), scope)
    }

    pub fn node(&mut self, site: Site<'a>, scope: &Scope) -> NodeId {
        let scope = self.enter(scope, site.resource);
        let key = (site.document, site.pointer.clone(), scope.clone());
        if let Some(&id) = self.ids.get(&key) {
            return id;
        }

        let number = self.scope_number(&scope);
        let id = self.model.add(site.document, site.pointer.clone(), number);
        self.ids.insert(key, id);
        if self.scopes.len() <= MAX_SCOPES {
            self.pending.push_back((id, site, scope));
        } else if self.loader.problems.is_empty() {
            let problem = Problem::new(
                self.loader.place(site.document, &site.pointer),
                format!("dynamic anchors combine in more than {MAX_SCOPES} ways"),
            );
            self.loader.problems.push(
                problem.with_remedy("use $anchor and $ref where nothing overrides the anchor"),
            );
        }
        id
    }

    fn enter(&self, scope: &Scope, resource: usize) -> Scope {
        let mut entered = scope.clone();
        for name in &self.loader.resources[resource].dynamic_anchors {
            if !entered.contains_key(name) {
                Rc::make_mut(&mut entered).insert(name.clone(), resource);
            }
        }
        entered
    }

    /// A number for the scope that does not depend on the order in which scopes are met.
    fn scope_number(&mut self, scope: &Scope) -> u32 {
        if scope.is_empty() {
            return 0;
        }
        let loader = &self.loader;
        *self.scopes.entry(scope.clone()).or_insert_with(|| {
            let bindings: Vec<String> = scope
                .iter()
                .map(|(name, &resource)| format!("{name}={}", loader.resource_address(resource)))
                .collect();
            digest(&bindings.join(" ")) as u32 | 1
        })
    }
}

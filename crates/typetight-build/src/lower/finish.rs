//! The start and the end of lowering: the roots, and then names, settings and layout.

use std::collections::{BTreeMap, HashSet};

use typetight_runtime::__private::closest;

use super::{Goal, Lowerer, Origin, Task, conditions, layout, traits};
use crate::Problem;
use crate::edition::Pass;
use crate::ir::{Alias, Program, Shape, Ty, TypeId};
use crate::load::DocumentId;
use crate::model::NodeId;
use crate::names::{self, Case, RESERVED_TYPES, Rank, Request, Trail, kind_label};

/// A root or a definition, and its type.
pub(super) struct Entry {
    pub origin: Origin,
    pub ty: Ty,
    /// Its index among the roots, if it is one.
    root: Option<usize>,
    is_courtesy: bool,
}

impl Entry {
    /// One more name for a shared type, which it gets only if nothing else wants it.
    pub fn courtesy(origin: Origin, id: TypeId) -> Self {
        Self { origin, ty: Ty::Named(id), root: None, is_courtesy: true }
    }
}

impl Lowerer<'_> {
    pub(super) fn roots(&mut self) -> Vec<Entry> {
        let model = self.model;
        let mut entries = Vec::new();
        for (index, root) in model.roots.iter().enumerate() {
            let node = if self.runs(Pass::Rootless) || !root.has_type {
                self.root_node(root)
            } else {
                Some(root.node)
            };
            let definitions =
                root.definitions.iter().filter(|&&definition| Some(definition) != node);
            let Some(node) = node else {
                entries.extend(definitions.map(|&definition| self.entry(definition, None)));
                continue;
            };
            let mut entry = self.entry(node, Some(index));
            entry.origin.rank = entry.origin.rank.min(self.origin_at(root.node).rank);
            // A document needs a type of its own crate, to carry the impls and the schema's `$id`.
            let is_own = |id| self.program.document_of(id, model) == root.document;
            if !matches!(entry.ty, Ty::Named(id) if is_own(id)) {
                let goal = Goal::of(vec![node]);
                let task = Task {
                    goal,
                    types: model[node].reach.possible,
                    origin: entry.origin.clone(),
                    atoms: Vec::new(),
                };
                entry.ty = Ty::Named(self.add(&task, Shape::Wrapper(entry.ty.clone())));
            }
            entries.push(entry);
            entries.extend(definitions.map(|&definition| self.entry(definition, None)));
        }
        entries
    }

    fn entry(&mut self, node: NodeId, root: Option<usize>) -> Entry {
        let origin = self.origin_at(node);
        Entry { ty: self.lower_all(vec![node], &origin), origin, root, is_courtesy: false }
    }

    pub(super) fn finish(mut self, mut entries: Vec<Entry>) -> (Program, Vec<Problem>) {
        self.reshape(&mut entries);
        let (courtesies, entries) = entries.into_iter().partition(|entry| entry.is_courtesy);
        self.name_types(entries);
        self.add_courtesies(courtesies);
        self.apply_choices();
        let is_compact = self.runs(Pass::Boxes);
        layout::add_boxes(&mut self.program, is_compact);
        traits::infer(&mut self.program, self.model);
        conditions::compile(&mut self.program, self.model);
        super::shortcuts::find(&mut self.program, self.model);
        (self.program, self.problems)
    }

    pub(super) fn namespace(&self, node: NodeId) -> Option<DocumentId> {
        (!self.choices.single_module).then(|| self.model[node].document)
    }

    /// An entry whose type is not named after it gets an alias.
    fn name_types(&mut self, entries: Vec<Entry>) {
        let model = self.model;
        let type_count = self.program.types.len();
        let mut roots = vec![None; model.roots.len()];
        let mut named = Vec::new();
        for Entry { origin, ty, root, .. } in entries {
            let anchor = origin.anchor;
            let is_namesake = |id: &TypeId| {
                self.origins[id.0].name == origin.name
                    && self.namespace(self.origins[id.0].anchor) == self.namespace(origin.anchor)
            };
            let index = match ty.solid().filter(is_namesake) {
                Some(id) => {
                    self.origins[id.0].rank = self.origins[id.0].rank.min(origin.rank);
                    id.0
                }
                None => {
                    self.program.aliases.push(Alias {
                        name: origin.name.clone(),
                        node: origin.anchor,
                        target: ty,
                    });
                    self.origins.push(origin);
                    self.origins.len() - 1
                }
            };
            named.push((anchor, index));
            root.into_iter().for_each(|root| roots[root] = Some(index));
        }

        let mut namespaces: BTreeMap<Option<DocumentId>, Vec<usize>> = BTreeMap::new();
        for (index, origin) in self.origins.iter().enumerate() {
            namespaces.entry(self.namespace(origin.anchor)).or_default().push(index);
        }
        for members in namespaces.into_values() {
            let mut requests: Vec<Request> = members
                .iter()
                .map(|&index| self.request(index, roots.contains(&Some(index))))
                .collect();
            if self.runs(Pass::TypeNames) {
                self.widen_requests(&members, &mut requests);
            }
            for (index, name) in
                members.into_iter().zip(names::assign(&requests, Case::Pascal, &RESERVED_TYPES))
            {
                match index.checked_sub(type_count) {
                    None => self.program.types[index].name.clone_from(&name),
                    Some(alias) => self.program.aliases[alias].name.clone_from(&name),
                }
                self.origins[index].name = name;
            }
        }
        self.program.definition_names = named
            .into_iter()
            .map(|(node, index)| (node, self.origins[index].name.clone()))
            .collect();
        self.program.root_names =
            roots.iter().map(|&index| Some(self.origins[index?].name.clone())).collect();
        for (root, index) in model.roots.iter().zip(roots) {
            self.attach_claims(root.node, index.unwrap_or(usize::MAX));
        }
    }

    fn add_courtesies(&mut self, entries: Vec<Entry>) {
        let key = |origin: &Origin| (self.namespace(origin.anchor), origin.name.clone());
        let taken: HashSet<_> = self.origins.iter().map(key).collect();
        let mut wishes: BTreeMap<_, Vec<Entry>> = BTreeMap::new();
        entries
            .into_iter()
            .for_each(|entry| wishes.entry(key(&entry.origin)).or_default().push(entry));
        for (key, mut entries) in wishes {
            let is_clear = entries.iter().all(|entry| entry.ty == entries[0].ty);
            if is_clear
                && !taken.contains(&key)
                && names::is_type_name(&key.1)
                && key.1.len() <= Trail::SHORT
            {
                let Entry { origin, ty, .. } = entries.swap_remove(0);
                self.program.aliases.push(Alias {
                    name: origin.name,
                    node: origin.anchor,
                    target: ty,
                });
            }
        }
    }

    fn request(&self, index: usize, is_root: bool) -> Request {
        let model = self.model;
        let Origin { name, rank, anchor, .. } = &self.origins[index];
        let definition = self.program.types.get(index);
        let types = definition.map_or(model[*anchor].reach.possible, |definition| definition.types);
        let mut parts = vec![model.address(*anchor), format!("{types:?}")];
        parts.extend(
            definition
                .into_iter()
                .flat_map(|definition| &definition.nodes)
                .map(|&node| model.address(node)),
        );
        let suffix =
            if RESERVED_TYPES.contains(&name.as_str()) { "Type".into() } else { kind_label(types) };
        Request {
            candidates: vec![name.clone(), format!("{name}{suffix}")],
            rank: if is_root { *rank.min(&Rank::Root) } else { *rank },
            // An empty identity wins every tie, so a root beats the parts that it passed its name
            // to.
            identity: if is_root { String::new() } else { parts.join(" ") },
        }
    }

    /// A hand-written type can only rule out every illegal value if it knows every condition.
    fn attach_claims(&mut self, root: NodeId, index: usize) {
        let model = self.model;
        let Some(claims) = self.choices.claims.get(&root) else { return };
        let Some(definition) = self
            .program
            .types
            .get_mut(index)
            .filter(|definition| matches!(definition.shape, Shape::Record(_)))
        else {
            let problem = Problem::new(
                model.place(root),
                "rules can only be claimed for a schema that becomes a struct",
            );
            return self.problems.push(
                problem.with_remedy("remove the claims; the generated type enforces the rules"),
            );
        };
        for check in definition
            .checks
            .iter()
            .filter(|&&check| !claims.iter().any(|claim| claim.covers(check)))
        {
            let pointer = check.pointer(model);
            let message =
                format!("the hand-written rules for {} do not cover this one", definition.name);
            let remedy =
                "enforce it in the hand-written type, and claim it under `rules` in typetight.toml";
            self.problems.push(
                Problem::new(model[model[check.node].document].place(&pointer), message)
                    .with_remedy(remedy),
            );
        }
        definition.custom.claims.clone_from(claims);
    }

    fn apply_choices(&mut self) {
        let model = self.model;
        let choices = self.choices;
        self.problems.extend(choices.ungranted());
        for ((document, _), chosen) in &choices.type_names {
            let is_it = |origin: &Origin| {
                origin.name == chosen.name
                    && origin.rank == Rank::Chosen
                    && model[origin.anchor].document == *document
            };
            if !self.origins.iter().any(is_it) {
                let problem = Problem::new(
                    chosen.place.clone(),
                    format!("no type could be named {}", chosen.name),
                );
                self.problems.push(problem.with_remedy(
                    "point at a subschema that has a type of its own; a reference has the type of \
                     its target",
                ));
            }
        }
        for definition in &mut self.program.types {
            definition.custom.derives.clone_from(&choices.common.derives);
            definition.custom.attributes.clone_from(&choices.common.attributes);
        }
        for (document, chosen, custom) in &choices.customs {
            let mut in_document = self.program.types.iter_mut().filter(|definition| {
                document.is_none_or(|own| own == model[definition.anchor].document)
            });
            if let Some(definition) = in_document.find(|definition| definition.name == chosen.name)
            {
                definition.custom.derives.extend_from_slice(&custom.derives);
                definition.custom.attributes.extend_from_slice(&custom.attributes);
                if custom.replacement.is_some() {
                    definition.custom.replacement.clone_from(&custom.replacement);
                    definition.custom.parameters.clear();
                }
                continue;
            }
            let meant = closest(
                &chosen.name,
                self.program.types.iter().map(|definition| definition.name.as_str()),
            );
            let remedy = meant.map_or_else(
                || "give its subschema that name under `names`".into(),
                |meant| format!("did you mean {meant}?"),
            );
            self.problems.push(
                Problem::new(
                    chosen.place.clone(),
                    format!("this schema has no type named {}", chosen.name),
                )
                .with_remedy(remedy),
            );
        }
    }
}

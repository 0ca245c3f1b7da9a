//! The verdicts on schemas, definitions and the versions of a CRD.

use std::collections::{HashMap, HashSet};

use typetight_schema::model::{Model, NodeId, Root};

use super::Break;
use super::comparer::{Comparer, Question};
use super::findings::{Cause, Finding, Outcome, Standing, Subject, members_of};
use super::unproved::reachable;

/// The keyword of a break that refuses nothing, since the schema itself is gone.
pub(super) const REMOVED: &str = "removed";

pub(super) struct Documents<'c> {
    pub comparer: &'c mut Comparer,
    pub is_declared_only: bool,
    /// The addresses of the subschemas that operations use. The verdicts on those speak for them.
    pub used_by_operations: &'c HashSet<String>,
}

/// What a definition is known by in every version of its file.
fn key(model: &Model, node: NodeId) -> &str {
    model[node].annotations.key.as_deref().unwrap_or(&model[node].pointer)
}

pub(super) fn name(model: &Model, node: NodeId) -> String {
    let stem = model[model[node].document].stem();
    match key(model, node) {
        "" => stem.into(),
        key => format!("{stem}#{key}"),
    }
}

/// The definitions of two roots by their keys, where either may lack one.
fn paired(model: &Model, old: &Root, new: &Root) -> Vec<[Option<NodeId>; 2]> {
    let mut earlier: HashMap<&str, NodeId> =
        old.definitions.iter().map(|&node| (key(model, node), node)).collect();
    let mut pairs = Vec::from_iter(
        new.definitions.iter().map(|&node| [earlier.remove(key(model, node)), Some(node)]),
    );
    let removed = old.definitions.iter().filter(|&&node| earlier.contains_key(key(model, node)));
    pairs.extend(removed.map(|&node| [Some(node), None]));
    pairs
}

impl Documents<'_> {
    /// `roots` are the versions of each file, by their indices in the joined model.
    pub fn compare(&mut self, roots: &[[Option<usize>; 2]]) -> Vec<Subject> {
        let model = &self.comparer.model;
        let mut schemas = Vec::new();
        let mut files = Vec::new();
        for versions in roots {
            match versions.map(|index| index.map(|index| &model.roots[index])) {
                [Some(old), Some(new)] if old.is_one_schema(model) && new.is_one_schema(model) => {
                    schemas.push([Some(old.node), Some(new.node)]);
                    files.push(([old.node, new.node], paired(model, old, new)));
                }
                [Some(old), Some(new)]
                    if !old.is_one_schema(model) && !new.is_one_schema(model) =>
                {
                    schemas.extend(paired(model, old, new));
                }
                [old, new] => {
                    schemas.extend(old.map(|root| [Some(root.node), None]));
                    schemas.extend(new.map(|root| [None, Some(root.node)]));
                }
            }
        }
        schemas
            .retain(|versions| !versions.iter().flatten().any(|&node| self.is_of_operation(node)));
        let mut subjects = self.judge(&schemas);

        let sound = subjects.iter().filter(|subject| subject.findings[0].is_empty());
        let sound: HashSet<NodeId> = sound.flat_map(|subject| subject.nodes.clone()).collect();
        for (roots, definitions) in files {
            subjects.extend(self.judge_definitions(roots, definitions, sound.contains(&roots[0])));
        }
        subjects
    }

    fn is_of_operation(&self, node: NodeId) -> bool {
        let model = &self.comparer.model;
        let is_component =
            model[node].annotations.key.as_ref().is_none_or(|key| key.starts_with('/'));
        (!is_component && !model.is_in_crd(node))
            || self.used_by_operations.contains(&model.address(node))
    }

    /// Each definition has a type of its own, so one that changed counts even if no document of the
    /// whole schema shows it.
    fn judge_definitions(
        &mut self,
        roots: [NodeId; 2],
        mut definitions: Vec<[Option<NodeId>; 2]>,
        is_whole_compatible: bool,
    ) -> Vec<Subject> {
        let Comparer { model, facts, .. } = &*self.comparer;
        let used: HashSet<NodeId> = roots.iter().flat_map(|&root| reachable(model, root)).collect();
        let is_told = |nodes: &[NodeId]| nodes.iter().all(|node| used.contains(node));
        definitions.retain(|versions| {
            let [Some(old), Some(new)] = *versions else { return false };
            !facts.are_alike(old, new)
                && !self.is_of_operation(old)
                && (is_whole_compatible || !is_told(&[old, new]))
        });
        let mut subjects = self.judge(&definitions);
        subjects.retain(|subject| {
            !is_told(&subject.nodes)
                || subject.findings[0].iter().any(|finding| finding.as_break().is_some())
        });
        subjects
    }

    fn judge(&mut self, schemas: &[[Option<NodeId>; 2]]) -> Vec<Subject> {
        let is_declared_only = self.is_declared_only;
        let question =
            |writer, reader| Question { writer, reader, is_declared_only, direction: None };
        let pairs = Vec::from_iter(schemas.iter().filter_map(|&[old, new]| old.zip(new)));
        let mut answers = self
            .comparer
            .answer(&Vec::from_iter(pairs.iter().map(|&(old, new)| question(old, new))));
        answers.extend(
            self.comparer
                .answer(&Vec::from_iter(pairs.iter().map(|&(old, new)| question(new, old)))),
        );

        let mut subjects = Vec::new();
        for &versions in schemas {
            let nodes = Vec::from_iter(versions.into_iter().flatten());
            let mut subject = Subject {
                name: name(&self.comparer.model, nodes[nodes.len() - 1]),
                nodes,
                ..Subject::default()
            };
            match versions {
                [Some(old), Some(new)] => {
                    subject.findings = [question(old, new), question(new, old)]
                        .map(|question| answers[&question].clone());
                    self.comparer.upgrade(old, new, &mut subject.findings[0]);
                    if self.comparer.model[new].pointer.is_empty()
                        || !self.comparer.facts.are_alike(old, new)
                    {
                        subject.standing = Standing::Listed;
                    }
                }
                [Some(old), None] => {
                    subject.standing = Standing::Removed;
                    subject.findings[0].push(self.removal(old));
                }
                [None, _] => subject.standing = Standing::Added,
            }
            subjects.push(subject);
        }
        subjects
    }

    fn removal(&mut self, node: NodeId) -> Finding {
        let example = self.comparer.example(node).unwrap_or_default();
        let model = &self.comparer.model;
        let place = model.place(node);
        let pointer = &model[node].pointer;
        let causes = match model.resource(node) {
            Some(resource) => {
                let entry = pointer.trim_end_matches("/schema/openAPIV3Schema");
                let of_version = members_of(&place.file, entry, &["name", "served", "storage"]);
                [
                    of_version,
                    members_of(&place.file, resource.spec_pointer, &["group", "names/kind"]),
                ]
                .concat()
            }
            None => vec![place.clone()],
        };
        let found = Break {
            example,
            pointer: String::new(),
            keyword: REMOVED,
            rule: place.clone(),
            place,
            is_reply: false,
        };
        Finding { outcome: Outcome::Break(found), cause: Cause::Places(causes) }
    }
}

//! Which edits brought a finding about.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::Value;
use typetight_runtime::__private::push_token;
use typetight_schema::model::{Keyword, Model, NodeId};

use super::claims::{Claim, Role};
use super::differences::Difference;
use super::findings::{Cause, is_within};
use crate::Place;

pub(super) struct Culprits<'a> {
    model: &'a Model,
    differences: &'a [Difference],
    claims: &'a [Claim],
    /// The edits that change a keyword of each subschema, or that add or remove it.
    by_node: HashMap<NodeId, Vec<usize>>,
    by_subject: HashMap<usize, BTreeSet<usize>>,
}

impl<'a> Culprits<'a> {
    pub fn new(model: &'a Model, differences: &'a [Difference], claims: &'a [Claim]) -> Self {
        let mut by_node: HashMap<NodeId, Vec<usize>> = HashMap::new();
        let mut by_subject: HashMap<usize, BTreeSet<usize>> = HashMap::new();
        for (edit, claim) in
            claims.iter().enumerate().filter(|(_, claim)| claim.role == Role::Compared)
        {
            for &node in claim.holders.iter().flatten().chain(&claim.subschemas) {
                by_node.entry(node).or_default().push(edit);
            }
            for &subject in &claim.subjects {
                by_subject.entry(subject).or_default().insert(edit);
            }
        }
        Self { model, differences, claims, by_node, by_subject }
    }

    /// The indices of the edits. Where the cause points at none, it is all that reach the subject.
    pub fn of(&self, cause: &Cause, subject: usize) -> BTreeSet<usize> {
        let found = match cause {
            Cause::Refusal { question, example, pointer, atom } => {
                let mut shown = BTreeMap::new();
                self.find_shown(
                    vec![question.writer, question.reader],
                    example,
                    String::new(),
                    &mut shown,
                );
                let nearest = self.nearest(&shown, pointer, &self.model.atom_place(*atom));
                if nearest.is_empty() {
                    self.below(&[question.writer, question.reader])
                } else {
                    nearest
                }
            }
            Cause::Places(places) => self.at(places),
            Cause::Below(nodes) => return self.below(nodes),
        };
        if found.is_empty() {
            self.by_subject.get(&subject).cloned().unwrap_or_default()
        } else {
            found
        }
    }

    fn at(&self, places: &[Place]) -> BTreeSet<usize> {
        let touches = |edit: usize, place: &Place| {
            self.relates(edit, place, |changed, cause| {
                is_within(changed, cause) || is_within(cause, changed)
            })
        };
        let edits =
            (0..self.claims.len()).filter(|&edit| self.claims[edit].role != Role::Annotation);
        edits.filter(|&edit| places.iter().any(|place| touches(edit, place))).collect()
    }

    /// Whether the pointers of an edit and of a place in the same file stand in a relation.
    fn relates(&self, edit: usize, place: &Place, relation: fn(&str, &str) -> bool) -> bool {
        let pointer = place.pointer.as_deref().unwrap_or_default();
        let mut ends = self.differences[edit].ends.iter().flatten();
        ends.any(|end| {
            relation(&end.pointer, pointer) && self.model[end.document].path == place.file
        })
    }

    fn below(&self, nodes: &[NodeId]) -> BTreeSet<usize> {
        let atoms = self.model.closure(nodes.to_vec(), Keyword::children);
        let children = atoms.iter().flat_map(|&atom| self.model[atom].children());
        children
            .chain(nodes.iter().copied())
            .filter_map(|node| self.by_node.get(&node))
            .flatten()
            .copied()
            .collect()
    }

    /// Of the edits that show in an example: those that wrote the refusing rule, or else those that
    /// show nearest to the refused value. A changed reference on the way there counts in any case.
    fn nearest(
        &self,
        shown: &BTreeMap<usize, Vec<String>>,
        refused: &str,
        rule: &Place,
    ) -> BTreeSet<usize> {
        let closeness = |edit: usize| {
            let common = |pointer: &String| {
                let shared = pointer
                    .split('/')
                    .zip(refused.split('/'))
                    .take_while(|(first, second)| first == second);
                (shared.count(), pointer == refused)
            };
            (
                self.relates(edit, rule, |changed, rule| is_within(rule, changed)),
                shown[&edit].iter().map(common).max(),
            )
        };
        let best = shown.keys().map(|&edit| closeness(edit)).max();
        let leads_there = |edit: usize| {
            self.claims[edit].path == ["$ref"]
                && shown[&edit].iter().any(|pointer| is_within(refused, pointer))
        };
        shown
            .keys()
            .copied()
            .filter(|&edit| Some(closeness(edit)) == best || leads_there(edit))
            .collect()
    }

    /// Notes each edit that makes a difference to a part of the value, with the pointers of those.
    fn find_shown(
        &self,
        mut nodes: Vec<NodeId>,
        value: &Value,
        pointer: String,
        shown: &mut BTreeMap<usize, Vec<String>>,
    ) {
        let model = self.model;
        let atoms = model.closure(nodes.clone(), Keyword::in_place);
        nodes.extend(atoms.iter().flat_map(|&atom| model[atom].in_place()));
        for node in nodes {
            for &edit in self.by_node.get(&node).into_iter().flatten() {
                let claim = &self.claims[edit];
                if claim.subschemas.contains(&node)
                    || (claim.subschemas.is_empty() && self.decides(claim, value))
                {
                    shown.entry(edit).or_default().push(pointer.clone());
                }
            }
        }
        let mut visit = |token: &str, child: &Value, schemas: Vec<NodeId>| {
            let mut pointer = pointer.clone();
            push_token(&mut pointer, token);
            self.find_shown(schemas, child, pointer, shown);
        };
        // These apply to members or items that only the value can tell.
        let loose = atoms.iter().filter_map(|&atom| match model[atom] {
            Keyword::UnevaluatedProperties(schema)
            | Keyword::UnevaluatedItems(schema)
            | Keyword::Contains { schema, .. } => Some(schema),
            _ => None,
        });
        for (key, member) in value.as_object().into_iter().flatten() {
            let schemas = atoms.iter().flat_map(|&atom| model.property_schemas(atom, key));
            visit(key, member, schemas.chain(loose.clone()).collect());
        }
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            let schemas = atoms.iter().filter_map(|&atom| model.item_schema(atom, index));
            visit(&index.to_string(), item, schemas.chain(loose.clone()).collect());
        }
    }

    /// Whether the changed keyword judges the value otherwise than before. For one that the model
    /// has in other words, such as `nullable`, its whole subschema is asked.
    fn decides(&self, claim: &Claim, value: &Value) -> bool {
        let model = self.model;
        let Some(keyword) = claim.path.first() else { return false };
        let named = claim.holders.each_ref().map(|holders| {
            let atoms = holders.iter().flat_map(|&holder| model.atoms(holder));
            Vec::from_iter(atoms.filter(|&atom| model[atom].name() == keyword))
        });
        let [before, after] = if named.iter().all(Vec::is_empty) {
            claim.holders.each_ref().map(|holders| {
                holders.first().is_none_or(|&holder| model.accepts(holder, value) == Some(true))
            })
        } else {
            named.map(|atoms| {
                atoms.iter().all(|&atom| model.atom_accepts(atom, value) == Some(true))
            })
        };
        before != after
    }
}

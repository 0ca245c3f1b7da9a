//! What a new version of a CRD breaks in a cluster, beyond the resources that its schema refuses.

use serde_json::Value;
use typetight_runtime::__private::push_token;
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

use super::Break;
use super::comparer::Comparer;
use super::findings::{Cause, Finding, Outcome, members_of};
use super::unproved::nodes_with_new_rules;
use crate::cluster::{Gate, RULE_KEYWORD};
use crate::solve::Formula;
use crate::{Place, Sampler};

/// How many resources are tried on a new rule, and how many changes of each.
const SAMPLES: usize = 12;
const MUTANTS: usize = 150;

/// The keyword of a break that refuses nothing, and leaves a resource without a value.
pub(super) const LOST_DEFAULT: &str = "default";

impl Comparer {
    /// Adds to the backward findings on the schema of a version.
    pub fn upgrade(&mut self, old: NodeId, new: NodeId, findings: &mut Vec<Finding>) {
        if self.model.resource(old).is_none() {
            return;
        }
        let metadata = self.metadata(old);
        let mut sampler = Sampler::of(std::mem::take(&mut self.model), old, 0);
        findings.extend(settings(&mut sampler, old, new));
        findings.extend(lost_defaults(&mut sampler, old, new));
        findings.extend(broken_rule(&mut sampler, old, new, &metadata));
        self.model = sampler.into_model();
        for finding in findings {
            if let Outcome::Break(found) = &mut finding.outcome {
                give_name(&mut found.example, &metadata);
            }
        }
    }

    /// Some `metadata` that the version accepts, which has a name.
    fn metadata(&mut self, version: NodeId) -> Value {
        let node = self.model.properties(version).and_then(|all| all.get("metadata")).copied();
        let Some(node) = node else { return Value::Null };
        self.find(vec![Formula::Node(node, true), Formula::Has("name", true)], None)
            .unwrap_or_default()
    }
}

/// The server creates no resource without a name.
fn give_name(resource: &mut Value, metadata: &Value) {
    if let Value::Object(members) = resource {
        members.entry("metadata").or_insert_with(|| metadata.clone());
    }
}

/// `cause` is the member of the place that has changed, or empty for the place itself.
fn at(example: Value, pointer: &str, keyword: &'static str, place: Place, cause: &str) -> Finding {
    let cause = Cause::Places(members_of(
        &place.file,
        place.pointer.as_deref().unwrap_or_default(),
        &[cause],
    ));
    let found = Break {
        example,
        pointer: pointer.into(),
        keyword,
        rule: place.clone(),
        place,
        is_reply: false,
    };
    Finding { outcome: Outcome::Break(found), cause }
}

/// A version that is no longer served, and a scope that has changed.
fn settings(sampler: &mut Sampler, old: NodeId, new: NodeId) -> Option<Finding> {
    let model = sampler.model();
    let (before, after) = (model.resource(old)?, model.resource(new)?);
    let (pointer, keyword, place) = if before.is_served() && !after.is_served() {
        ("/apiVersion", "served", model[new].pointer.replace("/schema/openAPIV3Schema", "/served"))
    } else if before.is_namespaced() != after.is_namespaced() {
        ("/metadata", "scope", format!("{}/scope", after.spec_pointer))
    } else {
        return None;
    };
    let place = model[model[new].document].place(&place);
    Some(at(sampler.smallest().unwrap_or_default(), pointer, keyword, place, ""))
}

fn lost_defaults(sampler: &mut Sampler, old: NodeId, new: NodeId) -> Vec<Finding> {
    let mut lost = Vec::new();
    find_lost_defaults(sampler.model(), [old, new], String::new(), &mut lost);
    let full = lost.first().and_then(|_| sampler.full()).unwrap_or_default();
    let proof = |(holder, key, place): (String, String, Place)| {
        let mut example = full.clone();
        if let Some(Value::Object(members)) = example.pointer_mut(&holder) {
            members.remove(&key);
        }
        let mut pointer = holder;
        push_token(&mut pointer, &key);
        at(example, &pointer, LOST_DEFAULT, place, LOST_DEFAULT)
    };
    lost.into_iter().map(proof).collect()
}

/// For each, the pointer of its object in a resource, its key, and its place in the new version.
fn find_lost_defaults(
    model: &Model,
    nodes: [NodeId; 2],
    pointer: String,
    lost: &mut Vec<(String, String, Place)>,
) {
    let [before, after] = nodes.map(|node| model.closure(vec![node], Keyword::in_place));
    let structural = |atoms: &[Atom], key: Option<&str>| {
        atoms.iter().find_map(|&atom| match key {
            Some(key) => model
                .property_schemas(atom, key)
                .pop()
                .filter(|_| matches!(model[atom], Keyword::Properties(_))),
            None if matches!(model[atom], Keyword::Items(_) | Keyword::AdditionalProperties(_)) => {
                model[atom].children().pop()
            }
            None => None,
        })
    };
    let keys = before
        .iter()
        .find_map(|atom| model.properties(atom.node))
        .into_iter()
        .flat_map(|all| all.keys());
    for key in keys.map(|key| Some(key.as_str())).chain([None]) {
        let (Some(old), Some(new)) = (structural(&before, key), structural(&after, key)) else {
            continue;
        };
        let [had, has] = [old, new].map(|node| model[node].annotations.default.is_some());
        if let Some(key) = key.filter(|_| had && !has) {
            lost.push((pointer.clone(), key.into(), model.place(new)));
        }
        let mut inner = pointer.clone();
        push_token(&mut inner, key.unwrap_or("0"));
        // A CRD that the server accepts has no references, and so no cycles.
        if model[old].pointer.len() > model[nodes[0]].pointer.len() {
            find_lost_defaults(model, [old, new], inner, lost);
        }
    }
}

fn broken_rule(
    sampler: &mut Sampler,
    old: NodeId,
    new: NodeId,
    metadata: &Value,
) -> Option<Finding> {
    let model = sampler.model();
    nodes_with_new_rules(model, old, new).first()?;
    let before = Gate::of(model, old)?;
    let after = Gate::of(model, new)?;
    (0..SAMPLES).find_map(|round| {
        let start = match round {
            0 => sampler.smallest(),
            1 => sampler.full(),
            _ => sampler.varied(round % 2 == 0),
        }?;
        (0..MUTANTS).find_map(|count| {
            let mut resource = if count == 0 { start.clone() } else { sampler.mutate(&start) };
            give_name(&mut resource, metadata);
            let model = sampler.model();
            let found = after.judge(model, &resource);
            let broken = found.iter().find(|violation| {
                violation.keyword() == RULE_KEYWORD && !violation.is_undecided()
            })?;
            let place = model[model[new].document].place(broken.schema_pointer());
            (before.judge(model, &resource).is_empty())
                .then(|| at(resource, broken.pointer(), RULE_KEYWORD, place, ""))
        })
    })
}

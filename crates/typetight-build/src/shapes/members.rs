//! What an object that becomes a struct is made of.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;
use typetight_schema::model::{Atom, Keyword, NodeId, PatternId};

use super::Shaper;
use super::goals::Goal;
use super::objects::Applicators;
use super::sketches::{Preview, Sketch};
use crate::ir::Ty;

#[derive(Default)]
pub struct Members<'m> {
    /// Those that need a field.
    pub properties: Vec<Property<'m>>,
    /// The required properties that have one value.
    pub fixed: Vec<(&'m str, Value)>,
    /// Keys that must be absent, though one of `others` would take them.
    pub forbidden: Vec<&'m str>,
    pub others: Vec<OtherKeys>,
    /// The keywords that the members do not enforce.
    pub left: Vec<Atom>,
}

pub struct Property<'m> {
    pub key: &'m str,
    /// The subschemas that always apply to it.
    pub nodes: Vec<NodeId>,
    /// If those allow any value, the ones that apply under some condition.
    pub conditional: Vec<NodeId>,
    pub is_required: bool,
}

/// The keys without a field that match a pattern, or else all that are left.
pub struct OtherKeys {
    pub pattern: Option<PatternId>,
    pub nodes: Vec<NodeId>,
}

impl<'m> Shaper<'m> {
    /// `goal` is one whose sketch is a record.
    pub(super) fn members(&mut self, goal: &Goal) -> Rc<Members<'m>> {
        if let Some(members) = self.members.get(goal) {
            return members.clone();
        }
        let members = Rc::new(self.list_members(goal));
        self.members.insert(goal.clone(), members.clone());
        members
    }

    fn list_members(&mut self, goal: &Goal) -> Members<'m> {
        let model = self.model;
        let mut task = self.task(goal);
        let applicators = Applicators::take(model, &mut task);
        // A stored resource may have a `spec` that no type can hold, and must still be read.
        let is_resource = self.is_resource(goal);
        let has_field = |key: &&String| {
            !is_resource || ["apiVersion", "kind", "metadata"].contains(&key.as_str())
        };
        let listed = task.atoms.iter().flat_map(|&atom| model.required_keys(atom));
        let required: IndexSet<&str> = listed.filter(has_field).map(String::as_str).collect();
        task.take(model, |_, keyword| match keyword {
            Keyword::Required(keys) if keys.iter().all(|key| has_field(&key)) => Some(()),
            _ => None,
        });
        let mut conditional: IndexMap<&str, Vec<NodeId>> = IndexMap::new();
        for (key, node) in model.declared(&model.conditional_closure(&task.atoms)) {
            conditional.entry(key).or_default().push(node);
        }
        let mut keys = IndexSet::<&str>::from_iter(applicators.declared_keys());
        keys.extend(required.iter().chain(conditional.keys()));

        let mut members = Members { left: task.atoms, ..Members::default() };
        for key in keys {
            let property = Property {
                key,
                nodes: applicators.for_key(key),
                conditional: conditional.swap_remove(key).unwrap_or_default(),
                is_required: required.contains(key),
            };
            self.add_property(&mut members, property);
        }
        for pattern in applicators.patterns.iter().copied().map(Some).chain([None]) {
            members.others.push(OtherKeys { pattern, nodes: applicators.for_others(pattern) });
        }
        // A key that no map takes is refused anyway.
        while members.others.pop_if(|keys| self.is_never(&Goal::of(keys.nodes.clone()))).is_some() {
        }
        if members.others.is_empty() {
            members.forbidden.clear();
        }
        members
    }

    /// Whether the goal is a version of a CRD that kube-rs is to read.
    pub(super) fn is_resource(&self, goal: &Goal) -> bool {
        self.choices.serves_kube
            && self
                .model
                .conjuncts(&goal.nodes)
                .into_iter()
                .any(|node| self.model.resource(node).is_some())
    }

    fn add_property(&mut self, members: &mut Members<'m>, mut property: Property<'m>) {
        let preview = self.preview_anywhere(Goal::of(property.nodes.clone()));
        if !preview.is(&Ty::Any) {
            self.program.typed_properties.extend(&property.nodes);
            self.program.typed_properties.extend(property.conditional.drain(..));
        }
        if !property.is_required && preview.is(&Ty::Never) {
            members.forbidden.push(property.key);
        } else if let Some(value) = self.fixed_value(&property, &preview) {
            members.fixed.push((property.key, value));
        } else {
            members.properties.push(property);
        }
    }

    /// The one scalar of a required property, unless the user asks for its field or its type.
    fn fixed_value(&self, property: &Property<'_>, preview: &Preview) -> Option<Value> {
        let has_name = |&node: &NodeId| self.choices.field_name(self.model, node).is_some();
        if !property.is_required || preview.is_wanted || property.nodes.iter().any(has_name) {
            return None;
        }
        if preview.is(&Ty::Null) {
            return Some(Value::Null);
        }
        let Sketch::Listed(values) = &*preview.sketch else { return None };
        let [only] = &values[..] else { return None };
        let is_scalar = only.value.is_string() || only.value.is_i64() || only.value.is_boolean();
        (is_scalar && !preview.is_optional).then(|| only.value.clone())
    }

    /// The members of the struct that a goal gets, if the user has no say in that.
    pub(super) fn members_of_plain_record(&mut self, preview: &Preview) -> Option<Rc<Members<'m>>> {
        let is_plain =
            matches!(*preview.sketch, Sketch::Record) && !preview.is_optional && !preview.is_wanted;
        is_plain.then(|| self.members(&preview.goal))
    }

    /// The description of a property is that of its first subschema with one.
    pub(super) fn property_description(&self, nodes: &[NodeId]) -> Option<String> {
        let model = self.model;
        let mut described = nodes.iter().flat_map(|&node| [node, model.essence(node)]);
        described.find_map(|node| model[node].annotations.text()).map(str::to_owned)
    }
}

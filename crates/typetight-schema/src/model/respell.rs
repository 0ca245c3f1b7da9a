//! What OpenAPI and Kubernetes say in words of their own, said in JSON Schema's once all subschemas
//! are read.

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use typetight_runtime::__private::Types;

use super::directions::OneWay;
use super::discriminators::{self, Discriminator};
use super::{
    Annotations, Keyword, Model, NodeId, Role, conventions, directions, inheritance, open_enums,
};
use crate::load::DocumentId;
use crate::{Problem, Reading};

/// What parsing has met of other standards.
#[derive(Default)]
pub(super) struct Extended {
    pub nodes: Vec<NodeId>,
    pub nullable: Vec<NodeId>,
    /// The enums that say of themselves that more values will come.
    pub open: Vec<NodeId>,
    pub discriminators: Vec<Discriminator>,
    /// The tag that a subschema states for itself.
    pub tags: HashMap<NodeId, String>,
    /// The files whose components have all been read.
    pub searched: HashSet<DocumentId>,
}

impl Extended {
    pub fn respell(
        &self,
        model: &mut Model,
        options: &Reading,
        warnings: &mut Vec<(NodeId, Problem)>,
    ) -> Vec<OneWay> {
        model.is_respelled = !self.nodes.is_empty()
            || options.assume_objects
            || options.open_enums.applies_anywhere();
        let excused =
            Vec::from_iter(self.nodes.iter().flat_map(|&node| directions::excuse(model, node)));
        if options.assume_objects {
            conventions::assume_objects(model, &Vec::from_iter((0..model.nodes.len()).map(NodeId)));
        } else if options.api_conventions && !self.nodes.is_empty() {
            conventions::assume_objects(model, &self.nodes);
        }
        self.open.iter().for_each(|&node| open_enums::open_enum(model, node));
        discriminators::apply(model, self, warnings);
        if options.api_conventions && !self.discriminators.is_empty() {
            conventions::fix_tags(model);
        }
        if options.api_conventions {
            inheritance::close_over_parents(model, &self.nodes);
        }
        let closed_copies = open_enums::open(model, &options.open_enums);
        for &node in &self.nullable {
            admit_null(model, node);
            if let Some(&copy) = closed_copies.get(&node) {
                admit_null(model, copy);
            }
        }
        excused
    }

    /// The warnings that take a sound model.
    pub fn review(&self, model: &Model, options: &Reading) -> Vec<Problem> {
        let is_used = model.used();
        let nodes = || self.nodes.iter().copied().filter(|node| is_used[node.0]);
        let misfit = |&node: &NodeId| {
            model[node]
                .annotations
                .examples
                .iter()
                .any(|example| model.accepts(node, example) == Some(false))
        };
        let warning = |node: NodeId| {
            Problem::new(model.place(node), "an example does not fit its schema")
                .with_remedy("correct the example or the schema")
        };
        let mut warnings: Vec<Problem> = nodes().filter(misfit).map(warning).collect();
        let rules = |node: NodeId| model[node].annotations.unenforced.len();
        let runs_rules = options.cluster == crate::Cluster::Admission;
        warnings.extend(nodes().find(|&node| !runs_rules && rules(node) > 0).map(|first| {
            let count: usize = nodes().map(rules).sum();
            let message =
                format!("{count} CEL {} not run", if count == 1 { "rule is" } else { "rules are" });
            Problem::new(model.place(first), message).with_remedy(
                "the API server enforces them, and the rustdoc of each type lists its own",
            )
        }));
        warnings
    }
}

fn admit_null(model: &mut Model, node: NodeId) {
    let applies_others =
        |keyword: &Keyword| keyword.concerns() == Types::ALL && !keyword.children().is_empty();
    if model.keywords(node).iter().any(applies_others) {
        let solid = model.move_keywords(node, Role::Plain);
        let null = model.imply(node, "nullable", "", vec![Keyword::Type(Types::NULL)]);
        return model.keywords_mut(node).push(Keyword::AnyOf(vec![solid, null]));
    }
    for keyword in model.keywords_mut(node) {
        if let Keyword::Type(types) = keyword {
            *types = types.or(Types::NULL);
        } else if let Some(values) =
            keyword.values().filter(|values| !values.contains(&Value::Null))
        {
            *keyword = Keyword::Enum([values, &[Value::Null]].concat().into());
        }
    }
}

impl Model {
    /// Gives the keywords of a node to a new one at the same place.
    pub(super) fn move_keywords(&mut self, node: NodeId, role: Role) -> NodeId {
        let keywords = std::mem::take(self.keywords_mut(node));
        let label = if role == Role::Base { "base" } else { "not null" };
        let moved = self.invent(node, self[node].pointer.clone(), label, keywords);
        self.nodes[moved.0].annotations =
            Annotations { role, key: None, default: None, ..self[node].annotations.clone() };
        moved
    }
}

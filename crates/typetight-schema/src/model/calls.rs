//! What the operations of a description mean for its types: which belong to a call, and how they travel.

use std::collections::{HashMap, HashSet};

use typetight_runtime::__private::{Location, Style};

use super::build::{Builder, Scope};
use super::{Model, NodeId};
use crate::load::{Media, Operation, Site};
use crate::{Direction, graph};

#[derive(Clone, Default)]
pub struct Calls {
    /// The operations that the API serves.
    pub all: Vec<Call>,
    /// For the objects of parameters, and for forms.
    pub wires: HashMap<NodeId, Wire>,
    /// The bodies in a media type that is neither JSON nor a form.
    opaque: HashSet<NodeId>,
    /// What a client sends, and what it gets.
    sent: Vec<NodeId>,
    received: Vec<NodeId>,
}

#[derive(Clone)]
pub struct Call {
    pub id: String,
    pub method: String,
    pub path: String,
    /// The node of the description.
    pub description: NodeId,
    /// The object of its path parameters.
    pub path_object: Option<NodeId>,
    /// The definitions for its parameters, its body and its responses.
    pub definitions: Vec<NodeId>,
}

#[derive(Clone)]
pub struct Wire {
    pub location: Location,
    pub styles: Vec<(String, Style)>,
}

impl<'a> Builder<'a> {
    /// Returns the definitions for its parameters.
    pub(super) fn add_call(
        &mut self,
        root: NodeId,
        operation: &Operation<Site<'a>>,
        scope: &Scope,
    ) -> Vec<NodeId> {
        let mut objects = Vec::new();
        if operation.caller.is_none() {
            objects = self.parameter_objects(root, operation, scope);
        }
        let parameters = Vec::from_iter(objects.iter().map(|&(node, _)| node));
        self.model.calls.travel(operation.direction(Direction::Request)).extend(&parameters);
        let mut definitions = parameters.clone();
        let request = operation.request.iter().map(|message| (message, Direction::Request));
        let responses =
            operation.responses.iter().map(|(_, message)| (message, Direction::Response));
        for (message, direction) in request.chain(responses) {
            for media in &message.contents {
                for site in media.schema.iter().chain(&media.item) {
                    let node = self.child(site.clone(), scope);
                    self.model.calls.add_body(node, media, operation.direction(direction));
                    let referring = self.referring.get(&(node, message.entry.pointer.clone()));
                    definitions.push(*referring.unwrap_or(&node));
                }
            }
        }
        if !operation.is_outgoing && operation.caller.is_none() {
            self.model.calls.all.push(Call {
                id: operation.id.clone(),
                method: operation.method.clone(),
                path: operation.path.clone(),
                description: root,
                path_object: objects
                    .iter()
                    .find(|(_, location)| *location == "path")
                    .map(|&(node, _)| node),
                definitions,
            });
        }
        parameters
    }
}

impl Calls {
    fn travel(&mut self, direction: Option<Direction>) -> &mut Vec<NodeId> {
        if direction == Some(Direction::Request) { &mut self.sent } else { &mut self.received }
    }

    fn add_body<S>(&mut self, node: NodeId, media: &Media<S>, direction: Option<Direction>) {
        self.travel(direction).push(node);
        if media.is_form() {
            let styles =
                media.encodings.iter().map(|encoding| (encoding.key.clone(), encoding.style));
            self.wires.insert(node, Wire { location: Location::Pairs, styles: styles.collect() });
        } else if !media.kind.contains("json") {
            self.opaque.insert(node);
        }
    }
}

impl Model {
    /// Whether a definition is a body of bytes, which need not be text.
    pub fn is_binary_body(&self, node: NodeId) -> bool {
        if self.calls.opaque.is_empty() || !self.bodies.contains(&node) {
            return false;
        }
        let parts = self.conjuncts(&[node]);
        parts.iter().any(|part| self.calls.opaque.contains(part))
            && parts.iter().any(|&part| self[part].annotations.format.as_deref() == Some("binary"))
    }

    /// For each subschema, whether a client sends its values and never gets any.
    pub(super) fn only_sent(&self) -> Vec<bool> {
        let edges = self.edges();
        let [sent, received] = [&self.calls.sent, &self.calls.received]
            .map(|nodes| graph::reachable(&edges, nodes.iter().map(|node| node.0)));
        sent.into_iter()
            .zip(received)
            .map(|(is_sent, is_received)| is_sent && !is_received)
            .collect()
    }
}

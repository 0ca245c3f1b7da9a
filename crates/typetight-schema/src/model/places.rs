//! Which subschemas a setting is for.

use typetight_runtime::__private::quoted;

use super::{Model, NodeId};
use crate::{Places, Problem, graph};

impl Model {
    /// For each node, whether it stands at or below one of the places, or is referred to from there.
    pub fn within(&self, places: &Places) -> Vec<bool> {
        if places.addresses.is_empty() || places.is_everywhere {
            return vec![places.is_everywhere; self.nodes.len()];
        }
        let is_named =
            |&node: &usize| places.addresses.iter().any(|own| self.is_below(NodeId(node), own));
        graph::reachable(&self.edges(), (0..self.nodes.len()).filter(is_named))
    }

    /// An error for each place of `setting` that has no subschema.
    pub fn unknown_places(&self, setting: &str, places: &Places) -> Vec<Problem> {
        let is_unknown = |address: &&String| {
            !(0..self.nodes.len()).any(|node| self.is_below(NodeId(node), address))
        };
        let problem = |address: &String| {
            let message =
                format!("{setting} names {}, where there is no subschema", quoted(address));
            let problem = Problem::new(self[self.roots.first()?.document].path.as_path(), message);
            Some(
                problem.with_remedy(
                    "give a JSON Pointer, such as /$defs/Order or order.json#/$defs/Id",
                ),
            )
        };
        places.addresses.iter().filter(is_unknown).filter_map(problem).collect()
    }

    fn is_below(&self, node: NodeId, address: &str) -> bool {
        let split = address.split_once('#').filter(|_| !address.starts_with('/'));
        let (file, pointer) = split.unwrap_or(("", address));
        let Some(rest) = self[node].pointer.strip_prefix(pointer) else { return false };
        let document = self[node].document;
        let is_its_file = match file {
            "" => self.roots.iter().any(|root| root.document == document),
            name => self[document].name == name,
        };
        is_its_file && (rest.is_empty() || rest.starts_with('/'))
    }
}

//! What a client or a server writes: the properties that its description declares, and no others.
//!
//! By the letter of a schema an open object may hold any key with any value, so each new optional
//! property would be a break.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Keyword, Model, NodeId, WorkingCopy};

use super::comparer::Comparer;
use crate::Direction;
use crate::solve::Facts;

/// It stands for all the keys that `additionalProperties: true` invites.
const ANY_KEY: &str = "additionalProperty";

impl Comparer {
    /// Runs with the objects of one version limited to what they are written with. Those that are the
    /// same in both stay as they are, so that the search still sees that at once.
    pub fn as_written<R>(
        &mut self,
        is_new: bool,
        direction: Direction,
        run: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let is_own = |node: &NodeId| (node.0 >= self.old_nodes) == is_new;
        let (own, others): (Vec<_>, Vec<_>) = self.model.used_nodes().into_iter().partition(is_own);
        let known = HashSet::<_>::from_iter(others.iter().map(|&node| self.facts.class(node)));
        let keywords = own.iter().flat_map(|&node| self.model.keywords(node));
        let values = keywords.filter(|own| own.in_place().is_empty()).flat_map(Keyword::children);
        let bodies =
            self.model.roots.iter().flat_map(|root| root.operation_schemas()).filter(is_own);
        let changed = values.chain(bodies).filter(|&node| !known.contains(&self.facts.class(node)));
        let changed = BTreeSet::from_iter(changed);

        let mut model = WorkingCopy::new(std::mem::take(&mut self.model));
        let limit = |node: NodeId| {
            let keys = Keyword::Enum(written_keys(&model, node, direction)?.into());
            Some((
                node,
                Keyword::PropertyNames(model.invent(
                    node,
                    model[node].pointer.clone(),
                    "keys",
                    vec![keys],
                )),
            ))
        };
        let limits = Vec::from_iter(changed.into_iter().filter_map(limit));
        self.model = model.finish();
        limits.iter().for_each(|(node, keyword)| self.model.push_front(*node, keyword.clone()));
        self.refresh();
        let result = run(self);
        limits.iter().for_each(|(node, _)| self.model.pop_front(*node));
        self.refresh();
        result
    }

    fn refresh(&mut self) {
        self.model = WorkingCopy::new(std::mem::take(&mut self.model)).finish();
        self.facts = Facts::of(&self.model);
    }
}

/// `None` for what is no object, or is a map.
fn written_keys(model: &Model, node: NodeId, direction: Direction) -> Option<Vec<Value>> {
    let mut keys = BTreeSet::new();
    let mut is_object = false;
    for atom in model.closure(vec![node], Keyword::in_place) {
        match &model[atom] {
            Keyword::Type(types) => is_object |= types.contains(Types::OBJECT),
            Keyword::Required(required) => keys.extend(required.iter().map(String::as_str)),
            Keyword::Properties(properties) => {
                is_object = true;
                let is_written = |property: NodeId| {
                    model
                        .conjuncts(&[property])
                        .into_iter()
                        .map(|part| &model[part].annotations)
                        .all(|own| {
                            if direction == Direction::Request {
                                !own.read_only
                            } else {
                                !own.write_only
                            }
                        })
                };
                keys.extend(
                    properties.iter().filter(|own| is_written(own.1)).map(|own| own.0.as_str()),
                );
            }
            Keyword::AdditionalProperties(rest) if model.accepts_anything(*rest) => {
                _ = keys.insert(ANY_KEY)
            }
            Keyword::AdditionalProperties(rest) if model[*rest].types.possible == Types::NONE => {}
            Keyword::AdditionalProperties(_)
            | Keyword::PatternProperties(_)
            | Keyword::MinProperties(1..) => return None,
            _ => {}
        }
    }
    is_object.then(|| keys.into_iter().map(Value::from).collect())
}

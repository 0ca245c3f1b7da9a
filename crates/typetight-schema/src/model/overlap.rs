//! Proofs that no value meets some subschemas together. A proof may fail, but is never wrong.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use serde_json::Value;
use typetight_runtime::__private::{AsJson, Types};

use super::{Atom, Keyword, Model, NodeId};

/// How far a proof goes into properties and items.
const MAX_DEPTH: usize = 2;

/// The most unions that a proof splits within one another.
const MAX_SPLITS: usize = 12;

pub struct Prover<'m> {
    model: &'m Model,
    /// How many more keywords its proofs may look at.
    budget: usize,
}

/// Keys that a proof may take to be absent from an object.
pub struct Absent<'a, 'm> {
    /// It may pick any but these.
    pub declared: &'a HashSet<&'m str>,
    pub picked: IndexSet<&'m str>,
}

/// The subschemas for some keys, without going through every keyword for each key.
struct MemberSchemas<'m> {
    declared: HashMap<&'m str, Vec<NodeId>>,
    /// The keywords that are asked for each key.
    others: Vec<Atom>,
}

impl<'m> MemberSchemas<'m> {
    fn of(model: &'m Model, atoms: &[Atom], keys: &IndexSet<&str>) -> Self {
        let mut members = Self { declared: HashMap::new(), others: Vec::new() };
        for &atom in atoms {
            match &model[atom] {
                Keyword::Properties(properties) if properties.len() < keys.len() => {
                    for (key, node) in properties.iter() {
                        members.declared.entry(key).or_default().push(*node);
                    }
                }
                Keyword::Properties(_)
                | Keyword::PatternProperties(_)
                | Keyword::AdditionalProperties(_) => members.others.push(atom),
                _ => {}
            }
        }
        members
    }

    fn of_key(&self, model: &Model, key: &str) -> Vec<NodeId> {
        let mut nodes = self.declared.get(key).cloned().unwrap_or_default();
        nodes.extend(self.others.iter().flat_map(|&atom| model.property_schemas(atom, key)));
        nodes
    }
}

impl<'m> Prover<'m> {
    pub fn new(model: &'m Model, budget: usize) -> Self {
        Self { model, budget }
    }

    /// Whether no value of these types meets all the keywords.
    pub fn is_empty(
        &mut self,
        atoms: &[Atom],
        types: Types,
        absent: Option<&mut Absent<'_, 'm>>,
    ) -> bool {
        self.prove(atoms, types, 0, 0, absent)
    }

    /// Whether an object that the keywords accept may have this value under the key.
    pub fn may_have(&mut self, atoms: &[Atom], key: &str, value: &Value) -> bool {
        let model = self.model;
        if !self.spend(atoms.len()) {
            return true;
        }
        atoms.iter().all(|&atom| match model[atom].branches() {
            Some(branches) => branches.iter().any(|&branch| {
                model[branch].types.possible.contains(Types::OBJECT)
                    && self.may_have(&model.flatten(&[branch]), key, value)
            }),
            None => (model.property_schemas(atom, key).into_iter())
                .all(|node| model.accepts(node, value) != Some(false)),
        })
    }

    /// Whether no object that has the key meets all the keywords.
    pub fn rules_out(&mut self, atoms: &[Atom], key: &str) -> bool {
        let model = self.model;
        let nodes = atoms.iter().flat_map(|&atom| model.property_schemas(atom, key));
        self.spend(atoms.len()) && self.has_no_value(&Vec::from_iter(nodes), 0)
    }

    fn spend(&mut self, cost: usize) -> bool {
        self.budget = self.budget.saturating_sub(cost + 1);
        self.budget > 0
    }

    fn prove(
        &mut self,
        atoms: &[Atom],
        types: Types,
        depth: usize,
        splits: usize,
        mut absent: Option<&mut Absent<'_, 'm>>,
    ) -> bool {
        let model = self.model;
        let mut types = atoms
            .iter()
            .fold(types, |types, &atom| types.and(model.types_of(&model[atom]).possible));
        if types == Types::NONE || !self.spend(atoms.len()) {
            return types == Types::NONE;
        }
        if let Some(values) =
            atoms.iter().filter_map(|&atom| model[atom].values()).min_by_key(|values| values.len())
        {
            let is_refused = |value: &Value| {
                !types.overlaps(Types::of(value.as_json()))
                    || atoms.iter().any(|&atom| model.atom_accepts(atom, value) == Some(false))
            };
            return self.spend(values.len()) && values.iter().all(is_refused);
        }
        if types.contains(Types::ARRAY) && self.refuses_arrays(atoms, depth) {
            types = types.without(Types::ARRAY);
        }
        if types.contains(Types::OBJECT)
            && self.refuses_objects(atoms, depth, absent.as_deref_mut())
        {
            types = types.without(Types::OBJECT);
        }
        let union = atoms
            .iter()
            .enumerate()
            .find_map(|(index, &atom)| Some((index, model[atom].branches()?)));
        match union {
            Some((index, branches)) if types != Types::NONE && splits < MAX_SPLITS => {
                branches.iter().all(|&branch| {
                    let atoms =
                        [&atoms[..index], &atoms[index + 1..], &model.flatten(&[branch])].concat();
                    self.prove(&atoms, types, depth, splits + 1, absent.as_deref_mut())
                })
            }
            _ => types == Types::NONE,
        }
    }

    fn has_no_value(&mut self, nodes: &[NodeId], depth: usize) -> bool {
        depth < MAX_DEPTH && self.prove(&self.model.flatten(nodes), Types::ALL, depth + 1, 0, None)
    }

    fn refuses_arrays(&mut self, atoms: &[Atom], depth: usize) -> bool {
        let model = self.model;
        let mut least = 0;
        let mut most = u64::MAX;
        for &atom in atoms {
            match model[atom] {
                Keyword::MinItems(limit) => least = least.max(limit),
                Keyword::MaxItems(limit) => most = most.min(limit),
                _ => {}
            }
        }
        let first: Vec<NodeId> =
            atoms.iter().filter_map(|&atom| model.item_schema(atom, 0)).collect();
        least > most || (least > 0 && first.len() > 1 && self.has_no_value(&first, depth))
    }

    fn refuses_objects(
        &mut self,
        atoms: &[Atom],
        depth: usize,
        absent: Option<&mut Absent<'_, 'm>>,
    ) -> bool {
        let model = self.model;
        let required = atoms.iter().flat_map(|&atom| model.required_keys(atom));
        let required: IndexSet<&'m str> = required.map(String::as_str).collect();
        let members = MemberSchemas::of(model, atoms, &required);
        let is_impossible = |key: &&str| {
            let nodes = members.of_key(model, key);
            // Arrays rarely decide, and their items may be large unions.
            let types =
                nodes.iter().fold(Types::ALL, |types, &node| types.and(model[node].types.possible));
            types == Types::NONE
                || (nodes.len() > 1 && types != Types::ARRAY && self.has_no_value(&nodes, depth))
        };
        required.iter().any(is_impossible)
            || absent.is_some_and(|absent| {
                let known = required.iter().find(|key| absent.picked.contains(*key));
                let key =
                    known.or_else(|| required.iter().find(|key| !absent.declared.contains(*key)));
                key.map(|key| absent.picked.insert(key)).is_some()
            })
    }
}

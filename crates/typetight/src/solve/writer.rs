//! What a program writes that follows a schema: the keys that the schema declares, and no others.
//!
//! By the letter of a schema an open object may hold any key with any value, so each new optional
//! property would be a break.

use std::collections::HashSet;

use indexmap::IndexSet;
use serde_json::Value;
use typetight_runtime::__private::{AsJson, Types};
use typetight_schema::model::{Atom, Keyword, Model, NodeId, PatternId};

use crate::Direction;

/// The subschemas by which one value is written.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Writer {
    /// Of a union, the branch that is among these is the one that the program follows.
    pub nodes: Vec<NodeId>,
    /// A request has no `readOnly` property, and a response no `writeOnly` one.
    pub direction: Option<Direction>,
}

/// What a [`Writer`] says of a value of one type.
pub(super) struct Declarations {
    /// The keywords that it follows.
    settled: Vec<Atom>,
    /// The unions of which no branch is chosen yet.
    pub unions: Vec<Atom>,
    /// The keywords of their branches.
    unsettled: Vec<Atom>,
    direction: Option<Direction>,
}

/// The keys that an object may be written with.
#[derive(Default)]
pub(super) struct Keys<'m> {
    pub names: IndexSet<&'m str>,
    pub patterns: Vec<PatternId>,
    others: Others,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Others {
    #[default]
    None,
    /// Properties beside `additionalProperties: true` invite keys that no version has a use for.
    Unnamed,
    /// A map, and an object that declares nothing, declare every key.
    Any,
}

impl Writer {
    /// Whether the value has only keys that the branches which accept it declare.
    pub fn writes(&self, model: &Model, value: &Value) -> bool {
        if !value.is_object() && !value.is_array() {
            return true;
        }
        let types = Types::of(value.as_json());
        let mut writer = self.clone();
        let mut declarations = writer.declarations(model, types);
        while !declarations.unions.is_empty() {
            for union in declarations.unions {
                let branches = model[union].branches().unwrap_or_default().iter();
                let count = writer.nodes.len();
                writer.nodes.extend(
                    branches.filter(|&&branch| model.accepts(branch, value) != Some(false)),
                );
                // Then the schema refuses the value, which is for others to tell.
                if writer.nodes.len() == count {
                    return true;
                }
            }
            declarations = writer.declarations(model, types);
        }
        let writes = |writer: Option<Self>, child: &Value| {
            writer.is_none_or(|writer| writer.writes(model, child))
        };
        if let Value::Object(members) = value {
            let keys = declarations.keys(model);
            return members.iter().all(|(key, member)| {
                keys.allow(model, key, false)
                    && writes(declarations.of_property(model, key), member)
            });
        }
        let mut items = value.as_array().into_iter().flatten().enumerate();
        items.all(|(index, item)| writes(declarations.of_item(model, index), item))
    }

    pub(super) fn declarations(&self, model: &Model, types: Types) -> Declarations {
        let mut settled = Vec::new();
        let mut unions = Vec::new();
        let mut open_branches = Vec::new();
        let mut seen = HashSet::new();
        let mut pending = self.nodes.clone();
        while let Some(node) = pending.pop() {
            if !seen.insert(node) {
                continue;
            }
            for atom in model.atoms(node) {
                settled.push(atom);
                let Some(branches) = model[atom].branches() else {
                    pending.extend(described(&model[atom]));
                    continue;
                };
                if branches.iter().any(|branch| self.nodes.contains(branch)) {
                    continue;
                }
                let fitting =
                    branches.iter().filter(|&&branch| model[branch].types.possible.overlaps(types));
                let fitting = Vec::from_iter(fitting.copied());
                if fitting.len() > 1 {
                    unions.push(atom);
                    open_branches.extend(fitting);
                } else {
                    pending.extend(fitting);
                }
            }
        }
        let unsettled = model.closure(open_branches, described);
        Declarations { settled, unions, unsettled, direction: self.direction }
    }
}

/// The subschemas that a keyword applies to its own value. What `not` names is not declared.
fn described(keyword: &Keyword) -> Vec<NodeId> {
    if matches!(keyword, Keyword::Not(_)) { Vec::new() } else { keyword.in_place() }
}

impl Declarations {
    /// While a union is open, these are the keys of all its branches.
    pub fn keys<'m>(&self, model: &'m Model) -> Keys<'m> {
        let mut keys = Keys::default();
        for &atom in self.settled.iter().chain(&self.unsettled) {
            match &model[atom] {
                Keyword::Required(required) => {
                    keys.names.extend(required.iter().map(String::as_str))
                }
                Keyword::DependentRequired { keys: dependents, .. } => {
                    for (key, needs) in dependents.iter() {
                        keys.names.extend(needs.iter().chain([key]).map(String::as_str));
                    }
                }
                Keyword::Properties(properties) => {
                    let written =
                        properties.iter().filter(|(_, node)| self.is_written(model, *node));
                    keys.names.extend(written.map(|(key, _)| key.as_str()));
                }
                Keyword::PatternProperties(patterns) => {
                    keys.patterns.extend(patterns.iter().map(|(pattern, _)| *pattern));
                }
                Keyword::AdditionalProperties(rest) | Keyword::UnevaluatedProperties(rest) => {
                    if model.accepts_anything(*rest) {
                        keys.others = keys.others.max(Others::Unnamed);
                    } else if model.is_selective(*rest) {
                        keys.others = Others::Any;
                    }
                }
                _ => {}
            }
        }
        let declares = |atom: &Atom| {
            model.declares_properties(*atom)
                || matches!(model[*atom], Keyword::PatternProperties(_))
        };
        if !self.settled.iter().any(declares) {
            keys.others = Others::Any;
        }
        keys
    }

    /// `None` if any value may be written there.
    pub fn of_property(&self, model: &Model, key: &str) -> Option<Writer> {
        self.of_child(|atom| model.property_schemas(atom, key))
    }

    pub fn of_item(&self, model: &Model, index: usize) -> Option<Writer> {
        self.of_child(|atom| Vec::from_iter(model.item_schema(atom, index)))
    }

    fn of_child(&self, schemas: impl Fn(Atom) -> Vec<NodeId>) -> Option<Writer> {
        let mut nodes = Vec::from_iter(self.settled.iter().flat_map(|&atom| schemas(atom)));
        if nodes.is_empty() || self.unsettled.iter().any(|&atom| !schemas(atom).is_empty()) {
            return None;
        }
        nodes.sort();
        Some(Writer { nodes, direction: self.direction })
    }

    fn is_written(&self, model: &Model, property: NodeId) -> bool {
        let Some(direction) = self.direction else { return true };
        model.conjuncts(&[property]).into_iter().all(|part| match direction {
            Direction::Request => !model[part].annotations.read_only,
            Direction::Response => !model[part].annotations.write_only,
        })
    }
}

impl Keys<'_> {
    /// `is_named` says whether either version names the key.
    pub fn allow(&self, model: &Model, key: &str, is_named: bool) -> bool {
        self.others == Others::Any
            || (self.others == Others::Unnamed && !is_named)
            || self.names.contains(key)
            || self.patterns.iter().any(|&pattern| model[pattern].matches(key))
    }
}

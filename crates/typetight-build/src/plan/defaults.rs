//! The settings `fill-defaults` and `null-as-absent`: which optional properties get a field with no
//! state for being absent.
//!
//! Such a field cannot tell whether its property was there. So a property stays an `Option` if some
//! check could tell, as `dependentRequired` does: no verdict may change.

use std::collections::HashSet;

use serde_json::{Value, json};
use typetight_schema::graph;
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

use crate::choices::Choices;
use crate::ir::{Check, Field, Fill, Form, Guard, Program, Shape, Ty, TypeId};

pub(super) fn fill(program: &mut Program, model: &Model, choices: &Choices) {
    let watched = Watcher::watched_fields(program, model, choices);
    let mut cycle_of = vec![0; program.types.len()];
    for (index, cycle) in graph::components(&program.edges()).into_iter().enumerate() {
        for id in cycle {
            cycle_of[id] = index;
        }
    }
    for id in 0..program.types.len() {
        let Shape::Record(record) = &program.types[id].shape else { continue };
        let fills = record.fields.iter().enumerate().map(|(index, field)| {
            let (fill, value) = filling(program, model, choices, field)?;
            // Its default would be filled with its default, without end.
            let is_endless = holds_object(&value)
                && fill == Fill::Default
                && field.ty.named().is_some_and(|held| cycle_of[held.0] == cycle_of[id]);
            (!is_endless && !watched.contains(&(TypeId(id), index))).then_some((fill, value))
        });
        let fills = Vec::from_iter(fills);
        let Shape::Record(record) = &mut program.types[id].shape else { continue };
        for (field, filling) in record.fields.iter_mut().zip(fills) {
            if let Some((fill, value)) = filling {
                field.fill = Some(fill);
                field.required = true;
                field.default = (fill == Fill::Default).then_some(value);
            }
        }
    }
}

/// How a field could be filled, and with what.
fn filling(
    program: &Program,
    model: &Model,
    choices: &Choices,
    field: &Field,
) -> Option<(Fill, Value)> {
    if field.required || field.spills {
        return None;
    }
    let empty = match field.ty {
        Ty::Vec(_) => Some(json!([])),
        Ty::Map(..) => Some(json!({})),
        _ => None,
    };
    // As in typify, the default of a definition does not count for each property that refers to it.
    let is_stated = field.nodes.iter().any(|&node| model[node].annotations.default.is_some());
    let default = field
        .default
        .clone()
        .filter(|default| choices.fills_defaults && is_stated && Some(default) != empty.as_ref());
    if let Some(default) = default {
        return (!program.is_replaced(&field.ty)).then_some((Fill::Default, default));
    }
    if choices.takes_null_as_absent
        && matches!(&field.ty, Ty::Nullable(_))
        && !field.ty.is_only_null()
    {
        return Some((Fill::Empty, Value::Null));
    }
    let empty = empty.filter(|_| choices.fills_defaults)?;
    let may_be_empty = field.nodes.iter().all(|&node| model.accepts(node, &empty) == Some(true));
    Some((if may_be_empty { Fill::Empty } else { Fill::EmptyOnlyIfAbsent }, empty))
}

fn holds_object(value: &Value) -> bool {
    value.is_object() || value.as_array().is_some_and(|items| items.iter().any(holds_object))
}

/// Follows each check through the types that it looks at.
struct Watcher<'a> {
    program: &'a Program,
    model: &'a Model,
    choices: &'a Choices,
    /// A type, and a keyword that its values meet. `None` looks at all of a value.
    pending: Vec<(TypeId, Option<Atom>)>,
    /// Each struct with the index of a field whose presence counts.
    watched: HashSet<(TypeId, usize)>,
}

impl<'a> Watcher<'a> {
    fn watched_fields(
        program: &'a Program,
        model: &'a Model,
        choices: &'a Choices,
    ) -> HashSet<(TypeId, usize)> {
        let mut watcher =
            Self { program, model, choices, pending: Vec::new(), watched: HashSet::new() };
        for (id, definition) in program.types.iter().enumerate() {
            let members = definition.shape.members();
            watcher.start(&Ty::Named(TypeId(id)), &definition.checks, &[]);
            if let Shape::Checked { inner, guards } = &definition.shape {
                watcher.start(inner, &[], guards);
            }
            for (member, limit) in &definition.limits {
                if let Some(ty) = members[*member].layers().nth(limit.depth) {
                    watcher.start(ty, &limit.checks, &limit.guards);
                }
            }
        }
        let mut seen = HashSet::new();
        while let Some((id, atom)) = watcher.pending.pop() {
            if seen.insert((id, atom)) {
                watcher.visit(id, atom);
            }
        }
        watcher.watched
    }

    fn start(&mut self, ty: &Ty, checks: &[Check], guards: &[Guard]) {
        for check in checks {
            for atom in self.model.atoms(check.node).filter(|&atom| check.includes(atom)) {
                self.follow(ty, Some(atom));
            }
        }
        if guards.iter().any(|guard| matches!(guard, Guard::Unique)) {
            self.follow(ty, None);
        }
    }

    fn follow_node(&mut self, ty: &Ty, node: NodeId) {
        for atom in self.model.flatten(&[node]) {
            self.follow(ty, Some(atom));
        }
    }

    fn follow(&mut self, ty: &Ty, atom: Option<Atom>) {
        match (ty, atom) {
            _ if ty.named().is_none() => {}
            (Ty::Named(id), _) => self.pending.push((*id, atom)),
            (Ty::Vec(part) | Ty::Array(part, _) | Ty::Map(_, part), Some(atom)) => {
                self.follow_into_parts(&[part], atom);
            }
            _ => ty.parameter().into_iter().for_each(|inner| self.follow(inner, atom)),
        }
    }

    /// For a value whose parts the keyword cannot name by a key.
    fn follow_into_parts(&mut self, parts: &[&Ty], atom: Atom) {
        let model = self.model;
        let in_place = model.closure(model[atom].in_place(), Keyword::in_place);
        for keyword in in_place.into_iter().chain([atom]).map(|atom| &model[atom]) {
            for part in parts {
                if compares_whole(keyword) {
                    self.follow(part, None);
                } else if keyword.in_place().is_empty() {
                    keyword.children().into_iter().for_each(|child| self.follow_node(part, child));
                }
            }
        }
    }

    fn visit(&mut self, id: TypeId, atom: Option<Atom>) {
        let shape = &self.program[id].shape;
        let atom = atom.filter(|&atom| !compares_whole(&self.model[atom]));
        match (shape, atom) {
            (Shape::Record(record), None) => {
                self.watched.extend((0..record.fields.len()).map(|index| (id, index)));
                shape.members().into_iter().for_each(|member| self.follow(member, None));
            }
            (Shape::Record(record), Some(atom)) => {
                for child in self.model[atom].in_place() {
                    self.follow_node(&Ty::Named(id), child);
                }
                for (index, field) in record.fields.iter().enumerate() {
                    if self.sees_presence(atom, field) {
                        self.watched.insert((id, index));
                    }
                }
                self.follow_into_parts(
                    &Vec::from_iter(record.maps.iter().map(|map| &map.value)),
                    atom,
                );
            }
            (Shape::Tuple(_), Some(atom)) => self.follow_into_parts(&shape.members(), atom),
            (Shape::Union(union), Some(atom)) => {
                for variant in &union.variants {
                    match variant.form {
                        Form::Keyed(_) => self.follow_into_parts(&[&variant.ty], atom),
                        _ => self.follow(&variant.ty, Some(atom)),
                    }
                }
            }
            _ => shape.members().into_iter().for_each(|member| self.follow(member, atom)),
        }
    }

    /// Whether the keyword's verdict may differ between an absent property and a filled one.
    fn sees_presence(&mut self, atom: Atom, field: &Field) -> bool {
        let model = self.model;
        let key = &field.key;
        let applied = match &model[atom] {
            Keyword::Required(keys) => return keys.contains(key),
            Keyword::DependentRequired { keys, .. } => {
                return keys.iter().any(|(trigger, needed)| trigger == key || needed.contains(key));
            }
            Keyword::DependentSchemas(all) => return all.iter().any(|(trigger, _)| trigger == key),
            Keyword::MinProperties(_) | Keyword::MaxProperties(_) | Keyword::PropertyNames(_) => {
                return true;
            }
            Keyword::UnevaluatedProperties(rest) => vec![*rest],
            _ => model.property_schemas(atom, key),
        };
        for &node in &applied {
            self.follow_node(&field.ty, node);
        }
        let Some((_, value)) = filling(self.program, model, self.choices, field) else {
            return false;
        };
        applied.iter().any(|&node| model.accepts(node, &value) != Some(true))
    }
}

fn compares_whole(keyword: &Keyword) -> bool {
    let is_container = |value: &Value| value.is_object() || value.is_array();
    matches!(keyword, Keyword::UniqueItems | Keyword::UniqueKeys(_))
        || keyword.values().is_some_and(|values| values.iter().any(is_container))
}

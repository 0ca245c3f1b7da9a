//! A choice of objects with one property each is an enum of those properties' values.

use std::collections::HashSet;

use serde_json::json;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

use super::Shaper;
use super::alternatives::{Alternative, Alternatives, Content};
use super::goals::Goal;
use super::members::{Members, OtherKeys, Property};
use super::sketches::Sketch;
use crate::ir::{Check, Choice, Form, Guard, Origin, Part, Shape, Ty, Variant};

impl Shaper<'_> {
    /// If each object among the branches has one key, its variant holds the value under that.
    pub(super) fn fold_keyed_objects(&mut self, union: &mut Alternatives) {
        // A single such object beside a string or a list usually holds options, and will gain
        // properties, so it stays a struct. Beside listed names it is one more name, with data.
        if union.source.is_none() || (union.count_objects() < 2 && !self.lists_values(union)) {
            return;
        }
        let folded = union.list.iter().map(|alternative| {
            if alternative.variant.types.contains(Types::OBJECT) {
                self.fold_keyed_object(alternative)
            } else {
                Some(alternative.clone())
            }
        });
        if let Some(list) = folded.collect() {
            union.list = list;
            union.tag = None;
        }
    }

    fn lists_values(&mut self, union: &Alternatives) -> bool {
        let mut held = union.list.iter().filter_map(|alternative| self.preview_plain(alternative));
        held.any(|preview| matches!(*preview.sketch, Sketch::Listed(_)))
    }

    fn fold_keyed_object(&mut self, alternative: &Alternative) -> Option<Alternative> {
        let model = self.model;
        let preview = self.preview_plain(alternative)?;
        let members = self.members_of_plain_record(&preview)?;
        let [property] = &members.properties[..] else { return None };
        let is_closed = members.others.is_empty()
            || members.left.iter().any(|&atom| allows_at_most_one(model, atom));
        let only_counts = members
            .left
            .iter()
            .all(|&atom| allows_at_most_one(model, atom) || demands_one(model, atom));
        if !(preview.is_inline
            && property.is_required
            && is_closed
            && only_counts
            && members.fixed.is_empty())
        {
            return None;
        }
        self.keyed_alternative(alternative.variant.clone(), property, &preview.origin)
    }

    /// A variant for each property of an object that must have exactly one, and one for any other key.
    pub(super) fn alternatives_by_key(
        &mut self,
        goal: &Goal,
        origin: &Origin,
        members: &Members<'_>,
    ) -> Option<Alternatives> {
        let Members { properties, fixed, others, left, forbidden: _ } = members;
        let counts_all_keys = left.iter().all(|&atom| self.model[atom].branches().is_none());
        let other_keys = match &others[..] {
            [] => None,
            [keys] if keys.pattern.is_none() && counts_all_keys => Some(keys),
            _ => return None,
        };
        let is_choice = properties.len() + others.len() > 1
            && fixed.is_empty()
            && properties.iter().all(|property| !property.is_required);
        if !is_choice || !demand_exactly_one(self.model, left, properties) {
            return None;
        }
        let mut list = Vec::new();
        for property in properties {
            let choice = Choice::Key(property.key.to_owned(), property.nodes.clone());
            list.push(self.keyed_alternative(
                Variant::new(choice, Form::Plain, Types::OBJECT),
                property,
                origin,
            )?);
        }
        list.extend(other_keys.map(|keys| self.alternative_for_other_key(goal, keys, origin)));
        Some(Alternatives { list, tag: None, source: None, check: None })
    }

    /// It holds a map with one entry.
    fn alternative_for_other_key(
        &mut self,
        goal: &Goal,
        keys: &OtherKeys,
        object: &Origin,
    ) -> Alternative {
        let value = self.lower_all(keys.nodes.clone(), &object.then(Part::MapValue));
        let guards = vec![Guard::MinCount(1), Guard::MaxCount(1)];
        let shape = Shape::Checked { inner: Ty::Map(None, Box::new(value)), guards };
        let id = self.add(goal, &object.then(Part::Variant(Choice::Other)), shape);
        // A declared key whose value its own variant refuses must not end up here.
        self.add_checks(id, goal.nodes.iter().copied().map(Check::from));
        let variant =
            Variant { ty: Ty::Named(id), ..Variant::new(Choice::Other, Form::Rest, Types::OBJECT) };
        Alternative { variant, content: None }
    }

    /// The variant, as one that holds the value of the one property of the object at `object`.
    fn keyed_alternative(
        &mut self,
        mut variant: Variant,
        property: &Property<'_>,
        object: &Origin,
    ) -> Option<Alternative> {
        let content = Content {
            goal: Goal::of(property.nodes.clone()),
            origin: object.property(property.key),
        };
        let preview = self.preview(content.goal.clone(), &content.origin);
        if preview.is(&Ty::Never) || !property.conditional.is_empty() {
            return None;
        }

        variant.tags.clear();
        variant.description =
            variant.description.or_else(|| self.property_description(&property.nodes));
        if preview.is(&Ty::Null) {
            variant.form = Form::Constant(json!({property.key: null}));
            return Some(Alternative { variant, content: None });
        }
        variant.form = Form::Keyed(property.key.to_owned());
        Some(Alternative { variant, content: Some(content) })
    }
}

/// Whether the keywords say "exactly one of the properties", and nothing else.
fn demand_exactly_one(model: &Model, atoms: &[Atom], properties: &[Property<'_>]) -> bool {
    let mut has_least = false;
    let mut has_most = false;
    for &atom in atoms {
        let is_both = requires_one_of(model, atom, properties);
        let is_least = is_both || demands_one(model, atom);
        let is_most = is_both || allows_at_most_one(model, atom);
        if !is_least && !is_most {
            return false;
        }
        has_least |= is_least;
        has_most |= is_most;
    }
    has_least && has_most
}

fn demands_one(model: &Model, atom: Atom) -> bool {
    matches!(model[atom], Keyword::MinProperties(1))
}

fn allows_at_most_one(model: &Model, atom: Atom) -> bool {
    matches!(model[atom], Keyword::MaxProperties(1))
}

/// Whether the keyword is a `oneOf` with a branch that requires each property, and no more.
fn requires_one_of(model: &Model, atom: Atom, properties: &[Property<'_>]) -> bool {
    let Keyword::OneOf(branches) = &model[atom] else { return false };
    let keys: HashSet<&str> =
        branches.iter().filter_map(|&branch| sole_demand(model, branch)).collect();
    branches.len() == properties.len()
        && properties.iter().all(|property| keys.contains(property.key))
}

/// The key that a subschema requires, if it demands nothing else of an object.
fn sole_demand(model: &Model, node: NodeId) -> Option<&str> {
    let keywords = model.flatten(&[node]).into_iter().map(|atom| &model[atom]);
    let demands = keywords.filter(|keyword| !model.types_of(keyword).sure.contains(Types::OBJECT));
    match Vec::from_iter(demands)[..] {
        [Keyword::Required(keys)] if keys.len() == 1 => Some(&keys[0]),
        _ => None,
    }
}

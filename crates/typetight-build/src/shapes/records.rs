//! Objects that become structs.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use indexmap::IndexMap;
use serde_json::Value;
use typetight_runtime::__private::{AsJson, Json, Types};
use typetight_schema::model::NodeId;

use super::Shaper;
use super::goals::Goal;
use super::members::Property;
use super::unions::{Candidate, Candidates};
use crate::ir::{
    Choice, ExtraMap, Field, Fixed, Form, Origin, Part, Record, Shape, Ty, TypeId, Variant,
};

impl Shaper<'_> {
    pub(super) fn lower_record(&mut self, id: TypeId, goal: &Goal, origin: &Origin) -> Shape {
        let members = self.members(goal);
        if let Some(alternatives) = self.alternatives_by_key(goal, origin, &members) {
            return self.lower_alternatives(id, &alternatives);
        }
        let mut record = Record { is_resource: self.is_resource(goal), ..Record::default() };
        for property in &members.properties {
            record.fields.push(self.lower_field(property, &origin.property(property.key)));
        }
        for (key, value) in &members.fixed {
            record.fixed.push(Fixed {
                key: (*key).to_owned(),
                value: value.clone(),
                name: String::new(),
            });
        }
        record.forbidden.extend(members.forbidden.iter().copied().map(str::to_owned));
        for keys in &members.others {
            let value = self.lower_all(keys.nodes.clone(), &origin.then(Part::MapValue));
            record.maps.push(ExtraMap {
                name: String::new(),
                pattern: keys.pattern,
                value,
                is_secret: false,
            });
        }
        self.let_fields_spill(&mut record);
        self.check_keywords(id, &members.left);
        Shape::Record(record)
    }

    fn lower_field(&mut self, property: &Property<'_>, origin: &Origin) -> Field {
        let nodes = [&property.nodes[..], &property.conditional].concat();
        let mut field = Field {
            is_secret: false,
            key: property.key.to_owned(),
            name: String::new(),
            ty: self.lower_all(property.nodes.clone(), origin),
            required: property.is_required,
            enforced: property.nodes.clone(),
            description: self.property_description(&nodes),
            deprecation: nodes
                .iter()
                .find_map(|&node| self.model[node].annotations.deprecation.clone()),
            nodes,
            fill: None,
            default: None,
            spills: false,
            alias: None,
        };
        if !property.conditional.is_empty() {
            self.type_by_conditions(&mut field, &property.conditional, origin);
        }
        if !field.required && field.ty == Ty::Null {
            // `Maybe<Never>` is absent or null in those words, which `Option<()>` is not.
            field.ty = Ty::Nullable(Box::new(Ty::Never));
        } else if !field.required {
            field.default = self.usable_default(&field.nodes);
        }
        field
    }

    /// A property that only conditions declare holds one of their types, or any other value.
    fn type_by_conditions(&mut self, field: &mut Field, declarations: &[NodeId], origin: &Origin) {
        let model = self.model;
        let mut seen = HashSet::new();
        let mut typed: IndexMap<Ty, NodeId> = IndexMap::new();
        for &node in declarations {
            if seen.insert(model.fingerprint(&Vec::from_iter(model.atoms(model.essence(node))))) {
                let ty = self.lower_all(vec![node], origin);
                if !matches!(ty, Ty::Any | Ty::Never | Ty::Null) {
                    typed.entry(ty).or_insert(node);
                }
            }
        }
        field.enforced.clear();
        match Vec::from_iter(typed).as_slice() {
            [] => return,
            [(ty, node)] => {
                field.ty = Ty::Loose(Box::new(ty.clone()));
                field.enforced.push(*node);
            }
            several => {
                let nodes = Vec::from_iter(several.iter().map(|(_, node)| *node));
                field.ty = self.lower_declarations(&nodes, origin);
            }
        }
        self.program.typed_properties.extend(&field.nodes);
    }

    /// An enum with a variant for each declaration, and one for any other value.
    fn lower_declarations(&mut self, declarations: &[NodeId], origin: &Origin) -> Ty {
        let model = self.model;
        let mut list = Vec::new();
        for &node in declarations {
            let mut variant =
                Variant::new(Choice::Declaration(node), Form::Plain, model[node].types.possible);
            variant.description = model[node].annotations.text().map(str::to_owned);
            variant.branch = Some(node);
            list.push(Candidate { variant, goal: Some(Goal::of(vec![node])) });
        }
        list.push(Candidate::any_other(Types::ALL));
        let id = self.add(&Goal::of(Vec::new()), origin, Shape::Wrapper(Ty::Never));
        let alternatives = self.list_alternatives(&Candidates::of(list), origin);
        self.program.types[id.0].shape = self.lower_alternatives(id, &alternatives);
        Ty::Named(id)
    }

    /// In a struct with a map for any other property, a field needs no `Loose`: where the condition
    /// does not hold and the value is of another type, the map takes it.
    fn let_fields_spill(&self, record: &mut Record) {
        if !matches!(&record.maps[..], [map] if map.pattern.is_none() && map.value == Ty::Any) {
            return;
        }
        for field in record.fields.iter_mut().filter(|field| !field.required) {
            if let Ty::Loose(typed) = &field.ty
                && !self.program.is_replaced(typed)
            {
                field.ty = (**typed).clone();
                field.spills = true;
            }
        }
    }

    /// Real schemas often have a `default` that they refuse themselves.
    fn usable_default(&self, nodes: &[NodeId]) -> Option<Value> {
        let model = self.model;
        let mut annotated = nodes.iter().flat_map(|&node| [node, model.essence(node)]);
        let default = annotated.find_map(|node| model[node].annotations.default.as_ref())?;
        let is_accepted = nodes.iter().all(|&node| model.accepts(node, default) == Some(true));
        (is_accepted && fits(default, &self.held_integers())).then(|| default.clone())
    }

    /// The integers that any field for them can hold.
    fn held_integers(&self) -> RangeInclusive<i128> {
        const EXACT_IN_F64: i128 = 1 << 53;
        let ty = self.choices.integer_type.as_ref().unwrap_or(&Ty::Integer);
        let (least, greatest) = ty.range().unwrap_or_default();
        if self.choices.has_floats {
            least.max(-EXACT_IN_F64)..=greatest.min(EXACT_IN_F64)
        } else {
            least..=greatest
        }
    }
}

/// Whether each whole number in the value is in the range.
fn fits(value: &Value, range: &RangeInclusive<i128>) -> bool {
    match (value, value.as_json()) {
        (Value::Array(items), _) => items.iter().all(|item| fits(item, range)),
        (Value::Object(members), _) => members.values().all(|member| fits(member, range)),
        (_, Json::Number(number)) if number.is_whole() => {
            number.as_integer().is_some_and(|integer| range.contains(&integer.as_i128()))
        }
        _ => true,
    }
}

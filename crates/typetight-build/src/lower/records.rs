//! Objects that become structs.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;
use typetight_runtime::__private::{AsJson, Json, Types};
use typetight_schema::model::{Keyword, NodeId};

use super::objects::Applicators;
use super::{Goal, Lowerer, Origin, Task};
use crate::identifiers::{self, Case, Rank, Request};
use crate::ir::{ExtraMap, Field, Fixed, Form, Record, Shape, Ty, TypeId, Union, Variant};
use crate::names::{Namer, kind_label};

impl Lowerer<'_> {
    pub(super) fn record(&mut self, id: TypeId, mut task: Task) -> Shape {
        let model = self.model;
        let applicators = Applicators::take(model, &mut task);
        let required =
            task.take(
                model,
                |_, keyword| if let Keyword::Required(keys) = keyword { Some(keys) } else { None },
            );
        let required: IndexSet<&str> = required.into_iter().flatten().map(String::as_str).collect();
        let mut conditional: IndexMap<&str, Vec<NodeId>> = IndexMap::new();
        for atom in model.conditional_closure(&task.atoms) {
            if let Keyword::Properties(properties) = &model[atom] {
                properties
                    .iter()
                    .for_each(|(key, node)| conditional.entry(key).or_default().push(*node));
            }
        }

        let mut record = Record::default();
        let keys: IndexSet<&str> = applicators
            .declared_keys()
            .chain(required.iter().copied())
            .chain(conditional.keys().copied())
            .collect();
        for key in keys {
            let mut nodes = applicators.for_key(key);
            let origin = task.origin.part(&self.namer.pascal(key));
            let mut ty = self.lower_all(nodes.clone(), &origin);
            let mut enforced = nodes.clone();
            if let (Ty::Any, Some(declarations)) = (&ty, conditional.get(key)) {
                (ty, enforced) = self.loose(declarations, &origin);
                nodes.extend(declarations);
            }
            if ty != Ty::Any {
                self.program
                    .typed_properties
                    .extend(nodes.iter().chain(conditional.get(key).into_iter().flatten()));
            }
            let required = required.contains(key);
            if ty == Ty::Never && !required {
                record.forbidden.push(key.to_owned());
            } else if let Some(value) = (self.recipe.fixed_values.iter().filter(|_| required))
                .find_map(|offer| offer(self, &nodes, &ty))
            {
                record.fixed.push(Fixed { key: key.to_owned(), value, name: String::new() });
            } else {
                let mut described = nodes.iter().flat_map(|&node| [node, model.essence(node)]);
                let description =
                    described.find_map(|node| model[node].annotations.text()).map(str::to_owned);
                let default = self.usable_default(&nodes, &ty).filter(|_| !required);
                record.fields.push(Field {
                    key: key.to_owned(),
                    name: String::new(),
                    ty,
                    required,
                    nodes,
                    enforced,
                    description,
                    default,
                    spills: false,
                    place: None,
                });
            }
        }
        for pattern in applicators.patterns.iter().copied().map(Some).chain([None]) {
            let value = self.lower_all(applicators.for_others(pattern), &task.origin.part("Value"));
            let words = pattern.map_or_else(
                || "extra".into(),
                |pattern| Namer::pattern_words(&model[pattern].source) + "Properties",
            );
            record.maps.push(ExtraMap { name: Case::Snake.identifier(&words), pattern, value });
        }
        // A key that no map takes is refused anyway.
        while record.maps.pop_if(|map| map.value == Ty::Never).is_some() {}
        if record.maps.is_empty() {
            record.forbidden.clear();
        }
        self.name_members(&mut record);
        self.check(id, &task.atoms);
        Shape::Record(record)
    }

    /// The type of a property that only conditions declare: one of their types, or any value. If
    /// they have but one type, its declaration comes with it.
    fn loose(&mut self, declarations: &[NodeId], origin: &Origin) -> (Ty, Vec<NodeId>) {
        let model = self.model;
        let mut seen = HashSet::new();
        let mut typed: IndexMap<Ty, NodeId> = IndexMap::new();
        for &node in declarations {
            if seen.insert(model.fingerprint(&model.atoms(model.essence(node)).collect::<Vec<_>>()))
            {
                let ty = self.lower_all(vec![node], origin);
                if !matches!(ty, Ty::Any | Ty::Never | Ty::Null) {
                    typed.entry(ty).or_insert(node);
                }
            }
        }
        if typed.len() <= 1 {
            return typed
                .pop()
                .map_or((Ty::Any, Vec::new()), |(ty, node)| (Ty::Loose(Box::new(ty)), vec![node]));
        }
        let variant = |(ty, node): (Ty, NodeId)| {
            let types = model[node].types.possible;
            let name = match &ty {
                Ty::Named(id) => self.program[*id].name.clone(),
                _ => kind_label(types),
            };
            (
                Variant {
                    description: model[node].annotations.text().map(str::to_owned),
                    branch: Some(node),
                    ..Variant::new(name, ty, types)
                },
                model.address(node),
            )
        };
        let mut variants: Vec<_> = typed.into_iter().map(variant).collect();
        variants.push((
            Variant { form: Form::Rest, ..Variant::new("Other".into(), Ty::Any, Types::ALL) },
            String::new(),
        ));
        let task = Task {
            goal: Goal::of(Vec::new()),
            types: Types::ALL,
            origin: origin.clone(),
            atoms: Vec::new(),
        };
        let ty = self.define(
            task,
            Shape::Union(Union {
                variants: super::unions::name_variants(variants),
                tag: None,
                source: None,
            }),
        );
        (ty, Vec::new())
    }

    /// Real schemas often have a `default` that they refuse themselves.
    fn usable_default(&self, nodes: &[NodeId], ty: &Ty) -> Option<Value> {
        let model = self.model;
        let default = nodes
            .iter()
            .flat_map(|&node| [node, model.essence(node)])
            .find_map(|node| model[node].annotations.default.as_ref())?;
        let is_accepted = nodes.iter().all(|&node| model.accepts(node, default) == Some(true));
        (is_accepted && fits_64_bits(default) && *ty != Ty::Null).then(|| default.clone())
    }

    fn name_members(&self, record: &mut Record) {
        let model = self.model;
        let words = self.recipe.naming.words;
        let fields = record.fields.iter().map(|field| {
            let chosen = field.nodes.iter().find_map(|&node| self.choices.field_name(model, node));
            let mut request = Request::for_text(&words(&field.key), Case::Snake, chosen);
            request.identity.clone_from(&field.key);
            if self.recipe.naming.tells_by_case {
                request.tell_by_case(&field.key, &words(&field.key), Case::Snake);
            }
            request
        });
        let maps = record.maps.iter().map(|map| Request {
            candidates: [
                Some(map.name.clone()),
                map.pattern.is_none().then(|| "extra_properties".into()),
            ]
            .into_iter()
            .flatten()
            .collect(),
            rank: Rank::Auxiliary,
            identity: map.pattern.map(|pattern| model[pattern].source.clone()).unwrap_or_default(),
        });
        let mut names =
            identifiers::assign(&fields.chain(maps).collect::<Vec<_>>(), Case::Snake, &[])
                .into_iter();
        for (field, name) in record.fields.iter_mut().zip(&mut names) {
            field.nodes.iter().for_each(|&node| {
                self.choices.grant(model[node].document, &model[node].pointer, &name)
            });
            field.name = name;
        }
        record.maps.iter_mut().zip(names).for_each(|(map, name)| map.name = name);
        let keys: Vec<Request> = record
            .fixed
            .iter()
            .map(|fixed| Request::for_text(&words(&fixed.key), Case::Snake, None))
            .collect();
        for (fixed, name) in
            record.fixed.iter_mut().zip(identifiers::assign(&keys, Case::Snake, &[]))
        {
            fixed.name = name.trim_end_matches('_').to_ascii_uppercase();
        }
    }
}

/// Whether no whole number in the value is too large for an integer type.
fn fits_64_bits(value: &Value) -> bool {
    match (value, value.as_json()) {
        (Value::Array(items), _) => items.iter().all(fits_64_bits),
        (Value::Object(members), _) => members.values().all(fits_64_bits),
        (_, Json::Number(number)) => !number.is_whole() || number.as_integer().is_some(),
        _ => true,
    }
}

//! Enums with data: for the branches of `anyOf` and `oneOf`, and for schemas of several types.

use std::collections::HashSet;

use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, NodeId, Role, kinds};

use super::listed::listings;
use super::{Goal, Lowerer, Origin, Task};
use crate::identifiers::{self, Case, Rank, Request};
use crate::ir::{Form, Guard, Shape, Ty, Union, Variant};
use crate::names::kind_label;

/// The most unions that are merged into the keywords around them, one within another.
const MAX_SETTLED: usize = 3;

/// An enum for the first union whose branches differ in shape. Any other stays a check.
pub fn union_of_branches(lowerer: &mut Lowerer<'_>, task: &Task) -> Option<Ty> {
    let model = lowerer.model;
    let unions: Vec<Atom> =
        task.atoms.iter().copied().filter(|&atom| model[atom].branches().is_some()).collect();
    let mut open = unions
        .iter()
        .filter(|&&atom| !task.goal.frozen.contains(&atom) && !lowerer.is_claimed(atom));
    let source =
        *open.find(|&&atom| task.goal.settled.len() < MAX_SETTLED && lowerer.shapes(task, atom))?;

    let solid = task.types.without(Types::NULL);
    let branches = model[source].branches()?.iter().copied().enumerate();
    let branches: Vec<(usize, NodeId)> =
        branches.filter(|&(_, branch)| model[branch].types.possible.overlaps(solid)).collect();
    let goal_of = |branch: NodeId| {
        let mut goal = Goal::of(vec![branch]);
        if task.atoms.len() > 1 {
            goal = task.goal.clone();
            goal.nodes.push(branch);
            goal.settled.push(source);
            goal.frozen = unions.iter().copied().filter(|&other| other != source).collect();
        }
        // The union has its own variant for `null`. A branch of several JSON types keeps `null`, so
        // that it can use the enum that it has elsewhere.
        let types = task.types.and(model[branch].types.possible);
        Goal {
            types: if kinds(types.and(solid)).count() == 1 { types.and(solid) } else { types },
            ..goal
        }
    };
    // One branch needs no enum, unless a discriminator says that more may be added.
    if let [(_, only)] = branches[..]
        && model[only].annotations.role == Role::Plain
    {
        let goal = goal_of(only);
        let lacks_null = task.types.contains(Types::NULL) && !goal.types.contains(Types::NULL);
        let ty = lowerer.lower(goal, &task.origin);
        return Some(if lacks_null { ty.nullable() } else { ty });
    }

    let all_goals: Vec<Goal> = branches.iter().map(|&(_, branch)| goal_of(branch)).collect();
    let tag = lowerer.find_tag(&all_goals).map(|tag| tag.0);
    let mut variants = Vec::new();
    let mut goals = Vec::new();
    for (position, branch) in branches {
        let label = lowerer.namer.labels(source)[position].clone();
        let goal = goal_of(branch);
        let origin = lowerer.branch_origin(task, branch, &label);
        let name = Case::Pascal.identifier(&label);
        let variant = lowerer.variant(name, &goal, &origin, tag.as_deref());
        if variant.ty != Ty::Never {
            lowerer.choices.grant(model[branch].document, &model[branch].pointer, &variant.name);
            let description = model[branch].annotations.text().map(str::to_owned);
            variants.push((
                Variant { description, branch: Some(branch), ..variant },
                model.address(branch),
            ));
            goals.push(goal);
        }
    }
    variants.extend(task.types.contains(Types::NULL).then(null_variant));
    if variants.is_empty() {
        return Some(Ty::Never);
    }
    let union = Union {
        tag: lowerer.find_tag(&goals),
        variants: name_variants(variants),
        source: Some(source),
    };
    // Decoding takes the first branch that fits, so "exactly one" is left to check.
    let may_overlap = matches!(model[source], Keyword::OneOf(_)) && !union.is_dispatched();
    let is_tag_unread = union.tag.is_none()
        && union.variants.iter().any(|variant| matches!(variant.form, Form::Selected(..)));
    Some(lowerer.define(
        Task {
            atoms: (may_overlap || is_tag_unread).then_some(source).into_iter().collect(),
            ..task.clone()
        },
        Shape::Union(union),
    ))
}

impl Lowerer<'_> {
    /// A keyword that hand-written code enforces stays a check.
    pub fn is_claimed(&self, atom: Atom) -> bool {
        self.choices.claims.values().flatten().any(|claim| claim.atoms.contains(&atom))
    }

    /// `tag` is the property that tells the object variants apart.
    pub fn variant(
        &mut self,
        name: String,
        goal: &Goal,
        origin: &Origin,
        tag: Option<&str>,
    ) -> Variant {
        let types = goal.types.without(Types::NULL);
        match self.recipe.variant_forms.iter().find_map(|offer| offer(self, goal, origin, tag)) {
            Some((form, ty)) => Variant { form, ..Variant::new(name, ty, types) },
            None => Variant::new(name, self.lower(goal.clone(), origin), types),
        }
    }

    pub fn branch_origin(&mut self, task: &Task, branch: NodeId, label: &str) -> Origin {
        match self.choices.type_name(self.model, branch) {
            Some(_) => self.origin_at(branch),
            None => {
                let origin = task.origin.part(label);
                Origin { path: origin.path.labelled(), ..origin }
            }
        }
    }

    /// Whether the branches of a union bring structure, rather than conditions on what is there.
    fn shapes(&self, task: &Task, union: Atom) -> bool {
        let model = self.model;
        let branches = model[union].branches().unwrap_or_default();
        let solid = task.types.without(Types::NULL);
        let live: Vec<NodeId> = branches
            .iter()
            .copied()
            .filter(|&branch| model[branch].types.possible.overlaps(solid))
            .collect();
        let is_alone = task.atoms.len() == 1;
        let differs_in_type =
            live.iter().any(|&branch| !model[branch].types.possible.contains(solid));
        if live.len() <= 1
            || differs_in_type
            || self.recipe.union_signs.iter().any(|sign| sign(self, task, &live))
            || (is_alone && live.iter().any(|&branch| model.essence(branch) != branch))
        {
            return true;
        }
        let around = task.atoms.iter().filter_map(|&atom| {
            if let Keyword::Properties(all) = &model[atom] { Some(all.iter()) } else { None }
        });
        let typed_around: HashSet<&String> = around
            .flatten()
            .filter(|(_, node)| !model.accepts_anything(*node))
            .map(|(key, _)| key)
            .collect();
        let is_open_question = |node: &NodeId| {
            !model.accepts_anything(*node) && model[*node].types.possible != Types::NONE
        };
        let items_around = task
            .atoms
            .iter()
            .any(|&atom| matches!(model[atom], Keyword::Items(_) | Keyword::PrefixItems(_)));
        model
            .conditional_closure(&[union])
            .into_iter()
            .filter(|&atom| model[atom].concerns().overlaps(solid))
            .any(|atom| match &model[atom] {
                Keyword::Properties(properties) => properties
                    .iter()
                    .any(|(key, node)| is_open_question(node) && !typed_around.contains(key)),
                keyword @ (Keyword::PatternProperties(_) | Keyword::AdditionalProperties(_)) => {
                    keyword.children().iter().any(is_open_question)
                }
                keyword @ (Keyword::Items(_) | Keyword::PrefixItems(_)) => {
                    !items_around && keyword.children().iter().any(is_open_question)
                }
                _ => false,
            })
    }

    /// A property that each object branch requires, with strings that no other branch allows.
    pub fn find_tag(&self, goals: &[Goal]) -> Option<(String, Vec<Vec<String>>)> {
        let model = self.model;
        let is_object = |goal: &Goal| goal.types.contains(Types::OBJECT);
        let keywords: Vec<Vec<Atom>> = goals
            .iter()
            .map(|goal| if is_object(goal) { model.flatten(&goal.nodes) } else { Vec::new() })
            .collect();
        let required =
            |index: usize| keywords[index].iter().flat_map(|&atom| model.required_keys(atom));
        let other_tag = |goal: &Goal| {
            goal.nodes
                .last()
                .copied()
                .filter(|&node| model[node].annotations.role == Role::OtherTag)
        };
        let values = |index: usize, key: &String| -> Option<Vec<String>> {
            if !is_object(&goals[index]) {
                return Some(Vec::new());
            }
            required(index).find(|known| *known == key)?;
            if let Some(other) = other_tag(&goals[index]) {
                return model.properties(other)?.contains_key(key).then(Vec::new);
            }
            let nodes: Vec<NodeId> = keywords[index]
                .iter()
                .flat_map(|&atom| model.property_schemas(atom, key))
                .collect();
            let (_, listed) = listings(model, &model.flatten(&nodes), &mut 0)?;
            let accepted = listed.into_iter().filter(|(value, ..)| {
                nodes.iter().all(|&node| model.accepts(node, value) != Some(false))
            });
            accepted.map(|(value, ..)| value.as_str().map(str::to_owned)).collect()
        };
        let mut objects = (0..goals.len()).filter(|&index| is_object(&goals[index]));
        let is_selected = |node: &NodeId| matches!(model[*node].annotations.role, Role::Selects(_));
        let first = objects.next().filter(|&first| {
            objects.next().is_some()
                || (goals.len() == 1 && goals[first].nodes.iter().any(is_selected))
        })?;
        required(first).find_map(|key| {
            let all: Vec<Vec<String>> =
                (0..goals.len()).map(|index| values(index, key)).collect::<Option<_>>()?;
            let mut seen = HashSet::new();
            all.iter().flatten().all(|value| seen.insert(value.clone())).then(|| (key.clone(), all))
        })
    }

    /// An enum with a variant for each type. Without a `type` keyword, the types of which the
    /// schema says nothing share the variant `Other`.
    pub(super) fn union_of_kinds(&mut self, task: Task) -> Ty {
        let model = self.model;
        let lists_types = model
            .flatten(&task.goal.nodes)
            .iter()
            .any(|&atom| matches!(model[atom], Keyword::Type(_)));
        let is_described = |kind: Types| {
            lists_types
                || matches!(kind, Types::INTEGER | Types::FRACTION)
                || task.atoms.iter().any(|&atom| {
                    model[atom].concerns() != Types::ALL && model[atom].concerns().overlaps(kind)
                })
                || (kind == Types::OBJECT && self.names_keys(&task.atoms))
        };
        let described: Vec<Types> = kinds(task.types).filter(|&kind| is_described(kind)).collect();
        let others = described.iter().fold(task.types, |types, &kind| types.without(kind));
        if described.is_empty() {
            // The schema only rules values out, as a bare `not` does.
            let guards = (task.types != Types::ALL).then_some(Guard::Types(task.types));
            return self.checked(task, Ty::Any, guards.into_iter().collect());
        }
        let mut variants = Vec::new();
        for kind in described {
            let name = kind_label(kind);
            match self.lower(Goal { types: kind, ..task.goal.clone() }, &task.origin.part(&name)) {
                Ty::Never => {}
                ty => variants.push((Variant::new(name, ty, kind), String::new())),
            }
        }
        if others != Types::NONE {
            let is_free =
                task.atoms.iter().all(|&atom| model.types_of(&model[atom]).sure.contains(others));
            let ty = if is_free {
                Ty::Any
            } else {
                self.lower(Goal { types: others, ..task.goal.clone() }, &task.origin.part("Other"))
            };
            let other = Variant::new("Other".into(), ty, others);
            let description = Some("A value of a type that the schema does not describe.".into());
            variants.push((
                Variant {
                    form: if is_free { Form::Rest } else { other.form.clone() },
                    description,
                    ..other
                },
                String::new(),
            ));
        }
        if variants.is_empty() {
            return Ty::Never;
        }
        self.define(
            Task { atoms: Vec::new(), ..task },
            Shape::Union(Union { variants: name_variants(variants), tag: None, source: None }),
        )
    }
}

pub fn null_variant() -> (Variant, String) {
    (Variant::new("Null".into(), Ty::Null, Types::NULL), String::new())
}

/// Makes the names distinct. Each variant comes with text that identifies it.
pub fn name_variants(variants: Vec<(Variant, String)>) -> Vec<Variant> {
    let request = |(variant, identity): &(Variant, String)| Request {
        candidates: vec![variant.name.clone()],
        rank: Rank::Derived,
        identity: identity.clone(),
    };
    let names = identifiers::assign(
        &variants.iter().map(request).collect::<Vec<_>>(),
        Case::Pascal,
        &["Self"],
    );
    variants
        .into_iter()
        .zip(names)
        .map(|((variant, _), name)| {
            let denied =
                variant.denied.clone().or((name != variant.name).then(|| variant.name.clone()));
            Variant { name, denied, ..variant }
        })
        .collect()
}

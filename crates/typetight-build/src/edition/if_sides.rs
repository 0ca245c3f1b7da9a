//! An `if` that the type of a value decides gives way to its side, and one that only chooses
//! between two structures is an enum of them.

use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

use crate::identifiers::Case;
use crate::ir::{Form, Shape, Ty, Union, Variant};
use crate::lower::{Goal, Lowerer, Task, name_variants, null_variant};

/// The `then` or the `else` of an `if`.
struct Side {
    node: NodeId,
    is_then: bool,
    /// The types of value that can end up here.
    types: Types,
}

pub(super) fn without_decided(lowerer: &mut Lowerer<'_>, task: &Task) -> Option<Ty> {
    let model = lowerer.model;
    let solid = task.types.without(Types::NULL);
    let side = |&atom: &Atom| {
        let Keyword::If { condition, then, otherwise } = model[atom] else { return None };
        let accepted = model[condition].types;
        let is_met = accepted.sure.contains(solid);
        let is_decided =
            (is_met || !accepted.possible.overlaps(solid)) && !lowerer.is_claimed(atom);
        is_decided.then_some((atom, if is_met { then } else { otherwise }))
    };
    let (settled, sides): (Vec<Atom>, Vec<Option<NodeId>>) =
        task.atoms.iter().filter_map(side).unzip();
    let mut goal = match (&task.atoms[..], &sides[..]) {
        (_, []) => return None,
        // A definition keeps its type.
        ([_], &[Some(side)]) if model.essence(side) != side => Goal::of(Vec::new()),
        _ => Goal { settled: [task.goal.settled.clone(), settled].concat(), ..task.goal.clone() },
    };
    goal.nodes.extend(sides.into_iter().flatten());
    let ty = lowerer.lower(Goal { types: solid, ..goal }, &task.origin);
    Some(if solid == task.types { ty } else { ty.nullable() })
}

pub(super) fn union_of_sides(lowerer: &mut Lowerer<'_>, task: &Task) -> Option<Ty> {
    let model = lowerer.model;
    let [atom] = task.atoms[..] else { return None };
    let Keyword::If { condition, then, otherwise } = model[atom] else { return None };
    let solid = task.types.without(Types::NULL);
    let accepted = model[condition].types;
    let side = |node: NodeId, is_then: bool, types: Types| Side {
        node,
        is_then,
        types: types.and(solid).and(model[node].types.possible),
    };
    let sides = [
        side(then?, true, accepted.possible),
        side(otherwise?, false, solid.without(accepted.sure)),
    ];
    let undecided = solid.and(accepted.possible).without(accepted.sure);
    let is_checked = undecided != Types::NONE;
    if lowerer.is_claimed(atom)
        || sides.iter().any(|side| side.types == Types::NONE || model.accepts_anything(side.node))
        || (is_checked && (undecided != Types::OBJECT || !are_structures(model, &sides)))
    {
        return None;
    }

    let mut variants = Vec::new();
    for (position, Side { node, is_then, types }) in sides.into_iter().enumerate() {
        let label = lowerer.namer.labels(atom)[position].clone();
        let origin = lowerer.branch_origin(task, node, &label);
        // A definition keeps its type. An inline one also gets fields for what was tested.
        let tested = (is_checked && is_then && model.essence(node) == node).then_some(condition);
        let goal = Goal { types, ..Goal::of(tested.into_iter().chain([node]).collect()) };
        let ty = lowerer.lower(goal, &origin);
        if ty != Ty::Never {
            let variant = Variant {
                form: if is_checked { Form::Side(is_then) } else { Form::Plain },
                description: model[node].annotations.text().map(str::to_owned),
                ..Variant::new(Case::Pascal.identifier(&label), ty, types)
            };
            lowerer.choices.grant(model[node].document, &model[node].pointer, &variant.name);
            variants.push((variant, model.address(node)));
        }
    }
    variants.extend(task.types.contains(Types::NULL).then(null_variant));
    if variants.is_empty() {
        return Some(Ty::Never);
    }
    let union = Union { variants: name_variants(variants), tag: None, source: None };
    let atoms = is_checked.then_some(atom).into_iter().collect();
    Some(lowerer.define(Task { atoms, ..task.clone() }, Shape::Union(union)))
}

/// An object whose `then` and `else` give one property different types is one of two structs. A
/// field could not tell which of them applies.
pub(super) fn union_of_structs(lowerer: &mut Lowerer<'_>, task: &Task) -> Option<Ty> {
    let model = lowerer.model;
    let types_of = |nodes: &[NodeId], key: &str| {
        let declared =
            model.flatten(nodes).into_iter().flat_map(|atom| model.property_schemas(atom, key));
        let typed = declared.filter(|&own| {
            !model.accepts_anything(own) && model[own].types.possible != Types::NONE
        });
        Vec::from_iter(typed.map(|own| model.fingerprint(&model.flatten(&[own]))))
    };
    let disagrees = |&atom: &Atom| {
        let Keyword::If { then: Some(then), otherwise: Some(otherwise), .. } = model[atom] else {
            return None;
        };
        let declared =
            model.flatten(&[then]).into_iter().filter_map(|own| model.properties(own.node));
        let mut keys = declared
            .flat_map(|all| all.keys())
            .filter(|key| types_of(&task.goal.nodes, key).is_empty());
        let differs = keys.any(|key| {
            let [then, otherwise] = [then, otherwise].map(|side| types_of(&[side], key));
            !then.is_empty() && !otherwise.is_empty() && then != otherwise
        });
        (differs && !lowerer.is_claimed(atom)).then_some((atom, [then, otherwise]))
    };
    // Only the outermost: each further one would double the structs.
    let is_open = task.types == Types::OBJECT && task.goal.settled.is_empty();
    let (atom, sides) = task.atoms.iter().filter(|_| is_open).find_map(disagrees)?;
    let mut names = sides.map(|side| lowerer.namer.path(side).0.last_step().to_owned());
    if names[1].is_empty() || names[1] == names[0] {
        names = match &*names[0] {
            "" => ["Then", "Else"].map(String::from),
            met => [met.to_owned(), format!("Not{met}")],
        };
    }
    let variants = sides.into_iter().zip([true, false]).filter_map(|(side, is_then)| {
        let name = Case::Pascal.identifier(&names[usize::from(!is_then)]);
        let goal = Goal {
            nodes: [&task.goal.nodes[..], &[side]].concat(),
            settled: vec![atom],
            ..task.goal.clone()
        };
        let ty =
            Some(lowerer.lower(goal, &task.origin.part(&name))).filter(|ty| *ty != Ty::Never)?;
        Some((
            Variant { form: Form::Side(is_then), ..Variant::new(name, ty, Types::OBJECT) },
            model.address(side),
        ))
    });
    let variants = name_variants(variants.collect());
    if variants.is_empty() {
        return Some(Ty::Never);
    }
    let union = Union { variants, tag: None, source: None };
    Some(lowerer.define(Task { atoms: vec![atom], ..task.clone() }, Shape::Union(union)))
}

/// Whether each side says what an object holds. A chain of `else if`s would nest an enum for each.
fn are_structures(model: &Model, sides: &[Side]) -> bool {
    let declares = |atom: &Atom| {
        matches!(
            model[*atom],
            Keyword::Properties(_)
                | Keyword::PatternProperties(_)
                | Keyword::AdditionalProperties(_)
        )
    };
    sides.iter().all(|&Side { node, types, .. }| {
        let is_chain = model.keywords(node).iter().any(|own| matches!(own, Keyword::If { .. }));
        !is_chain
            && (!types.contains(Types::OBJECT)
                || model.closure(vec![node], Keyword::in_place).iter().any(declares))
    })
}

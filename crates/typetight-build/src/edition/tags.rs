//! A property that can only have one value needs no field: the struct or the variant says it.

use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, NodeId, Role};

use crate::identifiers::Rank;
use crate::ir::{Form, Listed, Shape, Ty, TypeId};
use crate::lower::{Goal, Lowerer, Origin, Task, listings};

/// The one string of a property's type, unless the user asks for its field or its type by name.
pub(super) fn fixed_text(lowerer: &Lowerer<'_>, nodes: &[NodeId], ty: &Ty) -> Option<Value> {
    fixed_scalar(lowerer, nodes, ty).filter(Value::is_string)
}

/// The same for a string, an integer, a boolean or `null`.
pub(super) fn fixed_scalar(lowerer: &Lowerer<'_>, nodes: &[NodeId], ty: &Ty) -> Option<Value> {
    if nodes.iter().any(|&node| lowerer.choices.field_name(lowerer.model, node).is_some()) {
        return None;
    }
    let &Ty::Named(id) = ty else { return (*ty == Ty::Null).then_some(Value::Null) };
    let Shape::Listed(values) = &lowerer.program[id].shape else { return None };
    let [Listed { value, .. }] = &values[..] else { return None };
    let is_named = lowerer.origins[id.0].rank == Rank::Chosen || lowerer.program.is_replaced(ty);
    (!is_named && (value.is_string() || value.is_i64() || value.is_boolean()))
        .then(|| value.clone())
}

/// Whether a tag tells the branches of a union apart.
pub(super) fn has_tag(lowerer: &Lowerer<'_>, task: &Task, branches: &[NodeId]) -> bool {
    let goal = |&branch: &NodeId| Goal {
        types: task.types.without(Types::NULL),
        ..Goal::of([&task.goal.nodes[..], &[branch]].concat())
    };
    lowerer.find_tag(&Vec::from_iter(branches.iter().map(goal))).is_some()
}

/// For a branch that only adds a tag to an open definition, or to nothing: a variant that holds
/// the definition's own type, or a map. `key` is the union's tag, if it has one.
pub(super) fn tagged(
    lowerer: &mut Lowerer<'_>,
    goal: &Goal,
    origin: &Origin,
    key: Option<&str>,
) -> Option<(Form, Ty)> {
    let model = lowerer.model;
    if goal.types != Types::OBJECT || origin.rank == Rank::Chosen {
        return None;
    }
    let demands = |nodes: &[NodeId]| {
        let mut atoms = model.flatten(nodes);
        atoms.retain(|atom| !goal.settled.contains(atom) && !is_idle(lowerer, *atom));
        atoms
    };
    let atoms = demands(&goal.nodes);
    let mut sole_keys = atoms.iter().filter_map(|&atom| match &model[atom] {
        Keyword::Properties(properties) if properties.len() == 1 => Some(properties[0].0.as_str()),
        _ => None,
    });
    let (key, text) = match key {
        Some(key) => (key, sole_text(lowerer, &atoms, key)?),
        None => sole_keys.find_map(|key| Some((key, sole_text(lowerer, &atoms, key)?)))?,
    };
    let (tag, content): (Vec<Atom>, Vec<Atom>) =
        atoms.iter().partition(|&&atom| is_only_about(lowerer, atom, key));
    let is_definition = |node: NodeId| lowerer.namer.is_definition(node);
    let parts: Vec<NodeId> =
        model.conjuncts(&goal.nodes).into_iter().filter(|&node| is_definition(node)).collect();
    // A definition that declares the tag itself is an ordinary variant.
    if !content.iter().all(|&atom| ignores(lowerer, atom, key))
        || (content.is_empty()
            && goal.nodes.last().is_some_and(|&last| is_definition(model.essence(last))))
    {
        return None;
    }
    let is_required = |atom: &Atom| matches!(model[*atom], Keyword::Required(_));
    tag.iter().find(|atom| is_required(atom))?;
    let form = Form::Tagged(key.to_owned(), text);

    if content.is_empty() {
        return Some((form, Ty::Map(None, Ty::Any.into())));
    }
    let is_whole =
        |node: NodeId| model.flatten(&[node]).iter().all(|atom| !goal.settled.contains(atom));
    let base = goal.nodes.iter().find_map(|branch| lowerer.additions.bases.get(branch));
    let base = base.filter(|base| demands(&[base.holder]) == content).map(|base| base.node);
    let definition = base.or_else(|| {
        parts.into_iter().find(|&node| demands(&[node]) == content && is_whole(node))
    })?;
    let origin = &base.map_or_else(|| origin.clone(), |base| lowerer.origin_at(base));
    lowerer
        .program
        .typed_properties
        .extend(tag.iter().flat_map(|&atom| model.property_schemas(atom, key)));
    (!is_replaced(lowerer, definition)).then(|| {
        (form, lowerer.lower(Goal { types: Types::OBJECT, ..Goal::of(vec![definition]) }, origin))
    })
}

/// As [`tagged`], where a branch with nothing but its tag gets a struct, which can gain fields.
pub(super) fn tagged_definition(
    lowerer: &mut Lowerer<'_>,
    goal: &Goal,
    origin: &Origin,
    key: Option<&str>,
) -> Option<(Form, Ty)> {
    tagged(lowerer, goal, origin, key).filter(|(_, ty)| !matches!(ty, Ty::Map(..)))
}

/// For a branch that only says which tags select a definition: a variant that holds that.
pub(super) fn selected(
    lowerer: &mut Lowerer<'_>,
    goal: &Goal,
    origin: &Origin,
    key: Option<&str>,
) -> Option<(Form, Ty)> {
    let model = lowerer.model;
    let key = key?;
    let (&[branch], Types::OBJECT) = (&goal.nodes[..], goal.types) else { return None };
    let Role::Selects(target) = model[branch].annotations.role else { return None };
    let tags =
        model.tag_values(&[branch], key)?.into_iter().map(|tag| tag.as_str().map(str::to_owned));
    let form = Form::Selected(key.to_owned(), tags.collect::<Option<_>>()?);
    (!is_replaced(lowerer, target)).then(|| {
        (form, lowerer.lower(Goal { types: Types::OBJECT, ..Goal::of(vec![target]) }, origin))
    })
}

fn is_replaced(lowerer: &mut Lowerer<'_>, definition: NodeId) -> bool {
    let name = lowerer.origin_at(definition).name;
    let mut customs = lowerer.choices.customs.iter();
    lowerer.model[definition].annotations.foreign.is_some()
        || customs.any(|(_, chosen, custom)| chosen.name == name && custom.replacement.is_some())
}

/// The one string that the keywords allow under `key`.
fn sole_text(lowerer: &Lowerer<'_>, atoms: &[Atom], key: &str) -> Option<String> {
    let model = lowerer.model;
    let nodes: Vec<NodeId> =
        atoms.iter().flat_map(|&atom| model.property_schemas(atom, key)).collect();
    let (_, listed) = listings(model, &model.flatten(&nodes), &mut 0)?;
    let verdict = |value: &Value| {
        nodes.iter().try_fold(true, |all, &node| Some(all && model.accepts(node, value)?))
    };
    let mut accepted = listed.into_iter().filter(|(value, ..)| verdict(value) != Some(false));
    let (only, ..) = accepted
        .next()
        .filter(|(only, ..)| verdict(only).is_some() && accepted.next().is_none())?;
    only.as_str().map(str::to_owned)
}

/// Whether the keyword accepts every object.
fn is_idle(lowerer: &Lowerer<'_>, atom: Atom) -> bool {
    match &lowerer.model[atom] {
        Keyword::AdditionalProperties(rest) => lowerer.model.accepts_anything(*rest),
        Keyword::Properties(properties) => properties.is_empty(),
        keyword => lowerer.model.types_of(keyword).sure.contains(Types::OBJECT),
    }
}

fn is_only_about(lowerer: &Lowerer<'_>, atom: Atom, key: &str) -> bool {
    match &lowerer.model[atom] {
        Keyword::Properties(properties) => properties.keys().all(|own| own == key),
        Keyword::Required(keys) => keys.iter().all(|own| own == key),
        _ => false,
    }
}

/// Whether the keyword's verdict is the same with and without the property.
fn ignores(lowerer: &Lowerer<'_>, atom: Atom, key: &str) -> bool {
    match &lowerer.model[atom] {
        Keyword::Properties(properties) => !properties.contains_key(key),
        Keyword::Required(keys) => keys.iter().all(|own| own != key),
        _ => false,
    }
}

/// A closed branch with nothing but its tag stands for one value.
pub(super) fn make_unit_variants(lowerer: &mut Lowerer<'_>, id: TypeId) {
    let Some(mut union) = lowerer.union(id).cloned() else { return };
    for variant in union.variants.iter_mut().filter(|variant| variant.form == Form::Plain) {
        let Ty::Named(held) = variant.ty else { continue };
        let Shape::Record(record) = &lowerer.program[held].shape else { continue };
        let is_bare = record.fields.is_empty()
            && record.maps.is_empty()
            && lowerer.program[held].checks.is_empty();
        if is_bare
            && !lowerer.program.is_replaced(&variant.ty)
            && !record.fixed.is_empty()
            && lowerer.origins[held.0].rank != Rank::Chosen
        {
            let members = record.fixed.iter().map(|fixed| (fixed.key.clone(), fixed.value.clone()));
            variant.form = Form::Constant(members.collect());
            variant.ty = Ty::Null;
        }
    }
    lowerer.set_union(id, union);
}

//! Conditions that each depend on the value of one required property spell a tagged union.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, Model, NodeId, WorkingCopy};

use crate::identifiers::Case;
use crate::ir::{Shape, Ty, Union};
use crate::lower::{Additions, Cases, Goal, Lowerer, Task, listings, name_variants};

/// Each variant repeats the common fields, so a tag with more values than this leaves a struct.
const MAX_VALUES: usize = 128;
/// More values than this with the same consequences share one variant.
const MAX_REPEATS: usize = 3;

/// A value of the tag, or `None` for any that no condition names.
type Tag = Option<String>;

pub(super) fn add(model: &mut WorkingCopy, nodes: &[NodeId], additions: &mut Additions) {
    for &node in nodes {
        let may_have_conditions = model
            .keywords(node)
            .iter()
            .any(|keyword| matches!(keyword, Keyword::If { .. }) || keyword.conjuncts().is_some());
        if may_have_conditions
            && model[node].types.possible.contains(Types::OBJECT)
            && model.essence(node) == node
        {
            additions
                .cases
                .extend(Chain::find(model, node).map(|chain| (node, chain.add_to(model, node))));
        }
    }
}

struct Chain {
    key: String,
    declaration: NodeId,
    settled: Vec<Atom>,
    /// The values of the tag, by the subschemas that then apply.
    groups: IndexMap<Vec<NodeId>, Vec<Tag>>,
}

impl Chain {
    fn find(model: &Model, node: NodeId) -> Option<Self> {
        let atoms = model.flatten(&[node]);
        let mut conditions: IndexMap<&str, Vec<Atom>> = IndexMap::new();
        for &atom in &atoms {
            if let Some(key) = tested_key(model, atom) {
                conditions.entry(key).or_default().push(atom);
            }
        }
        conditions.into_iter().find_map(|(key, ifs)| Self::on(model, &atoms, key, ifs))
    }

    fn on(model: &Model, atoms: &[Atom], key: &str, ifs: Vec<Atom>) -> Option<Self> {
        atoms.iter().find(|&&atom| model.lists_as_required(atom, key))?;
        let nested = model
            .conditional_closure(&ifs)
            .into_iter()
            .filter(|&atom| tested_key(model, atom) == Some(key));
        let all: Vec<Atom> = ifs.iter().copied().chain(nested).collect();
        let tests: Vec<NodeId> = model
            .closure(
                all.iter().filter_map(|&atom| condition(model, atom)).collect(),
                Keyword::in_place,
            )
            .into_iter()
            .flat_map(|atom| model.property_schemas(atom, key))
            .collect();
        let declarations: Vec<NodeId> =
            atoms.iter().flat_map(|&atom| model.property_schemas(atom, key)).collect();
        let tags = tags(model, &declarations, &tests)
            .filter(|tags| (2..=MAX_VALUES).contains(&tags.len()))?;
        let unnamed = tags.iter().flatten().cloned().collect::<String>() + "?";
        let mut settled = IndexSet::new();
        let mut groups: IndexMap<Vec<NodeId>, Vec<Tag>> = IndexMap::new();
        for tag in tags {
            let probe = json!({key: tag.as_ref().unwrap_or(&unnamed)});
            groups
                .entry(consequences(model, key, &ifs, &probe, &mut settled)?)
                .or_default()
                .push(tag);
        }
        let declaration = *declarations.first().or(tests.first())?;
        let chain =
            Self { key: key.to_owned(), declaration, settled: Vec::from_iter(settled), groups };
        let sizes = chain.groups.iter().map(|(nodes, tags)| (&nodes[..], tags.len()));
        differ_in_structure(model, atoms, key, &Vec::from_iter(sizes)).then_some(chain)
    }

    fn add_to(self, model: &mut WorkingCopy, holder: NodeId) -> Cases {
        let listed = |tags: &[Tag]| {
            Keyword::Enum(
                tags.iter().flatten().cloned().map(Value::from).collect::<Vec<_>>().into(),
            )
        };
        let all: Vec<Tag> = self.groups.values().flatten().cloned().collect();
        let mut branches = Vec::new();
        for (consequences, tags) in &self.groups {
            let is_shared = tags.len() > MAX_REPEATS || tags.contains(&None);
            for tags in tags.chunks(if is_shared { tags.len() } else { 1 }) {
                let declaration = self.declaration;
                let name = match tags {
                    [Some(only)] => Case::Pascal.identifier(only),
                    [Some(first), ..] if !consequences.is_empty() && !tags.contains(&None) => {
                        Case::Pascal.identifier(&format!("{first} like"))
                    }
                    _ => "Other".into(),
                };
                let keyword = if tags.contains(&None) {
                    let others: Vec<Tag> =
                        all.iter().filter(|tag| !tags.contains(tag)).cloned().collect();
                    Keyword::Not(model.imply(declaration, "enum", "known", vec![listed(&others)]))
                } else {
                    listed(tags)
                };
                let tag = model.imply(declaration, "enum", &name, vec![keyword]);
                let properties = Keyword::Properties(vec![(self.key.clone(), tag)].into());
                let keywords = [properties]
                    .into_iter()
                    .chain(consequences.iter().map(|&node| Keyword::Ref(node)))
                    .collect();
                let beside = consequences.first().copied().unwrap_or(holder);
                let pointer = model[beside].pointer.clone()
                    + if beside == holder { "/properties" } else { "" };
                let branch = model.invent(beside, pointer, &format!("case {name}"), keywords);
                branches.push((name, branch));
            }
        }
        Cases { settled: self.settled, branches }
    }
}

/// Whether cases deserve a variant each. A rule or two on common fields leave a struct. Each group is
/// the subschemas that apply, and for how many values of the `tag` they do.
pub(super) fn differ_in_structure(
    model: &Model,
    around: &[Atom],
    tag: &str,
    groups: &[(&[NodeId], usize)],
) -> bool {
    let structure = |nodes: &[NodeId]| {
        let keywords = model.closure(nodes.to_vec(), Keyword::in_place);
        keywords
            .iter()
            .any(|&atom| matches!(model[atom], Keyword::Properties(_) | Keyword::Items(_)))
    };
    let adds_structure = |key: &str, node: NodeId| {
        let declared: Vec<NodeId> =
            around.iter().flat_map(|&atom| model.property_schemas(atom, key)).collect();
        let is_typed = declared.iter().any(|&declared| !model.accepts_anything(declared));
        let says_something =
            !model.accepts_anything(node) && model[node].types.possible != Types::NONE;
        key != tag && says_something && (!is_typed || (structure(&[node]) && !structure(&declared)))
    };
    let mut values = 0;
    let mut demanding = 0;
    let mut kinds = 0;
    for &(nodes, count) in groups {
        let keywords: Vec<&Keyword> =
            model.flatten(nodes).into_iter().map(|atom| &model[atom]).collect();
        let is_structural = |keyword: &&Keyword| {
            let Keyword::Properties(all) = keyword else { return false };
            all.iter().any(|(key, node)| adds_structure(key, *node))
        };
        if keywords.iter().any(is_structural) {
            return groups.len() > 1;
        }
        let requires =
            usize::from(keywords.iter().any(|keyword| matches!(keyword, Keyword::Required(_))));
        values += count;
        demanding += requires * count;
        kinds += requires;
    }
    kinds > 1 && demanding * 2 > values
}

fn condition(model: &Model, atom: Atom) -> Option<NodeId> {
    if let Keyword::If { condition, .. } = model[atom] { Some(condition) } else { None }
}

/// The one property that the condition of an `if` looks at.
fn tested_key(model: &Model, atom: Atom) -> Option<&str> {
    let mut keys = IndexSet::new();
    for atom in model.closure(vec![condition(model, atom)?], Keyword::in_place) {
        match &model[atom] {
            Keyword::Properties(properties) => keys.extend(properties.keys()),
            Keyword::Required(required) => keys.extend(required),
            Keyword::Type(_)
            | Keyword::Ref(_)
            | Keyword::AllOf(_)
            | Keyword::AnyOf(_)
            | Keyword::OneOf(_)
            | Keyword::Not(_) => {}
            _ => return None,
        }
    }
    keys.first().filter(|_| keys.len() == 1).map(|key| key.as_str())
}

/// The strings that the tag's declarations list. If they list none, those that the tests do.
fn tags(model: &Model, declarations: &[NodeId], tests: &[NodeId]) -> Option<IndexSet<Tag>> {
    let listed =
        |nodes: &[NodeId]| listings(model, &model.flatten(nodes), &mut 0).map(|found| found.1);
    let (values, rest) = match listed(declarations) {
        Some(values) => (values, None),
        None => (
            tests.iter().map(|&test| listed(&[test])).collect::<Option<Vec<_>>>()?.concat(),
            Some(Some(None)),
        ),
    };
    let accepted = values.into_iter().filter(|(value, ..)| {
        declarations.iter().all(|&node| model.accepts(node, value) != Some(false))
    });
    accepted.map(|(value, ..)| Some(Some(value.as_str()?.to_owned()))).chain(rest).collect()
}

/// The subschemas that apply to an object with this tag, down any chain of `else`s.
fn consequences(
    model: &Model,
    key: &str,
    ifs: &[Atom],
    probe: &Value,
    settled: &mut IndexSet<Atom>,
) -> Option<Vec<NodeId>> {
    let mut nodes = Vec::new();
    let mut pending: IndexSet<Atom> = ifs.iter().copied().collect();
    let mut next = 0;
    while let Some(&atom) = pending.get_index(next) {
        next += 1;
        let Keyword::If { condition, then, otherwise } = model[atom] else { continue };
        let Some(chosen) = (if model.accepts(condition, probe)? { then } else { otherwise }) else {
            continue;
        };
        let (nested, own): (Vec<Atom>, Vec<Atom>) = model
            .flatten(&[chosen])
            .into_iter()
            .partition(|&atom| tested_key(model, atom) == Some(key));
        nodes.extend((!own.is_empty()).then_some(chosen));
        pending.extend(nested);
    }
    settled.extend(pending);
    Some(nodes)
}

pub(super) fn union_of_cases(lowerer: &mut Lowerer<'_>, task: &Task) -> Option<Ty> {
    let model = lowerer.model;
    let is_open = |cases: &&Cases| task.atoms.contains(&cases.settled[0]);
    let cases = task
        .goal
        .nodes
        .iter()
        .filter_map(|node| lowerer.additions.cases.get(node))
        .find(is_open)?;
    let is_claimed = task.goal.nodes.iter().any(|node| lowerer.choices.claims.contains_key(node));
    if task.types != Types::OBJECT || is_claimed {
        return None;
    }
    let unions = task.atoms.iter().copied().filter(|&atom| model[atom].branches().is_some());
    let frozen: Vec<Atom> = unions.collect();
    let mut variants = Vec::new();
    let mut goals = Vec::new();
    for (name, branch) in &cases.branches {
        let mut goal = Goal { frozen: frozen.clone(), ..task.goal.clone() };
        goal.nodes.push(*branch);
        goal.settled.extend(&cases.settled);
        let origin = lowerer.branch_origin(task, *branch, name);
        let variant = lowerer.variant(name.clone(), &goal, &origin, None);
        if variant.ty != Ty::Never {
            variants.push((variant, model.address(*branch)));
            goals.push(goal);
        }
    }
    if variants.is_empty() {
        return Some(Ty::Never);
    }
    let union =
        Union { tag: lowerer.find_tag(&goals), variants: name_variants(variants), source: None };
    Some(lowerer.define(Task { atoms: Vec::new(), ..task.clone() }, Shape::Union(union)))
}

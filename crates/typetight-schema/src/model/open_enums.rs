//! Widening a schema for a reader whose writer will add values. It never makes one stricter.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use serde_json::Value;
use typetight_runtime::__private::Types;

use super::exclusive::{ClosedCopies, may_overlap};
use super::{Annotations, Atom, Keyword, Model, NodeId, Role};
use crate::{Places, graph};

/// A union whose branches a required string or integer tells apart.
struct Tagged {
    union: Atom,
    key: String,
    /// For each branch.
    tags: Vec<Vec<Value>>,
}

/// Returns the copies that keep some subschemas as they were.
pub(super) fn open(model: &mut Model, places: &Places) -> HashMap<NodeId, NodeId> {
    if !places.applies_anywhere() {
        return HashMap::new();
    }
    model.refresh();
    let tested = model.tested_nodes();
    let nodes = (0..model.nodes.len()).map(NodeId).filter(|node| !tested.contains(node));
    let atoms = Vec::from_iter(nodes.flat_map(|node| model.atoms(node)));
    // Nobody adds a value to what a client only sends, so an unknown one there is a typo.
    let is_named = model.within(&Places { is_everywhere: false, ..places.clone() });
    let each = is_named.into_iter().zip(model.only_sent());
    let is_within = Vec::from_iter(
        each.map(|(is_named, is_only_sent)| is_named || (places.is_everywhere && !is_only_sent)),
    );
    let narrowing = narrowing_nodes(model, &atoms);
    let wanted = Vec::from_iter(
        (atoms.iter().copied())
            .filter(|atom| is_within[atom.node.0] && !narrowing.contains(&atom.node)),
    );
    let lists_strings = |atom: &Atom| {
        let mut values = model[*atom].values().unwrap_or_default().iter();
        values.by_ref().filter(|value| value.is_string()).nth(1).is_some()
    };
    let enums =
        Vec::from_iter(wanted.iter().filter(|atom| lists_strings(atom)).map(|own| own.node));
    let constants =
        Vec::from_iter(wanted.iter().copied().filter(|&own| lists_constants(model, own)));
    let tagged = Vec::from_iter(wanted.iter().filter_map(|&union| Tagged::find(model, union)));

    let unions = constants.iter().chain(tagged.iter().map(|own| &own.union));
    let opened = enums.iter().copied().chain(unions.map(|union| union.node));
    let is_affected = graph::reachable(&graph::reversed(&model.edges()), opened.map(|node| node.0));
    let copies = loosen_unions(model, &atoms, &is_affected, &tagged);
    for union in constants {
        let other = other_string(model, union.node, "anyOf");
        add_branch(model, union, other);
    }
    enums.into_iter().for_each(|node| open_enum(model, node));
    // Last, since these move the keywords of their branches.
    let others = Vec::from_iter(tagged.iter().map(|own| own.add_other(model)));
    tagged.iter().zip(others).for_each(|(own, branches)| own.pin_nested(model, &branches));
    model.is_respelled = true;
    copies
}

/// Makes each `oneOf` that holds an opened enum an `anyOf`, which is exclusive for known values.
fn loosen_unions(
    model: &mut Model,
    atoms: &[Atom],
    is_affected: &[bool],
    tagged: &[Tagged],
) -> HashMap<NodeId, NodeId> {
    let tags =
        HashMap::<_, _>::from_iter(tagged.iter().map(|tagged| (tagged.union, &tagged.tags[..])));
    let mut closed = ClosedCopies { is_affected, copies: HashMap::new() };
    let mut changes = Vec::new();
    for &atom in atoms.iter().filter(|atom| is_affected[atom.node.0]) {
        let Keyword::OneOf(branches) = model[atom].clone() else { continue };
        let overlaps = may_overlap(model, atom, tags.get(&atom).copied());
        let check = overlaps.then(|| closed.forbid_overlap(model, atom.node, &branches));
        changes.push((atom, branches, check));
    }
    for (atom, branches, check) in changes {
        let keywords = model.keywords_mut(atom.node);
        keywords[atom.index] = Keyword::AnyOf(branches);
        if let Some(check) = check {
            // An `unevaluated*` must stay the last keyword, and the others keep their indices.
            let end = keywords.partition_point(|keyword| {
                !matches!(keyword, Keyword::UnevaluatedItems(_) | Keyword::UnevaluatedProperties(_))
            });
            keywords.insert(end, check);
        }
    }
    closed.copies
}

/// Lets any other string pass the node's `enum`.
pub(super) fn open_enum(model: &mut Model, node: NodeId) {
    let has_string =
        |own: &Keyword| own.values().is_some_and(|all| all.iter().any(Value::is_string));
    let Some(index) = model.keywords(node).iter().position(has_string) else { return };
    let listing = model.keywords(node)[index].clone();
    let known = model.invent(node, model[node].pointer.clone(), "known", vec![listing]);
    let variant_names = std::mem::take(&mut model.nodes[node.0].annotations.variant_names);
    let value_descriptions =
        std::mem::take(&mut model.nodes[node.0].annotations.value_descriptions);
    model.nodes[known.0].annotations =
        Annotations { variant_names, value_descriptions, ..Annotations::default() };
    let other = other_string(model, node, "enum");
    model.keywords_mut(node)[index] = Keyword::AnyOf(vec![known, other]);
}

fn other_string(model: &mut Model, holder: NodeId, keyword: &str) -> NodeId {
    let other = model.imply(holder, keyword, "other", vec![Keyword::Type(Types::STRING)]);
    model.nodes[other.0].annotations.title = Some("Other".into());
    model.nodes[other.0].annotations.description =
        Some("A string that the schema does not list.".into());
    other
}

fn add_branch(model: &mut Model, union: Atom, branch: NodeId) {
    if let Keyword::AnyOf(branches) = &mut model.keywords_mut(union.node)[union.index] {
        branches.push(branch);
    }
}

/// Whether each branch is one string.
fn lists_constants(model: &Model, union: Atom) -> bool {
    let is_constant = |branch: &NodeId| {
        let mut atoms = model.flatten(&[*branch]).into_iter();
        atoms.any(|atom| matches!(model[atom].values(), Some([Value::String(_)])))
    };
    model[union].branches().is_some_and(|all| all.len() > 1 && all.iter().all(is_constant))
}

/// The subschemas that pick among values which another lists: in a branch, or under a condition.
fn narrowing_nodes(model: &Model, atoms: &[Atom]) -> HashSet<NodeId> {
    let mut narrowing = HashSet::new();
    for &atom in atoms {
        if let Some(branches) = model[atom].branches() {
            for key in branches.iter().flat_map(|&own| keys(model, own)).collect::<IndexSet<_>>() {
                let listed = branches.iter().filter_map(|&own| model.tag_values(&[own], key));
                let listed = Vec::from_iter(listed.filter(|values| !values.is_empty()));
                if listed.iter().any(|values| *values != listed[0]) {
                    let declared = model.closure(branches.to_vec(), Keyword::in_place).into_iter();
                    let declared = declared.flat_map(|atom| model.property_schemas(atom, key));
                    narrowing.extend(model.conjuncts(&Vec::from_iter(declared)));
                }
            }
        } else if matches!(model[atom], Keyword::If { .. } | Keyword::DependentSchemas(_)) {
            for side in model[atom].children() {
                narrowing.extend(model.properties(side).into_iter().flat_map(|all| all.values()));
            }
        }
    }
    narrowing
}

fn keys(model: &Model, node: NodeId) -> Vec<&String> {
    let atoms = model.closure(vec![node], super::alternatives).into_iter();
    let declared = atoms.filter_map(|atom| match &model[atom] {
        Keyword::Properties(properties) => Some(properties.keys()),
        _ => None,
    });
    declared.flatten().collect()
}

impl Tagged {
    fn find(model: &Model, union: Atom) -> Option<Self> {
        let branches = model[union].branches()?;
        let is_selected =
            |&branch: &NodeId| matches!(model[branch].annotations.role, Role::Selects(_));
        let mut candidates =
            branches.iter().map(|&own| keys(model, own)).find(|all| !all.is_empty())?;
        candidates.sort();
        candidates.into_iter().find_map(|key| {
            let tags = |&branch: &NodeId| {
                let nodes = [branch];
                let is_required = model.requires(&nodes, key) || model.requires(&[union.node], key);
                let tags = model.tag_values(&nodes, key).filter(|_| is_required)?;
                Some(Vec::from_iter(tags.into_iter().cloned()))
            };
            let tags: Vec<Vec<Value>> = branches.iter().map(tags).collect::<Option<_>>()?;
            let owners = tags.iter().filter(|own| !own.is_empty()).count();
            let is_tag = [Value::is_string, Value::is_i64]
                .iter()
                .any(|is_kind| tags.iter().flatten().all(is_kind))
                && (tags.iter().any(|own| {
                    !own.is_empty() && Some(own) != tags.iter().find(|own| !own.is_empty())
                }) || (owners == 1 && branches.iter().any(is_selected)));
            is_tag.then(|| Self { union, key: key.clone(), tags })
        })
    }

    /// Returns the branches that it had.
    fn add_other(&self, model: &mut Model) -> Vec<NodeId> {
        let holder = self.union.node;
        let branches = model[self.union].branches().unwrap_or_default().to_vec();
        let known =
            model.imply(holder, "anyOf", "known", vec![Keyword::Enum(self.tags.concat().into())]);
        let all = self.tags.concat();
        let types = if all.iter().all(Value::is_string) { Types::STRING } else { Types::INTEGER };
        let is_taken =
            all.iter().filter_map(Value::as_str).any(|tag| tag.eq_ignore_ascii_case("other"));
        let tag = vec![Keyword::Type(types), Keyword::Not(known)];
        let tag = model.imply(holder, "anyOf", "other tag", tag);
        let keywords = vec![
            Keyword::Type(Types::OBJECT),
            Keyword::Properties(vec![(self.key.clone(), tag)].into()),
            Keyword::Required(vec![self.key.clone()]),
        ];
        let other = model.imply(holder, "anyOf", "other", keywords);
        model.nodes[other.0].annotations = Annotations {
            title: Some(if is_taken { "Unknown" } else { "Other" }.into()),
            description: Some("An object whose tag the schema does not list.".into()),
            role: Role::OtherTag,
            ..Annotations::default()
        };
        add_branch(model, self.union, other);
        branches
    }

    /// A union within a branch takes any tag now, and must not take those of other branches.
    fn pin_nested(&self, model: &mut Model, branches: &[NodeId]) {
        for (&branch, tags) in branches.iter().zip(&self.tags) {
            if !tags.is_empty() && model.tag_values(&[branch], &self.key).is_none() {
                model.demand_tags(self.union.node, "anyOf", branch, &self.key, tags.clone());
            }
        }
    }
}

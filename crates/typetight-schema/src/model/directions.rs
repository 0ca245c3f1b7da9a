//! Properties that only a request has, or only a response.
//!
//! A component serves both directions, so it requires neither. A body gets its own copy of each
//! subschema that must require more in its direction, or that has a `writeOnly` property, which a
//! response must not have.

use std::collections::{HashMap, HashSet};

use super::{Keyword, Model, NodeId, Role};
use crate::{Direction, graph};

/// A property that a subschema requires in one direction only.
pub(super) struct OneWay {
    node: NodeId,
    key: String,
    direction: Direction,
}

/// Takes the one-way properties out of what the node requires.
pub(super) fn excuse(model: &mut Model, node: NodeId) -> Vec<OneWay> {
    let atoms = model.flatten(&[node]);
    let properties = atoms.iter().filter_map(|&atom| {
        if let Keyword::Properties(all) = &model[atom] { Some(all.iter()) } else { None }
    });
    let direction = |(key, property): &(String, NodeId)| {
        let parts = model.conjuncts(&[*property]);
        let mut parts = parts.iter().map(|&part| &model[part].annotations);
        let one_way = parts.find(|own| own.read_only || own.write_only)?;
        Some((
            key.clone(),
            if one_way.read_only { Direction::Response } else { Direction::Request },
        ))
    };
    let directions: HashMap<String, Direction> =
        properties.flatten().filter_map(direction).collect();
    let mut excused = Vec::new();
    for atom in atoms {
        if model.is_written_within(atom.node, node)
            && let Keyword::Required(keys) = &mut model.keywords_mut(atom.node)[atom.index]
        {
            let taken = keys.extract_if(.., |key| directions.contains_key(key));
            excused.extend(taken.map(|key| OneWay {
                node: atom.node,
                direction: directions[&key],
                key,
            }));
        }
    }
    excused
}

/// The direction of a schema that stands at this pointer in a description.
pub(super) fn at(pointer: &str) -> Option<Direction> {
    let mut tokens = pointer.split('/').skip(1);
    let section = match tokens.next()? {
        "paths" => tokens
            .skip(1)
            .take(2)
            .find(|token| matches!(*token, "requestBody" | "parameters" | "responses"))?,
        "components" => tokens.next()?,
        other => other,
    };
    match section {
        "requestBody" | "requestBodies" | "parameters" => Some(Direction::Request),
        "responses" | "headers" => Some(Direction::Response),
        _ => None,
    }
}

/// The subschemas under `properties` that are `writeOnly`.
pub(super) fn write_only_properties(model: &Model, nodes: &[NodeId]) -> HashSet<NodeId> {
    let properties =
        nodes.iter().filter_map(|&node| model.properties(node)).flat_map(|all| all.values());
    let is_write_only = |property: &NodeId| {
        model.conjuncts(&[*property]).iter().any(|&part| model[part].annotations.write_only)
    };
    properties.copied().filter(is_write_only).collect()
}

pub(super) fn direct(
    model: &mut Model,
    excused: &[OneWay],
    write_only: &HashSet<NodeId>,
    bodies: &[(NodeId, Direction)],
) {
    for direction in [Direction::Request, Direction::Response] {
        // Respelling may have moved the keywords to another node at the same place.
        let mut needs: HashMap<String, Vec<String>> = HashMap::new();
        for own in excused.iter().filter(|own| own.direction == direction) {
            needs.entry(model.address(own.node)).or_default().push(own.key.clone());
        }
        let is_withheld =
            |node: &NodeId| direction == Direction::Response && write_only.contains(node);
        let withheld = Vec::from_iter(write_only.iter().copied().filter(is_withheld));
        if (needs.is_empty() && withheld.is_empty())
            || bodies.iter().all(|body| body.1 != direction)
        {
            continue;
        }
        let is_required = |keyword: &Keyword| matches!(keyword, Keyword::Required(_));
        let nodes = (0..model.nodes.len())
            .map(NodeId)
            .filter(|&node| model.keywords(node).iter().any(is_required));
        let needs: HashMap<NodeId, &Vec<String>> =
            nodes.filter_map(|node| Some((node, needs.get(&model.address(node))?))).collect();
        let holders = (0..model.nodes.len()).map(NodeId).filter(|&node| {
            model.properties(node).is_some_and(|all| all.values().any(is_withheld))
        });
        let changed = needs.keys().copied().chain(holders).map(|node| node.0);
        let is_affected = graph::reachable(&graph::reversed(&model.edges()), changed);
        let mut absences = HashMap::new();
        let mut directed: HashMap<NodeId, NodeId> = HashMap::new();
        let mut pending = Vec::from_iter(
            bodies.iter().filter(|own| own.1 == direction).map(|own| (own.0, own.0)),
        );
        pending.retain(|&(body, _)| directed.insert(body, body).is_none());
        while let Some((node, body)) = pending.pop() {
            let mut keywords = model.keywords(node).to_vec();
            for keyword in &mut keywords {
                let Keyword::Properties(properties) = keyword else { continue };
                for property in properties.values_mut().filter(|property| is_withheld(property)) {
                    *property =
                        *absences.entry(*property).or_insert_with(|| absence(model, *property));
                }
            }
            for child in keywords.iter().flat_map(Keyword::children) {
                if is_affected.get(child.0) == Some(&true) && !directed.contains_key(&child) {
                    let is_inline = model.is_written_within(child, body);
                    directed.insert(
                        child,
                        if is_inline { child } else { copy(model, child, direction) },
                    );
                    pending.push((child, body));
                }
            }
            let to_directed = |node| directed.get(&node).copied().unwrap_or(node);
            keywords
                .iter_mut()
                .for_each(|keyword| keyword.renumber(to_directed, |pattern| pattern));
            if let Some(Keyword::Required(keys)) = keywords.iter_mut().find(|own| is_required(own))
            {
                keys.extend(needs.get(&node).into_iter().copied().flatten().cloned());
            }
            let own = directed[&node];
            if let Role::Selects(target) = &mut model.nodes[own.0].annotations.role {
                *target = to_directed(*target);
            }
            *model.keywords_mut(own) = keywords;
        }
    }
}

/// A subschema that refuses any value of the property, and keeps that out of the report.
fn absence(model: &mut Model, property: NodeId) -> NodeId {
    let absence = model.imply(property, "writeOnly", "", vec![Keyword::False]);
    model.table.subschemas[absence.0].is_secret = true;
    absence
}

/// It has no keywords yet.
fn copy(model: &mut Model, node: NodeId, direction: Direction) -> NodeId {
    let copy = model.copy(node, &format!("in {}", direction.noun().to_lowercase()));
    let mut annotations = model[node].annotations.clone();
    annotations.copy_of = Some((node, direction));
    model.nodes[copy.0].annotations = annotations;
    copy
}

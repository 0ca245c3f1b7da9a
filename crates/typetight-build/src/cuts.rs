//! Making a program smaller: a replaced type takes along what only it reaches.

use std::cmp::Reverse;

use typetight_schema::model::Model;
use typetight_schema::{Problem, graph};

use crate::ir::{Check, Guard, Program, Shape, Ty, TypeId};
use crate::shapes;

/// From this many types on, a build takes long enough for advice.
const MANY_TYPES: usize = 300;
const MOST_CUTS: usize = 8;

/// The generated type behind a replacement only checks values, which it can do without typed parts.
pub fn empty_replaced_types(program: &mut Program, model: &Model) {
    let mut has_emptied = false;
    for definition in &mut program.types {
        let is_replaced = definition.custom.replacement.is_some();
        let has_parts = definition.shape.members().into_iter().any(|ty| ty.named().is_some());
        if !is_replaced || !has_parts || definition.custom.import.is_some() {
            continue;
        }
        let guards = vec![Guard::Types(definition.types)];
        definition.shape = Shape::Checked { inner: Ty::Any, guards };
        definition.checks = definition.nodes.iter().copied().map(Check::from).collect();
        definition.properties.clear();
        has_emptied = true;
    }
    if has_emptied {
        program.keep_entries(model);
    }
    // The user's type knows nothing of the secrets within it.
    if program.types.iter().any(|definition| definition.custom.replacement.is_some()) {
        shapes::mark_secrets(program, model);
    }
}

/// Which few types to replace, if the entries pull in many and that would spare a third.
pub fn advice(program: &Program, model: &Model) -> Option<Problem> {
    let total = program.types.len();
    if total < MANY_TYPES {
        return None;
    }
    let mut edges = program.edges();
    let wanted = program.entry_types(model);
    let mut cuts = heavy_neighbours(program, &edges, &wanted);
    cuts.truncate(MOST_CUTS);
    for &cut in &cuts {
        edges[cut].clear();
    }
    let left = reach(&edges, &wanted);
    if left * 3 > total * 2 {
        return None;
    }
    let line = |&cut: &usize| {
        format!("{} = {{ replace = \"serde_json::Value\" }}", program.types[cut].name)
    };
    let document = &model[model.roots.first()?.document];
    let table = format!("[schemas.{}.types]", toml::Value::from(document.name.as_str()));
    let lines = Vec::from_iter([table].into_iter().chain(cuts.iter().map(line)));
    let problem = Problem::new(&*document.path, format!("what you asked for needs {total} types"));
    Some(problem.with_lines(&lines).with_remedy(format!(
        "these lines in typetight.toml leave {left}; the schema still checks what they replace"
    )))
}

/// The first definitions on the ways from `wanted` that each reach a tenth of all, the heaviest first.
fn heavy_neighbours(program: &Program, edges: &[Vec<usize>], wanted: &[usize]) -> Vec<usize> {
    let mut open = Vec::from_iter(wanted.iter().flat_map(|&id| edges[id].iter().copied()));
    // What is wanted stays anyway, so it adds to nobody's weight.
    let mut edges = edges.to_vec();
    let mut is_seen = vec![false; edges.len()];
    for &id in wanted {
        edges[id].clear();
        is_seen[id] = true;
    }
    let mut heavy = Vec::new();
    while let Some(id) = open.pop() {
        if std::mem::replace(&mut is_seen[id], true) {
            continue;
        }
        let weight = reach(&edges, &[id]);
        if weight * 10 < edges.len() {
            continue;
        }
        // An envelope is worth keeping, and others may share its payload.
        let is_payload =
            |&part: &usize| (weight * 9 / 10..weight).contains(&reach(&edges, &[part]));
        let is_envelope = edges[id].iter().any(is_payload);
        if is_envelope || program.types[id].is_inline || program.is_held_with_tag(TypeId(id)) {
            open.extend(&edges[id]);
        } else {
            heavy.push((Reverse(weight), id));
        }
    }
    heavy.sort_unstable();
    heavy.into_iter().map(|(_, id)| id).collect()
}

fn reach(edges: &[Vec<usize>], starts: &[usize]) -> usize {
    graph::reachable(edges, starts.iter().copied()).into_iter().filter(|&is_met| is_met).count()
}

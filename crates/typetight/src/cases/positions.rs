//! Where in a document each subschema applies.
//!
//! A variation is made at one position only: the subschemas on the way there are copied, and all
//! else is shared with the schema. So the search goes straight to it.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use typetight_schema::model::{Keyword, Model, NodeId};

/// At how many positions a subschema is tried, since others may say the same at one of them.
const MAX_POSITIONS: usize = 6;

pub(super) struct Positions {
    /// The nearest to the root first.
    all: Vec<Position>,
    by_node: IndexMap<NodeId, Vec<usize>>,
}

struct Position {
    /// The index of the position that holds it.
    parent: Option<usize>,
    /// The subschemas that keywords of the parent apply here.
    entries: Vec<NodeId>,
}

/// Which branches of the unions on the way to a position a copy keeps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Branches {
    All,
    /// Those that lead there. Such a copy tells the search where to look.
    Leading,
}

/// The way from a value to a part of it.
#[derive(PartialEq, Eq, Hash)]
enum Step<'m> {
    Key(&'m str),
    Index(usize),
    Item,
    /// To whatever this subschema applies to, such as the keys that match a pattern.
    Other(NodeId),
}

impl Positions {
    pub fn of(model: &Model, root: NodeId) -> Self {
        let mut all = vec![Position { parent: None, entries: vec![root] }];
        let mut by_node: IndexMap<NodeId, Vec<usize>> = IndexMap::new();
        let mut uses: HashMap<NodeId, usize> = HashMap::new();
        let mut index = 0;
        while let Some(position) = all.get(index) {
            let mut steps: IndexMap<Step<'_>, Vec<NodeId>> = IndexMap::new();
            for node in applied(model, &position.entries) {
                let positions = by_node.entry(node).or_default();
                if positions.len() < MAX_POSITIONS {
                    positions.push(index);
                }
                for (step, child) in model.keywords(node).iter().flat_map(children) {
                    steps.entry(step).or_default().push(child);
                }
            }
            for entries in steps.into_values() {
                let mut is_wanted = false;
                for &entry in &entries {
                    let count = uses.entry(entry).or_default();
                    *count += 1;
                    is_wanted |= *count <= MAX_POSITIONS;
                }
                if is_wanted {
                    all.push(Position { parent: Some(index), entries });
                }
            }
            index += 1;
        }
        Self { all, by_node }
    }

    /// Every subschema that applies to some part of a document.
    pub fn nodes(&self) -> Vec<NodeId> {
        self.by_node.keys().copied().collect()
    }

    pub fn of_node(&self, node: NodeId) -> Vec<usize> {
        self.by_node[&node].clone()
    }

    /// A copy of the root, in which the node has other keywords at one position.
    pub fn vary(
        &self,
        model: &mut Model,
        position: usize,
        node: NodeId,
        keywords: Vec<Keyword>,
        branches: Branches,
    ) -> NodeId {
        let mut copies = HashMap::from([(node, model.add_variation(node, keywords))]);
        let mut below = HashMap::new();
        let mut position = &self.all[position];
        loop {
            let entries = position
                .entries
                .iter()
                .map(|&entry| (entry, copy(model, entry, &below, &mut copies, branches)));
            below = entries.filter(|(entry, copy)| entry != copy).collect();
            let Some(parent) = position.parent else { return copies[&position.entries[0]] };
            position = &self.all[parent];
            copies.clear();
        }
    }
}

/// The node itself, unless it leads to one of the `copies` at its position, or of those `below`.
fn copy(
    model: &mut Model,
    node: NodeId,
    below: &HashMap<NodeId, NodeId>,
    copies: &mut HashMap<NodeId, NodeId>,
    branches: Branches,
) -> NodeId {
    if let Some(&known) = copies.get(&node) {
        return known;
    }
    let mut changes = Vec::new();
    for atom in model.atoms(node) {
        let is_in_place = !model[atom].in_place().is_empty();
        for child in model[atom].children() {
            let changed = if is_in_place {
                copy(model, child, below, copies, branches)
            } else {
                *below.get(&child).unwrap_or(&child)
            };
            if changed != child {
                changes.push((atom.index, child, changed));
            }
        }
    }
    let mut result = node;
    if !changes.is_empty() {
        let mut keywords = model.keywords(node).to_vec();
        for &(index, old, new) in &changes {
            keywords[index]
                .renumber(|child| if child == old { new } else { child }, |pattern| pattern);
        }
        if branches == Branches::Leading {
            keywords.iter_mut().enumerate().for_each(|(index, keyword)| {
                let changed = changes.iter().filter(|change| change.0 == index);
                narrow(keyword, changed.map(|change| change.2).collect());
            });
        }
        result = model.add_variation(node, keywords);
    }
    copies.insert(node, result);
    result
}

fn narrow(keyword: &mut Keyword, leading: Vec<NodeId>) {
    if matches!(keyword, Keyword::AnyOf(_) | Keyword::OneOf(_)) && !leading.is_empty() {
        *keyword =
            if leading.len() == 1 { Keyword::AllOf(leading) } else { Keyword::AnyOf(leading) };
    }
}

/// The nodes, and all that they may apply to the same value.
fn applied(model: &Model, entries: &[NodeId]) -> IndexSet<NodeId> {
    let mut nodes = IndexSet::from_iter(entries.iter().copied());
    let mut next = 0;
    while let Some(&node) = nodes.get_index(next) {
        nodes.extend(model.keywords(node).iter().flat_map(Keyword::in_place));
        next += 1;
    }
    nodes
}

/// The subschemas that a keyword applies to parts of its value.
fn children(keyword: &Keyword) -> Vec<(Step<'_>, NodeId)> {
    match keyword {
        Keyword::Properties(properties) => {
            properties.iter().map(|(key, node)| (Step::Key(key), *node)).collect()
        }
        Keyword::PrefixItems(prefix) => {
            prefix.iter().enumerate().map(|(index, &node)| (Step::Index(index), node)).collect()
        }
        Keyword::Items(node) => vec![(Step::Item, *node)],
        _ if !keyword.in_place().is_empty() => Vec::new(),
        _ => keyword.children().into_iter().map(|node| (Step::Other(node), node)).collect(),
    }
}

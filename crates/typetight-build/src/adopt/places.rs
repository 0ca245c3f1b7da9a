//! Where in the schema each serde type stands. Its docs do not say, so its name and its shape must.
//!
//! The types of the root and of the definitions are found first. From there, the old types and the
//! schema are walked side by side.

use std::collections::{HashSet, VecDeque};

use typetight_runtime::__private::{Types, tokens};
use typetight_schema::model::{Keyword, Model, NodeId};
use typetight_schema::words::snake;

use super::{ItemKind, OldCode, OldItem, OldMember, OldType};

/// The share of their keys and values that a type and a subschema must have in common, if their
/// names tell nothing.
const LEAST_LIKENESS: f64 = 0.5;

struct Walk<'a> {
    code: &'a OldCode,
    model: &'a Model,
    places: Vec<Option<NodeId>>,
    /// The items whose members are yet to be followed.
    pending: VecDeque<(usize, NodeId)>,
}

/// The place of each item.
pub fn locate(code: &OldCode, model: &Model) -> Vec<Option<NodeId>> {
    let mut walk =
        Walk { code, model, places: vec![None; code.items.len()], pending: VecDeque::new() };
    let entries = Vec::from_iter(model.entries());
    walk.place_by_name(&entries);
    walk.follow_members();
    walk.place_by_shape(&entries);
    walk.place_by_shape(&model.used_nodes());
    walk.places
}

/// The keys of its fields, or the strings of its variants.
fn words_of_item(item: &OldItem) -> HashSet<&str> {
    item.members
        .iter()
        .filter_map(|member| member.text.as_deref().or(member.tag.as_deref()))
        .collect()
}

/// The keys that a subschema declares, or the strings that it lists.
fn words_of_node(model: &Model, node: NodeId) -> HashSet<&str> {
    let atoms = model.closure(vec![node], Keyword::in_place);
    let values = atoms.iter().filter_map(|&atom| model[atom].values()).flatten();
    let keys = model.declared(&atoms).into_iter().map(|(key, _)| key);
    keys.chain(values.filter_map(|value| value.as_str())).collect()
}

fn letters(name: &str) -> String {
    snake(name).replace('_', "")
}

impl Walk<'_> {
    fn place(&mut self, item: usize, node: NodeId) {
        if self.places[item].is_none() {
            self.places[item] = Some(node);
            self.pending.push_back((item, node));
        }
    }

    fn place_by_name(&mut self, entries: &[NodeId]) {
        let model = self.model;
        let names = Vec::from_iter(self.code.items.iter().map(|item| letters(&item.name)));
        for &node in entries {
            let annotations = &model[node].annotations;
            let key = annotations.name.clone().or_else(|| tokens(&model[node].pointer).last());
            let name = key.or(annotations.title.clone()).map(|name| letters(&name));
            let named = (0..names.len())
                .find(|&item| self.places[item].is_none() && Some(&names[item]) == name.as_ref());
            let Some(item) = named else { continue };
            let old = &self.code.items[item];
            let words = words_of_item(old);
            if old.kind != ItemKind::Struct
                || words.is_empty()
                || !words.is_disjoint(&words_of_node(model, node))
            {
                self.place(item, node);
            }
        }
    }

    /// The likest go first, and of those the ones with the most to tell them by.
    fn place_by_shape(&mut self, nodes: &[NodeId]) {
        let items = self.code.items.iter().enumerate();
        let unplaced =
            items.filter(|(index, item)| self.places[*index].is_none() && !item.is_part());
        let unplaced = Vec::from_iter(unplaced.map(|(index, item)| (index, words_of_item(item))));
        if unplaced.is_empty() {
            return;
        }
        let mut matches = Vec::new();
        for &node in nodes.iter().filter(|&&node| self.model.essence(node) == node) {
            let words = words_of_node(self.model, node);
            for (item, old) in &unplaced {
                let common = old.intersection(&words).count();
                let likeness = common as f64 / (old.len() + words.len() - common).max(1) as f64;
                // A person declares only the fields that the program needs.
                if likeness >= LEAST_LIKENESS || (common > 1 && common == old.len()) {
                    matches.push((likeness, common, *item, node));
                }
            }
        }
        matches.sort_by(|left, right| right.0.total_cmp(&left.0).then(right.1.cmp(&left.1)));
        for (_, _, item, node) in matches {
            if self.places[item].is_none() && !self.places.contains(&Some(node)) {
                self.place(item, node);
                self.follow_members();
            }
        }
    }

    fn follow_members(&mut self) {
        while let Some((index, node)) = self.pending.pop_front() {
            let item = &self.code.items[index];
            for (position, member) in item.members.iter().enumerate() {
                if let (Some(ty), Some(node)) =
                    (&member.ty, self.node_of_member(item, position, node))
                {
                    self.follow(ty, node);
                }
            }
        }
    }

    fn node_of_member(&self, item: &OldItem, position: usize, node: NodeId) -> Option<NodeId> {
        let model = self.model;
        let member = &item.members[position];
        if let Some(key) = &member.text {
            // What always applies comes before what a condition says.
            let atoms =
                [model.flatten(&[node]), model.closure(vec![node], Keyword::in_place)].concat();
            let mut declared = model.declared(&atoms).into_iter().filter(|(known, _)| known == key);
            let first = declared.clone().find(|&(_, node)| !model.accepts_anything(node));
            return first.or(declared.next()).map(|(_, node)| node);
        }
        match item.kind {
            ItemKind::Enum => self.branch_of_variant(item, position, node),
            ItemKind::Newtype if item.members.len() > 1 => {
                self.child(node, |keyword| match keyword {
                    Keyword::PrefixItems(prefix) => prefix.get(position).copied(),
                    _ => None,
                })
            }
            // typify flattens a field for each branch of an `anyOf`.
            ItemKind::Struct if member.name.starts_with("subtype_") => {
                self.branches(node).get(position).copied()
            }
            _ => (!member.serde.is_skipped).then_some(node),
        }
    }

    fn branches(&self, node: NodeId) -> &[NodeId] {
        let model = self.model;
        model
            .flatten(&[self.solid(node)])
            .into_iter()
            .find_map(|atom| model[atom].branches())
            .unwrap_or_default()
    }

    /// The branch with its tag, else that at its position, else the only one of its JSON type.
    fn branch_of_variant(&self, item: &OldItem, position: usize, node: NodeId) -> Option<NodeId> {
        let model = self.model;
        let variant: &OldMember = &item.members[position];
        let branches = self.branches(node);
        if let (Some(key), Some(tag)) = (&item.serde.tag, &variant.tag) {
            let has_tag = |&&branch: &&NodeId| {
                model
                    .tag_values(&[branch], key)
                    .is_some_and(|tags| tags.iter().any(|value| value.as_str() == Some(tag)))
            };
            return Some(branches.iter().find(has_tag).copied().unwrap_or(node));
        }
        let types = variant.ty.as_ref().map_or(Types::NULL, |ty| self.code.types_of(ty));
        let fits = |branch: &&NodeId| model[**branch].types.possible.overlaps(types);
        let in_order =
            branches.get(position).filter(fits).filter(|_| branches.len() == item.members.len());
        match (in_order, &Vec::from_iter(branches.iter().filter(fits))[..]) {
            (Some(&branch), _) | (None, &[&branch]) => Some(branch),
            _ => branches.is_empty().then_some(node),
        }
    }

    /// The subschema behind references, and behind a union with `null`.
    fn solid(&self, node: NodeId) -> NodeId {
        let model = self.model;
        let node = model.essence(node);
        let [union] = model.keywords(node) else { return node };
        let branches = union.branches().unwrap_or_default().iter();
        match Vec::from_iter(
            branches.filter(|&&branch| model[branch].types.possible != Types::NULL),
        )[..]
        {
            [&only] => model.essence(only),
            _ => node,
        }
    }

    fn child(&self, node: NodeId, pick: impl Fn(&Keyword) -> Option<NodeId>) -> Option<NodeId> {
        self.model
            .closure(vec![node], Keyword::in_place)
            .into_iter()
            .find_map(|atom| pick(&self.model[atom]))
    }

    fn follow(&mut self, ty: &OldType, node: NodeId) {
        let children = match (ty.outer.as_str(), &ty.parameters[..]) {
            (_, []) => {
                if let Some(item) = self.code.find(&ty.leaf) {
                    self.place(item, self.solid(node));
                }
                return;
            }
            (OldType::TUPLE, items) => {
                let prefix = self.model.prefix_items(self.solid(node));
                (0..items.len()).map(|index| prefix.get(index).copied()).collect()
            }
            (_, [_, _]) => vec![
                self.child(node, |keyword| {
                    if let Keyword::PropertyNames(names) = keyword { Some(*names) } else { None }
                }),
                self.child(node, |keyword| match keyword {
                    Keyword::PatternProperties(patterns) => {
                        patterns.first().map(|&(_, value)| value)
                    }
                    Keyword::AdditionalProperties(value) if self.model.is_selective(*value) => {
                        Some(*value)
                    }
                    _ => None,
                }),
            ],
            _ if ty.is_list() => {
                vec![self.child(node, |keyword| {
                    if let Keyword::Items(item) = keyword { Some(*item) } else { None }
                })]
            }
            _ => vec![Some(node)],
        };
        for (parameter, child) in ty.parameters.iter().zip(children) {
            if let Some(child) = child {
                self.follow(parameter, child);
            }
        }
    }
}

//! A `discriminator` as plain keywords: each branch demands the tags that select it.

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use typetight_runtime::__private::{Types, quoted, tokens};

use super::respell::Extended;
use super::{Keyword, Model, NodeId, Role};
use crate::words::snake;
use crate::{Problem, graph};

pub(super) struct Discriminator {
    pub node: NodeId,
    pub key: String,
    pub mapping: Vec<(String, NodeId)>,
}

pub(super) fn apply(model: &mut Model, extended: &Extended, warnings: &mut Vec<(NodeId, Problem)>) {
    if extended.discriminators.is_empty() {
        return;
    }
    let conjuncts = |node: usize| {
        model
            .keywords(NodeId(node))
            .iter()
            .filter_map(Keyword::conjuncts)
            .flatten()
            .map(|part| part.0)
            .collect()
    };
    let extenders = graph::reversed(&Vec::from_iter((0..model.nodes.len()).map(conjuncts)));
    let families: Vec<Vec<NodeId>> =
        extended.discriminators.iter().map(|own| own.members(model, &extenders)).collect();
    let mut bases = HashMap::new();
    for (discriminator, members) in extended.discriminators.iter().zip(&families) {
        bases.extend(
            discriminator.split_off_base(model, members).map(|base| (discriminator.node, base)),
        );
    }
    for (discriminator, members) in extended.discriminators.iter().zip(families) {
        let Discriminator { node, .. } = *discriminator;
        let branches = branches(model, node)
            .unwrap_or_else(|| discriminator.add_union(model, &members, &bases));
        if let Some(message) = discriminator.narrow(model, &branches, &extended.tags) {
            let place = model[model[node].document].place(&discriminator.pointer(model));
            let problem = Problem::new(place, message)
                .with_remedy("give each branch tags of its own under \"mapping\"");
            warnings.push((node, problem.of_kind("discriminator")));
        }
    }
}

fn branches(model: &Model, node: NodeId) -> Option<Vec<NodeId>> {
    model.keywords(node).iter().find_map(Keyword::branches).map(<[NodeId]>::to_vec)
}

fn is_named(model: &Model, node: NodeId) -> bool {
    let pointer = &model[node].pointer;
    let holder = pointer.rsplit_once('/').map(|(holder, _)| holder);
    holder.is_none_or(|holder| {
        matches!(holder, "" | "/components/schemas" | "/definitions" | "/$defs")
    })
}

impl Discriminator {
    fn pointer(&self, model: &Model) -> String {
        format!("{}/discriminator", model[self.node].pointer)
    }

    /// The branches of its union. Without one, the schemas that it maps to and that extend it.
    fn members(&self, model: &Model, extenders: &[Vec<usize>]) -> Vec<NodeId> {
        branches(model, self.node).unwrap_or_else(|| {
            let reached = graph::reachable(extenders, [self.node.0]);
            let is_child = |&node: &NodeId| {
                let is_alias = matches!(model.keywords(node), [Keyword::Ref(_)]);
                node != self.node && reached[node.0] && is_named(model, node) && !is_alias
            };
            let mut members: Vec<NodeId> =
                (0..reached.len()).map(NodeId).filter(is_child).collect();
            members.extend(self.mapping.iter().map(|entry| entry.1));
            members.sort_by_cached_key(|&member| model.place(member));
            members.dedup();
            members
        })
    }

    /// A parent stands for any of its children, so what they extend becomes a subschema of its own.
    fn split_off_base(&self, model: &mut Model, members: &[NodeId]) -> Option<NodeId> {
        let parent = self.node;
        let extends = |member: NodeId| model.conjuncts(&[member]).contains(&parent);
        let has_union = branches(model, parent).is_some();
        if members.is_empty() || (has_union && !members.iter().copied().any(extends)) {
            return None;
        }
        let do_all_extend = members.iter().copied().all(extends);
        let parts = model.conjuncts(members);
        let base = model.move_keywords(parent, Role::Base);
        for part in parts {
            for keyword in
                model.keywords_mut(part).iter_mut().filter(|keyword| keyword.conjuncts().is_some())
            {
                keyword
                    .renumber(|node| if node == parent { base } else { node }, |pattern| pattern);
            }
        }
        let union = model.keywords(base).iter().position(|keyword| keyword.branches().is_some());
        let union = union.map(|index| model.keywords_mut(base).remove(index));
        model
            .keywords_mut(parent)
            .extend((!do_all_extend).then_some(Keyword::Ref(base)).into_iter().chain(union));
        Some(base)
    }

    /// Returns the branches. A member that is a parent too stands for itself, beside its children.
    fn add_union(
        &self,
        model: &mut Model,
        members: &[NodeId],
        bases: &HashMap<NodeId, NodeId>,
    ) -> Vec<NodeId> {
        let branch = |member: &NodeId| {
            let is_open_parent = |base: &&NodeId| {
                *member == self.node
                    || members.iter().any(|&other| model.conjuncts(&[other]).contains(base))
            };
            let target = bases.get(member).filter(is_open_parent).unwrap_or(member);
            let purpose =
                format!("branch {}", tokens(&model[*target].pointer).last().unwrap_or_default());
            model.imply(self.node, "discriminator", &purpose, vec![Keyword::Ref(*target)])
        };
        let branches: Vec<NodeId> = members.iter().map(branch).collect();
        if !branches.is_empty() {
            model
                .keywords_mut(self.node)
                .splice(..0, [Keyword::Type(Types::OBJECT), Keyword::AnyOf(branches.clone())]);
        }
        branches
    }

    /// Returns what keeps the tag from deciding, if anything does.
    fn narrow(
        &self,
        model: &mut Model,
        branches: &[NodeId],
        stated: &HashMap<NodeId, String>,
    ) -> Option<String> {
        let named: Vec<Vec<String>> =
            branches.iter().map(|&branch| self.names(model, branch, stated)).collect();
        let owners: HashMap<String, usize> = named
            .iter()
            .enumerate()
            .flat_map(|(index, names)| names.iter().map(move |name| (snake(name), index)))
            .collect();
        let mut seen = HashSet::new();
        let mut shared = None;
        for (index, (&branch, names)) in branches.iter().zip(&named).enumerate() {
            let listed: Option<Vec<Value>> = model
                .tag_values(&[branch], &self.key)
                .map(|all| all.into_iter().cloned().collect());
            let is_union =
                model.flatten(&[branch]).iter().any(|&atom| model[atom].branches().is_some());
            let is_mapped = self.mapping.iter().any(|(tag, _)| names.contains(tag));
            let is_own = |value: &&Value| {
                value
                    .as_str()
                    .and_then(|tag| owners.get(&snake(tag)))
                    .is_none_or(|&owner| owner == index)
            };
            let tags: Vec<Value> = match &listed {
                Some(listed) if !is_mapped => listed.iter().filter(is_own).cloned().collect(),
                None if is_union && !is_mapped => continue,
                _ => names.iter().cloned().map(Value::from).collect(),
            };
            let own: HashSet<String> =
                tags.iter().filter_map(|tag| tag.as_str().map(str::to_owned)).collect();
            shared = shared.or(own.intersection(&seen).min().cloned());
            seen.extend(own);
            if !tags.is_empty()
                && listed.is_none_or(|listed| listed.iter().any(|value| !tags.contains(value)))
            {
                self.demand(model, branch, tags);
            }
        }
        let shared = shared?;
        for keyword in model
            .keywords_mut(self.node)
            .iter_mut()
            .filter(|keyword| keyword.branches() == Some(branches))
        {
            *keyword = Keyword::AnyOf(branches.to_vec());
        }
        Some(format!(
            "the tag {} selects more than one branch, so any of them may fit",
            quoted(&shared)
        ))
    }

    /// The tags that the mapping has for a branch, or else the name of what it refers to.
    fn names(
        &self,
        model: &Model,
        branch: NodeId,
        stated: &HashMap<NodeId, String>,
    ) -> Vec<String> {
        let Some(target) =
            model.conjuncts(&[branch]).into_iter().skip(1).find(|&part| is_named(model, part))
        else {
            return Vec::new();
        };
        let nested = branches(model, target).unwrap_or_default();
        let nested = nested
            .iter()
            .flat_map(|&branch| model.keywords(branch))
            .filter_map(Keyword::conjuncts)
            .flatten();
        let places: Vec<String> =
            nested.chain([&target]).map(|&node| model.address(node)).collect();
        let mapped = self.mapping.iter().filter(|(_, node)| places.contains(&model.address(*node)));
        let mapped: Vec<String> = mapped.map(|(tag, _)| tag.clone()).collect();
        let file = model[model[target].document].stem().rsplit('/').next().unwrap_or_default();
        let name = stated.get(&target).cloned().or_else(|| tokens(&model[target].pointer).last());
        if mapped.is_empty() { vec![name.unwrap_or_else(|| file.into())] } else { mapped }
    }

    fn demand(&self, model: &mut Model, branch: NodeId, tags: Vec<Value>) {
        if let [Keyword::Ref(target)] = *model.keywords(branch) {
            model.nodes[branch.0].annotations.role = Role::Selects(target);
        }
        let first = tags[0].as_str().map_or_else(|| tags[0].to_string(), str::to_owned);
        let listed = vec![Keyword::Enum(tags.into())];
        let tag = model.imply(self.node, "discriminator", &format!("tag {first}"), listed);
        let keywords = vec![
            Keyword::Properties(vec![(self.key.clone(), tag)].into()),
            Keyword::Required(vec![self.key.clone()]),
        ];
        let demand = model.imply(self.node, "discriminator", &format!("for {first}"), keywords);
        model.keywords_mut(branch).insert(0, Keyword::AllOf(vec![demand]));
    }
}

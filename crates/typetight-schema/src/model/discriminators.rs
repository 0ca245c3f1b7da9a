//! A `discriminator` as plain keywords: each branch demands the tags that select it.

use std::collections::{BTreeSet, HashMap, HashSet};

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
    /// For a tag that is absent, or that no other branch has.
    pub default: Option<NodeId>,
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
    let names = Names::new(model, &extended.tags);
    let families: Vec<Vec<NodeId>> =
        extended.discriminators.iter().map(|own| own.members(model, &extenders, &names)).collect();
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
        if let Some(message) = discriminator.narrow(model, &branches, &names) {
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

/// A subschema, and what it is only another name for.
fn aliased(model: &Model, node: NodeId) -> Vec<NodeId> {
    let mut chain = vec![node];
    while let [Keyword::Ref(target)] = *model.keywords(chain[chain.len() - 1])
        && !chain.contains(&target)
    {
        chain.push(target);
    }
    chain
}

/// A mapping's keys are strings, also where the tags are not.
fn spelling(tag: &Value) -> String {
    tag.as_str().map_or_else(|| tag.to_string(), str::to_owned)
}

/// The names that serve as tags where no mapping gives one.
struct Names<'e> {
    stated: &'e HashMap<NodeId, String>,
    /// The components of a description that stand for each schema of another file.
    of_files: HashMap<NodeId, Vec<String>>,
}

impl<'e> Names<'e> {
    fn new(model: &Model, stated: &'e HashMap<NodeId, String>) -> Self {
        let mut of_files: HashMap<NodeId, Vec<String>> = HashMap::new();
        for node in (0..model.nodes.len()).map(NodeId) {
            if let [Keyword::Ref(target)] = *model.keywords(node)
                && model[target].document != model[node].document
                && model[model[node].document].collection.is_some()
                && is_named(model, node)
            {
                of_files.entry(target).or_default().extend(tokens(&model[node].pointer).last());
            }
        }
        Self { stated, of_files }
    }

    fn of(&self, model: &Model, node: NodeId) -> Vec<String> {
        if let Some(stated) = self.stated.get(&node) {
            return vec![stated.clone()];
        }
        let mut names = self.of_files.get(&node).cloned().unwrap_or_default();
        let key = tokens(&model[node].pointer).last();
        if names.is_empty() {
            let file = || model[model[node].document].stem().rsplit('/').next().map(str::to_owned);
            return Vec::from_iter(key.or_else(file));
        }
        names.extend(key.filter(|key| !names.contains(key)));
        names
    }
}

impl Discriminator {
    fn pointer(&self, model: &Model) -> String {
        format!("{}/discriminator", model[self.node].pointer)
    }

    /// The branches of its union. Without one, the schemas that it maps to and that extend it.
    fn members(&self, model: &Model, extenders: &[Vec<usize>], names: &Names<'_>) -> Vec<NodeId> {
        branches(model, self.node).unwrap_or_else(|| {
            let reached = graph::reachable(extenders, [self.node.0]);
            let is_child = |&node: &NodeId| {
                let is_alias = matches!(model.keywords(node), [Keyword::Ref(_)]);
                node != self.node && reached[node.0] && is_named(model, node) && !is_alias
            };
            let mut members: Vec<NodeId> =
                (0..reached.len()).map(NodeId).filter(is_child).collect();
            let mapped: HashSet<NodeId> =
                self.mapping.iter().flat_map(|entry| aliased(model, entry.1)).collect();
            members.retain(|member| !mapped.contains(member));
            members.extend(self.mapping.iter().map(|entry| entry.1).chain(self.default));
            if !members.is_empty() && self.is_own_member(model, names) {
                members.push(self.node);
            }
            members.sort_by_cached_key(|&member| model.place(member));
            members.dedup();
            members
        })
    }

    /// Whether the parent's own name is a tag. A mapping says that itself, by having it or not.
    fn is_own_member(&self, model: &Model, names: &Names<'_>) -> bool {
        let own = names.of(model, self.node);
        let is_allowed =
            |listed: Vec<&Value>| listed.iter().any(|tag| own.contains(&spelling(tag)));
        self.mapping.is_empty()
            && is_named(model, self.node)
            && model.tag_values(&[self.node], &self.key).is_none_or(is_allowed)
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
    fn narrow(&self, model: &mut Model, branches: &[NodeId], names: &Names<'_>) -> Option<String> {
        let named: Vec<Vec<String>> =
            branches.iter().map(|&branch| self.tags(model, branch, names)).collect();
        let owners: HashMap<String, usize> = named
            .iter()
            .enumerate()
            .flat_map(|(index, names)| names.iter().map(move |name| (snake(name), index)))
            .collect();
        let mut seen = HashSet::new();
        let mut shared = None;
        let is_default = |branch: NodeId| {
            let parts = model.conjuncts(&[branch]);
            self.default.is_some_and(|default| {
                parts.iter().take(2).any(|&own| model.address(own) == model.address(default))
            })
        };
        let default = branches.iter().copied().find(|&branch| is_default(branch));
        for (index, (&branch, names)) in
            branches.iter().zip(&named).enumerate().filter(|own| Some(*own.1.0) != default)
        {
            let listed: Option<Vec<Value>> = model
                .tag_values(&[branch], &self.key)
                .map(|all| all.into_iter().cloned().collect());
            let is_union =
                model.flatten(&[branch]).iter().any(|&atom| model[atom].branches().is_some());
            let is_mapped = self.mapping.iter().any(|(tag, _)| names.contains(tag));
            let is_own = |value: &&Value| {
                owners.get(&snake(&spelling(value))).is_none_or(|&owner| owner == index)
            };
            let tags: Vec<Value> = match &listed {
                Some(listed) if !is_mapped => listed.iter().filter(is_own).cloned().collect(),
                None if is_union && !is_mapped => continue,
                _ => names
                    .iter()
                    .map(|name| self.tag_value(model, branch, listed.as_deref(), name))
                    .collect(),
            };
            let own: HashSet<String> = tags.iter().map(spelling).collect();
            shared = shared.or(own.intersection(&seen).min().cloned());
            seen.extend(own);
            if !tags.is_empty()
                && listed.is_none_or(|listed| listed.iter().any(|value| !tags.contains(value)))
            {
                model.demand_tags(self.node, "discriminator", branch, &self.key, tags);
            }
        }
        if let Some(default) = default {
            self.exclude_tags(model, default, seen);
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
    fn tags(&self, model: &Model, branch: NodeId, names: &Names<'_>) -> Vec<String> {
        let parts = model.conjuncts(&[branch]);
        let Some(&target) = parts.iter().skip(1).find(|&&part| is_named(model, part)) else {
            return Vec::new();
        };
        let nested = branches(model, target).unwrap_or_default();
        let nested = nested
            .iter()
            .flat_map(|&branch| model.keywords(branch))
            .filter_map(Keyword::conjuncts)
            .flatten();
        let addresses = |node| aliased(model, node).into_iter().map(|own| model.address(own));
        let is_same = |left: NodeId, right: NodeId| {
            addresses(left).any(|own| own == model.address(right))
                || addresses(right).any(|own| own == model.address(left))
        };
        let places = Vec::from_iter(nested.chain([&target]));
        let mapped = (self.mapping.iter())
            .filter(|(_, node)| places.iter().any(|&&place| is_same(place, *node)));
        let mapped: Vec<String> = mapped.map(|(tag, _)| tag.clone()).collect();
        // A branch that is written inline does not take the name of a base that it extends.
        let is_inline = |keyword: &Keyword| {
            let is_idle = |part: &NodeId| model.keywords(*part).is_empty();
            matches!(keyword, Keyword::AllOf(all) if all.iter().filter(|own| !is_idle(own)).count() > 1)
        };
        match mapped.is_empty() && !model.keywords(branch).iter().any(is_inline) {
            true => names.of(model, target),
            false => mapped,
        }
    }

    fn exclude_tags(&self, model: &mut Model, branch: NodeId, tags: HashSet<String>) {
        let tags = Vec::from_iter(BTreeSet::from_iter(tags).into_iter().map(Value::from));
        let mut imply =
            |purpose, keyword| model.imply(self.node, "discriminator", purpose, vec![keyword]);
        let known = imply("known tags", Keyword::Enum(tags.into()));
        let tag = imply("default tag", Keyword::Not(known));
        let demand = imply("default", Keyword::Properties(vec![(self.key.clone(), tag)].into()));
        model.keywords_mut(branch).insert(0, Keyword::AllOf(vec![demand]));
    }

    /// The value that a name stands for: a string, unless the tag can only be something else.
    fn tag_value(
        &self,
        model: &Model,
        branch: NodeId,
        listed: Option<&[Value]>,
        name: &str,
    ) -> Value {
        let declared = model.flatten(&[branch]).into_iter().filter_map(|atom| match &model[atom] {
            Keyword::Properties(properties) => properties.get(&self.key).copied(),
            _ => None,
        });
        let is_no_string = model.flatten(&Vec::from_iter(declared)).into_iter().any(
            |atom| matches!(model[atom], Keyword::Type(types) if !types.contains(Types::STRING)),
        );
        let find = |name: &str| listed.into_iter().flatten().find(|value| spelling(value) == name);
        // pydantic spells a key as Python does.
        let as_json = match name {
            "True" => "true",
            "False" => "false",
            "None" => "null",
            other => other,
        };
        if let Some(listed) = find(name).or_else(|| find(as_json)) {
            return listed.clone();
        }
        match serde_json::from_str(as_json) {
            Ok(parsed) if is_no_string => parsed,
            _ => name.into(),
        }
    }
}

impl Model {
    /// Makes a branch demand one of these tags, as this keyword of `holder` implies.
    pub(super) fn demand_tags(
        &mut self,
        holder: NodeId,
        keyword: &str,
        branch: NodeId,
        key: &str,
        tags: Vec<Value>,
    ) {
        if let [Keyword::Ref(target)] = *self.keywords(branch) {
            self.nodes[branch.0].annotations.role = Role::Selects(target);
        }
        let first = spelling(&tags[0]);
        let listed = vec![Keyword::Enum(tags.into())];
        let tag = self.imply(holder, keyword, &format!("tag {first}"), listed);
        let keywords = vec![
            Keyword::Properties(vec![(key.to_owned(), tag)].into()),
            Keyword::Required(vec![key.to_owned()]),
        ];
        let demand = self.imply(holder, keyword, &format!("for {first}"), keywords);
        self.keywords_mut(branch).insert(0, Keyword::AllOf(vec![demand]));
    }
}

//! What the tools for API descriptions take for granted, and their authors with them. Each is a
//! departure from JSON Schema that the option `api_conventions` asks for.

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_runtime::__private::source::Tree;

use super::annotations::is_true;
use super::integer_formats::is_integer_format;
use super::parse::Parser;
use super::{Keyword, Model, NodeId, Role};

impl Parser<'_, '_> {
    /// Call it once the keywords of JSON Schema are read.
    pub(super) fn apply_conventions(&mut self) {
        let tree = self.site.tree;
        if self.annotations.format.as_deref() == Some("int-or-string") {
            self.keywords.retain(|keyword| !matches!(keyword, Keyword::Type(_)));
            self.keywords.push(Keyword::Type(Types::INTEGER.or(Types::STRING)));
        }
        // ASP.NET reads a number from a string too. OpenAPI 3.0 has no list of types, so it writes none.
        if tree.get("type").is_none() && tree.get("pattern").is_some() {
            let format = self.annotations.format.as_deref().unwrap_or_default();
            if is_integer_format(format) {
                self.keywords.push(Keyword::Type(Types::INTEGER.or(Types::STRING)));
            } else if matches!(format, "float" | "double") {
                self.keywords.push(Keyword::Type(Types::NUMBER.or(Types::STRING)));
            }
        }
        let listed = tree.get("enum").map_or(&[][..], Tree::items);
        if let Some(stated) = tree.get("x-ms-enum") {
            let text = |tree: &Tree<'_>, key| tree.get(key)?.as_str().map(str::to_owned);
            self.annotations.title = text(stated, "name").or(self.annotations.title.take());
            let entries = stated.get("values").map_or(&[][..], Tree::items);
            let name = |value: &Tree<'_>| {
                let is_it = |entry: &&Tree<'_>| {
                    entry.get("value").map(Tree::to_value) == Some(value.to_value())
                };
                text(entries.iter().find(is_it)?, "name")
            };
            if let Some(names) = listed.iter().map(name).collect() {
                self.annotations.variant_names = names;
            }
            if is_true(stated.get("modelAsString")) {
                self.builder.extended.open.push(self.id);
            }
        }
        if let Some(known) = tree.get("x-extensible-enum").filter(|_| listed.is_empty()) {
            let text =
                |item: &Tree<'_>| item.get("value").unwrap_or(item).as_str().map(Value::from);
            let known: Option<Vec<Value>> = known.items().iter().map(text).collect();
            if let Some(known) = known.filter(|known| !known.is_empty()) {
                self.keywords.push(Keyword::Enum(known.into()));
                self.builder.extended.open.push(self.id);
            }
        }
    }
}

/// Gives `type: object` to those of the nodes that have `properties` and say nothing of their type.
pub(super) fn assume_objects(model: &mut Model, nodes: &[NodeId]) {
    let mut exempt = model.tested_nodes();
    // What applies to a value that may be something else must go on letting that pass.
    let applied = (0..model.nodes.len()).map(NodeId).flat_map(|node| {
        let keywords = model.keywords(node);
        let admits_others = keywords
            .iter()
            .any(|own| matches!(own, Keyword::Type(types) if *types != Types::OBJECT));
        let is_exempting = move |keyword: &&Keyword| {
            admits_others || (keyword.conjuncts().is_none() && keyword.branches().is_none())
        };
        keywords.iter().filter(is_exempting).flat_map(Keyword::in_place)
    });
    exempt.extend(model.closure(applied.collect(), Keyword::in_place).iter().map(|atom| atom.node));
    let is_untyped = |&node: &NodeId| {
        let says_type = |own: &Keyword| matches!(own, Keyword::Type(_)) || own.values().is_some();
        model.keywords(node).iter().any(|keyword| matches!(keyword, Keyword::Properties(_)))
            && !exempt.contains(&node)
            && !model.flatten(&[node]).into_iter().any(|atom| says_type(&model[atom]))
    };
    for node in Vec::from_iter(nodes.iter().copied().filter(is_untyped)) {
        model.keywords_mut(node).insert(0, Keyword::Type(Types::OBJECT));
        model.is_respelled = true;
    }
}

/// A definition that only ever stands under one tag demands that tag itself, and so needs no field
/// for it. A child of a parent with a discriminator always does, unless others extend it.
pub(super) fn fix_tags(model: &mut Model) {
    let mut demands: HashMap<NodeId, Vec<NodeId>> = HashMap::new();
    let (mut referred, mut extended) = (HashSet::new(), HashSet::new());
    for node in (0..model.nodes.len()).map(NodeId) {
        match (model[node].annotations.role, model.keywords(node)) {
            (Role::Selects(target), [Keyword::AllOf(demand), ..]) => {
                demands.entry(target).or_default().extend(demand);
            }
            (_, &[Keyword::Ref(target)]) => _ = referred.insert(target),
            (_, keywords) => {
                let parts = Vec::from_iter(
                    keywords.iter().filter_map(Keyword::conjuncts).flatten().copied(),
                );
                extended.extend(model.conjuncts(&parts));
            }
        }
    }
    for node in (0..model.nodes.len()).map(NodeId) {
        let Role::Selects(target) = model[node].annotations.role else { continue };
        let is_base = |node: NodeId| model[node].annotations.role == Role::Base;
        if is_base(target) {
            // The variant for the parent itself gets a struct of its own.
            model.nodes[node.0].annotations.role = Role::Plain;
        } else if let Some(demands) = demands.remove(&target) {
            let tags = |&demand: &NodeId| {
                let (key, _) = model.properties(demand)?.first()?;
                Some((key, model.tag_values(&[demand], key)))
            };
            let is_child = model.conjuncts(&[target]).into_iter().any(is_base);
            if demands.iter().all(|demand| tags(demand) == tags(&demands[0]))
                && !extended.contains(&target)
                && (is_child || !referred.contains(&target))
            {
                model.keywords_mut(target).insert(0, Keyword::AllOf(vec![demands[0]]));
            }
        }
    }
}

//! The name that a subschema would like, from where it stands.

use std::collections::HashMap;

use typetight_runtime::__private::{Types, tokens};

use super::{Case, pascal, value_words};
use crate::choices::Choices;
use crate::ir::{KINDS, kinds};
use crate::model::{Atom, Keyword, Model, NodeId};

/// A name longer than this loses the middle of its path.
const COMFORTABLE_LENGTH: usize = 56;

/// Who wins a name that several want.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// The user asked for it.
    Chosen,
    Root,
    Definition,
    Derived,
    /// A part or a combination of subschemas.
    Auxiliary,
}

pub struct Namer<'m> {
    model: &'m Model,
    choices: &'m Choices,
    /// The keyword that holds each subschema, and its position there.
    parents: HashMap<NodeId, (Atom, usize)>,
    labels: HashMap<Atom, Vec<String>>,
}

impl<'m> Namer<'m> {
    pub fn new(model: &'m Model, choices: &'m Choices) -> Self {
        let holders = (0..model.nodes.len())
            .flat_map(|node| model.atoms(NodeId(node)))
            .filter(|&atom| !matches!(model[atom], Keyword::Ref(_)));
        let parents = holders.flat_map(|atom| {
            model[atom]
                .children()
                .into_iter()
                .enumerate()
                .map(move |(at, child)| (child, (atom, at)))
        });
        Self { model, choices, parents: parents.collect(), labels: HashMap::new() }
    }

    pub fn type_name(&mut self, node: NodeId) -> (String, Rank) {
        let (mut path, rank) = self.path(node);
        while path.len() > 3 && path.concat().len() > COMFORTABLE_LENGTH {
            path.remove(1);
        }
        (path.concat(), rank)
    }

    fn path(&mut self, node: NodeId) -> (Vec<String>, Rank) {
        if let Some(chosen) = self.choices.type_name(self.model, node) {
            return (vec![chosen.to_owned()], Rank::Chosen);
        }
        let Some(&(holder, position)) = self.parents.get(&node) else {
            let (name, rank) = self.own_name(node);
            return (vec![name], rank);
        };
        let (mut path, rank) = self.path(holder.node);
        let step = self.step(holder, position, node);
        if step.is_empty() {
            return (path, rank);
        }
        path.push(step);
        (path, Rank::Derived)
    }

    /// The name of a root or a definition.
    fn own_name(&self, node: NodeId) -> (String, Rank) {
        let node = &self.model[node];
        match tokens(&node.pointer).collect::<Vec<_>>()[..] {
            [] => {
                let stem = self.model[node.document].stem().rsplit('/').next().unwrap_or_default();
                let title = node
                    .annotations
                    .title
                    .as_deref()
                    .filter(|title| stem == "schema" && is_short(title));
                (Case::Pascal.identifier(title.unwrap_or(stem)), Rank::Root)
            }
            [.., ref holder, ref index]
                if index.parse::<usize>().is_ok() && !holder.contains("def") =>
            {
                (Case::Pascal.identifier(&format!("{holder} {index}")), Rank::Derived)
            }
            // Definitions are often named by a URI or a qualified class name.
            [.., ref name] => {
                let last = name.rsplit('/').find(|part| !part.is_empty()).unwrap_or(name);
                (Case::Pascal.identifier(last), Rank::Definition)
            }
        }
    }

    /// What a subschema adds to the name of the one that holds it.
    fn step(&mut self, holder: Atom, position: usize, node: NodeId) -> String {
        let token = || pascal(&tokens(&self.model[node].pointer).last().unwrap_or_default());
        match &self.model[holder] {
            Keyword::Properties(_)
            | Keyword::If { .. }
            | Keyword::Not(_)
            | Keyword::Contains { .. } => token(),
            Keyword::DependentSchemas(_) => format!("With{}", token()),
            Keyword::PrefixItems(_) => format!("Item{position}"),
            Keyword::Items(_) | Keyword::UnevaluatedItems(_) => "Item".into(),
            Keyword::PatternProperties(patterns) if patterns.len() > 1 => {
                format!("{}Value", Self::pattern_words(&self.model[patterns[position].0].source))
            }
            Keyword::PatternProperties(_)
            | Keyword::AdditionalProperties(_)
            | Keyword::UnevaluatedProperties(_) => "Value".into(),
            Keyword::PropertyNames(_) => "Key".into(),
            Keyword::AnyOf(branches) | Keyword::OneOf(branches) => {
                let is_not_null =
                    |branch: &&NodeId| self.model[**branch].reach.possible != Types::NULL;
                if branches.iter().filter(is_not_null).nth(1).is_none() {
                    String::new()
                } else {
                    self.labels(holder)[position].clone()
                }
            }
            _ => String::new(),
        }
    }

    /// The literal words that a pattern starts with: `X` for `^x-`.
    pub fn pattern_words(source: &str) -> String {
        let literal = source
            .trim_start_matches(['^', '('])
            .split(['[', '\\', '.', '*', '+', '{', '(', ')', '|', '$', '?'])
            .next();
        literal
            .filter(|literal| literal.contains(char::is_alphabetic))
            .map_or_else(|| "Matching".into(), pascal)
    }

    /// A label for each branch of a union: the most telling trait that no other branch shares.
    pub fn labels(&mut self, union: Atom) -> &[String] {
        if !self.labels.contains_key(&union) {
            let branches = self.model[union].branches().unwrap_or_default();
            let traits: Vec<Vec<String>> =
                branches.iter().map(|&branch| self.traits(branch)).collect();
            let mut counts: HashMap<&str, usize> = HashMap::new();
            traits.iter().flatten().for_each(|label| *counts.entry(label).or_default() += 1);
            let labels =
                branches.iter().zip(&traits).enumerate().map(|(index, (&branch, traits))| {
                    let unique = traits.iter().find(|label| counts[label.as_str()] == 1).cloned();
                    unique.unwrap_or_else(|| {
                        format!("{}{}", kind_label(self.model[branch].reach.possible), index + 1)
                    })
                });
            self.labels.insert(union, labels.collect());
        }
        &self.labels[&union]
    }

    fn traits(&self, branch: NodeId) -> Vec<String> {
        let model = self.model;
        let keywords: Vec<&Keyword> =
            model.flatten(&[branch]).into_iter().map(|atom| &model[atom]).collect();
        let sole_value = |keyword: &Keyword| match keyword.values()? {
            [only] => Some(pascal(&value_words(only))),
            _ => None,
        };
        let properties = || {
            keywords
                .iter()
                .filter_map(|keyword| {
                    if let Keyword::Properties(all) = keyword { Some(all.iter()) } else { None }
                })
                .flatten()
        };
        let item = keywords.iter().find_map(|keyword| {
            if let Keyword::Items(item) = keyword { Some(*item) } else { None }
        });

        let mut traits: Vec<String> = self
            .choices
            .variant_name(model[branch].document, &model[branch].pointer)
            .map(str::to_owned)
            .into_iter()
            .collect();
        traits.extend(self.definition_name(branch));
        traits.extend(
            properties()
                .flat_map(|&(_, property)| model.flatten(&[property]))
                .filter_map(|atom| sole_value(&model[atom])),
        );
        traits.extend(
            model[branch].annotations.title.as_deref().filter(|title| is_short(title)).map(pascal),
        );
        traits.extend(keywords.iter().copied().filter_map(sole_value));
        traits.push(kind_label(model[branch].reach.possible));
        traits.extend(item.map(|item| {
            self.definition_name(item).unwrap_or_else(|| kind_label(model[item].reach.possible))
                + "Array"
        }));
        for keyword in &keywords {
            match keyword {
                Keyword::Format(format) => traits.push(pascal(format.name)),
                Keyword::Enum(_) => traits.push("Known".into()),
                Keyword::Pattern(_) => traits.push("Matching".into()),
                Keyword::Required(keys) => traits.extend(keys.iter().map(|key| pascal(key))),
                _ => {}
            }
        }
        traits.extend(properties().map(|(key, _)| pascal(key)));
        let mut seen = std::collections::HashSet::new();
        traits.retain(|label| seen.insert(label.clone()));
        traits
    }

    /// The name of the definition that a node refers to.
    fn definition_name(&self, node: NodeId) -> Option<String> {
        let model = self.model;
        let target = model.keywords(node).iter().find_map(|keyword| {
            if let Keyword::Ref(target) = keyword { Some(*target) } else { None }
        });
        let target = target.unwrap_or_else(|| model.essence(node));
        let chosen =
            self.choices.type_name(model, target).filter(|_| target != node).map(str::to_owned);
        chosen.or_else(|| (!self.parents.contains_key(&target)).then(|| self.own_name(target).0))
    }
}

/// `String` for strings and `null`, `StringOrArray` for those two, and `Value` for many.
pub fn kind_label(types: Types) -> String {
    let types = if types == Types::NULL { types } else { types.without(Types::NULL) };
    let label = |part: Types| {
        if part == Types::INTEGER {
            "Integer"
        } else {
            KINDS.iter().find(|kind| kind.1.overlaps(part)).map_or("", |kind| kind.0)
        }
    };
    match kinds(types).map(label).collect::<Vec<_>>()[..] {
        [only] => only.into(),
        [first, second] => format!("{first}Or{second}"),
        _ => "Value".into(),
    }
}

fn is_short(title: &str) -> bool {
    title.len() <= 40 && title.split_whitespace().count() <= 4
}

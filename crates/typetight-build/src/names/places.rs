//! The name that a subschema would like, from where it stands.

use std::collections::HashMap;

use typetight_runtime::__private::{Types, tokens};

use super::{Case, Trail, pascal};
use crate::choices::Choices;
use crate::edition::Pass;
use crate::ir::{KINDS, kinds};
use crate::model::{Atom, Keyword, Model, NodeId};

/// The position of a subschema that stands for the keys of a `patternProperties`.
const KEYS: usize = usize::MAX;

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
    pub(super) model: &'m Model,
    pub(super) choices: &'m Choices,
    /// The keyword that holds each subschema, and its position there.
    pub(super) parents: HashMap<NodeId, (Atom, usize)>,
    pub(super) labels: HashMap<Atom, Vec<String>>,
}

impl<'m> Namer<'m> {
    /// `keys` has the subschemas for keys that match a pattern, each with the one that has it.
    pub fn new(
        model: &'m Model,
        choices: &'m Choices,
        keys: impl Iterator<Item = (NodeId, NodeId)>,
    ) -> Self {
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
        let mut parents: HashMap<NodeId, (Atom, usize)> = parents.collect();
        for (key, holder) in keys {
            let is_it = |atom: &Atom| matches!(model[*atom], Keyword::PatternProperties(_));
            parents.extend(model.atoms(holder).find(is_it).map(|atom| (key, (atom, KEYS))));
        }
        Self { model, choices, parents, labels: HashMap::new() }
    }

    pub fn trail(&mut self, node: NodeId) -> (Trail, Rank) {
        if let Some(chosen) = self.choices.type_name(self.model, node) {
            return (Trail::new(chosen.to_owned()), Rank::Chosen);
        }
        let Some(&(holder, position)) = self.parents.get(&node) else {
            let (name, rank) = self.own_name(node);
            return (Trail::new(name), rank);
        };
        let (mut trail, mut rank) = self.trail(holder.node);
        let step = self.step(holder, position, node);
        if !step.is_empty() {
            trail = trail.then(&step);
            rank = Rank::Derived;
        }
        if rank == Rank::Derived
            && self.runs(Pass::TypeNames)
            && let Some(title) = self.title(node)
        {
            trail.prefer(title);
        }
        (trail, rank)
    }

    pub fn is_definition(&self, node: NodeId) -> bool {
        !self.parents.contains_key(&node) && self.own_name(node).1 <= Rank::Definition
    }

    pub(super) fn runs(&self, pass: Pass) -> bool {
        self.choices.edition.runs(pass)
    }

    /// A title that is a name rather than a sentence.
    pub(super) fn title(&self, node: NodeId) -> Option<String> {
        let title =
            self.model[node].annotations.title.as_deref().filter(|title| is_short(title))?;
        Some(Case::Pascal.identifier(title))
    }

    /// The name of a root or a definition.
    pub(super) fn own_name(&self, node: NodeId) -> (String, Rank) {
        let node = &self.model[node];
        if let Some(name) = &node.annotations.name {
            return (
                name.clone(),
                if node.pointer.is_empty() { Rank::Root } else { Rank::Definition },
            );
        }
        match tokens(&node.pointer).collect::<Vec<_>>()[..] {
            [] => {
                let stem = self.model[node.document].stem().rsplit('/').next().unwrap_or_default();
                let title = node.annotations.title.as_deref().filter(|title| {
                    (stem == "schema" || self.runs(Pass::TypeNames)) && is_short(title)
                });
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
        if let Some(step) = self.side_step(holder, node) {
            return step;
        }
        let token = || pascal(&tokens(&self.model[node].pointer).last().unwrap_or_default());
        match &self.model[holder] {
            Keyword::If { condition, then, .. } if self.runs(Pass::TypeNames) => {
                self.tested_value(*condition).filter(|_| *then == Some(node)).unwrap_or_else(token)
            }
            Keyword::Properties(_)
            | Keyword::If { .. }
            | Keyword::Not(_)
            | Keyword::Contains { .. } => token(),
            Keyword::DependentSchemas(_) => format!("With{}", token()),
            Keyword::PrefixItems(_) => format!("Item{position}"),
            Keyword::Items(_) | Keyword::UnevaluatedItems(_) => "Item".into(),
            Keyword::PatternProperties(_) if position == KEYS => "Key".into(),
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

    /// The sides of an `if` that stands alone are named as the branches of a union are.
    fn side_step(&mut self, holder: Atom, node: NodeId) -> Option<String> {
        let model = self.model;
        let Keyword::If { condition, then, otherwise } = model[holder] else { return None };
        let is_beside = |atom: Atom| atom != holder && !matches!(model[atom], Keyword::Type(_));
        if !self.runs(Pass::Forks) || node == condition || model.atoms(holder.node).any(is_beside) {
            return None;
        }
        let solid = model[holder.node].reach.possible.without(Types::NULL);
        let reach = model[condition].reach;
        if reach.sure.contains(solid) || !reach.possible.overlaps(solid) {
            return Some(String::new());
        }
        then.and(otherwise).map(|_| self.labels(holder)[usize::from(then != Some(node))].clone())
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

pub(super) fn is_short(title: &str) -> bool {
    title.len() <= 40 && title.split_whitespace().count() <= 4
}

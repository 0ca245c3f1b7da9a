//! The name that a subschema would like, from where it stands.

use std::borrow::Cow;
use std::collections::HashMap;

use typetight_runtime::__private::{Types, tokens};
use typetight_schema::model::{Atom, KINDS, Keyword, Model, NodeId, Root, kinds};
use typetight_schema::words::pascal;

use super::NamePath;
use crate::choices::Choices;
use crate::identifiers::{Case, Rank};

/// The position of a subschema that stands for the keys of a `patternProperties`.
const KEYS: usize = usize::MAX;

/// How an edition names things. Of a list of functions, the first with an answer decides.
pub struct Naming {
    pub type_name: fn(&NamePath) -> String,
    /// Respells a text before it is cut into words.
    pub words: fn(&str) -> Cow<'_, str>,
    /// Whether a `title` is a name, rather than a sentence.
    pub is_name: fn(&str) -> bool,
    /// The definitions whose names are other than their keys.
    pub definition_names: fn(&Model) -> HashMap<NodeId, String>,
    /// Whether a short `title` names a type, in the place of its path or its file.
    pub uses_titles: bool,
    /// Whether a name leaves out the JSON type where no other can stand, as among keys.
    pub omits_implied_kind: bool,
    /// Whether a word tells `z` from `Z`, rather than a digest.
    pub tells_by_case: bool,
    /// What a subschema adds to the name of the one that holds it under a keyword.
    pub steps: &'static [Step],
    /// The names for each branch of a union, which come before those made from its keywords.
    pub branch_names: &'static [BranchNames],
    /// The properties of a branch that have one value, each with a label for that, the most telling
    /// first.
    pub tags: for<'m> fn(&Namer<'m>, NodeId) -> Vec<(&'m str, String)>,
    /// Whether the order of a branch's properties is kept from deciding its name.
    pub sorts_keys: bool,
    /// More names for a branch, which come before a number.
    pub last_branch_names: &'static [fn(&Namer<'_>, NodeId) -> Vec<String>],
    /// The name of a listed value, which comes before that made from the value.
    pub value_names: &'static [ValueName],
}

type Step = fn(&mut Namer<'_>, Atom, NodeId) -> Option<String>;
type BranchNames = fn(&Namer<'_>, Atom) -> Vec<Vec<String>>;
type ValueName = fn(&Namer<'_>, Atom, Atom, usize) -> Option<String>;

pub struct Namer<'m> {
    pub(super) naming: &'m Naming,
    pub(super) model: &'m Model,
    pub(super) choices: &'m Choices,
    /// The keyword that holds each subschema, and its position there.
    pub(super) parents: HashMap<NodeId, (Atom, usize)>,
    pub(super) labels: HashMap<Atom, Vec<String>>,
    definition_names: HashMap<NodeId, String>,
}

impl<'m> Namer<'m> {
    /// `keys` has the subschemas for keys that match a pattern, each with the one that has it.
    pub fn new(
        model: &'m Model,
        naming: &'m Naming,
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
        // A copy for one direction shares the subschemas that are the same in both.
        let is_held = |(child, (holder, _)): &(NodeId, (Atom, usize))| {
            model[holder.node].annotations.copy_of.is_none()
                || model[*child].annotations.copy_of.is_some()
        };
        let mut parents: HashMap<NodeId, (Atom, usize)> = parents.filter(is_held).collect();
        for (key, holder) in keys {
            let is_it = |atom: &Atom| matches!(model[*atom], Keyword::PatternProperties(_));
            parents.extend(model.atoms(holder).find(is_it).map(|atom| (key, (atom, KEYS))));
        }
        let definition_names = (naming.definition_names)(model);
        Self { naming, model, choices, parents, labels: HashMap::new(), definition_names }
    }

    pub fn pascal(&self, text: &str) -> String {
        pascal(&(self.naming.words)(text))
    }

    /// [`Self::pascal`], as a whole name.
    pub fn identifier(&self, text: &str) -> String {
        Case::Pascal.identifier(&(self.naming.words)(text))
    }

    /// The path that starts at a node with this name.
    fn start(&self, node: NodeId, name: String) -> NamePath {
        let roots = if self.choices.single_module { self.model.roots.get(..1) } else { None };
        let is_it = |root: &Root| root.node == node && root.has_type;
        let is_module = roots.unwrap_or(&self.model.roots).iter().any(is_it);
        if is_module { NamePath::of_module(name) } else { NamePath::new(name) }
    }

    pub fn path(&mut self, node: NodeId) -> (NamePath, Rank) {
        if let Some(chosen) = self.choices.type_name(self.model, node) {
            return (self.start(node, chosen.to_owned()), Rank::Chosen);
        }
        let Some(&(holder, position)) = self.parents.get(&node) else {
            let (name, rank) = self.own_name(node);
            return (self.start(node, name), rank);
        };
        let (mut path, mut rank) = self.path(holder.node);
        let step = self.step(holder, position, node);
        if !step.is_empty() {
            path = path.then(&step);
            if self.model[holder].branches().is_some() {
                path = path.labelled();
            }
            rank = Rank::Derived;
        }
        if rank == Rank::Derived
            && self.naming.uses_titles
            && let Some(title) = self.title(node)
        {
            path.prefer(title);
        }
        (path, rank)
    }

    pub fn is_definition(&self, node: NodeId) -> bool {
        !self.parents.contains_key(&node) && self.own_name(node).1 <= Rank::Definition
    }

    /// A title that is a name rather than a sentence.
    pub(super) fn title(&self, node: NodeId) -> Option<String> {
        let title = self.model[node]
            .annotations
            .title
            .as_deref()
            .filter(|own| (self.naming.is_name)(own))?;
        Some(self.identifier(title))
    }

    /// The name of a root or a definition.
    pub(super) fn own_name(&self, node: NodeId) -> (String, Rank) {
        if let Some((original, direction)) = self.model[node].annotations.copy_of {
            let (name, rank) = self.own_name(original);
            return (name + direction.noun(), rank.max(Rank::Definition));
        }
        if let Some(name) = self.definition_names.get(&node) {
            return (name.clone(), Rank::Definition);
        }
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
                    (stem == "schema" || self.naming.uses_titles) && (self.naming.is_name)(title)
                });
                (self.identifier(title.unwrap_or(stem)), Rank::Root)
            }
            [.., ref holder, ref index]
                if index.parse::<usize>().is_ok() && !holder.contains("def") =>
            {
                (Case::Pascal.identifier(&format!("{holder} {index}")), Rank::Derived)
            }
            // Definitions are often named by a URI or a qualified class name.
            [.., ref name] => {
                let last = name.rsplit('/').find(|part| !part.is_empty()).unwrap_or(name);
                (self.identifier(last), Rank::Definition)
            }
        }
    }

    /// What a subschema adds to the name of the one that holds it.
    fn step(&mut self, holder: Atom, position: usize, node: NodeId) -> String {
        if let Some(step) = self.naming.steps.iter().find_map(|step| step(self, holder, node)) {
            return step;
        }
        let token = || self.pascal(&tokens(&self.model[node].pointer).last().unwrap_or_default());
        match &self.model[holder] {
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
                    |branch: &&NodeId| self.model[**branch].types.possible != Types::NULL;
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
}

/// The sides of an `if` that stands alone are named as the branches of a union are.
pub fn side_step(namer: &mut Namer<'_>, holder: Atom, node: NodeId) -> Option<String> {
    let model = namer.model;
    let Keyword::If { condition, then, otherwise } = model[holder] else { return None };
    let is_beside = |atom: Atom| atom != holder && !matches!(model[atom], Keyword::Type(_));
    if node == condition || model.atoms(holder.node).any(is_beside) {
        return None;
    }
    let solid = model[holder.node].types.possible.without(Types::NULL);
    let accepted = model[condition].types;
    if accepted.sure.contains(solid) || !accepted.possible.overlaps(solid) {
        return Some(String::new());
    }
    then.and(otherwise).map(|_| namer.labels(holder)[usize::from(then != Some(node))].clone())
}

/// A `then` is named after the value that its condition tests.
pub fn tested_value_step(namer: &mut Namer<'_>, holder: Atom, node: NodeId) -> Option<String> {
    let Keyword::If { condition, then, .. } = namer.model[holder] else { return None };
    namer.tested_value(condition).filter(|_| then == Some(node))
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

pub fn is_short(title: &str) -> bool {
    title.len() <= 40 && title.split_whitespace().count() <= 4
}

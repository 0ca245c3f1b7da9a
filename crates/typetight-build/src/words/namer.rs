//! The path of words that leads to a place.

use std::collections::HashMap;

use typetight_runtime::__private::{Types, tokens};
use typetight_schema::model::{Atom, KINDS, Model, NodeId, Root, kinds};
use typetight_schema::words::pascal;

use super::NamePath;
use super::definitions::unqualified_names;
use super::wording::{is_noun_phrase, whole_words};
use crate::choices::Choices;
use crate::identifiers::Case;
use crate::ir::{Choice, Origin, Part};
use crate::outline::{Outline, Standing};

pub struct Namer<'m> {
    pub model: &'m Model,
    pub choices: &'m Choices,
    pub outline: &'m Outline<'m>,
    /// Those of the branches of each union.
    pub labels: HashMap<Atom, Vec<String>>,
    definition_names: HashMap<NodeId, String>,
}

impl<'m> Namer<'m> {
    pub fn new(outline: &'m Outline<'m>) -> Self {
        let Outline { model, choices, .. } = *outline;
        Self {
            model,
            choices,
            outline,
            labels: HashMap::new(),
            definition_names: unqualified_names(model),
        }
    }

    pub fn path(&mut self, origin: &Origin) -> NamePath {
        let mut path = self.path_to_node(origin.node);
        for part in &origin.parts {
            match part {
                Part::Property(key) => path.push(word(key)),
                Part::Item => path.push("Item"),
                Part::ItemAt(index) => path.push(format!("Item{index}")),
                Part::MapKey => path.push("Key"),
                Part::MapValue => path.push("Value"),
                Part::Variant(choice @ Choice::Branch { .. }) => {
                    path.push_label(self.label(choice))
                }
                Part::Variant(choice) => path.push(self.label(choice)),
                Part::Merge(_) => {}
                Part::Base => path.push("Base"),
                Part::Parameter => path.push("Parameter"),
                Part::Marker => path.push("Marker"),
            }
        }
        path
    }

    pub fn path_to_node(&mut self, node: NodeId) -> NamePath {
        if let Some(chosen) = self.choices.type_name(self.model, node) {
            return self.start(node, chosen.to_owned());
        }
        let Some(holder) = self.outline.holder(node) else {
            return self.start(node, self.name_in_file(node));
        };
        let mut path = self.path_to_node(holder.keyword.node);
        if !self.outline.stands_for_holder(node) {
            let step = self.step(holder, node);
            match self.model[holder.keyword].branches() {
                Some(_) => path.push_label(step),
                None => path.push(step),
            }
        }
        if let Some(title) = self.title(node)
            && self.outline.standing_of_node(node) == Standing::Inline
        {
            path.prefer(title);
        }
        path
    }

    /// The path that starts at a node with this name.
    fn start(&self, node: NodeId, name: String) -> NamePath {
        let roots = &self.model.roots[..];
        let roots =
            if self.choices.single_module { roots.get(..1).unwrap_or(roots) } else { roots };
        let is_module = roots.iter().any(|root: &Root| root.node == node && root.has_type);
        let mut path = if is_module { NamePath::of_module(name) } else { NamePath::new(name) };
        path.is_in_collection = self.model[self.model[node].document].collection.is_some();
        path
    }

    /// A title that is a name rather than a sentence, as it is written.
    pub fn raw_title(&self, node: NodeId) -> Option<&'m str> {
        self.model[node].annotations.title.as_deref().filter(|title| is_noun_phrase(title))
    }

    /// An `$id` that is a mere word serves as a title.
    pub fn title(&self, node: NodeId) -> Option<String> {
        let id = self.model[node].annotations.id.as_deref().and_then(|id| id.rsplit('/').next());
        let is_word =
            |id: &&str| id.starts_with(char::is_uppercase) && id.chars().all(char::is_alphanumeric);
        self.raw_title(node).or(id.filter(is_word)).map(identifier)
    }

    /// The name of a subschema that no keyword holds: a root or a definition.
    pub fn name_in_file(&self, id: NodeId) -> String {
        let node = &self.model[id];
        if let Some((original, direction)) = node.annotations.copy_of {
            return self.name_in_file(original) + direction.noun();
        }
        if let Some(name) = self.definition_names.get(&id).or(node.annotations.name.as_ref()) {
            return name.clone();
        }
        match &Vec::from_iter(tokens(&node.pointer))[..] {
            [] => {
                let stem = self.model[node.document].stem().rsplit('/').next().unwrap_or_default();
                identifier(self.raw_title(id).unwrap_or(stem))
            }
            [.., list, index] if !self.outline.is_definition(id) => {
                Case::Pascal.identifier(&format!("{list} {index}"))
            }
            // Definitions are often named by a URI or a qualified class name.
            [.., key] => identifier(key.rsplit('/').find(|part| !part.is_empty()).unwrap_or(key)),
        }
    }
}

/// A text as a part of a type's name. It may start with a digit.
pub fn word(text: &str) -> String {
    pascal(&whole_words(text))
}

/// A text as a type's whole name.
pub fn identifier(text: &str) -> String {
    Case::Pascal.identifier(&whole_words(text))
}

/// The literal words that a pattern starts with: `X` for `^x-`.
pub fn pattern_words(source: &str) -> String {
    const SPECIAL: [char; 11] = ['[', '\\', '.', '*', '+', '{', '(', ')', '|', '$', '?'];
    let start = source.trim_start_matches(['^', '(']);
    let (literal, rest) = start.split_at(start.find(SPECIAL).unwrap_or(start.len()));
    // The words would be true of only some keys.
    let is_partial =
        source.contains('|') || rest.trim_start_matches(')').starts_with(['?', '*', '{']);
    if literal.contains(char::is_alphabetic) && !is_partial {
        pascal(literal)
    } else {
        "Matching".into()
    }
}

/// `String` for strings and `null`, `StringOrArray` for those two, and `Value` for many.
pub fn kind_label(types: Types) -> String {
    let types = if types == Types::NULL { types } else { types.without(Types::NULL) };
    let label = |part: Types| {
        if part == Types::INTEGER {
            return "Integer";
        }
        KINDS.iter().find(|(_, kind)| kind.overlaps(part)).map_or("", |(name, _)| name)
    };
    match Vec::from_iter(kinds(types).map(label))[..] {
        [only] => only.into(),
        [first, second] => format!("{first}Or{second}"),
        _ => "Value".into(),
    }
}

//! Where each subschema stands: what holds it, and whether it is a definition or a part of one.

use std::collections::HashMap;

use typetight_runtime::__private::{Types, tokens};
use typetight_schema::model::{Atom, Keyword, Model, NodeId, Role};

use crate::choices::Choices;
use crate::ir::{Origin, Part};

pub struct Outline<'m> {
    pub model: &'m Model,
    pub choices: &'m Choices,
    holders: HashMap<NodeId, Holder>,
}

/// The keyword that holds a subschema.
#[derive(Clone, Copy)]
pub struct Holder {
    pub keyword: Atom,
    /// Among the subschemas of the keyword.
    pub position: usize,
    /// Whether the subschema stands for the keys that a `patternProperties` matches.
    pub is_for_keys: bool,
}

/// What sets a place apart. An earlier one has the better claim to a name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// The user has named it.
    Chosen,
    Root,
    Definition,
    Inline,
}

impl<'m> Outline<'m> {
    /// `keys` has the subschemas for keys that match a pattern, each with the one that has the pattern.
    pub fn new(
        model: &'m Model,
        choices: &'m Choices,
        keys: impl Iterator<Item = (NodeId, NodeId)>,
    ) -> Self {
        let is_copy = |node: NodeId| model[node].annotations.copy_of.is_some();
        let mut holders = HashMap::new();
        for keyword in (0..model.nodes.len()).flat_map(|node| model.atoms(NodeId(node))) {
            if matches!(model[keyword], Keyword::Ref(_)) {
                continue;
            }
            for (position, child) in model[keyword].children().into_iter().enumerate() {
                // A copy for one direction shares the subschemas that are the same in both.
                if !is_copy(keyword.node) || is_copy(child) {
                    holders.insert(child, Holder { keyword, position, is_for_keys: false });
                }
            }
        }
        for (node, holder) in keys {
            let has_patterns = |atom: &Atom| matches!(model[*atom], Keyword::PatternProperties(_));
            if let Some(keyword) = model.atoms(holder).find(has_patterns) {
                holders.insert(node, Holder { keyword, position: 0, is_for_keys: true });
            }
        }
        Self { model, choices, holders }
    }

    /// A root or a definition has none.
    pub fn holder(&self, node: NodeId) -> Option<Holder> {
        self.holders.get(&node).copied()
    }

    /// The origin of the type for all that a subschema accepts.
    pub fn origin(&self, node: NodeId) -> Origin {
        let origin = Origin::at(node);
        if self.model[node].annotations.role == Role::Base {
            origin.then(Part::Base)
        } else {
            origin
        }
    }

    pub fn standing(&self, origin: &Origin) -> Standing {
        if origin.parts.is_empty() { self.standing_of_node(origin.node) } else { Standing::Inline }
    }

    pub fn standing_of_node(&self, node: NodeId) -> Standing {
        if self.choices.type_name(self.model, node).is_some() {
            return Standing::Chosen;
        }
        match self.holder(node) {
            None => self.standing_in_file(node),
            Some(holder) if self.stands_for_holder(node) => {
                self.standing_of_node(holder.keyword.node)
            }
            Some(_) => Standing::Inline,
        }
    }

    pub fn is_definition(&self, node: NodeId) -> bool {
        self.holder(node).is_none() && self.standing_in_file(node) != Standing::Inline
    }

    /// The standing of a subschema that no keyword holds.
    fn standing_in_file(&self, node: NodeId) -> Standing {
        let node = &self.model[node];
        if let Some((original, _)) = node.annotations.copy_of {
            return self.standing_in_file(original).max(Standing::Definition);
        }
        match &Vec::from_iter(tokens(&node.pointer))[..] {
            [] => Standing::Root,
            // A reference may lead into a list that is no keyword, as to `#/examples/0`.
            [.., list, index]
                if node.annotations.name.is_none()
                    && index.parse::<usize>().is_ok()
                    && !list.contains("def") =>
            {
                Standing::Inline
            }
            _ => Standing::Definition,
        }
    }

    /// Whether a subschema describes the very values of its holder, as a part of an `allOf` does.
    pub fn stands_for_holder(&self, node: NodeId) -> bool {
        let model = self.model;
        let Some(Holder { keyword, .. }) = self.holder(node) else { return false };
        match &model[keyword] {
            Keyword::AllOf(_) => true,
            Keyword::AnyOf(branches) | Keyword::OneOf(branches) => {
                let is_solid = |branch: &&NodeId| model[**branch].types.possible != Types::NULL;
                branches.iter().filter(is_solid).nth(1).is_none()
                    && !self.is_branch_for_parent(node)
            }
            &Keyword::If { condition, otherwise, .. } => {
                let is_else_if =
                    otherwise == Some(node) && matches!(model.keywords(node), [Keyword::If { .. }]);
                let solid = model[keyword.node].types.possible.without(Types::NULL);
                let tested = model[condition].types;
                let is_decided = tested.sure.contains(solid) || !tested.possible.overlaps(solid);
                is_else_if || (node != condition && is_decided && self.stands_alone(keyword))
            }
            _ => false,
        }
    }

    /// Whether there is nothing beside a keyword but `type`.
    pub fn stands_alone(&self, keyword: Atom) -> bool {
        let model = self.model;
        model
            .atoms(keyword.node)
            .all(|atom| atom == keyword || matches!(model[atom], Keyword::Type(_)))
    }

    /// In the union of a definition's children, whether this branch is for the definition itself.
    pub fn is_branch_for_parent(&self, branch: NodeId) -> bool {
        let model = self.model;
        let Some(Holder { keyword: union, .. }) = self.holder(branch) else { return false };
        model.keywords(branch).iter().any(|keyword| {
            matches!(*keyword, Keyword::Ref(target) if model[target].annotations.role == Role::Base
                && model[target].pointer == model[union.node].pointer)
        })
    }

    /// How many steps lead to a place from its root or its definition.
    pub fn depth(&self, origin: &Origin) -> usize {
        let mut depth = origin.parts.iter().filter(|part| !matches!(part, Part::Merge(_))).count();
        let mut node = origin.node;
        while let Some(holder) = self.holder(node)
            && self.choices.type_name(self.model, node).is_none()
        {
            depth += usize::from(!self.stands_for_holder(node));
            node = holder.keyword.node;
        }
        depth
    }

    /// The root or the definition that a subschema is part of.
    pub fn outermost(&self, mut node: NodeId) -> NodeId {
        while let Some(holder) = self.holder(node) {
            node = holder.keyword.node;
        }
        node
    }

    /// The branches of a union, or the sides of an `if`.
    pub fn alternatives(&self, keyword: Atom) -> Vec<NodeId> {
        match &self.model[keyword] {
            Keyword::If { then, otherwise, .. } => then.iter().chain(otherwise).copied().collect(),
            union => union.branches().unwrap_or_default().to_vec(),
        }
    }

    /// One of the [alternatives](Self::alternatives).
    pub fn alternative(&self, keyword: Atom, position: usize) -> NodeId {
        match self.model[keyword].branches() {
            Some(branches) => branches[position],
            None => self.alternatives(keyword)[position],
        }
    }
}

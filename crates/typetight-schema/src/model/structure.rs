//! Questions about the structure of subschemas that several stages ask.

use std::collections::HashSet;

use indexmap::IndexSet;
use serde_json::Value;
use typetight_runtime::__private::{Named, Types};

use super::{Atom, Keyword, Model, NodeId, PatternId};

/// The properties that the keywords beside an `unevaluatedProperties` evaluate.
#[derive(Default)]
pub struct Evaluated<'m> {
    pub names: IndexSet<&'m str>,
    pub patterns: IndexSet<PatternId>,
    pub everything: bool,
}

impl Model {
    /// None for any keyword but `required`.
    pub fn required_keys(&self, atom: Atom) -> &[String] {
        if let Keyword::Required(keys) = &self[atom] { keys } else { &[] }
    }

    pub fn lists_as_required(&self, atom: Atom, key: &str) -> bool {
        self.required_keys(atom).iter().any(|own| own == key)
    }

    pub fn accepts_anything(&self, node: NodeId) -> bool {
        self[node].types.sure == Types::ALL
    }

    /// Whether it accepts some values, and refuses others.
    pub fn is_selective(&self, node: NodeId) -> bool {
        !self.accepts_anything(node) && self[node].types.possible != Types::NONE
    }

    pub fn declares_properties(&self, atom: Atom) -> bool {
        matches!(&self[atom], Keyword::Properties(properties) if !properties.is_empty())
    }

    /// The key and the subschema of each property that these keywords declare.
    pub fn declared(&self, atoms: &[Atom]) -> Vec<(&str, NodeId)> {
        let mut declared = Vec::new();
        for &atom in atoms {
            if let Keyword::Properties(properties) = &self[atom] {
                declared.extend(properties.iter().map(|(key, node)| (key.as_str(), *node)));
            }
        }
        declared
    }

    /// The keywords of the nodes in order, with `$ref` and `allOf` replaced by what they apply.
    pub fn flatten(&self, nodes: &[NodeId]) -> Vec<Atom> {
        let mut atoms = Vec::new();
        let mut seen = HashSet::new();
        nodes.iter().for_each(|&node| self.flatten_into(node, &mut seen, &mut atoms));
        atoms
    }

    fn flatten_into(&self, node: NodeId, seen: &mut HashSet<NodeId>, atoms: &mut Vec<Atom>) {
        if seen.insert(node) {
            for atom in self.atoms(node) {
                match self[atom].conjuncts() {
                    Some(parts) => {
                        parts.iter().for_each(|&part| self.flatten_into(part, seen, atoms))
                    }
                    None => atoms.push(atom),
                }
            }
        }
    }

    /// The nodes, and all that they apply by `$ref` and `allOf`, the nearest first.
    pub fn conjuncts(&self, nodes: &[NodeId]) -> Vec<NodeId> {
        let mut parts: IndexSet<NodeId> = nodes.iter().copied().collect();
        let mut next = 0;
        while let Some(&part) = parts.get_index(next) {
            parts.extend(self.keywords(part).iter().filter_map(Keyword::conjuncts).flatten());
            next += 1;
        }
        Vec::from_iter(parts)
    }

    /// The keywords of all the subschemas that `start` may apply to its own value, in order.
    /// `applies` picks the subschemas of a keyword to go into.
    pub fn closure(
        &self,
        start: Vec<NodeId>,
        applies: impl Fn(&Keyword) -> Vec<NodeId>,
    ) -> Vec<Atom> {
        let mut atoms = Vec::new();
        let mut seen = HashSet::new();
        let mut pending: Vec<NodeId> = start.into_iter().rev().collect();
        while let Some(node) = pending.pop() {
            if seen.insert(node) {
                atoms.extend(self.atoms(node));
                pending.extend(self.keywords(node).iter().flat_map(&applies).rev());
            }
        }
        atoms
    }

    /// The keywords that describe this value: those of the branches and consequences that it takes.
    pub fn applied(&self, nodes: &[NodeId], value: &Value) -> Vec<Atom> {
        let fits = |node: &NodeId| self.accepts(*node, value) == Some(true);
        self.closure(nodes.to_vec(), |keyword| match keyword {
            Keyword::AnyOf(branches) | Keyword::OneOf(branches) => {
                Vec::from_iter(branches.iter().copied().find(fits))
            }
            Keyword::If { condition, then, otherwise } => {
                Vec::from_iter(if fits(condition) { *then } else { *otherwise })
            }
            other => other.conjuncts().unwrap_or_default().to_vec(),
        })
    }

    /// The keywords that these ones apply to their value only under some condition.
    pub fn conditional_closure(&self, atoms: &[Atom]) -> Vec<Atom> {
        let consequences = |keyword: &Keyword| match keyword {
            Keyword::Not(_) => Vec::new(),
            Keyword::If { then, otherwise, .. } => then.iter().chain(otherwise).copied().collect(),
            other => other.in_place(),
        };
        self.closure(
            atoms.iter().flat_map(|&atom| consequences(&self[atom])).collect(),
            consequences,
        )
    }

    /// The subschemas whose verdict is asked for and not demanded. Widening one can narrow the whole.
    pub(super) fn tested_nodes(&self) -> HashSet<NodeId> {
        let keywords = self.table.subschemas.iter().flat_map(|subschema| &subschema.keywords);
        let tested = keywords.filter_map(|keyword| match *keyword {
            Keyword::If { condition: node, .. }
            | Keyword::Not(node)
            | Keyword::PropertyNames(node)
            | Keyword::Contains { schema: node, .. } => Some(node),
            _ => None,
        });
        self.closure(tested.collect(), Keyword::children).iter().map(|atom| atom.node).collect()
    }

    /// Whether the keyword lists strings or numbers.
    pub fn names_constants(&self, atom: Atom) -> bool {
        self[atom]
            .values()
            .is_some_and(|values| values.iter().any(|value| value.is_string() || value.is_number()))
    }

    /// Whether some branch of a union lists strings or numbers.
    pub fn has_constant_branch(&self, branches: Vec<NodeId>) -> bool {
        self.closure(branches, alternatives).into_iter().any(|atom| self.names_constants(atom))
    }

    /// The subschema that a node stands for, if it adds nothing to that one.
    pub fn essence(&self, node: NodeId) -> NodeId {
        let keywords = self.keywords(node);
        let mut parts = keywords
            .iter()
            .filter_map(Keyword::conjuncts)
            .flatten()
            .filter(|&&part| !self.accepts_anything(part));
        let (Some(&only), None) = (parts.next(), parts.next()) else { return node };
        let adds_nothing = |keyword: &Keyword| {
            keyword.conjuncts().is_some()
                || self.types_of(keyword).sure.contains(self[only].types.possible)
        };
        if keywords.iter().all(adds_nothing) && self[node].annotations.foreign.is_none() {
            self.essence(only)
        } else {
            node
        }
    }

    pub fn properties(&self, node: NodeId) -> Option<&Named<NodeId>> {
        self.table.subschemas[node.0].properties()
    }

    pub fn pattern_properties(&self, node: NodeId) -> &[(PatternId, NodeId)] {
        self.table.subschemas[node.0].pattern_properties()
    }

    pub fn prefix_items(&self, node: NodeId) -> &[NodeId] {
        self.table.subschemas[node.0].prefix_items()
    }

    /// The subschemas that a keyword applies to the property `key`.
    pub fn property_schemas(&self, atom: Atom, key: &str) -> Vec<NodeId> {
        let matching = || {
            self.pattern_properties(atom.node)
                .iter()
                .filter(|(pattern, _)| self[*pattern].matches(key))
        };
        match &self[atom] {
            Keyword::Properties(properties) => properties.get(key).copied().into_iter().collect(),
            Keyword::PatternProperties(_) => matching().map(|(_, schema)| *schema).collect(),
            Keyword::AdditionalProperties(rest) => {
                let declared =
                    self.properties(atom.node).is_some_and(|named| named.contains_key(key))
                        || matching().next().is_some();
                if declared { Vec::new() } else { vec![*rest] }
            }
            _ => Vec::new(),
        }
    }

    /// The subschema that a keyword applies to the item at `index`.
    pub fn item_schema(&self, atom: Atom, index: usize) -> Option<NodeId> {
        match &self[atom] {
            Keyword::PrefixItems(prefix) => prefix.get(index).copied(),
            Keyword::Items(rest) => (index >= self.prefix_items(atom.node).len()).then_some(*rest),
            _ => None,
        }
    }

    /// Like [`Self::property_schemas`], and for an `unevaluatedProperties` that leaves the same alone for every value.
    pub fn static_property_schemas(
        &self,
        atom: Atom,
        evaluated: Option<&Evaluated<'_>>,
        key: &str,
    ) -> Vec<NodeId> {
        match (&self[atom], evaluated) {
            (Keyword::UnevaluatedProperties(rest), Some(evaluated))
                if !evaluated.covers(self, key) =>
            {
                vec![*rest]
            }
            _ => self.property_schemas(atom, key),
        }
    }

    /// Like [`Self::item_schema`], and for an `unevaluatedItems` that leaves the same alone for every value.
    pub fn static_item_schema(&self, atom: Atom, index: usize) -> Option<NodeId> {
        match &self[atom] {
            Keyword::UnevaluatedItems(rest) => {
                (index >= self.evaluated_items(atom)?).then_some(*rest)
            }
            _ => self.item_schema(atom, index),
        }
    }

    /// How many items an `unevaluatedItems` leaves alone, unless that depends on the value.
    pub fn evaluated_items(&self, unevaluated: Atom) -> Option<usize> {
        let count = |atoms: &[Atom]| {
            let counts =
                atoms.iter().filter(|&&atom| atom != unevaluated).map(|&atom| match &self[atom] {
                    Keyword::PrefixItems(prefix) => prefix.len(),
                    Keyword::Items(_) | Keyword::UnevaluatedItems(_) => usize::MAX,
                    _ => 0,
                });
            counts.max().unwrap_or(0)
        };
        let always = count(&self.flatten(&[unevaluated.node]));
        let sometimes = self.evaluators(unevaluated.node);
        let by_value = sometimes
            .iter()
            .any(|&atom| matches!(self[atom], Keyword::Contains { evaluates: true, .. }));
        (always == usize::MAX || (always == count(&sometimes) && !by_value)).then_some(always)
    }

    /// The keywords whose work may count for an `unevaluated*` in the node.
    fn evaluators(&self, node: NodeId) -> Vec<Atom> {
        self.closure(vec![node], |keyword| match keyword {
            Keyword::Not(_) => Vec::new(),
            other => other.in_place(),
        })
    }

    /// What an `unevaluatedProperties` leaves alone, unless that depends on the value.
    pub fn evaluated(&self, unevaluated: Atom) -> Option<Evaluated<'_>> {
        let always = self.always_evaluated(unevaluated);
        let sometimes = self.evaluated_by(self.evaluators(unevaluated.node), unevaluated);
        let same = !sometimes.everything
            && sometimes.names.len() == always.names.len()
            && sometimes.patterns.len() == always.patterns.len();
        (always.everything || same).then_some(always)
    }

    /// What an `unevaluatedProperties` leaves alone for every value.
    pub fn always_evaluated(&self, unevaluated: Atom) -> Evaluated<'_> {
        self.evaluated_by(self.flatten(&[unevaluated.node]), unevaluated)
    }

    fn evaluated_by(&self, atoms: Vec<Atom>, unevaluated: Atom) -> Evaluated<'_> {
        let mut evaluated = Evaluated::default();
        for atom in atoms.into_iter().filter(|&atom| atom != unevaluated) {
            match &self[atom] {
                Keyword::Properties(properties) => {
                    evaluated.names.extend(properties.keys().map(String::as_str))
                }
                Keyword::PatternProperties(patterns) => {
                    evaluated.patterns.extend(patterns.iter().map(|pattern| pattern.0))
                }
                Keyword::AdditionalProperties(_) | Keyword::UnevaluatedProperties(_) => {
                    evaluated.everything = true
                }
                _ => {}
            }
        }
        evaluated
    }
}

impl Evaluated<'_> {
    pub fn covers(&self, model: &Model, key: &str) -> bool {
        self.everything
            || self.names.contains(key)
            || self.patterns.iter().any(|&pattern| model[pattern].matches(key))
    }
}

/// The subschemas that a keyword demands all or some of.
pub fn alternatives(keyword: &Keyword) -> Vec<NodeId> {
    keyword.conjuncts().or(keyword.branches()).unwrap_or_default().to_vec()
}

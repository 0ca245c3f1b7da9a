//! What the branches of a union are called.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::IndexSet;
use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, NodeId, alternatives};
use typetight_schema::words::pascal;

use super::namer::{Namer, identifier, kind_label, pattern_words, word};
use crate::identifiers::value_words;
use crate::ir::{Case, CaseTags, Choice, Tag};

/// The keys that a tag mostly has, the likeliest first.
const USUAL_TAG_KEYS: [&str; 5] = ["type", "kind", "op", "method", "event"];

/// The most keys that one label lists.
const MAX_KEYS: usize = 3;

/// A property of a branch that has one value or few, and a label for that.
#[derive(PartialEq)]
struct Constant<'m> {
    key: &'m str,
    label: String,
}

impl<'m> Namer<'m> {
    /// The word for the values of a variant, in its name and in those of its types.
    pub fn label(&mut self, choice: &Choice) -> String {
        match choice {
            &Choice::Branch { keyword, position } => self.branch_label(keyword, position),
            &Choice::Side { keyword, is_then } => self.side_label(keyword, is_then),
            Choice::Case(case) => case_label(case),
            Choice::Kind(types) => kind_label(*types),
            Choice::Key(key, _) => word(key),
            Choice::Value(_) => "Value".into(),
            Choice::Declaration(node) => kind_label(self.model[*node].types.possible),
            Choice::Other => "Other".into(),
        }
    }

    pub fn branch_label(&mut self, union: Atom, position: usize) -> String {
        if !self.labels.contains_key(&union) {
            self.labels.insert(union, self.label_branches(union));
        }
        self.labels[&union][position].clone()
    }

    /// A label for each branch: the most telling trait that no other branch shares.
    fn label_branches(&self, union: Atom) -> Vec<String> {
        let branches = self.outline.alternatives(union);
        let tags = self.tag_labels(&branches);
        let mut stated: Vec<IndexSet<String>> = Vec::new();
        let mut traits: Vec<IndexSet<String>> = Vec::new();
        for (position, (&branch, tag)) in branches.iter().zip(tags).enumerate() {
            let mut found = IndexSet::from_iter(self.stated_traits(union, position, tag));
            stated.push(found.clone());
            found.extend(self.keyword_traits(union, branch));
            found.extend(self.side_words(union, branch));
            found.extend(self.combined_traits(branch));
            traits.push(found);
        }
        // What a branch is called counts even if another has that as a mere trait.
        let labels = first_unshared(&stated).into_iter().zip(first_unshared(&traits));
        let label = |(position, (stated, found)): (usize, (Option<&String>, Option<&String>))| {
            let kind = || kind_label(self.types_in(union, branches[position]));
            stated.or(found).cloned().unwrap_or_else(|| format!("{}{}", kind(), position + 1))
        };
        labels.enumerate().map(label).collect()
    }

    /// For each branch, the label of its tag. A key is a tag if it has a value of its own in at
    /// least half of the objects.
    fn tag_labels(&self, branches: &[NodeId]) -> Vec<Option<String>> {
        let is_object =
            |&&branch: &&NodeId| self.model[branch].types.possible.contains(Types::OBJECT);
        let objects = branches.iter().filter(is_object).count();
        let constants = Vec::from_iter(branches.iter().map(|&branch| self.constants(branch)));
        let mut values: HashMap<&str, HashSet<&str>> = HashMap::new();
        for Constant { key, label } in constants.iter().flatten() {
            values.entry(key).or_default().insert(label);
        }
        let is_tag = |Constant { key, label }: &&Constant<'_>| {
            let count = values[key].len();
            count > 1
                && 2 * count >= objects
                && label.starts_with(char::is_alphabetic)
                && !label.starts_with("Minus")
        };
        let tag = |constants: &Vec<Constant<'_>>| {
            let most_telling =
                constants.iter().filter(is_tag).min_by_key(|tag| Reverse(values[tag.key].len()));
            most_telling.map(|tag| tag.label.clone())
        };
        constants.iter().map(tag).collect()
    }

    /// The names that the user or the schema has for a branch.
    fn stated_traits(&self, union: Atom, position: usize, tag: Option<String>) -> Vec<String> {
        let model = self.model;
        let branch = self.outline.alternative(union, position);
        let node = &model[branch];
        let mut traits = Vec::new();
        traits.extend(self.choices.variant_name(node.document, &node.pointer).map(str::to_owned));
        traits.extend(
            model[union.node].annotations.variant_names.get(position).map(|name| pascal(name)),
        );
        traits.extend(self.raw_title(branch).map(word));
        traits.extend(tag);
        traits.extend(self.definition_name(branch));
        if let (Keyword::If { condition, .. }, 0) = (&model[union], position) {
            traits.extend(self.tested_trait(*condition));
        }
        if let Some(properties) = model.properties(branch)
            && properties.len() == 1
            && node.types.possible == Types::OBJECT
            && self.constants(branch).is_empty()
        {
            traits.push(word(&properties[0].0));
        }
        traits
    }

    /// What the condition of an `if` looks for: a value, or else a key.
    fn tested_trait(&self, condition: NodeId) -> Option<String> {
        if let Some(first) = self.constants(condition).into_iter().next() {
            return Some(first.label);
        }
        let atoms = self.model.flatten(&[condition]);
        atoms
            .into_iter()
            .find_map(|atom| self.model.required_keys(atom).first())
            .map(|key| pascal(key))
    }

    /// What single keywords say of a branch.
    fn keyword_traits(&self, union: Atom, branch: NodeId) -> Vec<String> {
        let model = self.model;
        let atoms = model.flatten(&[branch]);
        let keywords = || atoms.iter().map(|&atom| &model[atom]);
        let mut traits =
            Vec::from_iter(self.constants(branch).into_iter().map(|constant| constant.label));
        for keyword in keywords() {
            if let Some([only]) = keyword.values() {
                traits.push(word(&value_words(only)));
            }
        }
        traits.push(kind_label(self.types_in(union, branch)));
        if let Some(&Keyword::Items(item)) =
            keywords().find(|keyword| matches!(keyword, Keyword::Items(_)))
        {
            let item = self
                .definition_name(item)
                .unwrap_or_else(|| kind_label(model[item].types.possible));
            traits.push(item + "Array");
        }
        for keyword in keywords() {
            match keyword {
                Keyword::Format(format) => traits.push(pascal(format.name)),
                Keyword::Enum(_) => traits.push("Known".into()),
                Keyword::Pattern(_) => traits.push("Matching".into()),
                Keyword::Required(keys) => traits.extend(keys.iter().map(|key| word(key))),
                _ => {}
            }
        }
        // The order of the properties must not decide.
        traits.extend(BTreeSet::from_iter(
            model.declared(&atoms).into_iter().map(|(key, _)| word(key)),
        ));
        traits
    }

    /// For a branch that no single keyword tells from the others.
    fn combined_traits(&self, branch: NodeId) -> Vec<String> {
        let model = self.model;
        // What only one branch within it has says nothing of the whole.
        let sure_parts = |keyword: &Keyword| match keyword.branches() {
            Some([_, _, ..]) => Vec::new(),
            _ => alternatives(keyword),
        };
        let keywords = Vec::from_iter(
            model.closure(vec![branch], sure_parts).into_iter().map(|atom| &model[atom]),
        );
        let mut traits = Vec::from_iter(self.names_of_branches_within(branch));
        for keyword in &keywords {
            match keyword {
                Keyword::Properties(properties) => {
                    let listing =
                        properties.values().flat_map(|&property| model.flatten(&[property]));
                    let firsts = listing.filter_map(|atom| model[atom].values()?.first()?.as_str());
                    traits.extend(firsts.map(|first| word(first) + "Like"));
                    traits.extend(with_keys(properties.keys()));
                }
                Keyword::Required(keys) => _ = traits.splice(..0, with_keys(keys.iter())),
                Keyword::Pattern(pattern) => traits.push(pattern_words(&model[*pattern].source)),
                _ => {}
            }
        }
        if keywords.iter().all(|keyword| matches!(keyword, Keyword::Type(_) | Keyword::Ref(_))) {
            traits.push(format!("Any{}", kind_label(model[branch].types.possible)));
        }
        let has_map = keywords.iter().any(|keyword| {
            matches!(keyword, Keyword::AdditionalProperties(_) | Keyword::PatternProperties(_))
        });
        if has_map && !keywords.iter().any(|keyword| matches!(keyword, Keyword::Properties(_))) {
            traits.push("Map".into());
        }
        traits.retain(|name| name.starts_with(char::is_alphabetic));
        traits
    }

    /// The branches of the union that a branch is, apart from `null`.
    fn branches_within(&self, branch: NodeId) -> Vec<NodeId> {
        let model = self.model;
        let inner = model.flatten(&[branch]).into_iter().find_map(|atom| model[atom].branches());
        let is_solid = |&&inner: &&NodeId| model[inner].types.possible != Types::NULL;
        inner.unwrap_or_default().iter().filter(is_solid).copied().collect()
    }

    /// `RentedOrOwned`.
    fn names_of_branches_within(&self, branch: NodeId) -> Option<String> {
        let within = self.branches_within(branch);
        let names = within.iter().map(|&inner| {
            self.definition_name(inner).or_else(|| self.names_of_branches_within(inner))
        });
        let names = names.collect::<Option<Vec<_>>>()?;
        (1..=MAX_KEYS).contains(&names.len()).then(|| names.join("Or"))
    }

    /// Its own, or else those that all branches within it have.
    fn constants(&self, branch: NodeId) -> Vec<Constant<'m>> {
        let stated = self.stated_constants(branch);
        if !stated.is_empty() {
            return stated;
        }
        let each =
            self.branches_within(branch).into_iter().map(|inner| self.stated_constants(inner));
        let common = each.reduce(|mut common, others| {
            common.retain(|constant| others.contains(constant));
            common
        });
        common.unwrap_or_default()
    }

    /// Those with the usual keys of a tag come first.
    fn stated_constants(&self, branch: NodeId) -> Vec<Constant<'m>> {
        let declared = self.model.declared(&self.model.flatten(&[branch]));
        let labelled = declared.into_iter().filter_map(|(key, property)| {
            Some(Constant { key, label: self.constant_label(key, property)? })
        });
        let mut constants = Vec::from_iter(labelled);
        constants.sort_by_key(|&Constant { key, ref label }| {
            let usualness = USUAL_TAG_KEYS.iter().position(|&usual| usual == key);
            (usualness.unwrap_or(USUAL_TAG_KEYS.len()), key, label.len())
        });
        constants.dedup_by_key(|constant| constant.key);
        constants
    }

    /// A number goes by its title, a boolean with its key, and two or three strings by all of them.
    fn constant_label(&self, key: &str, property: NodeId) -> Option<String> {
        let model = self.model;
        let listed = model.flatten(&[property]).into_iter().filter_map(|atom| model[atom].values());
        let spoken = |value: &Value| word(&value_words(value));
        match listed.min_by_key(|values| values.len())? {
            [flag @ Value::Bool(_)] => Some(word(key) + &spoken(flag)),
            number @ [only @ Value::Number(_)] => {
                let mut atoms = model.closure(vec![property], alternatives).into_iter();
                let title = atoms.find_map(|atom| {
                    let lists_it = atom.node != property && model[atom].values() == Some(number);
                    if lists_it { self.raw_title(atom.node) } else { None }
                });
                Some(title.map_or_else(|| spoken(only), word))
            }
            [only] => Some(spoken(only)),
            several @ ([_, _] | [_, _, _]) if USUAL_TAG_KEYS.contains(&key) => {
                Some(Vec::from_iter(several.iter().map(spoken)).join("Or"))
            }
            _ => None,
        }
    }

    /// The types of an alternative, narrowed by an `if` that tests nothing but the type.
    fn types_in(&self, keyword: Atom, alternative: NodeId) -> Types {
        let types = self.model[alternative].types.possible;
        let Keyword::If { condition, then, .. } = self.model[keyword] else { return types };
        let tested = self.model[condition].types;
        if tested.sure != tested.possible {
            types
        } else if then == Some(alternative) {
            types.and(tested.sure)
        } else {
            types.without(tested.sure)
        }
    }

    /// The name of the definition that a node refers to.
    fn definition_name(&self, node: NodeId) -> Option<String> {
        let model = self.model;
        let target = model.keywords(node).iter().find_map(|keyword| match keyword {
            Keyword::Ref(target) => Some(*target),
            _ => None,
        });
        let target = target.unwrap_or_else(|| model.essence(node));
        if target != node
            && let Some(chosen) = self.choices.type_name(model, target)
        {
            return Some(chosen.to_owned());
        }
        self.outline.holder(target).is_none().then(|| self.name_in_file(target))
    }
}

/// For each list, its first label that no other has.
fn first_unshared(lists: &[IndexSet<String>]) -> Vec<Option<&String>> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for label in lists.iter().flatten() {
        *counts.entry(label).or_default() += 1;
    }
    lists.iter().map(|labels| labels.iter().find(|label| counts[label.as_str()] == 1)).collect()
}

/// `WithHostAndPort`.
fn with_keys<'k>(keys: impl Iterator<Item = &'k String>) -> Option<String> {
    let keys = Vec::from_iter(BTreeSet::from_iter(keys.map(|key| word(key))));
    (1..=MAX_KEYS).contains(&keys.len()).then(|| format!("With{}", keys.join("And")))
}

fn case_label(Case { key, tags }: &Case) -> String {
    let label = |tag: &Tag| match tag {
        Tag::Text(text) => identifier(text),
        Tag::Integer(integer) => identifier(&format!("{key} {integer}")),
    };
    match tags {
        CaseTags::One(tag) => label(tag),
        CaseTags::Unlisted => "Other".into(),
    }
}

//! What the branches of a union, and the values of an `enum`, are called.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::IndexSet;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, Model, NodeId, alternatives};
use typetight_schema::words::pascal;

use super::namer::{Namer, kind_label};
use crate::identifiers::{Case, value_words};

/// The name that the schema gives the value at `index` of `listing`, within the list `source`.
pub fn stated_value_name(
    namer: &Namer<'_>,
    source: Atom,
    listing: Atom,
    index: usize,
) -> Option<String> {
    let model = namer.model;
    let stated = |node: NodeId, index: usize| {
        model[node].annotations.variant_names.get(index).map(|name| Case::Pascal.identifier(name))
    };
    let is_alone = model[listing].values().is_some_and(|values| values.len() == 1);
    let branch = namer
        .parents
        .get(&listing.node)
        .filter(|(holder, _)| is_alone && model[*holder].branches().is_some());
    stated(listing.node, index)
        .or_else(|| branch.and_then(|(holder, position)| stated(holder.node, *position)))
        .or_else(|| namer.title(listing.node).filter(|_| branch.is_some()))
        .or_else(|| {
            (is_alone
                && listing != source
                && namer.is_definition(listing.node)
                && !model[listing].values()?[0].is_string())
            .then(|| namer.own_name(listing.node).0)
        })
}

/// The names that the schema has for each branch: a stated one, its title, and its tag or key.
pub fn stated_branch_names(namer: &Namer<'_>, union: Atom) -> Vec<Vec<String>> {
    branch_names(namer, union, |tags, objects| tags == objects && objects > 1)
}

/// The same, where a branch goes by its tag although others have none, or several.
pub fn own_branch_names(namer: &Namer<'_>, union: Atom) -> Vec<Vec<String>> {
    branch_names(namer, union, |tags, objects| tags > 1 && 2 * tags >= objects)
}

/// `is_tag_key` is asked with the number of a key's values, and that of the objects among the branches.
fn branch_names(
    namer: &Namer<'_>,
    union: Atom,
    is_tag_key: fn(usize, usize) -> bool,
) -> Vec<Vec<String>> {
    let model = namer.model;
    let branches = &namer.alternatives(union);
    let constants: Vec<Vec<(&str, String)>> =
        branches.iter().map(|&branch| namer.constants(branch)).collect();
    let mut values: HashMap<&str, HashSet<&String>> = HashMap::new();
    constants
        .iter()
        .flatten()
        .for_each(|(key, label)| _ = values.entry(key).or_default().insert(label));
    let objects = branches
        .iter()
        .filter(|&&branch| model[branch].types.possible.contains(Types::OBJECT))
        .count();
    let traits =
        branches.iter().zip(&constants).enumerate().map(|(position, (&branch, constants))| {
            let node = &model[branch];
            let chosen =
                namer.choices.variant_name(node.document, &node.pointer).map(str::to_owned);
            let stated =
                model[union.node].annotations.variant_names.get(position).map(|name| pascal(name));
            let title = namer.title_label(branch);
            let is_tag = |(key, label): &&(&str, String)| {
                is_tag_key(values[key].len(), objects)
                    && label.starts_with(char::is_alphabetic)
                    && !label.starts_with("Minus")
            };
            let tag = constants
                .iter()
                .filter(is_tag)
                .min_by_key(|(key, _)| Reverse(values[key].len()))
                .map(|(_, label)| label.clone());
            let key = model.properties(branch).filter(|all| {
                all.len() == 1 && constants.is_empty() && node.types.possible == Types::OBJECT
            });
            [
                chosen,
                stated,
                title,
                tag,
                namer.definition_name(branch),
                namer.tested(union).filter(|_| position == 0),
                key.map(|all| namer.pascal(&all[0].0)),
            ]
            .into_iter()
            .flatten()
            .collect()
        });
    traits.collect()
}

fn declared(model: &Model, branch: NodeId) -> impl Iterator<Item = &(String, NodeId)> {
    let all = model.flatten(&[branch]).into_iter().filter_map(|atom| {
        if let Keyword::Properties(all) = &model[atom] { Some(all.iter()) } else { None }
    });
    all.flatten()
}

pub fn tags_in_order<'m>(namer: &Namer<'m>, branch: NodeId) -> Vec<(&'m str, String)> {
    let model = namer.model;
    let constants = declared(model, branch).flat_map(|(key, property)| {
        let keywords = model.flatten(&[*property]).into_iter();
        keywords.filter_map(move |atom| Some((key.as_str(), namer.sole_value(&model[atom])?)))
    });
    constants.collect()
}

/// Those with the usual keys of a tag come first. A number goes by its title, a boolean with its
/// key, and two or three strings by all of them.
pub fn tags_by_key<'m>(namer: &Namer<'m>, branch: NodeId) -> Vec<(&'m str, String)> {
    const USUAL_KEYS: [&str; 5] = ["type", "kind", "op", "method", "event"];
    let model = namer.model;
    let rank = |key: &str| USUAL_KEYS.iter().position(|&usual| usual == key);
    let label = |(key, property): &'m (String, NodeId)| {
        let listed =
            model.flatten(&[*property]).into_iter().filter_map(|atom| model[atom].values());
        let label = match listed.min_by_key(|values| values.len())? {
            [flag] if flag.is_boolean() => namer.pascal(key) + &pascal(&value_words(flag)),
            [only] => {
                let mut atoms = model.closure(vec![*property], alternatives).into_iter();
                let titled = |atom: Atom| {
                    let is_it = atom.node != *property
                        && model[atom].values() == Some(std::slice::from_ref(only));
                    namer.title_label(atom.node).filter(|_| is_it && only.is_number())
                };
                atoms.find_map(titled).unwrap_or_else(|| namer.pascal(&value_words(only)))
            }
            several @ ([_, _] | [_, _, _]) if rank(key).is_some() => {
                Vec::from_iter(several.iter().map(|value| namer.pascal(&value_words(value))))
                    .join("Or")
            }
            _ => return None,
        };
        Some((key.as_str(), label))
    };
    let mut tags = Vec::from_iter(declared(model, branch).filter_map(label));
    tags.sort_by_key(|(key, label)| (rank(key).unwrap_or(usize::MAX), *key, label.len()));
    tags.dedup_by_key(|(key, _)| *key);
    tags
}

/// For a branch that no single trait tells from the others.
pub fn combined_branch_names(namer: &Namer<'_>, branch: NodeId) -> Vec<String> {
    const MOST_KEYS: usize = 3;
    let model = namer.model;
    let keywords = Vec::from_iter(
        model.closure(vec![branch], alternatives).into_iter().map(|own| &model[own]),
    );
    let joined = |keys: &mut dyn Iterator<Item = &String>| {
        let keys = Vec::from_iter(BTreeSet::from_iter(keys.map(|key| namer.pascal(key))));
        (1..=MOST_KEYS).contains(&keys.len()).then(|| format!("With{}", keys.join("And")))
    };
    let mut names = Vec::new();
    for keyword in &keywords {
        match keyword {
            Keyword::Properties(properties) => {
                let listed = properties.values().flat_map(|&property| model.flatten(&[property]));
                let firsts = listed.filter_map(|atom| model[atom].values()?.first()?.as_str());
                names.extend(firsts.map(|first| namer.pascal(first) + "Like"));
                names.extend(joined(&mut properties.keys()));
            }
            Keyword::Required(keys) => _ = names.splice(..0, joined(&mut keys.iter())),
            Keyword::Pattern(pattern) => names.push(Namer::pattern_words(&model[*pattern].source)),
            _ => {}
        }
    }
    let is_plain = keywords.iter().all(|own| matches!(own, Keyword::Type(_) | Keyword::Ref(_)));
    names.extend(is_plain.then(|| format!("Any{}", kind_label(model[branch].types.possible))));
    let is_map = keywords
        .iter()
        .any(|own| matches!(own, Keyword::AdditionalProperties(_) | Keyword::PatternProperties(_)));
    names.extend(
        (is_map && !keywords.iter().any(|own| matches!(own, Keyword::Properties(_))))
            .then(|| "Map".into()),
    );
    names.retain(|name| name.starts_with(char::is_alphabetic));
    names
}

impl Namer<'_> {
    /// The one value that a condition demands of a property.
    pub(super) fn tested_value(&self, condition: NodeId) -> Option<String> {
        self.constants(condition).into_iter().next().map(|(_, label)| label)
    }

    /// What the condition of an `if` looks for: a value, or else a key.
    fn tested(&self, atom: Atom) -> Option<String> {
        let model = self.model;
        let Keyword::If { condition, .. } = model[atom] else { return None };
        let required = |atom: Atom| match &model[atom] {
            Keyword::Required(keys) => keys.first().map(|key| pascal(key)),
            _ => None,
        };
        self.tested_value(condition)
            .or_else(|| model.flatten(&[condition]).into_iter().find_map(required))
    }

    /// The branches of a union, or the sides of an `if`.
    fn alternatives(&self, atom: Atom) -> Vec<NodeId> {
        match &self.model[atom] {
            Keyword::If { then, otherwise, .. } => then.iter().chain(otherwise).copied().collect(),
            keyword => keyword.branches().unwrap_or_default().to_vec(),
        }
    }

    /// The types of an alternative, narrowed by an `if` that tests nothing but the type.
    fn types_in(&self, atom: Atom, alternative: NodeId) -> Types {
        let model = self.model;
        let own = model[alternative].types.possible;
        let Keyword::If { condition, then, .. } = model[atom] else { return own };
        let tested = model[condition].types;
        match then == Some(alternative) {
            _ if tested.sure != tested.possible => own,
            true => own.and(tested.sure),
            false => own.without(tested.sure),
        }
    }

    pub(super) fn constants(&self, branch: NodeId) -> Vec<(&str, String)> {
        (self.naming.tags)(self, branch)
    }

    /// A label for each branch of a union: the most telling trait that no other branch shares.
    pub fn labels(&mut self, union: Atom) -> &[String] {
        if !self.labels.contains_key(&union) {
            let branches = self.alternatives(union);
            let stated =
                Vec::from_iter(self.naming.branch_names.iter().map(|all| all(self, union)));
            let traits = |(index, &branch): (usize, &NodeId)| {
                let stated = stated.iter().flat_map(|names| names[index].clone());
                let last =
                    self.naming.last_branch_names.iter().flat_map(|names| names(self, branch));
                stated.chain(self.traits(union, branch)).chain(last).collect()
            };
            let traits: Vec<IndexSet<String>> = branches.iter().enumerate().map(traits).collect();
            let mut counts: HashMap<&str, usize> = HashMap::new();
            traits.iter().flatten().for_each(|label| *counts.entry(label).or_default() += 1);
            let labels =
                branches.iter().zip(&traits).enumerate().map(|(index, (&branch, traits))| {
                    let unique = traits.iter().find(|label| counts[label.as_str()] == 1).cloned();
                    unique.unwrap_or_else(|| {
                        format!("{}{}", kind_label(self.types_in(union, branch)), index + 1)
                    })
                });
            self.labels.insert(union, labels.collect());
        }
        &self.labels[&union]
    }

    fn traits(&self, union: Atom, branch: NodeId) -> Vec<String> {
        let model = self.model;
        let keywords: Vec<&Keyword> =
            model.flatten(&[branch]).into_iter().map(|atom| &model[atom]).collect();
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
        traits.extend(self.constants(branch).into_iter().map(|(_, label)| label));
        traits.extend(self.title_label(branch));
        traits.extend(keywords.iter().copied().filter_map(|own| self.sole_value(own)));
        traits.push(kind_label(self.types_in(union, branch)));
        traits.extend(item.map(|item| {
            self.definition_name(item).unwrap_or_else(|| kind_label(model[item].types.possible))
                + "Array"
        }));
        for keyword in &keywords {
            match keyword {
                Keyword::Format(format) => traits.push(pascal(format.name)),
                Keyword::Enum(_) => traits.push("Known".into()),
                Keyword::Pattern(_) => traits.push("Matching".into()),
                Keyword::Required(keys) => traits.extend(keys.iter().map(|key| self.pascal(key))),
                _ => {}
            }
        }
        let mut keys = Vec::from_iter(properties().map(|(key, _)| self.pascal(key)));
        if self.naming.sorts_keys {
            keys.sort();
        }
        traits.extend(keys);

        traits
    }

    fn title_label(&self, branch: NodeId) -> Option<String> {
        let title = self.model[branch].annotations.title.as_deref();
        title.filter(|title| (self.naming.is_name)(title)).map(|title| self.pascal(title))
    }

    fn sole_value(&self, keyword: &Keyword) -> Option<String> {
        match keyword.values()? {
            [only] => Some(self.pascal(&value_words(only))),
            _ => None,
        }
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

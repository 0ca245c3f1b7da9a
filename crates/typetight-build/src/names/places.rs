//! Names that say where a type stands, and depend on no other place.

use std::collections::{BTreeMap, HashMap, HashSet};

use typetight_runtime::__private::{Types, tokens};
use typetight_schema::model::{Atom, Keyword, Model, NodeId, Role};
use typetight_schema::words::split_package;

use super::path::{shortened, without_repeats};
use super::wording::{singular, whole_words};
use super::{NamePath, Namer};
use crate::identifiers::{Case, RESERVED_TYPES, value_words};

/// A longer name loses steps from its middle.
const LENGTH: usize = 48;
/// Steps that say which part of a value it is, and nothing of what that means.
const BLAND: &str = "Array Base Boolean Else Entry Integer Item Key Known Matching Null Number Object \
                     Other Parameter String Then Value";
/// Beside a glob import of the module, these would hide what most programs use.
const WELL_KNOWN: &str = "Clone Copy Debug Document Drop Eq Error Iterator Maybe Send Sync Type";

fn is_bland(step: &str) -> bool {
    let is_listed = |word: &str| BLAND.split(' ').any(|own| own == word);
    let word = step.trim_end_matches(char::is_numeric);
    !step.starts_with(char::is_alphabetic)
        || is_listed(word)
        || word.split_once("Or").is_some_and(|(left, right)| is_listed(left) && is_listed(right))
}

/// Whether a name can do without what it is a part of.
pub fn stands_alone(name: &str) -> bool {
    !RESERVED_TYPES.contains(&name) && !WELL_KNOWN.split(' ').any(|own| own == name)
}

/// An item of `Rules` is a `Rule`.
fn singularised<'a>(steps: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut spoken: Vec<String> = Vec::new();
    for step in steps {
        if spoken.len() > 1 {
            spoken.pop_if(|last| matches!(last.as_str(), "Object" | "Array"));
        }
        let is_element = matches!(step.as_str(), "Item" | "Entry");
        let one = spoken.last().filter(|_| is_element).and_then(|last| singular(last));
        spoken.pop_if(|_| one.is_some());
        spoken.push(one.unwrap_or_else(|| step.clone()));
    }
    spoken
}

fn spoken<'a>(steps: impl Iterator<Item = &'a String>) -> Vec<String> {
    without_repeats(singularised(steps).iter()).into_iter().map(str::to_owned).collect()
}

/// Where the last step that means something is, apart from the first.
fn last_word(steps: &[String]) -> Option<usize> {
    steps.iter().rposition(|step| !is_bland(step)).filter(|&position| position > 0)
}

impl NamePath {
    /// One such as `Other` names a variant well, and a type badly.
    fn usable_title(&self) -> Option<&(usize, String)> {
        self.title.as_ref().filter(|(_, title)| !is_bland(title) && stands_alone(title))
    }

    /// The step before the last.
    pub fn holder_step(&self) -> Option<&str> {
        self.steps[1..].iter().nth_back(1).map(String::as_str)
    }

    pub fn last_step(&self) -> &str {
        self.steps.last().map_or("", String::as_str)
    }

    /// Every step as it is.
    pub fn full_name(&self) -> String {
        self.steps.concat()
    }

    /// The first of [`Self::place_names`].
    pub fn place_name(&self) -> String {
        self.place_names().swap_remove(0)
    }

    /// The names for this place, the best first. Each ends in the last word of its path.
    pub fn place_names(&self) -> Vec<String> {
        let sized = |steps: &[String], more: usize| {
            let kept = last_word(steps).map_or(steps.len(), |word| steps.len() - word + 1);
            shortened(steps.iter().map(String::as_str).collect(), kept + more, LENGTH)
        };
        let steps = spoken(self.steps.iter());
        let mut names = Vec::new();
        if let Some((step, title)) = self.usable_title() {
            let titled = spoken([title].into_iter().chain(&self.steps[step + 1..]));
            names.push(sized(&titled, 0));
        }
        // Every type of the module would have the root's name in front.
        if let [_, first, ..] = &steps[..]
            && self.is_in_module
            && !is_bland(first)
        {
            names.push(sized(&steps[1..], 0));
        }
        names.retain(|name| stands_alone(name));
        names.extend((0..steps.len().min(5)).map(|more| sized(&steps, more)));
        names.extend([steps.concat(), singularised(self.steps.iter()).concat(), self.full_name()]);
        names.dedup();
        names
    }

    /// What the schema calls the value, apart from where it stands: by its title, or its property.
    /// Then the same with ever more of the path.
    pub fn words(&self) -> Vec<String> {
        let steps = spoken(self.steps.iter());
        let titled = (self.usable_title().into_iter())
            .map(|(step, title)| spoken([title].into_iter().chain(&self.steps[step + 1..])))
            .filter(|steps| last_word(steps).is_none())
            .map(|steps| steps.concat());
        let starts = (1..=last_word(&steps).unwrap_or(0)).rev().filter(|&at| !is_bland(&steps[at]));
        titled.chain(starts.map(|start| steps[start..].concat())).collect()
    }
}

/// A property's step is its key, wherever its subschema stands.
pub fn key_step(namer: &mut Namer<'_>, holder: Atom, node: NodeId) -> Option<String> {
    let Keyword::Properties(properties) = &namer.model[holder] else { return None };
    Some(namer.pascal(&properties[namer.parents.get(&node)?.1].0))
}

/// An object in a map is named as one in a list is.
pub fn entry_step(namer: &mut Namer<'_>, holder: Atom, node: NodeId) -> Option<String> {
    let is_value = match &namer.model[holder] {
        Keyword::AdditionalProperties(_) => true,
        Keyword::PatternProperties(patterns) => matches!(patterns[..], [(_, only)] if only == node),
        _ => false,
    };
    let is_object = namer.model[node].types.possible.without(Types::NULL) == Types::OBJECT;
    (is_value && is_object).then(|| "Entry".into())
}

/// In a chain of `else if`s, each case is named after its own condition alone.
pub fn chain_step(namer: &mut Namer<'_>, holder: Atom, node: NodeId) -> Option<String> {
    let model = namer.model;
    let is_else = matches!(model[holder], Keyword::If { otherwise, .. } if otherwise == Some(node));
    (is_else && matches!(model.keywords(node), [Keyword::If { .. }])).then(String::new)
}

/// The sides of an `if` are named after what it tests: `Card` and `NotCard`, `WithUrl` and
/// `WithoutUrl`.
pub fn condition_step(namer: &mut Namer<'_>, holder: Atom, node: NodeId) -> Option<String> {
    condition_words(namer, holder, node)
}

/// The same, for a side that is a variant and has no name of its own.
pub fn side_names(namer: &Namer<'_>, side: NodeId) -> Vec<String> {
    Vec::from_iter(namer.parents.get(&side).and_then(|own| condition_words(namer, own.0, side)))
}

fn condition_words(namer: &Namer<'_>, holder: Atom, node: NodeId) -> Option<String> {
    let model = namer.model;
    let Keyword::If { condition, then, .. } = model[holder] else { return None };
    let is_then = (node != condition).then_some(then == Some(node))?;
    let declared =
        model.closure(vec![condition], Keyword::children).into_iter().filter_map(|atom| {
            if let Keyword::Properties(all) = &model[atom] { Some(all.iter()) } else { None }
        });
    let tested = declared.flatten().filter_map(|(key, property)| {
        Some((key, model.flatten(&[*property]).into_iter().find_map(|atom| model[atom].values())?))
    });
    let is_negated = model
        .closure(vec![condition], Keyword::children)
        .iter()
        .any(|&own| matches!(model[own], Keyword::Not(_)));
    if let Some((key, values @ [first, ..])) =
        tested.min_by_key(|own| own.0).filter(|_| !is_negated)
    {
        let value = namer.pascal(&value_words(first));
        let says_little = is_bland(&value) || matches!(&*value, "True" | "False");
        let value = if says_little { namer.pascal(key) + &value } else { value };
        let (start, end) =
            (if is_then { "" } else { "Not" }, if values.len() > 1 { "Like" } else { "" });
        return Some(format!("{start}{value}{end}"));
    }
    let key = model.flatten(&[condition]).into_iter().find_map(|atom| match &model[atom] {
        Keyword::Required(keys) if model.properties(atom.node).is_none() => keys.first(),
        _ => None,
    })?;
    Some(format!("{}{}", if is_then { "With" } else { "Without" }, namer.pascal(key)))
}

/// The branch for a parent itself would repeat its name.
pub fn base_step(namer: &mut Namer<'_>, holder: Atom, node: NodeId) -> Option<String> {
    let model = namer.model;
    let is_base = |keyword: &Keyword| {
        matches!(*keyword, Keyword::Ref(target) if model[target].annotations.role == Role::Base
            && model[target].pointer == model[holder.node].pointer)
    };
    (model[holder].branches().is_some() && model.keywords(node).iter().any(is_base))
        .then(|| "Base".into())
}

/// The names of definitions, with as much of their package as tells two apart.
pub fn unqualified_names(model: &Model) -> HashMap<NodeId, String> {
    let mut namesakes: BTreeMap<_, Vec<(NodeId, Vec<String>)>> = BTreeMap::new();
    let keywords = model.table.subschemas.iter().flat_map(|subschema| &subschema.keywords);
    let held = keywords.filter(|own| !matches!(own, Keyword::Ref(_))).flat_map(Keyword::children);
    let held = HashSet::<NodeId>::from_iter(held);
    for (node, id) in model.nodes.iter().zip((0..).map(NodeId)).filter(|own| !held.contains(&own.1))
    {
        let mut folders = Vec::from_iter(tokens(&node.pointer));
        // Bodies and the versions of a CRD have names of their own.
        let is_keyed = node.annotations.key.as_ref().is_none_or(|key| key.starts_with('/'));
        let is_in_file = model.table.subschemas[id.0].label.is_empty()
            || (node.annotations.role == Role::Base && node.annotations.copy_of.is_none());
        let Some(key) =
            folders.pop().filter(|key| is_keyed && is_in_file && key.parse::<usize>().is_err())
        else {
            continue;
        };
        let key = key.rsplit('/').find(|part| !part.is_empty()).unwrap_or(&key);
        let (package, name) = split_package(key).unwrap_or(("", key));
        folders.retain(|own| {
            !matches!(&**own, "$defs" | "definitions" | "components" | "schemas" | "properties")
        });
        folders.extend(package.split_terminator('.').map(str::to_owned));
        let name = Case::Pascal.identifier(&whole_words(name));
        namesakes.entry((node.document, name)).or_default().push((id, folders));
    }
    let mut names = HashMap::new();
    for ((_, name), group) in &namesakes {
        for (node, package) in group {
            let mut others =
                Vec::from_iter(group.iter().map(|own| &own.1).filter(|own| *own != package));
            let mut parts = vec![name.as_str()];
            for (depth, part) in package.iter().rev().enumerate() {
                let count = others.len();
                others.retain(|other| other.iter().rev().nth(depth) == Some(part));
                parts.splice(..0, (others.len() < count).then_some(part.as_str()));
            }
            let name = if parts.len() == 1 {
                name.clone()
            } else {
                Case::Pascal.identifier(&parts.join(" "))
            };
            names.insert(*node, name);
        }
    }
    names
}

//! Telling the branches of a union apart by what they say, since a position changes when another
//! branch is put in front.
//!
//! A branch is spelled as a few facts in braces: `{$ref=#/$defs/Card}`, `{type=card}` or
//! `{object,host,port}`. It keeps the spelling that it has in the lock while those facts hold.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Keyword, Model, NodeId, canonical, kinds};

use super::escape;

/// The most keys of an object that its spelling lists.
const MAX_KEYS: usize = 4;

/// What is true of a branch.
pub struct Facts {
    /// The few that spell it.
    telling: Vec<String>,
    all: BTreeSet<String>,
}

impl Facts {
    pub fn of(model: &Model, branch: NodeId) -> Self {
        let atoms =
            model.closure(vec![branch], |keyword| keyword.conjuncts().unwrap_or_default().to_vec());
        let mut tags = BTreeSet::new();
        let mut declared = BTreeSet::new();
        for (key, property) in model.declared(&atoms) {
            declared.insert(fact(key));
            let mut listed =
                model.flatten(&[property]).into_iter().filter_map(|atom| model[atom].values());
            if let Some([only]) = listed.next() {
                tags.insert(format!("{}={}", fact(key), value_fact(only)));
            }
        }
        let required = BTreeSet::from_iter(
            atoms.iter().flat_map(|&atom| model.required_keys(atom)).map(|key| fact(key)),
        );
        let keys = if required.is_empty() { &declared } else { &required };

        let kind = kind_fact(model[branch].types.possible);
        let mut described = vec![kind.clone()];
        described.extend(keys.iter().take(MAX_KEYS).cloned());
        let mut all = BTreeSet::from([kind]);
        for keyword in atoms.iter().map(|&atom| &model[atom]) {
            let facts = keyword_facts(model, branch, keyword);
            described.extend(facts.first().cloned());
            all.extend(facts);
        }
        let reference = reference_fact(model, branch, branch);
        let telling = match &reference {
            Some(reference) => vec![reference.clone()],
            None if tags.is_empty() => described,
            None => Vec::from_iter(tags.iter().take(MAX_KEYS).cloned()),
        };
        all.extend(reference.into_iter().chain(tags).chain(declared).chain(required));
        Self { telling, all }
    }

    /// What a condition says of the values of properties counts too.
    pub fn of_condition(model: &Model, condition: NodeId) -> Self {
        let mut facts = Self::of(model, condition);
        let atoms = model.closure(vec![condition], Keyword::children);
        for (key, property) in model.declared(&atoms) {
            let listed =
                model.flatten(&[property]).into_iter().find_map(|atom| model[atom].values());
            let tests = listed
                .unwrap_or_default()
                .iter()
                .map(|value| format!("{}={}", fact(key), value_fact(value)));
            for (index, test) in tests.enumerate() {
                if facts.all.insert(test.clone()) && index == 0 {
                    facts.telling.push(test);
                }
            }
        }
        facts
    }

    pub fn spelling(&self) -> String {
        self.telling.join(",")
    }
}

/// The spelling of each branch, without its braces. `locked` has those that the lock knows.
pub fn spell(branches: &[Facts], mut locked: BTreeSet<&str>) -> Vec<String> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    let mut spellings = Vec::new();
    for facts in branches {
        let count = counts.entry(facts.spelling()).or_default();
        *count += 1;
        spellings.push(if *count == 1 {
            facts.spelling()
        } else {
            format!("{};{count}", facts.spelling())
        });
    }
    let mut unknown = Vec::from_iter(
        (0..branches.len()).filter(|&index| !locked.remove(spellings[index].as_str())),
    );
    // A branch that has gained a key or a tag still has all the facts that it was spelled with.
    let mut grown = Vec::from_iter(locked);
    grown.sort_by_key(|spelling| std::cmp::Reverse(spelling.matches(',').count()));
    for spelling in grown {
        let facts = spelling.split(';').next().unwrap_or_default();
        let fits = |&index: &usize| facts.split(',').all(|fact| branches[index].all.contains(fact));
        if let Some(position) = unknown.iter().position(fits) {
            spellings[unknown.remove(position)] = spelling.to_owned();
        }
    }
    spellings
}

fn keyword_facts(model: &Model, branch: NodeId, keyword: &Keyword) -> Vec<String> {
    match keyword {
        Keyword::Format(format) => vec![format!("format={}", format.name)],
        Keyword::Pattern(pattern) => vec![format!("pattern={}", fact(&model[*pattern].source))],
        Keyword::Items(item) => {
            let item = reference_fact(model, branch, *item)
                .unwrap_or_else(|| kind_fact(model[*item].types.possible));
            vec![format!("items={item}")]
        }
        other => other
            .values()
            .unwrap_or_default()
            .iter()
            .map(|value| format!("={}", value_fact(value)))
            .collect(),
    }
}

/// What `node` refers to, if it says nothing else.
fn reference_fact(model: &Model, branch: NodeId, node: NodeId) -> Option<String> {
    let target = &model[model.essence(node)];
    if target.document == model[node].document && target.pointer.starts_with(&model[node].pointer) {
        return None;
    }
    let file =
        if target.document == model[branch].document { "" } else { &model[target.document].name };
    Some(format!("$ref={}", fact(&format!("{file}#{}", target.pointer))))
}

pub fn kind_fact(types: Types) -> String {
    let name = |kind: Types| match kind {
        Types::OBJECT => "object",
        Types::ARRAY => "array",
        Types::STRING => "string",
        Types::INTEGER => "integer",
        Types::BOOLEAN => "boolean",
        Types::NULL => "null",
        _ => "number",
    };
    match types {
        Types::ALL => "any".into(),
        Types::NULL => "null".into(),
        _ => Vec::from_iter(kinds(types.without(Types::NULL)).map(name)).join("|"),
    }
}

/// A string stands as it is, and any other value as JSON after a `$`.
pub fn value_fact(value: &Value) -> String {
    match value {
        Value::String(text) => escape(text, "{},;$"),
        other => format!("${}", fact(&canonical(other))),
    }
}

pub fn fact(text: &str) -> String {
    escape(text, "{},;")
}

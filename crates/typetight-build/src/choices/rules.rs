//! Finding the rules that hand-written code claims, wherever they have moved.

use indexmap::IndexSet;
use similar::{ChangeTag, TextDiff};
use typetight_runtime::__private::{AsJson, pretty};
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

use crate::ir::Check;

/// A subschema or a keyword that always applies to a root's own value.
pub struct Rule {
    pub check: Check,
    /// The keywords that it consists of.
    pub atoms: Vec<Atom>,
    pub pointer: String,
    pub fingerprint: String,
    /// Its source, as indented JSON with sorted keys.
    text: String,
}

/// What a claim says of its rule.
pub struct Claimed<'a> {
    pub at: &'a str,
    pub fingerprint: Option<&'a str>,
}

pub enum Match<'r> {
    Same(&'r Rule),
    /// With the lines in which it differs, if its earlier form is known.
    Changed(&'r Rule, Vec<String>),
    Gone,
}

pub fn all(model: &Model, root: NodeId) -> Vec<Rule> {
    let document = model[root].document;
    let rule = |check: Check, atoms: Vec<Atom>| {
        let pointer = check.pointer(model);
        let at = |pointer: &str| {
            model[document].file.tree.find(pointer).map(|(tree, _)| tree.to_value())
        };
        let beside = |key: &str| {
            Some((key.to_owned(), at(&format!("{}/{key}", model[check.node].pointer))?))
        };
        let mut source = match check.atom().map(|atom| &model[atom]) {
            Some(Keyword::If { .. }) => {
                ["if", "then", "else"].into_iter().filter_map(beside).collect()
            }
            _ => at(&pointer).unwrap_or_default(),
        };
        source.sort_all_objects();
        Rule {
            check,
            fingerprint: model.fingerprint(&atoms),
            atoms,
            pointer,
            text: pretty(source.as_json()) + "\n",
        }
    };
    let mut rules = Vec::new();
    let applied =
        model.closure(vec![root], |keyword| keyword.conjuncts().unwrap_or_default().to_vec());
    for atom in applied.into_iter().filter(|atom| model[atom.node].document == document) {
        if atom.node != root && atom.index == 0 {
            rules.push(rule(Check::from(atom.node), model.flatten(&[atom.node])));
        }
        let atoms =
            model[atom].conjuncts().map_or_else(|| vec![atom], |parts| model.flatten(parts));
        rules.push(rule(atom.into(), atoms));
    }
    rules
}

/// The conditions that always apply to a root's value, and that `is_known` does not know. Each is
/// its subschema if that is there only for conditions, and else the keyword.
pub fn unknown_conditions(
    model: &Model,
    root: NodeId,
    is_known: impl Fn(Atom) -> bool,
) -> IndexSet<Check> {
    let is_condition = |atom: Atom| {
        !model[atom].in_place().is_empty()
            || matches!(model[atom], Keyword::DependentRequired { .. })
    };
    let rule = |atom: Atom| {
        let mut beside = model.flatten(&[atom.node]).into_iter();
        let is_whole = atom.node != root
            && beside.all(|other| is_condition(other) || matches!(model[other], Keyword::Type(_)));
        if is_whole { Check::from(atom.node) } else { atom.into() }
    };
    model
        .flatten(&[root])
        .into_iter()
        .filter(|&atom| is_condition(atom) && !is_known(atom))
        .map(rule)
        .collect()
}

/// The rule of each claim: the one with its fingerprint, or else the free one that is most like its
/// `earlier` form, or else the one at its pointer.
pub fn pair<'r>(claims: &[Claimed<'_>], rules: &'r [Rule], earlier: &[Rule]) -> Vec<Match<'r>> {
    let same: Vec<Option<&Rule>> =
        claims.iter().map(|claim| with_fingerprint(claim, rules)).collect();
    let mut taken: Vec<Atom> = same.iter().flatten().flat_map(|rule| rule.atoms.clone()).collect();
    let matches = claims.iter().zip(same).map(|(claim, same)| {
        if let Some(rule) = same {
            return Match::Same(rule);
        }
        let old = with_fingerprint(claim, earlier);
        let mut free =
            rules.iter().filter(|rule| !rule.atoms.iter().any(|atom| taken.contains(atom)));
        let alike = old.and_then(|old| {
            let likeness =
                |rule: &Rule| (TextDiff::from_lines(&old.text, &rule.text).ratio() * 1000.0) as u32;
            let peers =
                free.clone().filter(|rule| last_token(&rule.pointer) == last_token(&old.pointer));
            let best = peers.max_by_key(|rule| (likeness(rule), rule.pointer == claim.at));
            best.filter(|rule| likeness(rule) > 500)
        });
        let Some(rule) = alike.or_else(|| free.find(|rule| rule.pointer == claim.at)) else {
            return Match::Gone;
        };
        taken.extend(&rule.atoms);
        Match::Changed(rule, old.map(|old| difference(&old.text, &rule.text)).unwrap_or_default())
    });
    matches.collect()
}

/// A subschema of one keyword has the fingerprint of that keyword, so the pointer breaks ties.
fn with_fingerprint<'r>(claim: &Claimed<'_>, rules: &'r [Rule]) -> Option<&'r Rule> {
    let found = rules.iter().filter(|rule| Some(rule.fingerprint.as_str()) == claim.fingerprint);
    found.min_by_key(|rule| {
        (rule.pointer != claim.at, last_token(&rule.pointer) != last_token(claim.at))
    })
}

/// It is empty for an index.
fn last_token(pointer: &str) -> &str {
    pointer.rsplit('/').next().unwrap_or_default().trim_start_matches(char::is_numeric)
}

fn difference(old: &str, new: &str) -> Vec<String> {
    const SHOWN: usize = 30;
    let diff = TextDiff::from_lines(old, new);
    let changes = diff
        .grouped_ops(2)
        .into_iter()
        .flatten()
        .flat_map(|operation| diff.iter_changes(&operation));
    let line = |change: similar::Change<&str>| {
        let sign = match change.tag() {
            ChangeTag::Equal => ' ',
            ChangeTag::Delete => '-',
            ChangeTag::Insert => '+',
        };
        format!("{sign} {}", change.value().trim_end())
    };
    let lines = changes.map(line).take(SHOWN).collect::<Vec<_>>();
    if lines.is_empty() {
        vec!["its text is the same, but a subschema that it refers to has changed".into()]
    } else {
        lines
    }
}

//! The hand-written rules that a change touches.

use typetight_schema::Place;

use crate::choices::rules::{self, Claimed, Match};
use crate::ir::TypeDef;
use crate::pipeline::Lowered;

/// A claimed rule that needs another look.
pub struct Touched {
    pub rule: String,
    pub reason: &'static str,
    pub place: Place,
    pub difference: Vec<String>,
}

pub fn touched_rules(old: &Lowered, new: &Lowered, pairs: &[(usize, usize)]) -> Vec<Touched> {
    let mut reviews = Vec::new();
    for &(before, after) in pairs {
        let claims = root_type(old, before).map_or(&[][..], |root| &root.custom.claims);
        if claims.is_empty() {
            continue;
        }
        let model = &new.model;
        let root = &model.roots[after];
        let now = root_type(new, after);
        let mut review =
            |rule: &str, pointer: &str, reason: &'static str, difference: Vec<String>| {
                reviews.push(Touched {
                    rule: rule.to_owned(),
                    reason,
                    place: model[root.document].place(pointer),
                    difference,
                });
            };
        let pointers: Vec<String> =
            claims.iter().map(|claim| claim.rule.pointer(&old.model)).collect();
        let claimed = claims
            .iter()
            .zip(&pointers)
            .map(|(claim, at)| Claimed { at, fingerprint: Some(&claim.fingerprint) });
        let current = rules::all(model, root.node);
        let earlier = rules::all(&old.model, old.model.roots[before].node);
        let matches = rules::pair(&claimed.collect::<Vec<_>>(), &current, &earlier);
        let mut known = Vec::new();
        for ((claim, at), found) in claims.iter().zip(&pointers).zip(matches) {
            match found {
                Match::Same(rule) => known.extend(&rule.atoms),
                Match::Changed(rule, difference) => {
                    review(&claim.name, &rule.pointer, "its subschema changed", difference);
                    known.extend(&rule.atoms);
                }
                Match::Gone => review(&claim.name, at, "its subschema is gone", Vec::new()),
            }
        }
        let Some(now) = now else { continue };
        for rule in rules::unknown_conditions(model, root.node, |atom| known.contains(&atom)) {
            let at = rule.pointer(model);
            let claim = now.custom.claims.iter().find(|claim| claim.covers(rule));
            let name = claim.map_or(&at, |claim| &claim.name);
            review(name, &at, "it is new, and needs hand-written code", Vec::new());
        }
    }
    reviews
}

fn root_type(side: &Lowered, root: usize) -> Option<&TypeDef> {
    let is_it = |definition: &&TypeDef| {
        Some(&definition.name) == side.program.root_names[root].as_ref()
            && side.model[definition.origin.node].document == side.model.roots[root].document
    };
    side.program.types.iter().find(is_it)
}

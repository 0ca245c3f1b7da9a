//! The hand-written rules that a change touches.

use super::{RuleReview, Side};
use crate::ir::TypeDef;
use crate::project::resolve::find_rule;

pub(super) fn to_review(old: &Side, new: &Side, pairs: &[(usize, usize)]) -> Vec<RuleReview> {
    let mut reviews = Vec::new();
    for &(before, after) in pairs {
        let Some(claims) = root_type(old, before)
            .map(|root| &root.custom.claims)
            .filter(|claims| !claims.is_empty())
        else {
            continue;
        };
        let model = &new.model;
        let root = &new.model.roots[after];
        let now = root_type(new, after);
        let mut review = |rule: &str, pointer: &str, reason: &'static str| {
            reviews.push(RuleReview {
                rule: rule.to_owned(),
                reason,
                place: model[root.document].place(pointer),
            });
        };
        let mut known = Vec::new();
        for claim in claims {
            let moved =
                now.and_then(|now| now.custom.claims.iter().find(|other| other.name == claim.name));
            let at = moved
                .map_or_else(|| claim.rule.pointer(&old.model), |moved| moved.rule.pointer(model));
            match find_rule(model, root.node, &at) {
                None => review(&claim.name, &at, "its subschema is gone"),
                Some((_, atoms)) => {
                    if model.fingerprint(&atoms) != claim.fingerprint {
                        review(&claim.name, &at, "its subschema changed");
                    }
                    known.extend(atoms);
                }
            }
        }
        for &check in now.into_iter().flat_map(|now| &now.checks) {
            if !known.iter().any(|&atom| check.includes(atom, model)) {
                let at = check.pointer(model);
                let claim = now.and_then(|now| {
                    now.custom.claims.iter().find(|claim| claim.covers(check, model))
                });
                review(
                    claim.map_or(&at, |claim| &claim.name),
                    &at,
                    "it is new, and needs hand-written code",
                );
            }
        }
    }
    reviews
}

fn root_type(side: &Side, root: usize) -> Option<&TypeDef> {
    let is_it = |definition: &&TypeDef| {
        definition.name == side.program.root_names[root]
            && side.model[definition.anchor].document == side.model.roots[root].document
    };
    side.program.types.iter().find(is_it)
}

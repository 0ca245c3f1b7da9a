//! What the settings add to the named types: derives, attributes, replacements and claimed rules.

use typetight_runtime::__private::closest;
use typetight_schema::Problem;
use typetight_schema::model::{Model, NodeId};
use typetight_schema::words::snake;

use super::{Lowerer, Origin};
use crate::choices::rules::{self, Rule};
use crate::identifiers::Rank;
use crate::ir::{Check, Claim, Shape};

impl Lowerer<'_> {
    pub(super) fn apply_choices(&mut self) {
        let model = self.model;
        let choices = self.choices;
        self.problems.extend(choices.ungranted());
        for ((document, _), chosen) in &choices.type_names {
            let is_it = |origin: &Origin| {
                origin.name == chosen.name
                    && origin.rank == Rank::Chosen
                    && model[origin.anchor].document == *document
            };
            if !self.origins.iter().any(is_it) {
                let problem = Problem::new(
                    chosen.place.clone(),
                    format!("no type could be named {}", chosen.name),
                );
                self.problems.push(problem.with_remedy(
                    "point at a subschema that has a type of its own; a reference has the type of \
                     its target",
                ));
            }
        }
        for definition in &mut self.program.types {
            definition.custom.derives.clone_from(&choices.common.derives);
            definition.custom.attributes.clone_from(&choices.common.attributes);
        }
        for (document, chosen, custom) in &choices.customs {
            let mut in_document = self.program.types.iter_mut().filter(|definition| {
                document.is_none_or(|own| own == model[definition.anchor].document)
            });
            if let Some(definition) = in_document.find(|definition| definition.name == chosen.name)
            {
                definition.custom.derives.extend_from_slice(&custom.derives);
                definition.custom.attributes.extend_from_slice(&custom.attributes);
                if custom.replacement.is_some() {
                    definition.custom.replacement.clone_from(&custom.replacement);
                    definition.custom.parameters.clear();
                }
                continue;
            }
            let meant = closest(
                &chosen.name,
                self.program.types.iter().map(|definition| definition.name.as_str()),
            );
            let remedy = meant.map_or_else(
                || "give its subschema that name under `names`".into(),
                |meant| format!("did you mean {meant}?"),
            );
            self.problems.push(
                Problem::new(
                    chosen.place.clone(),
                    format!("this schema has no type named {}", chosen.name),
                )
                .with_remedy(remedy),
            );
        }
    }

    /// A hand-written type can only rule out every illegal value if it knows every condition.
    pub(super) fn attach_claims(&mut self, root: NodeId, index: usize) {
        let model = self.model;
        let Some(claims) = self.choices.claims.get(&root) else { return };
        let Some(definition) = self
            .program
            .types
            .get_mut(index)
            .filter(|definition| matches!(definition.shape, Shape::Record(_)))
        else {
            let problem = Problem::new(
                model.place(root),
                "rules can only be claimed for a schema that becomes a struct",
            );
            return self.problems.push(
                problem.with_remedy("remove the claims; the generated type enforces the rules"),
            );
        };
        let is_uncovered = |check: &&Check| !claims.iter().any(|claim| claim.covers(**check));
        let uncovered = definition.checks.iter().filter(is_uncovered);
        self.problems.extend(uncovered.map(|&check| {
            let rule = rules::around(model, root, &definition.checks, check);
            unclaimed(model, root, rule, claims, &definition.name)
        }));
        definition.custom.claims.clone_from(claims);
    }
}

/// It comes with the line that claims the rule.
fn unclaimed(model: &Model, root: NodeId, rule: Check, claims: &[Claim], owner: &str) -> Problem {
    let pointer = rule.pointer(model);
    let place = model[model[rule.node].document].place(&pointer);
    let problem =
        Problem::new(place, format!("the hand-written rules for {owner} do not cover this one"));
    let Some(Rule { fingerprint, .. }) =
        rules::all(model, root).into_iter().find(|own| own.check == rule)
    else {
        return problem
            .with_remedy("a rule of another file cannot be claimed, so move it into this one");
    };
    let title = model[rule.node].annotations.title.as_deref().filter(|_| rule.keyword.is_none());
    let mut name = snake(title.unwrap_or(&pointer)).replace('_', "-");
    if claims.iter().any(|claim| claim.name == name) {
        name = format!("{name}-{fingerprint}");
    }
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let line = format!("{name} = {{ at = {}, fingerprint = \"{fingerprint}\" }}", quoted(&pointer));
    problem.with_lines(&[line]).with_remedy(format!(
        "enforce it in the hand-written type, and add this line, with a name of your choice, under \
         [schemas.{}.rules] in typetight.toml",
        quoted(&model[model[root].document].name)
    ))
}

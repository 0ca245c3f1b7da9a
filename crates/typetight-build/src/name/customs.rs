//! What the settings add to the named types: derives, attributes, replacements and claimed rules.

use typetight_runtime::__private::closest;
use typetight_schema::Problem;
use typetight_schema::load::DocumentId;
use typetight_schema::model::{Model, NodeId};
use typetight_schema::words::snake;

use super::Naming;
use crate::choices::rules::{self, Rule};
use crate::choices::{Chosen, TypeChoice};
use crate::ir::{Check, Claim, TypeId};

impl Naming<'_, '_> {
    pub(super) fn apply_customs(&mut self) {
        let choices = self.outline.choices;
        for definition in &mut self.draft.program.types {
            definition.custom.derives.clone_from(&choices.common.derives);
            definition.custom.attributes.clone_from(&choices.common.attributes);
        }
        for choice in &choices.customs {
            if let Err(problem) = self.apply_custom(choice) {
                self.draft.problems.push(problem);
            }
        }
        for index in 0..self.outline.model.roots.len() {
            self.attach_claims(index);
        }
    }

    fn apply_custom(
        &mut self,
        TypeChoice { document, chosen, custom }: &TypeChoice,
    ) -> Result<(), Problem> {
        let id =
            self.find_type(*document, &chosen.name).ok_or_else(|| self.unknown_type(chosen))?;
        if custom.replacement.is_some() && self.draft.program.is_held_with_tag(id) {
            let message = format!(
                "{} cannot be replaced: a variant holds it apart from its tag",
                chosen.name
            );
            return Err(Problem::new(chosen.place.clone(), message)
                .with_remedy("also give its subschema that name under `names`"));
        }
        let applied = &mut self.draft.program.types[id.0].custom;
        applied.derives.extend_from_slice(&custom.derives);
        applied.attributes.extend_from_slice(&custom.attributes);
        if custom.replacement.is_some() {
            applied.replacement.clone_from(&custom.replacement);
            applied.parameters.clear();
        }
        Ok(())
    }

    /// The type with this name in one document, or in any.
    fn find_type(&self, document: Option<DocumentId>, name: &str) -> Option<TypeId> {
        let program = &self.draft.program;
        (0..program.types.len()).map(TypeId).find(|&id| {
            program[id].name == name
                && document
                    .is_none_or(|document| document == program.document_of(id, self.outline.model))
        })
    }

    fn unknown_type(&self, chosen: &Chosen) -> Problem {
        let names =
            self.groups.iter().map(|group| self.draft.program[group.places[0]].name.as_str());
        let remedy = match closest(&chosen.name, names) {
            Some(meant) => format!("did you mean {meant}?"),
            None => "give its subschema that name under `names`".into(),
        };
        Problem::new(chosen.place.clone(), format!("this schema has no type named {}", chosen.name))
            .with_remedy(remedy)
    }

    /// A new condition must not go without its words unnoticed, so all of them have to be claimed.
    fn attach_claims(&mut self, index: usize) {
        let model = self.outline.model;
        let root = &model.roots[index];
        let Some(claims) = self.outline.choices.claims.get(&root.node) else { return };
        let name = self.draft.program.root_names[index].as_deref();
        let id = name.and_then(|name| self.find_type(Some(root.document), name));
        let Some(id) = id else {
            let problem = Problem::new(
                model.place(root.node),
                "rules can only be claimed for a schema with a type of its own",
            );
            return self.draft.problems.push(problem.with_remedy("remove the claims"));
        };
        let definition = &mut self.draft.program.types[id.0];
        let is_claimed = |atom| claims.iter().any(|claim| claim.atoms.contains(&atom));
        for rule in rules::unknown_conditions(model, root.node, is_claimed) {
            self.draft.problems.push(unclaimed(model, root.node, rule, claims, &definition.name));
        }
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
        rules::all(model, root).into_iter().find(|known| known.check == rule)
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
        "word it in the hand-written code, and add this line, with a name of your choice, under \
         [schemas.{}.rules] in typetight.toml",
        quoted(&model[model[root].document].name)
    ))
}
